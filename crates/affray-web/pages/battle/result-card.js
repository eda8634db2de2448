// The cards that take the beast's place when a fight is won or lost.

import { h } from "../kit/dom.js";
import { animate, tween } from "../kit/feedback.js";
import { icon } from "../kit/icons.js";
import { isMotionReduced } from "../kit/preferences.js";
import { playSound } from "../kit/sound.js";
import { formatClock, sleep } from "../kit/time.js";
import { plural } from "../kit/words.js";
import { lateLabel } from "../stakes.js";

/** @import {FightView, Victory} from "../types.js" */

const COUNT_MS = 550;
const LOOT = /** @type {const} */ ([
  ["xp", "star"],
  ["gp", "coin"],
  ["ap", "bolt"],
]);

export class VictoryCard {
  #ribbon;
  #loot;

  /** @param {FightView} fight @param {Victory} victory */
  constructor(fight, { reward, is_pending, bill_paid, level }) {
    const chores = fight.beasts.flatMap((beast) => beast.chores).length;
    this.#ribbon = h("p", { class: "result-ribbon", hidden: true }, `LEVEL UP! Lv ${level}`);
    this.#loot = LOOT.filter(([unit]) => reward[unit] > 0).map(([unit, picture]) => {
      const [amount, name, number] = [reward[unit], unit.toUpperCase(), h("b", null, "+0")];
      const style = { "--digits": String(amount).length };
      const tile = h(
        "div",
        { class: unit, role: "img", "aria-label": `${amount} ${name}`, style },
        icon(picture),
        number,
        name,
      );
      return { amount, number, tile };
    });
    this.element = h(
      "section",
      { class: ["result panel", is_pending && "is-pending"], "aria-label": "Victory" },
      h("div", { class: "result-badge" }, icon("trophy")),
      h("h2", null, "Victory!"),
      h("p", null, `${plural(chores, "chore")} in ${formatClock(fight.elapsed_ms)}`),
      this.#loot.length > 0 &&
        h(
          "div",
          { class: "result-loot" },
          this.#loot.map(({ tile }) => tile),
        ),
      is_pending && h("p", { class: "chip pending" }, icon("hourglass"), "Waiting for the Game Master"),
      fight.is_late && h("p", { class: "chip" }, icon("calendar"), lateLabel(fight)),
      fight.is_test && h("p", { class: "chip ap" }, "Test Fight: nothing is paid"),
      bill_paid > 0 && h("p", { class: "chip bad" }, icon("hospital"), `${bill_paid} GP to the Hospital`),
      this.#ribbon,
    );
  }

  /** Counts each amount up in turn. @param {AbortSignal} signal */
  async count(signal) {
    for (const { amount, number, tile } of this.#loot) {
      playSound("coin");
      animate(tile, { scale: [1, 1.14, 1] }, COUNT_MS);
      tween(COUNT_MS, (share) => {
        number.textContent = `+${Math.round(amount * share)}`;
      });
      await sleep(isMotionReduced() ? 0 : COUNT_MS, signal);
    }
  }

  showLevel() {
    this.#ribbon.hidden = false;
  }
}

/** @param {number} bill */
export const defeatCard = (bill) =>
  h(
    "section",
    { class: "result is-defeat panel", "aria-label": "Hospital" },
    h("div", { class: "result-badge" }, icon("hospital")),
    h("h2", null, "All patched up"),
    h("p", null, "HP and MP are full again."),
    bill > 0 && [
      h("p", { class: "chip bad" }, icon("coin"), `Hospital bill: ${bill} GP`),
      h("p", { class: "hint" }, "Quests pay it off. Until then, no temples or free fights."),
    ],
  );
