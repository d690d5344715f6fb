// Long searches, crashes, no network, no storage and no WebAssembly.

import { gzipSync } from "node:zlib";
import { button, choice, ENDLESS, enter, example, expect, FIVE_BY_FIVE, fileOf, link, status, test } from "./page.ts";

test("a long search shows progress, leaves the page free, and stops when told", async ({ page }) => {
  await page.goto(link(ENDLESS));
  await expect(page.locator(".progress")).toContainText(/\d/);
  await choice(page, "Hints").click();
  const ended = Promise.race(page.workers().map((worker) => worker.waitForEvent("close")));
  await button(page, "Stop").click();
  await expect(status(page)).toContainText("You stopped the search");
  await ended;
  await button(page, "Search again").click();
  await expect(status(page)).toContainText("Searching");
  await enter(page, "n", -1);
  await expect(status(page)).toContainText("0 moves");
});

test("following the best answer so far stops the search, and keeps that answer", async ({ page }) => {
  await page.goto(link(FIVE_BY_FIVE));
  await expect(status(page)).toContainText("The best so far");
  await button(page, "Next").click();
  await expect(status(page)).toContainText(/^\d+ moves You stopped/);
  await expect(page.locator(".following .group.active, .following .marked.active").first()).toBeVisible();
});

test("the memory limit ends a search and loses no input", async ({ page }) => {
  await page.addInitScript(() => Object.defineProperty(navigator, "deviceMemory", { value: 0.125 }));
  const text = ENDLESS.replace("range(5000)", "range(1)");
  await page.goto(link(text));
  await expect(status(page)).toContainText("memory limit of 16 MB");
  expect(fileOf(page)).toBe(text);
});

test("a crashed worker loses no input, and the next one works", async ({ page }) => {
  const crash = "onmessage = () => { throw new WebAssembly.RuntimeError('unreachable'); };";
  await page.route("**/worker-*.js", (route) => route.fulfill({ contentType: "text/javascript", body: crash }), {
    times: 1,
  });
  await page.goto(link(example("gothic-lock")));
  await expect(status(page)).toContainText("crashed");
  await button(page, "Search again").click();
  await expect(status(page)).toContainText("11 moves");
});

test("it works where storage is refused", async ({ page }) => {
  await page.addInitScript(() => {
    Storage.prototype.getItem = Storage.prototype.setItem = () => {
      throw new DOMException("Refused", "SecurityError");
    };
  });
  await page.goto(link(example("pitchers")));
  await enter(page, "Name", "Jugs");
  await button(page, "Next").click();
  await expect(page.getByText("Step 1 of 9")).toBeVisible();
});

test("without WebAssembly, the JavaScript build solves", async ({ page }) => {
  await page.addInitScript(() => delete window.WebAssembly);
  const fetched = [];
  page.on("request", (request) => fetched.push(request.url()));
  for (const [name, outcome] of [
    ["gothic-lock", "11 moves"],
    ["pitchers", "9 moves"],
  ]) {
    await page.goto(link(example(name)));
    await expect(status(page)).toContainText(outcome);
  }
  expect(fetched.filter((url) => url.endsWith(".wasm"))).toEqual([]);
});

for (const [hasVectors, build] of [
  [true, "bilge"],
  [false, "full"],
]) {
  test(`${hasVectors ? "with" : "without"} vector instructions, the ${build} build solves Bilge`, async ({ page }) => {
    const refuseVectors = () => {
      WebAssembly.Module = new Proxy(WebAssembly.Module, {
        construct: (Module, [bytes]) => new Module(bytes.includes(253) ? Uint8Array.of() : bytes),
      });
    };
    if (!hasVectors) await page.addInitScript(refuseVectors);
    const fetched = [];
    page.on("request", (request) => fetched.push(request.url()));
    await page.goto(link(example("bilge")));
    await expect(status(page)).toContainText(/swap r\d+c\d/i);
    expect(fetched.filter((url) => url.endsWith(".wasm"))).toEqual([expect.stringContaining(`/${build}-`)]);
  });
}

test("the first lock takes under 600 KB, all of it from the site itself", async ({ page, context, baseURL }) => {
  const fetched = new Set();
  context.on("request", (request) => fetched.add(request.url().split("#")[0]));
  await page.goto("./");
  await page.getByRole("link", { name: "three-plate lock" }).click();
  await expect(status(page)).toContainText("11 moves");
  expect([...fetched].filter((url) => !url.startsWith(baseURL))).toEqual([]);
  let bytes = 0;
  for (const url of fetched) bytes += gzipSync(await (await context.request.get(url)).body()).length;
  console.log(`${Math.round(bytes / 1000)} KB, gzipped, in ${fetched.size} files`);
  expect(bytes).toBeLessThan(600_000);
});

test.describe("with a service worker", () => {
  test.use({ serviceWorkers: "allow" });

  test("after one lock, every part works offline", async ({ page, context }) => {
    await page.goto(link(example("gothic-lock")));
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    await (await context.newCDPSession(page)).send("Network.clearBrowserCache");
    await context.setOffline(true);
    await context.route("**", (route) => route.abort());
    const later = await context.newPage();
    await later.goto(link(example("klotski")));
    await expect(status(later)).toContainText("81 moves");
    await choice(later, "File").click();
    await expect(later.getByLabel("Puzzle file", { exact: true })).toContainText("HAAI");
  });
});
