// One hero's visit to one page: the latest view, actions, and dialogs that stay true while they are open.

import { ApiError, act, getTown, isOffline, newRequest, withdraw } from "../api.js";
import { ask, openDialog, toast } from "../kit/dialog.js";
import { h } from "../kit/dom.js";
import { patch } from "../kit/patch.js";
import { setPreference } from "../kit/preferences.js";
import { playMusic, playSound } from "../kit/sound.js";
import { sleep } from "../kit/time.js";
import { battleRoute, navigate } from "../routes.js";
import { leaveWarning } from "../stakes.js";
import { keepInStep } from "./live.js";
import { noteWaiting } from "./news.js";

/** @import {Action, BeastCard, Target, TownView} from "../types.js" */
/** @import {Child} from "../kit/dom.js" */

const ASK_AGAIN_MS = 2000;
const IN_DOUBT = "No answer came, so we cannot tell yet if that went through. You will not pay twice.";

export class Visit {
  /** Set before the first drawing. */
  town = /** @type {TownView} */ ({});
  refresh = async () => {};
  /** @type {Set<() => void>} */
  #drawings = new Set();
  /** @type {Map<number, BeastCard>} */
  #beasts = new Map();
  #isActing = false;
  #isInDoubt = false;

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
    if (this.#isInDoubt) toast(IN_DOUBT);
    if (this.#isActing) return false;
    this.#isActing = true;
    this.root.setAttribute("aria-busy", "true");
    try {
      const request = newRequest();
      await act(action, request).catch((error) => (isOffline(error) ? this.#findOut(request) : Promise.reject(error)));
      return !this.signal.aborted;
    } catch (error) {
      if (this.signal.aborted) return false;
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

  /** Waits to hear what became of a request whose answer was lost, and throws if nothing did. @param {string} request */
  async #findOut(request) {
    const dialog = openDialog(
      { title: "Did it work?" },
      h("p", null, IN_DOUBT),
      h("p", null, "Check the Wi-Fi. You will be told as soon as the game answers."),
    );
    const inquire = () => withdraw(request).catch((error) => (isOffline(error) ? null : Promise.reject(error)));
    this.#isInDoubt = true;
    try {
      let wasDone = await inquire();
      while (wasDone === null) wasDone = await sleep(ASK_AGAIN_MS, this.signal).then(inquire);
      const message = "That did not go through, and nothing was paid. Try again!";
      if (!wasDone) throw new ApiError(409, { code: "withdrawn", message });
    } finally {
      this.#isInDoubt = false;
      dialog.close();
    }
  }

  /** Asks first if the hero has a fight open, and again if its clock changed the cost while the question stood. */
  async mayLeaveFight() {
    let agreed = "";
    while (this.town.hero.open_fight) {
      await this.refresh();
      const open = this.town.hero.open_fight;
      const text = open && leaveWarning(open);
      if (!text || text === agreed) break;
      if (this.signal.aborted || document.querySelector("dialog[open]")) return false;
      if (!(await ask({ title: "You are in a fight", text, yes: "Set it aside", no: "Not now" }))) return false;
      agreed = text;
    }
    return !this.signal.aborted;
  }

  /** @param {Target} target @param {string} source What the server calls a fight for it. */
  async fight(target, source) {
    if (this.town.hero.open_fight?.source === source || (await this.mayLeaveFight())) {
      navigate(battleRoute(this.hero, target));
    }
  }
}
