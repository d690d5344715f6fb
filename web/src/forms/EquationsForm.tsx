// Equations, one a line, and what their unknowns may be.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Edit } from "../core/types.ts";
import { IconButton, Part, Synced } from "../ui/controls.tsx";
import { Icon } from "../ui/Icon.tsx";
import { entriesIn, type FormProps, listIn, renamed, textIn, valueList } from "./form.ts";
import { Brushes, Paint } from "./Paint.tsx";
import { labelsOf, mapped, painted, pictureIn, textOf } from "./picture.ts";
import { Readings, TextArea } from "./Readings.tsx";

const MOST_EQUATIONS = 2000;
const MOST_UNKNOWNS = 200;

const gridIn = (domain: unknown): Record<string, unknown> | undefined =>
  typeof domain === "object" && !Array.isArray(domain)
    ? Object.fromEntries(entriesIn(domain, MOST_UNKNOWNS))
    : undefined;

function Givens({
  name,
  given,
  onChange,
}: {
  name: string;
  given: unknown;
  onChange(given: string): void;
}): JSX.Element {
  const picture = pictureIn(given);
  const [brush, setBrush] = useState("1");
  const numbers = labelsOf(picture, [picture.map((_, row) => String(row + 1))]);
  return (
    <>
      <Brushes
        label="Number"
        value={brush}
        onChange={setBrush}
        brushes={[...numbers.map((value) => ({ value })), { value: ".", name: "Unknown", face: "" }]}
      />
      <Paint
        label={`Given numbers of ${name}`}
        picture={picture}
        onPaint={(cell) => onChange(textOf(painted(picture, cell, brush)))}
        onType={(cell, typed) => onChange(textOf(painted(picture, cell, typed)))}
      />
      <button type="button" onClick={() => onChange(textOf(mapped(picture, (label) => (label === "#" ? label : "."))))}>
        Clear the grid
      </button>
    </>
  );
}

export function EquationsForm({ values, set, edit, readings }: FormProps): JSX.Element {
  const lines = typeof values.equations === "string" ? [values.equations] : listIn(values.equations, MOST_EQUATIONS);
  const text = lines
    .map((line) =>
      textIn(line)
        .trim()
        .replace(/\s*\n\s*/g, typeof values.equations === "string" ? "\n" : " "),
    )
    .join("\n");
  const unknowns = entriesIn(values.unknowns, MOST_UNKNOWNS);
  const write = (typed: string, merge?: boolean): void =>
    set(
      {
        equations: typed
          .split("\n")
          .map((line) => line.trim())
          .filter(Boolean),
      },
      merge,
    );
  const change = (path: string[], value: Edit["value"]): void => edit([{ path: ["unknowns", ...path], value }]);
  const free = [..."xyzabcdefghijklmnopqrstuvw"].find((letter) => unknowns.every(([name]) => name !== letter));
  return (
    <>
      {unknowns.map(
        ([name, domain]) =>
          gridIn(domain)?.given !== undefined && (
            <Part
              key={name}
              title="Which numbers are given?"
              help="Choose a number and tap its cells, or type in a cell."
            >
              <Givens name={name} given={gridIn(domain)?.given} onChange={(given) => change([name, "given"], given)} />
            </Part>
          ),
      )}
      <Part title="Write the equations" help="One a line, as on paper.">
        <TextArea label="Equations" placeholder={"2x + y = 11\nx - y = 1"} value={text} onChange={write} />
      </Part>
      <Part
        title="What may the unknowns be?"
        help="Any number, unless you give a range such as 0..9 or a list such as red, green, blue."
      >
        {unknowns.map(([name, domain], index) => {
          const grid = gridIn(domain);
          const shown = Array.isArray(domain) ? domain.join(", ") : textIn(grid ? grid.range : domain);
          const commit = ({ value }: HTMLInputElement): void =>
            grid
              ? change([name, "range"], value.trim())
              : change([name], value.includes(",") ? valueList(value) : value.trim());
          return (
            <div key={index} class="row tight pairing">
              <Synced
                label={`Name of unknown ${index + 1}`}
                value={name}
                onCommit={(input) => set({ unknowns: renamed(unknowns, index, input.value.trim()) })}
              />
              <Synced label={`Values of unknown ${index + 1}`} value={shown} onCommit={commit} />
              <IconButton icon="close" label={`Remove unknown ${index + 1}`} onClick={() => change([name], null)} />
            </div>
          );
        })}
        <button type="button" disabled={!free} onClick={() => free && change([free], "0..9")}>
          <Icon name="plus" />
          Limit an unknown
        </button>
      </Part>
      <Readings noun="equation" {...{ readings, text, edit }} onChange={write} />
    </>
  );
}
