// The Hospital: the bill, the paid heal and the free bench.

import { toast } from "../kit/dialog.js";
import { h } from "../kit/dom.js";
import { drawHero } from "../kit/heroes.js";
import { icon } from "../kit/icons.js";
import { patch } from "../kit/patch.js";
import { playSound } from "../kit/sound.js";
import { every, formatClock } from "../kit/time.js";
import { routes } from "../routes.js";
import { drawHospital } from "./art/buildings.js";
import { drawBench, drawBill, drawTonic } from "./art/props.js";
import { framePlace } from "./frame.js";
import { chips, fightBanner, gauge, purse } from "./parts.js";
import { Visit } from "./visit.js";
import { amount } from "./words.js";

/** @import {HeroView} from "../types.js" */
/** @import {Child} from "../kit/dom.js" */

const BENCH_POLL_MS = 3000;

/** @param {HeroView} hero */
const isWell = (hero) => hero.hp === hero.max_hp && hero.mp === hero.max_mp;

/** @param {HeroView} hero */
function greet(hero) {
  if (hero.bench_ms !== null) return "Shh… a hero is resting.";
  if (hero.bill > 0) return "We patched you up! Now, about the bill…";
  return isWell(hero) ? "You are fit as a fiddle!" : "Ouch! Let's get you mended.";
}

/** @param {string} title @param {Child} picture @param {Child} text @param {Child[]} ways */
const service = (title, picture, text, ...ways) =>
  h(
    "section",
    { class: "panel stack town-service", "data-key": title, "aria-label": title },
    h("div", { class: "row" }, picture, h("div", { class: "grow town-facts" }, h("h2", null, title), text)),
    ...ways,
  );

/** @param {Visit} visit */
function bill(visit) {
  const { id, bill, gp } = visit.town.hero;
  const pay = async () => {
    if (!(await visit.act({ action: "pay_bill", hero: id }))) return;
    const left = visit.town.hero.bill;
    playSound("coin");
    toast(left > 0 ? `Thank you! ${amount(left)} GP to go.` : "All paid. You are free to roam!", "good");
  };
  return service(
    "Your bill",
    drawBill(),
    h("p", { class: "town-figure" }, `${amount(bill)} GP`),
    h("p", null, "Until it is paid you are grounded: no temples and no beast hunts. GP from quests pay it off first."),
    gp > 0 &&
      h("button", { class: "button primary", onclick: pay }, `Pay ${amount(Math.min(bill, gp))} GP from savings`),
    h("a", { class: ["button", gp <= 0 && "primary"], href: routes.quests(id) }, icon("scroll"), "Find a quest"),
  );
}

/** @param {Visit} visit */
function tonic(visit) {
  const { hero, heal_price } = visit.town;
  const short = heal_price - hero.gp;
  const isTooDear = heal_price > 0 && short > 0;
  const heal = async () => {
    if (!(await visit.mayLeaveFight())) return;
    await visit.act({ action: "heal", hero: hero.id });
  };
  return service(
    "Fizzy tonic",
    drawTonic(),
    h("p", null, "All your HP and MP, right now."),
    h(
      "button",
      { class: "button go", disabled: isWell(hero) || isTooDear, onclick: heal },
      icon("heart"),
      heal_price > 0 ? `Heal for ${amount(heal_price)} GP` : "Heal for free",
    ),
    !isWell(hero) && isTooDear && h("p", { class: "hint" }, `You need ${amount(short)} more GP. The bench is free!`),
  );
}

/** @param {Visit} visit @param {number} sinceMs Since the server last told the time left. */
function bench(visit, sinceMs) {
  const { hero } = visit.town;
  const sit = async () => {
    if (await visit.mayLeaveFight()) await visit.act({ action: "bench", hero: hero.id, is_benched: true });
  };
  const getUp = () => visit.act({ action: "bench", hero: hero.id, is_benched: false });
  const picture = h("div", { class: "town-bench" }, drawBench(), hero.bench_ms !== null && drawHero(hero));
  if (hero.bench_ms === null) {
    const button = { class: "button cool", "data-key": "sit", disabled: isWell(hero), onclick: sit };
    const text = h("p", null, "Slow, but free. Your HP come back while you rest.");
    return service("Sunny bench", picture, text, h("button", button, icon("clock"), "Rest for free"));
  }
  return service(
    "Sunny bench",
    picture,
    h(
      "p",
      null,
      "All better in ",
      h("b", { class: "town-figure", role: "timer" }, formatClock(hero.bench_ms - sinceMs)),
    ),
    h("p", { class: "hint" }, "You go on resting if you leave this page. Starting a fight gets you up."),
    h("button", { class: "button", "data-key": "get up", onclick: getUp }, "Get up"),
  );
}

/** @param {HeroView} hero */
const chart = (hero) =>
  h(
    "section",
    { class: "panel town-card", "aria-label": "Your hero", "data-key": "chart" },
    h(
      "div",
      { class: ["town-portrait", hero.hp <= hero.max_hp / 2 && "is-wincing"], style: { "--hue": hero.hue } },
      drawHero(hero),
    ),
    h(
      "div",
      { class: "town-facts" },
      h("div", { class: "town-gauges" }, gauge("hp", hero.hp, hero.max_hp), gauge("mp", hero.mp, hero.max_mp)),
      chips(purse("gp", hero.gp)),
    ),
  );

/** @param {HTMLElement} root @param {Record<string, string>} params @param {AbortSignal} signal */
export async function show(root, params, signal) {
  const visit = new Visit(root, Number(params.hero), signal);
  const place = { title: "Hospital", building: drawHospital(), back: routes.town(visit.hero) };
  const { greeting, body } = framePlace(root, place, signal);
  /** @type {HeroView | undefined} */
  let told;
  let toldAt = 0;
  await visit.follow(({ hero }) => {
    if (told && !isWell(told) && isWell(hero) && hero.bill <= told.bill) {
      playSound("heal");
      toast("Good as new!", "good");
    }
    if (hero !== told) [told, toldAt] = [hero, performance.now()];
    patch(greeting, greet(hero));
    patch(
      body,
      fightBanner(hero),
      chart(hero),
      hero.bill > 0 && bill(visit),
      tonic(visit),
      bench(visit, performance.now() - toldAt),
    );
  });
  const isResting = () => visit.town.hero.bench_ms !== null && !document.hidden;
  every(500, () => isResting() && visit.redraw(), signal);
  every(BENCH_POLL_MS, () => isResting() && visit.refresh(), signal);
}
