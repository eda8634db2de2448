// The server's latest word on one fight. The page decides nothing: it asks again every few seconds, after each
// change, and when its own countdown reaches zero.

import { ApiError, act, getFight, onChange } from "../api.js";
import { every } from "../kit/time.js";

/** @import {Action, FightView} from "../types.js" */

const POLL_MS = 3000;

/** @param {FightView} view */
export const lastBeat = (view) => view.beats.at(-1)?.number ?? 0;

export class LiveFight {
  isOffline = false;
  /** Why the fight can no longer be followed, such as its hero having been removed. @type {unknown} */
  failure;
  #heardAt = 0;
  #zeroTimer = 0;
  #isAsking = false;
  #mustAskAgain = false;
  /** @type {{hasHappened: () => boolean, alarm: AbortController} | undefined} */
  #watch;
  #signal;

  /** @param {FightView} view @param {AbortSignal} signal */
  constructor(view, signal) {
    this.view = view;
    this.#signal = signal;
    this.#accept(view);
    const refresh = () => this.refresh();
    every(POLL_MS, refresh, signal);
    onChange(view.hero.id, refresh, signal);
    document.addEventListener("visibilitychange", refresh, { signal });
  }

  /** For show only. */
  get leftMs() {
    const { clock, ending } = this.view;
    return Math.max(0, clock.left_ms - (clock.is_paused || ending ? 0 : performance.now() - this.#heardAt));
  }

  /** @param {Action} action */
  async send(action) {
    const before = this.view;
    const { fight } = await act(action);
    this.#signal.throwIfAborted();
    if (fight) this.#consider(fight, before);
  }

  /** Asks now, for a choice whose cost may have changed since the last answer. */
  async recheck() {
    const before = this.view;
    this.#consider(await getFight(before.id, this.#signal), before);
  }

  async refresh() {
    if (this.view.ending || document.hidden || this.#signal.aborted) return;
    this.#mustAskAgain = this.#isAsking;
    if (this.#isAsking) return;
    this.#isAsking = true;
    try {
      await this.recheck();
    } catch (error) {
      if (error instanceof ApiError && (error.code === "offline" || error.status >= 500)) this.isOffline = true;
      else this.failure = error;
      this.check();
    }
    this.#isAsking = false;
    if (this.#mustAskAgain) this.refresh();
  }

  /**
   * A signal that aborts once something has happened, or the fight is lost track of. It replaces the last one.
   * @param {() => boolean} hasHappened Asked now, after each answer, and on `check`.
   */
  until(hasHappened) {
    const alarm = new AbortController();
    this.#watch = { hasHappened, alarm };
    this.check();
    return alarm.signal;
  }

  check() {
    if (this.failure || this.#watch?.hasHappened()) this.#watch?.alarm.abort();
  }

  /**
   * Answers can cross on the way. One that was overtaken counts only if the fight is further along in it.
   * @param {FightView} view
   * @param {FightView} before What was known when it was asked for.
   */
  #consider(view, before) {
    const isFurther = !this.view.ending && (view.ending !== null || lastBeat(view) > lastBeat(this.view));
    if (this.view === before || isFurther) this.#accept(view);
  }

  /** @param {FightView} view */
  #accept(view) {
    this.view = view;
    this.isOffline = false;
    this.#heardAt = performance.now();
    clearTimeout(this.#zeroTimer);
    const { left_ms, is_paused } = view.clock;
    if (left_ms > 0 && left_ms < POLL_MS * 2 && !is_paused)
      this.#zeroTimer = setTimeout(() => this.refresh(), left_ms + 30);
    this.check();
  }
}
