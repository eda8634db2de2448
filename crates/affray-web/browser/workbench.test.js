// The workbench on `affray serve`.

import assert from "node:assert/strict";
import { test } from "node:test";
import { workshop } from "./support/arena.js";
import { holdBack, openPage, startServer } from "./support/index.js";
import { DESK, designer, FEUD, testWorkbench } from "./support/workbench.js";

testWorkbench("served", async (t, route) => openPage(t, await startServer(t, { setUp: false }), route, DESK));

test("a game that the server was given follows its saves, which overrule an edit of the same number", async (t) => {
  const { server, save } = await workshop(t, { "pack.toml": FEUD });
  const page = designer(await openPage(t, server, "/workbench", DESK));
  await page.getByRole("link", { name: /mine/ }).click();
  await page.tab("Encounter");
  await page.number("<b>Rat</b> max_hp").fill("20");
  await page.keyboard.press("Enter");
  await page.getByText("was 12").waitFor();
  save("pack.toml", FEUD.replace('"Cat"', '"Tom"'));
  await page.locator("summary").getByText("Tom").waitFor();
  assert.equal(await page.number("<b>Rat</b> max_hp").inputValue(), "20");

  save("pack.toml", FEUD.replace("= 12", "= 15"));
  await page.getByText("max_hp is now 15").waitFor();
  await page.locator(".bench-number:not(.is-edited)").getByRole("spinbutton", { name: "Rat</b> max_hp" }).waitFor();
  await page.keyboard.press("Control+z");
  await page.getByText("was 15").waitFor();

  save("pack.toml", FEUD.replaceAll(/\brat\b/g, "vole"));
  await page.locator(".bench-number:not(.is-edited)").getByRole("spinbutton", { name: "Rat</b> max_hp" }).waitFor();
  await page.idle();
  await page.tab("Changes");
  await page.getByText("No longer in the game").waitFor();
});

test("a number that is still in its box holds in the arena, and the way back keeps the settings", async (t) => {
  const { server } = await workshop(t, { "pack.toml": FEUD });
  const route = "/workbench/game?game=served:mine&view=encounter&ai=random&count=1000&seed=5";
  const page = designer(await openPage(t, server, route, DESK));
  await page.number("<b>Rat</b> max_hp").fill("333");
  await page.button("Play").click();
  await page.getByText("333/333").waitFor();
  await page.getByRole("link", { name: "Back to the workbench" }).click();
  const fields = [
    page.getByLabel("The party plays"),
    page.getByRole("combobox", { name: "Battles" }),
    page.getByLabel("Seed", { exact: true }),
  ];
  assert.deepEqual(await Promise.all(fields.map((field) => field.inputValue())), ["random", "1000", "5"]);

  await page.number("<b>Rat</b> max_hp").fill("40");
  await page.keyboard.press("Enter");
  await page.locator('input[type=number][value="40"]').waitFor();
  await page.keyboard.press("Control+z");
  await page.locator('input[type=number][value="333"]').waitFor();
});

/** The rat's HP, on a page whose clock stands still, as on a machine of no end of speed. */
async function atTheRat(t) {
  const { server } = await workshop(t, { "pack.toml": FEUD });
  const page = designer(await openPage(t, server, "/workbench/game?game=served:mine&view=encounter", DESK));
  await page.clock.setFixedTime(0);
  return Object.assign(page, {
    hp: page.number("<b>Rat</b> max_hp"),
    async enter(text) {
      await page.hp.fill(text);
      await page.keyboard.press("Enter");
    },
    /** Waits until the browser keeps these values of it, the latest last. */
    remembers: (...all) =>
      page.waitForFunction((all) => {
        const { past = [], values = {} } = JSON.parse(localStorage.getItem("affray-workbench served:mine") ?? "{}");
        return [...past, values].map((edits) => edits["actors.rat.stats.max_hp"] ?? 12).join() === all.join();
      }, all),
  });
}

test("each entry and each press is a step to undo, and a held key is one", async (t) => {
  const page = await atTheRat(t);
  await page.enter("30");
  await page.enter("40");
  await page.remembers(12, 30, 40);
  await page.keyboard.press("ArrowUp");
  for (let repeats = 0; repeats < 4; repeats++) await page.keyboard.down("ArrowUp");
  await page.keyboard.up("ArrowUp");
  await page.enter("50");
  await page.remembers(12, 30, 40, 41, 45, 50);
});

test("an edit that is still being checked is the one undone, and does not wipe what is typed meanwhile", async (t) => {
  const page = await atTheRat(t);
  await page.enter("30");
  await page.remembers(12, 30);
  let release = await holdBack(page, "**/api/arena/fights/*");
  await page.enter("40");
  await page.keyboard.press("Control+z");
  release();
  await page.locator('input[type=number][value="30"]').waitFor();
  await page.remembers(12, 30);
  await page.button("Redo").click();
  await page.remembers(12, 30, 40);

  release = await holdBack(page, "**/api/arena/fights/*");
  await page.enter("12");
  await page.hp.fill("77");
  release();
  await page.getByText("was 12").waitFor({ state: "detached" });
  assert.equal(await page.hp.inputValue(), "77");
});
