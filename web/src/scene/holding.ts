import type { Cell, Figure, Mark, Scene } from "../core/types.ts";
import { upTo } from "../ui/words.ts";
import { nameOf } from "./shapes.ts";

function marking(figure: Figure, ids: string[]): Figure {
  const marked = <T extends { id: string; mark: Mark | null }>(things: T[]): T[] =>
    things.map((thing) => ({
      ...thing,
      mark: ids.includes(thing.id) ? "active" : thing.mark === "active" ? null : thing.mark,
    }));
  switch (figure.figure) {
    case "grid": {
      const cells = upTo(figure.rows).flatMap((row) => upTo(figure.columns).map((column) => ({ row, column })));
      const held = cells.filter((cell) => ids.includes(nameOf(cell))).map((cell): [Cell, Mark] => [cell, "active"]);
      const others = figure.marked.filter(([, mark]) => mark !== "active");
      return { ...figure, groups: marked(figure.groups), marked: [...others, ...held] };
    }
    case "plates":
      return { ...figure, plates: marked(figure.plates) };
    case "dials":
      return { ...figure, dials: marked(figure.dials) };
    case "table":
      return { ...figure, rows: figure.rows.map(marked) };
  }
}

/** Marks the things and cells that a player has tapped, in place of the last move's. Later panels are for reference. */
export function holding(scene: Scene, ids: string[]): Scene {
  if (ids.length === 0) return scene;
  const panels = scene.panels.map((panel, at) => (at > 0 ? panel : { ...panel, figure: marking(panel.figure, ids) }));
  return { panels };
}
