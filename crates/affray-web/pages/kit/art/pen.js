// Drawing tools for a 200 x 200 sticker whose ground is at y = 188. Shapes inherit the sticker's ink outline.

import { svg } from "../dom.js";

/** @typedef {import("../dom.js").Child} Child */

export const INK = "#33204d";
export const WHITE = "#fffdf7";
export const GOLD = "#ffc93c";
export const PINK = "#ff8fa3";
export const STEEL = "#cfd8ea";
export const WOOD = "#c98a52";
export const GREEN = "#7ed957";
export const GULLET = "#6e1f4b";

/** Colours that go together. @param {number} hue */
export const palette = (hue) => ({
  main: `hsl(${hue} 74% 66%)`,
  dark: `hsl(${hue} 52% 50%)`,
  light: `hsl(${hue} 90% 86%)`,
  accent: `hsl(${hue + 160} 82% 68%)`,
  third: `hsl(${hue + 60} 88% 72%)`,
});

/** @param {string} kind @param {Child[]} parts */
export const sticker = (kind, ...parts) =>
  svg(
    "svg",
    {
      class: kind,
      viewBox: "0 0 200 200",
      "aria-hidden": true,
      fill: "none",
      stroke: INK,
      "stroke-width": 4,
      "stroke-linejoin": "round",
      "stroke-linecap": "round",
    },
    ...parts,
  );

/** @type {(d: string, fill: string, outline?: number) => SVGElement} */
export const shape = (d, fill, outline) => svg("path", { d, fill, "stroke-width": outline });

/** @type {(d: string, stroke?: string, width?: number) => SVGElement} */
export const line = (d, stroke = INK, width = 3.5) => svg("path", { d, stroke, "stroke-width": width });

/** @type {(cx: number, cy: number, rx: number, ry: number, fill: string, outline?: number) => SVGElement} */
export const oval = (cx, cy, rx, ry, fill, outline) =>
  svg("ellipse", { cx, cy, rx, ry, fill, "stroke-width": outline });

/** @type {(x: number, y: number, radius: number, fill: string, outline?: number) => SVGElement} */
export const disc = (x, y, radius, fill, outline) => oval(x, y, radius, radius, fill, outline);

/** @type {(x: number, y: number, width: number, height: number, rx: number, fill: string) => SVGElement} */
export const box = (x, y, width, height, rx, fill) => svg("rect", { x, y, width, height, rx, fill });

/** An outlined hose: an arm, a tail or a stem. @type {(d: string, colour: string, width?: number) => SVGElement} */
export const limb = (d, colour, width = 9) => svg("g", null, line(d, INK, width + 8), line(d, colour, width));

/** @type {(d: string) => SVGElement} */
export const shine = (d) => line(d, "#ffffffa0", 5);

/** @type {(transform: string, ...parts: Child[]) => SVGElement} */
export const placed = (transform, ...parts) => svg("g", { transform }, ...parts);

/** Something on the left, and its mirror image. @type {(draw: () => Child) => SVGElement} */
export const bothSides = (draw) => svg("g", null, draw(), placed("matrix(-1 0 0 1 200 0)", draw()));

/**
 * Parts that move about the point x, y; the motions are in art.css.
 * @type {(motion: "breathe" | "sway" | "wag" | "bob" | "rise" | "blink" | "buzz" | "glance",
 *   x: number, y: number, ...parts: Child[]) => SVGElement}
 */
export const moving = (motion, x, y, ...parts) =>
  svg("g", { class: `art-${motion}`, style: { "transform-origin": `${x}px ${y}px` } }, ...parts);

/** A scalloped outline. @type {(x: number, y: number, rx: number, ry: number, puffs: number) => string} */
export function fluff(x, y, rx, ry, puffs) {
  const radius = ((rx + ry) * 1.85) / puffs;
  const arcs = Array.from({ length: puffs }, (_, index) => {
    const angle = ((index + 1) / puffs) * 2 * Math.PI;
    return `A${radius} ${radius} 0 0 1 ${x + rx * Math.cos(angle)} ${y + ry * Math.sin(angle)}`;
  });
  return `M${x + rx} ${y}${arcs.join("")}z`;
}

/** @type {(x: number, y: number, outer: number, inner: number, points: number) => string} */
export function star(x, y, outer, inner, points) {
  const corners = Array.from({ length: points * 2 }, (_, index) => {
    const angle = (index * Math.PI) / points;
    const radius = index % 2 ? inner : outer;
    return `${x + radius * Math.sin(angle)} ${y - radius * Math.cos(angle)}`;
  });
  return `M${corners.join("L")}z`;
}

/** A row of teeth from x, y; a negative height points up.
 * @type {(x: number, y: number, count: number, width: number, height: number) => SVGElement} */
export const fangs = (x, y, count, width, height) =>
  shape(`M${x} ${y}${`l${width / 2} ${height}l${width / 2} ${-height}`.repeat(count)}z`, WHITE, 3);
