// What a view is about, such as its encounter and level. It lives in the address, and has a field for each part.

import { h } from "../kit/dom.js";
import { here, routes } from "../routes.js";

/** @import {Named, Study} from "./types.js" */

const PLAYERS = [
  { id: "", name: "Its own rules" },
  { id: "attack", name: "Only Attack" },
  { id: "greedy", name: "The best blow now" },
  { id: "random", name: "At random" },
];

/** It sends `change`. */
export class Settings extends EventTarget {
  /** @type {Record<string, string | undefined>} */
  values = Object.fromEntries(here().searchParams);

  /** @param {string} key @param {string} value */
  set(key, value) {
    this.values[key] = value;
    history.replaceState(history.state, "", routes.workbenchGame(this.values));
    this.dispatchEvent(new Event("change"));
  }

  /** The address of another view, with the same settings. @param {string} view @param {Settings["values"]} [more] */
  linkTo(view, more) {
    return routes.workbenchGame({ ...this.values, view, ...more });
  }

  /** Keeps the seed for the way back from the arena, and gives that way as a plan has it. @param {string} seed */
  leaveFor(seed) {
    this.values.seed = seed;
    history.replaceState(history.state, "", routes.workbenchGame(this.values));
    return here().search;
  }

  /** @returns {Study} */
  get party() {
    return { level: Number(this.values.level) || undefined, ai: this.values.ai || undefined };
  }

  /** A value that is not among the choices becomes the first.
   * @param {string} label @param {string} key @param {Named[]} choices */
  select(label, key, choices) {
    if (!choices.some(({ id }) => id === this.values[key])) this.values[key] = choices[0]?.id;
    const options = choices.map(({ id, name }) => h("option", { value: id }, name));
    const select = h("select", { value: this.values[key], onchange: () => this.set(key, select.value) }, options);
    return h("label", { class: "field" }, label, select);
  }

  playerField() {
    return this.select("The party plays", "ai", PLAYERS);
  }

  /** @param {string} label */
  levelField(label) {
    const onchange = () => input.reportValidity() && this.set("level", input.value);
    /** @type {HTMLInputElement} */
    const input = h("input", { type: "number", min: 1, placeholder: "As written", value: this.values.level, onchange });
    return h("label", { class: "field bench-short" }, label, input);
  }

  /** @param {string} label @param {string} key @param {number[]} counts The first is the usual one. */
  countField(label, key, counts) {
    return this.select(
      label,
      key,
      counts.map((own) => ({ id: String(own), name: own.toLocaleString("en") })),
    );
  }
}
