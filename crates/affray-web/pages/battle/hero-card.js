// The bottom zone: the hero, with HP on an odometer.

import { bar, setBar } from "../kit/bar.js";
import { fill, h } from "../kit/dom.js";
import { animate, popUp, shake } from "../kit/feedback.js";
import { drawHero } from "../kit/heroes.js";
import { icon } from "../kit/icons.js";
import { Odometer } from "../kit/odometer.js";

/** @import {FighterView} from "../types.js" */

const WINCE_MS = 900;

export class HeroCard {
  #odometer = new Odometer();
  #health = bar({ label: "HP", value: 1, max: 1 });
  #level = h("span", { class: "chip xp" });
  #max = h("span", { "aria-hidden": true });
  #shield = h("span", { class: "fighter-shield", role: "img", "aria-label": "Bracing" }, icon("shield"));
  #portrait;
  #maxHp = 1;

  /** @param {FighterView} hero */
  constructor(hero) {
    this.#portrait = h("div", { class: "fighter-portrait" }, drawHero(hero), this.#shield);
    this.element = h(
      "section",
      { class: "fighter panel", "aria-label": "Hero" },
      this.#portrait,
      h("div", { class: "fighter-name" }, h("h2", null, hero.name), this.#level),
      h("div", { class: "fighter-hp" }, h("b", { "aria-hidden": true }, "HP"), this.#odometer.element, this.#max),
      this.#health,
      h(
        "div",
        { class: "fighter-mp" },
        h("span", { "aria-hidden": true }, `MP ${hero.mp}`),
        bar({ label: "MP", value: hero.mp, max: hero.max_mp, tone: "mp" }),
      ),
    );
  }

  /** @param {Pick<FighterView, "level" | "hp" | "max_hp" | "is_bracing">} hero */
  show({ level, hp, max_hp, is_bracing }) {
    this.#maxHp = max_hp;
    fill(this.#level, `Lv ${level}`);
    fill(this.#max, `/ ${max_hp}`);
    this.brace(is_bracing);
    this.#setHp(hp);
  }

  /** @param {boolean} isBracing */
  brace(isBracing) {
    this.#shield.hidden = !isBracing;
  }

  /** @param {number} amount @param {number} hp */
  hit(amount, hp) {
    this.#setHp(hp);
    shake(this.element, 8);
    popUp(this.#portrait, `−${amount}`, "hurt");
    this.#portrait.classList.add("is-wincing");
    setTimeout(() => this.#portrait.classList.remove("is-wincing"), WINCE_MS);
  }

  /** A hop. @param {string} [shout] */
  cheer(shout) {
    animate(this.#portrait, { translate: ["0 0", "0 -26px", "0 0", "0 -8px", "0 0"] }, 600);
    if (shout) popUp(this.#portrait, shout, "good");
  }

  flee() {
    this.#portrait.classList.add("is-fleeing");
  }

  /** @param {number} hp */
  #setHp(hp) {
    this.#odometer.set(hp, this.#maxHp);
    setBar(this.#health, hp, this.#maxHp);
    this.element.classList.toggle("is-downed", hp === 0);
    this.element.classList.toggle("is-wincing", hp === 0);
  }
}
