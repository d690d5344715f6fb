import { useRef } from "preact/hooks";

/** The angle that looks the same as `degrees` and is nearest to the last one, so that a turn takes the short way round. */
export function useNearestAngle(degrees: number): number {
  const angle = useRef(degrees);
  angle.current = degrees + 360 * Math.round((angle.current - degrees) / 360);
  return angle.current;
}
