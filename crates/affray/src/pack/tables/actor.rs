//! Actors: whoever can fight.

use crate::pack::syntax::table::table;
use crate::pack::{List, Map, Meta, Number};

/// Declares a table that has the keys of an actor after its own.
macro_rules! with_actor_keys {
    ($($table:tt)*) => {
        table! {
            $($table)*
            shares Actor {
                /// The name shown to people. Default: the id.
                name: Option<String>,
                /// A longer text for people.
                description: Option<String>,
                /// Free-form data that the engine only hands back.
                meta: Map<Meta>,
                /// Base stats by name. `max_hp` is required; any other that is left out is 0.
                stats: Map<i64>,
                /// The skills it knows.
                skills: List<String>,
                /// Skills that it knows from a level on: the level, by skill.
                learns: Map<i64>,
                /// Skills that it does not know, although it lists or has learned them.
                forgets: List<String>,
                /// Default: 1.
                level: Option<i64>,
                /// What its stats gain: a number for each level above 1, or a formula of `level` for all of it.
                growth: Map<$crate::pack::Formula>,
                /// What is added to its stats for good, as by training. It keeps these when it evolves.
                bonuses: Map<i64>,
                /// What it wears and wields.
                equipment: List<String>,
                /// The pack's abilities that it has.
                abilities: List<String>,
                /// Changes to its own stats, which mostly have a condition or a formula.
                modifiers: Map<$crate::pack::Modifier>,
                /// Statuses that it gets whenever it takes the field.
                starts_with: List<$crate::pack::Application>,
                /// Statuses that it spreads around itself.
                auras: List<$crate::pack::Aura>,
                /// How many of each item it carries, for others to take.
                carries: Map<i64>,
                /// What the damage that it takes is multiplied by, by type: 0.5 resists, and 0 is immune.
                resistances: Map<f64>,
                /// Statuses, by id or by tag, that it cannot get.
                immune_to: List<String>,
                /// What it does by itself.
                triggers: List<$crate::pack::Trigger>,
                /// Its instincts.
                monster: Option<$crate::pack::Monster>,
                /// The name of a picture, for front ends.
                icon: Option<String>,
                /// Its types, for type charts.
                types: List<String>,
                /// Pools such as mana, by name.
                resources: Map<$crate::pack::Resource>,
                /// How easily it is captured. Default: 0, never.
                capture_rate: Option<$crate::pack::Percent>,
                /// How it chooses when the AI plays it.
                ai: Option<$crate::pack::Ai>,
                /// How it chooses once it is `tame`. Default: the first of its skills that it can use.
                tame_ai: Option<$crate::pack::Ai>,
                /// How it moves, in an encounter that has positions.
                movement: Option<$crate::pack::Movement>,
                /// The range of each of its skills that has none. Default: unlimited.
                range: Option<$crate::pack::Range>,
                /// A roll that is added to each of its hits that has no `damage` or `parts`.
                damage: Option<$crate::pack::Roll>,
                /// The typed parts of each of its hits that has no `damage` or `parts`.
                parts: List<$crate::pack::DamagePart>,
                /// How far each of its hits that has no `recoil` pushes the target away.
                recoil: Option<$crate::pack::Roll>,
                /// On a `clock` schedule, the milliseconds from one of its turns to the next.
                interval: Option<$crate::pack::Formula>,
                /// Hooks that the game registered, which watch this actor.
                hooks: List<String>,
                /// What a campaign pays for beating it.
                rewards: Option<$crate::pack::Rewards>,
                /// Its level curve. Default: the party's.
                curve: Option<String>,
                /// What it can become; the first that it qualifies for is taken.
                evolves: List<$crate::pack::Evolution>,
            }
        }
    };
}
pub(crate) use with_actor_keys;

with_actor_keys! {
    /// A hero, a monster or anyone else who can fight.
    pub struct Actor {}
}

table! {
    /// A pool that skills spend, such as mana.
    pub struct Resource {
        /// The most it holds: a number, or a formula of its owner's stats. Required.
        max: Option<Number>,
        /// What it holds when a battle starts, or when its status lands. Default: `max`.
        start: Option<Number>,
        /// Added at the start of each of its owner's turns, or of each round on a team or the field. Default: 0.
        refresh: Option<i64>,
        /// Whether a party's member begins every battle with `start`, and carries nothing over. Default: false.
        resets: Option<bool>,
        /// Whether no event tells of it and no view lists it, as befits a tally. Default: false.
        hidden: Option<bool>,
    }
}
