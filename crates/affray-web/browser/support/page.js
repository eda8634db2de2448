// Pages in headless Chromium that fail their test on any error, policy violation or request to another origin.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after } from "node:test";
import { chromium } from "playwright-core";
import { CRATE, contextsOf } from "./server.js";

// The shell is the same engine without the browser around it, and is much quicker.
const executablePath = ["chromium-headless-shell", "chromium"]
  .flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)))
  .find(existsSync);
assert.ok(executablePath, "the browser tests need `chromium` on the PATH");

const browser = await chromium.launch({ executablePath });
after(() => browser.close());

/**
 * Opens `path` on a device of its own (a 390 x 844 phone, unless Playwright context `options` say otherwise), and
 * gives the Playwright page with `shot(name)` added. Its cookies are its own, so it is not the Game Master.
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
  });
  t.after(() => assert.deepEqual(problems, []));
  page.shot = (name, settings) => page.screenshot({ path: join(CRATE, "screenshots", `${name}.png`), ...settings });
  await page.goto(path);
  return page;
}
