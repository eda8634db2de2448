// Small pieces that several of the town's pages show.

import { bar } from "../kit/bar.js";
import { drawBeast } from "../kit/beasts.js";
import { h } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { openFightRoute, routes } from "../routes.js";
import { amount } from "./words.js";

/** @import {BeastCard, HeroView, Reward} from "../types.js" */
/** @import {Child} from "../kit/dom.js" */
/** @import {IconName} from "../kit/icons.js" */

/** @type {Record<keyof Reward, IconName>} */
const CURRENCIES = { xp: "star", gp: "coin", ap: "bolt" };

/** @param {string} tone @param {IconName} picture @param {string} text */
export const chip = (tone, picture, text) => h("span", { class: ["chip", tone] }, icon(picture), text);

/** @param {keyof Reward} currency @param {number} count */
export const purse = (currency, count) =>
  chip(currency, CURRENCIES[currency], `${amount(count)} ${currency.toUpperCase()}`);

/** @param {Child[]} content */
export const chips = (...content) => h("div", { class: "town-chips" }, ...content);

/** @param {Reward} reward */
export const rewardChips = (reward) =>
  chips(/** @type {const} */ (["xp", "gp", "ap"]).map((key) => reward[key] !== 0 && purse(key, reward[key])));

/** @param {"hp" | "mp" | "xp"} tone @param {number} value @param {number} max @param {string} [text] */
export const gauge = (tone, value, max, text = `${amount(value)}/${amount(max)}`) =>
  h(
    "div",
    { class: "town-gauge" },
    h("b", { "aria-hidden": true }, tone.toUpperCase()),
    bar({ label: tone.toUpperCase(), value, max, tone }),
    h("span", { "aria-hidden": true }, text),
  );

/** @param {string} tone @param {IconName} picture @param {Child[]} text */
export const note = (tone, picture, ...text) =>
  h("p", { class: ["town-note", tone] }, icon(picture), h("span", null, ...text));

/** @param {string} title @param {Child[]} content */
export const section = (title, ...content) =>
  h("section", { class: "stack", "data-key": title, "aria-label": title }, h("h2", null, title), ...content);

/** @param {SVGElement} picture @param {string} title @param {string} text @param {Child[]} ways */
export const emptyState = (picture, title, text, ...ways) =>
  h(
    "div",
    { class: "panel stack town-empty", "data-key": title },
    picture,
    h("h2", null, title),
    h("p", null, text),
    ...ways,
  );

/** @param {BeastCard[]} beasts */
export const checklist = (beasts) =>
  h(
    "div",
    { class: "town-checklist" },
    beasts.map((beast) => [
      beasts.length > 1 && h("p", { class: "row" }, drawBeast(beast), h("b", null, beast.name)),
      h(
        "ul",
        { class: "plain-list" },
        beast.chores.map((chore) => h("li", null, chore)),
      ),
    ]),
  );

/** @param {string} tone @param {string} href @param {IconName} picture @param {string} title @param {string} text */
const banner = (tone, href, picture, title, text) =>
  h(
    "a",
    { class: ["button town-banner", tone], href, "data-key": picture },
    icon(picture),
    h("span", { class: "grow" }, h("b", null, title), " ", h("small", { class: "town-brief" }, text)),
    icon("next"),
  );

/** @param {HeroView} hero */
export const fightBanner = ({ id, open_fight }) =>
  open_fight && banner("danger", openFightRoute(id, open_fight), "sword", "Back to the fight!", open_fight.title);

/** @param {HeroView} hero */
export const groundedBanner = ({ id, bill, is_grounded }) =>
  is_grounded &&
  banner("town-grounded", routes.hospital(id), "lock", "Grounded", `You owe ${amount(bill)} GP. Quests pay it off!`);
