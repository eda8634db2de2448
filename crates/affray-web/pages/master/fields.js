// Fields: elements that can `read` their own value, and show what is wrong with it.

import { h } from "../kit/dom.js";
import { capitalised } from "../kit/words.js";
import { isPin, PIN_RULE } from "../limits.js";
import { parseNumber } from "./numbers.js";

/** @import {Child} from "../kit/dom.js" */
/** @template T @typedef {HTMLElement & {read: () => T}} Field */
/** @typedef {{hint?: string, placeholder?: string}} Wording */

/** What `read` throws when it can make nothing of a field. */
export class Refusal extends Error {
  /** @param {HTMLElement} field @param {string} message */
  constructor(field, message) {
    super(message);
    this.field = field;
  }
}

let count = 0;
export const newId = () => `gm-${++count}`;

/** Says that a field changed by other means than typing. @param {HTMLElement} element */
export const announceInput = (element) => element.dispatchEvent(new Event("input", { bubbles: true }));

/**
 * Gives each field the key that the server's errors name it by, and gives a function that reads them all.
 * @template {Record<string, Field<unknown>>} Fields
 * @param {string} prefix Such as `beast.`. A field inside another needs none.
 * @param {Fields} fields
 * @returns {() => {[Key in keyof Fields]: ReturnType<Fields[Key]["read"]>}}
 */
export function record(prefix, fields) {
  const entries = Object.entries(fields);
  for (const [key, field] of entries) field.dataset.field = prefix + key;
  return () => /** @type {any} */ (Object.fromEntries(entries.map(([key, field]) => [key, field.read()])));
}

/** @param {Element | null | undefined} element @returns {string} */
function pathOf(element) {
  const field = element?.closest("[data-field]");
  return field ? `${pathOf(field.parentElement)}${field.getAttribute("data-field")}.` : "";
}

/** The field at a path such as `beast.chores.2.name`, or the closest around it.
 * @param {HTMLElement} form @param {string} path */
export const findField = (form, path) =>
  [.../** @type {NodeListOf<HTMLElement>} */ (form.querySelectorAll("[data-field]"))].findLast((field) =>
    `${path}.`.startsWith(pathOf(field)),
  );

/** Shows `message` at a field, unfolding and focusing it. @param {HTMLElement} field @param {string} message */
export function blame(field, message) {
  const sentence = capitalised(message).replace(/[^.?!]$/, "$&.");
  const note = h("p", { class: "error gm-blame", id: newId(), role: "alert" }, sentence);
  const legend = field.querySelector(":scope > legend");
  if (legend) legend.after(note);
  else field.append(note);
  field.dispatchEvent(new Event("blame", { bubbles: true }));
  const control = /** @type {HTMLElement | null} */ (field.querySelector("input, textarea, select, button"));
  control?.setAttribute("aria-invalid", "true");
  control?.setAttribute("aria-errormessage", note.id);
  control?.focus({ preventScroll: true });
  note.scrollIntoView({ block: "center" });
}

/** @param {HTMLElement} form */
export function clearBlame(form) {
  for (const note of form.querySelectorAll(".gm-blame")) note.remove();
  for (const control of form.querySelectorAll("[aria-invalid]")) {
    control.removeAttribute("aria-invalid");
    control.removeAttribute("aria-errormessage");
  }
}

/**
 * @template {HTMLElement} Control
 * @template T
 * @param {string} label
 * @param {Control} control
 * @param {string | undefined} hint
 * @param {(field: HTMLElement) => T} read
 */
export function labelled(label, control, hint, read) {
  control.id = newId();
  if (hint) control.setAttribute("aria-describedby", `${control.id}-hint`);
  const field = h(
    "div",
    { class: "field" },
    h("label", { for: control.id }, label),
    control,
    hint && h("span", { class: "hint", id: `${control.id}-hint` }, hint),
  );
  return Object.assign(field, { control, read: () => read(field) });
}

/** @param {string} label @param {string} value @param {Wording & {isOptional?: boolean}} [options] */
export function nameField(label, value, { hint, placeholder, isOptional } = {}) {
  const input = h("input", { value, placeholder, autocomplete: "off" });
  return labelled(label, input, hint, (field) => {
    if (!isOptional && !input.value.trim()) throw new Refusal(field, "It needs a name.");
    return input.value.trim();
  });
}

/** @param {string} label @param {"current-password" | "new-password"} autocomplete */
export function pinField(label, autocomplete) {
  const input = h("input", { type: "password", inputmode: "numeric", autocomplete });
  return labelled(label, input, undefined, (field) => {
    const pin = input.value.replace(/\s/g, "");
    if (!isPin(pin)) throw new Refusal(field, PIN_RULE);
    return pin;
  });
}

/**
 * @template {number | null} [Blank=number]
 * @param {string} label
 * @param {number | null} value
 * @param {Wording & {isDecimal?: boolean, blank?: Blank}} [options] `blank` is its value when empty; with none, it
 *   must be filled in.
 */
export function numberField(label, value, { hint, placeholder, isDecimal, blank } = {}) {
  const input = h("input", { value, placeholder, inputmode: isDecimal ? "decimal" : "numeric", autocomplete: "off" });
  return labelled(label, input, hint, (field) => {
    if (blank !== undefined && !input.value.trim()) return blank;
    const number = parseNumber(input.value, !isDecimal);
    if (typeof number === "string") throw new Refusal(field, number);
    return number;
  });
}

/** @param {string} label @param {boolean} checked @param {Wording} [wording] */
export function checkField(label, checked, { hint } = {}) {
  const id = newId();
  const input = h("input", { type: "checkbox", checked, "aria-describedby": hint && id });
  const field = h(
    "div",
    { class: "gm-check" },
    h("label", { class: "check" }, input, label),
    hint && h("p", { class: "hint", id }, hint),
  );
  return Object.assign(field, { control: input, read: () => input.checked });
}

/** @template T @param {string} label @param {T} value @param {[T, string][]} options @param {Wording} [wording] */
export function selectField(label, value, options, { hint } = {}) {
  const select = h(
    "select",
    null,
    options.map(([option, text]) => h("option", { selected: option === value }, text)),
  );
  return labelled(label, select, hint, () => options[select.selectedIndex][0]);
}

/**
 * One of a few, as big buttons. A value that is none of them is kept until one is picked.
 * @template T
 * @param {string} label
 * @param {T} value
 * @param {[T, Child][]} options
 * @param {string} [layout] A class for the buttons' grid.
 */
export function choiceField(label, value, options, layout) {
  const name = newId();
  const radios = options.map(([option]) => h("input", { type: "radio", name, checked: option === value }));
  const choices = options.map(([, content], index) => h("label", null, radios[index], content));
  const field = h("fieldset", null, h("legend", null, label), h("div", { class: ["gm-choices", layout] }, choices));
  return Object.assign(field, {
    read: () => (options.find((_, index) => radios[index].checked) ?? [value])[0],
    pick(/** @type {T} */ picked) {
      radios[options.findIndex(([option]) => option === picked)].checked = true;
    },
  });
}

/**
 * Runs `update` now, and whenever one of `fields` changes. While it cannot read them, what it last showed stays.
 * @param {HTMLElement[]} fields
 * @param {() => void} update
 */
export function follow(fields, update) {
  const attempt = () => {
    try {
      update();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
  };
  for (const field of fields) field.addEventListener("input", attempt);
  attempt();
}
