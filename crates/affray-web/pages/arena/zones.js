// The layer of the board that shows ranges and blasts. Their shapes are the engine's, so each is asked for.

import { ApiError } from "../api.js";
import { fill, svg } from "../kit/dom.js";
import { useCommand } from "./choices.js";
import { ring } from "./ground.js";

/** @import {Aim} from "./board.js" */
/** @import {Match} from "./match.js" */
/** @import {Reach, Run, Zone} from "./types.js" */

const MOST_RANGES = 6;

/** @param {Run[]} runs */
const inside = (runs) =>
  runs.map(([y, first, last]) => `M${first - 0.5} ${y - 0.5}H${last + 0.5}v1H${first - 0.5}z`).join("");

/** The edges that have the zone on one side only. @param {Run[]} runs */
function outline(runs) {
  /** By the line above each row, where the runs on either side of it begin and end. @type {number[][]} */
  const ends = [];
  for (const [y, first, last] of runs) {
    for (const line of [y, y + 1]) {
      ends[line] ??= [];
      ends[line].push(first - 0.5, last + 0.5);
    }
  }
  const across = ends.flatMap((xs, line) =>
    xs
      .sort((a, b) => a - b)
      .flatMap((x, index) => (index % 2 && x > xs[index - 1] ? `M${xs[index - 1]} ${line - 0.5}H${x}` : [])),
  );
  const down = runs.map(([y, first, last]) => `M${first - 0.5} ${y - 0.5}v1M${last + 0.5} ${y - 0.5}v1`);
  return across.concat(down).join("");
}

/** @param {string} kind @param {Zone | null} zone */
function drawZone(kind, zone) {
  if (!zone) return [];
  const { origins, distances, runs } = zone;
  if (!runs) return origins.map((origin) => ring(kind, origin, distances[1], distances[0]));
  return [
    svg("path", { class: `arena-${kind} is-inside`, d: inside(runs) }),
    svg("path", { class: `arena-${kind} is-outline`, d: outline(runs) }),
  ];
}

export class Zones {
  element = svg("svg", { class: "arena-zones", "aria-hidden": true });
  /** @type {{key: string, request: object | undefined, isAimed: boolean}} */
  #wanted = { key: "", request: undefined, isAimed: false };
  #isAsking = false;

  /** Asks one question at a time, however fast the aim moves. @param {Match} match @param {Aim} aim */
  async draw(match, { option, targets = [], point }) {
    const [legal, { step }] = [match.menu, match.scene];
    const ranged = () => legal?.skills.filter(({ range }) => range).slice(0, MOST_RANGES) ?? [];
    const commands = (option ? [option] : ranged()).map((one) => useCommand(legal?.actor ?? "", one, targets));
    // While a move is weighed, the ranges are those from where it would end.
    const request = commands.length > 0 ? { op: "reach", commands, from: point, step } : undefined;
    const key = JSON.stringify([match.mark, request, Boolean(option)]);
    if (key === this.#wanted.key) return;
    this.#wanted = { key, request, isAimed: Boolean(option) };
    if (this.#isAsking) return;
    this.#isAsking = true;
    for (let asked; asked !== this.#wanted; ) {
      asked = this.#wanted;
      const reaches = asked.request ? await this.#ask(match, asked.request) : [];
      const kind = asked.isAimed ? "range is-aimed" : "range";
      fill(
        this.element,
        reaches.map(({ range, blast }) => [drawZone(kind, range), asked.isAimed && drawZone("blast", blast)]),
      );
    }
    this.#isAsking = false;
  }

  /** Nothing is reached from a place where nobody can stand. @param {Match} match @param {object} request @returns {Promise<Reach[]>} */
  #ask(match, request) {
    return match.ask(request).catch((error) => {
      if (!(error instanceof ApiError)) throw error;
      return [];
    });
  }
}
