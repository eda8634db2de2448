//! Statuses: what lingers on an actor for some turns.

use crate::pack::syntax::table::{table, words};
use crate::pack::{Duration, Formula, Map, Meta, Modifier, Trigger};

table! {
    /// Something that lingers on an actor, such as poison or a blessing.
    pub struct Status {
        /// The name shown to people. Default: the id.
        name: Option<String>,
        /// A longer text for people.
        description: Option<String>,
        /// Free-form data that the engine only hands back.
        meta: Map<Meta>,
        /// How many of its bearer's turns it touches, or `"battle"`. Required.
        duration: Option<Duration>,
        /// HP added at the start of each of the bearer's turns; negative to hurt. A number counts
        /// once for each stack and point of strength; a formula reads `status.stacks` and `status.strength` itself.
        tick_hp: Option<Formula>,
        /// What it does to the bearer's stats.
        modifiers: Map<Modifier>,
        /// Whether the bearer loses its turns.
        prevents_action: Option<bool>,
        /// Whether it outlasts the bench, an escape and the battle. Default: false.
        persistent: Option<bool>,
        /// What applying it again does. Default: `refresh`.
        stacking: Option<Stacking>,
        /// With `stacking = "stack"`, the most stacks. Default: 99.
        max_stacks: Option<i64>,
        /// Words such as `ailment`, by which cleansing and immunity can name several statuses.
        tags: Vec<String>,
        /// Statuses, by id or by tag, that its bearer cannot get.
        immune_to: Vec<String>,
        /// What it does by itself.
        triggers: Vec<Trigger>,
    }
}

words! {
    /// What applying a status does when the recipient already has it.
    #[derive(Default)]
    pub enum Stacking {
        /// Its remaining turns are reset, even to fewer.
        #[default]
        Refresh,
        /// Nothing.
        Ignore,
        /// It gains a stack, and its remaining turns are reset. Ticks and modifiers count once a stack.
        Stack,
    }
}
