// The beasts of the kitchen and the bathroom.

import {
  bothSides,
  box,
  disc,
  fluff,
  GOLD,
  GREEN,
  INK,
  limb,
  line,
  moving,
  oval,
  placed,
  STEEL,
  shape,
  shine,
  star,
  WHITE,
  WOOD,
} from "./pen.js";

/** @type {(x: number, y: number, radius: number) => SVGElement} */
const bubble = (x, y, radius) =>
  placed(
    `translate(${x} ${y})`,
    disc(0, 0, radius, "#dff4ffcc", 2.5),
    disc(-radius / 3, -radius / 3, radius / 4, "#fff", 0),
  );

/** @type {(x: number, y: number) => SVGElement} */
const fly = (x, y) =>
  moving(
    "buzz",
    x + 6,
    y + 6,
    oval(x - 5, y - 5, 5, 4, WHITE, 2),
    oval(x + 5, y - 5, 5, 4, WHITE, 2),
    disc(x, y, 3, INK),
  );

/** @type {Record<string, import("../beasts.js").Look>} */
export const HOUSEHOLD = {
  dishes: {
    hue: 190,
    crown: [100, 20, 8],
    draw: ({ main, dark, light, accent, third, eyes, mouth, marks }) => [
      moving(
        "wag",
        48,
        140,
        limb("M48 140q-22 2-26-16", dark, 7),
        limb("M22 140V92M11 66v16q0 10 11 10t11-10V66M22 66v24", STEEL, 3.5),
        disc(22, 122, 9, main),
      ),
      moving(
        "sway",
        152,
        140,
        limb("M152 140q22 2 26-16", dark, 7),
        limb("M178 142V96", STEEL, 3.5),
        oval(178, 82, 12, 17, STEEL),
        shine("M174 76v6"),
        disc(178, 122, 9, main),
      ),
      bothSides(() => oval(72, 183, 16, 7, dark)),
      moving(
        "sway",
        100,
        98,
        limb("M118 22c18-4 16 18-2 16", accent, 3),
        shape("M80 16h40c2 36-42 36-40 0z", accent),
        line("M91 27v.1M100 32v.1M109 27v.1", WHITE, 5),
        placed("rotate(-7 100 48)", shape("M58 44h80q-10 13-26 13H84q-16 0-26-13z", WHITE)),
        placed(
          "rotate(5 100 64)",
          shape("M68 57h76q-4 22-26 22H94q-22 0-26-22z", third),
          shape("M112 59h22q0 12-5 12t-5-6q-1 12-7 11t-5-17z", GREEN, 2.5),
        ),
        placed(
          "rotate(-3 100 84)",
          shape("M42 78h112q-12 16-34 16H76q-22 0-34-16z", WHITE),
          line("M62 85h72", accent, 3),
        ),
      ),
      shape("M48 102h104v56q0 24-26 24H74q-26 0-26-24z", main),
      shine("M57 152v6q0 8 5 12"),
      box(40, 93, 120, 12, 6, light),
      shape(fluff(50, 96, 13, 8, 6), WHITE, 3),
      eyes(100, 129, 0.92),
      marks(100, 129),
      mouth(100, 150, 0.92),
      moving("rise", 150, 40, bubble(158, 36, 8), bubble(44, 34, 6)),
    ],
  },

  rubbish: {
    hue: 165,
    crown: [94, 30, -12],
    draw: ({ main, dark, light, eyes, mouth }) => [
      bothSides(() => oval(70, 183, 18, 8, dark)),
      moving(
        "wag",
        52,
        122,
        limb("M52 124q-24 4-28-14", dark, 8),
        line("M22 108V66M13 94l9-4 9 4M12 84l10-4 10 4", INK, 8),
        line("M22 108V66M13 94l9-4 9 4M12 84l10-4 10 4", WHITE, 3),
        shape("M10 72q2-16 12-22 10 6 12 22z", WHITE, 3),
        line("M20 63v.1", INK, 4),
        disc(23, 110, 9, main),
      ),
      limb("M148 124q26 4 24 26", dark, 8),
      disc(172, 152, 9, main),
      shape("M50 104C44 40 156 40 150 104z", "#54406f"),
      eyes(100, 78),
      moving(
        "sway",
        100,
        54,
        placed(
          "rotate(-11 100 50)",
          limb("M86 32v-10h28v10", light, 3),
          shape("M48 48q52-36 104 0z", main),
          box(38, 45, 124, 11, 5, light),
        ),
      ),
      shape("M48 106l9 68q1 8 9 8h68q8 0 9-8l9-68z", main),
      line("M63 120l5 50M137 120l-5 50M88 166v6M112 166v6", dark, 4),
      box(40, 98, 120, 13, 6, light),
      mouth(100, 124, 1.2),
      shape(
        "M140 84l5 1-1 10c14 2 22 14 20 28-8-4-12-10-16-16 2 12-2 22-8 26-4-8-6-16-4-26-4 4-10 8-18 8 2-12 10-18 20-20z",
        "#ffe14d",
        3,
      ),
      fly(172, 62),
      fly(40, 22),
    ],
  },

  crumbs: {
    hue: 345,
    crown: [86, 34, -10],
    draw: ({ main, eyes, mouth, marks }) => [
      bothSides(() => [line("M80 160v22", INK, 7), shape("M87 189v-11H72c-14 0-16 11-10 11z", main)]),
      moving(
        "wag",
        48,
        118,
        line("M48 118q-22 0-24-20", INK, 7),
        shape("M19 88C8 42 38 42 27 88z", STEEL, 3.5),
        shape("M14 62c0-16 20-16 18 0q-4 8-7 1-6 6-11-1z", main, 2.5),
        box(17, 86, 12, 32, 4, WOOD),
        disc(24, 100, 9, WHITE),
      ),
      moving("sway", 152, 118, line("M152 120q22 2 26-14", INK, 7), disc(179, 100, 9, WHITE)),
      shape(
        "M48 84C22 62 50 30 100 30q14 0 24 2a12 12 0 0 0 12 18 12 12 0 0 0 14 14 10 10 0 0 0 12 8q-2 8-10 12v72q0 10-10 10H58q-10 0-10-10z",
        "#d38f45",
      ),
      shape("M58 79C38 62 62 40 100 40h17c0 12 6 18 12 19q4 14 15 14l2 4-4 3v71q0 5-5 5H63q-5 0-5-5z", "#ffe2a6", 0),
      shape(
        "M54 58c6-16 34-22 54-18 10 4 4 16-4 16-4 0-4 10-10 10s-4-10-10-9-4 6-10 6-4 12-12 12-10-10-8-17z",
        main,
        3,
      ),
      shine("M70 50q8-4 16-4"),
      eyes(100, 95),
      marks(100, 95),
      mouth(100, 121),
      moving("rise", 160, 40, shape("M152 34l8-3 3 8-8 3zM172 48l6-2 2 6-6 2zM146 16l6 1-1 6-6-1z", "#f0bd6e", 2.5)),
      [
        [26, 176, 14],
        [168, 178, 12],
        [186, 152, 8],
      ].map(([x, y, size]) =>
        moving(
          "bob",
          x,
          y,
          shape(star(x, y, size, size * 0.8, 5), "#f0bd6e", 3),
          line(`M${x - size / 3} ${y - 1}v1M${x + size / 3} ${y - 1}v1`, INK, 3.5),
        ),
      ),
    ],
  },

  teeth: {
    hue: 88,
    crown: [100, 40, 0],
    draw: ({ main, light, accent, eyes, mouth, marks }) => [
      moving(
        "wag",
        52,
        124,
        line("M54 124q-24 6-30-10", INK, 7),
        limb("M23 132V84", WHITE, 2),
        disc(22, 66, 19, accent),
        line("M22 66c5-4 7 6 0 7-10 1-11-14 0-15 8 0 13 6 11 14", WHITE, 3.5),
        disc(23, 112, 9, WHITE),
      ),
      moving("sway", 146, 124, line("M146 124q24 4 30-12", INK, 7), disc(177, 106, 9, WHITE)),
      shape(
        "M100 44c22-20 62-12 60 32-1 24-12 36-13 58-1 26-6 54-21 54-16 0-10-30-26-30s-10 30-26 30c-15 0-20-28-21-54-1-22-12-34-13-58-2-44 38-52 60-32z",
        WHITE,
      ),
      shape("M150 84c-4 20-10 28-11 50-1 16-3 34-9 46 10-2 14-26 15-46 1-20 10-32 12-52z", light, 0),
      shape(
        "M100 44c22-20 58-12 60 24-2 14-12 12-13 2-2-8-8-8-10-2-3 8-12 6-13-3-2-8-8-8-12-4-6 6-14 4-18-2-6-6-10 0-12 5-4 8-13 6-14-2-2-6-9-6-11 2-2 14-17 14-17 2 4-36 38-42 60-22z",
        main,
        3.5,
      ),
      shine("M122 43q10-3 18 2"),
      line("M70 152l6 8-6 6 4 7", INK, 2.5),
      eyes(100, 97),
      marks(100, 97),
      mouth(100, 123, 0.95),
      moving("bob", 178, 40, shape(star(178, 36, 15, 10, 9), main, 3), line("M173 33v2M183 33v2M175 41h6", INK, 3)),
    ],
  },

  bath: {
    hue: 300,
    crown: [80, 38, -20],
    draw: ({ main, dark, light, accent, eyes, mouth, marks }) => [
      moving(
        "wag",
        48,
        126,
        limb("M50 128C16 120 38 92 22 80c-8-6-16 2-10 8", main, 12),
        line("M30 112v.1M28 98v.1", light, 5),
      ),
      moving(
        "sway",
        152,
        126,
        limb("M150 128c34-8 14-30 28-48", main, 12),
        line("M170 112v.1M172 98v.1", light, 5),
        shape("M160 60q10 6 18 0a10 10 0 1 1 12-2c8 20-30 26-30 2z", "#ffe14d", 3),
        shape("M193 47l8 3-8 4z", "#ff8a3c", 2),
        line("M186 48v.1", INK, 3.5),
      ),
      moving(
        "bob",
        100,
        100,
        shape("M54 134C36 70 62 34 100 34s64 36 46 100z", main),
        disc(132, 58, 5, dark, 0),
        disc(140, 70, 3, dark, 0),
        shape(fluff(104, 34, 24, 11, 8), WHITE, 3.5),
        eyes(100, 76),
        marks(100, 76),
        mouth(100, 99, 0.8),
      ),
      shape(fluff(48, 128, 22, 11, 8), WHITE, 3.5),
      shape(fluff(152, 128, 22, 11, 8), WHITE, 3.5),
      bothSides(() => shape("M52 170q0 10-10 14 0 6 10 5 14-2 18-15z", GOLD)),
      shape("M24 138c2 30 16 42 42 42h68c26 0 40-12 42-42z", accent),
      shine("M38 152q4 12 14 16"),
      box(14, 130, 172, 13, 6.5, WHITE),
      moving("sway", 120, 130, limb("M116 130c12 6-4 22 4 32 6 6 14 0 11-5", main, 10)),
      moving("rise", 40, 40, bubble(36, 44, 9), bubble(22, 22, 5), bubble(152, 22, 7)),
    ],
  },
};
