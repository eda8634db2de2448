//! Caveats and names, as the commands print them.

use crate::support::*;

const PACK: &str = r#"
    skills.skill_1 = { effect = "physical", amount = 3 }
    actors.actor_1 = { name = "=1+1\u001b[2J", stats.max_hp = 9, skills = ["skill_1"] }
    actors.enemy_7 = { name = "Slime", stats.max_hp = 1, skills = ["skill_1"] }
    encounters.troop_5.name = "Slimes"
    encounters.troop_5.teams = [{ id = "party", members = ["actor_1"] }, { id = "troop", members = ["enemy_7"] }]
    tests.troop_5 = { battles = 5, ai.party = "attack", win_rate.min = 50 }
    caveats.split = { message = "Slimes\u001b[2J do not split.", touches = ["enemy_7"], spoils = true }
"#;

const TOLD: &str = "Unreliable: Slimes\u{fffd}[2J do not split.";

fn folder() -> Folder {
    Folder::new().with("game/pack.toml", PACK)
}

#[test]
fn they_come_before_the_figures_as_harmless_text() {
    let out = folder()
        .ok("sim game slimes --ai party=attack --battles 5 --seed 0 --breakdown")
        .out;
    let (top, figures) = out.split_once("Rate (unreliable)").unwrap();
    assert_has(
        top,
        "Slimes (troop_5): 5 battles from seed 0, party played by attack",
    );
    assert_has(top, TOLD);
    assert_has(figures, "=1+1\u{fffd}[2J (actor_1)");
    assert!(!out.contains('\u{1b}'));
}

#[test]
fn a_sheet_marks_its_rows_and_is_still_known_as_a_result() {
    let folder = folder();
    let sweep =
        "sweep game --vary actors.enemy_7.stats.max_hp=1,2 --battles 5 --csv --output game/out.csv";
    folder.ok(sweep);
    assert_has(&folder.ok(sweep).err, TOLD);
    let sheet = std::fs::read_to_string(folder.path("game/out.csv")).unwrap();
    let marks = Vec::from_iter(sheet.lines().filter_map(|row| row.rsplit(',').next()));
    assert_eq!(marks, ["is_unreliable", "true", "true"]);
}

#[test]
fn a_spoilt_test_fails_the_command() {
    let printed = folder().exits(1, "test game --json");
    assert_eq!(printed.json()["tests"][0]["played"]["is_unreliable"], true);
    assert_has(&printed.err, "1 balance test failed or cannot be trusted");
    folder().ok("test game --set caveats.split.spoils=false");
}

#[test]
fn a_run_tells_each_once_and_reports_ids() {
    let printed = folder().ok("run game Slimes SLIMES --seed 1 --json");
    assert_eq!(printed.err.matches(TOLD).count(), 1);
    assert_has(
        &printed.events("battle_started")[1].to_string(),
        "\"troop_5\"",
    );
}
