// A picture to paint on, by tap, drag or keyboard.

import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Cell, Grid, Group, Mark, Tone } from "../core/types.ts";
import { board } from "../scene/board.ts";
import { GridFigure } from "../scene/GridFigure.tsx";
import { nameOf } from "../scene/shapes.ts";
import { ARROWS } from "../ui/keys.ts";
import { cellsOf, labelAt, type Picture, widthOf } from "./picture.ts";
import { type OnStroke, useStrokes } from "./strokes.ts";
import { type Spelling, spell } from "./typing.ts";

/** How a label is drawn, and what a screen reader calls it. */
export interface Look {
  as: "tile" | "empty" | "hole";
  name: string;
  tone?: Tone;
  text?: string;
}

export interface Typing extends Spelling {
  /** What Delete leaves. */
  ground: string;
  /** `before` is the picture as it was at the label's first key, and `again` says that this is a later one. */
  write(before: Picture, cell: Cell, label: string, again: boolean): void;
}

interface Props {
  label: string;
  picture: Picture;
  look(label: string): Look;
  /** Draws the cells of one label as one shape. */
  joined?: boolean;
  /** Lets a stroke go on from cell to cell. */
  strokes?: boolean;
  /** The names of cells that are at fault or in doubt. */
  marked?: string[];
  /** More of the drawing. */
  parts?: Partial<Grid>;
  typing?: Typing;
  onPaint: OnStroke;
}

function gridOf({ picture, look, joined, marked = [], parts }: Props): Grid {
  const [groups, holes]: [Group[], Cell[]] = [[], []];
  for (const label of new Set(picture.flat())) {
    const [{ as, tone = "plain", text = label }, own] = [look(label), cellsOf(picture, label)];
    if (as === "hole") holes.push(...own);
    if (as !== "tile") continue;
    for (const cells of joined ? [own] : own.map((cell) => [cell])) {
      groups.push({ id: label + cells.map(nameOf).join(), label: text, tone, cells, mark: null });
    }
  }
  const cells = picture.flatMap((labels, row) => labels.map((_, column) => ({ row, column })));
  const marks = cells.filter((cell) => marked.includes(nameOf(cell))).map((cell): [Cell, Mark] => [cell, "fault"]);
  return board(picture.length, widthOf(picture), { holes, groups, marked: marks, ...parts });
}

export function Paint(props: Props): JSX.Element {
  const { picture, look, onPaint, typing } = props;
  const [rows, columns] = [picture.length, widthOf(picture)];
  const [focused, setFocused] = useState<Cell>({ row: 0, column: 0 });
  const cursor = labelAt(picture, focused) === undefined ? { row: 0, column: 0 } : focused;
  const cells = useRef<HTMLDivElement>(null);
  // The keys of a label that may go on, such as the 1 of 12.
  const begun = useRef<{ keys: string; before: Picture; isWritten: boolean }>(undefined);
  // The cell before the cursor has just been typed in, so Backspace means that one.
  const wentOn = useRef(false);
  const strokes = useStrokes(rows, columns, onPaint);

  const leave = (): void => {
    begun.current = undefined;
    wentOn.current = false;
  };
  const focus = (cell: Cell): void => {
    leave();
    cells.current?.querySelectorAll("button")[cell.row * columns + cell.column]?.focus();
  };
  /** The next cell in reading order, or the last with `by` of -1. Holes are passed over. */
  const beside = (cell: Cell, by: 1 | -1): Cell => {
    for (let at = cell.row * columns + cell.column + by; at >= 0 && at < rows * columns; at += by) {
      const next = { row: Math.floor(at / columns), column: at % columns };
      if (look(labelAt(picture, next) ?? "").as !== "hole") return next;
    }
    return cell;
  };
  const goOn = (from: Cell): Cell => {
    const next = beside(from, 1);
    focus(next);
    wentOn.current = next !== from;
    return next;
  };
  const type = (key: string, cell: Cell, how: Typing): void => {
    const { keys = "", before = picture, isWritten = false } = begun.current ?? {};
    const spelt = spell(keys + key, how);
    if (!spelt && keys) {
      leave();
      const next = isWritten ? goOn(cell) : cell;
      if (next !== cell || !isWritten) type(key, next, how);
      return;
    }
    if (!spelt) return;
    if (spelt.label !== undefined) how.write(before, cell, spelt.label, isWritten);
    if (spelt.isWhole) goOn(cell);
    else begun.current = { keys: keys + key, before, isWritten: isWritten || spelt.label !== undefined };
  };
  const press = (event: KeyboardEvent): void => {
    const [key, arrow] = [event.key, ARROWS[event.key]];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (arrow) {
      const to = { row: cursor.row + arrow.row, column: cursor.column + arrow.column };
      if (labelAt(picture, to) !== undefined) {
        focus(to);
        if (event.shiftKey && props.strokes) onPaint([to], true);
      }
    } else if (typing && key === " ") {
      // A space after a whole label only parts it from the next.
      if (!wentOn.current) focus(beside(cursor, 1));
      wentOn.current = false;
    } else if (typing && (key === "Delete" || key === "Backspace")) {
      const isBehind = !begun.current && (wentOn.current || labelAt(picture, cursor) === typing.ground);
      const cell = key === "Backspace" && isBehind ? beside(cursor, -1) : cursor;
      typing.write(picture, cell, typing.ground, false);
      focus(cell);
    } else if (typing && /^\S$/u.test(key)) {
      type(key, cursor, typing);
    } else return;
    event.preventDefault();
  };
  return (
    <fieldset
      class={props.strokes ? "paint strokes" : "paint"}
      aria-label={props.label}
      style={{ "--columns": columns, "--rows": rows }}
    >
      <div aria-hidden="true">
        <GridFigure grid={gridOf(props)} />
      </div>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: it hears for the buttons inside it */}
      <div {...(props.strokes && strokes)} class="cells" ref={cells} onKeyDown={press}>
        {picture.flatMap((labels, row) =>
          labels.map((label, column) => (
            <button
              key={`${row} ${column}`}
              type="button"
              tabIndex={row === cursor.row && column === cursor.column ? 0 : -1}
              aria-label={`Row ${row + 1}, column ${column + 1}: ${look(label).name}`}
              onFocus={() => setFocused({ row, column })}
              onBlur={leave}
              onClick={() => onPaint([{ row, column }], false)}
            />
          )),
        )}
      </div>
    </fieldset>
  );
}
