// Numbers as people type them.

const WHOLE = /^(?:\d+|[1-9]\d{0,2}([ ,.'’])\d{3}(?:\1\d{3})*)$/;
const DECIMAL = /^(?:\d+[.,]?\d*|[.,]\d+)$/;

/**
 * Reads `12`, ` +12 `, `12%` and `1 000`; also `1,000` where it must be whole, and `2,5` where it need not be.
 * No field takes a number below 0. The server knows the rest of each range.
 * @param {string} typed
 * @param {boolean} isWhole
 * @returns {number | string} The number, or what is wrong.
 */
export function parseNumber(typed, isWhole) {
  const text = typed
    .normalize("NFKC")
    .trim()
    .replace(/^\+ *| *%$/g, "");
  if (/^[-−–] *\d/.test(text)) return "This cannot be less than 0.";
  if (!(isWhole ? WHOLE : DECIMAL).test(text)) {
    return isWhole ? "Type a whole number, such as 10." : "Type a number, such as 3 or 2.5.";
  }
  const value = Number(isWhole ? text.replace(/\D/g, "") : text.replace(",", "."));
  return value > Number.MAX_SAFE_INTEGER ? "That number is far too big." : value;
}
