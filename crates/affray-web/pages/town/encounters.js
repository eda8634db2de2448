// The bushes of Home Town. A roaming beast peeks out now and then; nothing happens unless the child goes to look.

import { drawBeast } from "../kit/beasts.js";
import { h } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { playSound } from "../kit/sound.js";
import { drawBushes } from "./art/buildings.js";
import { checklist, groundedBanner, note } from "./parts.js";

/** @import {BeastCard, TownView} from "../types.js" */
/** @import {Visit} from "./visit.js" */

const SHORTEST_WAIT_MS = 6000;
const LONGEST_WAIT_MS = 25_000;
const PEEK_MS = 20_000;

/** @param {TownView} town */
const isCapped = (town) => town.free_ap_today >= town.free_ap_per_day;

/** @param {TownView} town */
const tally = (town) => `${town.free_ap_today} of ${town.free_ap_per_day} AP`;

export class Encounters {
  /** The id of the beast that is showing itself. @type {number | undefined} */
  #peeking;
  /** @type {number | undefined} */
  #lastMet;
  #timer = 0;
  #visit;

  /** @param {Visit} visit */
  constructor(visit) {
    this.#visit = visit;
    visit.signal.addEventListener("abort", () => clearTimeout(this.#timer));
  }

  /** Empties the bushes until the next beast wanders in. */
  wait() {
    this.#peeking = undefined;
    this.#visit.redraw();
    this.#after(SHORTEST_WAIT_MS + Math.random() * (LONGEST_WAIT_MS - SHORTEST_WAIT_MS), () => {
      this.#peeking = this.#pick();
      this.#visit.redraw();
      this.#after(PEEK_MS, () => this.wait());
    });
  }

  /** @param {number} ms @param {() => void} task */
  #after(ms, task) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(task, ms);
  }

  /** Looking again finds another beast, if there is one. */
  #pick() {
    const others = this.#visit.roamers.filter(({ id }) => id !== this.#lastMet);
    return others[Math.floor(Math.random() * others.length)]?.id ?? this.#visit.roamers[0]?.id;
  }

  #search() {
    const id = this.#peeking ?? this.#pick();
    this.#lastMet = id;
    this.wait();
    playSound(id === undefined || this.#visit.town.hero.is_grounded ? "tap" : "appear");
    this.#visit.openDialog("In the bushes", (town, close) => {
      const beast = this.#visit.roamers.find((roamer) => roamer.id === id);
      const bushes = drawBushes();
      bushes.classList.add("town-bushes");
      if (town.hero.is_grounded) {
        return [bushes, h("p", null, "No beast hunts until the Hospital is paid."), groundedBanner(town.hero)];
      }
      if (beast) return this.#meeting(beast, close);
      return [bushes, h("p", null, "Only leaves and berries. The Game Master can let beasts roam here.")];
    });
  }

  /** @param {BeastCard} beast @param {() => void} close */
  #meeting(beast, close) {
    const { town } = this.#visit;
    const fight = () => {
      close();
      this.#visit.fight({ kind: "free", beasts: [beast.id] }, `free:${beast.id}`);
    };
    return [
      h("div", { class: "town-party", style: { "--glow": `hsl(${beast.hue} 90% 86%)` } }, drawBeast(beast)),
      h("p", { class: "town-headline" }, `${beast.name} jumps out!`),
      checklist([beast]),
      note(
        "ap",
        "bolt",
        `${tally(town)} won here today.`,
        isCapped(town) && " That is all of it: this one is for fun!",
      ),
      h(
        "div",
        { class: "row even", "data-key": "choices" },
        h("button", { class: "button", autofocus: true, onclick: close }, "Not now"),
        h("button", { class: "button primary", onclick: fight }, icon("sword"), "Fight!"),
      ),
    ];
  }

  draw() {
    const { town } = this.#visit;
    const isGrounded = town.hero.is_grounded;
    const isLeftAlone = isGrounded || town.hero.open_fight || isCapped(town);
    const beast = isLeftAlone ? undefined : this.#visit.roamers.find(({ id }) => id === this.#peeking);
    const badge = isGrounded
      ? [icon("lock"), "Grounded"]
      : this.#visit.roamers.length > 0 && [icon("bolt"), tally(town)];
    return h(
      "button",
      { class: ["town-place is-bushes", beast && "is-rustling"], "data-key": "bushes", onclick: () => this.#search() },
      beast && h("span", { class: "town-peeker", "data-key": beast.id }, drawBeast(beast)),
      drawBushes(),
      h("span", { class: "town-sign" }, beast ? "Who's there?" : "Beast hunt"),
      " ",
      badge && h("span", { class: ["chip town-badge", isGrounded ? "bad" : "ap"] }, badge),
    );
  }
}
