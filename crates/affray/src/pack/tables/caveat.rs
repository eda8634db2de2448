//! Caveats: where a pack is known to fall short of the game that it stands for.

use crate::pack::syntax::table::table;

table! {
    /// Something that the pack leaves out or guesses. The lab says so with each result that it touches.
    pub struct Caveat {
        /// What is missing, and where. Required.
        message: Option<String>,
        /// The ids of the skills, items, actors and encounters that it is about. Default: it is about every fight.
        touches: Vec<String>,
        /// Whether the figures of such a fight cannot be trusted. Default: false.
        spoils: Option<bool>,
    }
}
