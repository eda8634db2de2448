// Things that appear over a page: dialogs, bottom sheets, questions and toasts.

import { h } from "./dom.js";
import { icon } from "./icons.js";

const SLOW_MS = 1500;

let opened = 0;
let slowCalls = 0;

/**
 * Opens a modal. Escape, its close button, a tap outside and leaving the page all close and remove it.
 * @param {{title: string, isSheet?: boolean}} options A sheet slides up from the bottom.
 * @param {import("./dom.js").Child[]} content
 */
export function openDialog({ title, isSheet = false }, ...content) {
  const id = `dialog-title-${++opened}`;
  const close = () => dialog.close();
  const dialog = h(
    "dialog",
    { class: isSheet ? "sheet" : "dialog", "aria-labelledby": id },
    h(
      "header",
      null,
      h("h2", { id }, title),
      h(
        "button",
        { class: "button round small", type: "button", "aria-label": "Close", onclick: close },
        icon("close"),
      ),
    ),
    h("div", { class: "dialog-body stack" }, ...content),
  );
  // A drag that starts inside and ends on the backdrop is a click too, and must not throw a form away.
  let wasPressedOutside = false;
  dialog.addEventListener("pointerdown", (event) => {
    wasPressedOutside = event.target === dialog;
  });
  dialog.addEventListener("click", (event) => {
    if (wasPressedOutside && event.target === dialog) close();
  });
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * Asks a yes-or-no question. Closing it is a no.
 * @param {{title: string, text?: string, details?: HTMLElement, yes: string, no?: string, isDanger?: boolean}} question
 * @returns {Promise<boolean>}
 */
export function ask({ title, text, details, yes, no = "Cancel", isDanger = false }) {
  const dialog = openDialog(
    { title },
    text && h("p", null, text),
    details,
    h(
      "form",
      { method: "dialog", class: "row even" },
      h("button", { class: "button", value: "no", autofocus: true }, no),
      h("button", { class: ["button", isDanger ? "danger" : "go"], value: "yes" }, yes),
    ),
  );
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes")));
}

/** Only what is inside the topmost modal is drawn above it, and read aloud. */
const topmost = () => [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;

/**
 * Says something briefly, in place of the last toast.
 * @param {string} text
 * @param {"plain" | "good" | "bad"} [tone]
 */
export function toast(text, tone = "plain") {
  document.querySelector(".toast")?.remove();
  const note = h("div", { class: ["toast", tone], role: "alert" }, text);
  topmost().append(note);
  setTimeout(() => note.remove(), 2500 + text.length * 50);
}

/** Says so while `answer` is slow to come. @template T @param {Promise<T>} answer */
export function showWaiting(answer) {
  let isSlow = false;
  const timer = setTimeout(() => {
    isSlow = true;
    if (slowCalls++ === 0) topmost().append(h("div", { class: "waiting chip", role: "status" }, "Reaching the game…"));
  }, SLOW_MS);
  return answer.finally(() => {
    clearTimeout(timer);
    if (isSlow && --slowCalls === 0) document.querySelector(".waiting.chip")?.remove();
  });
}
