// Backup: the copies that the game keeps by itself, and the whole household as one file, out and in again.

import { ApiError, get, getMaster, isOffline, NO_ANSWER, post } from "../api.js";
import { ask } from "../kit/dialog.js";
import { h } from "../kit/dom.js";
import { isLocked } from "./desk.js";
import { button, facts, formatMoment, heading } from "./parts.js";

/** @import {Backup, Occasion, Replacement, Summary} from "../types.js" */
/** @import {Desk, Section} from "./desk.js" */

/** A ledger of years takes longer than any other call, and the server goes on with it even if the page gives up. */
const TIMEOUT_MS = 300_000;

/** @type {Record<Occasion, string>} */
const OCCASIONS = {
  daily: "At the start of the day",
  import: "Before an import",
  restore: "Before a restore",
  hero_removal: "Before a hero was removed",
  removal: "Before something was removed",
  migration: "Before an upgrade",
};

/** Why the last import or restore of a visit failed. @type {WeakMap<Desk, string>} */
const refusals = new WeakMap();

async function download() {
  // A refused download fails silently, so first make sure of the sign-in.
  await getMaster();
  h("a", { href: "/api/export", download: "" }).click();
}

/** @param {Replacement} replacement */
function comparison({ before, after, devices_left_without_hero: devices }) {
  /** @param {string} label @param {(summary: Summary) => string | number} read */
  const row = (label, read) =>
    h(
      "tr",
      { class: [read(before) !== read(after) && "is-changed"] },
      h("th", { scope: "row" }, label),
      h("td", null, read(before)),
      h("td", null, read(after)),
    );
  const names = new Set([...before.heroes, ...after.heroes].map(({ name }) => name));
  const hero = (/** @type {string} */ name) =>
    row(name, (summary) => {
      const namesakes = summary.heroes.filter((hero) => hero.name === name);
      const absent = summary === after ? "Removed" : "Not here";
      return namesakes.map(({ level, gp }) => `Level ${level}, ${gp}\u00a0GP`).join("; ") || absent;
    });
  const table = h(
    "table",
    { class: "gm-compare" },
    h("tr", null, h("td"), h("th", { scope: "col" }, "Now"), h("th", { scope: "col" }, "Afterwards")),
    row("Household", ({ name }) => name),
    [...names].map(hero),
    row("Quests", ({ quests }) => quests),
    row("Beasts", ({ beasts }) => beasts),
    row("Temples", ({ temples }) => temples),
    row("Prizes", ({ prizes }) => prizes),
    row("Ledger entries", ({ entries }) => entries),
    row("The latest", ({ last_entry_at }) => (last_entry_at ? formatMoment(last_entry_at) : "None")),
  );
  const bereft = `These devices will have no hero until you give them one: ${devices.join(", ")}.`;
  return h("div", { class: "stack" }, table, devices.length > 0 && h("p", { class: "gm-note" }, bereft));
}

/**
 * Shows what would be replaced, and asks.
 * @param {Desk} desk
 * @param {{source: string, done: string, preview: () => Promise<Replacement>, send: () => Promise<unknown>}} replacement
 */
async function replace(desk, { source, done, preview, send }) {
  /** It may name a place deep in a file, which takes longer to read than a toast lasts. @param {unknown} error */
  const keepOnPage = (error) => {
    if (error instanceof ApiError && !isLocked(error)) refusals.set(desk, `${source}: ${error.message}`);
    desk.redraw();
    throw error;
  };
  const inDoubt = (/** @type {unknown} */ error) =>
    keepOnPage(isOffline(error) ? new ApiError(0, { code: "offline", message: NO_ANSWER }) : error);
  refusals.delete(desk);
  desk.redraw();
  let details;
  await desk.attempt("replace", async () => (details = comparison(await preview().catch(keepOnPage))));
  if (!details || desk.signal.aborted) return;
  const text = `${source} takes the place of everything but the PIN and the devices. What is here now is backed up first.`;
  if (await ask({ title: "Replace everything?", text, details, yes: "Replace everything", isDanger: true })) {
    await desk.attempt("replace", () => send().catch(inDoubt), done);
  }
}

/** @param {Desk} desk */
function chooseFile(desk) {
  const input = h("input", { type: "file", accept: ".json,application/json" });
  input.addEventListener("change", () => {
    const file = input.files?.[0];
    if (!file) return;
    const preview = () => post("/api/import/preview", file, TIMEOUT_MS);
    replace(desk, {
      source: `“${file.name}”`,
      done: "Imported",
      preview,
      send: () => post("/api/import", file, TIMEOUT_MS),
    });
  });
  input.click();
}

/** @param {Desk} desk @param {Backup} backup */
function backupLine(desk, { id, at, occasion }) {
  const restore = () =>
    replace(desk, {
      source: `The backup of ${formatMoment(at)}`,
      done: "Restored",
      preview: () => post(`/api/backups/${id}/preview`, {}, TIMEOUT_MS),
      send: () => post(`/api/backups/${id}/restore`, {}, TIMEOUT_MS),
    });
  return h(
    "li",
    { class: "row", "data-key": id },
    h("div", { class: "grow gm-lines" }, h("b", null, formatMoment(at)), facts(OCCASIONS[occasion])),
    button({ class: "small", about: `${OCCASIONS[occasion]}, ${formatMoment(at)}` }, "Restore", restore),
  );
}

/** @type {Section} */
export const backup = {
  title: "Backup",
  icon: "download",
  load: (signal) => get("/api/backups", signal),
  draw(desk, _, /** @type {{backups: Backup[], failure: string | null}} */ { backups, failure }) {
    return [
      heading("Backup", "Everything but the PIN and the paired devices, in one file."),
      h(
        "section",
        { class: "panel stack" },
        h("h2", null, "Export"),
        h("p", null, "Keep a copy somewhere safe, or take the game to another computer."),
        button({ icon: "download", class: "primary" }, "Export to a file", () => desk.attempt("export", download)),
      ),
      h(
        "section",
        { class: "panel stack" },
        h("h2", null, "Import"),
        h("p", null, "Go back to an exported file. You will see what it replaces first."),
        button({ icon: "upload" }, "Import a file", () => chooseFile(desk)),
      ),
      h("p", { class: "error" }, refusals.get(desk)),
      h(
        "section",
        { class: "stack", "aria-label": "Automatic backups" },
        h("h2", null, "Automatic backups"),
        h(
          "p",
          { class: "muted" },
          "The game makes one each day, and before anything is removed or replaced. They are on its own computer, so export now and then too.",
        ),
        failure && h("p", { class: "error" }, `Today's failed: ${failure}`),
        backups.length > 0
          ? h(
              "ul",
              { class: "panel plain-list gm-ledger" },
              backups.map((backup) => backupLine(desk, backup)),
            )
          : h("p", { class: "gm-empty" }, "None yet. The first comes tomorrow."),
      ),
    ];
  },
};
