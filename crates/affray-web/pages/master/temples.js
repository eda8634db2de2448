// Temples: floors of rooms, laid out on a grid.

import { act, notFound } from "../api.js";
import { drawBeast } from "../kit/beasts.js";
import { h } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { plural } from "../kit/words.js";
import { FLOOR_SIDE, FLOORS } from "../limits.js";
import { lineUpField, testFight } from "./beasts.js";
import { choiceField, nameField, Refusal, record, selectField } from "./fields.js";
import { openForm, removal } from "./form.js";
import { addButton, button, facts, fold, heading, list } from "./parts.js";
import { backgroundField, REPEATS, SHARINGS, wordField } from "./pickers.js";
import { rewardField } from "./reward.js";

/** @import {Room, Temple} from "../types.js" */
/** @import {Desk, Section} from "./desk.js" */
/** @typedef {Pick<Room, "floor" | "x" | "y">} Place */

const FLOOR_NUMBERS = Array.from({ length: FLOORS }, (_, index) => index + 1);
const SIDE = Array.from({ length: FLOOR_SIDE }, (_, index) => index);

/** The floor that each temple shows, which outlasts a redraw. @type {Map<number, number>} */
const shownFloors = new Map();

/** @param {Place} place */
const isAt = (place) => (/** @type {Place} */ room) =>
  room.floor === place.floor && room.x === place.x && room.y === place.y;

/** A temple is saved whole, so a form starts from what it is now. @param {Desk} desk @param {number} id */
function latest(desk, id) {
  const temple = desk.view.temples.find((temple) => temple.id === id);
  if (temple) return temple;
  throw notFound("That temple is not here any more.");
}

/** @param {Desk} desk @param {Temple} [saved] */
function editTemple(desk, saved) {
  const fields = {
    name: nameField("Name", saved?.name ?? "", { placeholder: "Such as Temple of Saturday" }),
    repeat: wordField("How often its rooms can be cleared", saved?.repeat ?? "weekly", REPEATS),
    sharing: wordField("Who clears a room", saved?.sharing ?? "each", SHARINGS),
  };
  const read = record("temple.", fields);
  openForm(
    desk,
    {
      title: saved ? "Edit temple" : "New temple",
      save: async () => act({ action: "save_temple", temple: { ...(saved && latest(desk, saved.id)), ...read() } }),
      remove: saved && removal("temple", saved, "All its rooms go with it. Their beasts stay."),
    },
    Object.values(fields),
  );
}

/** @param {Desk} desk @param {number} templeId @param {Place} place @param {Room} [saved] */
function editRoom(desk, templeId, place, saved) {
  const life = new AbortController();
  const name = nameField("Name", saved?.name ?? "", { placeholder: "Such as Kitchen" });
  const beasts = lineUpField(desk, saved?.beasts ?? [], "They are fought in this order. With none, it is a passage.");
  const background = backgroundField(saved?.background ?? null, life.signal, [[null, "Each beast's own"]]);
  const reward = rewardField(saved?.reward ?? null, [beasts], () => desk.beasts(beasts.read()));
  const numbered = (/** @type {string} */ label, /** @type {number} */ value, /** @type {number[]} */ values) =>
    selectField(
      label,
      value,
      values.map((option, index) => [option, String(index + 1)]),
    );
  const spot = {
    floor: numbered("Floor", place.floor, FLOOR_NUMBERS),
    y: numbered("Row", place.y, SIDE),
    x: numbered("Column", place.x, SIDE),
  };
  const move = h("div", { class: "stack" }, h("div", { class: "row even" }, Object.values(spot)));
  const read = record("", { name, beasts, background, reward, ...spot });
  const body = h(
    "div",
    { class: "stack" },
    name,
    beasts,
    reward,
    background,
    saved &&
      fold("Move this room", h("p", { class: "hint" }, "A room that is moved may have to be cleared again."), move),
  );

  async function save() {
    const room = read();
    const temple = latest(desk, templeId);
    const own = saved ? temple.rooms.findIndex(isAt(place)) : -1;
    const index = own < 0 ? temple.rooms.length : own;
    const other = temple.rooms.find((other, at) => at !== index && isAt(room)(other));
    if (other) throw new Refusal(saved ? move : name, `“${other.name}” is already there.`);
    body.dataset.field = `temple.rooms.${index}`;
    await act({ action: "save_temple", temple: { ...temple, rooms: temple.rooms.toSpliced(index, 1, room) } });
    return room;
  }

  async function work() {
    const temple = latest(desk, templeId);
    await act({
      action: "save_temple",
      temple: { ...temple, rooms: temple.rooms.filter((room) => !isAt(place)(room)) },
    });
  }

  openForm(
    desk,
    {
      title: saved ? "Edit room" : "New room",
      life,
      save,
      test: (room) => testFight(desk, room.beasts, room.background),
      remove: saved && { label: "Remove this room", title: `Remove “${saved.name}”?`, text: "Its beasts stay.", work },
    },
    body,
  );
}

/** @param {Desk} desk @param {Temple} temple @param {Place} place */
function cell(desk, temple, place) {
  const room = temple.rooms.find(isAt(place));
  const [beast] = desk.beasts(room?.beasts ?? []);
  return h(
    "button",
    {
      type: "button",
      class: [room && "gm-room", beast && "gm-lair"],
      title: room?.name,
      "aria-label": `${room?.name ?? "Add a room"}, row ${place.y + 1}, column ${place.x + 1}`,
      onclick: () => editRoom(desk, temple.id, place, room),
    },
    beast && drawBeast(beast),
    room ? h("span", null, room.name) : icon("plus"),
  );
}

/** @param {Desk} desk @param {Temple} temple */
function templeCard(desk, temple) {
  const shown = shownFloors.get(temple.id) ?? 1;
  const floors = choiceField(
    "Floor",
    shown,
    FLOOR_NUMBERS.map((floor) => [
      floor,
      h("span", { class: [temple.rooms.some((room) => room.floor === floor) && "gm-built"] }, floor),
    ]),
  );
  // The first drawing's field stays on the page, and this listener with it.
  floors.addEventListener("input", () => {
    shownFloors.set(temple.id, floors.read());
    desk.redraw();
  });
  const grid = h(
    "div",
    { class: "gm-grid", role: "group", "aria-label": `Rooms on floor ${shown}` },
    SIDE.map((y) => SIDE.map((x) => cell(desk, temple, { floor: shown, x, y }))),
  );
  return h(
    "section",
    { class: "panel stack gm-temple", "aria-label": temple.name, "data-key": temple.id },
    h(
      "div",
      { class: "row" },
      h(
        "div",
        { class: "grow gm-lines" },
        h("h2", null, temple.name),
        facts(plural(temple.rooms.length, "room"), REPEATS[temple.repeat], SHARINGS[temple.sharing]),
      ),
      button({ class: "small", about: temple.name }, "Edit", () => editTemple(desk, temple)),
    ),
    floors,
    grid,
  );
}

/** @type {Section} */
export const temples = {
  title: "Temples",
  icon: "temple",
  draw: (desk) => [
    heading(
      "Temples",
      "A big job, room by room. Tap a square to add a room or change it.",
      addButton("New temple", () => editTemple(desk)),
    ),
    list(
      desk.view.temples.map((temple) => templeCard(desk, temple)),
      "No temples yet. The weekend clean makes a good one.",
    ),
  ],
};
