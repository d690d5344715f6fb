// A form made from a rules file's own state and constants, so that its player sees no code.

import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Field, Swatch } from "../core/types.ts";
import { isBlankFile } from "../kinds.ts";
import { IconButton, More, Part, Stepper, TextField, Toggle } from "../ui/controls.tsx";
import { Examples } from "./Examples.tsx";
import { type FormProps, unfit, wholeIn } from "./form.ts";
import { Brushes, type Look, Paint, Size } from "./Paint.tsx";
import { cropped, MOST_SIDE, mapped, type Picture, painted, textOf, widthOf } from "./picture.ts";

const MOST_ITEMS = 1500;

const OWN_RULES = `kind = "rules"
goal = "n == 10"

[state]
n = 1

[[move]]
name = "add {step}"
for = { step = "[2, 5]" }
when = "n + step <= 10"
do = "n += step"
`;

type Json = Field["value"];

interface Props {
  label: string;
  value: Json;
  choices: Swatch[];
  brush: string;
  /** Inside a list, where the label is for screen readers alone. */
  bare?: boolean;
  onChange(value: Json): void;
}

/** What stands on a swatch, so that it is told from the others without its colour. */
const faceOf = (value: string): string => (value === "." ? " " : [...value].slice(0, 2).join(""));

function List({ label, value: items, ...rest }: Props & { value: Json[] }): JSX.Element {
  const last = items.at(-1);
  const isNested = items.some(Array.isArray);
  return (
    <div class={isNested ? "items nested" : "items"}>
      {items.map((item, index) => (
        <Value
          key={index}
          {...rest}
          bare
          label={`${label} ${index + 1}`}
          value={item}
          onChange={(changed) => rest.onChange(items.with(index, changed))}
        />
      ))}
      {last !== undefined && (
        <div class="lengthen">
          <IconButton
            icon="minus"
            label={`${label}: one fewer`}
            disabled={items.length < 2}
            onClick={() => rest.onChange(items.slice(0, -1))}
          />
          <IconButton icon="plus" label={`${label}: one more`} onClick={() => rest.onChange([...items, last])} />
        </div>
      )}
    </div>
  );
}

function Value(props: Props): JSX.Element {
  const { label, value, choices, brush, bare, onChange } = props;
  if (Array.isArray(value)) return <List {...props} value={value} />;
  if (typeof value === "boolean") return <Toggle {...{ label, value, onChange }} />;
  if (typeof value !== "string") return <Stepper {...{ label, bare, onChange }} value={wholeIn(value)} />;
  if (choices.length === 0) return <TextField {...{ label, value, bare, onChange }} />;
  const swatch = choices.find((choice) => choice.value === value);
  return (
    <button
      type="button"
      class={`swatch tone-${swatch?.tone ?? "plain"}`}
      aria-label={`${label}: ${swatch?.name ?? value}`}
      onClick={() => onChange(brush)}
    >
      {faceOf(value)}
    </button>
  );
}

function FieldPart({ field, edit }: { field: Field; edit: FormProps["edit"] }): JSX.Element {
  const { label, choices, path } = field;
  const [chosen, setBrush] = useState<string>();
  const brush = chosen ?? choices[0]?.value ?? ".";
  const onChange = (value: Json): void => edit([{ path, value }]);
  const picture = field.picture ? (field.value as Picture) : undefined;
  if (picture && Math.max(picture.length, widthOf(picture)) > MOST_SIDE) unfit();
  const look = (value: string): Look => ({
    tone: "plain",
    ...choices.find((choice) => choice.value === value),
    text: value === "." ? "" : value,
  });
  const brushes = choices.map(({ value, name, tone }) => ({
    value,
    tone,
    name: name === faceOf(value) ? undefined : name,
    face: faceOf(value),
  }));
  return (
    <Part title={label} help={choices.length > 0 ? "Choose one of these, and tap where it is." : undefined}>
      {choices.length > 0 && (
        <Brushes label={`Brush for ${label}`} brushes={brushes} value={brush} onChange={setBrush} />
      )}
      {picture ? (
        <>
          <Paint
            label={label}
            picture={picture}
            look={look}
            onPaint={(cell) => onChange(textOf(painted(picture, cell, brush)))}
            onType={(cell, typed) =>
              onChange(
                textOf(
                  painted(
                    picture,
                    cell,
                    choices.find((choice) => choice.value === typed.toUpperCase())?.value ?? typed,
                  ),
                ),
              )
            }
          />
          <button type="button" onClick={() => onChange(textOf(mapped(picture, () => brush)))}>
            Fill with {choices.find((choice) => choice.value === brush)?.name ?? brush}
          </button>
          <More title="Another size">
            <Size
              picture={picture}
              onChange={(rows, columns) => onChange(textOf(cropped(picture, rows, columns, brush)))}
            />
          </More>
        </>
      ) : (
        <Value {...{ label, choices, brush, onChange }} bare value={field.value} />
      )}
    </Part>
  );
}

export function RulesForm({ core, text, values, edit, replace, showFile }: FormProps): JSX.Element {
  const fields = useMemo(
    () => (values.state === undefined ? [] : (core.ask("fields", text).Ok ?? unfit())),
    [core, text],
  );
  if (fields.flatMap((field) => [field.value as unknown].flat(9)).length > MOST_ITEMS) unfit();
  const write = (): void => {
    if (isBlankFile(text)) replace(OWN_RULES);
    showFile();
  };
  return (
    <>
      {fields.length === 0 && (
        <Part title="Which of these is it like?" help="Choose one, and then tap in your own.">
          <Examples kind="rules" onChoose={replace} />
        </Part>
      )}
      {fields.map((field) => (
        <FieldPart key={field.path.join()} field={field} edit={edit} />
      ))}
      <button type="button" onClick={write}>
        {fields.length > 0 ? "Edit the rules" : "Write rules of my own"}
      </button>
    </>
  );
}
