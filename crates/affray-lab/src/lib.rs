//! Plays Affray battles in bulk, to tell whether a fight is fair and what to change if it is not.
//!
//! A [`Scenario`] is what is fought, and a [`Lab`] is how: how many battles, from which seed, by which players.
//!
//! ```
//! use affray::Ruleset;
//! use affray_lab::{Lab, Scenario};
//!
//! let rules = Ruleset::from_toml(r#"
//!     skills.bite = { effect = "physical", power = 4, accuracy = 70 }
//!     actors.rat = { stats = { max_hp = 12 }, skills = ["bite"] }
//!     encounters.feud.teams = [{ id = "attic", members = ["rat"] }, { id = "cellar", members = ["rat"] }]
//! "#)?;
//! let feud = Scenario::new(&rules, ["feud"])?;
//!
//! let figures = Lab::new().battles(10_000).seed(7).simulate(&feud)?;
//! assert_eq!(figures.teams[0].team, "attic");
//! assert!(figures.teams[0].low > 0.5, "biting first is an advantage");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | Question | Method | Result |
//! | --- | --- | --- |
//! | How often does each team win, and why? | [`Lab::simulate`] | [`Figures`] |
//! | How much does a value matter? | [`Lab::sweep`] | [`Sweep`] |
//! | Which value gives a win rate? | [`Lab::tune`] | [`Tuning`] |
//! | What did an edit do? | [`Lab::compare`] | [`Comparison`] |
//! | Who beats whom? | [`Lab::matrix`] | [`Matrix`] |
//! | Do the pack's balance tests pass? | [`Lab::test`] | [`TestResults`] |
//! | Which values make them pass? | [`Lab::tune_to_tests`] | [`TestTuning`] |
//! | How does the whole game go? | [`Lab::playthrough`] | [`Playthrough`] |
//! | At what level is each fight fair? | [`Lab::levels`] | [`Levels`] |
//! | What does each skill, item and piece add? | [`Lab::worth`] | [`Worth`] |
//! | Does a fight reward thought? | [`Lab::players`] | [`Players`] |
//!
//! Each result is plain data with the keys of its JSON, and a [`Report`] for people.
//!
//! The methods' examples use this pack as `rules`, and its encounter as `feud`:
//!
//! ```toml
#![doc = include_str!("../examples/feud.toml")]
//! ```

/// Declares results: plain data that can grow, with the same shape as JSON.
macro_rules! results {
    ($($(#[$meta:meta])* pub $kind:ident $name:ident { $($body:tt)* })*) => {$(
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        #[non_exhaustive]
        $(#[$meta])*
        pub $kind $name { $($body)* }
    )*};
}

mod balance;
mod compare;
mod error;
mod findings;
mod lab;
mod levels;
mod matrix;
mod numbers;
mod played;
mod players;
mod playthrough;
mod report;
mod runner;
mod scenario;
mod simulate;
mod stats;
mod sweep;
mod tune;
mod worth;

pub use balance::{Expectation, TestResult, TestResults};
pub use compare::{Change, Comparison};
pub use error::LabError;
pub use findings::{Finding, FindingKind, GameFinding};
pub use lab::{Lab, MAX_THREADS};
pub use levels::{Ladder, LevelRate, LevelRow, Levels};
pub use matrix::{Contenders, Matrix, Standing};
pub use played::caveats::Caveat;
pub use played::names::Names;
pub use played::{Fight, Played};
pub use players::{PlayerRow, Players};
pub use playthrough::{Playthrough, RouteTally, StopKind, StopRow};
pub use report::{Origin, Report, Table, is_report};
pub use runner::watch::Progress;
pub use scenario::Scenario;
pub use scenario::lineup::Lineup;
pub use scenario::variable::Variable;
pub use simulate::figures::{Figures, Length, NotableSeeds};
pub use simulate::rows::{ActorRow, SkillRow, StageRow, StatusRow, TeamRow};
pub use simulate::tally::Tally;
pub use stats::distribution::Distribution;
pub use stats::rate::Rate;
pub use sweep::{Sweep, SweepRow};
pub use tune::{Goal, Probe, TestTuning, Tuning, TuningOutcome, ValueChange};
pub use worth::{Worth, WorthKind, WorthRow};

/// For Affray's own crates, which depend on this one by exact version. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::lab::{defer_fingerprint, leave_threads, refuse_endless};
    pub use crate::report::command_line::command_line;
    pub use crate::runner::campaign::{CampaignRunner, Fought};
    pub use crate::scenario::scenario_with;
}
