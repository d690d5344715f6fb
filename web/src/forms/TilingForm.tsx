// A board with holes, and the pieces to fit on it, counted by tapping their shapes.

import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Cell, Form, PieceCount } from "../core/types.ts";
import { outline } from "../scene/shapes.ts";
import { Choices, IconButton, More, Part, Toggle } from "../ui/controls.tsx";
import { Icon } from "../ui/Icon.tsx";
import { counted } from "../ui/words.ts";
import { entriesIn, type FormProps, textIn, wholeIn } from "./form.ts";
import { type Look, Paint, Size, useInk } from "./Paint.tsx";
import { cellsOf, cropped, labelAt, MOST_SIDE, type Picture, painted, pictureIn, textOf, widthOf } from "./picture.ts";

const MOST_SHAPES = 100;
/** None of these is a Tetris piece or a pentomino. */
const OWN_NAMES = [..."ABCDEGHKMQR"];
const SKETCH = cropped([], 6, 6, ".");

function boardIn(value: unknown): Picture {
  const size = /^\s*(\d+)\s*[x×]\s*(\d+)\s*$/i.exec(textIn(value));
  const side = (digits?: string): number => wholeIn(Number(digits), 1, MOST_SIDE);
  return size ? cropped([], side(size[2]), side(size[1]), ".") : pictureIn(value);
}

const boardText = (board: Picture): string =>
  board.flat().every((label) => label === ".") ? `${widthOf(board)}x${board.length}` : textOf(board);

function Shape({ piece, onCount }: { piece: PieceCount; onCount(count?: number): void }): JSX.Element {
  const { name, cells, count } = piece;
  const length = (side: keyof Cell): number => 1 + Math.max(...cells.map((cell) => cell[side]));
  const [width, height] = [Math.max(4, length("column")), Math.max(3, length("row"))];
  return (
    <li class={count === 0 ? undefined : "taken"}>
      <button type="button" class="shape" aria-label={`One more ${name}`} onClick={() => onCount((count ?? 0) + 1)}>
        <svg
          class={`group tone-${piece.tone}`}
          viewBox={`${(length("column") - width) / 2} ${(length("row") - height) / 2} ${width} ${height}`}
          aria-hidden="true"
        >
          <path class="face" d={outline(cells)} />
        </svg>
      </button>
      <div class="row tight">
        <span>
          {name} ×{count ?? "∞"}
        </span>
        {count !== 0 && (
          <IconButton icon="minus" label={`One fewer ${name}`} onClick={() => onCount((count ?? 1) - 1)} />
        )}
      </div>
    </li>
  );
}

function Tally({ tray: { squares, cells } }: { tray: Form }): JSX.Element | null {
  if (squares === null) return null;
  return (
    <p class="tally" aria-live="polite">
      {squares} of {counted(cells, "cell")}
      {squares > cells && `: ${squares - cells} too many`}
      <progress aria-hidden="true" value={squares} max={cells} />
    </p>
  );
}

function Sketch({ onAdd }: { onAdd(shape: string): void }): JSX.Element {
  const [sketch, setSketch] = useState(SKETCH);
  const ink = useInk("X");
  const filled = cellsOf(sketch, "X");
  const span = (side: keyof Cell): number[] => [
    Math.min(...filled.map((cell) => cell[side])),
    1 + Math.max(...filled.map((cell) => cell[side])),
  ];
  const add = (): void => {
    onAdd(textOf(sketch.slice(...span("row")).map((row) => row.slice(...span("column")))));
    setSketch(SKETCH);
  };
  const look = (label: string): Look => (label === "X" ? { tone: "teal", text: "", name: "filled" } : "empty");
  return (
    <>
      <Paint
        label="New piece"
        picture={sketch}
        look={look}
        joined
        strokes
        onPaint={(cell, goesOn, way) => setSketch(painted(sketch, way, ink(labelAt(sketch, cell), goesOn)))}
      />
      <button type="button" disabled={filled.length === 0} onClick={add}>
        <Icon name="plus" />
        Add this piece
      </button>
    </>
  );
}

export function TilingForm({ core, text, values, set, edit }: FormProps): JSX.Element {
  const board = boardIn(values.board);
  const tray = useMemo(() => core.ask("tray", text).Ok, [core, text]);
  const ink = useInk("#");
  const own = entriesIn(values.shapes, MOST_SHAPES).map(([name]) => name);
  const count = (file: string, piece: string, copies?: number, merge = false): void => {
    const change = core.ask("count", file, piece, copies).Ok;
    if (change) edit([change], merge);
  };
  const addShape = (shape: string): void => {
    const name = OWN_NAMES.find((letter) => !own.includes(letter)) ?? `own${own.length + 1}`;
    const drawing = [{ path: ["shapes", name], value: shape }];
    edit(drawing);
    count(core.ask("edit", text, JSON.stringify(drawing)).Ok ?? text, name, 1, true);
  };
  const family = /pentomino/i.test(JSON.stringify(values.pieces ?? "")) ? "pentominoes" : "";
  const flag = (key: string, label: string): JSX.Element => (
    <Toggle label={label} value={values[key] === true} onChange={(on) => set({ [key]: on || null })} />
  );
  return (
    <>
      <Part title="How large is the board?">
        <Size
          picture={board}
          onChange={(rows, columns) => set({ board: boardText(cropped(board, rows, columns, ".")) })}
        />
        <More title="Cut holes in it" open={board.flat().includes("#")}>
          <Paint
            label="Board"
            picture={board}
            strokes
            onPaint={(cell, goesOn, way) =>
              set({ board: boardText(painted(board, way, ink(labelAt(board, cell), goesOn))) }, goesOn)
            }
          />
        </More>
      </Part>
      <Part
        title="Which pieces do you have?"
        help="Tap a shape once for each copy. Mind that L and J, and S and Z, are mirror images. Pieces that are already down go in under Play by hand."
      >
        <Choices
          label="Set of pieces"
          bare
          value={family}
          onChange={(pieces) => set({ pieces, flip: pieces ? true : null })}
          options={[
            ["", "Tetris pieces"],
            ["pentominoes", "Pentominoes"],
          ]}
        />
        {tray && <Tally tray={tray} />}
        <ul class="tray">
          {tray?.pieces.map((piece) => (
            <Shape key={piece.name} piece={piece} onCount={(copies) => count(text, piece.name, copies)} />
          ))}
        </ul>
        <More title="Draw a piece of your own">
          <Sketch onAdd={addShape} />
        </More>
      </Part>
      <Part title="What is allowed?">
        <div>
          {flag("flip", "Pieces may be flipped over")}
          {flag("spare", "Pieces may be left over")}
          {flag("gaps", "Cells may stay empty")}
        </div>
      </Part>
    </>
  );
}
