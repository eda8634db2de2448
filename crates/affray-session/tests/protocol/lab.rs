//! The lab's requests.

use serde_json::{Value, json};

use crate::support::*;

#[test]
fn a_simulations_battle_is_the_one_that_its_seed_starts() {
    let mut client = Client::duel();
    let figures =
        client.ask(json!({ "op": "simulate", "encounter": "cellar", "battles": 1, "seed": 7 }));
    let end = client.ask(json!({ "op": "ai", "until": "end" }));
    assert_eq!(figures["wins"], json!({ "pets": 1, "pests": 0 }));
    assert_eq!(
        figures["length"]["rounds"]["max"],
        end["scene"]["battle"]["round"]
    );
}

#[test]
fn the_ai_takes_the_players_that_a_simulation_does() {
    let mut client = Client::of(json!({ "built_in": "classic" }));
    let ai = json!({ "party": "random" });
    client.ask(json!({ "op": "start", "encounter": "marsh", "seed": 4 }));
    let hash = client.hash();
    let hint = client.ask(json!({ "op": "choose", "ai": "search:20" }));
    assert_eq!(
        (
            client.ask(json!({ "op": "check", "command": hint })),
            client.hash()
        ),
        (Value::Null, hash)
    );

    let played = client.ask(json!({ "op": "ai", "until": "end", "ai": ai }));
    let figures = client
        .ask(json!({ "op": "simulate", "encounter": "marsh", "seed": 4, "battles": 1, "ai": ai }));
    assert_eq!(
        figures["length"]["rounds"]["max"],
        played["scene"]["battle"]["round"]
    );
    assert!(
        played["steps"]
            .as_array()
            .unwrap()
            .iter()
            .any(|step| step["command"]["command"] == "use_skill")
    );
}

#[test]
fn the_lab_answers_in_the_shapes_of_the_schema_and_its_results_merge() {
    let mut client = Client::of(
        json!({ "files": { "duel.toml": DUEL }, "set": ["tests={ cellar.win_rate.min = 0, cellar.battles = 5 }"] }),
    );
    let mut lab = |op: &str, keys: Value| {
        let mut request = json!({ "op": op, "encounters": ["cellar", "cellar"], "battles": 10 });
        request
            .as_object_mut()
            .unwrap()
            .extend(keys.as_object().unwrap().clone());
        client.ask(request)
    };
    let [first, second, whole] = [(0, 4), (4, 6), (0, 10)].map(|(seed, battles)| {
        let sweep = lab(
            "sweep",
            json!({ "seed": seed, "battles": battles, "vary": ["skills.bite.power=1..3", "actors.dog.stats.atk=1,2"] }),
        );
        (
            lab(
                "simulate",
                json!({ "seed": seed, "battles": battles, "breakdown": true }),
            ),
            sweep,
        )
    });
    assert_eq!(
        lab("compare", json!({ "change": ["skills.bite.power=1"] }))["battles"],
        10
    );
    assert_eq!(
        lab(
            "tune",
            json!({ "vary": "actors.dog.stats.max_hp=1..900", "win_rate": 1 })
        )["outcome"],
        "found"
    );
    assert_eq!(
        client.ask(json!({ "op": "merge", "tallies": [first.0["tally"], second.0["tally"]] })),
        whole.0
    );
    assert_eq!(
        client
            .ask(json!({ "op": "merge_sweeps", "sweeps": [first.1, second.1] }))
            .to_string(),
        whole.1.to_string()
    );
    assert_eq!(
        client.ask(json!({ "op": "matrix", "battles": 2 }))["standings"][0]["battles"],
        2
    );
    assert_eq!(
        client.ask(json!({ "op": "test" }))["tests"][0]["passed"],
        true
    );
}

#[test]
fn a_damaged_tally_is_refused_even_alone_or_within_a_sweep() {
    let mut client = Client::duel();
    let vary = ["skills.bite.power=1,2"];
    let mut sweep =
        client.ask(json!({ "op": "sweep", "encounter": "cellar", "battles": 3, "vary": vary }));
    sweep["tallies"][0]["stages"] = json!([]);
    for request in [
        json!({ "op": "merge", "tallies": [sweep["tallies"][0]] }),
        json!({ "op": "merge_sweeps", "sweeps": [sweep] }),
    ] {
        let refusal = client.refuse(request);
        assert!(refusal.contains("do not add up"), "{refusal}");
    }
}

#[test]
fn an_encounter_may_be_named_and_a_changed_version_keeps_its_caveats() {
    let mut client = Client::of(json!({ "pack": {
        "skills": { "bite": { "effect": "physical", "amount": 2 } },
        "actors": { "rat": { "stats": { "max_hp": 4 }, "skills": ["bite"] } },
        "encounters": { "troop_1": { "name": "Cellar", "teams": [
            { "id": "party", "members": ["rat"] }, { "id": "troop", "members": ["rat"] }] } },
        "caveats": { "teeth": { "message": "A guess.", "touches": ["bite"], "spoils": true } },
    } }));
    let started = client.ask(json!({ "op": "start", "encounter": "cellar", "seed": 1 }));
    assert_eq!(started["scene"]["battle"]["id"], "troop_1");
    let compared = client.ask(json!({
        "op": "compare", "encounter": "Cellar", "battles": 4, "ai": { "party": "attack" },
        "change": ["actors.rat.stats.max_hp=6"],
    }));
    assert_eq!(compared["encounters"], json!(["troop_1"]));
    assert_eq!(
        compared["played"]["caveats"],
        json!([{ "id": "teeth", "message": "A guess.", "spoils": true }])
    );
}
