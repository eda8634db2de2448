// The battle screen keeps up with the server through reloads, other devices and a bad network.

import assert from "node:assert/strict";
import { test } from "node:test";
import { CALM, household } from "./support/battle.js";
import { HOUR, MINUTE } from "./support/index.js";

test("a reload keeps the chores, and does not dodge a strike that is due", async (t) => {
  const { server, open, stats } = await household(t);
  const page = await open(undefined, CALM);
  await page.finish("Clear the table");
  await page.shows("2 chores left");
  await page.reload();
  await page.waitsAt("still hurt");
  await page.shows("2 chores left");
  await page.shot("battle-still-hurt");

  await server.moveClock(8 * HOUR);
  await page.waitsAt("attacks!");
  await page.reload();
  await page.waitsAt("still hurt");
  await page.button("Continue").click();
  await page.takeStrike();
  await page.reach("Attack");
  await page.shows(/Strikes in (6:00|5:5\d)/);
  assert.equal((await stats()).hp, 100 - 12, "eight hours are one strike");
});

test("a reload during the celebration starts no new fight", async (t) => {
  const { hero, beast, open, stats } = await household(t, { beast: { chores: ["Wash up"] } });
  const page = await open(`/battle/${hero}/free/${beast}`, CALM);
  await page.finish("Wash up");
  await page.shows("Victory!");
  await page.reload();
  await page.shows("Victory!");
  const { ap, open_fight } = await stats();
  assert.deepEqual({ ap, open_fight }, { ap: 1, open_fight: null });
  await page.back();
  await page.arrivesAt(`/town/${hero}`);
});

test("a device that nobody touches keeps up with the one that plays", async (t) => {
  const { server, open, stats } = await household(t, { beast: { chores: ["Wash up", "Dry up"] } });
  const [phone, tablet] = [await open(undefined, CALM), await open(undefined, CALM)];
  await tablet.choose("Attack");
  await tablet.button("Wash up").click();
  await phone.finish("Wash up");
  await tablet.shows("1 chore left");
  assert.equal(await tablet.getByRole("dialog").count(), 0, "its question is out of date");

  await server.moveClock(3 * MINUTE);
  await tablet.waitsAt("attacks!");
  await phone.takeStrike();
  await tablet.hasHp(88);
  await phone.finish("Dry up");
  await tablet.shows("Victory!");
  assert.equal((await stats()).xp, 120);
});

test("the Game Master can pause a fight and call it off", async (t) => {
  const { server, hero, open, stats } = await household(t);
  const page = await open(undefined, CALM);
  await page.reach("Attack");
  await server.moveClock(MINUTE);
  await server.act("pause", { is_paused: true });
  await page.shows("Paused at 8:00");
  assert.ok(await page.button("Defend").isDisabled());
  await page.shot("battle-paused");
  await server.act("call_off", { fight: (await stats()).open_fight.id });
  await page.getByRole("group", { name: "The Game Master called this fight off." }).waitFor();
  await page.shot("battle-called-off");
  await page.choose("To the Quest Log");
  await page.arrivesAt(`/quests/${hero}`);
});

test("a fight is set aside when its hero starts another", async (t) => {
  const { server, hero, beast, open } = await household(t);
  const page = await open(undefined, CALM);
  await page.choose("Attack");
  await server.act("start_fight", { hero, target: { kind: "free", beasts: [beast] } });
  await page.getByRole("group", { name: "This fight was put aside for later." }).waitFor();
});

test("a lost answer is asked for again, and a lost network is waited out", async (t) => {
  const { open } = await household(t);
  const page = await open(undefined, CALM);
  await page.reach("Attack");
  const requests = [];
  const answered = page.waitForResponse("**/api/actions");
  await page.route("**/api/actions", async (route) => {
    requests.push(route.request().postDataJSON().request);
    const response = await route.fetch();
    await (requests.length === 1 ? route.abort() : route.fulfill({ response }));
  });
  await page.finish("Clear the table");
  await page.shows("2 chores left");
  await answered;
  assert.deepEqual(requests, [requests[0], requests[0]]);

  await page.route("**/api/fights/*", (route) => route.abort());
  await page.shows("Reconnecting…");
  await page.shot("battle-offline");
  await page.unroute("**/api/fights/*");
  await page.shows("Strikes in");
});

test("a fight whose hero is removed says so", async (t) => {
  const { server, hero, open } = await household(t);
  const page = await open(undefined, CALM);
  await page.reach("Attack");
  await server.act("remove", { kind: "hero", id: hero });
  await page.getByText("is not here any more").waitFor();
});
