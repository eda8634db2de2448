// The second tap of a double tap would land on whatever the first one put there, such as a dialog's "Buy it".

const DOUBLE_TAP_MS = 350;
const FINGER_PX = 24;

/** @type {MouseEvent | undefined} */
let last;

/** A mouse counts its clicks in `detail`; not every touch screen does. @param {MouseEvent} tap */
const isSecond = (tap) =>
  last !== undefined &&
  (tap.detail > 1 || tap.timeStamp - last.timeStamp < DOUBLE_TAP_MS) &&
  Math.hypot(tap.x - last.x, tap.y - last.y) < FINGER_PX;

/**
 * Swallows a second tap, if the first was on a button or link of one of the town's pages.
 * @param {MouseEvent} tap A `click`, or a `mousedown`, which would select a word and take the focus.
 */
export function dropSecondTap(tap) {
  const isKeyboard = tap.detail === 0;
  if (isKeyboard) return;
  if (isSecond(tap)) {
    tap.preventDefault();
    tap.stopPropagation();
  } else if (tap.type === "click") {
    const control = tap.target instanceof Element && tap.target.closest("a, button:not([aria-pressed])");
    last = control && document.querySelector("main.town") ? tap : undefined;
  }
}
