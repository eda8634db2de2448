// Fields for things that the game draws, and for its words.

import { BACKGROUNDS, startBackground } from "../kit/backgrounds.js";
import { drawBeast, LOOKS } from "../kit/beasts.js";
import { fill, h } from "../kit/dom.js";
import { capitalised } from "../kit/words.js";
import { choiceField, follow, labelled } from "./fields.js";

/** @import {Child} from "../kit/dom.js" */
/** @import {Beast, Repeat, Sharing} from "../types.js" */

/** @type {Record<Repeat, string>} */
export const REPEATS = { once: "Once", daily: "Every day", weekly: "Every week" };
/** @type {Record<Sharing, string>} */
export const SHARINGS = { each: "Each hero", first: "Whoever finishes first" };

/** @template {string} T @param {string} label @param {T} value @param {Record<T, string>} words */
export const wordField = (label, value, words) =>
  choiceField(label, value, /** @type {[T, string][]} */ (Object.entries(words)));

/** @param {number} value */
export function hueField(value) {
  const slider = h("input", { type: "range", class: "gm-hue", min: 0, max: 359, value });
  return labelled("Colour", slider, undefined, () => slider.valueAsNumber);
}

/**
 * Pictures to pick from, which follow the colour that is picked.
 * @template {string} T
 * @param {string} label
 * @param {T} value
 * @param {T[]} names
 * @param {ReturnType<typeof hueField>} hue
 * @param {(name: T, hue: number) => SVGElement} draw
 */
export function pictureField(label, value, names, hue, draw) {
  const frames = names.map(() => h("span", { class: "gm-picture" }));
  const paint = () => {
    for (const [index, name] of names.entries()) fill(frames[index], draw(name, hue.read()));
  };
  hue.addEventListener("change", paint);
  paint();
  return choiceField(
    label,
    value,
    names.map((name, index) => [name, [frames[index], capitalised(name)]]),
    names.length > 6 ? "gm-tiles" : "gm-tiles gm-thirds",
  );
}

/**
 * @template {string | null} T
 * @param {T} value
 * @param {AbortSignal} signal
 * @param {[T, Child][]} [others] Choices that come before the backgrounds.
 */
export function backgroundField(value, signal, others = []) {
  const scenes = BACKGROUNDS.map((name) => {
    const canvas = h("canvas", { "aria-hidden": true });
    startBackground(canvas, name, signal);
    return /** @type {[T, Child]} */ ([name, [h("span", { class: "gm-scene" }, canvas), capitalised(name)]]);
  });
  return choiceField("Background", value, [...others, ...scenes], "gm-tiles");
}

/**
 * A beast's look, colour and background, around the beast as it will be met.
 * @param {Beast} beast
 * @param {AbortSignal} signal
 * @param {import("./fields.js").Field<boolean>} [boss]
 */
export function appearance(beast, signal, boss) {
  const hue = hueField(beast.hue);
  const look = pictureField("Look", beast.look, LOOKS, hue, (look, hue) => drawBeast({ id: beast.id, look, hue }));
  const background = backgroundField(beast.background, signal);
  const canvas = h("canvas");
  const figure = h("div");
  let scene = new AbortController();
  signal.addEventListener("abort", () => scene.abort());
  follow([background], () => {
    scene.abort();
    scene = new AbortController();
    startBackground(canvas, background.read(), scene.signal);
  });
  const redraw = () =>
    fill(figure, drawBeast({ id: beast.id, look: look.read(), hue: hue.read(), is_boss: boss?.read() }));
  follow(boss ? [look, hue, boss] : [look, hue], redraw);
  const stage = h("div", { class: "gm-stage", "aria-hidden": true }, canvas, figure);
  return { element: h("div", { class: "stack" }, stage, look, hue, background), look, hue, background, redraw };
}
