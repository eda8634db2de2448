// The battle's page: opens the fight that the address names, and lets the director run.

import { ApiError, act, getFight } from "../api.js";
import { h, setTitle } from "../kit/dom.js";
import { notice } from "../kit/notice.js";
import { routes } from "../routes.js";
import { readAddress } from "./address.js";
import { holdHistory, rememberedFight } from "./history.js";
import { buildScreen } from "./screen.js";

/** @import {FightView} from "../types.js" */
/** @import {Exit} from "./address.js" */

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
  if (error.code === "grounded") {
    ways.push(link(routes.quests(hero), "Find a quest"), link(routes.hospital(hero), "To the Hospital"));
  }
  if (error.code === "other_hero") ways[0] = link(routes.welcome(), "Back to the start", "primary");
  return notice(
    { ...(REFUSALS[error.code] ?? { title: "No fight here", look: "dust" }), text: error.message },
    ...ways,
  );
}

/** @param {HTMLElement} root @param {FightView} fight @param {Exit} exit @param {AbortSignal} signal */
async function play(root, fight, exit, signal) {
  const { live, director } = buildScreen(root, fight, exit, signal);
  setTitle(fight.title);
  const leave = holdHistory(fight.id, signal, () => (live.view.ending ? leave(exit.path) : director.askToRun()));
  leave(await director.run());
}

/**
 * Lasts as long as the fight does, so that whatever stops the fight is explained like any other failure.
 * @param {HTMLElement} root @param {Record<string, string>} params @param {AbortSignal} signal */
export async function show(root, params, signal) {
  const { hero, target, exit } = await readAddress(params, signal);
  const playing = new AbortController();
  signal.addEventListener("abort", () => playing.abort());
  try {
    const id = rememberedFight() ?? Number(new URLSearchParams(location.search).get("fight"));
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
