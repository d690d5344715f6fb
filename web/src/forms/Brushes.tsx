// What a tap paints.

import type { JSX } from "preact";
import { useId } from "preact/hooks";
import type { Swatch, Tone } from "../core/types.ts";

export interface Brush {
  value: string;
  /** Shown beside the swatch, where the value alone says too little. */
  name?: string;
  /** What stands on the swatch. With "" there is no swatch. */
  face?: JSX.Element | string;
  tone?: Tone;
}

/** What stands on a swatch, so that it is told from the others without its colour. */
export const faceOf = (value: string): string => (value === "." ? " " : [...value].slice(0, 2).join(""));

export function brushOf({ value, name, tone }: Swatch): Brush {
  const isPlainGround = tone === "plain" && (value === "." || value === "#");
  return { value, tone, name: name === faceOf(value) ? undefined : name, face: isPlainGround ? "" : faceOf(value) };
}

export function Brushes(props: {
  label: string;
  brushes: Brush[];
  value: string;
  onChange(value: string): void;
}): JSX.Element {
  const group = useId();
  return (
    <fieldset class="brushes" aria-label={props.label}>
      {props.brushes.map(({ value, name, face = value, tone }) => (
        <label key={value}>
          <input
            type="radio"
            name={group}
            aria-label={name ?? value}
            checked={value === props.value}
            onChange={() => props.onChange(value)}
          />
          <span class={typeof face === "string" && name ? undefined : "bare"}>
            {face !== "" && <b class={`swatch tone-${tone ?? "plain"}`}>{face}</b>}
            {typeof face === "string" && name}
          </span>
        </label>
      ))}
    </fieldset>
  );
}
