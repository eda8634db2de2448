// The real server on a fresh data folder, with a clock that the test moves.

import { execFileSync, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

export const CRATE = fileURLToPath(new URL("../..", import.meta.url));
export const PIN = "2468";
export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;

/** Has cargo build the program that `target` names, and gives its path. */
export function build(...target) {
  const command = ["build", ...target, "--message-format=json-render-diagnostics"];
  const messages = execFileSync("cargo", command, { cwd: CRATE, encoding: "utf8", maxBuffer: 2 ** 26 });
  return messages
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line))
    .findLast((message) => message.executable).executable;
}

/** The browser contexts that each test has opened. They close just before its server stops. */
export const contextsOf = new WeakMap();

let binary = process.env.AFFRAY_TEST_SERVER;

/**
 * Starts a server that stops with test `t`. Unless `setUp` is false it has a household (the sample one, unless
 * `sample` is false), and its calls are made as the Game Master. `packs` are paths for its arena.
 */
export async function startServer(t, { setUp = true, sample = true, network = false, packs = [] } = {}) {
  binary ??= build("-p", "affray-web", "--example", "test_server");
  const folder = mkdtempSync(join(tmpdir(), "affray-"));
  const child = spawn(binary, [folder, ...(network ? ["--network"] : []), ...packs], {
    stdio: ["pipe", "pipe", "inherit"],
  });
  await once(child, "spawn");
  const exited = once(child, "exit");
  const stop = () => {
    child.kill();
    return exited;
  };
  t.after(async () => {
    // A page that outlived its server would report the files it was still loading.
    await Promise.all((contextsOf.get(t) ?? []).map((context) => context.close()));
    await stop();
    rmSync(folder, { recursive: true });
  });
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  const url = new URL((await lines.next()).value).origin;
  const cookies = new Map();

  async function call(path, body) {
    const response = await fetch(url + path, {
      method: body ? "POST" : "GET",
      headers: { "Content-Type": "application/json", Origin: url, Cookie: [...cookies.values()].join("; ") },
      body: body && JSON.stringify(body),
    });
    for (const cookie of response.headers.getSetCookie()) cookies.set(cookie.split("=")[0], cookie.split(";")[0]);
    const text = await response.text();
    const answer = text ? JSON.parse(text) : null;
    if (!response.ok) throw Object.assign(new Error(`${path}: ${text}`), { code: answer?.code });
    return answer;
  }

  // Moving the clock lets the Game Master's sign-in lapse.
  async function callAsMaster(path, body) {
    try {
      return await call(path, body);
    } catch (error) {
      if (error.code !== "needs_game_master") throw error;
      await call("/api/unlock", { pin: PIN });
      return call(path, body);
    }
  }

  if (setUp) await call("/api/setup", { name: "Maple House", time_zone: "UTC", sample, pin: PIN });
  return {
    url,
    stop,
    get: (path) => callAsMaster(path),
    post: (path, body = {}) => callAsMaster(path, body),
    act: (action, fields = {}) => callAsMaster("/api/actions", { request: randomUUID(), action, ...fields }),
    async moveClock(ms) {
      child.stdin.write(`${ms}\n`);
      await lines.next();
    },
  };
}
