//! The data folder: its one file, its lock, and what imports and restores do to tied devices.

use std::time::{Duration, SystemTime};
use std::{fs, thread};

use affray_chores::{Household, Role};
use affray_web::{Options, ServeError};
use serde_json::{Value, json};

use crate::devices::{invite, pair};
use crate::support::*;

/// The first hero's GP in a copy of the one file; `None` if that is not a household.
fn gp_in_a_copy(game: &Game) -> Option<i64> {
    let folder = tempfile::tempdir().unwrap();
    let copy = folder.path().join("household.sqlite");
    fs::copy(game.data.path().join("household.sqlite"), &copy).unwrap();
    let town = Household::open(copy)
        .ok()?
        .town(SystemTime::now(), Role::AnyHero, 1);
    json!(town.ok()?)["hero"]["gp"].as_i64()
}

#[test]
fn the_one_file_is_whole_when_idle_and_after_a_stop() {
    let (mut game, mut master) = Game::sample(false);
    let _open_page = master.changes();
    master.act(give_gp(1, 7)).ok();
    let is_whole = (0..1200).any(|_| {
        thread::sleep(Duration::from_millis(50));
        gp_in_a_copy(&game) == Some(7)
    });
    assert!(is_whole);

    master.act(give_gp(1, 30)).ok();
    game.stop();
    assert_eq!(gp_in_a_copy(&game), Some(37));
}

#[test]
fn a_folder_takes_one_server_at_a_time() {
    let mut game = Game::start(false);
    let second = Options::new(game.data.path()).port(game.port).bind();
    assert!(matches!(second, Err(ServeError::Running { .. })));
    game.restart();
    game.client().get("/api/session").ok();
}

fn household(heroes: &[(i64, &str)]) -> Value {
    let heroes = heroes
        .iter()
        .map(|(id, name)| json!({"id": id, "profile": {"name": name}}));
    json!({"affray": "household", "format": 1, "settings": {"name": "Oak House"}, "heroes": Vec::from_iter(heroes)})
}

/// The name of the one hero that a device may play.
fn player_of(device: &mut Client) -> Option<String> {
    let names = (1..10).filter_map(|id| {
        let reply = device.get(&format!("/api/heroes/{id}"));
        (reply.status == 200).then(|| reply.ok()["hero"]["name"].as_str().unwrap().to_owned())
    });
    let mut names = Vec::from_iter(names);
    assert!(names.len() <= 1, "{names:?}");
    names.pop()
}

#[test]
fn a_tied_device_follows_its_child_through_imports_and_is_never_anothers() {
    let (game, mut master) = Game::sample(true);
    let mut phone = pair(&game, &mut master, Some(2));
    for (heroes, player) in [
        (vec![(1, "Whisk"), (2, "Acorn")], Some("Whisk")),
        (vec![(1, "Moss"), (2, "Fern")], None),
        (vec![(1, "Moss"), (5, "Whisk")], Some("Whisk")),
        (vec![(5, "Whisk"), (6, "Whisk")], Some("Whisk")),
        // Nothing says which of the two this one is.
        (vec![(6, "Whisk")], None),
        (vec![(1, "Whisk"), (2, "Whisk")], None),
    ] {
        let had_hero = player_of(&mut phone).is_some();
        let preview = master.post("/api/import/preview", household(&heroes)).ok();
        let is_warned = preview["devices_left_without_hero"] == json!(["Tablet"]);
        assert_eq!(is_warned, had_hero && player.is_none(), "{heroes:?}");
        assert_eq!(
            master.post("/api/import", household(&heroes)).ok(),
            json!({})
        );
        assert_eq!(player_of(&mut phone).as_deref(), player, "{heroes:?}");
    }
}

#[test]
fn a_removed_heros_device_gets_it_back_from_a_backup_and_no_stranger_from_an_import() {
    let (game, mut master) = Game::sample(true);
    let mut phone = pair(&game, &mut master, Some(2));
    let remove = json!({"action": "remove", "kind": "hero", "id": 2});
    master.act(remove.clone()).ok();
    assert_eq!(player_of(&mut phone), None);
    assert_eq!(master.call("POST /api/backups/1/restore").ok(), json!({}));
    assert_eq!(player_of(&mut phone).as_deref(), Some("Whisk"));

    master.act(remove).ok();
    let unused = invite(&mut master, Some(1));
    master
        .post("/api/import", household(&[(1, "Moss"), (2, "Fern")]))
        .ok();
    assert_eq!(player_of(&mut phone), None);
    game.stranger()
        .post("/api/pair", unused)
        .refused(403, "bad_invitation");
    master
        .call("POST /api/backups/99/restore")
        .refused(404, "not_found");
}

#[test]
fn the_ledger_is_shown_to_those_who_may_see_it() {
    let (game, mut master) = Game::sample(true);
    master.act(give_gp(2, 5)).ok();
    let mut phone = pair(&game, &mut master, Some(2));
    assert_eq!(phone.get("/api/ledger?hero=2").ok()["count"], 1);
    phone.get("/api/ledger?hero=1").refused(403, "other_hero");
    phone.get("/api/ledger").refused(403, "needs_game_master");
    master.get("/api/ledger?page=two").refused(400, "invalid");
}
