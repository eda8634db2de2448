//! Weighted targeting: an AI that scores its candidates.

use crate::pack::syntax::table::table;
use crate::pack::{Area, Limit, Map};

table! {
    /// How targets are scored and chosen for skills that take a `single` target.
    pub struct Targeting {
        /// Weights by factor: a built-in one, or one that the game registered.
        weights: Map<f64>,
        /// How many targets are kept, or `"unlimited"`. Default: 1.
        max_targets: Option<Limit>,
        /// Unless 0, a candidate that scores less is dropped. Default: 0.
        threshold: Option<f64>,
        /// Treats allies as enemies and enemies as allies. Always so for a skill aimed at allies.
        swap: Option<bool>,
        /// Never turns on a teammate who attacked it. Default: false.
        loyal: Option<bool>,
        /// Counts allies as candidates too. Default: false.
        neutral: Option<bool>,
        /// Puts those who attacked it first. Default: false.
        vindictive: Option<bool>,
        /// Puts those who attacked an ally first; with `vindictive`, neither holds. Default: false.
        selfless: Option<bool>,
        /// With `swap` or `neutral`, counts the actor as a candidate. Default: true for a skill that
        /// may aim at allies.
        allow_self: Option<bool>,
        /// When given, only candidates inside one of these circles count.
        areas: Vec<Area>,
        /// The ids of the targets, in place of all the above. `slime` also covers `slime#2`.
        fixed: Vec<String>,
    }
}
