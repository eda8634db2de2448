// A two-player match with a spectator. It holds no rule and hides nothing itself: each browser talks to its seat.
//     node server.js [--port 8040] [--seconds 30]

import { randomBytes, randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { parseArgs } from "node:util";
import { AffrayError, Session } from "affray";

/** @import {IncomingMessage, ServerResponse} from "node:http" */
/** @import {Seat} from "affray" */

const MOST_BYTES = 4096;
/** @type {Record<string, [file: string, type: string]>} */
const PAGES = {
  "/": ["index.html", "text/html"],
  "/page.js": ["page.js", "text/javascript"],
  "/page.css": ["page.css", "text/css"],
};

const { values: options } = parseArgs({
  options: { port: { type: "string", default: "8040" }, seconds: { type: "string", default: "30" } },
});
const patience = Number(options.seconds) * 1000;
if (!(patience > 0 && patience < 2 ** 31))
  throw new RangeError(`--seconds is ${options.seconds}; give a number above 0`);
const beside = (/** @type {string} */ name) => readFileSync(new URL(name, import.meta.url), "utf8");

const session = new Session();
const [{ id, teams }] = session.loadPack({ files: { "match.toml": beside("match.toml") } }).encounters;
// Whoever can guess the seed knows every roll.
session.start(id, randomBytes(8).readBigUInt64LE());
/** Whoever has a team's key plays it. */
const teamsByKey = new Map(teams.map((team) => [/** @type {string} */ (randomUUID()), team.id]));

/** @type {Set<{response: ServerResponse, team: string | null, seat: Seat, next: number}>} */
const listeners = new Set();
const arrived = new Set();
/** @type {{timer: NodeJS.Timeout, ends: number} | undefined} */
let clock;

/** Sends each browser the steps that it has not had. A seat's steps are numbered without gaps. */
function tellEveryone({ isClockNew = false } = {}) {
  for (const listener of listeners) {
    const progress = listener.seat.log({ from: listener.next });
    if (progress.steps.length === 0 && !isClockNew) continue;
    listener.next = progress.scene.step + 1;
    const news = { ...progress, team: listener.team, milliseconds: clock ? clock.ends - Date.now() : null };
    listener.response.write(`id: ${listener.next}\ndata: ${JSON.stringify(news)}\n\n`);
  }
}

/** The clock runs once both players have come, and starts again whenever something has happened. */
function restartClock() {
  clearTimeout(clock?.timer);
  const isOn = arrived.size === teams.length && !session.view().battle?.is_over;
  clock = isOn ? { timer: setTimeout(answerForTheLate, patience), ends: Date.now() + patience } : undefined;
  tellEveryone({ isClockNew: true });
}

function answerForTheLate() {
  const late = teams.filter((team) => session.seat(team.id).legalActions());
  for (const team of late) session.answerFor(team.id);
  restartClock();
}

/** A browser that has lost its connection asks again by itself, and says where it had got to.
 * @param {string | null} team @param {IncomingMessage} request @param {ServerResponse} response */
function listen(team, request, response) {
  const next = Math.max(0, Math.trunc(Number(request.headers["last-event-id"])) || 0);
  const listener = { response, team, seat: session.seat(team), next: Math.min(next, 2 ** 31) };
  response.writeHead(200, { "content-type": "text/event-stream" }).write("retry: 500\n\n");
  listeners.add(listener);
  response.on("close", () => listeners.delete(listener));
  if (team === null || arrived.has(team)) return tellEveryone({ isClockNew: true });
  arrived.add(team);
  restartClock();
}

/** @param {string | null} team @param {IncomingMessage} request @param {ServerResponse} response */
async function ask(team, request, response) {
  if (!(Number(request.headers["content-length"]) <= MOST_BYTES)) return response.writeHead(413).end();
  const [body, json] = [await text(request), { "content-type": "application/json" }];
  const from = session.hash().step + 1;
  try {
    const result = session.seat(team).ask(body);
    response.writeHead(200, json).end(JSON.stringify(result));
  } catch (error) {
    if (!(error instanceof AffrayError)) throw error;
    return response.writeHead(409, json).end(JSON.stringify({ code: error.code, text: error.text }));
  }
  const { steps } = session.log({ from });
  if (steps.some((step) => step.events.length > 0)) restartClock();
  else tellEveryone();
}

const server = createServer((request, response) => {
  const [path, key = ""] = (request.url ?? "").split("?");
  const team = teamsByKey.get(key) ?? null;
  // Another site could point a name of its own at this address.
  if (!/^(127\.0\.0\.1|localhost):\d+$/.test(request.headers.host ?? "")) return response.writeHead(403).end();
  if (path === "/steps") return listen(team, request, response);
  if (path === "/ask") return ask(team, request, response).catch(() => response.destroy());
  if (!Object.hasOwn(PAGES, path)) return response.writeHead(404).end();
  response.writeHead(200, { "content-type": `${PAGES[path][1]}; charset=utf-8` }).end(beside(PAGES[path][0]));
});

server.listen(Number(options.port), "127.0.0.1", () => {
  const address = `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}/`;
  for (const [key, team] of teamsByKey) console.log(`${team}: ${address}#${key}`);
  console.log(`spectator: ${address}`);
});
