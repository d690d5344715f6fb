import { defineConfig } from "vite";
import { catalogue } from "./build/catalogue.ts";
import { core } from "./build/core.ts";
import { offline } from "./build/offline.ts";
import { thumbnails } from "./build/thumbnails.ts";

export default defineConfig({
  // Relative addresses, so that the site works under any sub-path.
  base: "./",
  plugins: [core(), catalogue(), thumbnails(), offline()],
  worker: { format: "es" },
  build: { assetsInlineLimit: 0 },
});
