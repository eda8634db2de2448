// The arena's novice, ordinary and expert AIs.

import assert from "node:assert/strict";
import { test } from "node:test";
import { fight, workshop } from "./support/arena.js";

/** By their rules both only ever tickle, though two mauls would win. */
const DEN = `
skills.tickle = { name = "Tickle", effect = "physical", power = 1 }
skills.maul = { name = "Maul", effect = "physical", power = 5 }
actors.cub = { name = "Cub", stats = { max_hp = 10, initiative = 2 }, skills = ["tickle", "maul"], ai.rules = [{ skill = "tickle" }] }
actors.bear = { name = "Bear", stats.max_hp = 10, skills = ["tickle", "maul"], ai.rules = [{ skill = "tickle" }] }
encounters.den.teams = [{ id = "young", members = ["cub"] }, { id = "old", members = ["bear"] }]
`;

const den = (t) => workshop(t, { "den.toml": DEN });

test("an expert plays better than the rules, gives hints, and outlasts an undo and a reload", async (t) => {
  const page = await (await den(t)).open(fight("mine", "den", 1, "young"));
  await page.choose("Pass");
  await page.hasHp("cub", 9);
  await page.button("Undo").click();
  await page.isAtStep(0, 0);

  await page.getByLabel("Who plays old").selectOption("Expert AI");
  await page.getByLabel("Show the AI's reasons").check();
  await page.button("Ask the expert").click();
  await page.getByText("The expert would use Maul on Bear.").waitFor();
  await page.choose("Pass");
  await page.hasHp("cub", 5);
  await page.getByText("The expert played its choices ahead").waitFor();
  await page.shot("arena-expert");

  await page.waitForURL(/search=old/);
  await page.reload();
  assert.equal(await page.getByLabel("Who plays old").inputValue(), "search");
  await page.button("Undo").click();
  await page.isAtStep(0, 0);
  await page.choose("Pass");
  await page.hasHp("cub", 5);
});

test("an address names each team's AI, and starting again gives the same fight", async (t) => {
  const page = await (await den(t)).open("/arena");
  // So that the fight does not end by itself before it is skipped.
  await page.stopTime();
  await page.goto(`${fight("mine", "den", 3)}&random=young&search=old&search=nobody`);
  await page.button("Skip ahead").click();
  await page.asks(/^Victory for/);
  const story = await page.story();
  assert.match(story, /Bear uses Maul/);

  await page.choose("Same seed again");
  await page.asks(/is next$/);
  assert.equal(await page.getByLabel("Who plays young").inputValue(), "random");
  await page.button("Skip ahead").click();
  await page.asks(/^Victory for/);
  assert.equal(await page.story(), story);
});

test("skipping goes on through a long fight in which each of an expert's steps is quick", async (t) => {
  const pack = `
    actors.rock.stats.max_hp = 1
    encounters.wait = { max_rounds = 45, teams = [{ id = "a", members = ["rock"] }, { id = "b", members = ["rock"] }] }`;
  const page = await (await workshop(t, { "rocks.toml": pack })).open(`${fight("mine", "wait", 1)}&search=a`);
  await page.button("Skip ahead").click();
  await page.asks("A draw");
});

test("a team that only attacks uses its first damaging skill, whatever its rules say", async (t) => {
  const pack = DEN.replaceAll('["tickle", "maul"]', '["maul", "tickle"]');
  const page = await (await workshop(t, { "den.toml": pack })).open(fight("mine", "den", 1, "young"));
  await page.getByLabel("Who plays old").selectOption("Attacks only");
  await page.waitForURL(/attack=old/);
  await page.reload();
  await page.choose("Pass");
  await page.hasHp("cub", 5);
});
