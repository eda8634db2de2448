// The view of one encounter: its numbers, its win rate and its breakdown.

import { ApiError } from "../api.js";
import { playersTeams } from "../arena/match.js";
import { toast } from "../kit/dialog.js";
import { fill, h } from "../kit/dom.js";
import { battlePicker } from "./battles.js";
import { numbersPanel } from "./numbers.js";
import { LiveRate } from "./rate.js";
import { openTuning } from "./tuning.js";
import { controls, encountersOf, keepDrawing } from "./views.js";
import { inWords, Work } from "./work.js";

/** @import {Hands} from "./numbers.js" */
/** @import {Context} from "./views.js" */

/** The breakdown waits for a hand that is still at a number. */
const SETTLING_MS = 300;

/** @param {Context} context */
export function encounterView(context) {
  const { bench, info, settings, signal } = context;
  const fields = controls(
    settings.select("Encounter", "encounter", encountersOf(info)),
    settings.levelField("Level"),
    settings.playerField(),
    settings.countField("Battles", "count", [10_000, 1000, 100_000, 1_000_000]),
  );
  const [work, rate, battles] = [new Work(bench, signal), new LiveRate(bench, signal), battlePicker(settings)];
  const numbers = h("div", { class: "bench-numbers" });
  const fight = () => ({ ...settings.party, encounter: settings.values.encounter ?? "" });
  let [timer, listed, redrawNumbers] = [0, "", () => {}];
  signal.addEventListener("abort", () => clearTimeout(timer));

  /** @type {Hands} */
  const hands = {
    current: ({ path, value }) => bench.edits.values[path] ?? value,
    drag({ path }, value) {
      clearTimeout(timer);
      work.stop();
      rate.ask({ ...fight(), set: bench.overrides({ [path]: value }) });
    },
    async set(number, value, gesture) {
      const before = bench.edits.values;
      // The check waits behind the rate.
      rate.ask(null);
      try {
        await bench.edit(fight().encounter, number, value, gesture);
      } catch (error) {
        if (!(error instanceof ApiError)) throw error;
        return inWords(error);
      } finally {
        // A drag that comes to no edit has still stopped the breakdown.
        if (bench.edits.values === before) play();
      }
    },
    tune(number, name) {
      clearTimeout(timer);
      work.stop();
      const use = (/** @type {string} */ value) =>
        hands.set(number, value).then((refusal) => refusal && toast(refusal, "bad"));
      openTuning(bench, fight(), number, name, use).addEventListener("close", play);
    },
  };

  function play() {
    if (signal.aborted) return;
    const teams = info.encounters.find(({ id }) => id === fight().encounter)?.teams ?? [];
    const [party] = playersTeams(teams);
    battles.draw(party);
    work.stop();
    rate.ask({ ...fight(), set: bench.overrides() });
    const breakDown = () =>
      work.run("breakdown", { ...fight(), battles: Number(settings.values.count) }, ({ result }) => {
        rate.settle(result);
        battles.draw(party, result.seeds);
      });
    clearTimeout(timer);
    timer = setTimeout(breakDown, SETTLING_MS);
  }

  async function listNumbers() {
    const { encounter } = fight();
    listed = encounter;
    fill(numbers);
    try {
      const panel = numbersPanel(await bench.quick.ask({ task: "numbers", encounter }), hands);
      if (listed !== encounter) return;
      fill(numbers, panel.elements);
      redrawNumbers = panel.draw;
    } catch (error) {
      if (error instanceof ApiError) fill(numbers, h("p", { class: "error", role: "alert" }, inWords(error)));
      else if (!signal.aborted) throw error;
    }
  }

  keepDrawing(context, () => {
    if (listed === fight().encounter) redrawNumbers();
    else listNumbers();
    play();
  });
  const side = h("section", { class: "panel bench-side is-numbers", "aria-label": "Numbers" }, rate.element, numbers);
  return h(
    "div",
    { class: "bench-columns is-wide" },
    side,
    h("div", { class: "stack" }, fields, battles.element, work.element),
  );
}
