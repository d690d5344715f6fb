// How each part of pasted text was understood.

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { Candidates, readingsIn } from "../answer/Question.tsx";
import type { Edit } from "../core/types.ts";
import { Part } from "../ui/controls.tsx";
import { Icon } from "../ui/Icon.tsx";
import { Prose } from "../ui/Prose.tsx";
import { Wrapping } from "../ui/text.tsx";

const MOST_SHOWN = 400;

export function Readings(props: {
  readings: unknown;
  text: string;
  onChange(text: string): void;
  edit(edits: Edit[], merge?: boolean): void;
}): JSX.Element | null {
  const { text, edit } = props;
  const readings = readingsIn(props.readings).slice(0, MOST_SHOWN);
  // A template's clue is not in the text as it is shown, so it has no wording to change. That is judged when the
  // readings arrive, since an edit makes them stale.
  const inText = useMemo(() => readings.map(({ clue }) => text.includes(clue)), [props.readings]);
  if (readings.length === 0) return null;
  // Clues come in the order of the text, so each is looked for after the one before.
  let searched = 0;
  const starts = readings.map(({ clue }) => {
    const start = text.includes(clue, searched) ? text.indexOf(clue, searched) : text.indexOf(clue);
    if (start >= 0) searched = start + clue.length;
    return start;
  });
  return (
    <Part title="Check how it was read" help={inText.includes(true) && "If a line was misunderstood, reword it here."}>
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
              {!inText[index] ? (
                <p class="clue" translate={false}>
                  {clue}
                </p>
              ) : (
                <Wrapping label={`Wording of line ${index + 1}`} value={clue} onCommit={mend} />
              )}
              <p>
                <Icon name={icon} />
                <Prose text={entry.chosen ? "You chose:" : (reading ?? problem ?? "This could not be read.")} />
              </p>
              <Candidates label={`Meaning of line ${index + 1}`} question={entry} edit={edit} />
            </li>
          );
        })}
      </ol>
    </Part>
  );
}
