// A route in an address: the id of one of the game's, or the stops of one that was put together on the page, as JSON.

/** @import {Study} from "./types.js" */
/** @typedef {string | {visit: string} | {roam: string, steps: number}} Stop */

const OWN = "workbench";

/** `null` for one of the game's. @param {string} route @returns {Stop[] | null} */
export function stopsOf(route) {
  try {
    return route.startsWith("[") ? JSON.parse(route) : null;
  } catch {
    return null;
  }
}

/** As a pack's file has them. @param {Stop[]} stops */
export function inToml(stops) {
  const table = (/** @type {object} */ stop) =>
    `{ ${Object.entries(stop)
      .map(([key, value]) => `${key} = ${JSON.stringify(value)}`)
      .join(", ")} }`;
  return `[${stops.map((stop) => (typeof stop === "string" ? JSON.stringify(stop) : table(stop))).join(", ")}]`;
}

/** @param {string} route @returns {Study} */
export function routeOf(route) {
  const stops = stopsOf(route);
  return stops ? { route: OWN, set: [`routes.${OWN}={ name = "Your route", stops = ${inToml(stops)} }`] } : { route };
}
