//! Other devices: who can connect, pairing, tying and unpairing.

use std::fs;

use serde_json::{Value, json};

use crate::support::{
    Client, Game, MASTER_CALLS, MINUTE, NETWORK_NAME, PIN, PLAYER_CALLS, at_once, chore, founding,
    give_gp, start_quest,
};

/// Gives the body for `/api/pair`.
pub fn invite(master: &mut Client, hero: Option<i64>) -> Value {
    let invitation = master
        .post(
            "/api/devices/invite",
            json!({"name": "Tablet", "hero": hero}),
        )
        .ok();
    json!({"code": invitation["link"].as_str().unwrap().split_once('#').unwrap().1})
}

pub fn pair(game: &Game, master: &mut Client, hero: Option<i64>) -> Client {
    let mut device = game.stranger();
    device.post("/api/pair", invite(master, hero)).ok();
    device
}

#[test]
fn off_the_network_nobody_can_be_invited() {
    let (_game, mut master) = Game::sample(false);
    master
        .post("/api/devices/invite", json!({"name": "Tablet"}))
        .refused(409, "not_on_network");
}

#[test]
fn another_device_cannot_set_the_household_up() {
    let game = Game::start(true);
    game.stranger()
        .post("/api/setup", founding(PIN))
        .refused(401, "not_paired");
    assert_eq!(game.client().get("/api/session").ok()["is_set_up"], false);
}

#[test]
fn an_unpaired_device_gets_only_pages_the_session_and_pairing() {
    let (game, master) = Game::sample(true);
    let mut device = game.stranger();
    // Not even the Game Master's cookie stands in for pairing.
    device.cookies = master.cookies;
    device
        .cookies
        .insert("affray_device".into(), "affray_device=1".into());
    for call in PLAYER_CALLS.into_iter().chain(MASTER_CALLS) {
        device.call(call).refused(401, "not_paired");
    }
    for page in ["/", "/pair", "/pages/app.js"] {
        assert_eq!(device.get(page).status, 200);
    }
    let session = json!({"is_set_up": true, "is_paired": false, "is_local": false, "is_game_master": false, "is_on_network": true, "hero": null});
    assert_eq!(device.get("/api/session").ok(), session);
    device
        .post("/api/pair", json!({"code": ""}))
        .refused(403, "bad_invitation");
}

#[test]
fn an_invitation_is_a_link_and_its_qr_code() {
    let (game, mut master) = Game::sample(true);
    let invitation = master
        .post("/api/devices/invite", json!({"name": "Tablet"}))
        .ok();
    let link = invitation["link"].as_str().unwrap();
    assert!(link.starts_with(&format!("http://{NETWORK_NAME}:{}/pair#", game.port)));
    assert_eq!(invitation["expires_in"], 600);

    let code = qrcode::QrCode::new(link).unwrap();
    let rows: Vec<String> = serde_json::from_value(invitation["qr"].clone()).unwrap();
    assert_eq!(rows.len(), code.width());
    let modules = code
        .to_colors()
        .into_iter()
        .map(|color| color.select('1', '0'));
    assert_eq!(rows.concat(), String::from_iter(modules));
}

#[test]
fn a_device_needs_a_name_and_a_real_hero() {
    let (game, mut master) = Game::sample(true);
    pair(&game, &mut master, None);
    for path in ["/api/devices/invite", "/api/devices/1"] {
        for name in [" ", "two\nlines", &"x".repeat(81)] {
            assert_eq!(
                master
                    .post(path, json!({ "name": name }))
                    .refused(400, "invalid")["field"],
                "name"
            );
        }
        master
            .post(path, json!({"name": "Tablet", "hero": 99}))
            .refused(404, "not_found");
    }
    master
        .post("/api/devices/2", json!({"name": "Tablet"}))
        .refused(404, "not_found");
}

#[test]
fn an_invitation_pairs_one_device() {
    let (game, mut master) = Game::sample(true);
    let code = invite(&mut master, Some(2));
    let mut statuses = at_once(4, || game.stranger().post("/api/pair", &code).status);
    statuses.sort();
    assert_eq!(statuses, [200, 403, 403, 403]);
    let mut devices = master.get("/api/devices").ok()["devices"].take();
    assert!(devices[0]["invitation"].take().is_string());
    let listed = json!([{
        "id": 1, "name": "Tablet", "hero": 2, "paired_at": "2026-03-10T15:00:00Z", "invitation": null, "lost_hero": null,
    }]);
    assert_eq!(devices, listed);
}

#[test]
fn the_101st_device_is_refused_but_one_of_the_100_can_pair_again() {
    let (game, mut master) = Game::sample(true);
    let mut devices = Vec::from_iter((0..100).map(|_| pair(&game, &mut master, None)));
    let refusal = game.stranger().post("/api/pair", invite(&mut master, None));
    assert_eq!(
        refusal.refused(409, "too_many")["message"],
        "A household can have 100 devices."
    );
    devices[0].post("/api/pair", invite(&mut master, None)).ok();
}

#[test]
fn an_invitation_lapses_after_10_minutes() {
    let (game, mut master) = Game::sample(true);
    let codes = [invite(&mut master, None), invite(&mut master, None)];
    game.wait(10 * MINUTE - 1);
    game.stranger().post("/api/pair", &codes[0]).ok();
    game.wait(1);
    game.stranger()
        .post("/api/pair", &codes[1])
        .refused(403, "bad_invitation");
}

#[test]
fn a_pairing_outlives_a_restart_and_an_import_and_its_secret_is_kept_nowhere() {
    let (mut game, mut master) = Game::sample(true);
    let mut device = pair(&game, &mut master, None);
    let export = master.get("/api/export").text;
    assert!(!export.contains("Tablet"));
    master.post("/api/import", export).ok();
    game.restart();
    device.url = game.stranger().url;
    device.act(start_quest(3)).ok();
    device.get("/api/master").refused(403, "needs_game_master");

    let secret = device.cookies["affray_device"].split_once('=').unwrap().1;
    let folders = [game.data.path().into(), game.data.path().join("backups")];
    let files = folders
        .iter()
        .flat_map(|folder| fs::read_dir(folder).unwrap());
    for file in files
        .map(|file| file.unwrap().path())
        .filter(|path| path.is_file())
    {
        assert!(!String::from_utf8_lossy(&fs::read(file).unwrap()).contains(secret));
    }
}

#[test]
fn a_tied_device_plays_only_its_hero() {
    let (game, mut master) = Game::sample(true);
    let mut device = pair(&game, &mut master, Some(2));
    assert_eq!(device.get("/api/session").ok()["hero"], 2);
    let own = device.act(start_quest(2)).ok()["id"].take();
    device.act(chore(&own, 0)).ok();

    let fight = master.act(start_quest(1)).ok()["id"].take();
    for path in ["/api/heroes/1", &format!("/api/fights/{fight}")] {
        device.get(path).refused(403, "other_hero");
    }
    for action in [
        start_quest(1),
        chore(&fight, 0),
        json!({"action": "defend", "fight": fight}),
        json!({"action": "take_strike", "fight": fight}),
        json!({"action": "run_away", "fight": fight}),
        json!({"action": "heal", "hero": 1}),
        json!({"action": "bench", "hero": 1, "is_benched": true}),
        json!({"action": "pay_bill", "hero": 1}),
        json!({"action": "buy", "hero": 1, "prize": 1}),
    ] {
        device.act(action).refused(403, "other_hero");
    }

    master
        .post("/api/devices/1", json!({"name": "Tablet", "hero": 1}))
        .ok();
    device.act(chore(&fight, 0)).ok();
    device.act(chore(&own, 1)).refused(403, "other_hero");
}

#[test]
fn the_pin_lifts_a_tie_until_it_is_locked() {
    let (game, mut master) = Game::sample(true);
    let mut device = pair(&game, &mut master, Some(2));
    device.unlock(PIN).ok();
    device.act(start_quest(1)).ok();
    device.act(give_gp(1, 5)).ok();
    assert_eq!(device.hero(1)["gp"], 5);
    device.post("/api/lock", "{}").ok();
    device.act(start_quest(1)).refused(403, "other_hero");
}

#[test]
fn wrong_tries_hold_up_only_their_own_device() {
    let (game, mut master) = Game::sample(true);
    let (mut child, mut parent) = (
        pair(&game, &mut master, None),
        pair(&game, &mut master, None),
    );
    at_once(5, || child.clone().unlock("0000"));
    parent.unlock(PIN).ok();
    game.client().unlock(PIN).ok();
    child.unlock(PIN).refused(429, "too_many_tries");
}

#[test]
fn pairing_a_device_again_replaces_its_pairing() {
    let (game, mut master) = Game::sample(true);
    let mut device = pair(&game, &mut master, Some(1));
    let mut earlier = device.clone();
    device.post("/api/pair", invite(&mut master, Some(2))).ok();
    assert_eq!(device.get("/api/session").ok()["hero"], 2);
    earlier.get("/api/household").refused(401, "not_paired");
    assert_eq!(
        master.get("/api/devices").ok()["devices"]
            .as_array()
            .unwrap()
            .len(),
        1
    );
}

#[test]
fn unpairing_shuts_a_device_out_and_ends_its_stream() {
    let (game, mut master) = Game::sample(true);
    let (mut gone, kept) = (
        pair(&game, &mut master, None),
        pair(&game, &mut master, None),
    );
    gone.unlock(PIN).ok();
    let (ended, open) = (gone.changes(), kept.changes());
    master.post("/api/devices/1/remove", "{}").ok();
    master.act(give_gp(3, 1)).ok();

    gone.get("/api/household").refused(401, "not_paired");
    assert!(!gone.is_game_master());
    assert_eq!(Value::from_iter(ended.take(2)), json!([null]));
    assert_eq!(Value::from_iter(open.take(2)), json!([null, 3]));
}

#[test]
fn the_arena_is_open_to_a_paired_device_but_not_to_other_sites() {
    let (game, mut master) = Game::sample(true);
    let mut device = pair(&game, &mut master, None);
    assert_eq!(device.get("/api/arena/packs/classic").ok()["id"], "classic");
    let foreign = [("origin", "http://elsewhere.example")];
    device
        .send("GET", "/api/arena/packs", &foreign, "")
        .refused(403, "cross_site");
    device
        .post("/api/arena/workbenches", json!({}))
        .refused(403, "not_local");
}

#[test]
fn two_edits_of_a_device_are_merged_unless_they_clash() {
    let (game, mut master) = Game::sample(true);
    pair(&game, &mut master, Some(1));
    let was = json!({"name": "Tablet", "hero": 1});
    let mut edit = |name, hero| {
        master.post(
            "/api/devices/1",
            json!({"name": name, "hero": hero, "was": was}),
        )
    };
    edit("Tablet", 2).ok();
    edit("Hall", 1).ok();
    assert_eq!(
        edit("Tablet", 3).refused(409, "edited_meanwhile")["current"],
        2
    );
    let device = master.get("/api/devices").ok()["devices"][0].take();
    assert_eq!(
        (&device["name"], &device["hero"]),
        (&json!("Hall"), &json!(2))
    );
}
