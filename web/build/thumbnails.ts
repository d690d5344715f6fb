// Asks the core for every puzzle's thumbnail, so that the home screen can show them without loading the core.

import type { Plugin } from "vite";
import { nodeCore } from "./nodeCore.ts";

const MODULE = "virtual:thumbnails";

const figures = async (): Promise<unknown> => (await nodeCore())("thumbnails");

export function thumbnails(): Plugin {
  return {
    name: "thumbnails",
    resolveId: (id) => (id === MODULE ? `\0${MODULE}` : undefined),
    load: async (id) => (id === `\0${MODULE}` ? `export default ${JSON.stringify(await figures())};` : undefined),
  };
}
