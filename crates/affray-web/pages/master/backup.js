// Backup: the whole household as one file, out and in again.

import { ApiError, getMaster, post } from "../api.js";
import { ask } from "../kit/dialog.js";
import { h } from "../kit/dom.js";
import { isLocked } from "./desk.js";
import { button, heading } from "./parts.js";

/** @import {Desk, Section} from "./desk.js" */

/** A ledger of years takes longer than any other call, and the server goes on with it even if the page gives up. */
const IMPORT_TIMEOUT_MS = 300_000;

/** Why the last import of a visit was refused. @type {WeakMap<Desk, string>} */
const refusals = new WeakMap();

async function download() {
  // A refused download fails silently, so first make sure of the sign-in.
  await getMaster();
  h("a", { href: "/api/export", download: "" }).click();
}

/** @param {Desk} desk @param {File} file */
async function restore(desk, file) {
  const isSure = await ask({
    title: "Replace everything?",
    text: `All heroes, their GP and history, beasts, quests, temples, prizes and settings will be replaced by those in “${file.name}”. This cannot be undone, so export first if you may want them back.`,
    yes: "Replace everything",
    isDanger: true,
  });
  if (!isSure) return;
  refusals.delete(desk);
  await desk.attempt(
    () =>
      post("/api/import", file, IMPORT_TIMEOUT_MS).catch((error) => {
        // It may name a place deep in the file, which takes longer to read than a toast lasts.
        if (error instanceof ApiError && !isLocked(error)) refusals.set(desk, `“${file.name}”: ${error.message}`);
        throw error;
      }),
    "Imported",
  );
  desk.redraw();
}

/** @param {Desk} desk */
function chooseFile(desk) {
  const input = h("input", { type: "file", accept: ".json,application/json" });
  input.addEventListener("change", () => input.files?.[0] && restore(desk, input.files[0]));
  input.click();
}

/** @type {Section} */
export const backup = {
  title: "Backup",
  icon: "download",
  draw(desk) {
    return [
      heading("Backup", "Everything but the PIN and the paired devices, in one file."),
      h(
        "section",
        { class: "panel stack" },
        h("h2", null, "Export"),
        h("p", null, "Keep a copy somewhere safe, or take the game to another computer."),
        button({ icon: "download", class: "primary" }, "Export to a file", () => desk.attempt(download)),
      ),
      h(
        "section",
        { class: "panel stack" },
        h("h2", null, "Import"),
        h("p", null, "Go back to an exported file. It replaces everything that is here now."),
        button({ icon: "upload" }, "Import a file", () => chooseFile(desk)),
        h("p", { class: "error" }, refusals.get(desk)),
      ),
    ];
  },
};
