// Browser storage, which may be switched off or full; the page works without it.

import { useState } from "preact/hooks";

type Store = "localStorage" | "sessionStorage";

export function recall<T>(store: Store, name: string): T | undefined {
  try {
    return JSON.parse(window[store].getItem(`unstuck ${name}`) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

export function keep(store: Store, name: string, value: unknown): void {
  try {
    window[store].setItem(`unstuck ${name}`, JSON.stringify(value));
  } catch {
    // The address still holds the puzzle.
  }
}

/** The last file that was edited of each kind or named puzzle, newest first. */
export function drafts(): { kind: string; text: string }[] {
  const kept = recall("localStorage", "drafts");
  return Array.isArray(kept) ? kept.filter((draft) => typeof draft?.text === "string") : [];
}

export function keepDraft(kind: string, text: string): void {
  keep("localStorage", "drafts", [{ kind, text }, ...drafts().filter((draft) => draft.kind !== kind)]);
}

/** A switch that stays as the player left it. */
export function useSetting(name: "hints" | "speech"): [boolean, (on: boolean) => void] {
  const [isOn, setOn] = useState(() => recall("localStorage", name) === true);
  const change = (on: boolean): void => {
    keep("localStorage", name, on);
    setOn(on);
  };
  return [isOn, change];
}

/** State that outlives a reload of this tab, and starts afresh whenever its subject changes. */
export function useKept<T>(name: string, subject: string, fresh: T): [T, (value: T) => void] {
  const [kept, setKept] = useState(() => recall<{ subject: string; value: T }>("sessionStorage", name));
  const change = (value: T): void => {
    keep("sessionStorage", name, { subject, value });
    setKept({ subject, value });
  };
  return [kept?.subject === subject ? kept.value : fresh, change];
}
