// One fight: its steps so far, and the one of them that is on show.

import { ApiError, notFound } from "../api.js";
import { isSeed, SEED_RULE } from "./address.js";
import { beatsOf } from "./beats.js";
import * as server from "./server.js";

/** @import {Plan} from "./address.js" */
/** @import {Actor, Battle, Legal, Option, Pack, Progress, Scene, Standing, Step} from "./types.js" */

/** @typedef {Pick<typeof server, "start" | "ask" | "askAt" | "attend" | "leave">} Host Who holds a fight. */

/** What each team of `before` is called in `after`. One that is gone is where its first member is, or else the new
 * team in its position. @param {Battle} before @param {Battle} after */
function renamedTeams(before, after) {
  const isIn = (/** @type {Battle} */ battle, /** @type {string} */ id) => battle.teams.some((team) => team.id === id);
  const renamed = before.teams.map(({ id }, position) => {
    const member = before.actors.find((actor) => actor.team === id);
    const heirs = [after.actors.find((actor) => actor.id === member?.id)?.team, after.teams[position]?.id];
    return /** @type {const} */ ([id, isIn(after, id) ? id : heirs.find((heir) => heir && !isIn(before, heir))]);
  });
  return new Map(renamed);
}

/** The teams that Play gives a person. @param {import("./types.js").TeamInfo[]} teams */
export function playersTeams(teams) {
  const players = teams.filter((team) => team.control === "player");
  return (players.length ? players : teams.slice(0, 1)).map((team) => team.id);
}

export class Match {
  /** Each with its position among them. @type {Map<string, [Actor, number]>} */
  #actors = new Map();
  #standing;
  /** Another actor's, in place of the awaited one's. @type {Legal | null} */
  #otherMenu = null;
  /** Whether the address named a fight that the server no longer had. */
  wasLost = false;

  /** @param {Host} host @param {Plan} plan @param {number} page What the server knows this page by. @param {Standing} standing
   * @param {Progress} progress All of it. @param {Pack} pack */
  constructor(host, plan, page, standing, { steps, scene, divergence }, pack) {
    this.host = host;
    this.plan = plan;
    this.page = page;
    this.#standing = standing;
    this.pack = pack;
    /** Why a replay is shown as recorded. */
    this.divergence = divergence;
    /** @type {Step[]} */
    this.steps = steps;
    /** After the last step. */
    this.latest = scene;
    /** The one on show. */
    this.scene = scene;
    this.show(scene);
    // An address may name a team by what it was called before.
    const teams = scene.battle?.teams ?? [];
    const known = plan.play.filter((id) => this.positionOf(id) >= 0);
    if (known.length < plan.play.length) plan.play = [...new Set([...known, ...playersTeams(teams)])];
  }

  /** Finds the plan's fight, or else starts it. @param {Plan} plan */
  static async open(plan) {
    const { fight, pack, game, encounter, route, seed = "" } = plan;
    const host = game ? await import("../workbench/fights.js") : server;
    if (fight) {
      try {
        return await Match.#of(host, plan);
      } catch (error) {
        if (!(error instanceof ApiError && error.code === "fight_gone" && (pack || game))) throw error;
      }
    }
    if (!(pack || game) || !(encounter || route)) throw notFound("This address names no fight.");
    if (!isSeed(seed)) throw new ApiError(400, { code: "invalid", message: SEED_RULE });
    const begun = await host.start(plan);
    const match = await Match.#of(host, { ...plan, fight: begun.fight, step: route ? plan.step : "" }, begun.progress);
    match.wasLost = Boolean(fight && pack);
    return match;
  }

  /** @param {Host} host @param {Plan} plan @param {Progress} [progress] */
  static async #of(host, plan, progress) {
    const [fight, page] = [plan.fight ?? "", Math.floor(Math.random() * 2 ** 48)];
    const standing = await host.attend(fight, page);
    const all = progress ?? (await host.ask(fight, { op: "log" }));
    return new Match(host, plan, page, standing, all, await host.ask(fight, { op: "pack" }));
  }

  /** It differs whenever the fight does. */
  get mark() {
    return this.#standing.mark;
  }

  /** Of the pack that it runs on. A built-in pack has none, since it never changes. */
  get revision() {
    return this.#standing.revision;
  }

  /** How many later steps the pack now refuses. The server keeps them until the fight is played on. */
  get stepsKept() {
    return this.#standing.steps_kept;
  }

  /** Takes in what another tab, a saved pack or a request whose answer was lost has made of the fight. */
  async catchUp() {
    // First, so that a change in between is noticed next time.
    const standing = await this.host.attend(this.plan.fight ?? "", this.page);
    if (standing.mark === this.mark) return;
    /** @type {Progress} */
    const { steps, scene } = await this.ask({ op: "log" });
    if (standing.revision !== this.revision) this.pack = await this.ask({ op: "pack" });
    if (this.latest.battle && scene.battle) this.#rename(renamedTeams(this.latest.battle, scene.battle));
    const shown = this.isAtLatest ? Infinity : this.scene.step;
    [this.#standing, this.steps, this.latest] = [standing, steps, scene];
    this.show(scene);
    await this.seek(shown);
  }

  /** @param {Map<string, string | undefined>} names */
  #rename(names) {
    const { plan } = this;
    plan.play = plan.play.map((team) => names.get(team) ?? team);
    plan.ai = new Map([...(plan.ai ?? [])].map(([team, ai]) => [names.get(team) ?? team, ai]));
  }

  /** @param {object} request */
  ask(request) {
    return this.host.ask(this.plan.fight ?? "", request);
  }

  /** @returns {Promise<string>} */
  async replay() {
    return (await this.ask({ op: "save", what: "replay" })).save;
  }

  /** Sends a request that changes the fight, and shows where that leads. @param {object} request */
  async change(request) {
    const { standing, progress } = await this.host.askAt(this.plan.fight ?? "", this.mark, request);
    const { steps, scene } = progress;
    this.#standing = standing;
    this.steps = this.steps.slice(0, scene.step + 1 - steps.length).concat(steps);
    this.latest = scene;
    this.show(scene);
  }

  /** @param {number} step Held to those that there are. */
  async seek(step) {
    const isPast = step < this.latest.step;
    this.show(isPast ? (await this.ask({ op: "review", step: Math.max(0, step) })).scene : this.latest);
  }

  /** @param {Scene} scene */
  show(scene) {
    this.scene = scene;
    this.#otherMenu = null;
    this.#actors = new Map(scene.battle?.actors.map((actor, position) => [actor.id, [actor, position]]));
  }

  /** The one on show. */
  get menu() {
    return this.#otherMenu ?? this.scene.legal;
  }

  /** The played actors who have a menu now, the awaited one included. */
  get playedWithMenus() {
    const { legal } = this.scene;
    return legal ? [legal.actor, ...legal.others].filter((id) => this.isPlayed(id)).sort(this.byCard) : [];
  }

  /** @param {string} actor */
  async openMenuOf(actor) {
    this.#otherMenu = actor === this.scene.legal?.actor ? null : await this.ask({ op: "legal_actions", actor });
  }

  /** Those that brought the scene about. Of a whole round, its last turn's. */
  get eventsOnShow() {
    return this.scene.beat?.events ?? beatsOf(this.steps[this.scene.step].events).at(-1) ?? [];
  }

  /** Whether a person plays against this actor, whose choice is yet to be carried out or shown. @param {string} [id] */
  hasHiddenChoice(id) {
    const actor = this.latest.battle?.actors.find((one) => one.id === id);
    const isLast = !this.steps.slice(this.scene.step + 1).some(({ command }) => command?.actor === id);
    return Boolean(actor?.has_chosen && !actor.intent && isLast && this.plan.play.length > 0 && !this.isPlayed(id));
  }

  get isAtLatest() {
    return this.scene.step === this.latest.step;
  }

  /** @param {string | null | undefined} id */
  actor(id) {
    return this.#actors.get(id ?? "")?.[0];
  }

  /** Compares two actors by the order of their cards, in which copies count up. The engine lists them by turn, where
   * ties go by id and `rat#10` comes before `rat#2`. @type {(one: string, other: string) => number} */
  byCard = (one, other) => (this.#actors.get(one)?.[1] ?? 0) - (this.#actors.get(other)?.[1] ?? 0);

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
