// The one position that Answer, Hints and Play by hand share: the one in the player's game.

import type { Opened } from "../kept/opened.ts";
import type { Progress } from "../kept/shelf.ts";
import { solutionOf } from "./outcome.ts";
import type { Solving } from "./solving.ts";

const START = { made: [], step: 0, cut: 0 };

export function progressIn({ saved: { progress } }: Opened, puzzle: string): Progress {
  return progress?.puzzle === puzzle ? progress : { ...START, puzzle };
}

/** The position, counted in steps of the answer on view. */
export interface Place extends Omit<Progress, "puzzle"> {
  goTo(step: number, by: "answer" | "hints"): void;
  setMade(made: string[]): void;
}

export function placeIn(opened: Opened, progress: Progress, { outcome, isStale, stop }: Solving): Place {
  const isPlayable = outcome?.description?.playable;
  const before = outcome?.moves.length ?? 0;
  const change = (changes: Partial<Progress>): void => opened.update({ progress: { ...progress, ...changes } });
  return {
    ...progress,
    step: isPlayable ? Math.max(0, progress.made.length - before) : progress.step,
    cut: progress.cut - before,
    goTo(step, by) {
      if (isStale || !outcome) return;
      // A better answer must not take the place of one that is being followed.
      stop();
      const names = (solutionOf(outcome)?.steps ?? []).slice(0, step).map(({ name }) => name);
      change({
        ...(isPlayable ? { made: [...outcome.moves, ...names] } : { step }),
        by,
        cut: by === "answer" ? progress.cut : before + step,
      });
    },
    setMade: (made) => change({ made, cut: made.length, by: "hand" }),
  };
}
