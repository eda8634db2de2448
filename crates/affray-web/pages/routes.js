// The only place where links are built, and the way to follow one from code.

import { isStandalone } from "./kit/dom.js";

/** @typedef {{temple: number, floor: number, x: number, y: number}} RoomAddress `x` is the column, `y` the row. */

/** @param {RoomAddress} room */
const roomPath = ({ temple, floor, x, y }) => `${temple}/${floor}/${x}/${y}`;

/** A file has only its own address, so there the route follows a `#`. */
const BASE = isStandalone ? "#" : "";

/** The route on show, with its query. */
export const here = () => new URL(isStandalone ? `page:${location.hash.slice(1) || "/workbench"}` : location.href);

export const routes = {
  welcome: () => (isStandalone ? routes.workbench() : "/"),
  town: (/** @type {number} */ hero) => `/town/${hero}`,
  quests: (/** @type {number} */ hero) => `/quests/${hero}`,
  hospital: (/** @type {number} */ hero) => `/hospital/${hero}`,
  shop: (/** @type {number} */ hero) => `/shop/${hero}`,
  temples: (/** @type {number} */ hero) => `/temples/${hero}`,
  room: (/** @type {number} */ hero, /** @type {RoomAddress} */ room) => `/temple/${hero}/${roomPath(room)}`,
  master: (section = "") => (section ? `/master/${section}` : "/master"),
  arena: (pack = "") => (pack ? `/arena?${new URLSearchParams({ pack })}` : "/arena"),
  arenaFight: (/** @type {URLSearchParams} */ query) => `${BASE}/arena/fight?${query}`,
  workbench: () => `${BASE}/workbench`,
  workbenchGame: (/** @type {Record<string, string | undefined>} */ settings) =>
    `${BASE}/workbench/game?${new URLSearchParams(Object.entries(settings).flatMap(([key, value]) => (value ? [[key, value]] : [])))}`,
  questBattle: (/** @type {number} */ hero, /** @type {number} */ quest) => `/battle/${hero}/quest/${quest}`,
  templeBattle: (/** @type {number} */ hero, /** @type {RoomAddress} */ room) =>
    `/battle/${hero}/temple/${roomPath(room)}`,

  /**
   * @param {number} hero
   * @param {number[]} [beasts] None makes it a random encounter.
   */
  freeBattle: (hero, beasts = []) => `/battle/${hero}/free${beasts.length ? `/${beasts.join(",")}` : ""}`,

  /**
   * @param {number} hero
   * @param {number[]} beasts
   * @param {string | null} [background] A room's, which wins over the beasts'.
   */
  testBattle: (hero, beasts, background) =>
    `${routes.freeBattle(hero, beasts)}?test${background ? `&background=${encodeURIComponent(background)}` : ""}`,
};

/** The battle that starts, or goes on with, a fight for `target`.
 * @param {number} hero @param {import("./types.js").Target} target */
export function battleRoute(hero, target) {
  if (target.kind === "quest") return routes.questBattle(hero, target.quest);
  if (target.kind === "temple") return routes.templeBattle(hero, target);
  return target.is_test
    ? routes.testBattle(hero, target.beasts, target.background)
    : routes.freeBattle(hero, target.beasts);
}

/** A room's fight goes by its id, since another room may stand on its square by now.
 * @param {number} hero @param {import("./types.js").OpenFight} fight */
export const openFightRoute = (hero, { id, target }) =>
  battleRoute(hero, target) + (target.kind === "temple" ? `?fight=${id}` : "");

/**
 * Shows another page. Plain `<a href>` links need no call.
 * @param {string} path
 * @param {{replace?: boolean}} [options] `replace` keeps the page being left out of the history.
 */
export function navigate(path, { replace = false } = {}) {
  // `from` lets a page that is done step back to where it came from, instead of stacking that page twice.
  if (replace) history.replaceState({ from: history.state?.from }, "", path);
  else history.pushState({ from: location.pathname }, "", path);
  dispatchEvent(new Event("affray:navigate"));
}
