// The workbench's tests, which are the same on each back end.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { CRATE } from "./server.js";
import { affray as findCommand } from "./terminal.js";

const PROJECT = join(CRATE, "../affray-rpgmaker/example");
export const DESK = { viewport: { width: 1280, height: 800 }, hasTouch: false, reducedMotion: "reduce" };
export const FEUD = `# Rats.
skills.bite = { effect = "physical", power = 4, accuracy = 70 }
actors.rat = { name = "<b>Rat</b>", stats.max_hp = 12, skills = ["bite"] } # Small.
actors.cat = { name = "Cat", stats.max_hp = 14, skills = ["bite"] }
encounters.feud.teams = [{ id = "pets", members = ["cat"] }, { id = "pests", members = ["rat"] }]
`;

let binary;

/** Runs the command line. */
export function affray(...words) {
  binary ??= findCommand();
  return execFileSync(binary, words, { encoding: "utf8", stdio: ["ignore", "pipe", "ignore"], maxBuffer: 2 ** 26 });
}

const figures = (...words) => JSON.parse(affray(...words, "--seed", "0", "--json"));
export const rateOf = (...words) => `${(figures("sim", ...words).teams[0].rate * 100).toFixed(1)}%`;

export function folderOf(t, files) {
  const outer = mkdtempSync(join(tmpdir(), "affray-game-"));
  t.after(() => rmSync(outer, { recursive: true }));
  const folder = join(outer, "My Game");
  mkdirSync(folder);
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  return folder;
}

/** Hands and eyes on the workbench. */
export function designer(page) {
  page.setDefaultTimeout(90_000);
  const button = (name) => page.getByRole("button", { name, exact: true });
  const idle = () => page.locator('.bench-work[aria-busy="false"] .bench-paper:not(.is-stale)').waitFor();
  return Object.assign(page, {
    button,
    idle,
    tab: (name) => page.getByRole("navigation", { name: "Views" }).getByRole("link", { name }).click(),
    number: (name) => page.getByRole("spinbutton", { name, exact: true }),
    showsRate: (rate) => page.locator('.bench-rate[aria-busy="false"]').getByText(rate, { exact: true }).waitFor(),
    async pick(label, path) {
      const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(label).click()]);
      // For a folder, Playwright waits for an event that it can miss. What the page then shows is waited for instead.
      chooser.setFiles(path).catch(() => {});
    },
    async saved(name) {
      const [download] = await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name }).click()]);
      return readFileSync(await download.path(), "utf8");
    },
    /** The cells of the report's tables. */
    cells: () =>
      page
        .locator(".bench-report tbody tr")
        .evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent).join("|"))),
  });
}

/** The same of the report that the command line writes. */
function cellsOf(t, ...words) {
  const file = join(folderOf(t, {}), "report.html");
  affray(...words, "--seed", "0", "--report", file);
  const bodies = readFileSync(file, "utf8")
    .match(/<tbody>.*?<\/tbody>/gs)
    .join("");
  const text = (row) =>
    row
      .replace(/<\/t[hd]><t[hd]>/g, "|")
      .replace(/<.*?>/g, "")
      .replaceAll("&lt;", "<")
      .replaceAll("&gt;", ">");
  return bodies.match(/<tr>.*?<\/tr>/gs).map(text);
}

/** `open(t, route)` gives a page at that route. */
export function testWorkbench(where, open) {
  const start = async (t, route = "/workbench") => designer(await open(t, route));

  test(`${where}: an RPG Maker project goes from its folder to a table, and an edit to a change in the editor`, async (t) => {
    const folder = folderOf(t, {});
    cpSync(PROJECT, folder, { recursive: true });
    const page = await start(t);
    await page.getByRole("link", { name: "classic" }).waitFor();
    await page.shot(`workbench-${where}-start`);
    await page.pick("Open a folder", folder);
    await page.idle();
    assert.deepEqual(await page.cells(), cellsOf(t, "levels", folder));
    await page.shot(`workbench-${where}-levels`);

    const levels = await page.locator(".heat .columns span").allTextContents();
    await page.locator(".heat > svg").last().locator("rect").nth(2).click();
    assert.equal(await page.getByRole("combobox", { name: "Encounter" }).inputValue(), "troop_5");
    assert.equal(await page.getByRole("spinbutton", { name: "Level", exact: true }).inputValue(), levels[2]);
    await page.getByRole("combobox", { name: "Battles" }).selectOption("1000");
    await page.number("Old Pike Max HP").fill("700");
    await page.keyboard.press("Enter");
    const fight = [folder, "troop_5", "--level", levels[2], "--battles", "1000"];
    await page.showsRate(rateOf(...fight, "--set", "actors.enemy_5.stats.max_hp=700"));
    await page.tab("Changes");
    assert.match(await page.saved("Save this list"), /^Enemies > 0005 Old Pike, Max HP: \d+ to 700/);
    await page.shot(`workbench-${where}-changes`);

    // Once it is made in the editor, it leaves the list.
    const enemies = JSON.parse(readFileSync(join(folder, "data/Enemies.json"), "utf8"));
    enemies[5].params[0] = 700;
    writeFileSync(join(folder, "data/Enemies.json"), JSON.stringify(enemies));
    await page.pick("Open again", folder);
    await page.getByText("Nothing has been changed").waitFor();
  });

  test(`${where}: a broken pack shows its line, and opens once it is mended`, async (t) => {
    const folder = folderOf(t, { "pack.toml": FEUD.replace('["rat"]', '["ratt"]') });
    const page = await start(t);
    await page.pick("Open a folder", folder);
    const problem = page.getByRole("alert");
    await problem.getByText("My Game/pack.toml:5").waitFor();
    assert.match(await problem.locator("mark").textContent(), /ratt/);
    await page.shot(`workbench-${where}-broken`);
    writeFileSync(join(folder, "pack.toml"), FEUD);
    const second = await page.context().newPage();
    await second.goto(page.url());
    await second.getByText("This pack does not load").waitFor();
    await page.bringToFront();
    await page.pick("Open again", folder);
    for (const tab of [page, second]) await tab.getByRole("link", { name: "feud" }).waitFor();
  });

  test(`${where}: a dragged number moves the rate, and is undone, kept, tuned and saved`, async (t) => {
    const folder = folderOf(t, { "pack.toml": FEUD });
    const rate = (hp, battles) => rateOf(folder, "--battles", battles, "--set", `actors.rat.stats.max_hp=${hp}`);
    const page = await start(t);
    await page.pick("Open a folder", folder);
    await page.tab("Encounter");
    await page.showsRate(rate(12, "10000"));
    await page.idle();
    assert.deepEqual(await page.cells(), cellsOf(t, "sim", folder, "--battles", "10000"));

    const [hp, slider] = [page.number("<b>Rat</b> max_hp"), await page.getByRole("slider").first().boundingBox()];
    await page.mouse.move(slider.x + slider.width / 2, slider.y + slider.height / 2);
    await page.mouse.down();
    await page.mouse.move(slider.x + slider.width + 20, slider.y + slider.height / 2, { steps: 5 });
    await page.showsRate(rate(24, "1000"));
    assert.ok(await page.button("Undo").isDisabled());
    await page.mouse.up();
    await page.showsRate(rate(24, "10000"));
    assert.notEqual(rate(24, "10000"), rate(12, "10000"));

    await page.reload();
    await page.showsRate(rate(24, "10000"));
    await page.button("Undo").click();
    await page.showsRate(rate(12, "10000"));
    assert.equal(await hp.inputValue(), "12");
    await page.button("Redo").click();
    await page.showsRate(rate(24, "10000"));

    await hp.fill("0");
    await page.keyboard.press("Enter");
    await page.getByRole("alert").getByText("actors.rat.stats.max_hp").waitFor();
    assert.equal(await hp.inputValue(), "24");

    await page.button("Tune <b>Rat</b> max_hp").click();
    await page.getByLabel("Win rate, in %").fill("60");
    await page.button("Find it").click();
    const tuning = figures("tune", folder, "--vary", "actors.rat.stats.max_hp=3..24", "--win-rate", "60");
    await page.button(`Use ${tuning.value}`).waitFor();
    await page.shot(`workbench-${where}-tune`);
    await page.button(`Use ${tuning.value}`).click();
    await page.showsRate(rate(tuning.value, "10000"));
    await page.tab("Changes");
    assert.equal(await page.saved("pack.toml"), FEUD.replace("= 12", `= ${tuning.value}`));
  });

  test(`${where}: a long run shows its progress, leaves the page alive and is stopped`, async (t) => {
    const page = await start(t, "/workbench/game?game=built-in:classic&view=encounter&encounter=dragon&count=1000000");
    await page.getByText(/^[1-9][\d,]* of 1,000,000$/).waitFor();
    await page.showsRate(rateOf("classic", "dragon", "--battles", "1000"));
    await page.button("Stop").click();
    await page.getByText("Stopped.").waitFor();
    await page.getByRole("combobox", { name: "Battles" }).selectOption("1000");
    await page.idle();
    await page.shot(`workbench-${where}-encounter`);

    const { seeds } = figures("sim", "classic", "dragon", "--battles", "1000");
    await page.button(`Shortest: ${seeds.shortest}`).click();
    await page.button("Watch").click();
    await page.getByRole("button", { name: "Skip ahead" }).click();
    const ending = affray("run", "classic", "dragon", "--seed", String(seeds.shortest)).match(/(\d+) rounds/);
    await page.getByText(`After ${ending[1]} rounds.`, { exact: true }).waitFor();
    await page.shot(`workbench-${where}-arena`);
    await page.getByRole("link", { name: "Back to the workbench" }).click();
    await page.number("Old Kilnmother max_hp").waitFor();
  });

  test(`${where}: a workbook's gear is ranked, and a route of it is played and watched`, async (t) => {
    const more = `items.milk = { effect = "heal", amount = 9 }\nparty.members = ["cat"]\n`;
    const folder = folderOf(t, { "pack.toml": FEUD + more });
    affray("export", folder, join(folder, "../sheets"), "--format", "xlsx");
    const book = join(
      folder,
      "../sheets",
      readdirSync(join(folder, "../sheets")).find((name) => name.endsWith(".xlsx")),
    );
    const page = await start(t);
    await page.pick("Open a workbook or files", book);
    await page.tab("Gear");
    await page.idle();
    assert.deepEqual(await page.cells(), cellsOf(t, "worth", book));
    await page.tab("Playthrough");
    await page.button("Add").dblclick();
    await page.tab("Problems");
    await page.tab("Playthrough");
    await page.getByRole("list", { name: "Stops" }).getByRole("button").nth(1).waitFor();
    await page.idle();
    assert.deepEqual(
      await page.cells(),
      cellsOf(t, "playthrough", book, "--set", 'routes.mine={ stops = ["feud", "feud"] }'),
    );
    await page.shot(`workbench-${where}-playthrough`);
    await page.button("Watch that playthrough").click();
    await page.getByText("playthrough-0.replay.json").waitFor();
  });
}
