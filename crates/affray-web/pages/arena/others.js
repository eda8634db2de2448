// The part of the menu that leads to a person's other actors: in a declared round, or with skills that need no turn.

import { h } from "../kit/dom.js";
import { choice, choices } from "./choices.js";
import { commandInWords } from "./words.js";

/** @import {Sheet} from "./choices.js" */
/** @import {Director} from "./director.js" */
/** @import {Match} from "./match.js" */
/** @import {Step} from "./types.js" */

/** What an actor has chosen. Two people at one screen do not see each other's. @param {string} id @param {Match} match */
export function choiceInWords(id, match) {
  const actor = match.actor(id);
  if (!actor?.has_chosen) return undefined;
  // A skill that needs no turn is used at once, and leaves the choice as it was.
  const isChoice = (/** @type {Step} */ { command, events }) =>
    command?.actor === id && events.every(({ event }) => event === "intent_shown");
  const step = match.steps.findLast(isChoice);
  const isThisRounds = !match.steps
    .slice(step?.number)
    .some(({ events }) => events.some(({ event }) => event === "round_started"));
  const isOwn = actor.team === match.actor(match.scene.legal?.actor)?.team;
  return step?.command && isThisRounds && isOwn ? `will ${commandInWords(step.command, match)}` : "has chosen";
}

/** @param {string} id @param {Match} match */
function noteOf(id, match) {
  const { battle, legal } = match.scene;
  if (battle?.is_declaring) return choiceInWords(id, match) ?? "has yet to choose";
  return id === legal?.actor ? "is up" : "can act at any time";
}

/** Adds them to the first page of `actor`'s menu. @param {Sheet} sheet @param {string} actor @param {Director} director
 * @returns {Sheet} */
export function withOthers(sheet, actor, director) {
  const { match } = director;
  const others = match.playedWithMenus.filter((id) => id !== actor);
  if (others.length === 0) return sheet;
  const buttons = others.map((id) =>
    choice({ label: match.nameOf(id), note: noteOf(id, match), icon: "hero", look: "cool" }, () =>
      director.openMenuOf(id),
    ),
  );
  const group = h("div", { role: "group", "aria-label": "Your other actors", class: "arena-others" }, choices(buttons));
  const own = sheet.picks ?? [];
  return {
    ...sheet,
    body: [[sheet.body].flat(3), group],
    picks: [...own, ...others],
    onPick: (id) => (own.includes(id) ? sheet.onPick?.(id) : director.openMenuOf(id)),
  };
}
