// Has the core read a Bilge board from a picture, and cuts the player's own pieces out of it.

import type { Runner } from "../core/runner.ts";
import type { Shot } from "../work/draft.ts";
import { cellsOf, widthOf } from "./picture.ts";

/** Larger canvases fail on phones. */
const MOST_PIXELS = 36e6;
const MOST_BYTES = 64 << 20;
const TOO_LARGE = "That picture is too large. Crop it to the game's window.";

interface Found {
  text: string;
  shot: Shot;
}

function canvasOf(image: ImageBitmap, left: number, top: number, width: number, height: number): HTMLCanvasElement {
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [Math.round(width), Math.round(height)];
  canvas.getContext("2d")?.drawImage(image, -Math.round(left), -Math.round(top));
  return canvas;
}

/** Gives the reason, in words, where there is no board to read. */
export async function readScreenshot(file: File, runner: Runner): Promise<Found | string> {
  if (file.size > MOST_BYTES) return TOO_LARGE;
  // The browser turns the picture as its EXIF data says.
  const image = await createImageBitmap(file).catch(() => undefined);
  const opened = await runner.ask("opened", new Uint8Array(await file.arrayBuffer()), image !== undefined);
  if (opened.Err || !image) return opened.Err?.reason ?? "This picture cannot be opened.";
  const { width, height } = image;
  const pixels =
    width * height <= MOST_PIXELS &&
    canvasOf(image, 0, 0, width, height).getContext("2d")?.getImageData(0, 0, width, height);
  if (!pixels) return TOO_LARGE;
  const reply = await runner.ask("screenshot", new Uint8Array(pixels.data.buffer), width, height);
  if (!reply.Ok) return reply.Err.reason;

  const { text, left, top, pitch } = reply.Ok;
  const board = reply.Ok.rows.map((row) => [...row]);
  // As text, so that they are stored with the puzzle.
  const cut = (row: number, column: number, rows: number, columns: number): string =>
    canvasOf(image, left + column * pitch, top + row * pitch, columns * pitch, rows * pitch).toDataURL("image/jpeg");
  const cuttings = new Map<string, string>();
  for (const label of new Set(board.flat())) {
    // The highest is the likeliest to be dry.
    const [highest] = cellsOf(board, label);
    if (highest) cuttings.set(label, cut(highest.row, highest.column, 1, 1));
  }
  return { text, shot: { cuttings: [...cuttings], original: cut(0, 0, board.length, widthOf(board)) } };
}
