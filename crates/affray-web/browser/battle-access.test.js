// The battle screen for every player, name and screen.

import assert from "node:assert/strict";
import { test } from "node:test";
import { CALM, household } from "./support/battle.js";
import { MINUTE } from "./support/index.js";

/** Reloads with counters on everything that moves, buzzes or sounds. */
async function countEffects(page) {
  await page.addInitScript(() => {
    window.effects = { animate: 0, vibrate: 0, start: 0 };
    for (const [owner, method] of [
      [Element, "animate"],
      [Navigator, "vibrate"],
      [OscillatorNode, "start"],
    ]) {
      const original = owner.prototype[method];
      owner.prototype[method] = function (...values) {
        window.effects[method]++;
        return original.apply(this, values);
      };
    }
  });
  await page.reload();
  return () => page.evaluate(() => window.effects);
}

test("one tap finishes a line, and the next moves on", async (t) => {
  const { open } = await household(t);
  const page = await open();
  await page.waitsAt("clatters");
  await page.stopTime();
  await page.reload();
  const untyped = page.locator(".untyped");
  assert.match(await untyped.textContent(), /clatters/);
  await page.touchscreen.tap(195, 450);
  await page.waitsAt("clatters");
  assert.equal(await untyped.textContent(), "");
  await page.touchscreen.tap(195, 450);
  await page.button("Attack").waitFor();
});

test("a fight can be won with the keyboard alone", async (t) => {
  const { server, hero, open } = await household(t, { beast: { chores: ["Wash up"] } });
  const page = await open(undefined, { ...CALM, hasTouch: false });
  const press = async (focused, key) => {
    await page.button(focused).and(page.locator(":focus")).waitFor();
    await page.keyboard.press(key);
  };
  await page.waitsAt("clatters");
  await press("Continue", "Enter");
  await press("Attack", "Tab");
  await page.shot("battle-keyboard");
  await press("Defend", "Space");
  await page.said("shield");
  await server.moveClock(MINUTE);
  await page.waitsAt("attacks!");
  await press("Continue", "Space");
  await press("Attack", "Enter");
  await press("Wash up", "Escape");
  await press("Attack", "Enter");
  await press("Wash up", "Enter");
  await press("Not yet", "Tab");
  await press("Done!", "Enter");
  await press("To the Quest Log", "Enter");
  await page.arrivesAt(`/quests/${hero}`);
});

test("a fight moves, buzzes and sounds, unless it is asked not to", async (t) => {
  const { server, open } = await household(t);
  const [lively, quiet] = [await open(), await open(undefined, CALM)];
  await quiet.button("Mute").click();
  const [livelyEffects, quietEffects] = [await countEffects(lively), await countEffects(quiet)];
  assert.equal(await quiet.button("Mute").getAttribute("aria-pressed"), "true");
  await lively.choose("Attack");
  await quiet.finish("Clear the table");
  await quiet.shows("2 chores left");
  await server.moveClock(6 * MINUTE);
  await quiet.takeStrike();
  await Promise.all([lively.hasHp(88), quiet.hasHp(88)]);

  for (const [effect, count] of Object.entries(await livelyEffects())) assert.ok(count > 0, effect);
  assert.deepEqual(await quietEffects(), { animate: 0, vibrate: 0, start: 0 });
  assert.equal(await quiet.evaluate(() => document.getAnimations().length), 0);
});

test("names that look like HTML stay text", async (t) => {
  const [name, chore] = ["<img src=x onerror=a()>", "<b>Mop</b> &amp; <script>"];
  const { open } = await household(t, { profile: { name }, beast: { name, chores: [chore] }, quest: { name } });
  const page = await open(undefined, CALM);
  await page.waitsAt(`${name} clatters`);
  assert.equal(await page.getByRole("heading", { name }).count(), 3);
  await page.finish(chore);
  await page.said(`${name} takes 100 damage`);
  assert.equal(await page.locator("body img, body script").count(), 0);
});

const SCREENS = { small: [320, 568], phone: [390, 844], sideways: [740, 360], desktop: [1280, 800] };

test("the longest names, 50 chores and the fullest card fit every screen", async (t) => {
  const name = "Her Most Wobbly Majesty Wilhelmina Mountwashmore the Twenty-Third of Upper Whiff";
  const chores = Array.from({ length: 50 }, (_, index) => `${index + 1} ${name}`.slice(0, 80).trim());
  const { server, hero, open, stats } = await household(t, {
    profile: { name, class: "mage", hue: 280, gear: [{ name: "Cloak", max_hp: 10_000 }] },
    beast: { name, look: "laundry", background: "bubbles", is_boss: true, max_hp: 1_000_000, chores },
    quest: { reward: { xp: 1_000_000, gp: 25_000, ap: 100 } },
  });
  const page = await open(undefined, CALM);

  async function checkFit(phase) {
    for (const [screen, [width, height]] of Object.entries(SCREENS)) {
      await page.setViewportSize({ width, height });
      await page.shot(`battle-long-${phase}-${screen}`);
      const spilling = await page.evaluate(() =>
        [...document.querySelectorAll(".message-box, .message-text, .stage, .fighter, .result-loot > *, .dialog-body")]
          .filter((part) => {
            const isTooTall = part.matches(".message-text") && part.scrollHeight > part.clientHeight + 2;
            const isTooWide = !part.matches(".stage") && part.scrollWidth > part.clientWidth + 2;
            const { right, bottom } = part.getBoundingClientRect();
            return isTooTall || isTooWide || right > innerWidth || bottom > innerHeight + 1;
          })
          .map((part) => part.className),
      );
      assert.deepEqual(spilling, [], `${phase} on the ${screen} screen`);
    }
  }

  await page.waitsAt("heaves");
  await checkFit("line");
  await page.finish(chores[0]);
  await page.reach("Attack");
  await checkFit("menu");
  await page.choose("Run Away");
  await checkFit("run");
  await page.choose("Stay");
  await page.choose("Attack");
  await checkFit("checklist");
  await page.button(chores[1]).click();
  await checkFit("confirm");
  const fight = (await stats()).open_fight.id;
  for (const chore of chores.keys()) await server.act("finish_chore", { fight, beast: 0, chore });
  await page.reach("To the Quest Log");
  await checkFit("victory");
  await page.choose("To the Quest Log");
  await page.arrivesAt(`/quests/${hero}`);
});
