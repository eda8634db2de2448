// A Test Fight, over the editor that it was started from.

import { ApiError, act } from "../api.js";
import { buildScreen } from "../battle/screen.js";
import { toast } from "../kit/dialog.js";
import { h } from "../kit/dom.js";
import { preferences } from "../kit/preferences.js";
import { cancelOnBack } from "./form.js";
import { button } from "./parts.js";

/** @import {FightView} from "../types.js" */
/** @import {Desk} from "./desk.js" */

const EXIT = { path: "", label: "Back to the editor" };

/** @param {FightView} fight */
async function play(fight) {
  const life = new AbortController();
  const root = h("div");
  /** @type {() => void} */
  const close = () => dialog.close();
  const dialog = h(
    "dialog",
    { class: "gm-test", "aria-label": "Test Fight", onclose: () => life.abort() },
    h("header", null, h("b", null, "Saved"), button({ icon: "back", class: "small" }, "Stop the test", close)),
    root,
  );
  document.body.append(dialog);
  dialog.showModal();
  cancelOnBack(close, life.signal);
  const { live, director } = buildScreen(root, fight, EXIT, life.signal);
  life.signal.addEventListener("abort", () => {
    dialog.remove();
    // So that the next one starts afresh. If this is lost, the next merely goes on from here.
    if (!live.view.ending) act({ action: "run_away", fight: fight.id }).catch(() => {});
  });
  try {
    await director.run();
  } catch (error) {
    if (!life.signal.aborted) throw error;
  } finally {
    close();
  }
}

/** @param {Desk} desk @param {number[]} beasts @param {string | null} [background] */
export async function testFight(desk, beasts, background) {
  const hero = desk.hero(preferences.lastHero) ?? desk.view.heroes[0];
  if (!beasts.length) return toast("Saved. With no beast, there is nothing to fight.");
  if (!hero) return toast("Saved. A Test Fight needs a hero, so add one first.");
  try {
    const { fight } = await act({
      action: "start_fight",
      hero: hero.id,
      target: { kind: "free", beasts, is_test: true, background },
    });
    if (fight && !desk.signal.aborted) await play(fight);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    toast(error.message, "bad");
  }
}
