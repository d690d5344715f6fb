// Tells a stroke that paints from a swipe that scrolls.
//
// A mouse paints from the moment that it is pressed. A finger paints where it taps, where it drags sideways, and
// wherever it drags after resting a moment. Any other swipe is the browser's, which says so by cancelling the pointer.

import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Cell } from "../core/types.ts";
import { wayBetween } from "./picture.ts";

const RESTING_MILLISECONDS = 350;
/** A finger that has strayed less than this is at rest. */
const TREMOR_PIXELS = 8;
/** Further than any browser waits before it takes a swipe for scrolling. */
const SWIPE_PIXELS = 20;

/** `way` holds the cells since the last call, also those that a quick stroke jumped over. */
export type OnStroke = (way: Cell[], goesOn: boolean) => void;

interface Gesture {
  x: number;
  y: number;
  last: Cell;
  isPainting: boolean;
  resting?: ReturnType<typeof setTimeout>;
}

type Listeners = JSX.IntrinsicElements["div"];

export function useStrokes(rows: number, columns: number, onStroke: OnStroke): Listeners {
  const gesture = useRef<Gesture>(undefined);
  // The click that ends a stroke must not paint once more.
  const hasPainted = useRef(false);
  const latest = useRef(onStroke);
  latest.current = onStroke;

  const cellAt = (event: PointerEvent): Cell => {
    const box = (event.currentTarget as Element).getBoundingClientRect();
    const within = (share: number, length: number): number =>
      Math.max(0, Math.min(length - 1, Math.floor(share * length)));
    return {
      row: within((event.clientY - box.top) / box.height, rows),
      column: within((event.clientX - box.left) / box.width, columns),
    };
  };
  const paintTo = (now: Gesture, cell: Cell): void => {
    const way = wayBetween(now.last, cell);
    if (!now.isPainting) latest.current([now.last, ...way], false);
    else if (way.length > 0) latest.current(way, true);
    Object.assign(now, { last: cell, isPainting: true });
    hasPainted.current = true;
  };
  const end = (): void => {
    clearTimeout(gesture.current?.resting);
    gesture.current = undefined;
  };
  useEffect(() => end, []);

  return {
    onPointerDown(event) {
      end();
      hasPainted.current = false;
      if (!event.isPrimary || event.buttons !== 1) return;
      const now: Gesture = { x: event.clientX, y: event.clientY, last: cellAt(event), isPainting: false };
      gesture.current = now;
      if (event.pointerType === "mouse") paintTo(now, now.last);
      else now.resting = setTimeout(() => paintTo(now, now.last), RESTING_MILLISECONDS);
    },
    onPointerMove(event) {
      const now = gesture.current;
      if (!now || event.buttons !== 1) return;
      const [across, down] = [Math.abs(event.clientX - now.x), Math.abs(event.clientY - now.y)];
      if (Math.hypot(across, down) > TREMOR_PIXELS) clearTimeout(now.resting);
      if (now.isPainting || (across > SWIPE_PIXELS && across > down)) paintTo(now, cellAt(event));
    },
    onPointerUp: end,
    onPointerCancel: end,
    onPointerLeave: end,
    onTouchMove: (event) => gesture.current?.isPainting && event.preventDefault(),
    onContextMenu: (event) => gesture.current && event.preventDefault(),
    onClickCapture: (event) => hasPainted.current && event.detail > 0 && event.stopPropagation(),
  };
}
