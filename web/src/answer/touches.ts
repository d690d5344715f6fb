// Tells taps on a picture from drags across it.

import type { HTMLAttributes } from "preact";
import { useRef } from "preact/hooks";
import { idsAt } from "../scene/SceneView.tsx";

/** A finger wobbles this far in a tap. */
const TAP_PIXELS = 10;

/** What lies under a finger, and where that is in the picture's own units, which on a grid are cells. */
export interface Touched {
  ids: string[];
  x: number;
  y: number;
}

interface Grip {
  began: PointerEvent;
  drawing: SVGSVGElement | null;
  piece: SVGElement | null;
}

function touchedBy(event: PointerEvent, target: EventTarget | null, drawing: SVGSVGElement | null): Touched {
  const box = drawing?.getBoundingClientRect();
  const view = drawing?.viewBox.baseVal;
  if (!box || !view) return { ids: idsAt(target), x: 0, y: 0 };
  const unit = view.width / box.width;
  const [x, y] = [view.x + (event.clientX - box.left) * unit, view.y + (event.clientY - box.top) * unit];
  return { ids: idsAt(target), x, y };
}

export function useTouches(
  onTap: (at: Touched) => void,
  onDrag: (from: Touched, to: Touched) => void,
): HTMLAttributes<HTMLDivElement> {
  const grip = useRef<Grip>(undefined);
  const letGo = (): void => {
    grip.current?.piece?.style.removeProperty("translate");
    grip.current = undefined;
  };
  const ends = ({ began, drawing }: Grip, event: PointerEvent): [Touched, Touched] => [
    touchedBy(began, began.target, drawing),
    touchedBy(event, document.elementFromPoint(event.clientX, event.clientY), drawing),
  ];
  return {
    onPointerDown(began) {
      letGo();
      if (began.button !== 0 || !began.isPrimary) return;
      const target = began.target as Element;
      grip.current = { began, drawing: target.closest("svg"), piece: target.closest(".slide") };
      target.setPointerCapture(began.pointerId);
    },
    onPointerMove(event) {
      if (!grip.current?.piece) return;
      const [from, to] = ends(grip.current, event);
      const down = grip.current.drawing?.classList.contains("plates") ? 0 : to.y - from.y;
      grip.current.piece.style.translate = `${to.x - from.x}px ${down}px`;
    },
    onPointerUp(event) {
      const held = grip.current;
      letGo();
      if (!held) return;
      const [from, to] = ends(held, event);
      if (Math.hypot(event.clientX - held.began.clientX, event.clientY - held.began.clientY) < TAP_PIXELS) onTap(from);
      else onDrag(from, to);
    },
    onPointerCancel: letGo,
  };
}
