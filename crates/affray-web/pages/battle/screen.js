// The three zones of a fight, on a page of their own or over the Game Master's editor.

import { h, loadStyles } from "../kit/dom.js";
import { MessageBox } from "../kit/message-box.js";
import { playMusic } from "../kit/sound.js";
import { Director } from "./director.js";
import { HeroCard } from "./hero-card.js";
import { LiveFight } from "./live-fight.js";
import { Stage } from "./stage.js";

/**
 * @typedef {object} Scene All that the director and the endings work with.
 * @property {HTMLElement} root
 * @property {HTMLElement} zones The part that shakes.
 * @property {MessageBox} box
 * @property {Stage} stage
 * @property {HeroCard} card
 * @property {AbortSignal} signal
 */

await Promise.all(["./battle.css", "./overlays.css"].map((path) => loadStyles(path, import.meta.url)));

/**
 * Fills `root`. Nothing happens until the director is run.
 * @param {HTMLElement} root
 * @param {import("../types.js").FightView} fight
 * @param {import("./address.js").Exit} exit
 * @param {AbortSignal} signal
 */
export function buildScreen(root, fight, exit, signal) {
  const live = new LiveFight(fight, signal);
  const box = new MessageBox(signal);
  const stage = new Stage(live, signal);
  const card = new HeroCard(fight.hero);
  const zones = h("div", { class: "battle-zones" }, box.element, stage.element, card.element);
  root.className = "battle";
  root.append(h("h1", { class: "visually-hidden" }, fight.title), stage.backdrop, zones);
  root.addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.isConnected && !target.closest("button")) box.tap();
  });
  playMusic("battle", signal);
  return { live, director: new Director(live, { root, zones, box, stage, card, signal }, exit) };
}
