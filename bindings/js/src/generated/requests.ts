// Generated from `affray schema --session` by bindings/generate. Do not edit.

import type * as t from "./types.js";

/** A method for each request of the session protocol. */
export abstract class Requests {
  abstract ask(request: object | string): unknown;

  /** Gives the versions and the built-in packs. */
  hello(): t.Hello {
    return this.ask({ op: "hello" }) as t.Hello;
  }

  /** Checks a pack, and makes it the one that games start from. A game that is on keeps its own. */
  loadPack(options: {
    /** The name of a built-in pack. */
    built_in?: string | null;
    /** The text of each file, by its name. */
    files?: { [key: string]: string } | null;
    /** The pack itself. */
    pack?: t.Pack | null;
    /** Overrides, each as `actors.ogre.stats.max_hp=250`. */
    set?: Array<string>;
  } = {}): t.PackInfo {
    return this.ask({ ...options, op: "load_pack" }) as t.PackInfo;
  }

  /** Gives what `load_pack` gave. */
  packInfo(): t.PackInfo {
    return this.ask({ op: "pack_info" }) as t.PackInfo;
  }

  /** Gives the whole pack, as JSON. */
  pack(): t.Pack {
    return this.ask({ op: "pack" }) as t.Pack;
  }

  /** Starts a battle, in the place of whatever is being played. */
  start(encounter: t.EncounterRef, seed: number | bigint, options: {
    /** The host's own id for the battle. */
    battle_id?: string | null;
    /** Whether each step also gives its `changes`, to animate it by. Default: false. */
    changes?: boolean;
  } = {}): t.Progress {
    return this.ask({ ...options, op: "start", encounter, seed }) as t.Progress;
  }

  /** Starts a campaign with the pack's party, in the place of whatever is being played. */
  startCampaign(seed: number | bigint): t.Progress {
    return this.ask({ op: "start_campaign", seed }) as t.Progress;
  }

  /** Gives how things stand. It holds no dice. */
  view(): t.Scene {
    return this.ask({ op: "view" }) as t.Scene;
  }

  /** Gives members of a campaign's party, for a roster that is too large to come with every step. */
  members(options: {
    /** Only these, in this order; one who is not in the party is left out. Default: all, in the order they joined. */
    ids?: Array<string> | null;
    /** How many to skip. Default: 0. */
    from?: number;
    /** The most to give. Default: all. */
    count?: number | null;
  } = {}): Array<t.MemberView> {
    return this.ask({ ...options, op: "members" }) as Array<t.MemberView>;
  }

  /** Gives what an actor may do, and why not the rest; `null` when it has no menu, as once the battle has ended. */
  legalActions(options: {
    /** Default: the awaited one. Its menu lists the `others` who have one. Between a campaign's battles, name a member. */
    actor?: string | null;
  } = {}): t.LegalActions | null {
    return this.ask({ ...options, op: "legal_actions" }) as t.LegalActions | null;
  }

  /** Gives what a member could do between battles besides using skills and items, each as a command. */
  partyActions(actor: string): Array<t.PartyOption> {
    return this.ask({ op: "party_actions", actor }) as Array<t.PartyOption>;
  }

  /** Gives the entries that a campaign has defined at run time. */
  definitions(): t.Definitions {
    return this.ask({ op: "definitions" }) as t.Definitions;
  }

  /** Answers with the error that `command` would get, or with `null`. */
  check(command: t.CampaignCommand): null {
    return this.ask({ op: "check", command }) as null;
  }

  /** Gives the odds of a legal command, target by target. */
  forecast(command: t.Command): t.Forecast {
    return this.ask({ op: "forecast", command }) as t.Forecast;
  }

  /** Gives the ground that each of some skills or items reaches, walls counted. */
  reach(commands: Array<t.Command>, options: {
    /** Where their user would stand. Default: where it does. */
    from?: t.Point | null;
    /** After which step. Default: the latest. */
    step?: number | null;
  } = {}): Array<t.Reach> {
    return this.ask({ ...options, op: "reach", commands }) as Array<t.Reach>;
  }

  /** Gives what the awaited actor's AI would do, and why. */
  explain(): t.Explanation | null {
    return this.ask({ op: "explain" }) as t.Explanation | null;
  }

  /** Gives the turns after the open one. */
  comingTurns(count: number): Array<t.ComingTurn> {
    return this.ask({ op: "coming_turns", count }) as Array<t.ComingTurn>;
  }

  /** Carries out one command. */
  command(command: t.CampaignCommand, options: {
    /** Whether each step also gives its `changes`, to animate it by. Default: false. */
    changes?: boolean;
  } = {}): t.Progress {
    return this.ask({ ...options, op: "command", command }) as t.Progress;
  }

  /** Has the AI answer all that one team is being asked now, as when its player's time is up. It takes no step if nothing is. */
  answerFor(team: string, options: {
    /** Whether each step also gives its `changes`, to animate it by. Default: false. */
    changes?: boolean;
  } = {}): t.Progress {
    return this.ask({ ...options, op: "answer_for", team }) as t.Progress;
  }

  /** Lets the actors' own AI decide. */
  ai(options: {
    /** For how long. Default: `decision`. */
    until?: t.Until;
    /** The most steps to take, for a front end that must stay responsive. Default and limit: 10,000. */
    most?: number | null;
    /** Who plays each team. Default: `rules`. */
    ai?: t.AiPlayers;
    /** Whether each step also gives its `changes`, to animate it by. Default: false. */
    changes?: boolean;
  } = {}): t.Progress {
    return this.ask({ ...options, op: "ai" }) as t.Progress;
  }

  /** Gives the command that an AI would give now, and changes nothing. */
  choose(ai: t.AiPlayer): t.Command | null {
    return this.ask({ op: "choose", ai }) as t.Command | null;
  }

  /** Takes the last command back, dice included. */
  undo(options: {
    /** Whether to go back to the last decision of a team with `control = "player"`. Default: false. */
    to_player?: boolean;
    /** In place of that, the step to go back to, however long ago it was. */
    to_step?: number | null;
  } = {}): t.Progress {
    return this.ask({ ...options, op: "undo" }) as t.Progress;
  }

  /** Gives the steps so far. */
  log(options: {
    /** The first one wanted; step 0 is the start. Default: 0. */
    from?: number;
    /** Whether each step also gives its `changes`, to animate it by. Default: false. */
    changes?: boolean;
  } = {}): t.Progress {
    return this.ask({ ...options, op: "log" }) as t.Progress;
  }

  /** Gives the game as it stood after an earlier step, and changes nothing. */
  review(step: number): t.Review {
    return this.ask({ op: "review", step }) as t.Review;
  }

  /** Gives a digest of the state, which two machines in step have in common. */
  hash(): t.StepHash {
    return this.ask({ op: "hash" }) as t.StepHash;
  }

  /** Gives the text of a save. It holds the dice, so keep it from players. */
  save(options: {
    /** Of what. Default: `game`. */
    what?: t.SaveSubject;
  } = {}): string {
    return (this.ask({ ...options, op: "save" }) as { save: string }).save;
  }

  /** Goes on from the save of a game or a replay. A replay brings its own pack, and is played to its end. */
  load(save: string): t.Progress {
    return this.ask({ op: "load", save }) as t.Progress;
  }

  /** Goes on from a save of patrols. */
  loadPatrols(save: string): t.PatrolsView {
    return this.ask({ op: "load", save }) as t.PatrolsView;
  }

  /** Opens a replay whole. One that plays as it was recorded is loaded. Any other can only be looked at, with `log`, `view`, `review` and `pack`, and from its `divergence` on it is shown from its recorded events. */
  watch(save: string): t.Progress {
    return this.ask({ op: "watch", save }) as t.Progress;
  }

  /** Gives a replay's start and commands to the session's pack, which may have changed since, and stops before the first command that is now refused. */
  rerun(save: string): t.Progress {
    return this.ask({ op: "rerun", save }) as t.Progress;
  }

  /** Puts each patrol of a region at its origin. */
  startPatrols(region: string, seed: number | bigint): t.PatrolsView {
    return this.ask({ op: "start_patrols", region, seed }) as t.PatrolsView;
  }

  /** Gives each patrol its chance of a step. */
  tickPatrols(party: Array<number>): t.PatrolsView {
    return this.ask({ op: "tick_patrols", party }) as t.PatrolsView;
  }

  /** Takes a patrol off the map. */
  removePatrol(patrol: string): t.PatrolsView {
    return this.ask({ op: "remove_patrol", patrol }) as t.PatrolsView;
  }
}
