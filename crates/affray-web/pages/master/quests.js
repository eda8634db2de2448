// Quests: which beasts, how often, and for whom.

import { act } from "../api.js";
import { drawBeast } from "../kit/beasts.js";
import { h } from "../kit/dom.js";
import { NAME_LENGTH } from "../limits.js";
import { lineUpField, newBeast } from "./beasts.js";
import { checkField, choiceField, follow, nameField, Refusal, record, selectField } from "./fields.js";
import { openForm, removal } from "./form.js";
import { addButton, card, chip, chips, facts, fold, heading, list, rewardChips } from "./parts.js";
import { appearance, REPEATS, SHARINGS, wordField } from "./pickers.js";
import { rewardField } from "./reward.js";
import { checklistField } from "./rows.js";

/** @import {Quest} from "../types.js" */
/** @import {Desk, Section} from "./desk.js" */

/** @type {Quest} */
const BLANK = {
  id: 0,
  name: "",
  beasts: [],
  repeat: "daily",
  sharing: "each",
  heroes: [],
  reward: null,
  needs_approval: null,
};

/** The look that a new quest's name suggests. */
const CLUES = Object.entries({
  teeth: /\b(teeth|tooth|floss)/i,
  pet: /\b(pets?|cats?|dogs?|fish|rabbits?|hamsters?|feed)\b/i,
  dishes: /\b(dish|plates?|kitchen|dinner|table)/i,
  sock: /\b(sock|shoe)/i,
  laundry: /\b(laundry|cloth|fold)/i,
  rubbish: /\b(rubbish|trash|garbage|bins?\b|recycl)/i,
  homework: /\b(homework|school|read|practi[cs]e)/i,
  weeds: /\b(garden|weed|plant|lawn|leaves)/i,
  bath: /\b(bath|shower|toilet)/i,
  toys: /\b(toy|tidy)/i,
  bed: /\bbed/i,
  crumbs: /\b(sweep|vacuum|floor|crumb)/i,
});

/** With none, it is for everyone, heroes yet to come included. @param {Desk} desk @param {number[]} ids */
function heroesField({ view }, ids) {
  const everyone = checkField("Every hero", !ids.length);
  const boxes = view.heroes.map((hero) => checkField(hero.name, ids.includes(hero.id)));
  const some = h("div", { class: "gm-indent" }, boxes);
  follow([everyone], () => (some.hidden = everyone.read()));
  const field = h("fieldset", null, h("legend", null, "Who can take it on"), everyone, some);
  const read = () => {
    const picked = view.heroes.filter((_, index) => boxes[index].read()).map((hero) => hero.id);
    if (!everyone.read() && !picked.length) throw new Refusal(field, "Pick at least one hero.");
    return everyone.read() ? [] : picked;
  };
  return Object.assign(field, { read });
}

/**
 * The beast that a new quest makes on the way: only its chores have to be typed.
 * @param {Desk} desk
 * @param {ReturnType<typeof nameField>} questName
 * @param {AbortSignal} signal
 */
function quickBeast(desk, questName, signal) {
  const beast = newBeast(desk);
  const chores = checklistField([]);
  const name = nameField("Beast's name", "", { isOptional: true });
  const { element, look, hue, background, redraw } = appearance(beast, signal);
  const read = record("beast.", { name, chores, look, hue, background });
  let isLookPicked = false;
  look.addEventListener("input", () => (isLookPicked = true));
  follow([questName], () => {
    const title = questName.read();
    name.control.placeholder = `${[...title].slice(0, NAME_LENGTH - " Beast".length).join("")} Beast`;
    if (!isLookPicked) look.pick(CLUES.find(([, clue]) => clue.test(title))?.[0] ?? beast.look);
    redraw();
  });

  // Kept, so that saving again after the quest was refused makes no second beast.
  /** @type {number | undefined} */
  let id;
  async function save() {
    const draft = { ...beast, ...read(), id, name: name.read() || name.control.placeholder };
    id = Number((await act({ action: "save_beast", beast: draft })).id);
    return id;
  }
  return {
    beast,
    save,
    element: h("div", { class: "stack" }, chores, fold("Its beast's name and look", name, element)),
  };
}

/** @param {Desk} desk @param {Quest} [saved] */
function editQuest(desk, saved) {
  const quest = saved ?? BLANK;
  const { settings } = desk.view;
  const life = new AbortController();
  const name = nameField("Name", quest.name, { placeholder: "Such as Feed the cat" });
  const beasts = lineUpField(desk, quest.beasts, "They are fought in this order.");
  const quick = saved ? null : quickBeast(desk, name, life.signal);
  const isQuick = choiceField("What is there to do", !saved, [
    [true, "Type the chores"],
    [false, "Use beasts I have"],
  ]);
  isQuick.hidden = !quick || !desk.view.beasts.length;
  follow([isQuick], () => {
    beasts.hidden = isQuick.read();
    if (quick) quick.element.hidden = !isQuick.read();
  });
  const repeat = wordField("How often", quest.repeat, REPEATS);
  const sharing = wordField("Who does it", quest.sharing, SHARINGS);
  const reward = rewardField(quest.reward, [beasts, isQuick], () =>
    quick && isQuick.read() ? [quick.beast] : desk.beasts(beasts.read()),
  );
  const heroes = heroesField(desk, quest.heroes);
  const needs_approval = selectField("Approval", quest.needs_approval, [
    [null, `As in Settings (${settings.needs_approval ? "I approve first" : "pay at once"})`],
    [true, "I approve first"],
    [false, "Pay at once"],
  ]);
  const read = record("quest.", { name, beasts, repeat, sharing, reward, heroes, needs_approval });

  async function save() {
    const draft = { ...read(), id: quest.id };
    if (quick && isQuick.read()) draft.beasts = [await quick.save()];
    return act({ action: "save_quest", quest: draft });
  }

  const remove = saved && removal("quest", saved, "Its beasts stay, and heroes keep what they earned.");
  openForm(
    desk,
    { title: saved ? "Edit quest" : "New quest", life, save, remove },
    name,
    isQuick,
    quick?.element,
    beasts,
    repeat,
    sharing,
    reward,
    fold("More options", heroes, needs_approval),
  );
}

/** @param {Desk} desk @param {Quest} quest */
function questCard(desk, quest) {
  const { settings } = desk.view;
  const beasts = desk.beasts(quest.beasts);
  return card(
    { key: quest.id, art: drawBeast(beasts[0]), title: quest.name, onclick: () => editQuest(desk, quest) },
    facts(REPEATS[quest.repeat], SHARINGS[quest.sharing], quest.heroes.map((id) => desk.hero(id)?.name).join(", ")),
    chips(
      rewardChips(desk.view.rewards.quests[quest.id]),
      (quest.needs_approval ?? settings.needs_approval) && chip("good", "You approve"),
    ),
  );
}

/** @type {Section} */
export const quests = {
  title: "Quests",
  icon: "scroll",
  draw: (desk) => [
    heading(
      "Quests",
      "The jobs in the heroes' Quest Log.",
      addButton("New quest", () => editQuest(desk)),
    ),
    list(
      desk.view.quests.map((quest) => questCard(desk, quest)),
      "No quests yet. A name and a chore are all it takes.",
    ),
  ],
};
