// Debian's Firefox and WebKit, which Playwright cannot drive, behind the few calls that their tests need.

import { spawn } from "node:child_process";
import { launch } from "puppeteer-core";
import { Builder, By } from "selenium-webdriver";
import { waitForServer } from "selenium-webdriver/http/util.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";

async function firefox() {
  const browser = await launch({ browser: "firefox", executablePath: process.env.FIREFOX ?? "/usr/bin/firefox-esr" });
  const page = await browser.newPage();
  await page.setViewport({ width: 390, height: 740 });
  return {
    open: (url) => page.goto(url),
    reload: () => page.reload(),
    run: (script, ...args) => page.evaluate(script, ...args),
    click: (path) => page.click(`xpath/${path}`),
    type: (path, text) => page.type(`xpath/${path}`, text),
    close: () => browser.close(),
  };
}

async function webkit(home) {
  const port = await findFreePort();
  const env = { ...process.env, HOME: home, WEBKIT_DISABLE_COMPOSITING_MODE: "1" };
  const server = spawn("xvfb-run", ["-a", "WebKitWebDriver", `--port=${port}`], {
    env,
    stdio: "ignore",
    detached: true,
  });
  const url = `http://127.0.0.1:${port}`;
  await waitForServer(url, 30_000);
  const driver = await new Builder().usingServer(url).withCapabilities({ browserName: "MiniBrowser" }).build();
  await driver.manage().window().setRect({ width: 480, height: 800 });
  return {
    open: (address) => driver.get(address),
    reload: () => driver.navigate().refresh(),
    run: (script, ...args) => driver.executeScript(script, ...args),
    click: (path) => driver.findElement(By.xpath(path)).click(),
    type: (path, text) => driver.findElement(By.xpath(path)).sendKeys(text),
    close: () => driver.quit().finally(() => process.kill(-server.pid)),
  };
}

export const ENGINES = { Firefox: firefox, WebKit: webkit };
