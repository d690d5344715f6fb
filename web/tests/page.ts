// What the tests share. Any uncaught error on the page fails its test.

import { readFileSync } from "node:fs";
import { test as base, expect } from "@playwright/test";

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

export const example = (name) =>
  readFileSync(new URL(`../../crates/core/puzzles/${name}.toml`, import.meta.url), "utf8");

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

/** Drags the mouse through cells, each `[row, column]`. */
export async function stroke(page, picture, ...cells) {
  await group(page, picture).scrollIntoViewIfNeeded();
  for (const [index, [row, column]] of cells.entries()) {
    await cell(group(page, picture), row, column).hover();
    if (index === 0) await page.mouse.down();
  }
  await page.mouse.up();
}
