//! Kinds of damage.

use crate::pack::syntax::table::table;
use crate::pack::{Map, Meta};

table! {
    /// Which stats a kind of damage reads.
    pub struct DamageType {
        /// The name shown to people. Default: the id.
        name: Option<String>,
        /// A longer text for people.
        description: Option<String>,
        /// Free-form data that the engine only hands back.
        meta: Map<Meta>,
        /// The user's stat that adds to the damage. Default: `atk`.
        attack: Option<String>,
        /// The target's stat that is subtracted. Default: none.
        defense: Option<String>,
        /// The target's stat that takes off a percent. Default: `res_` and the id.
        resistance: Option<String>,
        /// The chart that is matched against the target's `types`.
        chart: Option<String>,
    }
}
