//! The crate's front door. Each call is one transaction.

use std::fmt::Debug;
use std::path::Path;
use std::time::SystemTime;

use jiff::Timestamp;
use rusqlite::{Connection, Transaction, TransactionBehavior};
use serde::Serialize;
use serde_json::{Value, json};

use crate::acting::Done;
use crate::action::{Action, Request, Role};
use crate::backups::{Backups, Occasion};
use crate::error::{self, Error};
use crate::fight::Fight;
use crate::file;
use crate::house::House;
use crate::replacing::{HeroNames, Replacement};
use crate::set_up::SetUp;
use crate::store::{self, Store};
use crate::views::LedgerQuery;

/// One household. Each call is one transaction, and is on disk when it returns.
#[derive(Debug)]
pub struct Household {
    connection: Connection,
    backups: Option<Backups>,
    /// Why the latest daily backup was not made.
    backup_failure: Option<String>,
}

impl Household {
    /// Opens its file, making it if it is not there and migrating it if an earlier version wrote it. Backups go to
    /// the folder `backups` beside it.
    ///
    /// # Errors
    /// When the file cannot be opened, is not a household's, or was written by a later version.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let backups = Backups::beside(path);
        let back_up = |backups: &Backups| {
            let written = path.metadata().and_then(|file| file.modified());
            backups.make(
                Occasion::Migration,
                timestamp(written.map_err(Error::storage)?)?,
            )
        };
        Ok(Self {
            connection: file::open(path, || backups.iter().try_for_each(back_up))?,
            backups,
            backup_failure: None,
        })
    }

    /// Makes the file whole by itself. Until then, or until the household is dropped, the latest changes are in the
    /// `-wal` file beside it.
    ///
    /// # Errors
    /// When the file cannot be written.
    pub fn checkpoint(&mut self) -> Result<(), Error> {
        file::checkpoint(&self.connection)
    }

    /// Whether [`set_up`](Self::set_up) has been called.
    ///
    /// # Errors
    /// When the file cannot be read.
    pub fn is_set_up(&mut self) -> Result<bool, Error> {
        Store(&self.connection).is_set_up()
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

    /// Takes back a request whose answer was lost, given as `{"request":"k3J9"}`, and says whether it had been
    /// carried out already. If not, it is refused from now on.
    ///
    /// # Errors
    /// When it cannot be read, or the household is not set up.
    pub fn withdraw(&mut self, now: SystemTime, request: &[u8]) -> Result<bool, Error> {
        let id = Request::id_from_json(request)?;
        self.at(now, |house| house.withdraw(&id))
    }

    /// What an action of the Game Master's, with no `request`, would do to the heroes. Nothing is changed.
    ///
    /// # Errors
    /// When the action would be refused.
    pub fn preview(
        &mut self,
        now: SystemTime,
        action: &[u8],
    ) -> Result<impl Serialize + Debug + use<>, Error> {
        let action = Action::from_json(action)?;
        self.rehearse(now, |house| house.preview(action))
    }

    /// One page of the ledger.
    ///
    /// # Errors
    /// When the role may not see it: only the Game Master sees every hero's at once.
    pub fn ledger(
        &mut self,
        now: SystemTime,
        role: Role,
        query: &LedgerQuery,
    ) -> Result<impl Serialize + Debug + use<>, Error> {
        self.at(now, |house| house.ledger_page(role, query))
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
        self.at(now, |house| {
            let fight: Fight = house.store.get(id)?;
            role.check_plays(fight.hero)?;
            house.fight_view(&fight)
        })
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
        let replacement = Replacement::from_export(export.as_ref())?;
        if self.is_set_up()? {
            self.replace(now, &replacement, |_, _| {})
        } else {
            self.write(|store| replacement.export.replace_all(store, timestamp(now)?))
        }
    }

    /// Puts an export or a backup in the household's place, after a backup of what is there. In the same
    /// transaction, `retie` brings the [`access`](Self::access) record in line with the new heroes.
    ///
    /// # Errors
    /// When it has a value that is refused, or no backup can be made. Nothing has changed then.
    pub fn replace(
        &mut self,
        now: SystemTime,
        replacement: &Replacement,
        retie: impl FnOnce(&mut Value, &HeroNames),
    ) -> Result<(), Error> {
        self.at(now, |house| {
            let names = house.replace(replacement)?;
            let mut access = house.store.value(store::ACCESS)?.unwrap_or_default();
            retie(&mut access, &names);
            house.store.set_value(store::ACCESS, &access)
        })
    }

    /// What the household holds `before` and `after` a [`replace`](Self::replace), in short. Nothing is changed.
    ///
    /// # Errors
    /// When the replacement would be refused.
    pub fn preview_replacement(
        &mut self,
        now: SystemTime,
        replacement: &Replacement,
    ) -> Result<(Value, HeroNames), Error> {
        self.rehearse(now, |house| {
            let before = house.summary()?;
            let names = house.replace(replacement)?;
            let after = House::at(house.store, house.now)?.summary()?;
            Ok((json!({ "before": before, "after": after }), names))
        })
    }

    /// Its `backups`, newest first, and the `failure` of the latest daily one if there was one.
    ///
    /// # Errors
    /// When the household is not set up.
    pub fn backups(&mut self, now: SystemTime) -> Result<impl Serialize + Debug + use<>, Error> {
        self.at(now, |_| Ok(()))?;
        let (backups, failure) = match self.backups.as_ref().map_or(Ok(Vec::new()), Backups::list) {
            Ok(backups) => (backups, self.backup_failure.clone()),
            Err(error) => (Vec::new(), Some(error.cause().into())),
        };
        Ok(json!({ "backups": backups, "failure": failure }))
    }

    /// Reads one of its [`backups`](Self::backups).
    ///
    /// # Errors
    /// When there is no such backup, or it is damaged.
    pub fn read_backup(&self, now: SystemTime, id: i64) -> Result<Replacement, Error> {
        let backups = self
            .backups
            .as_ref()
            .ok_or_else(|| Error::not_found("backup"))?;
        Replacement::from_backup(&backups.path_of(id)?, timestamp(now)?)
    }

    /// What the server keeps about who may come in. The household does not read it.
    ///
    /// # Errors
    /// When the file cannot be read.
    pub fn access(&mut self) -> Result<Option<Value>, Error> {
        Store(&self.connection).value(store::ACCESS)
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

    /// Views come here too, since the first look at a new day turns it. Backups are made once the work is known to
    /// succeed, and before it is committed.
    fn at<T>(
        &mut self,
        now: SystemTime,
        work: impl FnOnce(&House) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let transaction = begin(&mut self.connection)?;
        let house = House::at(Store(&transaction), timestamp(now)?)?;
        let result = work(&house)?;
        if let Some(backups) = &self.backups {
            if house.is_new_day {
                // The game goes on without it, and the Game Master's page says so.
                let failure = backups.make(Occasion::Daily, house.now).err();
                self.backup_failure = failure.map(|error| error.cause().into());
            }
            if let Some(occasion) = house.backup.get() {
                backups.make(occasion, house.now)?;
            }
        }
        transaction.commit().map_err(Error::storage)?;
        Ok(result)
    }

    /// Does the work, and rolls it back.
    fn rehearse<T>(
        &mut self,
        now: SystemTime,
        work: impl FnOnce(&House) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let transaction = begin(&mut self.connection)?;
        work(&House::at(Store(&transaction), timestamp(now)?)?)
    }

    fn write<T>(&mut self, work: impl FnOnce(Store) -> Result<T, Error>) -> Result<T, Error> {
        let transaction = begin(&mut self.connection)?;
        let result = work(Store(&transaction))?;
        transaction.commit().map_err(Error::storage)?;
        Ok(result)
    }
}

/// One that writes nothing syncs nothing.
fn begin(connection: &mut Connection) -> Result<Transaction<'_>, Error> {
    connection
        .transaction_with_behavior(TransactionBehavior::Immediate)
        .map_err(Error::storage)
}

fn timestamp(time: SystemTime) -> Result<Timestamp, Error> {
    time.try_into()
        .map_err(|_| Error::invalid("now", "the computer's clock is out of range"))
}
