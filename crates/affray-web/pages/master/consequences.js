// What an action would do, in words. The server works it out, by trying the action.

import { plural } from "../kit/words.js";

/** @import {HeroView, Preview} from "../types.js" */

/** @type {[key: "level" | "xp" | "gp" | "ap" | "hp" | "mp" | "owed_misses" | "bill", label: string][]} */
const FIGURES = [
  ["xp", "XP"],
  ["level", "level"],
  ["gp", "GP"],
  ["ap", "AP"],
  ["hp", "HP"],
  ["mp", "MP"],
  ["owed_misses", "owed misses"],
  ["bill", "Hospital bill"],
];
const list = new Intl.ListFormat("en-GB");

/** @param {number} count */
const signed = (count) => String(count).replace("-", "−");

/** @param {{before: HeroView, after: HeroView}} change */
function heroSentence({ before, after }) {
  const changed = FIGURES.filter(([key]) => before[key] !== after[key]);
  if (!changed.length) return "";
  const figures = changed.map(([key, label]) => `${label} from ${signed(before[key])} to ${signed(after[key])}`);
  const grounded = after.is_grounded && !before.is_grounded ? ` ${after.name} is grounded until the bill is paid.` : "";
  return `${after.name}: ${list.format(figures)}.${grounded}`;
}

/** Empty if nothing would change. @param {import("./desk.js").Desk} desk @param {Preview} preview */
export function consequences(desk, { heroes, reopens_for }) {
  const name = (/** @type {{hero: number}} */ { hero }) => desk.hero(hero)?.name ?? "";
  const reopened = reopens_for.filter(({ was_open }) => !was_open).map(name);
  const restored = reopens_for.filter(({ chores_done }) => chores_done > 0);
  return [
    ...heroes.map(heroSentence),
    reopened.length > 0 && `It opens again for ${list.format(reopened)}.`,
    ...restored.map((rival) => `${name(rival)} gets ${plural(rival.chores_done, "finished chore")} back.`),
  ]
    .filter(Boolean)
    .join(" ");
}
