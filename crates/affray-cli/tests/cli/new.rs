//! `affray new`, `schema` and `completions`.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use serde_json::Value;

fn run(folder: &Path, arguments: &str) -> Output {
    Command::new(env!("CARGO_BIN_EXE_affray"))
        .current_dir(folder)
        .args(arguments.split(' '))
        .output()
        .unwrap()
}

#[track_caller]
fn quietly(folder: &Path, arguments: &str) -> String {
    let output = run(folder, arguments);
    assert_eq!(
        (
            output.status.code(),
            String::from_utf8_lossy(&output.stderr).as_ref()
        ),
        (Some(0), "")
    );
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn a_new_game_checks_clean_is_a_real_fight_and_points_to_its_schema() {
    let home = tempfile::tempdir().unwrap();
    let home = home.path();
    assert!(quietly(home, "new game").contains("affray run game\n"));
    quietly(home, "check game");
    let figures: Value =
        serde_json::from_str(&quietly(home, "sim game --battles 1000 --seed 1 --json")).unwrap();
    assert!(
        (300..=800).contains(&figures["wins"]["party"].as_i64().unwrap()),
        "{figures}"
    );
    assert!(
        fs::read_to_string(home.join("game/game.toml"))
            .unwrap()
            .starts_with("#:schema ./affray.schema.json\n")
    );
    assert_eq!(
        fs::read_to_string(home.join("game/affray.schema.json")).unwrap(),
        quietly(home, "schema")
    );
}

#[test]
fn a_copy_gives_the_battles_of_its_original() {
    let home = tempfile::tempdir().unwrap();
    let home = home.path();
    quietly(home, "new first --from classic");
    fs::create_dir(home.join("first/more")).unwrap();
    fs::write(
        home.join("first/more/pets.json"),
        r#"{"actors":{"cat":{"stats":{"max_hp":9}}}}"#,
    )
    .unwrap();
    quietly(home, "new second --from first");
    assert_eq!(
        quietly(home, "run second dragon --seed 1"),
        quietly(home, "run classic dragon --seed 1")
    );
    assert!(
        fs::read_to_string(home.join("second/more/pets.json"))
            .unwrap()
            .contains(r#""$schema": "./../affray.schema.json""#)
    );
    assert_eq!(
        fs::read_to_string(home.join("second/pack.toml"))
            .unwrap()
            .matches("#:schema")
            .count(),
        1
    );
}

#[test]
fn nothing_is_written_over_or_for_a_pack_that_is_not_there() {
    let home = tempfile::tempdir().unwrap();
    let home = home.path();
    fs::write(home.join("game.toml"), "mine").unwrap();
    let refusal = run(home, "new .");
    assert_eq!(refusal.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&refusal.stderr).contains("it already holds game.toml"));
    assert_eq!(run(home, "new other --from clasic").status.code(), Some(1));
    assert_eq!(
        (
            fs::read_dir(home).unwrap().count(),
            fs::read_to_string(home.join("game.toml")).unwrap()
        ),
        (1, "mine".into())
    );
}

#[test]
fn the_protocol_has_a_schema_and_shells_have_completions() {
    let schema: Value = serde_json::from_str(&quietly(Path::new("."), "schema --session")).unwrap();
    assert!(schema["definitions"]["Results"]["properties"]["forecast"].is_object());
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(
            quietly(Path::new("."), &format!("completions {shell}")).contains("reset-pin"),
            "{shell}"
        );
    }
}

#[test]
fn the_commands_that_it_suggests_can_be_pasted() {
    let home = tempfile::tempdir().unwrap();
    let home = home.path();
    fs::write(
        home.join("bare.toml"),
        "#:schema ../old.json\nname = 'Bare'",
    )
    .unwrap();
    let said = quietly(home, "new R&D --from bare.toml");
    assert!(said.ends_with("\n  affray check \"R&D\"\n"), "{said}");
    assert_eq!(
        fs::read_to_string(home.join("R&D/bare.toml")).unwrap(),
        "#:schema ./affray.schema.json\nname = 'Bare'"
    );
}

#[test]
fn the_schema_is_as_strict_about_a_modifier_and_as_lax_about_null_as_loading_is() {
    let schema: Value = serde_json::from_str(&quietly(Path::new("."), "schema")).unwrap();
    let forms = &schema["definitions"]["Modifier"]["anyOf"];
    assert_eq!(forms[1]["pattern"], r"^\s*[+-][0-9]+\s*%\s*$");
    assert_eq!(forms[2]["type"], "integer");
    assert_eq!(schema["properties"]["skills"]["type"][1], "null");
}

#[test]
fn completions_offer_no_flag_that_is_not_for_people() {
    let script = quietly(Path::new("."), "completions bash");
    assert!(script.contains("--reset-pin") && !script.contains("--host-fight"));
}

#[test]
fn a_part_of_the_schema_is_explained_by_its_name() {
    let here = Path::new(".");
    for (name, part) in [
        ("statuses", "\nheld_by (HeldBy)\n    Who holds it."),
        ("status", "\ntriggers (list of Trigger)\n"),
        ("Occasion", "\n\"turn_end\"\n    Its turn is over.\n"),
        ("pack", "\nskills (table of Skill)\n"),
        ("format", "The version of the pack format."),
        ("--session Command", "\n      actor (text)\n"),
        ("--session CommandError", "- `not_your_turn`: "),
    ] {
        let text = quietly(here, &format!("schema {name}"));
        assert!(text.contains(part), "{name}: {text}");
    }
    let refused = String::from_utf8(run(here, "schema triger").stderr).unwrap();
    assert!(refused.contains("did you mean `Trigger`?"), "{refused}");
}
