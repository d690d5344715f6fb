import { begin, button, cell, choice, example, expect, field, fileOf, group, link, status, test } from "./page.ts";

const GAME = "./#practice&seed=7&colours=7";

const rowsOf = (file) => file.split("'''")[1].trim().split("\n");

/** The board with its letters named in order of appearance, since the reader chooses its own. */
function pattern(file) {
  const cells = [...rowsOf(file).join("")];
  return cells.map((letter) => cells.indexOf(letter));
}

test("practice: a click on a border swaps, is graded, and outlives a reload", async ({ page }) => {
  await page.goto(GAME);
  await button(page, "Show the best swap").click();
  await expect(status(page)).toContainText("Swap row");
  const [row, column] = (await status(page).textContent()).match(/\d+/g).map(Number);
  await page.locator(".board").click({ position: { x: 48 * column - 7, y: 48 * row - 24 } });
  await expect(status(page)).toHaveText("The best swap.");
  await expect(page.locator("#moves")).toHaveText("1");
  const file = await page.locator(".practice").getAttribute("data-file");
  await page.reload();
  await expect(page.locator(".practice")).toHaveAttribute("data-file", file);

  await page.locator(".board button").press("ArrowDown");
  await page.keyboard.press("Enter");
  await expect(page.locator("#moves")).toHaveText("2");
});

test("a pasted screenshot of the practice game is read, and a cell corrected", async ({ page }) => {
  await page.goto(GAME);
  await expect(page.locator(".board")).toBeVisible();
  const file = await page.locator(".practice").getAttribute("data-file");
  const picture = await page.screenshot();

  await begin(page, "Bilge");
  await expect(group(page, "Board")).toBeVisible();
  await page.evaluate((base64) => {
    const clipboardData = new DataTransfer();
    clipboardData.items.add(new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], "board.png"));
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, picture.toString("base64"));
  await expect(status(page)).toContainText("Swap r");
  expect(pattern(fileOf(page))).toEqual(pattern(file));
  await expect(page.locator(".following figure").first().locator(".marked.active")).toHaveCount(2);

  await choice(page, "pufferfish").click();
  await cell(page, 5, 3).click();
  await expect.poll(() => rowsOf(fileOf(page))[4][2]).toBe("*");
});

test("a picture without a board, and a file that is no picture, are turned down", async ({ page }) => {
  await begin(page, "Bilge");
  const give = (buffer) =>
    page.getByLabel("Choose a picture").setInputFiles({ name: "a.png", mimeType: "image/png", buffer });
  await give(await page.locator(".masthead").screenshot());
  await expect(page.getByText("No Bilge board was found")).toBeVisible();
  await give(Buffer.from("not a picture"));
  await expect(page.getByText("This is not a picture")).toBeVisible();
  await give(Buffer.from("\0\0\0\x18ftypheic\0\0\0\0mif1heic"));
  await expect(page.getByText("in the format HEIC")).toBeVisible();
  const jpeg = await page.screenshot({ type: "jpeg" });
  await give(jpeg.subarray(0, jpeg.length >> 1));
  await expect(page.getByText("cut short")).toBeVisible();
});

test("a picture is read the way up that its EXIF data says", async ({ page }) => {
  await page.goto(GAME);
  await expect(page.locator(".board")).toBeVisible();
  const file = await page.locator(".practice").getAttribute("data-file");
  const jpeg = await page.screenshot({ type: "jpeg", quality: 95 });
  // Orientation 2: the picture is to be shown mirrored.
  const exif = Buffer.from("ffe1002245786966000049492a0008000000010012010300010000000200000000000000", "hex");
  const buffer = Buffer.concat([jpeg.subarray(0, 2), exif, jpeg.subarray(2)]);

  await begin(page, "Bilge");
  await page.getByLabel("Choose a picture").setInputFiles({ name: "a.jpg", mimeType: "image/jpeg", buffer });
  await expect(status(page)).toContainText("Swap r");
  const mirrored = rowsOf(file).map((row) => [...row].reverse().join(""));
  expect(pattern(fileOf(page))).toEqual(pattern(`'''${mirrored.join("\n")}'''`));
});

test("a cell that the reader was unsure of is pointed out until it is set", async ({ page }) => {
  await page.goto(link(`${example("bilge")}unsure = ["r10c4"]\n`));
  await expect(page.getByText("Check the cells with a dashed frame.")).toBeVisible();
  await cell(group(page, "Board"), 10, 4).click();
  await expect.poll(() => fileOf(page)).not.toContain("unsure");
});

async function screenshotOf(page, seed) {
  await page.goto(`./#practice&seed=${seed}&colours=7`);
  await expect(page.locator(".board")).toBeVisible();
  return { name: "board.png", mimeType: "image/png", buffer: await page.screenshot() };
}

test("Undo after a second screenshot brings back the first one's pieces, and a reload keeps them", async ({ page }) => {
  const [first, second] = [await screenshotOf(page, 7), await screenshotOf(page, 8)];
  const pieces = () =>
    page.locator(".entry :is(image, img)").evaluateAll((all) => all.map((it) => it.src ?? it.href.baseVal).sort());
  await page.goto("./");
  await page.getByLabel("Open a puzzle file or picture").setInputFiles(first);
  await expect(status(page)).toContainText("Swap r");
  const [file, cut] = [fileOf(page), await pieces()];
  expect(cut.length).toBeGreaterThan(72);
  await page.getByLabel("Choose a picture").setInputFiles(second);
  await expect.poll(() => fileOf(page)).not.toBe(file);
  await button(page, "Undo").click();
  await expect.poll(pieces).toEqual(cut);
  await page.reload();
  await expect.poll(pieces).toEqual(cut);
});

test("a picture is read as one when it is opened, dropped or pasted on another puzzle", async ({ page }) => {
  const picture = await screenshotOf(page, 7);
  const give = (type) =>
    page.evaluate(
      ([type, base64]) => {
        const data = new DataTransfer();
        data.items.add(new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], "nameless"));
        const details = { bubbles: true, clipboardData: data, dataTransfer: data };
        document.querySelector("h1").dispatchEvent(new (type === "drop" ? DragEvent : ClipboardEvent)(type, details));
      },
      [type, picture.buffer.toString("base64")],
    );
  await page.goto(link(example("gothic-lock")));
  for (const way of [() => field(page, "Open").setInputFiles(picture), () => give("drop"), () => give("paste")]) {
    await expect(status(page)).toContainText("11 moves");
    await way();
    await expect(status(page)).toContainText("Swap r");
    await page.goBack();
  }
  await field(page, "Open").setInputFiles({
    name: "a.zip",
    mimeType: "application/zip",
    buffer: Buffer.from("PK\0\0"),
  });
  await expect(page.getByRole("alert")).toContainText("neither a puzzle file nor a picture");
  expect(fileOf(page)).toBe(example("gothic-lock"));
});

test("practice: a game under way is not ended unasked", async ({ page }) => {
  await page.goto(GAME);
  await page.locator(".board").click({ position: { x: 48, y: 24 } });
  await expect(page.locator("#moves")).toHaveText("1");
  await choice(page, "5").click();
  await button(page, "Play on").click();
  await expect(choice(page, "7")).toBeChecked();
  await expect(page.locator("#moves")).toHaveText("1");
  await choice(page, "5").click();
  await button(page, "End it").click();
  await expect(page.locator("#moves")).toHaveText("0");
  expect(page.url()).toContain("colours=5");
});
