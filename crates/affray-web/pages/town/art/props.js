// Things that stand about in the town's places.

import {
  bothSides,
  box,
  disc,
  GOLD,
  INK,
  limb,
  line,
  moving,
  oval,
  palette,
  placed,
  STEEL,
  shape,
  shine,
  star,
  sticker,
  WHITE,
  WOOD,
} from "../../kit/art/pen.js";
import { heart } from "./buildings.js";

/** @param {import("../../kit/dom.js").Child[]} parts */
const prop = (...parts) => sticker("town-art", ...parts);

/** @type {(x: number, y: number, size: number) => SVGElement} */
const glint = (x, y, size) => moving("bob", x, y, shape(star(x, y, size, size / 3, 4), WHITE, 3));

export const drawTrophy = () =>
  prop(
    bothSides(() => limb("M58 50H30c0 32 14 46 38 48", GOLD, 8)),
    box(88, 118, 24, 42, 4, GOLD),
    shape("M54 30h92v46c0 68-92 68-92 0z", GOLD),
    shine("M68 46v32"),
    shape(star(102, 74, 24, 11, 5), WHITE, 3),
    box(58, 156, 84, 30, 8, WOOD),
    glint(168, 128, 15),
    glint(28, 136, 11),
  );

export const drawChest = () =>
  prop(
    shape("M38 104L48 50q52-20 104 0l10 54z", "#9a6238"),
    [
      [62, 102],
      [138, 102],
      [84, 92],
      [118, 90],
      [100, 100],
    ].map(([x, y]) => disc(x, y, 17, GOLD)),
    box(32, 106, 136, 68, 10, WOOD),
    bothSides(() => box(48, 106, 15, 68, 0, GOLD)),
    box(87, 106, 26, 32, 8, GOLD),
    disc(100, 122, 4, INK, 0),
    glint(26, 62, 17),
    glint(172, 44, 13),
  );

export const drawFootprints = () =>
  prop(
    [
      [74, 132, -10],
      [126, 78, 10],
    ].map(([x, y, tilt]) =>
      placed(
        `translate(${x} ${y}) rotate(${tilt})`,
        oval(0, -12, 17, 25, "#33204d55", 0),
        oval(0, 30, 13, 12, "#33204d55", 0),
      ),
    ),
  );

export const drawTorch = () =>
  prop(
    disc(100, 76, 74, "#ffc93c26", 0),
    moving(
      "wag",
      100,
      110,
      shape("M100 8c10 34 40 42 38 72-2 42-74 42-76 0 0-16 8-22 14-34l10 12q12-20 14-50z", "#ff9440"),
      shape("M100 62c26 26 20 44 0 44s-26-18 0-44z", GOLD, 0),
    ),
    shape("M82 122h36l-10 68H92z", WOOD),
    box(66, 106, 68, 20, 8, STEEL),
  );

export const drawTonic = () =>
  prop(
    moving(
      "rise",
      140,
      40,
      disc(142, 50, 8, "#d6efff", 3),
      disc(158, 28, 5, "#d6efff", 3),
      disc(56, 40, 6, "#d6efff", 3),
    ),
    box(84, 14, 32, 28, 6, WOOD),
    shape("M82 42v32a58 58 0 1 0 36 0V42z", "#d6efff"),
    shape("M52 116q24-12 48 0t48 0a50 50 0 1 1-96 0z", "#62d68a", 0),
    box(74, 36, 52, 13, 6, WHITE),
    shine("M62 104q6-12 18-17"),
    moving("bob", 100, 146, heart(100, 146, 1.25, "#ff5470")),
  );

export const drawBill = () =>
  prop(
    placed(
      "rotate(-6 100 100)",
      shape("M44 16h112v168l-14-10-14 10-14-10-14 10-14-10-14 10-14-10-14 10z", WHITE),
      heart(100, 52, 1.2, "#ff5470"),
      line("M62 92h50M128 92h10M62 114h40M128 114h10M62 142h76", INK, 5),
    ),
    disc(156, 160, 26, GOLD),
    shape("M156 147l10 13-10 13-10-13z", "#ffeaa8", 3),
  );

export const drawBench = () =>
  prop(
    moving("breathe", 164, 36, shape(star(164, 36, 32, 22, 10), "#ffeaa8", 0), disc(164, 36, 18, GOLD, 3)),
    oval(100, 186, 94, 11, "#a5e57f", 0),
    bothSides(() => box(28, 84, 12, 102, 4, "#65537d")),
    box(14, 90, 172, 19, 7, WOOD),
    box(14, 116, 172, 19, 7, WOOD),
    box(6, 146, 188, 17, 7, "#e8b57d"),
  );

/** @type {((paints: ReturnType<typeof palette>) => [top: number, ...parts: SVGElement[]])[]} */
const WRAPPINGS = [
  ({ main, dark, accent }) => [
    70,
    box(42, 92, 116, 94, 8, main),
    box(32, 70, 136, 30, 8, dark),
    box(88, 70, 24, 116, 0, accent),
  ],
  ({ main, light, accent }) => [
    68,
    disc(100, 127, 59, main),
    ...[
      [66, 112],
      [74, 154],
      [130, 104],
      [134, 146],
    ].map(([x, y]) => disc(x, y, 8, light, 0)),
    shape("M90 69q-6 58 0 116h20q6-58 0-116z", accent),
  ],
  ({ main, light, accent }) => [
    56,
    box(58, 56, 84, 130, 8, main),
    line("M64 90l72-20M64 176l72-20", light, 7),
    box(58, 112, 84, 20, 0, accent),
    box(90, 56, 20, 130, 0, accent),
  ],
  ({ main, light }) => [
    76,
    shape("M84 80L66 44q34 12 68 0l-18 36c60 40 66 106-16 106S24 120 84 80z", main),
    shape(star(100, 142, 26, 12, 5), light, 3),
  ],
];

/** A prize's wrapping, which its id picks. @param {number} id */
export function drawPresent(id) {
  const paints = palette((id * 83 + 260) % 360);
  const [top, ...parts] = WRAPPINGS[id % WRAPPINGS.length](paints);
  const loop = () => shape(`M100 ${top}c-14-44-58-30-40-6q12 10 40 6z`, paints.accent);
  return prop(
    parts,
    moving("wag", 100, top, bothSides(loop), disc(100, top - 2, 10, paints.accent)),
    glint(174, 52, 13),
  );
}
