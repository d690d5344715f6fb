// Single tiles: how they move, and the start and the goal, painted.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Cell } from "../core/types.ts";
import { Choices, Part } from "../ui/controls.tsx";
import { type FormProps, keyWordIn } from "./form.ts";
import { OwnMoves } from "./OwnMoves.tsx";
import { type Brush, Brushes, Paint, Size } from "./Paint.tsx";
import {
  cellsOf,
  cropped,
  labelAt,
  labelsOf,
  mapped,
  type Picture,
  painted,
  pictureIn,
  textOf,
  widthOf,
} from "./picture.ts";

const RULES = new Map([
  ["gap", ["Into a gap", "One tile slides into an empty cell beside it."]],
  ["push", ["Push a line", "A whole row or column shifts by one, if there is room at its front."]],
  ["wrap", ["Wrap round", "A row or column shifts by one, and what falls off comes back at the other end."]],
  ["turn", ["Turn 2×2", "A square of four tiles turns a quarter."]],
  ["", ["Rings", "Tiles go round in rings that you tap in."]],
]);

const FIRST_RING = { "ring 1": { cycle: "" } };

/** 1, 2, 3… in reading order, with the last cell empty where tiles need a gap. */
function numbered(rows: number, columns: number, rule: string): Picture {
  const counted = mapped(cropped([], rows, columns, ""), (_, { row, column }) => String(row * columns + column + 1));
  return rule === "gap" || rule === "push" ? painted(counted, { row: rows - 1, column: columns - 1 }, ".") : counted;
}

function nextLabel(labels: string[]): string {
  const hasLetters = labels.some((label) => /\D/.test(label));
  const fresh = [..."abcdefghijklmnopqrstuvwxyz"].find((letter) => hasLetters && !labels.includes(letter));
  return fresh ?? String(Math.max(0, ...labels.map((label) => Number(label) || 0)) + 1);
}

function Painter(props: {
  label: string;
  picture: Picture;
  labels: string[];
  isGoal?: boolean;
  onChange(picture: Picture): void;
}): JSX.Element {
  const { picture, labels, onChange } = props;
  const [chosen, setBrush] = useState<string>();
  const brush = chosen ?? labels[0] ?? ".";
  const brushes: Brush[] = [
    ...labels.map((value) => ({ value })),
    { value: nextLabel(labels), name: "New tile", face: "" },
    { value: ".", name: "Empty", face: "" },
    { value: "#", name: "No cell", face: "" },
    ...(props.isGoal ? [{ value: "?", name: "Anything", face: "" }] : []),
  ];
  // Where every tile is unique, placing one swaps it in and takes up the next, so that a board is one tap a tile.
  const paint = (cell: Cell): void => {
    const isUnique = labels.length > 2 && labels.every((label) => cellsOf(picture, label).length === 1);
    const [from] = isUnique && labels.includes(brush) ? cellsOf(picture, brush) : [];
    const under = labelAt(picture, cell) ?? ".";
    onChange(painted(from ? painted(picture, from, under === "#" ? "." : under) : picture, cell, brush));
    if (from) setBrush(labels[(labels.indexOf(brush) + 1) % labels.length]);
  };
  const type = (cell: Cell, character: string, again: boolean): void => {
    const longer = labelAt(picture, cell) + character;
    onChange(painted(picture, cell, again && /^\d{2,3}$/.test(longer) ? longer : character));
  };
  return (
    <>
      <Brushes
        label={`Brush for the ${props.label.toLowerCase()}`}
        brushes={brushes}
        value={brush}
        onChange={setBrush}
      />
      <Paint label={props.label} picture={picture} onPaint={paint} onType={type} />
    </>
  );
}

export function TilesForm(props: FormProps): JSX.Element {
  const { values, set } = props;
  const rule = keyWordIn(values.rule, "");
  const [start, goal] = [pictureIn(values.start), pictureIn(values.goal)];
  const [rows, columns] = [start.length, widthOf(start)];
  const labels = labelsOf(start, goal);
  const isNumbered = textOf(goal) === textOf(numbered(rows, columns, rule));
  const setBoth = (picture: Picture): void => set({ start: textOf(picture), goal: textOf(picture) });

  const resize = (height: number, width: number): void => {
    if (isNumbered) setBoth(numbered(height, width, rule));
    else set({ start: textOf(cropped(start, height, width, ".")), goal: textOf(cropped(goal, height, width, ".")) });
  };
  const setRule = (chosen: string): void => {
    const fresh = numbered(rows, columns, chosen);
    const [last, freshLast] = [goal.flat().at(-1), fresh.flat().at(-1) ?? "."];
    const renumbered = mapped(start, (label) => (label === last ? freshLast : label));
    const isBare = values.moves === undefined || JSON.stringify(values.moves) === JSON.stringify(FIRST_RING);
    set({
      rule: chosen || null,
      ...(isBare && { moves: chosen ? null : FIRST_RING }),
      ...(isNumbered && { start: textOf(renumbered), goal: textOf(fresh) }),
    });
  };
  /** A cell that is cut from one picture is cut from both. */
  const withHoles = (picture: Picture, of: Picture): string =>
    textOf(mapped(picture, (label, cell) => (labelAt(of, cell) === "#" ? "#" : label === "#" ? "." : label)));
  return (
    <>
      <Part title="How do the tiles move?" help={RULES.get(rule)?.[1]}>
        <Choices
          label="Rule"
          bare
          value={rule}
          onChange={setRule}
          options={[...RULES].map(([name, [words = ""]]) => [name, words])}
        />
        <Size picture={start} onChange={resize} />
        <div class="row">
          <button type="button" onClick={() => setBoth(numbered(rows, columns, rule))}>
            Number the tiles
          </button>
          <button type="button" onClick={() => setBoth(cropped([], rows, columns, "."))}>
            Clear the board
          </button>
        </div>
      </Part>
      {(rule === "" || values.moves !== undefined) && <OwnMoves {...props} board={start} />}
      <Part
        title="Where are they now?"
        help="Tap where the chosen tile stands. For a picture, number its pieces as they should end up."
      >
        <Painter
          key={`${rows} ${columns}`}
          label="Start"
          picture={start}
          labels={labels}
          onChange={(picture) => set({ start: textOf(picture), goal: withHoles(goal, picture) })}
        />
      </Part>
      <Part title="Where must they end?">
        <Painter
          label="Goal"
          isGoal
          picture={goal}
          labels={labels}
          onChange={(picture) => set({ start: withHoles(start, picture), goal: textOf(picture) })}
        />
      </Part>
    </>
  );
}
