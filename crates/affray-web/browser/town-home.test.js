// Home Town and the Quest Log.

import assert from "node:assert/strict";
import { test } from "node:test";
import { HOUR, SECOND } from "./support/index.js";
import { BED, BINS, DINNER, HOMEWORK, TEETH, TOYS, town, WHISK } from "./support/town.js";

test("Home Town follows the hero into a fight and into debt", async (t) => {
  const { open, start, lose, server } = await town(t);
  const page = await open("/town/1");
  await page.sees("7 to go", page.link("Quest Log"));
  await page.shot("town-home");
  assert.equal(await page.link("Game Master").getAttribute("href"), "/master");
  await page.button("Mute").click();
  await page.link("Shop").focus();

  const fight = await start(BED);
  assert.equal(await page.link("Back to the fight! Make your bed").getAttribute("href"), "/battle/1/quest/1");
  await page.shot("town-home-fight");
  await server.act("call_off", { fight: fight.id });
  await lose();
  await page.sees("You owe 20 GP");
  await page.sees("Grounded", page.link("Temples"));
  assert.ok(await page.hasFocus(page.link("Shop")));
  assert.equal(await page.button("Mute").getAttribute("aria-pressed"), "true");
  await page.shot("town-home-grounded");
  await page.button("Beast hunt").dblclick();
  await page.sees("No beast hunts until the Hospital is paid.");
  await page.shot("town-bushes-grounded");
  assert.ok(await page.dialog("In the bushes").isVisible(), "the second tap, on the backdrop, did not close it");
});

test("a beast peeks out of the bushes and leaves again, unless the child takes it on", async (t) => {
  const { open, win, server } = await town(t);
  await win({ kind: "free", beasts: [7, 8] });
  const page = await open("/");
  await page.clock.install({ time: "2026-03-10T21:00:00" });
  await page.link("Acorn").click();
  await page.sees("2 of 5 AP", page.button("Beast hunt"));
  await page.clock.fastForward(25 * SECOND);
  await page.button("Who's there?").waitFor();
  await page.shot("town-home-night");
  await page.clock.fastForward(20 * SECOND);
  await page.choose("Beast hunt");
  await page.sees("2 of 5 AP won here today.");
  await page.shot("town-encounter");

  await win({ kind: "free", beasts: [7, 8, 9] });
  await page.sees("this one is for fun", page.dialog("In the bushes"));
  const met = await page.getByText("jumps out!").textContent();
  await page.choose("Fight!");
  await page.locator(".battle .beast").first().waitFor();
  assert.equal(`${(await server.get("/api/master")).fights[0].title} jumps out!`, met);
});

test("a level and an approved reward are celebrated once, and wait for an open dialog", async (t) => {
  const { open, win, server, adjust } = await town(t);
  const entry = await win(HOMEWORK);
  const page = await open("/quests/1");
  await page.card("Homework").waitFor();
  await server.act("approve", { entry });
  await page.link("Back to Home Town").click();
  await page.sees("Acorn is now level 2!", page.dialog("Level up!"));
  await page.sees("120 XP", page.dialog("Level up!"));
  await page.shot("town-level-up");
  await page.reload();

  await page.button("Beast hunt").click();
  await adjust({ gp: 5 });
  await page.sees("25 GP");
  assert.equal(await page.locator("dialog").count(), 1);
  await page.choose("Not now");
  await page.sees("5 GP", page.dialog("Your reward is here!"));
  assert.equal(await page.getByText("Homework").count(), 0);
  await page.shot("town-reward");
});

test("the Quest Log sorts quests as they are won, sent back and opened again at midnight", async (t) => {
  const { open, win, server } = await town(t);
  const page = await open("/quests/1");
  await page.card("After dinner").getByText("5 chores").click();
  await page.sees("Empty the dustpan");
  await page.shot("town-quests");

  await win(TEETH);
  await win(BINS, WHISK);
  const entry = await win(HOMEWORK);
  await page.sees("The Game Master will check it.", page.region("Pending"));
  await page.sees("You won this today. It opens again tomorrow.", page.card("Brush your teeth"));
  await page.sees("Whisk won this today. It opens again on Monday.", page.card("Bin day"));
  assert.ok(await page.getByText("Empty the dustpan").isVisible(), "the checklist is still open");
  assert.ok(await page.hasFocus(page.card("After dinner").locator("summary")));
  await page.region("Pending").evaluate((section) => section.scrollIntoView());
  await page.shot("town-quests-done");

  await server.act("reject", { entry });
  await page.sees("The Game Master sent back the win you had today.", page.region("Open"));
  await page.sees("Sent back by the Game Master, so it paid nothing.", page.region("Lately"));
  await page.card("Homework").scrollIntoViewIfNeeded();
  await page.shot("town-quests-rejected");

  await win(HOMEWORK);
  await page.region("Pending").waitFor();
  await server.moveClock(9 * HOUR);
  await page.wakes();
  await page.button("Fight! Brush your teeth").waitFor();
  await page.button("Fight! Homework").waitFor();
  await page.sees("Yesterday. The reward comes once", page.region("Pending"));
});

test("a page left open sees midnight by itself, and says when the game is away", async (t) => {
  const { open, win, server } = await town(t);
  for (const target of [BED, TEETH, DINNER, HOMEWORK, BINS, TOYS, { kind: "quest", quest: 5 }]) await win(target);
  const page = await open("/town/1");
  await page.clock.install();
  await page.link("Quest Log All done").click();
  await page.sees("Not one beast left.");
  await page.shot("town-quests-all-done");
  await server.moveClock(9 * HOUR);
  await page.clock.fastForward(30 * SECOND);
  await page.sees("5 quests to go");

  await server.stop();
  await page.clock.fastForward(30 * SECOND);
  await page.sees("The game cannot be reached.");
  assert.ok(await page.card("Make your bed").isVisible());
  await page.shot("town-offline");
});

test("starting another fight asks first, and keeps the chores of the one set aside", async (t) => {
  const { open, start, server, stats } = await town(t);
  await server.act("finish_chore", { fight: (await start(BED)).id, beast: 0, chore: 0 });
  const page = await open("/quests/1");
  await page.button("Carry on! Make your bed").waitFor();
  await page.shot("town-quests-fight");
  await page.button("Fight! Brush your teeth").click();
  await page.sees("“Make your bed” will be set aside. The chore you finished is kept");
  await page.shot("town-set-aside");
  await page.choose("Not now");
  assert.equal((await stats()).open_fight.title, "Make your bed");

  await page.choose("Fight! Brush your teeth");
  await page.choose("Set it aside");
  await page.locator(".battle .beast").first().waitFor();
  await page.goto("/quests/1");
  await page.link("Back to the fight! Brush your teeth").waitFor();
  await page.sees("1 of 3 chores done already.", page.card("Make your bed"));
});
