// The party's win rate, which follows a number while it is dragged.

import { ApiError } from "../api.js";
import { bar, setBar } from "../kit/bar.js";
import { h } from "../kit/dom.js";
import { count, inWords } from "./work.js";

/** @import {Bench} from "./bench.js" */
/** @import {Study} from "./types.js" */

/** Enough for 3 points either way. */
const BATTLES = 1000;
/** A guess that has taken this long gives way to a newer one. Stopping costs more than waiting for a quick one. */
const PATIENCE_MS = 1500;

/** @param {number} rate */
const percent = (rate) => `${(rate * 100).toFixed(1)}%`;

export class LiveRate {
  #bench;
  #figure = h("output", { "aria-label": "Win rate" }, "…");
  #note = h("p", { class: "hint" });
  #bar = bar({ label: "Wins", value: 0, max: 100 });
  /** The latest question that is not answered yet. @type {Study | null} */
  #wanted = null;
  /** @type {{since: number, stopper: AbortController} | null} */
  #asking = null;
  element = h("div", { class: "bench-rate" }, h("p", null, "The party wins ", this.#figure), this.#bar, this.#note);

  /** @param {Bench} bench @param {AbortSignal} signal */
  constructor(bench, signal) {
    this.#bench = bench;
    signal.addEventListener("abort", () => this.ask(null));
  }

  /** Questions that come faster than their answers are skipped. @param {Study | null} of */
  async ask(of) {
    this.#wanted = of;
    this.element.ariaBusy = String(Boolean(of));
    if (this.#asking) {
      const { since, stopper } = this.#asking;
      const giveUp = () => this.#asking?.stopper === stopper && stopper.abort();
      setTimeout(giveUp, since + PATIENCE_MS - performance.now());
      return;
    }
    while (this.#wanted) {
      const [asked, stopper] = [this.#wanted, new AbortController()];
      this.#asking = { since: performance.now(), stopper };
      try {
        const request = { task: "study", question: "rate", of: { ...asked, battles: BATTLES } };
        const { result } = await this.#bench.quick.ask(request, stopper);
        if (this.#wanted) this.#draw(result);
      } catch (error) {
        if (error instanceof ApiError && this.#wanted) this.#refuse(error);
        else if (!(error instanceof ApiError || error instanceof DOMException)) reportError(error);
      }
      if (this.#wanted === asked) this.#wanted = null;
    }
    this.#asking = null;
    this.element.ariaBusy = "false";
  }

  /** Shows a longer run's in place of any guess. @param {any} result */
  settle(result) {
    this.ask(null);
    this.#draw(result);
  }

  /** @param {{party: {rate: number, low: number, high: number}, battles: number, is_unreliable: boolean}} result */
  #draw({ party: { rate, low, high }, battles, is_unreliable }) {
    this.#figure.textContent = percent(rate);
    setBar(this.#bar, Math.round(rate * 100), 100);
    this.#note.className = is_unreliable ? "error" : "hint";
    const range = `${percent(low)} to ${percent(high)}, from ${count(battles)} battles`;
    this.#note.textContent = is_unreliable ? `Unreliable: see Problems. ${range}` : range;
  }

  /** @param {ApiError} error */
  #refuse(error) {
    this.#figure.textContent = "?";
    this.#note.className = "error";
    this.#note.textContent = inWords(error);
  }
}
