// The protocol's figures and ids, in words for people.

import { capitalised, plural } from "../kit/words.js";
import { resourceName } from "./holdings.js";

/** @import {Match} from "./match.js" */
/** @import {Aura, Command, Intent, KnownSkill, Objective, Odds, Option, Pack, Spread, WrittenSkill} from "./types.js" */

/** At most two decimals. @param {number} value */
export const figure = (value) => String(Number(value.toFixed(2)));

/** @param {number} ms */
export const seconds = (ms) => `${(Math.max(0, ms) / 1000).toFixed(1)} s`;

/** It never rounds to a certainty. @param {number} chance */
function percent(chance) {
  const whole = Math.round(chance * 100);
  if (whole === 0 && chance > 1e-9) return "<1%";
  return whole === 100 && chance < 1 - 1e-9 ? ">99%" : `${whole}%`;
}

/** @param {Spread} spread */
const span = ({ min, max }) => (min === max ? `${min}` : `${min}–${max}`);

/** @param {(string | false | number | null | undefined)[]} parts */
export const listed = (parts) => parts.filter(Boolean).join(" · ");

/** @param {Odds} odds @param {Match} match */
export function oddsInWords(odds, match) {
  const { damage, healing, hit_chance, crit_chance, down_chance, capture_chance } = odds;
  const about = odds.exact ? "" : "about ";
  return listed([
    damage && `${about}${span(damage)} damage`,
    healing && `heals ${about}${span(healing)}`,
    (damage || hit_chance < 1) && `${percent(hit_chance)} to hit`,
    crit_chance && `${percent(crit_chance)} critical`,
    down_chance && `${percent(down_chance)} to down`,
    capture_chance && `${percent(capture_chance)} to capture`,
    ...odds.statuses.map(({ status, chance }) => `${match.pack.statuses?.[status]?.name ?? status} ${percent(chance)}`),
  ]);
}

/** What a skill costs and has left. Only its line in a menu, `option`, knows what a cost comes to.
 * @param {Pack} pack @param {WrittenSkill} written @param {KnownSkill} [known] @param {Option} [option] */
export const skillFacts = (pack, written, known, option) =>
  listed([
    ...Object.entries((option ?? written).cost ?? {}).map(([id, amount]) =>
      typeof amount === "number" ? `${amount} ${resourceName(id, pack)}` : `${resourceName(id, pack)} by ${amount}`,
    ),
    known?.max_pp && `${known.pp}/${known.max_pp} PP`,
    known?.charge && `charge ${figure(known.charge)}`,
    written.blast && `blast ${figure(written.blast.radius)}`,
  ]);

/** @param {import("../api.js").ApiError} error */
export const refusalInWords = ({ text, message }) => capitalised(text ?? message);

/** @param {Objective} objective @param {Match} match */
export function objectiveInWords({ down, survive, reach, actor }, match) {
  if (down) return `Defeat ${match.nameOf(down)}`;
  if (survive) return `Hold out for ${plural(survive, "round")}`;
  return `${actor ? `Bring ${match.nameOf(actor)} to` : "Reach"} ${reach?.at?.join(", ")}`;
}

/** @param {Command & Record<string, any>} command @param {Match} match */
export function commandInWords({ command, actor = "", skill, item, target, targets = [], to, with: other }, match) {
  const aims = [target ?? [], targets].flat().map((id) => match.nameOf(id));
  const aim = aims.length > 0 ? ` on ${aims.join(", ")}` : "";
  if (skill || item) return `use ${match.written(item ?? skill, Boolean(item)).name}${aim}`;
  if (command === "move") return `move to ${to.map(figure).join(", ")}`;
  if (command === "swap") return `bring in ${match.nameOf(other)}`;
  if (command === "capture") return `try to capture ${aims[0]}`;
  if (command === "activate") return `have ${match.nameOf(actor)} go next`;
  return command === "pass" ? "pass" : "do as the ordinary AI would";
}

/** @param {Intent} intent @param {Match} match */
export function intentInWords({ action, skill, target }, match) {
  const deed = skill?.name ?? capitalised(action.replaceAll("_", " "));
  return target ? `${deed} → ${match.nameOf(target)}` : deed;
}

/** @param {Aura} aura */
export function auraFacts({ within, reaches_allies, reaches_enemies }) {
  const whom = [reaches_allies && "allies", reaches_enemies && "enemies"].filter(Boolean).join(" and ");
  return listed([whom, within === null ? "everywhere" : `within ${figure(within)}`]);
}

/** @type {Record<string, string>} */
export const PLACES = { downed: "Down", benched: "Bench", captured: "Captured", left: "Left", fled: "Fled" };
