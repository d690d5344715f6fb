// Nothing that was entered is dropped.

import { deflateSync } from "node:zlib";
import {
  begin,
  button,
  choice,
  enter,
  example,
  expect,
  field,
  fileOf,
  fixture,
  link,
  press,
  status,
  test,
} from "./page.ts";

const named = (title) => `kind = "lock"\ntitle = "${title}"\nstart = [7, 3, 2]\n`;
const own = (page) => page.locator(".own a > span > span");

async function home(page) {
  await page.getByRole("link", { name: "All puzzles" }).click();
  await expect(page.getByRole("searchbox")).toBeVisible();
}

test("every puzzle is listed, linked ones too, until it is deleted", async ({ page }) => {
  await page.goto(link(named("Linked")));
  await home(page);
  await begin(page, "A lock");
  await enter(page, "Name", "Typed");
  await page.getByText("Start from an example").click();
  await page.getByRole("button", { name: "three-plate lock" }).click();
  await expect(status(page)).toContainText("11 moves");
  await home(page);
  await expect(own(page)).toHaveText(["Typed", "Linked"]);
  await press(page, "Delete Typed");
  await press(page, "Delete Linked");
  await button(page, "Deleted. Put it back").last().click();
  await page.reload();
  await expect(own(page)).toHaveText(["Linked"]);
});

test("two tabs that edit one puzzle each keep theirs", async ({ page, context }) => {
  const other = await context.newPage();
  for (const tab of [page, other]) {
    await tab.goto(link(named("Both")));
    await expect(field(tab, "Name")).toHaveValue("Both");
  }
  await enter(page, "Name", "One");
  await expect.poll(() => other.evaluate(() => JSON.stringify(localStorage))).toContain("One");
  await enter(other, "Name", "Two");
  await home(other);
  await expect(own(other)).toHaveText(["Two", "One"]);
});

test("the first release's drafts move onto the list, once", async ({ page }) => {
  await page.goto("icon.svg");
  await page.evaluate(
    (stored) => void Object.assign(localStorage, stored),
    JSON.parse(fixture("format-1.unfinished.json")),
  );
  for (let visit = 0; visit < 2; visit++) {
    await page.goto(`./?${visit}`);
    await expect(own(page)).toHaveText(["Half a tray", "No goal yet", "No values yet"]);
  }
});

test("the browser is asked to keep the storage, and a full one is said and loses nothing", async ({ page }) => {
  await page.addInitScript(() => {
    navigator.storage.persist = async () => {
      window.wasAsked = true;
    };
  });
  await page.goto("icon.svg");
  await page.evaluate(() => {
    for (let size = 1 << 23; size >= 1; size >>= 1) {
      try {
        localStorage.setItem(`filler ${size}`, "x".repeat(size));
      } catch {}
    }
  });
  await page.goto(link(named("Old")));
  await enter(page, "Name", "New");
  await expect(status(page)).toContainText("storage is full");
  expect(await page.evaluate(() => window.wasAsked)).toBe(true);
  await page.reload();
  await expect(page.locator("h1")).toHaveText("New");
});

test("Undo takes back a word of the file, and Redo brings it back", async ({ page }) => {
  await page.goto(link(named("A")));
  await choice(page, "File").click();
  await field(page, "Puzzle file").press("Control+End");
  await page.keyboard.type("# left door");
  await press(page, "Undo");
  expect(fileOf(page)).toBe(`${named("A")}# left`);
  await press(page, "Redo");
  expect(fileOf(page)).toBe(`${named("A")}# left door`);
});

for (const [leaving, leave] of Object.entries({
  "a hidden page": (page) =>
    page.evaluate(() => {
      Object.defineProperty(document, "hidden", { value: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }),
  Back: (page) => page.goBack(),
})) {
  test(`what is half typed outlives ${leaving}`, async ({ page, context }) => {
    await begin(page, "A lock");
    await field(page, "Name").pressSequentially("Half");
    await leave(page);
    const other = await context.newPage();
    await other.goto("./");
    await expect(own(other)).toHaveText(["Half"]);
  });
}

test("a copied link is short, opens whole, and is known for damaged when cut", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  async function copied(text) {
    await page.goto(link(text));
    await expect(page.locator(".outcome.solved")).toBeVisible();
    await press(page, "Copy link");
    return page.evaluate(() => navigator.clipboard.readText());
  }
  expect(new URL(await copied(example("mora-jai"))).hash.length).toBeLessThan(140);
  const riddle = example("jindosh");
  const short = await copied(riddle);
  expect(short.length).toBeLessThan(link(riddle).length / 2);

  const other = await context.newPage();
  await other.goto(short);
  await expect.poll(() => fileOf(other)).toBe(riddle);
  for (const damaged of [short.slice(0, -4), `./#z=${deflateSync(Buffer.alloc(50e6)).toString("base64url")}`]) {
    await other.goto("icon.svg");
    await other.goto(damaged);
    await expect(status(other)).toContainText("That link is damaged");
  }
});
