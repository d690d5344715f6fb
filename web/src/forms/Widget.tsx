// The widget for each shape of field. Those that are one control are here.

import type { JSX } from "preact";
import type { FieldShape, JsonValue } from "../core/types.ts";
import { Choices, Menu, Stepper, TextField, Toggle } from "../ui/controls.tsx";
import { TextArea } from "../ui/text.tsx";
import { GridWidget } from "./GridWidget.tsx";
import { ListWidget } from "./ListWidget.tsx";
import { RingWidget } from "./RingWidget.tsx";
import { TableWidget } from "./TableWidget.tsx";
import type { WidgetProps } from "./widget.ts";

/** Choices whose names are longer than this together would not fit a phone in two rows. */
const MOST_LETTERS_SIDE_BY_SIDE = 60;
const MOST_SIDE_BY_SIDE = 6;

function NumberWidget({ shape, value, label, caption, onChange }: WidgetProps<"number">): JSX.Element {
  const { least, most, whole, any } = shape;
  const isAny = any !== null && value === any;
  return (
    <div class="number">
      <Stepper
        {...{ label, caption, onChange }}
        bare={caption === undefined}
        value={typeof value === "number" ? value : null}
        least={least ?? undefined}
        most={most ?? undefined}
        fractions={!whole}
      />
      {any !== null && (
        <button
          type="button"
          aria-label={`${label}: any`}
          aria-pressed={isAny}
          onClick={() => onChange(isAny ? (least ?? 0) : any)}
        >
          Any
        </button>
      )}
    </div>
  );
}

function ChoiceWidget({ shape, value, label, caption, onChange }: WidgetProps<"choice">): JSX.Element {
  const options = shape.options.map(({ value, name }): [string, string] => [value, name]);
  const letters = options.reduce((sum, [, name]) => sum + name.length, 0);
  const setting = { label, options, onChange, bare: caption === undefined, value: value as string | null };
  const isShort = options.length <= MOST_SIDE_BY_SIDE && letters <= MOST_LETTERS_SIDE_BY_SIDE;
  return isShort && caption === undefined ? <Choices {...setting} /> : <Menu {...setting} caption={caption} />;
}

function TextWidget({
  shape: { lines, placeholder },
  value,
  label,
  caption,
  onChange,
}: WidgetProps<"text">): JSX.Element {
  const shared = { label, placeholder, onChange, value: String(value ?? "") };
  return lines ? <TextArea {...shared} /> : <TextField {...shared} caption={caption} bare={caption === undefined} />;
}

function RecordWidget({ shape, value, label, onChange }: WidgetProps<"record">): JSX.Element {
  const record = (value ?? {}) as Record<string, JsonValue>;
  return (
    <div class="items">
      {shape.fields.map((field) => (
        <Widget
          key={field.key}
          shape={field.shape}
          value={record[field.key] ?? null}
          label={`${label}: ${field.label}`}
          caption={field.label}
          onChange={(changed, merge) => onChange({ ...record, [field.key]: changed }, merge)}
        />
      ))}
    </div>
  );
}

const isLines = (shape: FieldShape): boolean =>
  (shape.type === "text" && shape.lines) || (shape.type === "list" && shape.item.type === "text");

/** Where a file may give one text or a list of its lines, a player sees the text. The file keeps its way. */
function Lines({ shape, value, label, onChange }: WidgetProps<"either">): JSX.Element {
  const [placeholder] = shape.options.flatMap((known) =>
    known.shape.type === "text" ? [known.shape.placeholder] : [],
  );
  if (!Array.isArray(value)) return <TextArea {...{ label, placeholder, onChange }} value={String(value ?? "")} />;
  const text = value
    .map((line) =>
      String(line ?? "")
        .trim()
        .replace(/\s*\n\s*/g, " "),
    )
    .join("\n");
  const write = (typed: string, merge: boolean): void =>
    onChange(
      typed
        .split("\n")
        .map((line) => line.trim())
        .filter(Boolean),
      merge,
    );
  return <TextArea {...{ label, placeholder }} value={text} onChange={write} />;
}

function EitherWidget({ shape, value, label, onChange }: WidgetProps<"either">): JSX.Element {
  const { option = 0, value: chosen = null } = (value ?? {}) as { option?: number; value?: JsonValue };
  const shown = shape.options[option];
  if (shape.options.every((known) => isLines(known.shape))) {
    return (
      <Lines
        {...{ shape, label }}
        value={chosen}
        onChange={(changed, merge) => onChange({ option, value: changed }, merge)}
      />
    );
  }
  return (
    <div class="stack either">
      <Menu<number>
        label={`${label}: how it is given`}
        bare
        value={option}
        options={shape.options.map((known, index) => [index, known.label])}
        onChange={(other) => onChange({ option: other, value: null })}
      />
      {shown && (
        <Widget
          key={option}
          shape={shown.shape}
          value={chosen}
          label={label}
          onChange={(changed, merge) => onChange({ option, value: changed }, merge)}
        />
      )}
    </div>
  );
}

export function Widget(props: WidgetProps): JSX.Element {
  const { shape, value, label, caption, onChange } = props;
  switch (shape.type) {
    case "flag":
      return <Toggle {...{ label, caption, onChange }} value={value === true} />;
    case "number":
      return <NumberWidget {...props} shape={shape} />;
    case "choice":
      return <ChoiceWidget {...props} shape={shape} />;
    case "text":
      return <TextWidget {...props} shape={shape} />;
    case "list":
      return <ListWidget {...props} shape={shape} />;
    case "table":
      return <TableWidget {...props} shape={shape} />;
    case "record":
      return <RecordWidget {...props} shape={shape} />;
    case "grid":
      return <GridWidget {...props} shape={shape} />;
    case "cells":
      return <RingWidget {...props} shape={shape} />;
    case "either":
      return <EitherWidget {...props} shape={shape} />;
  }
}
