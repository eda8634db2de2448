// A box that types lines out and holds the menu. One tap finishes a line, and the next moves on.

import { fill, h } from "./dom.js";
import { icon } from "./icons.js";
import { isMotionReduced } from "./preferences.js";
import { playSound } from "./sound.js";

const LETTER_MS = 22;
const LINGER_MS = 900;
const LINGER_MS_PER_LETTER = 18;
/** A finger still tapping through lines must not press the menu that takes their place. */
const MENU_GUARD_MS = 350;
const LOG_LINES = 30;

/**
 * @template T
 * @typedef {{value: T, label: string, icon?: import("./icons.js").IconName, style?: string, isDisabled?: boolean}} Choice
 *   `style` holds button classes, and `wide` for a row of its own.
 */

export class MessageBox {
  #text = h("div", { class: "message-text", "aria-hidden": true });
  #next = h("button", { class: "message-next", "aria-label": "Continue" }, h("span", null, "Tap", icon("down")));
  #menu = h("div", { class: "message-menu", role: "group" });
  /** Screen readers get each line whole and in order, however fast the box moves on. */
  #log = h("div", { class: "visually-hidden", role: "log" });
  element = h(
    "section",
    { class: "message-box panel", "aria-label": "Messages" },
    this.#text,
    this.#next,
    this.#menu,
    this.#log,
  );
  /** @type {(() => void) | undefined} */
  #onTap;
  #signal;

  /** @param {AbortSignal} signal Once it aborts, whatever is awaited here rejects. */
  constructor(signal) {
    this.#signal = signal;
    this.#next.addEventListener("click", () => this.tap());
    this.clear();
  }

  tap() {
    this.#onTap?.();
  }

  /** @param {string} [text] Stands in it until the next line or menu. */
  clear(text) {
    fill(this.#text, text && h("p", null, text));
    this.#setMode("line");
  }

  /**
   * Types a line. Resolves to true once it has been passed, or to false if `until` aborts first.
   * @param {string} text
   * @param {{waits?: boolean, appends?: boolean, until?: AbortSignal}} [options] A line that `waits` needs a tap;
   *   any other moves on by itself. One that `appends` goes under the line before.
   */
  async say(text, { waits = false, appends = false, until } = {}) {
    const letters = Array.from(new Intl.Segmenter().segment(text), ({ segment }) => segment);
    // The rest is laid out unseen, so that no word jumps to the next row as it is typed.
    const [typed, rest] = [h("span"), h("span", { class: "untyped" })];
    fill(this.#text, appends && this.#text.lastChild, h("p", null, typed, rest));
    this.#text.style.setProperty("--letters", String((this.#text.textContent ?? "").length + letters.length));
    this.#setMode("line");
    this.#announce(text);
    this.#next.focus({ preventScroll: true });

    const start = performance.now();
    let timer = 0;
    const passed = await this.#wait(until, (finish) => {
      const typeTo = (/** @type {number} */ count) => {
        clearTimeout(timer);
        typed.textContent = letters.slice(0, count).join("");
        rest.textContent = letters.slice(count).join("");
        if (count < letters.length) {
          playSound("type");
          this.#onTap = () => typeTo(letters.length);
          // By the time passed, so that a slow phone types as fast as a quick one.
          timer = setTimeout(() => typeTo(Math.ceil((performance.now() - start) / LETTER_MS)), LETTER_MS * 2);
          return;
        }
        this.#onTap = () => finish(true);
        if (waits) this.#setMode("waiting");
        else timer = setTimeout(finish, LINGER_MS + letters.length * LINGER_MS_PER_LETTER, true);
      };
      typeTo(isMotionReduced() ? letters.length : 0);
    }).finally(() => clearTimeout(timer));
    this.#setMode("line");
    return passed === true;
  }

  /**
   * Shows a menu under a prompt. Resolves to the choice, or to undefined if `until` aborts first.
   * @template T
   * @param {string} prompt
   * @param {Choice<T>[]} choices
   * @param {AbortSignal} [until]
   * @returns {Promise<T | undefined>}
   */
  offer(prompt, choices, until) {
    return this.#wait(until, (finish) => {
      const buttons = choices.map(({ value, label, style, isDisabled, icon: name }) => {
        const onclick = () => finish(value);
        return h("button", { class: ["button", style], disabled: isDisabled, onclick }, name && icon(name), label);
      });
      fill(this.#text, h("p", null, prompt));
      fill(this.#menu, buttons);
      this.#menu.setAttribute("aria-label", prompt);
      this.#setMode("menu");
      buttons[0].focus({ preventScroll: true });
      for (const button of buttons) {
        button.style.pointerEvents = "none";
        button.addEventListener("click", () => playSound("tap"));
        setTimeout(() => button.style.removeProperty("pointer-events"), MENU_GUARD_MS);
      }
    });
  }

  /**
   * @param {AbortSignal | undefined} until
   * @param {(finish: (value: unknown) => void) => void} begin
   * @returns {Promise<any>}
   */
  async #wait(until, begin) {
    const over = new AbortController();
    const value = await new Promise((finish) => {
      for (const signal of [this.#signal, until]) {
        if (signal?.aborted) return finish(undefined);
        signal?.addEventListener("abort", () => finish(undefined), { signal: over.signal });
      }
      begin(finish);
    });
    over.abort();
    this.#onTap = undefined;
    this.#signal.throwIfAborted();
    return value;
  }

  /** @param {"line" | "waiting" | "menu"} mode */
  #setMode(mode) {
    this.element.dataset.mode = mode;
    this.#menu.hidden = mode !== "menu";
    this.#next.hidden = mode === "menu";
    // With large text the screen scrolls, and a new prompt must be read from its start.
    if (mode === "menu") this.element.scrollIntoView({ block: "nearest" });
  }

  /** @param {string} text */
  #announce(text) {
    this.#log.append(h("p", null, text));
    if (this.#log.children.length > LOG_LINES) this.#log.firstChild?.remove();
  }
}
