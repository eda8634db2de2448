// A fight's address. It holds enough to find the fight again after a reload, or else to start it afresh.

import { here, routes } from "../routes.js";

/**
 * @typedef {object} Plan
 * @property {string} [pack]
 * @property {string} [game] In place of a pack, one that the workbench has, with its edits.
 * @property {string} [back] With a game, the query of the view that it came from.
 * @property {string} [level] With a game, the party's.
 * @property {string} [route] With a game, in place of an encounter: what `routeOf` takes, for a playthrough.
 * @property {string} [player] Who played the party in that playthrough.
 * @property {string} [encounter]
 * @property {string} [seed]
 * @property {string[]} play The teams that people decide for.
 * @property {Map<string, string>} [ai] The teams that an AI other than `rules` plays. Any other follows its rules.
 * @property {string} [replay] In place of all those, the name of an opened file.
 * @property {string} [fight] Its id on the server.
 * @property {string} [step] The one on show, while it is paused.
 */

/** @returns {Plan} */
export function readPlan() {
  const query = here().searchParams;
  const play = query.getAll("play");
  const ai = new Map();
  for (const name of ["attack", "greedy", "random", "search"]) {
    for (const team of query.getAll(name)) if (!play.includes(team)) ai.set(team, name);
  }
  const { attack: _attack, greedy: _greedy, random: _random, search: _search, ...rest } = Object.fromEntries(query);
  return { ...rest, play, ai };
}

/** @param {Plan} plan */
export function planRoute({ play, ai, ...rest }) {
  const query = new URLSearchParams(Object.entries(rest).filter(([, value]) => value));
  for (const team of play) query.append("play", team);
  for (const [team, name] of ai ?? []) query.append(name, team);
  return routes.arenaFight(query);
}

/** Where the fight was chosen. @param {Plan} plan */
export const backRoute = ({ pack, game, back }) =>
  game ? routes.workbenchGame({ ...Object.fromEntries(new URLSearchParams(back)), game }) : routes.arena(pack);

export const SEED_RULE = "A seed is a whole number from 0 to 18446744073709551615.";

/** @param {string} text */
export const isSeed = (text) => /^\d{1,20}$/.test(text) && BigInt(text) < 2n ** 64n;

/** Short enough to read out and type. */
export const randomSeed = () => String(Math.floor(Math.random() * 1_000_000));
