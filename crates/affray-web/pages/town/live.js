// Keeps a page in step with the server.

import { ApiError, getSession, onChange } from "../api.js";
import { h } from "../kit/dom.js";
import { every } from "../kit/time.js";
import { navigate, routes } from "../routes.js";

/** Midnight sends no change event, and only the server knows when it is. */
const POLL_MS = 30_000;

/**
 * Draws what `load` gives, now and whenever it differs. Resolves, once the first is drawn, to a way to look again.
 * @template View
 * @param {{root: HTMLElement, hero: number | null, signal: AbortSignal}} page
 * @param {() => Promise<View>} load
 * @param {(view: View) => void} draw
 */
export async function keepInStep({ root, hero, signal }, load, draw) {
  const trouble = h("p", { class: "town-trouble", role: "status" });
  let drawn = "";
  let asked = 0;
  let answered = 0;

  async function look() {
    const turn = ++asked;
    const view = await load();
    if (turn < answered) return;
    answered = turn;
    trouble.textContent = "";
    const text = JSON.stringify(view);
    if (text !== drawn) draw(view);
    drawn = text;
  }

  async function refresh() {
    try {
      await look();
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof ApiError)) throw error;
      if (error.status >= 400 && error.status < 500) await startAfresh();
      else trouble.textContent = error.message;
    }
  }

  /** The hero is gone, or the device is no longer let in. A tied one finds its way from the front door. */
  async function startAfresh() {
    const session = await getSession().catch(() => undefined);
    const isTied = typeof session?.hero === "number";
    if (!signal.aborted) navigate(isTied ? routes.welcome() : location.pathname, { replace: true });
  }

  await look();
  root.append(trouble);
  onChange(hero, refresh, signal);
  every(POLL_MS, () => document.hidden || refresh(), signal);
  return refresh;
}
