// The menu's pages for aiming a skill or an item, with its forecasts, and for choosing where to move.

import { ApiError } from "../api.js";
import { fill, h } from "../kit/dom.js";
import { choice, choices, useCommand } from "./choices.js";
import { figure, listed, oddsInWords, refusalInWords } from "./words.js";

/** @import {Aim} from "./board.js" */
/** @import {Sheet} from "./choices.js" */
/** @import {Director} from "./director.js" */
/** @import {Match} from "./match.js" */
/** @import {Command, Legal, Odds, Option, Point} from "./types.js" */

/** The rest are forecast when they are pointed at. */
const FORECAST_AT_ONCE = 12;
const MOST_ODDS = 12;
/** How far an arrow key moves on a plane, as a share of the movement left. */
const NUDGE = 1 / 8;

/** Fills notes with forecasts, one at a time and the latest wish first. @param {Match} match @param {AbortSignal} signal */
function forecaster(match, signal) {
  /** @type {[HTMLElement, Command][]} */
  const wanted = [];
  let isAsking = false;

  /** @param {Command} command */
  async function tell(command) {
    try {
      /** @type {{targets: Odds[]}} */
      const { targets } = await match.ask({ op: "forecast", command });
      const isPlain = targets.length === 1 && targets[0].target === command.target;
      targets.sort((one, other) => match.byCard(one.target, other.target));
      const lines = targets.slice(0, MOST_ODDS).map((odds) => {
        const words = oddsInWords(odds, match);
        return isPlain ? words : `${match.nameOf(odds.target)}${words && `: ${words}`}`;
      });
      return targets.length > MOST_ODDS ? [...lines, `and ${targets.length - MOST_ODDS} more`] : lines;
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      return [refusalInWords(error)];
    }
  }

  return async (/** @type {HTMLElement} */ note, /** @type {Command} */ command) => {
    if (note.dataset.isTold) return;
    wanted.push([note, command]);
    if (isAsking) return;
    isAsking = true;
    // Until the caller has listed all that it wants.
    await null;
    for (let next = wanted.pop(); next && !signal.aborted; next = wanted.pop()) {
      if (next[0].dataset.isTold) continue;
      next[0].dataset.isTold = "true";
      fill(
        next[0],
        (await tell(next[1])).map((line) => h("span", { class: "arena-odds" }, line)),
      );
    }
    isAsking = false;
  };
}

/**
 * @param {Director} director
 * @param {Legal} legal
 * @param {Option} option
 * @param {(aim: Aim) => void} setAim
 * @param {AbortSignal} signal Aborts when the page is left.
 * @returns {Sheet}
 */
export function aimSheet(director, { actor }, option, setAim, signal) {
  const { match } = director;
  const { name, description } = match.writtenOption(option);
  const forecast = forecaster(match, signal);
  const about = description && h("p", { class: "hint" }, description);
  const command = (/** @type {string[]} */ named) => useCommand(actor, option, named);

  if (!option.needs_target) {
    const odds = h("p", null, option.charges && "It takes longer than this turn has left, so it only charges.");
    const use = () => director.command(command([]));
    const targets = option.charges ? [] : option.targets;
    if (!option.charges) forecast(odds, command([]));
    const button = choice({ label: `${option.charges ? "Charge" : "Use"} ${name}`, look: "go wide" }, use);
    return { title: name, body: [about, choices(button), odds], aim: { option, targets }, picks: targets, onPick: use };
  }

  const offered = [...option.targets].sort(match.byCard);
  const most = Math.min(option.max_targets, option.targets.length);
  /** @type {Set<string>} */
  const chosen = new Set();
  const notes = new Map(option.targets.map((id) => [id, h("span")]));
  const foresee = (/** @type {string} */ id) => forecast(notes.get(id) ?? h("span"), command([id]));
  const attend = (/** @type {string} */ id) => {
    foresee(id);
    setAim({ option, targets: [...chosen, id] });
  };
  const use = choice(
    { label: `Use ${name}`, look: "go wide" },
    () => chosen.size > 0 && director.command(command([...chosen])),
  );
  /** @param {string} id */
  function pick(id) {
    if (most === 1) return director.command(command([id]));
    if (!chosen.delete(id) && chosen.size < most) chosen.add(id);
    setAim({ option, targets: [...chosen] });
    showChosen();
  }
  function showChosen() {
    for (const [index, id] of offered.entries()) buttons[index].ariaPressed = String(chosen.has(id));
    use.ariaDisabled = String(chosen.size === 0);
  }
  const buttons = offered.map((id) => {
    const target = match.actor(id);
    const label = listed([match.nameOf(id), target && `${target.hp}/${target.max_hp} HP`]);
    return choice({ label, note: notes.get(id), look: "wide", onAttend: () => attend(id) }, () => pick(id));
  });
  if (most > 1) showChosen();
  offered.slice(0, FORECAST_AT_ONCE).reverse().forEach(foresee);
  return {
    title: most > 1 ? `${name}: pick up to ${most} targets` : `${name}: pick a target`,
    body: [about, choices(buttons, most > 1 && use)],
    aim: { option, targets: [] },
    picks: option.targets,
    onPick: pick,
    onHoverActor: attend,
  };
}

/** Whether the menu offers a move to this point. @param {Match} match @param {Legal} legal @param {Point} point */
export function isWithinReach(match, { actor, tiles, movement_left }, [x, y]) {
  const [fromX, fromY] = match.actor(actor)?.at ?? [0, 0];
  if (match.scene.ground?.map) return tiles.some((tile) => tile[0] === x && tile[1] === y);
  return movement_left > 0 && Math.hypot(x - fromX, y - fromY) <= movement_left;
}

/** On a plane, as far towards a point as the bounds and the movement allow; on a map, the tile itself.
 * @param {Match} match @param {Legal} legal @param {Point} point @returns {Point} */
export function towards(match, { actor, movement_left }, point) {
  const { ground } = match.scene;
  const from = match.actor(actor)?.at ?? point;
  const [x, y] = point.map((value, axis) =>
    ground ? Math.min(ground.max[axis], Math.max(ground.min[axis], value)) : value,
  );
  if (ground?.map) return [x, y];
  const share = Math.min(1, movement_left / Math.hypot(x - from[0], y - from[1]));
  // Cut short and not rounded, so that it never ends a hair too far.
  const along = (/** @type {number} */ start, /** @type {number} */ end) =>
    Number((start + Math.trunc((end - start) * share * 100 + Math.sign(end - start) * 1e-6) / 100).toFixed(4));
  return [along(from[0], x), along(from[1], y)];
}

/** @param {Director} director @param {Legal} legal @param {(aim: Aim) => void} setAim @param {(point: Point) => void} lookAt @returns {Sheet} */
export function moveSheet(director, legal, setAim, lookAt) {
  const { match } = director;
  const isMap = Boolean(match.scene.ground?.map);
  const problem = h("p", { class: "error", role: "alert" });
  const read = () => /** @type {Point} */ (fields.map((field) => field.valueAsNumber));
  const oninput = () => read().every(Number.isFinite) && setAim({ point: read() });
  const fields = (match.actor(legal.actor)?.at ?? []).map((value) =>
    h("input", { type: "number", step: isMap ? 1 : "any", required: true, value, oninput }),
  );
  /** @param {Point} wish */
  function point(wish) {
    const to = towards(match, legal, wish);
    for (const [axis, field] of fields.entries()) field.valueAsNumber = to[axis];
    setAim({ point: to });
  }
  async function go() {
    const command = { command: "move", actor: legal.actor, to: read() };
    try {
      await match.ask({ op: "check", command });
      director.command(command);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      problem.textContent = refusalInWords(error);
    }
  }
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    go();
  };
  const form = h(
    "form",
    { class: "row even arena-point", onsubmit },
    fields.map((field, axis) => h("label", { class: "field" }, "XY"[axis], field)),
    h("button", { class: "button small go arena-option" }, "Go there"),
  );
  return {
    title: `Move up to ${figure(legal.movement_left)}`,
    body: [
      h("p", { class: "hint" }, "Pick a place on the board, or steer with the arrow keys and press Enter."),
      form,
      problem,
    ],
    wantsPoint: true,
    onHover: point,
    onEnter: () => form.reportValidity() && go(),
    onPoint(wish) {
      point(wish);
      go();
    },
    onArrow([across, down]) {
      const [[x, y], by] = [read(), isMap ? 1 : legal.movement_left * NUDGE];
      if (!Number.isFinite(x + y)) return;
      point([x + across * by, y + down * by]);
      lookAt(read());
    },
  };
}
