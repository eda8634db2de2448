// The Game Master's forms: heroes, beasts, quests, temples, prizes and settings.

import assert from "node:assert/strict";
import { test } from "node:test";
import { parseNumber } from "../pages/master/numbers.js";
import { startServer } from "./support/index.js";
import {
  assertFocused,
  assertRefused,
  button,
  choice,
  confirm,
  dialog,
  field,
  loseFight,
  open,
  openMaster,
  row,
  save,
  winQuest,
} from "./support/master.js";

const master = (server) => server.get("/api/master");

test("numbers are read as people type them, or get a message", () => {
  for (const typed of ["1000", " 1 000 ", "1\u202f000", "1,000", "1.000", "+1000", "1000 %", "１０００"]) {
    assert.equal(parseNumber(typed, true), 1000, typed);
  }
  for (const typed of ["2,5", " 2.5", "2.50"]) assert.equal(parseNumber(typed, false), 2.5, typed);
  for (const typed of ["", "2,5", "2 5", "1,000.000", "1e3", "0x10", "ten"]) {
    assert.match(parseNumber(typed, true), /whole number/, typed);
  }
  assert.match(parseNumber("2,5,1", false), /Type a number/);
  assert.match(parseNumber("−3", true), /less than 0/);
  assert.match(parseNumber("9".repeat(30), true), /too big/);
});

test("a hero is made with gear, given and docked GP, forgiven a bill, and removed", async (t) => {
  const server = await startServer(t);
  const page = await openMaster(t, server, "heroes");
  const hero = async () => (await master(server)).heroes[3];
  const form = await open(page, "New hero", "New hero");
  await field(form, "Name").fill("Pip");
  await choice(form, "Thief").check();
  await form.getByLabel("Colour").fill("40");
  await form.getByText("Agility and gear").click();
  await field(form, "Agility, %").fill("15 %");
  await button(form, "Add gear").click();
  await field(form, "Item").fill("Apron");
  await field(form, "Extra HP").fill("25");
  await field(form, "Dodge, %").fill("101");
  await form.getByText("Agility and gear").click();
  await assertRefused(form, field(form, "Dodge, %"), "101 is out of range; use 0 to 100.");
  await page.shot("master-hero");
  await field(form, "Dodge, %").fill("10");
  await save(form);
  const made = await hero();
  assert.deepEqual([made.name, made.class, made.hue, made.agility], ["Pip", "thief", 40, 15]);
  assert.deepEqual(made.gear, [{ name: "Apron", dodge: 10, max_hp: 25 }]);

  for (const [way, amounts] of [
    ["Give", { GP: "1 000", "Owed misses": "2" }],
    ["Take away", { GP: "40", HP: "5" }],
  ]) {
    const adjustment = await open(page, "Give or take: Pip", "Give or take");
    await choice(adjustment, way).check();
    for (const [name, amount] of Object.entries(amounts)) await field(adjustment, name).fill(amount);
    await save(adjustment);
  }
  const { gp, hp, owed_misses } = await hero();
  assert.deepEqual([gp, hp, owed_misses], [960, 120, 2]);

  await loseFight(server, made.id);
  await button(page, "Forgive the bill: Pip").click();
  await confirm(page, "Forgive");
  await page.getByText("The bill is forgiven").waitFor();
  assert.equal((await hero()).bill, 0);

  await open(page, "Edit: Pip", "Edit hero");
  await button(page, "Remove this hero").click();
  await confirm(page, "Remove");
  await page.getByText("Removed").waitFor();
  assert.equal(await hero(), undefined);
});

test("an empty checklist is refused; pasted lines become chores that can be moved, timed and removed", async (t) => {
  const server = await startServer(t);
  const page = await openMaster(t, server, "beasts");
  const form = await open(page, "New beast", "New beast");
  const chore = (number) => row(form, `Chore ${number}`);
  await field(form, "Name").fill("Sink Serpent");
  await assertRefused(form, field(chore(1), "Chore"), "A beast needs at least one chore.");

  await page.keyboard.insertText("- Dry\r\n\r\n2. Wash\r\n[ ] Sulk\r\n");
  await page.keyboard.press("Enter");
  await page.keyboard.insertText("x".repeat(81));
  await button(chore(3), "Remove").click();
  await button(form, "Add a chore").click();
  await assertRefused(form, field(chore(3), "Chore"), "this has 81");
  await field(chore(3), "Chore").fill("Put away");
  await form.getByLabel("Set order and minutes").check();
  await field(chore(2), "Minutes").fill("2,5");
  await button(chore(2), "Move up").click();
  await page.shot("master-checklist");
  await choice(form, "Dishes").check();
  await choice(form, "Waves").check();
  await field(form, "HP").fill("lots");
  await assertRefused(form, field(form, "HP"), "Type a whole number");
  await field(form, "HP").fill("55");
  await form.getByText("28 XP").waitFor();
  assert.deepEqual(await form.locator(".chip").allTextContents(), ["28 XP", "6 GP", "2 AP"]);
  await page.shot("master-beast");
  await button(form, "Save").dblclick();
  await form.waitFor({ state: "detached" });

  const [beast, ...twins] = (await master(server)).beasts.slice(14);
  assert.deepEqual(twins, []);
  assert.deepEqual([beast.name, beast.look, beast.background], ["Sink Serpent", "dishes", "waves"]);
  assert.deepEqual(beast.chores, [
    { name: "Wash", minutes: 2.5 },
    { name: "Dry", minutes: null },
    { name: "Put away", minutes: null },
  ]);
  const { id } = await server.act("save_quest", { quest: { name: "Dishes", beasts: [beast.id] } });
  const { quests } = await server.get("/api/heroes/1");
  assert.deepEqual(quests.find((quest) => quest.id === id).reward, { xp: 28, gp: 6, ap: 2 }, "as the form said");

  const edit = await open(page, /Sink Serpent/, "Edit beast");
  await button(edit, "Remove this beast").click();
  await confirm(page, "Remove");
  await edit.getByText("The quest “Dishes” has this beast.").waitFor();
  await button(edit, "Save and Test Fight").click();
  await dialog(page, "Test Fight").getByRole("heading", { name: "Sink Serpent", level: 2 }).waitFor();
});

test("in an empty household a quest is made by keyboard alone, with one beast even if it is refused first", async (t) => {
  const server = await startServer(t, { sample: false });
  const page = await openMaster(t, server, "today");
  await page.getByRole("link", { name: "Make a quest" }).press("Enter");
  await button(page, "New quest").press("Enter");
  const form = dialog(page, "New quest");
  await page.keyboard.type("Feed the cat");
  await page.keyboard.press("Tab");
  await page.keyboard.type("Fill the bowl\nFresh water");
  await page.shot("master-quest");
  await form.getByLabel("Set my own reward").press("Space");
  await field(form, "GP").fill("2000000");
  await page.keyboard.press("Enter");
  await form.getByText("2000000 is out of range").waitFor();
  await assertFocused(field(form, "GP"));
  await field(form, "GP").fill("7");
  await page.keyboard.press("Enter");
  await form.waitFor({ state: "detached" });
  await assertFocused(button(page, "New quest"));

  const { beasts, quests } = await master(server);
  assert.deepEqual(
    beasts.map(({ name, look, chores }) => [name, look, chores.length]),
    [["Feed the cat Beast", "pet", 2]],
  );
  assert.deepEqual(
    quests.map(({ name, beasts, reward }) => [name, beasts, reward]),
    [["Feed the cat", [1], { xp: 50, gp: 7, ap: 2 }]],
  );
});

test("a quest's beasts, days, heroes and approval can all be changed", async (t) => {
  const server = await startServer(t);
  const page = await openMaster(t, server, "quests");
  const form = await open(page, /Make your bed/, "Edit quest");
  await button(await open(page, "Add a beast", "Pick a beast"), /Odd Sock/).click();
  await button(row(form, "Beast 1"), "Move down").click();
  await open(page, "Add a beast", "Pick a beast");
  const beast = await open(page, "New beast", "New beast");
  await field(beast, "Name").fill("Curtain Call");
  await field(beast, "Chore").fill("Open the curtains");
  await save(beast);
  await choice(form, "Every week").check();
  await choice(form, "Whoever finishes first").check();
  await form.getByText("More options").click();
  await form.getByLabel("Every hero").uncheck();
  await assertRefused(form, form.getByLabel("Every hero"), "Pick at least one hero.");
  await form.getByLabel("Whisk").check();
  await form.getByLabel("Approval").selectOption("I approve first");
  await save(form);
  assert.deepEqual((await master(server)).quests[0], {
    id: 1,
    name: "Make your bed",
    beasts: [8, 1, 15],
    repeat: "weekly",
    sharing: "first",
    heroes: [2],
    reward: null,
    needs_approval: true,
  });
});

test("a temple's rooms are added, moved, removed and tried from its grid", async (t) => {
  const server = await startServer(t);
  const page = await openMaster(t, server, "temples");
  const rooms = async () => (await master(server)).temples[1].rooms;
  const form = await open(page, "New temple", "New temple");
  await field(form, "Name").fill("Garage");
  await save(form);
  const garage = page.getByRole("region", { name: "Garage" });
  await choice(garage, "2").check();
  for (const [name, place] of [
    ["Door", "row 1, column 1"],
    ["Bench", "row 2, column 3"],
  ]) {
    await button(garage, `Add a room, ${place}`).click();
    await field(page, "Name").fill(name);
    await save(dialog(page, "New room"));
  }

  const room = await open(page, "Bench, row 2, column 3", "Edit room");
  await button(await open(page, "Add a beast", "Pick a beast"), /Clutterjaw/).click();
  await choice(room, "Embers").check();
  await page.shot("master-room");
  await room.getByLabel("Set my own reward").check();
  await field(room, "XP").fill("9999999");
  await assertRefused(room, field(room, "XP"), "out of range");
  await field(room, "XP").fill("5");
  await room.getByText("Move this room", { exact: true }).click();
  await room.getByLabel("Row", { exact: true }).selectOption("1");
  await room.getByLabel("Column").selectOption("1");
  await assertRefused(room, room.getByLabel("Floor"), "“Door” is already there.");
  await room.getByLabel("Column").selectOption("2");
  await save(room);

  await open(page, "Door, row 1, column 1", "Edit room");
  await button(page, "Remove this room").click();
  await confirm(page, "Remove");
  await page.getByText("Removed").waitFor();
  assert.deepEqual(await rooms(), [
    {
      id: "2",
      floor: 2,
      x: 1,
      y: 0,
      name: "Bench",
      beasts: [4],
      background: "embers",
      reward: { xp: 5, gp: 12, ap: 3 },
    },
  ]);
  await open(page, "Bench, row 1, column 2", "Edit room");
  await button(page, "Save and Test Fight").click();
  await dialog(page, "Test Fight").getByRole("heading", { name: "Clutterjaw", level: 2 }).waitFor();
  assert.equal((await server.get("/api/fights/1")).beasts[0].background, "embers");
});

test("a change elsewhere redraws the list but not the form, and Back or Escape asks before losing it", async (t) => {
  const server = await startServer(t);
  const page = await openMaster(t, server, "prizes");
  const form = await open(page, /ice cream/, "Edit prize");
  await field(form, "Price in GP").fill("99");
  await server.act("adjust_hero", { hero: 1, by: { gp: 150 } });
  await server.act("buy", { hero: 1, prize: 4 });
  await page.getByText("1 left").waitFor();
  await assertFocused(field(form, "Price in GP"));
  for (const leave of [() => page.goBack(), () => page.keyboard.press("Escape")]) {
    await leave();
    await confirm(page, "Keep editing");
  }
  await save(form);
  assert.deepEqual((await master(server)).prizes[3], { id: 4, name: "A trip for ice cream", price: 99, stock: 1 });

  await open(page, /ice cream/, "Edit prize");
  await field(form, "Name").fill("Nothing");
  await button(form, "Close").click();
  await confirm(page, "Throw away");
  await form.waitFor({ state: "detached" });
  assert.equal((await master(server)).prizes[3].name, "A trip for ice cream");
});

test("every setting has a field, and saving a group keeps the others", async (t) => {
  const server = await startServer(t);
  const page = await openMaster(t, server, "settings");
  const { settings } = await master(server);
  const keys = [];
  for (const group of await page.locator(".gm-card").all()) {
    await group.click();
    keys.push(
      ...(await page.locator("[data-field^=settings]").evaluateAll((all) => all.map((one) => one.dataset.field))),
    );
    await page.keyboard.press("Escape");
  }
  assert.deepEqual(
    keys.sort(),
    Object.keys(settings)
      .map((key) => `settings.${key}`)
      .sort(),
  );

  const household = await open(page, /^Household/, "Household");
  await household.getByLabel("Time zone").selectOption("America/New York");
  await household.getByLabel("First day of the week").selectOption("Sunday");
  await save(household);
  const clock = await open(page, /^Clock and strikes/, "Clock and strikes");
  await field(clock, "Minutes per chore").fill("0");
  await assertRefused(clock, field(clock, "Minutes per chore"), "use 0.1 to 240");
  await page.shot("master-settings");
  await field(clock, "Minutes per chore").fill(" 4,5 ");
  await clock.getByLabel("A win restores all HP").check();
  await save(clock);
  const changes = { time_zone: "America/New_York", first_weekday: 7, minutes_per_chore: 4.5, win_restores_hp: true };
  assert.deepEqual((await master(server)).settings, { ...settings, ...changes });
});

test("long names that look like HTML stay text, and fit the smallest phone", async (t) => {
  const name = `<img src=x onerror=alert(1)>"&amp;${"W".repeat(46)}`;
  const server = await startServer(t, { sample: false, network: true });
  await server.act("save_hero", { profile: { name, gear: [{ name }] } });
  await server.act("save_beast", { beast: { name, chores: [{ name }] } });
  await server.act("save_quest", { quest: { name, beasts: [1], heroes: [1], needs_approval: true } });
  await server.act("save_temple", { temple: { name, rooms: [{ name, beasts: [1] }] } });
  await server.act("save_prize", { prize: { name } });
  await server.act("save_settings", { settings: { name } });
  const { link } = await server.post("/api/devices/invite", { name, hero: 1 });
  await server.post("/api/pair", { code: new URL(link).hash.slice(1) });
  await winQuest(server, 1, 1);

  const page = await openMaster(t, server, "today", { viewport: { width: 320, height: 568 } });
  for (const section of ["Today", "Quests", "Beasts", "Heroes", "Temples", "Prizes", "Devices", "Settings"]) {
    const link = page.getByRole("link", { name: section });
    if (!(await link.count())) await page.getByRole("link", { name: "More" }).click();
    await link.click();
    await page.getByRole("heading", { name: section, level: 1 }).waitFor();
    await page.getByText(name).first().waitFor();
    assert.equal(await page.locator("img").count(), 0, section);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320, section);
    await page.shot(`master-long-${section.toLowerCase()}`);
  }
});
