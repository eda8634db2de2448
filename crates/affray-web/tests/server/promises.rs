//! What a released version has promised: its calls, the keys of their answers, and the PIN and devices that it stored.

use std::collections::BTreeSet;
use std::time::SystemTime;

use affray_chores::{Household, SetUp};
use serde_json::{Value, json};

use crate::support::*;

#[test]
fn every_call_is_there_and_needs_what_it_needed() {
    let (game, _) = Game::sample(true);
    assert_eq!(game.stranger().call(OPEN_CALLS[0]).status, 200);
    game.stranger().call(OPEN_CALLS[1]).refused(400, "invalid");
    for call in PLAYER_CALLS {
        game.stranger().call(call).refused(401, "not_paired");
        // That one never ends.
        if call != "GET /api/changes" {
            assert_ne!(game.client().call(call).status, 403, "{call}");
        }
    }
    for call in MASTER_CALLS {
        game.client().call(call).refused(403, "needs_game_master");
    }
}

#[test]
fn the_router_has_no_call_that_is_not_listed() {
    let routed = include_str!("../../src/calls/mod.rs")
        .matches(".route(")
        .count();
    assert_eq!(
        routed,
        OPEN_CALLS.len() + PLAYER_CALLS.len() + MASTER_CALLS.len()
    );
}

/// Adds a line for each table in `value`: its path and its keys. Ids, and places in lists, are all `*`.
fn list_keys(path: &str, value: &Value, lines: &mut BTreeSet<String>) {
    // Several answers hold one.
    let path = value.get("beats").map_or(path, |_| "fight");
    let inner: Vec<(&str, _)> = match value {
        Value::Array(items) => items.iter().map(|item| ("*", item)).collect(),
        Value::Object(table) if table.contains_key("1") => {
            table.values().map(|item| ("*", item)).collect()
        }
        Value::Object(table) => {
            let keys = BTreeSet::from_iter(table.keys().map(String::as_str));
            lines.insert(format!("{path}: {}", Vec::from_iter(keys).join(" ")));
            table.iter().map(|(key, item)| (&**key, item)).collect()
        }
        _ => return,
    };
    for (key, item) in inner {
        list_keys(&format!("{path}.{key}"), item, lines);
    }
}

/// A key may be added to `keys.txt`, but never taken out of it.
#[test]
fn answers_keep_their_keys() {
    let (game, mut master) = Game::sample(true);
    let mut lines = BTreeSet::new();
    let mut note = |name, reply: Reply| {
        let answer = reply.ok();
        list_keys(name, &answer, &mut lines);
        answer
    };
    let invitation = note(
        "invite",
        master.post("/api/devices/invite", json!({"name": "Tablet"})),
    );
    let code = invitation["link"].as_str().unwrap().split('#').nth(1);
    note(
        "pair",
        game.stranger().post("/api/pair", json!({ "code": code })),
    );
    note("reward", master.post("/api/reward", json!({"beasts": []})));
    let won = master.act(start_quest(1)).ok()["id"].take();
    for position in 0..3 {
        note("actions", master.act(chore(&won, position)));
    }
    for action in ["defend", "run_away", "call_off", "take_strike"] {
        let fight = master.act(start_quest(2)).ok()["id"].take();
        note(
            "actions",
            master.act(json!({"action": action, "fight": fight})),
        );
    }
    note(
        "withdraw",
        master.post("/api/withdraw", json!({"request": "lost"})),
    );
    note(
        "preview",
        master.post("/api/preview", json!({"action": "undo", "entry": 1})),
    );
    master
        .act(json!({"action": "remove", "kind": "prize", "id": 1}))
        .ok();
    note("replacement", master.call("POST /api/backups/1/preview"));
    for call in [
        "backups",
        "ledger",
        "session",
        "household",
        "heroes/1",
        "fights/1",
        "master",
        "devices",
    ] {
        note(call, master.get(&format!("/api/{call}")));
    }
    let found = Vec::from_iter(lines).join("\n");
    assert!(
        include_str!("../fixtures/keys.txt")
            .lines()
            .eq(found.lines()),
        "the keys are now:\n{found}\n"
    );
}

#[test]
fn the_pin_devices_and_waits_of_format_1_still_hold() {
    let game = Game::start(true);
    let access = include_str!("../fixtures/format-1/access.json")
        .parse()
        .unwrap();
    let mut household = Household::open(game.data.path().join("household.sqlite")).unwrap();
    (household.set_up(SystemTime::now(), &SetUp::new("Home", "UTC", true), &access)).unwrap();

    game.client().unlock(PIN).ok();
    let mut tablet = game.stranger();
    tablet
        .cookies
        .insert("affray_device".into(), "affray_device=tablet".into());
    assert_eq!(tablet.get("/api/session").ok()["hero"], 2);
    assert_eq!(
        tablet.unlock(PIN).refused(429, "too_many_tries")["retry_after"],
        30
    );
}

#[test]
fn a_stored_device_that_has_lost_its_hero_still_knows_whom() {
    let game = Game::start(true);
    let access: Value = include_str!("../fixtures/format-2/access.json")
        .parse()
        .unwrap();
    let mut household = Household::open(game.data.path().join("household.sqlite")).unwrap();
    (household.set_up(SystemTime::now(), &SetUp::new("Home", "UTC", true), &access)).unwrap();

    let mut master = game.client();
    master.unlock(PIN).ok();
    let stored = Vec::from_iter(access["devices"].as_object().unwrap().values());
    assert_eq!(master.get("/api/devices").ok()["devices"], json!(stored));
}
