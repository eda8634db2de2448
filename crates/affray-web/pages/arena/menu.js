// The menu: every command that the awaited actor has, or else what the fight is waiting for.

import { fill, h } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { capitalised, plural } from "../kit/words.js";
import { aimSheet, isWithinReach, moveSheet, towards } from "./aiming.js";
import { choice, choices } from "./choices.js";
import { drawStep } from "./log.js";
import { choiceInWords, withOthers } from "./others.js";
import { figure, listed, skillFacts } from "./words.js";

/** @import {Aim} from "./board.js" */
/** @import {Sheet} from "./choices.js" */
/** @import {Director} from "./director.js" */
/** @import {Command, Legal, Option, Point} from "./types.js" */

/**
 * @typedef {object} Surroundings
 * @property {(aim: Aim) => void} setAim
 * @property {(point: Point) => void} lookAt
 * @property {(sheet: Sheet) => void} onOpen
 * @property {(isSameSeed: boolean) => void} restart
 */

const CAPTION_LINES = 4;

export class Menu {
  element = h("section", { class: "arena-menu panel", "aria-label": "Commands", tabindex: -1 });
  /** @type {Sheet} */
  sheet = { title: "", body: null };
  /** Makes each open page again, the first one first. @type {((signal: AbortSignal) => Sheet)[]} */
  #pages = [];
  #visit = new AbortController();
  /** @type {unknown[]} */
  #shown = [];
  #director;
  #around;

  /** @param {Director} director @param {Surroundings} around */
  constructor(director, around) {
    this.#director = director;
    this.#around = around;
  }

  /** An open page stays open until the fight moves on. */
  draw() {
    const { match, isPlayersTurn, isRunning, isSkipping } = this.#director;
    const state = [match.scene, match.menu, isPlayersTurn, isPlayersTurn || isRunning, isSkipping, match.plan.play];
    if (state.every((part, index) => part === this.#shown[index])) return;
    this.#shown = state;
    const { menu } = match;
    this.#pages = [];
    this.#open(() =>
      menu && isPlayersTurn ? withOthers(this.#decision(menu), menu.actor, this.#director) : this.#waiting(),
    );
  }

  back() {
    if (this.#pages.length < 2) return;
    this.#pages.pop();
    this.#show();
  }

  /** @param {(signal: AbortSignal) => Sheet} page */
  #open(page) {
    this.#pages.push(page);
    this.#show();
  }

  #show() {
    const { element } = this;
    const focused = document.activeElement;
    const takesFocus = focused === document.body || element.contains(focused) || this.#pages.length > 1;
    this.#visit.abort();
    this.#visit = new AbortController();
    this.sheet = this.#pages[this.#pages.length - 1](this.#visit.signal);
    const back = h(
      "button",
      { class: "button round small", "aria-label": "Back", onclick: () => this.back() },
      icon("back"),
    );
    fill(
      element,
      h("header", null, this.#pages.length > 1 && back, h("h2", null, this.sheet.title)),
      h("div", { class: "arena-menu-body" }, [this.sheet.body].flat(2), this.#pages.length === 1 && this.#caption()),
    );
    this.#around.onOpen(this.sheet);
    if (!takesFocus) return;
    const first = this.#director.isPlayersTurn
      ? element.querySelector(".arena-option:not([aria-disabled=true])")
      : null;
    const usesKeys = document.documentElement.classList.contains("uses-keys");
    (usesKeys && first instanceof HTMLElement ? first : element).focus({ preventScroll: true });
  }

  /** For a phone, where the battle's text is out of sight. */
  #caption() {
    const { steps, scene } = this.#director.match;
    if (scene.beat) return null;
    return h("div", { class: "arena-caption", "aria-hidden": true }, drawStep(steps[scene.step], CAPTION_LINES));
  }

  /** @returns {Sheet} */
  #waiting() {
    const director = this.#director;
    const { match } = director;
    const { battle, legal, step, beat } = match.scene;
    if (beat) return { title: beat.title, body: null };
    const isReplay = Boolean(match.plan.replay);
    if (!battle) return { title: match.scene.is_recorded ? "As recorded" : "Before the first battle", body: null };
    if (battle.is_over) {
      const winner = battle.teams.find((team) => team.id === battle.winner);
      const again = choices(
        choice({ label: "Same seed again", look: "primary" }, () => this.#around.restart(true)),
        choice({ label: "New seed", icon: "dice" }, () => this.#around.restart(false)),
      );
      return {
        title: winner ? `Victory for ${winner.name}` : "A draw",
        body: [h("p", { class: "muted" }, `After ${plural(battle.round, "round")}.`), !isReplay && again],
      };
    }
    const title = !legal
      ? "As recorded"
      : legal.decision === "time"
        ? "Time passes"
        : `${match.nameOf(legal.actor)} ${battle.is_declaring ? "is choosing" : "is next"}`;
    if (director.isSkipping) return { title: "Skipping ahead…", body: null };
    if (isReplay) return { title, body: match.isAtLatest && h("p", { class: "muted" }, "The replay ends here.") };
    if (director.isRunning) return { title, body: null };
    if (match.isAtLatest) {
      return {
        title,
        body: choices(
          choice({ label: "Play on", icon: "play", look: "primary wide" }, () => director.setPlaying(true)),
        ),
      };
    }
    const note = `Forgets ${plural(match.latest.step - step, "later step")}`;
    return {
      title,
      body: choices(
        choice({ label: "Back to the present", look: "primary" }, () => director.skip()),
        choice({ label: "Go on from here", note }, () => director.branch()),
      ),
    };
  }

  /**
   * A page that asks for one actor.
   * @param {string} title
   * @param {string[]} ids
   * @param {(id: string) => Command} command
   * @param {HTMLElement[]} [more]
   * @param {(id: string) => string} [noteOf]
   * @returns {Sheet}
   */
  #pickOne(title, ids, command, more = [], noteOf = () => "") {
    const { match } = this.#director;
    const onPick = (/** @type {string} */ id) => this.#director.command(command(id));
    const button = (/** @type {string} */ id) => {
      const actor = match.actor(id);
      const note = listed([actor && `${actor.hp}/${actor.max_hp} HP`, noteOf(id)]);
      return choice({ label: match.nameOf(id), note, look: "primary" }, () => onPick(id));
    };
    return { title, body: choices([...ids].sort(match.byCard).map(button), more), picks: ids, onPick };
  }

  /** @param {Legal} legal */
  #anyTime(legal) {
    return choices([...legal.skills, ...legal.items].map((option) => this.#optionButton(legal, option)));
  }

  /** Before an AI's turn, or for an actor whose turn it is not. @param {Legal} legal @returns {Sheet} */
  #outOfTurn(legal) {
    const director = this.#director;
    const { match } = director;
    const awaited = match.scene.legal?.actor ?? "";
    const next = match.nameOf(awaited);
    const goOn = match.isPlayed(awaited)
      ? null
      : choices(choice({ label: `Let ${next} act`, icon: "play", look: "go wide" }, () => director.delegate()));
    // Only when the server could not be asked for the other's menu.
    if (legal.actor === awaited) return { title: `Act before ${next}?`, body: goOn };
    return {
      title: `${match.nameOf(legal.actor)}, ${goOn ? `before ${next} acts` : "out of turn"}`,
      body: [this.#anyTime(legal), goOn],
    };
  }

  /** @param {Legal} legal @returns {Sheet} */
  #decision(legal) {
    const director = this.#director;
    const { match } = director;
    const { actor, decision, next_due } = legal;
    const delegate = choice({ label: "Let the AI play", look: "magic" }, () => director.delegate());
    if (decision === "out_of_turn" || director.mayCutIn) return this.#outOfTurn(legal);
    // The AI can only be asked for the awaited actor.
    if (decision === "turn") return this.#turn(legal, legal === match.scene.legal && delegate);
    if (decision === "replacement") {
      const swap = (/** @type {string} */ id) => ({ command: "swap", actor, with: id });
      const name = match.nameOf(actor);
      const isLeaving = match.actor(actor)?.place === "standing";
      return this.#pickOne(
        isLeaving ? `${name} swaps out. Who comes in?` : `Who steps in for ${name}?`,
        legal.swaps,
        swap,
        [delegate],
      );
    }
    const wait = choice({ label: "Wait", note: "until someone is due", icon: "hourglass" }, () =>
      director.command({ command: "advance_clock", to: next_due }),
    );
    const sheet = this.#pickOne(
      decision === "time" ? "Act whenever you like" : "Who goes next?",
      legal.ready.filter((id) => match.isPlayed(id)),
      (id) => ({ command: "activate", actor: id }),
      next_due === null ? [delegate] : [wait, delegate],
    );
    const hasSkills = match.isPlayed(actor) && [...legal.skills, ...legal.items].some(({ refusal }) => !refusal);
    const hint = h("p", { class: "hint" }, `${match.nameOf(actor)} can use at any time:`);
    return hasSkills ? { ...sheet, body: [[sheet.body].flat(3), hint, this.#anyTime(legal)] } : sheet;
  }

  /** @param {Legal} legal @param {Option} option */
  #optionButton(legal, option) {
    const { match } = this.#director;
    const { setAim } = this.#around;
    const written = match.writtenOption(option);
    const isItem = option.count !== undefined;
    const known = isItem ? undefined : match.actor(legal.actor)?.skills.find(({ id }) => id === option.skill);
    const note = option.refusal_text
      ? capitalised(option.refusal_text)
      : listed([
          isItem && `${option.count} left`,
          skillFacts(match.pack, written, known, option),
          option.range && `range ${option.range.map(figure).join("–")}`,
        ]);
    const isRefused = Boolean(option.refusal);
    return choice(
      {
        label: written.name,
        note,
        look: "primary",
        title: written.description,
        isRefused,
        onAttend: () => setAim({ option }),
        onLeave: () => setAim({}),
      },
      () => this.#open((signal) => aimSheet(this.#director, legal, option, setAim, signal)),
    );
  }

  /** @param {Legal} legal @param {HTMLElement | false} delegate @returns {Sheet} */
  #turn(legal, delegate) {
    const director = this.#director;
    const { match } = director;
    const { setAim, lookAt } = this.#around;
    const { actor, items, swaps, captures, movement_left, time_left } = legal;
    const itemSheet = () => ({ title: "Items", body: choices(items.map((item) => this.#optionButton(legal, item))) });
    const swapSheet = () => this.#pickOne("Swap with whom?", swaps, (id) => ({ command: "swap", actor, with: id }));
    const chances = new Map(captures.map(({ target, chance }) => [target, `${chance}% to capture`]));
    const captureSheet = () =>
      this.#pickOne(
        "Capture whom?",
        [...chances.keys()],
        (target) => ({ command: "capture", actor, target }),
        [],
        (id) => chances.get(id) ?? "",
      );
    const move = { label: "Move", note: `up to ${figure(movement_left)}`, look: "cool", onAttend: () => setAim({}) };
    const wish = (/** @type {Point} */ point) =>
      isWithinReach(match, legal, point) ? towards(match, legal, point) : undefined;
    const isDeclaring = match.scene.battle?.is_declaring;
    const chosen = isDeclaring && choiceInWords(actor, match);
    const isLast =
      isDeclaring && match.playedWithMenus.length > 1 && legal.others.every((id) => match.actor(id)?.has_chosen);
    return {
      title: isDeclaring ? `What will ${match.nameOf(actor)} do?` : `${match.nameOf(actor)}'s turn`,
      body: [
        chosen && h("p", { class: "hint" }, `${capitalised(chosen)}. Choose again to change that.`),
        isLast && h("p", { class: "hint" }, "This is the last choice, and sets the round going."),
        time_left > 0 &&
          time_left < 1 &&
          h("p", { class: "hint" }, `${Math.round(time_left * 100)}% of the turn is left.`),
        choices(
          legal.skills.map((option) => this.#optionButton(legal, option)),
          movement_left > 0 &&
            choice({ ...move, icon: "run" }, () => this.#open(() => moveSheet(director, legal, setAim, lookAt))),
          items.length > 0 && choice({ label: "Items", icon: "gift", look: "cool" }, () => this.#open(itemSheet)),
          swaps.length > 0 && choice({ label: "Swap", icon: "hero", look: "cool" }, () => this.#open(swapSheet)),
          captures.length > 0 &&
            choice({ label: "Capture", icon: "beast", look: "cool" }, () => this.#open(captureSheet)),
          choice({ label: time_left < 1 ? "End the turn" : "Pass" }, () =>
            director.command({ command: "pass", actor }),
          ),
          delegate,
        ),
      ],
      onHover: (point) => setAim({ point: wish(point) }),
      onPoint: (point) => wish(point) && director.command({ command: "move", actor, to: wish(point) }),
    };
  }
}
