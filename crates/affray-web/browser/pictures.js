// Remakes the pictures of the pages in docs/pictures: `npm run pictures`. ImageMagick's `convert` makes them small.

import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fight, workshop } from "./support/arena.js";
import { household } from "./support/battle.js";
import { CRATE } from "./support/server.js";

const FOLDER = join(CRATE, "../../docs/pictures");

async function keep(page, name) {
  mkdirSync(FOLDER, { recursive: true });
  const command = ["png:-", "-strip", "+dither", "-colors", "255", `png8:${join(FOLDER, name)}`];
  execFileSync("convert", command, { input: await page.screenshot() });
}

test("arena.png", async (t) => {
  const screen = { viewport: { width: 1280, height: 720 }, hasTouch: false };
  const page = await (await workshop(t)).open(fight("skirmish", "customs_house", 7, "watch"), screen);
  await page.asks("Who goes next?");
  await page.button("Pause").click();
  for (let step = 1; !(await page.story()).includes("Round 4"); step++) {
    await page.keyboard.press(".");
    await page.isAtStep(step);
  }
  await page.choose("Archer");
  await page.choose("Longbow");
  await page.option("Wrecker.*damage").first().hover();
  await page.locator(".popup").last().waitFor({ state: "detached" });
  await keep(page, "arena.png");
});

test("chores.png", async (t) => {
  const { open } = await household(t);
  const page = await open(undefined, { viewport: { width: 390, height: 720 }, reducedMotion: "reduce" });
  await page.finish("Clear the table");
  await page.reach("Attack");
  await page.locator(".popup").waitFor({ state: "detached" });
  await keep(page, "chores.png");
});
