// Takes the pictures of the page that the manual shows.

import { button, example, expect, link, PHONE, status, test } from "../tests/page.ts";

const LOCK = `kind = "lock"
title = "Gothic 1 Remake: a chest"
start = [2, 6, 3, 5, 1]

[links]
1 = [2, -4]
2 = [-3]
3 = [5]
`;

async function take(page, name) {
  await page.mouse.move(0, 0);
  await page.waitForLoadState("networkidle");
  await page.screenshot({ path: `../docs/images/page-${name}.png` });
}

test.use({ viewport: { width: 1200, height: 820 } });

test("the first screen", async ({ page }) => {
  await page.goto("./");
  await take(page, "home");
});

test("a lock", async ({ page }) => {
  await page.setViewportSize({ width: 1200, height: 1000 });
  await page.goto(link(LOCK));
  await button(page, "Next").dblclick();
  await expect(page.getByText("Step 2 of")).toBeVisible();
  await take(page, "lock");
});

test.describe("on a phone", () => {
  test.use({ ...PHONE, colorScheme: "dark" });

  test("a Mora Jai box", async ({ page }) => {
    await page.goto(link(example("mora-jai")));
    await expect(status(page)).toContainText("moves");
    await take(page, "phone");
  });
});
