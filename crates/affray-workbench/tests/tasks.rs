//! The tasks, as the pages send them.

use std::fs;
use std::path::{Path, PathBuf};

use affray::Ruleset;
use affray_lab::{Lab, Lineup, Scenario};
use affray_workbench::Workbench;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

const PROJECT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../affray-rpgmaker/example");
const PACK: &str = "\u{feff}# Rats.\r
skills.bite = { effect = 'physical', power = 4, accuracy = 70 } # Sharp.\r
skills.unused = { effect = 'physical', power = 9 }\r
actors.'sewer rat' = { name = 'Rat', stats.max_hp = 12, skills = ['bite'], rewards.xp = 3 }\r
actors.cat = { stats.max_hp = 14, skills = ['bite'] }\r
encounters.feud.teams = [{ id = 'pets', members = ['cat'] }, { id = 'pests', members = ['sewer rat'] }]\r
";

struct Page(Workbench);

impl Page {
    fn new() -> Self {
        Self(Workbench::new(None, drop))
    }

    /// Each file comes in two parts.
    fn copy(files: &[(String, Vec<u8>)]) -> Self {
        let parts = files.iter().flat_map(|(path, bytes)| {
            let (head, tail) = bytes.split_at(bytes.len() / 2);
            [head, tail].map(|part| json!([path, BASE64_STANDARD.encode(part)]))
        });
        let mut page = Self::new();
        page.ask(json!({ "task": "copy", "parts": Vec::from_iter(parts) }));
        page
    }

    fn opened(files: &[(String, Vec<u8>)]) -> Self {
        let mut page = Self::copy(files);
        page.ask(json!({ "task": "open", "path": "Game" }));
        page
    }

    fn reply(&mut self, request: Value) -> Value {
        serde_json::from_str(&self.0.answer(request.to_string().as_bytes())).unwrap()
    }

    fn ask(&mut self, request: Value) -> Value {
        let mut reply = self.reply(request);
        assert_eq!(reply["error"], Value::Null);
        reply["result"].take()
    }

    fn study(&mut self, question: &str, of: Value) -> Value {
        self.ask(json!({ "task": "study", "question": question, "of": of }))["result"].take()
    }

    fn numbers(&mut self, encounter: &str) -> Vec<Value> {
        let groups = self.ask(json!({ "task": "numbers", "encounter": encounter }));
        let groups = groups.as_array().unwrap().iter();
        groups
            .flat_map(|own| own["numbers"].as_array().unwrap().clone())
            .collect()
    }
}

fn file(path: &str, text: &str) -> (String, Vec<u8>) {
    (path.into(), text.into())
}

fn project() -> Vec<(String, Vec<u8>)> {
    let files = fs::read_dir(Path::new(PROJECT).join("data"))
        .unwrap()
        .flatten();
    (files.map(|own| {
        (
            format!("Game/data/{}", own.file_name().display()),
            fs::read(own.path()).unwrap(),
        )
    }))
    .collect()
}

#[test]
fn a_copy_passes_over_the_files_that_a_folder_does() {
    let aside = [
        "Game/.git/a.json",
        "Game/_notes.csv",
        "Game/pack.schema.json",
        "Game 2/pack.toml",
    ];
    let mut files = Vec::from(aside.map(|path| file(path, "broken")));
    files.extend([file("Game/deep/pack.toml", PACK), file("Game/old.xls", "")]);
    let info = Page::copy(&files).ask(json!({ "task": "open", "path": "Game" }));
    assert_eq!(info["encounters"][0]["id"], "feud");
    assert!(
        info["warnings"][0]["message"]
            .as_str()
            .unwrap()
            .contains("old.xls is not read")
    );
}

#[test]
fn a_page_can_name_no_path_on_disk() {
    let refusal = Page::new().reply(json!({ "task": "open", "path": PROJECT }));
    assert_eq!(refusal["error"]["code"], "invalid_pack");
    let refusal = Page::new().reply(json!({ "op": "load_pack", "path": PROJECT }));
    assert_eq!(refusal["error"]["code"], "no_files");
    let mut given = Page(Workbench::new(Some(PathBuf::from(PROJECT)), drop));
    assert_eq!(
        given.ask(json!({ "task": "open" }))["encounters"][0]["id"],
        "troop_1"
    );
}

#[test]
fn an_older_makers_game_is_refused_by_the_names_of_its_files() {
    let refusal = Page::copy(&[file("Game/Game.rvproj2", "")])
        .reply(json!({ "task": "open", "path": "Game" }));
    assert!(
        refusal["error"]["message"]
            .as_str()
            .unwrap()
            .contains("VX Ace")
    );
}

#[test]
fn a_fights_numbers_are_its_own_and_are_saved_where_they_stand() {
    let mut page = Page::opened(&[file("Game/pack.toml", PACK)]);
    let numbers = page.numbers("feud");
    let rat = r#"actors."sewer rat".stats.max_hp"#;
    assert_eq!(
        Vec::from_iter(numbers.iter().map(|own| &own["path"])),
        [
            rat,
            "actors.cat.stats.max_hp",
            "skills.bite.accuracy",
            "skills.bite.power"
        ]
    );
    let places = page.ask(json!({ "task": "places", "paths": [rat, "actors.gone.stats.max_hp"] }));
    assert_eq!(
        (&places[0]["location"]["line"], &places[1]),
        (&json!(4), &Value::Null)
    );
    let saved =
        page.ask(json!({ "task": "files", "values": [[rat, "30"], ["skills.bite.power", "5"]] }));
    assert_eq!(
        saved[0]["text"],
        PACK.replace("= 12", "= 30")
            .replace("power = 4", "power = 5")
    );
}

#[test]
fn every_number_of_the_built_in_games_can_be_set_and_saved() {
    for name in affray_packs::names() {
        let mut page = Page::new();
        let info = page.ask(json!({ "task": "open", "built_in": name }));
        for encounter in info["encounters"].as_array().unwrap() {
            let numbers = page.numbers(encounter["id"].as_str().unwrap());
            let values = Vec::from_iter(
                numbers
                    .iter()
                    .map(|own| ["path", "value"].map(|key| own[key].as_str().unwrap())),
            );
            let set = Vec::from_iter(values.iter().map(|own| own.join("=")));
            assert!(set.len() > 10, "{name}");
            let [before, after] = [&[][..], &set].map(|set| {
                page.study(
                    "rate",
                    json!({ "encounter": encounter["id"], "battles": 3, "set": set }),
                )
            });
            assert_eq!(before, after, "{name}");
            page.ask(json!({ "task": "files", "values": values }));
        }
    }
}

#[test]
fn an_edit_to_a_project_plays_as_the_change_that_it_lists() {
    const FIELDS: [&str; 8] = [
        "Max HP",
        "Max MP",
        "Attack",
        "Defense",
        "M.Attack",
        "M.Defense",
        "Agility",
        "Luck",
    ];
    let (mut files, mut page, mut set) = (project(), Page::opened(&project()), Vec::new());
    let paths = Vec::from_iter(
        page.numbers("troop_5")
            .iter()
            .map(|own| own["path"].clone()),
    );
    let places = page.ask(json!({ "task": "places", "paths": paths }));
    assert_eq!(places[0]["entry"], "Enemies > 0005 Old Pike");
    for (path, place) in paths.iter().zip(places.as_array().unwrap()) {
        let (tab, row) = place["entry"].as_str().unwrap().split_once(" > ").unwrap();
        let value = place["value"].as_str().unwrap().parse::<i64>().unwrap() + 7;
        let file = files
            .iter_mut()
            .find(|own| own.0.ends_with(&format!("/{tab}.json")))
            .unwrap();
        let mut rows: Value = serde_json::from_slice(&file.1).unwrap();
        let field = FIELDS
            .iter()
            .position(|&own| place["field"] == own)
            .unwrap();
        rows[row[..4].parse::<usize>().unwrap()]["params"][field] = value.into();
        file.1 = rows.to_string().into();
        set.push(format!("{}={value}", path.as_str().unwrap()));
    }
    assert!(set.iter().any(|own| own.starts_with("equipment.weapon_")));
    let figures = |page: &mut Page, set: &[String]| {
        page.study(
            "rate",
            json!({ "encounter": "troop_5", "level": 6, "battles": 60, "set": set }),
        )
    };
    assert_eq!(
        figures(&mut page, &set),
        figures(&mut Page::opened(&files), &[])
    );
    assert_ne!(figures(&mut page, &set), figures(&mut page, &[]));
}

#[test]
fn the_staged_battles_are_those_that_were_counted() {
    let set = ["actors.dragon.stats.max_hp=560"];
    let rules = Ruleset::compile(&affray_packs::source("classic").unwrap().set(set[0])).unwrap();
    let fight = Scenario::new(&rules, ["dragon"])
        .unwrap()
        .fought_by(&Lineup::new().level(2))
        .unwrap();
    let mut page = Page::new();
    page.ask(json!({ "task": "open", "built_in": "classic" }));
    for seed in 0..4 {
        let players = [("party", "greedy".parse().unwrap())].into_iter().collect();
        let counted = Lab::new()
            .seed(seed)
            .battles(1)
            .ai(players)
            .simulate(&fight)
            .unwrap();
        page.ask(json!({ "task": "stage", "seed": seed, "of": { "encounter": "dragon", "level": 2, "set": set } }));
        let played = page.ask(json!({ "op": "ai", "until": "end", "ai": { "party": "greedy" } }));
        let events = played["steps"]
            .as_array()
            .unwrap()
            .iter()
            .flat_map(|step| step["events"].as_array().unwrap());
        let blows = events.filter(|own| own["event"] == "turn_started").count() as u64;
        assert_eq!(blows + 1, counted.turns);
        assert_eq!(
            counted.wins[played["scene"]["battle"]["winner"].as_str().unwrap()],
            1
        );
    }
}
