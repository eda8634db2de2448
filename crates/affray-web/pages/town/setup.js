// The form of the first visit.

import { ApiError, lock, post } from "../api.js";
import { h } from "../kit/dom.js";
import { timeZones } from "../kit/time.js";
import { isPin, PIN_RULE } from "../limits.js";
import { navigate, routes } from "../routes.js";

/** @param {string} label @param {HTMLElement} control @param {string} [hint] */
function field(label, control, hint) {
  const id = `setup-${control.getAttribute("name")}`;
  if (hint) control.setAttribute("aria-describedby", id);
  return h(
    "div",
    { class: "town-facts" },
    h("label", { class: "field" }, label, control),
    hint && h("p", { class: "hint", id }, hint),
  );
}

/** @param {string} value @param {string} title @param {string} text */
const start = (value, title, text) =>
  h(
    "label",
    { class: "check town-start" },
    h("input", { type: "radio", name: "start", value, checked: value === "sample" }),
    h("span", null, title, " ", h("span", { class: "hint" }, text)),
  );

/** @param {string} name */
const pinInput = (name) => h("input", { name, type: "password", inputmode: "numeric", autocomplete: "new-password" });

export function setupForm() {
  const guess = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const options = timeZones(guess).map(([value, label]) => h("option", { value }, label));
  const controls = {
    name: h("input", { name: "name", autocomplete: "off", placeholder: "Maple House" }),
    time_zone: h("select", { name: "time_zone", value: guess }, options),
    pin: pinInput("pin"),
    again: pinInput("again"),
  };
  const problem = h("p", { class: "error", role: "alert", id: "setup-problem" });
  let isSending = false;

  /** @param {string} message @param {HTMLElement} [control] */
  function complain(message, control) {
    (control?.parentElement ?? form.querySelector("fieldset"))?.after(problem);
    problem.textContent = message;
    control?.setAttribute("aria-invalid", "true");
    control?.focus();
  }

  /** @param {SubmitEvent} event */
  async function submit(event) {
    event.preventDefault();
    if (isSending) return;
    const { name, time_zone, pin, again } = controls;
    for (const control of Object.values(controls)) control.removeAttribute("aria-invalid");
    if (!name.value.trim()) return complain("Give your household a name.", name);
    if (!isPin(pin.value)) return complain(PIN_RULE, pin);
    if (pin.value !== again.value) return complain("The two PINs are not the same.", again);
    isSending = true;
    try {
      const sample = new FormData(form).get("start") === "sample";
      await post("/api/setup", { name: name.value, time_zone: time_zone.value, sample, pin: pin.value });
      // A sample is ready to be handed to a child; an empty household needs its Game Master first.
      if (sample) lock();
      navigate(routes.welcome(), { replace: true });
    } catch (error) {
      isSending = false;
      if (!(error instanceof ApiError)) throw error;
      // The answer to an earlier try was lost.
      if (error.code === "already_set_up") return navigate(routes.welcome(), { replace: true });
      complain(
        error.message,
        Object.values(controls).find((control) => error.field?.endsWith(control.name)),
      );
    }
  }

  const form = h(
    "form",
    { class: "panel stack", onsubmit: submit },
    h("h1", null, "Set up your household"),
    h("p", null, "Chores are beasts, and your children are the heroes who tame them. You are the Game Master."),
    field("Household name", controls.name),
    field("Time zone", controls.time_zone, "Daily quests come back at midnight there."),
    field("Game Master's PIN", controls.pin, "4 to 12 digits. Keep it from the heroes!"),
    field("The PIN again", controls.again),
    h(
      "fieldset",
      { class: "stack" },
      h("legend", null, "Start with"),
      start("sample", "A sample household", "Heroes, quests, a temple and prizes to try and to change."),
      start("empty", "An empty one", "You make everything yourself."),
    ),
    h("button", { class: "button primary big" }, "Begin!"),
  );
  return form;
}
