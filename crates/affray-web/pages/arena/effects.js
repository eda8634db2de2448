// Makes one step felt: numbers that float, fighters that wince, and a sound.

import { animate, confetti, popUp, shake } from "../kit/feedback.js";
import { playFanfare, playSound } from "../kit/sound.js";

/** @import {BattleEvent} from "./types.js" */

const MOST_POP_UPS = 24;
const WINCE_MS = 600;

/**
 * @param {BattleEvent[]} events
 * @param {(actor: string) => HTMLElement | undefined} figureOf Its token, or else its card.
 * @param {string[]} played The teams that people decide for.
 */
export function playEffects(events, figureOf, played) {
  /** Several hits on one actor make one number. @type {Map<string, number>} */
  const changes = new Map();
  const missed = new Set();
  const add = (/** @type {string} */ id, /** @type {number} */ by) => changes.set(id, (changes.get(id) ?? 0) + by);
  for (const { event, actor, target, amount, hp_delta } of events) {
    if (event === "damaged") add(target, -amount);
    if (event === "healed") add(target, amount);
    if (event === "status_ticked") add(target, hp_delta);
    if (event === "missed" || event === "dodged") {
      missed.add(target);
      add(target, 0);
    }
    const user = (event === "skill_used" || event === "item_used") && figureOf(actor);
    if (user) animate(user, { scale: [1, 1.12, 1] }, 300);
  }
  for (const [id, change] of [...changes].slice(0, MOST_POP_UPS)) {
    const figure = figureOf(id);
    if (!figure) continue;
    figure.querySelector(".popup")?.remove();
    if (change === 0) popUp(figure, missed.has(id) ? "Miss" : "0", "damage");
    else popUp(figure, change > 0 ? `+${change}` : `${change}`, change > 0 ? "good" : "hurt");
    if (change >= 0) continue;
    shake(figure.firstElementChild ?? figure, 6);
    figure.classList.add("is-wincing");
    setTimeout(() => figure.classList.remove("is-wincing"), WINCE_MS);
  }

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
  else if (find("missed") || find("dodged")) playSound("dodge");
}
