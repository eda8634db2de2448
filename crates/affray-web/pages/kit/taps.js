// The second tap of a double tap would land on whatever the first one put there, such as a dialog's "Buy it" or the
// next win's Approve.

const DOUBLE_TAP_MS = 500;
const FINGER_PX = 30;

/** @type {MouseEvent | undefined} */
let first;
let isTouch = false;
/** @type {HTMLElement | undefined} */
let guarded;
let guardedControls = "";

/** A mouse counts its clicks in `detail`; not every touch screen does. @param {MouseEvent} tap */
const isSecond = (tap) =>
  first !== undefined &&
  (isTouch ? tap.timeStamp - first.timeStamp < DOUBLE_TAP_MS : tap.detail > 1) &&
  Math.hypot(tap.x - first.x, tap.y - first.y) < FINGER_PX;

/** @param {MouseEvent} tap A `click`, or a `mousedown`, which would select a word and take the focus. */
function dropIfSecond(tap) {
  const isKeyboard = tap.detail === 0;
  if (isKeyboard) return;
  if (isSecond(tap)) {
    tap.preventDefault();
    tap.stopPropagation();
  } else if (tap.type === "click") {
    const control = guarded && tap.target instanceof Element && tap.target.closest(guardedControls);
    first = control && guarded?.isConnected ? tap : undefined;
  }
}

/** While `root` is shown, a double tap on a button or a link is one tap, even if the first leads to another page.
 * @param {HTMLElement} root @param {string} [controls] A selector, for other controls than those. */
export function ignoreDoubleTaps(root, controls = "a, button:not([aria-pressed], .message-next)") {
  [guarded, guardedControls] = [root, controls];
}

addEventListener("pointerdown", (event) => (isTouch = event.pointerType === "touch"), { capture: true });
addEventListener("mousedown", dropIfSecond, { capture: true });
addEventListener("click", dropIfSecond, { capture: true });
