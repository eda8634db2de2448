// The beasts of the garden and beyond.

import {
  bothSides,
  box,
  disc,
  fluff,
  GOLD,
  GREEN,
  GULLET,
  INK,
  limb,
  line,
  moving,
  oval,
  PINK,
  shape,
  star,
  WHITE,
} from "./pen.js";

/** @type {Record<string, import("../beasts.js").Look>} */
export const OUTDOORS = {
  weeds: {
    hue: 325,
    crown: [100, 24, 6],
    draw: ({ main, light, eyes, mouth }) => [
      bothSides(() =>
        moving(
          "wag",
          84,
          172,
          shape("M50 160l-8 14 16-6zM30 134l-14 4 14 8z", WHITE, 2.5),
          limb("M84 174C44 170 24 144 28 118", "#4cb25c", 6),
          shape("M28 122C4 116 2 92 10 80l6 12 6-5 5 17 8-15 5 6 8-9c4 16-2 32-20 36z", GREEN),
        ),
      ),
      moving(
        "sway",
        100,
        180,
        limb("M100 180c-16-20 14-34 0-60", "#4cb25c", 11),
        shape("M106 158c6-20 24-20 36-18-4 16-18 24-36 18z", GREEN, 3.5),
        shape(star(100, 76, 62, 44, 12), main),
        disc(100, 76, 43, light),
        eyes(100, 66, 0.9),
        mouth(100, 87, 0.98),
      ),
      shape("M46 189c4-14 18-16 26-14 10-12 44-12 56 0 10-2 22 0 26 14z", "#96623f"),
      line("M80 182h5M104 177h4M120 183h5", "#6b4229", 3),
      moving("bob", 166, 186, limb("M164 187c-2-14 2-20 10-17", PINK, 5), line("M172 169v.1", INK, 3)),
    ],
  },

  pet: {
    hue: 28,
    crown: [100, 34, 8],
    draw: ({ main, dark, light, accent, eyes }) => [
      moving("wag", 140, 164, shape("M138 172c36 4 52-26 42-54l-8 10-6-8c0 18-10 28-28 30z", dark)),
      bothSides(() => oval(56, 174, 20, 14, dark)),
      shape(fluff(100, 146, 44, 36, 12), main),
      bothSides(() => [oval(62, 182, 14, 8, light), line("M58 183v5M66 183v5", INK, 2.5)]),
      moving(
        "sway",
        100,
        122,
        box(68, 116, 64, 14, 7, accent),
        shape(
          "M100 32l8-12 3 13 11-6-2 10c26 8 36 36 34 54l8 10-12 2c-8 16-28 20-50 20s-42-4-50-20l-12-2 8-10c-2-26 14-56 54-59z",
          main,
        ),
        bothSides(() =>
          moving("wag", 68, 44, shape("M72 42C44 26 16 58 20 94c2 14 20 12 26-2 6-16 8-34 26-50z", dark)),
        ),
        oval(121, 68, 21, 23, dark, 0),
        eyes(100, 68, 0.95),
        shape("M80 104c0 28 40 28 40 0z", GULLET),
        moving("bob", 100, 112, shape("M90 110h20v20c0 14-20 14-20 0z", PINK, 3), line("M100 114v14", INK, 2)),
        shape("M76 108l4 11 7-9zM124 108l-4 11-7-9z", WHITE, 2.5),
        shape("M100 104c-10 14-32 8-30-6s20-14 30-12c10-2 28-2 30 12s-20 20-30 6z", light),
        shape("M89 88q11-6 22 0-2 11-11 11t-11-11z", INK),
        line("M96 88h5", WHITE, 2.5),
      ),
      shape("M74 162h52l8 27H66z", accent),
      oval(100, 162, 26, 5, GULLET, 3.5),
      shape("M91 175c-8-8-12 2-6 3-6 2-2 10 6 3h18c8 7 12-1 6-3 6-1 2-11-6-3z", WHITE, 2),
    ],
  },

  dragon: {
    hue: 135,
    crown: [100, 32, 0],
    draw: ({ main, dark, accent, eyes }) => [
      bothSides(() =>
        moving(
          "wag",
          68,
          122,
          shape("M70 124C56 96 36 74 12 68 4 86 2 108 6 126q12-10 18 6 12-10 20 8 10-8 22 2z", accent),
          line("M13 70q4 30 11 60M14 70q22 32 30 68", INK, 2.5),
        ),
      ),
      moving("sway", 134, 172, limb("M132 172c22 10 38 4 44-12", main, 12), shape("M164 158l22-20 4 30z", accent)),
      oval(100, 146, 43, 39, main),
      oval(100, 152, 26, 30, "#ffeaa8", 3),
      line("M78 146h44M77 158h46M83 170h34", "#e0b25a", 2.5),
      bothSides(() => [
        oval(68, 181, 19, 9, dark),
        line("M56 184v2M64 185v2M72 185v2", WHITE, 4),
        limb("M64 134q-2 14 12 15", main, 8),
      ]),
      moving(
        "bob",
        100,
        100,
        bothSides(() => [
          shape("M66 48C52 38 50 22 54 10c6 14 18 18 30 26z", "#ffeaa8"),
          shape("M58 60L38 54l6 14-6 10 20 4z", dark),
        ]),
        shape("M88 36l12-18 12 18z", accent),
        oval(100, 72, 46, 41, main),
        eyes(100, 63, 0.95),
        shape("M66 94c4 42 64 42 68 0z", main),
        shape("M73 96c6 30 48 30 54 0z", GULLET),
        oval(100, 113, 11, 4, PINK, 0),
        shape("M74 97l6 17 8-14zM126 97l-6 17-8-14z", WHITE, 2.5),
        shape("M64 90q12 0 18-8 18-6 36 0 6 8 18 8-10 12-36 13-26-1-36-13z", main, 0),
        line("M64 90q10 12 36 13 26-1 36-13"),
        bothSides(() => line("M88 87l5 4", INK, 4)),
      ),
      moving(
        "rise",
        168,
        44,
        shape("M166 56c-16-4-14-18-6-26 0 6 4 6 5 3 2-6 0-12 4-17 2 10 14 16 13 28-1 8-8 13-16 12z", "#ff8a3c", 3),
        shape("M168 52c-8-4-2-10 1-14 6 6 8 13-1 14z", GOLD, 0),
      ),
    ],
  },
};
