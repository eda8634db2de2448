// The router: finds the address's page, loads its module and shows it, or says why it cannot.

import { ApiError, notFound, unreachable } from "./api.js";
import { h, setTitle } from "./kit/dom.js";
import { notice } from "./kit/notice.js";
import { here, navigate, routes } from "./routes.js";

/**
 * @typedef {object} Page
 * @property {(root: HTMLElement, params: Record<string, string>, signal: AbortSignal) => void | Promise<void>} show
 *   Fills `root` and resolves once it is drawn. `signal` aborts when the page is left.
 */

/** @typedef {[pattern: string, load: () => Promise<Page>, title: string][]} Pages */

/** @type {Pages} */
let pages = [];

/** What a parameter may look like, where it is not a whole number. @type {Record<string, string>} */
const SHAPES = { section: "[\\w-]+", beasts: "\\d+(?:,\\d+)*" };

/** @param {string} path */
function findPage(path) {
  for (const [pattern, load, title] of pages) {
    const source = pattern.replace(/:(\w+)/g, (_, name) => `(?<${name}>${SHAPES[name] ?? "\\d+"})`);
    const match = new RegExp(`^${source}/?$`).exec(path.replace(/%2C/gi, ","));
    if (match) return { load, title, params: { ...match.groups } };
  }
  throw notFound("There is nothing at this address.");
}

/** @param {unknown} error */
function explain(error) {
  const home = h("a", { class: "button", href: routes.welcome() }, "Back to the start");
  const retry = h("button", { class: "button primary", onclick: () => location.reload() }, "Try again");
  if (!(error instanceof ApiError)) {
    console.error(error);
    return notice({ title: "Something tripped", text: "This page could not be shown.", look: "toys" }, retry, home);
  }
  const text = error.message;
  if (error.code === "offline") return notice({ title: "The game is asleep", text, look: "bed" }, retry);
  if (error.code === "not_paired") return notice({ title: "Who goes there?", text, look: "dragon" }, retry);
  if (error.status === 404) return notice({ title: "Lost, like a sock", text, look: "sock" }, home);
  return notice({ title: "That did not work", text, look: "toys" }, retry, home);
}

let visit = new AbortController();
let shownAddress = "";

async function showPage() {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  shownAddress = location.href;
  const root = h("main", { tabindex: -1 });
  const attach = () => {
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    document.querySelector("main")?.replaceWith(root);
    scrollTo(0, 0);
  };
  try {
    const { load, title, params } = findPage(here().pathname);
    const page = await load().catch((error) => {
      // A file that cannot be fetched is a TypeError, and a style sheet an event.
      throw error instanceof TypeError || error instanceof Event ? unreachable() : error;
    });
    if (signal.aborted) return;
    setTitle(title);
    attach();
    await page.show(root, params, signal);
  } catch (error) {
    if (signal.aborted) return;
    visit.abort();
    root.className = "";
    root.replaceChildren(explain(error));
    if (!root.isConnected) attach();
  }
  if (root.isConnected && document.activeElement === document.body) {
    const start = root.querySelector("h1") ?? root;
    start.tabIndex = -1;
    start.focus({ preventScroll: true });
  }
}

addEventListener("click", (event) => {
  const link = event.target instanceof Element ? event.target.closest("a[href]") : null;
  const isPlainClick = !(event.defaultPrevented || event.metaKey || event.ctrlKey || event.shiftKey || event.altKey);
  if (!link || !isPlainClick || link.hasAttribute("download") || link.hasAttribute("target")) return;
  const path = link.getAttribute("href") ?? "";
  if (!/^#?\//.test(path) || path.startsWith("/api/")) return;
  event.preventDefault();
  navigate(path, { replace: link.hasAttribute("data-replace") });
});

// A page may stack entries on its own address, as the battle does to catch Back; those are its own business.
addEventListener("popstate", () => {
  if (location.href !== shownAddress) showPage();
});
// Pages move the focus from button to button, and a ring on each would look like a hint to someone who taps.
addEventListener("keydown", () => document.documentElement.classList.add("uses-keys"));
addEventListener("pointerdown", () => document.documentElement.classList.remove("uses-keys"));
addEventListener("affray:navigate", showPage);

/** @param {Pages} all */
export function startRouter(all) {
  pages = all;
  showPage();
}
