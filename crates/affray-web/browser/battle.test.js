// The ways a fight can go.

import assert from "node:assert/strict";
import { test } from "node:test";
import { CALM, household } from "./support/battle.js";
import { MINUTE, SECOND } from "./support/index.js";

test("a win with a strike and a defend", async (t) => {
  const { server, hero, open, stats } = await household(t);
  const page = await open();
  await page.waitsAt("Sir Stacksalot clatters");
  await page.shot("battle-01-entrance");
  await page.reach("Attack");
  await page.shows("3 chores left");
  await page.shows(/Strikes in (9:00|8:5\d)/);
  await page.shot("battle-02-menu", { animations: "disabled" });

  await page.choose("Attack");
  await page.button("Clear the table").click();
  await page.button("Not yet").click();
  await page.button("Wash the dishes").click();
  await page.shot("battle-03-confirm");
  await page.button("Done!").click();
  await page.popsUp("damage", "−34");
  await page.shot("battle-04-hit");
  await page.choose("Attack");
  assert.ok(await page.getByRole("button", { name: "Wash the dishes" }).isDisabled());
  await page.shot("battle-05-checklist", { animations: "disabled" });

  await server.moveClock(6 * MINUTE - 9 * SECOND);
  await page.locator('.sheet [role="timer"][data-state="urgent"]').waitFor();
  await server.moveClock(9 * SECOND);
  await page.waitsAt("attacks!");
  await page.shot("battle-06-attack");
  assert.equal((await stats()).hp, 100, "the strike waits for the tap");
  await page.takeStrike();
  await page.hasHp(100 - 12);
  await page.shot("battle-07-hurt");

  await page.choose("Defend");
  await page.getByRole("img", { name: "Bracing" }).waitFor();
  await server.moveClock(SECOND);
  await page.takeStrike();
  await page.hasHp(88 - 6);
  await page.reach("Attack");
  await page.shows(/Strikes in (6:00|5:5\d)/);
  await page.shot("battle-08-defended", { animations: "disabled" });

  await page.finish("Clear the table");
  await page.shows("1 chore left");
  await page.finish("Wipe the counter");
  await page.popsUp("finisher", ".+");
  await page.shot("battle-09-last-blow");
  const { xp, gp, ap, level } = await stats();
  assert.deepEqual({ xp, gp, ap, level }, { xp: 120, gp: 30, ap: 2, level: 2 }, "it is paid before the celebration");
  await page.said("Max HP is now 110");
  await page.shows("LEVEL UP");
  await page.shot("battle-10-level-up");
  await page.reach("To the Quest Log");
  for (const text of ["3 chores in 6:01", "+120", "+30", "+2"]) await page.shows(text);
  await page.shot("battle-11-victory", { animations: "disabled" });
  await page.choose("To the Quest Log");
  await page.arrivesAt(`/quests/${hero}`);
});

test("running away asks first, costs a strike and forgets the chores", async (t) => {
  const { hero, open, stats, town } = await household(t);
  const page = await open(undefined, CALM);
  await page.finish("Clear the table");
  await page.choose("Run Away");
  await page.getByRole("group", { name: /Run away\? The chores you ticked will be forgotten/ }).waitFor();
  await page.shot("battle-run-away");
  await page.choose("Stay");
  await page.choose("Run Away");
  await page.choose("Yes, run");
  await page.said("takes a last swipe at Acorn: 12 damage");
  await page.shot("battle-escape");
  await page.arrivesAt(`/quests/${hero}`);
  assert.equal((await stats()).hp, 88);
  assert.equal((await town()).quests[0].chores_done, 0);
});

test("Back asks to run away, and an escape leaves no battle in the history", async (t) => {
  const { hero, quest, open, stats } = await household(t, { profile: { class: "ninja", agility: 100 } });
  const page = await open(`/town/${hero}`, CALM);
  await page.getByRole("heading").first().waitFor();
  for (const path of [`/quests/${hero}`, `/battle/${hero}/quest/${quest}`]) {
    await page.evaluate(async (to) => (await import("/pages/routes.js")).navigate(to), path);
  }
  await page.waitsAt("clatters");
  await page.back();
  await page.button("Stay").click();
  await page.reach("Attack");
  await page.back();
  await page.button("Yes, run").click();
  await page.said("quick feet");
  await page.arrivesAt(`/quests/${hero}`);
  assert.equal((await stats()).hp, 100);
  await page.back();
  await page.arrivesAt(`/town/${hero}`);
});

test("a defeat brings a bill that grounds the hero until a quest pays it", async (t) => {
  const { server, hero, beast, quest, open, stats } = await household(t);
  await server.act("adjust_hero", { hero, by: { hp: -95 } });
  const page = await open(undefined, CALM);
  await page.finish("Clear the table");
  await page.reach("Attack");
  await server.moveClock(6 * MINUTE);
  await page.takeStrike();
  await page.said("worn out");
  await page.hasHp(0);
  await page.shot("battle-defeat");
  await page.reach("To the Quest Log");
  await page.shows("Hospital bill: 20 GP");
  await page.shot("battle-defeat-bill");
  await page.choose("To the Quest Log");
  await page.arrivesAt(`/quests/${hero}`);

  await page.goto(`/battle/${hero}/free/${beast}`);
  await page.getByText("owes the Hospital 20 GP").waitFor();
  await page.shot("battle-grounded");
  await page.getByRole("link", { name: "Find a quest" }).click();
  await page.arrivesAt(`/quests/${hero}`);

  await page.goto(`/battle/${hero}/quest/${quest}`);
  await page.waitsAt("still hurt");
  await page.finish("Wash the dishes");
  await page.finish("Wipe the counter");
  await page.reach("To the Quest Log");
  await page.said("20 GP goes to the Hospital. The bill is paid off!");
  await page.shot("battle-bill-paid");
  const { gp, bill } = await stats();
  assert.deepEqual({ gp, bill }, { gp: 30 - 20, bill: 0 });
});

test("a win is held until the Game Master approves it", async (t) => {
  const { server, hero, quest, open, stats } = await household(t, {
    beast: { chores: ["Wash up"] },
    quest: { needs_approval: true },
  });
  const page = await open(undefined, CALM);
  await page.finish("Wash up");
  await page.reach("To the Quest Log");
  await page.shows("Waiting for the Game Master");
  await page.shot("battle-pending");
  assert.equal((await stats()).xp, 0);
  await page.choose("To the Quest Log");
  await page.arrivesAt(`/quests/${hero}`);
  await page.goto(`/battle/${hero}/quest/${quest}`);
  await page.getByRole("heading", { name: "Nearly yours" }).waitFor();

  await server.act("approve", { entry: (await server.get("/api/master")).pending[0].id });
  assert.equal((await stats()).xp, 120);
  await page.reload();
  await page.getByRole("heading", { name: "Already tamed" }).waitFor();
  await page.shot("battle-tamed");
  await page.getByRole("link", { name: "To the Quest Log" }).click();
  await page.arrivesAt(`/quests/${hero}`);
});

test("a temple room is fought on its own background, cleared and returned to", async (t) => {
  const { server, hero, beast, open, town } = await household(t, {
    beast: { name: "Hoardwing", look: "dragon", hue: 135, is_boss: true, chores: ["Tidy the shed"] },
  });
  const rooms = [{ floor: 1, x: 2, y: 0, name: "Lair", beasts: [beast], background: "embers" }];
  const { id: temple } = await server.act("save_temple", { temple: { name: "Shed", rooms } });
  const page = await open(`/battle/${hero}/temple/${temple}/1/2/0`, CALM);
  await page.reach("Attack");
  await page.shows("Boss");
  await page.shot("battle-temple");
  const [red, , blue] = await page.locator("canvas").evaluate((canvas) =>
    canvas.style.background
      .match(/rgb\(([\d, ]+)\)\)$/)[1]
      .split(",")
      .map(Number),
  );
  assert.ok(red > 3 * blue, "the room's embers are red, where the beast's swirl is purple");
  await page.finish("Tidy the shed");
  await page.choose("To the temple");
  await page.arrivesAt(`/temple/${hero}/${temple}/1/2/0`);
  assert.equal((await town()).temples[0].rooms[0].status, "tamed");
});

test("several beasts come on one after another", async (t) => {
  const { hero, beast, addBeast, open, stats } = await household(t, { beast: { chores: ["Wash up"] } });
  const sock = await addBeast({
    name: "Odd Sock",
    look: "sock",
    hue: 340,
    background: "waves",
    chores: ["Pair socks"],
  });
  const page = await open(`/battle/${hero}/free/${beast},${sock}`);
  await page.shows("Beast 1 of 2");
  await page.finish("Wash up");
  await page.waitsAt("Odd Sock slithers");
  await page.shows("Beast 2 of 2");
  await page.shot("battle-second-beast");
  await page.finish("Pair socks");
  await page.choose("To Home Town");
  await page.arrivesAt(`/town/${hero}`);
  const { xp, ap } = await stats();
  assert.deepEqual({ xp, ap }, { xp: 0, ap: 2 });
});

test("a Test Fight changes no hero", async (t) => {
  const { server, hero, beast, open, stats } = await household(t, { beast: { chores: ["Wash up"] } });
  const before = await stats();
  const page = await open(`/battle?beastIds=${beast}`, CALM);
  await page.reach("Attack");
  await server.moveClock(3 * MINUTE);
  await page.takeStrike();
  await page.hasHp(88);
  await page.finish("Wash up");
  await page.reach("To Home Town");
  await page.shows("Test Fight: nothing is paid");
  await page.shot("battle-test-fight");
  await page.choose("To Home Town");
  await page.arrivesAt(`/town/${hero}`);
  assert.deepEqual(await stats(), before);
});

test("an address that names nothing says so, with a way back", async (t) => {
  const { hero, open } = await household(t);
  const page = await open(`/battle/${hero}/quest/99`);
  await page.getByText("That quest is not here any more.").waitFor();
  await page.goto("/battle?beastIds=1,sock");
  await page.getByText("“sock” is not a beast's number.").waitFor();
  await page.goto("/nowhere");
  await page.getByRole("link", { name: "Back to the start" }).waitFor();
  await page.shot("not-found");
});
