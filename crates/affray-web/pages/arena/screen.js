// The screen of a fight: its parts, and how the menu, the board and the cards answer one another.

import { BACKGROUNDS, startBackground } from "../kit/backgrounds.js";
import { fill, h } from "../kit/dom.js";
import { Board } from "./board.js";
import { inspect } from "./details.js";
import { FASTEST_EFFECTS } from "./director.js";
import { playEffects } from "./effects.js";
import { Log } from "./log.js";
import { Menu } from "./menu.js";
import { hash } from "./portraits.js";
import { Reasons } from "./reasons.js";
import { Roster } from "./roster.js";
import { comingTurns, timeline } from "./timeline.js";

/** @import {Aim} from "./board.js" */
/** @import {Director} from "./director.js" */
/** @import {Point} from "./types.js" */

/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Screen {
  #turns = h("ol", { class: "plain-list arena-turns", "aria-label": "Coming turns", tabindex: 0 });
  #backdrop = h("canvas", { "aria-hidden": true });
  #log = new Log();
  #reasons = new Reasons();
  #director;
  #board;
  #roster;
  #menu;
  #timeline;
  /** @type {unknown} */
  #sceneShown;

  /** @param {Director} director @param {(isSameSeed: boolean) => void} restart @param {AbortSignal} signal */
  constructor(director, restart, signal) {
    this.#director = director;
    const onPick = (/** @type {string} */ id) => this.#pick(id);
    this.#board = new Board(
      {
        onPick,
        onPoint: (point) => this.#menu.sheet.onPoint?.(point),
        onHover: (point) => this.#menu.sheet.onHover?.(point),
      },
      signal,
    );
    this.#roster = new Roster(
      onPick,
      (team, decider) => director.run(() => director.match.handOver(team, decider)),
      signal,
    );
    this.#menu = new Menu(director, {
      setAim: (aim) => this.#aim(aim),
      lookAt: (point) => this.#board.lookAt(point),
      onOpen: ({ picks, aim }) => {
        this.#flag("is-pickable", picks ?? []);
        this.#aim(aim ?? {});
      },
      restart,
    });
    this.#timeline = timeline(director);
    const onchange = () => {
      this.#reasons.element.hidden = !showsReasons.checked;
      this.element.classList.toggle("has-reasons", showsReasons.checked);
      this.#reasons.draw(director.match, director.isPlayersTurn && !director.mayCutIn);
    };
    const showsReasons = h("input", { type: "checkbox", onchange });
    this.element = h(
      "div",
      { class: "arena-screen", onpointerover: (/** @type {Event} */ event) => this.#hover(event) },
      this.#turns,
      h("div", { class: "arena-stage" }, this.#backdrop, this.#roster.element, this.#board.element),
      h(
        "div",
        { class: "arena-side" },
        this.#menu.element,
        h(
          "section",
          { class: "arena-story panel" },
          this.#log.element,
          h("label", { class: "check" }, showsReasons, "Show the AI's reasons"),
          this.#reasons.element,
        ),
      ),
      this.#timeline.element,
    );
    const name = director.match.scene.battle?.name ?? "";
    startBackground(this.#backdrop, BACKGROUNDS[hash(name) % BACKGROUNDS.length], signal);
    addEventListener("keydown", (event) => this.#press(event), { signal });
  }

  /** @param {boolean} isNext Whether the step on show follows the one before. */
  draw(isNext) {
    const { match, speed, isPlayersTurn, mayCutIn, now } = this.#director;
    const { battle, legal, step, beat } = match.scene;
    if (match.scene !== this.#sceneShown) {
      this.#sceneShown = match.scene;
      const hasBoard = Boolean(battle?.actors.some((actor) => actor.at) || match.scene.ground);
      this.element.classList.toggle("has-board", hasBoard);
      this.#board.element.hidden = !hasBoard;
      this.#roster.draw(match);
      if (battle && hasBoard) this.#board.draw(match, battle);
      if (!beat) fill(this.#turns, comingTurns(match));
      this.#log.draw(match);
      const [events, { command }] = [match.eventsOnShow, match.steps[step]];
      const inFocus = beat?.actor ?? (isPlayersTurn ? legal?.actor : (command?.actor ?? legal?.actor));
      this.#board.lookAt(match.actor(inFocus)?.at);
      if (hasBoard && inFocus) this.#roster.lookAt(inFocus);
      if (isNext && speed <= FASTEST_EFFECTS) {
        this.#board.walk(events, speed);
        this.#board.flashTiles(events, speed);
        playEffects(
          events,
          (id) => this.#board.tokenOf(id) ?? this.#roster.cardOf(id),
          (team) => this.#roster.sharedOf(team),
          match,
        );
      }
    }
    const { menu } = match;
    const up = menu && menu.decision !== "time" && menu.decision !== "activation" ? menu.actor : beat?.actor;
    this.#flag("is-up", up ? [up] : []);
    this.#menu.draw();
    this.#timeline.draw();
    this.#reasons.draw(match, isPlayersTurn && !mayCutIn);
    this.tick(now);
  }

  /** @param {number} now */
  tick(now) {
    this.#roster.tick(now);
  }

  /** Gives a class to the cards and tokens of these actors, and of no others. @param {string} name @param {string[]} ids */
  #flag(name, ids) {
    for (const element of this.element.querySelectorAll(`.${name}`)) element.classList.remove(name);
    for (const id of ids)
      for (const element of [this.#roster.cardOf(id), this.#board.tokenOf(id)]) element?.classList.add(name);
  }

  /** @param {Aim} aim */
  #aim(aim) {
    this.#flag("is-targeted", aim.targets ?? []);
    if (!this.#board.element.hidden) this.#board.mark(this.#director.match, aim);
  }

  /** @param {string} id */
  #pick(id) {
    const { picks, onPick, onPoint, wantsPoint } = this.#menu.sheet;
    const { match } = this.#director;
    const actor = match.actor(id);
    const meansPlace = (wantsPoint || actor?.place === "downed") && this.#board.tokenOf(id)?.matches(":hover");
    if (picks?.includes(id)) onPick?.(id);
    else if (actor?.at && onPoint && meansPlace) onPoint(actor.at);
    else if (actor) {
      this.#board.lookAt(actor.at);
      inspect(actor, match);
    }
  }

  /** @param {Event} event */
  #hover({ target }) {
    const id = (target instanceof Element && target.closest("[data-actor]")?.getAttribute("data-actor")) || "";
    this.#flag("is-pointed-at", [id]);
    if (this.#menu.sheet.picks?.includes(id)) this.#menu.sheet.onHoverActor?.(id);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
    if (key === "Escape") return this.#menu.back();
    if (target instanceof Element && target.matches("select, [type=number]")) return;
    const director = this.#director;
    const { onArrow, onEnter } = this.#menu.sheet;
    const isOnControl = target instanceof Element && target.matches("a, button, input, summary");
    const option = /^[1-9]$/.test(key) && this.#menu.element.querySelectorAll(".arena-option")[Number(key) - 1];
    if (option instanceof HTMLElement) option.click();
    else if (onArrow && key in ARROWS && !(target instanceof HTMLInputElement)) onArrow(ARROWS[key]);
    else if (onEnter && key === "Enter" && !isOnControl) onEnter();
    else if (key === ",") director.step(-1);
    else if (key === ".") director.step(1);
    else if (key.toLowerCase() === "p") this.#timeline.togglePlay();
    else if (key.toLowerCase() === "u") director.undo();
    else return;
    event.preventDefault();
  }
}
