// Making things felt: shakes, flashes, buzzes, pop-ups and confetti. With reduced motion only the pop-ups remain, still.

import { h } from "./dom.js";
import { isMotionReduced } from "./preferences.js";

/**
 * @param {Element} element
 * @param {PropertyIndexedKeyframes} keyframes
 * @param {number} duration
 * @param {string} [easing]
 */
export function animate(element, keyframes, duration, easing = "ease-out") {
  if (!isMotionReduced()) element.animate(keyframes, { duration, easing });
}

/** Calls `step` on each frame with a share that eases from 0 to 1. @param {number} ms @param {(share: number) => void} step */
export function tween(ms, step) {
  const start = performance.now();
  const frame = () => {
    const passed = isMotionReduced() ? 1 : Math.min(1, (performance.now() - start) / ms);
    step(1 - (1 - passed) ** 2);
    if (passed < 1) requestAnimationFrame(frame);
  };
  frame();
}

/** @param {Element} element @param {number} [pixels] */
export function shake(element, pixels = 12) {
  const translate = [0, -1, 0.9, -0.7, 0.5, -0.3, 0].map((share) => `${share * pixels}px ${(share * pixels) / -3}px`);
  animate(element, { translate }, 450, "linear");
}

/** @param {Element} parent @param {HTMLElement} element @param {number} ms */
function showBriefly(parent, element, ms) {
  element.setAttribute("aria-hidden", "true");
  parent.append(element);
  setTimeout(() => element.remove(), ms);
}

/** Reddens the edges of `screen` once. @param {Element} screen */
export function flash(screen) {
  if (!isMotionReduced()) showBriefly(screen, h("div", { class: "hit-flash" }), 700);
}

/** @param {VibratePattern} pattern */
export function buzz(pattern) {
  // Before the first touch, browsers refuse and complain. Some have no motor at all.
  if (!isMotionReduced() && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(pattern);
}

/**
 * Floats a word or a number over `anchor`, which must be positioned.
 * @param {Element} anchor
 * @param {string} text
 * @param {"damage" | "hurt" | "good" | "note" | "finisher"} tone
 */
export function popUp(anchor, text, tone) {
  showBriefly(anchor, h("div", { class: ["popup", tone], style: { "--letters": text.length } }, text), 1500);
}

/** Throws scraps out from the middle of `anchor`. @param {Element} anchor @param {number} count @param {number} reach */
export function confetti(anchor, count, reach) {
  if (isMotionReduced()) return;
  const scraps = Array.from({ length: count }, (_, index) => {
    const distance = reach * (0.4 + Math.random() * 0.6);
    const style = {
      "--x": `${Math.cos(index * 2.4) * distance}px`,
      "--y": `${Math.sin(index * 2.4) * distance}px`,
      background: `var(--${["sun", "berry", "sky", "leaf", "grape"][index % 5]})`,
    };
    return h("i", { style });
  });
  showBriefly(anchor, h("div", { class: "confetti" }, scraps), 1500);
}
