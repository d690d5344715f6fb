// What runs across a board: lines, arrows, borders and shades.

import type { JSX } from "preact";
import type { Spot } from "../core/types.ts";
import { isMiddle } from "./board.ts";
import type { Shaped } from "./shapes.ts";

type Point = { x: number; y: number };

const pointOf = ({ x, y }: Spot): Point => ({ x: x / 2, y: y / 2 });

const pathThrough = (points: Point[]): string => points.map(({ x, y }, at) => `${at ? "L" : "M"}${x} ${y}`).join("");

function towards(from: Point, to: Point, length: number): Point {
  const share = length / (Math.hypot(to.x - from.x, to.y - from.y) || 1);
  return { x: from.x + share * (to.x - from.x), y: from.y + share * (to.y - from.y) };
}

export function Line({ through, pen }: Shaped<"line">): JSX.Element {
  const path = pathThrough(through.map(pointOf));
  return (
    <>
      <path class={`stroke ${pen}`} d={path} />
      {pen === "double" && <path class="gap" d={path} />}
    </>
  );
}

/** An arrow stops this far short of the middle of a cell, where a label may be. */
const CLEARANCE = 0.28;
const HEAD = 0.22;

function arrowEnd(end: Spot, neighbour: Spot): Point {
  return towards(pointOf(end), pointOf(neighbour), isMiddle(end) ? CLEARANCE : CLEARANCE / 3);
}

export function Arrow({ through }: Shaped<"arrow">): JSX.Element | null {
  const [first, second, nextToLast, last] = [through[0], through[1], through.at(-2), through.at(-1)];
  if (!first || !second || !nextToLast || !last) return null;
  const tip = arrowEnd(last, nextToLast);
  const neck = towards(tip, pointOf(nextToLast), HEAD);
  const across = { x: 0.65 * (tip.y - neck.y), y: 0.65 * (neck.x - tip.x) };
  const barb = (side: number): Point => ({ x: neck.x + side * across.x, y: neck.y + side * across.y });
  const shaft = pathThrough([arrowEnd(first, second), ...through.slice(1, -1).map(pointOf), neck]);
  const head = `${pathThrough([barb(1), tip, barb(-1)])}z`;
  return (
    <>
      <path class="halo" d={shaft} />
      <path class="halo tip" d={head} />
      <path class="stroke" d={shaft} />
      <path class="head" d={head} />
    </>
  );
}

export function Border({ edges }: Shaped<"border">): JSX.Element {
  const side = ({ y, x }: Spot): string => (y % 2 === 0 ? `M${(x - 1) / 2} ${y / 2}h1` : `M${x / 2} ${(y - 1) / 2}v1`);
  return <path class="stroke" d={edges.map(side).join("")} />;
}

export function Shade({ cells, percent }: Shaped<"shade">): JSX.Element {
  const squares = cells.map(({ row, column }) => `M${column} ${row}h1v1h-1z`);
  return <path class="wash" d={squares.join("")} fill-opacity={percent / 100} />;
}
