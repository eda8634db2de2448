import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { checkRecordings } from "./support.js";

const folders = process.env.PATH.split(delimiter);
const executablePath = folders.map((folder) => join(folder, "chromium")).find(existsSync);
assert.ok(executablePath, "these tests need `chromium` on the PATH");
const browser = await chromium.launch({ executablePath });
after(() => browser.close());

async function open(t, address) {
  const [page, problems] = [await browser.newPage(), []];
  page.on("pageerror", (error) => problems.push(error.stack));
  t.after(() => assert.deepEqual(problems, []));
  await page.goto(address);
  return page;
}

test("with no bundler, the recorded battles and the other languages' saves play alike", async (t) => {
  const server = createServer(({ url }, response) => {
    const file = `.${url}`;
    if (!/\.(js|wasm)$/.test(url)) return response.writeHead(200, { "content-type": "text/html" }).end();
    if (!existsSync(file)) return response.writeHead(404).end();
    response.writeHead(200, { "content-type": "text/javascript" }).end(readFileSync(file));
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  t.after(() => server.close().closeAllConnections());
  const page = await open(t, `http://127.0.0.1:${server.address().port}/`);

  await page.evaluate(async () => {
    globalThis.affray = await import("/node_modules/affray/dist/index.js");
  });
  await assert.rejects(page.evaluate("new affray.Session()"), /await init\(\)/);
  await assert.rejects(page.evaluate("affray.init('/missing.wasm')"), /cannot load .*missing.wasm: 404/);
  await page.evaluate("affray.init()");
  await assert.rejects(page.evaluate("new affray.Session().ask('{not json')"), /key must be a string/);
  const inPage = async (json) => {
    const { play } = await import("/recordings.js");
    return JSON.stringify(play(globalThis.affray.Session, ...JSON.parse(json)));
  };
  await checkRecordings("chromium", async (...given) => JSON.parse(await page.evaluate(inPage, JSON.stringify(given))));
});

test("the example page fights a whole battle from the disk", async (t) => {
  const page = await open(t, pathToFileURL("../example/index.html").href);
  await page.getByRole("button").first().click();
  await page.screenshot({ path: "example.png" });
  while (await page.getByRole("button").count()) await page.getByRole("button", { name: "Let the AI choose" }).click();
  assert.match(await page.locator("#prompt").textContent(), /^Winner: /);
  assert.match(await page.locator("#log").textContent(), /Round 2/);
});
