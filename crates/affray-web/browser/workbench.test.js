// The workbench on `affray serve`.

import assert from "node:assert/strict";
import { test } from "node:test";
import { workshop } from "./support/arena.js";
import { openPage, startServer } from "./support/index.js";
import { DESK, designer, FEUD, testWorkbench } from "./support/workbench.js";

testWorkbench("served", async (t, route) => openPage(t, await startServer(t, { setUp: false }), route, DESK));

test("a game that the server was given follows its saves, and keeps the edits", async (t) => {
  const { server, save } = await workshop(t, { "pack.toml": FEUD });
  const page = designer(await openPage(t, server, "/workbench", DESK));
  await page.getByRole("link", { name: /mine/ }).click();
  await page.tab("Encounter");
  await page.number("<b>Rat</b> max_hp").fill("20");
  await page.keyboard.press("Enter");
  await page.getByText("was 12").waitFor();
  save("pack.toml", FEUD.replace("= 12", "= 15"));
  await page.getByText("was 15").waitFor();
  assert.equal(await page.number("<b>Rat</b> max_hp").inputValue(), "20");

  save("pack.toml", FEUD.replaceAll(/\brat\b/g, "vole"));
  await page.locator(".bench-number:not(.is-edited)").getByRole("spinbutton", { name: "Rat</b> max_hp" }).waitFor();
  await page.idle();
  await page.tab("Changes");
  await page.getByText("No longer in the game").waitFor();
});
