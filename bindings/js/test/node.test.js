import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { AffrayError, init, Session } from "affray";
import * as core from "affray/core";
import { play } from "./recordings.js";
import { checkRecordings } from "./support.js";

function marsh(seed = 7) {
  const session = new Session();
  session.loadPack({ built_in: "classic" });
  session.start("marsh", seed);
  return session;
}

test("the recorded battles and the other languages' saves play alike", () =>
  checkRecordings("node", (battle, saves) => play(Session, battle, saves)));

// This build is optimised and has no overflow checks. The pinned hashes come from one that is the opposite.
test("numbers at their limits play as they do in a debug build", () => {
  const read = (name) => readFileSync(new URL(name, import.meta.url), "utf8");
  const session = new Session();
  session.loadPack({ files: { "extremes.toml": read("extremes.toml") } });
  const hashes = [0, 1, 2n ** 64n - 1n].map((seed) => {
    session.start("titans", seed);
    session.ai({ until: "end" });
    return session.hash().hash;
  });
  assert.match(read("hashes.txt"), new RegExp(`^extremes titans ${hashes.join(" ")} `, "m"));
});

test("bad JSON, an illegal command and a closed session throw the engine's message", () => {
  const session = marsh();
  assert.throws(() => session.ask("{not json"), { name: "AffrayError", message: /key must be a string/ });
  assert.throws(() => session.ask('{"op":"hello"}\0x'), { code: "invalid_request" });
  assert.throws(() => session.command({ command: "pass", actor: "né🗡" }), { code: "unknown_actor", message: /né🗡/ });
  session.close();
  session.close();
  assert.throws(() => session.view(), AffrayError);
  assert.throws(() => session.copy(), { code: "session_closed" });
  assert.throws(() => session.view(), { code: "session_closed", message: "the session is closed" });
});

test("the built-in games answer as they do in the other languages", () => {
  const session = new Session();
  const pinned = readFileSync(new URL("hashes.txt", import.meta.url), "utf8").match(/^(?!extremes )\w+/gm);
  assert.deepEqual(session.hello().built_in, [...new Set(pinned)]);
  assert.deepEqual(session.seat(null).hello(), session.hello());
  session.ask('\ufeff{"op":"load_pack","built_in":"classic","set":["actors.dragon.stats.max_hp=77"]}');
  assert.equal(session.pack().actors.dragon.stats.max_hp, 77);
  assert.ok(session.copy().loadPack({ built_in: "dungeon" }).encounters.length > 0);
  assert.throws(() => session.loadPack({ built_in: "toString" }), { code: "unknown_pack", message: /"classic"/ });
  assert.throws(() => session.loadPack({ built_in: "classic", files: {} }), { code: "invalid_request" });
  assert.throws(() => marsh().seat("party").loadPack({ built_in: "classic" }), { code: "not_for_seat" });
});

test("`affray/core` plays a game's own pack, and has no others", () => {
  const session = new core.Session();
  assert.deepEqual(session.hello().built_in, []);
  assert.throws(() => session.loadPack({ built_in: "classic" }), { code: "unknown_pack" });
  session.loadPack({ pack: marsh().pack() });
  session.start("marsh", 7);
  assert.deepEqual(session.hash(), marsh().hash());
});

test("a pack's problems come with their lines", () => {
  assert.throws(
    () => new Session().loadPack({ files: { "a.toml": "\n[actors.rat]" } }),
    (error) => error.diagnostics[0].location.line === 2,
  );
});

test("a number that would arrive as another is refused", () => {
  for (const seed of [2 ** 53 + 2, Number.NaN]) assert.throws(() => marsh(seed), RangeError);
});

test("a bigint reaches every seed", () => {
  const session = marsh(2n ** 64n - 1n);
  const { hash } = session.hash();
  session.ask('{"op":"start","encounter":"marsh","seed":18446744073709551615}');
  assert.equal(session.hash().hash, hash);
  assert.notEqual(marsh(2n ** 64n - 2n).hash().hash, hash);
  assert.throws(() => marsh(-1n), { code: "invalid_request" });
});

test("`using` closes a session", () => {
  const session = marsh();
  session[Symbol.dispose]();
  assert.throws(() => session.view(), { code: "session_closed" });
});

test("patrols load as patrols", () => {
  const session = new Session();
  session.loadPack({ built_in: "dungeon" });
  const { patrols } = session.startPatrols("foundry", 1);
  assert.deepEqual(session.loadPatrols(session.save({ what: "patrols" })).patrols, patrols);
});

test("a failure of the engine has the codes of the other languages, and new sessions work", (t) => {
  const [failing, bystander] = [marsh(), marsh()];
  const trap = () => {
    throw new WebAssembly.RuntimeError("unreachable");
  };
  t.mock.method(TextDecoder.prototype, "decode", trap, { times: 1 });
  assert.throws(() => failing.view(), { name: "AffrayError", code: "internal_error" });
  assert.throws(() => bystander.copy(), { name: "AffrayError", code: "session_closed" });
  assert.equal(marsh().view().step, 0);
});

test("a copy plays on by itself, and `init` does not disturb a session", async () => {
  const session = marsh();
  const copy = session.copy();
  await init();
  assert.equal(copy.ai({ until: "end", ai: { party: "search:30" } }).scene.battle.winner, "party");
  assert.equal(session.view().step, 0);
});

test("a request that makes the memory grow is answered", () => {
  const description = "é".repeat(5_000_000);
  assert.equal(new Session().loadPack({ pack: { description } }).description, description);
});

test("the deepest nesting is refused, and does not overflow the stack", () => {
  const session = new Session();
  for (const [name, text] of [
    ["a.json", "[".repeat(1e5)],
    ["a.toml", `a = ${"[".repeat(1e5)}`],
  ]) {
    assert.throws(() => session.loadPack({ files: { [name]: text } }), { code: "invalid_pack" });
  }
});

test("the package's version is the engine's", () => {
  const { version } = JSON.parse(readFileSync("node_modules/affray/package.json", "utf8"));
  assert.equal(new Session().hello().version, version);
});
