// The workbench with no server: its pages and the arena's fight, on workers. `build.js` makes one file of it all.

import { startRouter } from "../pages/router.js";
import { backend } from "../pages/workbench/backend.js";
import { resultOf } from "../pages/workbench/engine.js";

/** @import {Connection} from "../pages/workbench/types.js" */

/** @param {string} id */
const embedded = (id) => document.getElementById(id)?.textContent ?? "";

async function compile() {
  const text = atob(embedded("engine"));
  const packed = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) packed[at] = text.charCodeAt(at);
  const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(unpacked).arrayBuffer());
}

const compiled = compile();
// A page that is opened from disk may start no worker from a file.
const script = URL.createObjectURL(new Blob([embedded("worker")], { type: "text/javascript" }));

/** @returns {Promise<Connection>} */
async function connect() {
  const [module, worker, life] = [await compiled, new Worker(script), new AbortController()];
  worker.postMessage(module);
  return {
    exchange: (request, onProgress) =>
      new Promise((resolve, reject) => {
        life.signal.throwIfAborted();
        life.signal.onabort = () => reject(life.signal.reason);
        worker.onerror = ({ message }) => resolve({ ok: false, error: { code: "internal_error", message } });
        worker.onmessage = ({ data }) => (data.progress ? onProgress?.(data.progress) : resolve(data));
        worker.postMessage(request);
      }),
    close() {
      worker.terminate();
      life.abort();
    },
  };
}

async function getPacks() {
  const connection = await connect();
  const packs = [];
  for (const id of (await resultOf(connection, { op: "hello" })).built_in) {
    const info = await resultOf(connection, { task: "open", built_in: id });
    packs.push({ id, path: null, revision: "", info, error: null });
  }
  connection.close();
  return packs;
}

Object.assign(backend, { connect, getPacks });
startRouter([
  ["/workbench", () => import("../pages/workbench/start.js"), "Workbench"],
  ["/workbench/game", () => import("../pages/workbench/page.js"), "Workbench"],
  ["/arena/fight", () => import("../pages/arena/page.js"), "Arena"],
]);
