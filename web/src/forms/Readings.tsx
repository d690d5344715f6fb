// Pasted text, and how each part of it was understood.

import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Candidates, readingsIn } from "../answer/Question.tsx";
import type { Edit } from "../core/types.ts";
import { Part } from "../ui/controls.tsx";
import { Icon } from "../ui/Icon.tsx";
import { Prose } from "../ui/Prose.tsx";

const MOST_SHOWN = 400;

interface Typed {
  label: string;
  value: string;
  placeholder?: string;
  onChange(value: string, merge: boolean): void;
}

/** Reports every key, and is not written to while it is typed in. */
export function TextArea({ label, value, placeholder, onChange }: Typed): JSX.Element {
  const area = useRef<HTMLTextAreaElement>(null);
  const hasTyped = useRef(false);
  useLayoutEffect(() => {
    if (area.current && !hasTyped.current) area.current.value = value;
  }, [value]);
  const type = (): void => {
    onChange(area.current?.value ?? "", hasTyped.current);
    hasTyped.current = true;
  };
  const leave = (): void => {
    hasTyped.current = false;
  };
  return (
    <textarea
      ref={area}
      aria-label={label}
      placeholder={placeholder}
      spellcheck={false}
      autocapitalize="off"
      onInput={type}
      onBlur={leave}
    />
  );
}

/** A line of text that wraps, and is read on Enter or on leaving it. */
export function Wrapping(props: { label: string; value: string; onCommit(typed: string): void }): JSX.Element {
  const area = useRef<HTMLTextAreaElement>(null);
  const committed = useRef("");
  useLayoutEffect(() => {
    if (area.current) area.current.value = committed.current = props.value;
  }, [props.value]);
  const commit = (): void => {
    // A field that is taken off the page reports a last change.
    if (!area.current) return;
    const typed = area.current.value;
    if (typed !== committed.current) props.onCommit(typed);
    committed.current = typed;
  };
  const press = (event: KeyboardEvent): void => {
    if (event.key !== "Enter" || event.shiftKey) return;
    event.preventDefault();
    commit();
  };
  return (
    <textarea ref={area} rows={2} aria-label={props.label} autocapitalize="off" onKeyDown={press} onChange={commit} />
  );
}

export function Readings(props: {
  noun: string;
  readings: unknown;
  text: string;
  onChange(text: string): void;
  edit(edits: Edit[], merge?: boolean): void;
}): JSX.Element | null {
  const { noun, text, edit } = props;
  const readings = readingsIn(props.readings).slice(0, MOST_SHOWN);
  if (readings.length === 0) return null;
  // Clues come in the order of the text, so each is looked for after the one before.
  let searched = 0;
  const starts = readings.map(({ clue }) => {
    const start = text.includes(clue, searched) ? text.indexOf(clue, searched) : text.indexOf(clue);
    if (start >= 0) searched = start + clue.length;
    return start;
  });
  return (
    <Part title={`Check how each ${noun} was read`} help="If one was misunderstood, reword it here.">
      <ol class="readings">
        {readings.map((entry, index) => {
          const { clue, reading, problem, candidates } = entry;
          const start = starts[index] ?? -1;
          const mend = (mended: string): void => {
            if (start < 0) return;
            props.onChange(text.slice(0, start) + mended + text.slice(start + clue.length));
            if (entry.chosen) edit([{ path: ["readings", clue], value: null }], true);
          };
          const [state, icon] =
            reading !== null
              ? ([undefined, "solved"] as const)
              : candidates?.length
                ? (["asked", "question"] as const)
                : (["unread", "fault"] as const);
          return (
            <li key={index} class={state}>
              <Wrapping label={`Wording of ${noun} ${index + 1}`} value={clue} onCommit={mend} />
              <p>
                <Icon name={icon} />
                <Prose text={entry.chosen ? "You chose:" : (reading ?? problem ?? "This could not be read.")} />
              </p>
              <Candidates label={`Meaning of ${noun} ${index + 1}`} question={entry} edit={edit} />
            </li>
          );
        })}
      </ol>
    </Part>
  );
}
