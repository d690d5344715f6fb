// A board in words, for a screen reader.

import type { Grid, Thing } from "../core/types.ts";
import { upTo } from "../ui/words.ts";
import { spotName } from "./board.ts";
import { nameOf } from "./shapes.ts";

const MOST_CELLS_READ_OUT = 150;

/** Borders, shades and candidates are left out, since they would drown the rest. */
function thingInWords(thing: Thing): string[] {
  switch (thing.shape) {
    case "text":
      return thing.text ? [`${thing.text} at ${spotName(thing.at)}`] : [];
    case "token":
      return [`${thing.symbol} ${thing.text} at ${spotName(thing.at)}`];
    case "note":
      return [`${thing.text} in ${nameOf(thing.cell)}`];
    case "line":
      return [`a line through ${thing.through.map(spotName).join(", ")}`];
    case "stack": {
      const labels = thing.items.map((item) => item.label).filter(Boolean);
      return [`${thing.holder} ${thing.label}${labels.length > 0 ? `, from the bottom: ${labels.join(" ")}` : ""}`];
    }
    case "ring":
      return [`${thing.label}, clockwise from the top: ${thing.places.map((it) => it?.label ?? "blank").join(" ")}`];
    default:
      return [];
  }
}

function rowsInWords({ rows, columns, groups }: Grid): string[] {
  const labels = new Map(groups.flatMap((group) => group.cells.map((cell) => [nameOf(cell), group.label])));
  const wordFor = (row: number, column: number): string => labels.get(nameOf({ row, column })) || "blank";
  return upTo(rows).map((row) =>
    upTo(columns)
      .map((column) => wordFor(row, column))
      .join(" "),
  );
}

export function gridInWords(grid: Grid): string {
  const things = grid.things.flatMap(thingInWords).slice(0, MOST_CELLS_READ_OUT);
  if (grid.loose && grid.groups.length === 0) return things.join("; ");
  const size = `${grid.columns} wide, ${grid.rows} high`;
  if (grid.rows * grid.columns > MOST_CELLS_READ_OUT) return size;
  return `${size}: ${[...rowsInWords(grid), ...things].join("; ")}`;
}
