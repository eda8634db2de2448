// The package as games ship it: through Vite and esbuild, with no settings for its sake.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import * as vite from "vite";
import { open } from "./chromium.js";

const MODULE = fileURLToPath(import.meta.resolve("affray/affray.wasm"));
const FIGHT = `
  const session = new Session();
  session.loadPack({ built_in: "classic" });
  session.start("marsh", 7);
  console.log("Winner:", session.ai({ until: "end" }).scene.battle.winner);`;
const GAME = `import { init, Session } from "affray"; init().then(() => { ${FIGHT} });`;
const PAGE = '<!doctype html><script type="module" src="./game.js"></script>';

function bundle(contents, options) {
  const stdin = { contents, resolveDir: process.cwd() };
  const usual = { bundle: true, minify: true, format: "esm", logLevel: "error", write: false };
  return buildSync({ stdin, ...usual, ...options }).outputFiles[0].text;
}

/** A folder from which no `node_modules` can be reached. */
function faraway(t) {
  const folder = mkdtempSync(join(tmpdir(), "affray-"));
  t.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

function runInNode(folder, file, script) {
  writeFileSync(join(folder, file), script);
  const { stdout, stderr } = spawnSync(process.execPath, [file], { cwd: folder, encoding: "utf8" });
  return stdout + stderr;
}

async function playsInChromium(t, server) {
  t.after(() => server.close());
  const page = await open(t, "about:blank");
  const outcome = new Promise((resolve, reject) => {
    page.on("console", (line) => line.text().startsWith("Winner") && resolve(line.text()));
    page.on("pageerror", reject);
  });
  const [said] = await Promise.all([outcome, page.goto(server.resolvedUrls.local[0])]);
  assert.match(said, /^Winner: \w/);
}

function viteProject(root) {
  mkdirSync(root, { recursive: true });
  writeFileSync(join(root, "index.html"), PAGE);
  writeFileSync(join(root, "game.js"), GAME);
  const address = { host: "127.0.0.1", port: 0 };
  return { root, logLevel: "error", server: address, preview: address };
}

const patience = { timeout: 60_000 };

test("`init()` finds the module under Vite's dev server", patience, async (t) => {
  const server = await vite.createServer(viteProject("vite-dev"));
  await playsInChromium(t, await server.listen());
});

test("`init()` finds the module in what Vite builds", patience, async (t) => {
  const project = viteProject("vite-build");
  await vite.build(project);
  await playsInChromium(t, await vite.preview(project));
});

test(
  "`init()` finds the module beside a bundle, on a host that answers wrong addresses with a page",
  patience,
  async (t) => {
    const outDir = faraway(t);
    writeFileSync(join(outDir, "index.html"), PAGE);
    writeFileSync(join(outDir, "game.js"), bundle(GAME));
    copyFileSync(MODULE, join(outDir, "affray.wasm"));
    await playsInChromium(t, await vite.preview({ ...viteProject("vite-host"), build: { outDir } }));
  },
);

for (const [format, file] of [
  ["esm", "game.mjs"],
  ["cjs", "game.cjs"],
]) {
  test(`a Node bundle in ${format} can carry the module's bytes`, (t) => {
    const game = `import bytes from "affray/affray.wasm"; ${GAME.replace("init()", "init(bytes)")}`;
    const script = bundle(game, { platform: "node", format, loader: { ".wasm": "binary" } });
    assert.match(runInNode(faraway(t), file, script), /^Winner: \w/);
  });
}

test("a Node bundle says how to give it the module, and finds one beside it", (t) => {
  const folder = faraway(t);
  const script = bundle(`import { Session } from "affray"; console.log("imported"); ${FIGHT}`, { platform: "node" });
  assert.match(runInNode(folder, "game.mjs", script), /^imported\n.*Error: cannot find affray.wasm; put it beside/s);
  copyFileSync(MODULE, join(folder, "affray.wasm"));
  assert.match(runInNode(folder, "game.mjs", script), /^imported\nWinner: \w/);
});

test("the smallest bundle holds no built-in game", (t) => {
  const [core, whole] = ["affray/core", "affray"].map((entry) => bundle(`export * from "${entry}";`));
  const module = readFileSync(MODULE);
  const ofAGame = "[encounters.marsh]";
  assert.deepEqual(
    [core, module, whole].map((part) => part.includes(ofAGame)),
    [false, false, true],
  );
  const kB = (...parts) => Math.round(parts.reduce((sum, part) => sum + gzipSync(part, { level: 9 }).length, 0) / 1000);
  t.diagnostic(
    `gzipped, the smallest bundle is ${kB(core, module)} kB; with the built-in games, ${kB(whole, module)} kB`,
  );
});
