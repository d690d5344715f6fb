// Solves the puzzle in a worker whenever no known answer leads through the player's position.

import { useEffect, useRef, useState } from "preact/hooks";
import { type Build, stopped } from "../core/api.ts";
import { type Runner, STOPPED, useRunner } from "../core/runner.ts";
import type { Scene } from "../core/types.ts";
import type { Opened } from "../kept/opened.ts";
import { useKnown } from "./known.ts";
import { type Outcome, solutionOf } from "./outcome.ts";

/** Lets a burst of edits pass before a worker is ended for them. */
const SETTLING_MILLISECONDS = 60;
/** A quicker search replaces the last outcome without a flicker. */
const SLOW_MILLISECONDS = 250;
/** WebAssembly never gives memory back, so a worker that searched this long is not used again. */
const HEAVY_MILLISECONDS = 2000;

/** An eighth of the device's memory, since a phone ends a tab that takes much more. */
const MEGABYTES = Math.min(768, 128 * ((navigator as { deviceMemory?: number }).deviceMemory ?? 4));

export interface Solving {
  outcome?: Outcome;
  /** The outcome is from before the last edit or move. */
  isStale: boolean;
  sceneAfter(steps: number): Promise<Scene | undefined>;
  /** Ends the search, with the answer that is on view. */
  stop(): void;
  again(): void;
}

/** Waits while the core that knows the puzzle is not `isReady`. */
export function useSolving(build: Build, isReady: boolean, opened: Opened, puzzle: string, made: string[]): Solving {
  const [solver, player] = [useRunner(build), useRunner(build)];
  const { text } = opened.saved;
  const known = useKnown(opened, puzzle, made);
  const position = JSON.stringify([puzzle, made]);
  const [running, setRunning] = useState<{ position: string; outcome: Outcome }>();
  const [againAt, setAgainAt] = useState<string>();
  const wasHeavy = useRef(false);
  /** The outcome whose answer a worker holds, and can draw. */
  const held = useRef<[Runner, Outcome]>(undefined);
  const lastShown = useRef<Outcome>(undefined);
  const isNeeded = !known.present || againAt === position;

  function end(outcome: Outcome): void {
    // A second search that is stopped empty-handed leaves the first one's answer.
    const isWorse = known.present && solutionOf(known.present) && !solutionOf(outcome);
    if (!isWorse) known.add(outcome);
    setRunning(undefined);
    setAgainAt(undefined);
  }

  useEffect(() => {
    if (!isReady || !isNeeded) return;
    let [found, isWanted, isShown]: [Outcome, boolean, boolean] = [{ text, puzzle, moves: made }, true, false];
    let isSearching = false;
    const learn = (news: Partial<Outcome>, show = isShown): void => {
      [found, isShown] = [{ ...found, ...news }, show];
      if (isWanted && isShown) setRunning({ position, outcome: found });
    };
    const solve = async (): Promise<void> => {
      if (solver.isBusy || wasHeavy.current) solver.stop();
      held.current = undefined;
      isSearching = true;
      const began = performance.now();
      solver.onNews = (news) => learn(news.news === "better" ? { best: news } : { working: news });
      void solver.ask("describe", text).then((reply) => learn({ description: reply.Ok }));
      const reply = await solver.ask("solve", text, JSON.stringify(made), MEGABYTES);
      isSearching = false;
      wasHeavy.current = performance.now() - began > HEAVY_MILLISECONDS;
      if (!isWanted) return;
      timers.forEach(clearTimeout);
      const outcome = { ...found, reply, best: reply.Ok ? undefined : found.best };
      held.current = [solver, outcome];
      end(outcome);
    };
    const timers = [
      setTimeout(solve, lastShown.current ? SETTLING_MILLISECONDS : 0),
      setTimeout(() => isShown || learn({}, true), SLOW_MILLISECONDS),
    ];
    return () => {
      isWanted = false;
      timers.forEach(clearTimeout);
      setRunning(undefined);
      if (isSearching) solver.stop();
    };
  }, [solver, isReady, isNeeded, position, known.all]);

  const searching = running?.position === position ? running.outcome : undefined;
  const fresh = isNeeded ? searching : known.present;
  const outcome = fresh ?? lastShown.current;
  lastShown.current = outcome;

  /** An answer without moves is drawn from its reasoning, which only a worker holds. The same puzzle gives the same. */
  async function redrawn(shown: Outcome, steps: number): Promise<Scene | undefined> {
    if (!isHeld(shown)) {
      held.current = [solver, shown];
      const reply = await solver.ask("solve", shown.text, "[]", MEGABYTES);
      if (held.current?.[1] !== shown) return undefined;
      if (JSON.stringify(reply.Ok?.steps) !== JSON.stringify(shown.reply?.Ok?.steps)) {
        held.current = [solver, { ...shown, reply, seen: undefined }];
        known.add(held.current[1]);
        return undefined;
      }
    }
    const scene = (await solver.ask("scene", steps)).Ok;
    shown.seen = scene && { steps, scene };
    known.store();
    return scene;
  }

  const isHeld = (shown: Outcome): boolean => held.current?.[0] === solver && held.current[1] === shown;

  async function sceneAfter(steps: number): Promise<Scene | undefined> {
    if (!fresh) return undefined;
    if (fresh.seen?.steps === steps) return fresh.seen.scene;
    if (!fresh.description?.playable) return fresh.reply?.Ok && redrawn(fresh, steps);
    if (fresh.reply?.Ok && isHeld(fresh)) return (await solver.ask("scene", steps)).Ok;
    const names = (solutionOf(fresh)?.steps ?? []).slice(0, steps).map((step) => step.name);
    return (await player.ask("reached", fresh.text, JSON.stringify([...fresh.moves, ...names]))).Ok;
  }

  return {
    outcome,
    isStale: !fresh,
    sceneAfter,
    stop: () => void (isNeeded && searching && end({ ...searching, reply: stopped(STOPPED) })),
    again: () => setAgainAt(position),
  };
}
