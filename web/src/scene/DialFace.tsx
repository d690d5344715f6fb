import type { JSX } from "preact";
import type { Dial } from "../core/types.ts";
import { upTo } from "../ui/words.ts";
import { useNearestAngle } from "./angle.ts";
import { Label } from "./Label.tsx";
import { Turn } from "./Ways.tsx";

const MOST_TICKS = 40;

export function DialFace({ dial, earlier = [] }: { dial: Omit<Dial, "id">; earlier?: number[] }): JSX.Element {
  const angleOf = (position: number): number => (position * 360) / dial.positions;
  const nameOf = (position: number): string => dial.names[position] ?? String(position);
  const angle = useNearestAngle(angleOf(dial.at));
  const name = nameOf(dial.at);
  const label = dial.goal === null ? `At ${name}` : `At ${name}, goal ${nameOf(dial.goal)}`;
  return (
    <svg class={`dial ${dial.mark ?? ""}`} viewBox="-50 -50 100 100" role="img" aria-label={label}>
      <circle class="rim" r="40" />
      {upTo(dial.positions <= MOST_TICKS ? dial.positions : 0).map((position) => (
        <path key={position} class="tick" d="M0-36v5" transform={`rotate(${angleOf(position)})`} />
      ))}
      {dial.goal !== null && <path class="goal" d="M0-40l-7-10h14z" transform={`rotate(${angleOf(dial.goal)})`} />}
      <path class="pointer" d="M0-37l11 19h-22z" style={{ transform: `rotate(${angle}deg)` }} />
      <Turn angles={[...earlier, dial.at].map(angleOf)} radius={45} head={6} />
      <circle class="hub" r="22" />
      <Label text={name} size={Math.min(24, 70 / name.length)} />
    </svg>
  );
}
