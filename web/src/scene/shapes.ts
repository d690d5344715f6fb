import type { Cell, Thing, Tone } from "../core/types.ts";

export type Shaped<S extends Thing["shape"]> = Extract<Thing, { shape: S }>;

/** An element that changes its place in a list would jump, not slide, so lists are kept in this order. */
export const byId = (a: { id: string }, b: { id: string }): number => (a.id < b.id ? -1 : 1);

const HUES: Tone[] = [
  "red",
  "blue",
  "green",
  "yellow",
  "violet",
  "orange",
  "teal",
  "pink",
  "lime",
  "sky",
  "brown",
  "navy",
];

/** Hues in turn, for things that only need telling apart. */
export const nthTone = (index: number): Tone => HUES[index % HUES.length] ?? "plain";

export const nameOf = ({ row, column }: Cell): string => `r${row + 1}c${column + 1}`;

/** The top left of the smallest box around the cells. */
export function cornerOf(cells: Cell[]): Cell {
  const least = (side: keyof Cell): number => cells.reduce((low, cell) => Math.min(low, cell[side]), Infinity);
  return { row: least("row"), column: least("column") };
}

/** The same shape, with its corner at the top left. */
export function cornered(cells: Cell[]): Cell[] {
  const corner = cornerOf(cells);
  return cells.map(({ row, column }) => ({ row: row - corner.row, column: column - corner.column }));
}

const INSET = 0.17;

/** A path that joins touching cells into one shape. It is small; a round stroke fills it out and rounds it. */
export function outline(cells: Cell[]): string {
  const names = new Set(cells.map(nameOf));
  const [short, long] = [1 - 2 * INSET, 2 - 2 * INSET];
  const boxes = cells.map(({ row, column }) => {
    const has = (down: number, right: number): boolean =>
      names.has(nameOf({ row: row + down, column: column + right }));
    const box = (width: number, height: number): string =>
      `M${column + INSET} ${row + INSET}h${width}v${height}h${-width}z`;
    if (has(0, 1) && has(1, 0) && has(1, 1)) return box(long, long);
    return box(has(0, 1) ? long : short, short) + (has(1, 0) ? box(short, long) : "");
  });
  return boxes.join("");
}
