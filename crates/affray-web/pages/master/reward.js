// The field for a reward: what the server says its beasts pay, until the Game Master sets another.

import { ApiError, getReward } from "../api.js";
import { fill, h } from "../kit/dom.js";
import { checkField, follow, numberField, record } from "./fields.js";
import { CURRENCIES, chips, rewardChips } from "./parts.js";

/** @import {Reward} from "../types.js" */

/**
 * @param {Reward | null} own
 * @param {HTMLElement[]} sources The fields that `readBeasts` reads.
 * @param {() => Parameters<typeof getReward>[0]} readBeasts
 */
export function rewardField(own, sources, readBeasts) {
  const isOwn = checkField("Set my own reward", own !== null);
  const part = (/** @type {keyof Reward} */ key) => numberField(key.toUpperCase(), own?.[key] ?? null, { blank: 0 });
  const parts = { xp: part("xp"), gp: part("gp"), ap: part("ap") };
  const read = record("", parts);
  const inputs = h("div", { class: "row even" }, Object.values(parts));
  const shown = h("p");
  const hint = h("p", { class: "hint" }, "XP raise a hero's level, GP buy prizes, and AP count the effort.");
  const untyped = new Set(CURRENCIES);
  for (const key of CURRENCIES) parts[key].addEventListener("input", () => untyped.delete(key));
  let wasOwn = false;
  let asked = 0;

  /** @param {ReturnType<typeof readBeasts>} beasts */
  async function showUsual(beasts) {
    const [turn, isSuggested] = [++asked, !wasOwn];
    const reward = await getReward(beasts).catch((error) => {
      // Saving says what is wrong, at the field where it is.
      if (!(error instanceof ApiError)) throw error;
    });
    if (turn !== asked) return;
    const amounts = reward && rewardChips(reward);
    fill(shown, amounts ? chips(amounts.length ? amounts : "Nothing") : null);
    if (reward && isSuggested) for (const key of untyped) parts[key].control.value = String(reward[key]);
  }

  follow([isOwn], () => {
    shown.hidden = isOwn.read();
    inputs.hidden = !isOwn.read();
    wasOwn ||= isOwn.read();
  });
  follow(sources, () => showUsual(readBeasts()));
  const field = h("fieldset", { class: "gm-group" }, h("legend", null, "Reward"), shown, inputs, hint, isOwn);
  return Object.assign(field, { read: () => (isOwn.read() ? read() : null) });
}
