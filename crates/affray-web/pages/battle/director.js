// Runs the screen, one thing at a time: plays the beats it has not shown, and otherwise asks the hero what to do.
// Whatever waits for the hero gives way to news, so a device that nobody touches keeps up.

import { ApiError } from "../api.js";
import { playSound } from "../kit/sound.js";
import { pickChore } from "./checklist.js";
import { playEnding } from "./endings.js";
import { attackLine, entranceLine, short, tamedLine } from "./lines.js";
import { lastBeat } from "./live-fight.js";
import { hurtHero } from "./strike.js";

/** @import {Action, Beat} from "../types.js" */

/** A device that is further behind than this skips to the present. */
const LONGEST_REPLAY = 4;

export class Director {
  #live;
  #scene;
  #exit;
  #shownBeat;
  #wantsToRun = false;
  /** Whether the coming strike's line has been shown. */
  #hasWarned = false;

  /**
   * @param {import("./live-fight.js").LiveFight} live
   * @param {import("./page.js").Scene} scene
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

  /** Resolves when the fight has ended and the hero is ready to leave. */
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

  /** @param {Action} action */
  async #send(action) {
    this.#scene.box.clear();
    try {
      await this.#live.send(action);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      playSound("error");
      this.#live.refresh();
      await this.#scene.box.say(error.message, { waits: true, until: this.#news() });
    }
  }

  async #takeTurn() {
    const live = this.#live;
    const { id: fight, beast, beasts, clock } = live.view;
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
    if (choice === "defend") await this.#send({ action: "defend", fight });
    if (choice === "attack") {
      const chore = await pickChore(live, this.#news());
      if (chore !== undefined) await this.#send({ action: "finish_chore", fight, beast, chore });
    }
  }

  async #confirmRun() {
    const { id: fight, target, beasts } = this.#live.view;
    const isSure = await this.#scene.box.offer(
      [
        "Run away?",
        beasts.some(({ chores }) => chores.some((chore) => chore.is_done)) &&
          "The chores you ticked will be forgotten.",
        target.kind === "free" ? "It will not chase you." : "It gets one last swipe at you.",
      ]
        .filter(Boolean)
        .join(" "),
      [
        { value: false, label: "Stay", icon: "sword", style: "primary" },
        { value: true, label: "Yes, run", icon: "run", style: "danger" },
      ],
      this.#news(),
    );
    this.#wantsToRun = false;
    if (isSure) await this.#send({ action: "run_away", fight });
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
