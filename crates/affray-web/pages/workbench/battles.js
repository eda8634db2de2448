// The ways from a figure to the battles behind it.

import { isSeed, planRoute, SEED_RULE } from "../arena/address.js";
import { fill, h } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { navigate } from "../routes.js";

/** @import {Settings} from "./settings.js" */

/** @type {[key: string, label: string][]} */
const NOTABLE = [
  ["median", "Typical"],
  ["closest", "Closest"],
  ["shortest", "Shortest"],
  ["longest", "Longest"],
];

/** @param {Settings} settings */
export function seedField(settings) {
  const input = h("input", {
    inputmode: "numeric",
    autocomplete: "off",
    value: settings.values.seed ?? "0",
    oninput: () => input.setCustomValidity(""),
  });
  return {
    element: h("label", { class: "field bench-short" }, "Seed", input),
    input,
    /** Nothing when it is no seed, having said why. */
    read() {
      input.setCustomValidity(isSeed(input.value.trim()) ? "" : SEED_RULE);
      return input.reportValidity() ? input.value.trim() : undefined;
    },
  };
}

/** @param {Settings} settings */
export function battlePicker(settings) {
  const [seed, notable] = [seedField(settings), h("div", { class: "arena-chips grow" })];
  let party = "";

  /** @param {boolean} isPlayed */
  function open(isPlayed) {
    const { game, encounter, level, ai } = settings.values;
    const plan = { game, encounter, level, seed: seed.read(), play: isPlayed ? [party] : [] };
    if (plan.seed)
      navigate(
        planRoute({ ...plan, back: settings.leaveFor(plan.seed), ai: new Map(ai && !isPlayed ? [[party, ai]] : []) }),
      );
  }

  const element = h(
    "section",
    { class: "panel bench-controls", "aria-label": "Battles" },
    seed.element,
    notable,
    h("button", { class: "button small", onclick: () => open(false) }, icon("play"), "Watch"),
    h("button", { class: "button small go", onclick: () => open(true) }, icon("sword"), "Play"),
  );
  return {
    element,
    /** @param {string} team The party's id. @param {Record<string, number | null>} [seeds] */
    draw(team, seeds = {}) {
      party = team;
      const buttons = NOTABLE.filter(([key]) => typeof seeds[key] === "number").map(([key, label]) => {
        const onclick = () => {
          seed.input.value = String(seeds[key]);
        };
        return h("button", { class: "chip ap", onclick }, `${label}: ${seeds[key]}`);
      });
      fill(notable, buttons);
    },
  };
}
