// Statuses and resources, in words and as chips. An actor, a team and the field all hold them alike.

import { fill, h } from "../kit/dom.js";
import { plural } from "../kit/words.js";

/** @import {Match} from "./match.js" */
/** @import {Holder, Pack, Status} from "./types.js" */

/** `Glass Sword uses` for `glass_sword.uses`. @param {string} name @param {Pack} pack */
export function resourceName(name, pack) {
  const [, id, own] = name.match(/^(.+)\.(.+)$/) ?? [];
  const named = new Map(Object.entries(pack.resource_names ?? {}));
  if (!id || named.has(name)) return named.get(name) ?? name;
  // A skill and the status that it gives often share an id.
  const holder = [pack.equipment, pack.skills, pack.statuses]
    .map((table) => table?.[id])
    .find((entry) => Object.hasOwn(entry?.resources ?? {}, own));
  return `${holder?.name ?? id} ${named.get(own) ?? own}`;
}

/** A recording does not know it. @param {Status} status @param {Match} match */
export function timeLeft({ turns_left, counts, source }, match) {
  if (turns_left === null) return match.scene.is_recorded ? "" : "for the whole battle";
  if (counts === "source_turns" && source) return `${turns_left} of ${match.nameOf(source)}'s turns left`;
  return `${plural(turns_left, counts === "rounds" ? "round" : "turn")} left`;
}

/** @param {Status} status */
export const stacked = ({ name, stacks }) => (stacks > 1 ? `${name} ×${stacks}` : name);

/** A bare number is of turns. @param {Status} status */
export function statusChip(status) {
  const { description, turns_left, counts } = status;
  const left = turns_left && ` (${counts === "rounds" ? plural(turns_left, "round") : turns_left})`;
  return h("span", { class: "chip xp", title: description }, stacked(status), left || null);
}

/** What a team or the field holds. It is empty while that is nothing. */
export class Shared {
  #shown = "";

  /** @param {string} label */
  constructor(label) {
    this.element = h("div", { class: "arena-chips arena-shared", role: "group", "aria-label": label });
  }

  /** @param {Holder} holder @param {Pack} pack */
  draw({ resources, statuses }, pack) {
    const shown = JSON.stringify([resources, statuses]);
    if (shown === this.#shown) return;
    this.#shown = shown;
    fill(
      this.element,
      resources.map(({ name, amount, max }) =>
        h("span", { class: "chip ap" }, `${resourceName(name, pack)} ${amount}/${max}`),
      ),
      statuses.map(statusChip),
    );
  }
}
