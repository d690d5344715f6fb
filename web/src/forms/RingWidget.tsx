// Cells in an order, such as the ring that tiles go round, tapped on the board of another field.

import type { JSX } from "preact";
import type { Cell } from "../core/types.ts";
import { nameOf } from "../scene/shapes.ts";
import { type Look, Paint } from "./Paint.tsx";
import { gridNamed, labelAt, mapped } from "./picture.ts";
import { useField, type WidgetProps } from "./widget.ts";

function look(label: string): Look {
  if (label === "#") return { as: "hole", name: "no cell" };
  return label === "." ? { as: "empty", name: "empty" } : { as: "tile", name: label, tone: "teal" };
}

export function RingWidget({ shape, value, label, onChange }: WidgetProps<"cells">): JSX.Element {
  const board = gridNamed(useField().form, shape.grid);
  const names = mapped(board, (known, cell) => (known === "#" ? known : nameOf(cell)));
  // A cell that has been cut from the board could not be tapped out of the ring.
  const ring = ((value ?? []) as string[]).filter((name) => names.some((row) => row.includes(name)));
  const tap = ([cell]: Cell[]): void => {
    if (!cell || labelAt(board, cell) === "#") return;
    const name = nameOf(cell);
    onChange(ring.includes(name) ? ring.filter((known) => known !== name) : [...ring, name]);
  };
  const picture = mapped(names, (name) => (name === "#" ? name : String(ring.indexOf(name) + 1 || ".")));
  return <Paint label={label} picture={picture} look={look} onPaint={tap} />;
}
