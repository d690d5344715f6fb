// Asks the core for every puzzle's thumbnail, so that the home screen can show them without loading the core.

import { readFileSync } from "node:fs";
import type { Plugin } from "vite";

const MODULE = "virtual:thumbnails";

async function figures(): Promise<unknown> {
  const folder = new URL("../pkg/full/", import.meta.url);
  Object.assign(globalThis, { unstuckHost: { now: () => performance.now(), report() {} } });
  const binding = await import(new URL("core_bg.js", folder).href);
  const module = await WebAssembly.compile(readFileSync(new URL("core_bg.wasm", folder)));
  binding.__wbg_set_wasm((await WebAssembly.instantiate(module, { "./core_bg.js": binding })).exports);
  const reply = JSON.parse(binding.thumbnails());
  if (reply.Err) throw new Error(`A thumbnail cannot be drawn: ${reply.Err.reason}`);
  return reply.Ok;
}

export function thumbnails(): Plugin {
  return {
    name: "thumbnails",
    resolveId: (id) => (id === MODULE ? `\0${MODULE}` : undefined),
    load: async (id) => (id === `\0${MODULE}` ? `export default ${JSON.stringify(await figures())};` : undefined),
  };
}
