// Draws a hero: one small figure, dressed by class and coloured by hue. Headgear hides the hair, and the face is an
// emoji's yellow, so that any child can be any hero.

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
  palette,
  placed,
  STEEL,
  shape,
  shine,
  star,
  sticker,
  WHITE,
  WOOD,
} from "./art/pen.js";

const SKIN = "#ffd879";
const LEATHER = "#7d5238";

/** @typedef {{behind?: SVGElement[], chest: SVGElement[], head: SVGElement[], held: SVGElement[]}} Outfit */

/** @param {string} colour */
const cape = (colour) =>
  moving("sway", 100, 120, shape("M72 120c-14 16-22 36-24 58q52 10 104 0c-2-22-10-42-24-58z", colour));

/** @param {string} colour */
const belt = (colour) => [shape("M70 152h60v9H70z", colour, 3), box(94, 150, 12, 13, 3, GOLD)];

/** A head covering with a hole for the face. @param {string} outline @param {string} colour */
function hood(outline, colour) {
  const element = shape(`${outline}M63 92c0-38 74-38 74 0 0 38-74 38-74 0z`, colour);
  element.setAttribute("fill-rule", "evenodd");
  return element;
}

/** @type {Record<string, (colours: ReturnType<typeof palette>) => Outfit>} */
const OUTFITS = {
  knight: ({ main, dark, light }) => ({
    behind: [
      cape(dark),
      moving("wag", 100, 38, shape("M96 40C88 10 122 0 144 18c-8 0-10 2-10 4 8 2 12 8 12 16-14-8-28-8-38 4z", main)),
    ],
    chest: belt(LEATHER),
    head: [
      hood("M52 90c-4-74 100-74 96 0 2 50-98 50-96 0z", STEEL),
      shape("M54 70c6-26 86-26 92 0q-46-10-92 0z", "#9eabc9"),
      line("M84 55v6M100 53v7M116 55v6", INK, 3),
      bothSides(() => disc(54, 74, 6, GOLD, 3)),
    ],
    held: [
      shape("M29 130V74l9-14 9 14v56z", WHITE),
      line("M38 78v48", STEEL, 3),
      limb("M38 134v22", LEATHER, 3),
      box(21, 127, 34, 9, 4, GOLD),
      shape("M130 126l26-8 26 8c2 26-8 42-26 50-18-8-28-24-26-50z", light),
      shape(star(156, 145, 15, 7, 5), main, 3),
    ],
  }),

  mage: ({ main, dark, light }) => ({
    behind: [cape(dark)],
    chest: [shape(star(100, 150, 12, 5.5, 5), GOLD, 2.5)],
    head: [
      shape("M62 62C74 40 82 8 112 6c16 0 28 10 34 24q-14-8-22-4c2 14 8 24 14 36z", main),
      shape("M68 50q32 8 64 0l6 14H62z", GOLD, 3),
      shape("M38 72c8-20 116-20 124 0-4 10-30-2-62-2s-58 12-62 2z", dark),
      shape(star(104, 32, 9, 4, 5), light, 0),
    ],
    held: [
      limb("M38 186V112", WOOD, 4),
      disc(36, 100, 14, "#9be8ff"),
      shine("M30 98q1-5 6-5"),
      moving("rise", 20, 80, shape(star(16, 82, 9, 3, 4), GOLD, 2), shape(star(176, 112, 8, 3, 4), GOLD, 2)),
    ],
  }),

  healer: ({ main, light }) => ({
    behind: [cape(WHITE)],
    chest: [shape("M96 140h8v8h8v8h-8v8h-8v-8h-8v-8h8z", WHITE, 2.5)],
    head: [
      hood("M50 96C44 14 156 14 150 96c2 44-102 44-100 0z", WHITE),
      line("M58 84c6-36 78-36 84 0", main, 6),
      ...[
        [70, 54],
        [100, 43],
        [130, 54],
      ].flatMap(([x, y]) => [shape(fluff(x, y, 7, 7, 5), light, 2.5), disc(x, y, 3, GOLD, 0)]),
    ],
    held: [
      limb("M38 184v-68", GOLD, 4),
      shape("M36 120C6 100 22 76 36 94c14-18 30 6 0 26z", "#ff6f91"),
      moving("rise", 172, 110, limb("M172 104v14M165 111h14", GREEN, 2)),
    ],
  }),

  ranger: ({ main, dark, light }) => ({
    behind: [
      cape(dark),
      placed(
        "rotate(26 150 130)",
        shape("M142 112V90l5-7 5 7v22zM152 112V94l5-7 5 7v18z", light, 3),
        box(139, 108, 24, 46, 5, LEATHER),
      ),
      bothSides(() => shape("M60 84L40 76c0 16 8 26 22 26z", SKIN)),
    ],
    chest: [line("M122 128l-44 28", LEATHER, 7), ...belt(LEATHER)],
    head: [
      moving(
        "wag",
        124,
        52,
        shape("M122 54c-2-24 14-42 38-44 0 22-12 40-38 44z", "#ff7a70"),
        line("M124 52l22-28", INK, 2),
      ),
      shape("M58 68C62 44 80 24 98 24s38 20 44 44z", main),
      shape("M42 76q10-18 36-16l68-8q8 10 2 22-50-8-106 2z", dark),
    ],
    held: [line("M50 106v76", INK, 2), limb("M50 104c-4 12-18 14-16 40-2 26 12 28 16 40", WOOD, 4)],
  }),

  thief: ({ main, dark, light }) => ({
    behind: [
      moving(
        "wag",
        144,
        66,
        shape("M142 66c10-14 22-14 30-10-6 10-16 12-30 10 14 2 22 10 24 22-12 0-22-8-24-22z", dark),
      ),
    ],
    chest: [line("M77 140h46M73 152h54M72 164h56", WHITE, 5)],
    head: [
      shape("M54 76c-2-56 94-56 92 0q-46-18-92 0z", main),
      line("M76 54v.1M96 45v.1M118 50v.1M104 58v.1M132 62v.1", light, 6),
      shape("M56 82q22-10 44 0 22-10 44 0c0 22-28 26-44 15-16 11-44 7-44-15z", "#54406f", 3),
      ...[82, 118].map((x) => oval(x, 90, 10, 9, WHITE, 0)),
    ],
    held: [
      shape("M150 136l-6-12h28l-6 12c26 16 22 44-8 44s-34-28-8-44z", "#e5ac6f"),
      disc(158, 160, 9, GOLD, 3),
      limb("M38 156v-44M38 122h-9M38 113h-9", GOLD, 3),
      disc(38, 162, 8, GOLD),
    ],
  }),

  ninja: ({ dark, main, accent }) => ({
    behind: [
      placed("rotate(38 140 120)", box(135, 66, 11, 70, 4, LEATHER), box(128, 92, 25, 7, 3, GOLD)),
      moving(
        "wag",
        56,
        62,
        shape("M58 62C44 44 28 56 14 44c0 20 24 24 44 18C42 68 34 80 20 80c12 14 34 0 38-18z", accent),
      ),
    ],
    chest: [line("M84 126l22 26M116 126l-15 18", INK, 3), shape("M70 152h60v9H70z", accent, 3)],
    head: [
      shape("M53 86c-2-68 96-68 94 0l-11-2q-2-8-12-8H76q-10 0-12 8z", dark),
      shape("M53 84l11-2c-2 26 14 22 36 18 22 4 38 8 36-18l11 2c2 58-96 58-94 0z", dark),
      shape("M57 56q43-8 86 0l4 15q-47-8-94 0z", accent),
      line("M88 113q12 5 24 0", main, 3),
    ],
    held: [moving("wag", 32, 124, shape(star(32, 124, 22, 8, 4), STEEL), disc(32, 124, 3, INK, 0))],
  }),
};

export const CLASSES = Object.keys(OUTFITS);

/**
 * A square, decorative drawing with the class `hero`. It winces inside an element with the class `is-wincing`.
 * @param {{class: string, hue: number}} hero `hue` is in degrees.
 */
export function drawHero(hero) {
  const colours = palette(hero.hue);
  const { behind, chest, head, held } = OUTFITS[CLASSES.includes(hero.class) ? hero.class : "knight"](colours);
  const eyes = bothSides(() => [oval(83, 90, 5.5, 7, INK, 0), disc(84.5, 87, 2.2, WHITE, 0)]);
  eyes.classList.add("art-eyes");
  const ouch = line("M77 84l11 6-11 6M123 84l-11 6 11 6", INK, 4);
  ouch.classList.add("art-ouch");
  const element = sticker(
    "hero",
    moving(
      "breathe",
      100,
      188,
      behind,
      bothSides(() => [
        shape("M96 168v20H74c-4-10 6-10 6-20z", LEATHER),
        limb("M76 132q-14 14-32 12", colours.main, 10),
      ]),
      shape("M78 120h44c8 14 10 32 10 52H68c0-20 2-38 10-52z", colours.main),
      chest,
      oval(100, 86, 44, 41, SKIN),
      bothSides(() => oval(73, 103, 6.5, 4, "#ff8a7099", 0)),
      shape("M91 105q9 3 18 0c-1 12-17 12-18 0z", GULLET, 2.5),
      head,
      moving("blink", 100, 90, eyes),
      ouch,
      disc(158, 144, 8, SKIN),
      held,
      disc(39, 144, 8, SKIN),
    ),
  );
  element.style.setProperty("--offbeat", `${-hero.hue / 70}s`);
  return element;
}
