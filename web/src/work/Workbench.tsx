// One puzzle: its entry on one side, its answer on the other.

import type { JSX } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { AnswerPane } from "../answer/AnswerPane.tsx";
import { glance, nameIn, titleFor } from "../catalogue.ts";
import type { Values } from "../core/api.ts";
import { type Core, useCore } from "../core/load.ts";
import type { Edit } from "../core/types.ts";
import { keepForOffline } from "../offline.ts";
import { Cuttings } from "../scene/Piece.tsx";
import { useKept } from "../storage.ts";
import { Loading } from "../ui/lazy.tsx";
import { type Draft, useDraft } from "./draft.ts";
import { Entry, type View } from "./Entry.tsx";
import { useSolving } from "./solving.ts";
import { Toolbar } from "./Toolbar.tsx";

const NO_MOVES: string[] = [];

interface Props {
  core: Core;
  /** False while the core that knows this kind is on its way. */
  isReady: boolean;
  draft: Draft;
  values?: Values;
}

function Panes(props: Props): JSX.Element {
  const { core, draft, values } = props;
  // A new name or comment leaves the puzzle as it was, and with it the player's moves and place in the answer.
  const puzzle = useMemo(
    () => (values ? JSON.stringify({ ...values, title: undefined }) : draft.text),
    [values, draft.text],
  );
  const [moves, setMoves] = useKept("moves", puzzle, NO_MOVES);
  const [view, setView] = useState<View>("form");
  const [inForm, setInForm] = useState(true);
  const [cuttings, setCuttings] = useState(new Map<string, string>());
  const solving = useSolving(core.build, props.isReady ? draft.text : undefined, puzzle, moves);
  const hasEnded = Boolean(solving.outcome?.reply);
  useEffect(() => void (hasEnded && keepForOffline()), [hasEnded]);
  const edit = (edits: Edit[], merge?: boolean): void =>
    draft.change((text) => core.ask("edit", text, JSON.stringify(edits)).Ok ?? text, merge);
  return (
    <Cuttings.Provider value={cuttings}>
      <div class="panes">
        <Entry {...props} {...{ edit, view, setView, setInForm, setCuttings }} outcome={solving.outcome} />
        <AnswerPane
          {...{ solving, moves, setMoves, edit }}
          build={core.build}
          inForm={inForm}
          showFile={() => setView("file")}
        />
      </div>
    </Cuttings.Provider>
  );
}

export function Workbench({ opened }: { opened: string }): JSX.Element {
  const draft = useDraft(opened);
  const { text } = draft;
  const wanted = useCore(text);
  // While a changed kind fetches the other core, this one keeps the editor open.
  const last = useRef<Core>(undefined);
  if (typeof wanted === "object") last.current = wanted;
  const core = last.current;
  const values = useMemo(() => core?.ask("values", text).Ok, [core, text]);
  const said = (key: string): string => (typeof values?.[key] === "string" ? values[key].trim() : "");
  const title =
    (values ? said("title") : glance(text, "title")) || titleFor(said("kind").toLowerCase() || nameIn(text));
  useEffect(() => {
    document.title = `${title} · Unstuck`;
  }, [title]);
  return (
    <div class="workbench">
      <div class="heading">
        <h1>{title}</h1>
        <Toolbar draft={draft} title={title} />
      </div>
      {(!core || wanted === "failed") && <Loading failed={wanted === "failed"} />}
      {core && <Panes {...{ core, draft, values }} isReady={core === wanted} />}
    </div>
  );
}
