// The labels that a grid offers, and how they look.

import type { PuzzleForm, Tone } from "../core/types.ts";
import { nthTone } from "../scene/shapes.ts";
import { upTo } from "../ui/words.ts";
import type { Look } from "./Paint.tsx";
import { gridNamed, mapped, type Picture, widthOf } from "./picture.ts";
import type { ShapeOf } from "./widget.ts";

type Shape = ShapeOf<"grid">;

/** The labels in pictures that are the player's own, such as tiles' numbers, in natural order. */
export function ownLabels({ legend, ground }: Shape, ...pictures: Picture[]): string[] {
  // A goal's legend repeats the labels of its start, under no name of their own.
  const named = legend.filter(({ value, name, tone }) => name !== value || tone !== "plain").map(({ value }) => value);
  return [...new Set(pictures.flat(2))]
    .filter((label) => ![ground, "#", "?", ...named].includes(label))
    .sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
}

/** Whether the legend's colours are what the grid is about, as with lights, and other labels are rare. */
export const isColoured = ({ legend }: Shape): boolean => legend.some(({ tone }) => tone !== "plain");

/** Beside the legend's: those on this grid and on the form's others, and the numbers that a grid of this size has. */
export function labelsOnOffer(shape: Shape, picture: Picture, form: PuzzleForm): string[] {
  if (shape.labels === "none") return [];
  const numbers = (most: number): string[] => upTo(most).map((index) => String(index + 1));
  if (shape.paint === "once" && shape.labels === "numbers") {
    const gaps = Number(shape.legend.some(({ value }) => value === shape.ground));
    return ownLabels(shape, picture, [numbers(picture.flat().filter((label) => label !== "#").length - gaps)]);
  }
  const alike = form.fields.filter(({ field }) => field.shape.type === "grid" && field.shape.labels === shape.labels);
  const own = ownLabels(shape, picture, ...alike.map(({ field }) => gridNamed(form, field.key)));
  const isNumbered = shape.labels !== "letters" && !isColoured(shape) && own.every((label) => /^\d+$/.test(label));
  return isNumbered ? ownLabels(shape, [own, numbers(Math.max(picture.length, widthOf(picture)))]) : own;
}

/** Whether the board is full of tiles that all differ, but for one gap, so that a tap most likely means to move one. */
export function isArrangement(shape: Shape, picture: Picture): boolean {
  const cells = picture.flat().filter((label) => label !== "#");
  return shape.labels === "any" && cells.length > 2 && new Set(cells).size === cells.length;
}

export function nextLabel({ labels, legend }: Shape, own: string[]): string | undefined {
  const numbers = [...own, ...legend.map(({ value }) => value)].map(Number).filter(Number.isInteger);
  if (labels === "any" && own.every((label) => /^\d+$/.test(label))) return String(Math.max(0, ...numbers) + 1);
  const letters = [..."abcdefghijklmnopqrstuvwxyz"].map((it) => (labels === "letters" ? it.toUpperCase() : it));
  return letters.find((letter) => !own.includes(letter));
}

/** What a key means that begins no label on offer. */
export function otherLabel({ labels, ground }: Shape, key: string): string | undefined {
  if (labels === "any") return key;
  if (key === "." || key === "0") return ground;
  if (labels === "letters") return /^[a-z]$/i.test(key) ? key.toUpperCase() : undefined;
  return labels === "numbers" && /^\d$/.test(key) ? key : undefined;
}

/** As the scene of the answer has it. */
function hueOf(label: string): Tone {
  if (/^\d+$/.test(label)) return nthTone(Number(label) + 11);
  const places = [...label].map((letter) => letter.charCodeAt(0) - (letter >= "a" ? 71 : 65));
  return nthTone(Math.abs(places.reduce((sum, place) => sum + place, 0)));
}

/** Stands for the ground where a doubled grid has a corner or a side. No label has a space in it. */
const LATTICE = "a line";

export const withLattice = (picture: Picture, ground: string): Picture =>
  mapped(picture, (label, { row, column }) =>
    label === ground && (row % 2 === 0 || column % 2 === 0) ? LATTICE : label,
  );

export function lookFor({ legend, ground, tinted }: Shape): (label: string) => Look {
  return (label) => {
    if (label === LATTICE) return { as: "tile", name: "on a line", tone: "grey", text: "" };
    const own = tinted && label !== ground && label !== "#" ? hueOf(label) : "plain";
    const { name, tone = own } = legend.find(({ value }) => value === label) ?? {};
    if (tone === "plain" && label === "#") return { as: "hole", name: name ?? "no cell" };
    if (tone === "plain" && label === ground) return { as: "empty", name: name ?? "empty" };
    return { as: "tile", name: name ?? label, tone, text: label === "." ? "" : label };
  };
}
