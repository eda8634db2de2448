// The middle zone: the beast with its name plate, pips and clock, and the background behind all three zones.

import { startBackground } from "../kit/backgrounds.js";
import { bar, setBar } from "../kit/bar.js";
import { drawBeast } from "../kit/beasts.js";
import { fill, h } from "../kit/dom.js";
import { animate, buzz, confetti, popUp, shake } from "../kit/feedback.js";
import { icon } from "../kit/icons.js";
import { isMotionReduced } from "../kit/preferences.js";
import { muteButton, playSound } from "../kit/sound.js";
import { every, sleep } from "../kit/time.js";
import { plural } from "../kit/words.js";
import { lateLabel } from "../stakes.js";
import { strikeClock } from "./clock.js";

const FINISHERS = ["SPOTLESS!", "KER-TIDY!", "SPARKLING!"];
const WINCE_MS = 900;

export class Stage {
  #canvas = h("canvas");
  backdrop = h("div", { class: "battle-backdrop", "aria-hidden": true }, this.#canvas);
  #name = h("h2");
  #tags = h("div", { class: "stage-tags" });
  #health = bar({ label: "Beast's HP", value: 1, max: 1, tone: "foe" });
  #sprite = h("div", { class: "stage-sprite" });
  #spot = h("div", { class: "stage-spot" }, this.#sprite);
  #pips = h("div", { class: "stage-pips", "aria-hidden": true });
  #left = h("span");
  #painting = new AbortController();
  #beast = -1;
  #choresLeft = 0;
  #live;
  #signal;

  /** @param {import("./live-fight.js").LiveFight} live @param {AbortSignal} signal */
  constructor(live, signal) {
    this.#live = live;
    this.#signal = signal;
    signal.addEventListener("abort", () => this.#painting.abort());
    const late = h("span", { class: "chip", hidden: !live.view.is_late }, icon("calendar"), lateLabel(live.view));
    every(500, () => (late.hidden = !live.view.is_late), signal);
    // Container query units came with iOS 16.
    const ruler = new ResizeObserver(([{ contentRect }]) =>
      this.#spot.style.setProperty("--unit", `${Math.min(contentRect.width, contentRect.height) / 100}px`),
    );
    ruler.observe(this.#spot);
    signal.addEventListener("abort", () => ruler.disconnect());
    this.element = h(
      "section",
      { class: "stage", "aria-label": "Beast" },
      h(
        "div",
        { class: "stage-top" },
        h("div", { class: "stage-plate" }, this.#name, this.#health, this.#tags),
        muteButton(signal),
      ),
      this.#spot,
      h(
        "div",
        { class: "stage-status" },
        late,
        h("div", { class: "stage-chores" }, this.#pips, this.#left),
        strikeClock(live, signal),
      ),
    );
  }

  get #foe() {
    return this.#live.view.beasts[this.#beast];
  }

  /** Shows a beast as it is now. @param {number} beast */
  show(beast) {
    if (beast !== this.#beast) this.bringOn(beast);
    this.#setState(this.#foe.hp, this.#foe.chores.filter((chore) => !chore.is_done).length);
  }

  /** Shows a beast coming on unhurt. @param {number} beast */
  bringOn(beast) {
    const { beasts, is_test } = this.#live.view;
    this.#beast = beast;
    const foe = this.#foe;
    this.#painting.abort();
    this.#painting = new AbortController();
    startBackground(this.#canvas, foe.background, this.#painting.signal);
    fill(this.#name, foe.name);
    fill(
      this.#tags,
      foe.is_boss && h("span", { class: "chip gp" }, icon("crown"), "Boss"),
      beasts.length > 1 && h("span", { class: "chip" }, `Beast ${beast + 1} of ${beasts.length}`),
      is_test && h("span", { class: "chip ap" }, "Test Fight"),
    );
    fill(this.#sprite, drawBeast(foe));
    fill(
      this.#pips,
      foe.chores.map(() => h("i")),
    );
    this.#pips.classList.toggle("is-many", foe.chores.length > 6);
    this.#sprite.classList.remove("is-wincing");
    this.element.classList.remove("is-empty");
    this.#setState(foe.max_hp, foe.chores.length);
    const transform = [
      "translateY(-70%) scale(0.3)",
      "scale(0.9, 1.1)",
      "scale(1.2, 0.8)",
      "scale(0.95, 1.05)",
      "none",
    ];
    animate(this.#sprite, { transform, opacity: [0, 1, 1, 1, 1] }, 800);
  }

  /** @param {number} hp @param {number} choresLeft */
  #setState(hp, choresLeft) {
    this.#choresLeft = choresLeft;
    setBar(this.#health, hp, this.#foe.max_hp);
    for (const [index, pip] of [...this.#pips.children].entries()) pip.classList.toggle("is-done", index >= choresLeft);
    fill(this.#left, `${plural(choresLeft, "chore")} left`);
  }

  /** A chore lands. @param {number} amount @param {number} hp */
  hit(amount, hp) {
    const isLast = hp === 0;
    this.#setState(hp, this.#choresLeft - 1);
    playSound(isLast ? "smash" : "hit");
    buzz(isLast ? [40, 30, 120] : 40);
    shake(this.#sprite, isLast ? 26 : 16);
    confetti(this.#spot, isLast ? 26 : 10, 170);
    popUp(this.#spot, `−${amount}`, "damage");
    this.#sprite.classList.add("is-wincing");
    if (isLast) popUp(this.#spot, FINISHERS[(this.#live.view.id + this.#beast) % FINISHERS.length], "finisher");
    else setTimeout(() => this.#sprite.classList.toggle("is-wincing", this.#choresLeft === 0), WINCE_MS);
  }

  /** @param {boolean} isAboutToStrike */
  loom(isAboutToStrike) {
    this.#spot.classList.toggle("is-looming", isAboutToStrike);
  }

  /** Resolves at the moment it connects. */
  lunge() {
    animate(this.#sprite, { transform: ["none", "translateY(24%) scale(1.35)", "none"], offset: [0, 0.3, 1] }, 480);
    return this.#pause(120);
  }

  /** The beast strobes, slowly enough to be safe to look at, and shrinks away. */
  async collapse() {
    const filter = ["none", "brightness(4)", "none", "brightness(4)", "none"];
    animate(this.#sprite, { filter }, 760, "steps(4)");
    await this.#pause(760);
    playSound("collapse");
    animate(this.#sprite, { transform: ["none", "scale(1.3, 0.5)", "scale(0) rotate(40deg)"] }, 460, "ease-in");
    await this.#pause(420);
    confetti(this.#spot, 18, 140);
    this.element.classList.add("is-empty");
  }

  /** The background folds up, and leaves the sunburst behind it. */
  async foldArena() {
    this.element.classList.add("is-empty");
    this.backdrop.classList.add("is-won");
    this.#painting.abort();
    await this.#pause(500);
  }

  /** @param {number} ms An animation's length. */
  #pause(ms) {
    return sleep(isMotionReduced() ? 0 : ms, this.#signal);
  }
}
