// The land under the buildings, and the sky over it. Both run far past their frame, to fill a wide window.

import {
  disc,
  fluff,
  GOLD,
  INK,
  limb,
  line,
  moving,
  oval,
  PINK,
  placed,
  shape,
  star,
  WHITE,
  WOOD,
} from "../../kit/art/pen.js";
import { svg } from "../../kit/dom.js";

/** @import {Child} from "../../kit/dom.js" */

const [FAR, HILL, GRASS, LEAVES, ROAD] = ["far", "hill", "grass", "leaves", "road"].map((name) => `var(--${name})`);
const RIBBONS = [PINK, GOLD, "#6cc8ff", "#c3a1ff"];

/** @param {string} name @param {number} height @param {Child[]} parts */
const scenery = (name, height, ...parts) =>
  svg(
    "svg",
    {
      class: `town-scenery ${name}`,
      viewBox: `0 0 390 ${height}`,
      "aria-hidden": true,
      fill: "none",
      stroke: INK,
      "stroke-width": 3,
      "stroke-linejoin": "round",
      "stroke-linecap": "round",
    },
    ...parts,
  );

/** @param {string} name @param {number} delay In seconds. @param {Child[]} parts */
const animated = (name, delay, ...parts) =>
  svg("g", { class: `town-${name}`, style: { "animation-delay": `${-delay}s` } }, ...parts);

/** @type {(x: number, y: number, size: number, ...parts: Child[]) => SVGElement} */
const at = (x, y, size, ...parts) => placed(`translate(${x} ${y}) scale(${size})`, ...parts);

/** Rolling land whose crests are 520 apart. @type {(x: number, y: number, rise: number) => string} */
const ridge = (x, y, rise) => `M${x - 2210} ${y}q130 ${-rise} 260 0${"t260 0".repeat(17)}v1500h-4680z`;

/** @type {(x: number, y: number, size: number) => SVGElement} */
const cloud = (x, y, size) =>
  at(
    x,
    y,
    size,
    animated(
      "drift",
      Math.abs(x) / 9,
      shape("M-30 10a11 11 0 0 1 2-22 17 17 0 0 1 32-6 13 13 0 0 1 22 8 10 10 0 0 1 2 20z", "var(--cloud)", 0),
    ),
  );

/** @type {(x: number, y: number, size: number) => SVGElement} */
const tree = (x, y, size) =>
  at(
    x,
    y,
    size,
    limb("M0 0v-24", WOOD, 3),
    moving("sway", 0, 0, shape(fluff(0, -36, 18, 17, 7), LEAVES), disc(-7, -40, 3, PINK, 0), disc(8, -31, 3, PINK, 0)),
  );

/** @type {(x: number, y: number, size: number) => SVGElement} */
const fir = (x, y, size) => at(x, y, size, line("M0 0v-10"), shape("M-16-8l9-16h-5L0-48l12 24H7l9 16z", LEAVES));

/** @type {(spot: number[], index: number) => SVGElement} */
const flower = ([x, y], index) =>
  at(
    x,
    y,
    1,
    line("M0 0v-8M8 1l2-6M-8 1l-2-5", LEAVES, 2),
    shape(fluff(0, -11, 4, 4, 5), [WHITE, PINK, "#c3a1ff"][index % 3], 1.5),
    disc(0, -11, 1.8, GOLD, 0),
  );

/** @type {(x: number, y: number, colour: string) => SVGElement} */
const butterfly = (x, y, colour) =>
  at(
    x,
    y,
    1,
    animated(
      "flit",
      x / 30,
      animated("flap", 0, shape("M0 0C-12-14-14 2-4 2-10 10 0 10 0 0 0 10 10 10 4 2 14 2 12-14 0 0z", colour, 1.5)),
    ),
  );

/** @type {(x: number, y: number) => SVGElement} */
const windmill = (x, y) =>
  at(
    x,
    y,
    1,
    shape("M-13 0l4-36H9l4 36z", "#fff1d6", 2.5),
    shape("M-12-35L0-50l12 15z", "#ff7a70", 2.5),
    at(
      0,
      -34,
      1,
      animated(
        "spin",
        0,
        [20, 110, 200, 290].map((turn) => placed(`rotate(${turn})`, shape("M0 0v-28h9v20H0", WHITE, 2))),
      ),
      disc(0, 0, 3, GOLD, 2),
    ),
  );

/** @param {number} x @param {number} y Of the sun or the moon. */
const sky = (x, y) => [
  animated(
    "by-day",
    0,
    at(
      x,
      y,
      1,
      animated("spin", 0, shape(star(0, 0, 34, 25, 12), "#ffeaa8", 0)),
      disc(0, 0, 20, GOLD, 2.5),
      line("M-8-4v2M8-4v2M-6 6q6 6 12 0", INK, 2.5),
    ),
  ),
  animated(
    "by-night",
    0,
    at(x, y, 1, shape("M4-22a22 22 0 1 0 18 28A18 18 0 0 1 4-22z", "#ffeaa8", 2.5)),
    Array.from({ length: 70 }, (_, index) =>
      animated(
        "twinkle",
        index * 0.7,
        shape(star(((index * 137) % 1400) - 500, 80 - ((index * index * 53) % 241), 5, 1.8, 4), "#ffeaa8", 0),
      ),
    ),
  ),
  [
    [-420, 10, 1.3],
    [-170, 40, 1],
    [120, 22, 0.8],
    [300, 4, 1],
    [540, 40, 1.2],
    [800, 0, 1],
  ].map(([x, y, size]) => cloud(x, y, size)),
];

const bunting = () => [
  line("M128 226q67 34 134 0", INK, 2),
  [0.14, 0.28, 0.42, 0.57, 0.72, 0.86].map((along, index) =>
    at(
      128 + 134 * along,
      226 + 68 * along * (1 - along),
      1,
      moving("wag", 0, 0, shape("M-6 0H6L0 13z", RIBBONS[index % 4], 2)),
    ),
  ),
];

const pond = () => [
  oval(0, 0, 52, 17, "#6cc8ff"),
  line("M-36 2q5 3 10 0M20 7q5 3 10 0", WHITE, 2),
  animated(
    "paddle",
    0,
    shape("M-12-8q6 4 12 1h9q2 11-10 11T-12-8z", GOLD, 2),
    shape("M11-15l7 2-7 3z", "#ff9440", 1.5),
    disc(6, -12, 6, GOLD, 2),
    disc(8, -13, 1.2, INK, 0),
  ),
];

const ROADS =
  "M195 170C170 230 215 270 195 340S215 470 190 560s10 200 0 900M195 330Q140 346 92 312M195 330q56 16 106-16M198 470q-54 26-108 4";

export const drawLandscape = () =>
  scenery(
    "town-land",
    540,
    sky(42, 38),
    shape(ridge(-10, 125, 70), FAR, 0),
    shape(ridge(360, 128, 64), FAR, 0),
    windmill(52, 142),
    shape(ridge(195, 168, 100), HILL),
    [
      [100, 156, 0.8],
      [292, 156, 0.8],
      [312, 170, 0.62],
      [-260, 140, 1],
      [660, 140, 1],
      [700, 134, 0.8],
    ].map(([x, y, size]) => fir(x, y, size)),
    shape(ridge(-20, 222, 22), GRASS),
    line(ROADS, INK, 40),
    line(ROADS, ROAD, 34),
    oval(195, 338, 52, 27, ROAD, 0),
    [
      [188, 214],
      [198, 268],
      [168, 340],
      [226, 338],
      [198, 410],
      [206, 452],
      [150, 482],
      [192, 520],
    ].map(([x, y]) => oval(x, y, 6, 3, "#33204d1f", 0)),
    bunting(),
    [
      [6, 236, 1],
      [386, 232, 1],
      [-70, 330, 1.5],
      [-190, 440, 1.7],
      [-330, 300, 1.3],
      [-520, 420, 1.6],
      [470, 320, 1.5],
      [590, 450, 1.7],
      [720, 310, 1.3],
    ].map(([x, y, size]) => tree(x, y, size)),
    [
      [20, 366],
      [250, 384],
      [372, 372],
      [240, 520],
      [24, 530],
      [150, 532],
      [366, 528],
      [-60, 480],
      [-250, 360],
      [450, 470],
      [540, 380],
    ].map(flower),
    at(-110, 510, 1.3, pond()),
    at(310, 378, 0.75, pond()),
    butterfly(150, 380, GOLD),
    butterfly(340, 186, PINK),
  );

/** A strip of sky and hills for the top of a page. */
export const drawHorizon = () =>
  scenery(
    "town-horizon",
    170,
    sky(620, 84),
    shape(ridge(330, 128, 60), FAR, 0),
    [
      [-90, 150, 1.1],
      [520, 150, 1.2],
      [-300, 150, 1.2],
      [700, 150, 1],
    ].map(([x, y, size]) => tree(x, y, size)),
    shape(ridge(70, 146, 16), GRASS),
  );
