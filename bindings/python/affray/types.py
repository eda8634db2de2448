# Generated from `affray schema --session` by bindings/generate. Do not edit.
"""The shapes of what goes into a session and comes out. All are plain dicts, lists and text."""

from typing import Any, Literal, NotRequired, TypeAlias, TypedDict


class Pack(TypedDict):
    """A game's content."""
    format: NotRequired["int | None"]
    """The version of the pack format. Default: 1."""
    name: NotRequired["str | None"]
    """The title shown to people."""
    description: NotRequired["str | None"]
    """What the pack is about."""
    meta: NotRequired["dict[str, Any] | None"]
    """Free-form data that the engine only hands back."""
    rules: NotRequired["Settings | None"]
    """How every battle of the pack is run."""
    charts: NotRequired["dict[str, Chart] | None"]
    """Type charts."""
    damage_types: NotRequired["dict[str, DamageType] | None"]
    """Damage types, besides the built-in `physical` and `magical`."""
    stats: NotRequired["dict[str, Stat] | None"]
    """Stats that are derived from others, or kept within bounds."""
    statuses: NotRequired["dict[str, Status] | None"]
    """Statuses."""
    skills: NotRequired["dict[str, Skill] | None"]
    """Skills."""
    items: NotRequired["dict[str, Skill] | None"]
    """Things that a team carries and uses up. Each has the keys of a skill, and may have no effect."""
    equipment: NotRequired["dict[str, Equipment] | None"]
    """Things that actors wear and wield."""
    abilities: NotRequired["dict[str, Ability] | None"]
    """Named passives that actors and equipment can share."""
    tables: NotRequired["dict[str, list[float]] | None"]
    """Lists of numbers that formulas look up, as in `bonus(level)`. The first is number 1."""
    formulas: NotRequired["dict[str, NamedFormula] | None"]
    """Formulas that others call by name."""
    monster_ai: NotRequired["MonsterAi | None"]
    """The odds of every monster's instincts."""
    actors: NotRequired["dict[str, Actor] | None"]
    """Heroes, monsters and whoever else can fight."""
    encounters: NotRequired["dict[str, Encounter] | None"]
    """Fights that are ready to start."""
    regions: NotRequired["dict[str, Region] | None"]
    """Maps on which monsters patrol between battles."""
    currencies: NotRequired["dict[str, Currency] | None"]
    """Money, and whatever else a campaign only counts."""
    loot: NotRequired["dict[str, Loot] | None"]
    """Loot tables."""
    curves: NotRequired["dict[str, Curve] | None"]
    """Level curves."""
    party: NotRequired["Party | None"]
    """The party that a campaign starts with."""
    places: NotRequired["dict[str, RoutePlace] | None"]
    """Where routes lead: random encounters, shops and inns."""
    routes: NotRequired["dict[str, Route] | None"]
    """Ways through the game, for `affray playthrough`."""
    text: NotRequired["dict[str, str] | None"]
    """Templates that replace or translate the sentences in which battles are told."""
    language: NotRequired["str | None"]
    """The language of its `text`, such as `pl` or `pt-PT`, which says how plurals are formed. Default: `en`."""
    resource_names: NotRequired["dict[str, str] | None"]
    """The names of resources for people, by resource. Default: the id."""
    renamed: NotRequired["Renamed | None"]
    """Ids that have changed, so that older saves open."""
    tests: NotRequired["dict[str, BalanceTest] | None"]
    """What its fights should come to, for `affray test`."""
    caveats: NotRequired["dict[str, Caveat] | None"]
    """What it is known to leave out."""


class Settings(TypedDict):
    """The `[rules]` table: how every battle of the pack is run. Every actor has its modifiers, triggers and resources."""
    hit: NotRequired["Formula | None"]
    """The chance that an evadable skill hits, or a test that says whether it does. Default: `skill.accuracy + user.acc - target.eva`."""
    critical: NotRequired["Formula | None"]
    """The same for a skill's critical hit. Default: `hit.crit_chance + user.crit`."""
    damage: NotRequired["Formula | None"]
    """The damage of each hit that has no `amount`. Default: `hit.attack + hit.power - hit.defense`."""
    speed: NotRequired["Formula | None"]
    """Who goes first in a round or a phase, or among `declared` choices of one priority. It may roll dice. Default: `initiative`."""
    pick_weight: NotRequired["Formula | None"]
    """The weight of each `target` in a skill's `picks`. Default: 1."""
    automatic: NotRequired["Formula | None"]
    """While this holds of an actor, it is not asked, and follows its own `ai`. Default: never."""
    pay_first: NotRequired["bool | None"]
    """Whether a skill's cost is paid before its effects, and not after them. Default: false."""
    rolls: NotRequired["dict[str, Formula] | None"]
    """Numbers that are rolled once for each use of a skill that reads them, as `roll.NAME`."""
    target_rolls: NotRequired["dict[str, Formula] | None"]
    """The same, but rolled afresh for each target."""
    skills: NotRequired["list[str] | None"]
    """Skills that every actor knows, after its own."""
    abilities: NotRequired["list[str] | None"]
    """Abilities that every actor has."""
    team: NotRequired["Traits | None"]
    """What every team holds."""
    field: NotRequired["Traits | None"]
    """What the field of every battle holds."""
    tiles: NotRequired["dict[str, Tile] | None"]
    """Kinds of tile that every map may draw, and that effects can lay."""
    crit_before_defense: NotRequired["bool | None"]
    """Whether a critical hit multiplies the attack before defense is taken off. Default: false."""
    rounding: NotRequired["Rounding | None"]
    """How damage becomes a whole number. Default: `nearest`."""
    min_damage: NotRequired["int | None"]
    """The least that a hit deals to a target who is not immune. Default: 1."""
    free_capture: NotRequired["bool | None"]
    """Whether anyone may try a capture with no item or skill for it. Default: true."""
    schedule: NotRequired["Schedule | None"]
    """The schedule of every encounter that has none of its own."""
    history: NotRequired["int | None"]
    """How many finished rounds are remembered. Default: 10 when a condition or an extension could read them, and otherwise none."""
    hooks: NotRequired["list[str] | None"]
    """Hooks that the game registered, which watch every battle."""
    modifiers: NotRequired["dict[str, Modifier] | None"]
    """What it does to the stats of each actor that it covers."""
    immune_to: NotRequired["list[str] | None"]
    """Statuses, by id or by tag, that they cannot get."""
    triggers: NotRequired["list[Trigger] | None"]
    """What it does by itself."""
    resources: NotRequired["dict[str, Resource] | None"]
    """Pools that come with it, by name."""
    starts_with: NotRequired["list[Application] | None"]
    """Statuses that it gives whoever it covers, as they take the field."""
    auras: NotRequired["list[Aura] | None"]
    """Statuses that it has each actor whom it covers spread around itself."""


class Traits(TypedDict):
    """What every team, or every battle's field, holds."""
    modifiers: NotRequired["dict[str, Modifier] | None"]
    """What it does to the stats of each actor that it covers."""
    immune_to: NotRequired["list[str] | None"]
    """Statuses, by id or by tag, that they cannot get."""
    triggers: NotRequired["list[Trigger] | None"]
    """What it does by itself."""
    resources: NotRequired["dict[str, Resource] | None"]
    """Pools that come with it, by name."""
    starts_with: NotRequired["list[Application] | None"]
    """Statuses that it gives whoever it covers, as they take the field."""
    auras: NotRequired["list[Aura] | None"]
    """Statuses that it has each actor whom it covers spread around itself."""


class ModifierTable(TypedDict):
    flat: NotRequired["Number | None"]
    """Added to the base."""
    add_percent: NotRequired["RateInterval | None"]
    """Added up with the others of its kind: two of 25 make 150%."""
    multiply_percent: NotRequired["RateInterval | None"]
    """Multiplied with the others of its kind: two of 150 make 225%."""
    set: NotRequired["Number | None"]
    """Overrides the result. Of several, the lowest holds."""
    at_most: NotRequired["int | None"]
    """The most that the result can be."""
    when: NotRequired["Formula | None"]
    """It counts only while this holds."""


class Trigger(TypedDict):
    """\"When this happens, do that.\" Give `skill`, `effect` or `effects`; it costs no turn and no resource. In its formulas, `user` is its owner. In `when`, `target` is the other party, and `subject` the one that it happens to."""
    name: NotRequired["str | None"]
    """The name shown to people when it fires."""
    on: NotRequired["Occasion | None"]
    """It fires after this. Give `on` or `before`."""
    before: NotRequired["Occasion | None"]
    """It fires before this, and may `change`, `cancel` or `redirect` it."""
    of: NotRequired["Watched | None"]
    """To whom that must happen. Default: `self`."""
    within: NotRequired["float | None"]
    """How far off that one may be. Default: any distance."""
    priority: NotRequired["int | None"]
    """Of several that answer one moment, the highest goes first. Default: 0."""
    rolls: NotRequired["dict[str, Formula] | None"]
    """Numbers that are rolled before `when` is asked, and read as `roll.NAME`."""
    below: NotRequired["Percent | None"]
    """For `hp_below`, the share of maximum HP. Required there."""
    when: NotRequired["Conditions | None"]
    """What must hold."""
    chance: NotRequired["RateInterval | None"]
    """The chance that it fires. Default: 100, which draws no dice."""
    pays: NotRequired["bool | None"]
    """With `skill`, whether its owner must know it and be able to pay for it, and does. Default: false."""
    effects: NotRequired["list[Effect] | None"]
    """The long form: several effects, done in this order."""
    to: NotRequired["Audience | None"]
    """Whom its effects reach. Default: `self` when they are meant for allies; otherwise `other` where there is one, and `enemies` where there is not."""
    highest: NotRequired["Formula | None"]
    """Of those, it reaches only the one for whom this is highest."""
    lowest: NotRequired["Formula | None"]
    """Of those, it reaches only the one for whom this is lowest."""
    by: NotRequired["Doer | None"]
    """On a status, who does it, and so is `user`. Default: `self`, its bearer."""
    silent: NotRequired["bool | None"]
    """Whether it fires with no `triggered` event. Default: false."""
    limit: NotRequired["Limit | None"]
    """How often it can fire in a battle. Default: once for `hp_below`, and else without limit. On a status, it counts for as long as that lasts."""
    per_round: NotRequired["int | None"]
    """How often it can fire in a round."""
    per_turn: NotRequired["int | None"]
    """How often it can fire in anyone's turn."""
    consumes: NotRequired["bool | None"]
    """For a status, whether firing removes it. Default: false."""
    chains: NotRequired["bool | None"]
    """Whether its hits set off `hit_dealt` and `hit_taken` triggers in turn. Default: false."""
    effect: NotRequired["EffectKind | None"]
    """What is done to each target."""
    power: NotRequired["Number | None"]
    """Added to the user's attack, or to `matk` for a heal. Default: 0."""
    damage_type: NotRequired["str | None"]
    """The damage type. Default: the built-in one that is named like the effect."""
    damage: NotRequired["Roll | None"]
    """A roll that is added to the power. Default: the user's `damage`."""
    parts: NotRequired["list[DamagePart] | None"]
    """Several types of damage in one hit. Default: the user's `parts`."""
    recoil: NotRequired["Roll | None"]
    """How far a hit pushes its target away. Default: the user's `recoil`."""
    handler: NotRequired["str | None"]
    """For a `custom` effect, the name that the game registered it under."""
    amount: NotRequired["Formula | None"]
    """How much, as a number or a formula; `\"25%\"` is a share of the target's maximum. For damage it takes the place of attack, power and defense, and for a heal of `matk` and power."""
    hits: NotRequired["Roll | None"]
    """How many times it happens to each target hit: a number, `[min, max]` or a formula. Default: 1."""
    drain: NotRequired["Percent | None"]
    """The percent of the HP that damage takes which the user gains. Default: 0."""
    resource: NotRequired["str | None"]
    """For `resource`, which one."""
    statuses: NotRequired["list[str] | None"]
    """For `cleanse`, which statuses, by id or by tag. Default: all."""
    stacks: NotRequired["Number | None"]
    """For `cleanse`, how many stacks each loses. Default: all."""
    steals: NotRequired["bool | None"]
    """For `cleanse`, `resource` and `item`, whether the user gets what the target loses. Default: false."""
    item: NotRequired["str | None"]
    """For `item`, which one. Default, to take: the first that the target has."""
    skill: NotRequired["str | None"]
    """A skill, by id or by tag, or `event.skill`, `target.last_skill` or `random.TAG`: for `use_skill`, `force`, `cooldown` and `restore_pp`. A trigger with no `effect` uses it, so it can miss and must be in range, and its owner must be able to act."""
    aim: NotRequired["Formula | None"]
    """For `use_skill` and `force`, a formula: the skill is aimed at whoever it is highest for."""
    insists: NotRequired["bool | None"]
    """For `force`, whether even one who cannot act does. Default: false."""
    variable: NotRequired["str | None"]
    """For `set_variable`, its name."""
    into: NotRequired["str | None"]
    """For `transform`, an actor, or `target` for the form of the skill's target. Default: the form that it came in."""
    summon: NotRequired["str | None"]
    """For `summon`, the actor who comes."""
    count: NotRequired["Number | None"]
    """For `summon`, how many come. Default: 1. For `cleanse`, how many go, the latest first. Default: all."""
    level: NotRequired["Number | None"]
    """For `summon`, their level. Default: the actor's own."""
    turns: NotRequired["Number | None"]
    """For `taunt`, how many of the target's turns it lasts. Default: 1."""
    bonus: NotRequired["RateInterval | None"]
    """For `capture`, what the chance is multiplied by, in percent. Default: 100."""
    tile: NotRequired["str | None"]
    """For `terrain`, the character of a tile in `rules.tiles`, or of a built-in one."""
    variance: NotRequired["Percent | None"]
    """How far the amount may stray either way, in percent. Default: 0."""
    crit_chance: NotRequired["RateInterval | None"]
    """The chance of a critical hit, before the user's `crit`. Default: 0."""
    crit_multiplier: NotRequired["Percent | None"]
    """A critical hit's size in percent, before the user's `critdmg`. Default: 200."""
    applies: NotRequired["list[Application] | None"]
    """Statuses that are rolled for each target hit, in this order."""


class ConditionsTable(TypedDict):
    self_hp_below: NotRequired["Percent | None"]
    """The actor's HP is below this share of its maximum."""
    any_ally_hp_below: NotRequired["Percent | None"]
    """So is some ally's, the actor included."""
    any_enemy_hp_below: NotRequired["Percent | None"]
    """So is some enemy's."""
    enemy_within: NotRequired["float | None"]
    """A standing enemy is at most this far off."""
    was_attacked: NotRequired["bool | None"]
    """Whether someone attacked the actor in their most recent turn."""
    hp_lost_lately: NotRequired["Percent | None"]
    """The actor has lost at least this share of its maximum HP since some round in the history."""
    formula: NotRequired["Formula | None"]
    """It is not 0. In an AI's rule, one that reads `target` says which targets the rule may pick."""


class Effect(TypedDict):
    """One thing that a skill does to each target it hits."""
    to: NotRequired["Recipient | None"]
    """With any but `target`, it happens once to each of those, after all the targets. Default: `target`."""
    per_hit: NotRequired["bool | None"]
    """With `to = \"self\"`, whether it happens in its place for each target that is hit. Default: false."""
    highest: NotRequired["Formula | None"]
    """Of several that `to` names, it reaches only the one for whom this is highest, afresh for each of its `hits`."""
    lowest: NotRequired["Formula | None"]
    """The same, by the lowest."""
    chance: NotRequired["RateInterval | None"]
    """The chance that it happens. Default: 100, which draws no dice."""
    when: NotRequired["Conditions | None"]
    """What must hold."""
    effect: NotRequired["EffectKind | None"]
    """What is done to each target."""
    power: NotRequired["Number | None"]
    """Added to the user's attack, or to `matk` for a heal. Default: 0."""
    damage_type: NotRequired["str | None"]
    """The damage type. Default: the built-in one that is named like the effect."""
    damage: NotRequired["Roll | None"]
    """A roll that is added to the power. Default: the user's `damage`."""
    parts: NotRequired["list[DamagePart] | None"]
    """Several types of damage in one hit. Default: the user's `parts`."""
    recoil: NotRequired["Roll | None"]
    """How far a hit pushes its target away. Default: the user's `recoil`."""
    handler: NotRequired["str | None"]
    """For a `custom` effect, the name that the game registered it under."""
    amount: NotRequired["Formula | None"]
    """How much, as a number or a formula; `\"25%\"` is a share of the target's maximum. For damage it takes the place of attack, power and defense, and for a heal of `matk` and power."""
    hits: NotRequired["Roll | None"]
    """How many times it happens to each target hit: a number, `[min, max]` or a formula. Default: 1."""
    drain: NotRequired["Percent | None"]
    """The percent of the HP that damage takes which the user gains. Default: 0."""
    resource: NotRequired["str | None"]
    """For `resource`, which one."""
    statuses: NotRequired["list[str] | None"]
    """For `cleanse`, which statuses, by id or by tag. Default: all."""
    stacks: NotRequired["Number | None"]
    """For `cleanse`, how many stacks each loses. Default: all."""
    steals: NotRequired["bool | None"]
    """For `cleanse`, `resource` and `item`, whether the user gets what the target loses. Default: false."""
    item: NotRequired["str | None"]
    """For `item`, which one. Default, to take: the first that the target has."""
    skill: NotRequired["str | None"]
    """A skill, by id or by tag, or `event.skill`, `target.last_skill` or `random.TAG`: for `use_skill`, `force`, `cooldown` and `restore_pp`. A trigger with no `effect` uses it, so it can miss and must be in range, and its owner must be able to act."""
    aim: NotRequired["Formula | None"]
    """For `use_skill` and `force`, a formula: the skill is aimed at whoever it is highest for."""
    insists: NotRequired["bool | None"]
    """For `force`, whether even one who cannot act does. Default: false."""
    variable: NotRequired["str | None"]
    """For `set_variable`, its name."""
    into: NotRequired["str | None"]
    """For `transform`, an actor, or `target` for the form of the skill's target. Default: the form that it came in."""
    summon: NotRequired["str | None"]
    """For `summon`, the actor who comes."""
    count: NotRequired["Number | None"]
    """For `summon`, how many come. Default: 1. For `cleanse`, how many go, the latest first. Default: all."""
    level: NotRequired["Number | None"]
    """For `summon`, their level. Default: the actor's own."""
    turns: NotRequired["Number | None"]
    """For `taunt`, how many of the target's turns it lasts. Default: 1."""
    bonus: NotRequired["RateInterval | None"]
    """For `capture`, what the chance is multiplied by, in percent. Default: 100."""
    tile: NotRequired["str | None"]
    """For `terrain`, the character of a tile in `rules.tiles`, or of a built-in one."""
    variance: NotRequired["Percent | None"]
    """How far the amount may stray either way, in percent. Default: 0."""
    crit_chance: NotRequired["RateInterval | None"]
    """The chance of a critical hit, before the user's `crit`. Default: 0."""
    crit_multiplier: NotRequired["Percent | None"]
    """A critical hit's size in percent, before the user's `critdmg`. Default: 200."""
    applies: NotRequired["list[Application] | None"]
    """Statuses that are rolled for each target hit, in this order."""


class RollTable(TypedDict):
    min: NotRequired["float | None"]
    """Default: 0."""
    max: NotRequired["float | None"]
    """Default: `min`."""
    formula: NotRequired["Formula | None"]
    """For `hits`, a formula in place of both."""


class DamagePart(TypedDict):
    """One of several types of damage in a hit. The parts are added up before rounding."""
    damage_type: NotRequired["str | None"]
    """Default: the effect's."""
    power: NotRequired["int | None"]
    """Added to this type's attack stat. Default: the effect's for the first part, then 0."""
    damage: NotRequired["Roll | None"]
    """A roll that is added to the power."""
    crit_chance: NotRequired["Percent | None"]
    """With `rules.crit_before_defense`, this part's own chance. Default: the effect's."""
    crit_multiplier: NotRequired["Percent | None"]
    """With `rules.crit_before_defense`, this part's own multiplier. Default: the effect's."""


class ApplicationTable(TypedDict):
    status: NotRequired["str | None"]
    """The status. Required."""
    chance: NotRequired["RateInterval | None"]
    """The chance that it lands. Default: 100."""
    to: NotRequired["Recipient | None"]
    """Who gets it. Default: `target`."""
    duration: NotRequired["Lifetime | None"]
    """Replaces the status's own duration."""
    strength: NotRequired["Formula | None"]
    """Multiplies the status's tick, and its flat and added-percent modifiers. Default: 1."""
    stacks: NotRequired["Number | None"]
    """How many stacks it adds. Default: 1."""


class Resource(TypedDict):
    """A pool that skills spend, such as mana."""
    max: NotRequired["Number | None"]
    """The most it holds: a number, or a formula of its owner's stats. Required."""
    start: NotRequired["Number | None"]
    """What it holds when a battle starts, or when its status lands. Default: `max`."""
    refresh: NotRequired["int | None"]
    """Added at the start of each of its owner's turns, or of each round on a team or the field. Default: 0."""
    resets: NotRequired["bool | None"]
    """Whether a party's member begins every battle with `start`, and carries nothing over. Default: false."""
    hidden: NotRequired["bool | None"]
    """Whether no event tells of it and no view lists it, as befits a tally. Default: false."""


class Aura(TypedDict):
    """A status that everyone near its bearer has, for as long as they are."""
    status: NotRequired["str | None"]
    """The status. Required."""
    within: NotRequired["float | None"]
    """How far it reaches. Default: any distance."""
    of: NotRequired["Watched | None"]
    """Who gets it. Default: `team`, which is its bearer too."""


class Tile(TypedDict):
    """One kind of tile."""
    name: NotRequired["str | None"]
    """The name shown to people."""
    meta: NotRequired["dict[str, Any] | None"]
    """Free-form data that the engine only hands back."""
    cost: NotRequired["float | None"]
    """The movement it takes to step onto it. Default: 1."""
    costs: NotRequired["dict[str, float] | None"]
    """What it takes an actor of some type instead. Of several that apply, the least counts."""
    bars: NotRequired["list[str] | None"]
    """Types of actor that cannot step onto it."""
    only: NotRequired["list[str] | None"]
    """The only types that can. Default: any."""
    height: NotRequired["int | None"]
    """What `height` reads of whoever stands on it. Default: 0."""
    cover: NotRequired["int | None"]
    """What `cover` reads of whoever stands beside it, against those beyond it. Default: 0."""
    modifiers: NotRequired["dict[str, Modifier] | None"]
    """What it does to the stats of whoever stands on it."""
    statuses: NotRequired["list[str] | None"]
    """Statuses that an actor has for as long as it stands on it."""
    wall: NotRequired["bool | None"]
    """Whether nobody can stand on it. Default: false."""
    blocks_sight: NotRequired["bool | None"]
    """Whether nobody can see past it. Default: as `wall`."""
    door: NotRequired["bool | None"]
    """Whether it is a door, which no patrol steps onto. Default: false."""
    teleport: NotRequired["bool | None"]
    """Whether it is a teleport, which no patrol steps onto. Default: false."""
    room: NotRequired["str | None"]
    """For rooms that no door parts: a patrol keeps to tiles with the `room` of its origin."""


class Schedule(TypedDict):
    """Who acts when."""
    kind: NotRequired["ScheduleKind | None"]
    """Default: `rounds`."""
    ties: NotRequired["Ties | None"]
    """Who goes first of equals. Default: `random` in `declared` rounds, and otherwise `id`."""
    carry_over: NotRequired["bool | None"]
    """For `rounds`: whether initiative adds up from round to round. Default: false."""
    extra_turns: NotRequired["bool | None"]
    """For `rounds`: whether an actor several times as fast as the slowest acts that often. Default: false."""
    max_turns: NotRequired["int | None"]
    """With `extra_turns`, the most turns that one actor gets in a round. Default: 3."""
    simultaneous: NotRequired["bool | None"]
    """For `rounds`: whether turns of equal initiative are settled together, so that two actors can down each other. Default: false."""
    threshold: NotRequired["int | None"]
    """For `charge_time`: the gauge at which an actor acts. Default: 100."""
    ticks_per_round: NotRequired["int | None"]
    """For `charge_time`: how many ticks count as a round. Default: 10."""
    think_time: NotRequired["int | None"]
    """For `clock`: the milliseconds that the AI takes over each turn of an actor with no `interval`. Default: 1000."""
    swap_priority: NotRequired["int | None"]
    """For `declared`: the priority of a swap. Default: 0."""
    item_priority: NotRequired["int | None"]
    """For `declared`: that of a capture, and of each item that has no `priority`. Default: 0."""
    lost_target: NotRequired["LostTarget | None"]
    """For `declared`, and a `cast_time`: whom a skill goes to when its target has fallen or is no longer valid. Default: `random`."""
    follow_swaps: NotRequired["bool | None"]
    """For `declared`: whether a skill goes to whoever was swapped in for its target. If not, the target is lost. Default: true."""
    keep_choices: NotRequired["bool | None"]
    """For `declared`: whether an actor who loses its turn, as to a stun, still has its choice in the next round. Default: false."""


class Chart(TypedDict):
    """How well each damage type does against each type of defender."""
    description: NotRequired["str | None"]
    """A longer text for people."""
    meta: NotRequired["dict[str, Any]"]
    """Free-form data that the engine only hands back."""


class DamageType(TypedDict):
    """Which stats a kind of damage reads."""
    name: NotRequired["str | None"]
    """The name shown to people. Default: the id."""
    description: NotRequired["str | None"]
    """A longer text for people."""
    meta: NotRequired["dict[str, Any] | None"]
    """Free-form data that the engine only hands back."""
    attack: NotRequired["str | None"]
    """The user's stat that adds to the damage. Default: `atk`."""
    defense: NotRequired["str | None"]
    """The target's stat that is subtracted. Default: none."""
    resistance: NotRequired["str | None"]
    """The target's stat that takes off a percent. Default: `res_` and the id."""
    chart: NotRequired["str | None"]
    """The chart that is matched against the target's `types`."""


class Stat(TypedDict):
    """Rules for one stat. A stat needs no entry unless it has some."""
    name: NotRequired["str | None"]
    """The name shown to people."""
    description: NotRequired["str | None"]
    """A longer text for people."""
    meta: NotRequired["dict[str, Any] | None"]
    """Free-form data that the engine only hands back."""
    formula: NotRequired["Formula | None"]
    """Derives its base from other stats, for each actor that does not give it."""
    min: NotRequired["int | None"]
    """The least that its effective value can be."""
    max: NotRequired["int | None"]
    """The most that its effective value can be."""


class Status(TypedDict):
    """Something that lingers on an actor, such as poison or a blessing."""
    name: NotRequired["str | None"]
    """The name shown to people. Default: the id."""
    description: NotRequired["str | None"]
    """A longer text for people."""
    meta: NotRequired["dict[str, Any] | None"]
    """Free-form data that the engine only hands back."""
    held_by: NotRequired["HeldBy | None"]
    """Who holds it. On a team or the field, it acts on each actor there. Default: `actor`."""
    duration: NotRequired["Lifetime | None"]
    """How long it lasts, or `\"battle\"`. In a formula, `user` gives it and `target` gets it. Required."""
    counts: NotRequired["Countdown | None"]
    """What its duration counts. Default: `turns`, but `rounds` on a team or the field."""
    lasts_while: NotRequired["Formula | None"]
    """It ends as soon as this no longer holds of its bearer, as in `\"source.has(focus)\"`."""
    tick_hp: NotRequired["Formula | None"]
    """HP added at the start of each of the bearer's turns; negative to hurt. A number counts once for each stack and point of strength; a formula reads `status.stacks` and `status.strength` itself."""
    modifiers: NotRequired["dict[str, Modifier] | None"]
    """What it does to the bearer's stats."""
    prevents_action: NotRequired["bool | None"]
    """Whether the bearer loses its turns."""
    persistent: NotRequired["bool | None"]
    """Whether it outlasts the bench, an escape and the battle. Default: false."""
    stacking: NotRequired["Stacking | None"]
    """What applying it again does. Default: `refresh`."""
    max_stacks: NotRequired["int | None"]
    """With `stacking = \"stack\"` or `\"independent\"`, the most stacks. Default: 99."""
    per_source: NotRequired["bool | None"]
    """Whether each actor who gives it gives one of its own. Default: false."""
    replaces: NotRequired["list[str] | None"]
    """Statuses, by id or by tag, that end when it lands."""
    opposite: NotRequired["str | None"]
    """A status whose stacks and its own cancel, one for one."""
    types: NotRequired["list[str] | None"]
    """Types that its bearer has in place of its own."""
    suppresses: NotRequired["list[str] | None"]
    """Abilities and equipment, by id or by tag, whose triggers, modifiers and auras it switches off."""
    resources: NotRequired["dict[str, Resource] | None"]
    """Numbers of its own, which last as long as it does."""
    tags: NotRequired["list[str] | None"]
    """Words such as `ailment`, by which cleansing and immunity can name several statuses."""
    immune_to: NotRequired["list[str] | None"]
    """Statuses, by id or by tag, that its bearer cannot get."""
    triggers: NotRequired["list[Trigger] | None"]
    """What it does by itself."""
    auras: NotRequired["list[Aura] | None"]
    """Statuses that its bearer spreads around itself."""


class Skill(TypedDict):
    """Something that an actor can do on its turn. Give either `effect` or `effects`. Beside `effects`, the other keys of an effect are defaults for each one listed, and `applies` is rolled once after them all."""
    name: NotRequired["str | None"]
    """The name shown to people. Default: the id."""
    description: NotRequired["str | None"]
    """A longer text for people."""
    meta: NotRequired["dict[str, Any] | None"]
    """Free-form data that the engine only hands back."""
    text: NotRequired["str | None"]
    """A template that tells of its use, in place of the pack's `skill_used` or `item_used`."""
    effects: NotRequired["list[Effect] | None"]
    """The long form: several effects, done in this order."""
    chance: NotRequired["RateInterval | None"]
    """With `effect`, the chance that it happens once the skill has hit. Default: 100."""
    target: NotRequired["TargetMode | None"]
    """How many of the valid targets it reaches. Default: `single`, but `self` to summon, guard or escape."""
    side: NotRequired["Side | None"]
    """Whose actors it may aim at. Default: by its first effect."""
    state: NotRequired["TargetState | None"]
    """Whether it aims at the standing or the downed. Default: by its first effect."""
    hurt_only: NotRequired["bool | None"]
    """Whether only the hurt are valid targets. Default: true if its first effect is a heal."""
    picks: NotRequired["Number | None"]
    """Of several targets, it reaches only so many, each picked at random from them all."""
    repeats: NotRequired["Number | None"]
    """How often the whole of it, from the roll to hit, happens to each target. Default: 1."""
    accuracy: NotRequired["RateInterval | None"]
    """The chance to hit each target, before `acc` and `eva`. Default: 100."""
    evadable: NotRequired["bool | None"]
    """Whether the target's `eva` counts. Default: true, but false when its first effect is meant for allies."""
    cooldown: NotRequired["Number | None"]
    """How many of the user's next turns it is blocked for. Default: 0."""
    max_pp: NotRequired["int | None"]
    """How many uses it holds. Default: 0, which is unlimited."""
    cost: NotRequired["dict[str, Number] | None"]
    """The resources that one use spends."""
    when: NotRequired["Conditions | None"]
    """What must hold of its user for it to be usable."""
    can_target: NotRequired["Formula | None"]
    """What must hold of a `target` for it to be valid."""
    tags: NotRequired["list[str] | None"]
    """Words such as `spell`, by which formulas and effects can name several skills."""
    rolls: NotRequired["dict[str, Formula] | None"]
    """Numbers that are rolled once for each use, and read as `roll.NAME`."""
    target_rolls: NotRequired["dict[str, Formula] | None"]
    """The same, but rolled afresh for each target."""
    modifiers: NotRequired["dict[str, Modifier] | None"]
    """What it does to its user's stats while it is being used."""
    triggers: NotRequired["list[Trigger] | None"]
    """Triggers that its user has while it is being used."""
    resources: NotRequired["dict[str, Resource] | None"]
    """Pools of its own, which each actor who knows it has."""
    always_hit: NotRequired["bool | None"]
    """Whether it skips the rolls to hit and to dodge. Default: false."""
    range: NotRequired["Range | None"]
    """How far it reaches. Default: the user's `range`."""
    blast: NotRequired["Blast | None"]
    """Who else it catches around each target."""
    needs_sight: NotRequired["bool | None"]
    """Whether, on a map, the user must see its target. Default: true."""
    motives: NotRequired["list[str] | None"]
    """What the AI uses it for. Default: whatever it is after."""
    targeting: NotRequired["Targeting | None"]
    """How the AI aims it. Replaces the user's `ai.targeting`."""
    enabled: NotRequired["bool | None"]
    """Whether it can be used until the host says otherwise. Default: true."""
    turn_fraction: NotRequired["float | None"]
    """How much of a turn it takes; above 1, it has to be charged. Default: 1."""
    uses_per_turn: NotRequired["Limit | None"]
    """How often it can be used in one turn, or `\"unlimited\"`. Default: 1."""
    ends_turn: NotRequired["bool | None"]
    """Whether no other skill may follow it in a turn. Default: false."""
    delay: NotRequired["int | None"]
    """Taken off the user's initiative when its AI means to use it; also orders the skills of one turn."""
    priority: NotRequired["int | None"]
    """In `declared` rounds, a higher one goes first. Default: 0."""
    cast_time: NotRequired["RateInterval | None"]
    """With `charge_time`, the percent of a gauge that must fill between choosing it and using it. Default: 0."""
    any_time: NotRequired["bool | None"]
    """Whether a player may use it while others' turns are awaited. It takes no time. Default: false."""
    charge: NotRequired["float | None"]
    """The charge it has when a battle starts, in turns. Default: 0."""
    partial_charge: NotRequired["bool | None"]
    """Whether the rest of a turn that is too short for it becomes charge. Default: false."""
    charge_only: NotRequired["bool | None"]
    """Whether it only ever gathers charge, and needs no effect. Default: false."""
    charges: NotRequired["str | None"]
    """With `charge_only`, the skill that gets the charge. Default: itself."""
    keep_surplus: NotRequired["bool | None"]
    """Whether charge beyond its `turn_fraction` is kept when it is used. Default: false."""
    effect: NotRequired["EffectKind | None"]
    """What is done to each target."""
    power: NotRequired["Number | None"]
    """Added to the user's attack, or to `matk` for a heal. Default: 0."""
    damage_type: NotRequired["str | None"]
    """The damage type. Default: the built-in one that is named like the effect."""
    damage: NotRequired["Roll | None"]
    """A roll that is added to the power. Default: the user's `damage`."""
    parts: NotRequired["list[DamagePart] | None"]
    """Several types of damage in one hit. Default: the user's `parts`."""
    recoil: NotRequired["Roll | None"]
    """How far a hit pushes its target away. Default: the user's `recoil`."""
    handler: NotRequired["str | None"]
    """For a `custom` effect, the name that the game registered it under."""
    amount: NotRequired["Formula | None"]
    """How much, as a number or a formula; `\"25%\"` is a share of the target's maximum. For damage it takes the place of attack, power and defense, and for a heal of `matk` and power."""
    hits: NotRequired["Roll | None"]
    """How many times it happens to each target hit: a number, `[min, max]` or a formula. Default: 1."""
    drain: NotRequired["Percent | None"]
    """The percent of the HP that damage takes which the user gains. Default: 0."""
    resource: NotRequired["str | None"]
    """For `resource`, which one."""
    statuses: NotRequired["list[str] | None"]
    """For `cleanse`, which statuses, by id or by tag. Default: all."""
    stacks: NotRequired["Number | None"]
    """For `cleanse`, how many stacks each loses. Default: all."""
    steals: NotRequired["bool | None"]
    """For `cleanse`, `resource` and `item`, whether the user gets what the target loses. Default: false."""
    item: NotRequired["str | None"]
    """For `item`, which one. Default, to take: the first that the target has."""
    skill: NotRequired["str | None"]
    """A skill, by id or by tag, or `event.skill`, `target.last_skill` or `random.TAG`: for `use_skill`, `force`, `cooldown` and `restore_pp`. A trigger with no `effect` uses it, so it can miss and must be in range, and its owner must be able to act."""
    aim: NotRequired["Formula | None"]
    """For `use_skill` and `force`, a formula: the skill is aimed at whoever it is highest for."""
    insists: NotRequired["bool | None"]
    """For `force`, whether even one who cannot act does. Default: false."""
    variable: NotRequired["str | None"]
    """For `set_variable`, its name."""
    into: NotRequired["str | None"]
    """For `transform`, an actor, or `target` for the form of the skill's target. Default: the form that it came in."""
    summon: NotRequired["str | None"]
    """For `summon`, the actor who comes."""
    count: NotRequired["Number | None"]
    """For `summon`, how many come. Default: 1. For `cleanse`, how many go, the latest first. Default: all."""
    level: NotRequired["Number | None"]
    """For `summon`, their level. Default: the actor's own."""
    turns: NotRequired["Number | None"]
    """For `taunt`, how many of the target's turns it lasts. Default: 1."""
    bonus: NotRequired["RateInterval | None"]
    """For `capture`, what the chance is multiplied by, in percent. Default: 100."""
    tile: NotRequired["str | None"]
    """For `terrain`, the character of a tile in `rules.tiles`, or of a built-in one."""
    variance: NotRequired["Percent | None"]
    """How far the amount may stray either way, in percent. Default: 0."""
    crit_chance: NotRequired["RateInterval | None"]
    """The chance of a critical hit, before the user's `crit`. Default: 0."""
    crit_multiplier: NotRequired["Percent | None"]
    """A critical hit's size in percent, before the user's `critdmg`. Default: 200."""
    applies: NotRequired["list[Application] | None"]
    """Statuses that are rolled for each target hit, in this order."""


class RangeTable(TypedDict):
    min: NotRequired["float | None"]
    """Default: 0."""
    max: NotRequired["float | None"]
    """Default: unlimited."""
    near: NotRequired["Percent | None"]
    """Multiplies damage at the minimum range, in percent. Default: 100."""
    far: NotRequired["Percent | None"]
    """Multiplies damage at the maximum range, in percent. Default: 100."""
    per_height: NotRequired["float | None"]
    """How much further it reaches for each level of height that its user stands above its target. Default: 0."""


class BlastTable(TypedDict):
    radius: NotRequired["float | None"]
    """How far from the target it reaches. Required."""
    side: NotRequired["Side | None"]
    """Whom it catches. Default: `any`, so allies and the user too."""


class Targeting(TypedDict):
    """How targets are scored and chosen for skills that take a `single` target."""
    weights: NotRequired["dict[str, float] | None"]
    """Weights by factor: a built-in one, or one that the game registered."""
    max_targets: NotRequired["Limit | None"]
    """How many targets are kept, or `\"unlimited\"`. Default: 1."""
    threshold: NotRequired["float | None"]
    """Unless 0, a candidate that scores less is dropped. Default: 0."""
    swap: NotRequired["bool | None"]
    """Treats allies as enemies and enemies as allies. Always so for a skill aimed at allies."""
    loyal: NotRequired["bool | None"]
    """Never turns on a teammate who attacked it. Default: false."""
    neutral: NotRequired["bool | None"]
    """Counts allies as candidates too. Default: false."""
    vindictive: NotRequired["bool | None"]
    """Puts those who attacked it first. Default: false."""
    selfless: NotRequired["bool | None"]
    """Puts those who attacked an ally first; with `vindictive`, neither holds. Default: false."""
    allow_self: NotRequired["bool | None"]
    """With `swap` or `neutral`, counts the actor as a candidate. Default: true for a skill that may aim at allies."""
    areas: NotRequired["list[Area] | None"]
    """When given, only candidates inside one of these circles count."""
    fixed: NotRequired["list[str] | None"]
    """The ids of the targets, in place of all the above. `slime` also covers `slime#2`."""


class Area(TypedDict):
    """A circle, its edge included."""
    at: NotRequired["Point | None"]
    """Its centre. Required."""
    radius: NotRequired["float | None"]
    """Default: 0."""


class Equipment(TypedDict):
    """Something that an actor wears or wields for a whole battle. Its resources, such as uses, are its own."""
    name: NotRequired["str | None"]
    """The name shown to people. Default: the id."""
    description: NotRequired["str | None"]
    """A longer text for people."""
    meta: NotRequired["dict[str, Any] | None"]
    """Free-form data that the engine only hands back."""
    slot: NotRequired["str | None"]
    """Where it is worn; an actor has one piece in each place. Default: nowhere in particular."""
    worn_by: NotRequired["list[str] | None"]
    """The actors whom a campaign may equip with it. Default: anyone."""
    gear_score: NotRequired["int | None"]
    """How much it counts towards an encounter's `scaling`. Default: 0."""
    abilities: NotRequired["list[str] | None"]
    """Abilities that its wearer has."""
    tags: NotRequired["list[str] | None"]
    """Words by which a formula can ask for it, as in `has(sword)`."""
    skills: NotRequired["list[str] | None"]
    """Skills that its holder knows."""
    changes: NotRequired["dict[str, Skill] | None"]
    """Keys that take the place of a skill's own in its holder's hands, by the skill's id or tag."""
    modifiers: NotRequired["dict[str, Modifier] | None"]
    """What it does to the stats of each actor that it covers."""
    immune_to: NotRequired["list[str] | None"]
    """Statuses, by id or by tag, that they cannot get."""
    triggers: NotRequired["list[Trigger] | None"]
    """What it does by itself."""
    resources: NotRequired["dict[str, Resource] | None"]
    """Pools that come with it, by name."""
    starts_with: NotRequired["list[Application] | None"]
    """Statuses that it gives whoever it covers, as they take the field."""
    auras: NotRequired["list[Aura] | None"]
    """Statuses that it has each actor whom it covers spread around itself."""


class Ability(TypedDict):
    """A named passive that any number of actors can have."""
    name: NotRequired["str | None"]
    """The name shown to people. Default: the id."""
    description: NotRequired["str | None"]
    """A longer text for people."""
    meta: NotRequired["dict[str, Any] | None"]
    """Free-form data that the engine only hands back."""
    tags: NotRequired["list[str] | None"]
    """Words by which a formula can ask for it, as in `has(sword)`."""
    skills: NotRequired["list[str] | None"]
    """Skills that its holder knows."""
    changes: NotRequired["dict[str, Skill] | None"]
    """Keys that take the place of a skill's own in its holder's hands, by the skill's id or tag."""
    modifiers: NotRequired["dict[str, Modifier] | None"]
    """What it does to the stats of each actor that it covers."""
    immune_to: NotRequired["list[str] | None"]
    """Statuses, by id or by tag, that they cannot get."""
    triggers: NotRequired["list[Trigger] | None"]
    """What it does by itself."""
    resources: NotRequired["dict[str, Resource] | None"]
    """Pools that come with it, by name."""
    starts_with: NotRequired["list[Application] | None"]
    """Statuses that it gives whoever it covers, as they take the field."""
    auras: NotRequired["list[Aura] | None"]
    """Statuses that it has each actor whom it covers spread around itself."""


class NamedFormula(TypedDict):
    """A formula that others read by its id, as in `luck` or `armoured(atk * 2)`. Short form: what it `gives`."""
    of: NotRequired["list[str] | None"]
    """Its parameters. Each argument is worked out once."""
    gives: NotRequired["Formula | None"]
    """Its value. It may read whatever the formula that calls it may. Required."""


class MonsterAi(TypedDict):
    """The odds of every monster's instincts. Chances and thresholds are fractions from 0 to 1."""
    ambush_chance: NotRequired["float | None"]
    """The chance of an ambush, from 0 to 1. Default: 0.5."""
    spell_chance: NotRequired["float | None"]
    """The chance of casting a spell in a turn in which one is usable. Default: 0.4."""
    flee_threshold: NotRequired["float | None"]
    """The share of maximum HP below which it may flee. Default: 0.2."""
    flee_chance: NotRequired["float | None"]
    """The chance that it then does. Default: 0.3."""
    help_threshold: NotRequired["float | None"]
    """The share of maximum HP below which it may call for help. Default: 0.5."""
    help_chance: NotRequired["float | None"]
    """The chance that it then does. Default: 0.2."""
    cooldown_turns: NotRequired["int | None"]
    """Having acted on its turn T, it next acts on its turn T plus this. Default: 0."""
    patrol_enabled: NotRequired["bool | None"]
    """Whether it wanders outside battle. Default: false."""
    patrol_step_chance: NotRequired["float | None"]
    """The chance that it takes a step in a tick. Default: 0.1."""
    patrol_radius: NotRequired["int | None"]
    """How many tiles it strays from its origin, along either axis. Default: 5."""
    reinforcements_reward: NotRequired["bool | None"]
    """Whether those who answer its call yield rewards. Default: false."""


class Actor(TypedDict):
    """A hero, a monster or anyone else who can fight."""
    name: NotRequired["str | None"]
    """The name shown to people. Default: the id."""
    description: NotRequired["str | None"]
    """A longer text for people."""
    meta: NotRequired["dict[str, Any] | None"]
    """Free-form data that the engine only hands back."""
    stats: NotRequired["dict[str, int] | None"]
    """Base stats by name. `max_hp` is required; any other that is left out is 0."""
    skills: NotRequired["list[str] | None"]
    """The skills it knows."""
    learns: NotRequired["dict[str, int] | None"]
    """Skills that it knows from a level on: the level, by skill."""
    forgets: NotRequired["list[str] | None"]
    """Skills that it does not know, although it lists or has learned them."""
    level: NotRequired["int | None"]
    """Default: 1."""
    growth: NotRequired["dict[str, Formula] | None"]
    """What its stats gain: a number for each level above 1, or a formula of `level` for all of it."""
    bonuses: NotRequired["dict[str, int] | None"]
    """What is added to its stats for good, as by training. It keeps these when it evolves."""
    equipment: NotRequired["list[str] | None"]
    """What it wears and wields."""
    abilities: NotRequired["list[str] | None"]
    """The pack's abilities that it has."""
    modifiers: NotRequired["dict[str, Modifier] | None"]
    """Changes to its own stats, which mostly have a condition or a formula."""
    starts_with: NotRequired["list[Application] | None"]
    """Statuses that it gets whenever it takes the field."""
    auras: NotRequired["list[Aura] | None"]
    """Statuses that it spreads around itself."""
    carries: NotRequired["dict[str, int] | None"]
    """How many of each item it carries, for others to take."""
    resistances: NotRequired["dict[str, float] | None"]
    """What the damage that it takes is multiplied by, by type: 0.5 resists, and 0 is immune."""
    immune_to: NotRequired["list[str] | None"]
    """Statuses, by id or by tag, that it cannot get."""
    triggers: NotRequired["list[Trigger] | None"]
    """What it does by itself."""
    monster: NotRequired["Monster | None"]
    """Its instincts."""
    icon: NotRequired["str | None"]
    """The name of a picture, for front ends."""
    types: NotRequired["list[str] | None"]
    """Its types, for type charts."""
    resources: NotRequired["dict[str, Resource] | None"]
    """Pools such as mana, by name."""
    capture_rate: NotRequired["Percent | None"]
    """How easily it is captured. Default: 0, never."""
    ai: NotRequired["Ai | None"]
    """How it chooses when the AI plays it."""
    tame_ai: NotRequired["Ai | None"]
    """How it chooses once it is `tame`. Default: the first of its skills that it can use."""
    movement: NotRequired["Movement | None"]
    """How it moves, in an encounter that has positions."""
    range: NotRequired["Range | None"]
    """The range of each of its skills that has none. Default: unlimited."""
    damage: NotRequired["Roll | None"]
    """A roll that is added to each of its hits that has no `damage` or `parts`."""
    parts: NotRequired["list[DamagePart] | None"]
    """The typed parts of each of its hits that has no `damage` or `parts`."""
    recoil: NotRequired["Roll | None"]
    """How far each of its hits that has no `recoil` pushes the target away."""
    interval: NotRequired["Formula | None"]
    """On a `clock` schedule, the milliseconds from one of its turns to the next."""
    hooks: NotRequired["list[str] | None"]
    """Hooks that the game registered, which watch this actor."""
    rewards: NotRequired["Rewards | None"]
    """What a campaign pays for beating it."""
    curve: NotRequired["str | None"]
    """Its level curve. Default: the party's."""
    evolves: NotRequired["list[Evolution] | None"]
    """What it can become; the first that it qualifies for is taken."""


class Monster(TypedDict):
    """One monster's instincts. Any key of `monster_ai` may be given too, and holds for it alone."""
    ai_enabled: NotRequired["bool | None"]
    """Without this, its spell, flee and help flags are ignored. Default: false."""
    enable_ambush: NotRequired["bool | None"]
    """Whether it may strike once before the first turn. Default: false."""
    enable_monster_flee: NotRequired["bool | None"]
    """Whether it may flee when badly hurt. Default: false."""
    enable_monster_help: NotRequired["bool | None"]
    """Whether it may call for help when hurt. Default: false."""
    enable_monster_spells: NotRequired["bool | None"]
    """Whether it may cast its `spells`. Default: false."""
    spells: NotRequired["list[str] | None"]
    """Any of the pack's skills; the first that is usable is cast."""
    reinforcements: NotRequired["list[str] | None"]
    """The actors who answer a call for help."""
    resistances: NotRequired["dict[str, float] | None"]
    """The same as the actor's own `resistances`, which win where both name a type."""
    ambush_chance: NotRequired["float | None"]
    """The chance of an ambush, from 0 to 1. Default: 0.5."""
    spell_chance: NotRequired["float | None"]
    """The chance of casting a spell in a turn in which one is usable. Default: 0.4."""
    flee_threshold: NotRequired["float | None"]
    """The share of maximum HP below which it may flee. Default: 0.2."""
    flee_chance: NotRequired["float | None"]
    """The chance that it then does. Default: 0.3."""
    help_threshold: NotRequired["float | None"]
    """The share of maximum HP below which it may call for help. Default: 0.5."""
    help_chance: NotRequired["float | None"]
    """The chance that it then does. Default: 0.2."""
    cooldown_turns: NotRequired["int | None"]
    """Having acted on its turn T, it next acts on its turn T plus this. Default: 0."""
    patrol_enabled: NotRequired["bool | None"]
    """Whether it wanders outside battle. Default: false."""
    patrol_step_chance: NotRequired["float | None"]
    """The chance that it takes a step in a tick. Default: 0.1."""
    patrol_radius: NotRequired["int | None"]
    """How many tiles it strays from its origin, along either axis. Default: 5."""
    reinforcements_reward: NotRequired["bool | None"]
    """Whether those who answer its call yield rewards. Default: false."""


class Ai(TypedDict):
    """An actor's own way of choosing."""
    rules: NotRequired["list[Rule] | None"]
    """Tried by priority; the first that can be followed is."""
    fallback: NotRequired["Rule | None"]
    """Tried after the rules, before the actor's skills in their listed order."""
    noise: NotRequired["float | None"]
    """Up to this much is added at random to each rule's `score` that is above 0. Default: 0."""
    motives: NotRequired["list[Motive] | None"]
    """What it is after when no rule can be followed, most wanted first. Default: `damage`."""
    targeting: NotRequired["Targeting | None"]
    """How it aims every skill that has no `targeting`, unless a rule names a `target`."""
    skip: NotRequired["list[Stage] | None"]
    """Stages of its turn that are left out."""
    motivator: NotRequired["str | None"]
    """The name of a function that the game registered, which replaces `motives`."""
    selector: NotRequired["str | None"]
    """The name of a function that the game registered, which lists the skills to try in place of the rules."""
    custom: NotRequired["str | None"]
    """The name of a whole AI that the game registered, which replaces all of this one."""


class Rule(TypedDict):
    """\"Use this skill on that target when…\"."""
    skill: NotRequired["str | None"]
    """The skill. Give exactly one of `skill`, `item`, `swap`, `capture` and `wait`."""
    item: NotRequired["str | None"]
    """An item of its team's."""
    swap: NotRequired["str | None"]
    """Swaps with this actor on the bench, or with `\"healthiest\"`."""
    capture: NotRequired["bool | None"]
    """With `true`, tries to capture its target."""
    wait: NotRequired["bool | None"]
    """With `true`, does nothing."""
    chance: NotRequired["RateInterval | None"]
    """The chance that it is followed when it can be. Default: 100, which draws no dice."""
    priority: NotRequired["int | None"]
    """Higher is tried first; ties go as listed. Default: 0."""
    weight: NotRequired["Number | None"]
    """Of the rules of one priority that have a weight and can be followed, one is drawn by weight."""
    score: NotRequired["Formula | None"]
    """What the skill is worth on one `target`. Of the rules of one priority that have a score, the best above 0 is followed. A skill of several targets adds them up."""
    target: NotRequired["Policy | None"]
    """How the target is picked. Default: the valid target with the lowest HP."""
    highest: NotRequired["Formula | None"]
    """It picks the `target` for whom this is highest."""
    lowest: NotRequired["Formula | None"]
    """It picks the `target` for whom this is lowest."""
    when: NotRequired["Conditions | None"]
    """What must hold."""


class MotiveTable(TypedDict):
    motive: NotRequired["str | None"]
    """`damage`, `weaken`, `strengthen`, `resist`, `restore`, or a word of your own. Required."""
    when: NotRequired["Conditions | None"]
    """What must hold."""


class MovementTable(TypedDict):
    rate: NotRequired["float | None"]
    """The distance it may cover before acting, and again after. Default: 1."""
    before: NotRequired["Manoeuvres | None"]
    """Its movement before acting. Default: into range of its first skill."""
    after: NotRequired["Manoeuvres | None"]
    """Its movement after acting. Default: none."""
    any_order: NotRequired["bool | None"]
    """Whether `rate` is for the whole turn, to be spent before, between and after its skills. Default: false."""
    jump: NotRequired["int | None"]
    """The most levels of height that one step may go up or down. Default: 1."""


class Manoeuvre(TypedDict):
    """One way of moving, relative to this turn's targets."""
    destination: NotRequired["Destination | None"]
    """Which point it moves relative to. Default: `nearest`."""
    motion: NotRequired["Motion | None"]
    """How. Default: `towards`."""
    distance: NotRequired["float | None"]
    """Required by the three motions that keep one distance."""
    min: NotRequired["float | None"]
    """For `within_distance_range`. Default: 0."""
    max: NotRequired["float | None"]
    """For `within_distance_range`. Default: unlimited."""
    points: NotRequired["list[Point] | None"]
    """Used in place of the targets' positions."""
    when: NotRequired["Conditions | None"]
    """It applies only when these hold."""
    skills: NotRequired["list[str] | None"]
    """It applies only when one of these skills was chosen for the turn."""


class Rewards(TypedDict):
    """What a campaign pays for a beaten enemy or a won encounter. Amounts may throw dice, and read the enemy's stats, `battle.round` and the `party`."""
    xp: NotRequired["Formula | None"]
    """Experience, for those who fought."""
    currencies: NotRequired["dict[str, Formula] | None"]
    """How much of each currency."""
    items: NotRequired["dict[str, Formula] | None"]
    """How many of each item."""
    equipment: NotRequired["dict[str, Formula] | None"]
    """How many of each piece of equipment."""
    loot: NotRequired["str | None"]
    """A loot table to roll."""


class Evolution(TypedDict):
    """One way for a party's member to become another actor."""
    into: NotRequired["str | None"]
    """The actor that it becomes. Required."""
    level: NotRequired["int | None"]
    """The level that it needs."""
    item: NotRequired["str | None"]
    """An item that it uses up."""
    when: NotRequired["Formula | None"]
    """A formula that must hold, of its stats and the `party`."""
    on_request: NotRequired["bool | None"]
    """Whether it waits to be asked, and does not come with a level gained. Default: true with an `item` or without a `level`."""


class Encounter(TypedDict):
    """A fight that is ready to start. Its field holds its modifiers, triggers and resources, for everyone."""
    name: NotRequired["str | None"]
    """The name shown to people. Default: the id."""
    description: NotRequired["str | None"]
    """A longer text for people."""
    meta: NotRequired["dict[str, Any] | None"]
    """Free-form data that the engine only hands back."""
    max_rounds: NotRequired["int | None"]
    """The battle is a draw after this many rounds. Default: 1000."""
    teams: NotRequired["list[Team] | None"]
    """Two or more teams. Required."""
    schedule: NotRequired["Schedule | None"]
    """Who acts when. Default: the pack's `rules.schedule`."""
    bounds: NotRequired["Bounds | None"]
    """The edges of the plane that it is fought on."""
    map: NotRequired["TileMap | None"]
    """The tile map that it is fought on."""
    escapable: NotRequired["bool | None"]
    """Whether `escape` effects can be used. Default: true."""
    scaling: NotRequired["Scaling | None"]
    """How the party's enemies grow with its level and gear."""
    hooks: NotRequired["list[str] | None"]
    """Hooks that the game registered, which watch this battle."""
    flags: NotRequired["dict[str, int] | None"]
    """What `party.flag` reads in it. A campaign's own flags take their places."""
    rewards: NotRequired["Rewards | None"]
    """What a campaign pays for winning it, besides the rewards of each enemy."""
    modifiers: NotRequired["dict[str, Modifier] | None"]
    """What it does to the stats of each actor that it covers."""
    immune_to: NotRequired["list[str] | None"]
    """Statuses, by id or by tag, that they cannot get."""
    triggers: NotRequired["list[Trigger] | None"]
    """What it does by itself."""
    resources: NotRequired["dict[str, Resource] | None"]
    """Pools that come with it, by name."""
    starts_with: NotRequired["list[Application] | None"]
    """Statuses that it gives whoever it covers, as they take the field."""
    auras: NotRequired["list[Aura] | None"]
    """Statuses that it has each actor whom it covers spread around itself."""


class Team(TypedDict):
    """One side of a fight. It holds its modifiers, triggers and resources for whoever is on it."""
    id: NotRequired["str | None"]
    """The team's id. Required."""
    name: NotRequired["str | None"]
    """The name shown to people. Default: the id."""
    description: NotRequired["str | None"]
    """A longer text for people."""
    meta: NotRequired["dict[str, Any] | None"]
    """Free-form data that the engine only hands back."""
    control: NotRequired["TeamControl | None"]
    """Who decides for it. Default: `ai`."""
    members: NotRequired["list[Member] | None"]
    """Who starts on the field. Required."""
    bench: NotRequired["list[Member] | None"]
    """Who waits to be swapped in."""
    replace_downed: NotRequired["bool | None"]
    """Whether a downed or captured member is replaced from the bench, at no turn's cost."""
    shows_intents: NotRequired["bool | None"]
    """In `declared` rounds, whether everyone sees what its actors have chosen. Default: false."""
    secret: NotRequired["bool | None"]
    """Whether other seats see only what it has shown: not its bench, its items, or the skills, abilities and equipment that it has not used. Default: false."""
    starts_empty: NotRequired["bool | None"]
    """Whether it has no members until some join it. Default: false."""
    items: NotRequired["dict[str, int] | None"]
    """How many of each item it has."""
    max_arrivals: NotRequired["int | None"]
    """Once this many have joined it, no more are summoned or called. Default: 4."""
    capture_slots: NotRequired["int | None"]
    """How many enemies it has room to capture. Default: any number; in a campaign, the roster's free slots."""
    objectives: NotRequired["list[Objective] | None"]
    """Ways to win besides being the last team standing; any one will do."""
    modifiers: NotRequired["dict[str, Modifier] | None"]
    """What it does to the stats of each actor that it covers."""
    immune_to: NotRequired["list[str] | None"]
    """Statuses, by id or by tag, that they cannot get."""
    triggers: NotRequired["list[Trigger] | None"]
    """What it does by itself."""
    resources: NotRequired["dict[str, Resource] | None"]
    """Pools that come with it, by name."""
    starts_with: NotRequired["list[Application] | None"]
    """Statuses that it gives whoever it covers, as they take the field."""
    auras: NotRequired["list[Aura] | None"]
    """Statuses that it has each actor whom it covers spread around itself."""


class MemberTable(TypedDict):
    actor: NotRequired["str | None"]
    """The pack's actor that it is based on."""
    id: NotRequired["str | None"]
    """Its id in this battle. Default: `actor`."""
    count: NotRequired["int | None"]
    """How many of it there are. Default: 1."""
    hp: NotRequired["int | None"]
    """The HP it starts with. Default: its `max_hp`."""
    pp: NotRequired["dict[str, int] | None"]
    """The PP it starts with, by skill. Default: each skill's `max_pp`."""
    at: NotRequired["Point | None"]
    """Where it starts. On a map, further copies take the nearest free tiles."""
    facing: NotRequired["Facing | None"]
    """The way that it looks at first, where formulas read `angle`. Default: towards the nearest enemy."""
    tame: NotRequired["bool | None"]
    """Whether it has lost its instincts, its `ai` and its `capture_rate`, as the captured do. Default: false."""
    guest: NotRequired["bool | None"]
    """Whether it stays when a campaign's party takes over its team. Default: false."""
    name: NotRequired["str | None"]
    """The name shown to people. Default: the id."""
    description: NotRequired["str | None"]
    """A longer text for people."""
    meta: NotRequired["dict[str, Any] | None"]
    """Free-form data that the engine only hands back."""
    stats: NotRequired["dict[str, int] | None"]
    """Base stats by name. `max_hp` is required; any other that is left out is 0."""
    skills: NotRequired["list[str] | None"]
    """The skills it knows."""
    learns: NotRequired["dict[str, int] | None"]
    """Skills that it knows from a level on: the level, by skill."""
    forgets: NotRequired["list[str] | None"]
    """Skills that it does not know, although it lists or has learned them."""
    level: NotRequired["int | None"]
    """Default: 1."""
    growth: NotRequired["dict[str, Formula] | None"]
    """What its stats gain: a number for each level above 1, or a formula of `level` for all of it."""
    bonuses: NotRequired["dict[str, int] | None"]
    """What is added to its stats for good, as by training. It keeps these when it evolves."""
    equipment: NotRequired["list[str] | None"]
    """What it wears and wields."""
    abilities: NotRequired["list[str] | None"]
    """The pack's abilities that it has."""
    modifiers: NotRequired["dict[str, Modifier] | None"]
    """Changes to its own stats, which mostly have a condition or a formula."""
    starts_with: NotRequired["list[Application] | None"]
    """Statuses that it gets whenever it takes the field."""
    auras: NotRequired["list[Aura] | None"]
    """Statuses that it spreads around itself."""
    carries: NotRequired["dict[str, int] | None"]
    """How many of each item it carries, for others to take."""
    resistances: NotRequired["dict[str, float] | None"]
    """What the damage that it takes is multiplied by, by type: 0.5 resists, and 0 is immune."""
    immune_to: NotRequired["list[str] | None"]
    """Statuses, by id or by tag, that it cannot get."""
    triggers: NotRequired["list[Trigger] | None"]
    """What it does by itself."""
    monster: NotRequired["Monster | None"]
    """Its instincts."""
    icon: NotRequired["str | None"]
    """The name of a picture, for front ends."""
    types: NotRequired["list[str] | None"]
    """Its types, for type charts."""
    resources: NotRequired["dict[str, Resource] | None"]
    """Pools such as mana, by name."""
    capture_rate: NotRequired["Percent | None"]
    """How easily it is captured. Default: 0, never."""
    ai: NotRequired["Ai | None"]
    """How it chooses when the AI plays it."""
    tame_ai: NotRequired["Ai | None"]
    """How it chooses once it is `tame`. Default: the first of its skills that it can use."""
    movement: NotRequired["Movement | None"]
    """How it moves, in an encounter that has positions."""
    range: NotRequired["Range | None"]
    """The range of each of its skills that has none. Default: unlimited."""
    damage: NotRequired["Roll | None"]
    """A roll that is added to each of its hits that has no `damage` or `parts`."""
    parts: NotRequired["list[DamagePart] | None"]
    """The typed parts of each of its hits that has no `damage` or `parts`."""
    recoil: NotRequired["Roll | None"]
    """How far each of its hits that has no `recoil` pushes the target away."""
    interval: NotRequired["Formula | None"]
    """On a `clock` schedule, the milliseconds from one of its turns to the next."""
    hooks: NotRequired["list[str] | None"]
    """Hooks that the game registered, which watch this actor."""
    rewards: NotRequired["Rewards | None"]
    """What a campaign pays for beating it."""
    curve: NotRequired["str | None"]
    """Its level curve. Default: the party's."""
    evolves: NotRequired["list[Evolution] | None"]
    """What it can become; the first that it qualifies for is taken."""


class Objective(TypedDict):
    """One way for a team to win. Give exactly one of `down`, `survive` and `reach`."""
    down: NotRequired["str | None"]
    """The id of an enemy leader, who must be downed or captured. `slime` means every slime."""
    survive: NotRequired["int | None"]
    """The team must still be fighting at the end of this round."""
    reach: NotRequired["Area | None"]
    """One of the team must stand here."""
    actor: NotRequired["str | None"]
    """With `reach`, the id of the one who must get there. Default: anyone on the team."""


class Bounds(TypedDict):
    """The rectangle that nobody can leave."""
    min: NotRequired["Point | None"]
    """The corner with the lowest coordinates. Default: `[0, 0]`."""
    max: NotRequired["Point | None"]
    """The opposite corner. Required."""


class TileMapTable(TypedDict):
    rows: NotRequired["str | None"]
    """One line a row. Spaces around a row are not tiles. Required."""
    tiles: NotRequired["dict[str, Tile] | None"]
    """What characters mean, besides `.` (floor), `#` (wall), `~` (cost 2), `+` (door) and `*` (teleport)."""


class Scaling(TypedDict):
    """Makes the other teams stronger or weaker as the party is above or below what the encounter was made for."""
    team: NotRequired["str | None"]
    """The party. Default: the first team that a player controls."""
    level: NotRequired["float | None"]
    """The party's mean level at which nothing changes. Default: 1."""
    gear_score: NotRequired["float | None"]
    """The party's mean gear score at which nothing changes. Default: 0."""
    percent_per_level: NotRequired["float | None"]
    """The percent that each level of difference adds. Default: 10."""
    percent_per_gear_score: NotRequired["float | None"]
    """The percent that each point of gear score adds. Default: 1."""
    min: NotRequired["Percent | None"]
    """The weakest that they get. Default: 50."""
    max: NotRequired["Percent | None"]
    """The strongest that they get. Default: 300."""
    stats: NotRequired["list[str] | None"]
    """The stats that scale. Default: `max_hp`, `atk` and `matk`."""


class Region(TypedDict):
    """A place that the party walks through between battles."""
    name: NotRequired["str | None"]
    """The name shown to people. Default: the id."""
    description: NotRequired["str | None"]
    """A longer text for people."""
    meta: NotRequired["dict[str, Any] | None"]
    """Free-form data that the engine only hands back."""
    map: NotRequired["TileMap | None"]
    """Its tiles. Required."""
    patrols: NotRequired["dict[str, Patrol] | None"]
    """Who lurks or wanders there, by an id of their own."""


class Patrol(TypedDict):
    """One monster on a region's map."""
    actor: NotRequired["str | None"]
    """The actor that is seen, whose `monster` table says how it wanders. Required."""
    at: NotRequired["Point | None"]
    """Its origin. Required."""
    encounter: NotRequired["str | None"]
    """The encounter that starts when the party meets it. Required."""


class Currency(TypedDict):
    """Money, or anything else that is only counted."""
    name: NotRequired["str | None"]
    """The name shown to people. Default: the id."""
    description: NotRequired["str | None"]
    """A longer text for people."""
    meta: NotRequired["dict[str, Any] | None"]
    """Free-form data that the engine only hands back."""
    max: NotRequired["int | None"]
    """The most that a party can hold. Default: a billion."""


class Loot(TypedDict):
    """A table of things that may drop."""
    name: NotRequired["str | None"]
    """The name shown to people. Default: the id."""
    description: NotRequired["str | None"]
    """A longer text for people."""
    meta: NotRequired["dict[str, Any] | None"]
    """Free-form data that the engine only hands back."""
    mode: NotRequired["LootMode | None"]
    """How the drops are chosen. Default: `pick_one`."""
    rolls: NotRequired["int | None"]
    """How many times it is rolled. Default: 1."""
    drops: NotRequired["list[LootDrop] | None"]
    """What may drop. Required."""


class LootDrop(TypedDict):
    """One line of a loot table. Give one of `currency`, `item`, `equipment` and `loot`, or none for \"nothing\"."""
    currency: NotRequired["str | None"]
    """A currency."""
    item: NotRequired["str | None"]
    """An item."""
    equipment: NotRequired["str | None"]
    """A piece of equipment."""
    loot: NotRequired["str | None"]
    """Another table to roll."""
    count: NotRequired["Formula | None"]
    """How much of it. Default: 1."""
    weight: NotRequired["int | None"]
    """For `pick_one`, its share of the picks. Default: 1."""
    chance: NotRequired["Percent | None"]
    """For `roll_each`, the chance that it drops. Default: 100."""
    when: NotRequired["Formula | None"]
    """A formula without which the line is left out."""


class Curve(TypedDict):
    """The experience that levels take. Give one of `next`, `total` and `steps`."""
    name: NotRequired["str | None"]
    """The name shown to people. Default: the id."""
    description: NotRequired["str | None"]
    """A longer text for people."""
    meta: NotRequired["dict[str, Any] | None"]
    """Free-form data that the engine only hands back."""
    next: NotRequired["Formula | None"]
    """What it takes to get from `level` to the next."""
    total: NotRequired["Formula | None"]
    """What it takes in all to get to `level`."""
    steps: NotRequired["list[int] | None"]
    """What it takes to get from level 1 to 2, from 2 to 3, and so on to the last."""
    max_level: NotRequired["int | None"]
    """With a formula, the last level. Default: 100."""


class Party(TypedDict):
    """The `[party]` table: how a campaign begins, and its rules."""
    max_active: NotRequired["int | None"]
    """How many members take the field. Default: as many as `members` lists, or 1."""
    max_roster: NotRequired["int | None"]
    """How many members there can be, the active included. Default: `max_active`, or as many as are listed."""
    max_bench: NotRequired["int | None"]
    """How many standing reserves wait on a battle's bench. Default: 20."""
    max_skills: NotRequired["int | None"]
    """How many skills a member can know, besides those of its equipment and abilities. Default: any number."""
    members: NotRequired["list[Member] | None"]
    """Who is active at the start."""
    reserves: NotRequired["list[Member] | None"]
    """Who is in reserve at the start."""
    goods: NotRequired["Goods | None"]
    """What it holds at the start."""
    curve: NotRequired["str | None"]
    """The level curve of each actor who has none. Default: `next = \"20 * level\"`."""
    xp: NotRequired["XpShare | None"]
    """How experience is shared among those who fought. Default: `each`."""
    bench_xp: NotRequired["Percent | None"]
    """What those who stayed on the bench get, in percent of a fighter's share. Default: 0."""


class Goods(TypedDict):
    """Amounts of things, such as a price."""
    currencies: NotRequired["dict[str, int] | None"]
    """How much of each currency."""
    items: NotRequired["dict[str, int] | None"]
    """How many of each item."""
    equipment: NotRequired["dict[str, int] | None"]
    """How many of each piece of equipment."""


class RoutePlace(TypedDict):
    """Somewhere that a route can lead: a town with a shop and an inn, or a wood with monsters in it."""
    name: NotRequired["str | None"]
    """The name shown to people. Default: the id."""
    description: NotRequired["str | None"]
    """A longer text for people."""
    meta: NotRequired["dict[str, Any] | None"]
    """Free-form data that the engine only hands back."""
    encounters: NotRequired["dict[str, int] | None"]
    """Its random encounters, each with its weight."""
    steps: NotRequired["int | None"]
    """The mean number of steps from one of them to the next. Default: 30."""
    shop: NotRequired["dict[str, int] | None"]
    """The price of each item and piece of equipment that is sold here."""
    inn: NotRequired["int | None"]
    """The price of a rest. Default: it has no inn."""
    currency: NotRequired["str | None"]
    """What is paid here. Default: the pack's only currency."""


class Route(TypedDict):
    """A way through the game, and the habits of the player who takes it. `affray playthrough` plays it."""
    name: NotRequired["str | None"]
    """The name shown to people. Default: the id."""
    description: NotRequired["str | None"]
    """A longer text for people."""
    meta: NotRequired["dict[str, Any] | None"]
    """Free-form data that the engine only hands back."""
    stops: NotRequired["list[Stop] | None"]
    """What happens, in order. Required."""
    heal_below: NotRequired["Percent | None"]
    """After a fight, the downed are revived, and whoever is below this share of its HP is healed. Default: 50."""
    stock: NotRequired["dict[str, int] | None"]
    """How many of each item it likes to have when it leaves a shop."""
    upgrades: NotRequired["bool | None"]
    """Whether it buys equipment that is better than what it wears. Default: true."""
    equips: NotRequired["bool | None"]
    """Whether it puts on better equipment from its bag. Default: true."""
    retries: NotRequired["int | None"]
    """How often it loads its save and tries a stop again. Default: 20."""
    grind: NotRequired["int | None"]
    """How many more fights it seeks before each new try, where it last roamed. Default: 3."""


class Stop(TypedDict):
    """One stop of a route. Give one of `fight`, `roam`, `visit`, `rest`, `gift` and `join`. Short form: its `fight`."""
    id: NotRequired["str | None"]
    """What reports and tests call it. Default: its encounter, its place, who joins, `rest` or `gift`."""
    fight: NotRequired["str | None"]
    """An encounter that must be won."""
    roam: NotRequired["str | None"]
    """A place whose random encounters are fought, for some `fights` or `steps`."""
    fights: NotRequired["int | None"]
    """With `roam`, how many."""
    steps: NotRequired["int | None"]
    """With `roam`, how far it walks."""
    visit: NotRequired["str | None"]
    """A place whose inn and shop are used."""
    rest: NotRequired["bool | None"]
    """With `true`, a rest that costs nothing."""
    gift: NotRequired["Goods | None"]
    """What it is given or finds."""
    join: NotRequired["Member | None"]
    """Who joins the party: on the field if there is room, and else in reserve."""


class Renamed(TypedDict):
    """The `[renamed]` table: in each section, the new id by the old one. A save that has an old id opens with the new."""
    actors: NotRequired["dict[str, str] | None"]
    """Of `actors`. A party's member keeps its own id."""
    skills: NotRequired["dict[str, str] | None"]
    """Of `skills`."""
    items: NotRequired["dict[str, str] | None"]
    """Of `items`."""
    equipment: NotRequired["dict[str, str] | None"]
    """Of `equipment`."""
    abilities: NotRequired["dict[str, str] | None"]
    """Of `abilities`."""
    statuses: NotRequired["dict[str, str] | None"]
    """Of `statuses`."""
    currencies: NotRequired["dict[str, str] | None"]
    """Of `currencies`."""
    regions: NotRequired["dict[str, str] | None"]
    """Of `regions`."""
    stats: NotRequired["dict[str, str] | None"]
    """Of stats."""
    resources: NotRequired["dict[str, str] | None"]
    """Of resources."""


class BalanceTest(TypedDict):
    """What a fight should come to over many battles. `affray test` checks it."""
    name: NotRequired["str | None"]
    """The name shown to people. Default: the id."""
    description: NotRequired["str | None"]
    """A longer text for people."""
    meta: NotRequired["dict[str, Any] | None"]
    """Free-form data that the engine only hands back."""
    encounter: NotRequired["str | None"]
    """The encounter. Default: the one with this test's id."""
    encounters: NotRequired["list[str] | None"]
    """In place of `encounter`, a run of them, played as a campaign."""
    route: NotRequired["str | None"]
    """In place of `encounter`, a route. `battles` then counts playthroughs, 1,000 by default."""
    stop: NotRequired["str | None"]
    """With `route`, the stop that the figures are about. Default: its end."""
    level: NotRequired["int | None"]
    """The party's level. Default: as it is written."""
    party: NotRequired["list[str] | None"]
    """Who fights: some actors, or `[\"pack\"]` for the pack's `[party]`."""
    team: NotRequired["str | None"]
    """The team that the figures are about. Default: the player's, or else the first."""
    ai: NotRequired["dict[str, AiPlayer] | None"]
    """Who plays each team. Default: `rules`."""
    set: NotRequired["list[str] | None"]
    """Overrides for this test alone, such as `actors.ogre.stats.max_hp=250`."""
    battles: NotRequired["int | None"]
    """How many battles. Default: 10,000, or 100 with the search AI."""
    seed: NotRequired["int | None"]
    """The seed of the first. Default: 0."""
    win_rate: NotRequired["Between | None"]
    """The percent of battles that the team wins. At a stop of a route, of first tries."""
    draw_rate: NotRequired["Between | None"]
    """The percent of battles that nobody wins."""
    within_rounds: NotRequired["int | None"]
    """95% of battles must be over in this many rounds."""
    mean_rounds: NotRequired["Between | None"]
    """The mean length in rounds."""
    hp_left: NotRequired["Between | None"]
    """The mean percent of its HP that the team has left when it wins, or when it comes to a stop."""
    survival: NotRequired["dict[str, Between] | None"]
    """By actor, the percent of its battles that it survives. `slime` means every slime."""
    uses: NotRequired["dict[str, Between] | None"]
    """By skill or item, its mean uses in a battle, by anyone."""
    reached: NotRequired["Between | None"]
    """The percent of playthroughs that get to the stop."""
    mean_level: NotRequired["Between | None"]
    """The party's mean level there."""
    goods: NotRequired["dict[str, Between] | None"]
    """By currency, item or piece of equipment, the mean amount in its bag there."""
    short_of_gold: NotRequired["Between | None"]
    """The percent that cannot pay for all that they want there or, with no `stop`, anywhere."""
    grinding: NotRequired["Between | None"]
    """The mean number of further fights that it takes to get past the stop or, with no `stop`, to the end."""


class BetweenTable(TypedDict):
    min: NotRequired["float | None"]
    """Default: no least."""
    max: NotRequired["float | None"]
    """Default: no most."""


class Caveat(TypedDict):
    """Something that the pack leaves out or guesses. The lab says so with each result that it touches."""
    message: NotRequired["str | None"]
    """What is missing, and where. Required."""
    touches: NotRequired["list[str] | None"]
    """The ids of the skills, items, actors and encounters that it is about. Default: it is about every fight."""
    spoils: NotRequired["bool | None"]
    """Whether the figures of such a fight cannot be trusted. Default: false."""


class UseSkillCommand(TypedDict):
    """Uses a skill, or charges one that is too long for what is left of the turn."""
    command: "Literal['use_skill']"
    actor: "str"
    """The actor whose turn it is."""
    skill: "str"
    """One of its skills."""
    target: NotRequired["str | None"]
    """Needed when the skill takes a single target, and not read otherwise."""
    targets: NotRequired["list[str]"]
    """Further targets, for a skill whose targeting has `max_targets`."""


class UseItemCommand(TypedDict):
    """Uses one of the team's items."""
    command: "Literal['use_item']"
    actor: "str"
    """The actor whose turn it is."""
    item: "str"
    """The item."""
    target: NotRequired["str | None"]
    """As for a skill."""
    targets: NotRequired["list[str]"]
    """As for a skill."""


class MoveCommand(TypedDict):
    """Moves, in a battle with positions. The turn stays open while it has time or movement left."""
    command: "Literal['move']"
    actor: "str"
    """The actor whose turn it is."""
    to: "Point"
    """Where to."""


class ActivateCommand(TypedDict):
    """Begins the turn of one of the actors who are ready: in a player's team phase, or on call on a clock."""
    command: "Literal['activate']"
    actor: "str"
    """Who goes next."""


SwapCommand = TypedDict("SwapCommand", {
    "command": "Literal['swap']",
    "actor": "str",
    "with": "str",
})
"""Trades places with a teammate on the bench. It costs the turn, unless the battle is asking who should replace `actor`."""


class CaptureCommand(TypedDict):
    """Tries to capture an enemy, and costs the turn either way."""
    command: "Literal['capture']"
    actor: "str"
    """The actor whose turn it is."""
    target: "str"
    """A standing enemy with a `capture_rate`."""
    bonus: NotRequired["int | None"]
    """Multiplies the chance, in percent. Default: 100."""


class PassCommand(TypedDict):
    """Ends the turn."""
    command: "Literal['pass']"
    actor: "str"
    """The actor whose turn it is."""


class AutoCommand(TypedDict):
    """Has the actor's own AI choose and act."""
    command: "Literal['auto']"
    actor: "str"
    """The actor that the battle is waiting for."""


class ApplyStatusCommand(TypedDict):
    """The host gives a standing actor a status, with no roll and at no turn's cost."""
    command: "Literal['apply_status']"
    target: "str"
    """Who gets it."""
    status: "str"
    """The status."""
    duration: NotRequired["Duration | None"]
    """Replaces the status's own duration."""
    strength: NotRequired["int | None"]
    """What its ticks and modifiers are multiplied by. Default: 1."""
    stacks: NotRequired["int | None"]
    """How many stacks it adds, as far as the status takes them. Default: 1."""


class RemoveStatusCommand(TypedDict):
    """The host takes a status away, at no turn's cost."""
    command: "Literal['remove_status']"
    target: "str"
    """Who has it."""
    status: "str"
    """The status."""


class JoinCommand(TypedDict):
    """The host brings actors in. They first act next round."""
    command: "Literal['join']"
    team: "str"
    """Their team."""
    member: "Member"
    """Who they are, as in an encounter. With no `at`, they appear beside a teammate."""
    bench: NotRequired["bool"]
    """Whether they go to the bench."""


class LeaveCommand(TypedDict):
    """The host takes an actor out of the battle for good."""
    command: "Literal['leave']"
    actor: "str"
    """Who leaves."""


class ChangeTeamCommand(TypedDict):
    """The host moves an actor to another team."""
    command: "Literal['change_team']"
    actor: "str"
    """Who changes sides."""
    team: "str"
    """Its new team."""


class TeleportCommand(TypedDict):
    """The host puts a standing actor anywhere that it can stand."""
    command: "Literal['teleport']"
    actor: "str"
    """Who."""
    to: "Point"
    """Where."""


class EnableSkillCommand(TypedDict):
    """The host allows or forbids one of an actor's skills."""
    command: "Literal['enable_skill']"
    actor: "str"
    """Whose skill."""
    skill: "str"
    """The skill."""
    enabled: "bool"
    """Whether it can be used from now on."""


class RestorePpCommand(TypedDict):
    """The host gives PP back to an actor on the field or the bench."""
    command: "Literal['restore_pp']"
    actor: "str"
    """Whose."""
    skill: NotRequired["str | None"]
    """Default: each of its skills."""
    amount: NotRequired["int | None"]
    """How much to each. Default: all of it."""


class SetVariableCommand(TypedDict):
    """The host stores a number in the battle, for hooks to read."""
    command: "Literal['set_variable']"
    actor: NotRequired["str | None"]
    """The actor it belongs to, if not the battle as a whole."""
    name: "str"
    """Its name."""
    value: "int"
    """Its value."""


class AdvanceClockCommand(TypedDict):
    """The host says what time it is, on a `clock` schedule. A time that has passed already changes nothing."""
    command: "Literal['advance_clock']"
    to: "int"
    """Milliseconds since the battle began. Leave out the time for which the game was paused."""


class EndBattleCommand(TypedDict):
    """The host ends the battle."""
    command: "Literal['end_battle']"
    winner: NotRequired["str | None"]
    """The winning team; left out, it is a draw."""


class ConfigurePartyCommand(TypedDict):
    """Sets the caps. Neither may be below what is in use."""
    command: "Literal['configure_party']"
    max_active: "int"
    """How many take the field."""
    max_roster: "int"
    """How many there can be, the active included."""


class AddMemberCommand(TypedDict):
    """Adds a member, last in the roster."""
    command: "Literal['add_member']"
    member: "Member"
    """Who it is, as in an encounter."""
    active: NotRequired["bool"]
    """Whether it takes the field. Default: false."""


class RemoveMemberCommand(TypedDict):
    """Takes a member out of the party for good, with what it wears."""
    command: "Literal['remove_member']"
    actor: "str"
    """Who."""


class SetActiveCommand(TypedDict):
    """Moves a member to the field or the bench."""
    command: "Literal['set_active']"
    actor: "str"
    """Who."""
    active: "bool"
    """Whether it takes the field."""


class RenameCommand(TypedDict):
    """Gives a member a name of its own. Its id stays."""
    command: "Literal['rename']"
    actor: "str"
    """Who."""
    name: "str"
    """Its name for people."""


class RestCommand(TypedDict):
    """Restores HP and PP, puts resources at their `start` and ends statuses, for the downed too."""
    command: "Literal['rest']"
    actor: NotRequired["str | None"]
    """Default: every member, and everyone whose PP is tracked."""


class TrackPpCommand(TypedDict):
    """Keeps the PP of an actor outside the party from one battle to the next."""
    command: "Literal['track_pp']"
    actor: "str"
    """Its id in battles."""


class GiveCommand(TypedDict):
    """Gives the party all of these, or none if one would pass its cap."""
    command: "Literal['give']"
    goods: "Goods"
    """What."""


class TakeCommand(TypedDict):
    """Takes all of these from the party, or none if it lacks one."""
    command: "Literal['take']"
    goods: "Goods"
    """What."""


class GiveXpCommand(TypedDict):
    """Gives a member experience, and the levels that it comes to."""
    command: "Literal['give_xp']"
    actor: "str"
    """Who."""
    amount: "int"
    """How much."""


class EquipCommand(TypedDict):
    """Moves a piece from the bag to a member. What was in its slot goes to the bag."""
    command: "Literal['equip']"
    actor: "str"
    """Who."""
    equipment: "str"
    """The piece."""


class UnequipCommand(TypedDict):
    """Moves a piece from a member to the bag."""
    command: "Literal['unequip']"
    actor: "str"
    """Who."""
    equipment: "str"
    """The piece."""


class TeachCommand(TypedDict):
    """Has a member learn a skill for good. One who knows `max_skills` is only offered it, unless it forgets another."""
    command: "Literal['teach']"
    actor: "str"
    """Who."""
    skill: "str"
    """The skill."""
    instead_of: NotRequired["str | None"]
    """A skill that it forgets for this one."""


class ForgetCommand(TypedDict):
    """Has a member forget one of its own skills, or turn down one that it was offered."""
    command: "Literal['forget']"
    actor: "str"
    """Who."""
    skill: "str"
    """The skill."""


class ChangeStatsCommand(TypedDict):
    """Raises or lowers a member's stats for good."""
    command: "Literal['change_stats']"
    actor: "str"
    """Who."""
    stats: "dict[str, int]"
    """What is added, by stat."""


class TradeCommand(TypedDict):
    """Takes and gives goods and members. All of it happens, or none."""
    command: "Literal['trade']"
    take: NotRequired["Goods"]
    """What the party pays."""
    give: NotRequired["Goods"]
    """What it gets."""
    remove: NotRequired["list[str]"]
    """The members who leave it."""
    add: NotRequired["list[Member]"]
    """Those who join. They take the field in the places of any who leave it."""


class DefineCommand(TypedDict):
    """Adds equipment, items, skills, statuses and abilities to the campaign's rules, or changes some that were added. They are saved with it."""
    command: "Literal['define']"
    definitions: "Definitions"
    """The entries."""


class UndefineCommand(TypedDict):
    """Takes such entries out again. Nothing may hold or name them any more."""
    command: "Literal['undefine']"
    ids: "list[str]"
    """Their ids."""


class EvolveCommand(TypedDict):
    """Takes the first of a member's evolutions whose terms it meets."""
    command: "Literal['evolve']"
    actor: "str"
    """Who."""
    into: NotRequired["str | None"]
    """Only an evolution into this actor."""


class SetFlagCommand(TypedDict):
    """Stores a number, which formulas read as `party.flag(name)`."""
    command: "Literal['set_flag']"
    name: "str"
    """Its name."""
    value: "int"
    """Its value."""


class StartBattleCommand(TypedDict):
    """Starts a battle, with the party in the place of one team's members."""
    command: "Literal['start_battle']"
    encounter: "EncounterRef"
    """Where, and against whom."""
    team: NotRequired["str | None"]
    """Default: the first with `control = \"player\"`, or else the first."""
    seed: NotRequired["int | None"]
    """Default: one drawn from the campaign's dice."""
    battle_id: NotRequired["str | None"]
    """The host's own id for the battle. Default: the encounter's."""


class Definitions(TypedDict):
    """Entries that are added to a pack at run time, such as a rolled sword. Each is written as in the pack."""
    equipment: NotRequired["dict[str, Equipment] | None"]
    """Things that actors wear and wield."""
    items: NotRequired["dict[str, Skill] | None"]
    """Things that a team carries and uses up."""
    skills: NotRequired["dict[str, Skill] | None"]
    """Skills."""
    statuses: NotRequired["dict[str, Status] | None"]
    """Statuses."""
    abilities: NotRequired["dict[str, Ability] | None"]
    """Named passives."""


class Playthrough(TypedDict):
    """What came of playing a route many times."""
    route: "str"
    """The route's id."""
    seed: "int"
    """The first one's seed."""
    playthroughs: "int"
    """How many were played."""
    finished: "Rate2"
    """The share that got to the end."""
    battles: "int"
    """The battles of them all, lost ones and grinding included."""
    turns: "int"
    """The turns of those."""
    stops: "list[StopRow]"
    """Each stop, and then the end."""
    findings: "list[GameFinding]"
    """Walls, grinding, trivial stretches and shortages."""
    played: "Played"
    """What was played."""
    tally: "dict[str, Any]"
    """The exact counts, which merge with those of other seeds. Store them as they are."""


class Rate2(TypedDict):
    """A share from 0 to 1, with the 95% Wilson score interval of the true one. Unlike the normal approximation, that keeps a width when a team wins every battle or none."""
    rate: "float"
    """The share that was seen."""
    low: "float"
    """The interval's lower end."""
    high: "float"
    """The interval's upper end."""


class StopRow(TypedDict):
    """How parties come to one stop, and how they fare there. For the end, how they fare is over the whole route."""
    stop: "str"
    """Its id."""
    kind: "StopKind"
    """What happens there."""
    reached: "int"
    """How many get there."""
    reach_rate: "float"
    """Their share of all."""
    level: "float"
    """The mean level of their active members when they do."""
    level_low: "float"
    """What 5% of them have at most."""
    level_high: "float"
    """What 95% of them have at most."""
    hp: "float"
    """The mean share of their HP that they have."""
    resources: "dict[str, float]"
    """The same for each resource of the active members, and for their `pp`."""
    currencies: "dict[str, float]"
    """The mean amount of each currency."""
    stock: "dict[str, float]"
    """The mean number of each item and spare piece of equipment."""
    first_try: "Rate2"
    """The share that get past it with no defeat."""
    passed: "float"
    """The share that get past it at all."""
    defeats: "float"
    """Their mean number of defeats."""
    fights: "float"
    """The mean number of fights that they win before any defeat."""
    hp_lost: "float"
    """The mean share of the party's HP that one of those costs."""
    grinding: "float"
    """The mean number of fights that they grind to get past it."""
    grinding_median: "int"
    """What half of them grind at most."""
    grinding_high: "int"
    """What 95% of them do."""
    short_of_gold: "float"
    """The share that cannot pay for all that they want."""
    shortfall: "float"
    """The mean amount that those are short of."""


class GameFinding(TypedDict):
    """Something in a game that its designer may not have meant."""
    kind: "FindingKind"
    """What sort of thing."""
    about: "str"
    """The id of the stop, the skill, the item, the piece or the player that it is about."""
    message: "str"
    """The same in a sentence."""


class Played(TypedDict):
    """What a result is of."""
    pack: NotRequired["str | None"]
    """The pack's `name`, or else that of its file or folder."""
    overrides: "list[str]"
    """The overrides, each as `PATH=VALUE`."""
    ai: "AiPlayers"
    """The teams that did not follow their rules, and who played them."""
    fights: "list[Fight]"
    """Each encounter, or the one ground of a matrix."""
    varied: NotRequired["dict[str, Any]"]
    """In a sweep or a tuning, the pack's own value at each path that was varied, or `null` where it sets none."""
    caveats: NotRequired["list[FightCaveat]"]
    """The pack's caveats that touch it, those that spoil it first."""
    is_unreliable: NotRequired["bool"]
    """Whether one of them says that its figures cannot be trusted."""
    names: NotRequired["Names"]
    """What the pack calls the ids in the result."""


class Fight(TypedDict):
    """Where one fight took place, and with which party."""
    encounter: NotRequired["str | None"]
    """The encounter's id. A matrix may have none."""
    ground: "str"
    """In words, such as \"a map of 12 by 8 tiles\"."""
    party: NotRequired["str | None"]
    """The party's id. A matrix has none."""
    levels: "dict[str, int]"
    """The level of each of its actors, by id. In a campaign, as they set out."""


class FightCaveat(TypedDict):
    """One of a pack's `caveats` that touches a fight."""
    id: "str"
    """Its id in the pack."""
    message: "str"
    """What the pack leaves out or guesses."""
    spoils: "bool"
    """Whether the fight's figures cannot be trusted."""


class Names(TypedDict):
    """The `name` of each entry in a result that has one, by id."""
    encounters: NotRequired["dict[str, str]"]
    """Of encounters."""
    teams: NotRequired["dict[str, str]"]
    """Of teams, unless they go by several in a run."""
    actors: NotRequired["dict[str, str]"]
    """Of actors, with and without their numbers, and of a matrix's contenders."""
    skills: NotRequired["dict[str, str]"]
    """Of skills and items."""
    statuses: NotRequired["dict[str, str]"]
    """Of statuses."""
    tests: NotRequired["dict[str, str]"]
    """Of balance tests."""
    goods: NotRequired["dict[str, str]"]
    """Of currencies, items and equipment in a shop or a bag."""
    stops: NotRequired["dict[str, str]"]
    """Of a route and its stops."""


class Sweep(TypedDict):
    """How a team's win rate follows one or two of the pack's values."""
    encounters: "list[str]"
    """The id of each encounter."""
    team: "str"
    """The team that the rows are about."""
    paths: "list[str]"
    """The paths that were varied."""
    rows: "list[SweepRow]"
    """One for each combination of values. The last path changes fastest."""
    played: NotRequired["Played"]
    """What was played, but for the values that were varied."""
    tallies: "list[Tally]"
    """The exact counts of each row, which merge with those of other seeds."""


class SweepRow(TypedDict):
    """One point of a sweep."""
    battles: "int"
    """How many battles were played."""
    wins: "int"
    """The team's wins."""
    draws: "int"
    """The battles that nobody won."""
    rate: "float"
    """The team's share of wins, from 0 to 1."""
    low: "float"
    """The lower end of the true rate's 95% interval."""
    high: "float"
    """The upper end."""
    mean_rounds: "float"
    """The mean length."""


class Hello(TypedDict):
    """The versions, and the built-in packs."""
    version: "str"
    protocol: "int"
    rules_version: "int"
    pack_format: "int"
    save_format: "int"
    built_in: "list[str]"


class PackInfo(TypedDict):
    """What a menu shows of a pack."""
    name: NotRequired["str | None"]
    description: NotRequired["str | None"]
    encounters: "list[EncounterInfo]"
    has_party: "bool"
    """Whether a campaign begins with anyone."""
    warnings: "list[Diagnostic]"


class EncounterInfo(TypedDict):
    id: "str"
    name: "str"
    description: NotRequired["str | None"]
    teams: "list[TeamInfo]"


class TeamInfo(TypedDict):
    id: "str"
    name: "str"
    control: "TeamControl"


class Diagnostic(TypedDict):
    """One problem in a pack. `Display` gives it in full, with an excerpt of the file."""
    severity: "Severity"
    """Whether it stops the pack from loading."""
    path: "str"
    """The value it is about, such as `skills.venom.power`; empty when it is about a whole file."""
    message: "str"
    """The cause and, where one is known, the fix."""
    location: NotRequired["Location | None"]
    """Where it was written; `None` for content built in code."""


class Location(TypedDict):
    """A place in one of a pack's files."""
    file: "str"
    """The file's name as it was given."""
    tab: NotRequired["str | None"]
    """In a workbook, the tab."""
    cell: NotRequired["str | None"]
    """In a sheet, the cell, such as `C5`."""
    line: "int"
    """The line, or a sheet's row, from 1."""
    column: "int"
    """The character in that line, or a sheet's column, from 1."""
    excerpt: "str"
    """The line's text, shortened around the place when it is long."""
    highlight: "Highlight"
    """The characters of `excerpt` that the problem is about."""


class Highlight(TypedDict):
    """A run of characters, from `start` up to `end`."""
    start: "int"
    end: "int"


class Progress(TypedDict):
    """What has happened, and how things then stand."""
    steps: "list[Step]"
    scene: "Scene"
    divergence: NotRequired["ReplayError | None"]
    """For a replay that does not play as it was recorded, why. After `load`, its steps stop short of there."""


class Step(TypedDict):
    """One command and what came of it."""
    number: "int"
    """From 0, which is the start and has no command."""
    command: NotRequired["CampaignCommand | None"]
    events: "list[CampaignEvent]"
    lines: "list[LogLine]"
    """The events in sentences."""
    changes: NotRequired["list[SceneChange] | None"]
    """When the request asks for `changes`: what each event did to the battle, in order. Past the limit it is left out."""


class BattleStartedEvent(TypedDict):
    """The first event of every battle."""
    event: "Literal['battle_started']"
    battle: "str"
    cause: "Cause"


class RoundStartedEvent(TypedDict):
    """A round began; the first is 1."""
    event: "Literal['round_started']"
    round: "int"
    cause: "Cause"


class TurnStartedEvent(TypedDict):
    """A turn began. It may yet be lost."""
    event: "Literal['turn_started']"
    round: "int"
    actor: "str"
    cause: "Cause"


class SkillUsedEvent(TypedDict):
    """An actor began to use a skill; what came of it follows."""
    event: "Literal['skill_used']"
    actor: "str"
    skill: "str"
    cause: "Cause"


class DamagedEvent(TypedDict):
    """A hit landed. `amount` is as rolled less guard and shield, overkill included."""
    event: "Literal['damaged']"
    actor: "str"
    skill: "str | None"
    target: "str"
    amount: "int"
    critical: "bool"
    hp: "int"
    cause: "Cause"


class HealedEvent(TypedDict):
    """A heal landed. `amount` is the HP really restored."""
    event: "Literal['healed']"
    actor: "str"
    skill: "str | None"
    target: "str"
    amount: "int"
    hp: "int"
    cause: "Cause"


class MissedEvent(TypedDict):
    """A skill missed one of its targets."""
    event: "Literal['missed']"
    actor: "str"
    skill: "str"
    target: "str"
    cause: "Cause"


class DownedEvent(TypedDict):
    """An actor ran out of HP."""
    event: "Literal['downed']"
    actor: "str"
    cause: "Cause"


class StatusAppliedEvent(TypedDict):
    """A status landed or was refreshed. It has no `duration` when it lasts the battle."""
    event: "Literal['status_applied']"
    target: "str"
    status: "str"
    duration: "int | None"
    stacks: "int"
    cause: "Cause"


class StatusTickedEvent(TypedDict):
    """A status touched one of its bearer's turns. `hp_delta` is the HP really changed."""
    event: "Literal['status_ticked']"
    target: "str"
    status: "str"
    hp_delta: "int"
    hp: "int"
    cause: "Cause"


class StatusExpiredEvent(TypedDict):
    """A status ran out, was removed, or ended because its bearer was downed or left the field."""
    event: "Literal['status_expired']"
    target: "str"
    status: "str"
    cause: "Cause"


class ActionPreventedEvent(TypedDict):
    """An actor lost its turn to a status."""
    event: "Literal['action_prevented']"
    actor: "str"
    status: "str"
    cause: "Cause"


class PassedEvent(TypedDict):
    """An actor ended its turn without acting."""
    event: "Literal['passed']"
    actor: "str"
    cause: "Cause"


class PpDepletedEvent(TypedDict):
    """A skill's last PP was spent."""
    event: "Literal['pp_depleted']"
    actor: "str"
    skill: "str"
    cause: "Cause"


SwappedEvent = TypedDict("SwappedEvent", {
    "event": "Literal['swapped']",
    "actor": "str",
    "with": "str",
    "cause": "Cause",
})
"""An actor spent its turn to trade places with one from the bench."""


ReplacedEvent = TypedDict("ReplacedEvent", {
    "event": "Literal['replaced']",
    "actor": "str",
    "with": "str",
    "cause": "Cause",
})
"""The place of a downed or captured actor was filled from the bench."""


class CapturedEvent(TypedDict):
    """An enemy was captured, with this HP and with this PP in its limited skills."""
    event: "Literal['captured']"
    actor: "str"
    target: "str"
    hp: "int"
    max_hp: "int"
    pp: "dict[str, int]"
    species: "str"
    cause: "Cause"


class CaptureFailedEvent(TypedDict):
    """A capture that had this chance, in percent, failed."""
    event: "Literal['capture_failed']"
    actor: "str"
    target: "str"
    chance: "int"
    cause: "Cause"


class DodgedEvent(TypedDict):
    """A target dodged a skill that would have hit."""
    event: "Literal['dodged']"
    actor: "str"
    skill: "str"
    target: "str"
    cause: "Cause"


class MaxHpChangedEvent(TypedDict):
    """An actor's maximum HP changed, which may have cost it HP."""
    event: "Literal['max_hp_changed']"
    actor: "str"
    hp: "int"
    max_hp: "int"
    cause: "Cause"


class ChargingEvent(TypedDict):
    """An actor spent time on a skill, which now has `charge` of the turns `needed`."""
    event: "Literal['charging']"
    actor: "str"
    skill: "str"
    charge: "float"
    needed: "float"
    cause: "Cause"


class OutOfReachEvent(TypedDict):
    """The AI dropped a skill, at no cost, because its target was out of range or out of sight."""
    event: "Literal['out_of_reach']"
    actor: "str"
    skill: "str"
    target: "str"
    cause: "Cause"


MovedEvent = TypedDict("MovedEvent", {
    "event": "Literal['moved']",
    "actor": "str",
    "from": "Point",
    "to": "Point",
    "path": "list[Point]",
    "cause": "Cause",
})
"""An actor moved, or was put somewhere. On a map, `path` is the tiles it stepped onto."""


PushedEvent = TypedDict("PushedEvent", {
    "event": "Literal['pushed']",
    "actor": "str",
    "target": "str",
    "from": "Point",
    "to": "Point",
    "cause": "Cause",
})
"""A hit's recoil, or an effect, pushed or pulled its target."""


class JoinedEvent(TypedDict):
    """An actor joined the battle, on the field or on the bench."""
    event: "Literal['joined']"
    actor: "str"
    team: "str"
    cause: "Cause"


class LeftEvent(TypedDict):
    """An actor left the battle for good."""
    event: "Literal['left']"
    actor: "str"
    cause: "Cause"


class TeamChangedEvent(TypedDict):
    """An actor went over to another team."""
    event: "Literal['team_changed']"
    actor: "str"
    team: "str"
    cause: "Cause"


class SkillSwitchedEvent(TypedDict):
    """The host enabled or disabled one of an actor's skills."""
    event: "Literal['skill_switched']"
    actor: "str"
    skill: "str"
    enabled: "bool"
    cause: "Cause"


class ObjectiveMetEvent(TypedDict):
    """A team met one of its objectives, counted from 0. The battle ends."""
    event: "Literal['objective_met']"
    team: "str"
    objective: "int"
    cause: "Cause"


class AiRefusedEvent(TypedDict):
    """A game's own AI gave a command that was refused with this `code`."""
    event: "Literal['ai_refused']"
    actor: "str"
    code: "str"
    cause: "Cause"


class ChainCutEvent(TypedDict):
    """A chain of reactions reached its limit, and the rest of it was skipped."""
    event: "Literal['chain_cut']"
    cause: "Cause"


class ItemUsedEvent(TypedDict):
    """An actor began to use an item, of which its team has `left`."""
    event: "Literal['item_used']"
    actor: "str"
    item: "str"
    left: "int"
    cause: "Cause"


class TriggeredEvent(TypedDict):
    """One of an actor's triggers fired; what came of it follows."""
    event: "Literal['triggered']"
    actor: "str"
    on: "Occasion"
    name: "str | None"
    cause: "Cause"


class EffectFailedEvent(TypedDict):
    """An effect's chance did not come up, or it could do nothing to its target."""
    event: "Literal['effect_failed']"
    actor: "str"
    target: "str"
    cause: "Cause"


class StatusResistedEvent(TypedDict):
    """A status would have landed, but its target is immune."""
    event: "Literal['status_resisted']"
    target: "str"
    status: "str"
    cause: "Cause"


class RevivedEvent(TypedDict):
    """A downed actor stands again."""
    event: "Literal['revived']"
    actor: "str"
    target: "str"
    hp: "int"
    cause: "Cause"


class ShieldedEvent(TypedDict):
    """A shield grew by `amount`, to `shield`."""
    event: "Literal['shielded']"
    actor: "str"
    target: "str"
    amount: "int"
    shield: "int"
    cause: "Cause"


class AbsorbedEvent(TypedDict):
    """A shield took `amount` of the hit that follows, and has `shield` left."""
    event: "Literal['absorbed']"
    target: "str"
    amount: "int"
    shield: "int"
    cause: "Cause"


class ResourceChangedEvent(TypedDict):
    """An effect changed a resource by `delta`, to `amount`."""
    event: "Literal['resource_changed']"
    target: "str"
    resource: "str"
    delta: "int"
    amount: "int"
    cause: "Cause"


class PpRestoredEvent(TypedDict):
    """A skill regained PP, or was robbed of some, and now has `pp`."""
    event: "Literal['pp_restored']"
    target: "str"
    skill: "str"
    pp: "int"
    cause: "Cause"


class GuardingEvent(TypedDict):
    """An actor blocks `percent` of each hit until its next turn."""
    event: "Literal['guarding']"
    actor: "str"
    percent: "int"
    cause: "Cause"


class CoveringEvent(TypedDict):
    """An actor began to protect its target."""
    event: "Literal['covering']"
    actor: "str"
    target: "str"
    cause: "Cause"


class CoveredEvent(TypedDict):
    """An actor stepped in front of the target of an attack."""
    event: "Literal['covered']"
    actor: "str"
    target: "str"
    cause: "Cause"


class TauntedEvent(TypedDict):
    """A target must attack the actor for some of its turns."""
    event: "Literal['taunted']"
    actor: "str"
    target: "str"
    turns: "int"
    cause: "Cause"


class TurnShiftedEvent(TypedDict):
    """A target's next turn was brought forward by `amount` initiative (on a clock, milliseconds), or put back when that is negative."""
    event: "Literal['turn_shifted']"
    actor: "str"
    target: "str"
    amount: "int"
    cause: "Cause"


class ClockAdvancedEvent(TypedDict):
    """Time passed, and it is `now` milliseconds since the battle began."""
    event: "Literal['clock_advanced']"
    now: "int"
    cause: "Cause"


class ClockSetEvent(TypedDict):
    """A target's next turn was set to come in `wait` milliseconds."""
    event: "Literal['clock_set']"
    actor: "str"
    target: "str"
    wait: "int"
    cause: "Cause"


class AmbushedEvent(TypedDict):
    """A monster caught the others off guard; its strike follows."""
    event: "Literal['ambushed']"
    actor: "str"
    cause: "Cause"


class FledEvent(TypedDict):
    """An actor ran from the battle."""
    event: "Literal['fled']"
    actor: "str"
    cause: "Cause"


class HelpCalledEvent(TypedDict):
    """A monster spent its turn calling for help."""
    event: "Literal['help_called']"
    actor: "str"
    cause: "Cause"


class WaitedEvent(TypedDict):
    """An actor did nothing with its turn, by an AI rule's `wait` or a monster's action cooldown."""
    event: "Literal['waited']"
    actor: "str"
    cause: "Cause"


class CancelledEvent(TypedDict):
    """A trigger of the actor's stopped something from happening to `target`, or from being done `by` someone."""
    event: "Literal['cancelled']"
    actor: "str"
    by: "str"
    target: "str"
    on: "Occasion"
    skill: "str | None"
    status: "str | None"
    cause: "Cause"


RedirectedEvent = TypedDict("RedirectedEvent", {
    "event": "Literal['redirected']",
    "actor": "str",
    "from": "str",
    "target": "str",
    "skill": "str | None",
    "amount": "int | None",
    "cause": "Cause",
})
"""A trigger of the actor's sent something to another target, or only this `amount` of its damage."""


class RolledEvent(TypedDict):
    """One of the pack's named rolls came to `value`. It has a `target` when it is rolled for each."""
    event: "Literal['rolled']"
    actor: "str"
    target: "str | None"
    name: "str"
    value: "float"
    cause: "Cause"


class StatusReducedEvent(TypedDict):
    """A status lost stacks, and has `stacks` left."""
    event: "Literal['status_reduced']"
    target: "str"
    status: "str"
    stacks: "int"
    cause: "Cause"


class SharedStatusAppliedEvent(TypedDict):
    """A status landed or changed on a team or, with no `team`, on the field."""
    event: "Literal['shared_status_applied']"
    team: "str | None"
    status: "str"
    duration: "int | None"
    stacks: "int"
    cause: "Cause"


class SharedStatusExpiredEvent(TypedDict):
    """Such a status ran out or was removed."""
    event: "Literal['shared_status_expired']"
    team: "str | None"
    status: "str"
    cause: "Cause"


class ItemChangedEvent(TypedDict):
    """An effect gave the target `delta` of an item, or took some away. Its team has `left` in stock."""
    event: "Literal['item_changed']"
    actor: "str"
    target: "str"
    item: "str"
    delta: "int"
    left: "int"
    cause: "Cause"


class CooldownChangedEvent(TypedDict):
    """An effect changed a cooldown, which now blocks the skill for `turns`."""
    event: "Literal['cooldown_changed']"
    target: "str"
    skill: "str"
    turns: "int"
    cause: "Cause"


class TransformedEvent(TypedDict):
    """An actor took another form. Its name for people `was` this."""
    event: "Literal['transformed']"
    actor: "str"
    was: "str"
    hp: "int"
    max_hp: "int"
    cause: "Cause"


class RankChangedEvent(TypedDict):
    """An effect put the target in another place in its team's line, where 1 is the front. Those between close up."""
    event: "Literal['rank_changed']"
    actor: "str"
    target: "str"
    rank: "int"
    cause: "Cause"


class TilesChangedEvent(TypedDict):
    """An effect laid the `tile` that is drawn so, whose `name` is for people, at each of these positions."""
    event: "Literal['tiles_changed']"
    actor: "str"
    target: "str"
    tile: "str"
    name: "str"
    at: "list[Point]"
    cause: "Cause"


class TurnGrantedEvent(TypedDict):
    """An effect gave the target a turn, which comes next."""
    event: "Literal['turn_granted']"
    actor: "str"
    target: "str"
    cause: "Cause"


class TurnSpentEvent(TypedDict):
    """An effect took the target's coming turn."""
    event: "Literal['turn_spent']"
    actor: "str"
    target: "str"
    cause: "Cause"


class IntentShownEvent(TypedDict):
    """An actor whose team shows its intents has chosen. It has a `target` when the skill is aimed at one."""
    event: "Literal['intent_shown']"
    actor: "str"
    skill: "str | None"
    target: "str | None"
    cause: "Cause"


class ChoiceFailedEvent(TypedDict):
    """What an actor had chosen could not be done, at no cost. It has a `target` when that was lost."""
    event: "Literal['choice_failed']"
    actor: "str"
    skill: "str | None"
    target: "str | None"
    cause: "Cause"


class BattleEndedEvent(TypedDict):
    """The last event of every battle. A draw has no `winner`; `hp` lists those on the field."""
    event: "Literal['battle_ended']"
    winner: "str | None"
    rounds: "int"
    hp: "dict[str, int]"
    max_hp: "dict[str, int]"
    cause: "Cause"


class Cause(TypedDict):
    """What brought an event about."""
    kind: "str"
    """`rules`, `host`, `hook`, `skill`, `item`, `status`, `knockback` or `trigger`."""
    id: NotRequired["str | None"]
    """The skill, item or status, or what a trigger is written on."""
    owner: NotRequired["str | None"]
    """A trigger's actor."""
    bearer: NotRequired["str | None"]
    """What a trigger is on: an `actor`, a `status`, `equipment`, an `ability`, a `skill`, a `team`, the `field` or the `rules`."""


class PartyConfiguredEvent(TypedDict):
    """The caps were set."""
    event: "Literal['party_configured']"
    max_active: "int"
    max_roster: "int"


class MemberAddedEvent(TypedDict):
    """Someone joined the party, by a command or by being captured."""
    event: "Literal['member_added']"
    actor: "str"
    species: "str"
    active: "bool"


class MemberRemovedEvent(TypedDict):
    """A member left the party."""
    event: "Literal['member_removed']"
    actor: "str"


class ActiveChangedEvent(TypedDict):
    """A member went to the field or the bench."""
    event: "Literal['active_changed']"
    actor: "str"
    active: "bool"


class RenamedEvent(TypedDict):
    """A member got another name."""
    event: "Literal['renamed']"
    actor: "str"
    name: "str"


class RestedEvent(TypedDict):
    """One actor rested, or with no `actor` all did."""
    event: "Literal['rested']"
    actor: NotRequired["str | None"]


class PpTrackedEvent(TypedDict):
    """The PP of an actor outside the party is kept from now on."""
    event: "Literal['pp_tracked']"
    actor: "str"


class PpRestoredPartyEvent(TypedDict):
    """Outside battle, a tracked actor who is no member regained PP, and now has `pp`."""
    event: "Literal['pp_restored']"
    target: "str"
    skill: "str"
    pp: "int"


class RewardedEvent(TypedDict):
    """A victory earned this, loot included and before any cap. The payments follow."""
    event: "Literal['rewarded']"
    xp: "int"
    goods: "Goods"


class GoodsChangedEvent(TypedDict):
    """What the party holds of one thing changed by `delta`, to `amount`."""
    event: "Literal['goods_changed']"
    kind: "GoodKind"
    id: "str"
    delta: "int"
    amount: "int"


class XpGainedEvent(TypedDict):
    """A member gained experience; its levels follow."""
    event: "Literal['xp_gained']"
    actor: "str"
    amount: "int"


class LevelGainedEvent(TypedDict):
    """A member reached a level."""
    event: "Literal['level_gained']"
    actor: "str"
    level: "int"


class SkillLearnedEvent(TypedDict):
    """A member learned a skill, by its level, by evolving or by being taught."""
    event: "Literal['skill_learned']"
    actor: "str"
    skill: "str"


class SkillOfferedEvent(TypedDict):
    """A member who knows as many skills as it can could learn this one. Answer with `teach` or `forget`."""
    event: "Literal['skill_offered']"
    actor: "str"
    skill: "str"


class SkillDeclinedEvent(TypedDict):
    """A member will not learn a skill that it was offered."""
    event: "Literal['skill_declined']"
    actor: "str"
    skill: "str"


class SkillForgottenEvent(TypedDict):
    """A member no longer knows a skill."""
    event: "Literal['skill_forgotten']"
    actor: "str"
    skill: "str"


class StatChangedEvent(TypedDict):
    """A member's bonus to a stat changed by `delta`, and the stat is now `value`."""
    event: "Literal['stat_changed']"
    actor: "str"
    stat: "str"
    delta: "int"
    value: "int"


class DefinedEvent(TypedDict):
    """Entries were added to the campaign's rules, or changed."""
    event: "Literal['defined']"
    ids: "list[str]"


class UndefinedEvent(TypedDict):
    """Such entries were taken out again."""
    event: "Literal['undefined']"
    ids: "list[str]"


EvolvedEvent = TypedDict("EvolvedEvent", {
    "event": "Literal['evolved']",
    "actor": "str",
    "from": "str",
    "into": "str",
})
"""A member became another of the pack's actors."""


class EquippedEvent(TypedDict):
    """A member put a piece on."""
    event: "Literal['equipped']"
    actor: "str"
    equipment: "str"


class UnequippedEvent(TypedDict):
    """A member took a piece off."""
    event: "Literal['unequipped']"
    actor: "str"
    equipment: "str"


class FlagSetEvent(TypedDict):
    """A flag changed."""
    event: "Literal['flag_set']"
    name: "str"
    value: "int"


class SpeciesMetEvent(TypedDict):
    """The party met its first of a species."""
    event: "Literal['species_met']"
    species: "str"


class SpeciesCapturedEvent(TypedDict):
    """The party captured its first of a species."""
    event: "Literal['species_captured']"
    species: "str"


class LogLine(TypedDict):
    """One sentence. `Display` gives its plain text, which is the pack's own: escape it for wherever it is shown."""
    depth: "int"
    """0 for a heading, such as a new round; otherwise one more than whatever brought it about."""
    spans: "list[LogSpan]"
    """Its text, in pieces of one look each."""
    event: NotRequired["int | None"]
    """In a session's step, the position among its `events` of the one that this tells of."""


class LogSpan(TypedDict):
    """A piece of a `LogLine`."""
    text: "str"
    """The text."""
    tone: NotRequired["Tone"]
    """What kind of news it is."""
    is_strong: NotRequired["bool"]
    """Whether it stands out."""
    team: NotRequired["int | None"]
    """For the name of an actor or a team, the team's position."""


SceneChange = TypedDict("SceneChange", {
    "event": NotRequired["int | None"],
    "path": "list[str]",
    "from": "Any",
    "to": "Any",
    "paid_for": NotRequired["str | None"],
})
"""One value of a scene's `battle` that has changed."""


class Scene(TypedDict):
    """How things stand. It holds no dice, and for a seat nothing else that is hidden from it."""
    step: "int"
    """The number of the latest step."""
    undoable: "int"
    """How many commands can be undone."""
    battle: NotRequired["BattleView | None"]
    """In a campaign, the battle that is on or else the last to have ended."""
    ground: NotRequired["Ground | None"]
    legal: NotRequired["LegalActions | None"]
    coming_turns: "list[ComingTurn]"
    party: NotRequired["PartyView | None"]
    """Only in a campaign."""
    names: NotRequired["Names2 | None"]
    """The pack's names for stats and resources, where it has any."""
    is_recorded: NotRequired["bool"]
    """In a watched replay, whether it comes from the recorded events alone. It then has no `legal`, `coming_turns` or `party`, and none of the stats, resources, PP, cooldowns, items and turns left, which no event records."""


class BattleView(TypedDict):
    id: "str"
    name: "str"
    description: "str"
    round: "int"
    max_rounds: "int"
    """The round after which it is a draw."""
    clock: NotRequired["int | None"]
    """On a clock, the milliseconds since it began."""
    waiting_for: NotRequired["str | None"]
    """The id of the actor who must decide."""
    is_declaring: "bool"
    """Whether the choices of a declared round are being gathered."""
    is_over: "bool"
    winner: NotRequired["str | None"]
    """The id of the winning team. A draw has none."""
    resources: "list[ResourceView]"
    """Those that everyone shares."""
    statuses: "list[ActiveStatus]"
    """Those on the whole field, such as the weather."""
    teams: "list[TeamView]"
    actors: "list[ActorView]"
    """Everyone who is or was in it, in the order they entered."""


class ResourceView(TypedDict):
    """A pool such as mana. One that is a piece of equipment's, a skill's or a status's has that one's id before its name, as in `sword.uses`."""
    name: "str"
    """The resource's name."""
    amount: "int"
    """What it holds."""
    max: "int"
    """The most it holds."""


class ActiveStatus(TypedDict):
    """A status on an actor, a team or the field."""
    id: "str"
    """Its id in the pack."""
    name: "str"
    """Its name, or its id when it has none."""
    description: "str"
    """Its description, or nothing."""
    meta: "dict[str, Any]"
    """Whatever the pack put in its `meta` table."""
    turns_left: NotRequired["int | None"]
    """How many more of its bearer's turns it will touch, or of whatever else it `counts`; `None` when it lasts the battle."""
    counts: "Countdown"
    """What its time is counted in."""
    source: NotRequired["str | None"]
    """The id of the actor who gave it, if one did."""
    stacks: "int"
    """How many times over it counts."""
    strength: "int"
    """The strength that it was applied with."""


class TeamView(TypedDict):
    id: "str"
    name: "str"
    control: "TeamControl"
    secret: "bool"
    """Whether other seats see only what it has shown."""
    items: "list[ItemStock]"
    objectives: "list[Objective]"
    resources: "list[ResourceView]"
    statuses: "list[ActiveStatus]"


class ItemStock(TypedDict):
    """An item that a team has, and how many."""
    id: "str"
    """Its id in the pack."""
    name: "str"
    """Its name, or its id when it has none."""
    description: "str"
    """Its description, or nothing."""
    meta: "dict[str, Any]"
    """Whatever the pack put in its `meta` table."""
    count: "int"


class ActorView(TypedDict):
    id: "str"
    """Its id in this battle, such as `slime#2`."""
    name: "str"
    species: "str"
    """The id of the pack's actor that it is based on."""
    description: "str"
    icon: NotRequired["str | None"]
    meta: "dict[str, Any]"
    """Whatever the pack put in its `meta` table."""
    types: "list[str]"
    team: "str"
    place: "Place"
    level: "int"
    hp: "int"
    max_hp: "int"
    shield: "int"
    """The damage that its shield can still take."""
    stats: "dict[str, int]"
    """Their effective values, modifiers included."""
    at: NotRequired["Point | None"]
    """Where it is, when the battle has positions and it is on the field."""
    facing: NotRequired["Facing | None"]
    """The way that it looks, when some formula reads `angle`."""
    rank: NotRequired["int | None"]
    """Its place in its team's line, from 1, in a battle with ranks."""
    auras: "list[AuraView]"
    gauge: NotRequired["int | None"]
    """The initiative that it has stored up, with `carry_over` or `charge_time`."""
    due_at: NotRequired["int | None"]
    """On a clock, when its next turn falls due."""
    has_chosen: "bool"
    """In a declared round, whether it has a choice that is yet to be carried out."""
    intent: NotRequired["ShownIntent | None"]
    """That choice, if its team shows its intents."""
    resources: "list[ResourceView]"
    statuses: "list[ActiveStatus]"
    skills: "list[KnownSkill]"
    abilities: "list[Entry]"
    equipment: "list[str]"
    """The ids of what it wears and wields."""


class AuraView(TypedDict):
    """A status that an actor spreads around itself."""
    status: "Entry"
    """The status."""
    within: NotRequired["float | None"]
    """How far it reaches, unless that is everywhere."""
    reaches_allies: "bool"
    """Whether its bearer's teammates get it."""
    reaches_enemies: "bool"
    """Whether its enemies do."""


class Entry(TypedDict):
    """What a front end shows for a skill, a status or the like."""
    id: "str"
    """Its id in the pack."""
    name: "str"
    """Its name, or its id when it has none."""
    description: "str"
    """Its description, or nothing."""
    meta: "dict[str, Any]"
    """Whatever the pack put in its `meta` table."""


class ShownIntent(TypedDict):
    """What an actor is seen to have chosen in a declared round."""
    action: "str"
    """`skill` (an item too), `swap`, `capture`, `move`, `flee`, `call_for_help` or `wait`."""
    skill: NotRequired["Entry | None"]
    """The skill or the item."""
    target: NotRequired["str | None"]
    """The actor whom it is aimed at, when it is aimed at one."""


class KnownSkill(TypedDict):
    """A skill that an actor knows."""
    id: "str"
    """Its id in the pack."""
    name: "str"
    """Its name, or its id when it has none."""
    description: "str"
    """Its description, or nothing."""
    meta: "dict[str, Any]"
    """Whatever the pack put in its `meta` table."""
    pp: NotRequired["int | None"]
    """Its uses left, or `None` when it is unlimited."""
    max_pp: NotRequired["int | None"]
    """The most uses it holds, or `None` when it is unlimited."""
    cooldown: "int"
    """How many of its owner's turns it is still blocked for, an open one included."""
    charge: "float"
    """The turns of charge that it holds."""
    enabled: "bool"
    """False while it is switched off."""


class Ground(TypedDict):
    """The edges of a battle that has them, and its map."""
    min: "Point"
    max: "Point"
    map: NotRequired["MapView | None"]


class MapView(TypedDict):
    """A map, as rows of symbols and what each symbol means."""
    rows: "list[str]"
    tiles: "dict[str, TileView]"


class TileView(TypedDict):
    cost: "float"
    wall: "bool"
    blocks_sight: "bool"
    door: "bool"
    teleport: "bool"
    name: NotRequired["str | None"]
    height: "int"
    cover: "int"


class LegalActions(TypedDict):
    """What the awaited actor may do. Everything is named by id, ready for a `Command`."""
    actor: "str"
    """The actor who must decide."""
    decision: "Decision"
    """What it is being asked."""
    skills: "list[SkillOption]"
    """Every skill it knows, usable or not."""
    items: "list[ItemOption]"
    """Every item that its team has, usable or not."""
    swaps: "list[str]"
    """Who can come in from the bench."""
    captures: "list[CaptureOption]"
    """Who can be captured."""
    ready: "list[str]"
    """Who can be activated."""
    others: "list[str]"
    """Who else has a menu now: in a declared round all who can act, and otherwise those who could use a skill out of turn."""
    next_due: NotRequired["int | None"]
    """While the battle waits for time, when the next turn falls due."""
    time_left: "float"
    """How much of the turn is left for skills, from 0 to 1."""
    movement_left: "float"
    """How far the actor can still move."""
    tiles: "list[Point]"
    """On a map, the tiles that it can move to."""


class SkillOption(TypedDict):
    """One line of a skill menu."""
    skill: "str"
    """The skill."""
    name: "str"
    """Its name for people."""
    needs_target: "bool"
    """Whether the command must name one of `targets`; otherwise the skill reaches them all."""
    max_targets: "int"
    """How many of them it may name."""
    charges: "bool"
    """Whether using it now only charges it, which takes no target."""
    range: NotRequired["list[float] | None"]
    """In a battle with positions, the least and the greatest distance that it reaches, unless it has no limit."""
    cost: "dict[str, int]"
    """What it would take of each resource, as things stand."""
    targets: "list[str]"
    """Its valid targets within reach, in this round's order."""
    refusal: NotRequired["CommandError | None"]
    """Why it cannot be used now, or `None` when it can."""
    refusal_text: NotRequired["str | None"]
    """The same for a player to read, in the pack's own words."""


class CommandError(TypedDict):
    """Why something was refused."""
    code: "str"
    message: "str"
    fields: NotRequired["dict[str, Any]"]


class ItemOption(TypedDict):
    """One line of an item menu."""
    count: "int"
    """How many the team has."""
    skill: "str"
    """The skill."""
    name: "str"
    """Its name for people."""
    needs_target: "bool"
    """Whether the command must name one of `targets`; otherwise the skill reaches them all."""
    max_targets: "int"
    """How many of them it may name."""
    charges: "bool"
    """Whether using it now only charges it, which takes no target."""
    range: NotRequired["list[float] | None"]
    """In a battle with positions, the least and the greatest distance that it reaches, unless it has no limit."""
    cost: "dict[str, int]"
    """What it would take of each resource, as things stand."""
    targets: "list[str]"
    """Its valid targets within reach, in this round's order."""
    refusal: NotRequired["CommandError | None"]
    """Why it cannot be used now, or `None` when it can."""
    refusal_text: NotRequired["str | None"]
    """The same for a player to read, in the pack's own words."""


class CaptureOption(TypedDict):
    """An enemy that can be captured."""
    target: "str"
    """The enemy."""
    chance: "int"
    """The chance in percent, with no bonus."""


class ComingTurn(TypedDict):
    """A turn that has not begun."""
    actor: "str"
    round: "int"


class PartyView(TypedDict):
    """A campaign's party."""
    max_active: "int"
    max_roster: "int"
    roster_size: "int"
    """How many members it has."""
    members: "list[MemberView]"
    """In the order they joined. With over 100, the scene of a progress lists only the active."""
    goods: "Goods"
    flags: "dict[str, int]"
    bestiary: "dict[str, SpeciesRecord]"
    team: NotRequired["str | None"]
    """Its team in the battle that is on; `null` between battles."""


class MemberView(TypedDict):
    id: "str"
    name: "str"
    species: "str"
    active: "bool"
    level: "int"
    xp: "int"
    xp_needed: NotRequired["int | None"]
    hp: "int"
    max_hp: "int"
    stats: "dict[str, int]"
    equipment: "list[str]"
    resources: "list[ResourceView]"
    statuses: "list[ActiveStatus]"
    skills: "list[KnownSkill]"
    offered_skills: "list[Entry]"


class SpeciesRecord(TypedDict):
    """What the bestiary knows of one of the pack's actors."""
    met: "int"
    """How many have taken the field against the party."""
    defeated: "int"
    """How many were down when a battle ended."""
    captured: "int"
    """How many were captured."""


class Names2(TypedDict):
    """Names for people, by id."""
    stats: "dict[str, str]"
    resources: "dict[str, str]"


class ReplayError(TypedDict):
    """Why something was refused."""
    code: "str"
    message: "str"
    fields: NotRequired["dict[str, Any]"]


class PartyOption(TypedDict):
    """One thing that a member could do between battles, besides using a skill or an item."""
    command: "PartyCommand"
    """The command that does it."""
    refusal: NotRequired["CampaignError | None"]
    """Why it cannot be done now, or `None` when it can."""
    refusal_text: NotRequired["str | None"]
    """The same for a player to read, in the pack's own words."""


class CampaignError(TypedDict):
    """Why something was refused."""
    code: "str"
    message: "str"
    fields: NotRequired["dict[str, Any]"]


class Forecast(TypedDict):
    """The odds of one command."""
    targets: "list[TargetForecast]"
    """Each actor that it is aimed at or may come to, as if it were the first. What it costs its user is left out."""


class TargetForecast(TypedDict):
    """The odds for one target. Chances run from 0 to 1."""
    target: "str"
    """Its id; that of its protector, when it is covered."""
    hit_chance: "float"
    """That it is neither missed nor dodged."""
    crit_chance: "float"
    """That some hit is critical, given that it hits."""
    damage: NotRequired["Spread | None"]
    """The damage of all hits together, overkill included, given that it hits."""
    healing: NotRequired["Spread | None"]
    """The HP really restored, given that it hits."""
    down_chance: "float"
    """That the target is downed, misses counted."""
    capture_chance: "float"
    """That the target is captured, misses counted."""
    statuses: "list[StatusChance]"
    """The statuses that it may get, by id."""
    exact: "bool"
    """False when there were too many outcomes to follow each. Every figure is then an estimate, and a `min` or a `max` may be off either way."""


class Spread(TypedDict):
    """The range of an amount."""
    min: "int"
    """The least."""
    mean: "float"
    """The mean."""
    max: "int"
    """The most."""


class StatusChance(TypedDict):
    """A status that a target may get."""
    status: "str"
    """The status."""
    chance: "float"
    """That it lands, misses counted."""


class Reach(TypedDict):
    """Where a skill or an item can be aimed, and what it catches."""
    range: NotRequired["ZoneView | None"]
    """Where a target may stand; `null` when the range has no limit."""
    blast: NotRequired["ZoneView | None"]
    """What the blast covers around the targets; `null` with no blast, or no target yet."""


class ZoneView(TypedDict):
    """Part of the ground."""
    origins: "list[Point]"
    """What its distances are measured from."""
    distances: "list[float]"
    """The least and the greatest. On a plane, these and the origins are its whole shape."""
    runs: NotRequired["list[list[int]] | None"]
    """On a map, its tiles in runs, each as its row, its first column and its last."""


class Explanation(TypedDict):
    """What an actor's AI would do with the rest of its turn, and why. Everything is named by id."""
    actor: "str"
    """Whose turn it is."""
    wishes: "list[Wish]"
    """The skills that it considered, in order."""
    command: NotRequired["Command | None"]
    """In place of wishes, the next command of an AI that the game registered."""
    instead: NotRequired["str | None"]
    """What takes the turn in place of any skill: `wait`, `flee`, `call_for_help`, `swap` or `capture`."""


class Wish(TypedDict):
    """One skill that the AI considered."""
    skill: "str"
    """The skill or item."""
    item: "bool"
    """Whether it is an item."""
    source: "str"
    """What suggested it, such as `rule 2` (as written, from 1), `fallback` or `motive restore`."""
    verdict: "Verdict"
    """What came of it."""
    candidates: "list[ScoredCandidate]"
    """Everyone it could aim at, in roster order."""
    targets: "list[str]"
    """Those it chose, best first."""


class ScoredCandidate(TypedDict):
    """One possible target. The highest score wins, and the earliest of equals."""
    target: "str"
    """The candidate."""
    score: "float"
    """The sum of its factors, each times its weight."""
    grudge: "bool"
    """Whether a vindictive or selfless actor puts it ahead of the rest, whatever its score."""
    factors: "list[FactorValue]"
    """Its factors. A rule's policy shows as one: `hp` with weight -1, `threat`, or none when it is random."""


class FactorValue(TypedDict):
    """One term of a score."""
    factor: "str"
    """The factor's name."""
    weight: "float"
    """Its weight."""
    value: "float"
    """Its value for this candidate."""


class Review(TypedDict):
    """The game after an earlier step."""
    scene: "Scene"
    explanation: NotRequired["Explanation | None"]
    """When the AI took the next step, its reasons."""


class StepHash(TypedDict):
    """A digest of the state after a step."""
    step: "int"
    hash: "StateHash"


class PatrolsView(TypedDict):
    """The patrols that are left."""
    map: "MapView"
    patrols: "list[PatrolView]"
    met: NotRequired["PatrolView | None"]
    """After a tick, the one on the party's tile."""


class PatrolView(TypedDict):
    """One patrol, as it is now."""
    id: "str"
    """Its id in the region."""
    actor: "str"
    """The actor to show for it."""
    encounter: "str"
    """The encounter to start when the party meets it."""
    at: "list[int]"
    """Its column and row."""


class Figures(TypedDict):
    """What came of many battles. In a run of encounters, a battle is the whole run."""
    encounters: "list[str]"
    """The id of each encounter."""
    ai: "AiPlayers"
    """The teams that did not follow their rules, and who played them."""
    seed: "int"
    """The first battle's seed."""
    battles: "int"
    """How many were played."""
    wins: "dict[str, int]"
    """Each team's wins, by its id."""
    draws: "int"
    """The battles that nobody won."""
    capped: "int"
    """Those among them that reached the round cap."""
    turns: "int"
    """The turns that began in all battles."""
    teams: "list[TeamRow]"
    """Each team's win rate, in the encounter's order."""
    draw_rate: "Rate2"
    """The share of draws."""
    length: "BattleLength"
    """How long a battle is."""
    seeds: "NotableSeeds"
    """Battles that are worth watching."""
    findings: "list[Finding]"
    """What a designer would want to know. Most of it needs the breakdown."""
    stages: "list[StageRow]"
    """In a run, each encounter."""
    hp_left: "dict[str, Distribution]"
    """With a breakdown, by team, the percent of their HP that those who began have left when it wins."""
    actors: "list[ActorRow]"
    """With a breakdown, each actor."""
    skills: "list[SkillRow]"
    """With a breakdown, each actor's skills."""
    statuses: "list[StatusRow]"
    """With a breakdown, the statuses that each actor bore."""
    played: NotRequired["Played"]
    """What was played."""
    tally: "Tally"
    """The exact counts, which merge with those of other seeds."""


class TeamRow(TypedDict):
    """How often a team wins."""
    team: "str"
    """Its id."""
    wins: "int"
    """The battles that it won."""
    rate: "float"
    """Their share of all, from 0 to 1."""
    low: "float"
    """The lower end of the true rate's 95% interval."""
    high: "float"
    """The upper end."""


class BattleLength(TypedDict):
    """How long a battle is."""
    rounds: "Distribution"
    """In rounds."""
    turns: "Distribution"
    """In turns, lost ones included."""


class Distribution(TypedDict):
    """One measure over many battles. Each figure is 0 when there were none."""
    min: "int"
    """The least."""
    p5: "int"
    """What 5% of the battles came to at most."""
    median: "int"
    """What half of them came to at most."""
    mean: "float"
    """The average."""
    p95: "int"
    """What 95% of them came to at most."""
    max: "int"
    """The most."""
    histogram: "list[list[int]]"
    """Each value that came up, from the least, with its number of battles."""


class NotableSeeds(TypedDict):
    """Seeds of battles that are worth watching. Of several alike, each is the lowest."""
    shortest: NotRequired["int | None"]
    """The one with the fewest turns."""
    median: NotRequired["int | None"]
    """One with the median number of turns."""
    longest: NotRequired["int | None"]
    """The one with the most turns."""
    closest: NotRequired["int | None"]
    """With a breakdown, the one whose winner had the least of its HP left."""


class Finding(TypedDict):
    """Something in a fight that its designer may not have meant."""
    kind: "FindingKind"
    """What sort of thing."""
    encounter: "str"
    """The encounter's id."""
    actor: NotRequired["str | None"]
    """The actor that it is about, without a number."""
    skill: NotRequired["str | None"]
    """The skill that it is about."""
    share: "float"
    """How often it happens, from 0 to 1."""
    message: "str"
    """The same in a sentence."""


class StageRow(TypedDict):
    """One encounter of a run."""
    encounter: "str"
    """Its id."""
    reached: "int"
    """The runs that got this far."""
    wins: "int"
    """Those in which the party won it."""
    rate: "float"
    """Their share of those that got this far."""
    low: "float"
    """The lower end of the true rate's 95% interval."""
    high: "float"
    """The upper end."""
    mean_rounds: "float"
    """Its mean length."""
    hp_left: NotRequired["float | None"]
    """With a breakdown, the mean percent of its HP that the party has left when it wins."""


class ActorRow(TypedDict):
    """What one actor does and suffers. Amounts are means over the battles that it is in."""
    encounter: "str"
    """The encounter's id."""
    team: "str"
    """The team that it enters for."""
    actor: "str"
    """Its id."""
    battles: "int"
    """The battles that it is in, on the field or the bench."""
    survival: "float"
    """The share of them in which it is neither down nor captured at the end."""
    fell_before_acting: "float"
    """The share of them in which it is downed before it has acted. Moving and passing do not count."""
    turns: "float"
    """Its turns."""
    turns_lost: "float"
    """Those that a status cost it."""
    passes: "float"
    """Those in which it did nothing."""
    damage_dealt: "float"
    """To enemies: its hits, overkill included, and the ticks of the statuses that its skills and triggers applied."""
    damage_taken: "float"
    """From hits, overkill included, and ticks."""
    healing_done: "float"
    """The HP that it restored, itself or through statuses."""
    healing_taken: "float"
    """The HP that it regained."""
    uses: "float"
    """Its uses of skills and items."""
    misses: "float"
    """The targets that it missed, or that dodged."""
    friendly_damage: NotRequired["float"]
    """What it does to itself and its allies, which is no part of `damage_dealt`."""


class SkillRow(TypedDict):
    """What one actor does with one skill or item. Amounts are means over the battles that it is in."""
    encounter: "str"
    """The encounter's id."""
    team: "str"
    """The actor's team."""
    actor: "str"
    """The actor's id."""
    skill: NotRequired["str | None"]
    """The skill's id; none for what the actor did by knockback, a trigger's own effects or statuses, or a hook."""
    uses: "float"
    """How often it is used."""
    hits: "float"
    """The hits that land."""
    criticals: "float"
    """The critical ones among them."""
    misses: "float"
    """The targets that it misses, or that dodge."""
    damage: "float"
    """Of its hits on enemies, overkill included."""
    tick_damage: "float"
    """Of the statuses that it was the last to apply, on enemies."""
    healing: "float"
    """The HP that it restores, itself or through those statuses."""
    friendly_damage: NotRequired["float"]
    """Of its hits and those statuses, on its user and its user's allies."""


class StatusRow(TypedDict):
    """One status on one actor. Amounts are means over the battles that the actor is in."""
    encounter: "str"
    """The encounter's id."""
    team: "str"
    """The bearer's team."""
    actor: "str"
    """The bearer's id."""
    status: "str"
    """The status's id."""
    applied: "float"
    """How often it lands or is refreshed."""
    uptime: "float"
    """The share of the bearer's turns that it touches."""
    damage: "float"
    """The HP that it takes."""
    healing: "float"
    """The HP that it restores."""


class Tuning(TypedDict):
    """What a search for a win rate found."""
    outcome: "TuningOutcome"
    """How it ended."""
    value: "Any"
    """The value that gives the rate or, at a jump, the nearer neighbour. Otherwise `null`."""
    message: "str"
    """The same in sentences."""
    encounters: "list[str]"
    """The id of each encounter."""
    path: "str"
    """The path that was varied."""
    team: "str"
    """The team that the rates are about."""
    goal: "float"
    """The rate that was asked for, from 0 to 1."""
    is_monotonic: "bool"
    """Whether the rate only ever rises, or only ever falls, as far as the probes can tell."""
    nearest: NotRequired["Probe | None"]
    """The value that came nearest, whatever the outcome, as it did on fresh seeds."""
    neighbours: "list[Probe]"
    """At a jump, the values on either side of it, as they did on fresh seeds."""
    probes: "list[Probe]"
    """Every value that was tried, from the least."""
    played: NotRequired["Played"]
    """What was played, but for the value that was varied."""


class Probe(TypedDict):
    """The team's win rate at one value."""
    value: "Any"
    """The value."""
    seed: "int"
    """The first battle's seed."""
    battles: "int"
    """How many were played."""
    rate: "float"
    """The team's share of wins, from 0 to 1."""
    low: "float"
    """The lower end of the true rate's 95% interval."""
    high: "float"
    """The upper end."""


class Comparison(TypedDict):
    """What an edit does to a fight."""
    encounters: "list[str]"
    """The id of each encounter."""
    seed: "int"
    """The first battle's seed."""
    battles: "int"
    """How many battles each version played."""
    changed: "int"
    """Those that had another winner after the edit."""
    changed_seed: NotRequired["int | None"]
    """The lowest seed among them, to watch in both versions."""
    rows: "list[Change]"
    """Each team's win rate, and then `draw_rate` and `mean_rounds`."""
    played_before: NotRequired["Played"]
    """The first version."""
    played: NotRequired["Played"]
    """The second."""


class Change(TypedDict):
    """One measure, before and after."""
    measure: "str"
    """`win_rate`, `draw_rate` or `mean_rounds`. Rates go from 0 to 1."""
    team: NotRequired["str | None"]
    """Whose win rate."""
    before: "float"
    """In the first version."""
    after: "float"
    """In the second."""
    difference: "float"
    """The second less the first."""
    low: "float"
    """The lower end of the true difference's 95% interval."""
    high: "float"
    """The upper end."""
    is_significant: "bool"
    """Whether the interval leaves out 0."""


class WinMatrix(TypedDict):
    """How each contender fares against each other."""
    contenders: "list[str]"
    """Their ids, from the strongest."""
    battles: "int"
    """The battles of each pair, half with either listed first and winning the ties."""
    seed: "int"
    """The first battle's seed."""
    win_rates: "list[list[float | None]]"
    """For each contender, its share of wins against each, from 0 to 1. None against itself."""
    standings: "list[Standing]"
    """Each contender against all the others, from the strongest."""
    played: NotRequired["Played"]
    """What was played."""


class Standing(TypedDict):
    """One contender against all the others."""
    contender: "str"
    """Its id."""
    battles: "int"
    """All its battles."""
    wins: "int"
    """Those that it won."""
    draws: "int"
    """Those that nobody won."""
    rate: "float"
    """Its share of wins, from 0 to 1."""
    low: "float"
    """The lower end of the true rate's 95% interval."""
    high: "float"
    """The upper end."""


class TestResults(TypedDict):
    """How a pack's balance tests went."""
    passed: "bool"
    """Whether each of them passed."""
    tests: "list[TestResult]"
    """Each that was played, by id."""


class TestResult(TypedDict):
    """How one of a pack's `tests` went."""
    test: "str"
    """Its id."""
    encounters: "list[str]"
    """The id of each encounter."""
    route: NotRequired["str | None"]
    """The route that they are on, if it plays one."""
    team: "str"
    """The team that the figures are about."""
    seed: "int"
    """The first battle's seed."""
    battles: "int"
    """How many were played."""
    passed: "bool"
    """Whether every expectation was met, by figures that no caveat spoils."""
    expectations: "list[Expectation]"
    """Each thing that it expects."""
    played: NotRequired["Played"]
    """What was played."""


class Expectation(TypedDict):
    """One thing that a test expects, in the units of its key: percents are from 0 to 100."""
    measure: "str"
    """Its key, such as `win_rate` or `survival.mage`."""
    value: NotRequired["float | None"]
    """What came out; none when it could not be measured, as for the HP of a team that never wins."""
    min: NotRequired["float | None"]
    """The least that passes."""
    max: NotRequired["float | None"]
    """The most that passes."""
    passed: "bool"
    """Whether the value lies within those."""
    is_close: "bool"
    """For a rate, whether a bound lies within its 95% interval, so that other seeds might judge otherwise."""


class TestTuning(TypedDict):
    """What a search for values that pass the balance tests found."""
    outcome: "TuningOutcome"
    """How it ended: `found`, `out_of_reach` or `interrupted`."""
    values: NotRequired["dict[str, Any] | None"]
    """By path, the values with which the tests pass, if there are any."""
    message: "str"
    """The same in sentences."""
    changes: "list[ValueChange]"
    """Each value that was varied, as it was and as it is in the answer, or else in the nearest miss."""
    conflicts: "list[str]"
    """Goals that no values meet together, though some meet any fewer. Each is `TEST.MEASURE`."""
    tried: "int"
    """How many sets of values were played."""
    tests: "TestResults"
    """The tests, with those values."""


class ValueChange(TypedDict):
    """One value that was varied."""
    path: "str"
    """Its path."""
    before: "Any"
    """What the pack has, or `null` where it sets none."""
    after: "Any"
    """What it is to be."""


class RouteCommands(TypedDict):
    """One playthrough, to play again."""
    save: "str"
    """The campaign that it begins with, for `load`."""
    stops: "list[list[CampaignCommand]]"
    """For each stop that it comes to, the commands that it gives there."""


class Levels(TypedDict):
    """How each encounter goes at each level."""
    win_rate: "float"
    """The share of wins that counts as fair, from 0 to 1."""
    levels: "list[int]"
    """Those at which every encounter was played."""
    max_level: "int"
    """The highest that was allowed."""
    seed: "int"
    """The first battle's seed, at each level."""
    encounters: "list[LevelRow]"
    """From the easiest to the hardest."""
    played: "Played"
    """What was played, but for the party's level."""


class LevelRow(TypedDict):
    """One encounter."""
    encounter: "str"
    """Its id."""
    level: NotRequired["int | None"]
    """The lowest level at which the party wins that often, if there is one."""
    rates: "list[LevelRate]"
    """Each level that was played, from the lowest."""
    is_unreliable: "bool"
    """Whether a caveat says that its figures cannot be trusted."""


class LevelRate(TypedDict):
    """One encounter at one level."""
    level: "int"
    """The party's."""
    battles: "int"
    """How many were played."""
    rate: "float"
    """The party's share of wins, from 0 to 1."""
    low: "float"
    """The lower end of the true rate's 95% interval."""
    high: "float"
    """The upper end."""


class Worth(TypedDict):
    """What the party's skills, items and equipment add."""
    encounters: "list[str]"
    """The id of each encounter."""
    is_run: "bool"
    """Whether they were fought as one run, and not each by itself."""
    seed: "int"
    """The first battle's seed."""
    battles: "int"
    """How many the party played as it is."""
    win_rate: "Rate2"
    """The share of them that it won."""
    entries: "list[WorthRow]"
    """What it has, from the most worth to the least."""
    offers: "list[WorthRow]"
    """What shops sell and it does not have, in the same order."""
    findings: "list[GameFinding]"
    """The useless and the dominant."""
    played: "Played"
    """What was played."""


class WorthRow(TypedDict):
    """One skill, item or piece, over the encounters in which the party has it."""
    id: "str"
    """Its id."""
    kind: "WorthKind"
    """What it is."""
    worth: "float"
    """The win rate that is lost without it, from -1 to 1."""
    low: "float"
    """The lower end of the true worth's 95% interval."""
    high: "float"
    """The upper end."""
    hp_saved: "float"
    """The share of the party's HP that it saves. A defeat leaves none."""
    uses: NotRequired["float | None"]
    """Of a skill or an item that the party has, its mean uses in a battle."""
    damage_share: NotRequired["float | None"]
    """Of the same, its share of the damage that the party deals."""
    price: NotRequired["int | None"]
    """The lowest in any shop."""
    wearer: NotRequired["str | None"]
    """Of a piece on offer, who tried it on."""


class Players(TypedDict):
    """How a fight goes in the hands of each player."""
    encounters: "list[str]"
    """The id of each encounter."""
    seed: "int"
    """The first battle's seed."""
    players: "list[PlayerRow]"
    """`attack`, `random`, `rules`, `greedy` and the search."""
    tricks: "list[PlayerRow]"
    """For each of the party's skills, a player who uses it whenever it can, from the best to the worst."""
    reward_for_thought: "float"
    """The win rate of the best of the last three players, less that of the best of the first two."""
    findings: "list[GameFinding]"
    """Whether attacking or one trick is enough."""
    played: "Played"
    """What was played, but for who played the party."""


class PlayerRow(TypedDict):
    """One way to play the party."""
    player: "AiPlayer"
    """The AI."""
    skill: NotRequired["str | None"]
    """Of a trick, the skill's id."""
    battles: "int"
    """How many were played."""
    rate: "float"
    """The party's share of wins, from 0 to 1."""
    low: "float"
    """The lower end of the true rate's 95% interval."""
    high: "float"
    """The upper end."""
    mean_rounds: "float"
    """The mean length."""


class Fault(TypedDict):
    """The `error` of a reply."""
    code: "str"
    """A name for the kind of error that never changes."""
    message: "str"
    """The cause, for people."""
    fields: NotRequired["dict[str, Any]"]
    """What the message names, as data. A `reason` is a key, such as `full_hp`."""
    text: NotRequired["str | None"]
    """For a command that was refused, the cause for a player: in the pack's own words, with names in place of ids."""
    diagnostics: NotRequired["list[Diagnostic]"]
    """For content that was refused, each problem with its place."""


Formula: TypeAlias = float | str
"""A number, or arithmetic as text: \"user.atk * 4 - target.def * 2 + 2d6\"."""


Number: TypeAlias = int | str
"""A whole number, or a formula."""


RateInterval: TypeAlias = float | str
"""A percent such as 35 or \"6.25%\", or a formula that gives one."""


Occasion: TypeAlias = Literal['battle_start'] | Literal['turn_start'] | Literal['turn_end'] | Literal['hit_dealt'] | Literal['hit_taken'] | Literal['downed_other'] | Literal['downed'] | Literal['hp_below'] | Literal['round_start'] | Literal['round_end'] | Literal['between_turns'] | Literal['battle_end'] | Literal['leaving'] | Literal['revived'] | Literal['moved'] | Literal['collision'] | Literal['step'] | Literal['choosing'] | Literal['chosen'] | Literal['swapping'] | Literal['paying'] | Literal['priority'] | Literal['speed'] | Literal['skill_used'] | Literal['targeting'] | Literal['targeted'] | Literal['hit_roll'] | Literal['evade_roll'] | Literal['missed'] | Literal['dodged'] | Literal['attack'] | Literal['foe_attack'] | Literal['foe_defense'] | Literal['defense'] | Literal['effectiveness_dealt'] | Literal['effectiveness_taken'] | Literal['critical_roll'] | Literal['foe_critical_roll'] | Literal['critical_hit'] | Literal['damage_dealt'] | Literal['damage_taken'] | Literal['healing_given'] | Literal['healing_taken'] | Literal['hp_changed'] | Literal['status_roll'] | Literal['resist_roll'] | Literal['status_given'] | Literal['status_gained'] | Literal['status_lost'] | Literal['expired'] | Literal['resource_changed']
"""A moment of a battle, as one party to it sees it. \"It\" is the actor that it happens to."""


Watched: TypeAlias = Literal['self'] | Literal['ally'] | Literal['team'] | Literal['enemy'] | Literal['other'] | Literal['anyone'] | Literal['source']
"""Whose moments a trigger answers."""


Percent: TypeAlias = int | str
"""A whole percent: 35, or \"35%\"."""


Recipient: TypeAlias = Literal['target'] | Literal['self'] | Literal['allies'] | Literal['enemies'] | Literal['all_others'] | Literal['everyone'] | Literal['other'] | Literal['subject'] | Literal['source'] | Literal['bearer']
"""Who receives something."""


EffectKind: TypeAlias = Literal['physical'] | Literal['magical'] | Literal['heal'] | Literal['buff'] | Literal['debuff'] | Literal['custom'] | Literal['revive'] | Literal['shield'] | Literal['cleanse'] | Literal['resource'] | Literal['restore_pp'] | Literal['summon'] | Literal['guard'] | Literal['cover'] | Literal['taunt'] | Literal['escape'] | Literal['delay'] | Literal['haste'] | Literal['extra_turn'] | Literal['spend_turn'] | Literal['swap'] | Literal['set_clock'] | Literal['push'] | Literal['exchange'] | Literal['terrain'] | Literal['convert'] | Literal['capture'] | Literal['transform'] | Literal['down'] | Literal['use_skill'] | Literal['force'] | Literal['cooldown'] | Literal['item'] | Literal['extra_action'] | Literal['enter'] | Literal['set_variable'] | Literal['end_battle'] | Literal['win'] | Literal['change'] | Literal['cancel'] | Literal['redirect']
"""The kinds of effect."""


Lifetime: TypeAlias = int | str | Literal['battle']
"""A whole number, a formula, or \"battle\"."""


Audience: TypeAlias = Literal['self'] | Literal['other'] | Literal['allies'] | Literal['enemies'] | Literal['all_others'] | Literal['everyone'] | Literal['subject'] | Literal['source'] | Literal['bearer']
"""Whom a trigger's effects reach."""


Doer: TypeAlias = Literal['self'] | Literal['source']
"""Who does what a status's trigger does."""


Limit: TypeAlias = int | Literal['unlimited']


Rounding: TypeAlias = Literal['nearest'] | Literal['down']
"""How a fraction of damage is treated."""


ScheduleKind: TypeAlias = Literal['rounds'] | Literal['phases'] | Literal['charge_time'] | Literal['clock'] | Literal['declared']
"""The kinds of schedule."""


Ties: TypeAlias = Literal['id'] | Literal['random']
"""How turns that would come at the same moment are ordered."""


LostTarget: TypeAlias = Literal['random'] | Literal['first'] | Literal['fail']
"""What becomes of a chosen skill whose target is gone."""


HeldBy: TypeAlias = Literal['actor'] | Literal['team'] | Literal['field']
"""Who holds a status."""


Countdown: TypeAlias = Literal['turns'] | Literal['rounds'] | Literal['turn_starts'] | Literal['source_turns']
"""What a status's duration counts."""


Stacking: TypeAlias = Literal['refresh'] | Literal['ignore'] | Literal['stack'] | Literal['extend'] | Literal['longest'] | Literal['independent']
"""What applying a status does when the recipient already has it."""


TargetMode: TypeAlias = Literal['single'] | Literal['self'] | Literal['all_allies'] | Literal['all_enemies'] | Literal['all_others'] | Literal['everyone']
"""How many of its valid targets a skill reaches."""


Side: TypeAlias = Literal['enemy'] | Literal['ally'] | Literal['any']
"""Whose actors a skill may aim at."""


TargetState: TypeAlias = Literal['standing'] | Literal['downed'] | Literal['any']
"""The condition that a skill's targets must be in."""


Point: TypeAlias = list[float]
"""A position: [x, y]."""


Policy: TypeAlias = Literal['self'] | Literal['lowest_hp_ally'] | Literal['random_ally'] | Literal['lowest_hp_enemy'] | Literal['highest_threat_enemy'] | Literal['random_enemy']
"""How a rule picks among its skill's valid targets. Ties go by id."""


Stage: TypeAlias = Literal['selection'] | Literal['targeting'] | Literal['execution']
"""A stage of an AI's turn."""


Destination: TypeAlias = Literal['average'] | Literal['first'] | Literal['furthest'] | Literal['nearest'] | Literal['nearest_to_center']
"""Which of several points an actor moves relative to. Ties go to the earliest."""


Motion: TypeAlias = Literal['towards'] | Literal['away'] | Literal['to_distance'] | Literal['towards_up_to_distance'] | Literal['away_up_to_distance'] | Literal['within_distance_range'] | Literal['in_range']
"""How an actor moves relative to its destination."""


TeamControl: TypeAlias = Literal['ai'] | Literal['player']
"""Who decides for a team."""


Facing: TypeAlias = Literal['north'] | Literal['east'] | Literal['south'] | Literal['west']
"""The way that an actor looks. North is up on a map."""


LootMode: TypeAlias = Literal['pick_one'] | Literal['roll_each']
"""How a loot table chooses."""


XpShare: TypeAlias = Literal['each'] | Literal['split']
"""How experience is shared."""


AiPlayer: TypeAlias = str
"""An AI: `rules`, `attack`, `greedy`, `random`, `search`, or `search:200` with a budget in playouts."""


Duration: TypeAlias = int | Literal['battle']


Until: TypeAlias = Literal['decision'] | Literal['player'] | Literal['round'] | Literal['end']
"""Where the AI stops. It always does when the battle ends."""


SaveSubject: TypeAlias = Literal['game'] | Literal['replay'] | Literal['patrols']
"""What a save is of."""


StopKind: TypeAlias = Literal['fight'] | Literal['roam'] | Literal['visit'] | Literal['rest'] | Literal['gift'] | Literal['join'] | Literal['end']
"""What happens at a stop."""


FindingKind: TypeAlias = Literal['round_cap'] | Literal['skill_never_used'] | Literal['falls_before_acting'] | Literal['loses_turns'] | Literal['passes_turns'] | Literal['tie_by_id'] | Literal['wall'] | Literal['grinding'] | Literal['trivial'] | Literal['short_of_gold'] | Literal['useless'] | Literal['dominant'] | Literal['mashing_wins'] | Literal['one_trick']
"""The sorts of `Finding` and `GameFinding`."""


Tally: TypeAlias = dict[str, Any]
"""The exact counts behind a simulation's figures. Its keys are the lab's own: store it as it is, to merge it later."""


Severity: TypeAlias = Literal['error'] | Literal['warning']
"""Whether a problem stops a pack from loading."""


GoodKind: TypeAlias = Literal['currency'] | Literal['item'] | Literal['equipment']
"""The kinds of thing that a party holds."""


Tone: TypeAlias = Literal['plain'] | Literal['good'] | Literal['bad'] | Literal['notable'] | Literal['faint']
"""What kind of news a `LogSpan` is, for a front end to colour."""


Place: TypeAlias = Literal['standing'] | Literal['downed'] | Literal['benched'] | Literal['captured'] | Literal['left'] | Literal['fled']
"""Where an actor is."""


Decision: TypeAlias = Literal['turn'] | Literal['replacement'] | Literal['activation'] | Literal['time'] | Literal['out_of_turn'] | Literal['camp']
"""What a battle is asking."""


Verdict: TypeAlias = Literal['chosen'] | Literal['charging'] | Literal['condition_failed'] | Literal['unavailable'] | Literal['no_time'] | Literal['no_target']
"""What came of a `Wish`."""


StateHash: TypeAlias = str


TuningOutcome: TypeAlias = Literal['found'] | Literal['jump'] | Literal['out_of_reach'] | Literal['interrupted']
"""How a search for a win rate ended."""


WorthKind: TypeAlias = Literal['skill'] | Literal['item'] | Literal['equipment']
"""What a `WorthRow` is about."""


Modifier: TypeAlias = ModifierTable | str | int
"""A change to one stat. Its kinds apply in this order, whatever order they arrived in. Short forms: `5` is `flat`, and `\"+25%\"` is `add_percent`. Its formulas are kept up to date, and read each stat as it is without any modifier that has a formula."""


Conditions: TypeAlias = ConditionsTable | str
"""Conditions, all of which must hold. \"Below\" is strict, and looks at the standing only. Short form: the `formula`."""


Roll: TypeAlias = RollTable | str | float | list[float]
"""A roll between two numbers, both included. Short forms: `4` for no roll, and `[3, 11]`."""


Application: TypeAlias = ApplicationTable | str
"""A chance to give someone a status. A bare status id means the defaults."""


Range: TypeAlias = RangeTable | float | list[float]
"""How far a skill reaches. Short forms: `5` for a maximum, and `[2, 8]`."""


Blast: TypeAlias = BlastTable | float
"""Who else a skill catches around each target. Short form: the radius."""


Motive: TypeAlias = MotiveTable | str
"""Something that an actor is after. Short form: its name."""


Movement: TypeAlias = MovementTable | float
"""How an actor moves, in an encounter that has positions. Short form: the rate."""


Manoeuvres: TypeAlias = bool | Manoeuvre | list[Manoeuvre]


Member: TypeAlias = MemberTable | str
"""An actor as it enters a battle: one of the pack's, with whatever differs this time. Any key of an actor may be given. A table such as `stats` or `ai` is merged with the actor's; a list such as `skills` replaces it. Without `actor`, the keys describe a new one in full."""


TileMap: TypeAlias = TileMapTable | str
"""Terrain, drawn with one character a tile. Short form: the drawing."""


AiPlayers: TypeAlias = dict[str, AiPlayer]
"""Who plays each team, by its id. A team that is not named follows its rules."""


Between: TypeAlias = BetweenTable | list[float]
"""The values that pass, both ends included. Short form: `[55, 70]`."""


EncounterRef: TypeAlias = str | Encounter
"""One of the pack's encounters, or one put together at run time. As JSON it is an id or a table."""


Command: TypeAlias = UseSkillCommand | UseItemCommand | MoveCommand | ActivateCommand | SwapCommand | CaptureCommand | PassCommand | AutoCommand | ApplyStatusCommand | RemoveStatusCommand | JoinCommand | LeaveCommand | ChangeTeamCommand | TeleportCommand | EnableSkillCommand | RestorePpCommand | SetVariableCommand | AdvanceClockCommand | EndBattleCommand
"""One request to a battle. It names things by id, and has the same shape as JSON: `{\"command\":\"use_skill\",\"actor\":\"hero\",\"skill\":\"firebolt\",\"target\":\"slime\"}`."""


PartyCommand: TypeAlias = ConfigurePartyCommand | AddMemberCommand | RemoveMemberCommand | SetActiveCommand | RenameCommand | RestCommand | TrackPpCommand | GiveCommand | TakeCommand | GiveXpCommand | EquipCommand | UnequipCommand | TeachCommand | ForgetCommand | ChangeStatsCommand | TradeCommand | DefineCommand | UndefineCommand | EvolveCommand | SetFlagCommand | StartBattleCommand
"""One request about the party. It has the same shape as JSON: `{\"command\":\"set_active\",\"actor\":\"cleric\",\"active\":true}`. During a battle only `give`, `take` and `set_flag` are taken."""


BattleEvent: TypeAlias = BattleStartedEvent | RoundStartedEvent | TurnStartedEvent | SkillUsedEvent | DamagedEvent | HealedEvent | MissedEvent | DownedEvent | StatusAppliedEvent | StatusTickedEvent | StatusExpiredEvent | ActionPreventedEvent | PassedEvent | PpDepletedEvent | SwappedEvent | ReplacedEvent | CapturedEvent | CaptureFailedEvent | DodgedEvent | MaxHpChangedEvent | ChargingEvent | OutOfReachEvent | MovedEvent | PushedEvent | JoinedEvent | LeftEvent | TeamChangedEvent | SkillSwitchedEvent | ObjectiveMetEvent | AiRefusedEvent | ChainCutEvent | ItemUsedEvent | TriggeredEvent | EffectFailedEvent | StatusResistedEvent | RevivedEvent | ShieldedEvent | AbsorbedEvent | ResourceChangedEvent | PpRestoredEvent | GuardingEvent | CoveringEvent | CoveredEvent | TauntedEvent | TurnShiftedEvent | ClockAdvancedEvent | ClockSetEvent | AmbushedEvent | FledEvent | HelpCalledEvent | WaitedEvent | CancelledEvent | RedirectedEvent | RolledEvent | StatusReducedEvent | SharedStatusAppliedEvent | SharedStatusExpiredEvent | ItemChangedEvent | CooldownChangedEvent | TransformedEvent | RankChangedEvent | TilesChangedEvent | TurnGrantedEvent | TurnSpentEvent | IntentShownEvent | ChoiceFailedEvent | BattleEndedEvent
"""Something that happened in a battle."""


PartyEvent: TypeAlias = PartyConfiguredEvent | MemberAddedEvent | MemberRemovedEvent | ActiveChangedEvent | RenamedEvent | RestedEvent | PpTrackedEvent | PpRestoredPartyEvent | RewardedEvent | GoodsChangedEvent | XpGainedEvent | LevelGainedEvent | SkillLearnedEvent | SkillOfferedEvent | SkillDeclinedEvent | SkillForgottenEvent | StatChangedEvent | DefinedEvent | UndefinedEvent | EvolvedEvent | EquippedEvent | UnequippedEvent | FlagSetEvent | SpeciesMetEvent | SpeciesCapturedEvent
"""Something that happened to the party. Text fields are ids."""


CampaignCommand: TypeAlias = Command | PartyCommand
"""Anything that a campaign takes. As JSON it is just the command inside."""


CampaignEvent: TypeAlias = BattleEvent | PartyEvent
"""Something that happened in a campaign. As JSON it is just the event inside."""
