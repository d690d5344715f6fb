/** Tells for each change to a text whether it goes on with the word before, so that Undo takes back a word. */
export function wordByWord(): (inserted: string, isTyped: boolean) => boolean {
  let last: "letter" | "deletion" | undefined;
  return (inserted, isTyped) => {
    const before = last;
    if (!isTyped) last = undefined;
    else last = inserted ? "letter" : "deletion";
    return last !== undefined && last === before && !/\s/.test(inserted);
  };
}
