// Every page with awkward names, and in windows of other sizes.

import assert from "node:assert/strict";
import { test } from "node:test";
import { givePin } from "./support/master.js";
import { quest, town } from "./support/town.js";

const PLACES = ["Quest Log", "Temples", "Hospital", "Shop"];
const SMALL = { viewport: { width: 320, height: 568 } };

/** Walks from the picker through every place, and calls `look` at each. */
async function tour(page, hero, look) {
  await page.link(hero).waitFor();
  await look("picker");
  await page.link(hero).press("Enter");
  await page.region("Your hero").waitFor();
  await look("home");
  for (const place of PLACES) {
    await page.link(new RegExp(`^${place}`)).press("Enter");
    await page.locator(".town-bubble:not(:empty)").waitFor();
    await look(place.split(" ")[0].toLowerCase());
    await page.link("Back to Home Town").press("Enter");
  }
  await page.region("Your hero").waitFor();
}

/** The text of whatever sticks out of the window. Scenery is meant to. */
const overhang = (page) =>
  page.$$eval("main :not(svg, svg *)", (elements) =>
    elements
      .filter((element) => element.getBoundingClientRect().right > innerWidth + 1)
      .map((element) => element.textContent),
  );

test("the longest names, written like HTML, stay text and fit a small phone", async (t) => {
  const { server, open, adjust, win, start } = await town(t, { sample: false });
  const name = `<img src=x onerror=alert(1)><b>${"W".repeat(24)} and a very long tail</b>`;
  await server.act("save_settings", { settings: { name } });
  await server.act("save_hero", { profile: { name, class: "healer", hue: 20 } });
  await server.act("save_beast", { beast: { name, roams: true, is_boss: true, chores: [{ name }] } });
  const reward = { xp: 1_000_000, gp: 1_000_000, ap: 1_000_000 };
  for (const beasts of [[1], [1, 1, 1, 1]]) await server.act("save_quest", { quest: { name, beasts, reward } });
  const rooms = Array.from({ length: 36 }, (_, at) => ({ name, x: at % 6, y: Math.floor(at / 6), beasts: [1] }));
  const upstairs = [2, 3, 4, 5].map((floor) => ({ name, floor }));
  await server.act("save_temple", { temple: { name, rooms: [...rooms, ...upstairs] } });
  await server.act("save_prize", { prize: { name, price: 1_000_000, stock: 1_000_000 } });
  await adjust({ gp: 1_000_000 });
  await server.act("buy", { hero: 1, prize: 1 });
  await win(quest(1));
  await start(quest(2));

  const page = await open("/", SMALL);
  await tour(page, name, async (place) => {
    await page.sees(name);
    assert.equal(await page.locator("img").count(), 0);
    assert.deepEqual(await overhang(page), [], place);
    await page.shot(`town-long-${place}`, { fullPage: true });
  });
  await page.choose("Beast hunt");
  await page.sees(`${name} jumps out!`);
  await page.shot("town-long-encounter");
});

for (const [size, viewport] of Object.entries({ small: SMALL.viewport, desktop: { width: 1280, height: 800 } })) {
  test(`the sample household fits a ${size} window`, async (t) => {
    const page = await (await town(t)).open("/", { viewport });
    await tour(page, "Acorn", async (place) => {
      assert.deepEqual(await overhang(page), [], place);
      await page.shot(`town-${size}-${place}`);
    });
  });
}

test("the town moves, unless the device asks it not to", async (t) => {
  const page = await (await town(t)).open("/town/1", { reducedMotion: "no-preference" });
  await page.link("Quest Log").waitFor();
  assert.ok(await page.evaluate(() => document.getAnimations().length > 0));
  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.waitForFunction(() => document.getAnimations().length === 0);
});

test("no room's name is cut off, on the map, in its key or in the editor", async (t) => {
  const { server, open } = await town(t);
  const names = ["Great big bedroom", "Downstairs bathroom", "Laundry cave", "Kitchen", "Under the stairs", "Hall"];
  const floor = (floor, columns) =>
    names.map((name, at) => ({ name, floor, x: at % columns, y: Math.floor(at / columns), beasts: [at + 1] }));
  await server.act("save_temple", { temple: { id: 1, name: "Home", rooms: [...floor(1, 3), ...floor(2, 6)] } });
  const page = await open("/temple/1/1/1/0/0", SMALL);
  async function assertWhole(place) {
    for (const name of names) {
      const label = page.locator(".town-dungeon, .gm-temple").getByText(name, { exact: true });
      assert.ok(
        await label.evaluate((own) => own.scrollWidth <= own.clientWidth && own.scrollHeight <= own.clientHeight + 2),
        name,
      );
    }
    await page.shot(`rooms-${place}`, { fullPage: true });
  }
  await assertWhole("map");
  await page.link("Floor 2").click();
  await assertWhole("key");
  await page.goto("/master/temples");
  await givePin(page);
  await assertWhole("editor");
});
