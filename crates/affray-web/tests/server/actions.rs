//! Playing over HTTP: repeats, two devices, change events, export and import.

use serde_json::{Value, json};

use crate::support::{Game, MINUTE, PIN, at_once, chore, founding, give_gp, request, start_quest};

#[test]
fn a_request_counts_once_however_it_is_repeated() {
    let (mut game, mut master) = Game::sample(false);
    let gift = request(give_gp(1, 5));
    let answers = at_once(8, || master.clone().post("/api/actions", &gift).ok());
    assert!(answers.iter().all(|answer| *answer == answers[0]));
    master.post("/api/actions", &gift).ok();

    game.restart();
    let mut master = game.client();
    master
        .post("/api/actions", &gift)
        .refused(403, "needs_game_master");
    master.unlock(PIN).ok();
    assert_eq!(master.post("/api/actions", &gift).ok(), answers[0]);
    assert_eq!(master.hero(1)["gp"], 5);
}

#[test]
fn different_requests_at_once_all_count() {
    let (_game, mut master) = Game::sample(false);
    at_once(8, || master.clone().act(give_gp(1, 5)).ok());
    assert_eq!(master.hero(1)["gp"], 40);
}

#[test]
fn a_win_and_its_approval_from_four_devices_at_once_pay_once() {
    let (game, mut master) = Game::sample(false);
    let quest =
        json!({"id": 1, "name": "Bed", "beasts": [1], "reward": {"gp": 7}, "needs_approval": true});
    master
        .act(json!({"action": "save_quest", "quest": quest}))
        .ok();
    let fights = at_once(4, || game.client().act(start_quest(1)).ok()["id"].take());
    assert!(fights.iter().all(|fight| *fight == fights[0]));
    for position in 0..3 {
        at_once(4, || game.client().act(chore(&fights[0], position)).ok());
    }
    let pending = master.get("/api/master").ok()["pending"].take();
    assert_eq!(pending.as_array().unwrap().len(), 1);
    assert_eq!(master.hero(1)["gp"], 0);
    at_once(4, || {
        master
            .clone()
            .act(json!({"action": "approve", "entry": pending[0]["id"]}))
    });
    assert_eq!(master.hero(1)["gp"], 7);
}

#[test]
fn two_devices_see_one_fight_on_the_servers_clock() {
    let (game, _) = Game::sample(false);
    let (mut one, mut other) = (game.client(), game.client());
    let fight = one.act(start_quest(1)).ok()["id"].take();
    let path = format!("/api/fights/{fight}");
    let after_chore = one.act(chore(&fight, 0)).ok()["fight"].take();
    assert_eq!(other.get(&path).ok(), after_chore);

    game.wait(MINUTE);
    assert_eq!(other.get(&path).ok()["clock"]["left_ms"], 5 * 60_000);
    game.wait(8 * 60 * MINUTE);
    for client in [&mut one, &mut other] {
        let done = client
            .act(json!({"action": "take_strike", "fight": fight}))
            .ok();
        assert_eq!(done["fight"]["hero"]["hp"], 88);
    }
}

#[test]
fn each_change_is_announced_with_its_hero_and_nothing_else_is() {
    let (game, mut master) = Game::sample(false);
    let streams = [game.client().changes(), game.client().changes()];
    master.act(start_quest(2)).ok();
    master.get("/api/master").ok();
    master.act(start_quest(99)).refused(404, "not_found");
    master
        .act(json!({"action": "save_prize", "prize": {"name": "A story"}}))
        .ok();
    let export = master.get("/api/export").text;
    master.post("/api/import", export).ok();
    master.act(give_gp(3, 1)).ok();
    for stream in streams {
        assert_eq!(Value::from_iter(stream.take(4)), json!([2, null, null, 3]));
    }
}

#[test]
fn an_export_moves_a_household_with_its_open_fight_and_leaves_the_pin() {
    let (_old, mut master) = Game::sample(false);
    let name = "<b>Zoë</b> '); DROP TABLE heroes; --";
    master
        .act(json!({"action": "save_hero", "id": 1, "profile": {"name": name}}))
        .ok();
    let fight = master.act(start_quest(1)).ok()["id"].take();
    master.act(chore(&fight, 0)).ok();
    let export = master.get("/api/export");
    assert_eq!(
        export.header("content-disposition"),
        "attachment; filename=\"affray-household-2026-03-10.json\""
    );

    let new = Game::start(false);
    let mut heir = new.client();
    heir.post("/api/setup", founding("2468")).ok();
    // As an editor might save it, and longer than any other call may be.
    heir.post(
        "/api/import",
        format!("\u{feff}{}{}", export.text, "\r\n".repeat(200_000)),
    )
    .ok();
    assert_eq!(heir.get("/api/export").ok(), export.ok());
    assert_eq!(heir.hero(1)["name"], name);
    assert_eq!(
        heir.act(chore(&fight, 1)).ok()["fight"]["beasts"][0]["hp"],
        32
    );
    heir.unlock(PIN).refused(403, "wrong_pin");
    heir.unlock("2468").ok();
}

#[test]
fn a_bad_import_changes_nothing() {
    let (_game, mut master) = Game::sample(false);
    let before = master.get("/api/export").ok();
    master
        .post("/api/import", &before.to_string()[..100])
        .refused(409, "not_an_export");
    let mut flawed = before.clone();
    flawed["settings"]["name"] = "Another".into();
    flawed["prizes"][0]["name"] = "".into();
    assert_eq!(
        master.post("/api/import", flawed).refused(400, "invalid")["field"],
        "prizes.0.name"
    );
    assert_eq!(master.get("/api/export").ok(), before);
}
