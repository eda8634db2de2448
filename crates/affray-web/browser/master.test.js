// The Game Master's gate, Today, devices and backups.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { holdBack, MINUTE, openPage, PIN, SECOND, startServer } from "./support/index.js";
import {
  assertFocused,
  assertRefused,
  button,
  confirm,
  dialog,
  field,
  givePin,
  open,
  openMaster,
  save,
  winQuest,
} from "./support/master.js";

const [ACORN, WHISK] = [1, 2];
const [BED, HOMEWORK] = [1, 4];
const gate = (page) => page.getByRole("heading", { name: "Grown-ups only" });
const isUnlocked = async (page) => (await (await page.request.get("/api/session")).json()).is_game_master;

test("five wrong PINs start a wait, after which the right one opens", async (t) => {
  const server = await startServer(t);
  const page = await openPage(t, server, "/nowhere");
  await page.clock.install();
  await page.goto("/master");
  for (let tries = 0; tries < 5; tries++) {
    await givePin(page, "1111");
    await page.getByText("That is not the PIN.").waitFor();
  }
  await givePin(page);
  await page.getByText("Too many wrong tries.").waitFor();
  assert.match(await page.getByRole("timer").textContent(), /try again in 0:[123]\d/);
  assert.ok(await button(page, "Unlock").isDisabled());
  await page.getByText("Forgot the PIN?").click();
  await page.getByText("affray serve --reset-pin").waitFor();
  await page.shot("master-gate");

  await server.moveClock(30 * SECOND);
  await page.clock.fastForward(30 * SECOND);
  await givePin(page);
  await page.getByRole("heading", { name: "Today" }).waitFor();
});

test("Lock, Play and another address each lock the page, and a change of section does not", async (t) => {
  const page = await openMaster(t, await startServer(t), "today");
  await page.getByRole("link", { name: "Quests" }).click();
  await page.getByRole("heading", { name: "Quests" }).waitFor();
  assert.ok(await isUnlocked(page));
  await button(page, "Lock").click();
  await gate(page).waitFor();

  for (const leave of [() => page.getByRole("link", { name: "Play" }).click(), () => page.goto("/nowhere")]) {
    await givePin(page);
    await page.getByRole("navigation").waitFor();
    await leave();
    await page.goBack();
    await gate(page).waitFor();
    assert.ok(!(await isUnlocked(page)));
  }
});

test("a sign-in that lapses in the middle of a form is asked for again, and nothing is lost", async (t) => {
  const server = await startServer(t);
  const page = await openMaster(t, server, "prizes");
  const form = await open(page, "New prize", "New prize");
  await field(form, "Name").fill("Stay up late");
  await server.moveClock(16 * MINUTE);

  await button(await open(page, "Save", "Your PIN again"), "Close").click();
  await form.getByText("Not saved yet").waitFor();
  const again = await open(page, "Save", "Your PIN again");
  await page.shot("master-pin-again");
  await givePin(again);
  await button(page, /Stay up late/).waitFor();
  assert.equal((await server.get("/api/master")).prizes.length, 4 + 1);
});

test("a new PIN must be typed twice, and replaces the old one", async (t) => {
  const page = await openMaster(t, await startServer(t), "settings");
  const form = await open(page, /Change the PIN/, "Change the PIN");
  await form.getByLabel("New PIN").fill("1357");
  await form.getByLabel("The same again").fill("1358");
  await assertRefused(form, form.getByLabel("The same again"), "not the same");
  await form.getByLabel("The same again").fill("1357");
  await save(form);
  await button(page, "Lock").click();
  await givePin(page, PIN);
  await page.getByText("That is not the PIN.").waitFor();
  await givePin(page, "1357");
  await page.getByRole("heading", { name: "Settings" }).waitFor();
});

test("approving pays, rejecting reopens, and undoing takes the pay back", async (t) => {
  const server = await startServer(t);
  const page = await openMaster(t, server, "today");
  const standing = async (id) => {
    const { hero, quests } = await server.get(`/api/heroes/${id}`);
    return [hero.gp, quests.find((quest) => quest.id === HOMEWORK).status];
  };
  await winQuest(server, ACORN, HOMEWORK);
  await winQuest(server, WHISK, HOMEWORK);
  await page.getByRole("link", { name: "Today 2 waiting" }).waitFor();
  await page.shot("master-today");

  await button(page, "Approve: Homework, Acorn").click();
  await page.getByText("Approved").waitFor();
  assert.deepEqual(await standing(ACORN), [20, "tamed"]);

  await button(page, "Reject: Homework, Whisk").click();
  await confirm(page, "Reject");
  await page.getByRole("alert").getByText("Rejected").waitFor();
  assert.deepEqual(await standing(WHISK), [0, "open"]);

  await button(page, "Undo: Homework, Acorn").click();
  await confirm(page, "Cancel");
  assert.deepEqual(await standing(ACORN), [20, "tamed"]);
  await button(page, "Undo: Homework, Acorn").click();
  await confirm(page, "Undo");
  await page.getByRole("region", { name: "Ledger" }).getByText("Undone").waitFor();
  assert.deepEqual(await standing(ACORN), [0, "open"]);
});

test("a double tap hands over one prize, though the next slides under the finger, and a refund gives GP back", async (t) => {
  const server = await startServer(t);
  await server.act("adjust_hero", { hero: ACORN, by: { gp: 30 } });
  await server.act("buy", { hero: ACORN, prize: 1 });
  await server.act("buy", { hero: ACORN, prize: 1 });
  const page = await openMaster(t, server, "today");
  const handOver = button(page, /^Handed over/);
  const { x, y } = await handOver.first().boundingBox();
  // The taps carry their own times, so a slow machine cannot stretch them into two single ones.
  const device = await page.context().newCDPSession(page);
  const tap = async (timestamp) => {
    await device.send("Input.dispatchTouchEvent", {
      type: "touchStart",
      touchPoints: [{ x: x + 40, y: y + 20 }],
      timestamp,
    });
    await device.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [], timestamp });
  };
  const now = Date.now() / SECOND;
  await tap(now);
  await page.getByRole("alert").getByText("Handed over").waitFor();
  await tap(now + 0.3);

  await button(page, /^Refund/).click();
  await confirm(page, "Refund");
  await page.getByRole("alert").getByText("Refunded").waitFor();
  assert.equal((await server.get("/api/heroes/1")).hero.gp, 15);
});

/** Today, with a win of Acorn's and one of Whisk's. What the page posts to `path` waits for `release`, and is in `sent`. */
async function slowToday(t, path) {
  const server = await startServer(t);
  for (const hero of [ACORN, WHISK]) await winQuest(server, hero, HOMEWORK);
  const page = await openMaster(t, server, "today");
  await page.stopTime();
  const release = await holdBack(page, `**${path}`);
  // Noted inside the page, where a press and its call are one step.
  await page.evaluate((path) => {
    const send = fetch;
    window.sent = [];
    window.fetch = (to, request) => {
      if (to === path) window.sent.push(JSON.parse(request.body).entry);
      return send(to, request);
    };
  }, path);
  const press = (verb, name) => button(page, `${verb}: Homework, ${name}`).press("Enter");
  return { server, page, release, press, sent: () => page.evaluate(() => window.sent) };
}

test("a button that waits for its answer ignores a second press, and holds up no other", async (t) => {
  const { press, sent } = await slowToday(t, "/api/actions");
  for (const name of ["Acorn", "Acorn", "Whisk"]) await press("Approve", name);
  assert.deepEqual(await sent(), [1, 2]);
});

test("one question is prepared at a time, since its answer would change the next one's numbers", async (t) => {
  const { page, release, press, sent } = await slowToday(t, "/api/preview");
  for (const name of ["Acorn", "Whisk"]) await press("Reject", name);
  assert.deepEqual(await sent(), [1]);
  release();
  await page.getByText("Acorn will not get").waitFor();

  await holdBack(page, "**/api/actions");
  await Promise.all([page.waitForRequest("**/api/actions"), confirm(page, "Reject")]);
  await press("Reject", "Acorn");
  assert.deepEqual(await sent(), [1]);
});

test("one PIN serves two presses that meet a lapsed sign-in", async (t) => {
  const { server, page, release, press } = await slowToday(t, "/api/actions");
  for (const name of ["Acorn", "Whisk"]) await press("Approve", name);
  await server.moveClock(16 * MINUTE);
  const refusals = [1, 2].map((entry) =>
    page.waitForEvent("requestfinished", (request) => request.postDataJSON()?.entry === entry),
  );
  release();
  await Promise.all(refusals);
  await givePin(dialog(page, "Your PIN again"));
  await page.getByText("Nothing is waiting").waitFor();
  for (const hero of [ACORN, WHISK]) assert.equal((await server.get(`/api/heroes/${hero}`)).hero.gp, 20);
});

test("a press that is refused after Play does not ask for the PIN over the children's page", async (t) => {
  const { server, page, release, press } = await slowToday(t, "/api/actions");
  await press("Approve", "Acorn");
  await page.getByRole("link", { name: "Play" }).press("Enter");
  await page.getByRole("heading", { name: "Who is playing?" }).waitFor();
  await server.moveClock(16 * MINUTE);
  release();
  await page.getByRole("alert").getByText("Game Master").waitFor();
  assert.equal(await page.getByRole("dialog").count(), 0);
});

test("clocks pause one at a time or all at once, and a fight can be called off", async (t) => {
  const server = await startServer(t);
  for (const hero of [ACORN, WHISK]) await server.act("start_fight", { hero, target: { kind: "quest", quest: BED } });
  await server.moveClock(2 * MINUTE);
  const page = await openMaster(t, server, "today");
  const paused = async () => (await server.get("/api/master")).fights.map((fight) => fight.clock.is_paused);

  await button(page, "Pause: Make your bed, Acorn").press("Enter");
  await page.getByText("Paused at 7:00").waitFor();
  await assertFocused(button(page, "Resume: Make your bed, Acorn"));
  assert.deepEqual(await paused(), [true, false]);
  await page.shot("master-fights");
  await button(page, "Pause all").click();
  await page.getByText("New fights start paused").waitFor();
  assert.deepEqual(await paused(), [true, true]);
  await button(page, "Resume all").click();
  await button(page, "Pause all").waitFor();

  await button(page, "Call off: Make your bed, Whisk").click();
  await confirm(page, "Call off");
  await page.getByText("Called off").waitFor();
  assert.deepEqual(await paused(), [false]);
});

test("an invitation shows its link and code until it is used; the device can then be changed and unpaired", async (t) => {
  const server = await startServer(t, { network: true });
  const page = await openMaster(t, server, "devices");
  const devices = async () => (await server.get("/api/devices")).devices.map(({ name, hero }) => [name, hero]);
  const form = await open(page, "Invite", "Invite a device");
  await field(form, "Name").fill("Tablet");
  await form.getByLabel("Who plays on it").selectOption("Only Whisk");
  const answer = page.waitForResponse("**/invite");
  const invitation = await open(page, "Show the code", "Scan to join");
  const { link, qr } = await (await answer).json();
  assert.equal(await field(invitation, "Link").inputValue(), link);
  assert.match(await invitation.getByRole("timer").textContent(), /10:00|9:\d\d/);
  const drawn = await invitation
    .locator(".gm-qr path")
    .evaluate(
      (path, rows) =>
        rows.map((row, y) =>
          [...row].map((_, x) => Number(path.isPointInFill(new DOMPoint(x + 4.5, y + 4.5)))).join(""),
        ),
      qr,
    );
  assert.deepEqual(drawn, qr);
  await page.shot("master-invitation");

  await server.post("/api/pair", { code: new URL(link).hash.slice(1) });
  await page.getByText("Tablet has joined").waitFor();
  assert.deepEqual(await devices(), [["Tablet", WHISK]]);
  const edit = await open(page, /Tablet/, "Edit device");
  await field(edit, "Name").fill("Hall tablet");
  await edit.getByLabel("Who plays on it").selectOption("Any hero");
  await save(edit);
  assert.deepEqual(await devices(), [["Hall tablet", null]]);

  await open(page, /Hall tablet/, "Edit device");
  await button(page, "Unpair this device").click();
  await confirm(page, "Unpair");
  await page.getByText("No device is paired yet.").waitFor();
});

test("off the network, Devices says how to get on it", async (t) => {
  const page = await openMaster(t, await startServer(t), "devices");
  await page.getByText("affray serve --network").waitFor();
  assert.equal(await button(page, "Invite").count(), 0);
});

test("an export, imported into another household, replaces it; any other file changes nothing", async (t) => {
  const [home, other] = await Promise.all([startServer(t), startServer(t, { sample: false })]);
  await winQuest(home, ACORN, HOMEWORK);
  await home.act("start_fight", { hero: WHISK, target: { kind: "quest", quest: BED } });
  const exporter = await openMaster(t, home, "backup");
  const [download] = await Promise.all([
    exporter.waitForEvent("download"),
    button(exporter, "Export to a file").click(),
  ]);
  const backup = await readFile(await download.path());

  const page = await openMaster(t, other, "backup");
  async function choose(name, buffer, answer) {
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, "Import a file").click()]);
    await chooser.setFiles({ name, mimeType: "application/json", buffer });
    if (!answer) return;
    await dialog(page, "Replace everything?").waitFor();
    await page.shot("master-import");
    await confirm(page, answer);
  }
  await choose("backup.json", backup, "Cancel");
  await choose("notes.json", Buffer.from("{}"));
  await page.getByText("“notes.json”: This file is not an export").waitFor();
  assert.deepEqual((await other.get("/api/master")).heroes, []);

  await choose("backup.json", backup, "Replace everything");
  await page.getByText("Imported").waitFor();
  assert.deepEqual(await other.get("/api/master"), await home.get("/api/master"));
});

test("an import that takes longer than other calls may is waited for", async (t) => {
  const server = await startServer(t);
  const buffer = Buffer.from(JSON.stringify(await server.get("/api/export")));
  const page = await openMaster(t, server, "backup");
  await page.stopTime();
  const release = await holdBack(page, "**/api/import");
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, "Import a file").click()]);
  await chooser.setFiles({ name: "home.json", mimeType: "application/json", buffer });
  await Promise.all([page.waitForRequest("**/api/import"), confirm(page, "Replace everything")]);
  await page.clock.fastForward(MINUTE);
  release();
  await page.getByText("Imported").waitFor();
});

test("when a win that has the focus is approved elsewhere, the focus does not pass to the next one", async (t) => {
  const server = await startServer(t);
  await server.act("save_settings", { settings: { name: "Home", needs_approval: true } });
  for (const hero of [ACORN, WHISK]) await winQuest(server, hero, 1);
  const page = await openMaster(t, server, "today");
  await button(page, /^Approve.*Acorn/).focus();
  await server.act("approve", { entry: 1 });
  await button(page, /^Approve.*Acorn/).waitFor({ state: "detached" });
  assert.equal(await page.locator("button:focus").count(), 0);
});
