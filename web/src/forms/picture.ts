// A file's pictures as rows of labels.

import type { Cell, PuzzleForm } from "../core/types.ts";
import { textIn, unfit } from "./form.ts";

export type Picture = string[][];

/** The longest side that is painted by hand. */
export const MOST_SIDE = 32;

export function pictureIn(value: unknown): Picture {
  const lines = textIn(value)
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
  const isSpaced = lines.some((line) => /\s/.test(line));
  const rows = lines.map((line) => (isSpaced ? line.split(/\s+/) : [...line]));
  const fits = rows.length > 0 && rows.every((row) => row.length === widthOf(rows));
  return fits && Math.max(rows.length, widthOf(rows)) <= MOST_SIDE ? rows : unfit();
}

export function textOf(picture: Picture): string {
  const width = Math.max(...picture.flat().map((label) => [...label].length));
  return picture
    .map((row) => `${width > 1 ? row.map((label) => label.padStart(width)).join(" ") : row.join("")}\n`)
    .join("");
}

export const widthOf = (picture: unknown[][]): number => picture[0]?.length ?? 0;

export const labelAt = (picture: Picture, { row, column }: Cell): string | undefined => picture[row]?.[column];

export const mapped = (picture: Picture, change: (label: string, cell: Cell) => string): Picture =>
  picture.map((labels, row) => labels.map((label, column) => change(label, { row, column })));

export function painted(picture: Picture, at: Cell | Cell[], label: string): Picture {
  const cells = [at].flat();
  return mapped(picture, (old, { row, column }) =>
    cells.some((cell) => cell.row === row && cell.column === column) ? label : old,
  );
}

/** The cells after `from` on the way to `to`, each beside the last. */
export function wayBetween(from: Cell, to: Cell): Cell[] {
  const [down, right] = [to.row - from.row, to.column - from.column];
  const length = Math.abs(down) + Math.abs(right);
  return Array.from({ length }, (_, index) => {
    const rows = Math.round(((index + 1) * Math.abs(down)) / length);
    return { row: from.row + Math.sign(down) * rows, column: from.column + Math.sign(right) * (index + 1 - rows) };
  });
}

/** The picture in one of a form's fields, or none. */
export function gridNamed(form: PuzzleForm, key: string): Picture {
  const filled = form.fields.find(({ field }) => field.key === key);
  const value = filled?.field.shape.type === "either" ? (filled.value as { value?: unknown })?.value : filled?.value;
  return Array.isArray(value) && value.every(Array.isArray) ? (value as Picture) : [];
}

export const cellsOf = (picture: Picture, label: string): Cell[] =>
  picture.flatMap((labels, row) => labels.flatMap((known, column) => (known === label ? [{ row, column }] : [])));

/** The labels that name things, in natural order. */
export const labelsOf = (...pictures: Picture[]): string[] =>
  [...new Set(pictures.flat(2))]
    .filter((label) => !".#?".includes(label))
    .sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
