// The puzzle file in a code editor, with the core's complaint in place.

import { defaultKeymap, history, historyKeymap, insertNewlineKeepIndent } from "@codemirror/commands";
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { StateEffect, StateField, type Text, Transaction } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, keymap, lineNumbers, WidgetType } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { type JSX, render } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { Fault } from "../core/types.ts";
import { Prose } from "../ui/Prose.tsx";
import { wordByWord } from "../ui/wordByWord.ts";

const COLOURS = HighlightStyle.define([
  { tag: tags.comment, color: "var(--muted)" },
  { tag: [tags.propertyName, tags.atom], color: "var(--accent-ink)", fontWeight: "600" },
  { tag: tags.number, color: "var(--warm-ink)" },
]);

/** The reason stands below its line, since a finger cannot hover. */
class Complaint extends WidgetType {
  constructor(readonly reason: string) {
    super();
  }

  toDOM(): HTMLElement {
    const note = Object.assign(document.createElement("div"), { className: "complaint", translate: true });
    render(<Prose text={this.reason} />, note);
    return note;
  }
}

const complain = StateEffect.define<DecorationSet>();

const complaints = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (shown, change) => change.effects.find((effect) => effect.is(complain))?.value ?? shown.map(change.changes),
  provide: (field) => EditorView.decorations.from(field),
});

function marksOf(doc: Text, fault: Fault | undefined): DecorationSet {
  if (!fault?.place) return Decoration.none;
  const { column, length } = fault.place;
  const line = doc.line(Math.min(fault.place.line, doc.lines));
  // The core counts characters, and the editor UTF-16 units.
  const after = (characters: number): number => line.from + [...line.text].slice(0, characters).join("").length;
  const [from, to] = [after(column - 1), after(column - 1 + Math.max(1, length))];
  const below = Decoration.widget({ widget: new Complaint(fault.reason), block: true, side: 1 }).range(line.to);
  return Decoration.set(from < to ? [Decoration.mark({ class: "mistake" }).range(from, to), below] : [below], true);
}

interface Props {
  text: string;
  fault?: Fault;
  /** A line to go to, and the call that says it is done. */
  line?: number;
  onFound(): void;
  onChange(text: string, merge: boolean): void;
}

export function Editor(props: Props): JSX.Element {
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const latest = useRef(props);
  latest.current = props;

  useLayoutEffect(() => {
    const goesOn = wordByWord();
    const listener = EditorView.updateListener.of(({ docChanged, changes, transactions, state }) => {
      if (!docChanged) return;
      let inserted = "";
      changes.iterChanges((_from, _to, _start, _end, text) => {
        inserted += text.toString();
      });
      const isTyped = transactions.every((it) => it.isUserEvent("input.type") || it.isUserEvent("delete.backward"));
      const merge = goesOn(inserted, isTyped);
      if (!transactions.some((it) => it.annotation(Transaction.remote))) {
        latest.current.onChange(state.doc.toString(), merge);
      }
    });
    view.current = new EditorView({
      parent: parent.current ?? undefined,
      doc: props.text,
      extensions: [
        lineNumbers(),
        history(),
        keymap.of([{ key: "Enter", run: insertNewlineKeepIndent }, ...defaultKeymap, ...historyKeymap]),
        StreamLanguage.define(toml),
        syntaxHighlighting(COLOURS),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": "Puzzle file", tabindex: "0" }),
        complaints,
        listener,
      ],
    });
    return () => view.current?.destroy();
  }, []);

  useLayoutEffect(() => {
    const doc = view.current?.state.doc;
    if (!doc || doc.toString() === props.text) return;
    const changes = { from: 0, to: doc.length, insert: props.text };
    view.current?.dispatch({ changes, annotations: Transaction.remote.of(true) });
  }, [props.text]);

  useEffect(() => {
    view.current?.dispatch({ effects: complain.of(marksOf(view.current.state.doc, props.fault)) });
  }, [props.fault]);

  useEffect(() => {
    if (!props.line || !view.current) return;
    const { doc } = view.current.state;
    const anchor = doc.line(Math.min(props.line, doc.lines)).from;
    view.current.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
    view.current.focus();
    props.onFound();
  }, [props.line]);

  return <div class="editor" translate={false} ref={parent} />;
}
