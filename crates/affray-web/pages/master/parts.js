// Small pieces that the sections share.

import { drawBeast } from "../kit/beasts.js";
import { h } from "../kit/dom.js";
import { icon } from "../kit/icons.js";

/** @import {Child} from "../kit/dom.js" */
/** @import {IconName} from "../kit/icons.js" */
/** @import {Reward} from "../types.js" */

/**
 * @param {{icon?: IconName, class?: string, about?: string}} options `about` tells a screen reader which row it is in.
 * @param {string} text
 * @param {() => unknown} onclick
 */
export const button = (options, text, onclick) =>
  h(
    "button",
    {
      type: "button",
      class: ["button", options.class],
      "aria-label": options.about && `${text}: ${options.about}`,
      onclick,
    },
    options.icon && icon(options.icon),
    text,
  );

/** @param {IconName} name @param {string} label @param {() => unknown} onclick */
export const iconButton = (name, label, onclick) =>
  h("button", { type: "button", class: "button round small", "aria-label": label, title: label, onclick }, icon(name));

/** @param {string} title @param {string} [text] @param {Child} [action] */
export const heading = (title, text, action) =>
  h(
    "header",
    { class: "gm-heading" },
    h("h1", { tabindex: -1 }, title),
    action,
    text && h("p", { class: "muted" }, text),
  );

/** @param {string} text @param {() => unknown} onclick */
export const addButton = (text, onclick) => button({ icon: "plus", class: "primary small" }, text, onclick);

/** A row that opens its record's form.
 * @param {{key: string | number, art: Child, title: string, onclick: () => unknown}} options @param {Child[]} details */
export const card = ({ key, art, title, onclick }, ...details) =>
  h(
    "button",
    { type: "button", class: "panel row gm-card", "data-key": key, onclick },
    h("span", { class: "gm-art" }, art),
    h("span", { class: "grow gm-lines" }, h("b", null, title), ...details),
    icon("edit"),
  );

/** @param {HTMLElement[]} items @param {string} whenEmpty */
export const list = (items, whenEmpty) =>
  items.length
    ? h(
        "ul",
        { class: "plain-list gm-list" },
        items.map((item) => h("li", { "data-key": item.dataset.key }, item)),
      )
    : h("p", { class: "gm-empty" }, drawBeast({ id: 2, look: "dust" }), whenEmpty);

/** A line of facts. @param {(string | false | undefined)[]} parts */
export const facts = (...parts) =>
  h(
    "span",
    { class: "hint gm-facts" },
    parts.filter(Boolean).map((part) => [h("span", null, part), " "]),
  );

/** @param {Child[]} items */
export const chips = (...items) => h("span", { class: "gm-chips" }, ...items);

/** @param {string} tone @param {string} text */
export const chip = (tone, text) => h("span", { class: ["chip", tone] }, text);

export const CURRENCIES = /** @type {const} */ (["xp", "gp", "ap"]);

/** @param {Reward} reward */
export const rewardChips = (reward) =>
  CURRENCIES.filter((key) => reward[key]).map((key) => chip(key, `${reward[key]} ${key.toUpperCase()}`));

/** Folded away until it is opened, or a field in it is refused. @param {string} title @param {Child[]} content */
export function fold(title, ...content) {
  const details = h(
    "details",
    { class: "gm-fold" },
    h("summary", null, title, icon("down")),
    h("div", { class: "stack" }, ...content),
  );
  details.addEventListener("blame", () => (details.open = true));
  return details;
}

/** With its year, unless that is this one. @param {string} timestamp */
export function formatMoment(timestamp) {
  const moment = new Date(timestamp);
  const year = moment.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  return moment.toLocaleString([], { year, month: "short", day: "numeric", hour: "numeric", minute: "2-digit" });
}
