//! The SQLite file: opening it, bringing it to the latest format, and keeping it whole.

use std::path::Path;

use rusqlite::{Connection, MAIN_DB, Transaction};
use rusqlite_migration::{HookError, M, Migrations};

use crate::error::{Error, Result};
use crate::migration;
use crate::store::Store;

const APPLICATION_ID: i64 = 0x4166_6679;

/// Only ever added to. A step that rewrites records is in `migration`, where an import finds it too.
fn steps() -> Vec<M<'static>> {
    let to_format_2 = |transaction: &Transaction| {
        migration::to_format_2(Store(transaction))
            .map_err(|error| HookError::Hook(error.to_string()))
    };
    vec![
        M::up(include_str!("schema/1.sql")),
        M::up_with_hook(include_str!("schema/2.sql"), to_format_2),
    ]
}

/// Calls `before_migrating` if an earlier version wrote the file.
pub(crate) fn open(path: &Path, before_migrating: impl FnOnce() -> Result) -> Result<Connection> {
    let mut connection = Connection::open(path).map_err(Error::storage)?;
    let format = check(&connection)?;
    // So that what was confirmed also outlives a power cut. On macOS only `fullfsync` empties the disk's own cache.
    let set = |pragmas| connection.execute_batch(pragmas).map_err(Error::storage);
    set("PRAGMA fullfsync = ON; PRAGMA synchronous = FULL")?;
    if (1..steps().len() as i64).contains(&format) {
        checkpoint(&connection)?;
        before_migrating()?;
    }
    set("PRAGMA journal_mode = WAL; PRAGMA foreign_keys = ON")?;
    connection.set_prepared_statement_cache_capacity(64);
    migrate(&mut connection)?;
    checkpoint(&connection)?;
    Ok(connection)
}

/// A copy in memory, in the latest format. The file stays as it is.
pub(crate) fn open_copy(path: &Path) -> Result<Connection> {
    let mut connection = Connection::open_in_memory().map_err(Error::storage)?;
    connection
        .restore(MAIN_DB, path, None::<fn(rusqlite::backup::Progress)>)
        .map_err(Error::storage)?;
    check(&connection)?;
    migrate(&mut connection)?;
    Ok(connection)
}

/// Moves what the `-wal` holds into the file itself.
pub(crate) fn checkpoint(connection: &Connection) -> Result {
    connection
        .execute_batch("PRAGMA wal_checkpoint(TRUNCATE)")
        .map_err(Error::storage)
}

fn migrate(connection: &mut Connection) -> Result {
    Migrations::new(steps())
        .to_latest(connection)
        .map_err(Error::storage)
}

/// Gives its format, which is 0 for a blank file.
fn check(connection: &Connection) -> Result<i64> {
    let number = |query| {
        connection
            .query_row(query, [], |row| row.get::<_, i64>(0))
            .map_err(Error::storage)
    };
    let application = number("PRAGMA application_id")?;
    let format = number("PRAGMA user_version")?;
    let tables = number("SELECT count(*) FROM sqlite_schema")?;
    if application != APPLICATION_ID && (application, format, tables) != (0, 0, 0) {
        return Err(Error::storage("it is another program's database"));
    }
    if format > steps().len() as i64 {
        return Err(Error::storage(
            "a newer version of Affray wrote it; upgrade Affray",
        ));
    }
    let verdict: String = connection
        .query_row("PRAGMA quick_check(1)", [], |row| row.get(0))
        .map_err(Error::storage)?;
    match &*verdict {
        "ok" => Ok(format),
        _ => Err(Error::storage(
            "it is damaged; move it away, and put a copy of the latest file from `backups` in its place",
        )),
    }
}

#[test]
fn every_commit_is_synced_through_the_disks_own_cache() {
    let folder = tempfile::tempdir().unwrap();
    let connection = open(&folder.path().join("household.sqlite"), || Ok(())).unwrap();
    let setting = |name| connection.pragma_query_value(None, name, |row| row.get::<_, i64>(0));
    assert_eq!(
        (setting("fullfsync"), setting("synchronous")),
        (Ok(1), Ok(2))
    );
}
