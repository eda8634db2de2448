// What is wrong with a pack, with each place shown in its line.

import { h } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { plural } from "../kit/words.js";

/** @import {Diagnostic, Offer, Place} from "./types.js" */

/** @param {Place} place */
function excerpt({ excerpt: text, highlight: { start, end } }) {
  // The engine counts characters, and a string's indices count UTF-16 units.
  const letters = [...text];
  const part = (/** @type {number} */ from, to = letters.length) => letters.slice(from, to).join("");
  return h("pre", null, part(0, start), h("mark", null, part(start, end) || " "), part(end));
}

/** @param {Place} place */
export const where = ({ file, tab, cell, line }) =>
  [file, tab && `, tab ${tab}`, cell ? `, cell ${cell}` : `${tab ? ", row " : ":"}${line}`].join("");

/** @param {Diagnostic} diagnostic */
const item = ({ severity, path, message, location }) =>
  h(
    "li",
    { class: `is-${severity}` },
    location && h("b", null, where(location)),
    h("p", null, severity === "warning" && "Warning: ", path && [h("code", null, path), ": "], message),
    location?.excerpt ? excerpt(location) : null,
  );

/** @param {Diagnostic[]} diagnostics */
const list = (diagnostics) => h("ul", { class: "plain-list arena-diagnostics", tabindex: 0 }, diagnostics.map(item));

/**
 * A pack's errors, or else its warnings folded away, or nothing.
 * @param {{error?: {message: string, diagnostics?: Diagnostic[]} | null, info?: Offer["info"]}} pack
 * @param {string} advice What goes on while it is broken.
 */
export function packProblems({ error, info }, advice) {
  if (error) {
    return h(
      "section",
      { class: "panel arena-problems is-broken", role: "alert" },
      h("h2", null, icon("warning"), " This pack does not load"),
      h("p", null, advice),
      error.diagnostics?.length ? list(error.diagnostics) : h("p", null, error.message),
    );
  }
  if (!info?.warnings.length) return null;
  const summary = h("summary", null, plural(info.warnings.length, "warning"));
  return h("details", { class: "panel arena-problems" }, summary, list(info.warnings));
}
