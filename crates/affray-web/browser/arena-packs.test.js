// The arena with a designer's own pack.

import assert from "node:assert/strict";
import { test } from "node:test";
import { fight, workshop } from "./support/arena.js";

const skills = (power) => `skills.bite = { name = "Bite", effect = "physical", power = ${power} }\n`;

const YARD = `
name = "<i>Yard</i>"
text.passed = "<b>{actor}</b> dawdles."
skills.rake = { name = "Rake", effect = "physical", power = 2, targeting = { max_targets = 2, weights.distance = 1 } }
skills.bolt = { name = "Bolt", effect = "escape", chance = 100 }
skills.bomb = { name = "Bomb", effect = "physical", power = 5, range = 4, blast = 1.5 }
items.bone = { name = "Bone", effect = "heal", amount = "5" }
actors.dog = { name = "Dog", stats = { max_hp = 40, initiative = 2 }, skills = ["bite", "rake", "bolt"] }
actors.cat = { name = "<img src=x>", stats = { max_hp = 9, initiative = 2 }, skills = ["bite"] }
actors.rat = { name = "Rat", stats.max_hp = 20, skills = ["bite"], capture_rate = 100 }

[encounters.cellar]
teams = [
  { id = "pets", members = [{ actor = "dog", hp = 20 }], bench = ["cat"], items.bone = 1 },
  { id = "pests", members = [{ actor = "rat", count = 2 }] },
]

[encounters.field]
teams = [
  { id = "pets", members = [{ actor = "dog", at = [0, 0], movement = 2, skills = ["bomb"] }] },
  { id = "pests", members = [{ actor = "rat", at = [5, 0] }, { actor = "rat", at = [6, 0] }] },
]

[encounters.kennel]
schedule.kind = "clock"
teams = [{ id = "pets", control = "player", members = ["dog"] }, { id = "pests", members = [{ actor = "rat", interval = 60000 }] }]
`;

const yard = (t, more) => workshop(t, { "yard.toml": YARD, "skills.toml": skills(6), ...more });

test("a broken pack shows its line, and each good save is played at once with the same commands", async (t) => {
  const { save, open } = await yard(t, { "skills.toml": `# 🐀\n${skills('"six"')}` });
  const page = await open("/arena");
  await page.getByRole("alert").getByText("skills.toml:2").waitFor();
  assert.equal(await page.locator("mark").innerText(), "six");
  await page.shot("arena-broken");
  const waiting = await open(fight("mine", "cellar", 1, "pets"));
  await waiting.getByText("the fight starts by itself").waitFor();
  save("skills.toml", skills(6));
  await waiting.asks("Dog's turn");
  await page.button("Play cellar").click();
  await page.choose("Bite");
  await page.choose("Rat 1");
  await page.hasHp("rat#1", 20 - 6);

  save("skills.toml", "skills.bite = {");
  await page.getByRole("alert").getByText("skills.toml:1").waitFor();
  await page.shot("arena-broken-fight");
  save("skills.toml", skills(9));
  await page.hasHp("rat#1", 20 - 9);
  assert.equal(await page.getByText("does not load").count(), 0);

  save("yard.toml", YARD.replace("cellar", "attic"));
  await page.getByText(/goes on as it was: .*cellar/).waitFor();
});

test("a player has items, several targets, a swap, a capture and an escape, and the pack's text stays text", async (t) => {
  const page = await (await yard(t)).open(fight("mine", "cellar", 1, "pets", "pests"));
  const tries = async (choices, said) => {
    for (const choice of choices) await page.choose(choice);
    await page.says(said);
    assert.equal(await page.locator("main img, h1 i, [role=log] span b").count(), 0);
    await page.keyboard.press("u");
    await page.isAtStep(0);
  };
  await page.getByText("<i>Yard</i>").waitFor();
  await tries(["Items", "Bone", "Dog.*heals 5"], "Dog regains 5 HP");
  await tries(["Rake", "Rat 1", "Rat 2", "Use Rake"], "Rat 2 takes 2 damage");
  await tries(["Swap", "<img"], "trades places with <img src=x>");
  await tries(["Capture", "Rat 2.*% to capture"], /captures? Rat 2/);
  await tries(["Bolt", "Use Bolt"], "Dog flees");
  await tries(["Pass"], "<b>Dog</b> dawdles.");
  await tries(["Let the AI play"], "Dog uses Bite");
  await page.card("cat").click();
  await page.getByRole("dialog", { name: "<img src=x>" }).getByText("Bite").waitFor();
});

test("on an open plane a move stops at its limit, and a blast is drawn and forecast", async (t) => {
  const page = await (await yard(t)).open(fight("mine", "field", 1, "pets"));
  await page.choose("Move");
  await page.clickAt(3.5, 0);
  await page.locator('.arena-token[data-actor="dog"]:is([data-at^="2,"], [data-at^="1.99,"])').waitFor();
  await page.choose("Bomb");
  await page.option("Rat 1.*Rat 1: 5 damage.*Rat 2: 5 damage").hover();
  await page.locator("path.arena-blast").waitFor();
  await page.shot("arena-blast");
  await page.choose("Rat 1");
  await page.hasHp("rat#2", 15);
});

test("on a clock, time runs until someone acts or falls due", async (t) => {
  const page = await (await yard(t)).open(fight("mine", "kennel", 1, "pets"));
  await page
    .card("rat")
    .getByText(/in 5\d\.\d s/)
    .waitFor();
  await page.shot("arena-clock");
  await page.choose("Dog");
  await page.choose("Bite");
  await page.choose("Rat");
  await page.says("The clock moves on");
  await page.hasHp("rat", 14);
  await page.choose("Wait");
  await page.hasHp("dog", 34);
  await page.hurry();
  await page.hasHp("dog", 28);
});

test("a thousand actors on the largest map are drawn, and the board follows whoever acts", async (t) => {
  const rows = Array.from({ length: 512 }, (_, y) => (y % 8 === 3 ? "..~#...." : "........").repeat(64)).join("\n");
  const host = (id, at) => `{ id = "${id}", members = [{ actor = "rat", count = 500, at = [${at}, 300] }] }`;
  const war = `[encounters.war]\nmap = """\n${rows}\n"""\nteams = [${host("west", 280)}, ${host("east", 320)}]`;
  const page = await (await yard(t, { "war.toml": war })).open(fight("mine", "war", 1, "west", "east"));
  await page.asks(/turn$/);
  assert.equal(await page.locator(".arena-token").count(), 1000);
  await page.locator(".arena-option", { hasText: "Let the AI play" }).click();
  await page.isAtStep(1);
  const { x, y } = await page.locator(".arena-token.is-up").boundingBox();
  const board = await page.locator(".arena-window").boundingBox();
  assert.ok(x > board.x && x < board.x + board.width && y > board.y && y < board.y + board.height);
  await page.shot("arena-large");
});

test("an error in a sheet names its cell, and in a workbook its tab too", async (t) => {
  const { open } = await yard(t, { "statuses.csv": "id,name,duration\nnap,Nap,long\n" });
  const page = await open("/arena");
  await page.getByRole("alert").getByText("statuses.csv, cell C2").waitFor();
  const inWorkbook = await page.evaluate(async (module) => {
    const location = { file: "pack.xlsx", tab: "Actors", cell: "C5", line: 5, excerpt: "" };
    const error = { diagnostics: [{ severity: "error", message: "expected a number", location }] };
    return (await import(module)).packProblems({ error }, "").querySelector("li b").textContent;
  }, "/pages/arena/diagnostics.js");
  assert.equal(inWorkbook, "pack.xlsx, tab Actors, cell C5");
});
