// What a search found, and the positions for which that is still the answer.

import type { Reply } from "../core/api.ts";
import type { Description, News, Scene, Solution } from "../core/types.ts";

export interface Outcome {
  /** The file, the puzzle in it and the moves that the search began from. */
  text: string;
  puzzle: string;
  moves: string[];
  description?: Description;
  /** Absent while the search runs. */
  reply?: Reply<Solution>;
  /** The best answer of a search that has not ended by itself. */
  best?: Solution;
  working?: Extract<News, { news: "working" }>;
  /** The picture last shown of an answer that cannot be replayed. */
  seen?: { steps: number; scene: Scene };
}

export const solutionOf = ({ reply, best }: Outcome): Solution | undefined =>
  reply?.Ok ?? (reply?.Err.status === "invalid" ? undefined : best);

/** Whether the moves made are those that the search began from, and then only its answer's. */
export function leadsThrough(outcome: Outcome, puzzle: string, made: string[]): boolean {
  const { moves } = outcome;
  const steps = solutionOf(outcome)?.steps ?? [];
  const isOnTheWay = (name: string, at: number): boolean => name === (moves[at] ?? steps[at - moves.length]?.name);
  return outcome.puzzle === puzzle && made.length >= moves.length && made.every(isOnTheWay);
}

/** A complaint may point into the text, and so holds for no other. */
export const isAboutText = ({ reply }: Outcome): boolean =>
  reply?.Err?.status === "invalid" || Boolean(reply?.Err?.place);
