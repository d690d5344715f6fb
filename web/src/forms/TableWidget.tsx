// Things that the player names, such as moves: a card for each, with its name and its value.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { JsonValue } from "../core/types.ts";
import { IconButton, Synced } from "../ui/controls.tsx";
import { Icon } from "../ui/Icon.tsx";
import { capitalised } from "../ui/words.ts";
import { freshName } from "./form.ts";
import { Lists } from "./Lists.tsx";
import { Widget } from "./Widget.tsx";
import { isSmall, useField, type WidgetProps } from "./widget.ts";

/** Each may be a picture, and more would slow every tap. */
const FIRST_SHOWN = 24;

export function TableWidget({ shape, value, onChange }: WidgetProps<"table">): JSX.Element {
  const { item, noun, length, stem } = shape;
  const { refuse } = useField();
  const [isNaming, setNaming] = useState(false);
  const [shown, setShown] = useState(FIRST_SHOWN);
  if (item.type === "list" && item.item.type === "text") {
    return <Lists lists={value ?? undefined} onChange={(lists) => onChange(lists as JsonValue)} />;
  }
  const entries = Object.entries((value ?? {}) as Record<string, JsonValue>);
  const names = entries.map(([name]) => name);
  const write = (changed: [string, JsonValue][], merge?: boolean): void => onChange(Object.fromEntries(changed), merge);
  // Two entries of one name would be one by the time that the core saw them.
  const isFree = (name: string, own?: string): boolean => {
    const isTaken = name !== own && names.includes(name);
    if (isTaken) refuse(`Another ${noun} is called “${name}”. Give this one a name of its own.`);
    return !isTaken;
  };
  const add = (name: string): void => {
    if (name && !isFree(name)) return;
    if (name) write([...entries, [name, null]]);
    setShown(Math.max(shown, entries.length + 1));
    setNaming(false);
  };
  return (
    <>
      {entries.slice(0, shown).map(([name, held], index) => {
        const title = `${capitalised(noun)} ${index + 1}`;
        const rename = (typed: string): void => void (isFree(typed, name) && write(entries.with(index, [typed, held])));
        const widget = (
          <Widget
            shape={item}
            value={held}
            label={title}
            onChange={(changed, merge) => write(entries.with(index, [name, changed]), merge)}
          />
        );
        return (
          <fieldset key={index} class="card" aria-label={title}>
            <div class="row tight">
              <Synced label={`Name of the ${noun}`} value={name} onCommit={(input) => rename(input.value.trim())} />
              {isSmall(item) && widget}
              <IconButton
                icon="close"
                label={`Remove the ${noun}`}
                disabled={entries.length <= length.least}
                onClick={() => write(entries.toSpliced(index, 1))}
              />
            </div>
            {!isSmall(item) && widget}
          </fieldset>
        );
      })}
      {entries.length > shown && (
        <button type="button" onClick={() => setShown(shown + FIRST_SHOWN)}>
          Show more
        </button>
      )}
      {isNaming ? (
        <Synced
          label={`The new ${noun}`}
          placeholder={`Which ${noun}?`}
          value=""
          takesFocus
          onCommit={(input) => add(input.value.trim())}
        />
      ) : (
        <button
          type="button"
          disabled={entries.length >= length.most}
          onClick={() => (stem ? add(freshName(stem, names)) : setNaming(true))}
        >
          <Icon name="plus" />
          Add {/^[aeiou]/.test(noun) ? "an" : "a"} {noun}
        </button>
      )}
    </>
  );
}
