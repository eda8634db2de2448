// Home Town: the hero's card, and a town whose buildings lead to everything else.

import { getSession } from "../api.js";
import { h } from "../kit/dom.js";
import { drawHero } from "../kit/heroes.js";
import { icon } from "../kit/icons.js";
import { patch } from "../kit/patch.js";
import { muteButton, playSound } from "../kit/sound.js";
import { every } from "../kit/time.js";
import { capitalised } from "../kit/words.js";
import { routes } from "../routes.js";
import { drawHospital, drawQuestHall, drawShop, drawTemple, drawTower } from "./art/buildings.js";
import { drawLandscape } from "./art/landscape.js";
import { celebrateNews } from "./celebration.js";
import { Encounters } from "./encounters.js";
import { dress } from "./frame.js";
import { chip, chips, fightBanner, gauge, groundedBanner, purse } from "./parts.js";
import { Visit } from "./visit.js";

/** @import {HeroView, TownView} from "../types.js" */

const BENCH_POLL_MS = 10_000;

/** @param {HeroView} hero */
function heroCard(hero) {
  const { xp, level_xp, next_level_xp } = hero;
  return h(
    "section",
    { class: "panel town-card", "aria-label": "Your hero" },
    h(
      "div",
      { class: "town-card-side" },
      h("div", { class: "town-portrait", style: { "--hue": hero.hue } }, drawHero(hero)),
      h("span", { class: "chip gp" }, `Level ${hero.level}`),
    ),
    h(
      "div",
      { class: "town-facts" },
      h(
        "h2",
        null,
        h("span", { class: "town-brief" }, hero.name),
        " ",
        h("small", { class: "hint" }, capitalised(hero.class)),
      ),
      h(
        "div",
        { class: "town-gauges" },
        gauge("hp", hero.hp, hero.max_hp),
        gauge("mp", hero.mp, hero.max_mp),
        next_level_xp === null ? gauge("xp", 1, 1, "Top!") : gauge("xp", xp - level_xp, next_level_xp - level_xp),
      ),
      chips(purse("gp", hero.gp), purse("ap", hero.ap)),
    ),
  );
}

/** @param {TownView} town */
function buildings({ hero, quests, temples, pending_prizes: prizes }) {
  /** @type {(name: string, href: string, building: SVGElement, sign: string, badge: HTMLElement | false) => Node} */
  const place = (name, href, building, sign, badge) => {
    if (badge) badge.classList.add("town-badge");
    const link = { class: `town-place is-${name}`, href, onclick: () => playSound("tap") };
    return h("a", link, building, h("span", { class: "town-sign" }, sign), " ", badge);
  };
  /** @param {import("../types.js").Challenge[]} challenges */
  const toGo = (challenges) => {
    const open = challenges.filter(({ status }) => status === "open").length;
    return open > 0 ? chip("gp", "sword", `${open} to go`) : challenges.length > 0 && chip("good", "check", "All done");
  };
  const rooms = temples.flatMap((temple) => temple.rooms).filter((room) => room.beasts.length > 0);
  const isGrounded = hero.is_grounded;
  const closed = isGrounded && chip("bad", "lock", "Grounded");
  const care =
    (isGrounded && chip("bad", "coin", "Bill to pay")) ||
    (hero.bench_ms !== null && chip("good", "heart", "Resting")) ||
    (hero.hp <= hero.max_hp / 2 && chip("bad", "heart", "Heal here"));
  return [
    place("quests", routes.quests(hero.id), drawQuestHall(), "Quest Log", toGo(quests)),
    place("temples", routes.temples(hero.id), drawTemple(), "Temples", closed || toGo(rooms)),
    place("hospital", routes.hospital(hero.id), drawHospital(), "Hospital", care),
    place("shop", routes.shop(hero.id), drawShop(), "Shop", prizes > 0 && chip("xp", "gift", `${prizes} waiting`)),
  ];
}

/** @param {HTMLElement} root @param {Record<string, string>} params @param {AbortSignal} signal */
export async function show(root, params, signal) {
  const session = await getSession(signal);
  const visit = new Visit(root, Number(params.hero), signal);
  const encounters = new Encounters(visit);
  const household = h("small");
  const status = h("div", { class: "stack town-status" });
  const places = h("nav", { "aria-label": "Places" });
  const switcher = { class: "button round small", href: routes.welcome(), "aria-label": "Switch hero" };
  const door = { class: "town-place is-tower", href: routes.master(), "aria-label": "Game Master" };
  // News waits its turn behind an open dialog, and for someone to be looking.
  const tellNews = () => document.hidden || document.querySelector("dialog[open]") || celebrateNews(visit.town);

  dress(root);
  root.classList.add("town-home");
  root.append(
    h(
      "header",
      { class: "town-bar" },
      session.hero === null ? h("a", switcher, icon("hero")) : h("span"),
      h("div", { class: "town-title" }, h("h1", null, "Home Town"), household),
      muteButton(signal),
    ),
    status,
    h("div", { class: "town-scene" }, drawLandscape(), places),
  );
  await visit.follow((town) => {
    const { hero } = town;
    patch(household, town.household);
    patch(status, heroCard(hero), fightBanner(hero), groundedBanner(hero));
    patch(
      places,
      buildings(town),
      encounters.draw(),
      h("a", { ...door, title: "Game Master" }, drawTower()),
      h("div", { class: "town-stroller" }, drawHero(hero)),
    );
    tellNews();
  });
  encounters.wait();
  document.addEventListener("close", tellNews, { capture: true, signal });
  document.addEventListener("visibilitychange", tellNews, { signal });
  every(BENCH_POLL_MS, () => visit.town.hero.bench_ms === null || document.hidden || visit.refresh(), signal);
}
