// Temples: floors of rooms, laid out on a grid.

import { act } from "../api.js";
import { drawBeast } from "../kit/beasts.js";
import { h } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { fitsTwoLines, plural } from "../kit/words.js";
import { FLOOR_SIDE, FLOORS } from "../limits.js";
import { lineUpField } from "./beasts.js";
import { choiceField, nameField, record, selectField } from "./fields.js";
import { openForm, removal } from "./form.js";
import { addButton, button, facts, fold, heading, list } from "./parts.js";
import { backgroundField, REPEATS, SHARINGS, wordField } from "./pickers.js";
import { rewardField } from "./reward.js";
import { testFight } from "./test-fight.js";

/** @import {Room, Temple} from "../types.js" */
/** @import {Desk, Section} from "./desk.js" */
/** @typedef {Pick<Room, "floor" | "x" | "y">} Place */

const FLOOR_NUMBERS = Array.from({ length: FLOORS }, (_, index) => index + 1);
const SIDE = Array.from({ length: FLOOR_SIDE }, (_, index) => index);

/** With a longer line in a name, a floor's rooms are numbered, and named in a key below it. */
const LINE_LETTERS = 7;

/** The floor that each temple shows, which outlasts a redraw. @type {Map<number, number>} */
const shownFloors = new Map();

/** @param {Place} place */
const isAt = (place) => (/** @type {Place} */ room) =>
  room.floor === place.floor && room.x === place.x && room.y === place.y;

/** @param {Desk} desk @param {Temple} [saved] */
function editTemple(desk, saved) {
  const fields = {
    name: nameField("Name", saved?.name ?? "", { placeholder: "Such as Temple of Saturday" }),
    repeat: wordField("How often its rooms can be cleared", saved?.repeat ?? "weekly", REPEATS),
    sharing: wordField("Who clears a room", saved?.sharing ?? "each", SHARINGS),
  };
  const read = record("temple.", fields);
  const was = saved && { ...saved };
  openForm(
    desk,
    {
      title: saved ? "Edit temple" : "New temple",
      originals: { temple: was },
      save: async (send) => send({ action: "save_temple", temple: { ...was, ...read() }, was }),
      remove: saved && removal("temple", saved, "All its rooms go with it. Their beasts stay."),
    },
    Object.values(fields),
  );
}

/** @param {Desk} desk @param {number} temple @param {Place} place @param {Room} [saved] */
function editRoom(desk, temple, place, saved) {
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
  const read = record("room.", { name, beasts, background, reward, ...spot });
  const body = h(
    "div",
    { class: "stack" },
    name,
    beasts,
    reward,
    background,
    fold("Move this room", h("p", { class: "hint" }, "Whoever has cleared it keeps that."), move),
  );

  const was = saved && { ...saved };

  /** @param {import("./form.js").Send} send */
  async function save(send) {
    const room = { ...read(), id: saved?.id };
    await send({ action: "save_room", temple, room, was });
    return room;
  }

  /** @param {Place & {id?: string}} sent */
  function test(sent) {
    const rooms = desk.view.temples.find(({ id }) => id === temple)?.rooms ?? [];
    const room = rooms.find(({ id }) => id === sent.id) ?? rooms.find(isAt(sent));
    if (!room) return;
    editRoom(desk, temple, room, room);
    testFight(desk, room.beasts, room.background);
  }

  const remove = saved && {
    label: "Remove this room",
    title: `Remove “${saved.name}”?`,
    text: "Its beasts stay.",
    work: () => act({ action: "remove_room", temple, room: saved.id }),
  };
  openForm(
    desk,
    {
      title: saved ? "Edit room" : "New room",
      life,
      originals: { room: was },
      save,
      test,
      remove,
      onDiscard: beasts.discard,
    },
    body,
  );
}

/** @param {Desk} desk @param {Temple} temple @param {Place} place @param {(room: Room) => string | number} label */
function cell(desk, temple, place, label) {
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
    room ? h("span", null, label(room)) : icon("plus"),
  );
}

const builtMark = () => [
  h("span", { "aria-hidden": true }, " •"),
  h("span", { class: "visually-hidden" }, " has rooms"),
];

/** @param {Desk} desk @param {Temple} temple */
function templeCard(desk, temple) {
  const shown = shownFloors.get(temple.id) ?? 1;
  const floors = choiceField(
    "Floor",
    shown,
    FLOOR_NUMBERS.map((floor) => [
      floor,
      h("span", null, floor, temple.rooms.some((room) => room.floor === floor) && builtMark()),
    ]),
  );
  // The first drawing's field stays on the page, and this listener with it.
  floors.addEventListener("input", () => {
    shownFloors.set(temple.id, floors.read());
    desk.redraw();
  });
  const rooms = temple.rooms
    .filter(({ floor }) => floor === shown)
    .sort((one, other) => one.y - other.y || one.x - other.x);
  const isNamed = rooms.every(({ name }) => fitsTwoLines(name, LINE_LETTERS));
  const label = (/** @type {Room} */ room) => (isNamed ? room.name : rooms.indexOf(room) + 1);
  const grid = h(
    "div",
    { class: "gm-grid", role: "group", "aria-label": `Rooms on floor ${shown}` },
    SIDE.map((y) => SIDE.map((x) => cell(desk, temple, { floor: shown, x, y }, label))),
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
    !isNamed &&
      h(
        "ol",
        { class: "gm-key", "aria-label": "Key to the floor" },
        rooms.map(({ name }) => h("li", null, name)),
      ),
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
