import { begin, button, choice, expect, fileOf, group, link, PHONE, settled, status, test } from "./page.ts";

const PINS = [2, 6, 3, 5, 1, 4];
const LINKS = [[2, -4], [-3], [5], [], [-6], [1]];
const FILE = `kind = "lock"
start = [2, 6, 3, 5, 1, 4]

[links]
1 = [2, -4]
2 = [-3]
3 = [5]
5 = [-6]
6 = [1]
`;

test("six plates by keyboard alone", async ({ page }) => {
  await begin(page, "A lock");
  await page.keyboard.type("6263514" + "244\n33\n5\n\n66\n1\n");
  await expect.poll(() => fileOf(page)).toBe(FILE);
  await expect(page.getByRole("img", { name: "in holes 2, 6, 3, 5, 1, 4" })).toBeVisible();
  await expect(page.locator('[data-ids="plate 6"] title')).toHaveText("moves 1 along");
  await settled(page);
  await expect(status(page)).toContainText("10 moves");
  await page.keyboard.press("ArrowRight");
  await expect(page.getByText(/^Step 1 of/)).toBeVisible();
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("six plates by touch", async ({ page }) => {
    await begin(page, "A lock");
    await choice(group(page, "Plates"), "6").tap();
    for (const [plate, hole] of PINS.entries())
      await choice(group(page, `Pin of plate ${plate + 1}`), `Hole ${hole}`).tap();
    for (const [plate, others] of LINKS.entries()) {
      if (plate > 0) await button(page, "Next plate").tap();
      for (const other of others)
        await button(group(page, `Plate ${Math.abs(other)} moves`), other > 0 ? "Same way" : "Opposite").tap();
    }
    await expect.poll(() => fileOf(page)).toBe(FILE);
    await expect(status(page)).toContainText(/\d+ moves/);
    await expect(status(page)).toBeInViewport();
  });
});

test("plate 1 is drawn at the bottom", async ({ page }) => {
  await page.goto(link(FILE));
  const top = async (plate) => (await page.locator(`[data-ids="plate ${plate}"]`).boundingBox()).y;
  await expect(status(page)).toContainText("moves");
  expect(await top(1)).toBeGreaterThan(await top(2));
});

test("a matrix is shown as links, and stays whole when edited", async ({ page }) => {
  await page.goto(link('kind = "lock"\nstart = [7, 3, 2]\nmatrix = [[1, 0, 0], [1, 1, 0], [0, -1, 1]]\n'));
  await button(group(page, "Plate 3 moves"), "Same way").click();
  await expect
    .poll(() => fileOf(page))
    .toBe('kind = "lock"\nstart = [7, 3, 2]\n\n[links]\n1 = [3]\n2 = [1]\n3 = [-2]\n');
});

test("no solution marks the plates, and a slip is mended with a tap", async ({ page }) => {
  await page.goto(link('kind = "lock"\nstart = [3, 5, 4]\n[links]\n1 = [2]\n2 = [1]\n'));
  await expect(status(page)).toContainText("No solution");
  await expect(page.locator(".plates .fault")).toHaveCount(2);
  await page.getByRole("button", { name: "The pin of plate 1 is in hole 5" }).click();
  await expect(status(page)).toContainText("1 move");
});

test("the less likely slips are behind more", async ({ page }) => {
  await page.goto(link('kind = "lock"\nstart = [3, 5, 4]\n[links]\n1 = [2]\n2 = [1]\n'));
  await expect(page.locator(".following .mends").getByRole("button")).toHaveCount(6);
  await page.getByText(/^\d+ more$/).click();
  await button(page, "Plate 2 does not move plate 1.").click();
  await expect(status(page)).toContainText("moves");
  expect(fileOf(page)).toContain("2 = []");
});
