import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after } from "node:test";
import { chromium } from "playwright-core";

const folders = process.env.PATH.split(delimiter);
const executablePath = folders.map((folder) => join(folder, "chromium")).find(existsSync);
assert.ok(executablePath, "these tests need `chromium` on the PATH");
const browser = await chromium.launch({ executablePath });
after(() => browser.close());

/** A page that fails the test if it throws. */
export async function open(t, address) {
  const [page, problems] = [await browser.newPage(), []];
  page.on("pageerror", (error) => problems.push(error.stack));
  t.after(() => assert.deepEqual(problems, []));
  await page.goto(address);
  return page;
}
