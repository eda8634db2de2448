//! What a session refuses, and how.

use affray_session::Session;
use serde_json::json;

use crate::support::*;

#[test]
fn a_bad_request_names_its_cause_and_changes_nothing() {
    let mut client = Client::duel();
    for (request, start) in [
        ("{nope", "invalid_request: key must be a string"),
        ("[1]", "invalid_request: invalid type"),
        ("{}", "invalid_request: the key `op` is required"),
        (
            r#"{"op":"strat"}"#,
            "invalid_request: `op`: unknown value `strat`; did you mean `start`?",
        ),
        (
            r#"{"op":"start","encounter":"cellar"}"#,
            "invalid_request: the key `seed` is required",
        ),
        (
            r#"{"op":"start","encounter":"cellar","seed":-1}"#,
            "invalid_request: `seed`: expected a whole number from 0, found the number -1",
        ),
        (
            r#"{"op":"start","encounter":"cellar","seed":1e19}"#,
            "invalid_request: `seed`: expected a whole number from 0",
        ),
        (
            r#"{"op":"start","encounter":"cellar","sede":1}"#,
            "invalid_request: unknown key `sede`; did you mean `seed`?",
        ),
        (
            r#"{"op":"view","all":true}"#,
            "invalid_request: unknown key `all`",
        ),
        (
            r#"{"op":"start","encounter":"celar","seed":1}"#,
            "unknown_encounter: unknown encounter `celar`; did you mean `cellar`?",
        ),
        (
            r#"{"op":"command","command":{"command":"pas","actor":"dog"}}"#,
            "invalid_command: ",
        ),
        (
            r#"{"op":"command","command":{"command":"pass","actor":"rat"}}"#,
            "not_your_turn: ",
        ),
        (
            r#"{"op":"check","command":{"command":"pass","actor":"rat"}}"#,
            "not_your_turn: ",
        ),
        (r#"{"op":"load","save":"{}"}"#, "not_a_save: "),
        (
            r#"{"op":"load_pack"}"#,
            "invalid_request: give exactly one of",
        ),
        (r#"{"op":"load_pack","built_in":"nope"}"#, "unknown_pack: "),
        (r#"{"op":"load_pack","path":"."}"#, "no_files: "),
    ] {
        let refusal = client.refuse(request);
        assert!(refusal.starts_with(start), "{request} gave {refusal}");
    }
    assert_eq!(
        client.0.answer(r#"{"id":["a",1],"op":"nope"}"#)["id"],
        json!(["a", 1])
    );
}

#[test]
fn a_confined_session_reads_no_files_and_runs_no_simulations() {
    let mut client = Client(Client::duel().0.reading_files().confined());
    let path = client.refuse(json!({ "op": "load_pack", "path": "Cargo.toml" }));
    assert!(path.starts_with("no_files"), "{path}");
    let simulate = json!({ "op": "simulate", "encounter": "cellar", "battles": 1, "seed": 1 });
    assert!(client.refuse(simulate).starts_with("no_simulations"));
    client.bite();
}

#[test]
fn a_confined_session_searches_one_step_at_a_time_and_within_the_default_budget() {
    let mut client = Client::of(json!({ "files": { "duel.toml": DUEL } }));
    client.0 = client.0.confined();
    let team = client.ask(json!({ "op": "start", "encounter": "cellar", "seed": 7 }))["scene"]["battle"]["teams"][0]["id"].take();
    let played = client
        .ask(json!({ "op": "ai", "until": "end", "ai": { team.as_str().unwrap(): "search:9" } }));
    assert_eq!(played["scene"]["step"], 1);
    assert!(
        client
            .refuse(json!({ "op": "choose", "ai": "search:99999" }))
            .contains("default budget at most")
    );
}

#[test]
fn a_panic_can_be_kept_from_the_host_and_closes_the_session() {
    use affray::extension::{Extensions, Hooks, RoundStart};

    let faulty = Extensions::new().hooks(
        "faulty",
        Hooks::new().on(|_, _: &mut RoundStart| panic!("out of cheese")),
    );
    let source = affray::pack::Source::new()
        .file("duel.toml", DUEL)
        .unwrap()
        .set("rules.hooks=['faulty']");
    let mut session =
        Session::new().with_ruleset(affray::Ruleset::compile_with(&source, &faulty).unwrap());
    let text = session.answer_as_text(r#"{"id":5,"op":"start","encounter":"cellar","seed":1}"#);
    let reply: serde_json::Value = serde_json::from_str(&text.json).unwrap();
    assert_eq!(
        (&reply["id"], &reply["error"]["code"]),
        (&json!(5), &json!("internal_error"))
    );
    assert!(
        reply["error"]["message"]
            .as_str()
            .unwrap()
            .ends_with("out of cheese")
    );
    assert_eq!(
        session.answer(r#"{"op":"hello"}"#)["error"]["code"],
        "session_closed"
    );
}

#[test]
fn an_encounter_that_is_refused_lists_its_problems() {
    let mut client = Client::duel();
    let teams = json!([{ "id": "a", "members": ["dog"] }, { "id": "b", "members": ["cat"] }]);
    for op in ["start", "simulate"] {
        let request = json!({ "op": op, "encounter": { "teams": teams }, "seed": 1 });
        let reply = client.0.answer(request.to_string());
        let problem = reply["error"]["diagnostics"][0]["message"].to_string();
        assert!(problem.contains("unknown actor `cat`"), "{reply}");
    }
}
