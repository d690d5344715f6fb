// Shrinking a board or changing a layout drops what was entered. Setting the control back brings it back.

import { createContext } from "preact";
import { useContext, useRef } from "preact/hooks";
import type { Draft } from "../work/draft.ts";

export const Drafting = createContext<Draft | undefined>(undefined);

/** Like `onChange`, but a return to an earlier value, with no other edit since, restores the file of that time. */
export function useWayBack<T>(value: T | null, onChange: (value: T) => void): (value: T) => void {
  const draft = useContext(Drafting);
  const trail = useRef({ texts: new Map<T | null, string>(), end: "" }).current;
  if (!draft) return onChange;
  return (chosen) => {
    const before = draft.latest();
    if (before !== trail.end) trail.texts.clear();
    trail.texts.set(value, before);
    onChange(chosen);
    const earlier = trail.texts.get(chosen);
    if (earlier !== undefined) draft.change(earlier, draft.latest() !== before);
    trail.end = draft.latest();
  };
}
