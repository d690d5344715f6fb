// Arrows from where a plate, a dial or a ring stood to where it stands. Other moves bring their own.

import { createContext, type JSX } from "preact";
import type { Figure, Scene, Thing } from "../core/types.ts";
import type { Shaped } from "./shapes.ts";

/** The figure before the step on view. */
export const Before = createContext<Figure | undefined>(undefined);

const ringsIn = (figure?: Figure): Shaped<"ring">[] =>
  figure?.figure === "grid" ? figure.things.filter((thing: Thing) => thing.shape === "ring") : [];

export const needsBefore = ({ panels }: Scene): boolean =>
  panels.some(({ figure }) => figure.figure === "plates" || figure.figure === "dials" || ringsIn(figure).length > 0);

/** The places from which and to which a ring's first bead has gone. */
export function turnOf({ id, places }: Shaped<"ring">, before?: Figure): [from: number, to: number] | undefined {
  const to = places.findIndex(Boolean);
  const earlier = ringsIn(before).find((ring) => ring.id === id);
  const from = earlier?.places.findIndex((item) => item && item.id === places[to]?.id) ?? -1;
  return from >= 0 && from !== to ? [from, to] : undefined;
}

function Way({ path, transform }: { path: string; transform: string }): JSX.Element {
  return (
    <g class="way" transform={transform}>
      <path class="halo" d={path} />
      <path d={path} />
    </g>
  );
}

/** Leaves the line of pins the way the plate slid, and is as long as the slide. */
export function Slide({ by }: { by: number }): JSX.Element | null {
  if (by === 0) return null;
  return <Way path={`M.55 0h${Math.abs(by)}m-.35-.3l.35.3-.35.3`} transform={`scale(${Math.sign(by)} 1)`} />;
}

/** Round a circle, the shorter way, from one angle to another. It stops `clear` degrees short. */
export function Turn(props: { from: number; to: number; radius: number; head: number; clear?: number }): JSX.Element {
  const { from, to, radius, head, clear = 0 } = props;
  const turn = 180 - ((540 + from - to) % 360);
  const radians = ((Math.abs(turn) - clear) * Math.PI) / 180;
  const arc = `M${-radius * Math.sin(radians)} ${-radius * Math.cos(radians)}A${radius} ${radius} 0 0 1 0 ${-radius}`;
  const barbs = `m${-head} ${-0.7 * head}l${head} ${0.7 * head}l${-head} ${0.7 * head}`;
  return <Way path={arc + barbs} transform={`rotate(${to - Math.sign(turn) * clear}) scale(${Math.sign(turn)} 1)`} />;
}
