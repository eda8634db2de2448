// The workbench's first page: the choice of a game.

import { drawCritter } from "../arena/portraits.js";
import { ask } from "../kit/dialog.js";
import { fill, h, isStandalone, loadStyles } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { navigate, routes } from "../routes.js";
import { backend } from "./backend.js";
import { closeBench } from "./bench.js";
import { forgetCopy, listCopies } from "./copies.js";
import { forgetEdits } from "./edits.js";
import { partsOf } from "./engine.js";
import { openButton, takeDrops } from "./opening.js";

await Promise.all(["../arena/arena.css", "./workbench.css"].map((path) => loadStyles(path, import.meta.url)));

/** @param {string} game @param {string} name @param {string} note */
const gameLink = (game, name, note) =>
  h(
    "a",
    { class: "button grow", href: routes.workbenchGame({ game }) },
    drawCritter(partsOf(game).name),
    h("span", null, name, " ", h("span", { class: "hint" }, note)),
  );

/** @param {string} game */
function copyCard(game) {
  const { name } = partsOf(game);
  async function forget() {
    const text = "The browser's copy goes, and so do the changes that you made here. Your own files stay as they are.";
    if (!(await ask({ title: `Forget ${name}?`, text, yes: "Forget it", isDanger: true }))) return;
    closeBench();
    forgetEdits(game);
    await forgetCopy(game);
    navigate(routes.workbench(), { replace: true });
  }
  const button = h(
    "button",
    { class: "button round small", "aria-label": `Forget ${name}`, onclick: forget },
    icon("trash"),
  );
  return h("div", { class: "row" }, gameLink(game, name, "as it was when you opened it"), button);
}

/** @param {string} title @param {HTMLElement[]} cards */
const shelf = (title, cards) => cards.length > 0 && [h("h2", null, title), h("div", { class: "arena-shelf" }, cards)];

/** @param {HTMLElement} root @param {Record<string, string>} _params @param {AbortSignal} signal */
export async function show(root, _params, signal) {
  takeDrops(signal);
  const shelves = h("div", { class: "stack" });
  root.className = "arena-lobby bench-start";
  fill(
    root,
    h(
      "header",
      { class: "arena-top" },
      h("h1", { class: "grow" }, "Workbench"),
      !isStandalone && h("a", { class: "button small magic", href: routes.arena() }, icon("sword"), "Arena"),
    ),
    h(
      "section",
      { class: "panel bench-drop" },
      h("h2", null, "Is your game fair? Drop it here."),
      h("p", null, "It takes the folder of an RPG Maker MV or MZ project, the folder of a pack, or a workbook."),
      h(
        "div",
        { class: "row wrap" },
        openButton("Open a folder", "folder", "primary"),
        openButton("Open a workbook or files", "files", ""),
      ),
      h(
        "p",
        { class: "hint" },
        "Your browser may speak of uploading. Nothing leaves this computer, and your files are never changed.",
      ),
    ),
    shelves,
  );
  const [packs, copies] = await Promise.all([backend.getPacks(signal), listCopies()]);
  const cards = (/** @type {boolean} */ isOwn) =>
    packs
      .filter(({ path }) => Boolean(path) === isOwn)
      .map(({ id, path, info }) => gameLink(`${path ? "served" : "built-in"}:${id}`, info?.name ?? id, path ?? id));
  fill(
    shelves,
    shelf("Your games", [...cards(true), ...copies.map(copyCard)]),
    shelf("Or start from a built-in game", cards(false)),
  );
}
