// Today: what waits for the Game Master, the fights under way, and the ledger.

import { getLedger } from "../api.js";
import { drawBeast } from "../kit/beasts.js";
import { h } from "../kit/dom.js";
import { drawHero } from "../kit/heroes.js";
import { icon } from "../kit/icons.js";
import { pager } from "../kit/pager.js";
import { every, formatClock } from "../kit/time.js";
import { routes } from "../routes.js";
import { lateLabel } from "../stakes.js";
import { newId } from "./fields.js";
import { button, CURRENCIES, chip, chips, facts, formatMoment, heading, list, rewardChips } from "./parts.js";

/** @import {Child} from "../kit/dom.js" */
/** @import {Entry, FightView, LedgerPage} from "../types.js" */
/** @import {Desk, Section} from "./desk.js" */

/** The pages that each visit has turned to, by its signal. @type {WeakMap<AbortSignal, {pending: number, decided: number}>} */
const turned = new WeakMap();

/** @param {AbortSignal} signal */
const pagesOf = (signal) => turned.get(signal) ?? { pending: 1, decided: 1 };

/** @param {Desk} desk @param {"pending" | "decided"} which @param {string} label @param {LedgerPage} shown */
const pagerOf = (desk, which, label, shown) =>
  pager(label, shown, (page) => {
    turned.set(desk.signal, { ...pagesOf(desk.signal), [which]: page });
    desk.refresh();
  });

/** @param {string} day */
const formatDay = (day) =>
  new Date(day).toLocaleDateString([], { weekday: "short", month: "short", day: "numeric", timeZone: "UTC" });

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

/** @param {import("../types.js").Reward} reward */
const inWords = (reward) =>
  CURRENCIES.filter((unit) => reward[unit])
    .map((unit) => `${reward[unit]} ${unit.toUpperCase()}`)
    .join(", ") || "the win";

/** @param {string[]} chores */
const checklist = (chores) =>
  h(
    "ul",
    { class: "plain-list gm-checklist", "aria-label": "Checklist" },
    chores.map((chore) => h("li", null, icon("check"), chore)),
  );

/** @param {Desk} desk @param {Entry} entry */
function waitingCard(desk, entry) {
  const hero = desk.hero(entry.hero);
  const about = `${entry.title}, ${hero?.name}`;
  const isPrize = entry.kind === "prize";
  const approve = () => desk.send({ action: "approve", entry: entry.id }, isPrize ? "Handed over" : "Approved");
  const reject = () =>
    desk.sendWithNumbers(
      { action: "reject", entry: entry.id },
      isPrize ? "Refunded" : "Rejected",
      isPrize
        ? { title: `Refund “${entry.title}”?`, text: `${hero?.name} gets ${-entry.reward.gp} GP back.`, yes: "Refund" }
        : {
            title: `Reject “${entry.title}”?`,
            text: `${hero?.name} will not get ${inWords(entry.reward)}.`,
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
        facts(
          `${hero?.name} ${isPrize ? "bought" : "finished"} this`,
          formatMoment(entry.at),
          !isPrize && entry.day !== desk.view.today && `For ${formatDay(entry.day)}`,
        ),
        chips(isPrize ? chip("gp", `Paid ${-entry.reward.gp} GP`) : rewardChips(entry.reward)),
      ),
    ),
    entry.chores && checklist(entry.chores),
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
        chips(clockChip(fight, signal), fight.is_late && chip("", lateLabel(fight))),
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
  const undo = () =>
    desk.sendWithNumbers({ action: "undo", entry: entry.id }, "Undone", {
      title: `Undo “${entry.title}”?`,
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

/** @param {Desk} desk @param {LedgerPage} shown */
function ledger(desk, shown) {
  if (!shown.count) return calm("Wins and purchases will be listed here.");
  return [
    pagerOf(desk, "decided", "the ledger", shown),
    h(
      "ul",
      { class: "panel plain-list gm-ledger" },
      shown.entries.map((entry) => ledgerLine(desk, entry)),
    ),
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
  load: (signal) =>
    Promise.all([
      getLedger({ pending: true, page: pagesOf(signal).pending }, signal),
      getLedger({ pending: false, page: pagesOf(signal).decided }, signal),
    ]),
  draw(desk, signal, /** @type {LedgerPage[]} */ [pending, decided]) {
    const { fights, is_paused, settings } = desk.view;
    const waiting = pending.entries.map((entry) => waitingCard(desk, entry));
    const running = fights.map((fight) => fightCard(desk, fight, signal));
    return [
      heading("Today", settings.name),
      firstSteps(desk),
      part(
        "Waiting for you",
        null,
        pagerOf(desk, "pending", "what is waiting", pending),
        waiting.length ? list(waiting, "") : calm("Nothing is waiting. Put your feet up."),
      ),
      part(
        "Fights",
        pauseButton(desk, null, is_paused),
        is_paused && h("p", { class: "gm-note" }, "Clocks are paused. New fights start paused too."),
        running.length ? list(running, "") : calm("Nobody is fighting right now."),
      ),
      part("Ledger", null, ledger(desk, decided)),
    ];
  },
};
