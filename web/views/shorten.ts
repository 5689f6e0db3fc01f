/** Cuts the middle out of a long name, since exports differ at their ends. */
export function shorten(name: string, most: number): string {
  const letters = [...name];
  const tail = most >> 1;
  if (letters.length <= most) return name;
  return `${letters.slice(0, most - tail - 1).join("")}…${letters.slice(-tail).join("")}`;
}
