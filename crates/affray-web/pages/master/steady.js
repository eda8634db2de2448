// Lists are redrawn and dialogs come and go under the finger and the keyboard. These keep both on what was meant.

const DOUBLE_TAP_MS = 500;
const DOUBLE_TAP_PX = 30;

/**
 * Drops the second half of a double tap on a button. By then another thing may be in its place, such as the next
 * win's Approve or a question's Yes.
 * @param {AbortSignal} signal
 */
export function ignoreDoubleTaps(signal) {
  /** @type {MouseEvent | null} */
  let last = null;
  let isTouch = false;
  const options = { capture: true, signal };
  addEventListener("pointerdown", (event) => (isTouch = event.pointerType === "touch"), options);
  addEventListener(
    "click",
    (event) => {
      if (event.detail === 0) return;
      // Not every phone counts taps in `detail`.
      const isSecond = isTouch
        ? last &&
          event.timeStamp - last.timeStamp < DOUBLE_TAP_MS &&
          Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY) < DOUBLE_TAP_PX
        : last && event.detail > 1;
      if (isSecond) {
        event.preventDefault();
        event.stopPropagation();
      } else {
        last = event.target instanceof Element && event.target.closest("button") ? event : null;
      }
    },
    options,
  );
}

/**
 * Gives a function to call after `root` is redrawn. It puts the focus back on the control with the same `data-focus`,
 * or else on the heading, never on a neighbour that a second Enter would set off.
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export function keepFocus(root, signal) {
  /** @type {string | undefined} */
  let key;
  root.addEventListener("focusin", (event) => {
    key = /** @type {HTMLElement} */ (event.target).dataset.focus;
  });
  const restore = () => {
    if (document.querySelector("dialog[open]") || root.contains(document.activeElement)) return;
    const same = key && root.querySelector(`[data-focus="${CSS.escape(key)}"]`);
    const target = same || root.querySelector("[autofocus]") || root.querySelector("h1");
    if (target instanceof HTMLElement) target.focus({ preventScroll: true });
  };
  document.addEventListener("close", restore, { capture: true, signal });
  return restore;
}
