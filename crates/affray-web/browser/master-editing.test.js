// Editing side by side with others, a quest's own chores, and the Test Fight.

import assert from "node:assert/strict";
import { test } from "node:test";
import { openPage, startServer } from "./support/index.js";
import {
  assertRefused,
  button,
  choice,
  confirm,
  dialog,
  field,
  open,
  openMaster,
  row,
  save,
} from "./support/master.js";
import { town } from "./support/town.js";

const master = (server) => server.get("/api/master");
const choreField = (form, number) => field(row(form, `Chore ${number}`), "Chore");

test("two parents edit one beast: what does not clash is kept, and what does is shown first", async (t) => {
  const server = await startServer(t);
  const [one, other] = [await openMaster(t, server, "beasts"), await openMaster(t, server, "beasts")];
  const [first, second] = [await open(one, /Odd Sock/, "Edit beast"), await open(other, /Odd Sock/, "Edit beast")];
  await field(first, "HP").fill("75");
  await choreField(first, 1).fill("Pair ten socks");
  await save(first);
  await field(second, "Name").fill("Odder Sock");
  await choreField(second, 1).fill("Find the twin");
  await assertRefused(second, choreField(second, 1), "this became “Pair ten socks”. Save again");
  await other.shot("master-conflict");
  assert.equal((await master(server)).beasts[7].chores[0].name, "Pair ten socks");
  await save(second);
  const { name, max_hp, chores } = (await master(server)).beasts[7];
  assert.deepEqual([name, max_hp, chores[0].name], ["Odder Sock", 75, "Find the twin"]);
});

test("a prize that sold out unseen stays sold out when it is renamed, and a new stock is asked about", async (t) => {
  const server = await startServer(t);
  await server.act("adjust_hero", { hero: 1, by: { gp: 300 } });
  const page = await openMaster(t, server, "prizes");
  const prize = async () => (await master(server)).prizes[3];
  const stale = await master(server);
  await page.route("**/api/master", (route) => route.fulfill({ json: stale }));
  const form = await open(page, /ice cream/, "Edit prize");
  for (const _ of [1, 2]) await server.act("buy", { hero: 1, prize: 4 });
  await field(form, "Name").fill("A sundae with ice cream");
  await save(form);
  assert.deepEqual(await prize(), { id: 4, name: "A sundae with ice cream", price: 150, stock: 0 });

  await open(page, /ice cream/, "Edit prize");
  await field(form, "How many are left").fill("3");
  await assertRefused(form, field(form, "How many are left"), "this became 0");
  await save(form);
  assert.equal((await prize()).stock, 3);
});

test("a new room on a cleared room's square is not won, and a moved one still is", async (t) => {
  const { server, open: visit, win } = await town(t);
  for (const x of [0, 1]) await win({ kind: "temple", temple: 1, floor: 1, x, y: 1 });
  const page = await openMaster(t, server, "temples");
  await page.shot("master-temple", { fullPage: true });
  await open(page, /^Garden/, "Edit room");
  await button(page, "Remove this room").click();
  await confirm(page, "Remove");
  const room = await open(page, "Add a room, row 2, column 1", "New room");
  await field(room, "Name").fill("Shed");
  await button(await open(page, "Add a beast", "Pick a beast"), /Tanglefoot/).click();
  await save(room);
  const moved = await open(page, /^Dusty hall/, "Edit room");
  await moved.getByText("Move this room", { exact: true }).click();
  await moved.getByLabel("Row", { exact: true }).selectOption("4");
  await save(moved);

  const child = await visit("/temples/1");
  await child.link("Shed, beasts inside").waitFor();
  await child.link("Dusty hall, cleared").waitFor();
});

test("the banner leads back to a removed room's fight, and the room on its square to its own", async (t) => {
  const { server, open: visit, start } = await town(t);
  await start({ kind: "temple", temple: 1, floor: 1, x: 0, y: 1 });
  await server.act("remove_room", { temple: 1, room: (await master(server)).temples[0].rooms[2].id });
  await server.act("save_room", { temple: 1, room: { name: "Shed", x: 0, y: 1, beasts: [7] } });
  const page = await visit("/temple/1/1/1/0/1");
  await page.link(/Back to the fight/).click();
  await page.sees("Tanglefoot");
  await page.goto("/temple/1/1/1/0/1");
  await page.choose("Fight! Shed");
  await page.choose("Set it aside");
  await page.getByRole("region", { name: "Beast" }).getByText("Fluffernaut").waitFor();
});

test("a new quest that is refused and thrown away leaves no beast, however its beast was made", async (t) => {
  const server = await startServer(t);
  const before = await master(server);
  const page = await openMaster(t, server, "quests");
  const form = await open(page, "New quest", "New quest");
  await field(form, "Name").fill("Feed the cat");
  await field(form, "Chore").fill("Fill the bowl");
  await form.getByLabel("Set my own reward").check();
  await field(form, "GP").fill("2000000");
  await assertRefused(form, field(form, "GP"), "out of range");
  assert.deepEqual(await master(server), before);

  await choice(form, "Use beasts I have").check();
  await open(page, "Add a beast", "Pick a beast");
  const beast = await open(page, "New beast", "New beast");
  await field(beast, "Name").fill("Whiskers");
  await field(beast, "Chore").fill("Fill the bowl");
  await save(beast);
  await button(form, "Close").click();
  await Promise.all([page.waitForResponse("**/api/actions"), confirm(page, "Throw away")]);
  assert.deepEqual(await master(server), before);
});

test("a quest's chores are edited where they were typed, and its beast is renamed with it", async (t) => {
  const server = await startServer(t, { sample: false });
  const page = await openMaster(t, server, "quests");
  const made = await open(page, "New quest", "New quest");
  await field(made, "Name").fill("Feed the cat");
  await field(made, "Chore").fill("Fill the bowl");
  await save(made);
  const beasts = async () =>
    (await master(server)).beasts.map(({ name, chores }) => [name, ...chores.map(({ name }) => name)]);

  const form = await open(page, /Feed the cat/, "Edit quest");
  await page.shot("master-quest-edit");
  await field(form, "Name").fill("Feed the dog");
  await choreField(form, 1).fill("Fill the dish\nFresh water");
  await save(form);
  assert.deepEqual(await beasts(), [["Feed the dog Beast", "Fill the dish", "Fresh water"]]);

  await server.act("save_quest", { quest: { name: "Twice over", beasts: [1, 1] } });
  await open(page, /Feed the dog/, "Edit quest");
  await form.getByText("also those of “Twice over”").waitFor();
  await form.getByText("Its beast's name and look").click();
  await field(form, "Beast's name").fill("Rex");
  await field(form, "Name").fill("Walk the dog");
  await save(form);

  await open(page, /Twice over/, "Edit quest");
  await page.shot("master-quest-line-up");
  await button(row(form, "Beast 1"), "Edit its chores").click();
  await choreField(dialog(page, "Edit beast"), 2).fill("Find the lead");
  await save(dialog(page, "Edit beast"));
  await row(form, "Beast 1").getByText("Find the lead").waitFor();
  assert.deepEqual(await beasts(), [["Rex", "Fill the dish", "Find the lead"]]);
});

test("a Test Fight shows the latest edit, and ends in the editor, still unlocked", async (t) => {
  const server = await startServer(t);
  const begun = await server.act("start_fight", { hero: 1, target: { kind: "free", beasts: [2], is_test: true } });
  await server.act("finish_chore", { fight: begun.id, beast: 0, chore: 0 });
  const page = await openMaster(t, server, "beasts");
  const [form, fight] = [await open(page, /Captain Plaque/, "Edit beast"), dialog(page, "Test Fight")];
  async function testAs(name) {
    await field(form, "Name").fill(name);
    await button(form, "Save and Test Fight").click();
    await fight.getByRole("heading", { name, level: 2 }).waitFor();
    await fight.getByText("2 chores left").waitFor();
  }
  await testAs("Major Molar");
  await page.shot("master-test-fight");
  await page.goBack();
  await fight.waitFor({ state: "detached" });

  await testAs("General Gums");
  await button(fight, "Continue").press("Enter");
  await button(fight, "Attack").press("Enter");
  await button(page, "Rinse the sink").press("Enter");
  await button(page, "Done!").press("Enter");
  await fight.getByText("1 chore left").waitFor();
  await button(fight, "Attack").press("Enter");
  await button(page, "Brush for two minutes").press("Enter");
  await button(page, "Done!").press("Enter");
  await button(fight, "Back to the editor").press("Enter");
  await fight.waitFor({ state: "detached" });
  await field(form, "HP").fill("45");
  await save(form);
  const { beasts } = await master(server);
  assert.deepEqual([beasts.length, beasts[1].name, beasts[1].max_hp], [14, "General Gums", 45]);
});

test("a phone whose hero is removed says so and waits for another; pairing it again is noticed", async (t) => {
  const server = await startServer(t, { network: true });
  const { link } = await server.post("/api/devices/invite", { name: "Tablet", hero: 2 });
  const phone = await openPage(t, { url: new URL(link).origin }, link, { reducedMotion: "reduce" });
  const plays = (name) => phone.getByRole("region", { name: "Your hero" }).getByText(name).waitFor();
  await plays("Whisk");
  await server.act("remove", { kind: "hero", id: 2 });
  await phone.getByRole("heading", { name: "This device needs a hero" }).waitFor();
  await phone.shot("town-heroless");

  const page = await openMaster(t, server, "devices");
  const form = await open(page, /Tablet/, "Edit device");
  await field(form, "Name").fill("Spare tablet");
  await save(form);
  assert.equal((await server.get("/api/devices")).devices[0].hero, 2, "renaming it does not hand it every hero");
  await open(page, /Spare tablet/, "Edit device");
  await form.getByLabel("Who plays on it").selectOption("Only Button");
  await save(form);
  await plays("Button");

  const invite = await open(page, "Invite", "Invite a device");
  await field(invite, "Name").fill("Hand-me-down");
  await invite.getByLabel("Who plays on it").selectOption("Only Acorn");
  const invitation = await open(page, "Show the code", "Scan to join");
  await phone.goto(await field(invitation, "Link").inputValue());
  await page.getByText("Hand-me-down has joined").waitFor();
  await plays("Acorn");
});
