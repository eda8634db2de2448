//! Setting up, and the Game Master's PIN.

use std::fs;

use serde_json::json;

use crate::support::{
    Game, MASTER_CALLS, MINUTE, PIN, at_once, chore, founding, give_gp, start_quest,
};

#[test]
fn the_first_visit_sets_the_household_up_and_signs_in() {
    let game = Game::start(false);
    let mut client = game.client();
    let session = json!({"is_set_up": false, "is_paired": true, "is_local": true, "is_game_master": false, "is_on_network": false, "hero": null});
    assert_eq!(client.get("/api/session").ok(), session);
    client.get("/api/household").refused(409, "not_set_up");
    client.unlock(PIN).refused(409, "not_set_up");
    // As is left over from another household on this computer.
    client
        .cookies
        .insert("affray_master".into(), "affray_master=stale".into());
    assert_eq!(client.get("/api/session").ok(), session);

    let reply = client.post("/api/setup", founding(PIN));
    for attribute in ["HttpOnly", "SameSite=Strict"] {
        assert!(reply.header("set-cookie").contains(attribute));
    }
    assert!(client.is_game_master());
    assert_eq!(client.get("/api/household").ok()["name"], "Maple House");
}

#[test]
fn a_household_is_set_up_only_once() {
    let game = Game::start(false);
    let replies = at_once(4, || game.client().post("/api/setup", founding(PIN)));
    assert_eq!(
        replies.iter().filter(|reply| reply.status == 200).count(),
        1
    );

    let mut late = game.client();
    for pin in ["1234", "not a PIN"] {
        late.post("/api/setup", founding(pin))
            .refused(409, "already_set_up");
    }
    assert!(!late.is_game_master());
    late.unlock("1234").refused(403, "wrong_pin");
    late.unlock(PIN).ok();
}

#[test]
fn a_pin_is_4_to_12_digits() {
    let game = Game::start(false);
    let mut client = game.client();
    let bad = ["", "123", "1234567890123", "12a4", "12 34", "-123", "١٢٣٤"];
    for pin in bad {
        let problem = client
            .post("/api/setup", founding(pin))
            .refused(400, "invalid");
        assert_eq!(problem["field"], "pin");
    }
    client.post("/api/setup", founding(" 0012 ")).ok();
    for pin in bad {
        client
            .post("/api/pin", json!({ "pin": pin }))
            .refused(400, "invalid");
    }
    client.unlock("12").refused(403, "wrong_pin");
    client.unlock("0012\n").ok();
}

#[test]
fn the_file_holds_only_a_hash_and_an_export_not_even_that() {
    let (game, mut master) = Game::sample(false);
    let files = fs::read_dir(game.data.path()).unwrap();
    let bytes: Vec<_> = files
        .flat_map(|file| fs::read(file.unwrap().path()).unwrap())
        .collect();
    let on_disk = String::from_utf8_lossy(&bytes);
    assert!(on_disk.contains("$argon2id$") && !on_disk.contains(PIN));

    let export = master.get("/api/export").ok().to_string();
    assert!(!export.contains("argon2") && !export.contains(PIN));
}

#[test]
fn after_five_wrong_tries_the_wait_doubles_up_to_an_hour() {
    let (game, _) = Game::sample(false);
    let mut client = game.client();
    for _ in 0..4 {
        client.unlock("0000").refused(403, "wrong_pin");
    }
    for wait in [30, 60, 120, 240, 480, 960, 1920, 3600, 3600] {
        client.unlock("0000").refused(403, "wrong_pin");
        assert_eq!(
            client.unlock(PIN).refused(429, "too_many_tries")["retry_after"],
            wait
        );
        game.wait(wait - 1);
        assert_eq!(
            client.unlock(PIN).refused(429, "too_many_tries")["retry_after"],
            1
        );
        game.wait(1);
    }
    // The right PIN starts the count afresh.
    client.unlock(PIN).ok();
    for _ in 0..5 {
        client.unlock("0000").refused(403, "wrong_pin");
    }
}

#[test]
fn of_many_tries_at_once_only_five_are_looked_at() {
    let (game, _) = Game::sample(false);
    let mut statuses = at_once(20, || game.client().unlock("0000").status);
    statuses.sort();
    assert_eq!(statuses, [[403; 5].as_slice(), &[429; 15]].concat());
}

#[test]
fn a_restart_keeps_the_wait_and_ends_sign_ins() {
    let (mut game, mut master) = Game::sample(false);
    at_once(5, || game.client().unlock("0000"));
    game.wait(10);
    game.restart();
    master.url = game.client().url;
    assert!(!master.is_game_master());
    assert_eq!(
        master.unlock(PIN).refused(429, "too_many_tries")["retry_after"],
        20
    );
}

#[test]
fn a_sign_in_lapses_15_minutes_after_the_last_change() {
    let (game, mut master) = Game::sample(false);
    game.wait(14 * MINUTE);
    master.act(give_gp(1, 1)).ok();
    game.wait(14 * MINUTE);
    master.post("/api/devices/9/remove", "{}").ok();
    game.wait(15 * MINUTE - 1);
    assert!(master.is_game_master());
    game.wait(1);
    assert!(!master.is_game_master());
}

#[test]
fn playing_does_not_keep_the_game_master_signed_in() {
    let (game, mut phone) = Game::sample(false);
    game.wait(14 * MINUTE);
    let fight = phone.act(start_quest(1)).ok()["id"].take();
    phone.act(chore(&fight, 0)).ok();
    game.wait(MINUTE);
    phone
        .act(give_gp(1, 1000))
        .refused(403, "needs_game_master");
}

#[test]
fn a_clock_put_back_does_not_keep_a_sign_in_open() {
    let (game, mut master) = Game::sample(false);
    game.wait(-60 * MINUTE);
    assert!(!master.is_game_master());
}

#[test]
fn locking_ends_that_sign_in_on_the_server_and_no_other() {
    let (game, mut master) = Game::sample(false);
    let (mut copy, mut other) = (master.clone(), game.client());
    other.unlock(PIN).ok();
    master.post("/api/lock", "{}").ok();
    assert!(!master.is_game_master() && !copy.is_game_master());
    assert!(other.is_game_master());
}

#[test]
fn a_new_pin_ends_the_other_sign_ins() {
    let (game, mut master) = Game::sample(false);
    let mut other = game.client();
    other.unlock(PIN).ok();
    master.post("/api/pin", json!({"pin": "2468"})).ok();
    assert!(master.is_game_master() && !other.is_game_master());
    other.unlock(PIN).refused(403, "wrong_pin");
    other.unlock("2468").ok();
}

#[test]
fn a_reset_ends_sign_ins_and_waits_in_a_running_server() {
    let (game, mut master) = Game::sample(false);
    at_once(5, || game.client().unlock("0000"));
    let pin = affray_web::reset_pin(game.data.path()).unwrap();
    assert!(!master.is_game_master());
    master.unlock(PIN).refused(403, "wrong_pin");
    master.unlock(&pin).ok();
}

#[test]
fn every_call_and_action_of_the_game_master_needs_the_pin() {
    let (game, mut master) = Game::sample(false);
    let mut child = game.client();
    let fight = child.act(start_quest(1)).ok()["id"].take();
    let before = master.get("/api/export").ok();
    let actions = [
        json!({"action": "save_settings", "settings": {"name": "Mine"}}),
        json!({"action": "save_hero", "profile": {"name": "Me"}}),
        give_gp(1, 1000),
        json!({"action": "forgive_bill", "hero": 1}),
        json!({"action": "save_beast", "beast": before["beasts"][0]}),
        json!({"action": "save_quest", "quest": before["quests"][0]}),
        json!({"action": "save_temple", "temple": before["temples"][0]}),
        json!({"action": "save_prize", "prize": {"name": "A pony"}}),
        json!({"action": "remove", "kind": "quest", "id": 1}),
        json!({"action": "approve", "entry": 1}),
        json!({"action": "reject", "entry": 1}),
        json!({"action": "undo", "entry": 1}),
        json!({"action": "pause", "is_paused": true}),
        json!({"action": "call_off", "fight": fight}),
    ];
    let mut forger = game.client();
    forger
        .cookies
        .insert("affray_master".into(), format!("affray_master={PIN}"));
    for client in [&mut child, &mut forger] {
        for call in MASTER_CALLS {
            client.call(call).refused(403, "needs_game_master");
        }
        for action in &actions {
            client.act(action.clone()).refused(403, "needs_game_master");
        }
    }
    assert_eq!(master.get("/api/export").ok(), before);
}

#[test]
fn a_page_that_locked_itself_offline_ends_the_sign_in_with_its_next_request() {
    let (_game, mut master) = Game::sample(false);
    let mut kept_copy = master.clone();
    master
        .cookies
        .insert("affray_locked".into(), "affray_locked=1".into());
    master.act(give_gp(1, 5)).refused(403, "needs_game_master");
    assert!(!kept_copy.is_game_master());
    master.unlock(PIN).ok();
    assert!(master.is_game_master());
}
