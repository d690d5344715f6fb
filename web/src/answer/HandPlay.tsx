// Playing a puzzle by hand, to hold its description against the game or to get further before asking.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Build, Reply } from "../core/api.ts";
import { useRunner } from "../core/runner.ts";
import type { Position } from "../core/types.ts";
import { holding } from "../scene/holding.ts";
import { idsAt, SceneView } from "../scene/SceneView.tsx";
import { Icon } from "../ui/Icon.tsx";
import { counted } from "../ui/words.ts";

const MOST_LISTED = 200;
/** So few moves take the caption's place, where a phone shows them with the picture. */
const MOST_AT_HAND = 6;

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
  const make = (name: string): void => void (shown?.moves === moves && setMoves([...moves, name]));
  const tap = (event: MouseEvent): void => {
    const ids = idsAt(event.target);
    const others = held.filter(([id]) => id !== ids[0]);
    if (others.length < held.length) {
      setHeld(others);
      return;
    }
    const taps = about([...held, ids]).length > 0 ? [...held, ids] : [ids];
    const [only, another] = about(taps);
    setHeld(another ? taps : []);
    if (only && !another) make(only.name);
  };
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
      {/* biome-ignore lint/a11y: every move is also a button below */}
      <div class="picture" onClick={tap}>
        {scene && <SceneView scene={scene} />}
      </div>
      {isAtHand && list}
      <div class="caption" aria-live="polite">
        <p class="long">
          {shown?.reply.Err?.reason ??
            (position?.solved
              ? `Solved in ${counted(moves.length, "move")}!`
              : `${counted(moves.length, "move")} made`)}
        </p>
        <span class="help">
          {held.length > 0 && !isAtHand
            ? `${offered.length} moves fit. Tap more of the one that you mean.`
            : "Tap the picture, or choose a move."}
        </span>
      </div>
      <div class="transport">
        <button type="button" aria-disabled={moves.length === 0} onClick={() => setMoves(moves.slice(0, -1))}>
          <Icon name="undo" />
          Take back
        </button>
        <button type="button" aria-disabled={moves.length === 0} onClick={() => setMoves([])}>
          Restart
        </button>
        <button type="button" class="primary" onClick={onSolve}>
          Solve from here
        </button>
      </div>
      {!isAtHand && list}
    </>
  );
}
