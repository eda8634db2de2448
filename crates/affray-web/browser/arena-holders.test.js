// The arena with what abilities, equipment, teams and the field hold, in the cookbook's own packs.

import assert from "node:assert/strict";
import { test } from "node:test";
import { play, recipe } from "./support/arena.js";

const shared = (page, name) => page.getByRole("group", { name, includeHidden: true });

test("the field shows its weather, which counts rounds, and so does an actor's dialog", async (t) => {
  const page = await play(t, recipe("weather").replace("chance = 40", "chance = 0"));
  await page.asks("frog's turn");
  assert.equal(await shared(page, "On the field").isVisible(), false);
  await page.use("call_rain", "Use");
  await shared(page, "On the field").getByText("rain (4 rounds)").waitFor();
  await page.shot("arena-weather");
  await page.card("lizard").click();
  await page.getByRole("dialog").getByText("rain 4 rounds left").waitFor();
});

test("a team shows its points and its hazards", async (t) => {
  const points = await play(t, recipe("team-points"));
  await points.use("technique", "sentry");
  await shared(points, "Shared by party").getByText("points 1/5").waitFor();
  await shared(points, "Shared by foes").getByText("points 3/5").waitFor();
  await points.shot("arena-team-points");

  const hazard = await play(t, recipe("entry-hazard"));
  await hazard.use("scatter", "boar");
  await hazard.use("scatter", "boar");
  await shared(hazard, "Shared by foes").getByText("caltrops ×2").waitFor();
  assert.equal(await shared(hazard, "Shared by party").innerText(), "");
  await hazard.shot("arena-entry-hazard");
});

test("a piece's uses go by its name, and a menu has what a cost comes to", async (t) => {
  const pack = recipe("durability")
    .replace('slot = "hand"', 'name = "Glass Sword"')
    .replace("power = 12, cost = { uses = 1 }", 'power = "level * 12", cost = { uses = "level + 1" }');
  const page = await play(t, pack);
  assert.match(await page.option("slash").innerText(), /\b2 uses/);
  await page.use("slash", "golem");
  await page.card("hero").getByText("1/3 Glass Sword uses").waitFor();
  await page.shot("arena-durability");
  await page.getByLabel("Timeline").fill("1");
  await page.asks("golem is next");
  await page.card("hero").click();
  await page.getByRole("dialog").getByText("uses by level + 1").waitFor();
});

test("an ability, a downing that it cancels, a status's own resources and a roll are all shown", async (t) => {
  const saves = await play(t, recipe("death-saves"));
  await saves.card("squire").getByText("heroic").waitFor();
  await saves.use("axe", "giant");
  await saves.use("axe", "giant");
  await saves.floats("squire", "save 8");
  await saves.card("squire").getByText("1/3 dying failures").waitFor();
  await saves.shot("arena-death-saves");
  await saves.card("squire").click();
  await saves.getByRole("dialog").getByRole("heading", { name: "Abilities" }).waitFor();
  await saves.shot("arena-death-saves-dialog");

  const d20 = await play(t, recipe("d20-attack"));
  await d20.use("longsword", "bandit");
  await d20.floats("fighter", "attack 2");
  await d20.shot("arena-d20");
});

const TRICKS = `
items.pear = { name = "Pear", effect = "heal", amount = 1 }
statuses.grit = { name = "Grit", duration = "battle", stacking = "stack" }
skills.poke = { effect = "physical", amount = 1 }
skills.slap = { effect = "physical", amount = 1, cooldown = 1 }
skills.filch = { effect = "item", steals = true }
skills.wear = { effect = "cleanse", side = "enemy", stacks = 1 }
skills.jam = { effect = "cooldown", skill = "slap", amount = 3 }
actors.imp = { stats = { max_hp = 50, initiative = 1 }, skills = ["poke", "slap", "filch", "wear", "jam"] }
encounters.fight.teams = [{ id = "party", members = ["imp"] }, { id = "foes", members = ["ogre"], items.pear = 1 }]
[actors.ogre]
stats.max_hp = 50
skills = ["slap"]
starts_with = [{ status = "grit", stacks = 3 }]
triggers = [
  { before = "damage_taken", when = "skill.is(poke)", effect = "cancel" },
  { before = "targeted", when = "skill.is(slap) and user.id != target.id", effect = "redirect", to = "other" },
]`;

test("what moves no bar floats over whom it happens to", async (t) => {
  const page = await play(t, TRICKS);
  for (const [skill, actor, note] of [
    ["poke", "ogre", "No effect"],
    ["slap", "ogre", "→ imp"],
    ["filch", "ogre", "-1 Pear"],
    ["wear", "ogre", "Grit ×2"],
    ["jam", "ogre", "slap in \\d"],
  ]) {
    await page.use(skill, "ogre");
    await page.floats(actor, note);
  }
});
