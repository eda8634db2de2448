// Settings: the household's rules, a few at a time, and the PIN.

import { post } from "../api.js";
import { toast } from "../kit/dialog.js";
import { icon } from "../kit/icons.js";
import { timeZones } from "../kit/time.js";
import { checkField, nameField, numberField, pinField, Refusal, record, selectField } from "./fields.js";
import { openForm } from "./form.js";
import { card, facts, heading, list } from "./parts.js";

/** @import {Settings} from "../types.js" */
/** @import {Desk, Section} from "./desk.js" */

/**
 * @typedef {object} Group
 * @property {string} title
 * @property {import("../kit/icons.js").IconName} icon
 * @property {(settings: Settings) => string[]} summary
 * @property {{[Key in keyof Settings]?: [label: string, hint?: string]}} keys
 */

const WEEKDAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];

/** @type {Group[]} */
const GROUPS = [
  {
    title: "Household",
    icon: "home",
    summary: (now) => [
      now.name,
      now.time_zone.replaceAll("_", " "),
      `Weeks start on ${WEEKDAYS[now.first_weekday - 1]}`,
    ],
    keys: {
      name: ["Household's name"],
      time_zone: ["Time zone", "Daily quests open again at its midnight."],
      first_weekday: ["First day of the week", "Weekly quests and temples open again on it."],
    },
  },
  {
    title: "Approval and rewards",
    icon: "coin",
    summary: (now) => [now.needs_approval ? "You approve wins first" : "Wins pay at once"],
    keys: {
      needs_approval: [
        "I approve wins first",
        "Rewards of quests and temples wait under Today. A quest can have its own rule.",
      ],
      xp_percent: [
        "XP, % of a beast's HP",
        "For a beast with no reward of its own. At 50, a beast with 100 HP pays 50 XP.",
      ],
      gp_percent: ["GP, % of a beast's HP", "GP buy prizes."],
      ap_percent: ["AP, % of a beast's HP", "AP count the effort."],
      free_ap_per_beast: ["AP for a roaming beast", "Surprise fights in Home Town pay nothing else."],
      free_ap_per_day: ["Most AP a day from roaming beasts", "For each hero."],
    },
  },
  {
    title: "Clock and strikes",
    icon: "clock",
    summary: (now) => [`${now.minutes_per_chore} min per chore`, `A strike takes ${now.strike_percent}% of HP`],
    keys: {
      minutes_per_chore: [
        "Minutes per chore",
        "The clock holds this much for each chore that is left. Beasts and chores can have their own.",
      ],
      strike_percent: ["A beast's strike, %", "How much of a hero's full HP it takes when the clock runs out."],
      boss_strike_percent: ["A boss's strike, %", "The same, for a boss."],
      win_restores_hp: ["A win restores all HP", "Otherwise a hero keeps the HP that the fight left."],
    },
  },
  {
    title: "Defending and running",
    icon: "shield",
    summary: (now) => [`Defend costs ${now.defend_percent}% of a strike`, `Running costs ${now.parting_percent}%`],
    keys: {
      defend_percent: ["Defending, % of a strike", "What a hero takes in return for a fresh clock."],
      defend_seconds: ["Seconds until that hit lands"],
      parting_percent: ["Running away, % of a strike", "This parting strike always leaves 1 HP."],
      softened_percent: ["Softened, % of a parting strike", "What a thief, a ninja or a defending hero takes instead."],
    },
  },
  {
    title: "Hospital",
    icon: "hospital",
    summary: (now) => [`A defeat costs ${now.hospital_bill} GP`, `A heal costs ${now.heal_price} GP`],
    keys: {
      hospital_bill: [
        "Bill after a defeat, GP",
        "Until it is paid, the hero can only do quests. With 0, nobody is grounded.",
      ],
      heal_price: ["Price of a heal, GP", "It restores all HP and MP at once."],
      bench_minutes: ["Minutes on the free bench", "How long it takes to heal from no HP to full."],
    },
  },
  {
    title: "Levels",
    icon: "star",
    summary: (now) => [`${now.base_hp} HP to start`, `Level 2 takes ${now.xp_per_level} XP`],
    keys: {
      base_hp: ["HP at level 1"],
      hp_per_level: ["Extra HP for each level"],
      xp_per_level: [
        "XP to reach level 2",
        "Each level takes this much more than the last. Changing it changes everyone's level.",
      ],
    },
  },
];

/** @param {string} key @param {string | number | boolean} value @param {[string, string?]} wording */
function settingField(key, value, [label, hint]) {
  if (key === "time_zone") return selectField(label, String(value), timeZones(String(value)), { hint });
  if (key === "first_weekday")
    return selectField(
      label,
      value,
      WEEKDAYS.map((day, index) => [index + 1, day]),
      { hint },
    );
  if (typeof value === "string") return nameField(label, value, { hint });
  if (typeof value === "boolean") return checkField(label, value, { hint });
  return numberField(label, value, { hint, isDecimal: key === "minutes_per_chore" });
}

/** @param {Desk} desk @param {Group} group */
function editGroup(desk, { title, keys }) {
  const fields = Object.fromEntries(
    Object.entries(keys).map(([key, wording]) => [
      key,
      settingField(key, desk.view.settings[/** @type {keyof Settings} */ (key)], wording),
    ]),
  );
  const read = record("settings.", fields);
  const was = { ...desk.view.settings };
  /** @param {import("./form.js").Send} send */
  const save = async (send) => send({ action: "save_settings", settings: { ...was, ...read() }, was });
  openForm(desk, { title, originals: { settings: was }, save }, Object.values(fields));
}

/** @param {Desk} desk */
function changePin(desk) {
  const pin = pinField("New PIN", "new-password");
  const again = pinField("The same again", "new-password");
  const read = record("", { pin });
  async function save() {
    if (pin.read() !== again.read()) throw new Refusal(again, "The two PINs are not the same.");
    await post("/api/pin", read());
  }
  const onSaved = () => toast("The PIN is changed", "good");
  openForm(
    desk,
    { title: "Change the PIN", save, onSaved },
    facts("4 to 12 digits that the children will not guess."),
    pin,
    again,
  );
}

/** @type {Section} */
export const settings = {
  title: "Settings",
  icon: "settings",
  draw: (desk) => [
    heading("Settings", "A fight that is under way keeps the rules it began with."),
    list(
      [
        ...GROUPS.map((group) =>
          card(
            { key: group.title, art: icon(group.icon), title: group.title, onclick: () => editGroup(desk, group) },
            facts(...group.summary(desk.view.settings)),
          ),
        ),
        card(
          { key: "pin", art: icon("key"), title: "Change the PIN", onclick: () => changePin(desk) },
          facts("It keeps heroes out of this page"),
        ),
      ],
      "",
    ),
  ],
};
