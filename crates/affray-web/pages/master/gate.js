// The PIN: asking for it, and locking again.

import { ApiError, lock, post } from "../api.js";
import { drawBeast } from "../kit/beasts.js";
import { openDialog } from "../kit/dialog.js";
import { fill, h, setTitle } from "../kit/dom.js";
import { formatClock } from "../kit/time.js";
import { routes } from "../routes.js";
import { blame, clearBlame, pinField, Refusal } from "./fields.js";
import { fold } from "./parts.js";

/** @param {() => unknown} onUnlocked */
function pinForm(onUnlocked) {
  const pin = pinField("PIN", "current-password");
  pin.control.autofocus = true;
  const unlock = h("button", { class: "button primary" }, "Unlock");
  const wait = h("p", { class: "hint", role: "timer", hidden: true });
  let isBusy = false;

  /** @param {number} until */
  function countDown(until) {
    const left = until - Date.now();
    unlock.disabled = left > 0;
    wait.hidden = left <= 0;
    fill(wait, `You can try again in ${formatClock(left)}.`);
    if (left <= 0) clearBlame(form);
    else if (form.isConnected) setTimeout(countDown, 250, until);
  }

  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (isBusy) return;
    isBusy = true;
    clearBlame(form);
    try {
      await post("/api/unlock", { pin: pin.read() });
      await onUnlocked();
    } catch (error) {
      if (!(error instanceof ApiError || error instanceof Refusal)) throw error;
      pin.control.value = "";
      const seconds = error instanceof ApiError && error.retryAfter;
      blame(pin, seconds ? "Too many wrong tries." : error.message);
      if (seconds) countDown(Date.now() + seconds * 1000);
    } finally {
      isBusy = false;
    }
  }

  const form = h(
    "form",
    { class: "stack gm-pin", onsubmit },
    pin,
    wait,
    unlock,
    fold(
      "Forgot the PIN?",
      h(
        "p",
        null,
        "On the computer that runs the game, type ",
        h("code", null, "affray serve --reset-pin"),
        ". It gives you a new PIN, and nothing else changes.",
      ),
    ),
  );
  return form;
}

/** The whole page, while it is locked. @param {() => unknown} onUnlocked */
export function gate(onUnlocked) {
  setTitle("Game Master");
  return h(
    "div",
    { class: "notice gm-gate" },
    drawBeast({ id: 0, look: "dragon", is_boss: true }),
    h("div", { class: "panel stack" }, h("h1", null, "Grown-ups only"), pinForm(onUnlocked)),
    h("a", { class: "button quiet", href: routes.welcome() }, "Back to the game"),
  );
}

/** Asks over whatever is open, and says whether the PIN was given. @returns {Promise<boolean>} */
export function askPin() {
  const dialog = openDialog(
    { title: "Your PIN again" },
    h("p", null, "The page locked itself. Nothing you typed is lost."),
    pinForm(() => dialog.close("unlocked")),
  );
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue === "unlocked")));
}

const isHere = () => location.pathname.startsWith(routes.master());
let wasHere = true;

/** Phones get handed over, so any way off the Game Master's pages locks them. @param {Event} event */
function lockOnLeaving(event) {
  if (wasHere && (event.type === "pagehide" || !isHere())) lock();
  wasHere = isHere();
}

// For good, because a page that failed to show has been stopped, but can still be left.
for (const type of ["affray:navigate", "popstate", "pagehide"]) addEventListener(type, lockOnLeaving);
