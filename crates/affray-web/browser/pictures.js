// Remakes the pictures in docs/pictures: `npm run pictures`. It needs tmux, and ImageMagick's `convert`.

import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fight, workshop } from "./support/arena.js";
import { household } from "./support/battle.js";
import { openPage } from "./support/page.js";
import { CRATE } from "./support/server.js";
import { affray, startTerminal } from "./support/terminal.js";
import { DESK, designer } from "./support/workbench.js";

const FOLDER = join(CRATE, "../../docs/pictures");

async function keep(page, name) {
  mkdirSync(FOLDER, { recursive: true });
  const command = ["png:-", "-strip", "+dither", "-colors", "255", `png8:${join(FOLDER, name)}`];
  execFileSync("convert", command, { input: await page.screenshot() });
}

/** The top of a lab command's report. */
function report(name, height, command) {
  test(name, async (t) => {
    const file = join(tmpdir(), "affray-report.html");
    execFileSync(affray(), [...command, "--seed", "1", "--report", file]);
    const arena = await (await workshop(t)).open("/arena", { viewport: { width: 960, height } });
    // In a tab of its own, since the server's pages allow no inline styles.
    const page = await arena.context().newPage();
    await page.setContent(readFileSync(file, "utf8"));
    await keep(page, name);
  });
}

const FAULTS = ["actors.troll.stats.max_hp=420", "places.village.shop.sword=120"].flatMap((set) => ["--set", set]);
report("report.png", 900, ["sim", "classic", "dragon", "--battles", "10000"]);
report("playthrough.png", 900, ["playthrough", join(CRATE, "../affray-lab/examples/valley.toml"), ...FAULTS]);
report("levels.png", 720, ["levels", join(CRATE, "../affray-rpgmaker/example")]);

test("workbench.png", async (t) => {
  const route = "/workbench/game?game=built-in:classic&view=encounter&encounter=dragon";
  const page = designer(await openPage(t, (await workshop(t)).server, route, DESK));
  await page.number("Old Kilnmother max_hp").fill("700");
  await page.keyboard.press("Tab");
  await page.getByText("was 620").waitFor();
  await page.idle();
  await keep(page, "workbench.png");
});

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

test("play.png", async (t) => {
  const terminal = startTerminal(t, ["play", "classic", "dragon", "--seed", "7"], 100, 28);
  const asked = /Enter choose/;
  await terminal.shows(asked);
  terminal.press("+", "+", "+", "Escape");
  for (let screen = await terminal.shows(asked); !/· Round 3.*Ilsabet's turn/s.test(screen); ) {
    const now = screen.match(/Now \w+/)[0];
    terminal.press("a");
    screen = await terminal.shows(new RegExp(`^(?!.*${now}).*Enter choose`, "s"));
  }
  terminal.press("1", "Down");
  await terminal.shows(/damage ·/);
  const page = await openPage(t, {}, "about:blank", { viewport: terminal.viewport });
  await page.setContent(terminal.html());
  await keep(page, "play.png");
});
