// Fields for text that may be long.

import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { wordByWord } from "./wordByWord.ts";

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
  const [goesOn] = useState(wordByWord);
  const type = ({ data, inputType = "" }: InputEvent): void => {
    const isTyped = /^(insert(Composition)?Text|deleteContent)/.test(inputType);
    onChange(area.current?.value ?? "", goesOn(data ?? "", isTyped) && hasTyped.current);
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
