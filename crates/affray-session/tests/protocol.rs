//! The protocol, as a client in another language would speak it.

use std::sync::LazyLock;

use affray::{Battle, Command, Ruleset};
use affray_session::Session;
use serde_json::{Value, json};

const DUEL: &str = r#"
    currencies.gold.name = "Gold"
    skills.bite = { name = "Bite", effect = "physical", power = 6, variance = 20 }
    actors.dog = { name = "Dog", stats = { max_hp = 40, initiative = 2 }, skills = ["bite"] }
    actors.rat = { name = "Rat", stats.max_hp = 14, skills = ["bite"], rewards = { xp = 25, currencies.gold = 3 } }
    party.members = ["dog"]
    encounters.cellar.teams = [{ id = "pets", control = "player", members = ["dog"] }, { id = "pests", members = ["rat"] }]
"#;

/// Whether a value fits one part of a schema.
fn fits(schema: Value, part: &str) -> impl Fn(&Value) -> Result<(), String> + use<> {
    let (mut schemas, mut compiler) = (boon::Schemas::new(), boon::Compiler::new());
    compiler.add_resource("urn:affray", schema).unwrap();
    let index = compiler
        .compile(&format!("urn:affray#{part}"), &mut schemas)
        .unwrap();
    move |value| {
        schemas
            .validate(value, index)
            .map_err(|fault| format!("{fault:#}"))
    }
}

type Fit = Box<dyn Fn(&Value) -> Result<(), String> + Send + Sync>;

static LINE: LazyLock<Fit> = LazyLock::new(|| Box::new(fits(affray_session::schema(), "")));
static RESULTS: LazyLock<Fit> =
    LazyLock::new(|| Box::new(fits(affray_session::schema(), "/definitions/Results")));

/// It holds every request that succeeds, and every reply, to the schema.
struct Client(Session);

impl Client {
    fn of(pack: Value) -> Self {
        let (mut client, mut request) = (Self(Session::new()), pack);
        request["op"] = json!("load_pack");
        client.ask(request);
        client
    }

    fn duel() -> Self {
        let mut client = Self::of(json!({ "files": { "duel.toml": DUEL } }));
        client.ask(json!({ "op": "start", "encounter": "cellar", "seed": 7 }));
        client
    }

    #[track_caller]
    fn ask(&mut self, request: Value) -> Value {
        let mut reply = self.0.answer(request.to_string());
        assert_eq!(reply["ok"], true, "{reply}");
        let result = json!({ request["op"].as_str().unwrap(): reply["result"] });
        assert_eq!(
            LINE(&request).and(LINE(&reply)).and(RESULTS(&result)),
            Ok(())
        );
        reply["result"].take()
    }

    /// As `code: message`, having checked that it changed nothing.
    #[track_caller]
    fn refuse(&mut self, request: impl ToString) -> String {
        let before = self.0.answer(r#"{"op":"hash"}"#);
        let reply = self.0.answer(request.to_string());
        assert_eq!(LINE(&reply), Ok(()));
        assert_eq!(
            (&reply["ok"], self.0.answer(r#"{"op":"hash"}"#)),
            (&json!(false), before),
            "{reply}"
        );
        format!(
            "{}: {}",
            reply["error"]["code"].as_str().unwrap(),
            reply["error"]["message"].as_str().unwrap()
        )
    }

    fn hash(&mut self) -> Value {
        self.ask(json!({ "op": "hash" }))["hash"].take()
    }

    fn bite(&mut self) -> Value {
        self.ask(json!({ "op": "command", "command": Command::use_skill_on("dog", "bite", "rat") }))
    }
}

fn each<'a>(progress: &'a Value, key: &'a str) -> impl Iterator<Item = &'a Value> {
    progress["steps"]
        .as_array()
        .unwrap()
        .iter()
        .flat_map(move |step| step[key].as_array().unwrap())
}

fn sentences(progress: &Value) -> Vec<String> {
    let text = |line: &Value| {
        line["spans"]
            .as_array()
            .unwrap()
            .iter()
            .map(|span| span["text"].as_str().unwrap())
            .collect()
    };
    each(progress, "lines").map(text).collect()
}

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
    let started = client
        .ask(json!({ "op": "start", "encounter": { "teams": teams }, "seed": 1, "name": "yard" }));
    assert_eq!(started["steps"][0]["events"][0]["battle"], "yard");
    assert_eq!(started["scene"]["battle"]["actors"][2]["id"], "rat#2");
}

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
fn the_schema_refuses_what_the_session_would() {
    assert!(LINE(&json!({ "op": "hello", "id": 1 })).is_ok());
    assert!(LINE(&json!({ "op": "start", "encounter": "cellar" })).is_err());
    assert!(
        LINE(&json!({ "op": "command", "command": { "command": "pass", "acter": "dog" } }))
            .is_err()
    );
    assert!(RESULTS(&json!({ "hash": { "step": "one", "hash": "0" } })).is_err());
}

#[test]
fn the_packs_schema_takes_every_short_form_and_refuses_slips() {
    let fits = fits(affray::pack::schema(), "");
    let short = json!({
        "$schema": "affray.schema.json",
        "charts": { "wet": { "description": "Damp.", "fire": { "water": "50%" } } },
        "statuses": { "rage": { "duration": "battle", "modifiers": { "atk": "+25%", "def": -1 } } },
        "skills": { "bomb": { "effect": "physical", "damage": [1, 6], "range": 3, "blast": 1, "applies": ["rage"], "uses_per_turn": "unlimited" } },
        "actors": {
            "rat": { "stats": { "max_hp": 5 }, "icon_slug": "rat", "movement": 2, "ai": { "motives": ["damage"], "rules": [{ "skill": "bomb", "when": "hp < 3" }] } },
            "bat": { "stats": { "max_hp": 5 }, "movement": { "before": true, "after": { "motion": "in_range" } } },
        },
        "encounters": { "den": { "map": "..", "teams": [
            { "id": "a", "members": [{ "actor": "rat", "at": [0, 0], "icon_slug": "rat" }], "bench": ["bat"] },
            { "id": "b", "members": [{ "actor": "bat", "at": [1, 0] }] },
        ]}},
    });
    Ruleset::from_json(short.to_string()).unwrap();
    assert_eq!(fits(&short), Ok(()));
    for slip in [
        json!({ "skils": {} }),
        json!({ "skills": { "a": { "effect": "fysical" } } }),
        json!({ "skills": { "a": { "accuracy": "high" } } }),
    ] {
        assert!(fits(&slip).is_err(), "{slip}");
    }
}

#[test]
fn every_key_of_a_pack_is_described() {
    for (name, table) in affray::pack::schema()["definitions"].as_object().unwrap() {
        for (key, shape) in table.pointer("/anyOf/0").unwrap_or(table)["properties"]
            .as_object()
            .into_iter()
            .flatten()
        {
            assert!(shape["description"].is_string(), "{name}.{key}");
        }
    }
}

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
fn a_confined_session_reads_no_files_and_runs_no_simulations() {
    let mut client = Client(Client::duel().0.reading_files().confined());
    let path = client.refuse(json!({ "op": "load_pack", "path": "Cargo.toml" }));
    assert!(path.starts_with("no_files"), "{path}");
    let simulate = json!({ "op": "simulate", "encounter": "cellar", "battles": 1, "seed": 1 });
    assert!(client.refuse(simulate).starts_with("no_simulations"));
    client.bite();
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
        lab("compare", json!({ "set": ["skills.bite.power=1"] }))["battles"],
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
    assert_eq!(client.ask(json!({ "op": "test" }))[0]["passed"], true);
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
    let reply =
        session.answer_without_panicking(r#"{"id":5,"op":"start","encounter":"cellar","seed":1}"#);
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
