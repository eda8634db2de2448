// Fields that hold a list: its rows can be added, removed and moved.

import { h } from "../kit/dom.js";
import { MOST_CHORES } from "../limits.js";
import { announceInput, blame, checkField, labelled, numberField, record } from "./fields.js";
import { button, iconButton } from "./parts.js";

/** @import {Chore} from "../types.js" */
/** @import {Field} from "./fields.js" */

const BULLET = /^\s*(?:[-*•◦–]\s+|\d+[.)]\s+)?(?:\[[ xX]?\]\s+|[☐☑✓]\s*)?/;

/**
 * @template T
 * @param {string} label
 * @param {string} noun One row, to a screen reader.
 * @param {(value: T, tools: Record<"up" | "down" | "remove", HTMLElement>) => Field<T | null>} drawRow A row that
 *   reads as null is blank, and left out.
 */
export function rowsField(label, noun, drawRow) {
  const list = h("div", { class: "gm-rows" });
  const field = h("fieldset", { class: "gm-group", tabindex: -1 }, h("legend", null, label), list);
  const rows = () => /** @type {Field<T | null>[]} */ ([...list.children]);

  function changed() {
    for (const [index, row] of rows().entries()) row.ariaLabel = `${noun} ${index + 1}`;
    announceInput(field);
  }

  /** @param {T} value @param {Element} [after] */
  function add(value, after) {
    // The neighbour is the one that moves, so that the pressed button keeps the focus.
    const up = iconButton("up", "Move up", () => {
      if (row.previousSibling) row.after(row.previousSibling);
      changed();
    });
    const down = iconButton("down", "Move down", () => {
      if (row.nextSibling) row.before(row.nextSibling);
      changed();
    });
    const remove = iconButton("trash", "Remove", () => {
      row.remove();
      field.focus({ preventScroll: true });
      changed();
    });
    const row = drawRow(value, { up, down, remove });
    row.setAttribute("role", "group");
    list.insertBefore(row, after?.nextSibling ?? null);
    changed();
    return row;
  }

  function read() {
    /** @type {T[]} */
    const values = [];
    for (const row of rows()) {
      const value = row.read();
      row.dataset.field = value === null ? "blank" : String(values.push(value) - 1);
    }
    return values;
  }

  return Object.assign(field, { add, read, count: () => list.children.length });
}

/** A beast's checklist. Each line that is typed or pasted becomes a chore. @param {Chore[]} chores */
export function checklistField(chores) {
  const field = rowsField("Chores", "Chore", (/** @type {Chore} */ chore, { up, down, remove }) => {
    // Not an `input`, which would flatten pasted lines.
    const text = h("textarea", { rows: 1, value: chore.name, placeholder: "One thing to do", enterkeyhint: "next" });
    const name = labelled("Chore", text, undefined, () => text.value.replaceAll("\t", " ").trim());
    name.firstElementChild?.classList.add("visually-hidden");
    const minutes = numberField("Minutes", chore.minutes, { isDecimal: true, blank: null, placeholder: "Usual" });
    const read = record("", { name, minutes });
    const tools = h("div", { class: "gm-chore-tools" }, minutes, up, down);
    const row = h("div", { class: "gm-chore" }, name, remove, tools);
    tools.addEventListener("blame", () => (details.control.checked = true));
    text.addEventListener("input", () => splitLines(row, text));
    return Object.assign(row, { read: () => (name.read() || minutes.read() !== null ? read() : null) });
  });

  /** @param {string} name @param {Element} [after] */
  function write(name, after) {
    const row = field.add({ name, minutes: null }, after);
    row.querySelector("textarea")?.focus();
    row.querySelector("textarea")?.setSelectionRange(name.length, name.length);
    return row;
  }

  /** @param {HTMLElement} row @param {HTMLTextAreaElement} text */
  function splitLines(row, text) {
    if (!text.value.includes("\n")) return;
    const lines = text.value.split("\n").map((line) => line.replace(BULLET, "").trim());
    const [first, ...rest] = lines.filter((line, index) => line || index === lines.length - 1);
    if (field.count() + rest.length > MOST_CHORES + (rest.at(-1) === "" ? 1 : 0)) {
      return blame(row, `That is too many lines: a beast can have ${MOST_CHORES} chores.`);
    }
    text.value = first;
    rest.reduce((last, name) => write(name, last), row);
  }

  const details = checkField(
    "Set order and minutes",
    chores.some((chore) => chore.minutes !== null),
  );
  details.classList.add("gm-chore-switch");
  for (const chore of chores.length ? chores : [{ name: "", minutes: null }]) field.add(chore);
  field.append(
    h("p", { class: "hint" }, "Each chore is one attack. You can paste a whole list."),
    button({ icon: "plus", class: "small" }, "Add a chore", () => write("")),
    details,
  );
  return field;
}
