export * from "./network.js";
export { openPage } from "./page.js";
export { HOUR, MINUTE, PIN, SECOND, startServer } from "./server.js";
