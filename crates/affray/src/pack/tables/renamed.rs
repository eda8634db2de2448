//! Ids that a pack has changed since saves were made with it.

use crate::pack::Map;
use crate::pack::syntax::table::table;

table! {
    /// The `[renamed]` table: in each section, the new id by the old one. A save that has an old id opens with the new.
    pub struct Renamed {
        /// Of `actors`. A party's member keeps its own id.
        actors: Map<String>,
        /// Of `skills`.
        skills: Map<String>,
        /// Of `items`.
        items: Map<String>,
        /// Of `equipment`.
        equipment: Map<String>,
        /// Of `abilities`.
        abilities: Map<String>,
        /// Of `statuses`.
        statuses: Map<String>,
        /// Of `currencies`.
        currencies: Map<String>,
        /// Of `regions`.
        regions: Map<String>,
        /// Of stats.
        stats: Map<String>,
        /// Of resources.
        resources: Map<String>,
    }
}
