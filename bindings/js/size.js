// Says what is in the module, by part. It reads the one that build.js leaves, whose functions still have their names.

import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

/** A function belongs to the first part that its mangled name matches. @type {[string, RegExp][]} */
const PARTS = [
  ["Reading and writing JSON and TOML", /serde|toml_|jsonc|affray(\d+|\.\.)keys/],
  ["Battles and their AI", /affray(\d+|\.\.)(battle|ai)/],
  ["Checking and compiling packs", /affray(\d+|\.\.)(ruleset|pack)/],
  ["Campaigns", /affray(\d+|\.\.)campaign/],
  ["Saves and replays", /affray(\d+|\.\.)(save|replay)/],
  ["The protocol and the rest of Affray", /affray/],
  ["Collections, sorting and other library code", /^/],
];
const [CUSTOM, CODE, DATA, FUNCTION_NAMES] = [0, 10, 11, 1];

/** Reads the format's two building blocks in turn. @param {Buffer} bytes */
function reader(bytes) {
  let at = 0;
  function number() {
    for (let value = 0, scale = 1; ; scale *= 128) {
      const byte = bytes[at++];
      value += (byte & 127) * scale;
      if (byte < 128) return value;
    }
  }
  function block() {
    const length = number();
    at += length;
    return bytes.subarray(at - length, at);
  }
  /** The rest, as numbered blocks. */
  function entries() {
    /** @type {[number, Buffer][]} */
    const found = [];
    while (at < bytes.length) found.push([number(), block()]);
    return found;
  }
  return { number, block, entries };
}

const sections = reader(readFileSync(new URL("dist/affray/affray.wasm", import.meta.url)).subarray(8)).entries();
const customs = sections.filter(([id]) => id === CUSTOM).map(([, bytes]) => reader(bytes));
const naming = customs.find((custom) => custom.block().toString() === "name");
if (!naming) throw new Error("the module has lost its names; use `npm run size`");
const [names, code] = [new Map(naming.entries()).get(FUNCTION_NAMES), new Map(sections).get(CODE)].map(reader);
names.number();
// The module imports nothing, so a function's number is its place in the code.
const bodies = Array.from({ length: code.number() }, code.block);
const functions = names.entries().map(([index, name]) => ({ name: name.toString(), body: bodies[index] }));

/** @type {Map<string, Buffer[]>} */
const parts = new Map(PARTS.map(([part]) => [part, []]));
for (const { name, body } of functions.sort((a, b) => (a.name < b.name ? -1 : 1))) {
  parts.get(PARTS.find(([, pattern]) => pattern.test(name))[0]).push(body);
}
parts.set("Messages and tables", [new Map(sections).get(DATA)]);

console.log("     kB gzipped");
for (const [part, pieces] of parts) {
  const bytes = Buffer.concat(pieces);
  const sizes = [bytes, gzipSync(bytes, { level: 9 })].map(({ length }) => (length / 1000).toFixed(0).padStart(7));
  console.log(`${sizes.join(" ")}  ${part}`);
}
