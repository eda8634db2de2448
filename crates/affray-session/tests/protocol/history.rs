//! Going back and going on: undo, reviews, saves and replays.

use affray::Command;
use affray_session::Session;
use serde_json::json;

use crate::support::*;

/// Nobody falls, so it lasts 1,000 rounds of two steps each.
fn long_duel(steps: usize) -> Client {
    let set = ["dog", "rat"].map(|actor| format!("actors.{actor}.stats.max_hp=100000"));
    let mut client = Client::of(json!({ "files": { "duel.toml": DUEL }, "set": set }));
    client.ask(json!({ "op": "start", "encounter": "cellar", "seed": 7 }));
    let request = json!({ "op": "ai", "until": "end", "most": steps });
    let reply = client.0.answer(request.to_string());
    assert_eq!(reply["result"]["scene"]["step"], steps);
    client
}

#[test]
fn undoing_to_the_player_takes_the_ais_answer_back_too() {
    let mut client = Client::duel();
    let start = client.hash();
    client.bite();
    client.ask(json!({ "op": "ai", "until": "player" }));
    assert_eq!(
        client.ask(json!({ "op": "undo", "to_player": true }))["scene"]["step"],
        0
    );
    assert_eq!(client.hash(), start);
    assert_eq!(
        client.refuse(json!({ "op": "undo" })),
        "nothing_to_undo: there is nothing to undo"
    );
}

#[test]
fn a_review_shows_an_earlier_step_with_the_ais_reasons() {
    let mut client = Client::duel();
    let after_bite = client.bite()["scene"]["battle"].take();
    client.ask(json!({ "op": "ai", "until": "end" }));
    let (end, review) = (
        client.hash(),
        client.ask(json!({ "op": "review", "step": 1 })),
    );
    assert_eq!(review["scene"]["battle"], after_bite);
    assert_eq!(review["explanation"]["actor"], "rat");
    assert_eq!(client.hash(), end);
    assert!(
        client
            .refuse(json!({ "op": "review", "step": 99 }))
            .starts_with("unknown_step")
    );
}

#[test]
fn a_save_goes_on_in_another_session_and_a_replay_needs_no_pack() {
    let mut client = Client::duel();
    client.bite();
    let mut resumed = Client::duel();
    resumed.ask(json!({ "op": "load", "save": client.ask(json!({ "op": "save" }))["save"] }));
    [&mut client, &mut resumed]
        .into_iter()
        .for_each(|each| drop(each.ask(json!({ "op": "ai", "until": "end" }))));
    assert_eq!(client.hash(), resumed.hash());

    let (replay, mut viewer) = (
        client.ask(json!({ "op": "save", "what": "replay" })),
        Client(Session::new()),
    );
    assert_eq!(
        viewer.ask(json!({ "op": "load", "save": replay["save"] })),
        client.ask(json!({ "op": "log" }))
    );
}

#[test]
fn a_review_of_a_long_battle_shows_what_was_there() {
    let mut client = long_duel(130);
    // These steps replace others, and so must whatever was kept of those.
    client.ask(json!({ "op": "undo", "to_step": 60 }));
    client.ask(json!({ "op": "command", "command": Command::pass("dog") }));
    let seen = Vec::from_iter(
        (62..=130).map(|_| client.ask(json!({ "op": "ai" }))["scene"]["battle"].take()),
    );
    for step in [63, 64, 65, 128, 130] {
        let review = client.ask(json!({ "op": "review", "step": step }));
        assert_eq!(review["scene"]["battle"], seen[step - 62], "step {step}");
    }
}

#[test]
fn undo_goes_back_to_any_step_even_past_the_undo_limit() {
    let mut client = long_duel(300);
    for step in [299, 299, 10] {
        client.ask(json!({ "op": "undo", "to_step": step }));
        assert_eq!(client.hash(), long_duel(step).hash(), "step {step}");
    }
    assert_eq!(
        client.refuse(json!({ "op": "undo", "to_step": 11 })),
        "unknown_step: there is no step 11; the latest is 10"
    );
    assert_eq!(
        client.refuse(json!({ "op": "undo", "to_step": 1, "to_player": true })),
        "invalid_request: give `to_player` or `to_step`, not both"
    );
}

#[test]
fn a_rerun_gives_the_same_commands_to_a_changed_pack() {
    let save = long_duel(6).ask(json!({ "op": "save", "what": "replay" }))["save"].take();
    let rerun = |rat_hp: i32| {
        let set = [
            "skills.bite.variance=0".into(),
            format!("actors.rat.stats.max_hp={rat_hp}"),
        ];
        let mut client = Client::of(json!({ "files": { "duel.toml": DUEL }, "set": set }));
        let scene = &client.ask(json!({ "op": "rerun", "save": save }))["scene"];
        json!([scene["step"], scene["battle"]["actors"][1]["hp"]])
    };
    assert_eq!(rerun(20), json!([6, 20 - 3 * 6]));
    // The dog's second bite, at step 3, now ends it.
    assert_eq!(rerun(12), json!([3, 0]));
}

#[test]
fn the_random_player_goes_on_from_a_save_as_it_would_have() {
    let mut client = Client::of(json!({ "built_in": "classic" }));
    client.ask(json!({ "op": "start", "encounter": "marsh", "seed": 41 }));
    let save = client.ask(json!({ "op": "save" }))["save"].take();
    let play_on = |client: &mut Client| {
        client.ask(json!({ "op": "ai", "until": "end", "ai": { "party": "random" } }));
        client.hash()
    };
    let unbroken = play_on(&mut client);
    client.ask(json!({ "op": "load", "save": save }));
    assert_eq!(play_on(&mut client), unbroken);
}
