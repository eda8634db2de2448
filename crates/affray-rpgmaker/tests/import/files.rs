//! Projects as they really are.

use std::fs;
use std::path::Path;

use affray::Ruleset;
use affray::pack::Source;
use serde_json::{Value, json};

use crate::support::*;

const EXAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/example");

fn refusal(folder: &Path) -> String {
    load(folder).unwrap_err().to_string()
}

#[test]
fn the_example_is_read_whole_and_written_out_as_the_same_pack() {
    let rules = load(EXAMPLE.as_ref()).unwrap();
    assert_eq!(
        (
            rules.warnings(),
            caveats(&rules),
            rules.pack().encounters.len()
        ),
        (&[][..], vec![], 5)
    );
    let mut files = affray_rpgmaker::import(EXAMPLE).unwrap().into_iter();
    let written = files
        .try_fold(Source::new(), |source, (name, text)| {
            source.file(&name, text)
        })
        .unwrap();
    assert_eq!(Ruleset::compile(&written).unwrap().pack(), rules.pack());
}

#[test]
fn a_deployed_game_with_marks_and_a_plugins_files_is_the_same_game() {
    let (game, folder) = (
        Game::new().set("System/gameTitle", "Quest"),
        tempfile::tempdir().unwrap(),
    );
    let data = folder.path().join("www/data");
    game.write(&folder.path().join("www"));
    for file in fs::read_dir(&data).unwrap().map(|own| own.unwrap().path()) {
        fs::write(
            &file,
            format!(
                "\u{feff}{}\r\n",
                fs::read_to_string(&file).unwrap().replace(",\"", ",\r\n\"")
            ),
        )
        .unwrap();
    }
    fs::write(data.join("Doodads.json"), "not even JSON").unwrap();
    for path in [folder.path(), &folder.path().join("www"), &data] {
        assert_eq!(load(path).unwrap().pack(), game.rules().pack());
    }
}

#[test]
fn blank_rows_are_left_out_and_ids_that_point_at_nothing_are_named() {
    let game = Game::new()
        .set("Skills/9", json!({ "name": "", "scope": 1 }))
        .set("Troops/2", json!({ "name": "", "members": [] }));
    let rules = game
        .set("Troops/1/members/2", json!({ "enemyId": 44 }))
        .set("Skills/3/effects", effects(&[(21, 70, 1.0)]))
        .rules();
    assert!(!rules.pack().skills.contains_key("skill_9") && rules.pack().encounters.len() == 1);
    assert_eq!(
        Vec::from_iter(caveats(&rules).into_iter().map(|own| own.0)),
        [
            "Skills > 0003 Art: it names state 70, which is not in the database; that is left out",
            "Troops > 0001 Slimes: it names enemy 44, which is not in the database; that is left out",
        ]
    );
}

#[test]
fn names_in_any_script_stay_as_they_are() {
    let name = "スライム \"Ж\" \\C[2]'\n= 1";
    let rules = Game::new()
        .set("Enemies/1/name", name)
        .set("Troops/1/name", name)
        .rules();
    assert_eq!(
        affray::Battle::start(&rules, name, 1, &mut ())
            .unwrap()
            .actor(SLIMES[0])
            .unwrap()
            .name(),
        format!("{name} 1")
    );
}

#[test]
fn the_plugins_that_are_on_are_named_for_every_fight() {
    let folder = Game::new().saved();
    fs::create_dir(folder.path().join("js")).unwrap();
    let list = "// [Generated]\nvar $plugins =\n[\n{\"name\":\"Fury\",\"status\":true},\n{\"name\":\"Old\",\"status\":false}\n];\n";
    fs::write(folder.path().join("js/plugins.js"), list).unwrap();
    let rules = load(folder.path()).unwrap();
    assert_eq!(
        caveats(&rules),
        [(
            "Plugin Manager: plugins are not run, and these are switched on: Fury".into(),
            false
        )]
    );
    assert!(rules.pack().caveats["plugins"].touches.is_empty());
}

#[test]
fn a_file_that_cannot_be_read_is_named_with_the_cause() {
    for (bytes, cause) in [
        (&b"N4IgLgngDgpiBcI"[..], "probably encrypted"),
        (b"\xff\xfe[\0", "not UTF-8"),
        (b"[null,\n{\"id\":", "line 2"),
        (b"", "it is empty"),
        (b"{}", "not as the editor saves it"),
    ] {
        let folder = Game::new().saved();
        fs::write(folder.path().join("data/Skills.json"), bytes).unwrap();
        let message = refusal(folder.path());
        assert!(
            message.contains("Skills.json") && message.contains(cause),
            "{message}"
        );
    }
}

#[test]
fn an_older_or_a_packed_game_is_told_for_what_it_is() {
    for (file, cause) in [
        ("Game.rvproj2", "VX Ace"),
        ("Game.rgssad", "RPG Maker XP"),
        ("package.nw", "packed or encrypted"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(file), "").unwrap();
        assert!(refusal(folder.path()).contains(cause), "{file}");
    }
}

#[test]
fn the_users_own_file_is_found_from_wherever_the_project_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let www = folder.path().join("www");
    Game::new().write(&www);
    fs::write(www.join("affray.toml"), "currencies.mine = {}").unwrap();
    for path in [
        folder.path(),
        &www,
        &www.join("data/."),
        &www.join("affray.toml"),
    ] {
        let rules = load(path).unwrap();
        assert!(rules.pack().currencies.contains_key("mine") && rules.pack().encounters.len() == 1);
        assert_eq!(caveats(&rules), []);
    }
    fs::write(www.join("affray.toml"), b"\xff\xfe#\0").unwrap();
    assert!(refusal(&www).contains("save it with the encoding UTF-8"));
}

#[test]
fn an_own_file_that_cannot_do_what_was_meant_is_named() {
    let of_slime = "actors.enemy_1 = { stats.max_hp = 9";
    for (file, text, told) in [
        ("affray.toml.txt", "", "affray.toml.txt: it is not read"),
        ("data/affray.toml", "", "data/affray.toml: it is not read"),
        (
            "affray.toml",
            "formulas.skill_0003 = 1",
            "replaces nothing; write `skill_3`",
        ),
        (
            "affray.toml",
            &format!("{of_slime} }}"),
            "`actors.enemy_1` replaces the whole",
        ),
        (
            "affray.toml",
            "formulas.skill3 = 1",
            "`formulas.skill3` replaces nothing, and nothing reads it",
        ),
        (
            "affray.toml",
            "formulas = { skill_1 = 'fury', fury = 2 }",
            "",
        ),
        ("affray.toml", &format!("{of_slime}, name = 'Ooze' }}"), ""),
    ] {
        let folder = Game::new().saved();
        fs::write(folder.path().join(file), text).unwrap();
        let found = String::from_iter(
            caveats(&load(folder.path()).unwrap())
                .into_iter()
                .map(|own| own.0),
        );
        assert!(
            found.contains(told) && found.is_empty() == told.is_empty(),
            "{text}: {found}"
        );
    }
}

#[test]
fn more_rates_than_a_pack_holds_are_refused_in_the_editors_words() {
    let with_rates = |count| {
        let rates = Vec::from_iter((1..=count).map(|element| (11, element, 0.5)));
        Game::new().with_traits("Enemies/1", &rates).mv()
    };
    with_rates(949).rules();
    assert!(refusal(with_rates(950).saved().path()).contains("951 different element rates"));
}

/// The paths of all numbers, texts and flags.
fn leaves(value: &Value, path: String, found: &mut Vec<String>) {
    match value {
        Value::Array(all) => all
            .iter()
            .enumerate()
            .take(9)
            .for_each(|(index, own)| leaves(own, format!("{path}/{index}"), found)),
        Value::Object(all) => all
            .iter()
            .for_each(|(key, own)| leaves(own, format!("{path}/{key}"), found)),
        _ => found.push(path),
    }
}

#[test]
fn whatever_its_rows_hold_a_project_opens_and_plays() {
    let odd = [
        json!(0),
        json!(-1),
        json!(1),
        json!(2),
        json!(3),
        json!(0.005),
        json!(14),
        json!(44),
        json!(1e12),
        json!(null),
        json!(""),
        json!(true),
    ];
    let cases = std::env::var("AFFRAY_CASES_FACTOR").map_or(1, |own| own.parse().unwrap()) * 25;
    for seed in 0..cases {
        let (mut dice, folder) = (fastrand::Rng::with_seed(seed), tempfile::tempdir().unwrap());
        fs::create_dir(folder.path().join("data")).unwrap();
        for file in fs::read_dir(Path::new(EXAMPLE).join("data"))
            .unwrap()
            .map(Result::unwrap)
        {
            let (mut table, mut paths) = (
                serde_json::from_slice(&fs::read(file.path()).unwrap()).unwrap(),
                Vec::new(),
            );
            leaves(&table, String::new(), &mut paths);
            for _ in 0..paths.len() / 12 {
                *table
                    .pointer_mut(&paths[dice.usize(..paths.len())])
                    .unwrap() = odd[dice.usize(..odd.len())].clone();
            }
            fs::write(
                folder.path().join("data").join(file.file_name()),
                table.to_string(),
            )
            .unwrap();
        }
        let rules = load(folder.path()).unwrap_or_else(|error| panic!("seed {seed}: {error}"));
        for troop in rules.pack().encounters.keys() {
            let mut battle = affray::Battle::start(&rules, troop, seed, &mut ()).unwrap();
            (0..5).for_each(|_| battle.step_round(&mut ()));
        }
    }
}
