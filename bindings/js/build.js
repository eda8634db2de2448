// Builds the C library for WebAssembly, without the lab, spreadsheets and the built-in games, and puts it in dist/.
// `npm run compact` then puts like functions side by side, where gzip finds what they share.

import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const TARGET = "wasm32-unknown-unknown";
const here = fileURLToPath(new URL(".", import.meta.url));
// Apart from other builds, since it may be made by another compiler.
const built = join(process.env.CARGO_TARGET_DIR ?? join(here, "../../target"), "for-npm");

const build = `build --locked -p affray-c --no-default-features --profile wasm --target ${TARGET}`;
execFileSync("cargo", [...build.split(" "), "--target-dir", built], { cwd: here, stdio: ["ignore", 2, 2] });
rmSync(join(here, "dist"), { recursive: true, force: true });
mkdirSync(join(here, "dist/affray"), { recursive: true });
for (const licence of ["LICENSE-APACHE", "LICENSE-MIT"]) {
  copyFileSync(join(here, "../..", licence), join(here, "dist", licence));
}
copyFileSync(join(built, TARGET, "wasm/affray_c.wasm"), join(here, "dist/affray/affray.wasm"));

const packs = join(here, "../../crates/affray-packs/packs");
/** @type {Record<string, Record<string, string>>} */
const games = {};
for (const game of readdirSync(packs).sort()) {
  const names = readdirSync(join(packs, game)).filter((name) => name.endsWith(".toml"));
  const files = names.sort().map((name) => `${game}/${name}`);
  games[game] = Object.fromEntries(files.map((file) => [file, readFileSync(join(packs, file), "utf8")]));
}
writeFileSync(join(here, "dist/games.js"), `export const GAMES = ${JSON.stringify(games)};\n`);
