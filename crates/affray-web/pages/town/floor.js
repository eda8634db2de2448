// The map of one floor of a temple, with the hero standing in the selected room.

import { drawBeast } from "../kit/beasts.js";
import { h } from "../kit/dom.js";
import { drawHero } from "../kit/heroes.js";
import { icon } from "../kit/icons.js";
import { fitsTwoLines } from "../kit/words.js";
import { drawChest, drawFootprints } from "./art/props.js";

/** @import {BeastCard, RoomView} from "../types.js" */

/** Past either of these, names do not fit on the map. Rooms are then numbered, and named in a key below it. */
const NAMED_COLUMNS = 3;
const LINE_LETTERS = 10;
const STANDINGS = { open: "beasts inside", pending: "pending", tamed: "cleared" };

/** @param {RoomView} room @param {BeastCard[]} beasts */
function contents({ status }, beasts) {
  if (beasts.length === 0) return drawFootprints();
  if (status === "tamed") return [drawChest(), h("span", { class: "town-mark" }, icon("check"))];
  return [
    drawBeast(beasts.find((beast) => beast.is_boss) ?? beasts[0]),
    status === "pending" && h("span", { class: "town-mark" }, icon("hourglass")),
    status === "open" && beasts.length > 1 && h("span", { class: "town-mark" }, beasts.length),
  ];
}

/**
 * @param {import("./visit.js").Visit} visit
 * @param {RoomView[]} rooms Of one floor.
 * @param {RoomView} selected
 * @param {(room: RoomView) => import("../kit/dom.js").Attributes} linkTo
 */
export function floorMap(visit, rooms, selected, linkTo) {
  const [left, top] = [Math.min(...rooms.map(({ x }) => x)), Math.min(...rooms.map(({ y }) => y))];
  const columns = Math.max(...rooms.map(({ x }) => x)) - left + 1;
  const at = (/** @type {RoomView} */ { x, y }) => ({ "--column": x - left, "--row": y - top });
  const hasRoom = (/** @type {number} */ x, /** @type {number} */ y) =>
    rooms.some((room) => room.x === x && room.y === y);
  const ordered = [...rooms].sort((one, other) => one.y - other.y || one.x - other.x);
  const isNamed = columns <= NAMED_COLUMNS && rooms.every(({ name }) => fitsTwoLines(name, LINE_LETTERS));
  const cell = (/** @type {RoomView} */ room, /** @type {number} */ index) => {
    const beasts = visit.beastsOf(room);
    const isPassage = beasts.length === 0;
    return h(
      "li",
      {
        class: [hasRoom(room.x + 1, room.y) && "has-east", hasRoom(room.x, room.y + 1) && "has-south"],
        style: at(room),
        "data-key": `${room.x}/${room.y}`,
      },
      h(
        "a",
        {
          ...linkTo(room),
          class: `town-room is-${isPassage ? "passage" : room.status}`,
          style: { "--hue": beasts[0]?.hue ?? 0 },
          "aria-label": `${room.name}, ${isPassage ? "passage" : STANDINGS[room.status]}`,
          "aria-current": room === selected,
        },
        contents(room, beasts),
        h("span", { class: "town-room-name" }, isNamed ? room.name : index + 1),
      ),
    );
  };
  const key = h(
    "ol",
    { class: "town-key", "aria-label": "Key to the map" },
    ordered.map((room) => h("li", { class: [room === selected && "is-selected"] }, room.name)),
  );
  const map = h(
    "div",
    { class: "town-floor", style: { "--columns": columns }, "data-key": selected.floor },
    h("ul", { class: "plain-list", "aria-label": `Rooms on floor ${selected.floor}` }, ordered.map(cell)),
    h("div", { class: "town-token", style: at(selected) }, drawHero(visit.town.hero)),
  );
  return [map, !isNamed && key];
}
