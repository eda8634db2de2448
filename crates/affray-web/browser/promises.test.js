// What the pages must keep to: the addresses that families have bookmarked, and the server's limits.

import assert from "node:assert/strict";
import { test } from "node:test";
import { FLOOR_SIDE, FLOORS, isPin, MOST_CHORES, NAME_LENGTH } from "../pages/limits.js";
import { openPage, startServer } from "./support/index.js";

/** One that has been released must stay, so this list only grows. */
const ADDRESSES = {
  "/": "Who is playing?",
  "/pair": "Who is playing?",
  "/town/1": "Home Town",
  "/quests/1": "Quest Log",
  "/hospital/1": "Hospital",
  "/shop/1": "Shop",
  "/temples/1": "Temples",
  "/temple/1/1/1/1/2": "Temples",
  "/master": "Grown-ups only",
  "/master/heroes": "Grown-ups only",
  "/battle/1/quest/1": "Make your bed",
  "/battle/1/temple/1/1/1/2": "No fight here",
  "/battle/1/free": /./,
  "/battle/1/free/1,2?test": /./,
  "/battle?beastIds=1,2": /./,
  "/arena?pack=classic": "Arena",
  "/arena/fight?pack=classic&encounter=dragon&seed=1": /./,
};

test("every address still leads to its page", async (t) => {
  const page = await openPage(t, await startServer(t), "/", { reducedMotion: "reduce" });
  for (const [address, name] of Object.entries(ADDRESSES)) {
    await page.goto(address);
    await page.getByRole("heading", { name, level: 1 }).waitFor({ state: "attached" });
    if (name instanceof RegExp) assert.equal(await page.locator(".notice").count(), 0, address);
  }
});

test("the limits that forms know are the server's", async (t) => {
  const server = await startServer(t);
  const isTaken = (call) =>
    call.then(
      () => true,
      (error) => (error.code === "invalid" ? false : Promise.reject(error)),
    );
  const saveRoom = (place) => server.act("save_temple", { temple: { name: "T", rooms: [{ name: "R", ...place }] } });
  for (const [most, save] of [
    [NAME_LENGTH, (length) => server.act("save_prize", { prize: { name: "x".repeat(length) } })],
    [
      MOST_CHORES,
      (count) => server.act("save_beast", { beast: { name: "B", chores: Array(count).fill({ name: "C" }) } }),
    ],
    [FLOORS, (floor) => saveRoom({ floor })],
    [FLOOR_SIDE, (side) => saveRoom({ x: side - 1 })],
  ]) {
    assert.deepEqual([await isTaken(save(most)), await isTaken(save(most + 1))], [true, false], String(save));
  }
  for (const pin of ["123", "1234", "123456789012", "1234567890123", "12a4"]) {
    assert.equal(await isTaken(server.post("/api/pin", { pin })), isPin(pin), pin);
  }
});
