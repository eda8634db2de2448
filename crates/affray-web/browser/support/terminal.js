// The real `affray` in a tmux of its own, and what it shows as a page that Chromium can draw.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { build } from "./server.js";

const [BACKGROUND, FOREGROUND] = ["#1a1c23", "#dcdfe6"];
const PALETTE = [
  ...["#1a1c23", "#f0717a", "#93cf7b", "#ecc77a", "#6cb0f5", "#cf8bee", "#62c7d4", "#dcdfe6"],
  ...["#666c7c", "#ff9399", "#b0e69a", "#ffe09c", "#93c8ff", "#e5aeff", "#8fe3ee", "#ffffff"],
];
const [CELL_WIDTH, CELL_HEIGHT] = [9, 17];
const SWITCHES = {
  1: { bold: true },
  2: { dim: true },
  3: { italic: true },
  4: { underline: true },
  7: { reverse: true },
  39: { colour: undefined },
};

export const affray = () => process.env.AFFRAY_BINARY ?? build("-p", "affray-cli");

/** Runs `affray` with `args` until test `t` ends, in a folder of its own. */
export function startTerminal(t, args, columns, rows) {
  const binary = affray();
  const folder = mkdtempSync(join(tmpdir(), "affray-"));
  const env = { ...process.env, NO_COLOR: "", LC_ALL: "C.UTF-8" };
  const tmux = (...words) => execFileSync("tmux", ["-S", join(folder, "tmux"), ...words], { encoding: "utf8", env });
  tmux("-f", "/dev/null", "new-session", "-d", "-c", folder, "-x", columns, "-y", rows, binary, ...args);
  t.after(() => {
    tmux("kill-server");
    // The game saves itself as its terminal goes.
    rmSync(folder, { recursive: true, maxRetries: 5 });
  });
  return {
    viewport: { width: (columns + 2) * CELL_WIDTH, height: (rows + 1) * CELL_HEIGHT },
    press: (...keys) => tmux("send-keys", ...keys),
    html: () => toHtml(tmux("capture-pane", "-p", "-e", "-N")),
    /** Waits until the screen matches `pattern`, and gives its text. */
    async shows(pattern) {
      for (let tries = 0; ; tries++) {
        const screen = tmux("capture-pane", "-p");
        if (pattern.test(screen)) return screen;
        assert.ok(tries < 400, `no ${pattern} in\n${screen}`);
        await sleep(50);
      }
    },
  };
}

/** The look after one escape sequence. tmux turns a switch off by resetting them all. */
function restyle(look, sequence) {
  const codes = sequence.split(";").map(Number);
  let next = look;
  while (codes.length > 0) {
    const code = codes.shift();
    if (code === 0) next = {};
    else if (code === 38) next = { ...next, colour: PALETTE[codes.splice(0, 2)[1]] };
    else if (code >= 30 && code <= 37) next = { ...next, colour: PALETTE[code - 30] };
    else if (code >= 90 && code <= 97) next = { ...next, colour: PALETTE[code - 82] };
    else next = { ...next, ...SWITCHES[code] };
  }
  return next;
}

function cell(sign, { colour = FOREGROUND, bold, dim, italic, underline, reverse }) {
  const ink = dim ? `color-mix(in srgb, ${colour} 58%, ${BACKGROUND})` : colour;
  const style = [
    reverse ? `color:${BACKGROUND};background:${ink}` : `color:${ink}`,
    bold && "font-weight:bold",
    italic && "font-style:italic",
    underline && "text-decoration:underline",
  ];
  return `<span style="${style.filter(Boolean).join(";")}">&#${sign.codePointAt(0)};</span>`;
}

function toHtml(captured) {
  let [look, body] = [{}, ""];
  for (const [position, piece] of captured.trimEnd().split("\x1b[").entries()) {
    const end = position > 0 ? piece.indexOf("m") : -1;
    if (end >= 0) look = restyle(look, piece.slice(0, end));
    for (const sign of piece.slice(end + 1)) body += sign === "\n" ? "<br>" : cell(sign, look);
  }
  return `<style>
    body { margin: 8px ${CELL_WIDTH}px; background: ${BACKGROUND}; white-space: pre; }
    body { font: 15px/${CELL_HEIGHT}px "DejaVu Sans Mono", monospace; }
    span { display: inline-block; width: ${CELL_WIDTH}px; vertical-align: top; }
  </style><body>${body}`;
}
