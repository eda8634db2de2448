// Beasts' faces. A beast's id chooses among them, so that two with one look are still two characters.

import { svg } from "../dom.js";
import { disc, fangs, GULLET, INK, line, moving, oval, PINK, placed, shape, WHITE } from "./pen.js";

/** Each is drawn for eyes at x = -18 and 18. `lid` is how far the eyelids hang, from 0 to 1. */
const MOODS = [
  { sizes: [15, 15], lid: 0, brows: "M-32-22l24 9M32-22L8-13" },
  { sizes: [12, 18], lid: 0, brows: "M-31-17l22 5M8-24q12-8 24 0" },
  { sizes: [15, 15], lid: 1, brows: "M-31-22l22 4M31-22L9-18" },
  { sizes: [18, 13], lid: 0, brows: "M-33-23l25 7M31-21L9-13" },
  { sizes: [16, 16], lid: 0, brows: "M-32-21q16-4 32 8q16-12 32-8" },
];

/** Each is about 50 wide, and hangs from y = 0. */
const MOUTHS = [
  () => [
    shape("M-25 0q25 7 50 0c0 32-50 32-50 0z", GULLET),
    oval(0, 19, 11, 4.5, PINK, 0),
    shape("M-19 2l5 11 6-9zM19 2l-5 11-6-9z", WHITE, 2.5),
  ],
  () => [shape("M-27-2q27 10 54 0c-4 28-50 28-54 0z", WHITE), line("M-21 5l7 9 7-8 7 10 7-10 7 8 7-9", INK, 2.5)],
  () => [
    shape("M-24 0q24 5 48-3c2 26-44 30-48 3z", GULLET),
    shape("M-4 12q11-5 20-1c5 24-19 25-20 1z", PINK, 3),
    line("M6 12v9", INK, 2),
    shape("M-15 2v8h9V3z", WHITE, 2.5),
  ],
  () => [
    shape("M-25 17c-2-24 52-24 50 0q0 7-25 5q-25 2-25-5z", GULLET),
    shape("M-20 21l5-13 7 13zM20 21L15 8 8 21z", WHITE, 2.5),
    fangs(-7, 0, 1, 14, 8),
  ],
];

/** Marks on the cheeks, drawn around the eyes' centre. */
const MARKS = [
  () => [-32, 32].map((x) => oval(x, 21, 7, 4.5, "#ff6f9199", 0)),
  () => line("M-35 19v.1M-29 23v.1M-36 26v.1M35 19v.1M29 23v.1M36 26v.1", "#33204d90", 3),
  () =>
    placed("translate(33 22) rotate(-30)", shape("M-10-4h20v8h-20z", "#ffdcb0", 2), line("M-3-3v6M3-3v6", INK, 1.5)),
];

/** @param {number} id @param {string} lidColour */
export function face(id, lidColour) {
  // 5, 4 and 3 share no factor, so sixty ids in a row get sixty faces.
  const { sizes, lid, brows } = MOODS[id % MOODS.length];

  /** @param {number} radius @param {number} side */
  const eye = (radius, side) => {
    const x = side ? 18 : -18;
    return svg(
      "g",
      null,
      disc(x, 0, radius, WHITE, 3.5),
      moving("glance", 0, 0, disc(x * 0.86, 3, radius * 0.46, INK, 0), disc(x * 0.86 + 2.5, 0.5, 2.4, WHITE, 0)),
      lid > 0 && shape(`M${x - radius}-2a${radius} ${radius - 2} 0 0 1 ${radius * 2} 0z`, lidColour, 3.5),
    );
  };

  return {
    /** @type {(x: number, y: number, scale?: number) => SVGElement} */
    eyes: (x, y, scale = 1) =>
      placed(
        `translate(${x} ${y}) scale(${scale})`,
        svg("g", { class: "art-eyes" }, moving("blink", 0, 0, sizes.map(eye)), line(brows, INK, 6)),
        svg(
          "g",
          { class: "art-ouch" },
          [-18, 18].map((centre) => disc(centre, 0, 15, WHITE, 3.5)),
          line("M-24-7l12 7-12 7M24-7L12 0l12 7", INK, 4.5),
        ),
      ),
    /** @type {(x: number, y: number, scale?: number) => SVGElement} */
    marks: (x, y, scale = 1) => placed(`translate(${x} ${y}) scale(${scale})`, MARKS[id % MARKS.length]()),
    /** @type {(x: number, y: number, scale?: number) => SVGElement} */
    mouth: (x, y, scale = 1) => placed(`translate(${x} ${y}) scale(${scale})`, MOUTHS[id % MOUTHS.length]()),
  };
}
