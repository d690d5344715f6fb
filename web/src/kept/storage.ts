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

/** Why something could not be stored. */
export type Refusal = "full" | "off";

export function keep(store: Store, name: string, value: unknown): Refusal | undefined {
  try {
    window[store].setItem(`unstuck ${name}`, JSON.stringify(value));
    return undefined;
  } catch (error) {
    return (error as DOMException).name === "QuotaExceededError" ? "full" : "off";
  }
}

/** The rest of each name in `localStorage` that begins so. */
export function namesAfter(start: string): string[] {
  const prefix = `unstuck ${start}`;
  try {
    return Object.keys(localStorage).flatMap((key) => (key.startsWith(prefix) ? [key.slice(prefix.length)] : []));
  } catch {
    return [];
  }
}

export function forget(name: string): void {
  if (namesAfter(name).includes("")) localStorage.removeItem(`unstuck ${name}`);
}

export const newId = (): string => crypto.getRandomValues(new BigUint64Array(1))[0]?.toString(36) ?? "";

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
