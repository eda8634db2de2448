import "./node-core.js";

export * from "./index.js";
