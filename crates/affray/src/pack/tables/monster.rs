//! Monsters: their instincts, their patrols, and how encounters scale to the party.

use crate::pack::syntax::table::table;
use crate::pack::{Map, Meta, Percent, Point, TileMap};

/// Declares a table that has the keys of `monster_ai` after its own.
macro_rules! with_monster_ai_keys {
    ($($table:tt)*) => {
        table! {
            $($table)*
            shares MonsterAi {
                /// The chance of an ambush, from 0 to 1. Default: 0.5.
                ambush_chance: Option<f64>,
                /// The chance of casting a spell in a turn in which one is usable. Default: 0.4.
                spell_chance: Option<f64>,
                /// The share of maximum HP below which it may flee. Default: 0.2.
                flee_threshold: Option<f64>,
                /// The chance that it then does. Default: 0.3.
                flee_chance: Option<f64>,
                /// The share of maximum HP below which it may call for help. Default: 0.5.
                help_threshold: Option<f64>,
                /// The chance that it then does. Default: 0.2.
                help_chance: Option<f64>,
                /// Having acted on its turn T, it next acts on its turn T plus this. Default: 0.
                cooldown_turns: Option<i64>,
                /// Whether it wanders outside battle. Default: false.
                patrol_enabled: Option<bool>,
                /// The chance that it takes a step in a tick. Default: 0.1.
                patrol_step_chance: Option<f64>,
                /// How many tiles it strays from its origin, along either axis. Default: 5.
                patrol_radius: Option<i64>,
                /// Whether those who answer its call yield rewards. Default: false.
                reinforcements_reward: Option<bool>,
            }
        }
    };
}

with_monster_ai_keys! {
    /// The odds of every monster's instincts. Chances and thresholds are fractions from 0 to 1.
    pub struct MonsterAi {}
}

with_monster_ai_keys! {
    /// One monster's instincts. Any key of `monster_ai` may be given too, and holds for it alone.
    pub struct Monster {
        /// Without this, its spell, flee and help flags are ignored. Default: false.
        ai_enabled: Option<bool>,
        /// Whether it may strike once before the first turn. Default: false.
        enable_ambush: Option<bool>,
        /// Whether it may flee when badly hurt. Default: false.
        enable_monster_flee: Option<bool>,
        /// Whether it may call for help when hurt. Default: false.
        enable_monster_help: Option<bool>,
        /// Whether it may cast its `spells`. Default: false.
        enable_monster_spells: Option<bool>,
        /// Any of the pack's skills; the first that is usable is cast.
        spells: Vec<String>,
        /// The actors who answer a call for help.
        reinforcements: Vec<String>,
        /// The same as the actor's own `resistances`, which win where both name a type.
        resistances: Map<f64>,
    }
}

table! {
    /// A place that the party walks through between battles.
    pub struct Region {
        /// The name shown to people. Default: the id.
        name: Option<String>,
        /// A longer text for people.
        description: Option<String>,
        /// Free-form data that the engine only hands back.
        meta: Map<Meta>,
        /// Its tiles. Required.
        map: Option<TileMap>,
        /// Who lurks or wanders there, by an id of their own.
        patrols: Map<Patrol>,
    }
}

table! {
    /// One monster on a region's map.
    pub struct Patrol {
        /// The actor that is seen, whose `monster` table says how it wanders. Required.
        actor: Option<String>,
        /// Its origin. Required.
        at: Option<Point>,
        /// The encounter that starts when the party meets it. Required.
        encounter: Option<String>,
    }
}

table! {
    /// Makes the other teams stronger or weaker as the party is above or below what the encounter was made for.
    pub struct Scaling {
        /// The party. Default: the first team that a player controls.
        team: Option<String>,
        /// The party's mean level at which nothing changes. Default: 1.
        level: Option<f64>,
        /// The party's mean gear score at which nothing changes. Default: 0.
        gear_score: Option<f64>,
        /// The percent that each level of difference adds. Default: 10.
        percent_per_level: Option<f64>,
        /// The percent that each point of gear score adds. Default: 1.
        percent_per_gear_score: Option<f64>,
        /// The weakest that they get. Default: 50.
        min: Option<Percent>,
        /// The strongest that they get. Default: 300.
        max: Option<Percent>,
        /// The stats that scale. Default: `max_hp`, `atk` and `matk`.
        stats: Vec<String>,
    }
}
