// The game that is open: its engines, its edits and the answers so far. It outlasts the pages that show it.

import { ApiError, notFound } from "../api.js";
import { getPack } from "../arena/server.js";
import { toast } from "../kit/dialog.js";
import { findCopy, onCopiedElsewhere } from "./copies.js";
import { Edits } from "./edits.js";
import { Engine, partsOf } from "./engine.js";

/** @import {Answer, Game, Place, Progress, Study} from "./types.js" */

const MOST_ANSWERS = 24;

/** @type {Bench | null} */
let open = null;

/** @param {string} id */
export async function openBench(id) {
  if (open?.game.id === id && !open.error) return open;
  closeBench();
  const game = partsOf(id).kind === "copy" ? await findCopy(id) : { id };
  if (!game) throw notFound("This browser has no copy of that game. Open its folder again.");
  const bench = new Bench(game);
  await bench.load();
  closeBench();
  open = bench;
  return bench;
}

/** So that the next page reads the game afresh. */
export function closeBench() {
  open?.close();
  open = null;
}

addEventListener("pagehide", closeBench);
onCopiedElsewhere((id) => {
  const bench = open;
  if (bench?.game.id !== id) return;
  closeBench();
  bench.dispatchEvent(new Event("replaced"));
});

/** It sends `edit` when its edits have changed, and `replaced` when another tab has opened its files again. */
export class Bench extends EventTarget {
  #life = new AbortController();
  #slow;
  /** By request. @type {Map<string, Answer>} */
  #answers = new Map();
  /** Of each number that has been edited. `null` is one that the game no longer has. @type {Map<string, Place | null>} */
  places = new Map();
  /** Why it does not load. @type {ApiError | undefined} */
  error;
  /** Of a game on the server's disk. @type {string | undefined} */
  revision;
  /** Undo, or a click that leaves a number's box, can come before that number has been checked. @type {Promise<unknown>} */
  latestEdit = Promise.resolve();

  /** @param {Game} game */
  constructor(game) {
    super();
    this.game = game;
    /** For what a hand is waiting on, so that it never stands behind long work. */
    this.quick = new Engine(game);
    this.#slow = new Engine(game);
    const announce = () => this.dispatchEvent(new Event("edit"));
    this.edits = new Edits(game.id, () => this.#findPlaces().then(announce, announce), this.#life.signal);
  }

  async load() {
    const { kind, name } = partsOf(this.game.id);
    // First, so that a save in between is noticed.
    if (kind === "served") this.revision = (await getPack(name, this.#life.signal)).revision;
    try {
      await this.quick.ask({ task: "places", paths: [] });
    } catch (error) {
      if (!(error instanceof ApiError && error.code === "invalid_pack")) throw error;
      this.error = error;
      return;
    }
    await this.#findPlaces();
    const written = Object.fromEntries(
      [...this.places].flatMap(([path, place]) => (place ? [[path, place.value]] : [])),
    );
    const overruled = this.edits.giveWayTo(written).map((path) => this.places.get(path));
    const names = overruled.map((place) => `${place?.entry} ${place?.field} is now ${place?.value}`);
    if (names.length > 0) toast(`The files have changed: ${names.join(", ")}. Undo brings your change back.`);
  }

  async #findPlaces() {
    const paths = Object.keys(this.edits.values).filter((path) => !this.places.has(path));
    const places = paths.length > 0 ? await this.quick.ask({ task: "places", paths }) : [];
    for (const [position, path] of paths.entries()) this.places.set(path, places[position]);
  }

  get info() {
    return this.quick.info;
  }

  get name() {
    return this.info?.name ?? partsOf(this.game.id).name;
  }

  /** The edits as overrides, but for those of numbers that are gone. @param {Record<string, string>} [more] */
  overrides(more) {
    const values = Object.entries({ ...this.edits.values, ...more });
    return values.filter(([path]) => this.places.get(path) !== null).map(([path, value]) => `${path}=${value}`);
  }

  /** Makes an edit, or throws why the game will not take it.
   * @param {string} encounter @param {import("./types.js").WrittenNumber} number @param {string} value
   * @param {object} [gesture] */
  async edit(encounter, { path, value: written }, value, gesture) {
    const set = this.overrides({ [path]: value });
    const made = this.quick
      .ask({ task: "study", question: "check", of: { encounter, set } })
      .then(() => this.edits.set(path, value === written ? null : value, written, gesture));
    this.latestEdit = made.catch(() => {});
    await made;
  }

  /**
   * Long work, on the game as it is edited. The same question is answered only once.
   * @param {string | object} question
   * @param {Study} of
   * @param {{signal: AbortSignal, onProgress: (progress: Progress) => void}} options
   * @returns {Promise<Answer>}
   */
  async study(question, of, options) {
    const request = JSON.stringify({
      task: "study",
      question,
      of: { ...of, set: [...this.overrides(), ...(of.set ?? [])] },
    });
    const answer = this.#answers.get(request) ?? (await this.#slow.ask(request, options));
    this.#answers.delete(request);
    this.#answers.set(request, answer);
    for (const old of [...this.#answers.keys()].slice(0, -MOST_ANSWERS)) this.#answers.delete(old);
    return answer;
  }

  close() {
    this.#life.abort();
    this.quick.close();
    this.#slow.close();
  }
}
