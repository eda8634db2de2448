//! A database and an export of each format, which every later version must open and play on.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use tempfile::{TempDir, tempdir};

use crate::support::*;

const LATEST: u8 = 2;

fn fixture(format: u8, name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/fixtures/format-{format}/{name}"))
}

fn plays_on(home: &mut Home) {
    has!(home.at("2026-03-10T15:20:00Z").master(), {
        "settings": { "time_zone": "Europe/Lisbon", "needs_approval": true },
        "heroes": [{ "name": "Ash", "class": "thief", "hp": 100, "gp": 5, "bill": 20 }, { "name": "Bo", "gp": 10 }],
        "pending": [{ "id": 3, "title": "Dust", "chores": ["Chore 1"] }, { "id": 4, "title": "Story" }],
        "fights": [{ "id": 5, "beasts": [{ "hp": 66 }], "clock": { "left_ms": 5 * MINUTE } }],
    });
    has!(home.wait(HOUR).act(5, "take_strike")["hero"], { "hp": 88 });
    home.act(5, "defend");
    let won = home.finish(5);
    has!(won, { "kind": "victory", "is_pending": true, "hp": 82 });
    home.decide("approve", &won["entry"]);
    home.decide("approve", &json!(3));
    home.decide("reject", &json!(4));
    has!(home.hero(ASH), { "xp": 70, "gp": 20, "bill": 20 - 10 - 4 });
    assert_eq!(home.refuse(start(BO, quest(1)))["code"], "tamed");
    assert_eq!(home.play(start(BO, room()))["fight"]["beasts"][0]["hp"], 66);
}

fn open_copy(format: u8) -> (TempDir, Home) {
    open_copy_of(fixture(format, "household.sqlite"))
}

fn open_copy_of(stored: PathBuf) -> (TempDir, Home) {
    let folder = tempdir().unwrap();
    let path = folder.path().join("household.sqlite");
    fs::write(&path, fs::read(stored).unwrap()).unwrap();
    (folder, Home::open(path))
}

fn export_of(format: u8) -> Value {
    serde_json::from_slice(&fs::read(fixture(format, "export.json")).unwrap()).unwrap()
}

/// Every key and value of the fixture's export is still there.
#[track_caller]
fn assert_whole(home: &mut Home, format: u8) {
    let mut stored = export_of(format);
    stored["format"] = LATEST.into();
    // An import saves the open fight's battle afresh.
    stored["fights"][4]
        .as_object_mut()
        .unwrap()
        .remove("engine");
    assert_eq!(cut_to(&home.export(), &stored), stored);
}

#[test]
fn the_database_of_each_format_opens_whole_and_plays_on() {
    for format in 1..=LATEST {
        let (_folder, mut home) = open_copy(format);
        assert_whole(&mut home, format);
        assert_eq!(
            home.household.access().unwrap(),
            Some(json!({ "pin": "kept apart" }))
        );
        assert_eq!(home.play(purchase())["id"], 4);
        plays_on(&mut home);
    }
}

#[test]
fn the_export_of_each_format_opens_whole_and_plays_on() {
    for format in 1..=LATEST {
        let mut home = Home::empty();
        home.import(export_of(format).to_string()).unwrap();
        assert_whole(&mut home, format);
        plays_on(&mut home);
    }
}

#[test]
fn a_migration_leaves_a_backup_in_the_old_format_that_can_be_restored() {
    let (folder, mut home) = open_copy(1);
    let backups = home.backups();
    has!(backups, [{ "occasion": "migration" }]);
    let file = folder
        .path()
        .join("backups")
        .join(backups[0]["file"].as_str().unwrap());
    let format = rusqlite::Connection::open(file)
        .unwrap()
        .pragma_query_value(None, "user_version", |row| row.get(0));
    assert_eq!(format, Ok(1));
    home.gm(json!({ "request": "remove", "action": "remove", "kind": "hero", "id": BO }));
    home.restore(&backups[0]);
    assert_whole(&mut home, 1);
    plays_on(&mut home);
    has!(open_copy(LATEST).1.backups(), []);
}

#[test]
fn format_1_keeps_its_cleared_rooms_and_the_chores_that_a_pending_win_called_off() {
    let mut old = Home::new();
    old.win(BO, room());
    old.edit(
        "quest",
        1,
        json!({ "sharing": "first", "needs_approval": true }),
    );
    let rival = old.start(BO, quest(1));
    old.chore(rival, 0);
    let won = old.win(ASH, quest(1));
    // As format 1 wrote the same.
    let mut export = with(old.export(), json!({ "format": 1 }));
    export["entries"][0]["source"] = "room:1/1/2/0".into();
    for (table, keys) in [
        ("/temples/0/rooms", &["id"][..]),
        ("/fights", &["moved_at", "kept_until", "lost_to"]),
    ] {
        for record in export.pointer_mut(table).unwrap().as_array_mut().unwrap() {
            record
                .as_object_mut()
                .unwrap()
                .retain(|key, _| !keys.contains(&&**key));
        }
    }
    let mut home = Home::empty();
    home.import(export.to_string()).unwrap();
    assert_eq!(home.refuse(start(BO, room()))["code"], "tamed");
    home.decide("reject", &won["entry"]);
    has!(home.quest(BO), { "status": "open", "chores_done": 1 });

    home.gm(json!({ "action": "remove_room", "temple": 1, "room": "1/2/0" }));
    home.gm(json!({ "action": "save_room", "temple": 1, "room": { "name": "Loft", "x": 2, "beasts": [1] } }));
    assert_eq!(home.win(BO, room())["kind"], "victory");
}

#[test]
fn an_export_keeps_the_chores_that_a_pending_win_called_off() {
    let stored = fs::read_to_string(fixture(2, "rivals.json")).unwrap();
    let mut home = Home::empty();
    home.import(&stored).unwrap();
    let stored: Value = stored.parse().unwrap();
    assert_eq!(cut_to(&home.export(), &stored), stored);
    home.decide("reject", &stored["fights"][0]["lost_to"]);
    has!(home.quest(BO), { "status": "open", "chores_done": 1 });
}

#[test]
#[ignore = "rewrites a fixture; see docs/chores.md"]
fn remake_the_rivals() {
    let mut home = Home::new();
    home.edit(
        "quest",
        1,
        json!({ "sharing": "first", "needs_approval": true }),
    );
    let rival = home.start(BO, quest(1));
    home.chore(rival, 0);
    home.win(ASH, quest(1));
    fs::write(fixture(2, "rivals.json"), format!("{}\n", home.export())).unwrap();
}

#[test]
fn a_database_keeps_the_names_of_removed_heroes() {
    let (_folder, mut home) = open_copy_of(fixture(2, "removed.sqlite"));
    has!(home.export()["heroes"], [{ "profile": { "name": "Ash" } }]);
    let export =
        affray_chores::Replacement::from_export(home.export().to_string().as_bytes()).unwrap();
    let (_, names) = (home
        .household
        .preview_replacement(system(home.now), &export))
    .unwrap();
    assert_eq!(Vec::from_iter(names.before.values()), ["Ash", "Bo"]);
}

#[test]
#[ignore = "rewrites a fixture; see docs/chores.md"]
fn remake_the_removal() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("household.sqlite");
    let mut home = Home::founded(&path, false).furnished();
    home.gm(json!({ "action": "remove", "kind": "hero", "id": BO }));
    drop(home);
    keep_database(&path, "removed.sqlite");
}

fn keep_database(path: &Path, name: &str) {
    // Small pages, since most tables hold a row or two.
    let shrink = "PRAGMA journal_mode = DELETE; PRAGMA page_size = 512; VACUUM";
    rusqlite::Connection::open(path)
        .unwrap()
        .execute_batch(shrink)
        .unwrap();
    fs::copy(path, fixture(LATEST, name)).unwrap();
}

fn purchase() -> Value {
    json!({ "request": "purchase", "action": "buy", "hero": ASH, "prize": 1 })
}

#[test]
#[ignore = "rewrites the fixtures; see docs/chores.md"]
fn remake_the_fixtures() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("household.sqlite");
    let mut home = Home::founded(&path, false).furnished();
    home.equip(json!({ "class": "thief", "gear": [{ "name": "Boots", "dodge": 10 }] }));
    home.win(BO, quest(1));
    home.adjust(json!({ "gp": 20 }));
    home.set(json!({ "time_zone": "Europe/Lisbon", "needs_approval": true }));
    home.win(ASH, quest(2));
    home.play(purchase());
    let aside = home.start(BO, room());
    home.chore(aside, 2);
    home.play(json!({ "action": "heal", "hero": BO }));
    home.lose();
    let open = home.at("2026-03-10T15:19:00Z").start(ASH, quest(1));
    home.chore(open, 1);
    fs::create_dir_all(fixture(LATEST, "")).unwrap();
    fs::write(
        fixture(LATEST, "export.json"),
        format!("{}\n", home.export()),
    )
    .unwrap();
    drop(home);
    keep_database(&path, "household.sqlite");
}
