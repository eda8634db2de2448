// The title screen that set-up, pairing and the hero picker stand on.

import { drawBeast } from "../kit/beasts.js";
import { fill, h } from "../kit/dom.js";
import { drawHero } from "../kit/heroes.js";
import { drawHorizon } from "./art/landscape.js";
import { dress } from "./frame.js";

/** Gives the element under the title, to fill. @param {HTMLElement} root */
export function framePorch(root) {
  const body = h("div", { class: "page" });
  const letters = [..."Affray"].map((letter, index) => h("span", { style: { "--index": index } }, letter));
  dress(root);
  fill(
    root,
    h(
      "header",
      { class: "town-top" },
      drawHorizon(),
      h("p", { class: "town-logo", role: "img", "aria-label": "Affray" }, letters),
      h(
        "div",
        { class: "town-parade" },
        drawBeast({ id: 8, look: "sock" }),
        drawBeast({ id: 3, look: "dishes" }),
        drawHero({ class: "knight", hue: 210 }),
        drawBeast({ id: 7, look: "dust" }),
        drawBeast({ id: 4, look: "toys" }),
      ),
    ),
    body,
  );
  return body;
}

/** How a device is let in. */
export const pairingSteps = () =>
  h(
    "ol",
    { class: "town-steps" },
    h("li", null, "Find your Game Master: the grown-up who runs the game."),
    h("li", null, "They invite a device from the Game Master's page."),
    h("li", null, "Scan the square code with this device's camera, or open its link here."),
  );
