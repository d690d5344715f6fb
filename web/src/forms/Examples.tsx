import type { JSX } from "preact";
import { LISTED } from "../catalogue.ts";

/** A kind's ready files, to start from. */
export function Examples({ kind, onChoose }: { kind: string; onChoose(text: string): void }): JSX.Element {
  return (
    <div class="mends">
      {LISTED.filter((listed) => listed.kind === kind).map(({ name, title, example }) => (
        <button key={name} type="button" onClick={() => onChoose(example)}>
          {title}
        </button>
      ))}
    </div>
  );
}
