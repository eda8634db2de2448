// The sample household, ways to put a hero in a state without the pages, and a player's eyes on the town.

import { openPage } from "./page.js";
import { HOUR, startServer } from "./server.js";

export const [ACORN, WHISK] = [1, 2];
export const quest = (id) => ({ kind: "quest", quest: id });
export const [BED, TEETH, DINNER, HOMEWORK, BINS, TOYS] = [1, 2, 3, 4, 6, 7].map(quest);

export async function town(t, options) {
  const server = await startServer(t, options);
  const start = async (target, hero = ACORN) => (await server.act("start_fight", { hero, target })).fight;
  const adjust = (by, hero = ACORN) => server.act("adjust_hero", { hero, by });
  const visit = (url, path, settings) =>
    openPage(t, { url }, path, { reducedMotion: "reduce", ...settings }).then(eyes);
  return {
    server,
    start,
    adjust,
    stats: async () => (await server.get(`/api/heroes/${ACORN}`)).hero,
    open: (path, settings) => visit(server.url, path, settings),

    /** The test server takes this name of its own for the home network. */
    openOnPhone: (path) => visit(server.url.replace("127.0.0.1", "phone.localhost"), path),

    /** Gives the ledger entry's id. */
    async win(target, hero) {
      let fight = await start(target, hero);
      for (const [beast, { chores }] of fight.beasts.entries()) {
        for (const chore of chores.keys()) {
          ({ fight } = await server.act("finish_chore", { fight: fight.id, beast, chore }));
        }
      }
      return fight.ending.entry;
    },

    /** Leaves Acorn owing the Hospital 20 GP. */
    async lose() {
      await adjust({ hp: -99 });
      const { id } = await start(TEETH);
      await server.moveClock(HOUR);
      await server.act("take_strike", { fight: id });
    },
  };
}

function eyes(page) {
  const named = (role) => (name) => page.getByRole(role, { name });
  return Object.assign(page, {
    link: named("link"),
    button: named("button"),
    card: named("article"),
    region: named("region"),
    dialog: named("dialog"),
    sees: (text, within = page) => within.getByText(text).first().waitFor(),
    arrivesAt: (path) => page.waitForFunction((own) => location.pathname === own, path),
    hasHp: (hp) => page.locator(`[aria-label="HP"][aria-valuenow="${hp}"]`).waitFor(),
    hasFocus: (locator) => locator.evaluate((element) => element === document.activeElement),
    wakes: () => page.evaluate(() => document.dispatchEvent(new Event("visibilitychange"))),
    /** By keyboard, where a test is quick enough for a click to count as the second of a double tap. */
    choose: (name) => page.getByRole("button", { name }).press("Enter"),
  });
}
