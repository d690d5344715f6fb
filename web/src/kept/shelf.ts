// The player's puzzles, each under a key of its own so that two tabs never write over each other's.

import { forget, keep, namesAfter, newId, type Refusal, recall } from "./storage.ts";

/** Where the player is in their game. */
export interface Progress {
  /** The values that this is about. It outlives an edit, so that Undo brings the place back. */
  puzzle: string;
  /** Every move from the start, whether it came from the answer, a hint or the player's hand. */
  made: string[];
  /** How many steps have been seen of an answer that has no moves. */
  step: number;
  /** How far hints or hand moves had led. A run of like steps is split there, since part of it is done. */
  cut: number;
  /** What led here. */
  by?: "answer" | "hints" | "hand";
}

export interface Viewing {
  inFile?: boolean;
  byHand?: boolean;
  isAlone?: boolean;
  scroll?: number;
}

export interface Saved extends Viewing {
  text: string;
  /** When the text or the progress last changed. */
  used: number;
  progress?: Progress;
}

/** What is kept beside a puzzle while there is room. */
const EXTRAS = ["answers", "screenshot"] as const;
export type Extra = (typeof EXTRAS)[number];

export function savedAs(id: string): Saved | undefined {
  const saved = recall<Saved>("localStorage", `puzzle ${id}`);
  return typeof saved?.text === "string" ? saved : undefined;
}

/** Newest first. */
export function shelf(): [id: string, saved: Saved][] {
  const all = namesAfter("puzzle ").map((id): [string, Saved | undefined] => [id, savedAs(id)]);
  return all.filter((pair): pair is [string, Saved] => pair[1] !== undefined).sort(([, a], [, b]) => b.used - a.used);
}

function dropExtras(id: string): void {
  for (const extra of EXTRAS) forget(`${extra} ${id}`);
}

/** Makes room from the extras of the oldest puzzles, those being followed last. A puzzle itself is never dropped. */
function keepMakingRoom(name: string, value: unknown, mayDrop: (saved: Saved) => boolean): Refusal | undefined {
  let refusal = keep("localStorage", name, value);
  if (refusal !== "full") return refusal;
  const oldestFirst = shelf().reverse();
  for (const [id, saved] of oldestFirst.sort(([, a], [, b]) => Number(!!a.progress) - Number(!!b.progress))) {
    if (!mayDrop(saved)) continue;
    dropExtras(id);
    refusal = keep("localStorage", name, value);
    if (!refusal) break;
  }
  return refusal;
}

export const save = (id: string, saved: Saved): Refusal | undefined =>
  keepMakingRoom(`puzzle ${id}`, saved, () => true);

export function saveExtra(id: string, extra: Extra, value: unknown): void {
  forget(`${extra} ${id}`);
  if (value !== undefined && savedAs(id)) keepMakingRoom(`${extra} ${id}`, value, (saved) => !saved.progress);
}

export const extraOf = <T>(id: string, extra: Extra): T | undefined => recall<T>("localStorage", `${extra} ${id}`);

export function discard(id: string): void {
  forget(`puzzle ${id}`);
  dropExtras(id);
}

/** Moves the list `unstuck drafts` onto the shelf. It stays until every draft has arrived. */
export function shelveDrafts(): void {
  const drafts = recall<{ text?: unknown }[]>("localStorage", "drafts");
  if (!Array.isArray(drafts)) return;
  const shelved = new Set(shelf().map(([, { text }]) => text));
  const now = Date.now();
  for (const [age, draft] of [...drafts.entries()].reverse()) {
    const text = draft?.text;
    if (typeof text !== "string" || shelved.has(text)) continue;
    // A draft gives up its room first, since the storage may not hold it twice.
    keep("localStorage", "drafts", drafts.slice(0, age));
    if (save(newId(), { text, used: now - age })) {
      keep("localStorage", "drafts", drafts.slice(0, age + 1));
      return;
    }
  }
  forget("drafts");
}
