/** Takes a Web Lock, until the returned function is called or this thread ends. */
export function holdLock(name: string): Promise<() => void> {
  return new Promise((granted, refused) => {
    navigator.locks
      .request(name, () => new Promise<void>((release) => granted(release)))
      .catch(refused);
  });
}
