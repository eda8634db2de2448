// The front door: set-up on the first visit, a word for a device that is not paired, else the choice of hero.

import { getHousehold, getSession } from "../api.js";
import { h } from "../kit/dom.js";
import { drawHero } from "../kit/heroes.js";
import { icon } from "../kit/icons.js";
import { patch } from "../kit/patch.js";
import { playSound } from "../kit/sound.js";
import { capitalised } from "../kit/words.js";
import { navigate, routes } from "../routes.js";
import { drawTower } from "./art/buildings.js";
import { keepInStep } from "./live.js";
import { chip, emptyState } from "./parts.js";
import { framePorch, pairingSteps } from "./porch.js";
import { setupForm } from "./setup.js";

/** @import {HeroView, HouseholdView} from "../types.js" */

/** @param {HeroView} hero */
const pick = (hero) =>
  h(
    "a",
    {
      class: "button town-pick",
      href: routes.town(hero.id),
      style: { "--hue": hero.hue },
      "data-key": hero.id,
      onclick: () => playSound("success"),
    },
    drawHero(hero),
    h("b", { class: "town-brief" }, hero.name),
    " ",
    h("span", { class: "hint" }, `Level ${hero.level} ${capitalised(hero.class)}`),
    hero.open_fight ? chip("bad", "sword", "In a fight") : hero.is_grounded && chip("bad", "lock", "Grounded"),
  );

/** @param {HouseholdView} household */
function picker({ name, heroes }) {
  const door = (/** @type {string} */ look, /** @type {string} */ text) =>
    h("a", { class: `button ${look}`, href: routes.master() }, icon("key"), text);
  return [
    h("div", { class: "town-centred" }, h("p", { class: "muted" }, name), h("h1", null, "Who is playing?")),
    heroes.length > 0
      ? [
          h("nav", { class: "town-picks", "aria-label": "Heroes" }, heroes.map(pick)),
          door("quiet small", "Game Master"),
        ]
      : emptyState(
          drawTower(),
          "No heroes yet",
          "The Game Master makes a hero for each player, then some beasts and quests.",
          door("primary", "Game Master's page"),
        ),
  ];
}

const heroless = () =>
  h(
    "div",
    { class: "panel stack" },
    h("h1", null, "This device needs a hero"),
    h("p", null, "Its hero is not in the game any more. The Game Master can give it another, under Devices."),
    h("a", { class: "button primary", href: routes.master("devices") }, icon("key"), "Game Master's page"),
  );

/** @param {string} title @param {import("../kit/dom.js").Child[]} content */
const closedDoor = (title, ...content) =>
  h(
    "div",
    { class: "panel stack" },
    h("h1", null, title),
    ...content,
    h("a", { class: "button primary", href: routes.welcome(), "data-replace": true }, "Look again"),
  );

/** @param {HTMLElement} root @param {Record<string, string>} _params @param {AbortSignal} signal */
export async function show(root, _params, signal) {
  const session = await getSession(signal);
  const { heroes = [] } = session.hero === null ? {} : await getHousehold(signal);
  const own = heroes.find(({ id }) => id === session.hero);
  if (own) return navigate(routes.town(own.id), { replace: true });
  const body = framePorch(root);
  if (session.is_paired) {
    const door = h("a", { class: "button magic small", href: routes.arena() }, icon("sword"), "Arena: try out a pack");
    const bench = h(
      "a",
      { class: "button cool small", href: routes.workbench() },
      icon("settings"),
      "Workbench: is it fair?",
    );
    // A designer with no household should not have to scroll past its form.
    body.insertAdjacentElement(
      session.is_set_up ? "afterend" : "beforebegin",
      h("div", { class: "page town-arena" }, door, session.is_local && bench),
    );
  }
  if (!session.is_set_up) {
    const text = "A grown-up must first open the game on the computer that runs it, and set up the household there.";
    body.append(session.is_local ? setupForm() : closedDoor("Almost ready", h("p", null, text)));
  } else if (!session.is_paired) {
    body.append(closedDoor("Knock, knock!", h("p", null, "This device needs an invitation to play."), pairingSteps()));
  } else {
    await keepInStep(
      { root, hero: null, signal },
      () => Promise.all([getSession(signal), getHousehold(signal)]),
      ([{ hero }, household]) => {
        if (hero === null) patch(body, ...picker(household));
        else if (household.heroes.some(({ id }) => id === hero)) navigate(routes.town(hero), { replace: true });
        else patch(body, heroless());
      },
    );
  }
}
