import { h } from "./dom.js";
import { tween } from "./feedback.js";

const ROLL_MS = 900;

/** A number on wheels that roll to each new value. It is only a picture, so put the value in words beside it. */
export class Odometer {
  element = h("span", { class: "odometer", "aria-hidden": true });
  /** Units first. @type {HTMLElement[]} */
  #wheels = [];
  #shown = 0;
  #rolls = 0;

  /** @param {number} value @param {number} max Decides how many wheels there are. */
  set(value, max) {
    const from = this.#wheels.length ? this.#shown : value;
    const digits = Math.max(3, String(max).length);
    while (this.#wheels.length < digits) {
      const wheel = h("span", null, [..."01234567890"].join("\n"));
      this.#wheels.push(wheel);
      this.element.prepend(h("span", null, wheel));
    }
    this.element.style.setProperty("--wheels", String(digits));
    const roll = ++this.#rolls;
    tween(ROLL_MS, (share) => {
      if (roll === this.#rolls) this.#turnTo(from + (value - from) * share);
    });
  }

  /** @param {number} value */
  #turnTo(value) {
    this.#shown = value;
    for (const [place, wheel] of this.#wheels.entries()) {
      const unit = 10 ** place;
      // A wheel moves only while all those to its right pass from 9 to 0.
      const carry = Math.max(0, (value % unit) - (unit - 1));
      wheel.style.setProperty("--turn", String((Math.floor(value / unit) % 10) + carry));
    }
  }
}
