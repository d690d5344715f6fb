// Lines of numbers, such as a nonogram's, with keys that take one tap a number and one a line.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Synced } from "../ui/controls.tsx";
import { capitalised, upTo } from "../ui/words.ts";
import { HowMany } from "./HowMany.tsx";
import type { WidgetProps } from "./widget.ts";

/** Longer runs are rare, and can be typed. */
const KEYS = 15;

export function Runs(props: WidgetProps<"list">): JSX.Element {
  const { shape, value, label, onChange } = props;
  const lines = ((value ?? []) as (string | null)[]).map((line) => line ?? "");
  const [chosen, choose] = useState(0);
  const at = Math.min(chosen, lines.length - 1);
  const numbers = (lines[at] ?? "").split(/[\s,]+/).filter((word) => word !== "" && word !== "0");
  const write = (words: string[]): void => onChange(lines.with(at, words.join(" ")));
  const name = (index: number): string => `${capitalised(shape.noun)} ${index + 1}`;
  const goOn = (): void => {
    if (at + 1 === lines.length && lines.length < shape.length.most) onChange([...lines, ""]);
    choose(at + 1);
  };
  return (
    <div class="stack runs">
      <HowMany {...props} />
      <div class="lines">
        {lines.map((line, index) => (
          <button
            key={index}
            type="button"
            aria-label={`${label}: ${name(index)}: ${line || "empty"}`}
            aria-pressed={index === at}
            onClick={() => choose(index)}
          >
            <small>{index + 1}</small>
            {line}
          </button>
        ))}
      </div>
      <Synced
        label={`${label}: ${name(at)}`}
        placeholder={name(at)}
        value={lines[at] ?? ""}
        onCommit={(input) => write([input.value.trim()])}
      />
      <fieldset class="pad" aria-label={`Keys for ${label}`}>
        {upTo(KEYS).map((index) => (
          <button key={index} type="button" onClick={() => write([...numbers, String(index + 1)])}>
            {index + 1}
          </button>
        ))}
        <button
          type="button"
          class="double"
          disabled={numbers.length === 0}
          onClick={() => write(numbers.slice(0, -1))}
        >
          Erase
        </button>
        <button type="button" class="triple" onClick={goOn}>
          {at + 1 === lines.length ? "Another" : "Next"} {shape.noun}
        </button>
      </fieldset>
    </div>
  );
}
