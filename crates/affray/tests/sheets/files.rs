//! Which sheets of a folder are read, and how they meet its other files.

use std::fs;

use affray::Ruleset;
use affray::pack::Source;

use crate::{assert_reads, assert_says, pack_of};

const RAT: &str = "id,stats.max_hp\nrat,12";
const RAT_TOML: &str = "actors.rat.stats.max_hp = 12";

#[test]
fn the_table_is_in_the_name_of_the_file_or_of_its_folder() {
    for name in [
        "actors.csv",
        "ACTORS.CSV",
        "actors-act 2.csv",
        "Boss actors.csv",
        "Actor stats.csv",
        "actors with notes.csv",
        "My skills game - Actors.csv",
        "actors/vermin.csv",
    ] {
        assert_reads(&[(name, RAT)], RAT_TOML);
    }
    assert_reads(
        &[("Damage Types.csv", "id\nfire")],
        "damage_types.fire = {}",
    );
    assert_says(
        &[("actros.csv", RAT)],
        &["error", "named after no table", "did you mean `actors`?"],
    );
    assert_says(
        &[("vermin.csv", RAT)],
        &["error", "expected one of", "`encounters`"],
    );
}

#[test]
fn rows_and_toml_fill_different_keys_of_one_id() {
    assert_reads(
        &[
            ("actors.csv", "id,stats.max_hp,stats.atk\nrat,12,"),
            ("actors-names.csv", "id,name\nrat,Rat"),
            ("z.toml", "actors.rat = { stats.atk = 3, level = 2 }"),
        ],
        "actors.rat = { name = 'Rat', level = 2, stats = { max_hp = 12, atk = 3 } }",
    );
}

#[test]
fn a_key_in_both_a_row_and_toml_names_both() {
    assert_says(
        &[
            ("actors.csv", RAT),
            ("ai.toml", "[actors.rat]\nstats.max_hp = 12"),
        ],
        &[
            "actors.csv, row 2, column B: error: actors.rat.stats.max_hp: duplicate: already defined at ai.toml:2",
        ],
    );
}

#[test]
fn an_override_changes_a_cell() {
    let source = Source::new()
        .file("actors.csv", "id,stats.max_hp\nrat,5")
        .unwrap();
    let rules = Ruleset::compile(&source.set("actors.rat.stats.max_hp=12")).unwrap();
    assert_eq!(rules.pack(), &pack_of(RAT_TOML));
}

#[test]
fn lock_files_and_scratch_sheets_are_passed_over_but_an_unread_format_is_not() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("actors.csv"), RAT).unwrap();
    for name in [
        "~$game.xlsx",
        ".~lock.actors.csv#",
        "_old actors.csv",
        "actors.ods",
        "skills.ods",
    ] {
        fs::write(folder.path().join(name), b"\xff").unwrap();
    }
    let rules = Ruleset::load(folder.path()).unwrap();
    assert_eq!(rules.pack(), &pack_of(RAT_TOML));
    let [warning] = rules.warnings() else {
        panic!("{:?}", rules.warnings())
    };
    assert!(
        warning.message.contains("skills.ods is not read"),
        "{warning}"
    );
}

#[test]
fn another_encoding_is_told_how_to_save() {
    assert_says(
        &[("actors.csv", b"id,name\nrat,R\xe4t")],
        &["actors.csv: line 2 is not UTF-8", "\"CSV UTF-8\""],
    );
}

#[test]
fn the_manual_s_example_loads() {
    let page = include_str!("../../../../docs/spreadsheets.md");
    let blocks = page.split("```").skip(1).step_by(2);
    let texts = blocks.filter_map(|block| Some(block.split_once('\n')?.1));
    let files = Vec::from_iter(
        ["skills.csv", "actors.csv", "rest.toml"]
            .into_iter()
            .zip(texts),
    );
    let rules = crate::load(&files).unwrap();
    let imp = &rules.pack().actors["imp"];
    assert_eq!((imp.stats["max_hp"], imp.ai.is_some()), (30, true));
    assert_eq!(rules.warnings(), []);
}

#[test]
fn the_values_within_cells_count_towards_the_packs_limit() {
    let ballast = format!(
        r#"{{"$schema":[{}0]}}"#,
        "0,".repeat(affray::limits::VALUES - 100)
    );
    let source = Source::new().file("ballast.json", ballast).unwrap();
    let load = |types: String| {
        let sheet = format!("id;stats.max_hp;types\nrat;9;{types}\nbat;9;{types}\n");
        affray::Ruleset::compile(&source.clone().file("actors.csv", sheet).unwrap())
    };
    load(["a"; 30].join(",")).unwrap();
    for types in [
        ["a"; 100].join(","),
        format!("[{}]", ["'a'"; 100].join(",")),
    ] {
        let error = load(types).unwrap_err();
        let [only] = error.diagnostics() else {
            panic!("{error}")
        };
        assert_eq!(only.message, "too many values: a pack may hold 2000000");
        assert_eq!(only.location.as_ref().unwrap().cell.as_deref(), Some("C2"));
    }
    let wide = Source::new().file(
        "actors.csv",
        format!("id\n{}", ",".repeat(affray::limits::VALUES + 1)),
    );
    assert!(
        wide.unwrap_err()
            .to_string()
            .contains("line 2 has too many values")
    );
}
