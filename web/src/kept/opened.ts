// The puzzle that is open in this tab, kept on the shelf and in the address as it changes.

import { useEffect, useState } from "preact/hooks";
import { isBlankFile } from "../catalogue.ts";
import { addressOf } from "../route.ts";
import { discard, type Saved, save, savedAs, shelf } from "./shelf.ts";
import { newId, type Refusal } from "./storage.ts";
import { amend, goTo, visit } from "./visit.ts";

export interface Opened {
  id: string;
  saved: Saved;
  refusal?: Refusal;
  update(changes: Partial<Saved>): void;
}

function find(text: string): [id: string, saved: Saved] {
  const { puzzle = "", used = 0 } = visit();
  const own = savedAs(puzzle);
  // The shelf is ahead of the address after an edit made on leaving, and behind it when the storage is full.
  if (own && own.used >= used) return [puzzle, own];
  return shelf().find(([, saved]) => saved.text === text) ?? [newId(), { text, used: Date.now() }];
}

let hasAskedToPersist = false;

function open(text: string, redraw: () => void): Opened {
  const [id, saved] = find(text);
  const visitId = visit().id;
  let shelved = savedAs(id)?.text;

  function shelve(changes: Partial<Saved>): void {
    const stored = savedAs(opened.id);
    const isOwn = stored !== undefined && stored.text === shelved;
    if (changes.used === undefined && !isOwn) return;
    // Another tab has edited it, so now there are two puzzles.
    if (stored && !isOwn) opened.id = newId();
    if (isBlankFile(opened.saved.text) && !opened.saved.progress) {
      discard(opened.id);
      return;
    }
    opened.refusal = save(opened.id, isOwn && !opened.refusal ? { ...stored, ...changes } : opened.saved);
    if (!opened.refusal) shelved = opened.saved.text;
  }

  function showInAddress(): void {
    const { link, text } = addressOf(opened.saved.text);
    if (visit().id === visitId) amend({ puzzle: opened.id, used: opened.saved.used, text }, link);
  }

  const opened: Opened = {
    id,
    saved,
    update(given) {
      const isWork = "text" in given || "progress" in given;
      const changes = isWork ? { ...given, used: Date.now() } : given;
      opened.saved = { ...opened.saved, ...changes };
      shelve(changes);
      if ("text" in given || visit().puzzle !== opened.id) showInAddress();
      if (isWork && !hasAskedToPersist) {
        hasAskedToPersist = true;
        void navigator.storage?.persist?.();
      }
      if (!("scroll" in given)) redraw();
    },
  };
  opened.saved = { ...saved, used: Date.now() };
  shelve({ used: opened.saved.used });
  showInAddress();
  return opened;
}

export function useOpened(text: string): Opened {
  const [, setDrawn] = useState(0);
  const [opened] = useState(() => open(text, () => setDrawn((drawn) => drawn + 1)));
  return opened;
}

/** Whether the answer fills the screen. That is an entry in the history, so Back leads to the form. */
export function useAlone(opened: Opened): [boolean, (isAlone: boolean) => void] {
  const [visitId] = useState(visit().id);
  const change = (isAlone: boolean): void => {
    if (isAlone === Boolean(visit().isAlone)) return;
    if (isAlone) goTo(location.href, { ...visit(), isAlone });
    else history.back();
  };
  useEffect(() => {
    const follow = (): void => void (visit().id === visitId && opened.update({ isAlone: visit().isAlone }));
    addEventListener("popstate", follow);
    if (opened.saved.isAlone) change(true);
    else follow();
    return () => removeEventListener("popstate", follow);
  }, []);
  return [Boolean(opened.saved.isAlone), change];
}
