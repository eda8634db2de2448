// The arena's names for the session protocol's types, which are generated from its schema, and the few that are its own.

/** @import * as protocol from "../../../../bindings/js/src/generated/types.js" */

/**
 * The schema lets a key that may be `null` be left out too, which a reply does not do.
 * @template T
 * @typedef {T extends object ? {[K in keyof T]-?: Sent<T[K]>} : T} Sent
 */

/**
 * @typedef {protocol.Point} Point
 * @typedef {protocol.Location} Place
 * @typedef {protocol.Entry} Entry
 * @typedef {protocol.Fault} Fault
 * @typedef {protocol.Diagnostic} Diagnostic
 * @typedef {protocol.TeamInfo} TeamInfo
 * @typedef {protocol.EncounterInfo} EncounterInfo
 * @typedef {protocol.PackInfo} PackInfo
 * @typedef {Sent<protocol.ActiveStatus>} Status
 * @typedef {Sent<protocol.AuraView>} Aura
 * @typedef {Sent<protocol.ShownIntent>} Intent
 * @typedef {Sent<protocol.ActorView>} Actor
 * @typedef {Sent<protocol.KnownSkill>} KnownSkill
 * @typedef {protocol.Objective} Objective
 * @typedef {Sent<protocol.TeamView>} Team
 * @typedef {Sent<protocol.BattleView>} Battle
 * @typedef {Sent<protocol.LegalActions>} Legal
 * @typedef {protocol.TileView} Tile
 * @typedef {Sent<protocol.Ground>} Ground
 * @typedef {Sent<protocol.ZoneView>} Zone
 * @typedef {Sent<protocol.Reach>} Reach
 * @typedef {protocol.LogLine} Line
 * @typedef {protocol.Spread} Spread
 * @typedef {Sent<protocol.TargetForecast>} Odds
 * @typedef {protocol.ScoredCandidate} Candidate
 * @typedef {protocol.Wish} Wish
 * @typedef {Sent<protocol.Explanation>} Explanation
 *
 * @typedef {Pick<Team, "resources" | "statuses">} Holder
 * @typedef {Sent<protocol.SkillOption> & {count?: number}} Option Only an item has a count.
 * @typedef {NonNullable<Zone["runs"]>[number]} Run
 *
 * A pack comes back with no short forms:
 * @typedef {{name?: string, description?: string, range?: protocol.RangeTable, blast?: {radius: number}}} LongForms
 * @typedef {Omit<protocol.Skill, keyof LongForms> & LongForms} WrittenSkill
 * @typedef {Omit<protocol.Pack, "skills" | "items"> & Partial<Record<"skills" | "items", Record<string, WrittenSkill>>>} Pack
 *
 * Any command or event, whose other keys are read only once its name is known:
 * @typedef {{command: string, actor?: string} & Record<string, unknown>} Command
 * @typedef {{event: protocol.CampaignEvent["event"]} & Record<string, any>} BattleEvent
 *
 * The page's own notes: a `beat` is part-way through a step, and `ai` is a player other than `rules` who took one.
 * @typedef {Sent<protocol.Scene> & {beat?: {events: BattleEvent[], actor?: string, title: string}}} Scene
 * @typedef {Omit<protocol.Step, "command" | "events"> & {command?: Command | null, events: BattleEvent[], ai?: string}} Step
 * @typedef {Omit<protocol.Progress, "steps" | "scene"> & {steps: Step[], scene: Scene}} Progress
 *
 * The server's, and no part of the protocol:
 * @typedef {{id: string, path: string | null, revision: string, info: PackInfo | null, error: Fault | null}} Offer
 * @typedef {{mark: string, revision: string | null, steps_kept: number}} Standing
 */

export {};
