// The server's HTTP API. Every failure is an `ApiError` whose message is fit to show.

import { sleep } from "./kit/time.js";

/** @import {Action, Beast, Done, FightView, HouseholdView, MasterView, Reward, Session, TownView} from "./types.js" */

const TIMEOUT_MS = 10_000;
const RETRY_DELAYS_MS = [300, 1000, 2500];

export class ApiError extends Error {
  /**
   * @param {number} status 0 when the server could not be reached; the code is then `offline`.
   * @param {{code: string, message: string, field?: string, retry_after?: number}} body
   */
  constructor(status, { code, message, field, retry_after }) {
    super(message);
    this.status = status;
    this.code = code;
    this.field = field;
    this.retryAfter = retry_after;
  }
}

/** For what a page finds missing without asking the server. @param {string} message */
export const notFound = (message) => new ApiError(404, { code: "not_found", message });

/**
 * @param {string} path
 * @param {RequestInit} request
 * @param {number} [timeout]
 * @returns {Promise<any>}
 */
async function call(path, request, timeout = TIMEOUT_MS) {
  let response;
  let text;
  try {
    response = await fetch(path, { ...request, cache: "no-store", signal: AbortSignal.timeout(timeout) });
    text = await response.text();
  } catch {
    const message = "The game cannot be reached. Is its computer on, and is this device on the home Wi-Fi?";
    throw new ApiError(0, { code: "offline", message });
  } finally {
    request.signal?.throwIfAborted();
  }
  const body = response.headers.get("Content-Type")?.includes("json") ? JSON.parse(text) : null;
  if (response.ok) return body;
  throw new ApiError(response.status, body ?? { code: "failed", message: `The game answered ${response.status}.` });
}

/**
 * @param {string} path
 * @param {AbortSignal} [signal] Once it aborts, the call rejects with its reason instead of answering.
 */
export const get = (path, signal) => call(path, { signal });

/**
 * Posts once. Actions go through `act`.
 * @param {string} path
 * @param {object} [body] A `Blob`, such as a chosen file, is sent as it is.
 * @param {number} [timeout] In milliseconds.
 */
export const post = (path, body = {}, timeout) =>
  call(
    path,
    {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: body instanceof Blob ? body : JSON.stringify(body),
    },
    timeout,
  );

/**
 * Sends one action. Retries carry the same `request` id, so the server applies it at most once.
 * @param {Action} action
 * @returns {Promise<Done>}
 */
export async function act(action) {
  const request = Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) =>
    byte.toString(16).padStart(2, "0"),
  ).join("");
  const send = () => post("/api/actions", { ...action, request });
  for (const delay of RETRY_DELAYS_MS) {
    try {
      return await send();
    } catch (error) {
      if (!(error instanceof ApiError && error.code === "offline")) throw error;
      await sleep(delay);
    }
  }
  return send();
}

/** @param {AbortSignal} [signal] @returns {Promise<Session>} */
export const getSession = (signal) => get("/api/session", signal);

/** @param {AbortSignal} [signal] @returns {Promise<HouseholdView>} */
export const getHousehold = (signal) => get("/api/household", signal);

/** @param {number} hero @param {AbortSignal} [signal] @returns {Promise<TownView>} */
export const getTown = (hero, signal) => get(`/api/heroes/${hero}`, signal);

/** @param {number} fight @param {AbortSignal} [signal] @returns {Promise<FightView>} */
export const getFight = (fight, signal) => get(`/api/fights/${fight}`, signal);

/** @param {AbortSignal} [signal] @returns {Promise<MasterView>} */
export const getMaster = (signal) => get("/api/master", signal);

/** What beasts would pay, saved or not. @param {Pick<Beast, "max_hp" | "reward">[]} beasts @returns {Promise<Reward>} */
export const getReward = (beasts) =>
  post("/api/reward", { beasts: beasts.map(({ max_hp, reward }) => ({ max_hp, reward })) });

/**
 * Calls `listener` when what a page shows may be out of date: after a change, and whenever the stream opens, since
 * changes may have been missed until then. The stream is closed while the page is hidden, because a browser allows
 * only a few connections to one server.
 * @param {number | null} hero Only changes that concern this hero, or null for all.
 * @param {() => void} listener
 * @param {AbortSignal} signal
 */
export function onChange(hero, listener, signal) {
  /** @type {EventSource | undefined} */
  let stream;
  const follow = () => {
    stream?.close();
    if (document.hidden || signal.aborted) return;
    stream = new EventSource("/api/changes");
    stream.onopen = () => listener();
    stream.onmessage = (event) => {
      const changed = JSON.parse(event.data).hero;
      if (hero === null || changed === null || changed === hero) listener();
    };
  };
  document.addEventListener("visibilitychange", follow, { signal });
  signal.addEventListener("abort", follow);
  follow();
}
