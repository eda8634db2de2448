// Quests: which beasts, how often, and for whom.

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
import { testFight } from "./test-fight.js";

/** @import {Beast, Quest} from "../types.js" */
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

/** What the server calls a quest's beast that is given no name. @param {string} quest */
const beastName = (quest) => `${[...quest].slice(0, NAME_LENGTH - " Beast".length).join("")} Beast`;

/** The other quests and rooms that a change to this beast reaches. @param {Desk} desk @param {number} id @param {number} quest */
const otherUses = ({ view }, id, quest) =>
  [...view.quests.filter((other) => other.id !== quest), ...view.temples.flatMap((temple) => temple.rooms)]
    .filter(({ beasts }) => beasts.includes(id))
    .map(({ name }) => `“${name}”`);

/**
 * The one beast of a quest, edited in the quest's own form: only its chores have to be typed.
 * @param {Desk} desk
 * @param {Quest} quest
 * @param {ReturnType<typeof nameField>} questName
 * @param {AbortSignal} signal
 */
function ownBeast(desk, quest, questName, signal) {
  const saved = desk.beasts(quest.beasts).at(0);
  const beast = { ...(saved ?? newBeast(desk)) };
  const chores = checklistField(beast.chores);
  const name = nameField("Beast's name", beast.name === beastName(quest.name) ? "" : beast.name, { isOptional: true });
  const { element, look, hue, background, redraw } = appearance(beast, signal);
  const read = record("beast.", { name, chores, look, hue, background });
  let isLookPicked = Boolean(saved);
  look.addEventListener("input", () => (isLookPicked = true));
  follow([questName], () => {
    const title = questName.read();
    name.control.placeholder = beastName(title);
    if (!isLookPicked) look.pick(CLUES.find(([, clue]) => clue.test(title))?.[0] ?? beast.look);
    redraw();
  });
  const others = saved ? otherUses(desk, saved.id, quest.id) : [];
  const shared =
    others.length > 0 && h("p", { class: "gm-note" }, `These chores are also those of ${others.join(", ")}.`);
  return {
    beast,
    was: saved && beast,
    /** @returns {Beast} */
    read: () => ({ ...beast, ...read(), id: saved?.id ?? 0 }),
    element: h("div", { class: "stack" }, chores, shared, fold("Its beast's name and look", name, element)),
  };
}

/** @param {Desk} desk @param {Quest} [saved] */
function editQuest(desk, saved) {
  const quest = saved ?? BLANK;
  const { settings } = desk.view;
  const life = new AbortController();
  const name = nameField("Name", quest.name, { placeholder: "Such as Feed the cat" });
  const own = quest.beasts.length <= 1 ? ownBeast(desk, quest, name, life.signal) : undefined;
  const beasts = lineUpField(desk, quest.beasts, "They are fought in this order.", own?.was?.id);
  const isQuick = choiceField("What is there to do", !saved, [
    [true, "Type the chores"],
    [false, "Use beasts I have"],
  ]);
  isQuick.hidden = Boolean(saved) || !desk.view.beasts.length;
  const hasOwn = () => (own?.was ? beasts.read().includes(own.was.id) : isQuick.read());
  follow([isQuick, beasts], () => {
    beasts.hidden = isQuick.read();
    if (own) own.element.hidden = !hasOwn();
  });
  const repeat = wordField("How often", quest.repeat, REPEATS);
  const sharing = wordField("Who does it", quest.sharing, SHARINGS);
  const reward = rewardField(quest.reward, [beasts, isQuick], () =>
    own && isQuick.read() ? [own.beast] : desk.beasts(beasts.read()),
  );
  const heroes = heroesField(desk, quest.heroes);
  const needs_approval = selectField("Approval", quest.needs_approval, [
    [null, `As in Settings (${settings.needs_approval ? "I approve first" : "pay at once"})`],
    [true, "I approve first"],
    [false, "Pay at once"],
  ]);
  const read = record("quest.", { name, beasts, repeat, sharing, reward, heroes, needs_approval });

  const was = saved && { ...saved };

  /** @param {import("./form.js").Send} send */
  async function save(send) {
    const draft = { ...read(), id: quest.id, ...(isQuick.read() && { beasts: [] }) };
    const typed = hasOwn() && { beast: own?.read(), beast_was: own?.was };
    return (await send({ action: "save_quest", quest: draft, was, ...typed })).id;
  }

  /** @param {number | null} id */
  function test(id) {
    const quest = desk.view.quests.find((quest) => quest.id === id);
    if (!quest) return;
    editQuest(desk, quest);
    testFight(desk, quest.beasts);
  }

  const remove = saved && removal("quest", saved, "Its beasts stay, and heroes keep what they earned.");
  const originals = { quest: was, beast: own?.was };
  openForm(
    desk,
    { title: saved ? "Edit quest" : "New quest", life, originals, save, test, remove, onDiscard: beasts.discard },
    name,
    isQuick,
    own?.element,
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
