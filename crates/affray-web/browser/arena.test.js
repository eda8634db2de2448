// The arena with the built-in packs: a classic fight, a skirmish and a replay.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fight, workshop } from "./support/arena.js";
import { HOUR } from "./support/index.js";

test("a designer with no household plays a classic fight from the first page to its end", async (t) => {
  const page = await (await workshop(t)).open("/");
  await page.getByRole("link", { name: "Arena" }).click();
  await page.getByRole("button", { name: "classic, built in" }).click();
  await page.getByLabel("Seed").fill("18446744073709551616");
  await page.button("Play The Kiln").click();
  await page.getByText("A seed is a whole number").waitFor();
  await page.getByLabel("Seed").fill("7");
  await page.shot("arena-lobby");
  await page.button("Play The Kiln").click();

  await page.asks("Fenwick's turn");
  assert.match(await page.getByLabel("Coming turns").innerText(), /^Fenwick\nWhelp 1\nWhelp 2/);
  // Or else the whelps might have had their turns before they are skipped.
  await page.button("Pause").click();
  await page.choose("Snap Shot");
  await page.option("Whelp 1.* 20–53 damage · 85% to hit").waitFor();
  await page.shot("arena-classic");
  await page.card("whelp#1").click();
  await page.says("Fenwick uses Snap Shot.");
  await page.button("Skip ahead").click();
  await page.asks("Ilsabet's turn");
  const story = await page.story();

  await page.waitForURL((url) => !url.searchParams.has("step"));
  await page.reload();
  await page.asks("Ilsabet's turn");
  assert.equal(await page.story(), story);
  await page.button("Undo").click();
  await page.asks("Fenwick's turn");
  await page.hasHp("whelp#1", 70);

  await page.getByLabel("Who plays Lantern Company").selectOption("Ordinary AI");
  await page.button("Skip ahead").click();
  await page.asks(/^Victory for/);
  await page.says(/Victory for/);
});

test("in a skirmish, a player picks who goes next, and moves by pointer or by keys", async (t) => {
  const page = await (await workshop(t)).open(fight("skirmish", "customs_house", 7, "watch"));
  await page.asks("Who goes next?");
  await page.locator('.arena-token[data-actor="archer"]').click();
  await page.option("Longbow.*does not reach Wrecker 3: it is 11.18 away").waitFor();
  await page.locator("path.arena-range.is-outline").nth(1).waitFor();
  assert.equal(await page.locator("path.arena-range.is-outline").count(), 2);
  await page.locator("path.arena-reach").waitFor();
  await page.shot("arena-skirmish");
  await page.clickAt(4, 1);
  await page.standsAt("archer", "4,1");
  await page.locator("path.arena-trail").waitFor({ state: "attached" });

  for (const key of ["3", "ArrowRight", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  await page.getByText("Cannot stand at [6, 1]").waitFor();
  for (const key of ["ArrowLeft", "Enter"]) await page.keyboard.press(key);
  await page.standsAt("archer", "5,1");
});

test("a watched skirmish is saved, opened again and scrubbed, with the AI's reasons", async (t) => {
  const page = await (await workshop(t)).open(fight("skirmish", "night_tide", "18446744073709551615"));
  await page.isAtStep("[1-9]\\d*");
  await page.button("Pause").click();
  await page.button("Skip ahead").click();
  await page.asks(/^Victory for/);
  const story = await page.story();
  const [download] = await Promise.all([page.waitForEvent("download"), page.button("Download the replay").click()]);
  const buffer = readFileSync(await download.path());
  assert.match(buffer.toString(), /"18446744073709551615"/);

  await page.getByRole("link", { name: "Back to the arena" }).click();
  const open = (name, buffer) => page.locator("[type=file]").setInputFiles({ name, mimeType: "text/plain", buffer });
  await open("cut.json", buffer.subarray(0, 500));
  await page
    .getByRole("alert")
    .getByText(/^cut\.json: ./)
    .waitFor();
  await open(download.suggestedFilename(), buffer);
  await page.isAtStep(0);
  await page.standsAt("mudhound#1", "8,0");
  await page.getByLabel("Timeline").press("End");
  await page.asks(/^Victory for/);
  assert.equal(await page.story(), story);

  await page.getByLabel("Show the AI's reasons").check();
  await page.getByLabel("Timeline").fill("11");
  await page.button("Step forward").click();
  await page.getByRole("heading", { name: /weighed in step 12$/ }).waitFor();
  await page.getByRole("columnheader", { name: "Score" }).first().waitFor();
  await page.shot("arena-replay");
  await page.waitForURL(/step=12/);
  await page.reload();
  await page.isAtStep(12);
});

test("on a phone the menu stays in view, and a fight that has lapsed starts again", async (t) => {
  const { server, open } = await workshop(t);
  const page = await open(fight("classic", "dragon", 7, "party"), {});
  await page.asks("Fenwick's turn");
  const { y, height } = await page.getByRole("region", { name: "Commands" }).boundingBox();
  assert.ok(y + height <= 844);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
  await page.shot("arena-phone");

  await server.moveClock(4 * HOUR);
  await page.choose("Pass");
  await page.getByText("The server no longer has this fight.").waitFor();
  await page.reload();
  await page.getByText("starts again with the same seed").waitFor();
  await page.asks("Fenwick's turn");
});

test("a campaign's replay opens before its first battle, and plays into it", async (t) => {
  const { server, open } = await workshop(t);
  const { fight: id } = await server.post("/api/arena/fights", { pack: "classic" });
  const ask = async (request) => (await server.post(`/api/arena/fights/${id}`, request)).result;
  await ask({ op: "start_campaign", seed: 1 });
  await ask({ op: "command", command: { command: "start_battle", encounter: "marsh" } });
  await ask({ op: "ai", until: "end" });
  const buffer = Buffer.from((await ask({ op: "save", what: "replay" })).save);
  const page = await open("/arena");
  await page.locator("[type=file]").setInputFiles({ name: "trip.json", mimeType: "application/json", buffer });
  await page.asks("Before the first battle");
  await page.stopTime();
  await page.button("Play").click();
  await page.hasHp("odra", 120);
  await page.button("Skip ahead").click();
  await page.asks(/^Victory for/);
});
