// The puzzle file's text, which is the page's only state about a puzzle.

import { useState } from "preact/hooks";
import { nameIn } from "../catalogue.ts";
import { showInAddress } from "../route.ts";
import { keepDraft } from "../storage.ts";

const MOST_UNDONE = 200;

export interface Draft {
  text: string;
  /** The text with the changes since the last render. */
  latest(): string;
  canUndo: boolean;
  /** `merge` makes it one change with the last, as the letters of a word or the cells of a stroke are. */
  change(next: string | ((text: string) => string), merge?: boolean): void;
  undo(): void;
}

export function useDraft(opened: string): Draft {
  // Changed in place, so that two edits between renders build on each other.
  const [history] = useState([opened]);
  const [text, setText] = useState(opened);
  const latest = (): string => history.at(-1) ?? opened;
  const publish = (): void => {
    setText(latest());
    showInAddress(latest());
    keepDraft(nameIn(latest()), latest());
  };
  return {
    text,
    latest,
    canUndo: history.length > 1,
    change(next, merge = false) {
      const changed = typeof next === "string" ? next : next(latest());
      if (changed === latest()) return;
      if (merge && history.length > 1) history.pop();
      if (history.push(changed) > MOST_UNDONE) history.shift();
      publish();
    },
    undo() {
      if (history.length > 1) history.pop();
      publish();
    },
  };
}
