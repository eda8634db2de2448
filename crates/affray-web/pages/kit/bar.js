import { h } from "./dom.js";

/**
 * A meter that glides to each new value.
 * @param {{label: string, value: number, max: number, tone?: "hp" | "mp" | "xp" | "foe"}} options
 */
export function bar({ label, value, max, tone = "hp" }) {
  const element = h("div", { class: ["bar", tone], role: "meter", "aria-label": label, "aria-valuemin": 0 }, h("i"));
  setBar(element, value, max);
  return element;
}

/** @param {HTMLElement} element @param {number} value @param {number} max */
export function setBar(element, value, max) {
  const share = max > 0 ? Math.min(1, Math.max(0, value / max)) : 0;
  element.style.setProperty("--share", String(share));
  element.classList.toggle("is-low", share <= 0.25);
  element.setAttribute("aria-valuenow", String(value));
  element.setAttribute("aria-valuemax", String(max));
  element.setAttribute("aria-valuetext", `${value} of ${max}`);
}
