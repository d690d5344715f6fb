// Arrows from where a plate, a dial or a ring stood to where it stands. Other moves bring their own.

import { createContext, type JSX } from "preact";
import type { Figure, Item, Scene } from "../core/types.ts";
import type { Shaped } from "./shapes.ts";

/** The figure before a run of like steps, and before the last of them, which tells the way round. */
export const Before = createContext<(Figure | undefined)[]>([]);

const ringsIn = (figure?: Figure): Shaped<"ring">[] =>
  figure?.figure === "grid" ? figure.things.filter((thing) => thing.shape === "ring") : [];

export const needsBefore = ({ panels }: Scene): boolean =>
  panels.some(({ figure }) => figure.figure === "plates" || figure.figure === "dials" || ringsIn(figure).length > 0);

/** The places of a ring's first bead: in each earlier figure, and now. */
export function placesOf({ id, places }: Shaped<"ring">, before: (Figure | undefined)[]): number[] {
  const now = places.findIndex(Boolean);
  const isBead = (item: Item | null): boolean => item !== null && item.id === places[now]?.id;
  const earlier = before.flatMap(ringsIn).filter((ring) => ring.id === id);
  return [...earlier.map((ring) => ring.places.findIndex(isBead)), now].filter((place) => place >= 0);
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

/** Round a circle from the first angle to the last, the way that the last step went. It stops `clear` degrees short. */
export function Turn(props: { angles: number[]; radius: number; head: number; clear?: number }): JSX.Element | null {
  const { angles, radius, head, clear = 0 } = props;
  const [from, last, to] = angles;
  if (from === undefined || last === undefined || to === undefined || from === to) return null;
  const way = (360 + to - last) % 360 <= 180 ? 1 : -1;
  const degrees = ((360 + way * (to - from)) % 360) - clear;
  const radians = (degrees * Math.PI) / 180;
  const start = `M${-radius * Math.sin(radians)} ${-radius * Math.cos(radians)}`;
  const arc = `A${radius} ${radius} 0 ${Number(degrees > 180)} 1 0 ${-radius}`;
  const barbs = `m${-head} ${-0.7 * head}l${head} ${0.7 * head}l${-head} ${0.7 * head}`;
  return <Way path={start + arc + barbs} transform={`rotate(${to - way * clear}) scale(${way} 1)`} />;
}
