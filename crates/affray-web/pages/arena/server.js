// The arena's calls: the packs on offer, and fights, each of which speaks the session protocol.

import { ApiError, get, post } from "../api.js";
import { sleep } from "../kit/time.js";

/** @import {Plan} from "./address.js" */
/** @import {Offer, Progress, Standing} from "./types.js" */

/** Longer than the server gives a fight, so that its reason for giving up is the one shown. */
const TIMEOUT_MS = 70_000;
const POLL_MS = 700;
const REPLAY_MIB = 24;

/** @param {AbortSignal} signal @returns {Promise<Offer[]>} */
export const getPacks = async (signal) => (await get("/api/arena/packs", signal)).packs;

/** @param {string} id @param {AbortSignal} signal @returns {Promise<Offer>} */
export const getPack = (id, signal) => get(`/api/arena/packs/${encodeURIComponent(id)}`, signal);

/** Repeats `look` while the page is in view. A server that is away is asked again.
 * @param {() => Promise<unknown>} look @param {AbortSignal} signal */
export async function keepLooking(look, signal) {
  while (!signal.aborted) {
    await sleep(POLL_MS);
    try {
      if (!document.hidden && !signal.aborted) await look();
    } catch (error) {
      if (!(error instanceof ApiError || signal.aborted)) throw error;
    }
  }
}

/** The latest word to the server that a page has left its fight. @type {Promise<unknown>} */
let leaving = Promise.resolve();

/** @param {string} [pack] @returns {Promise<{fight: string}>} */
async function openFight(pack) {
  // So that a full arena gives up the fight that was just left, and no other tab's.
  await leaving;
  return post("/api/arena/fights", { pack }, TIMEOUT_MS);
}

/** @param {string} fight */
export const fightPath = (fight) => `/api/arena/fights/${encodeURIComponent(fight)}`;

/** Says that a page shows the fight. @param {string} fight @param {number} page @returns {Promise<Standing>} */
export const attend = (fight, page) => post(`${fightPath(fight)}/attend`, { page }, TIMEOUT_MS);

/** It is sent even while the tab closes. @param {string} fight @param {number} page */
export function leave(fight, page) {
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, keepalive: true };
  const sent = fetch(`${fightPath(fight)}/leave`, { ...request, body: JSON.stringify({ page }) });
  leaving = Promise.race([sent.catch(() => {}), sleep(POLL_MS)]);
}

/** Plays it again on its pack as that is now. @param {string} fight */
export const reloadFight = (fight) => post(`${fightPath(fight)}/reload`, {}, TIMEOUT_MS);

/**
 * Sends a request that changes a fight, unless that has moved on from `mark`.
 * @param {string} fight
 * @param {string} mark
 * @param {object} request
 * @returns {Promise<{standing: Standing, progress: Progress}>}
 */
export async function askAt(fight, mark, request) {
  const { standing, reply } = await post(`${fightPath(fight)}/at/${mark}`, request, TIMEOUT_MS);
  if (!reply.ok) throw new ApiError(409, reply.error);
  return { standing, progress: reply.result };
}

/**
 * Gives the result of one request, or throws its error.
 * @param {string} fight
 * @param {object} request
 * @returns {Promise<any>}
 */
export async function ask(fight, request) {
  const { ok, result, error } = await post(fightPath(fight), request, TIMEOUT_MS);
  if (!ok) throw new ApiError(409, error);
  return result;
}

/**
 * Opens a fight and sends its first request. One that is refused is closed again.
 * @param {string | undefined} pack
 * @param {object} request
 * @returns {Promise<{fight: string, progress: Progress}>}
 */
async function begin(pack, request) {
  const opened = await openFight(pack);
  try {
    return { ...opened, progress: await ask(opened.fight, request) };
  } catch (error) {
    // One that stays open only waits to be swept away.
    await post(`${fightPath(opened.fight)}/close`).catch(() => {});
    throw error;
  }
}

/** The seed is written in by hand, since a JavaScript number cannot hold every one. @param {Plan} plan */
export const start = ({ pack, encounter, seed = "" }) =>
  begin(pack, new Blob([`{"op":"start","encounter":${JSON.stringify(encounter)},"seed":${BigInt(seed)}}`]));

/** @param {File} file */
export async function openReplay(file) {
  if (file.size > REPLAY_MIB * 2 ** 20) {
    throw new ApiError(413, { code: "too_large", message: `The arena opens replays of up to ${REPLAY_MIB} MiB.` });
  }
  try {
    return await begin(undefined, { op: "watch", save: await file.text() });
  } catch (error) {
    if (!(error instanceof ApiError && error.code === "wrong_save_kind")) throw error;
    throw new ApiError(409, { code: "wrong_kind", message: "This is a saved game, and not a replay." });
  }
}
