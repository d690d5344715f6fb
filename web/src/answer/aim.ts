// Which move a player means by taking a piece from one spot of the picture to another.

import type { Cell, Choice, Scene } from "../core/types.ts";
import { cornerOf } from "../scene/shapes.ts";

/** Rows down and columns right, in cells. */
export type Shift = [rows: number, columns: number];

export function cellsOf(scene: Scene | undefined, ids: string[]): Cell[] {
  const figure = scene?.panels[0]?.figure;
  return (figure?.figure === "grid" && figure.groups.find(({ id }) => ids.includes(id))?.cells) || [];
}

/** How far a piece has gone between two scenes. */
export function shiftBetween(before: Scene, after: Scene | undefined, ids: string[]): Shift | null {
  const [from, to] = [cellsOf(before, ids), cellsOf(after, ids)];
  if (from.length === 0 || to.length === 0) return null;
  return [cornerOf(to).row - cornerOf(from).row, cornerOf(to).column - cornerOf(from).column];
}

const lengthOf = ([rows, columns]: Shift): number => Math.hypot(rows, columns);

/** The only best by a measure, where less is better. */
function least(choices: Choice[], measure: (shift: Shift) => number): Choice | undefined {
  const ranked = choices.flatMap((choice) => (choice.shift ? [{ choice, cost: measure(choice.shift) }] : []));
  const [best, next] = ranked.filter(({ cost }) => Number.isFinite(cost)).sort((a, b) => a.cost - b.cost);
  return best && best.cost !== next?.cost ? best.choice : undefined;
}

/** The move that goes the way of a drag, and ends nearest to it. */
export function draggedTo(choices: Choice[], drag: Shift): Choice | undefined {
  return least(choices, (shift) => {
    const cosine = (shift[0] * drag[0] + shift[1] * drag[1]) / (lengthOf(shift) * lengthOf(drag));
    return cosine > 0.8 ? lengthOf([shift[0] - drag[0], shift[1] - drag[1]]) : Infinity;
  });
}

/** The shortest move after which a piece covers a cell. */
export function landingOn(choices: Choice[], piece: Cell[], { row, column }: Cell): Choice | undefined {
  const covers = ([rows, columns]: Shift): boolean =>
    piece.some((cell) => cell.row + rows === row && cell.column + columns === column);
  return least(choices, (shift) => (covers(shift) ? lengthOf(shift) : Infinity));
}
