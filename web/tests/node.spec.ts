// The core as WebAssembly, without a browser.

import { nodeCore } from "../build/nodeCore.ts";
import { example, expect, test } from "./page.ts";

for (const build of ["small", "full"]) {
  test(`the ${build} core solves a lock in Node`, async () => {
    const ask = await nodeCore(build);
    const answer = ask("solve", example("gothic-lock"), "[]", 64);
    expect(answer).toMatchObject({ summary: "11 moves", shortest: true });
    const moves = JSON.stringify(answer.steps.map((step) => step.name));
    expect(ask("play", example("gothic-lock"), moves).solved).toBe(true);
    expect(ask("form", example("gothic-lock")).kind).toBe("lock");
  });
}
