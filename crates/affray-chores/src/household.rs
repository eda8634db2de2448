//! The crate's front door. Each call is one transaction.

use std::fmt::Debug;
use std::path::Path;
use std::time::SystemTime;

use jiff::Timestamp;
use rusqlite::Connection;
use serde::Serialize;
use serde_json::Value;

use crate::acting::Done;
use crate::action::{Request, Role};
use crate::error::{self, Error};
use crate::export::Export;
use crate::fight::Fight;
use crate::house::House;
use crate::set_up::SetUp;
use crate::store::{self, Store};

/// One household. Each call is one transaction, and is on disk when it returns.
#[derive(Debug)]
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
    pub fn set_up(&mut self, now: SystemTime, set_up: &SetUp, access: &Value) -> Result<(), Error> {
        self.write(|store| {
            set_up.found(store, timestamp(now)?)?;
            store.set_value(store::ACCESS, access)
        })
    }

    /// Carries out an action, such as `{"request":"k3J9","action":"defend","fight":12}`. The sender makes the
    /// `request` id up, and one that has been carried out before only gets its answer again.
    ///
    /// # Errors
    /// When it cannot be read, the role may not do this, or the rules refuse it. Nothing has changed then.
    pub fn act(
        &mut self,
        now: SystemTime,
        role: Role,
        request: impl AsRef<[u8]>,
    ) -> Result<Done, Error> {
        let request = Request::from_json(request.as_ref())?;
        self.at(now, |house| house.act(role, &request))
    }

    /// What everyone sees before they pick a hero.
    ///
    /// # Errors
    /// When the household is not set up.
    pub fn overview(&mut self, now: SystemTime) -> Result<impl Serialize + Debug + use<>, Error> {
        self.at(now, |house| house.overview())
    }

    /// All that one hero's pages show.
    ///
    /// # Errors
    /// When there is no such hero, or the role is tied to another.
    pub fn town(
        &mut self,
        now: SystemTime,
        role: Role,
        hero: i64,
    ) -> Result<impl Serialize + Debug + use<>, Error> {
        role.check_plays(hero)?;
        self.at(now, |house| house.town(hero))
    }

    /// One fight, open or ended in the last week.
    ///
    /// # Errors
    /// When there is no such fight, or the role is tied to another hero.
    pub fn fight(
        &mut self,
        now: SystemTime,
        role: Role,
        id: i64,
    ) -> Result<impl Serialize + Debug + use<>, Error> {
        let fight: Fight = self.read(|store| store.get(id))?;
        role.check_plays(fight.hero)?;
        Ok(fight.view(timestamp(now)?))
    }

    /// All that the Game Master's page shows.
    ///
    /// # Errors
    /// When the household is not set up.
    pub fn master(&mut self, now: SystemTime) -> Result<impl Serialize + Debug + use<>, Error> {
        self.at(now, |house| house.master())
    }

    /// What beasts would pay if they were saved, given as `{"beasts":[{"max_hp":55,"reward":null}]}`.
    ///
    /// # Errors
    /// When a value is refused, or the household is not set up.
    pub fn reward(
        &mut self,
        now: SystemTime,
        line_up: &[u8],
    ) -> Result<impl Serialize + Debug + use<>, Error> {
        let line_up = error::decode(error::parse(line_up)?, 0)?;
        self.at(now, |house| house.preview_reward(&line_up))
    }

    /// Everything but the [`access`](Self::access) record.
    ///
    /// # Errors
    /// When the household is not set up.
    pub fn export(&mut self, now: SystemTime) -> Result<impl Serialize + Debug + use<>, Error> {
        self.at(now, |house| house.export())
    }

    /// Puts an export of this or an earlier version in the place of everything but the [`access`](Self::access) record.
    ///
    /// # Errors
    /// When it is no export, is newer, or has a value that is refused. Nothing has changed then.
    pub fn import(&mut self, now: SystemTime, export: impl AsRef<[u8]>) -> Result<(), Error> {
        let export = Export::from_json(export.as_ref())?;
        self.write(|store| export.replace_all(store, timestamp(now)?))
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

    /// Views come here too, since the first look at a new day turns it.
    fn at<T>(
        &mut self,
        now: SystemTime,
        work: impl FnOnce(House) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.write(|store| work(House::at(store, timestamp(now)?)?))
    }

    /// One that writes nothing syncs nothing.
    fn write<T>(&mut self, work: impl FnOnce(Store) -> Result<T, Error>) -> Result<T, Error> {
        let transaction = self
            .connection
            .transaction_with_behavior(rusqlite::TransactionBehavior::Immediate)
            .map_err(Error::storage)?;
        let result = work(Store(&transaction))?;
        transaction.commit().map_err(Error::storage)?;
        Ok(result)
    }
}

fn timestamp(time: SystemTime) -> Result<Timestamp, Error> {
    time.try_into()
        .map_err(|_| Error::invalid("now", "the computer's clock is out of range"))
}
