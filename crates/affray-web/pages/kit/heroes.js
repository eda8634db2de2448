import { svg } from "./dom.js";

export const CLASSES = ["knight", "mage", "healer", "ranger", "thief", "ninja"];

/**
 * A square, decorative drawing with the class `hero`.
 * @param {{class: string, hue: number}} hero `hue` is in degrees.
 */
export const drawHero = ({ hue }) =>
  svg(
    "svg",
    { class: "hero", viewBox: "0 0 200 200", "aria-hidden": true },
    svg("circle", { cx: 100, cy: 100, r: 80, fill: `hsl(${hue} 70% 68%)`, stroke: "#33204d", "stroke-width": 5 }),
  );
