import { HAS_WEBASSEMBLY } from "./core/load.ts";

/** Fetches the rest of the site in the background. Call it once the visitor has what they came for. */
export function keepForOffline(): void {
  const script = `service-worker.js${HAS_WEBASSEMBLY ? "" : "?translated"}`;
  // Private windows and plain http have no service workers; the page then works online only.
  navigator.serviceWorker?.register(script).catch(() => {});
}
