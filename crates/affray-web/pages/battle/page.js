// The battle screen: opens the fight that the address names, builds the three zones and lets the director run.

import { ApiError, act, getFight } from "../api.js";
import { h, loadStyles, setTitle } from "../kit/dom.js";
import { MessageBox } from "../kit/message-box.js";
import { notice } from "../kit/notice.js";
import { playMusic } from "../kit/sound.js";
import { routes } from "../routes.js";
import { readAddress } from "./address.js";
import { Director } from "./director.js";
import { HeroCard } from "./hero-card.js";
import { holdHistory, rememberedFight } from "./history.js";
import { LiveFight } from "./live-fight.js";
import { Stage } from "./stage.js";

/** @import {FightView} from "../types.js" */
/** @import {Exit} from "./address.js" */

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

/** @type {Record<string, {title: string, look: string}>} */
const REFUSALS = {
  grounded: { title: "Doctor's orders", look: "bed" },
  tamed: { title: "Already tamed", look: "pet" },
  pending: { title: "Nearly yours", look: "homework" },
};

/** @param {unknown} error @param {Exit} exit @param {number} hero */
function refusal(error, exit, hero) {
  if (!(error instanceof ApiError) || error.code === "offline" || error.code === "not_paired") throw error;
  /** @type {(href: string, label: string, style?: string) => HTMLElement} */
  const link = (href, label, style) => h("a", { class: ["button", style], href, "data-replace": true }, label);
  const ways = [link(exit.path, exit.label, "primary")];
  if (error.code === "grounded") ways.push(link(routes.quests(hero), "Find a quest"));
  if (error.code === "other_hero") ways[0] = link(routes.welcome(), "Back to the start", "primary");
  return notice(
    { ...(REFUSALS[error.code] ?? { title: "No fight here", look: "dust" }), text: error.message },
    ...ways,
  );
}

/** @param {HTMLElement} root @param {FightView} fight @param {Exit} exit @param {AbortSignal} signal */
async function play(root, fight, exit, signal) {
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
  setTitle(fight.title);

  const director = new Director(live, { root, zones, box, stage, card, signal }, exit);
  const leave = holdHistory(fight.id, exit.path, signal, () => (live.view.ending ? leave() : director.askToRun()));
  playMusic("battle", signal);
  await director.run();
  leave();
}

/**
 * Lasts as long as the fight does, so that whatever stops the fight is explained like any other failure.
 * @param {HTMLElement} root @param {Record<string, string>} params @param {AbortSignal} signal */
export async function show(root, params, signal) {
  const { hero, target, exit } = await readAddress(params, signal);
  const playing = new AbortController();
  signal.addEventListener("abort", () => playing.abort());
  try {
    const id = rememberedFight();
    const fight = id ? await getFight(id, signal) : (await act({ action: "start_fight", hero, target })).fight;
    signal.throwIfAborted();
    await play(root, /** @type {FightView} */ (fight), exit, playing.signal);
  } catch (error) {
    signal.throwIfAborted();
    playing.abort();
    root.replaceChildren(refusal(error, exit, hero));
    root.className = "";
  }
}
