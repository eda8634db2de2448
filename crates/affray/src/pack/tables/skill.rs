//! Skills, and the effects that they are made of.

use crate::pack::syntax::shorthand::id_stands_for;
use crate::pack::syntax::table::{table, words};
use crate::pack::{
    Blast, Conditions, Formula, Lifetime, Limit, Map, Meta, Modifier, Number, Percent, Range, Rate,
    Resource, Roll, Targeting, Trigger,
};

/// Declares a table that has the keys of an effect after its own.
macro_rules! with_effect_keys {
    ($($table:tt)*) => {
        table! {
            $($table)*
            shares Effect {
                /// What is done to each target.
                effect: Option<$crate::pack::EffectKind>,
                /// Added to the user's attack, or to `matk` for a heal. Default: 0.
                power: Option<$crate::pack::Number>,
                /// The damage type. Default: the built-in one that is named like the effect.
                damage_type: Option<String>,
                /// A roll that is added to the power. Default: the user's `damage`.
                damage: Option<$crate::pack::Roll>,
                /// Several types of damage in one hit. Default: the user's `parts`.
                parts: Vec<$crate::pack::DamagePart>,
                /// How far a hit pushes its target away. Default: the user's `recoil`.
                recoil: Option<$crate::pack::Roll>,
                /// For a `custom` effect, the name that the game registered it under.
                handler: Option<String>,
                /// How much, as a number or a formula; `"25%"` is a share of the target's maximum. For damage it
                /// takes the place of attack, power and defense, and for a heal of `matk` and power.
                amount: Option<$crate::pack::Formula>,
                /// How many times it happens to each target hit: a number, `[min, max]` or a formula. Default: 1.
                hits: Option<$crate::pack::Roll>,
                /// The percent of the HP that damage takes which the user gains. Default: 0.
                drain: Option<Percent>,
                /// For `resource`, which one.
                resource: Option<String>,
                /// For `cleanse`, which statuses, by id or by tag. Default: all.
                statuses: Vec<String>,
                /// For `cleanse`, how many stacks each loses. Default: all.
                stacks: Option<$crate::pack::Number>,
                /// For `cleanse`, `resource` and `item`, whether the user gets what the target loses. Default: false.
                steals: Option<bool>,
                /// For `item`, which one. Default, to take: the first that the target has.
                item: Option<String>,
                /// A skill, by id or by tag, or `event.skill`, `target.last_skill` or `random.TAG`: for `use_skill`, `force`,
                /// `cooldown` and `restore_pp`. A trigger with no `effect` uses it,
                /// so it can miss and must be in range, and its owner must be able to act.
                skill: Option<String>,
                /// For `use_skill` and `force`, a formula: the skill is aimed at whoever it is highest for.
                aim: Option<$crate::pack::Formula>,
                /// For `force`, whether even one who cannot act does. Default: false.
                insists: Option<bool>,
                /// For `set_variable`, its name.
                variable: Option<String>,
                /// For `transform`, an actor, or `target` for the form of the skill's target. Default: the form that it came in.
                into: Option<String>,
                /// For `summon`, the actor who comes.
                summon: Option<String>,
                /// For `summon`, how many come. Default: 1. For `cleanse`, how many go, the latest first. Default: all.
                count: Option<$crate::pack::Number>,
                /// For `summon`, their level. Default: the actor's own.
                level: Option<$crate::pack::Number>,
                /// For `taunt`, how many of the target's turns it lasts. Default: 1.
                turns: Option<$crate::pack::Number>,
                /// For `capture`, what the chance is multiplied by, in percent. Default: 100.
                bonus: Option<$crate::pack::Rate>,
                /// For `terrain`, the character of a tile in `rules.tiles`, or of a built-in one.
                tile: Option<String>,
                /// How far the amount may stray either way, in percent. Default: 0.
                variance: Option<Percent>,
                /// The chance of a critical hit, before the user's `crit`. Default: 0.
                crit_chance: Option<$crate::pack::Rate>,
                /// A critical hit's size in percent, before the user's `critdmg`. Default: 200.
                crit_multiplier: Option<Percent>,
                /// Statuses that are rolled for each target hit, in this order.
                applies: Vec<$crate::pack::Application>,
            }
        }
    };
}

pub(crate) use with_effect_keys;

with_effect_keys! {
    /// One thing that a skill does to each target it hits.
    pub struct Effect {
        /// With any but `target`, it happens once to each of those, after all the targets. Default: `target`.
        to: Option<Recipient>,
        /// With `to = "self"`, whether it happens in its place for each target that is hit. Default: false.
        per_hit: Option<bool>,
        /// Of several that `to` names, it reaches only the one for whom this is highest, afresh for each of its `hits`.
        highest: Option<Formula>,
        /// The same, by the lowest.
        lowest: Option<Formula>,
        /// The chance that it happens. Default: 100, which draws no dice.
        chance: Option<Rate>,
        /// What must hold.
        when: Option<Conditions>,
    }
}

with_effect_keys! {
    /// Something that an actor can do on its turn.
    ///
    /// Give either `effect` or `effects`. Beside `effects`, the other keys of an effect are
    /// defaults for each one listed, and `applies` is rolled once after them all.
    pub struct Skill {
        /// The name shown to people. Default: the id.
        name: Option<String>,
        /// A longer text for people.
        description: Option<String>,
        /// Free-form data that the engine only hands back.
        meta: Map<Meta>,
        /// A template that tells of its use, in place of the pack's `skill_used` or `item_used`.
        text: Option<String>,
        /// The long form: several effects, done in this order.
        effects: Vec<Effect>,
        /// With `effect`, the chance that it happens once the skill has hit. Default: 100.
        chance: Option<Rate>,
        /// How many of the valid targets it reaches. Default: `single`, but `self` to summon, guard or escape.
        target: Option<TargetMode>,
        /// Whose actors it may aim at. Default: by its first effect.
        side: Option<Side>,
        /// Whether it aims at the standing or the downed. Default: by its first effect.
        state: Option<TargetState>,
        /// Whether only the hurt are valid targets. Default: true if its first effect is a heal.
        hurt_only: Option<bool>,
        /// Of several targets, it reaches only so many, each picked at random from them all.
        picks: Option<Number>,
        /// How often the whole of it, from the roll to hit, happens to each target. Default: 1.
        repeats: Option<Number>,
        /// The chance to hit each target, before `acc` and `eva`. Default: 100.
        accuracy: Option<Rate>,
        /// Whether the target's `eva` counts. Default: true, but false when its first effect is meant for allies.
        evadable: Option<bool>,
        /// How many of the user's next turns it is blocked for. Default: 0.
        cooldown: Option<Number>,
        /// How many uses it holds. Default: 0, which is unlimited.
        max_pp: Option<i64>,
        /// The resources that one use spends.
        cost: Map<Number>,
        /// What must hold of its user for it to be usable.
        when: Option<Conditions>,
        /// What must hold of a `target` for it to be valid.
        can_target: Option<Formula>,
        /// Words such as `spell`, by which formulas and effects can name several skills.
        tags: Vec<String>,
        /// Numbers that are rolled once for each use, and read as `roll.NAME`.
        rolls: Map<Formula>,
        /// The same, but rolled afresh for each target.
        target_rolls: Map<Formula>,
        /// What it does to its user's stats while it is being used.
        modifiers: Map<Modifier>,
        /// Triggers that its user has while it is being used.
        triggers: Vec<Trigger>,
        /// Pools of its own, which each actor who knows it has.
        resources: Map<Resource>,
        /// Whether it skips the rolls to hit and to dodge. Default: false.
        always_hit: Option<bool>,
        /// How far it reaches. Default: the user's `range`.
        range: Option<Range>,
        /// Who else it catches around each target.
        blast: Option<Blast>,
        /// Whether, on a map, the user must see its target. Default: true.
        needs_sight: Option<bool>,
        /// What the AI uses it for. Default: whatever it is after.
        motives: Vec<String>,
        /// How the AI aims it. Replaces the user's `ai.targeting`.
        targeting: Option<Targeting>,
        /// Whether it can be used until the host says otherwise. Default: true.
        enabled: Option<bool>,
        /// How much of a turn it takes; above 1, it has to be charged. Default: 1.
        turn_fraction: Option<f64>,
        /// How often it can be used in one turn, or `"unlimited"`. Default: 1.
        uses_per_turn: Option<Limit>,
        /// Whether no other skill may follow it in a turn. Default: false.
        ends_turn: Option<bool>,
        /// Taken off the user's initiative when its AI means to use it; also orders the skills of one turn.
        delay: Option<i64>,
        /// In `declared` rounds, a higher one goes first. Default: 0.
        priority: Option<i64>,
        /// With `charge_time`, the percent of a gauge that must fill between choosing it and using it. Default: 0.
        cast_time: Option<Rate>,
        /// Whether a player may use it while others' turns are awaited. It takes no time. Default: false.
        any_time: Option<bool>,
        /// The charge it has when a battle starts, in turns. Default: 0.
        charge: Option<f64>,
        /// Whether the rest of a turn that is too short for it becomes charge. Default: false.
        partial_charge: Option<bool>,
        /// Whether it only ever gathers charge, and needs no effect. Default: false.
        charge_only: Option<bool>,
        /// With `charge_only`, the skill that gets the charge. Default: itself.
        charges: Option<String>,
        /// Whether charge beyond its `turn_fraction` is kept when it is used. Default: false.
        keep_surplus: Option<bool>,
    }
}

table! {
    /// A chance to give someone a status. A bare status id means the defaults.
    pub struct Application: Shorthand {
        /// The status. Required.
        status: Option<String>,
        /// The chance that it lands. Default: 100.
        chance: Option<Rate>,
        /// Who gets it. Default: `target`.
        to: Option<Recipient>,
        /// Replaces the status's own duration.
        duration: Option<Lifetime>,
        /// Multiplies the status's tick, and its flat and added-percent modifiers. Default: 1.
        strength: Option<Formula>,
        /// How many stacks it adds. Default: 1.
        stacks: Option<Number>,
    }
}

id_stands_for!(Application.status);

table! {
    /// One of several types of damage in a hit. The parts are added up before rounding.
    pub struct DamagePart {
        /// Default: the effect's.
        damage_type: Option<String>,
        /// Added to this type's attack stat. Default: the effect's for the first part, then 0.
        power: Option<i64>,
        /// A roll that is added to the power.
        damage: Option<Roll>,
        /// With `rules.crit_before_defense`, this part's own chance. Default: the effect's.
        crit_chance: Option<Percent>,
        /// With `rules.crit_before_defense`, this part's own multiplier. Default: the effect's.
        crit_multiplier: Option<Percent>,
    }
}

words! {
    /// The kinds of effect.
    pub enum EffectKind {
        /// Damage, by default of the `physical` type.
        Physical,
        /// Damage, by default of the `magical` type.
        Magical,
        /// Restores a hurt ally's HP.
        Heal,
        /// Only applies statuses, aimed at allies.
        Buff,
        /// Only applies statuses, aimed at enemies.
        Debuff,
        /// Whatever the game registered as its `handler`; aimed at enemies unless `side` says otherwise.
        Custom,
        /// Brings a downed ally back with `amount` HP, at least 1. Default: `"25%"`.
        Revive,
        /// Adds `amount` to a shield that takes hits before HP does.
        Shield,
        /// Removes `statuses`.
        Cleanse,
        /// Adds `amount` to a `resource`; aimed at enemies when it is negative.
        Resource,
        /// Gives the target's `skill`, or each, `amount` PP, or takes that many when it is negative. Default: all of it.
        RestorePp,
        /// Brings `count` of the actor `summon` onto the user's team.
        Summon,
        /// Blocks `amount` percent of each hit until the target's next turn. Default: 50.
        Guard,
        /// The user takes the single attacks that are aimed at the target, until the user's next turn.
        Cover,
        /// The target must aim its single attacks at the user for some `turns`.
        Taunt,
        /// The target flees the battle.
        Escape,
        /// The target's next turn comes as if it had `amount` less initiative.
        Delay,
        /// The target's next turn comes as if it had `amount` more initiative.
        Haste,
        /// The target has a further turn as soon as this one is over.
        ExtraTurn,
        /// The target's coming turn is spent: the one that it has left in this round, or a gauge's worth.
        SpendTurn,
        /// The target is swapped out once the turn is over, for whoever its team sends in from the bench.
        Swap,
        /// On a `clock` schedule, the target's next turn comes in `amount` milliseconds. Default: its `interval`.
        SetClock,
        /// The target goes `amount` away from the user, or nearer when that is negative. With no positions, it is ranks in its line.
        Push,
        /// The user and the target trade positions or, as allies with none, ranks.
        Exchange,
        /// The tiles within `amount` of the target become `tile`. Default: only its own.
        Terrain,
        /// The target goes over to the user's team.
        Convert,
        /// Tries to capture the target, with a `bonus`.
        Capture,
        /// The target takes the form of `into` once the action is over, with `amount` percent of its HP. Default: the HP that it has.
        Transform,
        /// Downs the target, whatever its HP.
        Down,
        /// The user uses `skill` on the target, at no cost.
        UseSkill,
        /// The target uses `skill` at once, at no cost.
        Force,
        /// Adds `amount` turns to the cooldown of the target's `skill`, or of each. Default: it is ready again.
        Cooldown,
        /// Gives the target's team `amount` of an `item`, or takes that many when it is negative. Default: 1.
        Item,
        /// The actor whose turn it is chooses and acts once more in it.
        ExtraAction,
        /// Those whom `to` names come onto the field, from the bench or back from flight.
        Enter,
        /// The battle's `variable` becomes `amount`.
        SetVariable,
        /// The battle is a draw once the action is over.
        EndBattle,
        /// The target's team has won once the action is over.
        Win,
        /// Before a point: its amount becomes `amount`. A bare percent is a share of what it was.
        Change,
        /// Before a point: it does not happen.
        Cancel,
        /// Before a point: it happens to this effect's target. With `amount`, only that much of the damage does.
        Redirect,
    }
}

words! {
    /// How many of its valid targets a skill reaches.
    #[derive(Default)]
    pub enum TargetMode {
        /// One, named in the command.
        #[default]
        Single,
        /// The user; written `self`.
        #[serde(rename = "self")]
        User,
        /// Every valid ally, the user included.
        AllAllies,
        /// Every valid enemy.
        AllEnemies,
        /// Every valid target but the user.
        AllOthers,
        /// Everyone, on any team.
        Everyone,
    }
}

words! {
    /// Whose actors a skill may aim at.
    pub enum Side {
        /// Those of other teams.
        Enemy,
        /// Those of the user's team, the user included.
        Ally,
        /// Anyone's.
        Any,
    }
}

words! {
    /// The condition that a skill's targets must be in.
    pub enum TargetState {
        /// On their feet.
        Standing,
        /// Downed, and still on the field.
        Downed,
        /// Either.
        Any,
    }
}

words! {
    /// Who receives something.
    #[derive(Default)]
    pub enum Recipient {
        /// The target that was hit.
        #[default]
        Target,
        /// The user; written `self`.
        #[serde(rename = "self")]
        User,
        /// The user's whole team.
        Allies,
        /// Every enemy of the user's.
        Enemies,
        /// Everyone but the user.
        AllOthers,
        /// Everyone.
        Everyone,
        /// In a trigger, the other party.
        Other,
        /// In a trigger, the one that it happens to.
        Subject,
        /// In a status's trigger, the one who gave the status.
        Source,
        /// In the trigger of an actor's status, the one who has the status.
        Bearer,
    }
}
