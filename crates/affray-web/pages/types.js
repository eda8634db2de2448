// The JSON that the server speaks. The Rust types of the same names in affray-chores say what each field means.
// Dates are `2026-03-10`, and timestamps RFC 3339.

// What a household keeps.

/**
 * @typedef {"knight" | "mage" | "healer" | "ranger" | "thief" | "ninja"} HeroClass
 * @typedef {"once" | "daily" | "weekly"} Repeat
 * @typedef {"each" | "first"} Sharing
 * @typedef {{xp: number, gp: number, ap: number}} Reward
 * @typedef {{name: string, dodge: number, max_hp: number}} Gear
 * @typedef {{name: string, class: HeroClass, hue: number, gear: Gear[], agility: number}} Profile
 * @typedef {{name: string, minutes: number | null}} Chore
 * @typedef {{id: number, name: string, look: string, hue: number, is_boss: boolean}} BeastFace
 * @typedef {BeastFace & {background: string, max_hp: number, roams: boolean, minutes_per_chore: number | null,
 *   chores: Chore[], reward: Reward | null}} Beast
 * @typedef {{id: number, name: string, beasts: number[], repeat: Repeat, sharing: Sharing, heroes: number[],
 *   reward: Reward | null, needs_approval: boolean | null}} Quest
 * @typedef {{id: string, floor: number, x: number, y: number, name: string, beasts: number[], background: string | null,
 *   reward: Reward | null}} Room
 * @typedef {{id: number, name: string, repeat: Repeat, sharing: Sharing, rooms: Room[]}} Temple
 * @typedef {{id: number, name: string, price: number, stock: number | null}} Prize
 * @typedef {"quest" | "temple" | "free" | "prize" | "heal" | "bill" | "adjustment"} EntryKind
 * @typedef {"pending" | "settled" | "rejected" | "undone"} Status
 * @typedef {{id: number, hero: number, kind: EntryKind, source: string, title: string, day: string, at: string,
 *   status: Status, reward: Reward, bill_paid: number, chores?: string[]}} Entry
 * @typedef {{name: string, time_zone: string, first_weekday: number, needs_approval: boolean,
 *   win_restores_hp: boolean, minutes_per_chore: number, strike_percent: number, boss_strike_percent: number,
 *   defend_percent: number, defend_seconds: number, parting_percent: number, softened_percent: number,
 *   xp_percent: number, gp_percent: number, ap_percent: number, free_ap_per_beast: number, free_ap_per_day: number,
 *   hospital_bill: number, heal_price: number, bench_minutes: number, base_hp: number, hp_per_level: number,
 *   xp_per_level: number}} Settings
 */

// What the pages around the fights are shown.

/**
 * @typedef {{is_set_up: boolean, is_paired: boolean, is_local: boolean, is_game_master: boolean,
 *   is_on_network: boolean, hero: number | null}} Session
 * @typedef {{id: number, name: string, hero: number | null, paired_at: string, invitation: string | null,
 *   lost_hero: string | null}} Device
 * @typedef {{id: string, link: string, qr: string[], expires_in: number}} Invitation
 * @typedef {{id: number, title: string, target: Target, source: string, chores_done: number, is_late: boolean,
 *   stakes: Stakes | null, hp: number}} OpenFight
 * @typedef {Profile & {id: number, level: number, xp: number, level_xp: number, next_level_xp: number | null,
 *   gp: number, ap: number, hp: number, max_hp: number, mp: number, max_mp: number, owed_misses: number,
 *   bill: number, is_grounded: boolean, bench_ms: number | null, open_fight: OpenFight | null}} HeroView
 * @typedef {BeastFace & {roams: boolean, chores: string[]}} BeastCard
 * @typedef {"open" | "pending" | "tamed"} Standing
 * @typedef {{source: string, beasts: number[], reward: Reward, status: Standing, won_by: string | null, won_on: string | null,
 *   opens_on: string | null, chores: number, chores_done: number}} Challenge
 * @typedef {Challenge & {id: number, name: string, repeat: Repeat, sharing: Sharing}} QuestView
 * @typedef {Challenge & {floor: number, x: number, y: number, name: string}} RoomView
 * @typedef {{id: number, name: string, repeat: Repeat, sharing: Sharing, rooms: RoomView[]}} TempleView
 * @typedef {{name: string, today: string, heroes: HeroView[]}} HouseholdView
 * @typedef {{household: string, today: string, hero: HeroView, quests: QuestView[], temples: TempleView[],
 *   beasts: BeastCard[], free_ap_today: number, free_ap_per_day: number, heal_price: number, prizes: Prize[],
 *   entries: Entry[], pending_wins: number, pending_prizes: number}} TownView
 * @typedef {{settings: Settings, today: string, is_paused: boolean, heroes: HeroView[], beasts: Beast[],
 *   quests: Quest[], temples: Temple[], prizes: Prize[], pending: Entry[], pending_count: number, entries: Entry[],
 *   rewards: Record<"beasts" | "quests", Record<number, Reward>>, fights: FightView[]}} MasterView
 * @typedef {{entries: Entry[], page: number, pages: number, count: number}} LedgerPage
 * @typedef {{heroes: {before: HeroView, after: HeroView}[],
 *   reopens_for: {hero: number, was_open: boolean, chores_done: number}[]}} Preview
 * @typedef {"daily" | "import" | "restore" | "hero_removal" | "removal" | "migration"} Occasion
 * @typedef {{id: number, at: string, occasion: Occasion, file: string}} Backup
 * @typedef {{name: string, heroes: {name: string, level: number, gp: number}[], beasts: number, quests: number,
 *   temples: number, prizes: number, entries: number, last_entry_at: string | null}} Summary
 * @typedef {{before: Summary, after: Summary, devices_left_without_hero: string[]}} Replacement
 */

// Fights.

/**
 * @typedef {{kind: "quest", quest: number}
 *   | {kind: "temple", temple: number, floor: number, x: number, y: number}
 *   | {kind: "free", beasts: number[], is_test?: boolean, background?: string | null}} Target
 * @typedef {{id: number, name: string, class: HeroClass, hue: number, level: number, hp: number, max_hp: number,
 *   mp: number, max_mp: number, is_bracing: boolean}} FighterView
 * @typedef {{name: string, is_done: boolean}} ChoreView
 * @typedef {BeastFace & {background: string, hp: number, max_hp: number, chores: ChoreView[]}} BeastView
 * @typedef {{left_ms: number, total_ms: number, is_paused: boolean, is_strike_due: boolean,
 *   is_glancing: boolean}} ClockView
 * @typedef {{number: number} & ({kind: "appeared", beast: number, is_hurt: boolean}
 *   | {kind: "chore", beast: number, chore: number, amount: number, hp: number}
 *   | {kind: "strike", beast: number, amount: number, hp: number, is_glancing: boolean}
 *   | {kind: "defended"})} Beat
 * @typedef {{kind: "victory", entry: number | null, reward: Reward, is_pending: boolean, is_capped: boolean,
 *   bill_paid: number, bill_left: number, level_before: number, level: number, hp: number, max_hp: number}} Victory
 * @typedef {{kind: "escape", amount: number, is_softened: boolean,
 *   avoided_by: "gear" | "agility" | "owed_miss" | "free_fight" | null}} Escape
 * @typedef {Victory | Escape | {kind: "defeat", bill: number} | {kind: "set_aside"}
 *   | {kind: "called_off", finished_by: string | null}} Ending
 * @typedef {{owed_strike: number, defend: number, parting: number, dodge_percent: number, has_owed_miss: boolean,
 *   bill: number}} Stakes
 * @typedef {{id: number, target: Target, title: string, is_test: boolean, hero: FighterView, beasts: BeastView[],
 *   beast: number, clock: ClockView, reward: Reward, elapsed_ms: number, beats: Beat[],
 *   repeat: Repeat, day: string, is_late: boolean, stakes: Stakes | null, ending: Ending | null}} FightView
 */

// Actions. In a record that is saved, a key that is left out takes its default.

/**
 * @typedef {{xp?: number, gp?: number, ap?: number, hp?: number, mp?: number, owed_misses?: number}} Adjustment
 * @typedef {"hero" | "beast" | "quest" | "temple" | "prize"} Removable
 * @typedef {{action: "start_fight", hero: number, target: Target}
 *   | {action: "finish_chore", fight: number, beast: number, chore: number}
 *   | {action: "defend" | "run_away" | "take_strike" | "call_off", fight: number}
 *   | {action: "heal" | "pay_bill" | "forgive_bill", hero: number}
 *   | {action: "bench", hero: number, is_benched: boolean}
 *   | {action: "buy", hero: number, prize: number, price?: number}
 *   | {action: "save_settings", settings: Partial<Settings>, was?: Settings}
 *   | {action: "save_hero", id?: number, profile: Partial<Profile>, was?: Profile}
 *   | {action: "adjust_hero", hero: number, by: Adjustment}
 *   | {action: "save_beast", beast: Partial<Beast>, was?: Beast}
 *   | {action: "save_quest", quest: Partial<Quest>, was?: Quest, beast?: Beast, beast_was?: Beast}
 *   | {action: "save_temple", temple: Partial<Temple>, was?: Temple}
 *   | {action: "save_room", temple: number, room: Partial<Room>, was?: Room}
 *   | {action: "remove_room", temple: number, room: string}
 *   | {action: "save_prize", prize: Partial<Prize>, was?: Prize}
 *   | {action: "remove", kind: Removable, id: number}
 *   | {action: "approve" | "reject" | "undo", entry: number}
 *   | {action: "pause", fight: number | null, is_paused: boolean}} Action
 * @typedef {{id: number | null, hero: number | null, fight: FightView | null}} Done
 */

export {};
