//! The SQLite file.

use std::fs;
use std::path::Path;

use affray_chores::Household;
use rusqlite::Connection;
use serde_json::json;
use tempfile::tempdir;

use crate::support::*;

/// Gives the message, having checked that the file is as it was.
#[track_caller]
fn refuse(path: &Path) -> String {
    let before = fs::read(path).unwrap();
    let error = Household::open(path).unwrap_err();
    assert_eq!(fs::read(path).unwrap(), before);
    error.to_string()
}

#[test]
fn deadlines_and_requests_outlive_a_restart_and_two_handles_stay_in_step() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("household.sqlite");
    let mut first = Home::founded(&path, true);
    let request = with(start(1, quest(1)), json!({ "request": "once" }));
    first.play(request.clone());
    drop(first);

    let (mut one, mut other) = (Home::open(&path), Home::open(&path));
    assert_eq!(one.wait(MINUTE).fight(1)["clock"]["left_ms"], 8 * MINUTE);
    one.chore(1, 0);
    has!(other.finish(1), { "kind": "victory" });
    has!(one.play(request)["fight"], { "id": 1, "ending": { "kind": "victory" } });
}

#[test]
fn a_file_that_is_no_database_is_left_alone() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("list.txt");
    fs::write(&path, "Eggs, flour, milk\n".repeat(20)).unwrap();
    assert_eq!(
        refuse(&path),
        "The household's file cannot be used: file is not a database"
    );
}

#[test]
fn another_programs_database_is_left_alone() {
    for statement in [
        "CREATE TABLE heroes (name)",
        "PRAGMA application_id = 7",
        "PRAGMA user_version = 1",
    ] {
        let folder = tempdir().unwrap();
        let path = folder.path().join("other.sqlite");
        Connection::open(&path)
            .unwrap()
            .execute_batch(statement)
            .unwrap();
        assert!(refuse(&path).ends_with("it is another program's database"));
    }
}

#[test]
fn a_newer_versions_database_is_left_alone() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("household.sqlite");
    drop(Home::founded(&path, false));
    Connection::open(&path)
        .unwrap()
        .execute_batch("PRAGMA user_version = 999")
        .unwrap();
    assert!(refuse(&path).ends_with("a newer version of Affray wrote it; upgrade Affray"));
}
