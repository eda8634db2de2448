//! Content that a game makes while it runs.

use crate::pack::syntax::table::table;
use crate::pack::{Ability, Equipment, Map, Skill, Status};

table! {
    /// Entries that are added to a pack at run time, such as a rolled sword. Each is written as in the pack.
    pub struct Definitions {
        /// Things that actors wear and wield.
        equipment: Map<Equipment>,
        /// Things that a team carries and uses up.
        items: Map<Skill>,
        /// Skills.
        skills: Map<Skill>,
        /// Statuses.
        statuses: Map<Status>,
        /// Named passives.
        abilities: Map<Ability>,
    }
}
