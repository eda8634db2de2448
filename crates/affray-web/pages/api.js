// The server's HTTP API. Every failure is an `ApiError` whose message is fit to show.

import { showWaiting } from "./kit/dialog.js";
import { sleep } from "./kit/time.js";

/** @import {Action, Beast, Done, FightView, HouseholdView, LedgerPage, MasterView, Preview, Reward, Session, TownView} from "./types.js" */

const TIMEOUT_MS = 10_000;
/** An action is safe to send again, so a try that stalls is given up sooner. */
const TRY_MS = 4000;
const RETRY_DELAYS_MS = [300, 1000, 2500];
const LOCKED_COOKIE = "affray_locked=1";
const CHECK_THE_NETWORK = "Is its computer on, and is this device on the home Wi-Fi?";

/** For a change whose answer was lost. */
export const NO_ANSWER = `No answer came from the game, so this may or may not have gone through. ${CHECK_THE_NETWORK}`;

export class ApiError extends Error {
  /**
   * @param {number} status 0 when the server could not be reached; the code is then `offline`.
   * @param {{code: string, message: string, field?: string, retry_after?: number, current?: unknown,
   *   text?: string | null, diagnostics?: import("./arena/types.js").Diagnostic[]}} body
   */
  constructor(status, { code, message, field, retry_after, current, text, diagnostics }) {
    super(message);
    this.status = status;
    this.code = code;
    this.field = field;
    this.retryAfter = retry_after;
    this.current = current;
    /** Of a battle's refusal: the cause for a player, in the pack's own words. */
    this.text = text;
    this.diagnostics = diagnostics;
  }
}

/** @param {unknown} error */
export const isOffline = (error) => error instanceof ApiError && error.code === "offline";

export const unreachable = () =>
  new ApiError(0, { code: "offline", message: `The game cannot be reached. ${CHECK_THE_NETWORK}` });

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
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), timeout);
  try {
    response = await fetch(path, { ...request, cache: "no-store", signal: patience.signal });
    text = await response.text();
  } catch {
    throw unreachable();
  } finally {
    clearTimeout(timer);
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
export const get = (path, signal) => showWaiting(call(path, { signal }));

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

export const newRequest = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");

/** @param {object} body @returns {Promise<Done>} */
async function sendWithRetries(body) {
  const lastStart = performance.now() + TIMEOUT_MS;
  for (let tries = 0; ; tries++) {
    try {
      return await post("/api/actions", body, TRY_MS);
    } catch (error) {
      if (!isOffline(error)) throw error;
      if (tries === RETRY_DELAYS_MS.length || performance.now() + RETRY_DELAYS_MS[tries] > lastStart) {
        throw new ApiError(0, { code: "offline", message: NO_ANSWER });
      }
      await sleep(RETRY_DELAYS_MS[tries]);
    }
  }
}

/**
 * Sends one action, with a few retries.
 * @param {Action} action
 * @param {string} [request] The server applies each at most once. Keep it for as long as the user may try again.
 */
export const act = (action, request = newRequest()) => showWaiting(sendWithRetries({ ...action, request }));

/** Whether a request had been carried out. If not, it never will be. @param {string} request @returns {Promise<boolean>} */
export const withdraw = async (request) => (await post("/api/withdraw", { request }, TRY_MS)).was_done;

/** What an action of the Game Master's would do. @param {Action} action @returns {Promise<Preview>} */
export const getPreview = (action) => showWaiting(post("/api/preview", action));

/** Ends the Game Master's sign-in, even with no network: the server ends it at the first request with this cookie. */
export function lock() {
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS, and would not finish as a page closes.
  document.cookie = `${LOCKED_COOKIE}; Path=/; SameSite=Strict`;
  fetch("/api/session", { cache: "no-store", keepalive: true }).catch(() => {});
}

/** Whether `lock` was called in this browser since the PIN was last given. */
export const wasLocked = () => document.cookie.split("; ").includes(LOCKED_COOKIE);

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

/** @param {{pending: boolean, page: number, hero?: number}} query @param {AbortSignal} [signal] @returns {Promise<LedgerPage>} */
export const getLedger = ({ pending, page, hero }, signal) =>
  get(`/api/ledger?pending=${pending}&page=${page}${hero ? `&hero=${hero}` : ""}`, signal);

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
