// Every screen has no serious axe finding and fits its window: light on a desktop, and dark on a phone.

import AxeBuilder from "@axe-core/playwright";
import { choice, example, expect, LISTED, link, PHONE, test } from "./page.ts";

const EXAMPLES = [
  "gothic-lock",
  "castlevania-rings",
  "lights-out",
  "onimusha-box",
  "klotski",
  "talos-sigils",
  "four-houses",
  "five-questions",
  "benedict-fox-equation",
  "bilge",
  "mora-jai",
  "pitchers",
  "jindosh",
  "rush-hour",
  "twin-rings",
  "sudoku",
];

async function inspect(page, ready) {
  await expect(page.locator(ready).first()).toBeVisible();
  const { violations } = await new AxeBuilder({ page })
    .setLegacyMode()
    .options({ resultTypes: ["violations"] })
    .analyze();
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect.soft(serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
  expect
    .soft(await page.evaluate(() => document.documentElement.scrollWidth))
    .toBeLessThanOrEqual(page.viewportSize().width);
}

for (const [device, options] of Object.entries({ desktop: {}, phone: { ...PHONE, colorScheme: "dark" } })) {
  test.describe(device, () => {
    test.use(options);

    test("each kind's form and answer", async ({ page }) => {
      test.slow();
      for (const name of EXAMPLES) {
        await test.step(name, async () => {
          await page.goto(link(example(name)));
          await expect(page).toHaveTitle(`${LISTED.find((listed) => listed.name === name).title} · Unstuck`);
          await inspect(page, "main:has(.outcome.solved) .part");
        });
      }
    });

    test("the other screens", async ({ page }) => {
      await page.goto("./");
      await inspect(page, ".kinds");
      await page.goto("./#practice");
      await inspect(page, ".board");
      await page.goto(link('kind = "lock"\nstart = [3, 5, 4]  # pins\n[links]\n1 = [2]\n2 = [1]\n'));
      await inspect(page, ".following .mends");
      await choice(page, "File").click();
      await choice(page, "Play by hand").click();
      await inspect(page, "main:has(.moves button) .cm-line");
    });
  });
}
