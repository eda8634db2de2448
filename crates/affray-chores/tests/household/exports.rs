//! Export and import.

use serde_json::{Value, json};

use crate::support::*;

/// Fight 1 is won, 2 is set aside with a chore done, and 3 is open with a chore done.
fn lived_in() -> Home {
    let mut home = Home::new();
    home.win(BO, quest(1));
    for target in [room(), quest(1)] {
        let fight = home.start(ASH, target);
        home.chore(fight, 0);
    }
    home
}

/// Gives the error, having checked that nothing was lost.
#[track_caller]
fn refuse(home: &mut Home, text: impl AsRef<[u8]>) -> Value {
    let before = home.export();
    let error = home.import(text).unwrap_err();
    assert_eq!(home.export(), before);
    error
}

#[test]
fn an_export_carries_everything_to_another_household_but_for_access() {
    let (mut old, mut new) = (lived_in(), Home::founded(":memory:", true));
    old.gm(json!({ "action": "pause", "is_paused": true }));
    new.household
        .update_access(|access| access["pin"] = json!("its own"))
        .unwrap();
    let export = old.export().to_string();
    assert!(!export.contains("kept apart"));
    new.import(export).unwrap();
    assert_eq!(
        (new.export(), new.master(), new.town(ASH)),
        (old.export(), old.master(), old.town(ASH))
    );
    assert_eq!(
        new.household.access().unwrap(),
        Some(json!({ "pin": "its own" }))
    );
    assert_eq!(new.finish(3), old.finish(3));
    assert_eq!(new.enter(room())["beasts"][0]["hp"], 66);
}

#[test]
fn an_export_that_an_editor_has_saved_and_a_person_has_changed_is_taken() {
    let mut home = lived_in();
    let mut export = home.export();
    export["heroes"][0]["gp"] = json!(77);
    export["prizes"] = json!([{ "id": 5, "name": " Cake " }]);
    export.sort_all_objects();
    home.import(format!("\u{feff}{export:#}\n").replace('\n', "\r\n"))
        .unwrap();
    has!(home.town(ASH), { "hero": { "gp": 77 }, "prizes": [{ "name": "Cake", "price": 10 }] });
    assert_eq!(home.finish(3)["kind"], "victory");
}

#[test]
fn a_new_record_never_inherits_the_history_of_one_removed_before_the_export() {
    let mut old = Home::new();
    old.win(ASH, quest(2));
    old.win(ASH, room());
    old.remove("quest", 2);
    old.remove("temple", 1);
    let mut new = Home::empty();
    new.import(old.export().to_string()).unwrap();
    new.add("quest", json!({ "name": "New", "beasts": [2] }));
    new.add(
        "temple",
        json!({ "name": "New", "rooms": [{ "name": "New", "x": 2, "beasts": [2] }] }),
    );
    has!(new.town(ASH), { "quests": [{}, { "status": "open" }], "temples": [{ "rooms": [{ "status": "open" }] }] });
}

#[test]
fn a_file_that_is_cut_short_foreign_or_newer_is_refused() {
    let mut home = lived_in();
    let export = home.export();
    let text = export.to_string();
    for other in [
        &text[..text.len() / 2],
        "",
        "[]",
        r#"{"affray":"battle","format":1}"#,
    ] {
        assert_eq!(refuse(&mut home, other)["code"], "not_an_export");
    }
    has!(refuse(&mut home, with(export, json!({ "format": 3, "pets": [] })).to_string()), {
        "code": "newer_export",
        "message": "A newer version of Affray wrote this file. Upgrade Affray first.",
    });
}

#[test]
fn a_wrong_value_is_refused_with_its_place() {
    let mut home = lived_in();
    let export = home.export();
    for (pointer, value, field) in [
        (
            "/settings/time_zone",
            json!("Nowhere"),
            "settings.time_zone",
        ),
        ("/format", json!("1"), "format"),
        ("/heroes/1/id", json!(1), "heroes.1.id"),
        ("/heroes/0/gp", json!("lots"), "heroes.0.gp"),
        ("/heroes/0/xp", json!(-1), "heroes.0.xp"),
        ("/beasts/0/chores", json!([]), "beasts.0.chores"),
        ("/quests/0/beasts/0", json!(9), "quests.0.beasts.0"),
        ("/entries/0/hero", json!(9), "entries.0.hero"),
        ("/entries/0/day", json!("10/03/2026"), "entries.0.day"),
        ("/fights/1/ending", json!(null), "fights.2"),
        ("/fights/1/done", json!([[0, 7]]), "fights.1.done"),
        (
            "/fights/1/done",
            json!([[0, 0], [0, 1], [0, 2]]),
            "fights.1.done",
        ),
        ("/fights/2/done", json!([]), "fights.2.engine"),
        (
            "/fights/2/plan/beasts/0/chores",
            checklist(4),
            "fights.2.engine",
        ),
        ("/fights/2/engine/battle", json!("{}"), "fights.2.engine"),
        (
            "/fights/2/engine/pack/actors/hero/stats/max_hp",
            json!(0),
            "fights.2.engine",
        ),
    ] {
        let mut edited = export.clone();
        *edited.pointer_mut(pointer).unwrap() = value;
        has!(refuse(&mut home, edited.to_string()), { "code": "invalid", "field": field });
    }
}

#[test]
fn no_extreme_number_in_a_file_breaks_the_household() {
    fn numbers(value: &Value, pointer: String) -> Vec<String> {
        match value {
            Value::Number(_) => vec![pointer],
            Value::Array(items) => items.last().map_or(vec![], |last| {
                numbers(last, format!("{pointer}/{}", items.len() - 1))
            }),
            Value::Object(keys) => {
                let own = keys
                    .iter()
                    .filter(|(key, _)| !["engine", "settings"].contains(&key.as_str()));
                own.flat_map(|(key, inner)| numbers(inner, format!("{pointer}/{key}")))
                    .collect()
            }
            _ => vec![],
        }
    }
    let mut home = lived_in();
    let (export, now) = (home.export(), home.now);
    for pointer in numbers(&export, String::new()) {
        for extreme in [i64::MIN, i64::MAX] {
            let mut edited = export.clone();
            *edited.pointer_mut(&pointer).unwrap() = json!(extreme);
            home.now = now;
            match home.import(edited.to_string()) {
                Ok(()) => assert_eq!(home.wait(HOUR).finish(3)["hp"], 88, "{pointer}"),
                Err(error) => assert_ne!(error["code"], "storage", "{pointer}"),
            }
        }
    }
}
