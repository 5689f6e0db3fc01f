const LONGEST_SHOWN = 300;

const BREAKS = /(\r\n|[\r\n\t])/;

/** In a key, also spaces at either end or doubled, other kinds of space, and what has no width. */
const INVISIBLE = /(\r\n|^ +| +$| {2,}|[^\S ]|[\p{Cc}\p{Cf}])/u;

function symbolFor(text: string): string {
  if (text.startsWith(" ")) return "·".repeat(text.length);
  if (/^[\r\n]/.test(text)) return "↵";
  if (text === "\t") return "→";
  return `U+${text.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}`;
}

export function CellText({ value, isKey }: { value: string; isKey: boolean | undefined }) {
  const pieces = value.slice(0, LONGEST_SHOWN).split(isKey ? INVISIBLE : BREAKS);
  // Splitting on a group leaves what it matched at the odd places.
  return pieces.map((piece, index) =>
    index % 2 === 0 ? (
      piece
    ) : (
      <span key={index} class="invisible">
        {symbolFor(piece)}
      </span>
    ),
  );
}
