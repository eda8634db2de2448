// A fight says what will happen: at midnight, before a deadly strike, and on the way out.

import assert from "node:assert/strict";
import { test } from "node:test";
import { CALM, household } from "./support/battle.js";
import { HOUR, MINUTE, SECOND } from "./support/index.js";

/** The server's clock starts at 15:00. */
const TO_MIDNIGHT = 9 * HOUR;
const asks = (page, name) => page.getByRole("group", { name }).waitFor();

test("a quest that is opened today and done tomorrow pays one sibling, once", async (t) => {
  const { server, hero, quest, open, town } = await household(t, {
    beast: { chores: ["Wash up"] },
    quest: { sharing: "first" },
  });
  const sibling = (await server.act("save_hero", { profile: { name: "Whisk" } })).id;
  const [page, other] = [await open(undefined, CALM), await open(`/battle/${sibling}/quest/${quest}`, CALM)];
  await Promise.all([page.reach("Attack"), other.reach("Attack")]);
  await server.moveClock(TO_MIDNIGHT + 8 * HOUR);
  await page.takeStrike();
  await page.finish("Wash up");
  await asks(other, "Acorn got there first");
  await page.choose("To the Quest Log");
  await page.arrivesAt(`/quests/${hero}`);
  await page.getByText("You won this today. It opens again tomorrow.").waitFor();
  assert.deepEqual([(await town()).hero.gp, (await server.get("/api/master")).entries.length], [30, 1]);
});

test("a fight in progress at midnight says that it counts for yesterday", async (t) => {
  const { server, open, town } = await household(t, { beast: { chores: ["Wash up"] } });
  await server.moveClock(TO_MIDNIGHT - MINUTE);
  const page = await open(undefined, CALM);
  await page.reach("Attack");
  assert.ok(await page.getByText("Counts for yesterday").isHidden());
  await server.moveClock(2 * MINUTE);
  await page.shows("Counts for yesterday");
  await page.shot("battle-late");
  await page.finish("Wash up");
  await page.reach("To the Quest Log");
  await page.getByRole("region", { name: "Victory" }).getByText("Counts for yesterday").waitFor();
  await page.shot("battle-late-victory");
  const { entries, quests } = await town();
  assert.deepEqual([entries[0].day, quests[0].status], ["2026-03-10", "open"]);
});

test("the Hospital says what leaving a fight costs, again if that changes, and keeps yesterday's chores", async (t) => {
  const { server, hero, quest, open, stats, town } = await household(t);
  await server.moveClock(TO_MIDNIGHT - MINUTE);
  await server.act("adjust_hero", { hero, by: { hp: -95, gp: 10 } });
  const { id: fight } = await server.act("start_fight", { hero, target: { kind: "quest", quest } });
  await server.act("finish_chore", { fight, beast: 0, chore: 0 });
  await server.moveClock(2 * MINUTE);
  const page = await open(`/hospital/${hero}`, CALM);
  await page.button("Heal for 10 GP").click();
  await page.getByText("will be set aside. The chore you finished is kept for today.").waitFor();
  await server.moveClock(4 * MINUTE);
  await page.button("Set it aside").press("Enter");
  await page
    .getByText("A strike of 12 HP lands first, and you have 5. That is a defeat, and you will owe the Hospital 20 GP.")
    .waitFor();
  await page.shot("town-leave-deadly");
  assert.equal((await stats()).bill, 0);
  await page.button("Set it aside").press("Enter");
  await page.getByRole("region", { name: "Your bill" }).waitFor();
  const { hero: after, quests } = await town();
  assert.deepEqual([after.bill, after.gp, quests[0].chores_done], [20, 10, 1]);
});

test("Defend and Run Away say their cost, and a deadly strike that fell due meanwhile is not run into", async (t) => {
  const { server, hero, open, stats } = await household(t);
  await server.act("adjust_hero", { hero, by: { hp: -95 } });
  const page = await open(undefined, CALM);
  await page.choose("Defend");
  await asks(page, "Defending costs 6 HP, and you have 5. That is a defeat, and you will owe the Hospital 20 GP.");
  await page.shot("battle-defend-deadly");
  await page.choose("Stay");
  await page.choose("Run Away");
  await asks(page, "Its last swipe costs 4 HP.");
  // Only the look that the choice itself takes gets through.
  await page.hide();
  await server.moveClock(9 * MINUTE);
  await page.button("Yes, run").click();
  await page.waitsAt("attacks!");
  assert.equal((await stats()).bill, 0);

  await page.back();
  await asks(page, "Too late to run! A strike of 12 HP lands first, and you have 5. That is a defeat");
  await page.shot("battle-run-deadly");
  await page.choose("Run anyway");
  await page.said("worn out");
  assert.equal((await stats()).bill, 20);
});

test("the checklist's question is asked again after the clock empties", async (t) => {
  const { server, open } = await household(t);
  const page = await open(undefined, CALM);
  await page.choose("Attack");
  await page.button("Wash the dishes").click();
  await server.moveClock(9 * MINUTE + SECOND);
  await page.takeStrike();
  await asks(page, "Did you finish it? Wash the dishes");
  await page.button("Done!").click();
  await page.shows("2 chores left");
  await page.reach("Attack");
});

test("a defeat in a temple leads to the Hospital", async (t) => {
  const { server, hero, beast, open } = await household(t);
  await server.act("save_temple", { temple: { name: "Upstairs", rooms: [{ name: "Attic", beasts: [beast] }] } });
  await server.act("adjust_hero", { hero, by: { hp: -95 } });
  const page = await open(`/battle/${hero}/temple/1/1/0/0`, CALM);
  await page.reach("Attack");
  await server.moveClock(9 * MINUTE);
  await page.takeStrike();
  await page.reach("To the Hospital");
  await asks(page, "Pay the 20 GP or win them in quests.");
  await page.shot("battle-temple-defeat");
  await page.choose("To the Hospital");
  await page.arrivesAt(`/hospital/${hero}`);
});

test("Forward replays no ending", async (t) => {
  const { hero, open, stats } = await household(t, { beast: { chores: ["Wash up"] } });
  const page = await open(`/quests/${hero}`, CALM);
  await page.button("Fight! After dinner").click();
  await page.finish("Wash up");
  await page.choose("To the Quest Log");
  await page.arrivesAt(`/quests/${hero}`);
  for (const _ of ["the battle's entry", "the one that caught Back"]) {
    await page.goForward();
    assert.equal(new URL(page.url()).pathname, `/quests/${hero}`);
  }
  await page.getByText("You won this today.").waitFor();
  assert.equal((await stats()).open_fight, null);
});

test("with text twice as large, the whole prompt and every choice can be read", async (t) => {
  const { open } = await household(t);
  const page = await open(undefined, { ...CALM, viewport: { width: 375, height: 667 } });
  await page.evaluate(() => (document.documentElement.style.fontSize = "200%"));
  await page.finish("Clear the table");
  for (const [step, name] of [
    ["menu", "Run Away"],
    ["run", "Stay"],
  ]) {
    await page.reach(name);
    await page.shot(`battle-large-text-${step}`);
    const edges = await page.evaluate(() =>
      [".message-box", ".message-text p", ".message-menu", ".stage", ".stage-status", ".fighter"].map((part) =>
        document.querySelector(part).getBoundingClientRect().toJSON(),
      ),
    );
    const [box, prompt, menu, stage, status, hero] = edges;
    const downwards = [
      0,
      box.top,
      prompt.top,
      prompt.bottom,
      menu.top,
      menu.bottom,
      box.bottom,
      stage.top,
      status.bottom,
      hero.top,
    ];
    assert.deepEqual(
      downwards,
      downwards.toSorted((a, b) => a - b),
      step,
    );
    assert.ok(
      edges.every(({ left, right }) => left >= 0 && right <= 375),
      step,
    );
    await page.choose(name);
  }
  for (const chore of ["Wash the dishes", "Wipe the counter"]) await page.finish(chore);
  await page.reach("To the Quest Log");
  await page.shot("battle-large-text-victory");
  const [box, card] = [await page.locator(".message-box").boundingBox(), await page.locator(".result").boundingBox()];
  assert.ok(card.y >= box.y + box.height, "the card covers no choice");
});
