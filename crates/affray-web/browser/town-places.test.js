// Temples, the Hospital and the shop.

import assert from "node:assert/strict";
import { test } from "node:test";
import { MINUTE } from "./support/index.js";
import { BED, town, WHISK } from "./support/town.js";

const room = (floor, x, y) => ({ kind: "temple", temple: 1, floor, x, y });

test("a temple keeps the selected room in the address, and shows its rooms being cleared", async (t) => {
  const { open, win, server } = await town(t);
  const page = await open("/temples/1");
  await page.card("Dusty hall").waitFor();
  await page.link("Laundry cave, beasts inside").click();
  await page.arrivesAt("/temple/1/1/1/2/1");
  await page.sees("Odd Sock and Mount Washmore");
  assert.ok(await page.hasFocus(page.link("Laundry cave")));
  await page.shot("town-temple");
  await page.reload();
  await page.card("Laundry cave").waitFor();

  for (const x of [0, 1]) await win(room(1, x, 1));
  await server.act("save_settings", { settings: { name: "Maple House", needs_approval: true } });
  const entries = [await win(room(1, 2, 1))];
  await page.link("Garden, cleared").waitFor();
  await page.link("Laundry cave, pending").waitFor();
  await page.sees("2 of 5 rooms cleared");
  await page.shot("town-temple-pending");
  await page.link("Floor 2").click();
  await page.link("Landing, passage").click();
  await page.sees("A quiet passage");
  await page.shot("town-temple-passage");

  entries.push(await win(room(2, 0, 1)), await win(room(2, 1, 0)));
  for (const entry of entries) await server.act("approve", { entry });
  await page.sees("The beasts sneak back on Monday.");
  await page.shot("town-temple-cleared");
});

test("several temples are a choice, and their rooms are shut until the bill is gone", async (t) => {
  const { open, lose, server } = await town(t);
  const rooms = [{ floor: 3, x: 4, y: 5, name: "Sink", beasts: [3] }];
  await server.act("save_temple", { temple: { name: "Kitchen Keep", rooms } });
  await lose();
  const page = await open("/temples/1");
  await page.link("Kitchen Keep").waitFor();
  await page.shot("town-temples");
  await page.link("Kitchen Keep").click();
  assert.ok(await page.button("Grounded: Sink").isDisabled());
  assert.equal(await page.link("Back to the temples").getAttribute("href"), "/temples/1");
  await page.shot("town-temple-grounded");
  await server.act("forgive_bill", { hero: 1 });
  await page.choose("Fight! Sink");
  await page.arrivesAt("/battle/1/temple/2/3/4/5");
  await page.locator(".battle .beast").first().waitFor();
});

test("the bill is paid from savings as far as they go, and then by a quest", async (t) => {
  const { open, lose, adjust, win, stats } = await town(t);
  await lose();
  await adjust({ gp: 15 });
  const page = await open("/hospital/1");
  await page.sees("20 GP", page.region("Your bill"));
  await page.shot("town-hospital-bill");
  await page.button("Pay 15 GP from savings").dblclick();
  await page.sees("Thank you! 5 GP to go.");
  await page.link("Find a quest").press("Enter");
  await page.sees("The next 5 GP you win will pay the Hospital.");
  await win(BED);
  await page.sees("5 GP went to the Hospital.");
  const { gp, bill } = await stats();
  assert.deepEqual({ gp, bill }, { gp: 10 - 5, bill: 0 });
});

test("the bench heals for free over time, and the tonic at once for 10 GP", async (t) => {
  const { open, adjust, server, stats, start } = await town(t);
  await adjust({ hp: -60, gp: 4 });
  await start(BED);
  const page = await open("/hospital/1");
  await page.sees("You need 6 more GP.");
  assert.ok(await page.button("Heal for 10 GP").isDisabled());
  await page.shot("town-hospital-hurt");
  await page.button("Rest for free").click();
  await page.choose("Set it aside");
  // All 100 HP take 30 minutes.
  await page.sees(/^(18:00|17:5\d)$/);
  await server.moveClock(9 * MINUTE);
  await page.hasHp(40 + 30);
  await page.sees(/^(9:00|8:5\d)$/);
  await page.shot("town-hospital-bench");
  await page.button("Get up").dblclick();
  // It takes one action at a time, and the news of this one may come before its answer.
  await page.locator("main:not([aria-busy])").getByRole("button", { name: "Rest for free" }).waitFor();

  await adjust({ gp: 26 });
  await page.button("Heal for 10 GP").click();
  await page.sees("Good as new!");
  const { hp, gp } = await stats();
  assert.deepEqual({ hp, gp }, { hp: 100, gp: 30 - 10 });
  await page.shot("town-hospital-well");
});

test("a prize is confirmed, bought once however it is tapped, and waits to be handed over", async (t) => {
  const { open, adjust, server, stats } = await town(t);
  await adjust({ gp: 50 });
  const page = await open("/shop/1");
  await page.sees("30 GP to go", page.card("Choose what's for dinner"));
  await page.shot("town-shop");
  await page.button("Buy Pick tonight's story").dblclick();
  await page.sees("It costs 15 GP. You will have 35 GP left.");
  await page.shot("town-shop-confirm");
  await page.choose("Not now");
  assert.equal((await stats()).gp, 50);

  await page.choose("Buy Pick tonight's story");
  await page.button("Buy it").evaluate((button) => {
    button.click();
    button.click();
  });
  await page.dialog("It's yours!").waitFor();
  await page.shot("town-shop-bought");
  await page.choose("Hooray!");
  await page.sees("Pick tonight's story", page.region("Waiting for you"));
  assert.equal((await stats()).gp, 35);
  await server.act("approve", { entry: (await server.get("/api/master")).pending[0].id });
  await page.sees("Handed over.", page.region("Bought before"));
});

test("an open offer follows the price, and the last one in stock goes to whoever is first", async (t) => {
  const { open, adjust, server, stats } = await town(t);
  await adjust({ gp: 200 });
  await adjust({ gp: 200 }, WHISK);
  await server.act("buy", { hero: 1, prize: 1 });
  const page = await open("/shop/1");
  await page.sees("2 left");
  await page.button("Buy A trip for ice cream").click();
  await server.act("save_prize", { prize: { id: 4, name: "A trip for ice cream", price: 160, stock: 1 } });
  await page.sees("It costs 160 GP. You will have 25 GP left.");
  assert.ok(await page.hasFocus(page.button("Not now")));
  await server.act("buy", { hero: WHISK, prize: 4 });
  await page.choose("Buy it");
  await page.sees("“A trip for ice cream” is sold out.");
  await page.sees("Sold out", page.card("A trip for ice cream"));
  assert.equal((await stats()).gp, 200 - 15);
  await page.shot("town-shop-sold-out", { fullPage: true });
});
