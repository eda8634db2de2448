// The buildings of Home Town, each a sticker of its own.

import {
  bothSides,
  box,
  disc,
  fluff,
  GOLD,
  INK,
  limb,
  line,
  moving,
  oval,
  PINK,
  palette,
  placed,
  shape,
  shine,
  star,
  sticker,
  WHITE,
  WOOD,
} from "../../kit/art/pen.js";

const PLASTER = "#fff1d6";
const TIMBER = "#9a6238";
const STONE = "#e4dcf2";
const RED = "#ff7a70";
/** Lit after dark. */
const GLASS = "var(--glass, #bfe8ff)";

/** @param {import("../../kit/dom.js").Child[]} parts */
const building = (...parts) => sticker("town-art", oval(100, 188, 94, 10, "#33204d26", 0), ...parts);

/** @type {(x: number, y: number, size: number, fill: string) => SVGElement} */
export const heart = (x, y, size, fill) =>
  placed(
    `translate(${x} ${y}) scale(${size})`,
    shape("M0 14C-12 6-16 0-16-5a8.5 8.5 0 0 1 16-4 8.5 8.5 0 0 1 16 4C16 0 12 6 0 14z", fill, 3.5 / size),
  );

/** @type {(x: number, y: number, fill: string) => SVGElement[]} */
const pennant = (x, y, fill) => [
  line(`M${x} ${y}v-30`),
  moving("wag", x, y - 22, shape(`M${x} ${y - 30}l24 7-24 9z`, fill, 3)),
];

/** @type {(x: number, y: number) => SVGElement[]} */
const pane = (x, y) => [box(x, y, 26, 28, 6, GLASS), line(`M${x + 13} ${y}v28M${x} ${y + 14}h26`, INK, 2.5)];

export const drawQuestHall = () =>
  building(
    moving("rise", 150, 20, disc(150, 20, 8, WHITE, 0), disc(160, 6, 6, WHITE, 0), disc(153, -6, 4, WHITE, 0)),
    box(138, 36, 22, 44, 3, "#d9a07a"),
    box(134, 31, 30, 11, 4, STONE),
    box(24, 98, 152, 88, 4, PLASTER),
    line("M33 104v80M167 104v80M104 104v80", TIMBER, 5),
    shape("M8 108Q30 84 40 52h120q10 32 32 56z", RED),
    line(
      "M34 76q9 9 18 0 9 9 18 0M130 76q9 9 18 0 9 9 18 0M26 93q9 9 18 0 9 9 18 0M138 93q9 9 18 0 9 9 18 0",
      "#d4525a",
      3,
    ),
    shape("M66 108V62l34-32 34 32v46z", PLASTER),
    limb("M60 66l40-39 40 39", "#d4525a", 7),
    shape("M82 60h36v18q0 14-18 21-18-7-18-21z", "#6cc8ff", 3.5),
    shape(star(100, 77, 12, 5.5, 5), GOLD, 2.5),
    shape("M114 186v-42a22 22 0 0 1 44 0v42z", WOOD),
    line("M129 126v58M143 126v58", TIMBER, 2.5),
    disc(150, 158, 3.5, GOLD, 2),
    box(30, 118, 70, 52, 5, WOOD),
    moving(
      "sway",
      50,
      124,
      shape("M38 124h24v36l-6-3-6 3-6-3-6 3z", WHITE, 2.5),
      line("M50 132v11M50 150v.1", "#e0434f", 4.5),
    ),
    moving("wag", 81, 126, shape("M69 126h24v30H69z", "#ffeaa8", 2.5), line("M75 135h12M75 142h12M75 149h7", INK, 2)),
  );

/** @param {number} [hue] */
export function drawTemple(hue = 268) {
  const { main, dark, light } = palette(hue);
  return building(
    bothSides(() => [
      pennant(24, 62, GOLD),
      box(10, 92, 28, 78, 3, light),
      shape("M4 94l20-36 20 36z", dark),
      shape("M19 124v-10a5 5 0 0 1 10 0v10z", GLASS, 2.5),
    ]),
    shape("M54 76C48 40 84 36 100 16c16 20 52 24 46 60z", main),
    shine("M66 58q3-10 14-16"),
    moving("bob", 100, 10, shape(star(100, 8, 13, 6, 5), GOLD, 3)),
    box(42, 96, 116, 72, 0, dark),
    shape("M78 168v-36a22 22 0 0 1 44 0v36z", "#221538"),
    moving(
      "blink",
      100,
      138,
      bothSides(() => [oval(91, 138, 5.5, 7, GOLD, 0), moving("glance", 91, 138, disc(91, 139, 2.6, INK, 0))]),
    ),
    bothSides(() => [box(48, 100, 18, 66, 2, WHITE), line("M57 110v46", STONE, 3)]),
    shape("M34 102V90l66-30 66 30v12z", WHITE),
    shape("M100 72l10 11-10 11-10-11z", "#6cc8ff", 3),
    box(20, 164, 160, 12, 3, STONE),
    box(6, 175, 188, 13, 3, WHITE),
  );
}

export const drawHospital = () =>
  building(
    box(16, 100, 168, 86, 4, WHITE),
    shape("M6 106l16-36h156l16 36z", "#5fd4c4"),
    line("M26 88h30M144 88h30", "#ffffff90", 4),
    box(64, 52, 72, 134, 4, WHITE),
    shape("M54 58Q62 20 100 18q38 2 46 40z", "#5fd4c4"),
    shine("M72 44q5-11 17-15"),
    disc(100, 14, 6, GOLD, 3),
    disc(100, 90, 25, "#ffdcd6", 3),
    moving("bob", 100, 92, heart(100, 92, 1.05, "#ff5470")),
    shape("M79 186v-40a21 21 0 0 1 42 0v40z", GLASS),
    line("M100 126v60M94 156v8M106 156v8", INK, 3),
    bothSides(() => [
      pane(27, 120),
      disc(30, 151, 5, PINK, 2),
      disc(40, 149, 5, GOLD, 2),
      disc(50, 151, 5, PINK, 2),
      box(23, 153, 34, 10, 3, WOOD),
    ]),
  );

const shopCat = () => [
  oval(100, 152, 20, 16, "#ffb35c", 3),
  moving(
    "sway",
    100,
    146,
    shape("M80 126l1-20 13 9h12l13-9 1 20c5 24-45 24-40 0z", "#ffb35c", 3),
    moving("blink", 100, 128, disc(91, 128, 2.8, INK, 0), disc(109, 128, 2.8, INK, 0)),
    line("M94 135q3 4 6-1 3 5 6 1M82 133l-9-1M118 133l9-1", INK, 2),
  ),
];

export const drawShop = () =>
  building(
    box(24, 76, 152, 110, 4, "#ffeaa8"),
    box(36, 92, 128, 62, 4, "#8a5a8f"),
    shopCat(),
    box(43, 130, 25, 23, 3, "#6cc8ff"),
    line("M55 131v21", WHITE, 4),
    line("M146 152v-18", INK, 3),
    disc(146, 126, 11, PINK, 3),
    line("M146 126q5-1 3-5", WHITE, 2.5),
    box(24, 158, 152, 28, 3, WOOD),
    line("M62 162v22M100 162v22M138 162v22", TIMBER, 2.5),
    box(16, 150, 168, 12, 5, "#e8b57d"),
    [0, 1, 2, 3, 4, 5].map((stripe) =>
      shape(`M${28 + stripe * 24} 50h24L${40 + stripe * 30} 88a15 13 0 0 1-30 0z`, stripe % 2 ? WHITE : "#ff8fc0", 3.5),
    ),
    moving(
      "bob",
      100,
      34,
      disc(100, 34, 23, GOLD),
      disc(100, 34, 15, "#ffeaa8", 2.5),
      shape("M100 25l7 9-7 9-7-9z", GOLD, 2.5),
    ),
  );

export const drawBushes = () =>
  building(
    moving("sway", 52, 186, shape(fluff(52, 150, 38, 32, 8), "#3fae6a")),
    moving("sway", 150, 186, shape(fluff(150, 148, 38, 34, 8), "#3fae6a")),
    moving(
      "breathe",
      100,
      188,
      shape(fluff(100, 146, 50, 38, 10), "#62d68a"),
      line("M76 128q5 6 11 1M112 162q6 6 12 0M108 122q5 5 10 0", "#2f9257", 3),
      [
        [72, 156],
        [128, 140],
        [94, 168],
        [34, 146],
        [168, 138],
        [164, 162],
      ].map(([x, y]) => disc(x, y, 5, "#ff5470", 2.5)),
    ),
  );

export const drawTower = () =>
  sticker(
    "town-art",
    pennant(100, 30, RED),
    shape("M66 188l7-106h54l7 106z", STONE),
    line("M76 132h14M110 142h16M112 122h10", "#b7a9d1", 4),
    shape("M56 88Q86 62 100 24q14 38 44 64z", "#7d8cf0"),
    disc(100, 108, 10, GLASS),
    shape("M84 188v-20a16 16 0 0 1 32 0v20z", WOOD),
    disc(100, 168, 4, INK, 0),
    line("M100 168v10", INK, 4),
  );
