// The views that are one report of the whole game: every encounter by level, and what the gear is worth.

import { fill, h } from "../kit/dom.js";
import { byId } from "../kit/words.js";
import { navigate } from "../routes.js";
import { onHeatMapClick } from "./report.js";
import { Work } from "./work.js";

/** @import {Bench} from "./bench.js" */
/** @import {Settings} from "./settings.js" */
/** @import {Info} from "./types.js" */
/** @typedef {{bench: Bench, info: Info, settings: Settings, signal: AbortSignal}} Context */

/** Calls `draw` now, and after each edit and each change of a setting. @param {Context} context @param {() => unknown} draw */
export function keepDrawing({ bench, settings, signal }, draw) {
  bench.addEventListener("edit", draw, { signal });
  settings.addEventListener("change", draw, { signal });
  draw();
}

/** A name that several share has its id too. @param {Info} info */
export function encountersOf({ encounters }) {
  const uses = new Map();
  for (const { name } of encounters) uses.set(name, (uses.get(name) ?? 0) + 1);
  return byId(encounters).map(({ id, name }) => ({
    id,
    name: name && uses.get(name) === 1 ? name : `${name} (${id})`,
  }));
}

/** @param {import("../kit/dom.js").Child[]} fields */
export const controls = (...fields) => h("div", { class: "bench-controls" }, ...fields);

/** @param {Context} context */
export function levelsView(context) {
  const { bench, info, settings, signal } = context;
  const [work, list] = [new Work(bench, signal), h("ul", { class: "plain-list bench-list" })];
  const names = new Map(encountersOf(info).map(({ id, name }) => [id, name]));
  /** @type {(encounter: string, level?: number | null) => string} */
  const link = (encounter, level) => settings.linkTo("encounter", { encounter, level: level ? String(level) : "" });
  /** @param {{encounter: string, level?: number | null}[]} rows A level is `undefined` until it is known. */
  function drawList(rows) {
    const items = rows.map(({ encounter, level }) => {
      const chip = h("span", { class: ["chip", level ? "good" : "bad"] }, level ? `Level ${level}` : "Never");
      return h(
        "li",
        null,
        h(
          "a",
          { href: link(encounter, level) },
          h("span", { class: "grow" }, names.get(encounter)),
          level !== undefined && chip,
        ),
      );
    });
    fill(list, items);
  }
  const player = settings.playerField();
  keepDrawing(context, () => {
    drawList([...names.keys()].map((encounter) => ({ encounter })));
    work.run("levels", { ai: settings.party.ai }, ({ result: { encounters, levels } }, report) => {
      drawList(encounters);
      onHeatMapClick(report, (row, across) => {
        const level = across === undefined ? null : levels[Math.floor(across * levels.length)];
        navigate(link(encounters[row].encounter, level));
      });
    });
  });
  const hint = h(
    "p",
    { class: "hint" },
    "Each has the level at which it is won four times in five. Open one, or click its cell in the map.",
  );
  const side = h(
    "nav",
    { class: "panel stack bench-side", "aria-label": "Encounters" },
    player,
    h("h2", null, "Encounters"),
    hint,
    list,
  );
  return h("div", { class: "bench-columns" }, side, work.element);
}

/** @param {Context} context */
export function worthView(context) {
  const { bench, info, settings, signal } = context;
  const work = new Work(bench, signal);
  const fields = controls(
    settings.select("Against", "encounter", [{ id: "", name: "Every encounter" }, ...encountersOf(info)]),
    settings.levelField("Level"),
    settings.playerField(),
  );
  keepDrawing(context, () =>
    work.run("worth", { ...settings.party, encounter: settings.values.encounter || undefined }),
  );
  return [fields, work.element];
}
