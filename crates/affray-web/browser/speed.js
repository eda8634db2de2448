// The standalone workbench's benchmark: `npm run speed`. `AFFRAY_WORKBENCH` and `AFFRAY_BINARY` name release builds.

import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { openPage } from "./support/index.js";
import { affray, DESK, designer } from "./support/workbench.js";

assert.ok(process.env.AFFRAY_WORKBENCH && process.env.AFFRAY_BINARY, "set AFFRAY_WORKBENCH and AFFRAY_BINARY");
const url = pathToFileURL(process.env.AFFRAY_WORKBENCH).href;
const PAIRS = 5;
const median = (all) => all.toSorted((one, other) => one - other)[all.length >> 1];

/** In the page: a worker of its own engine, and a way to time one question. */
async function startWorker() {
  const embedded = (id) => document.getElementById(id).textContent;
  const packed = Uint8Array.from(atob(embedded("engine")), (letter) => letter.charCodeAt(0));
  const bytes = await new Response(
    new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip")),
  ).arrayBuffer();
  const worker = new Worker(URL.createObjectURL(new Blob([embedded("worker")])));
  worker.postMessage(await WebAssembly.compile(bytes));
  window.timed = (request) =>
    new Promise((resolve) => {
      const began = performance.now();
      worker.onmessage = ({ data }) => data.progress || resolve({ ms: performance.now() - began, ...data });
      worker.postMessage(JSON.stringify(request));
    });
}

for (const [game, encounter, battles] of [
  ["classic", "dragon", 100_000],
  ["skirmish", "customs_house", 5000],
]) {
  test(`${game} ${encounter}: WebAssembly takes at most 2.5 times as long as native`, async (t) => {
    const page = await openPage(t, { url }, url, DESK);
    await page.evaluate(startWorker);
    const ask = (request) => page.evaluate((request) => timed(request), request);
    await ask({ task: "open", built_in: game });
    const ratios = [];
    for (let pair = 0; pair < PAIRS; pair++) {
      const { ms, result } = await ask({ task: "study", question: "rate", of: { encounter, battles } });
      const began = performance.now();
      const native = JSON.parse(
        affray("sim", game, encounter, `--battles=${battles}`, "--seed=0", "--threads=1", "--json"),
      );
      ratios.push(ms / (performance.now() - began));
      assert.equal(result.result.party.wins, native.wins[result.result.party.team]);
    }
    t.diagnostic(`${median(ratios).toFixed(2)} times`);
    assert.ok(median(ratios) <= 2.5);
  });
}

test("classic dragon answers a dragged number in under half a second", async (t) => {
  const route = "#/workbench/game?game=built-in:classic&view=encounter&encounter=dragon";
  const page = designer(await openPage(t, { url }, url + route, DESK));
  await page.idle();
  const times = await page.getByRole("slider", { name: "Old Kilnmother max_hp" }).evaluate(async (slider) => {
    const [rate, times] = [document.querySelector(".bench-rate"), []];
    for (let hp = 500; hp < 800; hp += 20) {
      const began = performance.now();
      slider.value = hp;
      slider.dispatchEvent(new Event("input"));
      do await new Promise(requestAnimationFrame);
      while (rate.ariaBusy === "true");
      times.push(performance.now() - began);
    }
    return times;
  });
  t.diagnostic(`${median(times).toFixed(0)} ms, and at worst ${Math.max(...times).toFixed(0)} ms`);
  assert.ok(Math.max(...times) < 500);
});
