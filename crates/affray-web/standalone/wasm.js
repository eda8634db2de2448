// Builds the workbench for WebAssembly, and prints where the module is. With `--debug` it builds in a quarter of the
// time, and runs many times as slowly.

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const TARGET = "wasm32-unknown-unknown";
/** As a main thread's, since a pack's nesting is limited to fit that. */
const STACK_BYTES = 8 << 20;

const root = fileURLToPath(new URL("../../..", import.meta.url));
const isDebug = process.argv.includes("--debug");
// Apart from other builds, since it may be made by another compiler.
const built = join(process.env.CARGO_TARGET_DIR ?? join(root, "target"), "for-workbench");
const build = `rustc --locked -p affray-workbench --crate-type cdylib --target ${TARGET} --profile ${isDebug ? "dev" : "release"}`;
const linking = ["-Cstrip=symbols", `-Clink-arg=-zstack-size=${STACK_BYTES}`];
execFileSync("cargo", [...build.split(" "), "--target-dir", built, "--", ...linking], { cwd: root, stdio: [0, 2, 2] });
console.log(join(built, TARGET, isDebug ? "debug" : "release", "affray_workbench.wasm"));
