// Generated from `affray schema --session` by bindings/generate. Do not edit.

/** A game's content. */
export interface Pack {
  /** The version of the pack format. Default: 1. */
  format?: number | null;
  /** The title shown to people. */
  name?: string | null;
  /** What the pack is about. */
  description?: string | null;
  /** Free-form data that the engine only hands back. */
  meta?: { [key: string]: unknown } | null;
  /** How every battle of the pack is run. */
  rules?: Settings | null;
  /** Type charts. */
  charts?: { [key: string]: Chart } | null;
  /** Damage types, besides the built-in `physical` and `magical`. */
  damage_types?: { [key: string]: DamageType } | null;
  /** Stats that are derived from others, or kept within bounds. */
  stats?: { [key: string]: Stat } | null;
  /** Statuses. */
  statuses?: { [key: string]: Status } | null;
  /** Skills. */
  skills?: { [key: string]: Skill } | null;
  /** Things that a team carries and uses up. Each has the keys of a skill, and may have no effect. */
  items?: { [key: string]: Skill } | null;
  /** Things that actors wear and wield. */
  equipment?: { [key: string]: Equipment } | null;
  /** Named passives that actors and equipment can share. */
  abilities?: { [key: string]: Ability } | null;
  /** Lists of numbers that formulas look up, as in `bonus(level)`. The first is number 1. */
  tables?: { [key: string]: Array<number> } | null;
  /** Formulas that others call by name. */
  formulas?: { [key: string]: NamedFormula } | null;
  /** The odds of every monster's instincts. */
  monster_ai?: MonsterAi | null;
  /** Heroes, monsters and whoever else can fight. */
  actors?: { [key: string]: Actor } | null;
  /** Fights that are ready to start. */
  encounters?: { [key: string]: Encounter } | null;
  /** Maps on which monsters patrol between battles. */
  regions?: { [key: string]: Region } | null;
  /** Money, and whatever else a campaign only counts. */
  currencies?: { [key: string]: Currency } | null;
  /** Loot tables. */
  loot?: { [key: string]: Loot } | null;
  /** Level curves. */
  curves?: { [key: string]: Curve } | null;
  /** The party that a campaign starts with. */
  party?: Party | null;
  /** Where routes lead: random encounters, shops and inns. */
  places?: { [key: string]: RoutePlace } | null;
  /** Ways through the game, for `affray playthrough`. */
  routes?: { [key: string]: Route } | null;
  /** Templates that replace or translate the sentences in which battles are told. */
  text?: { [key: string]: string } | null;
  /** The language of its `text`, such as `pl` or `pt-PT`, which says how plurals are formed. Default: `en`. */
  language?: string | null;
  /** The names of resources for people, by resource. Default: the id. */
  resource_names?: { [key: string]: string } | null;
  /** Ids that have changed, so that older saves open. */
  renamed?: Renamed | null;
  /** What its fights should come to, for `affray test`. */
  tests?: { [key: string]: BalanceTest } | null;
  /** What it is known to leave out. */
  caveats?: { [key: string]: Caveat } | null;
}

/** The `[rules]` table: how every battle of the pack is run. Every actor has its modifiers, triggers and resources. */
export interface Settings {
  /** The chance that an evadable skill hits, or a test that says whether it does. Default: `skill.accuracy + user.acc - target.eva`. */
  hit?: Formula | null;
  /** The same for a skill's critical hit. Default: `hit.crit_chance + user.crit`. */
  critical?: Formula | null;
  /** The damage of each hit that has no `amount`. Default: `hit.attack + hit.power - hit.defense`. */
  damage?: Formula | null;
  /** Who goes first in a round or a phase, or among `declared` choices of one priority. It may roll dice. Default: `initiative`. */
  speed?: Formula | null;
  /** The weight of each `target` in a skill's `picks`. Default: 1. */
  pick_weight?: Formula | null;
  /** While this holds of an actor, it is not asked, and follows its own `ai`. Default: never. */
  automatic?: Formula | null;
  /** Whether a skill's cost is paid before its effects, and not after them. Default: false. */
  pay_first?: boolean | null;
  /** Numbers that are rolled once for each use of a skill that reads them, as `roll.NAME`. */
  rolls?: { [key: string]: Formula } | null;
  /** The same, but rolled afresh for each target. */
  target_rolls?: { [key: string]: Formula } | null;
  /** Skills that every actor knows, after its own. */
  skills?: Array<string> | null;
  /** Abilities that every actor has. */
  abilities?: Array<string> | null;
  /** What every team holds. */
  team?: Traits | null;
  /** What the field of every battle holds. */
  field?: Traits | null;
  /** Kinds of tile that every map may draw, and that effects can lay. */
  tiles?: { [key: string]: Tile } | null;
  /** Whether a critical hit multiplies the attack before defense is taken off. Default: false. */
  crit_before_defense?: boolean | null;
  /** How damage becomes a whole number. Default: `nearest`. */
  rounding?: Rounding | null;
  /** The least that a hit deals to a target who is not immune. Default: 1. */
  min_damage?: number | null;
  /** Whether anyone may try a capture with no item or skill for it. Default: true. */
  free_capture?: boolean | null;
  /** The schedule of every encounter that has none of its own. */
  schedule?: Schedule | null;
  /** How many finished rounds are remembered. Default: 10 when a condition or an extension could read them, and otherwise none. */
  history?: number | null;
  /** Hooks that the game registered, which watch every battle. */
  hooks?: Array<string> | null;
  /** What it does to the stats of each actor that it covers. */
  modifiers?: { [key: string]: Modifier } | null;
  /** Statuses, by id or by tag, that they cannot get. */
  immune_to?: Array<string> | null;
  /** What it does by itself. */
  triggers?: Array<Trigger> | null;
  /** Pools that come with it, by name. */
  resources?: { [key: string]: Resource } | null;
  /** Statuses that it gives whoever it covers, as they take the field. */
  starts_with?: Array<Application> | null;
  /** Statuses that it has each actor whom it covers spread around itself. */
  auras?: Array<Aura> | null;
}

/** A number, or arithmetic as text: "user.atk * 4 - target.def * 2 + 2d6". */
export type Formula = number | string;

/** What every team, or every battle's field, holds. */
export interface Traits {
  /** What it does to the stats of each actor that it covers. */
  modifiers?: { [key: string]: Modifier } | null;
  /** Statuses, by id or by tag, that they cannot get. */
  immune_to?: Array<string> | null;
  /** What it does by itself. */
  triggers?: Array<Trigger> | null;
  /** Pools that come with it, by name. */
  resources?: { [key: string]: Resource } | null;
  /** Statuses that it gives whoever it covers, as they take the field. */
  starts_with?: Array<Application> | null;
  /** Statuses that it has each actor whom it covers spread around itself. */
  auras?: Array<Aura> | null;
}

export interface ModifierTable {
  /** Added to the base. */
  flat?: Number | null;
  /** Added up with the others of its kind: two of 25 make 150%. */
  add_percent?: RateInterval | null;
  /** Multiplied with the others of its kind: two of 150 make 225%. */
  multiply_percent?: RateInterval | null;
  /** Overrides the result. Of several, the lowest holds. */
  set?: Number | null;
  /** The most that the result can be. */
  at_most?: number | null;
  /** It counts only while this holds. */
  when?: Formula | null;
}

/** A change to one stat. Its kinds apply in this order, whatever order they arrived in. Short forms: `5` is `flat`, and `"+25%"` is `add_percent`. Its formulas are kept up to date, and read each stat as it is without any modifier that has a formula. */
export type Modifier = ModifierTable | string | number;

/** A whole number, or a formula. */
export type Number = number | string;

/** A percent such as 35 or "6.25%", or a formula that gives one. */
export type RateInterval = number | string;

/** "When this happens, do that." Give `skill`, `effect` or `effects`; it costs no turn and no resource. In its formulas, `user` is its owner. In `when`, `target` is the other party, and `subject` the one that it happens to. */
export interface Trigger {
  /** The name shown to people when it fires. */
  name?: string | null;
  /** It fires after this. Give `on` or `before`. */
  on?: Occasion | null;
  /** It fires before this, and may `change`, `cancel` or `redirect` it. */
  before?: Occasion | null;
  /** To whom that must happen. Default: `self`. */
  of?: Watched | null;
  /** How far off that one may be. Default: any distance. */
  within?: number | null;
  /** Of several that answer one moment, the highest goes first. Default: 0. */
  priority?: number | null;
  /** Numbers that are rolled before `when` is asked, and read as `roll.NAME`. */
  rolls?: { [key: string]: Formula } | null;
  /** For `hp_below`, the share of maximum HP. Required there. */
  below?: Percent | null;
  /** What must hold. */
  when?: Conditions | null;
  /** The chance that it fires. Default: 100, which draws no dice. */
  chance?: RateInterval | null;
  /** With `skill`, whether its owner must know it and be able to pay for it, and does. Default: false. */
  pays?: boolean | null;
  /** The long form: several effects, done in this order. */
  effects?: Array<Effect> | null;
  /** Whom its effects reach. Default: `self` when they are meant for allies; otherwise `other` where there is one, and `enemies` where there is not. */
  to?: Audience | null;
  /** Of those, it reaches only the one for whom this is highest. */
  highest?: Formula | null;
  /** Of those, it reaches only the one for whom this is lowest. */
  lowest?: Formula | null;
  /** On a status, who does it, and so is `user`. Default: `self`, its bearer. */
  by?: Doer | null;
  /** Whether it fires with no `triggered` event. Default: false. */
  silent?: boolean | null;
  /** How often it can fire in a battle. Default: once for `hp_below`, and else without limit. On a status, it counts for as long as that lasts. */
  limit?: Limit | null;
  /** How often it can fire in a round. */
  per_round?: number | null;
  /** How often it can fire in anyone's turn. */
  per_turn?: number | null;
  /** For a status, whether firing removes it. Default: false. */
  consumes?: boolean | null;
  /** Whether its hits set off `hit_dealt` and `hit_taken` triggers in turn. Default: false. */
  chains?: boolean | null;
  /** What is done to each target. */
  effect?: EffectKind | null;
  /** Added to the user's attack, or to `matk` for a heal. Default: 0. */
  power?: Number | null;
  /** The damage type. Default: the built-in one that is named like the effect. */
  damage_type?: string | null;
  /** A roll that is added to the power. Default: the user's `damage`. */
  damage?: Roll | null;
  /** Several types of damage in one hit. Default: the user's `parts`. */
  parts?: Array<DamagePart> | null;
  /** How far a hit pushes its target away. Default: the user's `recoil`. */
  recoil?: Roll | null;
  /** For a `custom` effect, the name that the game registered it under. */
  handler?: string | null;
  /** How much, as a number or a formula; `"25%"` is a share of the target's maximum. For damage it takes the place of attack, power and defense, and for a heal of `matk` and power. */
  amount?: Formula | null;
  /** How many times it happens to each target hit: a number, `[min, max]` or a formula. Default: 1. */
  hits?: Roll | null;
  /** The percent of the HP that damage takes which the user gains. Default: 0. */
  drain?: Percent | null;
  /** For `resource`, which one. */
  resource?: string | null;
  /** For `cleanse`, which statuses, by id or by tag. Default: all. */
  statuses?: Array<string> | null;
  /** For `cleanse`, how many stacks each loses. Default: all. */
  stacks?: Number | null;
  /** For `cleanse`, `resource` and `item`, whether the user gets what the target loses. Default: false. */
  steals?: boolean | null;
  /** For `item`, which one. Default, to take: the first that the target has. */
  item?: string | null;
  /** A skill, by id or by tag, or `event.skill`, `target.last_skill` or `random.TAG`: for `use_skill`, `force`, `cooldown` and `restore_pp`. A trigger with no `effect` uses it, so it can miss and must be in range, and its owner must be able to act. */
  skill?: string | null;
  /** For `use_skill` and `force`, a formula: the skill is aimed at whoever it is highest for. */
  aim?: Formula | null;
  /** For `force`, whether even one who cannot act does. Default: false. */
  insists?: boolean | null;
  /** For `set_variable`, its name. */
  variable?: string | null;
  /** For `transform`, an actor, or `target` for the form of the skill's target. Default: the form that it came in. */
  into?: string | null;
  /** For `summon`, the actor who comes. */
  summon?: string | null;
  /** For `summon`, how many come. Default: 1. For `cleanse`, how many go, the latest first. Default: all. */
  count?: Number | null;
  /** For `summon`, their level. Default: the actor's own. */
  level?: Number | null;
  /** For `taunt`, how many of the target's turns it lasts. Default: 1. */
  turns?: Number | null;
  /** For `capture`, what the chance is multiplied by, in percent. Default: 100. */
  bonus?: RateInterval | null;
  /** For `terrain`, the character of a tile in `rules.tiles`, or of a built-in one. */
  tile?: string | null;
  /** How far the amount may stray either way, in percent. Default: 0. */
  variance?: Percent | null;
  /** The chance of a critical hit, before the user's `crit`. Default: 0. */
  crit_chance?: RateInterval | null;
  /** A critical hit's size in percent, before the user's `critdmg`. Default: 200. */
  crit_multiplier?: Percent | null;
  /** Statuses that are rolled for each target hit, in this order. */
  applies?: Array<Application> | null;
}

/** A moment of a battle, as one party to it sees it. "It" is the actor that it happens to. */
export type Occasion = "battle_start" | "turn_start" | "turn_end" | "hit_dealt" | "hit_taken" | "downed_other" | "downed" | "hp_below" | "round_start" | "round_end" | "between_turns" | "battle_end" | "leaving" | "revived" | "moved" | "collision" | "step" | "choosing" | "chosen" | "swapping" | "paying" | "priority" | "speed" | "skill_used" | "targeting" | "targeted" | "hit_roll" | "evade_roll" | "missed" | "dodged" | "attack" | "foe_attack" | "foe_defense" | "defense" | "effectiveness_dealt" | "effectiveness_taken" | "critical_roll" | "foe_critical_roll" | "critical_hit" | "damage_dealt" | "damage_taken" | "healing_given" | "healing_taken" | "hp_changed" | "status_roll" | "resist_roll" | "status_given" | "status_gained" | "status_lost" | "expired" | "resource_changed";

/** Whose moments a trigger answers. */
export type Watched = "self" | "ally" | "team" | "enemy" | "other" | "anyone" | "source";

/** A whole percent: 35, or "35%". */
export type Percent = number | string;

export interface ConditionsTable {
  /** The actor's HP is below this share of its maximum. */
  self_hp_below?: Percent | null;
  /** So is some ally's, the actor included. */
  any_ally_hp_below?: Percent | null;
  /** So is some enemy's. */
  any_enemy_hp_below?: Percent | null;
  /** A standing enemy is at most this far off. */
  enemy_within?: number | null;
  /** Whether someone attacked the actor in their most recent turn. */
  was_attacked?: boolean | null;
  /** The actor has lost at least this share of its maximum HP since some round in the history. */
  hp_lost_lately?: Percent | null;
  /** It is not 0. In an AI's rule, one that reads `target` says which targets the rule may pick. */
  formula?: Formula | null;
}

/** Conditions, all of which must hold. "Below" is strict, and looks at the standing only. Short form: the `formula`. */
export type Conditions = ConditionsTable | string;

/** One thing that a skill does to each target it hits. */
export interface Effect {
  /** With any but `target`, it happens once to each of those, after all the targets. Default: `target`. */
  to?: Recipient | null;
  /** With `to = "self"`, whether it happens in its place for each target that is hit. Default: false. */
  per_hit?: boolean | null;
  /** Of several that `to` names, it reaches only the one for whom this is highest, afresh for each of its `hits`. */
  highest?: Formula | null;
  /** The same, by the lowest. */
  lowest?: Formula | null;
  /** The chance that it happens. Default: 100, which draws no dice. */
  chance?: RateInterval | null;
  /** What must hold. */
  when?: Conditions | null;
  /** What is done to each target. */
  effect?: EffectKind | null;
  /** Added to the user's attack, or to `matk` for a heal. Default: 0. */
  power?: Number | null;
  /** The damage type. Default: the built-in one that is named like the effect. */
  damage_type?: string | null;
  /** A roll that is added to the power. Default: the user's `damage`. */
  damage?: Roll | null;
  /** Several types of damage in one hit. Default: the user's `parts`. */
  parts?: Array<DamagePart> | null;
  /** How far a hit pushes its target away. Default: the user's `recoil`. */
  recoil?: Roll | null;
  /** For a `custom` effect, the name that the game registered it under. */
  handler?: string | null;
  /** How much, as a number or a formula; `"25%"` is a share of the target's maximum. For damage it takes the place of attack, power and defense, and for a heal of `matk` and power. */
  amount?: Formula | null;
  /** How many times it happens to each target hit: a number, `[min, max]` or a formula. Default: 1. */
  hits?: Roll | null;
  /** The percent of the HP that damage takes which the user gains. Default: 0. */
  drain?: Percent | null;
  /** For `resource`, which one. */
  resource?: string | null;
  /** For `cleanse`, which statuses, by id or by tag. Default: all. */
  statuses?: Array<string> | null;
  /** For `cleanse`, how many stacks each loses. Default: all. */
  stacks?: Number | null;
  /** For `cleanse`, `resource` and `item`, whether the user gets what the target loses. Default: false. */
  steals?: boolean | null;
  /** For `item`, which one. Default, to take: the first that the target has. */
  item?: string | null;
  /** A skill, by id or by tag, or `event.skill`, `target.last_skill` or `random.TAG`: for `use_skill`, `force`, `cooldown` and `restore_pp`. A trigger with no `effect` uses it, so it can miss and must be in range, and its owner must be able to act. */
  skill?: string | null;
  /** For `use_skill` and `force`, a formula: the skill is aimed at whoever it is highest for. */
  aim?: Formula | null;
  /** For `force`, whether even one who cannot act does. Default: false. */
  insists?: boolean | null;
  /** For `set_variable`, its name. */
  variable?: string | null;
  /** For `transform`, an actor, or `target` for the form of the skill's target. Default: the form that it came in. */
  into?: string | null;
  /** For `summon`, the actor who comes. */
  summon?: string | null;
  /** For `summon`, how many come. Default: 1. For `cleanse`, how many go, the latest first. Default: all. */
  count?: Number | null;
  /** For `summon`, their level. Default: the actor's own. */
  level?: Number | null;
  /** For `taunt`, how many of the target's turns it lasts. Default: 1. */
  turns?: Number | null;
  /** For `capture`, what the chance is multiplied by, in percent. Default: 100. */
  bonus?: RateInterval | null;
  /** For `terrain`, the character of a tile in `rules.tiles`, or of a built-in one. */
  tile?: string | null;
  /** How far the amount may stray either way, in percent. Default: 0. */
  variance?: Percent | null;
  /** The chance of a critical hit, before the user's `crit`. Default: 0. */
  crit_chance?: RateInterval | null;
  /** A critical hit's size in percent, before the user's `critdmg`. Default: 200. */
  crit_multiplier?: Percent | null;
  /** Statuses that are rolled for each target hit, in this order. */
  applies?: Array<Application> | null;
}

/** Who receives something. */
export type Recipient = "target" | "self" | "allies" | "enemies" | "all_others" | "everyone" | "other" | "subject" | "source" | "bearer";

/** The kinds of effect. */
export type EffectKind = "physical" | "magical" | "heal" | "buff" | "debuff" | "custom" | "revive" | "shield" | "cleanse" | "resource" | "restore_pp" | "summon" | "guard" | "cover" | "taunt" | "escape" | "delay" | "haste" | "extra_turn" | "spend_turn" | "swap" | "set_clock" | "push" | "exchange" | "terrain" | "convert" | "capture" | "transform" | "down" | "use_skill" | "force" | "cooldown" | "item" | "extra_action" | "enter" | "set_variable" | "end_battle" | "win" | "change" | "cancel" | "redirect";

export interface RollTable {
  /** Default: 0. */
  min?: number | null;
  /** Default: `min`. */
  max?: number | null;
  /** For `hits`, a formula in place of both. */
  formula?: Formula | null;
}

/** A roll between two numbers, both included. Short forms: `4` for no roll, and `[3, 11]`. */
export type Roll = RollTable | string | number | Array<number>;

/** One of several types of damage in a hit. The parts are added up before rounding. */
export interface DamagePart {
  /** Default: the effect's. */
  damage_type?: string | null;
  /** Added to this type's attack stat. Default: the effect's for the first part, then 0. */
  power?: number | null;
  /** A roll that is added to the power. */
  damage?: Roll | null;
  /** With `rules.crit_before_defense`, this part's own chance. Default: the effect's. */
  crit_chance?: Percent | null;
  /** With `rules.crit_before_defense`, this part's own multiplier. Default: the effect's. */
  crit_multiplier?: Percent | null;
}

export interface ApplicationTable {
  /** The status. Required. */
  status?: string | null;
  /** The chance that it lands. Default: 100. */
  chance?: RateInterval | null;
  /** Who gets it. Default: `target`. */
  to?: Recipient | null;
  /** Replaces the status's own duration. */
  duration?: Lifetime | null;
  /** Multiplies the status's tick, and its flat and added-percent modifiers. Default: 1. */
  strength?: Formula | null;
  /** How many stacks it adds. Default: 1. */
  stacks?: Number | null;
}

/** A chance to give someone a status. A bare status id means the defaults. */
export type Application = ApplicationTable | string;

/** A whole number, a formula, or "battle". */
export type Lifetime = number | string | "battle";

/** Whom a trigger's effects reach. */
export type Audience = "self" | "other" | "allies" | "enemies" | "all_others" | "everyone" | "subject" | "source" | "bearer";

/** Who does what a status's trigger does. */
export type Doer = "self" | "source";

export type Limit = number | "unlimited";

/** A pool that skills spend, such as mana. */
export interface Resource {
  /** The most it holds: a number, or a formula of its owner's stats. Required. */
  max?: Number | null;
  /** What it holds when a battle starts, or when its status lands. Default: `max`. */
  start?: Number | null;
  /** Added at the start of each of its owner's turns, or of each round on a team or the field. Default: 0. */
  refresh?: number | null;
  /** Whether a party's member begins every battle with `start`, and carries nothing over. Default: false. */
  resets?: boolean | null;
  /** Whether no event tells of it and no view lists it, as befits a tally. Default: false. */
  hidden?: boolean | null;
}

/** A status that everyone near its bearer has, for as long as they are. */
export interface Aura {
  /** The status. Required. */
  status?: string | null;
  /** How far it reaches. Default: any distance. */
  within?: number | null;
  /** Who gets it. Default: `team`, which is its bearer too. */
  of?: Watched | null;
}

/** One kind of tile. */
export interface Tile {
  /** The name shown to people. */
  name?: string | null;
  /** Free-form data that the engine only hands back. */
  meta?: { [key: string]: unknown } | null;
  /** The movement it takes to step onto it. Default: 1. */
  cost?: number | null;
  /** What it takes an actor of some type instead. Of several that apply, the least counts. */
  costs?: { [key: string]: number } | null;
  /** Types of actor that cannot step onto it. */
  bars?: Array<string> | null;
  /** The only types that can. Default: any. */
  only?: Array<string> | null;
  /** What `height` reads of whoever stands on it. Default: 0. */
  height?: number | null;
  /** What `cover` reads of whoever stands beside it, against those beyond it. Default: 0. */
  cover?: number | null;
  /** What it does to the stats of whoever stands on it. */
  modifiers?: { [key: string]: Modifier } | null;
  /** Statuses that an actor has for as long as it stands on it. */
  statuses?: Array<string> | null;
  /** Whether nobody can stand on it. Default: false. */
  wall?: boolean | null;
  /** Whether nobody can see past it. Default: as `wall`. */
  blocks_sight?: boolean | null;
  /** Whether it is a door, which no patrol steps onto. Default: false. */
  door?: boolean | null;
  /** Whether it is a teleport, which no patrol steps onto. Default: false. */
  teleport?: boolean | null;
  /** For rooms that no door parts: a patrol keeps to tiles with the `room` of its origin. */
  room?: string | null;
}

/** How a fraction of damage is treated. */
export type Rounding = "nearest" | "down";

/** Who acts when. */
export interface Schedule {
  /** Default: `rounds`. */
  kind?: ScheduleKind | null;
  /** Who goes first of equals. Default: `random` in `declared` rounds, and otherwise `id`. */
  ties?: Ties | null;
  /** For `rounds`: whether initiative adds up from round to round. Default: false. */
  carry_over?: boolean | null;
  /** For `rounds`: whether an actor several times as fast as the slowest acts that often. Default: false. */
  extra_turns?: boolean | null;
  /** With `extra_turns`, the most turns that one actor gets in a round. Default: 3. */
  max_turns?: number | null;
  /** For `rounds`: whether turns of equal initiative are settled together, so that two actors can down each other. Default: false. */
  simultaneous?: boolean | null;
  /** For `charge_time`: the gauge at which an actor acts. Default: 100. */
  threshold?: number | null;
  /** For `charge_time`: how many ticks count as a round. Default: 10. */
  ticks_per_round?: number | null;
  /** For `clock`: the milliseconds that the AI takes over each turn of an actor with no `interval`. Default: 1000. */
  think_time?: number | null;
  /** For `declared`: the priority of a swap. Default: 0. */
  swap_priority?: number | null;
  /** For `declared`: that of a capture, and of each item that has no `priority`. Default: 0. */
  item_priority?: number | null;
  /** For `declared`, and a `cast_time`: whom a skill goes to when its target has fallen or is no longer valid. Default: `random`. */
  lost_target?: LostTarget | null;
  /** For `declared`: whether a skill goes to whoever was swapped in for its target. If not, the target is lost. Default: true. */
  follow_swaps?: boolean | null;
  /** For `declared`: whether an actor who loses its turn, as to a stun, still has its choice in the next round. Default: false. */
  keep_choices?: boolean | null;
}

/** The kinds of schedule. */
export type ScheduleKind = "rounds" | "phases" | "charge_time" | "clock" | "declared";

/** How turns that would come at the same moment are ordered. */
export type Ties = "id" | "random";

/** What becomes of a chosen skill whose target is gone. */
export type LostTarget = "random" | "first" | "fail";

/** How well each damage type does against each type of defender. */
export interface Chart {
  /** A longer text for people. */
  description?: string | null;
  /** Free-form data that the engine only hands back. */
  meta?: { [key: string]: unknown };
}

/** Which stats a kind of damage reads. */
export interface DamageType {
  /** The name shown to people. Default: the id. */
  name?: string | null;
  /** A longer text for people. */
  description?: string | null;
  /** Free-form data that the engine only hands back. */
  meta?: { [key: string]: unknown } | null;
  /** The user's stat that adds to the damage. Default: `atk`. */
  attack?: string | null;
  /** The target's stat that is subtracted. Default: none. */
  defense?: string | null;
  /** The target's stat that takes off a percent. Default: `res_` and the id. */
  resistance?: string | null;
  /** The chart that is matched against the target's `types`. */
  chart?: string | null;
}

/** Rules for one stat. A stat needs no entry unless it has some. */
export interface Stat {
  /** The name shown to people. */
  name?: string | null;
  /** A longer text for people. */
  description?: string | null;
  /** Free-form data that the engine only hands back. */
  meta?: { [key: string]: unknown } | null;
  /** Derives its base from other stats, for each actor that does not give it. */
  formula?: Formula | null;
  /** The least that its effective value can be. */
  min?: number | null;
  /** The most that its effective value can be. */
  max?: number | null;
}

/** Something that lingers on an actor, such as poison or a blessing. */
export interface Status {
  /** The name shown to people. Default: the id. */
  name?: string | null;
  /** A longer text for people. */
  description?: string | null;
  /** Free-form data that the engine only hands back. */
  meta?: { [key: string]: unknown } | null;
  /** Who holds it. On a team or the field, it acts on each actor there. Default: `actor`. */
  held_by?: HeldBy | null;
  /** How long it lasts, or `"battle"`. In a formula, `user` gives it and `target` gets it. Required. */
  duration?: Lifetime | null;
  /** What its duration counts. Default: `turns`, but `rounds` on a team or the field. */
  counts?: Countdown | null;
  /** It ends as soon as this no longer holds of its bearer, as in `"source.has(focus)"`. */
  lasts_while?: Formula | null;
  /** HP added at the start of each of the bearer's turns; negative to hurt. A number counts once for each stack and point of strength; a formula reads `status.stacks` and `status.strength` itself. */
  tick_hp?: Formula | null;
  /** What it does to the bearer's stats. */
  modifiers?: { [key: string]: Modifier } | null;
  /** Whether the bearer loses its turns. */
  prevents_action?: boolean | null;
  /** Whether it outlasts the bench, an escape and the battle. Default: false. */
  persistent?: boolean | null;
  /** What applying it again does. Default: `refresh`. */
  stacking?: Stacking | null;
  /** With `stacking = "stack"` or `"independent"`, the most stacks. Default: 99. */
  max_stacks?: number | null;
  /** Whether each actor who gives it gives one of its own. Default: false. */
  per_source?: boolean | null;
  /** Statuses, by id or by tag, that end when it lands. */
  replaces?: Array<string> | null;
  /** A status whose stacks and its own cancel, one for one. */
  opposite?: string | null;
  /** Types that its bearer has in place of its own. */
  types?: Array<string> | null;
  /** Abilities and equipment, by id or by tag, whose triggers, modifiers and auras it switches off. */
  suppresses?: Array<string> | null;
  /** Numbers of its own, which last as long as it does. */
  resources?: { [key: string]: Resource } | null;
  /** Words such as `ailment`, by which cleansing and immunity can name several statuses. */
  tags?: Array<string> | null;
  /** Statuses, by id or by tag, that its bearer cannot get. */
  immune_to?: Array<string> | null;
  /** What it does by itself. */
  triggers?: Array<Trigger> | null;
  /** Statuses that its bearer spreads around itself. */
  auras?: Array<Aura> | null;
}

/** Who holds a status. */
export type HeldBy = "actor" | "team" | "field";

/** What a status's duration counts. */
export type Countdown = "turns" | "rounds" | "turn_starts" | "source_turns";

/** What applying a status does when the recipient already has it. */
export type Stacking = "refresh" | "ignore" | "stack" | "extend" | "longest" | "independent";

/** Something that an actor can do on its turn. Give either `effect` or `effects`. Beside `effects`, the other keys of an effect are defaults for each one listed, and `applies` is rolled once after them all. */
export interface Skill {
  /** The name shown to people. Default: the id. */
  name?: string | null;
  /** A longer text for people. */
  description?: string | null;
  /** Free-form data that the engine only hands back. */
  meta?: { [key: string]: unknown } | null;
  /** A template that tells of its use, in place of the pack's `skill_used` or `item_used`. */
  text?: string | null;
  /** The long form: several effects, done in this order. */
  effects?: Array<Effect> | null;
  /** With `effect`, the chance that it happens once the skill has hit. Default: 100. */
  chance?: RateInterval | null;
  /** How many of the valid targets it reaches. Default: `single`, but `self` to summon, guard or escape. */
  target?: TargetMode | null;
  /** Whose actors it may aim at. Default: by its first effect. */
  side?: Side | null;
  /** Whether it aims at the standing or the downed. Default: by its first effect. */
  state?: TargetState | null;
  /** Whether only the hurt are valid targets. Default: true if its first effect is a heal. */
  hurt_only?: boolean | null;
  /** Of several targets, it reaches only so many, each picked at random from them all. */
  picks?: Number | null;
  /** How often the whole of it, from the roll to hit, happens to each target. Default: 1. */
  repeats?: Number | null;
  /** The chance to hit each target, before `acc` and `eva`. Default: 100. */
  accuracy?: RateInterval | null;
  /** Whether the target's `eva` counts. Default: true, but false when its first effect is meant for allies. */
  evadable?: boolean | null;
  /** How many of the user's next turns it is blocked for. Default: 0. */
  cooldown?: Number | null;
  /** How many uses it holds. Default: 0, which is unlimited. */
  max_pp?: number | null;
  /** The resources that one use spends. */
  cost?: { [key: string]: Number } | null;
  /** What must hold of its user for it to be usable. */
  when?: Conditions | null;
  /** What must hold of a `target` for it to be valid. */
  can_target?: Formula | null;
  /** Words such as `spell`, by which formulas and effects can name several skills. */
  tags?: Array<string> | null;
  /** Numbers that are rolled once for each use, and read as `roll.NAME`. */
  rolls?: { [key: string]: Formula } | null;
  /** The same, but rolled afresh for each target. */
  target_rolls?: { [key: string]: Formula } | null;
  /** What it does to its user's stats while it is being used. */
  modifiers?: { [key: string]: Modifier } | null;
  /** Triggers that its user has while it is being used. */
  triggers?: Array<Trigger> | null;
  /** Pools of its own, which each actor who knows it has. */
  resources?: { [key: string]: Resource } | null;
  /** Whether it skips the rolls to hit and to dodge. Default: false. */
  always_hit?: boolean | null;
  /** How far it reaches. Default: the user's `range`. */
  range?: Range | null;
  /** Who else it catches around each target. */
  blast?: Blast | null;
  /** Whether, on a map, the user must see its target. Default: true. */
  needs_sight?: boolean | null;
  /** What the AI uses it for. Default: whatever it is after. */
  motives?: Array<string> | null;
  /** How the AI aims it. Replaces the user's `ai.targeting`. */
  targeting?: Targeting | null;
  /** Whether it can be used until the host says otherwise. Default: true. */
  enabled?: boolean | null;
  /** How much of a turn it takes; above 1, it has to be charged. Default: 1. */
  turn_fraction?: number | null;
  /** How often it can be used in one turn, or `"unlimited"`. Default: 1. */
  uses_per_turn?: Limit | null;
  /** Whether no other skill may follow it in a turn. Default: false. */
  ends_turn?: boolean | null;
  /** Taken off the user's initiative when its AI means to use it; also orders the skills of one turn. */
  delay?: number | null;
  /** In `declared` rounds, a higher one goes first. Default: 0. */
  priority?: number | null;
  /** With `charge_time`, the percent of a gauge that must fill between choosing it and using it. Default: 0. */
  cast_time?: RateInterval | null;
  /** Whether a player may use it while others' turns are awaited. It takes no time. Default: false. */
  any_time?: boolean | null;
  /** The charge it has when a battle starts, in turns. Default: 0. */
  charge?: number | null;
  /** Whether the rest of a turn that is too short for it becomes charge. Default: false. */
  partial_charge?: boolean | null;
  /** Whether it only ever gathers charge, and needs no effect. Default: false. */
  charge_only?: boolean | null;
  /** With `charge_only`, the skill that gets the charge. Default: itself. */
  charges?: string | null;
  /** Whether charge beyond its `turn_fraction` is kept when it is used. Default: false. */
  keep_surplus?: boolean | null;
  /** What is done to each target. */
  effect?: EffectKind | null;
  /** Added to the user's attack, or to `matk` for a heal. Default: 0. */
  power?: Number | null;
  /** The damage type. Default: the built-in one that is named like the effect. */
  damage_type?: string | null;
  /** A roll that is added to the power. Default: the user's `damage`. */
  damage?: Roll | null;
  /** Several types of damage in one hit. Default: the user's `parts`. */
  parts?: Array<DamagePart> | null;
  /** How far a hit pushes its target away. Default: the user's `recoil`. */
  recoil?: Roll | null;
  /** For a `custom` effect, the name that the game registered it under. */
  handler?: string | null;
  /** How much, as a number or a formula; `"25%"` is a share of the target's maximum. For damage it takes the place of attack, power and defense, and for a heal of `matk` and power. */
  amount?: Formula | null;
  /** How many times it happens to each target hit: a number, `[min, max]` or a formula. Default: 1. */
  hits?: Roll | null;
  /** The percent of the HP that damage takes which the user gains. Default: 0. */
  drain?: Percent | null;
  /** For `resource`, which one. */
  resource?: string | null;
  /** For `cleanse`, which statuses, by id or by tag. Default: all. */
  statuses?: Array<string> | null;
  /** For `cleanse`, how many stacks each loses. Default: all. */
  stacks?: Number | null;
  /** For `cleanse`, `resource` and `item`, whether the user gets what the target loses. Default: false. */
  steals?: boolean | null;
  /** For `item`, which one. Default, to take: the first that the target has. */
  item?: string | null;
  /** A skill, by id or by tag, or `event.skill`, `target.last_skill` or `random.TAG`: for `use_skill`, `force`, `cooldown` and `restore_pp`. A trigger with no `effect` uses it, so it can miss and must be in range, and its owner must be able to act. */
  skill?: string | null;
  /** For `use_skill` and `force`, a formula: the skill is aimed at whoever it is highest for. */
  aim?: Formula | null;
  /** For `force`, whether even one who cannot act does. Default: false. */
  insists?: boolean | null;
  /** For `set_variable`, its name. */
  variable?: string | null;
  /** For `transform`, an actor, or `target` for the form of the skill's target. Default: the form that it came in. */
  into?: string | null;
  /** For `summon`, the actor who comes. */
  summon?: string | null;
  /** For `summon`, how many come. Default: 1. For `cleanse`, how many go, the latest first. Default: all. */
  count?: Number | null;
  /** For `summon`, their level. Default: the actor's own. */
  level?: Number | null;
  /** For `taunt`, how many of the target's turns it lasts. Default: 1. */
  turns?: Number | null;
  /** For `capture`, what the chance is multiplied by, in percent. Default: 100. */
  bonus?: RateInterval | null;
  /** For `terrain`, the character of a tile in `rules.tiles`, or of a built-in one. */
  tile?: string | null;
  /** How far the amount may stray either way, in percent. Default: 0. */
  variance?: Percent | null;
  /** The chance of a critical hit, before the user's `crit`. Default: 0. */
  crit_chance?: RateInterval | null;
  /** A critical hit's size in percent, before the user's `critdmg`. Default: 200. */
  crit_multiplier?: Percent | null;
  /** Statuses that are rolled for each target hit, in this order. */
  applies?: Array<Application> | null;
}

/** How many of its valid targets a skill reaches. */
export type TargetMode = "single" | "self" | "all_allies" | "all_enemies" | "all_others" | "everyone";

/** Whose actors a skill may aim at. */
export type Side = "enemy" | "ally" | "any";

/** The condition that a skill's targets must be in. */
export type TargetState = "standing" | "downed" | "any";

export interface RangeTable {
  /** Default: 0. */
  min?: number | null;
  /** Default: unlimited. */
  max?: number | null;
  /** Multiplies damage at the minimum range, in percent. Default: 100. */
  near?: Percent | null;
  /** Multiplies damage at the maximum range, in percent. Default: 100. */
  far?: Percent | null;
  /** How much further it reaches for each level of height that its user stands above its target. Default: 0. */
  per_height?: number | null;
}

/** How far a skill reaches. Short forms: `5` for a maximum, and `[2, 8]`. */
export type Range = RangeTable | number | Array<number>;

export interface BlastTable {
  /** How far from the target it reaches. Required. */
  radius?: number | null;
  /** Whom it catches. Default: `any`, so allies and the user too. */
  side?: Side | null;
}

/** Who else a skill catches around each target. Short form: the radius. */
export type Blast = BlastTable | number;

/** How targets are scored and chosen for skills that take a `single` target. */
export interface Targeting {
  /** Weights by factor: a built-in one, or one that the game registered. */
  weights?: { [key: string]: number } | null;
  /** How many targets are kept, or `"unlimited"`. Default: 1. */
  max_targets?: Limit | null;
  /** Unless 0, a candidate that scores less is dropped. Default: 0. */
  threshold?: number | null;
  /** Treats allies as enemies and enemies as allies. Always so for a skill aimed at allies. */
  swap?: boolean | null;
  /** Never turns on a teammate who attacked it. Default: false. */
  loyal?: boolean | null;
  /** Counts allies as candidates too. Default: false. */
  neutral?: boolean | null;
  /** Puts those who attacked it first. Default: false. */
  vindictive?: boolean | null;
  /** Puts those who attacked an ally first; with `vindictive`, neither holds. Default: false. */
  selfless?: boolean | null;
  /** With `swap` or `neutral`, counts the actor as a candidate. Default: true for a skill that may aim at allies. */
  allow_self?: boolean | null;
  /** When given, only candidates inside one of these circles count. */
  areas?: Array<Area> | null;
  /** The ids of the targets, in place of all the above. `slime` also covers `slime#2`. */
  fixed?: Array<string> | null;
}

/** A circle, its edge included. */
export interface Area {
  /** Its centre. Required. */
  at?: Point | null;
  /** Default: 0. */
  radius?: number | null;
}

/** A position: [x, y]. */
export type Point = Array<number>;

/** Something that an actor wears or wields for a whole battle. Its resources, such as uses, are its own. */
export interface Equipment {
  /** The name shown to people. Default: the id. */
  name?: string | null;
  /** A longer text for people. */
  description?: string | null;
  /** Free-form data that the engine only hands back. */
  meta?: { [key: string]: unknown } | null;
  /** Where it is worn; an actor has one piece in each place. Default: nowhere in particular. */
  slot?: string | null;
  /** The actors whom a campaign may equip with it. Default: anyone. */
  worn_by?: Array<string> | null;
  /** How much it counts towards an encounter's `scaling`. Default: 0. */
  gear_score?: number | null;
  /** Abilities that its wearer has. */
  abilities?: Array<string> | null;
  /** Words by which a formula can ask for it, as in `has(sword)`. */
  tags?: Array<string> | null;
  /** Skills that its holder knows. */
  skills?: Array<string> | null;
  /** Keys that take the place of a skill's own in its holder's hands, by the skill's id or tag. */
  changes?: { [key: string]: Skill } | null;
  /** What it does to the stats of each actor that it covers. */
  modifiers?: { [key: string]: Modifier } | null;
  /** Statuses, by id or by tag, that they cannot get. */
  immune_to?: Array<string> | null;
  /** What it does by itself. */
  triggers?: Array<Trigger> | null;
  /** Pools that come with it, by name. */
  resources?: { [key: string]: Resource } | null;
  /** Statuses that it gives whoever it covers, as they take the field. */
  starts_with?: Array<Application> | null;
  /** Statuses that it has each actor whom it covers spread around itself. */
  auras?: Array<Aura> | null;
}

/** A named passive that any number of actors can have. */
export interface Ability {
  /** The name shown to people. Default: the id. */
  name?: string | null;
  /** A longer text for people. */
  description?: string | null;
  /** Free-form data that the engine only hands back. */
  meta?: { [key: string]: unknown } | null;
  /** Words by which a formula can ask for it, as in `has(sword)`. */
  tags?: Array<string> | null;
  /** Skills that its holder knows. */
  skills?: Array<string> | null;
  /** Keys that take the place of a skill's own in its holder's hands, by the skill's id or tag. */
  changes?: { [key: string]: Skill } | null;
  /** What it does to the stats of each actor that it covers. */
  modifiers?: { [key: string]: Modifier } | null;
  /** Statuses, by id or by tag, that they cannot get. */
  immune_to?: Array<string> | null;
  /** What it does by itself. */
  triggers?: Array<Trigger> | null;
  /** Pools that come with it, by name. */
  resources?: { [key: string]: Resource } | null;
  /** Statuses that it gives whoever it covers, as they take the field. */
  starts_with?: Array<Application> | null;
  /** Statuses that it has each actor whom it covers spread around itself. */
  auras?: Array<Aura> | null;
}

/** A formula that others read by its id, as in `luck` or `armoured(atk * 2)`. Short form: what it `gives`. */
export interface NamedFormula {
  /** Its parameters. Each argument is worked out once. */
  of?: Array<string> | null;
  /** Its value. It may read whatever the formula that calls it may. Required. */
  gives?: Formula | null;
}

/** The odds of every monster's instincts. Chances and thresholds are fractions from 0 to 1. */
export interface MonsterAi {
  /** The chance of an ambush, from 0 to 1. Default: 0.5. */
  ambush_chance?: number | null;
  /** The chance of casting a spell in a turn in which one is usable. Default: 0.4. */
  spell_chance?: number | null;
  /** The share of maximum HP below which it may flee. Default: 0.2. */
  flee_threshold?: number | null;
  /** The chance that it then does. Default: 0.3. */
  flee_chance?: number | null;
  /** The share of maximum HP below which it may call for help. Default: 0.5. */
  help_threshold?: number | null;
  /** The chance that it then does. Default: 0.2. */
  help_chance?: number | null;
  /** Having acted on its turn T, it next acts on its turn T plus this. Default: 0. */
  cooldown_turns?: number | null;
  /** Whether it wanders outside battle. Default: false. */
  patrol_enabled?: boolean | null;
  /** The chance that it takes a step in a tick. Default: 0.1. */
  patrol_step_chance?: number | null;
  /** How many tiles it strays from its origin, along either axis. Default: 5. */
  patrol_radius?: number | null;
  /** Whether those who answer its call yield rewards. Default: false. */
  reinforcements_reward?: boolean | null;
}

/** A hero, a monster or anyone else who can fight. */
export interface Actor {
  /** The name shown to people. Default: the id. */
  name?: string | null;
  /** A longer text for people. */
  description?: string | null;
  /** Free-form data that the engine only hands back. */
  meta?: { [key: string]: unknown } | null;
  /** Base stats by name. `max_hp` is required; any other that is left out is 0. */
  stats?: { [key: string]: number } | null;
  /** The skills it knows. */
  skills?: Array<string> | null;
  /** Skills that it knows from a level on: the level, by skill. */
  learns?: { [key: string]: number } | null;
  /** Skills that it does not know, although it lists or has learned them. */
  forgets?: Array<string> | null;
  /** Default: 1. */
  level?: number | null;
  /** What its stats gain: a number for each level above 1, or a formula of `level` for all of it. */
  growth?: { [key: string]: Formula } | null;
  /** What is added to its stats for good, as by training. It keeps these when it evolves. */
  bonuses?: { [key: string]: number } | null;
  /** What it wears and wields. */
  equipment?: Array<string> | null;
  /** The pack's abilities that it has. */
  abilities?: Array<string> | null;
  /** Changes to its own stats, which mostly have a condition or a formula. */
  modifiers?: { [key: string]: Modifier } | null;
  /** Statuses that it gets whenever it takes the field. */
  starts_with?: Array<Application> | null;
  /** Statuses that it spreads around itself. */
  auras?: Array<Aura> | null;
  /** How many of each item it carries, for others to take. */
  carries?: { [key: string]: number } | null;
  /** What the damage that it takes is multiplied by, by type: 0.5 resists, and 0 is immune. */
  resistances?: { [key: string]: number } | null;
  /** Statuses, by id or by tag, that it cannot get. */
  immune_to?: Array<string> | null;
  /** What it does by itself. */
  triggers?: Array<Trigger> | null;
  /** Its instincts. */
  monster?: Monster | null;
  /** The name of a picture, for front ends. */
  icon?: string | null;
  /** Its types, for type charts. */
  types?: Array<string> | null;
  /** Pools such as mana, by name. */
  resources?: { [key: string]: Resource } | null;
  /** How easily it is captured. Default: 0, never. */
  capture_rate?: Percent | null;
  /** How it chooses when the AI plays it. */
  ai?: Ai | null;
  /** How it chooses once it is `tame`. Default: the first of its skills that it can use. */
  tame_ai?: Ai | null;
  /** How it moves, in an encounter that has positions. */
  movement?: Movement | null;
  /** The range of each of its skills that has none. Default: unlimited. */
  range?: Range | null;
  /** A roll that is added to each of its hits that has no `damage` or `parts`. */
  damage?: Roll | null;
  /** The typed parts of each of its hits that has no `damage` or `parts`. */
  parts?: Array<DamagePart> | null;
  /** How far each of its hits that has no `recoil` pushes the target away. */
  recoil?: Roll | null;
  /** On a `clock` schedule, the milliseconds from one of its turns to the next. */
  interval?: Formula | null;
  /** Hooks that the game registered, which watch this actor. */
  hooks?: Array<string> | null;
  /** What a campaign pays for beating it. */
  rewards?: Rewards | null;
  /** Its level curve. Default: the party's. */
  curve?: string | null;
  /** What it can become; the first that it qualifies for is taken. */
  evolves?: Array<Evolution> | null;
}

/** One monster's instincts. Any key of `monster_ai` may be given too, and holds for it alone. */
export interface Monster {
  /** Without this, its spell, flee and help flags are ignored. Default: false. */
  ai_enabled?: boolean | null;
  /** Whether it may strike once before the first turn. Default: false. */
  enable_ambush?: boolean | null;
  /** Whether it may flee when badly hurt. Default: false. */
  enable_monster_flee?: boolean | null;
  /** Whether it may call for help when hurt. Default: false. */
  enable_monster_help?: boolean | null;
  /** Whether it may cast its `spells`. Default: false. */
  enable_monster_spells?: boolean | null;
  /** Any of the pack's skills; the first that is usable is cast. */
  spells?: Array<string> | null;
  /** The actors who answer a call for help. */
  reinforcements?: Array<string> | null;
  /** The same as the actor's own `resistances`, which win where both name a type. */
  resistances?: { [key: string]: number } | null;
  /** The chance of an ambush, from 0 to 1. Default: 0.5. */
  ambush_chance?: number | null;
  /** The chance of casting a spell in a turn in which one is usable. Default: 0.4. */
  spell_chance?: number | null;
  /** The share of maximum HP below which it may flee. Default: 0.2. */
  flee_threshold?: number | null;
  /** The chance that it then does. Default: 0.3. */
  flee_chance?: number | null;
  /** The share of maximum HP below which it may call for help. Default: 0.5. */
  help_threshold?: number | null;
  /** The chance that it then does. Default: 0.2. */
  help_chance?: number | null;
  /** Having acted on its turn T, it next acts on its turn T plus this. Default: 0. */
  cooldown_turns?: number | null;
  /** Whether it wanders outside battle. Default: false. */
  patrol_enabled?: boolean | null;
  /** The chance that it takes a step in a tick. Default: 0.1. */
  patrol_step_chance?: number | null;
  /** How many tiles it strays from its origin, along either axis. Default: 5. */
  patrol_radius?: number | null;
  /** Whether those who answer its call yield rewards. Default: false. */
  reinforcements_reward?: boolean | null;
}

/** An actor's own way of choosing. */
export interface Ai {
  /** Tried by priority; the first that can be followed is. */
  rules?: Array<Rule> | null;
  /** Tried after the rules, before the actor's skills in their listed order. */
  fallback?: Rule | null;
  /** Up to this much is added at random to each rule's `score` that is above 0. Default: 0. */
  noise?: number | null;
  /** What it is after when no rule can be followed, most wanted first. Default: `damage`. */
  motives?: Array<Motive> | null;
  /** How it aims every skill that has no `targeting`, unless a rule names a `target`. */
  targeting?: Targeting | null;
  /** Stages of its turn that are left out. */
  skip?: Array<Stage> | null;
  /** The name of a function that the game registered, which replaces `motives`. */
  motivator?: string | null;
  /** The name of a function that the game registered, which lists the skills to try in place of the rules. */
  selector?: string | null;
  /** The name of a whole AI that the game registered, which replaces all of this one. */
  custom?: string | null;
}

/** "Use this skill on that target when…". */
export interface Rule {
  /** The skill. Give exactly one of `skill`, `item`, `swap`, `capture` and `wait`. */
  skill?: string | null;
  /** An item of its team's. */
  item?: string | null;
  /** Swaps with this actor on the bench, or with `"healthiest"`. */
  swap?: string | null;
  /** With `true`, tries to capture its target. */
  capture?: boolean | null;
  /** With `true`, does nothing. */
  wait?: boolean | null;
  /** The chance that it is followed when it can be. Default: 100, which draws no dice. */
  chance?: RateInterval | null;
  /** Higher is tried first; ties go as listed. Default: 0. */
  priority?: number | null;
  /** Of the rules of one priority that have a weight and can be followed, one is drawn by weight. */
  weight?: Number | null;
  /** What the skill is worth on one `target`. Of the rules of one priority that have a score, the best above 0 is followed. A skill of several targets adds them up. */
  score?: Formula | null;
  /** How the target is picked. Default: the valid target with the lowest HP. */
  target?: Policy | null;
  /** It picks the `target` for whom this is highest. */
  highest?: Formula | null;
  /** It picks the `target` for whom this is lowest. */
  lowest?: Formula | null;
  /** What must hold. */
  when?: Conditions | null;
}

/** How a rule picks among its skill's valid targets. Ties go by id. */
export type Policy = "self" | "lowest_hp_ally" | "random_ally" | "lowest_hp_enemy" | "highest_threat_enemy" | "random_enemy";

export interface MotiveTable {
  /** `damage`, `weaken`, `strengthen`, `resist`, `restore`, or a word of your own. Required. */
  motive?: string | null;
  /** What must hold. */
  when?: Conditions | null;
}

/** Something that an actor is after. Short form: its name. */
export type Motive = MotiveTable | string;

/** A stage of an AI's turn. */
export type Stage = "selection" | "targeting" | "execution";

export interface MovementTable {
  /** The distance it may cover before acting, and again after. Default: 1. */
  rate?: number | null;
  /** Its movement before acting. Default: into range of its first skill. */
  before?: Manoeuvres | null;
  /** Its movement after acting. Default: none. */
  after?: Manoeuvres | null;
  /** Whether `rate` is for the whole turn, to be spent before, between and after its skills. Default: false. */
  any_order?: boolean | null;
  /** The most levels of height that one step may go up or down. Default: 1. */
  jump?: number | null;
}

/** How an actor moves, in an encounter that has positions. Short form: the rate. */
export type Movement = MovementTable | number;

export type Manoeuvres = boolean | Manoeuvre | Array<Manoeuvre>;

/** One way of moving, relative to this turn's targets. */
export interface Manoeuvre {
  /** Which point it moves relative to. Default: `nearest`. */
  destination?: Destination | null;
  /** How. Default: `towards`. */
  motion?: Motion | null;
  /** Required by the three motions that keep one distance. */
  distance?: number | null;
  /** For `within_distance_range`. Default: 0. */
  min?: number | null;
  /** For `within_distance_range`. Default: unlimited. */
  max?: number | null;
  /** Used in place of the targets' positions. */
  points?: Array<Point> | null;
  /** It applies only when these hold. */
  when?: Conditions | null;
  /** It applies only when one of these skills was chosen for the turn. */
  skills?: Array<string> | null;
}

/** Which of several points an actor moves relative to. Ties go to the earliest. */
export type Destination = "average" | "first" | "furthest" | "nearest" | "nearest_to_center";

/** How an actor moves relative to its destination. */
export type Motion = "towards" | "away" | "to_distance" | "towards_up_to_distance" | "away_up_to_distance" | "within_distance_range" | "in_range";

/** What a campaign pays for a beaten enemy or a won encounter. Amounts may throw dice, and read the enemy's stats, `battle.round` and the `party`. */
export interface Rewards {
  /** Experience, for those who fought. */
  xp?: Formula | null;
  /** How much of each currency. */
  currencies?: { [key: string]: Formula } | null;
  /** How many of each item. */
  items?: { [key: string]: Formula } | null;
  /** How many of each piece of equipment. */
  equipment?: { [key: string]: Formula } | null;
  /** A loot table to roll. */
  loot?: string | null;
}

/** One way for a party's member to become another actor. */
export interface Evolution {
  /** The actor that it becomes. Required. */
  into?: string | null;
  /** The level that it needs. */
  level?: number | null;
  /** An item that it uses up. */
  item?: string | null;
  /** A formula that must hold, of its stats and the `party`. */
  when?: Formula | null;
  /** Whether it waits to be asked, and does not come with a level gained. Default: true with an `item` or without a `level`. */
  on_request?: boolean | null;
}

/** A fight that is ready to start. Its field holds its modifiers, triggers and resources, for everyone. */
export interface Encounter {
  /** The name shown to people. Default: the id. */
  name?: string | null;
  /** A longer text for people. */
  description?: string | null;
  /** Free-form data that the engine only hands back. */
  meta?: { [key: string]: unknown } | null;
  /** The battle is a draw after this many rounds. Default: 1000. */
  max_rounds?: number | null;
  /** Two or more teams. Required. */
  teams?: Array<Team> | null;
  /** Who acts when. Default: the pack's `rules.schedule`. */
  schedule?: Schedule | null;
  /** The edges of the plane that it is fought on. */
  bounds?: Bounds | null;
  /** The tile map that it is fought on. */
  map?: TileMap | null;
  /** Whether `escape` effects can be used. Default: true. */
  escapable?: boolean | null;
  /** How the party's enemies grow with its level and gear. */
  scaling?: Scaling | null;
  /** Hooks that the game registered, which watch this battle. */
  hooks?: Array<string> | null;
  /** What `party.flag` reads in it. A campaign's own flags take their places. */
  flags?: { [key: string]: number } | null;
  /** What a campaign pays for winning it, besides the rewards of each enemy. */
  rewards?: Rewards | null;
  /** What it does to the stats of each actor that it covers. */
  modifiers?: { [key: string]: Modifier } | null;
  /** Statuses, by id or by tag, that they cannot get. */
  immune_to?: Array<string> | null;
  /** What it does by itself. */
  triggers?: Array<Trigger> | null;
  /** Pools that come with it, by name. */
  resources?: { [key: string]: Resource } | null;
  /** Statuses that it gives whoever it covers, as they take the field. */
  starts_with?: Array<Application> | null;
  /** Statuses that it has each actor whom it covers spread around itself. */
  auras?: Array<Aura> | null;
}

/** One side of a fight. It holds its modifiers, triggers and resources for whoever is on it. */
export interface Team {
  /** The team's id. Required. */
  id?: string | null;
  /** The name shown to people. Default: the id. */
  name?: string | null;
  /** A longer text for people. */
  description?: string | null;
  /** Free-form data that the engine only hands back. */
  meta?: { [key: string]: unknown } | null;
  /** Who decides for it. Default: `ai`. */
  control?: TeamControl | null;
  /** Who starts on the field. Required. */
  members?: Array<Member> | null;
  /** Who waits to be swapped in. */
  bench?: Array<Member> | null;
  /** Whether a downed or captured member is replaced from the bench, at no turn's cost. */
  replace_downed?: boolean | null;
  /** In `declared` rounds, whether everyone sees what its actors have chosen. Default: false. */
  shows_intents?: boolean | null;
  /** Whether other seats see only what it has shown: not its bench, its items, or the skills, abilities and equipment that it has not used. Default: false. */
  secret?: boolean | null;
  /** Whether it has no members until some join it. Default: false. */
  starts_empty?: boolean | null;
  /** How many of each item it has. */
  items?: { [key: string]: number } | null;
  /** Once this many have joined it, no more are summoned or called. Default: 4. */
  max_arrivals?: number | null;
  /** How many enemies it has room to capture. Default: any number; in a campaign, the roster's free slots. */
  capture_slots?: number | null;
  /** Ways to win besides being the last team standing; any one will do. */
  objectives?: Array<Objective> | null;
  /** What it does to the stats of each actor that it covers. */
  modifiers?: { [key: string]: Modifier } | null;
  /** Statuses, by id or by tag, that they cannot get. */
  immune_to?: Array<string> | null;
  /** What it does by itself. */
  triggers?: Array<Trigger> | null;
  /** Pools that come with it, by name. */
  resources?: { [key: string]: Resource } | null;
  /** Statuses that it gives whoever it covers, as they take the field. */
  starts_with?: Array<Application> | null;
  /** Statuses that it has each actor whom it covers spread around itself. */
  auras?: Array<Aura> | null;
}

/** Who decides for a team. */
export type TeamControl = "ai" | "player";

export interface MemberTable {
  /** The pack's actor that it is based on. */
  actor?: string | null;
  /** Its id in this battle. Default: `actor`. */
  id?: string | null;
  /** How many of it there are. Default: 1. */
  count?: number | null;
  /** The HP it starts with. Default: its `max_hp`. */
  hp?: number | null;
  /** The PP it starts with, by skill. Default: each skill's `max_pp`. */
  pp?: { [key: string]: number } | null;
  /** Where it starts. On a map, further copies take the nearest free tiles. */
  at?: Point | null;
  /** The way that it looks at first, where formulas read `angle`. Default: towards the nearest enemy. */
  facing?: Facing | null;
  /** Whether it has lost its instincts, its `ai` and its `capture_rate`, as the captured do. Default: false. */
  tame?: boolean | null;
  /** Whether it stays when a campaign's party takes over its team. Default: false. */
  guest?: boolean | null;
  /** The name shown to people. Default: the id. */
  name?: string | null;
  /** A longer text for people. */
  description?: string | null;
  /** Free-form data that the engine only hands back. */
  meta?: { [key: string]: unknown } | null;
  /** Base stats by name. `max_hp` is required; any other that is left out is 0. */
  stats?: { [key: string]: number } | null;
  /** The skills it knows. */
  skills?: Array<string> | null;
  /** Skills that it knows from a level on: the level, by skill. */
  learns?: { [key: string]: number } | null;
  /** Skills that it does not know, although it lists or has learned them. */
  forgets?: Array<string> | null;
  /** Default: 1. */
  level?: number | null;
  /** What its stats gain: a number for each level above 1, or a formula of `level` for all of it. */
  growth?: { [key: string]: Formula } | null;
  /** What is added to its stats for good, as by training. It keeps these when it evolves. */
  bonuses?: { [key: string]: number } | null;
  /** What it wears and wields. */
  equipment?: Array<string> | null;
  /** The pack's abilities that it has. */
  abilities?: Array<string> | null;
  /** Changes to its own stats, which mostly have a condition or a formula. */
  modifiers?: { [key: string]: Modifier } | null;
  /** Statuses that it gets whenever it takes the field. */
  starts_with?: Array<Application> | null;
  /** Statuses that it spreads around itself. */
  auras?: Array<Aura> | null;
  /** How many of each item it carries, for others to take. */
  carries?: { [key: string]: number } | null;
  /** What the damage that it takes is multiplied by, by type: 0.5 resists, and 0 is immune. */
  resistances?: { [key: string]: number } | null;
  /** Statuses, by id or by tag, that it cannot get. */
  immune_to?: Array<string> | null;
  /** What it does by itself. */
  triggers?: Array<Trigger> | null;
  /** Its instincts. */
  monster?: Monster | null;
  /** The name of a picture, for front ends. */
  icon?: string | null;
  /** Its types, for type charts. */
  types?: Array<string> | null;
  /** Pools such as mana, by name. */
  resources?: { [key: string]: Resource } | null;
  /** How easily it is captured. Default: 0, never. */
  capture_rate?: Percent | null;
  /** How it chooses when the AI plays it. */
  ai?: Ai | null;
  /** How it chooses once it is `tame`. Default: the first of its skills that it can use. */
  tame_ai?: Ai | null;
  /** How it moves, in an encounter that has positions. */
  movement?: Movement | null;
  /** The range of each of its skills that has none. Default: unlimited. */
  range?: Range | null;
  /** A roll that is added to each of its hits that has no `damage` or `parts`. */
  damage?: Roll | null;
  /** The typed parts of each of its hits that has no `damage` or `parts`. */
  parts?: Array<DamagePart> | null;
  /** How far each of its hits that has no `recoil` pushes the target away. */
  recoil?: Roll | null;
  /** On a `clock` schedule, the milliseconds from one of its turns to the next. */
  interval?: Formula | null;
  /** Hooks that the game registered, which watch this actor. */
  hooks?: Array<string> | null;
  /** What a campaign pays for beating it. */
  rewards?: Rewards | null;
  /** Its level curve. Default: the party's. */
  curve?: string | null;
  /** What it can become; the first that it qualifies for is taken. */
  evolves?: Array<Evolution> | null;
}

/** An actor as it enters a battle: one of the pack's, with whatever differs this time. Any key of an actor may be given. A table such as `stats` or `ai` is merged with the actor's; a list such as `skills` replaces it. Without `actor`, the keys describe a new one in full. */
export type Member = MemberTable | string;

/** The way that an actor looks. North is up on a map. */
export type Facing = "north" | "east" | "south" | "west";

/** One way for a team to win. Give exactly one of `down`, `survive` and `reach`. */
export interface Objective {
  /** The id of an enemy leader, who must be downed or captured. `slime` means every slime. */
  down?: string | null;
  /** The team must still be fighting at the end of this round. */
  survive?: number | null;
  /** One of the team must stand here. */
  reach?: Area | null;
  /** With `reach`, the id of the one who must get there. Default: anyone on the team. */
  actor?: string | null;
}

/** The rectangle that nobody can leave. */
export interface Bounds {
  /** The corner with the lowest coordinates. Default: `[0, 0]`. */
  min?: Point | null;
  /** The opposite corner. Required. */
  max?: Point | null;
}

export interface TileMapTable {
  /** One line a row. Spaces around a row are not tiles. Required. */
  rows?: string | null;
  /** What characters mean, besides `.` (floor), `#` (wall), `~` (cost 2), `+` (door) and `*` (teleport). */
  tiles?: { [key: string]: Tile } | null;
}

/** Terrain, drawn with one character a tile. Short form: the drawing. */
export type TileMap = TileMapTable | string;

/** Makes the other teams stronger or weaker as the party is above or below what the encounter was made for. */
export interface Scaling {
  /** The party. Default: the first team that a player controls. */
  team?: string | null;
  /** The party's mean level at which nothing changes. Default: 1. */
  level?: number | null;
  /** The party's mean gear score at which nothing changes. Default: 0. */
  gear_score?: number | null;
  /** The percent that each level of difference adds. Default: 10. */
  percent_per_level?: number | null;
  /** The percent that each point of gear score adds. Default: 1. */
  percent_per_gear_score?: number | null;
  /** The weakest that they get. Default: 50. */
  min?: Percent | null;
  /** The strongest that they get. Default: 300. */
  max?: Percent | null;
  /** The stats that scale. Default: `max_hp`, `atk` and `matk`. */
  stats?: Array<string> | null;
}

/** A place that the party walks through between battles. */
export interface Region {
  /** The name shown to people. Default: the id. */
  name?: string | null;
  /** A longer text for people. */
  description?: string | null;
  /** Free-form data that the engine only hands back. */
  meta?: { [key: string]: unknown } | null;
  /** Its tiles. Required. */
  map?: TileMap | null;
  /** Who lurks or wanders there, by an id of their own. */
  patrols?: { [key: string]: Patrol } | null;
}

/** One monster on a region's map. */
export interface Patrol {
  /** The actor that is seen, whose `monster` table says how it wanders. Required. */
  actor?: string | null;
  /** Its origin. Required. */
  at?: Point | null;
  /** The encounter that starts when the party meets it. Required. */
  encounter?: string | null;
}

/** Money, or anything else that is only counted. */
export interface Currency {
  /** The name shown to people. Default: the id. */
  name?: string | null;
  /** A longer text for people. */
  description?: string | null;
  /** Free-form data that the engine only hands back. */
  meta?: { [key: string]: unknown } | null;
  /** The most that a party can hold. Default: a billion. */
  max?: number | null;
}

/** A table of things that may drop. */
export interface Loot {
  /** The name shown to people. Default: the id. */
  name?: string | null;
  /** A longer text for people. */
  description?: string | null;
  /** Free-form data that the engine only hands back. */
  meta?: { [key: string]: unknown } | null;
  /** How the drops are chosen. Default: `pick_one`. */
  mode?: LootMode | null;
  /** How many times it is rolled. Default: 1. */
  rolls?: number | null;
  /** What may drop. Required. */
  drops?: Array<LootDrop> | null;
}

/** How a loot table chooses. */
export type LootMode = "pick_one" | "roll_each";

/** One line of a loot table. Give one of `currency`, `item`, `equipment` and `loot`, or none for "nothing". */
export interface LootDrop {
  /** A currency. */
  currency?: string | null;
  /** An item. */
  item?: string | null;
  /** A piece of equipment. */
  equipment?: string | null;
  /** Another table to roll. */
  loot?: string | null;
  /** How much of it. Default: 1. */
  count?: Formula | null;
  /** For `pick_one`, its share of the picks. Default: 1. */
  weight?: number | null;
  /** For `roll_each`, the chance that it drops. Default: 100. */
  chance?: Percent | null;
  /** A formula without which the line is left out. */
  when?: Formula | null;
}

/** The experience that levels take. Give one of `next`, `total` and `steps`. */
export interface Curve {
  /** The name shown to people. Default: the id. */
  name?: string | null;
  /** A longer text for people. */
  description?: string | null;
  /** Free-form data that the engine only hands back. */
  meta?: { [key: string]: unknown } | null;
  /** What it takes to get from `level` to the next. */
  next?: Formula | null;
  /** What it takes in all to get to `level`. */
  total?: Formula | null;
  /** What it takes to get from level 1 to 2, from 2 to 3, and so on to the last. */
  steps?: Array<number> | null;
  /** With a formula, the last level. Default: 100. */
  max_level?: number | null;
}

/** The `[party]` table: how a campaign begins, and its rules. */
export interface Party {
  /** How many members take the field. Default: as many as `members` lists, or 1. */
  max_active?: number | null;
  /** How many members there can be, the active included. Default: `max_active`, or as many as are listed. */
  max_roster?: number | null;
  /** How many standing reserves wait on a battle's bench. Default: 20. */
  max_bench?: number | null;
  /** How many skills a member can know, besides those of its equipment and abilities. Default: any number. */
  max_skills?: number | null;
  /** Who is active at the start. */
  members?: Array<Member> | null;
  /** Who is in reserve at the start. */
  reserves?: Array<Member> | null;
  /** What it holds at the start. */
  goods?: Goods | null;
  /** The level curve of each actor who has none. Default: `next = "20 * level"`. */
  curve?: string | null;
  /** How experience is shared among those who fought. Default: `each`. */
  xp?: XpShare | null;
  /** What those who stayed on the bench get, in percent of a fighter's share. Default: 0. */
  bench_xp?: Percent | null;
}

/** Amounts of things, such as a price. */
export interface Goods {
  /** How much of each currency. */
  currencies?: { [key: string]: number } | null;
  /** How many of each item. */
  items?: { [key: string]: number } | null;
  /** How many of each piece of equipment. */
  equipment?: { [key: string]: number } | null;
}

/** How experience is shared. */
export type XpShare = "each" | "split";

/** Somewhere that a route can lead: a town with a shop and an inn, or a wood with monsters in it. */
export interface RoutePlace {
  /** The name shown to people. Default: the id. */
  name?: string | null;
  /** A longer text for people. */
  description?: string | null;
  /** Free-form data that the engine only hands back. */
  meta?: { [key: string]: unknown } | null;
  /** Its random encounters, each with its weight. */
  encounters?: { [key: string]: number } | null;
  /** The mean number of steps from one of them to the next. Default: 30. */
  steps?: number | null;
  /** The price of each item and piece of equipment that is sold here. */
  shop?: { [key: string]: number } | null;
  /** The price of a rest. Default: it has no inn. */
  inn?: number | null;
  /** What is paid here. Default: the pack's only currency. */
  currency?: string | null;
}

/** A way through the game, and the habits of the player who takes it. `affray playthrough` plays it. */
export interface Route {
  /** The name shown to people. Default: the id. */
  name?: string | null;
  /** A longer text for people. */
  description?: string | null;
  /** Free-form data that the engine only hands back. */
  meta?: { [key: string]: unknown } | null;
  /** What happens, in order. Required. */
  stops?: Array<Stop> | null;
  /** After a fight, the downed are revived, and whoever is below this share of its HP is healed. Default: 50. */
  heal_below?: Percent | null;
  /** How many of each item it likes to have when it leaves a shop. */
  stock?: { [key: string]: number } | null;
  /** Whether it buys equipment that is better than what it wears. Default: true. */
  upgrades?: boolean | null;
  /** Whether it puts on better equipment from its bag. Default: true. */
  equips?: boolean | null;
  /** How often it loads its save and tries a stop again. Default: 20. */
  retries?: number | null;
  /** How many more fights it seeks before each new try, where it last roamed. Default: 3. */
  grind?: number | null;
}

/** One stop of a route. Give one of `fight`, `roam`, `visit`, `rest`, `gift` and `join`. Short form: its `fight`. */
export interface Stop {
  /** What reports and tests call it. Default: its encounter, its place, who joins, `rest` or `gift`. */
  id?: string | null;
  /** An encounter that must be won. */
  fight?: string | null;
  /** A place whose random encounters are fought, for some `fights` or `steps`. */
  roam?: string | null;
  /** With `roam`, how many. */
  fights?: number | null;
  /** With `roam`, how far it walks. */
  steps?: number | null;
  /** A place whose inn and shop are used. */
  visit?: string | null;
  /** With `true`, a rest that costs nothing. */
  rest?: boolean | null;
  /** What it is given or finds. */
  gift?: Goods | null;
  /** Who joins the party: on the field if there is room, and else in reserve. */
  join?: Member | null;
}

/** The `[renamed]` table: in each section, the new id by the old one. A save that has an old id opens with the new. */
export interface Renamed {
  /** Of `actors`. A party's member keeps its own id. */
  actors?: { [key: string]: string } | null;
  /** Of `skills`. */
  skills?: { [key: string]: string } | null;
  /** Of `items`. */
  items?: { [key: string]: string } | null;
  /** Of `equipment`. */
  equipment?: { [key: string]: string } | null;
  /** Of `abilities`. */
  abilities?: { [key: string]: string } | null;
  /** Of `statuses`. */
  statuses?: { [key: string]: string } | null;
  /** Of `currencies`. */
  currencies?: { [key: string]: string } | null;
  /** Of `regions`. */
  regions?: { [key: string]: string } | null;
  /** Of stats. */
  stats?: { [key: string]: string } | null;
  /** Of resources. */
  resources?: { [key: string]: string } | null;
}

/** What a fight should come to over many battles. `affray test` checks it. */
export interface BalanceTest {
  /** The name shown to people. Default: the id. */
  name?: string | null;
  /** A longer text for people. */
  description?: string | null;
  /** Free-form data that the engine only hands back. */
  meta?: { [key: string]: unknown } | null;
  /** The encounter. Default: the one with this test's id. */
  encounter?: string | null;
  /** In place of `encounter`, a run of them, played as a campaign. */
  encounters?: Array<string> | null;
  /** In place of `encounter`, a route. `battles` then counts playthroughs, 1,000 by default. */
  route?: string | null;
  /** With `route`, the stop that the figures are about. Default: its end. */
  stop?: string | null;
  /** The party's level. Default: as it is written. */
  level?: number | null;
  /** Who fights: some actors, or `["pack"]` for the pack's `[party]`. */
  party?: Array<string> | null;
  /** The team that the figures are about. Default: the player's, or else the first. */
  team?: string | null;
  /** Who plays each team. Default: `rules`. */
  ai?: { [key: string]: AiPlayer } | null;
  /** Overrides for this test alone, such as `actors.ogre.stats.max_hp=250`. */
  set?: Array<string> | null;
  /** How many battles. Default: 10,000, or 100 with the search AI. */
  battles?: number | null;
  /** The seed of the first. Default: 0. */
  seed?: number | null | bigint;
  /** The percent of battles that the team wins. At a stop of a route, of first tries. */
  win_rate?: Between | null;
  /** The percent of battles that nobody wins. */
  draw_rate?: Between | null;
  /** 95% of battles must be over in this many rounds. */
  within_rounds?: number | null;
  /** The mean length in rounds. */
  mean_rounds?: Between | null;
  /** The mean percent of its HP that the team has left when it wins, or when it comes to a stop. */
  hp_left?: Between | null;
  /** By actor, the percent of its battles that it survives. `slime` means every slime. */
  survival?: { [key: string]: Between } | null;
  /** By skill or item, its mean uses in a battle, by anyone. */
  uses?: { [key: string]: Between } | null;
  /** The percent of playthroughs that get to the stop. */
  reached?: Between | null;
  /** The party's mean level there. */
  mean_level?: Between | null;
  /** By currency, item or piece of equipment, the mean amount in its bag there. */
  goods?: { [key: string]: Between } | null;
  /** The percent that cannot pay for all that they want there or, with no `stop`, anywhere. */
  short_of_gold?: Between | null;
  /** The mean number of further fights that it takes to get past the stop or, with no `stop`, to the end. */
  grinding?: Between | null;
}

/** An AI: `rules`, `attack`, `greedy`, `random`, `search`, or `search:200` with a budget in playouts. */
export type AiPlayer = string;

export interface BetweenTable {
  /** Default: no least. */
  min?: number | null;
  /** Default: no most. */
  max?: number | null;
}

/** The values that pass, both ends included. Short form: `[55, 70]`. */
export type Between = BetweenTable | Array<number>;

/** Something that the pack leaves out or guesses. The lab says so with each result that it touches. */
export interface Caveat {
  /** What is missing, and where. Required. */
  message?: string | null;
  /** The ids of the skills, items, actors and encounters that it is about. Default: it is about every fight. */
  touches?: Array<string> | null;
  /** Whether the figures of such a fight cannot be trusted. Default: false. */
  spoils?: boolean | null;
}

/** One of the pack's encounters, or one put together at run time. As JSON it is an id or a table. */
export type EncounterRef = string | Encounter;

/** Anything that a campaign takes. As JSON it is just the command inside. */
export type CampaignCommand = Command | PartyCommand;

/** Uses a skill, or charges one that is too long for what is left of the turn. */
export interface UseSkillCommand {
  command: "use_skill";
  /** The actor whose turn it is. */
  actor: string;
  /** One of its skills. */
  skill: string;
  /** Needed when the skill takes a single target, and not read otherwise. */
  target?: string | null;
  /** Further targets, for a skill whose targeting has `max_targets`. */
  targets?: Array<string>;
}

/** Uses one of the team's items. */
export interface UseItemCommand {
  command: "use_item";
  /** The actor whose turn it is. */
  actor: string;
  /** The item. */
  item: string;
  /** As for a skill. */
  target?: string | null;
  /** As for a skill. */
  targets?: Array<string>;
}

/** Moves, in a battle with positions. The turn stays open while it has time or movement left. */
export interface MoveCommand {
  command: "move";
  /** The actor whose turn it is. */
  actor: string;
  /** Where to. */
  to: Point;
}

/** Begins the turn of one of the actors who are ready: in a player's team phase, or on call on a clock. */
export interface ActivateCommand {
  command: "activate";
  /** Who goes next. */
  actor: string;
}

/** Trades places with a teammate on the bench. It costs the turn, unless the battle is asking who should replace `actor`. */
export interface SwapCommand {
  command: "swap";
  /** The actor who leaves. */
  actor: string;
  /** The actor who comes in. */
  with: string;
}

/** Tries to capture an enemy, and costs the turn either way. */
export interface CaptureCommand {
  command: "capture";
  /** The actor whose turn it is. */
  actor: string;
  /** A standing enemy with a `capture_rate`. */
  target: string;
  /** Multiplies the chance, in percent. Default: 100. */
  bonus?: number | null;
}

/** Ends the turn. */
export interface PassCommand {
  command: "pass";
  /** The actor whose turn it is. */
  actor: string;
}

/** Has the actor's own AI choose and act. */
export interface AutoCommand {
  command: "auto";
  /** The actor that the battle is waiting for. */
  actor: string;
}

/** The host gives a standing actor a status, with no roll and at no turn's cost. */
export interface ApplyStatusCommand {
  command: "apply_status";
  /** Who gets it. */
  target: string;
  /** The status. */
  status: string;
  /** Replaces the status's own duration. */
  duration?: Duration | null;
  /** What its ticks and modifiers are multiplied by. Default: 1. */
  strength?: number | null;
  /** How many stacks it adds, as far as the status takes them. Default: 1. */
  stacks?: number | null;
}

/** The host takes a status away, at no turn's cost. */
export interface RemoveStatusCommand {
  command: "remove_status";
  /** Who has it. */
  target: string;
  /** The status. */
  status: string;
}

/** The host brings actors in. They first act next round. */
export interface JoinCommand {
  command: "join";
  /** Their team. */
  team: string;
  /** Who they are, as in an encounter. With no `at`, they appear beside a teammate. */
  member: Member;
  /** Whether they go to the bench. */
  bench?: boolean;
}

/** The host takes an actor out of the battle for good. */
export interface LeaveCommand {
  command: "leave";
  /** Who leaves. */
  actor: string;
}

/** The host moves an actor to another team. */
export interface ChangeTeamCommand {
  command: "change_team";
  /** Who changes sides. */
  actor: string;
  /** Its new team. */
  team: string;
}

/** The host puts a standing actor anywhere that it can stand. */
export interface TeleportCommand {
  command: "teleport";
  /** Who. */
  actor: string;
  /** Where. */
  to: Point;
}

/** The host allows or forbids one of an actor's skills. */
export interface EnableSkillCommand {
  command: "enable_skill";
  /** Whose skill. */
  actor: string;
  /** The skill. */
  skill: string;
  /** Whether it can be used from now on. */
  enabled: boolean;
}

/** The host gives PP back to an actor on the field or the bench. */
export interface RestorePpCommand {
  command: "restore_pp";
  /** Whose. */
  actor: string;
  /** Default: each of its skills. */
  skill?: string | null;
  /** How much to each. Default: all of it. */
  amount?: number | null;
}

/** The host stores a number in the battle, for hooks to read. */
export interface SetVariableCommand {
  command: "set_variable";
  /** The actor it belongs to, if not the battle as a whole. */
  actor?: string | null;
  /** Its name. */
  name: string;
  /** Its value. */
  value: number;
}

/** The host says what time it is, on a `clock` schedule. A time that has passed already changes nothing. */
export interface AdvanceClockCommand {
  command: "advance_clock";
  /** Milliseconds since the battle began. Leave out the time for which the game was paused. */
  to: number;
}

/** The host ends the battle. */
export interface EndBattleCommand {
  command: "end_battle";
  /** The winning team; left out, it is a draw. */
  winner?: string | null;
}

/** One request to a battle. It names things by id, and has the same shape as JSON: `{"command":"use_skill","actor":"hero","skill":"firebolt","target":"slime"}`. */
export type Command = UseSkillCommand | UseItemCommand | MoveCommand | ActivateCommand | SwapCommand | CaptureCommand | PassCommand | AutoCommand | ApplyStatusCommand | RemoveStatusCommand | JoinCommand | LeaveCommand | ChangeTeamCommand | TeleportCommand | EnableSkillCommand | RestorePpCommand | SetVariableCommand | AdvanceClockCommand | EndBattleCommand;

export type Duration = number | "battle";

/** Sets the caps. Neither may be below what is in use. */
export interface ConfigurePartyCommand {
  command: "configure_party";
  /** How many take the field. */
  max_active: number;
  /** How many there can be, the active included. */
  max_roster: number;
}

/** Adds a member, last in the roster. */
export interface AddMemberCommand {
  command: "add_member";
  /** Who it is, as in an encounter. */
  member: Member;
  /** Whether it takes the field. Default: false. */
  active?: boolean;
}

/** Takes a member out of the party for good, with what it wears. */
export interface RemoveMemberCommand {
  command: "remove_member";
  /** Who. */
  actor: string;
}

/** Moves a member to the field or the bench. */
export interface SetActiveCommand {
  command: "set_active";
  /** Who. */
  actor: string;
  /** Whether it takes the field. */
  active: boolean;
}

/** Gives a member a name of its own. Its id stays. */
export interface RenameCommand {
  command: "rename";
  /** Who. */
  actor: string;
  /** Its name for people. */
  name: string;
}

/** Restores HP and PP, puts resources at their `start` and ends statuses, for the downed too. */
export interface RestCommand {
  command: "rest";
  /** Default: every member, and everyone whose PP is tracked. */
  actor?: string | null;
}

/** Keeps the PP of an actor outside the party from one battle to the next. */
export interface TrackPpCommand {
  command: "track_pp";
  /** Its id in battles. */
  actor: string;
}

/** Gives the party all of these, or none if one would pass its cap. */
export interface GiveCommand {
  command: "give";
  /** What. */
  goods: Goods;
}

/** Takes all of these from the party, or none if it lacks one. */
export interface TakeCommand {
  command: "take";
  /** What. */
  goods: Goods;
}

/** Gives a member experience, and the levels that it comes to. */
export interface GiveXpCommand {
  command: "give_xp";
  /** Who. */
  actor: string;
  /** How much. */
  amount: number;
}

/** Moves a piece from the bag to a member. What was in its slot goes to the bag. */
export interface EquipCommand {
  command: "equip";
  /** Who. */
  actor: string;
  /** The piece. */
  equipment: string;
}

/** Moves a piece from a member to the bag. */
export interface UnequipCommand {
  command: "unequip";
  /** Who. */
  actor: string;
  /** The piece. */
  equipment: string;
}

/** Has a member learn a skill for good. One who knows `max_skills` is only offered it, unless it forgets another. */
export interface TeachCommand {
  command: "teach";
  /** Who. */
  actor: string;
  /** The skill. */
  skill: string;
  /** A skill that it forgets for this one. */
  instead_of?: string | null;
}

/** Has a member forget one of its own skills, or turn down one that it was offered. */
export interface ForgetCommand {
  command: "forget";
  /** Who. */
  actor: string;
  /** The skill. */
  skill: string;
}

/** Raises or lowers a member's stats for good. */
export interface ChangeStatsCommand {
  command: "change_stats";
  /** Who. */
  actor: string;
  /** What is added, by stat. */
  stats: { [key: string]: number };
}

/** Takes and gives goods and members. All of it happens, or none. */
export interface TradeCommand {
  command: "trade";
  /** What the party pays. */
  take?: Goods;
  /** What it gets. */
  give?: Goods;
  /** The members who leave it. */
  remove?: Array<string>;
  /** Those who join. They take the field in the places of any who leave it. */
  add?: Array<Member>;
}

/** Adds equipment, items, skills, statuses and abilities to the campaign's rules, or changes some that were added. They are saved with it. */
export interface DefineCommand {
  command: "define";
  /** The entries. */
  definitions: Definitions;
}

/** Takes such entries out again. Nothing may hold or name them any more. */
export interface UndefineCommand {
  command: "undefine";
  /** Their ids. */
  ids: Array<string>;
}

/** Takes the first of a member's evolutions whose terms it meets. */
export interface EvolveCommand {
  command: "evolve";
  /** Who. */
  actor: string;
  /** Only an evolution into this actor. */
  into?: string | null;
}

/** Stores a number, which formulas read as `party.flag(name)`. */
export interface SetFlagCommand {
  command: "set_flag";
  /** Its name. */
  name: string;
  /** Its value. */
  value: number;
}

/** Starts a battle, with the party in the place of one team's members. */
export interface StartBattleCommand {
  command: "start_battle";
  /** Where, and against whom. */
  encounter: EncounterRef;
  /** Default: the first with `control = "player"`, or else the first. */
  team?: string | null;
  /** Default: one drawn from the campaign's dice. */
  seed?: number | null | bigint;
  /** The host's own id for the battle. Default: the encounter's. */
  battle_id?: string | null;
}

/** One request about the party. It has the same shape as JSON: `{"command":"set_active","actor":"cleric","active":true}`. During a battle only `give`, `take` and `set_flag` are taken. */
export type PartyCommand = ConfigurePartyCommand | AddMemberCommand | RemoveMemberCommand | SetActiveCommand | RenameCommand | RestCommand | TrackPpCommand | GiveCommand | TakeCommand | GiveXpCommand | EquipCommand | UnequipCommand | TeachCommand | ForgetCommand | ChangeStatsCommand | TradeCommand | DefineCommand | UndefineCommand | EvolveCommand | SetFlagCommand | StartBattleCommand;

/** Entries that are added to a pack at run time, such as a rolled sword. Each is written as in the pack. */
export interface Definitions {
  /** Things that actors wear and wield. */
  equipment?: { [key: string]: Equipment } | null;
  /** Things that a team carries and uses up. */
  items?: { [key: string]: Skill } | null;
  /** Skills. */
  skills?: { [key: string]: Skill } | null;
  /** Statuses. */
  statuses?: { [key: string]: Status } | null;
  /** Named passives. */
  abilities?: { [key: string]: Ability } | null;
}

/** Where the AI stops. It always does when the battle ends. */
export type Until = "decision" | "player" | "round" | "end";

/** Who plays each team, by its id. A team that is not named follows its rules. */
export type AiPlayers = { [key: string]: AiPlayer };

/** What a save is of. */
export type SaveSubject = "game" | "replay" | "patrols";

/** The versions, and the built-in packs. */
export interface Hello {
  version: string;
  protocol: number;
  rules_version: number;
  pack_format: number;
  save_format: number;
  built_in: Array<string>;
}

/** What a menu shows of a pack. */
export interface PackInfo {
  name?: string | null;
  description?: string | null;
  encounters: Array<EncounterInfo>;
  /** Whether a campaign begins with anyone. */
  has_party: boolean;
  warnings: Array<Diagnostic>;
}

export interface EncounterInfo {
  id: string;
  name: string;
  description?: string | null;
  teams: Array<TeamInfo>;
}

export interface TeamInfo {
  id: string;
  name: string;
  control: TeamControl;
}

/** One problem in a pack. `Display` gives it in full, with an excerpt of the file. */
export interface Diagnostic {
  /** Whether it stops the pack from loading. */
  severity: Severity;
  /** The value it is about, such as `skills.venom.power`; empty when it is about a whole file. */
  path: string;
  /** The cause and, where one is known, the fix. */
  message: string;
  /** Where it was written; `None` for content built in code. */
  location?: Location | null;
}

/** Whether a problem stops a pack from loading. */
export type Severity = "error" | "warning";

/** A place in one of a pack's files. */
export interface Location {
  /** The file's name as it was given. */
  file: string;
  /** In a workbook, the tab. */
  tab?: string | null;
  /** In a sheet, the cell, such as `C5`. */
  cell?: string | null;
  /** The line, or a sheet's row, from 1. */
  line: number;
  /** The character in that line, or a sheet's column, from 1. */
  column: number;
  /** The line's text, shortened around the place when it is long. */
  excerpt: string;
  /** The characters of `excerpt` that the problem is about. */
  highlight: Highlight;
}

/** A run of characters, from `start` up to `end`. */
export interface Highlight {
  start: number;
  end: number;
}

/** What has happened, and how things then stand. */
export interface Progress {
  steps: Array<Step>;
  scene: Scene;
  /** For a replay that does not play as it was recorded, why. After `load`, its steps stop short of there. */
  divergence?: ReplayError | null;
}

/** One command and what came of it. */
export interface Step {
  /** From 0, which is the start and has no command. */
  number: number;
  command?: CampaignCommand | null;
  events: Array<CampaignEvent>;
  /** The events in sentences. */
  lines: Array<LogLine>;
  /** When the request asks for `changes`: what each event did to the battle, in order. Past the limit it is left out. */
  changes?: Array<SceneChange> | null;
}

/** Something that happened in a campaign. As JSON it is just the event inside. */
export type CampaignEvent = BattleEvent | PartyEvent;

/** The first event of every battle. */
export interface BattleStartedEvent {
  event: "battle_started";
  battle: string;
  cause: Cause;
}

/** A round began; the first is 1. */
export interface RoundStartedEvent {
  event: "round_started";
  round: number;
  cause: Cause;
}

/** A turn began. It may yet be lost. */
export interface TurnStartedEvent {
  event: "turn_started";
  round: number;
  actor: string;
  cause: Cause;
}

/** An actor began to use a skill; what came of it follows. */
export interface SkillUsedEvent {
  event: "skill_used";
  actor: string;
  skill: string;
  cause: Cause;
}

/** A hit landed. `amount` is as rolled less guard and shield, overkill included. */
export interface DamagedEvent {
  event: "damaged";
  actor: string;
  skill: string | null;
  target: string;
  amount: number;
  critical: boolean;
  hp: number;
  cause: Cause;
}

/** A heal landed. `amount` is the HP really restored. */
export interface HealedEvent {
  event: "healed";
  actor: string;
  skill: string | null;
  target: string;
  amount: number;
  hp: number;
  cause: Cause;
}

/** A skill missed one of its targets. */
export interface MissedEvent {
  event: "missed";
  actor: string;
  skill: string;
  target: string;
  cause: Cause;
}

/** An actor ran out of HP. */
export interface DownedEvent {
  event: "downed";
  actor: string;
  cause: Cause;
}

/** A status landed or was refreshed. It has no `duration` when it lasts the battle. */
export interface StatusAppliedEvent {
  event: "status_applied";
  target: string;
  status: string;
  duration: number | null;
  stacks: number;
  cause: Cause;
}

/** A status touched one of its bearer's turns. `hp_delta` is the HP really changed. */
export interface StatusTickedEvent {
  event: "status_ticked";
  target: string;
  status: string;
  hp_delta: number;
  hp: number;
  cause: Cause;
}

/** A status ran out, was removed, or ended because its bearer was downed or left the field. */
export interface StatusExpiredEvent {
  event: "status_expired";
  target: string;
  status: string;
  cause: Cause;
}

/** An actor lost its turn to a status. */
export interface ActionPreventedEvent {
  event: "action_prevented";
  actor: string;
  status: string;
  cause: Cause;
}

/** An actor ended its turn without acting. */
export interface PassedEvent {
  event: "passed";
  actor: string;
  cause: Cause;
}

/** A skill's last PP was spent. */
export interface PpDepletedEvent {
  event: "pp_depleted";
  actor: string;
  skill: string;
  cause: Cause;
}

/** An actor spent its turn to trade places with one from the bench. */
export interface SwappedEvent {
  event: "swapped";
  actor: string;
  with: string;
  cause: Cause;
}

/** The place of a downed or captured actor was filled from the bench. */
export interface ReplacedEvent {
  event: "replaced";
  actor: string;
  with: string;
  cause: Cause;
}

/** An enemy was captured, with this HP and with this PP in its limited skills. */
export interface CapturedEvent {
  event: "captured";
  actor: string;
  target: string;
  hp: number;
  max_hp: number;
  pp: { [key: string]: number };
  species: string;
  cause: Cause;
}

/** A capture that had this chance, in percent, failed. */
export interface CaptureFailedEvent {
  event: "capture_failed";
  actor: string;
  target: string;
  chance: number;
  cause: Cause;
}

/** A target dodged a skill that would have hit. */
export interface DodgedEvent {
  event: "dodged";
  actor: string;
  skill: string;
  target: string;
  cause: Cause;
}

/** An actor's maximum HP changed, which may have cost it HP. */
export interface MaxHpChangedEvent {
  event: "max_hp_changed";
  actor: string;
  hp: number;
  max_hp: number;
  cause: Cause;
}

/** An actor spent time on a skill, which now has `charge` of the turns `needed`. */
export interface ChargingEvent {
  event: "charging";
  actor: string;
  skill: string;
  charge: number;
  needed: number;
  cause: Cause;
}

/** The AI dropped a skill, at no cost, because its target was out of range or out of sight. */
export interface OutOfReachEvent {
  event: "out_of_reach";
  actor: string;
  skill: string;
  target: string;
  cause: Cause;
}

/** An actor moved, or was put somewhere. On a map, `path` is the tiles it stepped onto. */
export interface MovedEvent {
  event: "moved";
  actor: string;
  from: Point;
  to: Point;
  path: Array<Point>;
  cause: Cause;
}

/** A hit's recoil, or an effect, pushed or pulled its target. */
export interface PushedEvent {
  event: "pushed";
  actor: string;
  target: string;
  from: Point;
  to: Point;
  cause: Cause;
}

/** An actor joined the battle, on the field or on the bench. */
export interface JoinedEvent {
  event: "joined";
  actor: string;
  team: string;
  cause: Cause;
}

/** An actor left the battle for good. */
export interface LeftEvent {
  event: "left";
  actor: string;
  cause: Cause;
}

/** An actor went over to another team. */
export interface TeamChangedEvent {
  event: "team_changed";
  actor: string;
  team: string;
  cause: Cause;
}

/** The host enabled or disabled one of an actor's skills. */
export interface SkillSwitchedEvent {
  event: "skill_switched";
  actor: string;
  skill: string;
  enabled: boolean;
  cause: Cause;
}

/** A team met one of its objectives, counted from 0. The battle ends. */
export interface ObjectiveMetEvent {
  event: "objective_met";
  team: string;
  objective: number;
  cause: Cause;
}

/** A game's own AI gave a command that was refused with this `code`. */
export interface AiRefusedEvent {
  event: "ai_refused";
  actor: string;
  code: string;
  cause: Cause;
}

/** A chain of reactions reached its limit, and the rest of it was skipped. */
export interface ChainCutEvent {
  event: "chain_cut";
  cause: Cause;
}

/** An actor began to use an item, of which its team has `left`. */
export interface ItemUsedEvent {
  event: "item_used";
  actor: string;
  item: string;
  left: number;
  cause: Cause;
}

/** One of an actor's triggers fired; what came of it follows. */
export interface TriggeredEvent {
  event: "triggered";
  actor: string;
  on: Occasion;
  name: string | null;
  cause: Cause;
}

/** An effect's chance did not come up, or it could do nothing to its target. */
export interface EffectFailedEvent {
  event: "effect_failed";
  actor: string;
  target: string;
  cause: Cause;
}

/** A status would have landed, but its target is immune. */
export interface StatusResistedEvent {
  event: "status_resisted";
  target: string;
  status: string;
  cause: Cause;
}

/** A downed actor stands again. */
export interface RevivedEvent {
  event: "revived";
  actor: string;
  target: string;
  hp: number;
  cause: Cause;
}

/** A shield grew by `amount`, to `shield`. */
export interface ShieldedEvent {
  event: "shielded";
  actor: string;
  target: string;
  amount: number;
  shield: number;
  cause: Cause;
}

/** A shield took `amount` of the hit that follows, and has `shield` left. */
export interface AbsorbedEvent {
  event: "absorbed";
  target: string;
  amount: number;
  shield: number;
  cause: Cause;
}

/** An effect changed a resource by `delta`, to `amount`. */
export interface ResourceChangedEvent {
  event: "resource_changed";
  target: string;
  resource: string;
  delta: number;
  amount: number;
  cause: Cause;
}

/** A skill regained PP, or was robbed of some, and now has `pp`. */
export interface PpRestoredEvent {
  event: "pp_restored";
  target: string;
  skill: string;
  pp: number;
  cause: Cause;
}

/** An actor blocks `percent` of each hit until its next turn. */
export interface GuardingEvent {
  event: "guarding";
  actor: string;
  percent: number;
  cause: Cause;
}

/** An actor began to protect its target. */
export interface CoveringEvent {
  event: "covering";
  actor: string;
  target: string;
  cause: Cause;
}

/** An actor stepped in front of the target of an attack. */
export interface CoveredEvent {
  event: "covered";
  actor: string;
  target: string;
  cause: Cause;
}

/** A target must attack the actor for some of its turns. */
export interface TauntedEvent {
  event: "taunted";
  actor: string;
  target: string;
  turns: number;
  cause: Cause;
}

/** A target's next turn was brought forward by `amount` initiative (on a clock, milliseconds), or put back when that is negative. */
export interface TurnShiftedEvent {
  event: "turn_shifted";
  actor: string;
  target: string;
  amount: number;
  cause: Cause;
}

/** Time passed, and it is `now` milliseconds since the battle began. */
export interface ClockAdvancedEvent {
  event: "clock_advanced";
  now: number;
  cause: Cause;
}

/** A target's next turn was set to come in `wait` milliseconds. */
export interface ClockSetEvent {
  event: "clock_set";
  actor: string;
  target: string;
  wait: number;
  cause: Cause;
}

/** A monster caught the others off guard; its strike follows. */
export interface AmbushedEvent {
  event: "ambushed";
  actor: string;
  cause: Cause;
}

/** An actor ran from the battle. */
export interface FledEvent {
  event: "fled";
  actor: string;
  cause: Cause;
}

/** A monster spent its turn calling for help. */
export interface HelpCalledEvent {
  event: "help_called";
  actor: string;
  cause: Cause;
}

/** An actor did nothing with its turn, by an AI rule's `wait` or a monster's action cooldown. */
export interface WaitedEvent {
  event: "waited";
  actor: string;
  cause: Cause;
}

/** A trigger of the actor's stopped something from happening to `target`, or from being done `by` someone. */
export interface CancelledEvent {
  event: "cancelled";
  actor: string;
  by: string;
  target: string;
  on: Occasion;
  skill: string | null;
  status: string | null;
  cause: Cause;
}

/** A trigger of the actor's sent something to another target, or only this `amount` of its damage. */
export interface RedirectedEvent {
  event: "redirected";
  actor: string;
  from: string;
  target: string;
  skill: string | null;
  amount: number | null;
  cause: Cause;
}

/** One of the pack's named rolls came to `value`. It has a `target` when it is rolled for each. */
export interface RolledEvent {
  event: "rolled";
  actor: string;
  target: string | null;
  name: string;
  value: number;
  cause: Cause;
}

/** A status lost stacks, and has `stacks` left. */
export interface StatusReducedEvent {
  event: "status_reduced";
  target: string;
  status: string;
  stacks: number;
  cause: Cause;
}

/** A status landed or changed on a team or, with no `team`, on the field. */
export interface SharedStatusAppliedEvent {
  event: "shared_status_applied";
  team: string | null;
  status: string;
  duration: number | null;
  stacks: number;
  cause: Cause;
}

/** Such a status ran out or was removed. */
export interface SharedStatusExpiredEvent {
  event: "shared_status_expired";
  team: string | null;
  status: string;
  cause: Cause;
}

/** An effect gave the target `delta` of an item, or took some away. Its team has `left` in stock. */
export interface ItemChangedEvent {
  event: "item_changed";
  actor: string;
  target: string;
  item: string;
  delta: number;
  left: number;
  cause: Cause;
}

/** An effect changed a cooldown, which now blocks the skill for `turns`. */
export interface CooldownChangedEvent {
  event: "cooldown_changed";
  target: string;
  skill: string;
  turns: number;
  cause: Cause;
}

/** An actor took another form. Its name for people `was` this. */
export interface TransformedEvent {
  event: "transformed";
  actor: string;
  was: string;
  hp: number;
  max_hp: number;
  cause: Cause;
}

/** An effect put the target in another place in its team's line, where 1 is the front. Those between close up. */
export interface RankChangedEvent {
  event: "rank_changed";
  actor: string;
  target: string;
  rank: number;
  cause: Cause;
}

/** An effect laid the `tile` that is drawn so, whose `name` is for people, at each of these positions. */
export interface TilesChangedEvent {
  event: "tiles_changed";
  actor: string;
  target: string;
  tile: string;
  name: string;
  at: Array<Point>;
  cause: Cause;
}

/** An effect gave the target a turn, which comes next. */
export interface TurnGrantedEvent {
  event: "turn_granted";
  actor: string;
  target: string;
  cause: Cause;
}

/** An effect took the target's coming turn. */
export interface TurnSpentEvent {
  event: "turn_spent";
  actor: string;
  target: string;
  cause: Cause;
}

/** An actor whose team shows its intents has chosen. It has a `target` when the skill is aimed at one. */
export interface IntentShownEvent {
  event: "intent_shown";
  actor: string;
  skill: string | null;
  target: string | null;
  cause: Cause;
}

/** What an actor had chosen could not be done, at no cost. It has a `target` when that was lost. */
export interface ChoiceFailedEvent {
  event: "choice_failed";
  actor: string;
  skill: string | null;
  target: string | null;
  cause: Cause;
}

/** The last event of every battle. A draw has no `winner`; `hp` lists those on the field. */
export interface BattleEndedEvent {
  event: "battle_ended";
  winner: string | null;
  rounds: number;
  hp: { [key: string]: number };
  max_hp: { [key: string]: number };
  cause: Cause;
}

/** Something that happened in a battle. */
export type BattleEvent = BattleStartedEvent | RoundStartedEvent | TurnStartedEvent | SkillUsedEvent | DamagedEvent | HealedEvent | MissedEvent | DownedEvent | StatusAppliedEvent | StatusTickedEvent | StatusExpiredEvent | ActionPreventedEvent | PassedEvent | PpDepletedEvent | SwappedEvent | ReplacedEvent | CapturedEvent | CaptureFailedEvent | DodgedEvent | MaxHpChangedEvent | ChargingEvent | OutOfReachEvent | MovedEvent | PushedEvent | JoinedEvent | LeftEvent | TeamChangedEvent | SkillSwitchedEvent | ObjectiveMetEvent | AiRefusedEvent | ChainCutEvent | ItemUsedEvent | TriggeredEvent | EffectFailedEvent | StatusResistedEvent | RevivedEvent | ShieldedEvent | AbsorbedEvent | ResourceChangedEvent | PpRestoredEvent | GuardingEvent | CoveringEvent | CoveredEvent | TauntedEvent | TurnShiftedEvent | ClockAdvancedEvent | ClockSetEvent | AmbushedEvent | FledEvent | HelpCalledEvent | WaitedEvent | CancelledEvent | RedirectedEvent | RolledEvent | StatusReducedEvent | SharedStatusAppliedEvent | SharedStatusExpiredEvent | ItemChangedEvent | CooldownChangedEvent | TransformedEvent | RankChangedEvent | TilesChangedEvent | TurnGrantedEvent | TurnSpentEvent | IntentShownEvent | ChoiceFailedEvent | BattleEndedEvent;

/** What brought an event about. */
export interface Cause {
  /** `rules`, `host`, `hook`, `skill`, `item`, `status`, `knockback` or `trigger`. */
  kind: string;
  /** The skill, item or status, or what a trigger is written on. */
  id?: string | null;
  /** A trigger's actor. */
  owner?: string | null;
  /** What a trigger is on: an `actor`, a `status`, `equipment`, an `ability`, a `skill`, a `team`, the `field` or the `rules`. */
  bearer?: string | null;
}

/** The caps were set. */
export interface PartyConfiguredEvent {
  event: "party_configured";
  max_active: number;
  max_roster: number;
}

/** Someone joined the party, by a command or by being captured. */
export interface MemberAddedEvent {
  event: "member_added";
  actor: string;
  species: string;
  active: boolean;
}

/** A member left the party. */
export interface MemberRemovedEvent {
  event: "member_removed";
  actor: string;
}

/** A member went to the field or the bench. */
export interface ActiveChangedEvent {
  event: "active_changed";
  actor: string;
  active: boolean;
}

/** A member got another name. */
export interface RenamedEvent {
  event: "renamed";
  actor: string;
  name: string;
}

/** One actor rested, or with no `actor` all did. */
export interface RestedEvent {
  event: "rested";
  actor?: string | null;
}

/** The PP of an actor outside the party is kept from now on. */
export interface PpTrackedEvent {
  event: "pp_tracked";
  actor: string;
}

/** Outside battle, a tracked actor who is no member regained PP, and now has `pp`. */
export interface PpRestoredPartyEvent {
  event: "pp_restored";
  target: string;
  skill: string;
  pp: number;
}

/** A victory earned this, loot included and before any cap. The payments follow. */
export interface RewardedEvent {
  event: "rewarded";
  xp: number;
  goods: Goods;
}

/** What the party holds of one thing changed by `delta`, to `amount`. */
export interface GoodsChangedEvent {
  event: "goods_changed";
  kind: GoodKind;
  id: string;
  delta: number;
  amount: number;
}

/** A member gained experience; its levels follow. */
export interface XpGainedEvent {
  event: "xp_gained";
  actor: string;
  amount: number;
}

/** A member reached a level. */
export interface LevelGainedEvent {
  event: "level_gained";
  actor: string;
  level: number;
}

/** A member learned a skill, by its level, by evolving or by being taught. */
export interface SkillLearnedEvent {
  event: "skill_learned";
  actor: string;
  skill: string;
}

/** A member who knows as many skills as it can could learn this one. Answer with `teach` or `forget`. */
export interface SkillOfferedEvent {
  event: "skill_offered";
  actor: string;
  skill: string;
}

/** A member will not learn a skill that it was offered. */
export interface SkillDeclinedEvent {
  event: "skill_declined";
  actor: string;
  skill: string;
}

/** A member no longer knows a skill. */
export interface SkillForgottenEvent {
  event: "skill_forgotten";
  actor: string;
  skill: string;
}

/** A member's bonus to a stat changed by `delta`, and the stat is now `value`. */
export interface StatChangedEvent {
  event: "stat_changed";
  actor: string;
  stat: string;
  delta: number;
  value: number;
}

/** Entries were added to the campaign's rules, or changed. */
export interface DefinedEvent {
  event: "defined";
  ids: Array<string>;
}

/** Such entries were taken out again. */
export interface UndefinedEvent {
  event: "undefined";
  ids: Array<string>;
}

/** A member became another of the pack's actors. */
export interface EvolvedEvent {
  event: "evolved";
  actor: string;
  from: string;
  into: string;
}

/** A member put a piece on. */
export interface EquippedEvent {
  event: "equipped";
  actor: string;
  equipment: string;
}

/** A member took a piece off. */
export interface UnequippedEvent {
  event: "unequipped";
  actor: string;
  equipment: string;
}

/** A flag changed. */
export interface FlagSetEvent {
  event: "flag_set";
  name: string;
  value: number;
}

/** The party met its first of a species. */
export interface SpeciesMetEvent {
  event: "species_met";
  species: string;
}

/** The party captured its first of a species. */
export interface SpeciesCapturedEvent {
  event: "species_captured";
  species: string;
}

/** Something that happened to the party. Text fields are ids. */
export type PartyEvent = PartyConfiguredEvent | MemberAddedEvent | MemberRemovedEvent | ActiveChangedEvent | RenamedEvent | RestedEvent | PpTrackedEvent | PpRestoredPartyEvent | RewardedEvent | GoodsChangedEvent | XpGainedEvent | LevelGainedEvent | SkillLearnedEvent | SkillOfferedEvent | SkillDeclinedEvent | SkillForgottenEvent | StatChangedEvent | DefinedEvent | UndefinedEvent | EvolvedEvent | EquippedEvent | UnequippedEvent | FlagSetEvent | SpeciesMetEvent | SpeciesCapturedEvent;

/** The kinds of thing that a party holds. */
export type GoodKind = "currency" | "item" | "equipment";

/** One sentence. `Display` gives its plain text, which is the pack's own: escape it for wherever it is shown. */
export interface LogLine {
  /** 0 for a heading, such as a new round; otherwise one more than whatever brought it about. */
  depth: number;
  /** Its text, in pieces of one look each. */
  spans: Array<LogSpan>;
  /** In a session's step, the position among its `events` of the one that this tells of. */
  event?: number | null;
}

/** A piece of a `LogLine`. */
export interface LogSpan {
  /** The text. */
  text: string;
  /** What kind of news it is. */
  tone?: Tone;
  /** Whether it stands out. */
  is_strong?: boolean;
  /** For the name of an actor or a team, the team's position. */
  team?: number | null;
}

/** What kind of news a `LogSpan` is, for a front end to colour. */
export type Tone = "plain" | "good" | "bad" | "notable" | "faint";

/** One value of a scene's `battle` that has changed. */
export interface SceneChange {
  /** The position among the step's `events` of the one that it comes with; `null` in a step that has none. */
  event?: number | null;
  /** The keys that lead to it, as in `["actors", "mage", "resources", "mana", "amount"]`. An entry of a list goes by its `id`, or else its `name`. With no keys, it is a whole battle as it begins. */
  path: Array<string>;
  /** What it was; `null` for a new entry, which goes last in its list. */
  from: unknown;
  /** What it is; `null` for an entry that is gone. */
  to: unknown;
  /** For a cost, the skill that it pays for. */
  paid_for?: string | null;
}

/** How things stand. It holds no dice, and for a seat nothing else that is hidden from it. */
export interface Scene {
  /** The number of the latest step. */
  step: number;
  /** How many commands can be undone. */
  undoable: number;
  /** In a campaign, the battle that is on or else the last to have ended. */
  battle?: BattleView | null;
  ground?: Ground | null;
  legal?: LegalActions | null;
  coming_turns: Array<ComingTurn>;
  /** Only in a campaign. */
  party?: PartyView | null;
  /** The pack's names for stats and resources, where it has any. */
  names?: Names2 | null;
  /** In a watched replay, whether it comes from the recorded events alone. It then has no `legal`, `coming_turns` or `party`, and none of the stats, resources, PP, cooldowns, items and turns left, which no event records. */
  is_recorded?: boolean;
}

export interface BattleView {
  id: string;
  name: string;
  description: string;
  round: number;
  /** The round after which it is a draw. */
  max_rounds: number;
  /** On a clock, the milliseconds since it began. */
  clock?: number | null;
  /** The id of the actor who must decide. */
  waiting_for?: string | null;
  /** Whether the choices of a declared round are being gathered. */
  is_declaring: boolean;
  is_over: boolean;
  /** The id of the winning team. A draw has none. */
  winner?: string | null;
  /** Those that everyone shares. */
  resources: Array<ResourceView>;
  /** Those on the whole field, such as the weather. */
  statuses: Array<ActiveStatus>;
  teams: Array<TeamView>;
  /** Everyone who is or was in it, in the order they entered. */
  actors: Array<ActorView>;
}

/** A pool such as mana. One that is a piece of equipment's, a skill's or a status's has that one's id before its name, as in `sword.uses`. */
export interface ResourceView {
  /** The resource's name. */
  name: string;
  /** What it holds. */
  amount: number;
  /** The most it holds. */
  max: number;
}

/** A status on an actor, a team or the field. */
export interface ActiveStatus {
  /** Its id in the pack. */
  id: string;
  /** Its name, or its id when it has none. */
  name: string;
  /** Its description, or nothing. */
  description: string;
  /** Whatever the pack put in its `meta` table. */
  meta: { [key: string]: unknown };
  /** How many more of its bearer's turns it will touch, or of whatever else it `counts`; `None` when it lasts the battle. */
  turns_left?: number | null;
  /** What its time is counted in. */
  counts: Countdown;
  /** The id of the actor who gave it, if one did. */
  source?: string | null;
  /** How many times over it counts. */
  stacks: number;
  /** The strength that it was applied with. */
  strength: number;
}

export interface TeamView {
  id: string;
  name: string;
  control: TeamControl;
  /** Whether other seats see only what it has shown. */
  secret: boolean;
  items: Array<ItemStock>;
  objectives: Array<Objective>;
  resources: Array<ResourceView>;
  statuses: Array<ActiveStatus>;
}

/** An item that a team has, and how many. */
export interface ItemStock {
  /** Its id in the pack. */
  id: string;
  /** Its name, or its id when it has none. */
  name: string;
  /** Its description, or nothing. */
  description: string;
  /** Whatever the pack put in its `meta` table. */
  meta: { [key: string]: unknown };
  count: number;
}

export interface ActorView {
  /** Its id in this battle, such as `slime#2`. */
  id: string;
  name: string;
  /** The id of the pack's actor that it is based on. */
  species: string;
  description: string;
  icon?: string | null;
  /** Whatever the pack put in its `meta` table. */
  meta: { [key: string]: unknown };
  types: Array<string>;
  team: string;
  place: Place;
  level: number;
  hp: number;
  max_hp: number;
  /** The damage that its shield can still take. */
  shield: number;
  /** Their effective values, modifiers included. */
  stats: { [key: string]: number };
  /** Where it is, when the battle has positions and it is on the field. */
  at?: Point | null;
  /** The way that it looks, when some formula reads `angle`. */
  facing?: Facing | null;
  /** Its place in its team's line, from 1, in a battle with ranks. */
  rank?: number | null;
  auras: Array<AuraView>;
  /** The initiative that it has stored up, with `carry_over` or `charge_time`. */
  gauge?: number | null;
  /** On a clock, when its next turn falls due. */
  due_at?: number | null;
  /** In a declared round, whether it has a choice that is yet to be carried out. */
  has_chosen: boolean;
  /** That choice, if its team shows its intents. */
  intent?: ShownIntent | null;
  resources: Array<ResourceView>;
  statuses: Array<ActiveStatus>;
  skills: Array<KnownSkill>;
  abilities: Array<Entry>;
  /** The ids of what it wears and wields. */
  equipment: Array<string>;
}

/** Where an actor is. */
export type Place = "standing" | "downed" | "benched" | "captured" | "left" | "fled";

/** A status that an actor spreads around itself. */
export interface AuraView {
  /** The status. */
  status: Entry;
  /** How far it reaches, unless that is everywhere. */
  within?: number | null;
  /** Whether its bearer's teammates get it. */
  reaches_allies: boolean;
  /** Whether its enemies do. */
  reaches_enemies: boolean;
}

/** What a front end shows for a skill, a status or the like. */
export interface Entry {
  /** Its id in the pack. */
  id: string;
  /** Its name, or its id when it has none. */
  name: string;
  /** Its description, or nothing. */
  description: string;
  /** Whatever the pack put in its `meta` table. */
  meta: { [key: string]: unknown };
}

/** What an actor is seen to have chosen in a declared round. */
export interface ShownIntent {
  /** `skill` (an item too), `swap`, `capture`, `move`, `flee`, `call_for_help` or `wait`. */
  action: string;
  /** The skill or the item. */
  skill?: Entry | null;
  /** The actor whom it is aimed at, when it is aimed at one. */
  target?: string | null;
}

/** A skill that an actor knows. */
export interface KnownSkill {
  /** Its id in the pack. */
  id: string;
  /** Its name, or its id when it has none. */
  name: string;
  /** Its description, or nothing. */
  description: string;
  /** Whatever the pack put in its `meta` table. */
  meta: { [key: string]: unknown };
  /** Its uses left, or `None` when it is unlimited. */
  pp?: number | null;
  /** The most uses it holds, or `None` when it is unlimited. */
  max_pp?: number | null;
  /** How many of its owner's turns it is still blocked for, an open one included. */
  cooldown: number;
  /** The turns of charge that it holds. */
  charge: number;
  /** False while it is switched off. */
  enabled: boolean;
}

/** The edges of a battle that has them, and its map. */
export interface Ground {
  min: Point;
  max: Point;
  map?: MapView | null;
}

/** A map, as rows of symbols and what each symbol means. */
export interface MapView {
  rows: Array<string>;
  tiles: { [key: string]: TileView };
}

export interface TileView {
  cost: number;
  wall: boolean;
  blocks_sight: boolean;
  door: boolean;
  teleport: boolean;
  name?: string | null;
  height: number;
  cover: number;
}

/** What the awaited actor may do. Everything is named by id, ready for a `Command`. */
export interface LegalActions {
  /** The actor who must decide. */
  actor: string;
  /** What it is being asked. */
  decision: Decision;
  /** Every skill it knows, usable or not. */
  skills: Array<SkillOption>;
  /** Every item that its team has, usable or not. */
  items: Array<ItemOption>;
  /** Who can come in from the bench. */
  swaps: Array<string>;
  /** Who can be captured. */
  captures: Array<CaptureOption>;
  /** Who can be activated. */
  ready: Array<string>;
  /** Who else has a menu now: in a declared round all who can act, and otherwise those who could use a skill out of turn. */
  others: Array<string>;
  /** While the battle waits for time, when the next turn falls due. */
  next_due?: number | null;
  /** How much of the turn is left for skills, from 0 to 1. */
  time_left: number;
  /** How far the actor can still move. */
  movement_left: number;
  /** On a map, the tiles that it can move to. */
  tiles: Array<Point>;
}

/** What a battle is asking. */
export type Decision = "turn" | "replacement" | "activation" | "time" | "out_of_turn" | "camp";

/** One line of a skill menu. */
export interface SkillOption {
  /** The skill. */
  skill: string;
  /** Its name for people. */
  name: string;
  /** Whether the command must name one of `targets`; otherwise the skill reaches them all. */
  needs_target: boolean;
  /** How many of them it may name. */
  max_targets: number;
  /** Whether using it now only charges it, which takes no target. */
  charges: boolean;
  /** In a battle with positions, the least and the greatest distance that it reaches, unless it has no limit. */
  range?: Array<number> | null;
  /** What it would take of each resource, as things stand. */
  cost: { [key: string]: number };
  /** Its valid targets within reach, in this round's order. */
  targets: Array<string>;
  /** Why it cannot be used now, or `None` when it can. */
  refusal?: CommandError | null;
  /** The same for a player to read, in the pack's own words. */
  refusal_text?: string | null;
}

/** Why something was refused. */
export interface CommandError {
  code: string;
  message: string;
  fields?: { [key: string]: unknown };
}

/** One line of an item menu. */
export interface ItemOption {
  /** How many the team has. */
  count: number;
  /** The skill. */
  skill: string;
  /** Its name for people. */
  name: string;
  /** Whether the command must name one of `targets`; otherwise the skill reaches them all. */
  needs_target: boolean;
  /** How many of them it may name. */
  max_targets: number;
  /** Whether using it now only charges it, which takes no target. */
  charges: boolean;
  /** In a battle with positions, the least and the greatest distance that it reaches, unless it has no limit. */
  range?: Array<number> | null;
  /** What it would take of each resource, as things stand. */
  cost: { [key: string]: number };
  /** Its valid targets within reach, in this round's order. */
  targets: Array<string>;
  /** Why it cannot be used now, or `None` when it can. */
  refusal?: CommandError | null;
  /** The same for a player to read, in the pack's own words. */
  refusal_text?: string | null;
}

/** An enemy that can be captured. */
export interface CaptureOption {
  /** The enemy. */
  target: string;
  /** The chance in percent, with no bonus. */
  chance: number;
}

/** A turn that has not begun. */
export interface ComingTurn {
  actor: string;
  round: number;
}

/** A campaign's party. */
export interface PartyView {
  max_active: number;
  max_roster: number;
  /** How many members it has. */
  roster_size: number;
  /** In the order they joined. With over 100, the scene of a progress lists only the active. */
  members: Array<MemberView>;
  goods: Goods;
  flags: { [key: string]: number };
  bestiary: { [key: string]: SpeciesRecord };
  /** Its team in the battle that is on; `null` between battles. */
  team?: string | null;
}

export interface MemberView {
  id: string;
  name: string;
  species: string;
  active: boolean;
  level: number;
  xp: number;
  xp_needed?: number | null;
  hp: number;
  max_hp: number;
  stats: { [key: string]: number };
  equipment: Array<string>;
  resources: Array<ResourceView>;
  statuses: Array<ActiveStatus>;
  skills: Array<KnownSkill>;
  offered_skills: Array<Entry>;
}

/** What the bestiary knows of one of the pack's actors. */
export interface SpeciesRecord {
  /** How many have taken the field against the party. */
  met: number;
  /** How many were down when a battle ended. */
  defeated: number;
  /** How many were captured. */
  captured: number;
}

/** Names for people, by id. */
export interface Names2 {
  stats: { [key: string]: string };
  resources: { [key: string]: string };
}

/** Why something was refused. */
export interface ReplayError {
  code: string;
  message: string;
  fields?: { [key: string]: unknown };
}

/** One thing that a member could do between battles, besides using a skill or an item. */
export interface PartyOption {
  /** The command that does it. */
  command: PartyCommand;
  /** Why it cannot be done now, or `None` when it can. */
  refusal?: CampaignError | null;
  /** The same for a player to read, in the pack's own words. */
  refusal_text?: string | null;
}

/** Why something was refused. */
export interface CampaignError {
  code: string;
  message: string;
  fields?: { [key: string]: unknown };
}

/** The odds of one command. */
export interface Forecast {
  /** Each actor that it is aimed at or may come to, as if it were the first. What it costs its user is left out. */
  targets: Array<TargetForecast>;
}

/** The odds for one target. Chances run from 0 to 1. */
export interface TargetForecast {
  /** Its id; that of its protector, when it is covered. */
  target: string;
  /** That it is neither missed nor dodged. */
  hit_chance: number;
  /** That some hit is critical, given that it hits. */
  crit_chance: number;
  /** The damage of all hits together, overkill included, given that it hits. */
  damage?: Spread | null;
  /** The HP really restored, given that it hits. */
  healing?: Spread | null;
  /** That the target is downed, misses counted. */
  down_chance: number;
  /** That the target is captured, misses counted. */
  capture_chance: number;
  /** The statuses that it may get, by id. */
  statuses: Array<StatusChance>;
  /** False when there were too many outcomes to follow each. Every figure is then an estimate, and a `min` or a `max` may be off either way. */
  exact: boolean;
}

/** The range of an amount. */
export interface Spread {
  /** The least. */
  min: number;
  /** The mean. */
  mean: number;
  /** The most. */
  max: number;
}

/** A status that a target may get. */
export interface StatusChance {
  /** The status. */
  status: string;
  /** That it lands, misses counted. */
  chance: number;
}

/** Where a skill or an item can be aimed, and what it catches. */
export interface Reach {
  /** Where a target may stand; `null` when the range has no limit. */
  range?: ZoneView | null;
  /** What the blast covers around the targets; `null` with no blast, or no target yet. */
  blast?: ZoneView | null;
}

/** Part of the ground. */
export interface ZoneView {
  /** What its distances are measured from. */
  origins: Array<Point>;
  /** The least and the greatest. On a plane, these and the origins are its whole shape. */
  distances: Array<number>;
  /** On a map, its tiles in runs, each as its row, its first column and its last. */
  runs?: Array<Array<number>> | null;
}

/** What an actor's AI would do with the rest of its turn, and why. Everything is named by id. */
export interface Explanation {
  /** Whose turn it is. */
  actor: string;
  /** The skills that it considered, in order. */
  wishes: Array<Wish>;
  /** In place of wishes, the next command of an AI that the game registered. */
  command?: Command | null;
  /** What takes the turn in place of any skill: `wait`, `flee`, `call_for_help`, `swap` or `capture`. */
  instead?: string | null;
}

/** One skill that the AI considered. */
export interface Wish {
  /** The skill or item. */
  skill: string;
  /** Whether it is an item. */
  item: boolean;
  /** What suggested it, such as `rule 2` (as written, from 1), `fallback` or `motive restore`. */
  source: string;
  /** What came of it. */
  verdict: Verdict;
  /** Everyone it could aim at, in roster order. */
  candidates: Array<ScoredCandidate>;
  /** Those it chose, best first. */
  targets: Array<string>;
}

/** What came of a `Wish`. */
export type Verdict = "chosen" | "charging" | "condition_failed" | "unavailable" | "no_time" | "no_target";

/** One possible target. The highest score wins, and the earliest of equals. */
export interface ScoredCandidate {
  /** The candidate. */
  target: string;
  /** The sum of its factors, each times its weight. */
  score: number;
  /** Whether a vindictive or selfless actor puts it ahead of the rest, whatever its score. */
  grudge: boolean;
  /** Its factors. A rule's policy shows as one: `hp` with weight -1, `threat`, or none when it is random. */
  factors: Array<FactorValue>;
}

/** One term of a score. */
export interface FactorValue {
  /** The factor's name. */
  factor: string;
  /** Its weight. */
  weight: number;
  /** Its value for this candidate. */
  value: number;
}

/** The game after an earlier step. */
export interface Review {
  scene: Scene;
  /** When the AI took the next step, its reasons. */
  explanation?: Explanation | null;
}

/** A digest of the state after a step. */
export interface StepHash {
  step: number;
  hash: StateHash;
}

export type StateHash = string;

/** The patrols that are left. */
export interface PatrolsView {
  map: MapView;
  patrols: Array<PatrolView>;
  /** After a tick, the one on the party's tile. */
  met?: PatrolView | null;
}

/** One patrol, as it is now. */
export interface PatrolView {
  /** Its id in the region. */
  id: string;
  /** The actor to show for it. */
  actor: string;
  /** The encounter to start when the party meets it. */
  encounter: string;
  /** Its column and row. */
  at: Array<number>;
}

/** The `error` of a reply. */
export interface Fault {
  /** A name for the kind of error that never changes. */
  code: string;
  /** The cause, for people. */
  message: string;
  /** What the message names, as data. A `reason` is a key, such as `full_hp`. */
  fields?: { [key: string]: unknown };
  /** For a command that was refused, the cause for a player: in the pack's own words, with names in place of ids. */
  text?: string | null;
  /** For content that was refused, each problem with its place. */
  diagnostics?: Array<Diagnostic>;
}
