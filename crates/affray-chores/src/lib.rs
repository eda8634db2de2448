//! The household behind Affray's chore game: its heroes, beasts, quests, temples, hospital and shop, kept in one
//! SQLite file. Its fights are ordinary [`affray`] battles on a clock.
//!
//! It reads no clock: every call is told the time. Actions come in as JSON, and views go out as JSON.
//!
//! ```
//! use affray_chores::{Giver, Household, Request, SetUp};
//! use serde_json::json;
//!
//! let folder = tempfile::tempdir()?;
//! let now = "2026-03-10T15:00:00Z".parse()?;
//! let mut household = Household::open(folder.path().join("household.sqlite"))?;
//! household.set_up(now, &SetUp::new("Home", "Europe/Lisbon", true), &json!({}))?;
//!
//! let start = r#"{"request":"a1","action":"start_fight","hero":1,"target":{"kind":"quest","quest":1}}"#;
//! let done = json!(household.act(now, Giver::Anyone, &Request::from_json(start)?)?);
//! assert_eq!(done["fight"]["clock"]["left_ms"], 9 * 60_000);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod action;
mod backup;
mod calendar;
mod check;
mod editing;
mod error;
mod fight;
mod hospital;
mod house;
mod ledger;
pub mod limits;
mod model;
mod store;
mod views;

pub use action::{Done, Giver, Request};
pub use backup::{Backup, SetUp};
pub use error::Error;
pub use fight::FightView;
pub use jiff::Timestamp;
pub use views::{HouseholdView, MasterView, TownView};

use std::path::Path;

use rusqlite::Connection;
use serde_json::Value;

use house::House;
use store::Store;

/// One household. Each call is one transaction, and is on disk when it returns.
pub struct Household {
    connection: Connection,
}

impl Household {
    /// Opens its file, making it if it is not there and migrating it if an earlier version wrote it.
    ///
    /// # Errors
    /// When the file cannot be opened, is not a household's, or was written by a later version.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Ok(Self {
            connection: store::open(path.as_ref())?,
        })
    }

    /// Whether [`set_up`](Self::set_up) has been called.
    ///
    /// # Errors
    /// When the file cannot be read.
    pub fn is_set_up(&mut self) -> Result<bool, Error> {
        self.read(|store| Ok(store.value::<Value>(store::SETTINGS)?.is_some()))
    }

    /// Founds the household, together with its first [`access`](Self::access) record.
    ///
    /// # Errors
    /// When it has been set up already, or a value is refused.
    pub fn set_up(&mut self, now: Timestamp, set_up: &SetUp, access: &Value) -> Result<(), Error> {
        self.write(|store| {
            backup::found(store, now, set_up)?;
            store.set_value(store::ACCESS, access)
        })
    }

    /// Carries out an action. A request that has been carried out before only gets its answer again.
    ///
    /// # Errors
    /// When the giver may not do this, or the rules refuse it. Nothing has changed then.
    pub fn act(&mut self, now: Timestamp, giver: Giver, request: &Request) -> Result<Done, Error> {
        self.write(|store| House::at(store, now)?.act(giver, request))
    }

    /// What everyone sees before they pick a hero.
    ///
    /// # Errors
    /// When the household is not set up.
    pub fn overview(&mut self, now: Timestamp) -> Result<HouseholdView, Error> {
        self.write(|store| House::at(store, now)?.overview())
    }

    /// All that one hero's pages show.
    ///
    /// # Errors
    /// When there is no such hero, or the giver is tied to another.
    pub fn town(&mut self, now: Timestamp, giver: Giver, hero: i64) -> Result<TownView, Error> {
        giver.check_plays(hero)?;
        self.write(|store| House::at(store, now)?.town(hero))
    }

    /// One fight, open or ended in the last week.
    ///
    /// # Errors
    /// When there is no such fight, or the giver is tied to another hero.
    pub fn fight(&mut self, now: Timestamp, giver: Giver, id: i64) -> Result<FightView, Error> {
        let fight: fight::Fight = self.read(|store| store.get(id))?;
        giver.check_plays(fight.hero)?;
        Ok(fight.view(now))
    }

    /// All that the Game Master's page shows.
    ///
    /// # Errors
    /// When the household is not set up.
    pub fn master(&mut self, now: Timestamp) -> Result<MasterView, Error> {
        self.write(|store| House::at(store, now)?.master())
    }

    /// Everything but the [`access`](Self::access) record.
    ///
    /// # Errors
    /// When the household is not set up.
    pub fn export(&mut self, now: Timestamp) -> Result<Backup, Error> {
        self.write(|store| House::at(store, now)?.export())
    }

    /// Puts a backup in the place of everything but the [`access`](Self::access) record.
    ///
    /// # Errors
    /// When a value in it is refused. Nothing has changed then.
    pub fn import(&mut self, now: Timestamp, backup: &Backup) -> Result<(), Error> {
        self.write(|store| backup.replace_all(store, now))
    }

    /// What the server keeps about who may come in. The household does not read it.
    ///
    /// # Errors
    /// When the file cannot be read.
    pub fn access(&mut self) -> Result<Option<Value>, Error> {
        self.read(|store| store.value(store::ACCESS))
    }

    /// Changes the [`access`](Self::access) record, so that no other process gets in between.
    ///
    /// # Errors
    /// When the file cannot be written.
    pub fn update_access<T>(&mut self, change: impl FnOnce(&mut Value) -> T) -> Result<T, Error> {
        self.write(|store| {
            let mut access = store.value(store::ACCESS)?.unwrap_or_default();
            let result = change(&mut access);
            store.set_value(store::ACCESS, &access)?;
            Ok(result)
        })
    }

    fn read<T>(&self, work: impl FnOnce(Store) -> Result<T, Error>) -> Result<T, Error> {
        work(Store(&self.connection))
    }

    /// Views come here too, since the first look at a new day turns it. One that writes nothing syncs nothing.
    fn write<T>(&mut self, work: impl FnOnce(Store) -> Result<T, Error>) -> Result<T, Error> {
        let transaction = self
            .connection
            .transaction_with_behavior(rusqlite::TransactionBehavior::Immediate)?;
        let result = work(Store(&transaction))?;
        transaction.commit()?;
        Ok(result)
    }
}
