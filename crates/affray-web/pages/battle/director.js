// Runs the screen, one thing at a time: plays the beats it has not shown, and otherwise asks the hero what to do.
// Whatever waits for the hero gives way to news, so a device that nobody touches keeps up.

import { ApiError, isOffline } from "../api.js";
import { playSound } from "../kit/sound.js";
import { defendWarning, isDoomed, runWarning } from "../stakes.js";
import { pickChore } from "./checklist.js";
import { playEnding } from "./endings.js";
import { attackLine, entranceLine, short, tamedLine } from "./lines.js";
import { lastBeat } from "./live-fight.js";
import { hurtHero } from "./strike.js";

/** @import {Action, Beat} from "../types.js" */

/** A device that is further behind than this skips to the present. */
const LONGEST_REPLAY = 4;
const BLANK_MS = 400;

export class Director {
  #live;
  #scene;
  #exit;
  #shownBeat;
  #wantsToRun = false;
  /** Whether the coming strike's line has been shown. */
  #hasWarned = false;
  /** The chore that the hero was asked about when something came between. @type {{beast: number, chore: number} | undefined} */
  #asked;

  /**
   * @param {import("./live-fight.js").LiveFight} live
   * @param {import("./screen.js").Scene} scene
   * @param {import("./address.js").Exit} exit
   */
  constructor(live, scene, exit) {
    this.#live = live;
    this.#scene = scene;
    this.#exit = exit;
    this.#shownBeat = lastBeat(live.view);
  }

  askToRun() {
    this.#wantsToRun = true;
    this.#live.check();
  }

  /** Resolves to the path that the hero leaves for, once the fight has ended. */
  async run() {
    const live = this.#live;
    const { beast, beasts, ending } = live.view;
    this.#catchUp();
    if (!ending)
      await this.#introduce(
        beast,
        beasts[beast].chores.some((chore) => chore.is_done),
      );
    for (;;) {
      if (live.failure) throw live.failure;
      const unseen = live.view.beats.filter((beat) => beat.number > this.#shownBeat);
      if (unseen.length > 0 && unseen.length <= LONGEST_REPLAY) {
        this.#shownBeat = unseen[0].number;
        await this.#play(unseen[0]);
      } else if (live.view.ending) {
        if (unseen.length > 0) this.#catchUp();
        return playEnding(this.#scene, live.view, live.view.ending, this.#exit);
      } else {
        this.#catchUp();
        if (this.#wantsToRun) await this.#confirmRun();
        else if (live.view.clock.is_strike_due) await this.#faceStrike();
        else await this.#takeTurn();
      }
    }
  }

  #catchUp() {
    const { view } = this.#live;
    this.#shownBeat = lastBeat(view);
    this.#scene.stage.show(view.beast);
    this.#scene.card.show(view.hero);
  }

  /** Aborts when there is something new to show. @param {() => boolean} [alsoWhen] */
  #news(alsoWhen) {
    const live = this.#live;
    const [wasDue, wantedToRun] = [live.view.clock.is_strike_due, this.#wantsToRun];
    return live.until(
      () =>
        lastBeat(live.view) !== this.#shownBeat ||
        live.view.ending !== null ||
        live.view.clock.is_strike_due !== wasDue ||
        this.#wantsToRun !== wantedToRun ||
        Boolean(alsoWhen?.()),
    );
  }

  /**
   * Gives way to news, since the answer may be lost where the move was not.
   * @param {Action} action
   * @param {() => boolean} [isAsPromised] Asked of a fresh view. If not, nothing is sent.
   */
  async #send(action, isAsPromised) {
    const { box } = this.#scene;
    const news = this.#news();
    const send = async () => {
      if (isAsPromised) await this.#live.recheck();
      if (!isAsPromised || (!news.aborted && isAsPromised())) await this.#live.send(action);
    };
    box.clear();
    const timer = setTimeout(() => box.clear("One moment…"), BLANK_MS);
    try {
      const interrupted = new Promise((resolve) => news.addEventListener("abort", resolve));
      await Promise.race([send(), interrupted]).finally(() => clearTimeout(timer));
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (!isOffline(error)) this.#asked = undefined;
      playSound("error");
      this.#live.refresh();
      const text = isOffline(error) ? "No answer came from the game. Check the Wi-Fi, and try again." : error.message;
      await box.say(text, { waits: true, until: this.#news() });
    }
  }

  async #takeTurn() {
    const live = this.#live;
    const { beast, beasts, clock } = live.view;
    const asked = this.#asked;
    if (asked?.beast === beast && !beasts[beast].chores[asked.chore].is_done) return this.#attack(asked.chore);
    const left = beasts[beast].chores.filter((chore) => !chore.is_done).length;
    let prompt = left === 1 ? "One more chore will tame it!" : "Real chores are your attacks!";
    if (clock.is_glancing) prompt = "Shield up. Here it comes!";
    if (clock.is_paused) prompt = "Clock paused. Chores still count!";
    const choice = await this.#scene.box.offer(
      prompt,
      [
        { value: "attack", label: "Attack", icon: "sword", style: "primary wide" },
        {
          value: "defend",
          label: "Defend",
          icon: "shield",
          style: "cool",
          isDisabled: clock.is_paused || clock.is_glancing,
        },
        { value: "run", label: "Run Away", icon: "run" },
      ],
      this.#news(() => live.view.clock.is_paused !== clock.is_paused),
    );
    if (choice === "run") this.#wantsToRun = true;
    if (choice === "defend") await this.#defend();
    if (choice === "attack") await this.#attack();
  }

  /** @param {number} [asked] */
  async #attack(asked) {
    const { id: fight, beast } = this.#live.view;
    const answer = await pickChore(this.#live, this.#news(), asked);
    this.#asked = answer && { beast, chore: answer.chore };
    if (answer?.isFinished) await this.#send({ action: "finish_chore", fight, beast, chore: answer.chore });
  }

  async #defend() {
    const live = this.#live;
    const warning = defendWarning(live.view);
    if (warning && !(await this.#confirm(warning, { label: "Defend anyway", icon: "shield" }))) return;
    await this.#send({ action: "defend", fight: live.view.id }, () => defendWarning(live.view) === warning);
  }

  async #confirmRun() {
    const live = this.#live;
    const { id: fight, stakes, hero } = live.view;
    const warning = runWarning(live.view);
    const label = stakes && isDoomed(stakes, hero.hp) ? "Run anyway" : "Yes, run";
    const isSure = await this.#confirm(warning, { label, icon: "run" });
    this.#wantsToRun = false;
    if (!isSure) return;
    await this.#send({ action: "run_away", fight }, () => runWarning(live.view) === warning);
  }

  /** @param {string} warning @param {{label: string, icon: import("../kit/icons.js").IconName}} yes */
  #confirm(warning, yes) {
    return this.#scene.box.offer(
      warning,
      [
        { value: false, label: "Stay", icon: "sword", style: "primary" },
        { value: true, style: "danger", ...yes },
      ],
      this.#news(),
    );
  }

  async #faceStrike() {
    const { id: fight, beast, beasts } = this.#live.view;
    playSound("warning");
    this.#hasWarned = true;
    this.#scene.stage.loom(true);
    const isTapped = await this.#scene.box.say(attackLine(beasts[beast]), { waits: true, until: this.#news() });
    if (isTapped) await this.#send({ action: "take_strike", fight });
    this.#scene.stage.loom(false);
  }

  /** @param {number} beast @param {boolean} isHurt */
  async #introduce(beast, isHurt) {
    playSound("appear");
    await this.#scene.box.say(entranceLine(this.#live.view.beasts[beast], isHurt), {
      waits: true,
      until: this.#news(),
    });
  }

  /** @param {Beat} beat */
  async #play(beat) {
    const { box, stage, card } = this.#scene;
    const { hero, beasts } = this.#live.view;
    if (beat.kind === "appeared") {
      stage.bringOn(beat.beast);
      await this.#introduce(beat.beast, beat.is_hurt);
    } else if (beat.kind === "defended") {
      playSound("defend");
      card.brace(true);
      await box.say(`${short(hero)} ducks behind a shield!`);
    } else if (beat.kind === "strike") {
      if (!this.#hasWarned) await box.say(attackLine(beasts[beat.beast]));
      this.#hasWarned = false;
      await hurtHero(this.#scene, beat.amount, beat.hp);
      const damage = `${short(hero)} takes ${beat.is_glancing ? "only " : ""}${beat.amount} damage`;
      await box.say(
        beat.is_glancing && beat.hp > 0 ? `Clang! ${damage}, and the clock is full again.` : `Ouch! ${damage}.`,
      );
    } else {
      const foe = beasts[beat.beast];
      card.cheer();
      stage.hit(beat.amount, beat.hp);
      await box.say(`Chore done! ${short(foe)} takes ${beat.amount} damage.`);
      if (beat.hp > 0) return;
      await stage.collapse();
      await box.say(tamedLine(foe));
    }
  }
}
