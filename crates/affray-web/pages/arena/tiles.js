// How each of a map's symbols is painted, and what is said of it.

import { h, svg } from "../kit/dom.js";
import { figure, listed } from "./words.js";

/** @import {Ground, Point, Tile} from "./types.js" */
/** @typedef {NonNullable<Ground["map"]>} TileMap */

/** @param {Tile} tile @returns {string} */
function kindOf({ wall, blocks_sight, door, teleport, cost }) {
  if (wall) return blocks_sight ? "wall" : "fence";
  if (blocks_sight) return "thicket";
  if (door) return "door";
  if (teleport) return "teleport";
  if (cost === 1) return "floor";
  return cost > 1 ? "rough" : "road";
}

/** @type {Record<string, string>} */
const KIND_NAMES = {
  wall: "Wall",
  fence: "Wall, seen over",
  thicket: "Blocks sight",
  door: "Door",
  teleport: "Teleport",
  rough: "Slow",
  road: "Fast",
  floor: "Ground",
};

/** A tile that its colour does not tell apart bears its symbol. @param {TileMap} map */
function looksOf({ tiles }) {
  const kinds = Object.values(tiles).map(kindOf);
  return Object.entries(tiles).map(([symbol, tile]) => {
    const { name, height, cover } = tile;
    const kind = kindOf(tile);
    const isShared = kinds.indexOf(kind) !== kinds.lastIndexOf(kind) || kind === "floor";
    const isMarked = Boolean(name || height || cover) || (isShared && symbol !== "." && symbol !== "#");
    const code = symbol.codePointAt(0) ?? 0;
    // Higher ground is darker. Any other keeps its symbol's hue, whichever tiles come and go.
    const paint = height
      ? `hsl(${height > 0 ? 35 : 215} 45% ${Math.max(48, 84 - 9 * Math.abs(height))}%)`
      : `hsl(${(code * 137 + 100) % 360} 50% 80%)`;
    const style = isMarked && !tile.wall ? { "--paint": paint } : null;
    return { symbol, tile, kind, isMarked, style, id: `arena-symbol-${code}` };
  });
}

/** @param {Tile} tile */
const heightAndCover = ({ height, cover }) => [height && `height ${height}`, cover && `cover ${cover}`];

/** The tiles that need explaining. @param {Ground | null} ground */
export function tileLegend(ground) {
  const looks = ground?.map ? looksOf(ground.map) : [];
  return looks
    .filter(({ kind, isMarked }) => isMarked || kind !== "floor")
    .map(({ symbol, tile, kind, isMarked, style }) =>
      h(
        "span",
        { title: tileInWords(tile) },
        h("i", { class: [`is-${kind}`, isMarked && "is-marked"], style }, isMarked && symbol),
        listed([tile.name ?? KIND_NAMES[kind], ...heightAndCover(tile), tile.name && tile.wall && "wall"]),
      ),
    );
}

/** @param {Tile} tile */
function tileInWords(tile) {
  const kind = kindOf(tile);
  const isTold = tile.name && !["floor", "rough", "road"].includes(kind);
  return listed([
    tile.name ?? KIND_NAMES[kind],
    isTold && KIND_NAMES[kind].toLowerCase(),
    !tile.wall && tile.cost !== 1 && `costs ${figure(tile.cost)} to enter`,
    ...heightAndCover(tile),
  ]);
}

/** Empty off the map. @param {Ground | null} ground @param {Point} point */
export function tileAtInWords(ground, [x, y]) {
  const tile = ground?.map?.tiles[[...(ground.map.rows[y] ?? "")][x]];
  return tile ? tileInWords(tile) : "";
}

/** A path for each symbol, so that the largest map is still a few elements. @param {TileMap} map */
export function drawTiles(map) {
  /** @type {Record<string, string>} */
  const paths = {};
  for (const [y, row] of map.rows.entries()) {
    const symbols = [...row];
    for (let x = 0, end = 0; x < symbols.length; x = end) {
      while (symbols[end] === symbols[x]) end++;
      paths[symbols[x]] = `${paths[symbols[x]] ?? ""}M${x - 0.5} ${y - 0.5}H${end - 0.5}v1H${x - 0.5}z`;
    }
  }
  return looksOf(map).flatMap(({ symbol, kind, isMarked, style, id }) => [
    svg("path", { class: `arena-tile is-${kind}`, style, "data-symbol": symbol, d: paths[symbol] }),
    isMarked && [
      svg(
        "pattern",
        { id, patternUnits: "userSpaceOnUse", x: -0.5, y: -0.5, width: 1, height: 1, viewBox: "0 0 40 40" },
        svg("text", { class: `arena-symbol is-${kind}`, x: 4, y: 13 }, symbol),
      ),
      svg("path", { fill: `url(#${id})`, d: paths[symbol] }),
    ],
  ]);
}
