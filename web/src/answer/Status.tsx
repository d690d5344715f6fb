// The outcome in a few words. On a phone it stays in view while the form is filled in.

import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Fault, Solution } from "../core/types.ts";
import type { Refusal } from "../kept/storage.ts";
import { Icon, type IconName } from "../ui/Icon.tsx";
import { Prose } from "../ui/Prose.tsx";
import type { Outcome } from "../work/outcome.ts";
import type { Solving } from "../work/solving.ts";
import { questionsIn } from "./Question.tsx";

const HEADLINES = { unsolvable: "No solution", invalid: "Not ready to solve", stopped: "Stopped" };

const NOT_KEPT: Record<Refusal, string> = {
  full: "Not saved: this browser's storage is full. Delete some puzzles under All puzzles, or copy the link.",
  off: "Not saved: this browser keeps nothing for this page. Copy the link to keep the puzzle.",
};
/** A second click so soon after Stop is the rest of a double click. */
const DOUBLE_CLICK_MILLISECONDS = 600;

interface Props {
  solving: Solving;
  solution?: Solution;
  fault?: Fault;
  isBlank: boolean;
  /** The form is on view, and not the file. */
  inForm: boolean;
  /** False where the summary would give the answer away. */
  spoils: boolean;
  /** How many of the answer's steps lie behind a player who goes on by hand. */
  stepsMade: number;
  refusal?: Refusal;
  onFollow(): void;
}

function wording({
  solving: { outcome },
  solution,
  fault,
  isBlank,
  inForm,
  spoils,
  stepsMade,
}: Props): [IconName, string, string?] {
  if (isBlank) return ["dots", "Waiting for your puzzle", "The answer appears as you enter it."];
  if (inForm && fault?.missing.length) return ["dots", "Still to enter", fault.missing[0]?.says];
  const asked = questionsIn(fault).length;
  if (asked > 0)
    return ["question", asked > 1 ? `${asked} clues to clear up` : "One clue to clear up", "Tap what it means."];
  if (fault) return ["fault", HEADLINES[fault.status], inForm ? fault.formReason : fault.reason];
  if (!outcome?.reply) return ["dots", "Searching…", solution && spoils ? `The best so far: ${solution.summary}.` : ""];
  if (!solution) return ["solved", "There is an answer"];
  const { unsure, standing, review } = solution;
  const detail = review?.verdict ?? "";
  const icon = unsure || review?.clean === false ? "unsure" : "solved";
  if (!spoils) return [icon, (unsure && standing) || "There is an answer", detail];
  if (icon === "unsure" || review) return [icon, solution.summary, `${detail} ${review?.details ?? ""}`.trim()];
  const left = solution.steps.length - stepsMade;
  if (stepsMade > 0) return ["solved", "On the answer's path", `${left} of its ${solution.steps.length} steps to go.`];
  const headline = solution.summary + (outcome.moves.length > 0 ? " from here" : "");
  if (outcome.reply.Err) return ["solved", headline, `${outcome.reply.Err.reason} This is the best answer so far.`];
  return ["solved", headline, solution.shortest && solution.steps.length > 0 ? "No answer is better." : undefined];
}

/** Takes the eye and the keyboard to the answer. */
export function showAnswer(): void {
  document.querySelector<HTMLElement>(".following :is(.primary, .candidates button)")?.focus({ preventScroll: true });
  document.querySelector(".following")?.scrollIntoView({ block: "nearest" });
  // A reason is read together with its picture.
  document.querySelector(".outcome:is(.unsolvable, .invalid)")?.scrollIntoView({ block: "nearest" });
}

function Progress({ outcome: { working } }: { outcome: Outcome }): JSX.Element {
  return (
    <div class="progress">
      <progress aria-label="Search" {...(working?.total ? { value: working.done, max: working.total } : {})} />
      <span class="help">{working && `${working.task}: ${working.done.toLocaleString("en")}`}</span>
    </div>
  );
}

/** Whether the form runs on below the window, so that on a phone the outcome floats over it. */
function useFloating(): boolean {
  const [isFloating, setFloating] = useState(false);
  useEffect(() => {
    const end = document.querySelector(".entry-end");
    // Everything above the window counts as seen.
    const observer = new IntersectionObserver((seen) => setFloating(!seen.at(-1)?.isIntersecting), {
      rootMargin: "100000px 0px -80px",
    });
    if (end) observer.observe(end);
    return () => observer.disconnect();
  }, []);
  return isFloating;
}

export function Status(props: Props): JSX.Element {
  const isFloating = useFloating();
  const { outcome, stop, again } = props.solving;
  const [icon, headline, detail] = wording(props);
  const isSearching = outcome && !outcome.reply;
  const stoppedAt = useRef(-Infinity);
  const isStopped = outcome?.reply?.Err?.status === "stopped";
  const once =
    (act: () => void) =>
    ({ timeStamp }: Event): void => {
      if (timeStamp - stoppedAt.current < DOUBLE_CLICK_MILLISECONDS) return;
      if (act === stop) stoppedAt.current = timeStamp;
      act();
    };
  // The first step ends the search. The buttons below must not move up into the room of its progress bar.
  const box = useRef<HTMLDivElement>(null);
  const searchingHeight = useRef<number>(undefined);
  useLayoutEffect(() => {
    if (isSearching) searchingHeight.current = box.current?.offsetHeight;
  });
  const minHeight = isStopped && props.solution && searchingHeight.current ? `${searchingHeight.current}px` : undefined;
  return (
    <div
      ref={box}
      style={{ minHeight }}
      class={`outcome ${icon === "fault" ? props.fault?.status : icon}${isFloating ? " floating" : ""}`}
    >
      <Icon name={icon} />
      <div role="status">
        <strong>{headline}</strong> {detail && <Prose text={detail} />}
        {props.solution?.assumptions.map((assumption) => (
          <p key={assumption} class="assumption">
            <Prose text={assumption} />
          </p>
        ))}
        {props.refusal && <p class="assumption">{NOT_KEPT[props.refusal]}</p>}
      </div>
      {(isSearching || isStopped) && (
        <button type="button" onClick={once(isSearching ? stop : again)}>
          {isSearching ? "Stop" : "Search again"}
        </button>
      )}
      {(icon === "question" ||
        (icon === "fault" && !isStopped) ||
        Boolean(props.fault?.mends.length) ||
        props.solution) && (
        <button type="button" class="primary to-answer" onClick={once(props.solution ? props.onFollow : showAnswer)}>
          Show
        </button>
      )}
      {isSearching && <Progress outcome={outcome} />}
    </div>
  );
}
