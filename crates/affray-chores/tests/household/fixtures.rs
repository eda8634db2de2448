//! A database and an export of format 1, which every later version must open and play on.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::json;
use tempfile::tempdir;

use crate::support::*;

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/fixtures/format-1")
        .join(name)
}

fn plays_on(home: &mut Home) {
    has!(home.at("2026-03-10T15:20:00Z").master(), {
        "settings": { "time_zone": "Europe/Lisbon", "needs_approval": true },
        "heroes": [{ "name": "Ash", "class": "thief", "hp": 100, "gp": 5, "bill": 20 }, { "name": "Bo", "gp": 10 }],
        "pending": [{ "id": 3, "title": "Dust" }, { "id": 4, "title": "Story" }],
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

#[test]
fn the_database_of_format_1_plays_on() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("household.sqlite");
    fs::write(&path, fs::read(fixture("household.sqlite")).unwrap()).unwrap();
    let mut home = Home::open(path);
    assert_eq!(
        home.household.access().unwrap(),
        Some(json!({ "pin": "kept apart" }))
    );
    assert_eq!(home.play(purchase())["id"], 4);
    plays_on(&mut home);
}

#[test]
fn the_export_of_format_1_plays_on() {
    let mut home = Home::empty();
    home.import(fs::read(fixture("export.json")).unwrap())
        .unwrap();
    plays_on(&mut home);
}

fn purchase() -> serde_json::Value {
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
    fs::create_dir_all(fixture("")).unwrap();
    fs::write(fixture("export.json"), format!("{}\n", home.export())).unwrap();
    drop(home);

    // Small pages, since most tables hold a row or two.
    let shrink = "PRAGMA journal_mode = DELETE; PRAGMA page_size = 512; VACUUM";
    rusqlite::Connection::open(&path)
        .unwrap()
        .execute_batch(shrink)
        .unwrap();
    fs::copy(path, fixture("household.sqlite")).unwrap();
}
