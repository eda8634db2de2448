// The pages keep to what Safari had in iOS 15.4. Chromium stands in for it, with what came later taken away.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fight, workshop } from "./support/arena.js";
import { button, dialog, field, givePin, open, save } from "./support/master.js";
import { CRATE } from "./support/server.js";
import { town } from "./support/town.js";

function forgetWhatCameLater() {
  const later = [
    [AbortSignal, "timeout", "any"],
    [Array.prototype, "toSorted", "toSpliced", "toReversed", "with"],
    [Array, "fromAsync"],
    [Object, "groupBy"],
    [Promise, "withResolvers"],
    [HTMLElement.prototype, "showPopover", "hidePopover", "popover", "inert"],
    [HTMLFormElement.prototype, "requestSubmit"],
    [Element.prototype, "checkVisibility"],
    [CanvasRenderingContext2D.prototype, "roundRect"],
    [Navigator.prototype, "userActivation", "vibrate"],
    [window, "OffscreenCanvas", "requestIdleCallback"],
  ];
  for (const [owner, ...names] of later) for (const name of names) delete owner[name];
}

test("a child and a parent can play and edit without what came after iOS 15", async (t) => {
  const { open: visit, adjust, server } = await town(t);
  await adjust({ gp: 20 });
  const page = await visit("/nowhere");
  await page.addInitScript(forgetWhatCameLater);
  await page.goto("/shop/1");
  await page.choose("Buy Pick tonight's story");
  await page.choose("Buy it");
  await page.dialog("It's yours!").waitFor();
  await page.goto("/temples/1");
  await page.link("Garden, beasts inside").waitFor();
  await page.goto("/battle/1/free/4");
  await page.choose("Continue");
  await page.choose("Attack");
  await page.choose("Clear the floor");
  await page.choose("Done!");
  await page.sees("2 chores left");

  await page.goto("/master/temples");
  await givePin(page);
  const room = await open(page, /^Stairs/, "Edit room");
  await button(room, "Save and Test Fight").click();
  await dialog(page, "Edit room").getByRole("alert").getByText("nothing to fight").waitFor();
  await page.shot("old-phone-toast");
  await field(room, "Name").fill("Steps");
  await save(room);
  assert.equal((await server.get("/api/master")).temples[0].rooms[4].name, "Steps");
});

test("a designer can move, aim and read the AI's reasons without it too", async (t) => {
  const page = await (await workshop(t)).open("/arena");
  await page.addInitScript(forgetWhatCameLater);
  await page.goto(fight("catcher", "ford", 1, "party"));
  await page.choose("Swap");
  await page.asks("Swap with whom?");
  await page.keyboard.press("Escape");
  await page.choose("Hot Spout");
  await page.choose("Thimble Crab");
  await page.says("Pip uses Hot Spout.");

  await page.goto(fight("skirmish", "flats", 1, "watch"));
  await page.hurry();
  await page.getByLabel("Show the AI's reasons").check();
  await page.choose("Move");
  await page.getByRole("columnheader", { name: "Score" }).first().waitFor();
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Enter");
  await page.asks(/'s turn$/);
});

test("the style sheets use nothing that iOS 15 would drop", () => {
  const later =
    /[\d.](cq\w+|r?lh)\b|@container|color-mix|overflow: clip|subgrid|@media[^{]*[<>]|content: .* \/ |^\s*&/m;
  const nested = /^( *)[^@\s].*\{\n(\1 .*\n|\n)*?\1 +[^\s].*\{$/m;
  const sheets = readdirSync(join(CRATE, "pages"), { recursive: true }).filter((name) => name.endsWith(".css"));
  assert.ok(sheets.length > 10);
  for (const name of sheets) {
    const text = readFileSync(join(CRATE, "pages", name), "utf8");
    assert.equal(text.match(later)?.[0], undefined, name);
    assert.equal(text.match(nested)?.[0], undefined, name);
    assert.equal(text.match(/ user-select/g)?.length, text.match(/-webkit-user-select/g)?.length, name);
  }
});
