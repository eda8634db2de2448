//! The automatic backups.

use std::fs;

use affray_chores::Replacement;
use serde_json::{Value, json};
use tempfile::{TempDir, tempdir};

use crate::support::*;

const ONLY_SETTINGS: &str = r#"{"affray":"household","format":1,"settings":{"name":"Bare"}}"#;

fn on_disk() -> (TempDir, Home) {
    let folder = tempdir().unwrap();
    let home = Home::founded(folder.path().join("household.sqlite"), false).furnished();
    (folder, home)
}

#[test]
fn whatever_an_import_or_a_removal_takes_away_can_be_restored_and_so_can_what_a_restore_does() {
    let (_folder, mut home) = on_disk();
    home.win(BO, quest(1));
    let open = home.start(ASH, room());
    home.chore(open, 0);
    let whole = home.export();
    let remove = |kind, id| Some(json!({ "action": "remove", "kind": kind, "id": id }));
    for (action, occasion) in [
        (None, "import"),
        (remove("hero", BO), "hero_removal"),
        (remove("quest", 1), "removal"),
        (remove("temple", 1), "removal"),
        (remove("prize", 1), "removal"),
        (
            Some(json!({ "action": "remove_room", "temple": 1, "room": "1" })),
            "removal",
        ),
    ] {
        match action {
            Some(action) => drop(home.gm(action)),
            None => home.import(ONLY_SETTINGS).unwrap(),
        }
        let (reduced, backup) = (home.export(), home.backups()[0].take());
        assert_ne!(reduced, whole);
        has!(backup, { "occasion": occasion, "at": "2026-03-10T15:00:00Z" });
        home.restore(&backup);
        assert_eq!(home.export(), whole);
        for expected in [&reduced, &whole] {
            let backup = home.backups()[0].take();
            home.restore(&backup);
            assert_eq!(&home.export(), expected);
        }
    }
}

#[test]
fn what_is_refused_repeated_or_only_previewed_makes_no_backup() {
    let (_folder, mut home) = on_disk();
    home.refuse(json!({ "action": "remove", "kind": "beast", "id": 1 }));
    home.remove("prize", 9);
    home.import(ONLY_SETTINGS.replace("Bare", "")).unwrap_err();
    home.preview(json!({ "action": "remove", "kind": "hero", "id": BO }));
    let bare = Replacement::from_export(ONLY_SETTINGS.as_bytes()).unwrap();
    let (preview, _) = home
        .household
        .preview_replacement(system(home.now), &bare)
        .unwrap();
    has!(preview, {
        "before": { "name": "Home", "heroes": [{ "name": "Ash" }, { "name": "Bo" }], "quests": 2 },
        "after": { "name": "Bare", "heroes": [], "quests": 0 },
    });
    has!(home.backups(), []);
    for _ in 0..2 {
        home.gm(json!({ "request": "same", "action": "remove", "kind": "hero", "id": BO }));
    }
    has!(home.backups(), [{ "id": 1 }]);
}

#[test]
fn each_day_begins_with_a_backup_and_the_oldest_of_each_occasion_go() {
    let (folder, mut home) = on_disk();
    home.remove("hero", BO);
    fs::write(folder.path().join("backups/household-mine.sqlite"), "kept").unwrap();
    for _ in 0..16 {
        home.wait(DAY).adjust(json!({ "gp": 1 }));
        let prize = home.add("prize", json!({ "name": "Fad" }));
        home.remove("prize", prize);
    }
    let backups = home.backups();
    let made = |occasion: &str| {
        Vec::from_iter(
            list(&backups)
                .iter()
                .filter(|one| one["occasion"] == occasion),
        )
    };
    assert_eq!(
        ["daily", "removal", "hero_removal"].map(|occasion| made(occasion).len()),
        [14, 5, 1]
    );
    assert_eq!(
        fs::read_dir(folder.path().join("backups")).unwrap().count(),
        20 + 1
    );

    // It is a household's file by itself, with the PIN, from before that day's first action.
    let file = folder
        .path()
        .join("backups")
        .join(made("daily")[0]["file"].as_str().unwrap());
    let elsewhere = tempdir().unwrap();
    fs::copy(file, elsewhere.path().join("household.sqlite")).unwrap();
    let mut copy = Home::open(elsewhere.path().join("household.sqlite"));
    assert_eq!(copy.hero(ASH)["gp"], 15);
    assert_eq!(
        copy.household.access().unwrap(),
        Some(json!({ "pin": "kept apart" }))
    );
}

#[test]
fn with_nowhere_to_keep_a_backup_nothing_is_taken_away_and_the_game_goes_on() {
    let (folder, mut home) = on_disk();
    fs::write(folder.path().join("backups"), "in the way").unwrap();
    let error = home.refuse(json!({ "action": "remove", "kind": "hero", "id": BO }));
    assert!(
        error["message"]
            .as_str()
            .unwrap()
            .contains("no backup can be kept in")
    );
    home.import(ONLY_SETTINGS).unwrap_err();
    assert_eq!(home.wait(DAY).win(BO, quest(1))["kind"], "victory");
    let listed: Value = json!(home.household.backups(system(home.now)).unwrap());
    assert!(listed["failure"].is_string());
}

#[test]
fn a_damaged_backup_is_refused() {
    let (folder, mut home) = on_disk();
    home.remove("hero", BO);
    let file = folder
        .path()
        .join("backups")
        .join(home.backups()[0]["file"].as_str().unwrap());
    let whole = fs::read(&file).unwrap();
    for damaged in [&whole[..whole.len() / 2], b"", b"Eggs, flour, milk"] {
        fs::write(&file, damaged).unwrap();
        let error = home.household.read_backup(system(home.now), 1).unwrap_err();
        assert_eq!(error.code(), "damaged_backup");
    }
}
