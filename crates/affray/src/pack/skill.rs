//! Skills, and the effects that they are made of.

use super::shorthand::{self, id_stands_for};
use super::table::{table, words};
use super::{Blast, Duration, Limit, Map, Meta, Percent, Range, Roll, Targeting};

/// Declares a table that has the keys of an effect after its own.
macro_rules! with_effect_keys {
    ($($table:tt)*) => {
        table! {
            $($table)*
            shares Effect {
                /// What is done to each target.
                effect: Option<EffectKind>,
                /// Added to the user's attack, or to `matk` for a heal. Default: 0.
                power: Option<i64>,
                /// The damage type. Default: the built-in one that is named like the effect.
                damage_type: Option<String>,
                /// A roll that is added to the power. Default: the user's `damage`.
                #[serde(deserialize_with = "shorthand::one")]
                damage: Option<Roll>,
                /// Several types of damage in one hit. Default: the user's `parts`.
                parts: Vec<DamagePart>,
                /// How far a hit pushes its target away. Default: the user's `recoil`.
                #[serde(deserialize_with = "shorthand::one")]
                recoil: Option<Roll>,
                /// For a `custom` effect, the name that the game registered it under.
                handler: Option<String>,
                /// How far the amount may stray either way, in percent. Default: 0.
                variance: Option<Percent>,
                /// The chance of a critical hit, before the user's `crit`. Default: 0.
                crit_chance: Option<Percent>,
                /// A critical hit's size in percent, before the user's `critdmg`. Default: 200.
                crit_multiplier: Option<Percent>,
                /// Statuses that are rolled for each target hit, in this order.
                #[serde(deserialize_with = "shorthand::list")]
                applies: Vec<Application>,
            }
        }
    };
}

with_effect_keys! {
    /// One thing that a skill does to each target it hits.
    pub struct Effect {}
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
        /// The long form: several effects, done in this order.
        effects: Vec<Effect>,
        /// How many of the valid targets it reaches. Default: `single`.
        target: Option<TargetMode>,
        /// Whose actors it may aim at. Default: by its first effect.
        side: Option<Side>,
        /// Whether it aims at the standing or the downed. Default: by its first effect.
        state: Option<TargetState>,
        /// The chance to hit each target, before `acc` and `eva`. Default: 100.
        accuracy: Option<Percent>,
        /// Whether the target's `eva` counts. Default: true, but false for heals and buffs.
        evadable: Option<bool>,
        /// How many of the user's next turns it is blocked for. Default: 0.
        cooldown: Option<i64>,
        /// How many uses it holds. Default: 0, which is unlimited.
        max_pp: Option<i64>,
        /// The resources that one use spends.
        cost: Map<i64>,
        /// Whether it skips the rolls to hit and to dodge. Default: false.
        always_hit: Option<bool>,
        /// How far it reaches. Default: the user's `range`.
        #[serde(deserialize_with = "shorthand::one")]
        range: Option<Range>,
        /// Who else it catches around each target.
        #[serde(deserialize_with = "shorthand::one")]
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
    pub struct Application {
        /// The status. Required.
        status: Option<String>,
        /// The chance that it lands. Default: 100.
        chance: Option<Percent>,
        /// Who gets it. Default: `target`.
        to: Option<Recipient>,
        /// Replaces the status's own duration.
        duration: Option<Duration>,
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
        #[serde(deserialize_with = "shorthand::one")]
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
    }
}
