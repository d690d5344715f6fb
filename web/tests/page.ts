// What the tests share. Any uncaught error on the page fails its test.

import { readFileSync } from "node:fs";
import { test as base, expect } from "@playwright/test";
import { nodeCore } from "../build/nodeCore.ts";

export { expect };

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

/** Its states never end, and none is the goal. */
export const ENDLESS = `kind = "rules"
goal = "n < 0"
[state]
n = 0
[[move]]
name = "count"
do = '''
total = 0
for i in range(5000):
    total = (total * 31 + i + n) % 1000003
n += 1 + total % 2
'''
`;

const ask = await nodeCore();

export const LISTED = ask("catalogue");
export const example = (name) => ask("example", name);

export const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url), "utf8").trim();

/** A file as the first release wrote it. */
export const frozen = (name) => readFileSync(new URL(`../../tests/format-1/${name}.toml`, import.meta.url), "utf8");

export const link = (text) => `./#puzzle=${encodeURIComponent(text)}`;

export const test = base.extend({
  page: async ({ page }, use) => {
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    await use(page);
    expect(errors).toEqual([]);
  },
});

export const status = (page) => page.getByRole("status");
export const button = (within, name) => within.getByRole("button", { name, exact: true });
export const choice = (within, name) => within.getByRole("radio", { name, exact: true });
export const group = (within, name) => within.getByRole("group", { name, exact: true });
export const field = (within, name) => within.getByLabel(name, { exact: true });
export const cell = (within, row, column) => within.getByRole("button", { name: `Row ${row}, column ${column}:` });
export const fileOf = (page) => decodeURIComponent(new URL(page.url()).hash.replace("#puzzle=", ""));

/** Waits until the outcome on view is that of the last edit. */
export const settled = (page) => expect(page.locator(".following")).toHaveAttribute("aria-busy", "false");

export async function begin(page, kind) {
  await page.goto("./");
  await page.locator(".kinds").getByRole("link", { name: kind }).click();
  await expect(status(page)).toContainText("Waiting for your puzzle");
}

export async function enter(within, label, value) {
  await field(within, label).fill(String(value));
  await field(within, label).blur();
}

/** The menu that says in which of its ways a field is given. */
export const way = (within, label) => field(within, `${label}: how it is given`);

/** Makes a choice, whether its options stand side by side or in a menu. */
export async function choose(page, label, option) {
  const menu = page.getByRole("combobox", { name: label, exact: true });
  await expect(menu.or(group(page, label))).toBeVisible();
  if (await menu.isVisible()) await menu.selectOption(option);
  else await choice(group(page, label), option).click();
}

export async function tapCells(page, picture, ...cells) {
  for (const [row, column] of cells) await cell(group(page, picture), row, column).click();
}

/** Drags the mouse through cells, each `[row, column]`. */
export async function stroke(page, picture, ...cells) {
  const board = group(page, picture).last();
  await board.scrollIntoViewIfNeeded();
  for (const [index, [row, column]] of cells.entries()) {
    await cell(board, row, column).hover();
    if (index === 0) await page.mouse.down();
  }
  await page.mouse.up();
}

/** Opens the blank form of a named puzzle, as found by a search. */
export async function beginNamed(page, search) {
  await page.goto("./");
  await page.getByRole("searchbox").fill(search);
  await page.keyboard.press("Enter");
  await expect(page.locator(".part").first()).toBeVisible();
}

/** Moves a finger through cells as a touch screen reports it, so that the browser may take it for scrolling. */
export async function swipe(page, picture, cells, restingMilliseconds = 0) {
  const screen = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => screen.send("Input.dispatchTouchEvent", { type, touchPoints });
  const points = [];
  for (const [row, column] of cells) {
    const { x, y, width, height } = await cell(group(page, picture), row, column).boundingBox();
    points.push({ x: x + width / 2, y: y + height / 2 });
  }
  const [from, to] = [points[0], points.at(-1)];
  const at = (share) => ({ x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share });
  const began = touch("touchStart", from);
  if (restingMilliseconds > 0) await began.then(() => page.waitForTimeout(restingMilliseconds));
  await Promise.all([began, ...[0.25, 0.5, 0.75, 1].map((share) => touch("touchMove", at(share)))]);
  await touch("touchEnd");
}

export const caption = (page) => page.locator(".caption p");
export const pins = (page, holes) => page.locator(".following").getByRole("img", { name: `in holes ${holes}` });

/** Its shortest answer is out of reach, so the search goes on finding better ones. */
export const FIVE_BY_FIVE = `kind = "tiles"
rule = "gap"
start = '''
17 1 20 9 16
2 22 19 14 5
15 21 . 3 24
23 18 13 12 7
10 8 6 4 11'''
goal = '''
. 1 2 3 4
5 6 7 8 9
10 11 12 13 14
15 16 17 18 19
20 21 22 23 24'''
`;

/** Waits until the picture is that of the step on view, and gives it in words. */
export async function pictured(page) {
  await settled(page);
  await expect(page.locator(".picture[aria-busy=true]")).toHaveCount(0);
  return page.locator(".picture figure").first().ariaSnapshot();
}

export async function press(page, name, times = 1) {
  for (let count = 0; count < times; count++) await button(page, name).click();
}
