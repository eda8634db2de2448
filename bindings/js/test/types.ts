// Only compiled: what a TypeScript game must be able to write, and what it must not.

import { type Scene, Session } from "affray";
import { Session as CoreSession } from "affray/core";

using session = new Session();
session.start("marsh", 2n ** 64n - 1n);
session.command({ command: "start_battle", encounter: "marsh", seed: 1n });
export const scene: Scene = session.copy().load(session.save()).scene;
export const copy: CoreSession = new CoreSession().copy();
// @ts-expect-error WebAssembly reads no files.
session.loadPack({ path: "." });
// @ts-expect-error A command needs its actor.
session.command({ command: "pass" });
