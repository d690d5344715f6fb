// Finds puzzles by the words that a player knows them by.

const FILLERS = ["the", "of", "a", "puzzle"];

const wordsOf = (text: string): string[] =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/\p{M}|['’]/gu, "")
    .match(/[\p{L}\p{N}]+/gu) ?? [];

/** Those that match the most words of the query, so that "gothic remake chest" still finds the lock. */
export function best<T>(query: string, items: T[], textOf: (item: T) => string): T[] {
  const wanted = wordsOf(query).filter((word) => !FILLERS.includes(word));
  const scores = items.map((item) => {
    const words = wordsOf(textOf(item));
    const found = wanted.filter((word) => words.some((known) => known.startsWith(word)));
    return found.some((word) => word.length > 1 || wanted.length === 1) ? found.length : 0;
  });
  const top = Math.max(...scores);
  return wanted.length === 0 ? items : items.filter((_, index) => top > 0 && scores[index] === top);
}
