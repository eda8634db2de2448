// The battle's text up to the step on show, as the pack's templates tell it.

import { fill, h } from "../kit/dom.js";
import { teamStyle } from "./portraits.js";

/** @import {Match} from "./match.js" */
/** @import {Line, Step} from "./types.js" */

/** Earlier ones are a drag of the timeline away. */
const MOST_STEPS = 80;
const MOST_LINES = 2000;

/** @param {Line} line */
const drawLine = ({ depth, spans }) =>
  h(
    "p",
    { class: depth === 0 ? "is-heading" : null, style: { "--depth": Math.min(4, Math.max(0, depth - 1)) } },
    spans.map(({ text, tone, is_strong, team }) =>
      h(
        is_strong ? "b" : "span",
        {
          class: [tone && `is-${tone}`, team !== undefined && "is-name"],
          style: typeof team === "number" ? teamStyle(team) : null,
        },
        text,
      ),
    ),
  );

/** @param {Step} step @param {number} most Lines past so many are only counted. */
export const drawStep = ({ lines }, most) =>
  h(
    "div",
    { class: "arena-lines" },
    lines.slice(0, most).map(drawLine),
    lines.length > most && h("p", { class: "is-faint" }, `and ${lines.length - most} more`),
  );

export class Log {
  element = h("div", { class: "arena-log", role: "log", "aria-label": "Battle text", tabindex: 0 });
  /** @type {Step | undefined} */
  #last;

  constructor() {
    // The menu and the reasons take their room from it.
    new ResizeObserver(() => this.#toEnd()).observe(this.element);
  }

  /** @param {Match} match */
  draw({ steps, scene: { step } }) {
    const { element } = this;
    if (this.#last === steps[step]) return;
    let room = MOST_LINES;
    const latest = steps.slice(Math.max(0, step + 1 - MOST_STEPS), step + 1);
    const overflow = latest.findLastIndex(({ lines }) => {
      room -= lines.length;
      return room < 0;
    });
    const recent = latest.slice(Math.min(overflow + 1, latest.length - 1));
    // Only a step that follows is read aloud.
    const isNext = step > 0 && this.#last === steps[step - 1];
    element.setAttribute("aria-live", isNext ? "polite" : "off");
    if (isNext) element.append(drawStep(steps[step], MOST_LINES));
    else
      fill(
        element,
        recent.map((one) => drawStep(one, MOST_LINES)),
      );
    while (element.children.length > recent.length) element.firstChild?.remove();
    this.#last = steps[step];
    this.#toEnd();
  }

  #toEnd() {
    this.element.scrollTop = this.element.scrollHeight;
  }
}
