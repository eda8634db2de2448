// The arena with declared rounds, skills that need no turn, and ranks.

import assert from "node:assert/strict";
import { test } from "node:test";
import { fight, play, playByMouse, recipe, workshop } from "./support/arena.js";

const PAIR = `
  rules.schedule.kind = "declared"
  skills.poke = { effect = "physical", amount = 3 }
  skills.smash = { effect = "physical", amount = 10 }
  skills.ambush = { effect = "physical", amount = 7 }
  actors.ann = { stats = { max_hp = 30, initiative = 9 }, skills = ["poke", "smash"] }
  actors.bob = { stats = { max_hp = 30, initiative = 5 }, skills = ["poke", "smash"] }
  actors.ogre = { stats = { max_hp = 50, initiative = 1 }, skills = ["ambush"] }
  encounters.fight.teams = [{ id = "party", members = ["ann", "bob"], control = "player" }, { id = "foes", members = ["ogre"] }]`;

test("a player chooses in any order, changes a choice, and watches the round turn by turn", async (t) => {
  const page = await play(t, PAIR);
  await page.asks("What will ann do?");
  await page.card("ogre").getByText("Has chosen").waitFor();
  await page.getByLabel("Show the AI's reasons").check();
  await page.getByText("ogre has chosen in secret.").waitFor();
  assert.doesNotMatch(await page.locator("body").innerText(), /ambush/);
  await page.getByLabel("Show the AI's reasons").uncheck();

  await page.card("bob").click();
  await page.asks("What will bob do?");
  await page.use("poke", "ogre");
  await page.asks("What will ann do?");
  await page.getByText("This is the last choice").waitFor();
  await page.shot("arena-declaring");
  await page.choose("bob will use poke on ogre");
  await page.asks("What will bob do?");
  await page.use("smash", "ogre");
  await page.option("bob will use smash on ogre").waitFor();
  await page.hasHp("ogre", 50);

  await page.evaluate(() => {
    window.seen = new Set();
    const read = (selector) => document.querySelector(selector);
    const hp = () => read('.arena-card[data-actor="ogre"] [aria-label="HP"]').getAttribute("aria-valuenow");
    const note = () => window.seen.add(`${read(".arena-menu h2").textContent}: ${hp()}`);
    new MutationObserver(note).observe(read(".arena-menu"), { childList: true });
  });
  await page.use("poke", "ogre");
  await page.says("ambush");
  const seen = await page.evaluate(() => [...window.seen].filter((line) => line.includes(" uses ")));
  assert.deepEqual(seen, ["ann uses poke: 47", "bob uses smash: 37"]);
});

test("an enemy's shown intent is on its card", async (t) => {
  const page = await play(t, recipe("intents"));
  await page.asks("What will wanderer do?");
  await page
    .card("brute")
    .getByText(/^Next: (maul|strike) → wanderer$/)
    .waitFor();
  await page.shot("arena-intents");
});

test("an actor who swaps out by a skill is asked who comes in", async (t) => {
  const page = await play(t, recipe("fly-and-pivot"));
  await page.use("pivot", "wolf");
  await page.asks("falcon swaps out. Who comes in?");
  await page.choose("badger");
  await page.asks("What will badger do?");
});

test("an ultimate is offered before each enemy's turn, and can be saved for later", async (t) => {
  const page = await play(t, recipe("ultimate").replace("start = 0", "start = 50").replace("accuracy = 90, ", ""));
  await page.use("strike", "shade 1");
  await page.asks(/^stargazer, before shade.* acts$/);
  await page.shot("arena-ultimate");
  await page.choose("Let shade");
  await page.asks("stargazer, before shade 2 acts");
  await page.use("nova", "Use");
  await page.says("nova");
  await page.asks("stargazer's turn");
});

test("one actor's turn gives way to another's skill that needs none", async (t) => {
  const pack = PAIR.replace('rules.schedule.kind = "declared"', "").replace(
    "amount = 10",
    "amount = 10, any_time = true, cooldown = 3",
  );
  const page = await play(t, pack);
  await page.asks("ann's turn");
  await page.choose("bob can act at any time");
  await page.asks("bob, out of turn");
  await page.use("smash", "ogre");
  await page.hasHp("ogre", 40);
  await page.asks("ann's turn");
});

test("a skill that needs no turn can be used while choosing who goes next", async (t) => {
  const pack = PAIR.replace('"declared"', '"phases"').replace(
    "amount = 10",
    "amount = 10, any_time = true, cooldown = 3",
  );
  const page = await play(t, pack);
  await page.asks("Who goes next?");
  await page.use("smash", "ogre");
  await page.hasHp("ogre", 40);
  await page.choose("bob can act at any time");
  await page.use("smash", "ogre");
  await page.hasHp("ogre", 30);
  await page.asks("Who goes next?");
});

test("a turn that is spent floats over its actor", async (t) => {
  const page = await play(t, recipe("dual-tech"));
  await page.use("flame_blade", "ogre");
  await page.floats("mage", "Turn spent");
});

test("cards stand in the order of their ranks", async (t) => {
  const page = await play(t, recipe("ranks"));
  const line = () => page.getByRole("region", { name: "foes" }).locator(".arena-card b").allInnerTexts();
  await page.asks("hunter's turn");
  assert.equal((await line())[2], "bowman");
  await page.use("hook", "bowman");
  await page.card("bowman").getByText("Rank 1").first().waitFor();
  assert.equal((await line())[0], "bowman");
  await page.shot("arena-ranks");
});

test("the catcher's rival is played to the end by mouse", async (t) => {
  const page = await (await workshop(t)).open(fight("catcher", "rival", 1, "party"));
  await page.asks("What will Pip do?");
  await page.shot("arena-rival");
  await playByMouse(page);
});
