import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Coded } from "../ui/Prose.tsx";
import { type Stage, written } from "./stages.ts";

/** A longer answer is listed a page at a time, which follows the present step. */
const PAGE = 300;

export function StepList({ stages, at, go }: { stages: Stage[]; at: number; go(at: number): void }): JSX.Element {
  const list = useRef<HTMLOListElement>(null);
  useEffect(() => {
    // Not `scrollIntoView`, which would pull the picture out of sight.
    const top = list.current?.querySelector<HTMLElement>("[aria-current=step]")?.offsetTop ?? 0;
    list.current?.scrollTo({ top: top - list.current.clientHeight / 2 });
  }, [at]);
  const first = Math.floor(Math.max(0, at - 1) / PAGE) * PAGE;
  const rest = stages.length - first - PAGE;
  const isWordy = stages.some((stage) => stage.caption.length > 18);
  return (
    <ol class={isWordy ? "steps wordy" : "steps"} ref={list} aria-label="Steps">
      {stages.slice(first, first + PAGE).map((stage, index) => {
        const number = first + index + 1;
        return (
          <li key={number}>
            <button
              type="button"
              tabIndex={number === Math.max(at, 1) ? 0 : -1}
              aria-current={number === at && "step"}
              onClick={() => go(number)}
            >
              <span class="ordinal">{number}</span> <Coded text={written(stage)} />
            </button>
          </li>
        );
      })}
      {rest > 0 && (
        <li>
          <button type="button" onClick={() => go(first + PAGE + 1)}>
            and {rest} more…
          </button>
        </li>
      )}
    </ol>
  );
}
