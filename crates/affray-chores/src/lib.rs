//! The household behind Affray's chore game: its heroes, beasts, quests, temples, hospital and shop, kept in one
//! SQLite file. Its fights are ordinary [`affray`] battles on a clock.
//!
//! It exists to serve `affray serve`, and a game has no need of it. It reads no clock: every call is told the time.
//! Actions come in as JSON, and views go out as JSON.
//!
//! ```
//! use std::time::SystemTime;
//!
//! use affray_chores::{Household, Role, SetUp};
//! use serde_json::json;
//!
//! let (folder, now) = (tempfile::tempdir()?, SystemTime::now());
//! let mut household = Household::open(folder.path().join("household.sqlite"))?;
//! household.set_up(now, &SetUp::new("Home", "Europe/Lisbon", true), &json!({}))?;
//!
//! let start = r#"{"request":"a1","action":"start_fight","hero":1,"target":{"kind":"quest","quest":1}}"#;
//! let done = json!(household.act(now, Role::AnyHero, start)?);
//! assert_eq!(done["fight"]["clock"]["left_ms"], 9 * 60_000);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod acting;
mod action;
mod backups;
mod calendar;
mod check;
mod editing;
mod error;
mod export;
mod fight;
mod file;
mod hospital;
mod house;
mod household;
mod ledger;
mod limits;
mod merging;
mod migration;
mod model;
mod replacing;
mod rewards;
mod rooms;
mod set_up;
mod store;
mod views;

pub use acting::Done;
pub use action::Role;
pub use error::Error;
pub use household::Household;
pub use replacing::{HeroNames, Replacement};
pub use set_up::SetUp;
pub use views::LedgerQuery;
