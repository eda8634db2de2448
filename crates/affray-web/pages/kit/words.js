// The grammar that every page needs.

/** `1 chore`, `2 chores`. @param {number} count @param {string} noun */
export const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

const IN_ORDER = new Intl.Collator("en", { numeric: true });

/** A sorted copy, with `troop_2` before `troop_10`. @template {{id: string}} T @param {T[]} all */
export const byId = (all) => [...all].sort((one, other) => IN_ORDER.compare(one.id, other.id));

/** Whether a text wraps into two lines of about `letters` with no word broken. @param {string} text @param {number} letters */
export const fitsTwoLines = (text, letters) =>
  text.length <= 2 * letters && text.split(" ").every((word) => word.length <= letters);
