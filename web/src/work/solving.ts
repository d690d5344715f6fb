// Solves the puzzle in a worker whenever it changes.

import { useEffect, useRef, useState } from "preact/hooks";
import type { Build, Reply } from "../core/api.ts";
import { useRunner } from "../core/runner.ts";
import type { Description, News, Scene, Solution } from "../core/types.ts";

/** Lets a burst of edits pass before a worker is ended for them. */
const SETTLING_MILLISECONDS = 60;
/** A quicker search replaces the last outcome without a flicker. */
const SLOW_MILLISECONDS = 250;
/** WebAssembly never gives memory back, so a worker that searched this long is not used again. */
const HEAVY_MILLISECONDS = 2000;

/** An eighth of the device's memory, since a phone ends a tab that takes much more. */
const MEGABYTES = Math.min(768, 128 * ((navigator as { deviceMemory?: number }).deviceMemory ?? 4));

export interface Outcome {
  /** The file, the puzzle in it and the moves that this is about. */
  text: string;
  puzzle: string;
  moves: string[];
  description?: Description;
  /** Absent while the search runs. */
  reply?: Reply<Solution>;
  /** The best answer of a search that has not ended by itself. */
  best?: Solution;
  working?: Extract<News, { news: "working" }>;
}

export interface Solving {
  outcome?: Outcome;
  /** The outcome is from before the last edit or move. */
  isStale: boolean;
  sceneAfter(steps: number): Promise<Scene | undefined>;
  stop(): void;
  again(): void;
}

/** Waits while `text` is undefined. */
export function useSolving(build: Build, text: string | undefined, puzzle: string, moves: string[]): Solving {
  const [solver, player] = [useRunner(build), useRunner(build)];
  const [outcome, setOutcome] = useState<Outcome>();
  const [attempt, setAttempt] = useState(0);
  const wasHeavy = useRef(false);
  const movesJson = JSON.stringify(moves);

  useEffect(() => {
    if (text === undefined) return;
    let [found, isWanted, isShown]: [Outcome, boolean, boolean] = [{ text, puzzle, moves }, true, false];
    const learn = (news: Partial<Outcome>, show = isShown): void => {
      [found, isShown] = [{ ...found, ...news }, show];
      if (isWanted && isShown) setOutcome(found);
    };
    const solve = async (): Promise<void> => {
      if (solver.isBusy || wasHeavy.current) solver.stop();
      const began = performance.now();
      solver.onNews = (news) => learn(news.news === "better" ? { best: news } : { working: news });
      void solver.ask("describe", text).then((reply) => learn({ description: reply.Ok }));
      const reply = await solver.ask("solve", text, movesJson, MEGABYTES);
      wasHeavy.current = performance.now() - began > HEAVY_MILLISECONDS;
      learn({ reply }, true);
    };
    const timers = [
      setTimeout(solve, outcome ? SETTLING_MILLISECONDS : 0),
      setTimeout(() => isShown || learn({}, true), SLOW_MILLISECONDS),
    ];
    return () => {
      isWanted = false;
      timers.forEach(clearTimeout);
    };
  }, [solver, text, movesJson, attempt]);

  return {
    outcome,
    isStale: outcome?.text !== text || JSON.stringify(outcome?.moves) !== movesJson,
    async sceneAfter(steps) {
      if (outcome?.reply?.Ok) return (await solver.ask("scene", steps)).Ok;
      if (!outcome?.best) return undefined;
      // The worker that found it is busy or ended, so another replays its moves.
      const made = [...outcome.moves, ...outcome.best.steps.slice(0, steps).map((step) => step.name)];
      return (await player.ask("play", outcome.text, JSON.stringify(made))).Ok?.scene;
    },
    stop: () => solver.stop(),
    again: () => setAttempt(attempt + 1),
  };
}
