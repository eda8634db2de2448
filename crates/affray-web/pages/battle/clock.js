import { fill, h } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { playSound } from "../kit/sound.js";
import { every, formatClock } from "../kit/time.js";

const URGENT_MS = 10_000;

/** @param {import("./live-fight.js").LiveFight} live @returns {{state: string, text: string}} */
function read({ view, leftMs, isOffline }) {
  if (view.ending) return { state: "over", text: "" };
  if (isOffline) return { state: "offline", text: "Reconnecting…" };
  if (view.clock.is_strike_due) return { state: "urgent", text: "Strikes now!" };
  if (view.clock.is_paused) return { state: "paused", text: `Paused at ${formatClock(leftMs)}` };
  return { state: leftMs < URGENT_MS ? "urgent" : "running", text: `Strikes in ${formatClock(leftMs)}` };
}

/**
 * The time until the beast strikes, over a bar that empties.
 * @param {import("./live-fight.js").LiveFight} live
 * @param {AbortSignal} signal
 * @param {{isSilent?: boolean}} [options]
 */
export function strikeClock(live, signal, { isSilent = false } = {}) {
  const element = h("div", { class: "stage-clock", role: "timer" });
  const draw = () => {
    const { state, text } = read(live);
    if (element.dataset.state === state && element.textContent === text) return;
    if (!isSilent && state === "urgent" && live.leftMs > 0 && !live.view.clock.is_glancing) playSound("tick");
    element.dataset.state = state;
    element.style.setProperty("--share", String(live.leftMs / Math.max(1, live.view.clock.total_ms)));
    fill(element, icon(state === "paused" ? "pause" : state === "offline" ? "warning" : "hourglass"), text);
  };
  every(100, draw, signal);
  draw();
  return element;
}
