// Loaded before a program, it stops that program's clock. Each message moves it on by so many milliseconds.

import { mock } from "node:test";

mock.timers.enable({ apis: ["setTimeout"] });
process.on("message", (milliseconds) => mock.timers.tick(milliseconds));
