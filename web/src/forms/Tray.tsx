// A tiling's own widgets: the board with its holes, and the pieces, counted by tapping their shapes.

import type { JSX } from "preact";
import { useMemo, useRef } from "preact/hooks";
import type { Cell, Form, PieceCount } from "../core/types.ts";
import { outline } from "../scene/shapes.ts";
import { Choices, IconButton } from "../ui/controls.tsx";
import { counted } from "../ui/words.ts";
import { unfit } from "./form.ts";
import { GridWidget } from "./GridWidget.tsx";
import { useField, type WidgetProps } from "./widget.ts";

/** A file may write anything in a free cell, but a form need offer no more than cell and hole. */
export function Board({ shape, ...props }: WidgetProps): JSX.Element {
  return shape.type === "grid" ? <GridWidget {...props} shape={{ ...shape, labels: "none" }} /> : unfit();
}

function Shape({ piece, onCount }: { piece: PieceCount; onCount(count?: number): void }): JSX.Element {
  const { name, cells, count } = piece;
  const length = (side: keyof Cell): number => 1 + Math.max(...cells.map((cell) => cell[side]));
  const [width, height] = [Math.max(4, length("column")), Math.max(3, length("row"))];
  return (
    <li class={count === 0 ? undefined : "taken"}>
      <button type="button" class="shape" aria-label={`One more ${name}`} onClick={() => onCount((count ?? 0) + 1)}>
        <svg
          class={`group tone-${piece.tone}`}
          viewBox={`${(length("column") - width) / 2} ${(length("row") - height) / 2} ${width} ${height}`}
          aria-hidden="true"
        >
          <path class="face" d={outline(cells)} />
        </svg>
      </button>
      <div class="row tight">
        <span>
          {name} ×{count ?? "∞"}
        </span>
        {count !== 0 && (
          <IconButton icon="minus" label={`One fewer ${name}`} onClick={() => onCount((count ?? 1) - 1)} />
        )}
      </div>
    </li>
  );
}

function Tally({ tray: { squares, cells } }: { tray: Form }): JSX.Element | null {
  if (squares === null) return null;
  return (
    <p class="tally" aria-live="polite">
      {squares} of {counted(cells, "cell")}
      {squares > cells && `: ${squares - cells} too many`}
      <progress aria-hidden="true" value={squares} max={cells} />
    </p>
  );
}

export function Tray(): JSX.Element {
  const { core, text, values, set, edit } = useField();
  // While a shape is half drawn the file cannot be read, and the last tray keeps its place.
  const last = useRef<Form>(undefined);
  const tray = useMemo(() => core.ask("tray", text).Ok, [core, text]) ?? last.current;
  last.current = tray;
  const count = (piece: string, copies?: number): void => {
    const change = core.ask("count", text, piece, copies).Ok;
    if (change) edit([change]);
  };
  const family = /pentomino/i.test(JSON.stringify(values.pieces ?? "")) ? "pentominoes" : "";
  return (
    <>
      <p class="help">Tap a shape once for each copy. Mind that L and J, and S and Z, are mirror images.</p>
      <Choices
        label="Set of pieces"
        bare
        value={family}
        onChange={(pieces) => set({ pieces, flip: pieces ? true : null })}
        options={[
          ["", "Tetris pieces"],
          ["pentominoes", "Pentominoes"],
        ]}
      />
      {tray && <Tally tray={tray} />}
      <ul class="tray">
        {tray?.pieces.map((piece) => (
          <Shape key={piece.name} piece={piece} onCount={(copies) => count(piece.name, copies)} />
        ))}
      </ul>
    </>
  );
}
