// Marks between cells: walls, signs, and the lines that the player has drawn. Drag from one cell to the next, or tap both.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Cell, PairLook, Spot, Thing } from "../core/types.ts";
import { spotOf, thing } from "../scene/board.ts";
import { nameOf } from "../scene/shapes.ts";
import { upTo } from "../ui/words.ts";
import { lookFor } from "./labels.ts";
import { type Look, Paint } from "./Paint.tsx";
import { gridNamed, labelAt, type Picture, widthOf } from "./picture.ts";
import { useField, type WidgetProps } from "./widget.ts";

type Pair = [Cell, Cell];

const CORNER: Look = { as: "empty", name: "corner" };

function pairNamed(names: string): Pair {
  const [row = 0, column = 0, toRow = 0, toColumn = 0] = (names.match(/\d+/g) ?? []).map(
    (digits) => Number(digits) - 1,
  );
  return inOrder({ row, column }, { row: toRow, column: toColumn });
}

const inOrder = (one: Cell, other: Cell): Pair =>
  (one.row - other.row || one.column - other.column) < 0 ? [one, other] : [other, one];
const named = (pair: Pair): string => pair.map(nameOf).join(" ");
const distance = ([one, other]: Pair): number => other.row - one.row + Math.abs(other.column - one.column);

function drawn(pair: Pair, look: PairLook, times: number): Thing[] {
  const [id, [from, to]] = [named(pair), [spotOf(pair[0]), spotOf(pair[1])]];
  const [down, right] = [Math.sign(to.y - from.y), Math.sign(to.x - from.x)];
  const goesRound = look !== "bridge" && distance(pair) > 1;
  const past = (spot: Spot, by: number): Spot => ({ y: spot.y + by * down, x: spot.x + by * right });
  const middles = goesRound ? [past(from, -1), past(to, 1)] : [past(from, 1)];
  if (look === "wall") return [thing(id, { shape: "border", edges: middles })];
  if (look === "same" || look === "differ")
    return middles.map((at) => thing(id, { shape: "text", at, text: look === "same" ? "=" : "×" }));
  const strokes = goesRound
    ? [
        [from, past(from, -1)],
        [to, past(to, 1)],
      ]
    : [[from, to]];
  return strokes.map((through) => thing(id, { shape: "line", through, pen: times > 1 ? "double" : "solid" }, "blue"));
}

/** Where lines run along the sides, the corners are what is tapped, and the clues stand between them. */
function cornersOf(clues: Picture, ground: string): [Picture, Thing[]] {
  const corners = upTo(clues.length + 1).map(() => upTo(widthOf(clues) + 1).map(() => ground));
  const text = (text: string, row: number, column: number): Thing[] =>
    text === ground
      ? []
      : [thing(`clue ${row} ${column}`, { shape: "text", at: { y: 2 * row + 2, x: 2 * column + 2 }, text })];
  return [corners, clues.flatMap((labels, row) => labels.flatMap((label, column) => text(label, row, column)))];
}

const middlesOf = <T,>(items: T[]): T[] => items.filter((_, index) => index % 2 === 1);

export function PairsWidget({ shape, value, label, onChange }: WidgetProps<"pairs">): JSX.Element {
  const { form } = useField();
  const [first, setFirst] = useState<Cell>();
  const leader = form.fields.find(({ field }) => field.key === shape.grid)?.field.shape;
  const board = gridNamed(form, shape.grid);
  if (leader?.type !== "grid" || board.length === 0) return <p class="help">Enter the board first.</p>;
  const { look } = shape;
  const clues = leader.doubled ? middlesOf(board).map(middlesOf) : board;
  const [picture, texts] = look === "side" ? cornersOf(clues, leader.ground) : [board, []];
  const names = ((value ?? []) as string[]).map((pair) => named(pairNamed(pair)));
  const wraps = form.fields.some(({ field, value }) => field.key === "wrap" && value === true);

  const fits = (pair: Pair): boolean => {
    const [one, other] = pair;
    if (one.row !== other.row && one.column !== other.column) return false;
    const length = one.row === other.row ? widthOf(picture) : picture.length;
    return (
      distance(pair) === 1 || (distance(pair) > 1 && (look === "bridge" || (wraps && distance(pair) === length - 1)))
    );
  };
  const touch = (way: Cell[], goesOn: boolean): void => {
    let [from, kept] = [first, names];
    for (const cell of way.filter((cell) => look !== "bridge" || labelAt(picture, cell) !== leader.ground)) {
      const pair = from && inOrder(from, cell);
      if (!pair || !fits(pair)) {
        from = pair && distance(pair) === 0 && !goesOn ? undefined : cell;
        continue;
      }
      const others = kept.filter((name) => name !== named(pair));
      kept = kept.length - others.length < (look === "bridge" ? 2 : 1) ? [...kept, named(pair)] : others;
      from = look === "line" || look === "side" ? cell : undefined;
    }
    setFirst(from);
    if (kept !== names) onChange(kept, goesOn);
  };

  const marks = [...new Set(names)].flatMap((name) =>
    drawn(pairNamed(name), look, names.filter((it) => it === name).length),
  );
  return (
    <>
      <p class="help">
        Tap one {look === "side" ? "corner" : "cell"} and then the next, or drag. The same again takes it away.
      </p>
      <Paint
        {...{ label, picture }}
        look={look === "side" ? () => CORNER : lookFor(leader)}
        strokes
        parts={{ things: [...marks, ...texts], marked: first ? [[first, "active"]] : [] }}
        onPaint={touch}
      />
      <p class="unseen" aria-live="polite">
        {names.join(", ")}
      </p>
    </>
  );
}
