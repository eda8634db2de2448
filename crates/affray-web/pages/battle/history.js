// A battle holds two history entries with one address. Both remember the fight, so that a reload goes back to it
// and never starts another; Back only steps from the upper one to the lower, where it can be answered.

import { navigate } from "../routes.js";

/** @returns {number | undefined} */
export const rememberedFight = () => history.state?.fight;

/**
 * @param {number} fight
 * @param {AbortSignal} signal
 * @param {() => void} onBack
 * @returns {(path: string) => void} Goes to `path`, with no battle left for Back or Forward to find.
 */
export function holdHistory(fight, signal, onBack) {
  const from = history.state?.from;
  const raiseGuard = () => history.pushState({ from, fight, isGuard: true }, "");
  let exit = "";
  if (!history.state?.isGuard) {
    history.replaceState({ from, fight }, "");
    raiseGuard();
  }
  const onPop = () => {
    if (!exit) {
      raiseGuard();
      onBack();
    } else if (exit === from) {
      history.replaceState({ from }, "", exit);
      history.back();
    } else {
      navigate(exit, { replace: true });
    }
  };
  addEventListener("popstate", onPop, { signal });
  // An entry cannot be removed, so each is given the exit's address on the way down.
  return (path) => {
    if (exit) return;
    exit = path;
    history.replaceState({ from }, "", exit);
    history.back();
  };
}
