// The arena's board with named tiles, heights, facing and auras.

import assert from "node:assert/strict";
import { test } from "node:test";
import { fight, LAPTOP, play, playByMouse, recipe, workshop } from "./support/arena.js";

test("the old battery explains its ground, and is played to the end by mouse", async (t) => {
  const page = await (await workshop(t)).open(fight("skirmish", "old_battery", 1, "watch"));
  for (const key of [
    "Marram",
    "Quick mud",
    "Aura",
    "Sandbags · cover 30 · wall",
    "Ramp · height 1",
    "Platform · height 2",
  ])
    await page.locator(".arena-legend").getByText(key).waitFor();
  const paints = await page
    .locator(".arena-tile")
    .evaluateAll((tiles) => tiles.map((tile) => getComputedStyle(tile).fill));
  assert.equal(new Set(paints).size, 7);
  await page.clickAt(3, 0);
  assert.equal(await page.locator(".arena-world").getAttribute("title"), "Marram · costs 2 to enter");
  await page.shot("arena-old-battery");
  await playByMouse(page);
  await page.shot("arena-old-battery-end");
});

for (const [device, options] of Object.entries({ laptop: LAPTOP, phone: {} })) {
  test(`on a ${device}, an archer is moved by mouse, and then shoots`, async (t) => {
    const page = await (await workshop(t)).open(fight("skirmish", "old_battery", 1, "watch"), options);
    await page.hurry();
    await page.asks("Archer's turn");
    await page.choose("Move");
    await page.clickAt(3, 2);
    await page.getByRole("alert").getByText("Cannot get to [3, 2]").waitFor();
    // A pikeman stands there, and his details must not cover the board.
    await page.clickAt(2, 1);
    await page.getByRole("alert").getByText("[2, 1]").waitFor();
    await page.clickAt(1, 1);
    await page.standsAt("archer", "1,1");
    await page.locator('[data-actor="archer"][data-facing="east"] .arena-facing').waitFor();

    for (const name of ["Archer", "Surgeon", "Pikeman 1", "Pikeman 2"]) {
      await page.asks(`${name}'s turn`);
      await page.choose("Pass");
    }
    await page.asks("Archer's turn");
    await page.choose("Move");
    await page.clickAt(2, 0);
    await page.standsAt("archer", "2,0");
    await page.choose("Longbow");
    await page.shot(`arena-moved-${device}`);
    await page.locator('.arena-token[data-actor="wrecker#1"]').click();
    await page.getByRole("log").getByText("Archer uses Longbow").waitFor({ state: "attached" });
  });
}

test("a tile that is laid is drawn, and is gone again on undo", async (t) => {
  const page = await play(
    t,
    `rules.tiles.i = { name = "Ice", cost = 2 }
    skills.freeze = { effect = "terrain", tile = "i" }
    actors.imp = { stats = { max_hp = 9, initiative = 2 }, skills = ["freeze"] }
    actors.post.stats.max_hp = 9
    [encounters.fight]
    map = "...."
    teams = [{ id = "party", members = [{ actor = "imp", at = [1, 0] }] }, { id = "foes", members = [{ actor = "post", at = [3, 0] }] }]`,
  );
  const ice = page.locator('.arena-tile[data-symbol="i"]');
  await page.choose("freeze");
  await page.choose("post");
  assert.equal(await ice.getAttribute("d"), "M2.5 -0.5H3.5v1H2.5z");
  await page.locator(".arena-legend").getByText("Ice").waitFor();
  await page.button("Undo").click();
  await ice.waitFor({ state: "detached" });
});

test("a token faces the way that it last stepped", async (t) => {
  const page = await play(t, recipe("facing"));
  await page.locator('[data-actor="sentinel"][data-facing="west"] .arena-facing').waitFor();
  await page.asks("thief's turn");
  await page.clickAt(1, 0);
  await page.locator('[data-actor="thief"][data-facing="north"] .arena-facing').waitFor();
});

test("an aura is drawn around its bearer", async (t) => {
  const page = await play(t, recipe("aura"));
  await page.asks("squire's turn");
  assert.match(await page.locator(".arena-aura").getAttribute("d"), /^M-2 0a2 2 /);
  await page.shot("arena-aura");
  await page.card("paladin").click();
  await page.getByRole("dialog").getByText("warded allies · within 2").waitFor();
});
