//! Replays that cannot be played again, and are shown as recorded.

use affray::extension::{BeforeReceiving, Extensions, Hooks};
use affray::pack::Source;
use affray::replay::Replay;
use affray::{Command, Ruleset, Save};
use affray_session::Session;
use serde_json::{Value, json};

use crate::support::*;

impl Client {
    /// As if another version, or another game, had recorded it.
    fn replay_with(&mut self, change: impl FnOnce(&mut Value)) -> String {
        let saved = self.ask(json!({ "op": "save", "what": "replay" }));
        let save = Save::from_json(saved["save"].as_str().unwrap()).unwrap();
        let mut replay = json!(Replay::load(&save).unwrap());
        change(&mut replay);
        serde_json::from_value::<Replay>(replay)
            .unwrap()
            .save()
            .to_json()
    }

    fn watching(save: &str) -> (Self, Value) {
        let mut viewer = Self(Session::new());
        let progress = viewer.ask(json!({ "op": "watch", "save": save }));
        (viewer, progress)
    }

    /// What events record of the battle after a step. It skips the schema, which is slow.
    fn picture(&mut self, step: usize) -> Value {
        let reply = self
            .0
            .answer(json!({ "op": "review", "step": step }).to_string());
        let (scene, battle) = (
            &reply["result"]["scene"],
            &reply["result"]["scene"]["battle"],
        );
        let statuses = |holder: &Value| {
            let held = holder["statuses"].as_array().into_iter().flatten();
            let mut held = Vec::from_iter(
                held.map(|it| format!("{} {} {}", it["name"], it["stacks"], it["counts"])),
            );
            held.sort();
            held
        };
        let teams = battle["teams"].as_array().into_iter().flatten();
        let actors = battle["actors"]
            .as_array()
            .into_iter()
            .flatten()
            .map(|actor| {
                let keys = [
                    "id", "name", "team", "place", "level", "hp", "max_hp", "shield", "at", "rank",
                ];
                json!([keys.map(|key| &actor[key]), statuses(actor)])
            });
        json!([
            scene["ground"],
            battle["round"],
            battle["winner"],
            battle["is_over"],
            statuses(battle),
            Vec::from_iter(teams.map(statuses)),
            Vec::from_iter(actors)
        ])
    }

    #[track_caller]
    fn assert_shown_alike(&mut self, viewer: &mut Self, progress: &Value) {
        let steps = progress["steps"].as_array().unwrap().len();
        assert_eq!(
            self.0.answer(r#"{"op":"hash"}"#)["result"]["step"],
            steps - 1
        );
        for step in 0..steps {
            assert_eq!(viewer.picture(step), self.picture(step), "step {step}");
        }
    }
}

#[test]
fn recorded_events_alone_give_the_text_and_the_pictures_of_the_battle_itself() {
    for (pack, encounter) in [
        ("classic", "dragon"),
        ("catcher", "rival"),
        ("dungeon", "nest"),
        ("skirmish", "arrest"),
        ("skirmish", "old_battery"),
    ] {
        assert_recorded_alike(json!({ "built_in": pack }), encounter);
    }
}

#[test]
fn so_do_those_of_every_recipe_in_the_cookbook() {
    let cookbook = concat!(env!("CARGO_MANIFEST_DIR"), "/../../cookbook");
    for file in std::fs::read_dir(cookbook).unwrap() {
        let path = file.unwrap().path();
        println!("{}", path.display());
        let text = std::fs::read_to_string(path).unwrap();
        assert_recorded_alike(json!({ "files": { "recipe.toml": text } }), "fight");
    }
}

#[test]
fn so_do_those_of_tiles_that_are_laid_and_of_a_line_that_is_reordered() {
    let tiles = r#"
        rules.tiles.i = { name = "Ice", cost = 2, height = 1 }
        skills.freeze = { effects = [{ effect = "physical" }, { effect = "terrain", tile = "i" }] }
        actors.imp = { stats = { max_hp = 9, atk = 4 }, skills = ["freeze"] }
        [encounters.fight]
        map = "...."
        teams = [{ id = "a", members = [{ actor = "imp", at = [0, 0] }] }, { id = "b", members = [{ actor = "imp", at = [3, 0] }] }]"#;
    let line = r#"
        skills.ram = { can_target = "target.rank == 1", effects = [{ effect = "physical" }, { effect = "push", amount = 2 }] }
        skills.trade = { effect = "exchange", cooldown = 2 }
        actors.imp = { stats = { max_hp = 9, atk = 4 }, skills = ["trade", "ram"], ai.rules = [{ skill = "trade" }, { skill = "ram" }] }
        encounters.fight.teams = [
          { id = "a", members = [{ actor = "imp", count = 4 }], bench = ["imp"], replace_downed = true },
          { id = "b", members = [{ actor = "imp", count = 4 }] },
        ]"#;
    for (pack, event) in [(tiles, "tiles_changed"), (line, "rank_changed")] {
        let progress = assert_recorded_alike(json!({ "files": { "pack.toml": pack } }), "fight");
        assert!(progress["steps"].to_string().contains(event));
    }
}

fn assert_recorded_alike(pack: Value, encounter: &str) -> Value {
    let mut client = Client::of(pack);
    client.ask(json!({ "op": "start", "encounter": encounter, "seed": 3 }));
    client.0.answer(r#"{"op":"ai","until":"end"}"#);
    let save = client.replay_with(|replay| replay["pack"]["rules"]["hooks"] = json!(["theirs"]));
    let (mut viewer, progress) = Client::watching(&save);
    assert_eq!(progress["scene"]["is_recorded"], true);
    assert_eq!(
        sentences(&progress),
        sentences(&client.0.answer(r#"{"op":"log"}"#)["result"])
    );
    client.assert_shown_alike(&mut viewer, &progress);
    progress
}

#[test]
fn a_replay_that_needs_a_games_own_code_shows_what_that_code_did() {
    let pack = r#"
        skills.hex = { effect = "custom", handler = "hex", targeting.weights.spite = 1 }
        skills.bite = { effect = "physical", power = 6 }
        actors.dog = { stats = { max_hp = 9, initiative = 2 }, skills = ["bite"], ai.custom = "sly" }
        actors.golem = { stats.max_hp = 4, skills = ["hex"], hooks = ["stone"], ai = { motivator = "m", selector = "s" } }
        encounters.cave.teams = [{ id = "a", members = ["dog"] }, { id = "b", members = ["golem"] }]"#;
    let own = Extensions::new()
        .hooks(
            "stone",
            Hooks::new().on(|_, hit: &mut BeforeReceiving| hit.amount = 2),
        )
        .effect("hex", |_, _| {})
        .factor("spite", |_, _| 1.0)
        .motivator("m", |_, _| vec!["damage".into()])
        .selector("s", |_, choice, _| choice.available.to_vec())
        .ai("sly", |_, _, _| {
            Command::use_skill_on("dog", "bite", "golem")
        });
    let rules =
        Ruleset::compile_with(&Source::new().file("cave.toml", pack).unwrap(), &own).unwrap();
    let mut game = Client(Session::new().with_ruleset(rules));
    game.ask(json!({ "op": "start", "encounter": "cave", "seed": 1 }));
    game.ask(json!({ "op": "ai", "until": "end" }));
    let save = game.replay_with(|_| {});

    let (mut viewer, progress) = Client::watching(&save);
    assert!(sentences(&progress).contains(&"golem takes 2 damage (2/4 HP).".into()));
    assert_eq!(progress["divergence"]["code"], "invalid_pack");
    game.assert_shown_alike(&mut viewer, &progress);
    assert_eq!(viewer.ask(json!({ "op": "log" })), progress);
    assert_eq!(
        viewer.ask(json!({ "op": "save", "what": "replay" }))["save"],
        save
    );
    // The stand-ins for its code play nothing.
    assert!(viewer.refuse(json!({ "op": "ai" })).starts_with("no_game"));
    assert!(
        viewer
            .refuse(json!({ "op": "start", "encounter": "cave", "seed": 1 }))
            .starts_with("no_pack")
    );
    assert!(
        viewer
            .refuse(json!({ "op": "review", "step": 99 }))
            .starts_with("unknown_step")
    );
}

#[test]
fn a_replay_of_older_rules_is_played_as_far_as_it_holds_and_then_shown_as_recorded() {
    // Under rules version 1 the troll's rage never came, since its share of HP fell by a rise of the maximum.
    let (mut viewer, progress) = Client::watching(include_str!("older-rules.replay.json"));
    assert_eq!(progress["divergence"]["code"], "replay_event_differs");
    let scenes =
        [1, 2].map(|step| viewer.ask(json!({ "op": "review", "step": step }))["scene"].take());
    assert_eq!(
        scenes.each_ref().map(|scene| &scene["is_recorded"]),
        [&Value::Null, &json!(true)]
    );
    let troll = &scenes[1]["battle"]["actors"][1];
    assert_eq!([&troll["hp"], &troll["max_hp"]], [28, 80]);
    assert_eq!(
        sentences(&progress).last().unwrap(),
        "Victory for Guards after 4 rounds."
    );

    viewer.ask(json!({ "op": "start", "encounter": "bridge", "seed": 1 }));
    assert_eq!(viewer.ask(json!({ "op": "log" }))["scene"]["step"], 0);
}

#[test]
fn a_campaign_that_plays_otherwise_shows_each_later_battle_with_the_partys_wounds_and_levels() {
    let mut client = Client::duel();
    client.ask(json!({ "op": "start_campaign", "seed": 5 }));
    for _ in 0..3 {
        client.ask(json!({ "op": "command", "command": { "command": "start_battle", "encounter": "cellar" } }));
        client.ask(json!({ "op": "ai", "until": "end" }));
    }
    let save = client.replay_with(|replay| replay["pack"]["skills"]["bite"]["power"] = json!(1));
    let (mut viewer, progress) = Client::watching(&save);
    assert!(progress["scene"]["battle"]["actors"][0]["level"].as_i64() > Some(1));
    client.assert_shown_alike(&mut viewer, &progress);
}

#[test]
fn a_replay_whose_pack_cannot_be_read_at_all_is_listed() {
    let mut client = Client::duel();
    client.bite();
    for pack in [json!({ "actors": 3 }), json!({})] {
        let (_, progress) = Client::watching(&client.replay_with(|replay| replay["pack"] = pack));
        assert_eq!(progress["scene"]["battle"], Value::Null);
        assert!(sentences(&progress).contains(&"skill used: actor dog, skill bite".into()));
    }
}

#[test]
fn a_recording_whose_sentences_dwarf_its_events_is_refused_and_the_game_goes_on() {
    let mut client = Client::of(json!({ "built_in": "classic" }));
    client.ask(json!({ "op": "start", "encounter": "dragon", "seed": 3 }));
    client.0.answer(r#"{"op":"ai","until":"end"}"#);
    let before = client.ask(json!({ "op": "hash" }));
    let save = client.replay_with(|replay| {
        replay["pack"]["rules"]["hooks"] = json!(["theirs"]);
        replay["pack"]["actors"]["dragon"]["name"] = "d".repeat(2_000_000).into();
    });
    let refusal = client.refuse(json!({ "op": "watch", "save": save }));
    assert!(refusal.starts_with("too_many_events"), "{refusal}");
    assert_eq!(client.ask(json!({ "op": "hash" })), before);
}
