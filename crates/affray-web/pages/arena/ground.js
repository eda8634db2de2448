// The shapes of a board, in the battle's own units: its tiles or plane, and the marks that lie on them.

import { svg } from "../kit/dom.js";
import { drawTiles } from "./tiles.js";

/** @import {Actor, Ground, Point} from "./types.js" */
/** @typedef {{x: number, y: number, width: number, height: number}} Area */

/**
 * What the board shows, with room for a token at its edge. A plane without bounds grows to hold everyone.
 * @param {Ground | null} ground
 * @param {Actor[]} actors
 * @param {number} reach How far the awaited actor can go.
 * @param {Area} [before]
 * @returns {Area}
 */
export function areaOf(ground, actors, reach, before) {
  /** @type {(min: number[], max: number[], margin: number) => Area} */
  const between = ([left, top], [right, bottom], margin) => ({
    x: left - margin,
    y: top - margin,
    width: right - left + 2 * margin,
    height: bottom - top + 2 * margin,
  });
  if (ground?.map) return between(ground.min, ground.max, 0.5);
  const points = ground ? [ground.min, ground.max] : actors.flatMap(({ at }) => (at ? [at] : []));
  const [min, max] = [Math.min, Math.max].map((pick) => [0, 1].map((axis) => pick(...points.map((at) => at[axis]))));
  const margin = Math.max(1, (max[0] - min[0]) / 18, (max[1] - min[1]) / 18);
  if (ground) return between(min, max, margin);
  const needed = between(min, max, Math.max(margin, reach));
  if (!before) return between(min, max, Math.max(3 * margin, reach));
  return between(
    [Math.min(before.x, needed.x), Math.min(before.y, needed.y)],
    [
      Math.max(before.x + before.width, needed.x + needed.width),
      Math.max(before.y + before.height, needed.y + needed.height),
    ],
    0,
  );
}

/** @param {Ground | null} ground @param {Area} area */
export function drawGround(ground, area) {
  const isPlane = ground && !ground.map;
  const [left, top] = isPlane ? ground.min : [area.x, area.y];
  const [right, bottom] = isPlane ? ground.max : [area.x + area.width, area.y + area.height];
  const gap = ground?.map ? 1 : 10 ** Math.max(0, Math.ceil(Math.log10(Math.max(area.width, area.height) / 80)));
  /** @type {(from: number, to: number) => number[]} */
  const marks = (from, to) => {
    const first = ground?.map ? from : Math.ceil(from / gap) * gap;
    return Array.from({ length: Math.floor((to - first) / gap) + 1 }, (_, index) => first + index * gap);
  };
  const lines = [
    ...marks(left, right).map((x) => `M${x} ${top}V${bottom}`),
    ...marks(top, bottom).map((y) => `M${left} ${y}H${right}`),
  ];
  const whole = `M${left} ${top}H${right}V${bottom}H${left}z`;
  return [
    ground?.map ? drawTiles(ground.map) : svg("path", { class: "arena-tile is-floor", d: whole }),
    svg("clipPath", { id: "arena-bounds" }, svg("path", { d: whole })),
    svg("path", { class: "arena-grid", d: lines.join("") }),
  ];
}

/** A disc, or with `inner` a ring, as far as it lies within the bounds. @param {string} kind @param {Point} at @param {number} outer */
export function ring(kind, [x, y], outer, inner = 0) {
  const circle = (/** @type {number} */ r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;
  const d = circle(outer) + (inner > 0 ? circle(inner) : "");
  return svg("path", { class: `arena-${kind}`, d, "clip-path": "url(#arena-bounds)" });
}

/** @param {string} kind @param {Point[]} tiles */
export const squares = (kind, tiles) =>
  svg("path", { class: `arena-${kind}`, d: tiles.map(([x, y]) => `M${x - 0.44} ${y - 0.44}h.88v.88h-.88z`).join("") });

/** @param {string} kind @param {Point[]} points */
export const trail = (kind, points) => svg("path", { class: `arena-${kind}`, d: `M${points.join("L")}` });
