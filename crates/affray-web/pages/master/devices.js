// Devices: the phones and tablets that may play over the home network.

import { get, post } from "../api.js";
import { openDialog, toast } from "../kit/dialog.js";
import { fill, h, svg } from "../kit/dom.js";
import { drawHero } from "../kit/heroes.js";
import { icon } from "../kit/icons.js";
import { every, formatClock } from "../kit/time.js";
import { nameField, record, selectField } from "./fields.js";
import { openForm } from "./form.js";
import { addButton, card, facts, formatMoment, heading, list } from "./parts.js";

/** @import {Device, Invitation} from "../types.js" */
/** @import {Desk, Section} from "./desk.js" */

/** The blank border that scanners need, in squares. */
const QUIET_ZONE = 4;

/** Tells an open invitation which devices there are now. @type {((devices: Device[]) => void) | null} */
let onDevices = null;

/** @param {string[]} rows */
function drawQr(rows) {
  const side = rows.length + 2 * QUIET_ZONE;
  const squares = rows.flatMap((row, y) =>
    [...row].map((bit, x) => (bit === "1" ? `M${x + QUIET_ZONE} ${y + QUIET_ZONE}h1v1h-1z` : "")),
  );
  return svg(
    "svg",
    { class: "gm-qr", viewBox: `0 0 ${side} ${side}`, role: "img", "aria-label": "QR code of the link" },
    svg("rect", { width: side, height: side, fill: "#fff" }),
    svg("path", { d: squares.join(""), fill: "#000" }),
  );
}

/** @param {Invitation} invitation */
function showInvitation({ id, link, qr, expires_in }) {
  const life = new AbortController();
  const expiry = h("p", { class: "hint", role: "timer" });
  const address = h("textarea", { class: "gm-link", rows: 2, readonly: true, value: link, "aria-label": "Link" });
  address.addEventListener("focus", () => address.select());
  const body = h(
    "div",
    { class: "stack" },
    drawQr(qr),
    expiry,
    h("p", null, "Point the other device's camera here, or open this link on it. It must be on the home Wi-Fi."),
    address,
  );
  const dialog = openDialog({ title: "Scan to join" }, body);
  const endsAt = Date.now() + expires_in * 1000;
  const tick = () => {
    const left = endsAt - Date.now();
    if (left > 0) return fill(expiry, `It works once, and runs out in ${formatClock(left)}.`);
    fill(body, h("p", { role: "alert" }, "This invitation has run out. Close it and make a new one."));
    life.abort();
  };
  tick();
  every(500, tick, life.signal);
  onDevices = (devices) => {
    const joined = devices.find((device) => device.invitation === id);
    if (!joined) return;
    dialog.close();
    toast(`${joined.name} has joined`, "good");
  };
  dialog.addEventListener("close", () => {
    life.abort();
    onDevices = null;
  });
}

/** @param {Desk} desk @param {Device} [device] */
function deviceFields(desk, device) {
  /** @type {[number | null, string][]} */
  const heroes = desk.view.heroes.map((hero) => [hero.id, `Only ${hero.name}`]);
  // Or saving a new name would hand it every hero.
  if (device && device.hero !== null && !desk.hero(device.hero)) heroes.push([device.hero, "Nobody: its hero is gone"]);
  const name = nameField("Name", device?.name ?? "", { placeholder: "Such as Kitchen tablet" });
  const hero = selectField("Who plays on it", device?.hero ?? null, [[null, "Any hero"], ...heroes]);
  return { fields: [name, hero], read: record("", { name, hero }) };
}

/** @param {Desk} desk */
function invite(desk) {
  const { fields, read } = deviceFields(desk);
  openForm(
    desk,
    {
      title: "Invite a device",
      verb: "Show the code",
      save: async () => post("/api/devices/invite", read()),
      onSaved: showInvitation,
    },
    fields,
  );
}

/** @param {Desk} desk @param {Device} device */
function editDevice(desk, device) {
  const { fields, read } = deviceFields(desk, device);
  const remove = {
    label: "Unpair this device",
    yes: "Unpair",
    title: `Unpair “${device.name}”?`,
    text: "It will need a new invitation to play again.",
    work: () => post(`/api/devices/${device.id}/remove`),
  };
  const was = { name: device.name, hero: device.hero };
  const save = async () => post(`/api/devices/${device.id}`, { ...read(), was });
  openForm(desk, { title: "Edit device", originals: { "": was }, save, remove }, fields);
}

/** @param {Desk} desk @param {Device} device */
function deviceCard(desk, device) {
  const hero = desk.hero(device.hero);
  const art = hero ? drawHero(hero) : icon("phone");
  const player = hero
    ? `Only ${hero.name}`
    : device.hero === null
      ? "Any hero"
      : `${device.lost_hero ?? "Its hero"} is gone: pick another`;
  return card(
    { key: device.id, art, title: device.name, onclick: () => editDevice(desk, device) },
    facts(player, `Paired ${formatMoment(device.paired_at)}`),
  );
}

/** @type {Section} */
export const devices = {
  title: "Devices",
  icon: "phone",
  load: (signal) => get("/api/devices", signal),
  draw(desk, _, /** @type {{devices: Device[]}} */ { devices }) {
    const { is_on_network } = desk.session;
    onDevices?.(devices);
    return [
      heading(
        "Devices",
        "A phone or tablet can play once you have invited it.",
        is_on_network && addButton("Invite", () => invite(desk)),
      ),
      !is_on_network &&
        h(
          "p",
          { class: "gm-note" },
          "Only this computer can reach the game now. To let phones join, stop it and start it again with ",
          h("code", null, "affray serve --network"),
          ".",
        ),
      list(
        devices.map((device) => deviceCard(desk, device)),
        "No device is paired yet.",
      ),
    ];
  },
};
