// Named lists of equal length, as a table that can be mended.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { IconButton, Synced } from "../ui/controls.tsx";
import { Icon } from "../ui/Icon.tsx";
import { Wrapping } from "../ui/text.tsx";
import { counted } from "../ui/words.ts";
import { commaList, entriesIn, freshName, listIn, withCommas } from "./form.ts";

const MOST_LISTS = 64;
const MOST_VALUES = 200;

type Named = [name: string, values: unknown[]];

/** The length that most lists have. */
function usualLength(lists: Named[]): number {
  const votes = (length: number): number => lists.filter(([, values]) => values.length === length).length;
  const lengths = lists.map(([, values]) => values.length).filter((length) => length > 0);
  return lengths.sort((a, b) => votes(b) - votes(a) || b - a)[0] ?? 0;
}

export function Lists(props: { lists: unknown; onChange(lists: Record<string, unknown[]> | null): void }): JSX.Element {
  const written = entriesIn(props.lists, MOST_LISTS).map(([name, list]): Named => [name, listIn(list, MOST_VALUES)]);
  // A new list joins the file once it has values, since an empty one is an error there.
  const [added, setAdded] = useState<string>();
  const [refusal, setRefusal] = useState("");
  const lists: Named[] = added === undefined ? written : [...written, [added, []]];
  const names = lists.map(([name]) => name);
  const usual = usualLength(lists);

  const write = (changed: Named[]): void => {
    const filled = changed.filter(([, values]) => values.length > 0);
    setRefusal("");
    setAdded(changed.findLast(([, values]) => values.length === 0)?.[0]);
    if (JSON.stringify(filled) === JSON.stringify(written)) return;
    props.onChange(filled.length > 0 ? Object.fromEntries(filled) : null);
  };
  return (
    <>
      {lists.length > 0 && (
        <table class="lists" aria-label="Lists">
          <thead>
            <tr>
              <th>List</th>
              <th>Values, with commas between</th>
              <th>
                <span class="unseen">Remove</span>
              </th>
            </tr>
          </thead>
          <tbody>
            {lists.map(([name, values], index) => {
              const rename = (input: HTMLInputElement): void => {
                const typed = input.value.trim();
                if (!typed) setRefusal("A list needs a name.");
                else if (typed !== name && names.includes(typed)) setRefusal(`Another list is called “${typed}”.`);
                else write(lists.with(index, [typed, values]));
              };
              // A value that was a number stays one.
              const known = (item: string): unknown => values.find((value) => String(value) === item) ?? item;
              return (
                <tr key={index}>
                  <td>
                    <Synced label={`Name of list ${index + 1}`} value={name} onCommit={rename} />
                  </td>
                  <td>
                    <Wrapping
                      label={`Values of list ${index + 1}`}
                      value={withCommas(values)}
                      onCommit={(typed) => write(lists.with(index, [name, commaList(typed).map(known)]))}
                    />
                    {values.length > 0 && values.length !== usual && (
                      <p class="complaint-line">
                        {counted(values.length, "value")}, where another list has {usual}
                      </p>
                    )}
                  </td>
                  <td>
                    <IconButton
                      icon="close"
                      label={`Remove list ${index + 1}`}
                      onClick={() => write(lists.toSpliced(index, 1))}
                    />
                  </td>
                </tr>
              );
            })}
          </tbody>
        </table>
      )}
      {refusal && (
        <p class="complaint-line" role="alert">
          {refusal}
        </p>
      )}
      <button
        type="button"
        disabled={added !== undefined || lists.length >= MOST_LISTS}
        onClick={() => setAdded(freshName("list", names))}
      >
        <Icon name="plus" />
        Add a list
      </button>
    </>
  );
}
