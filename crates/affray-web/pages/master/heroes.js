// Heroes: who they are, and what they hold.

import { ApiError, getPreview } from "../api.js";
import { fill, h } from "../kit/dom.js";
import { CLASSES, drawHero } from "../kit/heroes.js";
import { capitalised } from "../kit/words.js";
import { consequences } from "./consequences.js";
import { isLocked } from "./desk.js";
import { choiceField, follow, nameField, numberField, record } from "./fields.js";
import { openForm, removal } from "./form.js";
import { addButton, button, chip, chips, facts, fold, heading, list } from "./parts.js";
import { hueField, pictureField } from "./pickers.js";
import { rowsField } from "./rows.js";

/** @import {Gear, HeroClass, HeroView, Profile} from "../types.js" */
/** @import {Desk, Section} from "./desk.js" */

/** @param {Gear[]} pieces */
function gearField(pieces) {
  const field = rowsField("Gear", "Gear", (/** @type {Gear} */ gear, { remove }) => {
    const name = nameField("Item", gear.name, { isOptional: true, placeholder: "Such as Lucky Apron" });
    const dodge = numberField("Dodge, %", gear.dodge, { blank: 0 });
    const max_hp = numberField("Extra HP", gear.max_hp, { blank: 0 });
    const read = record("", { name, dodge, max_hp });
    const row = h("div", { class: "gm-gear" }, name, h("div", { class: "row" }, dodge, max_hp, remove));
    return Object.assign(row, { read: () => (Object.values(read()).some(Boolean) ? read() : null) });
  });
  for (const gear of pieces) field.add(gear);
  const add = () => field.add({ name: "", dodge: 0, max_hp: 0 }).querySelector("input")?.focus();
  field.append(
    h("p", { class: "hint" }, "Dodge adds to agility."),
    button({ icon: "plus", class: "small" }, "Add gear", add),
  );
  return field;
}

/** @param {Desk} desk @param {HeroView} [saved] */
function editHero(desk, saved) {
  /** @type {Profile} */
  const hero = saved ?? {
    name: "",
    class: "knight",
    hue: (desk.view.heroes.length * 137 + 210) % 360,
    gear: [],
    agility: 0,
  };
  const name = nameField("Name", hero.name);
  const hue = hueField(hero.hue);
  const classes = /** @type {HeroClass[]} */ (CLASSES);
  const calling = pictureField("Class", hero.class, classes, hue, (name, hue) => drawHero({ class: name, hue }));
  calling.append(h("p", { class: "hint" }, "Thieves and ninjas are hurt less when they run away."));
  const agility = numberField("Agility, %", hero.agility, {
    blank: 0,
    hint: "The chance of running away without being struck.",
  });
  const gear = gearField(hero.gear);
  const read = record("profile.", { name, class: calling, hue, agility, gear });
  const was = { name: hero.name, class: hero.class, hue: hero.hue, gear: hero.gear, agility: hero.agility };
  const portrait = h("div", { class: "gm-portrait" });
  follow([calling, hue], () => fill(portrait, drawHero({ class: calling.read(), hue: hue.read() })));
  openForm(
    desk,
    {
      title: saved ? "Edit hero" : "New hero",
      originals: { profile: was },
      save: async (send) => send({ action: "save_hero", id: saved?.id, profile: read(), was }),
      remove:
        saved &&
        removal(
          "hero",
          saved,
          `Level ${saved.level}, ${saved.gp} GP and all their history go too. A backup is made first, which you can restore under Backup.`,
        ),
    },
    h("div", { class: "row" }, portrait, h("div", { class: "grow stack" }, name, hue)),
    calling,
    fold("Agility and gear", agility, gear),
  );
}

/** Giving and taking are two buttons, because a phone's number pad has no minus.
 * @param {Desk} desk @param {HeroView} hero */
function adjustHero(desk, hero) {
  const sign = choiceField(hero.name, 1, [
    [1, "Give"],
    [-1, "Take away"],
  ]);
  const amount = (/** @type {string} */ label, /** @type {string | number} */ now) =>
    numberField(label, null, { blank: 0, placeholder: "0", hint: `Has ${now}` });
  const fields = {
    xp: amount("XP", hero.xp),
    gp: amount("GP", hero.gp),
    ap: amount("AP", hero.ap),
    hp: amount("HP", `${hero.hp} of ${hero.max_hp}`),
    mp: amount("MP", `${hero.mp} of ${hero.max_mp}`),
    owed_misses: amount("Owed misses", hero.owed_misses),
  };
  const read = record("by.", fields);
  const signed = () => Object.fromEntries(Object.entries(read()).map(([key, value]) => [key, value * sign.read()]));
  /** @returns {import("../types.js").Action} */
  const action = () => ({ action: "adjust_hero", hero: hero.id, by: signed() });
  const outcome = h("p", { class: "gm-note gm-outcome", role: "status" });
  let asked = 0;
  follow([sign, ...Object.values(fields)], () => {
    const turn = ++asked;
    fill(outcome);
    if (!Object.values(read()).some(Boolean)) return;
    getPreview(action())
      .then((preview) => consequences(desk, preview) || "That changes nothing.")
      .catch((error) => {
        if (!(error instanceof ApiError)) throw error;
        // Saving names a field that is out of range, at that field.
        return error.field
          ? ""
          : isLocked(error)
            ? "The page has locked itself. Save asks for your PIN."
            : error.message;
      })
      .then((text) => turn === asked && fill(outcome, text || null));
  });
  openForm(
    desk,
    { title: "Give or take", save: async (send) => send(action()), outcome },
    sign,
    h("div", { class: "row even" }, fields.xp, fields.gp, fields.ap),
    h("div", { class: "row even" }, fields.hp, fields.mp),
    fields.owed_misses,
    h("p", { class: "hint" }, "An owed miss lets a hero run away once without being struck."),
  );
}

/** @param {Desk} desk @param {HeroView} hero */
function heroCard(desk, hero) {
  const about = hero.name;
  const forgive = () =>
    desk.send({ action: "forgive_bill", hero: hero.id }, "The bill is forgiven", {
      title: `Forgive the bill of ${hero.bill} GP?`,
      text: `${hero.name} will owe the Hospital nothing, and will not be grounded any more.`,
      yes: "Forgive",
      isDanger: false,
    });
  return h(
    "div",
    { class: "panel stack", "data-key": hero.id },
    h(
      "div",
      { class: "row" },
      h("span", { class: "gm-art" }, drawHero(hero)),
      h(
        "div",
        { class: "grow gm-lines" },
        h("h2", null, hero.name),
        facts(
          `Level ${hero.level} ${capitalised(hero.class)}`,
          `${hero.hp}/${hero.max_hp} HP`,
          `${hero.mp}/${hero.max_mp} MP`,
          hero.owed_misses > 0 && `Owed misses: ${hero.owed_misses}`,
          ...hero.gear.map((gear) => gear.name),
        ),
        chips(
          chip("xp", `${hero.xp} XP`),
          chip("gp", `${hero.gp} GP`),
          chip("ap", `${hero.ap} AP`),
          hero.bill > 0 && chip("bad", `Hospital bill: ${hero.bill} GP`),
        ),
      ),
    ),
    h(
      "div",
      { class: "gm-actions" },
      button({ icon: "edit", class: "small", about }, "Edit", () => editHero(desk, hero)),
      button({ icon: "coin", class: "small", about }, "Give or take", () => adjustHero(desk, hero)),
      hero.bill > 0 && button({ icon: "hospital", class: "small go", about }, "Forgive the bill", forgive),
    ),
  );
}

/** @type {Section} */
export const heroes = {
  title: "Heroes",
  icon: "hero",
  draw: (desk) => [
    heading(
      "Heroes",
      "One for everyone who does chores.",
      addButton("New hero", () => editHero(desk)),
    ),
    list(
      desk.view.heroes.map((hero) => heroCard(desk, hero)),
      "No heroes yet.",
    ),
  ],
};
