// Reading and solving on the page, against the command on one thread. Build that first: `cargo build --profile dist`.

import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { example, link, test } from "../tests/page.ts";

const COMMAND = process.env.UNSTUCK ?? "../target/dist/unstuck";
const CASES = process.env.CASES ?? "../../shared/cases";
const SOLVE = ["solve", "-", "--json", "--explain", "--threads", "1"];
const SOLVES = 6;

const EXAMPLES = ["klotski", "water-sort", "breach-protocol", "sudoku"];
/** Longer searches, from the outside cases where those stand beside the checkout. */
const OUTSIDE = [
  ["lock", "12 plates, 171547776771"],
  ["dials", "Lights Out 19x19, all on"],
  ["fifteen-slow", "Korf 100"],
  ["blocks-slow", "Layton: The Diabolical Box"],
  ["rules", "Hanoi, 12 discs"],
  ["tiling", "20x20, a hundred pieces"],
  ["logic", "the zebra puzzle"],
  ["quiz", "Self-Referential Aptitude Test"],
];

function outside([set, name]) {
  const cases = readFileSync(join(CASES, `${set}.jsonl`), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  return [name, cases.find((known) => known.name === name).puzzle];
}

const PUZZLES = [
  ...EXAMPLES.map((name) => [name, example(name)]),
  ["bilge, a fixed amount of thought", `work = 5000\n${example("bilge")}`],
  ...(existsSync(CASES) ? OUTSIDE.map(outside) : []),
];

function timed(args, options = {}) {
  const began = performance.now();
  execFileSync(COMMAND, args, { maxBuffer: Infinity, ...options });
  return performance.now() - began;
}

/** Less the time that the command takes to start. The first solve has no cached tables, like a fresh page. */
function natively(text) {
  const cache = mkdtempSync(join(tmpdir(), "unstuck-"));
  const options = { input: text, env: { ...process.env, XDG_CACHE_HOME: cache } };
  const times = Array.from({ length: SOLVES }, () => timed(SOLVE, options));
  const start = Math.min(...Array.from({ length: 10 }, () => timed(["--version"], { input: "" })));
  rmSync(cache, { recursive: true });
  return times.map((time) => time - start);
}

/** A call that does nothing goes ahead of `describe` and `solve`, and its reply shows that the worker has started. */
function timeWorkers() {
  window.times = [];
  window.Worker = class extends Worker {
    postMessage(order) {
      if (order.call === "describe") {
        const replies = [];
        this.addEventListener(
          "message",
          (event) => {
            if (!event.data.reply) return;
            replies.push(performance.now());
            if (replies.length === 1) event.stopImmediatePropagation();
            if (replies.length === 3) window.times.push(replies[2] - replies[0]);
          },
          { capture: true },
        );
        super.postMessage({ call: "values", args: [""] });
      }
      super.postMessage(order);
    }
  };
}

async function onThePage(browser, baseURL, text) {
  const page = await browser.newPage({ serviceWorkers: "block", reducedMotion: "reduce" });
  await page.addInitScript(timeWorkers);
  for (let solve = 0; solve < SOLVES; solve++) {
    await page.goto(new URL(link(text + "\n".repeat(solve)), baseURL).href);
    await page.waitForFunction((solve) => window.times.length > solve, solve, { polling: 300, timeout: 0 });
  }
  const times = await page.evaluate(() => window.times);
  await page.close();
  return times;
}

test("the page against the command", async ({ browser, baseURL }) => {
  const rows = ["| Puzzle | Command | Page | Ratio | First solve | Ratio |", "| --- | --- | --- | --- | --- | --- |"];
  for (const [name, text] of PUZZLES) {
    const [[nativeFirst, ...native], [first, ...later]] = [natively(text), await onThePage(browser, baseURL, text)];
    const [command, page] = [Math.min(...native), Math.min(...later)];
    const beside = (time, peer) => `${time.toFixed(0)} ms | ${(time / peer).toFixed(1)}×`;
    rows.push(`| ${name} | ${command.toFixed(0)} ms | ${beside(page, command)} | ${beside(first, nativeFirst)} |`);
  }
  console.log(rows.join("\n"));
});
