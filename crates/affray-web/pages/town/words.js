// Days and amounts, as a child would say them.

const DAY_MS = 86_400_000;

export const REPEATS = { once: "Just once", daily: "Every day", weekly: "Every week" };

/** @param {number} count */
export const amount = (count) => count.toLocaleString("en").replace("-", "−");

/** `today`, `tomorrow`, `on Monday` or `on March 2`. @param {string} day @param {string} today The household's. */
export function when(day, today) {
  const away = (Date.parse(day) - Date.parse(today)) / DAY_MS;
  if (Math.abs(away) <= 1) return ["yesterday", "today", "tomorrow"][away + 1];
  /** @type {Intl.DateTimeFormatOptions} */
  const parts = Math.abs(away) < 7 ? { weekday: "long" } : { month: "long", day: "numeric" };
  if (Math.abs(away) > 300) parts.year = "numeric";
  return `on ${new Date(day).toLocaleDateString("en", { ...parts, timeZone: "UTC" })}`;
}
