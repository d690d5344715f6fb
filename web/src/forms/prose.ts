// Fields that a player sees as one text of many lines, whether the file has that or a list of the lines.

import type { FieldShape, JsonValue } from "../core/types.ts";

export interface Prose {
  text: string;
  placeholder?: string;
  /** The field's value for another text. The file keeps its way of giving it. */
  valueFor(text: string): JsonValue;
}

export const isTextList = (shape?: FieldShape): boolean => shape?.type === "list" && shape.item.type === "text";

const onOneLine = (line: JsonValue): string =>
  String(line ?? "")
    .trim()
    .replace(/\s*\n\s*/g, " ");

export function proseIn(shape: FieldShape, value: JsonValue): Prose | undefined {
  if (shape.type === "text" && shape.lines) {
    return { text: String(value ?? ""), placeholder: shape.placeholder, valueFor: (text) => text };
  }
  if (shape.type !== "either") return undefined;
  const [whole, ...others] = shape.options.map((known) => known.shape).filter((known) => !isTextList(known));
  if (whole?.type !== "text" || !whole.lines || others.length > 0) return undefined;
  const { option = 0, value: given = null } = (value ?? {}) as { option?: number; value?: JsonValue };
  const isList = isTextList(shape.options[option]?.shape);
  return {
    text: Array.isArray(given) ? given.map(onOneLine).join("\n") : String(given ?? ""),
    placeholder: whole.placeholder,
    valueFor: (text) => ({ option, value: isList ? text.split("\n").map(onOneLine).filter(Boolean) : text }),
  };
}
