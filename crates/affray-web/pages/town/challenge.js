// The card of a quest or a temple room: its beasts, chores and reward, and how it stands today.

import { drawBeast } from "../kit/beasts.js";
import { h } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { plural } from "../kit/words.js";
import { checklist, note, rewardChips } from "./parts.js";
import { REPEATS, when } from "./words.js";

/** @import {BeastCard, Challenge, Repeat, Sharing, Standing, Target, TownView} from "../types.js" */

const BEASTS_SHOWN = 3;
const STAMPS = { pending: "Pending", tamed: "Tamed" };
const names = new Intl.ListFormat("en");

/** @param {BeastCard[]} beasts @param {Standing} status */
const portrait = (beasts, status) =>
  h(
    "div",
    { class: "town-portrait", style: { "--hue": beasts[0].hue } },
    beasts.slice(0, BEASTS_SHOWN).map(drawBeast),
    status !== "open" && h("span", { class: "town-stamp" }, STAMPS[status]),
  );

/** @param {Challenge} challenge @param {string} today */
function outcome({ status, won_by, won_on, opens_on }, today) {
  const won = `${won_by ?? "You"} won this ${when(won_on ?? today, today)}.`;
  if (status === "pending") return note("pending", "hourglass", `${won} The Game Master will check it.`);
  return note("good", "check", won, opens_on && ` It opens again ${when(opens_on, today)}.`);
}

/** Why something that was won is open again, while that is news. @param {TownView} town @param {Challenge} challenge */
function setback({ entries, today }, challenge) {
  const entry = entries.find(({ source }) => source === challenge.source);
  if (entry?.status !== "rejected" && entry?.status !== "undone") return null;
  const what = entry.status === "rejected" ? "sent back" : "took back";
  return note("bad", "undo", `The Game Master ${what} the win you had ${when(entry.day, today)}. Have another go!`);
}

/**
 * @param {import("./visit.js").Visit} visit
 * @param {Challenge & {name: string, repeat: Repeat, sharing: Sharing}} challenge It has a beast.
 * @param {Target} target
 */
export function challengeCard(visit, challenge, target) {
  const { name, status, chores, chores_done } = challenge;
  const beasts = visit.beastsOf(challenge);
  const isFighting = visit.town.hero.open_fight?.source === challenge.source;
  const isGrounded = target.kind === "temple" && visit.town.hero.is_grounded && !isFighting;
  const call = isFighting || chores_done > 0 ? "Carry on!" : "Fight!";
  const ahead = () => [
    setback(visit.town, challenge),
    chores_done > 0 && note("good", "check", `${chores_done} of ${plural(chores, "chore")} done already.`),
    h(
      "div",
      { class: "town-choices" },
      h("details", null, h("summary", null, plural(chores, "chore"), icon("down")), checklist(beasts)),
      h(
        "button",
        {
          class: "button primary",
          "aria-label": `${isGrounded ? "Grounded:" : call} ${name}`,
          disabled: isGrounded,
          onclick: () => visit.fight(target, challenge.source),
        },
        icon(isGrounded ? "lock" : "sword"),
        isGrounded ? "Grounded" : call,
      ),
    ),
  ];
  return h(
    "article",
    { class: `panel stack town-challenge is-${status}`, "data-key": challenge.source, "aria-label": name },
    h(
      "div",
      { class: "row" },
      portrait(beasts, status),
      h(
        "div",
        { class: "grow town-facts" },
        h("h3", null, name),
        h("p", { class: "hint" }, names.format(new Set(beasts.map((beast) => beast.name)))),
        h(
          "p",
          { class: "town-tags" },
          h("span", null, icon("calendar"), REPEATS[challenge.repeat]),
          challenge.sharing === "first" && h("span", null, icon("trophy"), "First to finish"),
          beasts.some((beast) => beast.is_boss) && h("span", null, icon("crown"), "Boss"),
        ),
      ),
    ),
    status === "open" ? [rewardChips(challenge.reward), ahead()] : outcome(challenge, visit.town.today),
  );
}
