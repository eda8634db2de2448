// The bar that plays, pauses, steps and scrubs, and the strip of coming turns.

import { fill, h } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { teamStyle } from "./portraits.js";

/** @import {Director} from "./director.js" */
/** @import {Match} from "./match.js" */
/** @import {IconName} from "../kit/icons.js" */

const SPEEDS = [0.5, 1, 2, 4, 16];

/** @param {Director} director */
export function timeline(director) {
  /** It stays focusable when it has nothing to do, so that a held key does not lose its place.
   * @type {(name: IconName, label: string, act: () => unknown) => HTMLElement} */
  const control = (name, label, act) => {
    const onclick = () => button.ariaDisabled !== "true" && act();
    const button = h("button", { class: "button round small", "aria-label": label, title: label, onclick }, icon(name));
    return button;
  };
  const togglePlay = () => director.setPlaying(!director.isRunning);
  const first = control("first", "To the start", () => director.seek(0));
  const back = control("back", "Step back", () => director.step(-1));
  const play = control("play", "Play", togglePlay);
  const next = control("next", "Step forward", () => director.step(1));
  const last = control("last", "Skip ahead", () => director.skip());
  let seeks = 0;
  const slider = h("input", {
    type: "range",
    min: 0,
    "aria-label": "Timeline",
    oninput: async () => {
      seeks++;
      await director.seek(slider.valueAsNumber);
      if (--seeks === 0) draw();
    },
  });
  const place = h("span", { class: "arena-step" });
  const speed = h(
    "select",
    {
      "aria-label": "Speed",
      value: director.speed,
      onchange: () => director.run(() => Object.assign(director, { speed: Number(speed.value) })),
    },
    SPEEDS.map((value) => h("option", { value }, `${value}×`)),
  );
  play.classList.add("primary");

  function draw() {
    const { scene, latest } = director.match;
    slider.max = String(latest.step);
    // While it is being dragged, it is ahead of what is on show.
    if (seeks === 0) slider.value = String(scene.step);
    place.textContent = `Step ${scene.step} of ${latest.step}`;
    slider.setAttribute("aria-valuetext", `${place.textContent}, round ${scene.battle?.round ?? 0}`);
    play.title = play.ariaLabel = director.isRunning ? "Pause" : "Play";
    if (!play.querySelector(director.isRunning ? ".icon-pause" : ".icon-play"))
      fill(play, icon(director.isRunning ? "pause" : "play"));
    first.ariaDisabled = back.ariaDisabled = String(scene.step === 0);
    next.ariaDisabled = String(!director.hasNext);
    last.ariaDisabled = String(!director.hasNext || director.isPlayersTurn);
  }

  const element = h(
    "section",
    { class: "arena-timeline panel", "aria-label": "Playback" },
    h("div", { class: "arena-transport" }, first, back, play, next, last),
    slider,
    place,
    speed,
  );
  return { element, draw, togglePlay };
}

/** The open turn, and those after it. @param {Match} match */
export function comingTurns(match) {
  const { battle, legal, coming_turns } = match.scene;
  if (!battle || !legal) return [];
  // While a round is declared, no turn is open.
  const isOpen = legal.decision === "turn" && !battle.is_declaring;
  const turns = isOpen ? [{ actor: legal.actor, round: battle.round }, ...coming_turns] : coming_turns;
  return turns.map(({ actor, round }, index) => [
    round > (turns[index - 1]?.round ?? battle.round) && h("li", { class: "hint" }, `Round ${round}`),
    h(
      "li",
      {
        class: "chip arena-team-chip",
        style: teamStyle(match.positionOf(match.actor(actor)?.team)),
        "aria-current": index === 0 && isOpen,
      },
      match.nameOf(actor),
    ),
  ]);
}
