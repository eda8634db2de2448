//! Campaigns and patrols.

use affray_session::Session;
use serde_json::{Value, json};

use crate::support::*;

#[test]
fn a_campaign_pays_its_party_and_tells_of_it() {
    let mut client = Client::duel();
    assert!(
        client
            .refuse(json!({ "op": "command", "command": { "command": "rest" } }))
            .starts_with("no_campaign")
    );
    client.ask(json!({ "op": "start_campaign", "seed": 7 }));
    assert_eq!(
        client.refuse(json!({ "op": "legal_actions" })),
        "no_battle: no battle is on"
    );
    client.ask(
        json!({ "op": "command", "command": { "command": "start_battle", "encounter": "cellar" } }),
    );
    let won = client.ask(json!({ "op": "ai", "until": "end" }));

    let told = sentences(&won);
    assert_eq!(told[0], "Dog uses Bite.");
    assert_eq!(
        told[told.len() - 3..],
        [
            "The party gets 3 Gold (now 3).",
            "Dog gains 25 XP.",
            "Dog reaches level 2."
        ]
    );
    assert_eq!(
        won["scene"]["party"]["goods"],
        json!({ "currencies": { "gold": 3 } })
    );
    assert_eq!(
        (
            &won["scene"]["battle"]["winner"],
            &won["scene"]["party"]["team"]
        ),
        (&json!("pets"), &Value::Null)
    );

    let (replay, mut viewer) = (
        client.ask(json!({ "op": "save", "what": "replay" })),
        Client(Session::new()),
    );
    viewer.ask(json!({ "op": "load", "save": replay["save"] }));
    assert_eq!(viewer.hash(), client.hash());
}

#[test]
fn patrols_tick_and_are_saved() {
    let pack = format!(
        "{DUEL}\nregions.cave = {{ map = '#..#', patrols.scout = {{ actor = 'rat', at = [1, 0], encounter = 'cellar' }} }}"
    );
    let mut client = Client::of(json!({ "files": { "cave.toml": pack } }));
    client.ask(json!({ "op": "start_patrols", "region": "cave", "seed": 1 }));
    assert_eq!(
        client.ask(json!({ "op": "tick_patrols", "party": [1, 0] }))["met"]["encounter"],
        "cellar"
    );
    let save = client.ask(json!({ "op": "save", "what": "patrols" }));
    assert_eq!(
        client.ask(json!({ "op": "remove_patrol", "patrol": "scout" }))["patrols"],
        json!([])
    );
    assert_eq!(
        client.ask(json!({ "op": "load", "save": save["save"] }))["patrols"][0]["id"],
        "scout"
    );
}

#[test]
fn a_large_roster_comes_on_request_and_not_with_every_step() {
    let reserves = (1..100).map(|number| format!("{{ actor = 'rat', id = 'r{number}' }}"));
    let reserves = Vec::from_iter(reserves).join(", ");
    let pack = format!("{DUEL}\nparty.max_roster = 200\nparty.reserves = [{reserves}]");
    let mut client = Client::of(json!({ "files": { "crowd.toml": pack } }));
    let ids = |members: &Value| {
        let members = members.as_array().unwrap().iter();
        Vec::from_iter(members.map(|member| member["id"].as_str().unwrap().to_owned()))
    };
    let small = client.ask(json!({ "op": "start_campaign", "seed": 7 }));
    assert_eq!(ids(&small["scene"]["party"]["members"]).len(), 100);

    let add = json!({ "command": "add_member", "member": "rat" });
    let large = client.ask(json!({ "op": "command", "command": add }));
    assert_eq!(large["scene"]["party"]["roster_size"], 101);
    assert_eq!(ids(&large["scene"]["party"]["members"]), ["dog"]);

    let view = client.ask(json!({ "op": "view" }));
    assert_eq!(ids(&view["party"]["members"]).len(), 101);
    assert_eq!(
        client.ask(json!({ "op": "members" })),
        view["party"]["members"]
    );
    let page = client.ask(json!({ "op": "members", "from": 98, "count": 2 }));
    assert_eq!(ids(&page), ["r98", "r99"]);
    let named = client.ask(json!({ "op": "members", "ids": ["rat", "nobody", "r5"] }));
    assert_eq!(ids(&named), ["rat", "r5"]);

    let refused = Client::duel().refuse(json!({ "op": "members" }));
    assert!(refused.starts_with("no_campaign"));
}
