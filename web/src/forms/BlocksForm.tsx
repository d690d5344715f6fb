// Shaped blocks: drawn with a stroke each, and then set down where they must end.

import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Cell } from "../core/types.ts";
import { cornered, cornerOf, nthTone } from "../scene/shapes.ts";
import { Choices, Part } from "../ui/controls.tsx";
import { type FormProps, keyWordIn } from "./form.ts";
import { Brushes, type Look, Paint, plainLook, Size } from "./Paint.tsx";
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

const LETTERS = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"];
const DRAW = "draw";

const without = (picture: Picture, label: string): Picture =>
  mapped(picture, (known) => (known === label ? "." : known));

/** Sets a block of `start` down with its corner as near to `corner` as the board allows. It drives others out. */
function setDown(goal: Picture, start: Picture, label: string, corner: Cell): Picture {
  const shape = cornered(cellsOf(start, label));
  const room = (side: keyof Cell, length: number): number =>
    Math.min(corner[side], length - 1 - Math.max(...shape.map((cell) => cell[side])));
  const [top, left] = [room("row", start.length), room("column", widthOf(start))];
  const cells = shape.map(({ row, column }) => ({ row: top + row, column: left + column }));
  const inTheWay = labelsOf([cells.map((cell) => labelAt(goal, cell) ?? ".")]);
  return painted([label, ...inTheWay].reduce(without, goal), cells, label);
}

/** The goal for a changed start: the same places, with today's walls and shapes. */
function following(goal: Picture, start: Picture): Picture {
  const bare = mapped(start, (label) => (label === "#" ? label : "."));
  return labelsOf(goal).reduce(
    (picture, label) => setDown(picture, start, label, cornerOf(cellsOf(goal, label))),
    bare,
  );
}

export function BlocksForm({ values, set }: FormProps): JSX.Element {
  const [start, goal] = [pictureIn(values.start), pictureIn(values.goal)];
  const [blocks, wanted] = [labelsOf(start), labelsOf(goal)];
  const [brush, setBrush] = useState(DRAW);
  const [chosen, choose] = useState("");
  const block = blocks.includes(chosen) ? chosen : (wanted[0] ?? blocks[0] ?? "");
  const ink = useRef(".");

  const look = (label: string): Look =>
    wanted.includes(label) ? { tone: nthTone(wanted.indexOf(label)) } : plainLook(label);
  const setStart = (picture: Picture, merge = false): void =>
    set({ start: textOf(picture), goal: textOf(following(goal, picture)) }, merge);
  const paint = (cell: Cell, goesOn: boolean, way: Cell[]): void => {
    const under = labelAt(start, cell) ?? ".";
    const drawn = blocks.includes(under) ? under : (LETTERS.find((letter) => !blocks.includes(letter)) ?? ".");
    if (!goesOn) ink.current = brush === DRAW ? drawn : brush;
    setStart(painted(start, way, ink.current), goesOn);
  };
  const place = (cell: Cell): void => {
    const isThere = labelAt(goal, cell) === block;
    set({ goal: textOf(isThere ? without(goal, block) : setDown(goal, start, block, cell)) });
  };
  const brushes = blocks.map((value) => ({
    value,
    tone: wanted.includes(value) ? nthTone(wanted.indexOf(value)) : undefined,
  }));
  const tools = [
    [DRAW, "Draw a block"],
    ["#", "Wall"],
    [".", "Erase"],
  ].map(([value = "", name]) => ({ value, name, face: "" }));
  return (
    <>
      <Part
        title="Draw the blocks"
        help="Drag across a block's cells. To add a cell to a block, drag out of it, or choose its letter and tap."
      >
        <Size picture={start} onChange={(rows, columns) => setStart(cropped(start, rows, columns, "."))} />
        <Paint
          label="Start"
          picture={start}
          look={look}
          joined
          strokes
          onPaint={paint}
          onType={(cell, typed) => setStart(painted(start, cell, typed.toUpperCase()))}
        />
        <Brushes label="Brush" value={brush} onChange={setBrush} brushes={[...tools, ...brushes]} />
      </Part>
      <Part
        title="Which block must go where?"
        help="Choose a block, and tap where its top left corner must end. Tap it again to set it free."
      >
        <Brushes label="Block" value={block} onChange={choose} brushes={brushes} />
        <Paint label="Goal" picture={goal} look={look} joined onPaint={place} />
      </Part>
      <Part title="How do they slide?">
        <Choices
          label="Directions"
          value={keyWordIn(values.slide, "free")}
          onChange={(slide) => set({ slide })}
          options={[
            ["free", "Any way"],
            ["lengthwise", "Lengthwise, like cars"],
          ]}
        />
        <Choices
          label="One move is"
          value={keyWordIn(values.count, "moves")}
          onChange={(count) => set({ count })}
          options={[
            ["moves", "Any distance"],
            ["steps", "One cell"],
          ]}
        />
      </Part>
    </>
  );
}
