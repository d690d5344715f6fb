// Steps, hints, speech and play by hand.

import {
  button,
  caption,
  choice,
  enter,
  example,
  expect,
  group,
  link,
  PHONE,
  pins,
  settled,
  status,
  test,
} from "./page.ts";

test.beforeEach(async ({ page }) => {
  await page.goto(link(example("gothic-lock")));
  await expect(status(page)).toContainText("11 moves");
});

test("steps go forward and back by key and tap, and keep their place over a reload", async ({ page }) => {
  await page.keyboard.press("ArrowRight");
  await expect(caption(page)).toHaveText("plate 1 right ×6");
  await pins(page, "1, 3, 2").click();
  await expect(caption(page)).toHaveText("plate 2 left ×3");
  await page.reload();
  await expect(pins(page, "4, 6, 2")).toBeVisible();
  await button(page, "Back").click();
  await expect(pins(page, "1, 3, 2")).toBeVisible();
});

test("a new name keeps the moves made and the place in the answer, and a new puzzle does not", async ({ page }) => {
  await choice(page, "Play by hand").click();
  await button(page, "plate 1 right").click();
  await button(page, "Solve from here").click();
  await expect(caption(page)).toHaveText("Where your moves have led");
  await button(page, "Next").click();
  await enter(page, "Name", "Mine");
  await settled(page);
  await expect(caption(page)).toHaveText("plate 1 right ×5");
  await expect(pins(page, "1, 3, 2")).toBeVisible();

  await choice(group(page, "Pin of plate 1"), "Hole 5").click();
  await expect(status(page)).toContainText("9 moves No answer");
  await expect(caption(page)).toHaveText("The start");
});

test("the large view runs to the end by itself, and speaks", async ({ page }) => {
  await page.evaluate(() => {
    window.said = [];
    speechSynthesis.speak = (speech) => window.said.push(speech.text) && speech.onend();
  });
  await button(page, "Speak the steps").click();
  await button(page, "Large view").click();
  await button(page.locator(".alone"), "Run the steps").click();
  await expect(pins(page, "4, 4, 4")).toBeVisible();
  expect(await page.evaluate(() => window.said)).toEqual([
    "plate 1 right, 6 times",
    "plate 2 left, 3 times",
    "plate 3 left, 2 times",
  ]);
  await page.keyboard.press("Escape");
  await expect(page.locator(".alone")).toHaveCount(0);
});

test("a hint spoils one step only", async ({ page }) => {
  await choice(page, "Hints").click();
  await expect(page.locator(".answer")).not.toContainText(/plate \d (left|right)|DDD/);
  await page.keyboard.press("ArrowRight");
  await expect(caption(page)).toHaveText("plate 1 right");
  await expect(pins(page, "6, 3, 2")).toBeVisible();
  await expect(page.locator(".answer")).not.toContainText(/plate \d left|×|DDD/);

  await page.goto(link(example("bilge")));
  await expect(status(page)).toHaveText("There is an answer");
  await expect(page.locator(".marked")).toHaveCount(0);
});

test("play by hand, and solve from there", async ({ page }) => {
  await choice(page, "Play by hand").click();
  // Plate 1 is at its end, so a tap on it can mean one move only.
  await page.locator('[data-ids="plate 1"]').click();
  await expect(pins(page, "6, 3, 2")).toBeVisible();
  await button(page, "plate 3 right").click();
  await expect(pins(page, "6, 4, 1")).toBeVisible();
  await expect(status(page)).toContainText(/\d+ moves from here/);
  await button(page, "Take back").click();
  await expect(status(page)).toContainText("10 of its 11 steps to go");
  await button(page, "plate 3 right").click();
  await button(page, "Solve from here").click();
  await expect(page.getByText("After your 2 moves.")).toBeVisible();
});

test("taps narrow the moves down, and lay a piece cell by cell", async ({ page }) => {
  await page.goto(link('kind = "tiling"\nboard = "4x3"\npieces = "TTL"'));
  await choice(page, "Play by hand").click();
  const tap = (name) => page.locator(`.picture [data-ids="${name}"]`).first().click();
  for (const name of ["r3c4", "r3c4", "r1c2", "r1c3", "r1c4"]) await tap(name);
  await expect(page.locator(".picture .marked")).toHaveCount(3);
  await expect(page.locator(".caption .moves")).toContainText("T on r1c2 r1c3 r1c4 r2c3");
  await tap("r2c3");
  await expect(caption(page)).toHaveText("1 move made");
  await expect(status(page)).toContainText("from here");
});

test("notes stand before a long list of steps", async ({ page }) => {
  await expect(page.locator(".note + .steps")).toBeVisible();
});

test("the large view of a picture and its goal fits a phone", async ({ page }) => {
  await page.setViewportSize(PHONE.viewport);
  await page.goto(link(example("rush-hour")));
  await button(page, "Large view").click();
  await expect(button(page.locator(".alone"), "Leave the large view")).toBeInViewport({ ratio: 1 });
});
