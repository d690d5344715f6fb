// Places on a board, and boards made on the page. Lengths are in cells, but a spot counts half cells.

import type { Cell, Grid, Mark, Spot, Thing, Tone } from "../core/types.ts";
import { upTo } from "../ui/words.ts";
import { nameOf } from "./shapes.ts";

type Bare<T> = T extends unknown ? Omit<T, "id" | "tone" | "mark"> : never;

/** What a thing is, and where. */
export type Shape = Bare<Thing>;

export function board(rows: number, columns: number, parts: Partial<Grid> = {}): Grid {
  return { rows, columns, holes: [], groups: [], marked: [], loose: false, things: [], art: "tiles", ...parts };
}

export function thing(id: string, shape: Shape, tone: Tone | null = null, mark: Mark | null = null): Thing {
  return { id, tone, mark, ...shape };
}

export const cellsOfBoard = (rows: number, columns: number): Cell[] =>
  upTo(rows).flatMap((row) => upTo(columns).map((column) => ({ row, column })));

/** Shades so many of the lowest rows. */
export function flooded(rows: number, columns: number, depth: number): Thing {
  const cells = cellsOfBoard(rows, columns).filter(({ row }) => row >= rows - depth);
  return thing("flood", { shape: "shade", cells, percent: 24 }, "blue");
}

export const spotOf = ({ row, column }: Cell): Spot => ({ y: 2 * row + 1, x: 2 * column + 1 });

/** The cell that a spot is the middle, the top, the left side or the top left corner of. */
export const cellOf = ({ y, x }: Spot): Cell => ({ row: Math.floor(y / 2), column: Math.floor(x / 2) });

export type SpotSort = "cell" | "edge" | "corner" | "margin";

const isOdd = (halves: number): boolean => halves % 2 !== 0;

export const isMiddle = ({ y, x }: Spot): boolean => isOdd(y) && isOdd(x);

export function sortOf(spot: Spot, { rows, columns }: Grid): SpotSort {
  if (spot.y < 0 || spot.x < 0 || spot.y > 2 * rows || spot.x > 2 * columns) return "margin";
  if (isMiddle(spot)) return "cell";
  return isOdd(spot.y) || isOdd(spot.x) ? "edge" : "corner";
}

/** As a puzzle file writes it: `r2c3`, `r2c3 r2c4` or `corner r2c3`. */
export function spotName(spot: Spot): string {
  const { row, column } = cellOf(spot);
  const name = nameOf({ row, column });
  if (isMiddle(spot)) return name;
  if (isOdd(spot.y)) return `${nameOf({ row, column: column - 1 })} ${name}`;
  if (isOdd(spot.x)) return `${nameOf({ row: row - 1, column })} ${name}`;
  return `corner ${name}`;
}

/** The edges between unlike labels, and round the board. */
export function bordersOf(labels: string[][]): Spot[] {
  const edges: Spot[] = [];
  for (const { row, column } of cellsOfBoard(labels.length + 1, (labels[0]?.length ?? 0) + 1)) {
    const label = labels[row]?.[column];
    if (label !== labels[row - 1]?.[column]) edges.push({ y: 2 * row, x: 2 * column + 1 });
    if (label !== labels[row]?.[column - 1]) edges.push({ y: 2 * row + 1, x: 2 * column });
  }
  return edges;
}

export interface Extent {
  left: number;
  top: number;
  width: number;
  height: number;
}

const RIM = 0.1;

/** The spots by which a thing may stand out from the board. */
function outlyingSpots(shape: Shape): Spot[] {
  if (shape.shape === "text" || shape.shape === "token") return [shape.at];
  return shape.shape === "line" || shape.shape === "arrow" ? shape.through : [];
}

/** The board with its margins. */
export function extentOf({ rows, columns, things }: Grid): Extent {
  let [left, top, right, bottom] = [0, 0, columns, rows];
  for (const spot of things.flatMap(outlyingSpots)) {
    const reach = isMiddle(spot) ? 0.5 : 0.2;
    left = Math.min(left, spot.x / 2 - reach);
    top = Math.min(top, spot.y / 2 - reach);
    right = Math.max(right, spot.x / 2 + reach);
    bottom = Math.max(bottom, spot.y / 2 + reach);
  }
  return { left: left - RIM, top: top - RIM, width: right - left + 2 * RIM, height: bottom - top + 2 * RIM };
}

/** The spot of these sorts that is nearest to a pointer, if one is within about half a cell. */
export function spotAt(
  svg: SVGSVGElement,
  pointer: { clientX: number; clientY: number },
  grid: Grid,
  sorts: SpotSort[],
): Spot | undefined {
  const point = new DOMPoint(pointer.clientX, pointer.clientY).matrixTransform(svg.getScreenCTM()?.inverse());
  const [y, x] = [2 * point.y, 2 * point.x];
  const distance = (spot: Spot): number => Math.hypot(spot.y - y, spot.x - x);
  const isWanted = (spot: Spot): boolean => {
    const sort = sortOf(spot, grid);
    return sorts.includes(sort) && (sort !== "margin" || isMiddle(spot));
  };
  const around = cellsOfBoard(2, 2).map(({ row, column }) => ({ y: Math.floor(y) + row, x: Math.floor(x) + column }));
  return around.filter(isWanted).sort((a, b) => distance(a) - distance(b))[0];
}
