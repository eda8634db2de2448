// One piece of long work on the page: its progress, a way to stop it, and then its report.

import { ApiError } from "../api.js";
import { download, fill, h } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { reportElement } from "./report.js";

/** @import {Bench} from "./bench.js" */
/** @import {Answer, Progress, Study} from "./types.js" */

/** @param {number} number */
export const count = (number) => number.toLocaleString("en");

/** Why something was refused, without the places in files that the page made up. @param {ApiError} error */
export const inWords = ({ message, diagnostics }) =>
  diagnostics?.map((own) => (own.path ? `${own.path}: ${own.message}` : own.message)).join("\n") || message;

export class Work {
  #bench;
  #status = h("div", { class: "bench-status row" });
  #report = h("div");
  #running = new AbortController();
  element = h("section", { class: "stack bench-work" }, this.#status, this.#report);

  /** @param {Bench} bench @param {AbortSignal} signal */
  constructor(bench, signal) {
    this.#bench = bench;
    signal.addEventListener("abort", () => this.stop());
  }

  /** The report stays, and is marked as out of date. */
  stop() {
    this.#running.abort();
    this.#report.classList.add("is-stale");
    this.element.ariaBusy = "false";
    fill(this.#status);
  }

  /**
   * In the place of what it was doing.
   * @param {string | object} question
   * @param {Study} of
   * @param {(answer: Answer, report: HTMLElement) => void} [onAnswer]
   */
  async run(question, of, onAnswer) {
    this.stop();
    this.#running = new AbortController();
    const { signal } = this.#running;
    const again = h(
      "button",
      { class: "button small primary", onclick: () => this.run(question, of, onAnswer) },
      "Run again",
    );
    const halt = () => {
      this.stop();
      fill(this.#status, h("p", { class: "grow", role: "status" }, "Stopped."), again);
      again.focus();
    };
    const [meter, words] = [
      h("progress", { class: "grow", "aria-label": "Progress" }),
      h("span", { class: "hint" }, "Starting"),
    ];
    const onProgress = (/** @type {Progress} */ { battles, planned }) => {
      if (planned) meter.value = battles / planned;
      words.textContent = planned ? `${count(battles)} of ${count(planned)}` : `${count(battles)} battles so far`;
    };
    this.element.ariaBusy = "true";
    fill(this.#status, meter, words, h("button", { class: "button small danger", onclick: halt }, "Stop"));
    try {
      const answer = await this.#bench.study(question, of, { signal, onProgress });
      signal.throwIfAborted();
      const report = reportElement(answer.report);
      const save = () => download(`${typeof question === "string" ? question : "tuning"}.html`, answer.report);
      fill(this.#status);
      fill(
        this.#report,
        report,
        h("button", { class: "button small", onclick: save }, icon("download"), "Save this report"),
      );
      this.#report.className = "panel bench-paper";
      onAnswer?.(answer, report);
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof ApiError)) throw error;
      fill(this.#status, h("p", { class: "grow error", role: "alert" }, inWords(error)), again);
    } finally {
      if (!signal.aborted) this.element.ariaBusy = "false";
    }
  }
}
