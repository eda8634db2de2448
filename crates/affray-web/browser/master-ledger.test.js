// What the Game Master is told before deciding, a long ledger, and the automatic backups.

import assert from "node:assert/strict";
import { test } from "node:test";
import { button, choice, confirm, dialog, field, open, openMaster, save } from "./support/master.js";
import { ACORN, BED, DINNER, HOMEWORK, TOYS, town, WHISK } from "./support/town.js";

test("a waiting win shows its checklist, and rejecting it gives the sibling's chores back", async (t) => {
  const { server, open: visit, start, win } = await town(t);
  await server.act("save_settings", { settings: { name: "Home", needs_approval: true } });
  const rival = await start(DINNER, WHISK);
  for (const chore of [0, 2]) await server.act("finish_chore", { fight: rival.id, beast: 0, chore });
  await win(DINNER);
  const page = await openMaster(t, server, "today");
  const chores = await page.getByRole("list", { name: "Checklist" }).getByRole("listitem").allTextContents();
  assert.deepEqual([chores.length, chores[0], chores[4]], [5, "Clear the table", "Empty the dustpan"]);
  await page.shot("master-waiting");

  const question = await open(page, /^Reject/, /^Reject/);
  const promise =
    "Acorn will not get 80 XP, 16 GP, 4 AP. It opens again for Acorn, Whisk and Button. Whisk gets 2 finished chores back.";
  await question.getByText(promise).waitFor();
  await page.shot("master-reject");
  await confirm(page, "Reject");
  const child = await visit(`/quests/${WHISK}`);
  await child.sees("2 of 5 chores done already.", child.card("After dinner"));
});

test("Undo and Take away say the numbers that then hold", async (t) => {
  const { server, win, lose, stats } = await town(t);
  await lose();
  await win(TOYS);
  const page = await openMaster(t, server, "today");
  const question = await open(page, /^Undo: The big toy/, /^Undo/);
  const promise =
    "Acorn: XP from 150 to 0, level from 2 to 1, GP from 10 to 0, AP from 5 to 0, HP from 110 to 100, MP from 12 to 10 and Hospital bill from 0 to 20. Acorn is grounded until the bill is paid. It opens again for Acorn.";
  await question.getByText(promise).waitFor();
  await page.shot("master-undo");
  await confirm(page, "Undo");
  await page.getByRole("alert").getByText("Undone").waitFor();

  await page.getByRole("link", { name: "Heroes" }).click();
  const form = await open(page, "Give or take: Acorn", "Give or take");
  await choice(form, "Take away").check();
  await field(form, "XP").fill("30");
  await form.getByText("That changes nothing.").waitFor();
  await field(form, "GP").fill("15");
  await field(form, "HP").fill("500");
  await form.getByText("Acorn: GP from 0 to −15 and HP from 100 to 1.").waitFor();
  await page.shot("master-take-away");
  await save(form);
  const { xp, gp, hp, bill } = await stats();
  assert.deepEqual({ xp, gp, hp, bill }, { xp: 0, gp: -15, hp: 1, bill: 20 });
});

test("the oldest of a long ledger can be seen and undone, and a year of waiting wins comes in pages", async (t) => {
  const { server, open: visit, stats } = await town(t);
  const entry = (id, fields) => ({
    id,
    hero: ACORN,
    day: "2025-03-10",
    at: "2025-03-10T15:00:00Z",
    reward: { gp: 3 },
    ...fields,
  });
  const gifts = Array.from({ length: 250 }, (_, at) =>
    entry(at + 1, { kind: "adjustment", status: "settled", title: `Gift ${at + 1}` }),
  );
  const wins = Array.from({ length: 3650 }, (_, at) => entry(at + 251, { source: "quest:1", title: `Win ${at + 1}` }));
  await server.post("/api/import", { ...(await server.get("/api/export")), entries: [...gifts, ...wins] });
  for (const path of ["/api/master", "/api/heroes/1"]) {
    assert.ok(JSON.stringify(await server.get(path)).length < 100_000, path);
  }

  const page = await openMaster(t, server, "today");
  await page.getByRole("link", { name: "Today 3650 waiting" }).waitFor();
  const [waiting, ledger] = ["Waiting for you", "Ledger"].map((name) => page.getByRole("region", { name }));
  assert.equal(await button(waiting, /^Approve/).count(), 20);
  await field(waiting, "Page").fill("100");
  await page.keyboard.press("Enter");
  await button(waiting, "Approve: Win 2000, Acorn").waitFor();
  await page.shot("master-pages");
  await button(ledger, "Last page").click();
  await button(ledger, "Undo: Gift 1, Acorn").click();
  await confirm(page, "Undo");
  await ledger.getByText("Undone").waitFor();
  assert.equal((await stats()).gp, -3);

  const child = await visit("/quests/1");
  for (const [title, last] of [
    ["All that is waiting", "Win 3650"],
    ["My whole story", "Gift 1"],
  ]) {
    await child.choose(title);
    await child.choose("Last page");
    await child.dialog(title).getByText(last, { exact: true }).waitFor();
    await child.shot("town-story");
    await child.keyboard.press("Escape");
  }
});

test("an import says what it will replace, and a backup brings it all back", async (t) => {
  const { server, win } = await town(t, { network: true });
  const { link } = await server.post("/api/devices/invite", { name: "Tablet", hero: WHISK });
  await server.post("/api/pair", { code: new URL(link).hash.slice(1) });
  for (const target of [BED, HOMEWORK]) await win(target);
  await server.act("remove", { kind: "prize", id: 1 });
  const before = await server.get("/api/export");
  const page = await openMaster(t, server, "backup");
  const buffer = Buffer.from(JSON.stringify({ affray: "household", format: 1, settings: { name: "Maple House" } }));
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, "Import a file").click()]);
  await chooser.setFiles({ name: "settings.json", mimeType: "application/json", buffer });
  const question = dialog(page, "Replace everything?");
  for (const name of ["Acorn Level 1, 10 GP Removed", "Quests 7 0", "Ledger entries 2 0"]) {
    await question.getByRole("row", { name }).waitFor();
  }
  await question.getByText("no hero until you give them one: Tablet").waitFor();
  await page.shot("master-import-preview");
  await confirm(page, "Replace everything");
  await page.getByText("Imported").waitFor();
  assert.deepEqual((await server.get("/api/master")).heroes, []);

  await page.shot("master-backups", { fullPage: true });
  await button(page, /^Restore: Before an import/).click();
  await question.getByRole("row", { name: "Acorn Not here Level 1, 10 GP" }).waitFor();
  await confirm(page, "Replace everything");
  await page.getByText("Restored").waitFor();
  assert.deepEqual(await server.get("/api/export"), before);
  assert.equal((await server.get("/api/devices")).devices[0].hero, WHISK);
});
