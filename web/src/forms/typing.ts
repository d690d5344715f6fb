// Turns the keys that are typed on a grid into labels, some of which take several keys.

export interface Spelling {
  /** The labels that are on offer. */
  labels: string[];
  /** The label that a single key means where it begins none of those, if it may mean one. */
  other(key: string): string | undefined;
}

export interface Spelt {
  /** Absent while the keys only begin a label. */
  label?: string;
  /** No longer label begins so, and the next key is for the next cell. */
  isWhole: boolean;
}

/** Undefined where the keys neither are nor begin a label. Letter case counts only where it tells two labels apart. */
export function spell(keys: string, { labels, other }: Spelling): Spelt | undefined {
  const lower = keys.toLowerCase();
  const begun = labels.filter((label) => label.toLowerCase().startsWith(lower));
  const label = begun.find((known) => known === keys) ?? begun.find((known) => known.toLowerCase() === lower);
  if (begun.length > 0) return { label, isWhole: begun.every((known) => known.length === keys.length) };
  const own = [...keys].length === 1 ? other(keys) : undefined;
  return own === undefined ? undefined : { label: own, isWhole: true };
}
