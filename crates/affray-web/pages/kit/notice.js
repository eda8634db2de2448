import { drawBeast } from "./beasts.js";
import { h, setTitle } from "./dom.js";

/**
 * A whole page that says one thing, with a beast for company.
 * @param {{title: string, text: string, look: string}} content
 * @param {HTMLElement[]} ways Buttons and links that lead on.
 */
export function notice({ title, text, look }, ...ways) {
  setTitle(title);
  return h(
    "div",
    { class: "notice" },
    drawBeast({ id: 0, look }),
    h("div", { class: "panel stack" }, h("h1", null, title), h("p", null, text), ways),
  );
}
