// A list: a widget for each item, or a row of swatches to tap where the items are colours.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { FieldShape, JsonValue, Swatch } from "../core/types.ts";
import { Stepper } from "../ui/controls.tsx";
import { capitalised } from "../ui/words.ts";
import { Brushes, brushOf, faceOf } from "./Brushes.tsx";
import { resized } from "./form.ts";
import { Widget } from "./Widget.tsx";
import { isSmall, type WidgetProps } from "./widget.ts";

/** A longer list is quicker to write in the file. */
const MOST_ITEMS = 200;

/** The colours that the innermost items are, if that is what they are. */
function paletteOf(shape: FieldShape): Swatch[] | undefined {
  if (shape.type === "list") return paletteOf(shape.item);
  return shape.type === "choice" && shape.options.some(({ tone }) => tone !== "plain") ? shape.options : undefined;
}

function Items(props: WidgetProps<"list"> & { brush?: string }): JSX.Element {
  const { shape, label, brush, onChange } = props;
  const { item, noun, length } = shape;
  const items = (props.value ?? []) as JsonValue[];
  const setLength = (count: number): void => onChange(resized(items, count, null));
  const itemAt = (value: JsonValue, index: number): JSX.Element => {
    const caption = `${capitalised(noun)} ${index + 1}`;
    const own = {
      value,
      label: `${label}: ${caption}`,
      onChange: (changed: JsonValue, merge?: boolean) => onChange(items.with(index, changed), merge),
    };
    if (brush !== undefined && item.type === "choice") {
      const swatch = item.options.find((option) => option.value === value);
      return (
        <button
          key={index}
          type="button"
          class={`swatch tone-${swatch?.tone ?? "plain"}`}
          aria-label={`${own.label}: ${swatch?.name ?? "not chosen"}`}
          onClick={() => own.onChange(brush)}
        >
          {faceOf(swatch?.value ?? "?")}
        </button>
      );
    }
    if (isSmall(item)) return <Widget key={index} {...own} shape={item} caption={caption} />;
    return (
      <div key={index} class="field card">
        <span>{caption}</span>
        {item.type === "list" ? <Items {...own} shape={item} brush={brush} /> : <Widget {...own} shape={item} />}
      </div>
    );
  };
  return (
    <div class="stack list">
      {length.least < length.most && (
        <div class="how-many">
          <Stepper
            label={`${label}: how many`}
            caption="How many"
            value={items.length}
            least={length.least}
            most={Math.min(length.most, Math.max(items.length, MOST_ITEMS))}
            onChange={setLength}
          />
        </div>
      )}
      <div class={isSmall(item) ? "items" : "items nested"}>{items.map(itemAt)}</div>
    </div>
  );
}

export function ListWidget(props: WidgetProps<"list">): JSX.Element {
  const palette = paletteOf(props.shape);
  const [chosen, setBrush] = useState<string>();
  if (!palette) return <Items {...props} />;
  const brush = (palette.find(({ value }) => value === chosen) ?? palette[0])?.value ?? "";
  return (
    <div class="stack">
      <Brushes label={`Brush for ${props.label}`} brushes={palette.map(brushOf)} value={brush} onChange={setBrush} />
      <Items {...props} brush={brush} />
    </div>
  );
}
