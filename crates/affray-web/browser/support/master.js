// Working the Game Master's page as a parent does.

import assert from "node:assert/strict";
import { openPage } from "./page.js";
import { PIN } from "./server.js";

export const button = (scope, name) => scope.getByRole("button", { name, exact: typeof name === "string" });
export const field = (scope, name) => scope.getByRole("textbox", { name, exact: true });
export const choice = (scope, name) => scope.getByRole("radio", { name, exact: true });
export const dialog = (page, name) => page.getByRole("dialog", { name });
export const row = (scope, name) => scope.getByRole("group", { name, exact: true });

export async function givePin(scope, pin = PIN) {
  await scope.getByLabel("PIN", { exact: true }).fill(pin);
  await button(scope, "Unlock").click();
}

/** Opens a section, through the gate. */
export async function openMaster(t, server, section, options) {
  const page = await openPage(t, server, `/master/${section}`, { reducedMotion: "reduce", ...options });
  await givePin(page);
  await page.getByRole("navigation").waitFor();
  return page;
}

/** Presses a button, and gives the dialog that it opens. */
export async function open(page, name, title) {
  await button(page, name).click();
  await dialog(page, title).waitFor();
  return dialog(page, title);
}

export async function save(form) {
  await button(form, "Save").click();
  await form.waitFor({ state: "detached" });
}

/** Says yes to the question that is open. */
export const confirm = (page, yes) => button(page.getByRole("dialog").last(), yes).click();

/** Saves, and checks that `control` is refused with `message`, and has the focus. */
export async function assertRefused(form, control, message) {
  await button(form, "Save").click();
  const note = form.getByRole("alert").filter({ hasText: message });
  await note.waitFor();
  assert.equal(await control.getAttribute("aria-errormessage"), await note.getAttribute("id"));
  await assertFocused(control);
}

export const assertFocused = (control) => control.and(control.page().locator(":focus")).waitFor();

/** Does every chore of a quest, through the API. */
export async function winQuest(server, hero, quest) {
  const { fight } = await server.act("start_fight", { hero, target: { kind: "quest", quest } });
  for (const [beast, { chores }] of fight.beasts.entries()) {
    for (const chore of chores.keys()) await server.act("finish_chore", { fight: fight.id, beast, chore });
  }
}

/** Loses a fight through the API, which leaves the hero a Hospital bill. */
export async function loseFight(server, hero) {
  const { settings } = await server.get("/api/master");
  await server.act("save_settings", { settings: { ...settings, strike_percent: 100 } });
  const { fight } = await server.act("start_fight", { hero, target: { kind: "quest", quest: 1 } });
  await server.moveClock(fight.clock.left_ms);
  await server.act("take_strike", { fight: fight.id });
  await server.act("save_settings", { settings });
}
