// Where the work is done. It is `affray serve`, unless the standalone page has put its workers in its place.

import { post } from "../api.js";
import { fightPath, getPacks } from "../arena/server.js";

/** @import {Connection} from "./types.js" */

const TIMEOUT_MS = 70_000;

/** @param {string} [pack] One of the server's. @returns {Promise<Connection>} */
async function connect(pack) {
  const path = fightPath((await post("/api/arena/workbenches", { pack }, TIMEOUT_MS)).fight);
  let isClosed = false;
  /** @type {Promise<unknown> | null} */
  let underWay = null;
  const headers = { "Content-Type": "application/json" };
  // One that stays open only waits to be swept away.
  const release = () =>
    fetch(`${path}/close`, { method: "POST", headers, body: "{}", keepalive: true }).catch(() => {});
  return {
    async exchange(request, onProgress) {
      // Long work is answered with its progress, and goes on for as long as it is asked after.
      for (let body = request; !isClosed; body = "{}") {
        const asked = post(path, new Blob([body]), TIMEOUT_MS);
        underWay = asked;
        const reply = await asked.finally(() => {
          underWay = null;
        });
        if (!reply.progress) return reply;
        onProgress?.(reply.progress);
      }
      throw new DOMException("It was stopped.", "AbortError");
    },
    close() {
      isClosed = true;
      // The server keeps a process that it is waiting for.
      if (underWay) underWay.then(release, release);
      else release();
    },
  };
}

export const backend = { connect, getPacks };
