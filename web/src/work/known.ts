// The outcomes that a puzzle has had, so that a reload, a name or an Undo searches nothing again.

import { useLayoutEffect, useState } from "preact/hooks";
import { CORE_VERSION } from "../core/load.ts";
import type { Opened } from "../kept/opened.ts";
import { extraOf, saveExtra } from "../kept/shelf.ts";
import { isAboutText, leadsThrough, type Outcome } from "./outcome.ts";

const MOST_KNOWN = 12;

interface Stored {
  /** Another release may answer better, or have mended a rule. It searches anew, from the player's position. */
  version: string;
  outcomes: Outcome[];
}

export interface Known {
  /** Newest first. */
  all: Outcome[];
  /** The one that answers for the present position. */
  present?: Outcome;
  add(outcome: Outcome): void;
  /** Stores the present outcome again, after a change to it. */
  store(): void;
}

export function useKnown(opened: Opened, puzzle: string, made: string[]): Known {
  const [all, setAll] = useState(() => {
    const stored = extraOf<Stored>(opened.id, "answers");
    return stored?.version === CORE_VERSION ? stored.outcomes : [];
  });
  const { text, progress } = opened.saved;
  const present = all.find((it) => leadsThrough(it, puzzle, made) && (it.text === text || !isAboutText(it)));
  const followed = progress && all.find((it) => leadsThrough(it, progress.puzzle, progress.made));
  const store = (): void => {
    const outcomes = all.filter((it) => it === present || it === followed);
    saveExtra(opened.id, "answers", { version: CORE_VERSION, outcomes } satisfies Stored);
  };
  useLayoutEffect(() => void (present && store()), [present, followed, opened.id]);
  const add = (outcome: Outcome): void =>
    setAll((older) => [outcome, ...older.filter((it, age) => age < MOST_KNOWN || it === followed)]);
  return { all, present, add, store };
}
