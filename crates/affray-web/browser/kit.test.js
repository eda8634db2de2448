// The art and the sound.

import assert from "node:assert/strict";
import { test } from "node:test";
import { openPage, startServer } from "./support/index.js";

test("every look, class and background is its own drawing", async (t) => {
  const options = { viewport: { width: 1400, height: 1000 }, reducedMotion: "reduce" };
  const page = await openPage(t, await startServer(t), "/nowhere", options);
  await page.getByRole("heading").waitFor();
  const distinct = await page.evaluate(async () => {
    const modules = ["dom", "beasts", "heroes", "backgrounds"].map((name) => import(`/pages/kit/${name}.js`));
    const kit = Object.assign({}, ...(await Promise.all(modules)));
    const beasts = kit.LOOKS.map((look) => kit.drawBeast({ id: 1, look }));
    const bosses = kit.LOOKS.map((look, id) => kit.drawBeast({ id, look, hue: id * 47, is_boss: true }));
    const heroes = kit.CLASSES.map((name) => kit.drawHero({ class: name, hue: 210 }));
    const canvases = kit.BACKGROUNDS.map(() => kit.h("canvas", { style: { width: "180px", height: "140px" } }));
    const style = { display: "grid", "grid-template-columns": "repeat(7, 140px)", gap: "20px 56px", padding: "20px" };
    kit.fill(document.body, kit.h("div", { style }, beasts, bosses, heroes, canvases));
    for (const [index, canvas] of canvases.entries()) {
      kit.startBackground(canvas, kit.BACKGROUNDS[index], new AbortController().signal);
    }
    await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
    const count = (drawings) => new Set(drawings.map((drawing) => drawing.toDataURL?.() ?? drawing.innerHTML)).size;
    const siblings = Array.from({ length: 60 }, (_, id) => kit.drawBeast({ id, look: "teeth", hue: 90 }));
    const strangers = ["yeti", "yeti", "constructor"].map((look) => kit.drawBeast({ id: 1, look }));
    return [beasts, heroes, canvases, siblings, strangers].map(count);
  });
  assert.deepEqual(distinct, [14, 6, 8, 60, 2]);
  await page.shot("kit-art");
});

test("every sound can be heard and none clips, and each tune's voices loop together", async (t) => {
  const page = await openPage(t, await startServer(t), "/nowhere");
  const { peaks, lengths } = await page.evaluate(async () => {
    const { EFFECTS, FANFARE, once, TUNES } = await import("/pages/kit/score.js");
    const sounds = { ...EFFECTS, fanfare: once(FANFARE), battle: once(TUNES.battle), town: once(TUNES.town) };
    const peaks = {};
    for (const [name, play] of Object.entries(sounds)) {
      const context = new OfflineAudioContext(1, 3 * 44_100, 44_100);
      play(context.destination, 0);
      const samples = (await context.startRendering()).getChannelData(0);
      peaks[name] = samples.reduce((peak, sample) => Math.max(peak, Math.abs(sample)), 0);
    }
    const lengths = [FANFARE, ...Object.values(TUNES)].map(({ voices }) => voices.map(({ steps }) => steps.length));
    return { peaks, lengths };
  });
  for (const [name, peak] of Object.entries(peaks)) assert.ok(peak > 0.01 && peak < 0.7, `${name} peaks at ${peak}`);
  for (const voices of lengths)
    assert.ok(
      voices.every((length) => voices[0] % length === 0),
      `${voices}`,
    );
});
