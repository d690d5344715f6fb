// The outcome, and the three ways to follow it: the whole answer, hints, or play by hand.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { isBlankFile } from "../catalogue.ts";
import type { Build } from "../core/api.ts";
import type { Edit, Fault, Review } from "../core/types.ts";
import { SceneView } from "../scene/SceneView.tsx";
import { useSetting } from "../storage.ts";
import { Choices, More } from "../ui/controls.tsx";
import { counted } from "../ui/words.ts";
import type { Solving } from "../work/solving.ts";
import { HandPlay } from "./HandPlay.tsx";
import { Player } from "./Player.tsx";
import { Question, questionsIn } from "./Question.tsx";
import { Status } from "./Status.tsx";

type Mode = "answer" | "hints" | "play";

interface Props {
  build: Build;
  solving: Solving;
  /** Made by hand. The answer goes on from there. */
  moves: string[];
  setMoves(moves: string[]): void;
  edit(edits: Edit[]): void;
  inForm: boolean;
  showFile(): void;
}

/** The likeliest come first, and the rest are behind "more". */
const FIRST_MENDS = 6;

function Mending({ fault, edit, showFile }: { fault: Fault } & Pick<Props, "edit" | "showFile">): JSX.Element {
  const buttons = fault.mends.map(({ caption, edits }) => (
    <button key={caption} type="button" onClick={() => edit(edits)}>
      {caption}
    </button>
  ));
  return (
    <>
      {fault.place && fault.missing.length === 0 && (
        <button type="button" onClick={showFile}>
          Show line {fault.place.line} of the file
        </button>
      )}
      {fault.mends.length > 0 && (
        <div class="mends">
          <h2>One of these slips would explain it</h2>
          <p class="help">Hold them against the game, and tap the one that is true.</p>
          {buttons.slice(0, FIRST_MENDS)}
          {buttons.length > FIRST_MENDS && (
            <More title={`${buttons.length - FIRST_MENDS} more`}>
              <div class="mends">{buttons.slice(FIRST_MENDS)}</div>
            </More>
          )}
        </div>
      )}
    </>
  );
}

/** Hints go on from the right entries alone, which would show the wrong ones unasked. */
function Mistakes({ review }: { review: Review }): JSX.Element {
  const [askedAbout, setAskedAbout] = useState<Review>();
  return askedAbout === review ? (
    <p class="note">{review.details}</p>
  ) : (
    <button type="button" onClick={() => setAskedAbout(review)}>
      Say which
    </button>
  );
}

export function AnswerPane({ build, solving, moves, setMoves, edit, inForm, showFile }: Props): JSX.Element {
  const { outcome } = solving;
  const [hints, setHints] = useSetting("hints");
  const [wantsPlay, setWantsPlay] = useState(false);
  const { description, reply } = outcome ?? {};
  const isBlank = moves.length === 0 && isBlankFile(outcome?.text);
  const solution = isBlank ? undefined : (reply?.Ok ?? (reply?.Err.status === "invalid" ? undefined : outcome?.best));
  const fault = isBlank || solution ? undefined : reply?.Err;
  const mode: Mode = wantsPlay && description?.playable ? "play" : hints ? "hints" : "answer";
  const choose = (chosen: Mode): void => {
    setWantsPlay(chosen === "play");
    if (chosen !== "play") setHints(chosen === "hints");
  };
  const options: [Mode, string][] = [
    ["answer", "Answer"],
    ["hints", "Hints"],
  ];
  if (description?.playable) options.push(["play", "Play by hand"]);
  const [question] = questionsIn(fault);
  const scene = fault?.scene ?? description?.scene;
  return (
    <div class="answer">
      <Status {...{ solving, solution, fault, isBlank, inForm }} spoils={!hints || Boolean(description?.playable)} />
      <section class="following" aria-label="The answer" aria-busy={solving.isStale}>
        {question && <Question {...{ question, edit }} />}
        <Choices label="Show" bare passing value={mode} options={options} onChange={choose} />
        {mode !== "play" && moves.length > 0 && (
          <p class="row help">
            After your {counted(moves.length, "move")}.
            <button type="button" onClick={() => setMoves([])}>
              Back to the start
            </button>
          </p>
        )}
        {outcome && description && mode === "play" ? (
          <HandPlay {...{ build, moves, setMoves }} text={outcome.text} onSolve={() => choose("answer")} />
        ) : hints && solution?.review?.clean === false ? (
          <Mistakes review={solution.review} />
        ) : outcome && description && solution ? (
          <Player
            {...{ solution, description, hints }}
            subject={JSON.stringify([outcome.puzzle, outcome.moves, solution.steps.length, hints])}
            // A better answer must not take the place of one that is being followed.
            onStep={() => reply || solving.stop()}
            sceneAfter={solving.sceneAfter}
          />
        ) : (
          scene && <SceneView scene={scene} />
        )}
        {fault && !question && <Mending {...{ fault, edit, showFile }} />}
      </section>
    </div>
  );
}
