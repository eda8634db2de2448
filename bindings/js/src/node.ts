// Node can read the module at once, so there `init` has nothing left to do.

import { readFileSync } from "node:fs";
import { start } from "./engine.js";

start(new WebAssembly.Module(readFileSync(new URL("affray.wasm", import.meta.url))));

export * from "./index.js";
