// One of the lab's reports, within the page.

import { h } from "../kit/dom.js";

/** What makes a page of its own into a part of this one. */
const SKIN = `
  :host { display: block; background: none; }
  header, main, footer { padding: 0; background: none; color: inherit; }
  header { margin-bottom: 12px; }
  .kind { display: none; }
  h1 { font-size: 1.3rem; font-weight: 900; }
  .played { margin-top: 2px; color: var(--faint); }
  .caveats { max-height: 7.5em; overflow-y: auto; }
  footer h2 { margin-top: 20px; }
  figure, .table { flex-basis: 340px; }
  .wide { flex-basis: 100%; }
  :host(.is-pickable) .heat > :is(svg, .label) { cursor: pointer; }
  :host(.is-pickable) .heat > svg rect:hover { stroke: var(--ink); stroke-width: 3; }
  :host(.is-pickable) .heat > .label:hover { text-decoration: underline; }
`;

/** @param {string} page The lab has escaped all that comes from the pack. */
export function reportElement(page) {
  const within = (/** @type {string} */ tag) =>
    page.slice(page.indexOf(`<${tag}>`) + tag.length + 2, page.indexOf(`</${tag}>`));
  const element = h("div", { class: "bench-report" });
  const shadow = element.attachShadow({ mode: "open" });
  // The content security policy would refuse its style element.
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(within("style") + SKIN);
  shadow.adoptedStyleSheets = [sheet];
  shadow.innerHTML = within("body");
  return element;
}

/** Has a click on a heat map's label or cell give its row, and the share of the way across.
 * @param {HTMLElement} report @param {(row: number, across: number | undefined) => void} pick */
export function onHeatMapClick(report, pick) {
  report.classList.add("is-pickable");
  for (const [row, cells] of [...(report.shadowRoot?.querySelectorAll(".heat > svg") ?? [])].entries()) {
    cells.previousElementSibling?.addEventListener("click", () => pick(row, undefined));
    cells.addEventListener("click", (event) => {
      const { left, width } = cells.getBoundingClientRect();
      pick(row, Math.min(0.999, Math.max(0, /** @type {MouseEvent} */ (event).clientX - left) / width));
    });
  }
}
