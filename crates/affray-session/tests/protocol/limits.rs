//! One request does bounded work, and holds a bounded number of values.

use affray::limits;
use affray_session::Session;
use serde_json::{Value, json};

use crate::support::Client;

/// Long names make few events enough to pass the limit on their bytes.
fn yard(more: &[&str]) -> Client {
    let pack = format!(
        "statuses.daze = {{ duration = 'battle', prevents_action = true }}
         skills.nip = {{ effect = 'physical', power = 1 }}
         skills.flurry = {{ effect = 'physical', power = 1, hits = 100, turn_fraction = 0.001, uses_per_turn = 'unlimited' }}
         actors.ox = {{ name = '{}', stats.max_hp = 1_000_000_000, skills = ['nip', 'flurry'], ai.rules = [{{ skill = 'nip' }}] }}
         party.members = ['ox']
         encounters.yard.max_rounds = 1_000_000
         encounters.yard.teams = [{{ id = 'ours', control = 'player', members = ['ox'] }}, {{ id = 'theirs', members = [{{ actor = 'ox', id = 'bull' }}] }}]",
        "o".repeat(20_000)
    );
    Client::of(json!({ "files": { "yard.toml": pack }, "set": more }))
}

const DAZED: &str =
    "actors.ox.triggers=[{ on = 'battle_start', effect = 'buff', applies = ['daze'] }]";
const FLURRYING: &str = "actors.ox.ai.rules=[{ skill = 'flurry' }]";

fn start() -> Value {
    json!({ "op": "start", "encounter": "yard", "seed": 1 })
}

fn command(command: Value) -> Value {
    json!({ "op": "command", "command": command })
}

#[track_caller]
fn assert_too_many_events(client: &mut Client, request: Value) {
    let refusal = client.refuse(request);
    assert!(
        refusal.starts_with("too_many_events: the battle would bring over 16 MiB"),
        "{refusal}"
    );
}

#[test]
fn a_battle_in_which_nobody_ever_decides_is_refused() {
    let mut client = yard(&[DAZED]);
    assert_too_many_events(&mut client, start());
    assert!(
        client
            .refuse(json!({ "op": "view" }))
            .starts_with("no_game")
    );

    client.ask(json!({ "op": "start_campaign", "seed": 1 }));
    let fight = json!({ "command": "start_battle", "encounter": "yard" });
    assert_too_many_events(&mut client, command(fight.clone()));
    assert_too_many_events(&mut client, json!({ "op": "check", "command": fight }));
}

#[test]
fn a_turn_of_too_many_hits_is_refused_and_the_battle_goes_on() {
    let mut client = yard(&[FLURRYING]);
    client.ask(start());
    assert_too_many_events(&mut client, json!({ "op": "ai", "until": "end" }));
    let passed = client.ask(command(json!({ "command": "pass", "actor": "bull" })));
    assert_eq!(passed["scene"]["step"], 1);
    assert_eq!(passed["scene"]["battle"]["actors"][0]["hp"], 1_000_000_000);
}

#[test]
fn the_ai_stops_when_its_reply_is_full_and_goes_on_when_asked_again() {
    let mut client = yard(&[]);
    client.ask(start());
    let mut next = 1;
    for _ in 0..2 {
        let text = client.0.answer_as_text(r#"{"op":"ai","until":"end"}"#).json;
        assert!(
            (limits::COMMAND_BYTES * 9 / 10..limits::COMMAND_BYTES * 11 / 10).contains(&text.len())
        );
        let reply: Value = serde_json::from_str(&text).unwrap();
        let steps = reply["result"]["steps"].as_array().unwrap();
        assert_eq!(steps[0]["number"], next);
        next += steps.len();
        assert_eq!(reply["result"]["scene"]["step"], next - 1);
        // The step that did not fit has left no wound.
        let hp = |actor: usize| {
            reply["result"]["scene"]["battle"]["actors"][actor]["hp"]
                .as_u64()
                .unwrap()
        };
        assert_eq!(2_000_000_000 - hp(0) - hp(1), next as u64 - 1);
    }
}

#[test]
fn a_small_replay_cannot_ask_for_much_work_on_another_pack() {
    let mut recorder = yard(&[]);
    recorder.ask(start());
    recorder.ask(json!({ "op": "ai" }));
    let save = recorder.ask(json!({ "op": "save", "what": "replay" }))["save"].take();
    let rerun = json!({ "op": "rerun", "save": save });

    assert_eq!(yard(&[FLURRYING]).ask(rerun.clone())["scene"]["step"], 0);
    let refusal = yard(&[DAZED]).refuse(rerun);
    assert!(
        refusal.starts_with("replay_command_refused: step 0"),
        "{refusal}"
    );
}

fn error_of(request: String) -> String {
    let (code, message) = Session::new().answer_as_text(request).error.unwrap();
    format!("{code}: {message}")
}

#[test]
fn a_request_holds_so_many_values_and_its_pack_has_a_limit_of_its_own() {
    let zeros = |count: usize| format!("[{}0]", "0,".repeat(count - 1));
    // With the request itself, its `op` and the list.
    let hello = |values: usize| format!(r#"{{"op":"hello","all":{}}}"#, zeros(values - 3));
    assert!(
        error_of(hello(limits::COMMAND_VALUES)).starts_with("invalid_request: unknown key `all`")
    );
    assert_eq!(
        error_of(hello(limits::COMMAND_VALUES + 1)),
        "request_too_large: too many values: a request may hold 500000, besides a pack"
    );
    let load = |count| {
        format!(
            r#"{{"op":"load_pack","pack":{{"meta":{{"all":{}}}}}}}"#,
            zeros(count)
        )
    };
    assert_eq!(
        Session::new()
            .answer_as_text(load(limits::COMMAND_VALUES + 1))
            .error,
        None
    );
    assert!(error_of(load(limits::VALUES)).contains("too many values: a pack may hold 2000000"));
}

#[test]
fn a_reply_is_the_same_in_each_of_its_forms() {
    let request = r#"{"id":[1,"\u00e9"],"op":"ai"}"#;
    let mut written = Vec::new();
    Client::duel()
        .0
        .write_answer(request, &mut written)
        .unwrap();
    let text = Client::duel().0.answer_as_text(request);
    assert_eq!((text.json.as_bytes(), text.error), (&written[..], None));
    assert_eq!(Client::duel().0.answer(request).to_string(), text.json);
}
