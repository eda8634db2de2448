// The shop, where GP buy the real prizes that the Game Master lists.

import { bar } from "../kit/bar.js";
import { h } from "../kit/dom.js";
import { patch } from "../kit/patch.js";
import { playSound } from "../kit/sound.js";
import { routes } from "../routes.js";
import { drawShop } from "./art/buildings.js";
import { drawPresent } from "./art/props.js";
import { celebrate } from "./celebration.js";
import { framePlace } from "./frame.js";
import { entryList, ledgerButton } from "./history.js";
import { chips, emptyState, purse, section } from "./parts.js";
import { Visit } from "./visit.js";
import { amount } from "./words.js";

/** @import {Prize} from "../types.js" */

/** @param {Visit} visit @param {number} id */
function offer(visit, id) {
  const find = () => visit.town.prizes.find((prize) => prize.id === id);
  playSound("tap");
  visit.openDialog("Buy this prize?", ({ hero }, close) => {
    const prize = find();
    if (!prize) return h("p", null, "The Game Master has just taken this prize off the shelf.");
    const buy = async () => {
      const { name, price } = find() ?? prize;
      close();
      if (!(await visit.act({ action: "buy", hero: hero.id, prize: id, price }))) return;
      playSound("coin");
      celebrate(
        "It's yours!",
        drawPresent(id),
        h("p", { class: "town-headline" }, name),
        h("p", { class: "town-centred" }, "Ask the Game Master to hand it over."),
      );
    };
    const left = hero.gp - prize.price;
    const after = left < 0 ? `You have ${amount(hero.gp)} GP.` : `You will have ${amount(left)} GP left.`;
    return [
      drawPresent(id),
      h("p", { class: "town-headline" }, prize.name),
      h("p", null, `It costs ${amount(prize.price)} GP. ${after}`),
      h(
        "div",
        { class: "row even", "data-key": "choices" },
        h("button", { class: "button", autofocus: true, onclick: close }, "Not now"),
        h("button", { class: "button go", onclick: buy }, "Buy it"),
      ),
    ];
  });
}

/** @param {Visit} visit @param {Prize} prize */
function ware(visit, { id, name, price, stock }) {
  const { gp } = visit.town.hero;
  const way = () => {
    if (stock === 0) return h("p", { class: "town-stamp" }, "Sold out");
    if (price <= Math.max(gp, 0)) {
      return h("button", { class: "button go", "aria-label": `Buy ${name}`, onclick: () => offer(visit, id) }, "Buy");
    }
    return h(
      "div",
      { class: "town-saving" },
      bar({ label: `Saved for ${name}`, value: Math.max(gp, 0), max: price, tone: "xp" }),
      h("p", { class: "hint" }, `${amount(price - gp)} GP to go`),
    );
  };
  return h(
    "article",
    { class: ["panel town-ware", stock === 0 && "is-sold-out"], "data-key": id, "aria-label": name },
    h(
      "div",
      { class: "town-shelf" },
      drawPresent(id),
      stock ? h("span", { class: "chip" }, `${amount(stock)} left`) : null,
    ),
    h("h3", null, name),
    chips(purse("gp", price)),
    way(),
  );
}

/** @param {HTMLElement} root @param {Record<string, string>} params @param {AbortSignal} signal */
export async function show(root, params, signal) {
  const visit = new Visit(root, Number(params.hero), signal);
  const place = { title: "Shop", building: drawShop(), back: routes.town(visit.hero) };
  const { greeting, body } = framePlace(root, place, signal);
  await visit.follow(({ hero, prizes, entries, today, pending_prizes }) => {
    const bought = entries.filter((entry) => entry.kind === "prize");
    const waiting = bought.filter((entry) => entry.status === "pending");
    const past = bought.filter((entry) => entry.status !== "pending");
    const wares = [...prizes].sort((one, other) => one.price - other.price).map((prize) => ware(visit, prize));
    patch(greeting, "Real prizes for real heroes! You have ", purse("gp", hero.gp));
    patch(
      body,
      waiting.length > 0 &&
        section(
          "Waiting for you",
          entryList(waiting, today),
          pending_prizes > waiting.length && ledgerButton(visit, true),
        ),
      wares.length > 0
        ? section("Prizes", h("div", { class: "town-wares" }, wares))
        : emptyState(
            drawPresent(0),
            "The shelves are bare",
            "Tell the Game Master what you would love to save up for.",
          ),
      past.length > 0 && section("Bought before", entryList(past, today)),
    );
  });
}
