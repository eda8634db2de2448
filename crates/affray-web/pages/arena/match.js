// One fight on the server: its steps so far, and the one of them that is on show.

import { ApiError, notFound } from "../api.js";
import { isSeed, SEED_RULE } from "./address.js";
import { ask, begin, closeFight, startRequest } from "./server.js";

/** @import {Plan} from "./address.js" */
/** @import {Actor, Option, Pack, Progress, Scene, Step} from "./types.js" */

export class Match {
  /** @type {Map<string, Actor>} */
  #actors = new Map();
  /** Whether the address named a fight that the server no longer had. */
  wasLost = false;

  /** @param {Plan} plan @param {Progress} progress All of it. @param {Pack} pack */
  constructor(plan, { steps, scene }, pack) {
    this.plan = plan;
    this.pack = pack;
    /** @type {Step[]} */
    this.steps = steps;
    /** After the last step. */
    this.latest = scene;
    /** The one on show. */
    this.scene = scene;
    this.#show(scene);
  }

  /** Finds the plan's fight, or else starts it. @param {Plan} plan */
  static async open(plan) {
    const { fight, pack, encounter, seed = "" } = plan;
    if (fight) {
      try {
        return await Match.#of(plan, await ask(fight, { op: "log" }));
      } catch (error) {
        if (!(error instanceof ApiError && error.code === "fight_gone" && pack)) throw error;
      }
    }
    if (!pack || !encounter) throw notFound("This address names no fight.");
    if (!isSeed(seed)) throw new ApiError(400, { code: "invalid", message: SEED_RULE });
    const match = await Match.#begin(plan, startRequest(encounter, seed));
    match.wasLost = Boolean(fight);
    return match;
  }

  /** @param {Plan} plan @param {object} request */
  static async #begin(plan, request) {
    const { fight, revision, progress } = await begin(plan.pack, request);
    return Match.#of({ ...plan, fight, revision: revision ?? "", step: "" }, progress);
  }

  /** @param {Plan} plan @param {Progress} progress */
  static async #of(plan, progress) {
    return new Match(plan, progress, await ask(plan.fight ?? "", { op: "pack" }));
  }

  /** The same seed and commands on the pack as it is now. This one is closed once that has worked. */
  async rerun() {
    const next = await Match.#begin(this.plan, { op: "rerun", save: await this.replay() });
    await closeFight(this.plan.fight ?? "");
    return next;
  }

  /** @param {object} request */
  ask(request) {
    return ask(this.plan.fight ?? "", request);
  }

  /** @returns {Promise<string>} */
  async replay() {
    return (await this.ask({ op: "save", what: "replay" })).save;
  }

  /** Sends a request that changes the fight, and shows where that leads. @param {object} request */
  async change(request) {
    /** @type {Progress} */
    let { steps, scene } = await this.ask(request);
    const known = scene.step + 1 - steps.length;
    // Another tab, or a request whose answer was lost, has been at the fight.
    if (steps.length ? known !== this.steps.length : known > this.steps.length) {
      ({ steps, scene } = await this.ask({ op: "log" }));
    }
    this.steps = this.steps.slice(0, scene.step + 1 - steps.length).concat(steps);
    this.latest = scene;
    this.#show(scene);
  }

  /** @param {number} step Held to those that there are. */
  async seek(step) {
    const isPast = step < this.latest.step;
    this.#show(isPast ? (await this.ask({ op: "review", step: Math.max(0, step) })).scene : this.latest);
  }

  /** @param {Scene} scene */
  #show(scene) {
    this.scene = scene;
    this.#actors = new Map(scene.battle?.actors.map((actor) => [actor.id, actor]));
  }

  get isAtLatest() {
    return this.scene.step === this.latest.step;
  }

  /** @param {string | null | undefined} id */
  actor(id) {
    return this.#actors.get(id ?? "");
  }

  /** @param {string} id */
  nameOf(id) {
    return this.actor(id)?.name ?? id;
  }

  /** @param {string | undefined} team */
  positionOf(team) {
    return this.scene.battle?.teams.findIndex(({ id }) => id === team) ?? 0;
  }

  /** Whether a person decides for this actor. @param {string | undefined} id */
  isPlayed(id) {
    return this.plan.play.includes(this.actor(id)?.team ?? "");
  }

  /** `player`, or the name of an AI. @param {string} team */
  deciderOf(team) {
    return this.plan.play.includes(team) ? "player" : (this.plan.ai?.get(team) ?? "rules");
  }

  /** @param {string} team @param {string} decider */
  handOver(team, decider) {
    const { plan } = this;
    plan.play = [...plan.play.filter((id) => id !== team), ...(decider === "player" ? [team] : [])];
    plan.ai ??= new Map();
    if (decider === "player" || decider === "rules") plan.ai.delete(team);
    else plan.ai.set(team, decider);
  }

  /** Has each team's AI go on, and notes which of them took each step. @param {object} fields Of the `ai` request. */
  async askAi(fields) {
    // An address, or a pack before its last save, may name a team that the battle does not have.
    const ai = [...(this.plan.ai ?? [])].filter(([team]) => this.positionOf(team) >= 0);
    const first = this.steps.length;
    await this.change({ op: "ai", ai: Object.fromEntries(ai), ...fields });
    for (const step of this.steps.slice(first))
      step.ai = this.plan.ai?.get(this.actor(step.command?.actor)?.team ?? "");
  }

  /** A skill or an item as its pack has it. @param {string} id @param {boolean} isItem */
  written(id, isItem) {
    const table = (isItem ? this.pack.items : this.pack.skills) ?? {};
    return { name: id, ...(Object.hasOwn(table, id) && table[id]) };
  }

  /** @param {Option} option */
  writtenOption(option) {
    return this.written(option.skill, option.count !== undefined);
  }
}
