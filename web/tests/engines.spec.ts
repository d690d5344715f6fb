// The main paths, in the other two browser engines.

import { deflateSync } from "node:zlib";
import { expect, test } from "@playwright/test";
import { ENGINES } from "./engines.ts";
import { example, link } from "./page.ts";

for (const [name, start] of Object.entries(ENGINES)) {
  test(`${name}: find, enter, follow, reload, share and carry on`, async ({ baseURL }, info) => {
    test.slow();
    const browser = await start(info.outputPath("home"));
    const read = (selector) => browser.run((it) => document.querySelector(it)?.textContent ?? "", selector);
    const shows = (selector, text) => expect.poll(() => read(selector)).toContain(text);
    const tap = (path) => expect(() => browser.click(path)).toPass({ timeout: 20_000 });
    const press = (words) => tap(`//*[self::button or self::label or self::a][normalize-space() = "${words}"]`);
    try {
      await browser.open(baseURL);
      await shows("h1", "stuck on");
      await browser.type('//input[@type="search"]', "gothic");
      await tap('//a[contains(., "three-plate lock")]');
      await shows("[role=status]", "11 moves");
      await tap('(//*[@aria-label="Hole 5"])[1]');
      await shows("[role=status]", "9 moves");
      await press("Show");
      await press("Next");
      await shows(".alone .caption", "plate 1 right ×4");
      await browser.reload();
      await shows(".alone .caption", "plate 1 right ×4");
      const overflow = () => document.querySelector(".transport").getBoundingClientRect().bottom - innerHeight;
      expect(await browser.run(overflow)).toBeLessThanOrEqual(0);
      await press("Play by hand");
      await shows(".caption", "4 moves made");
      await browser.run(() => history.back());
      await expect.poll(() => read(".alone")).toBe("");
      await browser.run(() => history.back());
      await expect.poll(() => browser.run(() => document.querySelector("[type=search]")?.value)).toBe("gothic");

      await browser.open(`${baseURL}?packed#z=${deflateSync(example("jindosh")).toString("base64url")}`);
      await shows(".picture", "Winslow");
      await shows(".caption", "The whole answer");
      await browser.open(`${baseURL}?plain${link(example("bilge")).slice(2)}`);
      await shows("[role=status]", "Swap r");
      await browser.open(baseURL);
      await shows(".own", "4 steps in");
    } finally {
      await browser.close();
    }
  });
}
