//! Loading a pack, and what is told of it.

use affray_session::Session;
use serde_json::json;

use crate::support::*;

#[test]
fn a_refused_pack_lists_its_problems_and_leaves_the_earlier_one() {
    let mut client = Client::duel();
    let reply = client.0.answer(
        json!({ "op": "load_pack", "files": { "a.toml": "\nactors.rat = {}" } }).to_string(),
    );
    assert_eq!(reply["error"]["diagnostics"][0]["location"]["line"], 2);
    assert_eq!(
        client.ask(json!({ "op": "pack_info" }))["encounters"][0]["id"],
        "cellar"
    );
}

#[test]
fn a_path_is_read_where_the_host_allows_it_and_takes_overrides() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("duel.toml"), DUEL).unwrap();
    let mut client = Client(Session::new().reading_files());
    client.ask(
        json!({ "op": "load_pack", "path": folder.path(), "set": ["actors.rat.stats.max_hp=99"] }),
    );
    assert_eq!(
        client.ask(json!({ "op": "pack" }))["actors"]["rat"]["stats"]["max_hp"],
        99
    );
}

#[test]
fn a_menu_can_show_each_encounters_teams_before_it_starts() {
    let info = Client::duel().ask(json!({ "op": "pack_info" }));
    assert_eq!(
        info["encounters"][0]["teams"],
        json!([
            { "id": "pets", "name": "pets", "control": "player" },
            { "id": "pests", "name": "pests", "control": "ai" },
        ])
    );
}
