// Draws a beast. Its look gives the character, its hue the colours, and its id the face and build.

import { BEDROOM } from "./art/bedroom.js";
import { face } from "./art/face.js";
import { HOUSEHOLD } from "./art/household.js";
import { OUTDOORS } from "./art/outdoors.js";
import { disc, GOLD, moving, palette, placed, shape, sticker } from "./art/pen.js";

/**
 * @typedef {object} Look
 * @property {number} hue For a beast that has none.
 * @property {[x: number, y: number, tilt: number]} crown Where a boss's crown sits.
 * @property {(paints: ReturnType<typeof palette> & ReturnType<typeof face>) => (SVGElement | SVGElement[])[]} draw
 */

const DRAWINGS = { ...BEDROOM, ...HOUSEHOLD, ...OUTDOORS };

export const LOOKS = "dust dishes laundry sock rubbish toys bed teeth homework weeds bath crumbs pet dragon".split(" ");

/** @param {string} text */
const hash = (text) => [...text].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 65_521, 7);

/** @param {Look["crown"]} place */
const crown = ([x, y, tilt]) =>
  placed(
    `translate(${x} ${y}) rotate(${tilt})`,
    moving(
      "bob",
      0,
      0,
      shape("M-22 2l-6-26 16 11L0-32l12 19 16-11-6 26q-22 6-44 0z", GOLD),
      [-28, 0, 28].map((tip) => disc(tip, tip ? -25 : -32, 4, "#fff6c9", 3)),
      shape("M0-14l6 7-6 7-6-7z", "#ff5470", 2.5),
    ),
  );

/**
 * A square, decorative drawing with the class `beast`. It winces inside an element with the class `is-wincing`.
 * @param {{id: number, look: string, hue?: number | null, is_boss?: boolean}} beast `hue` is in degrees.
 */
export function drawBeast({ id, look, hue, is_boss }) {
  const drawing = DRAWINGS[LOOKS.includes(look) ? look : LOOKS[hash(look) % LOOKS.length]];
  const colours = palette(hue ?? drawing.hue);
  const width = 0.94 + ((id + 3) % 7) * 0.02;
  const element = sticker(
    "beast",
    placed(
      `translate(100 0) scale(${width} 1) translate(-100 0)`,
      moving(
        "breathe",
        100,
        188,
        drawing.draw({ ...colours, ...face(id, colours.dark) }),
        is_boss && crown(drawing.crown),
      ),
    ),
  );
  // Beasts in a list must not blink in unison.
  element.style.setProperty("--offbeat", `${-((id * 0.83) % 5)}s`);
  return element;
}
