// Element builders. Strings only ever become text, so nothing a user types can turn into markup.

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | (Leaf | (Leaf | Leaf[])[])[]} Child False, null and undefined are skipped. */

/**
 * Attributes by their HTML names. `onclick` and the like take a function; `style` takes an object of CSS properties
 * (`{"--hue": 40}`); `class` may be an array whose falsy entries are dropped. False, null and undefined leave an
 * attribute out, but `aria-*` spells out its booleans.
 * @typedef {Record<string, unknown>} Attributes
 */

/** Whether this is the workbench's one file, which has no server and holds every style sheet already. */
export const isStandalone = globalThis.document?.documentElement.hasAttribute("data-standalone");

/** What `h` and `svg` gave each element. @type {WeakMap<Element, [type: string, listener: EventListener][]>} */
const listenersOf = new WeakMap();

/** @param {Element} element @param {string} type @param {EventListener} listener */
function listen(element, type, listener) {
  element.addEventListener(type, listener);
  listenersOf.set(element, [...(listenersOf.get(element) ?? []), [type, listener]]);
}

/** Gives `element` the listeners that `other` was built with, in place of its own.
 * @param {Element} element @param {Element} other */
export function takeListeners(element, other) {
  for (const [type, listener] of listenersOf.get(element) ?? []) element.removeEventListener(type, listener);
  listenersOf.delete(element);
  for (const [type, listener] of listenersOf.get(other) ?? []) listen(element, type, listener);
}

/** @param {Child[]} children */
const toNodes = (children) =>
  children
    .flat(3)
    .filter((child) => child !== false && child !== null && child !== undefined)
    .map((child) => (child instanceof Node ? child : String(child)));

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Attributes | null} attributes
 * @param {Child[]} children
 */
function build(element, attributes, children) {
  element.append(...toNodes(children));
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (value === null || value === undefined) continue;
    if (name.startsWith("on")) {
      if (value) listen(element, name.slice(2), /** @type {EventListener} */ (value));
    } else if (name === "style") {
      for (const [property, setting] of Object.entries(value)) element.style.setProperty(property, String(setting));
    } else if (Array.isArray(value)) {
      element.setAttribute(name, value.filter(Boolean).join(" "));
    } else if (name === "value" && (element instanceof HTMLSelectElement || element instanceof HTMLTextAreaElement)) {
      element.value = String(value);
    } else if (typeof value !== "boolean" || name.startsWith("aria-")) {
      element.setAttribute(name, String(value));
    } else {
      element.toggleAttribute(name, value);
    }
  }
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes | null} [attributes]
 * @param {Child[]} children
 */
export const h = (tag, attributes = null, ...children) => build(document.createElement(tag), attributes, children);

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes | null} [attributes]
 * @param {Child[]} children
 */
export const svg = (tag, attributes = null, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** Replaces what `element` holds. @param {Element} element @param {Child[]} children */
export function fill(element, ...children) {
  element.replaceChildren(...toNodes(children));
}

/** @param {string} title */
export function setTitle(title) {
  document.title = `${title} · Affray`;
}

/**
 * Adds a style sheet for good. Await it once, at the top of a module.
 * @param {string} path Relative to the module.
 * @param {string} moduleUrl `import.meta.url`
 * @returns {Promise<unknown>}
 */
export async function loadStyles(path, moduleUrl) {
  if (isStandalone) return;
  return new Promise((onload, onerror) => {
    document.head.append(h("link", { rel: "stylesheet", href: new URL(path, moduleUrl), onload, onerror }));
  });
}

/** Hands the browser a file to save. @param {string} name @param {string} text */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
