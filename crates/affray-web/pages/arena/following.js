// Keeps a fight's page up with what happens elsewhere: saves of its pack, and play in other tabs.

import { ApiError } from "../api.js";
import { fill, h } from "../kit/dom.js";
import { packProblems } from "./diagnostics.js";
import { getPack, keepLooking, reloadFight } from "./server.js";

/** @import {Director} from "./director.js" */
/** @import {Match} from "./match.js" */

/** Tells the server when this page no longer shows the fight. @param {Match} match @param {AbortSignal} signal */
export function leaveAfterwards({ host, plan, page }, signal) {
  const go = () => host.leave(plan.fight ?? "", page);
  if (signal.aborted) go();
  signal.addEventListener("abort", go);
  addEventListener("pagehide", go, { signal });
}

/** @param {Director} director @param {AbortSignal} signal */
export function followFight(director, signal) {
  const { match } = director;
  let isGone = false;
  keepLooking(async () => {
    if (isGone) return;
    const { mark } = match;
    try {
      const now = await match.host.attend(match.plan.fight ?? "", match.page);
      // When this page has played meanwhile, the answer may be the older of the two.
      if (now.mark !== mark && match.mark === mark) await director.catchUp();
    } catch (error) {
      if (!(error instanceof ApiError && error.code === "fight_gone")) throw error;
      isGone = true;
      await director.catchUp();
    }
  }, signal);
}

/** Shows each save's errors, and plays the fight again on each save that loads.
 * @param {Director} director @param {HTMLElement} problems @param {AbortSignal} signal */
export function followPack(director, problems, signal) {
  const { match } = director;
  let seen = "";
  keepLooking(async () => {
    const pack = await getPack(match.plan.pack ?? "", signal);
    if (pack.revision === seen) return;
    fill(problems, packProblems(pack, "The fight goes on by its last good save."));
    if (!pack.error && pack.revision !== match.revision) {
      try {
        await reloadFight(match.plan.fight ?? "");
        await director.catchUp();
      } catch (error) {
        if (!(error instanceof ApiError) || error.code === "offline" || error.code === "busy") throw error;
        const text = `The pack was saved, but this fight goes on as it was: ${error.message}`;
        if (error.code !== "fight_gone")
          problems.prepend(h("p", { class: "panel arena-problems", role: "alert" }, text));
      }
    }
    seen = pack.revision;
  }, signal);
}
