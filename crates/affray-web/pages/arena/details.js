// The dialog with all that is known of one actor.

import { openDialog } from "../kit/dialog.js";
import { h } from "../kit/dom.js";
import { plural } from "../kit/words.js";
import { resourceName, stacked, timeLeft } from "./holdings.js";
import { portrait } from "./portraits.js";
import { auraFacts, figure, listed, PLACES, skillFacts } from "./words.js";

/** @import {Match} from "./match.js" */
/** @import {Actor, Holder, Pack} from "./types.js" */

/** @param {Actor} actor @param {Pack} pack */
function figures({ stats, shield, resources }, pack) {
  const all = [
    ...Object.entries(stats).map(([id, value]) => [pack.stats?.[id]?.name ?? id, value]),
    ...resources.map(({ name, amount, max }) => [resourceName(name, pack), `${amount}/${max}`]),
    ...(shield > 0 ? [["shield", shield]] : []),
  ];
  const row = (/** @type {(string | number)[]} */ [name, value]) =>
    h("div", null, h("dt", null, name), h("dd", null, value));
  return all.length > 0 && [h("h3", null, "Stats"), h("dl", { class: "arena-stats" }, all.map(row))];
}

/** Opens all that is known of one actor. @param {Actor} actor @param {Match} match */
export function inspect(actor, match) {
  /** @param {string} title @param {{name: string, description: string, facts?: string}[]} entries */
  const section = (title, entries) =>
    entries.length > 0 && [
      h("h3", null, title),
      entries.map(({ name, description, facts }) =>
        h(
          "p",
          null,
          h("b", null, name),
          " ",
          h("span", { class: "hint" }, facts),
          description && [h("br"), description],
        ),
      ),
    ];
  /** @param {Holder | null} [holder] */
  const statuses = (holder) =>
    holder?.statuses.map((status) => ({ ...status, name: stacked(status), facts: timeLeft(status, match) })) ?? [];
  const [legal, { battle }] = [match.menu, match.scene];
  const options = legal?.actor === actor.id ? legal.skills : [];
  openDialog(
    { title: actor.name },
    h(
      "div",
      { class: "row arena-sheet" },
      battle && portrait(actor, battle, match.pack),
      h(
        "div",
        { class: "grow" },
        h("p", null, actor.description),
        h(
          "p",
          { class: "hint" },
          listed([
            actor.id,
            `level ${actor.level}`,
            ...actor.types,
            `${actor.hp}/${actor.max_hp} HP`,
            PLACES[actor.place],
            actor.at && `at ${actor.at.map(figure).join(", ")}`,
            actor.facing && `facing ${actor.facing}`,
            actor.rank && `rank ${actor.rank}`,
          ]),
        ),
      ),
    ),
    figures(actor, match.pack),
    section("Abilities", actor.abilities),
    section(
      "Auras",
      actor.auras.map((aura) => ({ ...aura.status, facts: auraFacts(aura) })),
    ),
    section("Statuses", statuses(actor)),
    section("On its team", statuses(battle?.teams.find(({ id }) => id === actor.team))),
    section("On the field", statuses(battle)),
    section(
      "Skills",
      actor.skills.map((known) => ({
        ...known,
        facts: listed([
          skillFacts(
            match.pack,
            match.written(known.id, false),
            known,
            options.find(({ skill }) => skill === known.id),
          ),
          known.cooldown && `ready in ${plural(known.cooldown, "turn")}`,
        ]),
      })),
    ),
  );
}
