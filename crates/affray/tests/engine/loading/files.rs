//! The forms that one pack can take.

use std::fs;

use affray::pack::{
    Actor, Application, EffectKind, Encounter, Member, Pack, Skill, Source, Status, Team,
};
use affray::{Ruleset, Setup};

use crate::support::{Fight, Log, messages};

const CONTENT: &str = r#"format = 1
[statuses.burn]
duration = 2
tick_hp = -1
[skills.bite]
effect = "physical"
variance = "20%"
applies = [{ status = "burn", chance = 35 }]
"#;
const ACTORS: &str = r#"[actors.rat]
description = """Small.
Hungry."""
stats = { max_hp = 40, atk = 6 }
skills = ["bite"]
"#;
const ENCOUNTERS: &str = r#"[encounters.pit]
teams = [{ id = "a", members = ["rat"] }, { id = "b", members = [{ actor = "rat", count = 2 }] }]
"#;
const JSON: &str = r#"{
  "$schema": "pack.schema.json",
  "format": 1, // Comments and trailing commas are allowed.
  "statuses": { "burn": { "duration": 2, "tick_hp": -1 } },
  "skills": { "bite": { "effect": "physical", "variance": 20, "applies": [{ "status": "burn", "chance": 35 }] } },
  "actors": { "rat": { "description": "Small.\nHungry.", "stats": { "max_hp": 40, "atk": 6 }, "skills": ["bite"] } },
  "encounters": { "pit": { "teams": [
    { "id": "a", "members": ["rat"] },
    { "id": "b", "members": [{ "actor": "rat", "count": 2 }] },
  ] } }
}"#;

fn toml() -> String {
    [CONTENT, ACTORS, ENCOUNTERS].concat()
}

fn battle(rules: &Ruleset) -> Log {
    Fight::start(Setup::encounter(rules, "pit").unwrap(), 7).play_out()
}

#[track_caller]
fn assert_same_as_toml(rules: &Ruleset) {
    let reference = Ruleset::from_toml(toml()).unwrap();
    assert_eq!(rules.pack(), reference.pack());
    assert_eq!(battle(rules), battle(&reference));
    assert_eq!(rules.warnings(), []);
}

#[test]
fn json_is_the_same_as_toml() {
    assert_same_as_toml(&Ruleset::from_json(JSON).unwrap());
}

#[test]
fn a_pack_written_out_as_json_loads_the_same() {
    let json = serde_json::to_string(Ruleset::from_toml(toml()).unwrap().pack()).unwrap();
    assert_same_as_toml(&Ruleset::from_json(json).unwrap());
}

#[test]
fn rust_is_the_same_as_toml() {
    let burns = Application::from("burn").chance(35);
    let rat = Actor::new()
        .description("Small.\nHungry.")
        .stats([("max_hp", 40), ("atk", 6)])
        .skills(["bite"]);
    let teams = [
        Team::new().id("a").members(["rat"]),
        Team::new().id("b").members([Member::from("rat").count(2)]),
    ];
    let pack = Pack::new()
        .format(1)
        .statuses([("burn", Status::new().duration(2).tick_hp(-1))])
        .skills([(
            "bite",
            Skill::new()
                .effect(EffectKind::Physical)
                .variance(20)
                .applies([burns]),
        )])
        .actors([("rat", rat)])
        .encounters([("pit", Encounter::new().teams(teams))]);
    assert_same_as_toml(&Ruleset::new(pack).unwrap());
}

#[test]
fn a_folder_is_its_pack_files_merged() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("more")).unwrap();
    let files = [
        ("z.toml", CONTENT),
        ("more/actors.TOML", ACTORS),
        ("a.toml", ENCOUNTERS),
        ("format.json", r#"{ "format": 1 }"#),
        ("notes.txt", "not a pack"),
        (".draft.toml", "not a pack"),
        ("pack.schema.json", "not a pack"),
    ];
    for (name, text) in files {
        fs::write(folder.path().join(name), text).unwrap();
    }
    assert_same_as_toml(&Ruleset::load(folder.path()).unwrap());
}

#[test]
fn each_json_file_may_name_its_own_schema() {
    let source = Source::new()
        .file("a.json", r#"{ "$schema": "pack.schema.json" }"#)
        .unwrap();
    let source = source
        .file("more/b.json", r#"{ "$schema": "../pack.schema.json" }"#)
        .unwrap();
    assert_eq!(Ruleset::compile(&source).err(), None);
}

#[test]
fn a_byte_order_mark_and_crlf_change_nothing() {
    let windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    assert_same_as_toml(&Ruleset::from_toml(windows(&toml())).unwrap());
    assert_same_as_toml(&Ruleset::from_json(windows(JSON)).unwrap());
    let broken = format!("nmae = 'x'\n{}", toml().replace("atk = 6", "atk = true"));
    assert_eq!(
        Ruleset::from_toml(windows(&broken)).unwrap_err(),
        Ruleset::from_toml(broken).unwrap_err()
    );
}

#[test]
fn an_id_in_two_files_names_both() {
    let source = Source::new()
        .file("a.toml", toml())
        .unwrap()
        .file("b.toml", ACTORS)
        .unwrap();
    let error = Ruleset::compile(&source).unwrap_err();
    assert_eq!(
        messages(error.diagnostics()),
        ["actors.rat: duplicate: already defined at a.toml:9"]
    );
    assert!(error.to_string().starts_with("b.toml:1:"), "{error}");
}

#[test]
fn what_cannot_be_read_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let message = |name: &str| {
        Ruleset::load(folder.path().join(name))
            .unwrap_err()
            .to_string()
    };
    assert!(message("").ends_with("the folder holds no .toml, .json, .csv or .xlsx file"));
    assert!(
        message("gone.toml").contains("cannot read") && message("gone.toml").contains("gone.toml")
    );
    fs::write(folder.path().join("pack.yaml"), "").unwrap();
    assert!(
        message("pack.yaml")
            .ends_with("pack.yaml: the name of a pack file ends in .toml, .json, .csv or .xlsx")
    );
    fs::write(folder.path().join("old.toml"), b"\nname = 'caf\xe9'").unwrap();
    assert!(message("old.toml").ends_with("old.toml: line 2 is not UTF-8; save the file as UTF-8"));
}

#[test]
fn files_may_share_the_rules_table_but_not_one_of_its_keys() {
    let with = |second: &str| {
        let source = Source::new().file("a.toml", "[rules]\nmin_damage = 0")?;
        Ruleset::compile(&source.file("b.toml", second)?)
    };
    let rules = with("[rules]\nhistory = 4").unwrap();
    let settings = rules.pack().rules.as_ref().unwrap();
    assert_eq!((settings.min_damage, settings.history), (Some(0), Some(4)));
    let error = with("[rules]\nmin_damage = 0").unwrap_err();
    assert_eq!(
        crate::support::messages(error.diagnostics()),
        ["rules.min_damage: duplicate: already defined at a.toml:2"]
    );
}

#[test]
#[cfg(not(feature = "sheets"))]
fn a_sheet_is_an_error_in_a_build_that_cannot_read_it() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("pack.toml"), toml()).unwrap();
    fs::write(folder.path().join("skills.csv"), "id,power\nbite,3").unwrap();
    let message = Ruleset::load(folder.path()).unwrap_err().to_string();
    assert!(
        message.contains("skills.csv: this program was built without the `sheets` feature"),
        "{message}"
    );
}
