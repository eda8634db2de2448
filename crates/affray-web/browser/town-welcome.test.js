// The first visit, pairing, and the choice of hero.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PIN } from "./support/index.js";
import { town, WHISK } from "./support/town.js";

const invite = async (server, hero) => (await server.post("/api/devices/invite", { name: "Tablet", hero })).link;

async function fillIn(page, name, pin, again) {
  await page.getByLabel("Household name").fill(name);
  await page.getByLabel("Game Master's PIN").fill(pin);
  await page.getByLabel("The PIN again").fill(again);
  await page.choose("Begin!");
}

test("the first visit sets up the sample household in the browser's time zone", async (t) => {
  const { server, open } = await town(t, { setUp: false });
  const page = await open("/", { timezoneId: "Europe/Lisbon" });
  await fillIn(page, " ", PIN, PIN);
  await page.sees("Give your household a name.");
  await fillIn(page, "Oak House", "12", "12");
  await page.sees("A PIN is 4 to 12 digits.");
  await fillIn(page, "Oak House", PIN, "1357");
  await page.sees("The two PINs are not the same.");
  assert.ok(await page.hasFocus(page.getByLabel("The PIN again")));
  await page.shot("town-setup", { fullPage: true });
  await fillIn(page, "x".repeat(81), PIN, PIN);
  await page.sees("a name may have 80 characters, and this has 81");
  assert.ok(await page.hasFocus(page.getByLabel("Household name")));
  await fillIn(page, "Oak House", PIN, PIN);

  await page.link("Whisk").waitFor();
  await page.shot("town-picker");
  const { name, time_zone } = (await server.get("/api/master")).settings;
  assert.deepEqual([name, time_zone], ["Oak House", "Europe/Lisbon"]);
  await page.link("Whisk").click();
  await page.sees("Whisk", page.region("Your hero"));
  await page.link("Switch hero").click();
  await page.sees("Who is playing?");
});

test("an empty household points to the Game Master, and each place says that it is empty", async (t) => {
  const { server, open } = await town(t, { setUp: false });
  // Chromium knows this zone by its older name, Asia/Calcutta.
  const page = await open("/", { timezoneId: "Asia/Kolkata" });
  await page.getByLabel("An empty one").check();
  await fillIn(page, "Oak House", PIN, PIN);
  assert.equal(await page.link("Game Master's page").getAttribute("href"), "/master");
  await page.shot("town-picker-empty");

  await server.act("save_hero", { profile: { name: "Fern", class: "ranger", hue: 100 } });
  await page.link("Fern").press("Enter");
  await page.choose("Beast hunt");
  await page.sees("Only leaves and berries");
  await page.shot("town-bushes-empty");
  await page.keyboard.press("Escape");
  const places = { "Quest Log": "No quests yet", Temples: "No temples yet", Shop: "The shelves are bare" };
  for (const [place, text] of Object.entries(places)) {
    await page.link(place).press("Enter");
    await page.sees(text);
    await page.shot(`town-empty-${place.split(" ")[0].toLowerCase()}`);
    await page.link("Back to Home Town").press("Enter");
  }
  await page.region("Your hero").waitFor();
});

test("a phone waits for set-up, then for an invitation, and is shut out again when it is unpaired", async (t) => {
  const { server, openOnPhone } = await town(t, { setUp: false, network: true });
  const phone = await openOnPhone("/");
  await phone.sees("Almost ready");
  await phone.shot("town-not-set-up");
  await server.post("/api/setup", { name: "Oak House", time_zone: "UTC", sample: true, pin: PIN });
  await phone.link("Look again").click();
  await phone.sees("This device needs an invitation");
  await phone.shot("town-unpaired");
  await phone.goto("/pair#stale");
  await phone.sees("This invitation has been used, or is too old.");
  await phone.shot("town-pair-refused");

  const link = await invite(server, null);
  await phone.goto(link);
  await phone.link("Acorn").waitFor();
  assert.equal(new URL(phone.url()).hash, "", "the code leaves the address bar");
  await phone.goto(link);
  await phone.sees("This device is already paired.");
  await phone.link("Acorn").click();
  await phone.link("Quest Log").waitFor();

  const [device] = (await server.get("/api/devices")).devices;
  await server.post(`/api/devices/${device.id}/remove`);
  await phone.wakes();
  await phone.sees("Who goes there?");
});

test("a tied device goes straight to its hero, and to no other", async (t) => {
  const { server, openOnPhone } = await town(t, { network: true });
  const phone = await openOnPhone(await invite(server, WHISK));
  await phone.sees("Whisk", phone.region("Your hero"));
  await phone.arrivesAt("/town/2");
  assert.equal(await phone.link("Switch hero").count(), 0);
  await phone.goto("/shop/1");
  await phone.sees("This device belongs to another hero.");
  await phone.link("Back to the start").click();
  await phone.sees("Whisk", phone.region("Your hero"));
});
