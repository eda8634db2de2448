// A small household with round numbers, and a player's hands and eyes on the battle screen.

import { openPage } from "./page.js";
import { startServer } from "./server.js";

export const CALM = { reducedMotion: "reduce" };

const checklist = (names) => names.map((name) => ({ name }));

/** A 100 HP knight, and a quest for a 100 HP beast with three chores (9 minutes) that pays 120 XP, 30 GP and 2 AP. */
export async function household(t, { profile = {}, beast: beastFields = {}, quest: questFields = {} } = {}) {
  const server = await startServer(t, { sample: false });
  const save = async (action, fields) => (await server.act(action, fields)).id;
  const addBeast = ({ chores, ...fields }) => save("save_beast", { beast: { ...fields, chores: checklist(chores) } });
  const hero = await save("save_hero", { profile: { name: "Acorn", class: "knight", hue: 210, ...profile } });
  const beast = await addBeast({
    name: "Sir Stacksalot",
    look: "dishes",
    hue: 195,
    background: "swirl",
    chores: ["Clear the table", "Wash the dishes", "Wipe the counter"],
    ...beastFields,
  });
  const addQuest = (fields) =>
    save("save_quest", {
      quest: { name: "After dinner", beasts: [beast], reward: { xp: 120, gp: 30, ap: 2 }, ...fields },
    });
  const quest = await addQuest(questFields);
  const town = () => server.get(`/api/heroes/${hero}`);
  return {
    server,
    hero,
    beast,
    quest,
    addBeast,
    addQuest,
    town,
    stats: async () => (await town()).hero,
    open: async (path = `/battle/${hero}/quest/${quest}`, options = {}) =>
      player(await openPage(t, server, path, options)),
  };
}

function player(page) {
  const button = (name) => page.getByRole("button", { name, exact: true });

  /** Taps through lines until the menu has this button. It never taps through an attack. */
  async function reach(name) {
    await page.waitForFunction(
      (label) => {
        const offered = [...document.querySelectorAll(".message-menu:not([hidden]) button")];
        if (offered.some((choice) => choice.textContent === label)) return true;
        if (!document.querySelector(".message-text")?.textContent.includes("attacks!")) {
          document.querySelector(".message-next:not([hidden])")?.click();
        }
      },
      name,
      { polling: 60 },
    );
    return button(name);
  }

  const choose = async (name) => (await reach(name)).click();
  const waitsAt = (text) =>
    page.locator('.message-box[data-mode="waiting"] .message-text', { hasText: text }).waitFor();

  return Object.assign(page, {
    button,
    reach,
    choose,
    waitsAt,
    said: (text) => page.getByRole("log").getByText(text).first().waitFor({ state: "attached" }),
    shows: (text) => page.locator(".stage").getByText(text).waitFor(),
    hasHp: (hp) => page.locator(`.fighter [aria-label="HP"][aria-valuenow="${hp}"]`).waitFor(),
    arrivesAt: (path) =>
      page.waitForFunction((own) => location.pathname === own && document.querySelector("main:not(.battle) h1"), path),
    back: () => page.evaluate(() => history.back()),
    async finish(chore) {
      await choose("Attack");
      await button(chore).click();
      await button("Done!").click();
      await page.locator(".message-menu").waitFor({ state: "hidden" });
    },
    async takeStrike() {
      await waitsAt("attacks!");
      await button("Continue").click();
    },
  });
}
