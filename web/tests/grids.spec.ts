import { expect, test } from "@playwright/test";
import { button, example, fileOf, link, PHONE } from "./page.ts";

test.use(PHONE);

test("a wall is set by tapping the cells on both sides, and taken away in the same way", async ({ page }) => {
  await page.goto(link(example("zip")));
  const walls = page.locator('.paint[aria-label="Walls"]');
  const tapBoth = async () => {
    await walls.getByRole("button", { name: "Row 1, column 2:" }).tap();
    await walls.getByRole("button", { name: "Row 1, column 1:" }).tap();
  };
  const hasWall = async () => (await fileOf(page)).includes("r1c1 r1c2");
  const before = await hasWall();
  await tapBoth();
  await expect.poll(hasWall).toBe(!before);
  await tapBoth();
  await expect.poll(hasWall).toBe(before);
});

test("a nonogram's line takes one tap a number", async ({ page }) => {
  await page.goto(link('puzzle = "nonogram"\nrows = [""]\ncolumns = ["1", "1", "", "1"]'));
  const keys = page.locator(".pad").first();
  for (const name of ["2", "1"]) await keys.getByRole("button", { name, exact: true }).tap();
  await expect.poll(() => fileOf(page)).toContain('rows = ["2 1"]');
  await button(page, "Another row").tap();
  await expect.poll(() => fileOf(page)).toContain('rows = ["2 1", ""]');
});

test("a genre without fields opens solved, with its rules to edit", async ({ page }) => {
  const rule = '[[rule]]\nthat = "all(lit[c] for c in cells)"\nsays = "all are lit"';
  await page.goto(link(`kind = "grid"\nsize = 2\n[unknowns.lit]\nfor = "c in cells"\n${rule}`));
  await expect(page.locator(".outcome.solved")).toBeVisible();
  await expect(page.locator(".cm-content")).toContainText("all are lit", { timeout: 5000 });
});
