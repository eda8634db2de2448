// The field and the teams, with a card for each actor. A card is made once and changed only when its actor is.

import { bar, setBar } from "../kit/bar.js";
import { fill, h } from "../kit/dom.js";
import { animate } from "../kit/feedback.js";
import { resourceName, Shared, statusChip } from "./holdings.js";
import { portrait, teamStyle } from "./portraits.js";
import { auraFacts, intentInWords, objectiveInWords, PLACES, seconds } from "./words.js";

/** @import {Match} from "./match.js" */
/** @import {Actor, Battle, Team} from "./types.js" */

/** With more actors than this, they go without pictures. */
export const CROWD = 48;

/** Ever smaller cards, for when the teams do not all fit. */
const SIZES = ["full", "small", "least"];

const SLIDE_MS = 400;

/** Who may decide for a team. */
const DECIDERS = {
  player: "You play",
  attack: "Attacks only",
  random: "Novice AI",
  greedy: "Greedy AI",
  rules: "Ordinary AI",
  search: "Expert AI",
};

/** @param {string} label @param {number} value @param {number} max @param {HTMLElement} meter */
const gauge = (label, value, max, meter) =>
  h("span", { class: "arena-gauge" }, meter, h("span", null, `${value}/${max} ${label}`));

class Card {
  #hp = bar({ label: "HP", value: 0, max: 0 });
  #picture = h("span", { class: "arena-picture" });
  #facts = h("span", { class: "arena-facts" });
  #countdown = h("span", { class: "chip pending" });
  #shown = "";
  #look = "";
  /** @type {number | null} */
  #dueAt = null;

  /** @param {string} id @param {(id: string) => void} onPick */
  constructor(id, onPick) {
    const attributes = { class: "arena-card", "data-actor": id, onclick: () => onPick(id) };
    this.element = h("button", attributes, this.#picture, this.#facts);
  }

  /** @param {Actor} actor @param {Battle} battle @param {Match} match */
  draw(actor, battle, match) {
    const { name, hp, max_hp, shield, resources, statuses, abilities, due_at, rank, auras, has_chosen } = actor;
    const intent = actor.intent && intentInWords(actor.intent, match);
    const place = actor.place === "benched" && hp <= 0 ? "downed" : actor.place;
    const look = battle.actors.length > CROWD ? "" : `${actor.team} ${actor.species}`;
    if (look !== this.#look) fill(this.#picture, look && portrait(actor, battle, match.pack));
    this.#look = look;
    this.#dueAt = due_at;
    const shown = JSON.stringify([
      name,
      place,
      hp,
      max_hp,
      shield,
      resources,
      statuses,
      abilities,
      due_at,
      rank,
      auras,
      has_chosen,
      intent,
    ]);
    if (shown === this.#shown) return;
    this.#shown = shown;
    this.element.dataset.place = place;
    fill(
      this.#facts,
      h("b", null, name),
      gauge("HP", hp, max_hp, this.#hp),
      resources.map(({ name, amount: value, max }) => {
        const label = resourceName(name, match.pack);
        return gauge(label, value, max, bar({ label, value, max, tone: "mp" }));
      }),
      h(
        "span",
        { class: "arena-chips" },
        PLACES[place] && h("span", { class: ["chip", place === "downed" && "bad"] }, PLACES[place]),
        rank !== null && h("span", { class: "chip" }, `Rank ${rank}`),
        intent
          ? h("span", { class: "chip pending arena-intent" }, `Next: ${intent}`)
          : has_chosen && h("span", { class: "chip good" }, "Has chosen"),
        shield > 0 && h("span", { class: "chip ap" }, `Shield ${shield}`),
        due_at !== null && this.#countdown,
        statuses.map(statusChip),
        auras.map((aura) =>
          h("span", { class: "chip arena-ability", title: auraFacts(aura) }, `Aura: ${aura.status.name}`),
        ),
        abilities.map(({ name, description }) => h("span", { class: "chip arena-ability", title: description }, name)),
      ),
    );
    setBar(this.#hp, hp, max_hp);
  }

  /** @param {number} now */
  tick(now) {
    if (this.#dueAt !== null) this.#countdown.textContent = `in ${seconds(this.#dueAt - now)}`;
  }
}

export class Roster {
  element = h("section", { class: "arena-roster", "aria-label": "Teams" });
  /** @type {Map<string, Card>} */
  #cards = new Map();
  /** By team, and the field's under `null`. @type {Map<string | null, Shared>} */
  #shared = new Map();
  /** What holds each team's cards. @type {Map<string, HTMLElement>} */
  #rows = new Map();
  #lineUp = "";
  #onPick;
  #onDecider;

  /** @param {(actor: string) => void} onPick @param {(team: string, decider: string) => void} onDecider
   * @param {AbortSignal} signal */
  constructor(onPick, onDecider, signal) {
    this.#onPick = onPick;
    this.#onDecider = onDecider;
    // In the next frame, since on a phone the cards' size is what sets this element's.
    const resizes = new ResizeObserver(() => requestAnimationFrame(() => this.#fit(SIZES[0])));
    resizes.observe(this.element);
    signal.addEventListener("abort", () => resizes.disconnect());
  }

  /** Picks the largest cards that fit. In play they only shrink, so that a passing status does not make them jump. */
  #fit(largest = this.element.dataset.size ?? SIZES[0]) {
    const { element } = this;
    for (const size of SIZES.slice(element.classList.contains("is-crowd") ? -1 : SIZES.indexOf(largest))) {
      element.dataset.size = size;
      if (size === SIZES.at(-1) || element.scrollHeight <= element.clientHeight) break;
    }
  }

  /** @param {string} id */
  cardOf(id) {
    return this.#cards.get(id)?.element;
  }

  /** @param {string | null} team With none, the field's. */
  sharedOf(team) {
    return this.#shared.get(team)?.element;
  }

  /** @param {Match} match */
  draw(match) {
    const { battle } = match.scene;
    const lineUp = JSON.stringify([
      match.revision,
      battle?.teams.map(({ id }) => id),
      battle?.actors.map(({ id, team }) => [id, team]),
    ]);
    if (lineUp !== this.#lineUp) {
      this.#lineUp = lineUp;
      this.element.dataset.size = SIZES[0];
      this.#cards = new Map(battle?.actors.map(({ id }) => [id, new Card(id, this.#onPick)]));
      this.#shared = new Map(battle?.teams.map(({ id, name }) => [id, new Shared(`Shared by ${name}`)]));
      this.#rows.clear();
      this.#shared.set(null, new Shared("On the field"));
      fill(
        this.element,
        this.sharedOf(null),
        battle?.teams.map((team, position) => this.#team(team, position, match)),
      );
    }
    if (!battle) return;
    this.element.classList.toggle("is-crowd", battle.actors.length > CROWD);
    this.#shared.get(null)?.draw(battle, match.pack);
    for (const team of battle.teams) this.#shared.get(team.id)?.draw(team, match.pack);
    for (const actor of battle.actors) this.#cards.get(actor.id)?.draw(actor, battle, match);
    for (const [team, row] of this.#rows)
      this.#orderByRank(
        row,
        battle.actors.filter((actor) => actor.team === team),
      );
    this.#fit();
  }

  /** The front comes first, and those with no rank last. @param {HTMLElement} row @param {Actor[]} members */
  #orderByRank(row, members) {
    const place = (/** @type {Actor} */ { rank }) => rank ?? members.length + 1;
    const cards = members.sort((one, other) => place(one) - place(other)).flatMap(({ id }) => this.cardOf(id) ?? []);
    if (cards.every((card, index) => row.children[index] === card)) return;
    const before = cards.map((card) => card.getBoundingClientRect());
    row.append(...cards);
    for (const [index, { left, top }] of cards.map((card) => card.getBoundingClientRect()).entries())
      animate(
        cards[index],
        { translate: [`${before[index].left - left}px ${before[index].top - top}px`, "0 0"] },
        SLIDE_MS,
      );
  }

  /** Scrolls a long list to a card, unless someone is using it. It never scrolls the page. @param {string} id */
  lookAt(id) {
    const [list, card] = [this.element, this.cardOf(id)].map((element) => element?.getBoundingClientRect());
    if (!list || !card || this.element.matches(":hover, :has(:focus-visible)")) return;
    if (card.top < list.top || card.bottom > list.bottom)
      this.element.scrollTop += card.top - list.top - list.height / 3;
  }

  /** @param {number} now */
  tick(now) {
    for (const card of this.#cards.values()) card.tick(now);
  }

  /** @param {Team} team @param {number} position @param {Match} match */
  #team({ id, name, objectives }, position, match) {
    const decider = h(
      "select",
      {
        "aria-label": `Who plays ${name}`,
        value: match.deciderOf(id),
        onchange: () => this.#onDecider(id, decider.value),
      },
      Object.entries(DECIDERS).map(([value, label]) => h("option", { value }, label)),
    );
    const members = match.scene.battle?.actors.filter((actor) => actor.team === id) ?? [];
    const row = h(
      "div",
      { class: "arena-cards" },
      members.map((actor) => this.cardOf(actor.id)),
    );
    this.#rows.set(id, row);
    return h(
      "section",
      { class: "arena-team", style: teamStyle(position), "aria-label": name },
      h(
        "header",
        null,
        h("h2", { class: "chip arena-team-chip" }, name),
        !match.plan.replay && decider,
        objectives.map((objective) => h("span", { class: "chip gp" }, objectiveInWords(objective, match))),
        this.sharedOf(id),
      ),
      row,
    );
  }
}
