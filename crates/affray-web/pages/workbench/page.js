// The page of one game: its heading, its tabs, and the view that the address names.

import { packProblems } from "../arena/diagnostics.js";
import { getPack, keepLooking } from "../arena/server.js";
import { fill, h, loadStyles, setTitle } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { navigate, routes } from "../routes.js";
import { closeBench, openBench } from "./bench.js";
import { changesView } from "./changes.js";
import { encounterView } from "./encounter.js";
import { partsOf } from "./engine.js";
import { openButton, takeDrops } from "./opening.js";
import { playthroughView } from "./playthrough.js";
import { Settings } from "./settings.js";
import { levelsView, worthView } from "./views.js";

/** @import {Bench} from "./bench.js" */
/** @import {Context} from "./views.js" */

await Promise.all(["../arena/arena.css", "./workbench.css"].map((path) => loadStyles(path, import.meta.url)));

/** @param {Context} context */
function problemsView({ info }) {
  const warnings = packProblems({ info }, "");
  warnings?.toggleAttribute("open", true);
  const caveats = info.caveats.map(({ message, spoils }) =>
    h(
      "li",
      null,
      h("span", { class: ["chip", spoils ? "bad" : "pending"] }, spoils ? "Not understood" : "Left out"),
      " ",
      message,
    ),
  );
  const advice = "A figure that one of these touches says so. One that it may have spoilt is marked as unreliable.";
  return [
    caveats.length > 0 &&
      h(
        "section",
        { class: "panel stack" },
        h("h2", null, "What is not played"),
        h("p", null, advice),
        h("ul", { class: "plain-list stack" }, caveats),
      ),
    warnings,
    !warnings && caveats.length === 0 && h("p", { class: "panel" }, "This game has no problems."),
  ];
}

/** @type {[id: string, label: string, view: (context: Context) => import("../kit/dom.js").Child][]} */
const VIEWS = [
  ["levels", "Levels", levelsView],
  ["encounter", "Encounter", encounterView],
  ["worth", "Gear", worthView],
  ["playthrough", "Playthrough", playthroughView],
  ["problems", "Problems", problemsView],
  ["changes", "Changes", changesView],
];

/** @param {Bench} bench @param {Settings} settings @param {string} shown @param {AbortSignal} signal */
function tabsAndUndo(bench, settings, shown, signal) {
  const { edits, info } = bench;
  const tabs = VIEWS.map(([id]) =>
    h("a", { class: ["button small", id === shown && "primary"], "aria-current": id === shown ? "page" : null }),
  );
  const go = (/** @type {"undo" | "redo"} */ way) => bench.latestEdit.then(() => edits[way]());
  const undo = h(
    "button",
    { class: "button round small", "aria-label": "Undo", title: "Undo", onclick: () => go("undo") },
    icon("undo"),
  );
  const redo = h(
    "button",
    { class: "button round small bench-redo", "aria-label": "Redo", title: "Redo", onclick: () => go("redo") },
    icon("undo"),
  );
  const warning = h("span", { class: "chip bad" }, "This browser will not keep your changes");

  function draw() {
    /** @type {Record<string, number>} */
    const counts = {
      problems: (info?.warnings.length ?? 0) + (info?.caveats.length ?? 0),
      changes: Object.keys(edits.values).length,
    };
    for (const [position, [id, label]] of VIEWS.entries()) {
      tabs[position].setAttribute("href", settings.linkTo(id));
      fill(tabs[position], label, counts[id] > 0 && h("span", { class: "chip" }, counts[id]));
    }
    undo.disabled = !edits.canUndo;
    redo.disabled = !edits.canRedo;
    warning.hidden = edits.areKept;
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const key = event.key.toLowerCase();
    const { target } = event;
    // A number that has been entered is an edit, and no longer text.
    const isEntered =
      target instanceof HTMLInputElement &&
      target.closest(".bench-number") &&
      (target.type === "range" || target.value === target.defaultValue);
    const isTyping = target instanceof HTMLInputElement && !isEntered;
    if (!(event.ctrlKey || event.metaKey) || isTyping || !["z", "y"].includes(key)) return;
    event.preventDefault();
    go(key === "y" || event.shiftKey ? "redo" : "undo");
  }
  addEventListener("keydown", onKey, { signal });
  bench.addEventListener("edit", draw, { signal });
  settings.addEventListener("change", draw, { signal });
  draw();
  return [warning, h("nav", { class: "bench-tabs", "aria-label": "Views" }, tabs), undo, redo];
}

/** Opens a game on the server's disk again when it is saved. @param {Bench} bench @param {() => void} reopen @param {AbortSignal} signal */
function followSaves(bench, reopen, signal) {
  keepLooking(async () => {
    if ((await getPack(partsOf(bench.game.id).name, signal)).revision === bench.revision) return;
    closeBench();
    reopen();
  }, signal);
}

/** @param {HTMLElement} root @param {Record<string, string>} _params @param {AbortSignal} signal */
export async function show(root, _params, signal) {
  const settings = new Settings();
  const { kind, name } = partsOf(settings.values.game ?? "");
  takeDrops(signal);
  root.className = "bench";
  fill(root, h("p", { role: "status" }, `Reading ${name}…`));
  const bench = await openBench(settings.values.game ?? "");
  signal.throwIfAborted();
  const { info, error } = bench;
  const [shown, , view] = VIEWS.find(([id]) => id === settings.values.view) ?? VIEWS[0];
  const advice =
    kind === "served" ? "Mend it and save, and it comes back by itself." : "Mend it and save, and then open it again.";
  const isEmpty = info?.encounters.length === 0 && shown !== "problems" && shown !== "changes";
  const content = isEmpty
    ? h("p", { class: "panel" }, "This game has no encounters yet.")
    : info && view({ bench, info, settings, signal });
  setTitle(bench.name);
  fill(
    root,
    h(
      "header",
      { class: "arena-top" },
      h("a", { class: "button round small", href: routes.workbench(), "aria-label": "Other games" }, icon("back")),
      h("h1", { class: "grow" }, bench.name),
      kind === "copy" && openButton("Open again", bench.game.isFolder ? "folder" : "files", "small"),
      info && tabsAndUndo(bench, settings, shown, signal),
    ),
    error ? packProblems({ error }, advice) : content,
  );
  const reopen = () => navigate(routes.workbenchGame(settings.values), { replace: true });
  bench.addEventListener("replaced", reopen, { signal });
  if (kind === "served") followSaves(bench, reopen, signal);
}
