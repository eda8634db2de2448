// What this device remembers. Nothing here matters to the rules.

/** @typedef {{isMuted: boolean, lastHero: number | null}} Preferences */

const KEY = "affray";
const systemCalm = matchMedia("(prefers-reduced-motion: reduce)");
const changes = new EventTarget();

/** Read it freely; change it with `setPreference`. @type {Preferences} */
export const preferences = { isMuted: false, lastHero: null };
try {
  Object.assign(preferences, JSON.parse(localStorage.getItem(KEY) ?? "{}"));
} catch {
  // Storage is blocked or damaged: the defaults will do.
}

/** @template {keyof Preferences} Name @param {Name} name @param {Preferences[Name]} value */
export function setPreference(name, value) {
  preferences[name] = value;
  announce();
  try {
    localStorage.setItem(KEY, JSON.stringify(preferences));
  } catch {
    // Storage is blocked: the choice lasts until the page is closed.
  }
}

/** Whether the device asks for less motion. Style sheets see it as the class `calm` on `<html>`. */
export const isMotionReduced = () => systemCalm.matches;

/** @param {() => void} listener @param {AbortSignal} [signal] */
export function onPreferenceChange(listener, signal) {
  changes.addEventListener("change", listener, { signal });
}

function announce() {
  document.documentElement.classList.toggle("calm", isMotionReduced());
  changes.dispatchEvent(new Event("change"));
}

systemCalm.addEventListener("change", announce);
announce();
