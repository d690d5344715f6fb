// A tile puzzle's own moves, each tapped in as the ring of cells that its tiles go round.

import type { JSX } from "preact";
import type { Cell, Edit } from "../core/types.ts";
import { nameOf } from "../scene/shapes.ts";
import { Part, Toggle } from "../ui/controls.tsx";
import { Icon } from "../ui/Icon.tsx";
import { entriesIn, type FormProps, freshName, renamed } from "./form.ts";
import { MoveCard } from "./MoveCard.tsx";
import { type Look, Paint, plainLook } from "./Paint.tsx";
import { labelAt, mapped, type Picture } from "./picture.ts";

const MOST_MOVES = 512;
/** Each is a picture, and more would slow every tap. */
const MOST_SHOWN = 24;

const look = (label: string): Look => (Number(label) > 0 ? { tone: "teal" } : plainLook(label));

/** The cells of a move that is one plain cycle. */
function ringIn(move: unknown): string[] | undefined {
  const cycle = (move as { cycle?: unknown }).cycle;
  if (typeof cycle !== "string") return undefined;
  const ring = cycle.split(/\s+/).filter(Boolean);
  return ring.every((name) => /^r[1-9]\d*c[1-9]\d*$/.test(name)) ? ring : undefined;
}

function Ring(props: { label: string; board: Picture; ring: string[]; onChange(ring: string[]): void }): JSX.Element {
  const { board } = props;
  const names = mapped(board, (label, cell) => (label === "#" ? label : nameOf(cell)));
  // A cell that has been cut from the board could not be tapped out of the ring.
  const ring = props.ring.filter((name) => names.some((row) => row.includes(name)));
  const tap = (cell: Cell): void => {
    if (labelAt(board, cell) === "#") return;
    const name = nameOf(cell);
    props.onChange(ring.includes(name) ? ring.filter((known) => known !== name) : [...ring, name]);
  };
  const picture = mapped(names, (name) => (name === "#" ? name : String(ring.indexOf(name) + 1 || ".")));
  return <Paint label={props.label} picture={picture} look={look} onPaint={tap} />;
}

export function OwnMoves({ values, set, edit, board }: FormProps & { board: Picture }): JSX.Element {
  const moves = entriesIn(values.moves, MOST_MOVES);
  const change = (path: string[], value: Edit["value"]): void => edit([{ path: ["moves", ...path], value }]);
  const fresh = freshName(
    "ring",
    moves.map(([name]) => name),
  );
  return (
    <Part
      title="What does each move do?"
      help="Tap the cells in the order that a tile goes round them. Tap one again to take it out."
    >
      {moves.slice(0, MOST_SHOWN).map(([name, move], index) => {
        const ring = ringIn(move);
        return (
          <MoveCard
            key={index}
            {...{ index, name }}
            onRename={(typed) => set({ moves: renamed(moves, index, typed) })}
            onRemove={() => change([name], null)}
          >
            {ring ? (
              <Ring
                label={`Ring of move ${index + 1}`}
                {...{ board, ring }}
                onChange={(cells) => change([name, "cycle"], cells.join(" "))}
              />
            ) : (
              <p class="help">This move is not one plain ring, so it is edited in the file.</p>
            )}
          </MoveCard>
        );
      })}
      {moves.length < MOST_SHOWN ? (
        <button type="button" onClick={() => change([fresh], { cycle: "" })}>
          <Icon name="plus" />
          Add a move
        </button>
      ) : (
        <p class="help">Further moves are edited in the file.</p>
      )}
      <Toggle
        label="Moves can also be made backwards"
        value={values.reversible === true}
        onChange={(on) => set({ reversible: on || null })}
      />
    </Part>
  );
}
