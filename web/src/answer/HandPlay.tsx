// Playing a puzzle by hand, to hold its description against the game or to get further before asking.

import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Build, Reply } from "../core/api.ts";
import { useRunner } from "../core/runner.ts";
import type { Choice, Position } from "../core/types.ts";
import { holding } from "../scene/holding.ts";
import { counted } from "../ui/words.ts";
import { cellsOf, draggedTo, landingOn, shiftBetween } from "./aim.ts";
import { Picture } from "./Picture.tsx";
import { type Touched, useTouches } from "./touches.ts";

const MOST_LISTED = 200;
/** So few moves take the caption's place, where a phone shows them with the picture. */
const MOST_AT_HAND = 4;
/** So many moves of one piece are tried out to see where they take it. */
const MOST_TRIED = 24;

interface Props {
  build: Build;
  text: string;
  moves: string[];
  setMoves(moves: string[]): void;
  onSolve(): void;
}

export function HandPlay({ build, text, moves, setMoves, onSolve }: Props): JSX.Element {
  const runner = useRunner(build);
  const [shown, setShown] = useState<{ moves: string[]; reply: Reply<Position> }>();
  // The ids of each tap since the last move. Every tap narrows the moves that may be meant.
  const [held, setHeld] = useState<string[][]>([]);
  useEffect(() => {
    setHeld([]);
    void runner.ask("play", text, JSON.stringify(moves)).then((reply) => setShown({ moves, reply }));
  }, [runner, text, moves]);

  const position = shown?.reply.Ok;
  const about = (taps: string[][]): Position["choices"] =>
    position?.choices.filter(({ targets }) => taps.every((ids) => targets.some((id) => ids.includes(id)))) ?? [];
  // The choices belong to the position on view, so a tap that outruns the worker makes no move.
  const latest = useRef(moves);
  latest.current = moves;
  const make = (name: string): void => void (shown?.moves === latest.current && setMoves([...moves, name]));
  const narrowTo = (taps: string[][]): void => {
    const [only, another] = about(taps);
    setHeld(another ? taps : []);
    if (only && !another) make(only.name);
  };
  /** The moves of a piece, each with how far it takes that piece. */
  const movesOf = async (ids: string[], choices = about([ids])): Promise<Choice[]> => {
    if (!position || choices.length > MOST_TRIED || cellsOf(position.scene, ids).length === 0) return choices;
    const tried = async (choice: Choice): Promise<Choice> => {
      if (choice.shift && choice.targets.some((id) => ids.includes(id))) return choice;
      const after = await runner.ask("reached", text, JSON.stringify([...moves, choice.name]));
      return { ...choice, shift: shiftBetween(position.scene, after.Ok, ids) };
    };
    return Promise.all(choices.map(tried));
  };
  const tap = async ({ ids, x, y }: Touched): Promise<void> => {
    const others = held.filter(([id]) => id !== ids[0]);
    if (others.length < held.length) return setHeld(others);
    const [piece, more] = held;
    if (piece && !more && about([piece, ids]).length !== 1) {
      const destination = { row: Math.floor(y), column: Math.floor(x) };
      const meant = landingOn(await movesOf(piece), cellsOf(position?.scene, piece), destination);
      if (meant) return make(meant.name);
    }
    narrowTo(about([...held, ids]).length > 0 ? [...held, ids] : [ids]);
  };
  const drag = async (from: Touched, to: Touched): Promise<void> => {
    const own = about([from.ids]);
    // A walker's moves are told by where they lead.
    const isPiece = cellsOf(position?.scene, from.ids).length > 0;
    const choices = await movesOf(from.ids, own.length === 0 && isPiece ? about([to.ids]) : own);
    // A move names what it takes first, and where that goes last.
    const [direct, another] = own.filter(
      ({ targets }) => from.ids.includes(targets[0] ?? "") && to.ids.includes(targets.at(-1) ?? ""),
    );
    const isElsewhere = from.ids[0] !== to.ids[0];
    const meant = draggedTo(choices, [to.y - from.y, to.x - from.x]) ?? (isElsewhere && !another && direct);
    if (meant) make(meant.name);
    else setHeld(own.length > 0 ? [from.ids] : []);
  };
  const touches = useTouches(tap, drag);
  const offered = about(held);
  const isAtHand = held.length > 0 && offered.length <= MOST_AT_HAND;
  const scene =
    position &&
    holding(
      position.scene,
      held.map(([id = ""]) => id),
    );
  const list = (
    <ul class="steps moves" aria-label="Moves">
      {offered.slice(0, MOST_LISTED).map(({ name, caption }) => (
        <li key={name}>
          <button type="button" onClick={() => make(name)}>
            {caption}
          </button>
        </li>
      ))}
      {held.length > 0 && (
        <li>
          <button type="button" onClick={() => setHeld([])}>
            All moves…
          </button>
        </li>
      )}
    </ul>
  );
  return (
    <>
      <div class="theatre by-hand">
        <Picture scene={scene} {...touches} />
        <div class="caption" aria-live="polite">
          {isAtHand ? (
            list
          ) : (
            <>
              <p class="long">
                {shown?.reply.Err?.reason ??
                  (position?.solved
                    ? `Solved in ${counted(moves.length, "move")}!`
                    : `${counted(moves.length, "move")} made`)}
              </p>
              <span class="help">
                {held.length > 0
                  ? `${offered.length} moves fit. Tap more of the one that you mean.`
                  : "Drag or tap a piece, or choose a move."}
              </span>
            </>
          )}
        </div>
        <div class="transport">
          <button type="button" aria-disabled={moves.length === 0} onClick={() => setMoves(moves.slice(0, -1))}>
            Take back
          </button>
          <button type="button" aria-disabled={moves.length === 0} onClick={() => setMoves([])}>
            Restart
          </button>
          <button type="button" class="primary" onClick={onSolve}>
            Solve from here
          </button>
        </div>
      </div>
      {!isAtHand && list}
    </>
  );
}
