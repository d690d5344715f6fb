// The two ways to enter a puzzle: its kind's form, and its file.

import type { FunctionComponent, JSX } from "preact";
import { useErrorBoundary, useLayoutEffect } from "preact/hooks";
import type { Values } from "../core/api.ts";
import type { Core } from "../core/load.ts";
import type { Edit } from "../core/types.ts";
import { Examples } from "../forms/Examples.tsx";
import type { FormProps } from "../forms/form.ts";
import { LockForm } from "../forms/LockForm.tsx";
import { Choices, More, TextField } from "../ui/controls.tsx";
import { lazy } from "../ui/lazy.tsx";
import { Drafting } from "../ui/wayBack.ts";
import type { Draft } from "./draft.ts";
import type { Outcome } from "./solving.ts";

export type View = "form" | "file";

const Editor = lazy(async () => (await import("./Editor.tsx")).Editor);

const FORMS = new Map<string, FunctionComponent<FormProps>>([
  ["lock", LockForm],
  ["dials", lazy(async () => (await import("../forms/DialsForm.tsx")).DialsForm)],
  ["tiles", lazy(async () => (await import("../forms/TilesForm.tsx")).TilesForm)],
  ["blocks", lazy(async () => (await import("../forms/BlocksForm.tsx")).BlocksForm)],
  ["tiling", lazy(async () => (await import("../forms/TilingForm.tsx")).TilingForm)],
  ["logic", lazy(async () => (await import("../forms/TextForms.tsx")).LogicForm)],
  ["quiz", lazy(async () => (await import("../forms/TextForms.tsx")).QuizForm)],
  ["equations", lazy(async () => (await import("../forms/EquationsForm.tsx")).EquationsForm)],
  ["bilge", lazy(async () => (await import("../forms/BilgeForm.tsx")).BilgeForm)],
  ["rules", lazy(async () => (await import("../forms/RulesForm.tsx")).RulesForm)],
]);

interface Props {
  core: Core;
  draft: Draft;
  kind: string;
  values?: Values;
  isReady: boolean;
  outcome?: Outcome;
  view: View;
  setView(view: View): void;
  edit(edits: Edit[], merge?: boolean): void;
  setCuttings(cuttings: Map<string, string>): void;
}

export function Entry(props: Props): JSX.Element {
  const { core, draft, kind, values, isReady, outcome, view, setView, edit, setCuttings } = props;
  const { text } = draft;
  // A form throws where the file holds what it cannot show, so that it never writes over that.
  const [unfit, tryAgain] = useErrorBoundary();
  useLayoutEffect(() => tryAgain, [text]);
  const Form = values && !unfit ? FORMS.get(kind) : undefined;
  const set: FormProps["set"] = (changes, merge) =>
    edit(
      Object.entries(changes).map(([key, value]) => ({ path: [key], value }) as Edit),
      merge,
    );
  const { Ok: solution, Err: fault } = outcome?.reply ?? {};
  const { readings, categories } = solution ?? fault ?? {};
  const type = (typed: string, merge: boolean): void => {
    setView("file");
    draft.change(typed, merge);
  };
  return (
    <section class="entry" aria-label="The puzzle">
      <Choices<View>
        label="Enter it by"
        bare
        value={Form ? view : "file"}
        onChange={setView}
        options={[
          ["form", "Form"],
          ["file", "File"],
        ]}
      />
      {!Form && view === "form" && (
        <p class="help">The form cannot show this file as it stands, so here is its text.</p>
      )}
      {(!Form || view === "file") && (
        <Editor text={text} fault={outcome?.text === text ? fault : undefined} onChange={type} />
      )}
      {Form && values && view === "form" && isReady && (
        <div class="stack" key={kind}>
          <Drafting.Provider value={draft}>
            <Form
              {...{ core, text, values, set, edit, readings, categories, setCuttings }}
              replace={draft.change}
              showFile={() => setView("file")}
            />
          </Drafting.Provider>
          {kind !== "rules" && (
            <More title="Start from an example">
              <Examples kind={kind} onChoose={draft.change} />
            </More>
          )}
          <TextField
            label="Name"
            placeholder="Optional: the game and the place"
            value={String(values.title ?? "")}
            onChange={(title) => set({ title: title || null })}
          />
        </div>
      )}
    </section>
  );
}
