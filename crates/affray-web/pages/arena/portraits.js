// Pictures for actors that nobody has drawn: the kit's own where one fits, and otherwise a critter made from the id.

import { face } from "../kit/art/face.js";
import { bothSides, disc, fluff, limb, moving, oval, palette, shape, star, sticker, WHITE } from "../kit/art/pen.js";
import { drawBeast, LOOKS } from "../kit/beasts.js";
import { CLASSES, drawHero } from "../kit/heroes.js";

/** @import {Actor, Battle, Pack} from "./types.js" */
/** @typedef {(paints: ReturnType<typeof palette>) => SVGElement} Part */

const TEAM_HUES = [208, 4, 138, 44, 276, 178, 324, 84];

/** @param {number} position Of a team. */
const teamHue = (position) => TEAM_HUES[position] ?? (position * 137) % 360;

/** @param {number} position Of a team. */
export const teamStyle = (position) => ({ "--team": teamHue(position) });

/** FNV-1a. @param {string} text */
export const hash = (text) =>
  [...text].reduce((sum, letter) => Math.imul(sum ^ letter.charCodeAt(0), 16_777_619), 2_166_136_261) >>> 4;

/** @type {Part[]} */
const BODIES = [
  ({ main }) => oval(100, 118, 62, 60, main),
  ({ main }) => shape(fluff(100, 118, 58, 56, 13), main),
  ({ main }) => shape("M100 52c36 0 48 40 62 88 8 30-18 38-62 38s-70-8-62-38c14-48 26-88 62-88z", main),
  ({ main }) => shape("M66 58h68q24 0 26 26v68q0 26-26 26H66q-26 0-26-26V84q2-26 26-26z", main),
  ({ main }) => shape(star(100, 116, 72, 59, 14), main),
];

/** The left one of a pair. @type {Part[]} */
const CRESTS = [
  () => shape("M62 80C42 62 44 38 52 24c6 20 18 32 34 38z", WHITE),
  ({ dark }) => disc(60, 62, 22, dark),
  ({ accent }) => moving("sway", 84, 66, limb("M84 66Q82 40 66 30", accent, 4), disc(64, 28, 9, accent)),
  ({ dark }) => shape("M48 96L40 34l50 30z", dark),
  ({ accent }) => moving("wag", 52, 110, shape("M52 124L10 110l12-14L8 70q34-4 52 26z", accent)),
  ({ third }) => shape("M100 66V22L86 48 72 32l-4 42z", third),
];

/** @param {string} name The same name always gives the same critter. @param {number} [hue] */
export function drawCritter(name, hue = hash(name) % 360) {
  const id = hash(name);
  const paints = palette(hue);
  const { eyes, marks, mouth } = face(id % 60, paints.dark);
  return sticker(
    "beast",
    moving(
      "breathe",
      100,
      188,
      bothSides(() => [
        CRESTS[(id >> 6) % CRESTS.length](paints),
        oval(74, 178, 19, 10, paints.dark),
        limb("M48 130q-18 4-22 20", paints.main, 10),
      ]),
      BODIES[(id >> 10) % BODIES.length](paints),
      oval(100, 148, 34, 22, paints.light, 0),
      marks(100, 104),
      eyes(100, 104),
      mouth(100, 133, 0.9),
    ),
  );
}

/** The class that looks most like what it does. @param {Actor} actor @param {Battle} battle @param {Pack} pack */
function calling(actor, battle, pack) {
  const skills = actor.skills.map(({ id }) => pack.skills?.[id] ?? {});
  const kinds = skills.flatMap((skill) => [skill, ...(skill.effects ?? [])]).map(({ effect }) => effect);
  if (kinds.includes("heal")) return "healer";
  if (kinds.includes("magical")) return "mage";
  if (skills.some((skill) => skill.range?.min)) return "ranger";
  const team = battle.actors.filter((other) => other.team === actor.team);
  const isSturdy = team.filter((other) => other.max_hp > actor.max_hp).length < team.length / 3;
  return isSturdy ? "knight" : ["thief", "ninja"][hash(actor.species) % 2];
}

/** In about its team's colour. @param {Actor} actor @param {Battle} battle @param {Pack} pack */
export function portrait(actor, battle, pack) {
  const position = battle.teams.findIndex((team) => team.id === actor.team);
  const hue = teamHue(position) + (hash(actor.species) % 5) * 11 - 22;
  const words = `${actor.icon ?? ""} ${actor.species}`.toLowerCase().split(/[^a-z]+/);
  const named = words.find((word) => CLASSES.includes(word) || LOOKS.includes(word)) ?? "";
  if (CLASSES.includes(named)) return drawHero({ class: named, hue });
  if (named) return drawBeast({ id: hash(actor.species) % 60, look: named, hue });
  // Where creatures are captured, the player's own are creatures too.
  const isCreature = actor.types.length > 0 && Object.values(pack.actors ?? {}).some((kind) => kind.capture_rate);
  const isHero = battle.teams[position].control === "player" && !isCreature;
  return isHero ? drawHero({ class: calling(actor, battle, pack), hue }) : drawCritter(actor.species, hue);
}
