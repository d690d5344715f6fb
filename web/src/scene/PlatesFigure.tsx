// As in the game, plate 1 is at the bottom, the pins stand in one line, and the plates slide under them.

import type { JSX } from "preact";
import type { Plate } from "../core/types.ts";
import { upTo } from "../ui/words.ts";
import { Label } from "./Label.tsx";
import { Slide } from "./Ways.tsx";

const PITCH = 1.3;

export function PlatesFigure({
  holes,
  plates,
  before = [],
}: {
  holes: number;
  plates: Plate[];
  before?: Plate[];
}): JSX.Element {
  const [reach, height] = [holes - 0.3, plates.length * PITCH];
  const label = `Pins, from plate 1, in holes ${plates.map((plate) => plate.pin).join(", ")}`;
  return (
    <svg
      class="plates"
      style={{ "--ratio": (2 * reach + 2) / height }}
      viewBox={`${-reach - 1} 0 ${2 * reach + 2} ${height}`}
      role="img"
      aria-label={label}
    >
      <path class="axis" d={`M0 0v${height}`} />
      {plates.map((plate, index) => (
        <g
          key={plate.id}
          class={plate.mark ?? undefined}
          data-ids={plate.id}
          transform={`translate(0 ${height - (index + 0.5) * PITCH})`}
        >
          <title>{plate.links}</title>
          <rect class="track" x={-reach - 1} y="-0.58" width={2 * reach + 2} height="1.16" rx="0.3" />
          <Label text={index + 1} x={-reach - 0.45} size={0.65} />
          <g class="slide" style={{ transform: `translateX(${1 - plate.pin}px)` }}>
            <rect class="plate" x="-0.6" y="-0.48" width={holes + 0.2} height="0.96" rx="0.3" />
            {upTo(holes).map((hole) => (
              <circle key={hole} class={hole + 1 === plate.goal ? "hole goal" : "hole"} cx={hole} r="0.24" />
            ))}
          </g>
          {plate.mark === "active" && <Slide by={(before[index]?.pin ?? plate.pin) - plate.pin} />}
          <circle class={plate.pin === plate.goal ? "pin home" : "pin"} r="0.39" />
          {plate.pin === plate.goal ? (
            <path class="tick" d="M-.18 0l.13.15.23-.28" />
          ) : (
            <g class="tone-orange">
              <Label text={plate.pin} size={0.55} />
            </g>
          )}
        </g>
      ))}
    </svg>
  );
}
