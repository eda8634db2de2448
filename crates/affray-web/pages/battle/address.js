// What a battle's address asks for, and where the hero returns to.

import { getHousehold, getSession, notFound } from "../api.js";
import { preferences } from "../kit/preferences.js";
import { routes } from "../routes.js";

/** @typedef {{path: string, label: string}} Exit */

/** @param {string} list */
function beastIds(list) {
  const words = list.split(/[,\s]+/).filter(Boolean);
  const stray = words.find((word) => !/^\d+$/.test(word));
  if (stray) throw notFound(`“${stray}” is not a beast's number.`);
  return words.map(Number);
}

/** The hero this device is tied to, else the one last picked on it, else the first. @param {AbortSignal} signal */
async function usualHero(signal) {
  const [session, { heroes }] = await Promise.all([getSession(signal), getHousehold(signal)]);
  const hero = heroes.find(({ id }) => id === (session.hero ?? preferences.lastHero)) ?? heroes.at(0);
  if (!hero) throw notFound("There is no hero yet. The Game Master can add one.");
  return hero.id;
}

/**
 * @param {Record<string, string>} params
 * @param {AbortSignal} signal
 * @returns {Promise<{hero: number, target: import("../types.js").Target, exit: Exit}>}
 */
export async function readAddress(params, signal) {
  const hero = params.hero ? Number(params.hero) : await usualHero(signal);
  if (params.quest) {
    const exit = { path: routes.quests(hero), label: "To the Quest Log" };
    return { hero, exit, target: { kind: "quest", quest: Number(params.quest) } };
  }
  if (params.temple) {
    const [temple, floor, x, y] = [params.temple, params.floor, params.x, params.y].map(Number);
    const exit = { path: routes.room(hero, { temple, floor, x, y }), label: "To the temple" };
    return { hero, exit, target: { kind: "temple", temple, floor, x, y } };
  }
  const query = new URLSearchParams(location.search);
  return {
    hero,
    exit: { path: routes.town(hero), label: "To Home Town" },
    target: {
      kind: "free",
      beasts: beastIds(params.beasts ?? query.get("beastIds") ?? ""),
      is_test: !params.hero || query.has("test"),
      background: query.get("background"),
    },
  };
}
