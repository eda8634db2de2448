// What happens next: a person's command, the AI's, the next step of the timeline, or the passing of time.
//
// All changes wait in one queue, so that none overtakes another.

import { ApiError } from "../api.js";
import { sleep } from "../kit/time.js";
import { scenesBetween } from "./beats.js";

/** @import {Match} from "./match.js" */
/** @import {Command, Scene} from "./types.js" */

const STEP_MS = 350;
const LINE_MS = 260;
const MOST_LINES = 6;
const BEAT_MS = 1100;
/** Any faster, and numbers and sounds would pile up. */
export const FASTEST_EFFECTS = 4;
const TICK_MS = 100;
/** While skipping, the AI is asked for more steps at a time until a request takes this long. */
const BATCH_MS = 300;
/** With an expert, a request takes one step however many are asked for, and may always be quick. */
const MOST_BATCH = 8192;

/**
 * @typedef {object} Screen
 * @property {(isNext: boolean) => void} draw `isNext` when the step on show follows the one before.
 * @property {(now: number) => void} tick
 * @property {(error: ApiError) => void} fail
 */

export class Director {
  isPlaying = true;
  isSkipping = false;
  speed = 1;
  /** On a clock, the battle's time. It runs ahead of the server's until someone acts. */
  now = 0;
  #queue = Promise.resolve();
  #waiting = 0;
  #timer = 0;
  #wantedStep = 0;
  #batch = 1;
  #screen;
  #signal;

  /** @param {Match} match @param {Screen} screen @param {AbortSignal} signal */
  constructor(match, screen, signal) {
    this.match = match;
    this.#screen = screen;
    this.#signal = signal;
    signal.addEventListener("abort", () => clearTimeout(this.#timer));
  }

  /** Whether the step on show waits for a person. */
  get isPlayersTurn() {
    const { match } = this;
    const { legal } = match.scene;
    if (!legal || !match.isAtLatest) return false;
    if (legal.decision !== "time") return match.isPlayed(legal.actor) || this.mayCutIn;
    // One on call whom nobody plays acts only if the AI is asked to.
    const isAis = legal.ready.includes(legal.actor) && !match.isPlayed(legal.actor);
    return !isAis && legal.ready.some((id) => match.isPlayed(id));
  }

  /** Whether an AI's turn is about to be played, and a person has a skill that can be used first. */
  get mayCutIn() {
    const { match } = this;
    const { legal, battle, step } = match.scene;
    if (legal?.decision !== "turn" || battle?.is_declaring || match.isPlayed(legal.actor)) return false;
    const { command, events } = match.steps[step];
    const isUnderWay =
      command?.actor === legal.actor &&
      !events.some(({ event, actor }) => event === "turn_started" && actor === legal.actor);
    return !isUnderWay && match.playedWithMenus.length > 0;
  }

  get hasNext() {
    const { match } = this;
    return !match.isAtLatest || (!match.plan.replay && match.scene.legal !== null);
  }

  /** The step that undo goes back to: before a person's last command, or else the one before. */
  get undoStep() {
    const { match } = this;
    if (match.plan.replay || !match.isAtLatest || match.scene.step === 0) return undefined;
    if (match.plan.play.length === 0) return match.scene.step - 1;
    const last = match.steps.findLast(({ command }) => match.isPlayed(command?.actor));
    return last && last.number - 1;
  }

  /** Does `work` in its turn, and then draws and goes on. @param {() => unknown} work */
  run(work) {
    clearTimeout(this.#timer);
    this.#waiting++;
    this.#queue = this.#queue.then(async () => {
      if (this.#signal.aborted) return;
      const before = this.match.scene;
      try {
        await this.#attempt(work);
        if (this.match.scene.step === before.step + 1) await this.#playOut(before);
        await this.#offerCutIn();
      } catch (error) {
        this.isPlaying = this.isSkipping = false;
        if (!(error instanceof ApiError)) reportError(error);
        else if (!this.#signal.aborted) this.#screen.fail(error);
      }
      if (this.#signal.aborted) return;
      const { scene } = this.match;
      if (scene !== before || this.now < (scene.battle?.clock ?? 0)) this.now = scene.battle?.clock ?? 0;
      if (!this.isRunning || this.isPlayersTurn) this.isSkipping = false;
      this.#screen.draw(scene.step === before.step + 1);
      if (--this.#waiting === 0) this.#schedule();
    });
    return this.#queue;
  }

  /** An AI's own menu is of no use to a person, who gets that of the first actor who can act before it. */
  async #offerCutIn() {
    const { match } = this;
    if (match.isAtLatest && this.mayCutIn && match.menu === match.scene.legal)
      await match.openMenuOf(match.playedWithMenus[0]);
  }

  /** Shows the turns of a step one by one, unless something else is waiting to be done. @param {Scene} before */
  async #playOut(before) {
    const { match } = this;
    const { scene } = match;
    if (this.isSkipping || this.speed > FASTEST_EFFECTS) return;
    for (const between of scenesBetween(before, match)) {
      if (this.#signal.aborted || this.#waiting > 1) break;
      match.show(between);
      this.#screen.draw(true);
      await sleep(BEAT_MS / this.speed);
    }
    match.show(scene);
  }

  /** Work that was meant for a fight which has since moved on is dropped. @param {() => unknown} work */
  async #attempt(work) {
    try {
      await work();
    } catch (error) {
      if (!(error instanceof ApiError && error.code === "moved_on")) throw error;
      await this.match.catchUp();
    }
  }

  catchUp() {
    return this.run(() => this.match.catchUp());
  }

  /** Whether the next step comes by itself. It does not while it would cost the steps that are kept. */
  get isRunning() {
    const { stepsKept, isAtLatest } = this.match;
    return (this.isPlaying || this.isSkipping) && this.hasNext && !(stepsKept > 0 && isAtLatest);
  }

  #schedule() {
    const { scene, steps } = this.match;
    if (!this.isRunning) return;
    if (this.isSkipping) this.run(() => this.#skipSome());
    else if (!this.isPlayersTurn) {
      const lines = Math.min(MOST_LINES, steps[scene.step].lines.length);
      this.#timer = setTimeout(() => this.run(() => this.#next()), (STEP_MS + lines * LINE_MS) / this.speed);
    } else if (scene.legal?.decision === "time") this.#timer = setTimeout(() => this.#tick(), TICK_MS);
  }

  /** By ticks and not by the wall clock, so that the battle does not run on in a tab that is out of sight. */
  #tick() {
    const due = this.match.scene.legal?.next_due ?? Infinity;
    if (!document.hidden) this.now = Math.min(due, this.now + Math.round(TICK_MS * this.speed));
    this.#screen.tick(this.now);
    if (this.now < due) this.#schedule();
    else this.command({ command: "advance_clock", to: due });
  }

  async #next() {
    const { match } = this;
    if (!match.isAtLatest) await match.seek(match.scene.step + 1);
    else if (this.hasNext) await match.askAi({ until: "decision" });
  }

  async #skipSome() {
    const start = performance.now();
    // Any step may be the last before a person's turn.
    await this.match.askAi({ until: "end", most: this.match.plan.play.length > 0 ? 1 : this.#batch });
    this.#batch =
      performance.now() - start < BATCH_MS ? Math.min(MOST_BATCH, this.#batch * 2) : Math.ceil(this.#batch / 2);
  }

  /** Work that answers the scene on show. A second click finds another scene, and does nothing.
   * @param {() => unknown} work */
  #answer(work) {
    const { scene } = this.match;
    return this.run(() => scene === this.match.scene && work());
  }

  /** @param {Command} command */
  command(command) {
    const { now } = this;
    return this.#answer(async () => {
      const send = (/** @type {Command} */ command) => this.match.change({ op: "command", command });
      const { legal, battle } = this.match.scene;
      if (command.command === "activate" && legal?.decision === "time" && now > (battle?.clock ?? 0)) {
        await send({ command: "advance_clock", to: now });
        if (this.match.scene.legal?.decision !== "time") return;
      }
      await send(command);
    });
  }

  /** @param {string} actor One of those who have a menu. */
  openMenuOf(actor) {
    return this.#answer(() => this.match.openMenuOf(actor));
  }

  /** Lets the AI take the awaited decision. */
  delegate() {
    return this.#answer(() => this.match.askAi({ until: "decision" }));
  }

  /** @param {boolean} isPlaying */
  setPlaying(isPlaying) {
    return this.run(async () => {
      this.isSkipping = false;
      this.isPlaying = isPlaying;
      if (isPlaying && !this.hasNext) await this.match.seek(0);
      else if (isPlaying && !this.isPlayersTurn) await this.#next();
    });
  }

  /** Pauses and moves by one step. Past the latest, the AI takes it. @param {1 | -1} by */
  step(by) {
    return this.run(() => {
      this.isPlaying = this.isSkipping = false;
      return by > 0 ? this.#next() : this.match.seek(this.match.scene.step - 1);
    });
  }

  /** Pauses at a step. Of those that a drag passes while the server is at work, only the last is fetched.
   * @param {number} step */
  seek(step) {
    this.#wantedStep = step;
    return this.run(() => {
      this.isPlaying = this.isSkipping = false;
      return step === this.#wantedStep && this.match.seek(step);
    });
  }

  /** To the latest step; from there, on to a person's turn or the end of the battle. */
  skip() {
    return this.run(async () => {
      const { match } = this;
      this.#batch = 1;
      this.isSkipping = match.isAtLatest;
      this.isPlaying ||= match.plan.play.length > 0;
      if (this.isSkipping && match.stepsKept > 0) await this.#next();
      await match.seek(Infinity);
    });
  }

  /** Forgets all that came after the step on show, and goes on from there. */
  branch() {
    return this.#answer(() => this.#goBackTo(this.match.scene.step));
  }

  undo() {
    return this.run(() => this.undoStep !== undefined && this.#goBackTo(this.undoStep));
  }

  /** @param {number} step */
  async #goBackTo(step) {
    await this.match.change({ op: "undo", to_step: step });
    this.isSkipping = false;
    this.isPlaying = this.match.plan.play.length > 0;
  }
}
