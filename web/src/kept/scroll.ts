import { useLayoutEffect } from "preact/hooks";

const RESTING_MILLISECONDS = 100;

/** Scrolls back to `top` as the screen's parts arrive, until the player takes over, and reports where they go. */
export function useKeptScroll(top: number, onScroll: (top: number) => void): void {
  useLayoutEffect(() => {
    const listening = new AbortController();
    let [isReturning, last] = [top > 0, top];
    let timer: ReturnType<typeof setTimeout> | undefined;
    const growth = new ResizeObserver(() => isReturning && scrollTo(0, top));
    growth.observe(document.body);
    scrollTo(0, top);
    const takeOver = (): void => {
      isReturning = false;
    };
    const report = (): void => {
      if (timer !== undefined) onScroll(last);
      clearTimeout(timer);
      timer = undefined;
    };
    const scrolled = (): void => {
      const reachable = Math.min(top, document.documentElement.scrollHeight - innerHeight);
      if (Math.abs(scrollY - reachable) > innerHeight / 2) takeOver();
      if (isReturning) return;
      last = scrollY;
      clearTimeout(timer);
      timer = setTimeout(report, RESTING_MILLISECONDS);
    };
    for (const type of ["pointerdown", "wheel", "keydown"]) addEventListener(type, takeOver, listening);
    addEventListener("scroll", scrolled, listening);
    addEventListener("pagehide", report, listening);
    return () => {
      report();
      listening.abort();
      growth.disconnect();
    };
  }, []);
}
