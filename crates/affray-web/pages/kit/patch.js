// Redraws part of a page in place, so that focus, scrolling, open checklists and animations carry on.

import { h, takeListeners } from "./dom.js";

/** The browser or the router sets these, not the drawing. */
const KEPT_ATTRIBUTES = ["open", "tabindex"];

/** @param {Node} node */
const identity = (node) => `${node.nodeName} ${node instanceof Element ? node.getAttribute("data-key") : ""}`;

/** @param {HTMLElement | SVGElement} shown @param {HTMLElement | SVGElement} wanted */
function patchAttributes(shown, wanted) {
  for (const name of new Set([...shown.getAttributeNames(), ...wanted.getAttributeNames()])) {
    const value = wanted.getAttribute(name);
    if (value === shown.getAttribute(name) || KEPT_ATTRIBUTES.includes(name)) continue;
    // The content security policy lets styles in through `style` alone.
    if (name === "style") shown.style.cssText = wanted.style.cssText;
    else if (value === null) shown.removeAttribute(name);
    else shown.setAttribute(name, value);
  }
}

/** @param {Element} shown @param {Element} wanted */
function patchChildren(shown, wanted) {
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const node of shown.childNodes) spare.set(identity(node), [...(spare.get(identity(node)) ?? []), node]);
  const children = [...wanted.childNodes].map((node) => {
    const old = spare.get(identity(node))?.shift();
    if (!old) return node;
    // Pictures are most of a page, and hold no listeners.
    if (old instanceof SVGSVGElement && old.isEqualNode(node)) return old;
    if (old instanceof HTMLElement || old instanceof SVGElement) {
      patchAttributes(old, /** @type {typeof old} */ (node));
      takeListeners(old, /** @type {typeof old} */ (node));
      patchChildren(old, /** @type {typeof old} */ (node));
    } else if (old.nodeValue !== node.nodeValue) {
      old.nodeValue = node.nodeValue;
    }
    return old;
  });
  for (const node of [...spare.values()].flat()) node.remove();
  children.forEach((node, index) => {
    if (shown.childNodes[index] !== node) shown.insertBefore(node, shown.childNodes[index] ?? null);
  });
}

/**
 * Makes `element` hold the like of `children`. An element is kept for the next with its tag and `data-key`, so give a
 * key to each row of a list, or the focus may pass to a neighbour. A listener must not hold an element of the drawing.
 * @param {HTMLElement} element
 * @param {import("./dom.js").Child[]} children
 */
export function patch(element, ...children) {
  const focused = document.activeElement;
  const around = [];
  for (let node = focused; node && element.contains(node); node = node.parentElement) around.push(node);
  patchChildren(element, h("div", null, ...children));
  if (focused === document.activeElement) return;
  // What had the focus is gone: the nearest thing around it takes over, rather than the top of the page.
  const heir = around.find((node) => node.isConnected);
  if (!(heir instanceof HTMLElement)) return;
  if (heir.tabIndex < 0) heir.tabIndex = -1;
  heir.focus({ preventScroll: true });
}
