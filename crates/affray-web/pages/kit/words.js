// The grammar that every page needs.

/** `1 chore`, `2 chores`. @param {number} count @param {string} noun */
export const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** Whether a text wraps into two lines of about `letters` with no word broken. @param {string} text @param {number} letters */
export const fitsTwoLines = (text, letters) =>
  text.length <= 2 * letters && text.split(" ").every((word) => word.length <= letters);
