// One hero's visit to one page: the latest view, actions, and dialogs that stay true while they are open.

import { ApiError, act, getTown } from "../api.js";
import { ask, openDialog, toast } from "../kit/dialog.js";
import { h } from "../kit/dom.js";
import { patch } from "../kit/patch.js";
import { setPreference } from "../kit/preferences.js";
import { playMusic, playSound } from "../kit/sound.js";
import { battleRoute, navigate } from "../routes.js";
import { keepInStep } from "./live.js";
import { noteWaiting } from "./news.js";

/** @import {Action, BeastCard, Target, TownView} from "../types.js" */
/** @import {Child} from "../kit/dom.js" */

export class Visit {
  /** Set before the first drawing. */
  town = /** @type {TownView} */ ({});
  refresh = async () => {};
  /** @type {Set<() => void>} */
  #drawings = new Set();
  /** @type {Map<number, BeastCard>} */
  #beasts = new Map();
  #isActing = false;

  /** @param {HTMLElement} root @param {number} hero @param {AbortSignal} signal */
  constructor(root, hero, signal) {
    this.root = root;
    this.hero = hero;
    this.signal = signal;
  }

  /** Calls `draw` now, and after each change. @param {(town: TownView) => void} draw */
  async follow(draw) {
    this.#drawings.add(() => draw(this.town));
    this.refresh = await keepInStep(
      this,
      () => getTown(this.hero, this.signal),
      (town) => {
        this.town = town;
        this.#beasts = new Map(town.beasts.map((beast) => [beast.id, beast]));
        noteWaiting(town);
        this.redraw();
      },
    );
    setPreference("lastHero", this.hero);
    playMusic("town", this.signal);
  }

  /** @param {{beasts: number[]}} challenge */
  beastsOf({ beasts }) {
    return beasts.flatMap((id) => this.#beasts.get(id) ?? []);
  }

  get roamers() {
    return this.town.beasts.filter((beast) => beast.roams);
  }

  redraw() {
    for (const draw of this.#drawings) draw();
  }

  /**
   * @param {string} title
   * @param {(town: TownView, close: () => void) => Child} content Drawn again after each change.
   */
  openDialog(title, content) {
    const body = h("div", { class: "stack town-dialog" });
    const draw = () => patch(body, content(this.town, close));
    const close = () => dialog.close();
    draw();
    const dialog = openDialog({ title }, body);
    this.#drawings.add(draw);
    dialog.addEventListener("close", () => this.#drawings.delete(draw));
  }

  /**
   * Sends an action unless one is on its way, and shows a refusal. Resolves to whether there is something to cheer.
   * @param {Action} action
   */
  async act(action) {
    if (this.#isActing) return false;
    this.#isActing = true;
    this.root.setAttribute("aria-busy", "true");
    try {
      await act(action);
      return !this.signal.aborted;
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      playSound("error");
      toast(error.message, "bad");
      return false;
    } finally {
      await this.refresh();
      this.root.removeAttribute("aria-busy");
      this.#isActing = false;
    }
  }

  /** Whether this is the fight that the hero has open. @param {Target} target */
  isFighting(target) {
    const open = this.town.hero.open_fight;
    return open !== null && battleRoute(this.hero, open.target) === battleRoute(this.hero, target);
  }

  /** Asks first, if the hero has a fight open. */
  async mayLeaveFight() {
    const open = this.town.hero.open_fight;
    if (!open) return true;
    const text = `“${open.title}” will be set aside. The chores you finished are kept for today, but a beast that is ready to strike still does.`;
    return ask({ title: "You are in a fight", text, yes: "Set it aside", no: "Not now" });
  }

  /** @param {Target} target */
  async fight(target) {
    if (!this.isFighting(target) && !(await this.mayLeaveFight())) return;
    if (!this.signal.aborted) navigate(battleRoute(this.hero, target));
  }
}
