// A value that can be given in several ways: a menu of them, and the chosen one's widget.

import type { JSX } from "preact";
import type { FieldShape, JsonValue } from "../core/types.ts";
import { Menu } from "../ui/controls.tsx";
import { gridNamed } from "./picture.ts";
import { isTextList } from "./prose.ts";
import { Widget } from "./Widget.tsx";
import { useField, type WidgetProps } from "./widget.ts";

const MOST_NAMED = 60;

/** What is kept of a value when it is to be given in another way: a count of names, or one value for each item. */
function carried(value: JsonValue, from: FieldShape | undefined, to: FieldShape | undefined): JsonValue {
  if (isTextList(from) && to?.type === "number" && Array.isArray(value)) return value.length;
  if (to?.type !== "list") return null;
  if (isTextList(to) && typeof value === "number" && value <= MOST_NAMED) return Array(value).fill(null);
  const isItem =
    to.item.type === "choice" ? to.item.options.some((it) => it.value === value) : to.item.type === from?.type;
  return isItem && to.length.least === to.length.most ? Array(to.length.least).fill(value) : null;
}

export function EitherWidget({ shape, value, label, onChange }: WidgetProps<"either">): JSX.Element {
  const { form } = useField();
  const { option = 0, value: chosen = null } = (value ?? {}) as { option?: number; value?: JsonValue };
  const change = (changed: JsonValue, merge?: boolean): void => onChange({ option, value: changed }, merge);
  // A picture that follows another field is offered only while that is a picture too.
  const applies = (way: FieldShape): boolean =>
    way.type !== "grid" || !way.like || gridNamed(form, way.like).length > 0;
  const ways = shape.options.flatMap((known, index): [number, string][] =>
    index === option || applies(known.shape) ? [[index, known.label]] : [],
  );
  const shown = shape.options[option]?.shape;
  return (
    <div class="stack either">
      {ways.length > 1 && (
        <Menu<number>
          label={`${label}: how it is given`}
          bare
          value={option}
          options={ways}
          onChange={(other) => onChange({ option: other, value: carried(chosen, shown, shape.options[other]?.shape) })}
        />
      )}
      {shown && <Widget key={option} shape={shown} value={chosen} label={label} onChange={change} />}
    </div>
  );
}
