//! Content as it is written: the tables of a pack, and how files become them.
//!
//! Nothing here is checked beyond its shape, and nothing here knows about battles. Compile a pack
//! into a [`Ruleset`](crate::Ruleset) to check and use it.
//!
//! Every table has a setter for each key, so a pack can also be written in Rust:
//!
//! ```
//! use affray::Ruleset;
//! use affray::pack::{Actor, EffectKind, Pack, Skill};
//!
//! let bite = Skill::new().effect(EffectKind::Physical).power(4).accuracy(90);
//! let rat = Actor::new().stats([("max_hp", 12), ("atk", 3)]).skills(["bite"]);
//! let rules = Ruleset::new(Pack::new().skills([("bite", bite)]).actors([("rat", rat)]))?;
//! # Ok::<(), affray::PackError>(())
//! ```

mod actor;
mod ai;
pub(crate) mod ai_player;
mod balance;
mod chart;
mod damage_type;
mod diagnostic;
mod encounter;
pub(crate) mod hints;
pub(crate) mod load;
mod monster;
mod movement;
mod party;
pub(crate) mod path;
pub(crate) mod rewards;
#[cfg(feature = "schema")]
mod schema;
mod settings;
mod shorthand;
mod skill;
mod space;
mod stats;
mod status;
pub(crate) mod table;
mod targeting;
mod trigger;
mod values;

pub use actor::{Actor, Resource};
pub use ai::{Ai, Conditions, Motive, Policy, Rule, Stage};
pub use balance::{BalanceTest, Between};
pub use chart::Chart;
pub use damage_type::DamageType;
pub use diagnostic::{Diagnostic, Location, PackError, Severity};
pub(crate) use diagnostic::{Problem, Problems};
pub use encounter::{Control, Encounter, Member, Objective, Team};
pub(crate) use hints::{closest, did_you_mean, one_of};
#[cfg(feature = "sheets")]
pub use load::SheetFormat;
pub use load::Source;
pub(crate) use load::{DecodeError, Embedded, Tagged, decode_json};
pub use monster::{Monster, MonsterAi, Patrol, Region, Scaling};
pub use movement::{Destination, Manoeuvre, Manoeuvres, Motion, Movement};
pub use party::{Curve, Evolution, Party, XpShare};
pub(crate) use rewards::GoodKind;
pub use rewards::{Currency, Goods, Loot, LootDrop, LootMode, Rewards};
#[cfg(feature = "schema")]
pub use schema::schema;
pub use settings::{Rounding, Schedule, ScheduleKind, Settings};
pub use skill::{
    Application, DamagePart, Effect, EffectKind, Recipient, Side, Skill, TargetMode, TargetState,
};
pub use space::{Area, Blast, Bounds, Point, Range, Roll, Tile, TileMap};
pub use stats::{Equipment, Modifier, Stat};
pub use status::{Stacking, Status};
pub use table::{List, Map};
pub use targeting::Targeting;
pub use trigger::{Audience, Occasion, Trigger};
pub use values::{Duration, Formula, Limit, Percent};

use table::table;

/// Free-form data that the engine only hands back, such as animation ids.
pub type Meta = serde_json::Value;

table! {
    /// A game's content.
    pub struct Pack {
        /// The version of the pack format. Default: 1.
        format: Option<i64>,
        /// The title shown to people.
        name: Option<String>,
        /// What the pack is about.
        description: Option<String>,
        /// Free-form data that the engine only hands back.
        meta: Map<Meta>,
        /// How every battle of the pack is run.
        rules: Option<Settings>,
        /// Type charts.
        charts: Map<Chart>,
        /// Damage types, besides the built-in `physical` and `magical`.
        damage_types: Map<DamageType>,
        /// Stats that are derived from others, or kept within bounds.
        stats: Map<Stat>,
        /// Statuses.
        statuses: Map<Status>,
        /// Skills.
        skills: Map<Skill>,
        /// Things that a team carries and uses up. Each has the keys of a skill, and may have no effect.
        items: Map<Skill>,
        /// Things that actors wear and wield.
        equipment: Map<Equipment>,
        /// The odds of every monster's instincts.
        monster_ai: Option<MonsterAi>,
        /// Heroes, monsters and whoever else can fight.
        actors: Map<Actor>,
        /// Fights that are ready to start.
        encounters: Map<Encounter>,
        /// Maps on which monsters patrol between battles.
        regions: Map<Region>,
        /// Money, and whatever else a campaign only counts.
        currencies: Map<Currency>,
        /// Loot tables.
        loot: Map<Loot>,
        /// Level curves.
        curves: Map<Curve>,
        /// The party that a campaign starts with.
        party: Option<Party>,
        /// Templates that replace or translate the sentences in which battles are told.
        text: Map<String>,
        /// What its fights should come to, for `affray test`.
        tests: Map<BalanceTest>,
    }
}

pub(crate) fn newer_format(format: i64) -> String {
    let newest = crate::limits::PACK_FORMAT;
    format!("format {format} is newer than this version of Affray reads ({newest}); upgrade Affray")
}
