//! Playing a battle: menus, commands, scenes and the AI.

use affray::{Battle, Command, Ruleset};
use affray_session::Session;
use serde_json::json;

use crate::support::*;

#[test]
fn every_built_in_encounter_gives_the_librarys_events_and_hash() {
    for name in Client(Session::new()).ask(json!({ "op": "hello" }))["built_in"]
        .as_array()
        .unwrap()
    {
        let mut client = Client::of(json!({ "built_in": name }));
        let rules = Ruleset::from_json(client.ask(json!({ "op": "pack" })).to_string()).unwrap();
        for encounter in rules.pack().encounters.keys() {
            let mut events = Vec::new();
            let mut battle = Battle::start(&rules, encounter, 3, &mut events).unwrap();
            while let Some(actor) = battle.waiting_for() {
                battle
                    .apply(&Command::auto(actor.id()), &mut events)
                    .unwrap();
            }
            client.ask(json!({ "op": "start", "encounter": encounter, "seed": 3 }));
            client.ask(json!({ "op": "ai", "until": "end" }));
            let log = client.ask(json!({ "op": "log" }));
            assert!(
                each(&log, "events")
                    .cloned()
                    .eq(events.iter().map(|event| battle.event_json(event))),
                "{encounter}"
            );
            assert_eq!(client.hash(), json!(battle.state_hash()));
        }
    }
}

#[test]
fn a_turn_is_a_menu_a_forecast_a_command_and_the_ais_answer() {
    let mut client = Client::duel();
    assert_eq!(
        client.ask(json!({ "op": "legal_actions" }))["skills"][0]["targets"],
        json!(["rat"])
    );
    let forecast = client
        .ask(json!({ "op": "forecast", "command": Command::use_skill_on("dog", "bite", "rat") }));
    assert_eq!(forecast["targets"][0]["damage"]["max"], 7);
    assert_eq!(
        client.ask(json!({ "op": "coming_turns", "count": 2 })),
        json!([{ "actor": "rat", "round": 1 }, { "actor": "dog", "round": 2 }])
    );

    assert_eq!(sentences(&client.bite())[0], "Dog uses Bite.");
    let answer = client.ask(json!({ "op": "ai", "until": "player" }));
    assert_eq!(
        answer["steps"][0]["command"],
        json!({ "command": "auto", "actor": "rat" })
    );
    assert_eq!(answer["scene"]["battle"]["waiting_for"], "dog");
    assert_eq!(
        client.ask(json!({ "op": "ai", "until": "player" }))["steps"],
        json!([])
    );
}

#[test]
fn a_scene_holds_no_dice() {
    let mut client = Client::duel();
    let scenes = [1, 2]
        .map(|seed| client.ask(json!({ "op": "start", "encounter": "cellar", "seed": seed })));
    assert_eq!(scenes[0], scenes[1]);
}

#[test]
fn actors_can_be_put_together_at_run_time() {
    let mut client = Client::duel();
    let rex = json!({ "id": "rex", "stats": { "max_hp": 60 }, "skills": ["bite"] });
    let teams = json!([{ "id": "a", "members": [rex] }, { "id": "b", "members": [{ "actor": "rat", "count": 2 }] }]);
    let started = client.ask(
        json!({ "op": "start", "encounter": { "teams": teams }, "seed": 1, "battle_id": "yard" }),
    );
    assert_eq!(started["steps"][0]["events"][0]["battle"], "yard");
    assert_eq!(started["scene"]["battle"]["actors"][2]["id"], "rat#2");
}

#[test]
fn a_map_comes_with_its_tiles_and_each_skill_with_its_range() {
    let teams = json!([{ "id": "a", "members": [{ "actor": "rat", "at": [0, 0] }] }, { "id": "b", "members": [{ "actor": "rat", "at": [2, 1] }] }]);
    let mut client = Client::of(json!({ "pack": {
        "skills": { "spit": { "effect": "physical", "range": [1, 3] } },
        "actors": { "rat": { "stats": { "max_hp": 5 }, "skills": ["spit"] } },
        "encounters": { "maze": { "map": ".#.\n...", "teams": teams } },
    }}));
    let scene =
        client.ask(json!({ "op": "start", "encounter": "maze", "seed": 1 }))["scene"].take();
    assert_eq!(scene["ground"]["map"]["rows"], json!([".#.", "..."]));
    assert_eq!(scene["ground"]["map"]["tiles"]["#"]["wall"], true);
    assert_eq!(scene["legal"]["skills"][0]["range"], json!([1.0, 3.0]));
}

#[test]
fn the_largest_seed_is_taken_whole_by_a_request_and_by_a_command() {
    let mut client = Client::duel();
    let start = |client: &mut Client, seed: u64| {
        client.ask(json!({ "op": "start", "encounter": "cellar", "seed": seed }));
        let alone = client.hash();
        client.ask(json!({ "op": "start_campaign", "seed": 1 }));
        let command = json!({ "command": "start_battle", "encounter": "cellar", "seed": seed });
        client.ask(json!({ "op": "command", "command": command }));
        (alone, client.hash())
    };
    let (last, before) = (
        start(&mut client, u64::MAX),
        start(&mut client, u64::MAX - 1),
    );
    assert!(last.0 != before.0 && last.1 != before.1);
}
