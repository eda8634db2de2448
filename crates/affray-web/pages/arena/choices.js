// The parts that every menu is made of.

import { h } from "../kit/dom.js";
import { icon } from "../kit/icons.js";

/** @import {Child} from "../kit/dom.js" */
/** @import {Command, Option, Point} from "./types.js" */

/**
 * One page of the menu, and what it makes of the board and the cards while it is open.
 * @typedef {object} Sheet
 * @property {string} title
 * @property {Child} body
 * @property {import("./board.js").Aim} [aim]
 * @property {string[]} [picks] The actors who can be picked, which calls `onPick`.
 * @property {(actor: string) => void} [onPick]
 * @property {(actor: string) => void} [onHoverActor]
 * @property {(point: Point) => void} [onPoint]
 * @property {boolean} [wantsPoint] Whether a click on any token means the place where it stands.
 * @property {(point: Point) => void} [onHover]
 * @property {(step: Point) => void} [onArrow]
 * @property {() => void} [onEnter] While no control has the focus.
 */

/**
 * A button with a line of small print. One that is refused can still be focused, so that its reason is read out.
 * @param {{label: string, note?: Child, look?: string, icon?: import("../kit/icons.js").IconName, title?: string,
 *   isRefused?: boolean, onAttend?: () => void, onLeave?: () => void}} content The last two hear of the focus and
 *   the pointer.
 * @param {() => unknown} onChoose
 */
export const choice = ({ label, note, look, icon: name, title, isRefused, onAttend, onLeave }, onChoose) =>
  h(
    "button",
    {
      class: ["button small arena-option", look],
      type: "button",
      title,
      "aria-disabled": isRefused,
      onclick: !isRefused && onChoose,
      onfocus: onAttend,
      onpointerenter: onAttend,
      onpointerleave: onLeave,
    },
    h("span", null, name && icon(name), name && " ", label),
    " ",
    h("small", null, note),
  );

/** @param {Child[]} buttons */
export const choices = (...buttons) => h("div", { class: "arena-options" }, ...buttons);

/** @param {string} actor @param {Option} option @param {string[]} named @returns {Command} */
export const useCommand = (actor, { skill, count }, [target, ...targets]) =>
  count === undefined
    ? { command: "use_skill", actor, skill, target, targets }
    : { command: "use_item", actor, item: skill, target, targets };
