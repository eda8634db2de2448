// A designer with no household: a folder of pack files, and hands and eyes on the arena.

import { mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { openPage } from "./page.js";
import { CRATE, startServer } from "./server.js";

export const LAPTOP = { viewport: { width: 1366, height: 768 }, hasTouch: false };

/** The address of a fight. With no team in `play`, it is watched. */
export const fight = (pack, encounter, seed, ...play) =>
  `/arena/fight?${new URLSearchParams([...Object.entries({ pack, encounter, seed }), ...play.map((team) => ["play", team])])}`;

export const recipe = (name) => readFileSync(join(CRATE, "../../cookbook", `${name}.toml`), "utf8");

/** Uses the first skill that it can, or else passes, until the battle ends. */
export async function playByMouse(page) {
  await page.hurry();
  const menu = page.getByRole("region", { name: "Commands" });
  const first = menu.locator(".arena-option:not([aria-disabled=true], .cool)").first();
  while (!(await first.innerText()).startsWith("Same seed again")) {
    const button = await first.elementHandle();
    await button.click();
    await page.waitForFunction((button) => !button.isConnected, button);
  }
}

/** `files` are the text of each file of the pack `mine`, by name. */
export async function workshop(t, files) {
  const folder = mkdtempSync(join(tmpdir(), "affray-pack-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const pack = join(folder, "mine");
  mkdirSync(pack);
  /** By renaming, as many editors do. */
  const save = (name, text) => {
    writeFileSync(join(folder, "draft"), text);
    renameSync(join(folder, "draft"), join(pack, name));
  };
  for (const [name, text] of Object.entries(files ?? {})) save(name, text);
  const server = await startServer(t, { setUp: false, packs: files ? [pack] : [] });
  // Without motion, a slow machine has no backdrop to paint.
  const open = async (path, options = LAPTOP) =>
    designer(await openPage(t, server, path, { reducedMotion: "reduce", ...options }));
  return { server, save, open };
}

/** Leads the party in the encounter `fight` of a pack, as the cookbook's have. */
export const play = async (t, pack) =>
  (await workshop(t, { "pack.toml": pack })).open(fight("mine", "fight", 3, "party"));

function designer(page) {
  const button = (name) => page.getByRole("button", { name, exact: true });
  const menu = page.getByRole("region", { name: "Commands" });
  const option = (start) => menu.getByRole("button", { name: new RegExp(`^${start}`) });
  const card = (id) => page.locator(`.arena-card[data-actor="${id}"]`);
  return Object.assign(page, {
    button,
    option,
    card,
    choose: (start) => option(start).click(),
    asks: (name) => menu.getByRole("heading", { name }).waitFor(),
    says: (text) => page.getByRole("log").getByText(text).first().waitFor(),
    isAtStep: (step, of = "") => page.getByText(new RegExp(`^Step ${step} of ${of || "\\d+"}$`)).waitFor(),
    hasHp: (id, hp) => card(id).locator(`[aria-label="HP"][aria-valuenow="${hp}"]`).waitFor(),
    standsAt: (id, at) => page.locator(`.arena-token[data-actor="${id}"][data-at="${at}"]`).waitFor(),
    floats: (id, text) => page.popsUp("note", text, id),
    hurry: () => page.getByLabel("Speed").selectOption("16"),
    story: () => page.getByRole("log").innerText(),
    async use(skill, target) {
      await page.choose(skill);
      await page.choose(target);
    },
    /** Clicks the board at a point of the battle. */
    async clickAt(x, y) {
      const { clientX, clientY } = await page
        .locator(".arena-world > svg")
        .first()
        .evaluate(
          (board, [x, y]) => {
            const point = new DOMPoint(x, y).matrixTransform(board.getScreenCTM());
            return { clientX: point.x, clientY: point.y };
          },
          [x, y],
        );
      await page.mouse.click(clientX, clientY);
    },
  });
}
