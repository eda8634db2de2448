// What the arena reads of the session protocol. `affray schema --session` has all of it.

/**
 * @typedef {[x: number, y: number]} Point
 * @typedef {{id: string, name: string, description: string}} Entry
 * @typedef {{code: string, message: string, diagnostics?: Diagnostic[]}} Fault
 * @typedef {{start: number, end: number}} Span
 * @typedef {{file: string, tab?: string, cell?: string, line: number, excerpt: string, highlight: Span}} Place
 * @typedef {{severity: "error" | "warning", path: string, message: string, location: Place | null}} Diagnostic
 *
 * @typedef {{id: string, name: string, control: "player" | "ai"}} TeamInfo
 * @typedef {{id: string, name: string, description: string | null, teams: TeamInfo[]}} EncounterInfo
 * @typedef {{name: string | null, description: string | null, encounters: EncounterInfo[], warnings: Diagnostic[]}} PackInfo
 * @typedef {{id: string, path: string | null, revision: string, info: PackInfo | null, error: Fault | null}} Offer
 *
 * @typedef {object} WrittenSkill
 * @property {string} [name]
 * @property {string} [description]
 * @property {string} [effect]
 * @property {{effect?: string}[]} [effects]
 * @property {Record<string, number | string>} [cost] Text is a formula.
 * @property {object} [resources]
 * @property {{min?: number}} [range]
 * @property {{radius: number}} [blast]
 *
 * @typedef {object} Pack
 * @property {string} [name]
 * @property {Record<string, WrittenSkill>} [skills]
 * @property {Record<string, WrittenSkill>} [items]
 * @property {Record<string, {name?: string, resources?: object}>} [statuses]
 * @property {Record<string, {name?: string, resources?: object}>} [equipment]
 * @property {Record<string, {capture_rate?: number}>} [actors]
 *
 * @typedef {"turns" | "rounds" | "turn_starts" | "source_turns"} Countdown
 * @typedef {Entry & {turns_left: number | null, counts: Countdown, source: string | null, stacks: number}} Status
 * @typedef {{name: string, amount: number, max: number}} Resource
 * @typedef {{resources: Resource[], statuses: Status[]}} Holder
 *
 * @typedef {{status: Entry, within: number | null, reaches_allies: boolean, reaches_enemies: boolean}} Aura
 * @typedef {{action: string, skill: Entry | null, target: string | null}} Intent
 *
 * @typedef {object} Actor
 * @property {string} id
 * @property {string} name
 * @property {string} species
 * @property {string} description
 * @property {string | null} icon
 * @property {string[]} types
 * @property {string} team
 * @property {"standing" | "downed" | "benched" | "captured" | "left" | "fled"} place
 * @property {number} level
 * @property {number} hp
 * @property {number} max_hp
 * @property {number} shield
 * @property {Record<string, number>} stats
 * @property {Point | null} at
 * @property {"north" | "east" | "south" | "west" | null} facing
 * @property {number | null} rank
 * @property {Aura[]} auras
 * @property {boolean} has_chosen
 * @property {Intent | null} intent
 * @property {number | null} due_at
 * @property {Resource[]} resources
 * @property {Status[]} statuses
 * @property {Entry[]} abilities
 * @property {KnownSkill[]} skills
 * @typedef {Entry & {pp: number | null, max_pp: number | null, cooldown: number, charge: number}} KnownSkill
 *
 * @typedef {{down?: string, survive?: number, reach?: {at: Point, radius?: number}, actor?: string}} Objective
 * @typedef {TeamInfo & Holder & {objectives: Objective[]}} Team
 *
 * @typedef {object} Battle
 * @property {string} name
 * @property {number} round
 * @property {number | null} clock
 * @property {string | null} waiting_for
 * @property {boolean} is_declaring
 * @property {boolean} is_over
 * @property {string | null} winner
 * @property {Resource[]} resources The field's.
 * @property {Status[]} statuses The field's.
 * @property {Team[]} teams
 * @property {Actor[]} actors
 *
 * @typedef {object} Option
 * @property {string} skill
 * @property {boolean} needs_target
 * @property {number} max_targets
 * @property {boolean} charges
 * @property {[min: number, max: number] | null} range
 * @property {Record<string, number>} cost What it comes to now.
 * @property {string[]} targets
 * @property {Fault | null} refusal
 * @property {number} [count] Only for an item.
 *
 * @typedef {object} Legal
 * @property {string} actor
 * @property {"turn" | "replacement" | "activation" | "time" | "out_of_turn"} decision
 * @property {Option[]} skills
 * @property {Option[]} items
 * @property {string[]} swaps
 * @property {{target: string, chance: number}[]} captures
 * @property {string[]} ready
 * @property {string[]} others
 * @property {number | null} next_due
 * @property {number} time_left
 * @property {number} movement_left
 * @property {Point[]} tiles
 *
 * @typedef {{cost: number, wall: boolean, blocks_sight: boolean, door: boolean, teleport: boolean,
 *   name: string | null, height: number, cover: number}} Tile
 * @typedef {{min: Point, max: Point, map: {rows: string[], tiles: Record<string, Tile>} | null}} Ground
 *
 * @typedef {object} Scene
 * @property {number} step
 * @property {Battle | null} battle Null before a campaign's first battle.
 * @property {Ground | null} ground
 * @property {Legal | null} legal
 * @property {{actor: string, round: number}[]} coming_turns
 * @property {boolean} [is_recorded] Whether it is drawn from a replay's events alone.
 * @property {{events: BattleEvent[], actor?: string, title: string}} [beat] The page's own, part-way through a step.
 *
 * @typedef {[row: number, first: number, last: number]} Run
 * @typedef {{origins: Point[], distances: [min: number, max: number], runs: Run[] | null}} Zone
 * @typedef {{range: Zone | null, blast: Zone | null}} Reach
 *
 * @typedef {{mark: string, revision: string | null, steps_kept: number}} Standing The server's, and no part of the protocol.
 *
 * @typedef {{command: string, actor?: string} & Record<string, unknown>} Command
 * @typedef {{event: string} & Record<string, any>} BattleEvent
 * @typedef {{depth: number, spans: {text: string, tone?: string, is_strong?: boolean, team?: number}[]}} Line
 * @typedef {{number: number, command: Command | null, events: BattleEvent[], lines: Line[], ai?: string}} Step
 *   `ai` is the page's own note that an AI other than `rules` took it.
 * @typedef {{steps: Step[], scene: Scene, divergence?: Fault}} Progress
 *
 * @typedef {{min: number, mean: number, max: number}} Spread
 * @typedef {object} Odds
 * @property {string} target
 * @property {number} hit_chance
 * @property {number} crit_chance
 * @property {Spread | null} damage
 * @property {Spread | null} healing
 * @property {number} down_chance
 * @property {number} capture_chance
 * @property {{status: string, chance: number}[]} statuses
 * @property {boolean} exact
 *
 * @typedef {{factor: string, weight: number, value: number}} Factor
 * @typedef {{target: string, score: number, grudge: boolean, factors: Factor[]}} Candidate
 * @typedef {{skill: string, item: boolean, source: string, verdict: string, candidates: Candidate[], targets: string[]}} Wish
 * @typedef {{actor: string, wishes: Wish[], instead: string | null}} Explanation
 */

export {};
