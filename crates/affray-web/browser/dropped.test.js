// A dropped or stalled connection does nothing twice, and the page says truly what happened.

import assert from "node:assert/strict";
import { test } from "node:test";
import { CALM, household } from "./support/battle.js";
import { cutOff, holdBack, loseAnswers, stall, startServer } from "./support/index.js";
import { button, confirm, field, givePin, open, openMaster, save } from "./support/master.js";
import { town } from "./support/town.js";

const UNSURE = "may or may not have gone through";

test("a gift whose answer was lost is given once, and the same gift in a new form again", async (t) => {
  const server = await startServer(t);
  const page = await openMaster(t, server, "heroes");
  const gp = async () => (await server.get("/api/heroes/1")).hero.gp;
  const form = await open(page, "Give or take: Acorn", "Give or take");
  await field(form, "GP").fill("100");
  const mend = await loseAnswers(page);
  await button(form, "Save").click();
  await form.getByText(UNSURE).waitFor();
  await page.shot("dropped-gift");
  await mend();
  await save(form);
  assert.equal(await gp(), 100);

  await open(page, "Give or take: Acorn", "Give or take");
  await field(form, "GP").fill("100");
  await save(form);
  assert.equal(await gp(), 200);
});

test("a new prize is made once, whether it is saved again as it was or after a change", async (t) => {
  const server = await startServer(t, { sample: false });
  const page = await openMaster(t, server, "prizes");
  async function failToSave(name, spoil) {
    const form = await open(page, "New prize", "New prize");
    await field(form, "Name").fill(name);
    const mend = await spoil(page);
    await button(form, "Save").click();
    await form.getByText(UNSURE).waitFor();
    await mend();
    return form;
  }
  await save(await failToSave("Film", loseAnswers));

  const neverSent = await failToSave("Cake", cutOff);
  await field(neverSent, "Price in GP").fill("25");
  await save(neverSent);

  const sent = await failToSave("Kite", loseAnswers);
  await field(sent, "Price in GP").fill("25");
  await button(sent, "Save").click();
  await sent.getByText("Your earlier try did go through").waitFor();
  const { prizes } = await server.get("/api/master");
  assert.deepEqual(
    prizes.map(({ name, price }) => `${name} ${price}`),
    ["Film 10", "Cake 25", "Kite 10"],
  );
});

test("a form that is changed while its save is on the way says that the change was left out", async (t) => {
  const server = await startServer(t, { sample: false });
  const page = await openMaster(t, server, "prizes");
  await page.stopTime();
  const form = await open(page, "New prize", "New prize");
  await field(form, "Name").fill("Kite");
  const release = await holdBack(page, "**/api/actions");
  await button(form, "Save").click();
  await field(form, "Price in GP").fill("25");
  release();
  await page.getByText("Saved, but without what you changed").waitFor();
  assert.equal((await server.get("/api/master")).prizes[0].price, 10);
});

test("the shop says that it cannot tell yet, and then that it bought", async (t) => {
  const { open, adjust, stats } = await town(t);
  await adjust({ gp: 50 });
  const page = await open("/shop/1");
  await page.choose("Buy Pick tonight's story");
  const [mendAnswers, mendRest] = [await loseAnswers(page), await cutOff(page, "**/api/withdraw")];
  await page.choose("Buy it");
  await page.dialog("Did it work?").waitFor();
  await page.shot("dropped-shop-unsure");

  await mendAnswers();
  await page.keyboard.press("Escape");
  await page.choose("Buy Pick tonight's story");
  await page.choose("Buy it");
  await page.sees("You will not pay twice", page.getByRole("alert"));
  await mendRest();
  await page.dialog("It's yours!").waitFor();
  assert.equal((await stats()).gp, 35);
});

test("the shop says that it did not buy, and the stalled request then buys nothing", async (t) => {
  const { open, adjust, server, stats } = await town(t);
  await adjust({ gp: 50 });
  const page = await open("/shop/1");
  await page.choose("Buy Pick tonight's story");
  const held = [];
  await stall(page, held);
  await page.choose("Buy it");
  await page.sees("Reaching the game…");
  await page.getByText("That did not go through, and nothing was paid.").waitFor({ timeout: 60_000 });
  await page.shot("dropped-shop-not-bought");
  await assert.rejects(server.post("/api/actions", held[0]), { code: "withdrawn" });
  assert.equal((await stats()).gp, 50);
});

test("a stalled chore never leaves the box blank, and its question comes back", async (t) => {
  const { open } = await household(t);
  const page = await open(undefined, CALM);
  await page.reach("Attack");
  const mend = await stall(page);
  await page.finish("Clear the table");
  await page.getByText("One moment…").waitFor();
  await page.getByText("Reaching the game…").waitFor();
  await page.shot("dropped-chore");
  await page.locator(".message-text", { hasText: "No answer came" }).waitFor({ timeout: 60_000 });
  await mend();
  await page.button("Continue").click();
  await page.getByRole("group", { name: "Did you finish it? Clear the table" }).waitFor();
  await page.button("Done!").click();
  await page.shows("2 chores left");
});

test("Play and Lock lock the Game Master's page while the Wi-Fi is down", async (t) => {
  const server = await startServer(t);
  const page = await openMaster(t, server, "today");
  const gate = page.getByRole("heading", { name: "Grown-ups only" });
  async function play() {
    await page.getByRole("link", { name: "Play" }).click();
    await page.getByRole("heading", { name: "The game is asleep" }).waitFor();
  }
  for (const leave of [
    play,
    () =>
      button(page, "Lock")
        .click()
        .then(() => gate.waitFor()),
  ]) {
    const mend = await cutOff(page);
    await leave();
    await mend();
    assert.equal((await page.request.get("/api/master")).status(), 403);
    await page.goto("/master");
    await gate.waitFor();
    await givePin(page);
    await page.getByRole("navigation").waitFor();
  }
});

test("a form that is closed after a lost answer warns that it may have been saved", async (t) => {
  const server = await startServer(t);
  const page = await openMaster(t, server, "quests");
  const form = await open(page, "New quest", "New quest");
  await field(form, "Name").fill("Feed the cat");
  await field(form, "Chore").fill("Fill the bowl");
  await loseAnswers(page);
  await button(form, "Save").click();
  await form.getByText(UNSURE).waitFor();
  await button(form, "Close").click();
  await page.getByText("look before you do it again").waitFor();
  await confirm(page, "Throw away");
  await button(page, /Feed the cat/).waitFor();
  const { quests, beasts } = await server.get("/api/master");
  assert.deepEqual([quests.length, beasts.length], [7 + 1, 14 + 1]);
});
