// Holds the arena's fights for a game of the workbench's, as the server does for its packs. Each lasts as long as its page.

import { ApiError } from "../api.js";
import { openBench } from "./bench.js";
import { Engine } from "./engine.js";
import { routeOf } from "./route.js";

/** @import {Plan} from "../arena/address.js" */

/** @type {Map<string, {engine: Engine, changes: number}>} */
const fights = new Map();

const gone = () => new ApiError(404, { code: "fight_gone", message: "This fight is no longer open." });

/** @param {string} id */
function find(id) {
  const fight = fights.get(id);
  if (!fight) throw gone();
  return fight;
}

/** @param {Plan} plan */
export async function start({ game = "", encounter, route, level, player, seed = "" }) {
  const bench = await openBench(game);
  if (bench.error) throw bench.error;
  await bench.latestEdit;
  const played = route ? routeOf(route) : { encounter };
  const of = {
    ...played,
    set: [...bench.overrides(), ...(played.set ?? [])],
    level: Number(level) || undefined,
    ai: player,
  };
  const [fight, engine] = [String(Math.random()).slice(2), new Engine(bench.game)];
  try {
    // A JavaScript number cannot hold every seed.
    await engine.ask(`{"task":"stage","seed":${BigInt(seed)},"of":${JSON.stringify(of)}}`);
    const progress = await engine.ask({ op: "log" });
    fights.set(fight, { engine, changes: 0 });
    return { fight, progress };
  } catch (error) {
    engine.close();
    throw error;
  }
}

/** @param {string} fight @param {object} request */
export const ask = async (fight, request) =>
  find(fight)
    .engine.ask(request)
    .catch((error) => {
      // An engine that had to be opened again has the game, but not the fight.
      throw error instanceof ApiError && ["no_game", "no_pack"].includes(error.code) ? gone() : error;
    });

/** @param {string} fight */
export const attend = async (fight) => ({ mark: String(find(fight).changes), revision: null, steps_kept: 0 });

/** No other page has it, so it never moves on by itself. @param {string} fight @param {string} _mark @param {object} request */
export async function askAt(fight, _mark, request) {
  const progress = await ask(fight, request);
  find(fight).changes++;
  return { standing: await attend(fight), progress };
}

/** @param {string} fight */
export function leave(fight) {
  fights.get(fight)?.engine.close();
  fights.delete(fight);
}
