// One command can bring a whole round. Its turns are shown one after another, drawn from their events.

/** @import {Match} from "./match.js" */
/** @import {Actor, BattleEvent, Scene} from "./types.js" */

const DEEDS = ["skill_used", "item_used", "moved", "swapped", "captured", "capture_failed", "fled", "choice_failed"];
/** The turns after these are shown together. */
const MOST_BEATS = 24;

/** @param {BattleEvent[]} turn */
const deedOf = (turn) => {
  const actor = turn.find(({ event }) => event === "turn_started")?.actor;
  return turn.find((one) => DEEDS.includes(one.event) && one.actor === actor && one.cause?.kind !== "trigger");
};

/** A step's events, cut before each turn in which something is done. @param {BattleEvent[]} events */
export function beatsOf(events) {
  /** @type {BattleEvent[][]} */
  const turns = [[]];
  for (const event of events) {
    if (event.event === "turn_started") turns.push([]);
    turns[turns.length - 1].push(event);
  }
  const beats = [turns[0]];
  let hasDeed = turns[0].some(({ event }) => DEEDS.includes(event));
  for (const turn of turns.slice(1)) {
    const isDeed = Boolean(deedOf(turn));
    if (isDeed && hasDeed && beats.length < MOST_BEATS) beats.push([]);
    hasDeed ||= isDeed;
    for (const event of turn) beats[beats.length - 1].push(event);
  }
  return beats;
}

/** HP, shields and places. The rest waits for the step's own scene. @param {Map<string, Actor>} actors
 * @param {BattleEvent} event */
function follow(actors, event) {
  const change = (/** @type {string} */ id, /** @type {Partial<Actor>} */ fields) => {
    const actor = actors.get(id);
    if (actor) actors.set(id, { ...actor, ...fields });
  };
  const { actor, target = actor, hp, max_hp, shield, to } = event;
  if (typeof hp === "number") change(target, max_hp === undefined ? { hp } : { hp, max_hp });
  if (typeof shield === "number") change(target, { shield });
  switch (event.event) {
    case "turn_started":
      return change(actor, { has_chosen: false, intent: null });
    case "moved":
    case "pushed":
      return change(target, { at: to });
    case "downed":
      return change(actor, { hp: 0, place: "downed" });
    case "revived":
      return change(target, { place: "standing" });
    case "swapped":
    case "replaced":
      change(event.with, { place: "standing", at: actors.get(actor)?.at ?? null });
      return change(actor, { place: "benched", at: null });
  }
}

/** @param {BattleEvent | undefined} deed @param {Match} match */
function titleOf(deed, match) {
  if (!deed) return "The round goes on";
  const [name, used] = [match.nameOf(deed.actor), deed.item ?? deed.skill];
  if (deed.event === "choice_failed") return `${name}'s choice fails`;
  return used ? `${name} uses ${match.written(used, Boolean(deed.item)).name}` : `${name} acts`;
}

/** The scenes between `before` and the step on show, one for each of its beats but the last.
 * @param {Scene} before @param {Match} match @returns {Scene[]} */
export function scenesBetween(before, match) {
  const { battle } = before;
  if (!battle) return [];
  const actors = new Map(battle.actors.map((actor) => [actor.id, actor]));
  return beatsOf(match.steps[match.scene.step].events)
    .slice(0, -1)
    .map((events) => {
      for (const event of events) follow(actors, event);
      const deed = deedOf(events) ?? events.find(({ event }) => DEEDS.includes(event));
      const beat = { events, actor: deed?.actor, title: titleOf(deed, match) };
      return { ...before, legal: null, battle: { ...battle, actors: [...actors.values()] }, beat };
    });
}
