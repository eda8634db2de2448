// A fight through passing edits of its pack, and in several tabs.

import assert from "node:assert/strict";
import { test } from "node:test";
import { fight, workshop } from "./support/arena.js";

const pit = ({ hp = 200, team = "pets", foes = "pests" } = {}) => `
skills.bite = { name = "Bite", effect = "physical", power = 10 }
actors.dog = { name = "Dog", stats = { max_hp = 500, initiative = 2 }, skills = ["bite"] }
actors.ox = { name = "Ox", stats.max_hp = ${hp}, skills = ["bite"] }
encounters.pit.teams = [{ id = "${team}", control = "player", members = ["dog"] }, { id = "${foes}", members = ["ox"] }]
`;

async function inThePit(t, ...play) {
  const shop = await workshop(t, { "pit.toml": pit() });
  const page = await shop.open(fight("mine", "pit", 1, ...play));
  await page.asks("Dog's turn");
  return { ...shop, page, edit: (changes) => shop.save("pit.toml", pit(changes)) };
}

async function playOn(page, from, to) {
  for (let step = from + 1; step <= to; step++) {
    await page.keyboard.press(".");
    await page.isAtStep(step, step);
  }
}

test("commands that a passing edit refuses come back with the next save, even after a reload", async (t) => {
  const { page, edit } = await inThePit(t, "pets");
  await playOn(page, 0, 12);
  edit({ hp: 20 });
  await page.getByText("only as far as step 3 of 12").waitFor();
  await page.shot("arena-kept");
  await page.reload();
  edit({ hp: 30 });
  await page.getByText("only as far as step 5 of 12").waitFor();
  edit({ hp: 200 });
  await page.isAtStep("\\d+", 12);
  await page.getByLabel("Timeline").press("End");
  await page.hasHp("ox", 140);
  assert.equal(await page.getByText("only as far as").count(), 0);

  edit({ hp: 20 });
  await page.isAtStep(3, 3);
  await page.button("Undo").click();
  await page.isAtStep(2, 2);
  edit({ hp: 201 });
  await page.hasHp("ox", 191);
  await page.isAtStep(2, 2);
});

test("the AI does not play over the commands that are kept", async (t) => {
  const { page, save, edit } = await inThePit(t, "pets");
  await page.hurry();
  await page.choose("Pass");
  await page.isAtStep(2, 2);
  save("pit.toml", pit().replace("actors.ox", "actors.yak").replace('["ox"]', '["yak"]'));
  await page.getByText("only as far as step 1 of 2").waitFor();
  await page.option("Play on").waitFor();
  edit({ hp: 77 });
  await page.hasHp("ox", 77);
  await page.isAtStep(2, 2);
});

test("a team that is renamed stays with whoever played it", async (t) => {
  const { page, open, edit } = await inThePit(t, "pets");
  await page.getByLabel("Who plays pests").selectOption("Novice AI");
  await page.waitForURL(/random=pests/);
  edit({ team: "hounds", foes: "cattle" });
  assert.equal(await page.getByLabel("Who plays hounds").inputValue(), "player");
  assert.equal(await page.getByLabel("Who plays cattle").inputValue(), "random");
  await page.waitForURL(/play=hounds&random=cattle/);
  await page.option("Bite").waitFor();
  const bookmarked = await open(fight("mine", "pit", 1, "pets"));
  assert.equal(await bookmarked.getByLabel("Who plays hounds").inputValue(), "player");
});

test("a second tab follows the first, through a save too, and its stale command is dropped", async (t) => {
  const { page, open, edit } = await inThePit(t, "pets", "pests");
  await page.waitForURL(/fight=/);
  const second = await open(page.url());
  await second.asks("Dog's turn");
  await page.choose("Pass");
  await second.asks("Ox's turn");
  edit({ hp: 150 });
  for (const tab of [page, second]) await tab.hasHp("ox", 150);

  // Out of sight, a tab does not look.
  await second.hide();
  await page.choose("Pass");
  await page.asks("Dog's turn");
  await second.choose("Let the AI play");
  await second.asks("Dog's turn");
  await second.isAtStep(2, 2);
});

test("new seeds in one tab leave the fight of another alone, though that is out of sight", async (t) => {
  const { page, open } = await inThePit(t, "pets", "pests");
  await page.choose("Pass");
  await page.waitForURL(/fight=/);
  await page.hide();
  const other = await open(page.url());
  for (let presses = 0; presses < 10; presses++) {
    const before = new URL(other.url()).searchParams.get("fight");
    await other.button("Start again with a new seed").click();
    await other.waitForURL((url) => ![before, null].includes(url.searchParams.get("fight")));
  }
  await page.choose("Pass");
  await page.isAtStep(2, 2);
});
