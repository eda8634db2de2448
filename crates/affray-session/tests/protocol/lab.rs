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

/// Plays the commands of one playthrough, and gives the party's mean level and its money at each stop.
fn arrivals(client: &mut Client, seed: u64, ai: &Value) -> Vec<[f64; 2]> {
    let route = client.ask(json!({ "op": "playthrough_commands", "seed": seed, "ai": ai }));
    client.ask(json!({ "op": "load", "save": route["save"] }));
    let loaded = client.hash();
    client.ask(json!({ "op": "start_campaign", "seed": seed }));
    assert_eq!(client.hash(), loaded);

    let mut arrivals = Vec::new();
    for commands in route["stops"]
        .as_array()
        .unwrap()
        .iter()
        .chain([&json!([])])
    {
        let party = client.ask(json!({ "op": "view" }))["party"].take();
        let members = party["members"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|own| own["active"] == true);
        let levels = Vec::from_iter(members.map(|own| own["level"].as_f64().unwrap()));
        let money = party["goods"]["currencies"]
            .as_object()
            .into_iter()
            .flat_map(|all| all.values());
        let level = levels.iter().sum::<f64>() / levels.len() as f64;
        arrivals.push([
            (level * 10.0).round() / 10.0,
            money.filter_map(Value::as_f64).sum(),
        ]);
        for command in commands.as_array().unwrap() {
            let reply = client
                .0
                .answer(json!({ "op": "command", "command": command }).to_string());
            assert_eq!(reply["ok"], true, "{reply}");
        }
    }
    arrivals
}

#[test]
fn a_playthroughs_figures_are_those_of_its_seeds_played_command_by_command() {
    const SEEDS: u64 = 3;
    let valley = include_str!("../../../affray-lab/examples/valley.toml")
        .replace("max_hp = 250", "max_hp = 400");
    for pack in [
        json!({ "files": { "valley.toml": valley } }),
        json!({ "built_in": "classic" }),
        json!({ "built_in": "catcher" }),
    ] {
        // Only its rules catch anything.
        let ai = json!({ "party": if pack["built_in"] == "catcher" { "rules" } else { "greedy" } });
        let mut client = Client::of(pack);
        let mut on = |threads| {
            client.ask(
                json!({ "op": "playthrough", "playthroughs": SEEDS, "threads": threads, "ai": ai }),
            )
        };
        let figures = on(1);
        assert_eq!(figures, on(3));
        assert_eq!(figures["finished"]["rate"], 1.0);

        let played = Vec::from_iter((0..SEEDS).map(|seed| arrivals(&mut client, seed, &ai)));
        for (position, stop) in figures["stops"].as_array().unwrap().iter().enumerate() {
            let money = stop["currencies"]
                .as_object()
                .unwrap()
                .values()
                .filter_map(Value::as_f64)
                .sum();
            for (figure, told) in [stop["level"].as_f64().unwrap(), money]
                .into_iter()
                .enumerate()
            {
                let mean =
                    played.iter().map(|own| own[position][figure]).sum::<f64>() / SEEDS as f64;
                assert!((mean - told).abs() < 1e-9, "{mean} at {stop}");
            }
        }
    }
}

#[test]
fn the_whole_games_requests_fit_the_schema() {
    let mut client = Client::of(
        json!({ "files": { "duel.toml": format!("{DUEL}\nroutes.main.stops = ['cellar']\ntests.cellar = {{ battles = 9, win_rate.max = 0 }}") } }),
    );
    assert_eq!(
        client.ask(json!({ "op": "levels", "win_rate": 0.5 }))["encounters"][0]["level"],
        1
    );
    assert_eq!(
        client.ask(json!({ "op": "worth", "battles": 9, "level": 2 }))["entries"][0]["worth"],
        1.0
    );
    assert_eq!(
        client.ask(json!({ "op": "players", "encounter": "cellar", "battles": 9 }))["findings"][0]
            ["kind"],
        "mashing_wins"
    );
    assert_eq!(
        client.ask(json!({ "op": "tune_to_tests", "vary": ["actors.rat.stats.max_hp=1..99"] }))["outcome"],
        "found"
    );
    let parts = [0, 5]
        .map(|seed| client.ask(json!({ "op": "playthrough", "playthroughs": 5, "seed": seed })));
    let whole = client.ask(json!({ "op": "playthrough", "playthroughs": 10 }));
    assert_eq!(
        client.ask(json!({ "op": "merge_playthroughs", "playthroughs": parts })),
        whole
    );
}

#[test]
fn the_labs_refusals_have_the_engines_fields() {
    let request = json!({ "op": "simulate", "encounter": "cellar", "ai": { "pest": "random" } });
    let reply = Client::duel().0.answer(request.to_string());
    assert_eq!(reply["error"]["fields"], json!({ "team": "pest" }));
}
