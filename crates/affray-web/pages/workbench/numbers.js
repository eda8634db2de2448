// The numbers of one encounter, entry by entry, each with a slider.

import { fill, h } from "../kit/dom.js";
import { icon } from "../kit/icons.js";

/** @import {Entry, WrittenNumber} from "./types.js" */

/**
 * @typedef {object} Hands
 * @property {(number: WrittenNumber) => string} current Its value with the edits.
 * @property {(number: WrittenNumber, value: string) => void} drag
 * @property {(number: WrittenNumber, value: string, gesture?: object) => Promise<string | undefined>} set Gives why
 *   not, if it is refused.
 * @property {(number: WrittenNumber, name: string) => void} tune
 */

/** @type {Record<string, string>} */
const KINDS = {
  encounters: "encounter",
  skills: "skill",
  equipment: "equipment",
  items: "item",
  statuses: "status",
  abilities: "ability",
  formulas: "formula",
};
/** The keys that are out of a hundred. */
const IS_SHARE = /(accuracy|chance|variance|below|above|\.eva)$/;
/** A search shows no more entries, each of which may have dozens of sliders. */
const MOST_OPEN = 12;

/** From a quarter of it to twice as much, in steps as fine as it was written. @param {WrittenNumber} number */
export function rangeOf({ path, value }) {
  const [amount, unit] = [Number.parseFloat(value), value.endsWith("%") ? "%" : ""];
  const step = value.includes(".") ? 0.01 : 1;
  if (IS_SHARE.test(path) && amount >= 0 && amount <= 100) return { min: 0, max: 100, step, unit };
  const reach = Math.max(Math.abs(amount), step === 1 ? 5 : 0.5);
  const min = amount < 0 ? amount - reach : amount / 4;
  return {
    min: step === 1 ? Math.ceil(min) : Number(min.toFixed(2)),
    max: Number((amount + reach).toFixed(2)),
    step,
    unit,
  };
}

/** @param {WrittenNumber} number @param {string} entry @param {Hands} hands */
function numberRow(number, entry, hands) {
  const { min, max, step, unit } = rangeOf(number);
  const name = `${entry} ${number.field}`;
  const slider = h("input", {
    type: "range",
    step,
    "aria-label": `Drag ${name}`,
    oninput: drag,
    onchange: () => set(slider),
  });
  const box = h("input", { type: "number", step: "any", required: true, "aria-label": name, onchange: () => set(box) });
  const [was, problem] = [h("span", { class: "hint" }), h("p", { class: "error", role: "alert" })];
  const tune = h(
    "button",
    {
      class: "button round small",
      title: "Tune",
      "aria-label": `Tune ${name}`,
      onclick: () => hands.tune(number, name),
    },
    icon("bolt"),
  );
  /** The press of the key that is down. Its repeats are undone with it. @type {KeyboardEvent | undefined} */
  let press;
  let unchecked = 0;
  const element = h(
    "li",
    {
      class: "bench-number",
      onkeydown: (/** @type {KeyboardEvent} */ event) => (press = event.repeat ? press : event),
      onpointerdown: () => (press = undefined),
    },
    h("span", null, number.field, " ", was),
    slider,
    box,
    tune,
    problem,
  );
  /** As the files have it where it is the same number, so that going back to it is no edit. @param {HTMLInputElement} input */
  const textOf = (input) =>
    input.valueAsNumber === Number.parseFloat(number.value) ? number.value : input.valueAsNumber + unit;

  function drag() {
    box.value = slider.value;
    hands.drag(number, textOf(slider));
  }

  /** @param {HTMLInputElement} input */
  async function set(input) {
    if (!input.reportValidity()) return;
    put(input.valueAsNumber);
    unchecked++;
    const refusal = await hands.set(number, textOf(box), press).finally(() => unchecked--);
    draw();
    if (refusal && unchecked === 0) problem.textContent = refusal;
  }

  /** @param {number} amount */
  function put(amount) {
    Object.assign(slider, { min: Math.min(min, amount), max: Math.max(max, amount) });
    slider.value = box.value = box.defaultValue = String(amount);
  }

  function draw() {
    const value = hands.current(number);
    const amount = Number.parseFloat(value);
    // The hand may be ahead of the edits, with a number that is half typed or not checked yet.
    if (unchecked === 0 && String(amount) !== box.defaultValue) put(amount);
    problem.textContent = "";
    element.classList.toggle("is-edited", value !== number.value);
    was.textContent = value === number.value ? unit : `was ${number.value}`;
  }
  draw();
  return { element, draw };
}

/** @param {Entry[]} entries @param {Hands} hands */
export function numbersPanel(entries, hands) {
  const search = h("input", {
    type: "search",
    placeholder: "Find a number",
    "aria-label": "Find a number",
    oninput: drawAll,
  });
  const list = h("div", { class: "bench-entries" });
  /** @type {ReturnType<typeof numberRow>[]} */
  let rows = [];

  /** @param {Entry} entry @param {boolean} isOpen */
  function group({ table, name, numbers }, isOpen) {
    const items = h("ul", { class: "plain-list" });
    const unfold = () => {
      if (items.hasChildNodes()) return;
      const own = numbers.map((number) => numberRow(number, name, hands));
      rows.push(...own);
      fill(
        items,
        own.map((row) => row.element),
      );
    };
    if (isOpen) unfold();
    const summary = h("summary", null, name, " ", h("span", { class: "hint" }, KINDS[table]));
    return h("details", { open: isOpen, ontoggle: unfold }, summary, items);
  }

  function drawAll() {
    const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
    const found = entries.flatMap((entry) => {
      const has = (/** @type {WrittenNumber} */ { field, path }) =>
        words.every((word) => `${entry.name} ${field} ${path}`.toLowerCase().includes(word));
      return entry.numbers.some(has) ? { ...entry, numbers: entry.numbers.filter(has) } : [];
    });
    rows = [];
    const groups = found.map((entry, position) => group(entry, position < (words.length > 0 ? MOST_OPEN : 1)));
    fill(list, groups.length > 0 ? groups : h("p", { class: "hint" }, "No number here has that name."));
  }
  drawAll();
  return {
    elements: [search, list],
    /** After an edit. */
    draw() {
      for (const row of rows) row.draw();
    },
  };
}
