// A picture to paint on, by tap, drag or keyboard, and the brushes to paint it with.

import type { JSX } from "preact";
import { useId, useRef, useState } from "preact/hooks";
import type { Cell, Grid, Group, Tone } from "../core/types.ts";
import { flooded } from "../scene/board.ts";
import { GridFigure } from "../scene/GridFigure.tsx";
import { nameOf } from "../scene/shapes.ts";
import { Stepper } from "../ui/controls.tsx";
import { ARROWS } from "../ui/keys.ts";
import { cellsOf, labelAt, MOST_SIDE, type Picture, wayBetween, widthOf } from "./picture.ts";

/** How a label is drawn. */
export type Look = { tone: Tone; text?: string; name?: string } | "empty" | "hole";

export const plainLook = (label: string): Look =>
  label === "." ? "empty" : label === "#" ? "hole" : { tone: "plain" };

interface Props {
  label: string;
  picture: Picture;
  look?(label: string): Look;
  /** Draws the cells of one label as one shape. */
  joined?: boolean;
  /** Lets a stroke go on from cell to cell, which keeps a finger on it from scrolling the page. */
  strokes?: boolean;
  bilge?: { water: number; doubted: Cell[] };
  /** `way` ends with `cell`, after those that a quick stroke jumped over. */
  onPaint(cell: Cell, goesOn: boolean, way: Cell[]): void;
  /** A character was typed on a cell; `again` where the last one was typed there too. */
  onType?(cell: Cell, character: string, again: boolean): void;
}

function gridOf({ picture, look = plainLook, joined, bilge }: Omit<Props, "label" | "onPaint">): Grid {
  const [groups, holes]: [Group[], Cell[]] = [[], []];
  for (const label of new Set(picture.flat())) {
    const [drawn, own] = [look(label), cellsOf(picture, label)];
    if (drawn === "hole") holes.push(...own);
    if (typeof drawn === "string") continue;
    for (const cells of joined ? [own] : own.map((cell) => [cell])) {
      groups.push({
        id: label + cells.map(nameOf).join(),
        label: drawn.text ?? label,
        tone: drawn.tone,
        cells,
        mark: null,
      });
    }
  }
  return {
    rows: picture.length,
    columns: widthOf(picture),
    holes,
    groups,
    marked: bilge?.doubted.map((cell) => [cell, "fault"]) ?? [],
    loose: false,
    things: bilge ? [flooded(picture.length, widthOf(picture), bilge.water)] : [],
    art: bilge ? "gems" : "tiles",
  };
}

export function Paint(props: Props): JSX.Element {
  const { picture, look = plainLook, onPaint, onType } = props;
  const [rows, columns] = [picture.length, widthOf(picture)];
  const [focused, setFocused] = useState<Cell>({ row: 0, column: 0 });
  const cursor = labelAt(picture, focused) === undefined ? { row: 0, column: 0 } : focused;
  const cells = useRef<HTMLDivElement>(null);
  const [stroked, typedOn] = [useRef<Cell>(undefined), useRef<string>(undefined)];

  const stroke = (event: PointerEvent): void => {
    const begins = event.type === "pointerdown";
    if (!props.strokes || event.buttons !== 1 || (!begins && !stroked.current)) return;
    const box = (event.currentTarget as Element).getBoundingClientRect();
    const cell = {
      row: Math.floor(((event.clientY - box.top) / box.height) * rows),
      column: Math.floor(((event.clientX - box.left) / box.width) * columns),
    };
    const way = begins || !stroked.current ? [cell] : wayBetween(stroked.current, cell);
    if (labelAt(picture, cell) === undefined || way.length === 0) return;
    stroked.current = cell;
    onPaint(cell, !begins, way);
  };
  const press = (event: KeyboardEvent): void => {
    const arrow = ARROWS[event.key];
    const character = event.key === "Backspace" || event.key === "Delete" ? "." : event.key;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (arrow) {
      const to = { row: cursor.row + arrow.row, column: cursor.column + arrow.column };
      typedOn.current = undefined;
      if (labelAt(picture, to) !== undefined) {
        cells.current?.querySelectorAll("button")[to.row * columns + to.column]?.focus();
        if (event.shiftKey && props.strokes) onPaint(to, true, [to]);
      }
    } else if (onType && /^\S$/u.test(character)) {
      onType(cursor, character, typedOn.current === nameOf(cursor));
      typedOn.current = nameOf(cursor);
    } else return;
    event.preventDefault();
  };
  const wordsFor = (label: string): string => {
    const drawn = look(label);
    return drawn === "hole" ? "no cell" : drawn === "empty" ? drawn : (drawn.name ?? label);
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
      <div
        class="cells"
        ref={cells}
        onKeyDown={press}
        onPointerDown={stroke}
        onPointerMove={stroke}
        onPointerLeave={() => (stroked.current = undefined)}
      >
        {picture.flatMap((labels, row) =>
          labels.map((label, column) => (
            <button
              key={`${row} ${column}`}
              type="button"
              tabIndex={row === cursor.row && column === cursor.column ? 0 : -1}
              aria-label={`Row ${row + 1}, column ${column + 1}: ${wordsFor(label)}`}
              onFocus={() => setFocused({ row, column })}
              onClick={(event) =>
                (!props.strokes || event.detail === 0) && onPaint({ row, column }, false, [{ row, column }])
              }
            />
          )),
        )}
      </div>
    </fieldset>
  );
}

/** A stroke that begins on a cell with this label erases, and any other paints it. */
export function useInk(label: string): (under: string | undefined, goesOn: boolean) => string {
  const ink = useRef(label);
  return (under, goesOn) => {
    if (!goesOn) ink.current = under === label ? "." : label;
    return ink.current;
  };
}

export interface Brush {
  value: string;
  /** Shown beside the swatch, where the value alone says too little. */
  name?: string;
  face?: JSX.Element | string;
  tone?: Tone;
}

export function Brushes(props: {
  label: string;
  brushes: Brush[];
  value: string;
  onChange(value: string): void;
}): JSX.Element {
  const group = useId();
  return (
    <fieldset class="brushes" aria-label={props.label}>
      {props.brushes.map(({ value, name, face = value, tone }) => (
        <label key={value}>
          <input
            type="radio"
            name={group}
            aria-label={name ?? value}
            checked={value === props.value}
            onChange={() => props.onChange(value)}
          />
          <span class={typeof face === "string" && name ? undefined : "bare"}>
            {face !== "" && <b class={`swatch tone-${tone ?? "plain"}`}>{face}</b>}
            {typeof face === "string" && name}
          </span>
        </label>
      ))}
    </fieldset>
  );
}

export function Size({
  picture,
  onChange,
}: {
  picture: Picture;
  onChange(rows: number, columns: number): void;
}): JSX.Element {
  const [rows, columns] = [picture.length, widthOf(picture)];
  return (
    <div class="row">
      <Stepper label="Width" value={columns} least={1} most={MOST_SIDE} onChange={(width) => onChange(rows, width)} />
      <Stepper
        label="Height"
        value={rows}
        least={1}
        most={MOST_SIDE}
        onChange={(height) => onChange(height, columns)}
      />
    </div>
  );
}
