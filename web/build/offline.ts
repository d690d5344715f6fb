// Writes the service worker, with the list of this build's files.

import { readdirSync, readFileSync } from "node:fs";
import { type Plugin, transformWithOxc } from "vite";
import { digest } from "./digest.ts";

export function offline(): Plugin {
  return {
    name: "offline",
    enforce: "post",
    async generateBundle(_, bundle) {
      const contents = Object.values(bundle).map((file) => (file.type === "asset" ? file.source : file.code));
      const copied = readdirSync(new URL("../public", import.meta.url));
      contents.push(...copied.map((name) => readFileSync(new URL(`../public/${name}`, import.meta.url))));
      const files = [...Object.keys(bundle), ...copied];
      const source = readFileSync(new URL("../src/service-worker.ts", import.meta.url), "utf8");
      const { code } = await transformWithOxc(source, "service-worker.ts");
      const site = JSON.stringify({ version: digest(contents), files });
      this.emitFile({ type: "asset", fileName: "service-worker.js", source: `const SITE = ${site};\n${code}` });
    },
  };
}
