// Makes one step felt: numbers and words that float, fighters that wince, and a sound.

import { animate, confetti, popUp, shake } from "../kit/feedback.js";
import { playFanfare, playSound } from "../kit/sound.js";
import { figure as decimal } from "./words.js";

/** @import {Match} from "./match.js" */
/** @import {BattleEvent} from "./types.js" */

const MOST_POP_UPS = 24;
const WINCE_MS = 600;

/** On whom to float which words, for an event that moves no bar.
 * @param {BattleEvent} event @param {Match} match @returns {[actor: string, text: string] | undefined} */
function noteOf(event, match) {
  const { actor, target } = event;
  switch (event.event) {
    case "cancelled":
      if (event.on === "skill_used") return [event.by, "Stopped"];
      return [target, event.on === "downed" ? "Hangs on" : "No effect"];
    case "turn_granted":
      return [target, "Extra turn"];
    case "turn_spent":
      return [target, "Turn spent"];
    case "intent_shown":
      return [
        actor,
        event.skill ? `Plans ${match.written(event.skill, !match.pack.skills?.[event.skill]).name}` : "Has a plan",
      ];
    case "choice_failed":
      return [actor, target ? "No target" : "Fails"];
    case "rank_changed":
      return [target, `Rank ${event.rank}`];
    case "transformed":
      return [actor, "Transforms"];
    case "redirected":
      return [event.from, `→ ${match.nameOf(target)}`];
    case "rolled":
      return [actor, `${event.name} ${decimal(event.value)}`];
    case "status_reduced":
      return [target, `${match.pack.statuses?.[event.status]?.name ?? event.status} ×${event.stacks}`];
    case "item_changed":
      return [target, `${event.delta > 0 ? "+" : ""}${event.delta} ${match.written(event.item, true).name}`];
    case "cooldown_changed":
      return [target, `${match.written(event.skill, false).name} ${event.turns > 0 ? `in ${event.turns}` : "ready"}`];
  }
}

/**
 * @param {BattleEvent[]} events
 * @param {(actor: string) => HTMLElement | undefined} figureOf Its token, or else its card.
 * @param {(team: string | null) => HTMLElement | undefined} sharedOf What a team holds, or the field.
 * @param {Match} match
 */
export function playEffects(events, figureOf, sharedOf, match) {
  /** Several hits on one actor make one number. @type {Map<string, number>} */
  const changes = new Map();
  const missed = new Set();
  const add = (/** @type {string} */ id, /** @type {number} */ by) => changes.set(id, (changes.get(id) ?? 0) + by);
  for (const { event, actor, target, team, amount, hp_delta } of events) {
    if (event === "damaged") add(target, -amount);
    if (event === "healed") add(target, amount);
    if (event === "status_ticked") add(target, hp_delta);
    if (event === "missed" || event === "dodged") {
      missed.add(target);
      add(target, 0);
    }
    const user = (event === "skill_used" || event === "item_used") && figureOf(actor);
    if (user) animate(user, { scale: [1, 1.12, 1] }, 300);
    const changed = event === "transformed" && figureOf(actor);
    if (changed) animate(changed, { scale: [1, 0.4, 1.25, 1], filter: ["brightness(2)", "none"] }, 700);
    const shared = (event === "shared_status_applied" || event === "shared_status_expired") && sharedOf(team);
    if (shared) animate(shared, { opacity: [0.2, 1] }, 600);
  }
  for (const [id, change] of [...changes].slice(0, MOST_POP_UPS)) {
    const figure = figureOf(id);
    if (!figure) continue;
    figure.querySelector(".popup:not(.note)")?.remove();
    if (change === 0) popUp(figure, missed.has(id) ? "Miss" : "0", "damage");
    else popUp(figure, change > 0 ? `+${change}` : `${change}`, change > 0 ? "good" : "hurt");
    if (change >= 0) continue;
    shake(figure.firstElementChild ?? figure, 6);
    figure.classList.add("is-wincing");
    setTimeout(() => figure.classList.remove("is-wincing"), WINCE_MS);
  }
  // Of several for one actor, the last is shown. The log has them all.
  const notes = new Map(events.map((event) => noteOf(event, match)).filter((note) => note !== undefined));
  for (const [id, text] of [...notes].slice(0, MOST_POP_UPS)) {
    const figure = figureOf(id);
    figure?.querySelector(".popup.note")?.remove();
    if (figure) popUp(figure, text, "note");
  }

  const played = match.plan.play;
  const find = (/** @type {string} */ name) => events.find(({ event }) => event === name);
  const end = find("battle_ended");
  if (end && played.includes(end.winner)) {
    playFanfare();
    const stage = document.querySelector(".arena-stage");
    if (stage) confetti(stage, 36, 260);
  } else if (end && played.length > 0) playSound("defeat");
  else if (find("downed")) playSound("smash");
  else if (find("damaged")) playSound("hit");
  else if (find("healed")) playSound("heal");
  else if (find("missed") || find("dodged") || find("cancelled")) playSound("dodge");
}
