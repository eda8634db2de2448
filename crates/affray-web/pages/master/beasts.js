// Beasts: each is a checklist with a face. Also the line-up of beasts that quests and rooms have.

import { act } from "../api.js";
import { drawBeast } from "../kit/beasts.js";
import { openDialog } from "../kit/dialog.js";
import { fill, h } from "../kit/dom.js";
import { plural } from "../kit/words.js";
import { announceInput, checkField, nameField, numberField, record } from "./fields.js";
import { openForm, removal } from "./form.js";
import { addButton, button, card, chips, facts, fold, heading, iconButton, list, rewardChips } from "./parts.js";
import { appearance } from "./pickers.js";
import { rewardField } from "./reward.js";
import { checklistField, rowsField } from "./rows.js";
import { testFight } from "./test-fight.js";

/** @import {Beast} from "../types.js" */
/** @import {Desk, Section} from "./desk.js" */

/** Its `id` is the one it is likely to get, since that decides its face. @param {Desk} desk @returns {Beast} */
export function newBeast({ view }) {
  const id = Math.max(0, ...view.beasts.map((beast) => beast.id)) + 1;
  return {
    id,
    name: "",
    look: "dust",
    hue: (id * 137 + 120) % 360,
    background: "swirl",
    max_hp: 100,
    is_boss: false,
    roams: false,
    minutes_per_chore: null,
    chores: [],
    reward: null,
  };
}

/** @param {Desk} desk @param {Beast} [saved] @param {(id: number) => void} [onSaved] */
function editBeast(desk, saved, onSaved) {
  const beast = saved ?? newBeast(desk);
  const life = new AbortController();
  const name = nameField("Name", beast.name, { placeholder: "Such as Sink Serpent" });
  const chores = checklistField(beast.chores);
  const is_boss = checkField("Boss", beast.is_boss, { hint: "Wears a crown and strikes harder." });
  const roams = checkField("Roams Home Town", beast.roams, { hint: "Turns up as a surprise fight, for AP only." });
  const max_hp = numberField("HP", beast.max_hp, {
    hint: "More HP pays a bigger reward. The last chore always wins the fight.",
  });
  const minutes_per_chore = numberField("Minutes per chore", beast.minutes_per_chore, {
    isDecimal: true,
    blank: null,
    placeholder: `${desk.view.settings.minutes_per_chore}, as in Settings`,
    hint: "When the time runs out, the beast strikes.",
  });
  const reward = rewardField(beast.reward, [max_hp], () => [{ max_hp: max_hp.read(), reward: null }]);
  const { element, look, hue, background } = appearance(beast, life.signal, is_boss);
  const fields = { name, chores, look, hue, background, max_hp, reward, minutes_per_chore, is_boss, roams };
  const read = record("beast.", fields);
  const was = saved && { ...saved };
  const test = (/** @type {number} */ id) => {
    for (const beast of desk.beasts([id])) editBeast(desk, beast);
    testFight(desk, [id]);
  };
  openForm(
    desk,
    {
      title: saved ? "Edit beast" : "New beast",
      life,
      originals: { beast: was },
      save: async (send) => Number((await send({ action: "save_beast", beast: { ...read(), id: saved?.id }, was })).id),
      onSaved,
      // Inside another form, that form tests the whole line-up and takes beasts out of it.
      test: onSaved ? undefined : test,
      remove: saved && !onSaved ? removal("beast", saved, "Its checklist goes with it.") : undefined,
    },
    name,
    chores,
    element,
    max_hp,
    reward,
    fold("More options", minutes_per_chore, is_boss, roams),
  );
}

/** @param {Beast} beast */
const choreNames = (beast) => h("span", { class: "hint gm-clip" }, beast.chores.map(({ name }) => name).join(", "));

/**
 * The beasts of one fight, in order. Its `discard` removes those that were made in it.
 * @param {Desk} desk
 * @param {number[]} ids
 * @param {string} hint
 * @param {number} [inline] A beast that the form edits itself.
 */
export function lineUpField(desk, ids, hint, inline) {
  /** @type {number[]} */
  const made = [];
  const field = rowsField("Beasts", "Beast", (/** @type {number} */ id, { up, down, remove }) => {
    const [art, lines] = [h("span", { class: "gm-art" }), h("span", { class: "gm-lines" })];
    const draw = () => {
      const [beast] = desk.beasts([id]);
      const chores = id === inline ? h("span", { class: "hint" }, "Its chores are above.") : beast && choreNames(beast);
      fill(art, beast && drawBeast(beast));
      fill(lines, h("b", null, beast?.name ?? "A removed beast"), chores);
    };
    const onSaved = () => {
      draw();
      announceInput(row);
    };
    const edit = iconButton("edit", "Edit its chores", () => {
      for (const beast of desk.beasts([id])) editBeast(desk, beast, onSaved);
    });
    const tools = h("span", { class: "gm-tools" }, id !== inline && edit, up, down, remove);
    const row = h("div", { class: "gm-line-up" }, art, lines, tools);
    draw();
    return Object.assign(row, { read: () => id });
  });

  function pick() {
    const choose = (/** @type {Beast} */ beast) => {
      dialog.close();
      field.add(beast.id);
    };
    const make = () => {
      dialog.close();
      editBeast(desk, undefined, (id) => {
        made.push(id);
        field.add(id);
      });
    };
    const cards = desk.view.beasts.map((beast) =>
      card(
        { key: beast.id, art: drawBeast(beast), title: beast.name, onclick: () => choose(beast) },
        choreNames(beast),
      ),
    );
    const dialog = openDialog(
      { title: "Pick a beast", isSheet: true },
      addButton("New beast", make),
      list(cards, "There are no beasts yet."),
    );
    dialog.classList.add("gm-picker");
  }

  for (const id of ids) field.add(id);
  field.append(h("p", { class: "hint" }, hint), button({ icon: "plus", class: "small" }, "Add a beast", pick));
  // One that something has taken up meanwhile is refused, and stays.
  const discard = () => Promise.allSettled(made.map((id) => act({ action: "remove", kind: "beast", id })));
  return Object.assign(field, { discard });
}

/** @type {Section} */
export const beasts = {
  title: "Beasts",
  icon: "beast",
  draw: (desk) => [
    heading(
      "Beasts",
      "A beast is a checklist. Heroes meet it in a quest, in a temple or around town.",
      addButton("New beast", () => editBeast(desk)),
    ),
    list(
      desk.view.beasts.map((beast) =>
        card(
          { key: beast.id, art: drawBeast(beast), title: beast.name, onclick: () => editBeast(desk, beast) },
          facts(
            plural(beast.chores.length, "chore"),
            `${beast.max_hp} HP`,
            beast.is_boss && "Boss",
            beast.roams && "Roams",
          ),
          chips(rewardChips(desk.view.rewards.beasts[beast.id])),
        ),
      ),
      "No beasts yet. Making a quest makes its beast too.",
    ),
  ],
};
