// Today: what waits for the Game Master, the fights under way, and the ledger.

import { drawBeast } from "../kit/beasts.js";
import { h } from "../kit/dom.js";
import { drawHero } from "../kit/heroes.js";
import { icon } from "../kit/icons.js";
import { every, formatClock } from "../kit/time.js";
import { routes } from "../routes.js";
import { newId } from "./fields.js";
import { button, chip, chips, facts, formatMoment, heading, list, rewardChips } from "./parts.js";

/** @import {Child} from "../kit/dom.js" */
/** @import {Entry, FightView} from "../types.js" */
/** @import {Desk, Section} from "./desk.js" */

const SHORT_LEDGER = 10;
let isLedgerLong = false;

/** @param {string} title @param {Child} action @param {Child[]} content */
const part = (title, action, ...content) =>
  h(
    "section",
    { class: "stack gm-part", "aria-label": title, "data-key": title },
    h("header", { class: "gm-heading" }, h("h2", null, title), action),
    ...content,
  );

/** @param {string} text */
const calm = (text) => h("p", { class: "gm-empty" }, text);

/** @param {Desk} desk @param {Entry} entry */
function waitingCard(desk, entry) {
  const hero = desk.hero(entry.hero);
  const about = `${entry.title}, ${hero?.name}`;
  const isPrize = entry.kind === "prize";
  const approve = () => desk.send({ action: "approve", entry: entry.id }, isPrize ? "Handed over" : "Approved");
  const reject = () =>
    desk.send(
      { action: "reject", entry: entry.id },
      isPrize ? "Refunded" : "Rejected",
      isPrize
        ? { title: `Refund “${entry.title}”?`, text: `${hero?.name} gets ${-entry.reward.gp} GP back.`, yes: "Refund" }
        : {
            title: `Reject “${entry.title}”?`,
            text: `It pays nothing, and opens again for ${hero?.name}.`,
            yes: "Reject",
          },
    );
  return h(
    "div",
    { class: "panel stack", "data-key": entry.id },
    h(
      "div",
      { class: "row" },
      h("span", { class: "gm-art" }, hero && drawHero(hero)),
      h(
        "div",
        { class: "grow gm-lines" },
        h("h3", null, entry.title),
        facts(`${hero?.name} ${isPrize ? "bought" : "finished"} this`, formatMoment(entry.at)),
        chips(isPrize ? chip("gp", `Paid ${-entry.reward.gp} GP`) : rewardChips(entry.reward)),
      ),
    ),
    h(
      "div",
      { class: "gm-actions" },
      button({ about }, isPrize ? "Refund" : "Reject", reject),
      button({ icon: isPrize ? "gift" : "check", class: "go", about }, isPrize ? "Handed over" : "Approve", approve),
    ),
  );
}

/** @param {FightView} fight @param {AbortSignal} signal */
function clockChip({ clock }, signal) {
  const drawnAt = Date.now();
  // The timer below writes to this very element, so it must take the place of the last drawing's.
  const element = h("span", { role: "timer", "data-key": newId() });
  const tick = () => {
    const left = clock.left_ms - (clock.is_paused ? 0 : Date.now() - drawnAt);
    element.className = `chip ${clock.is_paused ? "ap" : left > 0 ? "pending" : "bad"}`;
    if (clock.is_paused) element.textContent = `Paused at ${formatClock(left)}`;
    else element.textContent = left > 0 ? `Strikes in ${formatClock(left)}` : "Time is up";
  };
  tick();
  every(500, tick, signal);
  return element;
}

/** @param {Desk} desk @param {FightView | null} fight With none, all. @param {boolean} isPaused */
const pauseButton = (desk, fight, isPaused) =>
  button(
    {
      icon: isPaused ? "play" : "pause",
      class: isPaused ? "small go" : "small cool",
      about: fight ? `${fight.title}, ${fight.hero.name}` : undefined,
    },
    `${isPaused ? "Resume" : "Pause"}${fight ? "" : " all"}`,
    () =>
      desk.send({ action: "pause", fight: fight?.id ?? null, is_paused: !isPaused }, isPaused ? "Resumed" : "Paused"),
  );

/** @param {Desk} desk @param {FightView} fight @param {AbortSignal} signal */
function fightCard(desk, fight, signal) {
  const { hero, title } = fight;
  const chores = fight.beasts.flatMap((beast) => beast.chores);
  const callOff = () =>
    desk.send({ action: "call_off", fight: fight.id }, "Called off", {
      title: `Call off “${title}”?`,
      text: `${hero.name} is not struck, but the chores ticked in this fight are forgotten.`,
      yes: "Call off",
    });
  return h(
    "div",
    { class: "panel stack", "data-key": fight.id },
    h(
      "div",
      { class: "row" },
      h("span", { class: "gm-art" }, drawBeast(fight.beasts[fight.beast])),
      h(
        "div",
        { class: "grow gm-lines" },
        h("h3", null, title),
        facts(
          hero.name,
          `${hero.hp}/${hero.max_hp} HP`,
          `${chores.filter((chore) => chore.is_done).length} of ${chores.length} done`,
        ),
        chips(clockChip(fight, signal)),
      ),
    ),
    h(
      "div",
      { class: "gm-actions" },
      button({ class: "small", about: `${title}, ${hero.name}` }, "Call off", callOff),
      pauseButton(desk, fight, fight.clock.is_paused),
    ),
  );
}

/** @param {Desk} desk @param {Entry} entry */
function ledgerLine(desk, entry) {
  const name = desk.hero(entry.hero)?.name;
  const isWin = entry.kind === "quest" || entry.kind === "temple";
  const undo = () =>
    desk.send({ action: "undo", entry: entry.id }, "Undone", {
      title: `Undo “${entry.title}”?`,
      text: `${name} gives back what it paid, or gets back what it cost.${isWin ? " It opens again." : ""}`,
      yes: "Undo",
    });
  const refusal = entry.status === "undone" ? "Undone" : entry.kind === "prize" ? "Refunded" : "Rejected";
  return h(
    "li",
    { class: ["row", entry.status !== "settled" && "gm-void"], "data-key": entry.id },
    h(
      "div",
      { class: "grow gm-lines" },
      h("b", null, entry.title),
      facts(name, formatMoment(entry.at), entry.bill_paid > 0 && `${entry.bill_paid} GP to the Hospital`),
      chips(entry.status === "settled" ? rewardChips(entry.reward) : chip("bad", refusal)),
    ),
    entry.status === "settled" && button({ class: "small", about: `${entry.title}, ${name}` }, "Undo", undo),
  );
}

/** @param {Desk} desk */
function ledger(desk) {
  const { entries } = desk.view;
  if (!entries.length) return calm("Wins and purchases will be listed here.");
  const shown = isLedgerLong ? entries : entries.slice(0, SHORT_LEDGER);
  const showAll = () => {
    isLedgerLong = true;
    desk.redraw();
  };
  return [
    h(
      "ul",
      { class: "panel plain-list gm-ledger" },
      shown.map((entry) => ledgerLine(desk, entry)),
    ),
    shown.length < entries.length && button({ class: "quiet" }, "Show older entries", showAll),
  ];
}

/** What a new household still lacks. @param {Desk} desk */
function firstSteps({ view }) {
  const step = (/** @type {"heroes" | "quests"} */ section, /** @type {string} */ text) =>
    !view[section].length && h("a", { class: "button primary", href: routes.master(section) }, text, icon("next"));
  const steps = [step("heroes", "Add a hero"), step("quests", "Make a quest")];
  return steps.some(Boolean) && h("div", { class: "panel stack" }, h("h2", null, "To get started"), steps);
}

/** @type {Section} */
export const today = {
  title: "Today",
  icon: "home",
  draw(desk, signal) {
    const { pending, fights, is_paused, settings } = desk.view;
    const waiting = pending.map((entry) => waitingCard(desk, entry));
    const running = fights.map((fight) => fightCard(desk, fight, signal));
    return [
      heading("Today", settings.name),
      firstSteps(desk),
      part("Waiting for you", null, waiting.length ? list(waiting, "") : calm("Nothing is waiting. Put your feet up.")),
      part(
        "Fights",
        pauseButton(desk, null, is_paused),
        is_paused && h("p", { class: "gm-note" }, "Clocks are paused. New fights start paused too."),
        running.length ? list(running, "") : calm("Nobody is fighting right now."),
      ),
      part("Ledger", null, ledger(desk)),
    ];
  },
};
