// Forms. Each is a sheet over the page, so redrawing a list never touches one.

import { ApiError, act, isOffline, newRequest } from "../api.js";
import { ask, toast } from "../kit/dialog.js";
import { h } from "../kit/dom.js";
import { acknowledge } from "./conflicts.js";
import { isLocked } from "./desk.js";
import { blame, clearBlame, findField, newId, Refusal } from "./fields.js";
import { button, iconButton } from "./parts.js";

/** @import {Child} from "../kit/dom.js" */
/** @import {Desk} from "./desk.js" */
/** @typedef {(action: import("../types.js").Action) => Promise<import("../types.js").Done>} Send */
/** @typedef {{label: string, title: string, text: string, yes?: string, work: () => Promise<unknown>}} Removal */

/** The Cancel of each open form, the topmost last. @type {(() => void)[]} */
const cancels = [];

/** An extra history entry, for Back to use up while a form is open. */
function catchBack() {
  if (!history.state?.isForm) history.pushState({ isForm: true }, "");
}

/** Until `signal` aborts, Back calls `cancel` while its dialog is the topmost.
 * @param {() => void} cancel @param {AbortSignal} signal */
export function cancelOnBack(cancel, signal) {
  cancels.push(cancel);
  signal.addEventListener("abort", () => cancels.splice(cancels.indexOf(cancel), 1));
  catchBack();
}

/** Makes Back cancel the open form, where it would leave the page. @param {AbortSignal} signal */
export function keepFormsOnBack(signal) {
  const onBack = () => {
    if (history.state?.isForm) return;
    if (!cancels.length) return history.back();
    catchBack();
    if (document.querySelectorAll("dialog[open]").length === cancels.length) cancels.at(-1)?.();
  };
  addEventListener("popstate", onBack, { signal });
}

/**
 * @param {import("../types.js").Removable} kind
 * @param {{id: number, name: string}} record
 * @param {string} text What removing it means.
 * @returns {Removal}
 */
export const removal = (kind, { id, name }, text) => ({
  label: `Remove this ${kind}`,
  title: `Remove “${name}”?`,
  text,
  work: () => act({ action: "remove", kind, id }),
});

/**
 * Opens a form that stays, with all that was typed, until `save` succeeds or its changes are given up.
 * @template T
 * @param {Desk} desk
 * @param {object} options
 * @param {string} options.title
 * @param {(send: Send) => Promise<T>} options.save It runs a second time if the PIN had to be asked for. However often
 *   it runs, the server carries out at most one of the actions that it gives to `send`.
 * @param {Record<string, object | undefined>} [options.originals] Copies of what it edits, which `save` sends as `was`.
 * @param {() => unknown} [options.onDiscard] When it is closed unsaved.
 * @param {(saved: T) => void} [options.onSaved] In place of saying "Saved".
 * @param {string} [options.verb] On the button that saves.
 * @param {(saved: T) => void} [options.test] Opens the editor again under a Test Fight, after saving.
 * @param {HTMLElement} [options.outcome] Says what saving will do, beside the button.
 * @param {Removal} [options.remove]
 * @param {AbortController} [options.life] Aborted when the form closes.
 * @param {Child[]} content
 */
export function openForm(desk, options, ...content) {
  const {
    title,
    originals = {},
    onDiscard,
    onSaved,
    verb = "Save",
    test,
    remove,
    life = new AbortController(),
  } = options;
  const id = newId();
  const trouble = h("p", { class: "error", role: "alert" });
  const request = newRequest();
  let isChanged = false;
  let isChangedSinceSent = false;
  let isInDoubt = false;

  function save() {
    isChangedSinceSent = false;
    return options.save((action) => act(action, request));
  }

  /** @param {ApiError} error */
  function explain(error) {
    isInDoubt ||= isOffline(error);
    if (isLocked(error)) return "Not saved yet: it needs your PIN.";
    if (isOffline(error)) return `${error.message} It is safe to try again.`;
    if (error.code === "edited_meanwhile") return acknowledge(desk, originals, error);
    if (error.field !== "request") return error.message;
    return "Your earlier try did go through, without what you have changed since. Close this form to see it.";
  }

  /** @template R @param {() => Promise<R>} work @param {(result: R) => void} then */
  async function finish(work, then) {
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    clearBlame(form);
    trouble.textContent = "";
    try {
      const result = await desk.run(work);
      dialog.close();
      if (!desk.signal.aborted) then(result);
      if (isChangedSinceSent && Object.is(work, save)) {
        toast("Saved, but without what you changed while it was saving.", "bad");
      }
    } catch (error) {
      if (error instanceof Refusal) return blame(error.field, error.message);
      if (!(error instanceof ApiError)) throw error;
      const field = error.field && findField(form, error.field);
      if (field) blame(field, explain(error).replace(`${error.field}: `, ""));
      else trouble.textContent = explain(error);
    } finally {
      form.ariaBusy = null;
    }
  }

  async function cancel() {
    const question = { title: "Throw away your changes?", yes: "Throw away", no: "Keep editing", isDanger: true };
    const text = isInDoubt ? "One try got no answer and may have gone through, so look before you do it again." : "";
    if (isChanged && !(await ask({ ...question, text }))) return;
    dialog.close();
    onDiscard?.();
  }

  /** @param {Removal} removal */
  async function askToRemove({ title, text, work, yes = "Remove" }) {
    if (await ask({ title, text, yes, isDanger: true })) await finish(work, () => toast("Removed", "good"));
  }

  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    finish(save, onSaved ?? (() => toast("Saved", "good")));
  }

  /** @param {Event} event */
  function onEscape(event) {
    event.preventDefault();
    if (event.cancelable) cancel();
  }

  const form = h(
    "form",
    { onsubmit, oninput: () => (isChanged = isChangedSinceSent = true) },
    h(
      "div",
      { class: "dialog-body stack" },
      ...content,
      test && button({ icon: "sword", class: "cool" }, "Save and Test Fight", () => finish(save, test)),
      remove && button({ icon: "trash", class: "quiet gm-remove" }, remove.label, () => askToRemove(remove)),
    ),
    h("footer", null, options.outcome, trouble, h("button", { class: "button go" }, verb)),
  );
  const dialog = h(
    "dialog",
    {
      class: "sheet gm-form",
      "aria-labelledby": id,
      oncancel: onEscape,
      // A browser lets `cancel` be refused only once in a row.
      onkeydown: (/** @type {KeyboardEvent} */ event) => event.key === "Escape" && onEscape(event),
      onclose() {
        life.abort();
        dialog.remove();
      },
    },
    h("header", null, h("h2", { id }, title), iconButton("close", "Close", cancel)),
    form,
  );
  form.addEventListener("input", () => clearBlame(form), { capture: true });
  addEventListener("beforeunload", (event) => isChanged && event.preventDefault(), { signal: life.signal });
  cancelOnBack(cancel, life.signal);
  document.body.append(dialog);
  dialog.showModal();
  // A new record starts with its name. In any other form a phone's keyboard would only be in the way.
  const first = form.querySelector("input");
  if (first && !first.value) first.focus();
}
