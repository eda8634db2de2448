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

pub(crate) mod diagnostic;
pub(crate) mod load;
#[cfg(any(feature = "schema", feature = "sheets"))]
mod schema;
#[cfg(feature = "sheets")]
mod sheets;
pub(crate) mod syntax;
pub(crate) mod tables;

pub(crate) use diagnostic::hints::{closest, did_you_mean, one_of};
pub(crate) use diagnostic::path::{At, Path};
pub use diagnostic::{Diagnostic, Location, PackError, Severity};
pub(crate) use diagnostic::{Problem, Problems};
pub use load::Source;
pub(crate) use load::{DecodeError, Embedded, Tagged};
#[cfg(any(feature = "schema", feature = "sheets"))]
pub use schema::schema;
#[cfg(feature = "sheets")]
pub use sheets::SheetFormat;
pub use syntax::table::{List, Map};
pub use syntax::values::{Duration, Formula, Lifetime, Limit, Number, Percent, Rate};
pub use tables::actor::{Actor, Resource};
pub use tables::ai::{Ai, Conditions, Motive, Policy, Rule, Stage};
pub use tables::balance::{BalanceTest, Between};
pub use tables::caveat::Caveat;
pub use tables::chart::Chart;
pub use tables::damage_type::DamageType;
pub use tables::definitions::Definitions;
pub(crate) use tables::encounter::stem_of;
pub use tables::encounter::{Control, Encounter, Member, Objective, Team};
pub use tables::formula::NamedFormula;
pub use tables::monster::{Monster, MonsterAi, Patrol, Region, Scaling};
pub use tables::movement::{Destination, Manoeuvre, Manoeuvres, Motion, Movement};
pub use tables::party::{Curve, Evolution, Party, XpShare};
pub use tables::points::Occasion;
pub(crate) use tables::points::{Has, Role, Timing};
pub use tables::renamed::Renamed;
pub(crate) use tables::rewards::GoodKind;
pub use tables::rewards::{Currency, Goods, Loot, LootDrop, LootMode, Rewards};
pub use tables::route::{Route, RoutePlace, Stop};
pub use tables::settings::{LostTarget, Rounding, Schedule, ScheduleKind, Settings, Ties};
pub use tables::skill::{
    Application, DamagePart, Effect, EffectKind, Recipient, Side, Skill, TargetMode, TargetState,
};
pub use tables::space::{Area, Aura, Blast, Bounds, Facing, Point, Range, Roll, Tile, TileMap};
pub use tables::stats::{Modifier, Stat};
pub use tables::status::{Countdown, HeldBy, Stacking, Status};
pub use tables::targeting::Targeting;
pub use tables::traits::{Ability, Equipment, Traits};
pub use tables::trigger::{Audience, Doer, Trigger, Watched};

use syntax::table::table;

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
        /// Named passives that actors and equipment can share.
        abilities: Map<Ability>,
        /// Lists of numbers that formulas look up, as in `bonus(level)`. The first is number 1.
        tables: Map<Vec<f64>>,
        /// Formulas that others call by name.
        formulas: Map<NamedFormula>,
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
        /// Where routes lead: random encounters, shops and inns.
        places: Map<RoutePlace>,
        /// Ways through the game, for `affray playthrough`.
        routes: Map<Route>,
        /// Templates that replace or translate the sentences in which battles are told.
        text: Map<String>,
        /// The language of its `text`, such as `pl` or `pt-PT`, which says how plurals are formed. Default: `en`.
        language: Option<String>,
        /// The names of resources for people, by resource. Default: the id.
        resource_names: Map<String>,
        /// Ids that have changed, so that older saves open.
        renamed: Option<Renamed>,
        /// What its fights should come to, for `affray test`.
        tests: Map<BalanceTest>,
        /// What it is known to leave out.
        caveats: Map<Caveat>,
    }
}

pub(crate) fn newer_format(format: i64) -> String {
    let newest = crate::limits::PACK_FORMAT;
    format!("format {format} is newer than this version of Affray reads ({newest}); upgrade Affray")
}
