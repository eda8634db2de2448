// A workbench with one game open. Work is stopped by closing it, so it opens again whenever it is next asked.

import { ApiError } from "../api.js";
import { backend } from "./backend.js";

/** @import {Connection, Game, Info, Progress} from "./types.js" */

/** Well within what the server takes at once. */
const PART_BYTES = 6 << 20;

/** @param {Blob} blob @returns {Promise<string>} */
const inBase64 = (blob) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });

/** @param {Connection} connection @param {object | string} request @param {(progress: Progress) => void} [onProgress] */
export async function resultOf(connection, request, onProgress) {
  const text = typeof request === "string" ? request : JSON.stringify(request);
  const { ok, result, error } = await connection.exchange(text, onProgress);
  if (!ok) throw new ApiError(409, error);
  return result;
}

/** @param {Connection} connection @param {NonNullable<Game["files"]>} files */
async function copyTo(connection, files) {
  let [parts, bytes] = [/** @type {string[][]} */ ([]), 0];
  for (const [path, content] of files) {
    for (let at = 0; at === 0 || at < (content?.size ?? 0); at += PART_BYTES) {
      const part = content?.size ? await inBase64(content.slice(at, at + PART_BYTES)) : "";
      parts.push([path, part]);
      bytes += path.length + part.length;
      if (bytes < PART_BYTES) continue;
      await resultOf(connection, { task: "copy", parts });
      [parts, bytes] = [[], 0];
    }
  }
  await resultOf(connection, { task: "copy", parts });
}

/** @param {string} id */
export function partsOf(id) {
  const [kind, ...name] = id.split(":");
  return { kind, name: name.join(":") };
}

export class Engine {
  #game;
  /** @type {Connection | null} */
  #connection = null;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /** @type {Info | undefined} */
  info;

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
  }

  /** @param {AbortSignal} [signal] */
  async #open(signal) {
    const { kind, name } = partsOf(this.#game.id);
    const connection = await backend.connect(kind === "served" ? name : undefined);
    this.#connection = connection;
    try {
      signal?.throwIfAborted();
      if (this.#game.files) await copyTo(connection, this.#game.files);
      const which = { "built-in": { built_in: name }, copy: { path: name } }[kind];
      this.info = await resultOf(connection, { task: "open", ...which });
      return connection;
    } catch (error) {
      this.close();
      throw error;
    }
  }

  /**
   * Gives the result, once earlier requests have theirs.
   * @param {object | string} request
   * @param {{signal?: AbortSignal, onProgress?: (progress: Progress) => void}} [options] The signal stops the work.
   * @returns {Promise<any>}
   */
  ask(request, { signal, onProgress } = {}) {
    const stop = () => this.close();
    /** @param {boolean} mayRetry @returns {Promise<any>} */
    const attempt = async (mayRetry) => {
      signal?.throwIfAborted();
      signal?.addEventListener("abort", stop);
      try {
        return await resultOf(this.#connection ?? (await this.#open(signal)), request, onProgress);
      } catch (error) {
        signal?.throwIfAborted();
        const code = error instanceof ApiError ? error.code : "";
        if (["fight_gone", "offline", "too_heavy", "internal_error"].includes(code)) stop();
        // A full server gives up the one that has been idle longest.
        if (code === "fight_gone" && mayRetry) return await attempt(false);
        throw error;
      } finally {
        signal?.removeEventListener("abort", stop);
      }
    };
    const answer = this.#queue.then(() => attempt(true));
    this.#queue = answer.catch(() => {});
    return answer;
  }

  close() {
    this.#connection?.close();
    this.#connection = null;
  }
}
