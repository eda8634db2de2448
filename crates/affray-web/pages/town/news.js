// What has come to a hero since this device last showed it Home Town.

/** @import {TownView} from "../types.js" */
/** @typedef {{level: number, latest: number, waiting: number[]}} Seen `latest` and `waiting` are entries' ids. */

/** @param {TownView} town @returns {Seen} */
const snapshot = ({ hero, entries }) => ({
  level: hero.level,
  latest: entries[0]?.id ?? 0,
  waiting: entries.filter(({ status, kind }) => status === "pending" && kind !== "prize").map(({ id }) => id),
});

/** By hero, where storage is full or blocked. @type {Map<number, Seen>} */
const unsaved = new Map();

/** @param {TownView} town @returns {Seen} */
function recall(town) {
  try {
    return (
      unsaved.get(town.hero.id) ?? {
        ...snapshot(town),
        ...JSON.parse(localStorage.getItem(`affray-seen-${town.hero.id}`) ?? "{}"),
      }
    );
  } catch {
    return snapshot(town);
  }
}

/** @param {TownView} town @param {Seen} seen */
function remember(town, seen) {
  try {
    localStorage.setItem(`affray-seen-${town.hero.id}`, JSON.stringify(seen));
  } catch {
    unsaved.set(town.hero.id, seen);
  }
}

/** The ledger does not say that a reward was once held, so every page notes those it sees. @param {TownView} town */
export function noteWaiting(town) {
  const seen = recall(town);
  remember(town, { ...seen, waiting: [...new Set([...seen.waiting, ...snapshot(town).waiting])] });
}

/** Gives each piece of news once. @param {TownView} town */
export function takeNews(town) {
  const seen = recall(town);
  remember(town, snapshot(town));
  const rewards = town.entries.filter(({ id, kind, status, reward }) => {
    const parts = Object.values(reward);
    const isGift = kind === "adjustment" && id > seen.latest && Math.min(...parts) >= 0 && Math.max(...parts) > 0;
    return status === "settled" && (isGift || seen.waiting.includes(id));
  });
  return { isLevelUp: town.hero.level > seen.level, rewards };
}
