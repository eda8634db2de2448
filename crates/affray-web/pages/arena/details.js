// The dialog with all that is known of one actor.

import { openDialog } from "../kit/dialog.js";
import { h } from "../kit/dom.js";
import { plural } from "../kit/words.js";
import { portrait } from "./portraits.js";
import { figure, listed, PLACES, skillFacts } from "./words.js";

/** @import {Match} from "./match.js" */
/** @import {Actor} from "./types.js" */

/** @param {Actor} actor */
function figures({ stats, shield, resources }) {
  const all = [
    ...Object.entries(stats),
    ...resources.map(({ name, amount, max }) => [name, `${amount}/${max}`]),
    ...(shield > 0 ? [["shield", shield]] : []),
  ];
  const row = (/** @type {(string | number)[]} */ [name, value]) =>
    h("div", null, h("dt", null, name), h("dd", null, value));
  return all.length > 0 && [h("h3", null, "Stats"), h("dl", { class: "arena-stats" }, all.map(row))];
}

/** Opens all that is known of one actor. @param {Actor} actor @param {Match} match */
export function inspect(actor, match) {
  /** @param {string} title @param {{name: string, description: string, facts: string}[]} entries */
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
  const { battle, is_recorded } = match.scene;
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
          ]),
        ),
      ),
    ),
    figures(actor),
    section(
      "Statuses",
      actor.statuses.map((status) => ({
        ...status,
        facts: status.turns_left
          ? `${plural(status.turns_left, "turn")} left`
          : is_recorded
            ? ""
            : "for the whole battle",
      })),
    ),
    section(
      "Skills",
      actor.skills.map((known) => ({
        ...known,
        facts: listed([
          skillFacts(match.written(known.id, false), known),
          known.cooldown && `ready in ${plural(known.cooldown, "turn")}`,
        ]),
      })),
    ),
  );
}
