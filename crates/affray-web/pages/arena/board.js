// The board of a battle with positions: who stands where, what they can reach, and how they got there.

import { bar, setBar } from "../kit/bar.js";
import { fill, h, svg } from "../kit/dom.js";
import { animate } from "../kit/feedback.js";
import { icon } from "../kit/icons.js";
import { areaOf, drawGround, ring, squares, trail } from "./ground.js";
import { portrait, teamStyle } from "./portraits.js";
import { CROWD } from "./roster.js";
import { tileAtInWords, tileLegend } from "./tiles.js";
import { Zones } from "./zones.js";

/** @import {Match} from "./match.js" */
/** @import {Actor, Battle, BattleEvent, Ground, Option, Point} from "./types.js" */

/**
 * What the menu has in mind.
 * @typedef {object} Aim
 * @property {Option} [option] Whose range to draw, in place of all the actor's.
 * @property {string[]} [targets] Those it is aimed at, once it has been chosen.
 * @property {Point} [point] Where a move would end.
 */

/** In pixels to a unit: below the first a map scrolls, and the second is as close as it zooms. */
const [SMALLEST_TILE, LARGEST_SCALE] = [26, 96];
const [SMALLEST_TOKEN, LARGEST_TOKEN] = [34, 72];
const WALK_MS = 450;
const FLASH_MS = 900;
/** Of one step's events, so many are drawn. */
const MOST_EVENTS = 200;
const LANDINGS = ["damaged", "healed", "missed", "dodged"];

/** @param {BattleEvent} event @returns {Point[]} */
const wayOf = ({ from, path, to }) => [from, ...(path?.length ? path : [to])];

export class Board {
  #ground = svg("svg", { "aria-hidden": true });
  #marks = svg("svg", { "aria-hidden": true });
  #zones = new Zones();
  #layer = h("div");
  #world = h("div", { class: "arena-world" }, this.#ground, this.#marks, this.#zones.element, this.#layer);
  #window = h("div", { class: "arena-window", tabindex: 0, role: "group", "aria-label": "Board" }, this.#world);
  #legend = h("p", { class: "arena-legend" });
  #auraKey = h("span", null, h("i", { class: "is-aura" }), "Aura");
  /** @type {Map<string, {element: HTMLElement, hp: HTMLElement, look: string}>} */
  #tokens = new Map();
  #area = { x: 0, y: 0, width: 1, height: 1 };
  #groundShown = "";
  /** @type {Ground | null} */
  #terrain = null;
  #areaShown = "";
  #isMap = false;
  #scale = 1;
  /** Set once someone has zoomed. @type {number | undefined} */
  #chosenScale;
  /** @type {Point | undefined} */
  #followed;
  #onPick;

  /**
   * @param {{onPick: (actor: string) => void, onPoint: (point: Point) => void, onHover: (point: Point) => void}} listeners
   * @param {AbortSignal} signal
   */
  constructor({ onPick, onPoint, onHover }, signal) {
    this.#onPick = onPick;
    const zoom = (/** @type {"plus" | "minus"} */ name, /** @type {string} */ label, /** @type {number} */ by) =>
      h("button", { class: "button round small", "aria-label": label, onclick: () => this.#zoom(by) }, icon(name));
    this.element = h(
      "section",
      { class: "arena-board panel" },
      this.#window,
      h("footer", null, this.#legend, zoom("minus", "Zoom out", 1 / 1.5), zoom("plus", "Zoom in", 1.5)),
    );
    this.#marks.addEventListener("click", (event) => onPoint(this.#pointOf(event)));
    this.#marks.addEventListener("pointermove", (event) => {
      const point = this.#pointOf(event);
      this.#world.title = tileAtInWords(this.#terrain, point);
      onHover(point);
    });
    const resizes = new ResizeObserver(() => {
      this.#fit();
      this.#follow();
    });
    resizes.observe(this.#window);
    signal.addEventListener("abort", () => resizes.disconnect());
  }

  /** @param {string} id */
  tokenOf(id) {
    return this.#tokens.get(id)?.element;
  }

  /** On a map, the middle of a tile. @param {MouseEvent} event @returns {Point} */
  #pointOf({ clientX, clientY }) {
    const { left, top } = this.#world.getBoundingClientRect();
    const snap = (/** @type {number} */ value) => (this.#isMap ? Math.round(value) : value);
    return [snap(this.#area.x + (clientX - left) / this.#scale), snap(this.#area.y + (clientY - top) / this.#scale)];
  }

  /** @param {Point} point */
  #placeOf([x, y]) {
    const area = this.#area;
    return { left: `${((x - area.x) / area.width) * 100}%`, top: `${((y - area.y) / area.height) * 100}%` };
  }

  /** @param {number} by */
  #zoom(by) {
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.#window;
    const before = this.#scale;
    this.#chosenScale = Math.min(LARGEST_SCALE, before * by);
    this.#fit();
    const grown = this.#scale / before;
    this.#window.scrollTo(
      (scrollLeft + clientWidth / 2) * grown - clientWidth / 2,
      (scrollTop + clientHeight / 2) * grown - clientHeight / 2,
    );
  }

  #fit() {
    const { width, height } = this.#area;
    const room = this.#window.getBoundingClientRect();
    const whole = Math.min(LARGEST_SCALE, (room.width - 4) / width, (room.height - 4) / height);
    this.#scale = Math.max(whole, this.#chosenScale ?? (this.#isMap ? SMALLEST_TILE : 0));
    const least = this.#tokens.size > CROWD ? SMALLEST_TOKEN / 3 : SMALLEST_TOKEN;
    const token = this.#isMap ? Math.max(8, this.#scale) : Math.min(LARGEST_TOKEN, Math.max(least, this.#scale * 1.2));
    Object.assign(this.#world.style, { width: `${width * this.#scale}px`, height: `${height * this.#scale}px` });
    this.#world.style.setProperty("--token", `${token}px`);
  }

  /** Scrolls only when the point is near an edge, so that the board keeps still while it can. */
  #follow(point = this.#followed) {
    this.#followed = point;
    if (!point) return;
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.#window;
    /** @type {(at: number, start: number, size: number) => number} */
    const keep = (at, start, size) => (Math.abs(at - start - size / 2) < size * 0.35 ? start : at - size / 2);
    this.#window.scrollTo(
      keep((point[0] - this.#area.x) * this.#scale, scrollLeft, clientWidth),
      keep((point[1] - this.#area.y) * this.#scale, scrollTop, clientHeight),
    );
  }

  /** @param {Match} match @param {Battle} battle */
  draw(match, battle) {
    const { ground, legal } = match.scene;
    const groundShown = JSON.stringify([match.revision, ground]);
    const isSame = groundShown === this.#groundShown;
    this.#area = areaOf(ground, battle.actors, legal?.movement_left ?? 0, isSame ? this.#area : undefined);
    this.#isMap = Boolean(ground?.map);
    this.#terrain = ground;
    const viewBox = Object.values(this.#area).join(" ");
    if (!isSame || viewBox !== this.#areaShown) {
      [this.#groundShown, this.#areaShown] = [groundShown, viewBox];
      for (const layer of [this.#ground, this.#marks, this.#zones.element]) layer.setAttribute("viewBox", viewBox);
      this.#window.classList.toggle("is-endless", !ground);
      // On a phone, the board is no taller than it needs to be.
      this.#window.style.setProperty("--shape", String(this.#area.height / this.#area.width));
      this.#window.style.setProperty("--least", `${this.#isMap ? this.#area.height * SMALLEST_TILE + 4 : 0}px`);
      fill(this.#ground, drawGround(ground, this.#area));
      const keys = [
        ["reach", "Can move"],
        ["range", "Range"],
        ["blast", "Blast"],
      ];
      fill(
        this.#legend,
        keys.map(([kind, name]) => h("span", null, h("i", { class: `is-${kind}` }), name)),
        this.#auraKey,
        tileLegend(ground),
      );
    }
    this.#auraKey.hidden = !battle.actors.some(({ at, auras }) => at && auras.some(({ within }) => within !== null));
    for (const [id, { element }] of this.#tokens) {
      if (isSame && match.actor(id)?.at) continue;
      element.remove();
      this.#tokens.delete(id);
    }
    for (const actor of battle.actors) if (actor.at) this.#drawToken(actor, actor.at, battle, match);
    this.#fit();
  }

  /** @param {Actor} actor @param {Point} at @param {Battle} battle @param {Match} match */
  #drawToken(actor, at, battle, match) {
    const { id, name, hp, max_hp } = actor;
    const isCrowd = battle.actors.length > CROWD;
    const look = `${actor.team} ${isCrowd} ${actor.species} ${name}`;
    let token = this.#tokens.get(id);
    if (token?.look !== look) {
      token?.element.remove();
      const meter = bar({ label: "HP", value: hp, max: max_hp });
      // The cards do the same for the keyboard and for screen readers.
      const element = h(
        "div",
        {
          class: ["arena-token", isCrowd && "is-plain"],
          style: teamStyle(match.positionOf(actor.team)),
          "data-actor": id,
          "aria-hidden": true,
          onclick: () => this.#onPick(id),
        },
        isCrowd ? h("b", null, [...name][0]) : portrait(actor, battle, match.pack),
        meter,
        h("i", { class: "arena-facing" }),
        h("span", { class: "arena-token-name" }, name),
      );
      token = { element, hp: meter, look };
      this.#tokens.set(id, token);
      this.#layer.append(element);
    }
    Object.assign(token.element.style, this.#placeOf(at));
    Object.assign(token.element.dataset, { place: actor.place, at: at.join(), facing: actor.facing ?? "" });
    token.element.title = tileAtInWords(this.#terrain, at);
    setBar(token.hp, hp, max_hp);
  }

  /** Walks the tokens along the ways that they have just come. @param {BattleEvent[]} events @param {number} speed */
  walk(events, speed) {
    /** @type {Map<string, Point[]>} */
    const ways = new Map();
    for (const event of events.filter(({ event }) => event === "moved" || event === "pushed")) {
      const walker = event.target ?? event.actor;
      ways.set(walker, [...(ways.get(walker) ?? []), ...wayOf(event)]);
    }
    for (const [id, way] of ways) {
      const [token, places] = [this.tokenOf(id), way.map((point) => this.#placeOf(point))];
      const keyframes = { left: places.map(({ left }) => left), top: places.map(({ top }) => top) };
      if (token) animate(token, keyframes, WALK_MS / speed, "ease-in-out");
    }
  }

  /** Lights up the tiles that have just been laid. @param {BattleEvent[]} events @param {number} speed */
  flashTiles(events, speed) {
    const tiles = events.flatMap(({ event, at }) => (event === "tiles_changed" ? at : []));
    if (tiles.length === 0) return;
    const flash = squares("laid", tiles);
    this.#ground.append(flash);
    animate(flash, { opacity: [1, 0] }, FLASH_MS / speed);
  }

  /** Brings an actor or a point into view. @param {Point | null | undefined} point */
  lookAt(point) {
    if (point) this.#follow(point);
  }

  /** Draws what the step on show did, what the awaited actor can do, and the aim. @param {Match} match @param {Aim} aim */
  mark(match, aim) {
    this.#zones.draw(match, aim);
    const { targets, point } = aim;
    const [legal, { battle }] = [match.menu, match.scene];
    const at = legal?.decision === "turn" || legal?.decision === "out_of_turn" ? match.actor(legal.actor)?.at : null;
    const marks = [];
    for (const { reach } of battle?.teams.flatMap((team) => team.objectives) ?? []) {
      if (reach?.at) marks.push(ring("goal", reach.at, Math.max(0.4, reach.radius ?? 0)));
    }
    for (const { at, auras, team, intent } of battle?.actors ?? []) {
      if (!at) continue;
      for (const { within } of auras) {
        if (within === null) continue;
        const aura = ring("aura", at, within);
        aura.style.setProperty("--team", String(teamStyle(match.positionOf(team))["--team"]));
        marks.push(aura);
      }
      const aimedAt = match.actor(intent?.target)?.at;
      if (aimedAt) marks.push(trail("shot is-planned", [at, aimedAt]));
    }
    if (legal && at) {
      if (!targets && legal.movement_left > 0) {
        marks.push(this.#isMap ? squares("reach", legal.tiles) : ring("reach", at, legal.movement_left));
      }
      for (const target of targets?.flatMap((id) => match.actor(id) ?? []) ?? []) {
        if (target.at) marks.push(trail("shot", [at, target.at]));
      }
      if (point)
        marks.push(
          this.#isMap
            ? squares("cursor", [point])
            : [trail("trail", [at, point]), ring("cursor", point, 7 / this.#scale)],
        );
    }
    for (const event of match.eventsOnShow.slice(0, MOST_EVENTS)) {
      const [from, to] = [event.actor, event.target].map((id) => match.actor(id)?.at);
      if (event.event === "moved" || event.event === "pushed") marks.push(trail("trail", wayOf(event)));
      else if (LANDINGS.includes(event.event) && from && to && !targets) marks.push(trail("shot is-past", [from, to]));
    }
    fill(this.#marks, marks);
  }
}
