// What to say when someone else has changed a field since its form was opened.

import { CURRENCIES } from "./parts.js";

/** @import {Desk} from "./desk.js" */

/** @param {{name: string, minutes?: number | null}} item A chore, a piece of gear or a beast. */
const named = ({ name, minutes }) => (minutes ? `“${name}” (${minutes} min)` : `“${name}”`);

/** @param {Desk} desk @param {string} key @param {any} value @returns {string} */
function inWords(desk, key, value) {
  const heroName = (/** @type {number} */ id) => desk.hero(id)?.name ?? "a removed hero";
  if (key === "hue") return "another colour";
  if (key === "hero") return value === null ? "any hero" : heroName(value);
  if (key === "heroes") return value.map(heroName).join(", ") || "every hero";
  if (value === null) return key === "stock" ? "no limit" : "the usual";
  if (key === "reward") return CURRENCIES.map((unit) => `${value[unit]} ${unit.toUpperCase()}`).join(", ");
  if (Array.isArray(value)) return (key === "beasts" ? desk.beasts(value) : value).map(named).join(", ") || "none";
  if (typeof value === "boolean") return value ? "on" : "off";
  return typeof value === "string" ? `“${value}”` : String(value);
}

/**
 * Takes the other's value into the record that the form began from, so that saving again replaces it knowingly.
 * Gives the sentence that shows it.
 * @param {Desk} desk
 * @param {Record<string, object | undefined>} originals By the names that errors have for them; "" for none.
 * @param {import("../api.js").ApiError} conflict
 */
export function acknowledge(desk, originals, { field = "", current }) {
  const [key, name = ""] = field.split(".").reverse();
  Object.assign(originals[name] ?? {}, { [key]: current });
  return `Not saved: while you were editing, this became ${inWords(desk, key, current)}. Save again to replace that with what is here.`;
}
