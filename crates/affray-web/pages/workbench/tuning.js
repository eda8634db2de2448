// The dialog that finds the value of one number for a win rate.

import { openDialog } from "../kit/dialog.js";
import { fill, h } from "../kit/dom.js";
import { rangeOf } from "./numbers.js";
import { Work } from "./work.js";

/** @import {Bench} from "./bench.js" */
/** @import {Study, WrittenNumber} from "./types.js" */

/** @param {string} label @param {Record<string, unknown>} attributes */
function numberField(label, attributes) {
  const input = h("input", { type: "number", step: "any", required: true, ...attributes });
  return { input, element: h("label", { class: "field bench-short" }, label, input) };
}

/** @param {Bench} bench @param {Study} of @param {WrittenNumber} number @param {string} name @param {(value: string) => void} use */
export function openTuning(bench, of, number, name, use) {
  const { min, max, step, unit } = rangeOf(number);
  const goal = numberField("Win rate, in %", { min: 0, max: 100, value: 75 });
  const ends = [numberField("From", { value: min }), numberField("To", { value: max })];
  const life = new AbortController();
  const [work, verdict] = [new Work(bench, life.signal), h("div", { class: "row" })];

  /** @param {Event} event */
  function find(event) {
    event.preventDefault();
    fill(verdict);
    const [low, high] = ends.map(
      ({ input }) => (step < 1 ? input.valueAsNumber.toFixed(2) : input.valueAsNumber) + unit,
    );
    const tune = { vary: `${number.path}=${low}..${high}`, win_rate: goal.input.valueAsNumber / 100 };
    work.run({ tune }, of, ({ result: { message, value } }) => {
      const onclick = () => {
        dialog.close();
        use(String(value));
      };
      const button = value !== null && h("button", { class: "button go", onclick }, `Use ${value}`);
      fill(verdict, h("p", { class: "grow", role: "status" }, message), button);
    });
  }

  const fields = [goal, ...ends].map((field) => field.element);
  const form = h(
    "form",
    { class: "bench-controls", onsubmit: find },
    fields,
    h("button", { class: "button small primary" }, "Find it"),
  );
  const dialog = openDialog({ title: `Tune ${name}` }, form, verdict, work.element);
  dialog.classList.add("bench-dialog");
  dialog.addEventListener("close", () => life.abort());
  return dialog;
}
