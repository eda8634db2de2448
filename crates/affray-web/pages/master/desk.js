// What every section works with: the household as last seen, and the way to change it.

import { ApiError, act, getPreview } from "../api.js";
import { ask, toast } from "../kit/dialog.js";
import { consequences } from "./consequences.js";
import { askPin } from "./gate.js";

/** @import {Action, MasterView, Session} from "../types.js" */

/**
 * @typedef {object} Section
 * @property {string} title
 * @property {import("../kit/icons.js").IconName} icon
 * @property {(signal: AbortSignal) => Promise<unknown>} [load] Fetches what it shows beyond the `MasterView`.
 * @property {(desk: Desk, signal: AbortSignal, loaded: any) => import("../kit/dom.js").Child} draw Runs again after
 *   each change, to patch what is shown; `signal` aborts then.
 */

/** @param {unknown} error */
export const isLocked = (error) => error instanceof ApiError && error.code === "needs_game_master";

export class Desk {
  /** Replaced after each change, so a form that saves part of a record reads the rest from here. */
  view = /** @type {MasterView} */ ({});
  /** @type {Set<string>} */
  #underWay = new Set();
  /** The PIN that is being asked for, on which all refused work waits. @type {Promise<boolean> | undefined} */
  #pin;

  /**
   * @param {Session} session
   * @param {{refresh: () => Promise<void>, redraw: () => void}} page Only `refresh` asks the server first.
   * @param {AbortSignal} signal
   */
  constructor(session, { refresh, redraw }, signal) {
    this.redraw = redraw;
    this.session = session;
    this.refresh = refresh;
    this.signal = signal;
  }

  /**
   * Does `work` and shows the result. If the sign-in has lapsed, asks for the PIN and does it again.
   * @template T
   * @param {() => Promise<T>} work
   */
  async run(work) {
    const result = await work().catch(async (error) => {
      // Once the page is left, a PIN would unlock a phone that is about to be handed over.
      if (!isLocked(error) || this.signal.aborted) throw error;
      this.#pin ??= askPin().finally(() => (this.#pin = undefined));
      if (!(await this.#pin)) throw error;
      await this.refresh();
      return work();
    });
    await this.refresh();
    return result;
  }

  /**
   * `run` for a button outside a form. A refusal becomes a toast.
   * @param {string} what Nothing is done while an attempt of the same name is under way.
   * @param {() => Promise<unknown>} work
   * @param {string} [done] What to say afterwards.
   */
  async attempt(what, work, done) {
    if (this.#underWay.has(what)) return;
    this.#underWay.add(what);
    try {
      await this.run(work);
      if (done) toast(done, "good");
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      toast(error.message, "bad");
    } finally {
      this.#underWay.delete(what);
    }
  }

  /** @param {Action} action @param {string} done @param {Parameters<typeof ask>[0]} [question] Asked first. */
  async send(action, done, question) {
    if (question && !(await ask({ isDanger: true, ...question }))) return;
    await this.attempt(JSON.stringify(action), () => act(action), done);
  }

  /**
   * `send`, with a question that also says what the action would do to the heroes.
   * @param {Action} action
   * @param {string} done
   * @param {{title: string, text?: string, yes: string}} question
   */
  async sendWithNumbers(action, done, question) {
    if (this.#underWay.has(JSON.stringify(action))) return;
    let numbers;
    // One at a time: with two questions stacked, a yes to the upper would make the lower's numbers false.
    await this.attempt("preview", async () => (numbers = consequences(this, await getPreview(action))));
    if (numbers === undefined || this.signal.aborted) return;
    const text = `${question.text ?? ""} ${numbers}`.trim() || "No hero gains or loses anything.";
    await this.send(action, done, { ...question, text });
  }

  /** @param {number | null} id */
  hero(id) {
    return this.view.heroes.find((hero) => hero.id === id);
  }

  /** @param {number[]} ids */
  beasts(ids) {
    return ids.flatMap((id) => this.view.beasts.find((beast) => beast.id === id) ?? []);
  }
}
