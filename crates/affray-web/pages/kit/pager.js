// The buttons under a list that comes a page at a time.

import { h } from "./dom.js";
import { icon } from "./icons.js";

/**
 * @param {string} label What it pages through.
 * @param {{page: number, pages: number}} shown Pages count from 1.
 * @param {(page: number) => unknown} turnTo
 */
export function pager(label, { page, pages }, turnTo) {
  /** @type {(name: import("./icons.js").IconName, text: string, to: number) => HTMLElement} */
  const step = (name, text, to) => {
    const disabled = to === page || to < 1 || to > pages;
    const look = { type: "button", class: "button round small", "aria-label": text, title: text };
    return h("button", { ...look, disabled, onclick: () => turnTo(to) }, icon(name));
  };
  const onchange = (/** @type {Event} */ { target }) => {
    const input = /** @type {HTMLInputElement} */ (target);
    const typed = Number.parseInt(input.value, 10);
    input.value = String(page);
    if (typed) turnTo(Math.min(Math.max(typed, 1), pages));
  };
  const number = h("input", { value: page, inputmode: "numeric", "aria-label": "Page", "data-key": page, onchange });
  return (
    pages > 1 &&
    h(
      "div",
      { class: "pager", role: "group", "aria-label": `Pages of ${label}`, "data-key": "pager" },
      step("first", "First page", 1),
      step("back", "Previous page", page - 1),
      h("span", null, number, `of ${pages}`),
      step("next", "Next page", page + 1),
      step("last", "Last page", pages),
    )
  );
}
