// A battle holds two history entries with one address. Both remember the fight, so that a reload goes back to it
// and never starts another; Back only steps from the upper one to the lower, where it can be answered.

import { navigate } from "../routes.js";

/** @returns {number | undefined} */
export const rememberedFight = () => history.state?.fight;

/**
 * @param {number} fight
 * @param {string} exitPath
 * @param {AbortSignal} signal
 * @param {() => void} onBack
 * @returns {() => void} Goes to `exitPath`, with no battle left behind it for Back to find.
 */
export function holdHistory(fight, exitPath, signal, onBack) {
  const from = history.state?.from;
  const raiseGuard = () => history.pushState({ from, fight, isGuard: true }, "");
  let isLeaving = false;
  if (!history.state?.isGuard) {
    history.replaceState({ from, fight }, "");
    raiseGuard();
  }
  const onPop = () => {
    if (isLeaving) return navigate(exitPath, { replace: true });
    raiseGuard();
    onBack();
  };
  addEventListener("popstate", onPop, { signal });
  return () => {
    if (!isLeaving) history.go(from === exitPath ? -2 : -1);
    isLeaving = true;
  };
}
