// Carries what is half typed in a one-line field over a reload.

import { keep, recall } from "./storage.ts";

interface LastEdit {
  from: string;
  to: string;
}

/** Call it before the address is read. */
export function keepTypingOverReloads(): void {
  const last = recall<LastEdit>("sessionStorage", "last edit");
  const [visit] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  if (visit?.type === "reload" && last?.from === location.hash) history.replaceState(null, "", last.to);
  // Leaving a field makes its edit, but by then the browser has chosen which address to reload.
  addEventListener("beforeunload", () => {
    const from = location.hash;
    (document.activeElement as HTMLElement | null)?.blur();
    keep("sessionStorage", "last edit", location.hash === from ? null : { from, to: location.hash });
  });
}
