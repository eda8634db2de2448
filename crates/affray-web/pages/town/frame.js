// What all the town's pages share: their styles, the sky, and the heading of a place.

import { h, loadStyles } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { muteButton } from "../kit/sound.js";
import { ignoreDoubleTaps } from "../kit/taps.js";
import { drawHorizon } from "./art/landscape.js";

await loadStyles("./town.css", import.meta.url);

/** Gives a page the town's look, by night after dark. @param {HTMLElement} root */
export function dress(root) {
  const hour = new Date().getHours();
  ignoreDoubleTaps(root);
  root.classList.add("town");
  root.classList.toggle("is-night", hour < 6 || hour >= 20);
}

/**
 * A place's building under the sky, with the way back. `greeting` and `body` are the page's to fill.
 * @param {HTMLElement} root
 * @param {{title: string, building: SVGElement, back: string}} place
 * @param {AbortSignal} signal
 */
export function framePlace(root, { title, building, back }, signal) {
  const way = h("a", { class: "button round small", href: back, "aria-label": "Back to Home Town" }, icon("back"));
  const greeting = h("div", { class: "town-bubble", role: "status" });
  const body = h("div", { class: "page" });
  dress(root);
  root.append(
    h(
      "header",
      { class: "town-top" },
      drawHorizon(),
      h("div", { class: "town-bar" }, way, h("h1", { class: "town-title" }, title), muteButton(signal)),
      h("div", { class: "town-front" }, building, greeting),
    ),
    body,
  );
  return { way, greeting, body };
}
