// The temples: a choice of them where there are several, then one's floors and the selected room.

import { bar } from "../kit/bar.js";
import { h } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { patch } from "../kit/patch.js";
import { playSound } from "../kit/sound.js";
import { plural } from "../kit/words.js";
import { routes } from "../routes.js";
import { drawTemple } from "./art/buildings.js";
import { drawFootprints, drawTorch, drawTrophy } from "./art/props.js";
import { challengeCard } from "./challenge.js";
import { floorMap } from "./floor.js";
import { framePlace } from "./frame.js";
import { emptyState, fightBanner, groundedBanner } from "./parts.js";
import { Visit } from "./visit.js";
import { REPEATS, when } from "./words.js";

/** @import {RoomView, TempleView} from "../types.js" */
/** @import {RoomAddress} from "../routes.js" */

/** @param {TempleView} temple @param {RoomView} room @returns {RoomAddress} */
const addressOf = (temple, { floor, x, y }) => ({ temple: temple.id, floor, x, y });

/** The lowest room that still has beasts, else the lowest. @param {RoomView[]} rooms */
function firstStop(rooms) {
  const upwards = [...rooms].sort((one, other) => one.floor - other.floor);
  return upwards.find((room) => room.status === "open") ?? upwards[0];
}

/** @param {RoomView[]} rooms */
function progress(rooms) {
  const lairs = rooms.filter((room) => room.beasts.length > 0);
  const cleared = lairs.filter((room) => room.status === "tamed").length;
  const text = lairs.length > 0 ? `${cleared} of ${plural(lairs.length, "room")} cleared` : "No beasts live here";
  return { lairs, cleared, text, isCleared: cleared > 0 && cleared === lairs.length };
}

/** @param {number} hero @param {TempleView} temple */
function gate(hero, temple) {
  const { lairs, cleared, text, isCleared } = progress(temple.rooms);
  const href = routes.room(hero, addressOf(temple, firstStop(temple.rooms)));
  return h(
    "a",
    { class: "panel row town-gate", href, "data-key": temple.id },
    isCleared ? drawTrophy() : drawTemple(215 + temple.id * 53),
    h(
      "div",
      { class: "grow town-facts" },
      h("h2", null, temple.name),
      bar({ label: "Rooms cleared", value: cleared, max: lairs.length, tone: "xp" }),
      h("p", { class: "hint" }, text),
      h("p", { class: "town-tags" }, h("span", null, icon("calendar"), REPEATS[temple.repeat])),
    ),
  );
}

/** @param {TempleView} temple @param {string} today */
function triumph(temple, today) {
  const opensOn = temple.rooms.find((room) => room.opens_on)?.opens_on;
  return h(
    "div",
    { class: "panel row town-service town-triumph", "data-key": "triumph" },
    drawTrophy(),
    h(
      "div",
      { class: "grow town-facts" },
      h("h2", null, "Temple cleared!"),
      h("p", null, opensOn ? `The beasts sneak back ${when(opensOn, today)}.` : "Its beasts are gone for good."),
    ),
  );
}

/** @param {RoomView} room */
const passage = ({ name }) =>
  h(
    "article",
    { class: "panel row town-service", "aria-label": name },
    drawFootprints(),
    h("div", { class: "grow town-facts" }, h("h3", null, name), h("p", null, "A quiet passage. No beasts here!")),
  );

/** @param {Visit} visit @param {TempleView} temple @param {RoomView} room @param {(to: RoomAddress) => void} select */
function inside(visit, temple, room, select) {
  const { hero, today } = visit.town;
  const onFloor = (/** @type {number} */ floor) => temple.rooms.filter((other) => other.floor === floor);
  const floors = [...new Set(temple.rooms.map(({ floor }) => floor))].sort();
  const linkTo = (/** @type {RoomView} */ to) => ({
    href: routes.room(hero.id, addressOf(temple, to)),
    "data-key": Object.values(addressOf(temple, to)).join("/"),
    onclick: (/** @type {Event} */ event) => {
      event.preventDefault();
      select(addressOf(temple, to));
    },
  });
  const stairs = (/** @type {number} */ floor) =>
    h(
      "a",
      {
        ...linkTo(firstStop(onFloor(floor))),
        class: ["button small", floor === room.floor && "primary"],
        "aria-current": floor === room.floor,
      },
      `Floor ${floor}`,
      progress(onFloor(floor)).isCleared && icon("check"),
    );
  const { repeat, sharing } = temple;
  return [
    progress(temple.rooms).isCleared && triumph(temple, today),
    h(
      "section",
      { class: "panel stack town-dungeon", "data-key": temple.id },
      h("div", { class: "row" }, drawTorch(), h("h2", { class: "grow" }, temple.name), drawTorch()),
      floors.length > 1 && h("nav", { class: "town-stairs", "aria-label": "Floors" }, floors.map(stairs)),
      floorMap(visit, onFloor(room.floor), room, linkTo),
    ),
    h(
      "div",
      { class: "town-selected", "data-key": "selected", "aria-live": "polite" },
      room.beasts.length > 0
        ? challengeCard(visit, { ...room, repeat, sharing }, { kind: "temple", ...addressOf(temple, room) })
        : passage(room),
    ),
  ];
}

/** @param {HTMLElement} root @param {Record<string, string>} params @param {AbortSignal} signal */
export async function show(root, params, signal) {
  const visit = new Visit(root, Number(params.hero), signal);
  const place = { title: "Temples", building: drawTemple(), back: routes.town(visit.hero) };
  const { way, greeting, body } = framePlace(root, place, signal);
  const opened = {
    temple: Number(params.temple),
    floor: Number(params.floor),
    x: Number(params.x),
    y: Number(params.y),
  };
  let address = opened;

  /** @param {RoomAddress} to */
  function select(to) {
    address = to;
    playSound("tap");
    visit.redraw();
    root.querySelector(".town-selected")?.scrollIntoView({ block: "nearest" });
  }

  await visit.follow((town) => {
    const temples = town.temples.filter(({ rooms }) => rooms.length > 0);
    const temple = temples.length === 1 ? temples[0] : temples.find(({ id }) => id === address.temple);
    const banners = [fightBanner(town.hero), groundedBanner(town.hero)];
    const hasList = temple && temples.length > 1;
    way.href = hasList ? routes.temples(visit.hero) : place.back;
    way.setAttribute("aria-label", hasList ? "Back to the temples" : "Back to Home Town");
    root.classList.toggle("is-indoors", temple !== undefined);
    if (!temple) {
      const none = emptyState(
        drawTemple(),
        "No temples yet",
        "The Game Master can build one, with a beast in each room.",
      );
      patch(greeting, temples.length > 0 ? "Which temple will you brave?" : "Nothing stirs up here.");
      patch(body, banners, temples.length > 0 ? temples.map((each) => gate(visit.hero, each)) : none);
      return;
    }
    const room =
      temple.rooms.find(({ floor, x, y }) => floor === address.floor && x === address.x && y === address.y) ??
      firstStop(temple.rooms);
    address = addressOf(temple, room);
    const path = routes.room(visit.hero, address);
    // Not through the router, which would draw the page anew and lose the focus.
    if (path !== location.pathname) history.replaceState(history.state, "", path);
    patch(greeting, `${progress(temple.rooms).text}.`);
    patch(body, banners, inside(visit, temple, room, select));
  });
  // The router sees no change when Back leads to the address that this page was opened with.
  addEventListener("popstate", () => select(opened), { signal });
}
