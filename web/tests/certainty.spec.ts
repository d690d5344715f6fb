// Several solutions, and the player's own entries.

import { button, choice, example, expect, link, pictured, settled, status, test } from "./page.ts";

const LOOSE = `kind = "equations"
equations = ["distinct(grid[0])"]
[unknowns.grid]
range = "1..3"
given = "1.."
`;

test("several solutions never look like one, and Hints shows none of them", async ({ page }) => {
  await page.goto(link(LOOSE));
  await settled(page);
  await expect(status(page)).toContainText("Several solutions fit");
  await expect(page.locator(".outcome")).toHaveClass(/unsure/);
  await expect(page.locator(".following .picture")).toContainText("2?");

  await choice(page, "Hints").click();
  await expect(status(page)).toContainText("Several solutions fit");
  await expect(page.locator(".outcome")).toHaveClass(/unsure/);
  await expect(page.locator(".following")).toContainText("Nothing more is forced");
  await expect(page.locator(".following .picture")).not.toContainText("2?");
  await expect(button(page, "Show a hint")).toHaveCount(0);
});

test("Hints counts wrong entries, and names them only on request", async ({ page }) => {
  await page.goto(link(`${example("five-questions")}\n[entered]\n1 = "C"\n2 = "A"\n`));
  await settled(page);
  await choice(page, "Hints").click();
  await expect(status(page)).toContainText("1 of your 2 entries is wrong.");
  await expect(page.locator(".answer")).not.toContainText("A for question 2");
  await button(page, "Say which").click();
  await expect(page.locator(".answer")).toContainText("Wrong: A for question 2.");
});

test("Hints shows no answer of a quiz that has several", async ({ page }) => {
  const questions = [2, 1].map((other, at) => `${at + 1}. What is the answer to question ${other}?\n A. A  B. B`);
  await page.goto(link(`kind = "quiz"\ntext = """\n${questions.join("\n")}"""`));
  await expect(status(page)).toContainText("Several");
  const whole = await pictured(page);
  await choice(page, "Hints").click();
  await expect(page.locator(".following")).toContainText("Nothing more is forced");
  expect(await pictured(page)).not.toBe(whole);
  await expect(page.locator(".following .steps")).toHaveCount(0);
});
