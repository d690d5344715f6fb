// Opening and saving puzzle files.

import { MOST_BYTES } from "../route.ts";

/** Reads a file as editors save it: UTF-8, UTF-16 with a byte-order mark, or Windows' own code page. */
export async function textOf(file: File): Promise<string> {
  const bytes = new Uint8Array(await file.slice(0, MOST_BYTES).arrayBuffer());
  const marked = bytes[0] === 0xff ? "utf-16le" : bytes[0] === 0xfe ? "utf-16be" : "utf-8";
  try {
    return new TextDecoder(marked, { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

export function download(text: string, title: string): void {
  const name = (title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["puzzle"]).join("-").slice(0, 60);
  const href = URL.createObjectURL(new Blob([text], { type: "application/toml" }));
  Object.assign(document.createElement("a"), { href, download: `${name}.toml` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
