//! What a seat may do and see. `secrets.rs` has the property that it learns no more.

use affray_session::Seat;
use serde_json::{Value, json};

use crate::support::{Client, DUEL, each, sentences};

const MATCH: &str = r#"
    rules.schedule = { kind = "declared", ties = "id" }
    skills.gore = { name = "Gore", effect = "physical", power = 5 }
    skills.kick = { name = "Kick", effect = "physical", power = 3 }
    items.salve = { name = "Salve", effect = "heal", amount = 4 }
    abilities.hide = { name = "Thick Hide", triggers = [{ before = "damage_taken", effect = "change", amount = "40%" }] }
    abilities.snare.triggers = [{ before = "choosing", of = "enemy", when = "skill.is(kick)", effect = "cancel" }]
    actors.ox = { name = "Ox", stats.max_hp = 20, skills = ["gore", "kick"], capture_rate = 1 }
    actors.cat = { name = "Cat", stats = { max_hp = 20, initiative = 3 }, skills = ["gore", "kick"] }
    encounters.match.teams = [
        { id = "red", control = "player", members = ["cat"] },
        { id = "blue", control = "player", secret = true, members = [{ actor = "ox", abilities = ["hide", "snare"] }], bench = ["cat", "ox"], items.salve = 3 },
    ]
"#;

fn started() -> Client {
    let mut client = Client::of(json!({ "files": { "match.toml": MATCH } }));
    client.ask(json!({ "op": "start", "encounter": "match", "seed": 7 }));
    client
}

fn give(seat: &str, command: Value) -> Value {
    json!({ "op": "command", "seat": seat, "command": command })
}

fn gore() -> Value {
    json!({ "command": "use_skill", "actor": "cat", "skill": "gore", "target": "ox" })
}

fn ids(list: &Value) -> Vec<&str> {
    list.as_array()
        .unwrap()
        .iter()
        .map(|own| own["id"].as_str().unwrap())
        .collect()
}

fn battle(client: &mut Client, seat: impl Into<Value>) -> Value {
    client.ask(json!({ "op": "view", "seat": seat.into() }))["battle"].take()
}

#[test]
fn a_secret_bench_is_in_no_list_id_or_hint() {
    let mut client = started();
    assert_eq!(ids(&battle(&mut client, "red")["actors"]), ["cat", "ox"]);
    assert_eq!(
        ids(&battle(&mut client, Value::Null)["actors"]),
        ["cat", "ox"]
    );
    assert_eq!(
        ids(&battle(&mut client, "blue")["actors"]),
        ["cat#1", "ox#1", "cat#2", "ox#2"]
    );
    let at_the_bench =
        json!({ "command": "use_skill", "actor": "cat", "skill": "gore", "target": "ox#2" });
    assert!(!client.refuse(give("red", at_the_bench)).contains("ox#1"));

    client.ask(give(
        "blue",
        json!({ "command": "swap", "actor": "ox#1", "with": "ox#2" }),
    ));
    let round = client.ask(give("red", json!({ "command": "pass", "actor": "cat" })));
    assert!(sentences(&round).contains(&"Ox trades places with Ox 2 (20/20 HP).".into()));
    assert_eq!(
        ids(&round["scene"]["battle"]["actors"]),
        ["cat", "ox", "ox#2"]
    );
}

#[test]
fn a_forecast_counts_an_ability_only_once_it_has_been_seen_and_a_save_remembers_that() {
    let mut client = started();
    let most = |client: &mut Client| {
        client.ask(json!({ "op": "forecast", "seat": "red", "command": gore() }))["targets"][0]["damage"]["max"].take()
    };
    assert_eq!(most(&mut client), 5);
    client.ask(give("red", gore()));
    client.ask(give(
        "blue",
        json!({ "command": "use_item", "actor": "ox#1", "item": "salve", "target": "ox#1" }),
    ));
    let told = client.ask(json!({ "op": "log", "seat": "red" }));
    assert!(sentences(&told).contains(&"Ox uses Salve.".into()));
    assert_eq!(
        each(&told, "events")
            .find(|own| own["event"] == "item_used")
            .unwrap()["left"],
        0
    );

    let save = client.ask(json!({ "op": "save" }))["save"].take();
    client.ask(json!({ "op": "load", "save": save }));
    assert_eq!(most(&mut client), 2);
    let seen = battle(&mut client, "red");
    assert_eq!(ids(&seen["actors"][1]["abilities"]), ["hide"]);
    assert_eq!(
        [&seen["actors"][1]["skills"], &seen["teams"][1]["items"]],
        [&json!([]); 2]
    );
}

#[test]
fn a_seat_gives_only_what_its_own_menu_offers() {
    let mut client = started();
    let capture = |bonus: i64| json!({ "command": "capture", "actor": "cat", "target": "ox", "bonus": bonus });
    for (command, code) in [
        (capture(1_000_000), "not_for_seat"),
        (
            json!({ "command": "end_battle", "winner": "red" }),
            "not_for_seat",
        ),
        (json!({ "command": "auto", "actor": "cat" }), "not_for_seat"),
        (json!({ "command": "rest" }), "not_for_seat"),
        (
            json!({ "command": "pass", "actor": "ox" }),
            "not_your_actor",
        ),
        (
            json!({ "command": "use_skill", "actor": "cat", "skill": "kick", "target": "ox" }),
            "hidden_rule",
        ),
    ] {
        assert!(
            client.refuse(give("red", command)).starts_with(code),
            "{code}"
        );
    }
    let from_spectator = json!({ "op": "command", "seat": null, "command": gore() });
    assert!(client.refuse(from_spectator).starts_with("not_for_seat"));
    for op in [
        "save",
        "hash",
        "undo",
        "explain",
        "ai",
        "pack",
        "pack_info",
        "definitions",
    ] {
        assert!(
            client
                .refuse(json!({ "op": op, "seat": "red" }))
                .starts_with("not_for_seat"),
            "{op}"
        );
    }
    assert!(
        client
            .refuse(r#"{"op":"view","seat":"rde"}"#)
            .starts_with("unknown_team")
    );
    let posing = client
        .0
        .answer_as(&Seat::team("red"), r#"{"op":"view","seat":"blue"}"#);
    assert_eq!(posing.error.unwrap().0, "not_for_seat");
    client.ask(give("red", capture(100)));
}

#[test]
fn the_host_answers_for_a_seat_once_and_only_for_it() {
    let mut client = started();
    let answer = json!({ "op": "answer_for", "team": "blue" });
    assert_eq!(
        client.ask(answer.clone())["steps"][0]["command"],
        json!({ "command": "auto", "actor": "ox#1" })
    );
    assert_eq!(client.ask(answer)["steps"], json!([]));
    assert_eq!(
        client.ask(json!({ "op": "legal_actions", "seat": "blue" })),
        Value::Null
    );
    assert_eq!(
        client.ask(give("red", gore()))["scene"]["battle"]["round"],
        2
    );
}

#[test]
fn with_nothing_secret_a_seat_sees_each_built_in_battle_as_the_host_does() {
    for pack in ["classic", "catcher", "skirmish", "dungeon"] {
        let mut client = Client::of(json!({ "built_in": pack }));
        let mut ask = |request: Value| client.0.answer(request.to_string())["result"].take();
        for encounter in ask(json!({ "op": "pack_info" }))["encounters"]
            .as_array()
            .unwrap()
        {
            // Its own secrets are open to a seat, and make it put the battle together afresh.
            let mut written = ask(json!({ "op": "pack" }))["encounters"]
                [encounter["id"].as_str().unwrap()]
            .take();
            let seat = &encounter["teams"][0]["id"];
            written["teams"][0]["secret"] = true.into();
            ask(json!({ "op": "start", "encounter": written, "seed": 3 }));
            for _ in 0..4 {
                let host = ask(json!({ "op": "ai", "until": "round" }))["scene"].take();
                let seen = ask(json!({ "op": "view", "seat": seat }));
                for key in ["teams", "statuses", "resources"]
                    .into_iter()
                    .filter(|_| !host.is_null())
                {
                    assert_eq!(
                        host["battle"][key], seen["battle"][key],
                        "{pack} {}",
                        encounter["id"]
                    );
                }
                // Newcomers who come together are numbered one by one for a seat.
                let plain = |scene: &Value| {
                    let actors = scene["battle"]["actors"]
                        .as_array()
                        .cloned()
                        .unwrap_or_default();
                    Vec::from_iter(actors.into_iter().map(|mut own| {
                        (own["id"], own["name"]) = Default::default();
                        own
                    }))
                };
                assert!(
                    host.is_null() || plain(&host) == plain(&seen),
                    "{pack} {}",
                    encounter["id"]
                );
            }
        }
    }
}

#[test]
fn in_a_campaign_only_the_partys_seat_sees_the_party_and_it_cannot_help_itself() {
    let mut client = Client::of(json!({ "files": { "duel.toml": DUEL } }));
    client.ask(json!({ "op": "start_campaign", "seed": 7 }));
    client.ask(json!({ "op": "command", "command": { "command": "set_flag", "name": "twist", "value": 1 } }));
    client.ask(
        json!({ "op": "command", "command": { "command": "start_battle", "encounter": "cellar" } }),
    );
    client.ask(give(
        "party",
        json!({ "command": "use_skill", "actor": "dog", "skill": "bite", "target": "rat" }),
    ));
    client.ask(json!({ "op": "ai", "until": "end" }));

    let [own, other] =
        ["party", "pests"].map(|seat| client.ask(json!({ "op": "log", "seat": seat })));
    let has = |log: &Value, name: &str| each(log, "events").any(|own| own["event"] == name);
    assert_eq!(
        ["battle_ended", "rewarded", "flag_set"].map(|name| has(&own, name)),
        [true, true, false]
    );
    assert_eq!(
        ["battle_ended", "rewarded"].map(|name| has(&other, name)),
        [true, false]
    );
    assert_eq!(
        (&own["scene"]["party"]["flags"], &other["scene"]["party"]),
        (&json!({}), &Value::Null)
    );

    for command in [
        json!({ "command": "give", "goods": { "currencies": { "gold": 9 } } }),
        json!({ "command": "teach", "actor": "dog", "skill": "bite" }),
        json!({ "command": "rest" }),
    ] {
        assert!(
            client
                .refuse(give("party", command))
                .starts_with("not_for_seat")
        );
    }
    let bench = json!({ "command": "set_active", "actor": "dog", "active": false });
    assert!(
        client
            .refuse(give("pests", bench.clone()))
            .starts_with("not_for_seat")
    );
    assert_eq!(
        client.ask(json!({ "op": "party_actions", "seat": "party", "actor": "dog" }))[0]["command"],
        bench
    );
    assert_eq!(
        client.ask(json!({ "op": "legal_actions", "seat": "party", "actor": "dog" }))["decision"],
        "camp"
    );
    client.ask(give("party", bench));
}

#[test]
fn a_foe_whose_id_was_once_the_partys_learns_nothing_of_the_party() {
    let pack = r#"
        actors.cat.stats.max_hp = 9
        party.members = ["cat"]
        encounters.one.teams = [{ id = "red", control = "player", members = ["cat"] }, { id = "blue", members = ["cat"] }]
        encounters.two.teams = [{ id = "blue", control = "player", members = ["cat"] }, { id = "red", members = ["cat"] }]
    "#;
    let mut client = Client::of(json!({ "files": { "pack.toml": pack } }));
    client.ask(json!({ "op": "start_campaign", "seed": 7 }));
    for command in [
        json!({ "command": "start_battle", "encounter": "one" }),
        json!({ "command": "end_battle" }),
        json!({ "command": "start_battle", "encounter": "two" }),
    ] {
        client.ask(json!({ "op": "command", "command": command }));
    }
    let past = client.ask(json!({ "op": "review", "seat": "red", "step": 1 }));
    assert_eq!(past["scene"]["party"], Value::Null);
    let refusal = client.refuse(json!({ "op": "view", "seat": "blue" }));
    assert!(
        refusal.ends_with("the party's seat is `party`"),
        "{refusal}"
    );
}

#[test]
fn the_host_answers_for_a_whole_phase() {
    let pack = r#"
        rules.schedule.kind = "phases"
        skills.paw = { effect = "physical", power = 1 }
        actors.cat = { stats.max_hp = 90, skills = ["paw"] }
        encounters.match.teams = [{ id = "red", control = "player", members = ["cat", "cat"] }, { id = "blue", control = "player", members = ["cat"] }]
    "#;
    let mut client = Client::of(json!({ "files": { "pack.toml": pack } }));
    client.ask(json!({ "op": "start", "encounter": "match", "seed": 7 }));
    let answered = client.ask(json!({ "op": "answer_for", "team": "red" }));
    let uses = each(&answered, "events").filter(|own| own["event"] == "skill_used");
    assert_eq!(
        Vec::from_iter(uses.map(|own| &own["actor"])),
        ["cat#1", "cat#2"]
    );
}

#[test]
fn a_resource_that_an_event_tells_of_is_in_the_scene() {
    let pack = r#"
        skills.fume = { effect = "resource", resource = "rage", amount = 2, target = "self" }
        abilities.temper.resources.rage = { max = 5, start = 0 }
        actors.ox = { stats = { max_hp = 9, initiative = 9 }, skills = ["fume"], abilities = ["temper"] }
        actors.cat.stats.max_hp = 9
        encounters.match.teams = [{ id = "red", secret = true, members = ["ox"] }, { id = "blue", members = ["cat"] }]
    "#;
    let mut client = Client::of(json!({ "files": { "pack.toml": pack } }));
    client.ask(json!({ "op": "start", "encounter": "match", "seed": 7 }));
    assert_eq!(
        battle(&mut client, "blue")["actors"][0]["resources"],
        json!([])
    );
    client.ask(give(
        "red",
        json!({ "command": "use_skill", "actor": "ox", "skill": "fume" }),
    ));
    assert_eq!(
        battle(&mut client, "blue")["actors"][0]["resources"][0]["amount"],
        2
    );
}
