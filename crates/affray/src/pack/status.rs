//! Statuses: what lingers on an actor for some turns.

use super::table::{table, words};
use super::{Duration, Map, Meta};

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
        /// HP added at the start of each of the bearer's turns; negative to hurt.
        tick_hp: Option<i64>,
        /// What it adds to the bearer's stats.
        modifiers: Map<i64>,
        /// Whether the bearer loses its turns.
        prevents_action: Option<bool>,
        /// What applying it again does. Default: `refresh`.
        stacking: Option<Stacking>,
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
    }
}
