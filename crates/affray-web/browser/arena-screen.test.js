// What the arena's screen shows, and how it takes clicks and keys.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fight, workshop } from "./support/arena.js";
import { CRATE } from "./support/server.js";

const SMALL_LAPTOP = { viewport: { width: 1280, height: 800 }, hasTouch: false };

const HALL = `
skills.bomb = { name = "Bomb", effect = "physical", power = 5, range = 9, blast = 2 }
skills.jab = { name = "Jab", effect = "physical", power = 1, targeting.weights = { in_move_range = 1, distance = 1, in_easy_range = 1, retaliation = 1, teamwork = 1, previous_target = 1 } }
actors.imp = { name = "Imp", stats = { max_hp = 30, initiative = 2, atk = 7 }, skills = ["bomb"], movement = 2 }
actors.rat = { name = "Rat", stats.max_hp = 20, skills = ["jab"] }

[encounters.hall]
map = """
.....#..
.....#..
........
"""
teams = [
  { id = "imps", members = [{ actor = "imp", at = [0, 0] }] },
  { id = "rats", members = [{ actor = "rat", at = [4, 0] }] },
]

[encounters.swarm]
teams = [{ id = "imps", members = ["imp"] }, { id = "rats", members = [{ actor = "rat", count = 12 }] }]
`;

const hall = async (t, encounter, ...play) =>
  (await workshop(t, { "hall.toml": HALL })).open(fight("mine", encounter, 1, ...play), SMALL_LAPTOP);

/** Waits until the shape is drawn over just these tiles of the hall. */
const covers = (page, shape, rows) =>
  page.waitForFunction(
    ([shape, rows]) => {
      const path = document.querySelector(`${shape}.is-inside`);
      const isDrawn = (row, y) =>
        [...row].every((sign, x) => path.isPointInFill(new DOMPoint(x, y)) === (sign === "x"));
      return path && rows.every(isDrawn);
    },
    [shape, rows],
  );

/** What sticks out of the roster, or out of the side of a table of scores. */
const cutOff = (page) =>
  page.evaluate(() => {
    const roster = document.querySelector(".arena-roster");
    const wide = [...document.querySelectorAll(".arena-scores")].filter((one) => one.scrollWidth > one.clientWidth);
    return [roster.scrollHeight - roster.clientHeight, wide.length];
  });

test("a wall cuts a blast and a range short, and a move shows the range from where it would end", async (t) => {
  const page = await hall(t, "hall", "imps");
  await covers(page, ".arena-range", ["xxxxx...", "xxxxx...", "xxxxxxx."]);
  await page.choose("Bomb");
  await page.option("Rat").hover();
  await covers(page, ".arena-blast", ["..xxx...", "...xx...", "....x..."]);
  await page.shot("arena-blast-by-a-wall");
  await page.keyboard.press("Escape");
  await page.choose("Move");
  for (const key of ["ArrowDown", "ArrowDown"]) await page.keyboard.press(key);
  await covers(page, ".arena-range", ["xxxxx...", "xxxxx...", "xxxxxxxx"]);
  await page.keyboard.press("Enter");
  await page.standsAt("imp", "0,2");
});

test("a double click on a skill picks no target, copies count up, and an actor's details have its stats", async (t) => {
  const page = await hall(t, "swarm", "imps");
  await page.option("Bomb").dblclick({ position: { x: 40, y: 30 } });
  await page.option("Rat 12.*damage").waitFor();
  await page.asks("Bomb: pick a target");
  await page.isAtStep(0, 0);
  const names = await page.locator(".arena-option > span").allInnerTexts();
  assert.deepEqual(
    names.map((name) => name.split(" · ")[0]),
    Array.from({ length: 12 }, (_, index) => `Rat ${index + 1}`),
  );
  await page.shot("arena-swarm");
  await page.keyboard.press("Escape");
  await page.card("imp").click();
  assert.match(await page.getByRole("dialog").innerText(), /atk\s+7/);
  await page.shot("arena-details");
});

test("at 1280 x 800 every actor and every column of scores is in view", async (t) => {
  const page = await hall(t, "swarm", "imps", "rats");
  for (const [address, steps] of [
    [page.url(), 2],
    [fight("classic", "dragon", 7, "party", "enemy"), 8],
    [fight("skirmish", "customs_house", 7, "watch"), 11],
    [fight("skirmish", "flats", 7, "watch"), 8],
  ]) {
    await page.goto(address);
    await page.getByLabel("Show the AI's reasons").check();
    await page.button("Pause").click();
    await page.getByLabel("Timeline").fill("0");
    await page.isAtStep(0);
    for (let step = 1; step <= steps; step++) {
      await page.keyboard.press(".");
      await page.isAtStep(step);
    }
    await page.getByRole("columnheader", { name: "Score" }).first().waitFor();
    await page.shot(`arena-fit-${new URL(page.url()).searchParams.get("encounter")}`);
    assert.deepEqual(await cutOff(page), [0, 0], address);
  }
});

test("replays of older rules, and those that need a game's own hooks, are shown whole", async (t) => {
  const page = await (await workshop(t)).open("/arena", SMALL_LAPTOP);
  const open = (path) =>
    page
      .locator("[type=file]")
      .setInputFiles({ name: "old.json", mimeType: "text/plain", buffer: readFileSync(join(CRATE, path)) });
  await open("../affray-session/tests/protocol/older-rules.replay.json");
  await page.getByText("Later steps are shown as recorded").click();
  await page.getByText(/^step 2 diverges/).waitFor();
  await page.getByLabel("Timeline").fill("3");
  await page.hasHp("troll", 16);
  await page.shot("arena-older-rules");
  await page.reload();
  await page.button("Skip ahead").click();
  await page.asks("Victory for Guards");

  await page.getByRole("link", { name: "Back to the arena" }).click();
  await open("tests/fixtures/hooks.replay.json");
  await page.getByText("Shown as recorded").click();
  await page.getByText(/no hooks called `stoneskin`/).waitFor();
  await page.getByLabel("Show the AI's reasons").check();
  await page.button("Step forward").click();
  await page.says("Golem takes 2 damage (4/6 HP).");
  await page.standsAt("dog", "2,0");
  await page.shot("arena-hooks");
  await page.button("Play").click();
  await page.hurry();
  await page.asks("Victory for pets");
});
