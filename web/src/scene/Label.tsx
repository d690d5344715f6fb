import type { JSX } from "preact";

/** The size of type, up to `largest`, at which a text fills about so many cells. */
export const fitted = (text: string, largest: number, room = 1.3): number =>
  Math.min(largest, room / (text.length || 1));

/** Centred text. Browsers misplace a font that is under a unit high, so a large one is scaled down. */
export function Label({
  text,
  size,
  x = 0,
  y = 0,
}: {
  text: string | number;
  size: number;
  x?: number;
  y?: number;
}): JSX.Element {
  return (
    <text class="label" font-size="100" y="35" transform={`translate(${x} ${y}) scale(${size / 100})`}>
      {text}
    </text>
  );
}
