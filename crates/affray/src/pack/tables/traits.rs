//! What any holder can have, and the holders that actors carry: abilities and equipment.

use crate::pack::syntax::table::table;
use crate::pack::{List, Map, Meta, Skill};

/// Declares a table that has the keys of a holder after its own.
macro_rules! with_trait_keys {
    ($($table:tt)*) => {
        table! {
            $($table)*
            shares Traits {
                /// What it does to the stats of each actor that it covers.
                modifiers: Map<$crate::pack::Modifier>,
                /// Statuses, by id or by tag, that they cannot get.
                immune_to: Vec<String>,
                /// What it does by itself.
                triggers: Vec<$crate::pack::Trigger>,
                /// Pools that come with it, by name.
                resources: Map<$crate::pack::Resource>,
                /// Statuses that it gives whoever it covers, as they take the field.
                starts_with: Vec<$crate::pack::Application>,
                /// Statuses that it has each actor whom it covers spread around itself.
                auras: Vec<$crate::pack::Aura>,
            }
        }
    };
}
pub(crate) use with_trait_keys;

with_trait_keys! {
    /// What every team, or every battle's field, holds.
    pub struct Traits {}
}

/// Declares a table that has the keys of an ability after its own.
macro_rules! with_ability_keys {
    ($(#[$meta:meta])* pub struct $name:ident { $($own:tt)* }) => {
        with_trait_keys! {
            $(#[$meta])*
            pub struct $name {
                /// The name shown to people. Default: the id.
                name: Option<String>,
                /// A longer text for people.
                description: Option<String>,
                /// Free-form data that the engine only hands back.
                meta: Map<Meta>,
                $($own)*
                /// Words by which a formula can ask for it, as in `has(sword)`.
                tags: Vec<String>,
                /// Skills that its holder knows.
                skills: Vec<String>,
                /// Keys that take the place of a skill's own in its holder's hands, by the skill's id or tag.
                changes: Map<Skill>,
            }
        }
    };
}

with_ability_keys! {
    /// A named passive that any number of actors can have.
    pub struct Ability {}
}

with_ability_keys! {
    /// Something that an actor wears or wields for a whole battle. Its resources, such as uses, are its own.
    pub struct Equipment {
        /// Where it is worn; an actor has one piece in each place. Default: nowhere in particular.
        slot: Option<String>,
        /// The actors whom a campaign may equip with it. Default: anyone.
        worn_by: List<String>,
        /// How much it counts towards an encounter's `scaling`. Default: 0.
        gear_score: Option<i64>,
        /// Abilities that its wearer has.
        abilities: Vec<String>,
    }
}
