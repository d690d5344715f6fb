// Asks the core for the catalogue's index, so that a new entry needs no edit to the page.

import type { Plugin } from "vite";
import type { Index } from "../src/catalogue.ts";
import { CARDS } from "./cards.ts";
import { nodeCore } from "./nodeCore.ts";

const MODULE = "virtual:catalogue";

export async function index(): Promise<Index> {
  const ask = await nodeCore();
  const listed = ask("catalogue").map((listing) => ({
    ...listing,
    blank: listing.entry ? ask("blank", listing.name) : null,
    example: ask("example", listing.name),
  }));
  // A kind that has examples but no card is offered under its name.
  const kinds = [...new Set([...CARDS.keys(), ...listed.filter(({ entry }) => !entry).map(({ kind }) => kind)])].map(
    (name) => {
      const blank = ask("blank", name);
      const [title = name, about = ask("form", blank).about, words = ""] = CARDS.get(name) ?? [];
      return { name, title, about, words, blank };
    },
  );
  return { kinds, listed };
}

export function catalogue(): Plugin {
  return {
    name: "catalogue",
    resolveId: (id) => (id === MODULE ? `\0${MODULE}` : undefined),
    load: async (id) => (id === `\0${MODULE}` ? `export default ${JSON.stringify(await index())};` : undefined),
  };
}
