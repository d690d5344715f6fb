// A scene in a frame of fixed size, so that the buttons below stay where the thumb is.

import type { HTMLAttributes, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Scene } from "../core/types.ts";
import { SceneView } from "../scene/SceneView.tsx";

/** A table is scrolled rather than made smaller than this. */
const LEAST_TABLE_SCALE = 0.8;
const LEAST_SCALE = 0.35;

interface Props extends Omit<HTMLAttributes<HTMLDivElement>, "ref"> {
  scene?: Scene;
  before?: (Scene | undefined)[];
  /** The step's own picture is still on its way. */
  isBehind?: boolean;
}

/** Scrolls the frame and a table within it, but never the page. */
function showMarkedCell(frame: HTMLElement): void {
  const cell = frame.querySelector("td:is(.active, .fault)");
  if (!cell) return;
  for (const scroller of [cell.closest(".table") as HTMLElement, frame]) {
    const [inner, outer] = [cell.getBoundingClientRect(), scroller.getBoundingClientRect()];
    const scale = outer.width / scroller.offsetWidth;
    if (inner.left < outer.left || inner.right > outer.right) {
      scroller.scrollLeft += (inner.left + inner.right - outer.left - outer.right) / 2 / scale;
    }
    if (inner.top < outer.top || inner.bottom > outer.bottom) {
      scroller.scrollTop += (inner.top + inner.bottom - outer.top - outer.bottom) / 2 / scale;
    }
  }
}

function fit(frame: HTMLElement, content: HTMLElement): void {
  const least = content.querySelector(".table") ? LEAST_TABLE_SCALE : LEAST_SCALE;
  const scale = Math.max(least, Math.min(1, frame.clientHeight / content.offsetHeight));
  content.style.scale = String(scale);
  content.style.marginBottom = `${Math.floor((scale - 1) * content.offsetHeight)}px`;
  frame.classList.toggle("scrolls", scale === least);
  showMarkedCell(frame);
}

export function Picture({ scene, before, isBehind, ...rest }: Props): JSX.Element {
  const frame = useRef<HTMLDivElement>(null);
  const content = useRef<HTMLDivElement>(null);
  const refit = (): void => void (frame.current && content.current && fit(frame.current, content.current));
  useLayoutEffect(refit, [scene]);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(refit);
    for (const { current } of [frame, content]) if (current) observer.observe(current);
    return () => observer.disconnect();
  }, []);
  return (
    <div class="picture" ref={frame} aria-busy={isBehind} {...rest}>
      <div ref={content}>{scene && <SceneView {...{ scene, before }} />}</div>
    </div>
  );
}
