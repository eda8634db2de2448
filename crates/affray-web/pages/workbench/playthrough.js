// The view of a whole route: one of the game's, or one put together here.

import { planRoute } from "../arena/address.js";
import { fill, h } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { byId } from "../kit/words.js";
import { navigate } from "../routes.js";
import { seedField } from "./battles.js";
import { inToml, routeOf, stopsOf } from "./route.js";
import { controls, encountersOf, keepDrawing } from "./views.js";
import { Work } from "./work.js";

/** @import {Stop} from "./route.js" */
/** @import {Context} from "./views.js" */

const STEPS = 200;

/** @param {Context} context */
function routeBuilder({ info, settings }) {
  /** @type {[label: string, stop: Stop][]} */
  const offers = [];
  for (const { id, name } of encountersOf(info)) offers.push([`Fight ${name}`, id]);
  for (const { id, name, can_visit, can_roam } of byId(info.places)) {
    if (can_visit) offers.push([`Visit ${name}`, { visit: id }]);
    if (can_roam) offers.push([`Roam ${name} for ${STEPS} steps`, { roam: id, steps: STEPS }]);
  }
  const labels = new Map(offers.map(([label, stop]) => [JSON.stringify(stop), label]));
  const stops = () => stopsOf(settings.values.route ?? "") ?? [];
  const become = (/** @type {Stop[]} */ all) => settings.set("route", JSON.stringify(all));
  const picker = h(
    "select",
    null,
    [...labels].map(([value, label]) => h("option", { value }, label)),
  );
  const add = h(
    "button",
    { class: "button small go", onclick: () => become([...stops(), JSON.parse(picker.value)]) },
    icon("plus"),
    "Add",
  );
  const [list, keeping] = [
    h("ol", { class: "plain-list arena-chips", "aria-label": "Stops" }),
    h("p", { class: "hint" }),
  ];
  const element = h(
    "div",
    { class: "panel stack" },
    controls(h("label", { class: "field" }, "Next stop", picker), add),
    list,
    keeping,
  );

  function draw() {
    element.hidden = !stopsOf(settings.values.route ?? "");
    const chips = stops().map((stop, position) => {
      const [label, onclick] = [labels.get(JSON.stringify(stop)), () => become(stops().toSpliced(position, 1))];
      return h(
        "li",
        null,
        h("button", { class: "chip", "aria-label": `Remove ${label}`, onclick }, label, icon("close")),
      );
    });
    fill(list, chips);
    const line = h("code", null, `routes.mine.stops = ${inToml(stops())}`);
    const advice = "To keep it, put this at the top of a file of the pack, or of a project's affray.toml: ";
    fill(
      keeping,
      chips.length > 0 ? [advice, line] : "Add the fights, inns and dungeons in the order that a player meets them.",
    );
  }
  return { element, draw };
}

/** @param {Context} context */
export function playthroughView(context) {
  const { bench, info, settings, signal } = context;
  const [work, builder, seed] = [new Work(bench, signal), routeBuilder(context), seedField(settings)];
  const own = stopsOf(settings.values.route ?? "") ? (settings.values.route ?? "") : "[]";
  const route = settings.select("Route", "route", [...info.routes, { id: own, name: "Put one together" }]);
  const watch = h("button", { class: "button small", onclick: open }, icon("play"), "Watch that playthrough");
  const fields = controls(
    route,
    settings.levelField("First level"),
    settings.playerField(),
    settings.countField("Playthroughs", "runs", [1000, 100, 10_000]),
    seed.element,
    watch,
  );

  function open() {
    const { game, route, level, ai: player } = settings.values;
    const chosen = seed.read();
    if (chosen)
      navigate(
        planRoute({
          game,
          route,
          level,
          player,
          seed: chosen,
          back: settings.leaveFor(chosen),
          replay: `playthrough-${chosen}.replay.json`,
          step: "0",
          play: [],
        }),
      );
  }

  keepDrawing(context, () => {
    const { route: chosen = "", runs } = settings.values;
    // So that a look at one of the game's routes does not lose it.
    if (stopsOf(chosen)) route.querySelector("option:last-child")?.setAttribute("value", chosen);
    builder.draw();
    watch.disabled = work.element.hidden = chosen === "[]";
    if (chosen === "[]") work.stop();
    else work.run("playthrough", { ...settings.party, ...routeOf(chosen), battles: Number(runs) });
  });
  return [fields, builder.element, work.element];
}
