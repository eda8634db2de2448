// Node can read the module at once, so there nobody needs `init`. It is read when first used, and not on import,
// which leaves a bundle time to give `init` the bytes.

import { existsSync, readFileSync } from "node:fs";
import { readFilesWith } from "./engine.js";

readFilesWith((file) => (existsSync(file) ? readFileSync(file) : undefined));

export * from "./core.js";
