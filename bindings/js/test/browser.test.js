import assert from "node:assert/strict";
import { fork } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { connect, createServer as createRelay } from "node:net";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { open } from "./chromium.js";
import { checkRecordings } from "./support.js";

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

/** Stands between a browser and the server, so that their connections can be cut. */
async function relay(t, address) {
  const [url, sockets] = [new URL(address), new Set()];
  const { port } = url;
  const server = createRelay((near) => {
    const far = connect(port, "127.0.0.1");
    for (const socket of [near, far]) sockets.add(socket.on("error", () => {}));
    near.pipe(far).pipe(near);
  });
  const listen = (on) => new Promise((listening) => server.listen(on, "127.0.0.1", listening));
  const cut = () => {
    server.close();
    for (const socket of sockets) socket.destroy();
  };
  await listen(0);
  t.after(cut);
  url.port = server.address().port;
  return { address: url.href, cut, mend: () => listen(url.port) };
}

function chooseOnce() {
  if (!document.querySelector("[aria-pressed=true]")) document.querySelector("button:enabled")?.click();
}

test("two players and a spectator see a match to its end, through a lost connection and a timeout", async (t) => {
  const server = fork("match/server.js", ["--port", "0", "--seconds", "6"], {
    execArgv: ["--no-warnings", "--import", "./clock.js"],
    stdio: [0, "pipe", 2, "ipc"],
  });
  t.after(() => server.kill());
  const addresses = {};
  for await (const line of createInterface(server.stdout)) {
    Object.assign(addresses, Object.fromEntries([line.split(": ")]));
    if (addresses.spectator) break;
  }
  const line = await relay(t, addresses.blue);
  const [spectator, red] = [await open(t, addresses.spectator), await open(t, addresses.red)];
  const blue = await open(t, line.address);
  const cards = (page, team) => page.getByRole("region", { name: team }).locator("article");
  const log = (page) => page.locator("#log li").allTextContents();

  for (const name of ["Charge", "Shove"]) {
    await red.getByRole("button", { name, pressed: false }).click();
    await red.getByRole("button", { name, pressed: true }).waitFor();
  }
  await cards(spectator, "Red").getByText("has chosen").waitFor();
  await cards(blue, "Red").getByText("has chosen").waitFor();
  assert.deepEqual([await cards(blue, "Blue").count(), await cards(blue, "Red").count()], [3, 1]);
  assert.doesNotMatch(await cards(blue, "Red").textContent(), /Shove|Charge/);
  assert.equal(await spectator.locator("article").count(), 2);
  assert.equal(await spectator.getByRole("button").count(), 0);
  const cheat = JSON.stringify({ op: "command", command: { command: "end_battle", winner: "red" } });
  const refused = await fetch(addresses.red.replace("#", "ask?"), { method: "POST", body: cheat });
  assert.equal((await refused.json()).code, "not_for_seat");

  // Blue is cut off, its time runs out, and it comes back to the round that it missed.
  line.cut();
  await blue.getByText("Reconnecting").waitFor();
  server.send(6000);
  await spectator.getByRole("status").getByText("Round 2").waitFor();
  await red.getByText("Round 2: choose").waitFor();
  await line.mend();
  await blue.getByText("Round 2: choose").waitFor();
  assert.equal((await log(blue)).length, (await log(spectator)).length);
  assert.match(await cards(blue, "Red").textContent(), /Shove/);
  await red.reload();
  await red.getByText("Round 2: choose").waitFor();
  await red.getByRole("button").first().waitFor();
  await red.screenshot({ path: "match.png" });

  while (!/wins|draw/.test(await spectator.locator("#prompt").textContent())) {
    for (const page of [red, blue]) await page.evaluate(chooseOnce);
    await spectator.waitForTimeout(30);
  }
  const ending = await spectator.locator("#prompt").textContent();
  for (const page of [red, blue]) await page.getByRole("status").getByText(ending).waitFor();
  for (const page of [red, blue]) await page.getByRole("button").first().waitFor({ state: "detached" });
  assert.equal((await log(red)).length, (await log(blue)).length);
});
