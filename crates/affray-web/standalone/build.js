// Writes the standalone workbench: `node standalone/build.js OUT.html [--debug]`.
//
// It is one file, since a page that is opened from disk may load no module, worker or WebAssembly from another.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

/** @param {string} path */
const beside = (path) => fileURLToPath(new URL(path, import.meta.url));
/** @param {string} entry @param {"esm" | "iife"} [format] */
const bundle = (entry, format) =>
  buildSync({ entryPoints: [beside(entry)], bundle: true, minify: true, format, write: false }).outputFiles[0].text;
/** @param {string} text */
const hash = (text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

const [out, ...options] = process.argv.slice(2);
if (!out?.endsWith(".html")) throw new Error("name the file to write: node standalone/build.js OUT.html [--debug]");
const wasm = execFileSync(process.execPath, [beside("wasm.js"), ...options], {
  encoding: "utf8",
  stdio: [0, "pipe", 2],
});
const [script, styles] = [bundle("main.js", "esm"), bundle("styles.css")];
// With no source of connections, the browser itself sees to it that nothing is sent anywhere.
const policy = [
  "default-src 'none'",
  `script-src ${hash(script)} 'wasm-unsafe-eval'`,
  `style-src ${hash(styles)}`,
  "worker-src blob:",
  "img-src data: blob:",
  "base-uri 'none'",
  "form-action 'none'",
];

writeFileSync(
  out,
  `<!doctype html>
<html lang="en" data-standalone>
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="license" content="MIT OR Apache-2.0">
<title>Workbench · Affray</title>
<link rel="icon" href="data:image/svg+xml;base64,${readFileSync(beside("../pages/icon.svg"), "base64")}">
<style>${styles}</style>
</head>
<body>
<main></main>
<noscript>The workbench needs JavaScript.</noscript>
<script id="engine" type="text/plain">${gzipSync(readFileSync(wasm.trim())).toString("base64")}</script>
<script id="worker" type="text/plain">${bundle("worker.js", "iife")}</script>
<script type="module">${script}</script>
</body>
</html>
`,
);
