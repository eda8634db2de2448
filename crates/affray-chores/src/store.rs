//! Records in and out of the SQLite file.

use rusqlite::{CachedStatement, Connection, OptionalExtension, Params, params};
use serde::Serialize;
use serde::de::{DeserializeOwned, IgnoredAny};

use crate::error::{Error, Result};
use crate::limits;
use crate::model::{Beast, Entry, Hero, Id, Prize, Quest, Temple};

// The keys of the `household` table.
pub(crate) const SETTINGS: &str = "settings";
pub(crate) const TODAY: &str = "today";
pub(crate) const IS_PAUSED: &str = "is_paused";
pub(crate) const ACCESS: &str = "access";
pub(crate) const LAST_ROOM: &str = "last_room";
/// Their names by id, so that a device finds its hero again when a backup brings it back.
pub(crate) const REMOVED_HEROES: &str = "removed_heroes";

pub(crate) trait Record: Serialize + DeserializeOwned {
    const TABLE: &str;
    const NOUN: &str;
    /// How many the Game Master may make.
    const MOST: usize;

    fn id(&mut self) -> &mut Id;
}

macro_rules! records {
    ($($type:ty: $table:literal, $noun:literal, $most:expr;)*) => {$(
        impl $crate::store::Record for $type {
            const TABLE: &str = $table;
            const NOUN: &str = $noun;
            const MOST: usize = $most;

            fn id(&mut self) -> &mut Id {
                &mut self.id
            }
        }
    )*};
}
pub(crate) use records;

records! {
    Hero: "heroes", "hero", limits::HEROES;
    Beast: "beasts", "beast", limits::RECORDS;
    Quest: "quests", "quest", limits::RECORDS;
    Temple: "temples", "temple", limits::TEMPLES;
    Prize: "prizes", "prize", limits::RECORDS;
    Entry: "entries", "entry", usize::MAX;
}

#[derive(Clone, Copy)]
pub(crate) struct Store<'a>(pub &'a Connection);

fn from_json<T: DeserializeOwned>(text: &str) -> Result<T> {
    serde_json::from_str(text).map_err(Error::storage)
}

fn to_json(value: &impl Serialize) -> Result<String> {
    serde_json::to_string(value).map_err(Error::storage)
}

impl<'a> Store<'a> {
    pub fn execute(self, statement: &str, values: impl Params) -> Result {
        self.changed_rows(statement, values).map(drop)
    }

    fn changed_rows(self, statement: &str, values: impl Params) -> Result<usize> {
        self.prepare(statement)?
            .execute(values)
            .map_err(Error::storage)
    }

    fn prepare(self, statement: &str) -> Result<CachedStatement<'a>> {
        self.0.prepare_cached(statement).map_err(Error::storage)
    }

    fn one<T: DeserializeOwned>(self, query: &str, key: &str) -> Result<Option<T>> {
        let text: Option<String> = self
            .prepare(query)?
            .query_row([key], |row| row.get(0))
            .optional()
            .map_err(Error::storage)?;
        text.as_deref().map(from_json).transpose()
    }

    pub fn value<T: DeserializeOwned>(self, key: &str) -> Result<Option<T>> {
        self.one("SELECT data FROM household WHERE key = ?", key)
    }

    pub fn set_value(self, key: &str, value: &impl Serialize) -> Result {
        self.execute(
            "INSERT OR REPLACE INTO household VALUES (?, ?)",
            params![key, to_json(value)?],
        )
    }

    pub fn is_set_up(self) -> Result<bool> {
        Ok(self.value::<IgnoredAny>(SETTINGS)?.is_some())
    }

    pub fn answer<T: DeserializeOwned>(self, request: &str) -> Result<Option<T>> {
        self.one("SELECT data FROM requests WHERE id = ?", request)
    }

    pub fn set_answer(self, request: &str, day: &str, answer: &impl Serialize) -> Result {
        self.execute(
            "INSERT INTO requests VALUES (?, ?, ?)",
            params![request, day, to_json(answer)?],
        )
    }

    /// `clause` is what follows the table's name, and is never users' text.
    pub fn select<R: Record>(self, clause: &str, values: impl Params) -> Result<Vec<R>> {
        let mut statement = self.prepare(&format!("SELECT id, data FROM {} {clause}", R::TABLE))?;
        let rows = statement.query_map(values, |row| Ok((row.get(0)?, row.get(1)?)));
        let records = rows.map_err(Error::storage)?.map(|row| {
            let (id, text): (Id, String) = row.map_err(Error::storage)?;
            let mut record: R = from_json(&text)?;
            *record.id() = id;
            Ok(record)
        });
        records.collect()
    }

    /// For a `clause` that finds one at most.
    pub fn select_one<R: Record>(self, clause: &str, values: impl Params) -> Result<Option<R>> {
        Ok(self.select(clause, values)?.pop())
    }

    pub fn all<R: Record>(self) -> Result<Vec<R>> {
        self.select("ORDER BY id", [])
    }

    pub fn find<R: Record>(self, id: Id) -> Result<Option<R>> {
        self.select_one("WHERE id = ?", [id])
    }

    /// Without reading the record, since an import asks this for each of the ledger's entries.
    pub fn has<R: Record>(self, id: Id) -> Result<bool> {
        let mut query = self.prepare(&format!("SELECT 1 FROM {} WHERE id = ?", R::TABLE))?;
        query.exists([id]).map_err(Error::storage)
    }

    pub fn get<R: Record>(self, id: Id) -> Result<R> {
        self.find(id)?.ok_or_else(|| Error::not_found(R::NOUN))
    }

    pub fn count<R: Record>(self) -> Result<usize> {
        Ok(self.count_where::<R>("", [])? as usize)
    }

    /// `clause` is as for [`select`](Self::select).
    pub fn count_where<R: Record>(self, clause: &str, values: impl Params) -> Result<i64> {
        self.prepare(&format!("SELECT count(*) FROM {} {clause}", R::TABLE))?
            .query_row(values, |row| row.get(0))
            .map_err(Error::storage)
    }

    /// Gives a new record its id.
    pub fn put<R: Record>(self, record: &mut R) -> Result<Id> {
        let id = Some(*record.id()).filter(|&id| id != 0);
        let statement = format!(
            "INSERT INTO {} (id, data) VALUES (?, ?) ON CONFLICT (id) DO UPDATE SET data = excluded.data",
            R::TABLE
        );
        self.execute(&statement, params![id, to_json(record)?])?;
        *record.id() = id.unwrap_or(self.0.last_insert_rowid());
        Ok(*record.id())
    }

    /// No new record will get an id up to `last`. SQLite counts on from the highest that a table has ever held.
    pub fn reserve_ids<R: Record>(self, last: Id) -> Result {
        let statement = format!(
            "INSERT OR IGNORE INTO {} (id, data) VALUES (?, '')",
            R::TABLE
        );
        if last > 0 && self.changed_rows(&statement, [last])? > 0 {
            self.remove::<R>(last)?;
        }
        Ok(())
    }

    pub fn remove<R: Record>(self, id: Id) -> Result {
        self.execute(&format!("DELETE FROM {} WHERE id = ?", R::TABLE), [id])
    }

    pub fn clear<R: Record>(self) -> Result {
        self.execute(&format!("DELETE FROM {}", R::TABLE), [])
    }
}
