import { svg } from "./dom.js";

export const LOOKS = "dust dishes laundry sock rubbish toys bed teeth homework weeds bath crumbs pet dragon".split(" ");

/**
 * A square, decorative drawing with the class `beast`.
 * @param {{id: number, look: string, hue?: number | null, is_boss?: boolean}} beast `hue` is in degrees.
 */
export const drawBeast = ({ hue }) =>
  svg(
    "svg",
    { class: "beast", viewBox: "0 0 200 200", "aria-hidden": true },
    svg("circle", {
      cx: 100,
      cy: 110,
      r: 72,
      fill: `hsl(${hue ?? 270} 70% 68%)`,
      stroke: "#33204d",
      "stroke-width": 5,
    }),
    [75, 125].map((cx) => svg("circle", { cx, cy: 100, r: 10, fill: "#33204d" })),
  );
