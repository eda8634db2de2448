//! A deterministic, data-driven battle engine for turn-based games.
//!
//! Content is written in a [`pack`] and compiled to a shared [`Ruleset`]. A [`Battle`] takes
//! [`Command`]s and reports [`Event`]s; the same pack, seed and commands give the same battle on every
//! machine. A game's own rules come in through [`extension`].
//!
//! ```
//! use affray::{Battle, Ruleset};
//!
//! let rules = Ruleset::from_toml(r#"
//!     skills.bite = { effect = "physical", power = 4, variance = 25 }
//!     actors.rat = { stats.max_hp = 12, skills = ["bite"] }
//!     encounters.brawl.teams = [{ id = "left", members = ["rat"] }, { id = "right", members = ["rat"] }]
//! "#)?;
//! let mut events = Vec::new();
//! let mut battle = Battle::start(&rules, "brawl", 7, &mut events)?;
//! battle.play_out(&mut events);
//! for event in &events {
//!     println!("{}", battle.event_json(event));
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Use |
//! | --- | --- |
//! | show a menu and its odds | [`Battle::legal_actions`], [`Battle::forecast`] |
//! | draw the battle, or tell it in sentences | [`View`], [`narration`] |
//! | put a fight together at run time | [`Setup`] |
//! | carry a party from fight to fight | [`campaign`] |
//! | let players who are not trusted play | [`Seat`] |
//! | save, undo and record | [`Save`], [`replay`] |
//! | let a novice or an expert play | [`ai`] |
//!
//! Most examples here play this pack, `examples/cellar.toml`:
//!
#![doc = concat!("```toml\n", include_str!("../examples/cellar.toml"), "```")]

pub mod ai;
mod battle;
mod budget;
pub mod campaign;
mod canonical;
mod commands;
pub mod extension;
mod gather;
mod json_text;
mod json_weight;
mod keys;
pub mod limits;
pub mod narration;
pub mod pack;
mod refusals;
pub mod replay;
mod ruleset;
mod save;
mod schema;
mod text;

pub use battle::{
    ActiveStatus, ActorId, ActorKey, ActorView, AuraView, Battle, CaptureOption, Cause, ComingTurn,
    Command, CommandError, Decision, EncounterRef, Event, EventKind, Explanation, FactorValue,
    FinalHp, Forecast, ItemOption, KnownSkill, LegalActions, Outcome, PastRound, Place, Reach,
    ResourceView, ScoredCandidate, Seat, SeatView, Setup, SetupError, ShownIntent, Sink,
    SkillOption, SkillUse, Spread, StatusChance, TargetForecast, TeamId, TeamKey, TeamView,
    Terrain, TileView, Verdict, View, Wish, Zone,
};
pub use pack::PackError;
pub use ruleset::{AbilityId, Bearer, Entry, EquipmentId, Ruleset, SkillId, StatusId};
pub use save::{Save, SaveError, SaveKind, StateHash};
pub use text::printable;

/// For Affray's own crates, which depend on this one by exact version. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::budget::Budget;
    pub use crate::campaign::playtest::{Deployment, PlayerDice, Playtest};
    pub use crate::campaign::starting::{listed_party, starting_party};
    pub use crate::gather::{Gather, SharedSort};
    pub use crate::json_text::{JsonList, JsonText};
    pub use crate::json_weight::{Position, Weight, holds_at_most, weighs_at_most};
    pub use crate::pack::diagnostic::hints::one_of;
    pub use crate::pack::load::decode_tagged;
    pub use crate::pack::load::drive::Drive;
    #[cfg(feature = "toml")]
    pub use crate::pack::load::numbers::{WrittenNumber, written_numbers};
    pub use crate::pack::load::own_files::is_lab_result;
    #[cfg(feature = "toml")]
    pub use crate::pack::load::rewrite::{Rewritten, rewrite};
    #[cfg(feature = "toml")]
    pub use crate::pack::load::written_value::written_value;
    pub use crate::replay::game::{Game, GameState};
    pub use crate::replay::playback::{Playback, Still, event_in_words, recorded_pack};
    #[cfg(feature = "toml")]
    pub use crate::ruleset::subset::{Checks, PackVersion, Subset};
    pub use crate::ruleset::{Provenance, provenance};
}

#[cfg(doctest)]
#[doc = include_str!(concat!("../", env!("CARGO_PKG_README")))]
struct Readme;
