// A one-line field makes its edit when it is left. A page that is hidden may never come back to leave it.

export function keepHalfTyped(): void {
  let typedIn: EventTarget | null = null;
  const commit = (): void => void typedIn?.dispatchEvent(new Event("change", { bubbles: true }));
  addEventListener("input", (event) => {
    typedIn = event.target;
  });
  const committed = (): void => {
    typedIn = null;
  };
  addEventListener("change", committed, true);
  addEventListener("pagehide", commit);
  addEventListener("popstate", commit);
  document.addEventListener("visibilitychange", () => document.hidden && commit());
}
