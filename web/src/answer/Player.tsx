// Walks through an answer, a step at a time.

import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Description, Scene, Solution } from "../core/types.ts";
import { SceneView } from "../scene/SceneView.tsx";
import { useKept, useSetting } from "../storage.ts";
import { IconButton } from "../ui/controls.tsx";
import { Icon } from "../ui/Icon.tsx";
import { StepList } from "./StepList.tsx";
import { type Stage, say, stagesOf, written } from "./stages.ts";

const STEP_MILLISECONDS = 1400;
const CAN_SPEAK = "speechSynthesis" in window;
/** Where the arrow keys have work of their own. */
const FIELDS = "input, textarea, select, .editor, .paint, .table";

interface Props {
  solution: Solution;
  description: Description;
  /** Shows no step before it is asked for. */
  hints: boolean;
  /** Changes whenever the walk should begin again. */
  subject: string;
  onStep(): void;
  sceneAfter(steps: number): Promise<Scene | undefined>;
}

function Caption({ stage, place, idle }: { stage?: Stage; place: string; idle: string }): JSX.Element {
  const text = stage ? written(stage) : idle;
  return (
    <div class="caption" aria-live="polite" aria-atomic="true">
      <span class="help">{place}</span>
      <p class={text.length > 32 ? "long" : undefined}>{text}</p>
      {stage?.because.map((clue) => (
        <blockquote key={clue}>{clue}</blockquote>
      ))}
    </div>
  );
}

export function Player({ solution, description, hints, subject, onStep, sceneAfter }: Props): JSX.Element {
  const stages = useMemo(
    () => stagesOf(hints ? solution.steps.slice(0, solution.hints) : solution.steps, !hints),
    [solution, hints],
  );
  // Moves are followed from the start; an arrangement is best seen whole.
  const opensWhole = !hints && !description.byMoves;
  const [kept, setAt] = useKept<number | null>("step", subject, null);
  const at = Math.min(kept ?? (opensWhole ? Infinity : 0), stages.length);
  const stage = stages[at - 1];
  const [scene, setScene] = useState<Scene>();
  const [isRunning, setRunning] = useState(false);
  const [speaks, setSpeaks] = useSetting("speech");
  const [isLarge, setLarge] = useState(false);
  const dialog = useRef<HTMLDialogElement>(null);
  const spoken = useRef<Promise<void>>(undefined);

  const go = (to: number): void => {
    if (to < 0 || to > stages.length) return;
    onStep();
    setAt(to);
    const reached = stages[to - 1];
    if (speaks && CAN_SPEAK && reached) spoken.current = say(reached);
  };
  const latest = useRef({ go, at });
  latest.current = { go, at };

  useEffect(() => {
    let isWanted = true;
    void sceneAfter(stage?.end ?? 0).then((drawn) => isWanted && drawn && setScene(drawn));
    return () => {
      isWanted = false;
    };
  }, [solution, stage?.end]);

  useEffect(() => {
    if (!isRunning || hints || at >= stages.length) return setRunning(false);
    let isWanted = true;
    const pause = new Promise((resolve) => setTimeout(resolve, STEP_MILLISECONDS * Math.sqrt(stage?.times ?? 1)));
    void Promise.all([pause, spoken.current]).then(() => isWanted && latest.current.go(at + 1));
    return () => {
      isWanted = false;
    };
  }, [isRunning, at, stages]);

  useLayoutEffect(() => {
    const press = (event: KeyboardEvent): void => {
      const isTaken = (event.target as Element).closest(event.key === " " ? `${FIELDS}, button, summary` : FIELDS);
      const by = { ArrowRight: 1, " ": 1, ArrowLeft: -1 }[event.key];
      if (!by || isTaken || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      latest.current.go(latest.current.at + by);
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  }, []);

  useEffect(() => dialog.current?.showModal(), [isLarge]);

  const run = (): void => {
    if (!isRunning) go(at < stages.length ? at + 1 : 0);
    setRunning(!isRunning);
  };
  const isWhole = opensWhole && kept === null && stages.length > 1;
  const place =
    isWhole || !stage ? "" : hints ? `Hint ${at}` : stages.length > 1 ? `Step ${at} of ${stages.length}` : "";
  const idle = isWhole ? "The whole answer" : hints ? "Nothing is spoilt yet" : "The start";
  const theatre = (
    <div class="theatre">
      {/* biome-ignore lint/a11y: the buttons and the arrow keys do the same */}
      <div class="picture" onClick={() => hints || go(at + 1)}>
        <SceneView scene={scene ?? description.scene} />
      </div>
      {stages.length > 0 && <Caption stage={isWhole ? undefined : stage} place={place} idle={idle} />}
      {stages.length > (opensWhole ? 1 : 0) && (
        <div class="transport">
          <IconButton icon="first" label="To the start" disabled={at === 0} onClick={() => go(0)} />
          <IconButton icon="back" label="Back" disabled={at === 0} onClick={() => go(at - 1)} />
          <button
            type="button"
            class="primary"
            aria-disabled={at === stages.length && !isWhole}
            onClick={() => go(isWhole ? 1 : at + 1)}
          >
            {hints ? "Show a hint" : isWhole ? "Step by step" : at === stages.length ? "Done" : "Next"}
            <Icon name={at === stages.length && !isWhole ? "solved" : "next"} />
          </button>
          <div class="row">
            {!hints && (
              <IconButton
                icon={isRunning ? "pause" : "play"}
                label={isRunning ? "Pause" : "Run the steps"}
                onClick={run}
              />
            )}
            {CAN_SPEAK && (
              <IconButton icon="speak" label="Speak the steps" pressed={speaks} onClick={() => setSpeaks(!speaks)} />
            )}
            <IconButton
              icon={isLarge ? "close" : "large"}
              label={isLarge ? "Leave the large view" : "Large view"}
              onClick={() => (isLarge ? dialog.current?.close() : setLarge(true))}
            />
          </div>
        </div>
      )}
    </div>
  );
  const listed = hints ? stages.slice(0, at) : stages;
  return (
    <>
      {theatre}
      {isLarge && (
        <dialog class="large" ref={dialog} aria-label="The steps, large" onClose={() => setLarge(false)}>
          {theatre}
        </dialog>
      )}
      {!hints &&
        solution.notes.map((note) => (
          <p key={note} class="note">
            {note}
          </p>
        ))}
      {hints && at === stages.length && solution.hints < solution.steps.length && (
        <p class="note">{solution.unsure ? "Nothing more is forced." : "A limit ended the search for more hints."}</p>
      )}
      {listed.length > 1 && <StepList stages={listed} at={isWhole ? 0 : at} go={go} />}
    </>
  );
}
