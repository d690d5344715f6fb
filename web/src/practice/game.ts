// A practice game in the worker, and its turns as animations.

import { useEffect, useRef, useState } from "preact/hooks";
import type { Build } from "../core/api.ts";
import { useRunner } from "../core/runner.ts";
import type { Cell, Frame, Grade } from "../core/types.ts";
import { useKept } from "../kept/storage.ts";

const STAGE_MILLISECONDS = 420;

export interface Setup {
  colours: number;
  water: number;
  creatures: boolean;
  seed: number;
}

interface Shown {
  frame?: Frame;
  moves: number;
  points: number;
  grade?: Grade;
  hint?: Cell;
  problem?: string;
}

export interface Game extends Shown {
  /** How many of the swaps were the solver's own choice. */
  best: number;
  swap(cell: Cell): Promise<void>;
  advise(): Promise<void>;
}

const FRESH: { swaps: number[][]; best: number } = { swaps: [], best: 0 };

export function useGame(build: Build, { colours, water, creatures, seed }: Setup): Game {
  const runner = useRunner(build);
  const [record, setRecord] = useKept("practice", JSON.stringify([colours, water, creatures, seed]), FRESH);
  const [shown, setShown] = useState<Shown>({ moves: 0, points: 0 });
  const isMoving = useRef(false);
  const show = (news: Partial<Shown>): void => setShown((old) => ({ ...old, ...news }));
  // Ranks the swaps while the player thinks, so that the next one is graded at once.
  const thinkAhead = (): void => void runner.ask("advise");

  useEffect(() => {
    void runner.ask("deal", colours, water, creatures, seed, JSON.stringify(record.swaps)).then((reply) => {
      show(reply.Ok ? { ...reply.Ok, moves: record.swaps.length } : { problem: reply.Err.reason });
      thinkAhead();
    });
  }, [runner]);

  async function swap({ row, column }: Cell): Promise<void> {
    if (isMoving.current) return;
    isMoving.current = true;
    const reply = await runner.ask("swap", row, column);
    show({ problem: reply.Err?.reason, grade: reply.Ok?.grade, hint: undefined });
    if (reply.Ok) {
      const { grade, turn } = reply.Ok;
      setRecord({ swaps: [...record.swaps, [row, column]], best: record.best + Number(grade.rank === 1) });
      thinkAhead();
      for (const frame of turn.frames.slice(0, -1)) {
        show({ frame });
        await new Promise((resolve) => setTimeout(resolve, STAGE_MILLISECONDS));
      }
      show({ frame: turn.frames.at(-1), moves: shown.moves + 1, points: shown.points + turn.points });
    }
    isMoving.current = false;
  }

  async function advise(): Promise<void> {
    if (!isMoving.current) show({ hint: (await runner.ask("advise")).Ok });
  }

  return { ...shown, best: record.best, swap, advise };
}
