// Pages in headless Chromium that fail their test on any error, policy violation or request to another origin.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after } from "node:test";
import { chromium } from "playwright-core";
import { CRATE, contextsOf, MINUTE } from "./server.js";

// The shell is the same engine without the browser around it, and is much quicker.
const executablePath = ["chromium-headless-shell", "chromium"]
  .flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)))
  .find(existsSync);
assert.ok(executablePath, "the browser tests need `chromium` on the PATH");

const browser = await chromium.launch({ executablePath });
after(() => browser.close());

/**
 * Opens `path` on a device of its own (a 390 x 844 phone, unless Playwright context `options` say otherwise), and
 * gives the Playwright page with `shot`, `popsUp`, `hide` and `stopTime` added. Its cookies are its own, so it is not the Game Master.
 */
export async function openPage(t, server, path = "/", options = {}) {
  const context = await browser.newContext({
    baseURL: server.url,
    viewport: { width: 390, height: 844 },
    hasTouch: true,
    ...options,
  });
  contextsOf.set(t, [...(contextsOf.get(t) ?? []), context]);
  context.setDefaultTimeout(20_000);
  const page = await context.newPage();
  const problems = [];
  page.on("pageerror", (error) => problems.push(error.stack));
  page.on("console", (message) => {
    // Chromium logs each refused or cut API call; the page must handle those, and the test checks that it does.
    const isApiFailure = message.text().startsWith("Failed to load") && message.location().url.includes("/api/");
    if (message.type() === "error" && !isApiFailure) problems.push(`${message.text()} (${message.location().url})`);
  });
  page.on("response", (response) => {
    if (response.status() >= 500) problems.push(`${response.status()} from ${response.url()}`);
  });
  page.on("request", (request) => {
    const { protocol, origin } = new URL(request.url());
    if (!["data:", "blob:"].includes(protocol) && origin !== new URL(server.url).origin)
      problems.push(`a request to ${request.url()}`);
  });
  await page.addInitScript(() => {
    addEventListener("securitypolicyviolation", (event) => console.error(`CSP: ${event.violatedDirective}`));
    // A pop-up is too brief to be looked for from outside.
    window.popUps = [];
    new MutationObserver((changes) => {
      for (const node of changes.flatMap((change) => [...change.addedNodes])) {
        if (!node.classList?.contains("popup") || node.getClientRects().length === 0) continue;
        window.popUps.push([node.closest("[data-actor]")?.dataset.actor, node.classList[1], node.textContent]);
      }
    }).observe(document, { childList: true, subtree: true });
  });
  t.after(() => assert.deepEqual(problems, []));
  page.shot = (name, settings) => page.screenshot({ path: join(CRATE, "screenshots", `${name}.png`), ...settings });
  /** Waits until one has been shown, however long ago. `text` is a pattern for all of it. */
  page.popsUp = (tone, text, actor) =>
    page.waitForFunction(
      ([tone, text, actor]) =>
        window.popUps.some((own) => own[0] === actor && own[1] === tone && new RegExp(`^${text}$`).test(own[2])),
      [tone, text, actor],
    );
  /** Out of sight a page asks for no news, and by the end of this it has none on the way. */
  page.hide = async () => {
    await page.evaluate(() => Object.defineProperty(document, "hidden", { value: true }));
    await Promise.all((await page.requests()).map((request) => request.response()));
  };
  /** No timer that it sets from now on goes off, unless `page.clock` is moved. Those already set run on until a reload. */
  page.stopTime = async () => {
    await page.clock.install();
    await page.clock.pauseAt(Date.now() + MINUTE);
  };
  await page.goto(path);
  return page;
}
