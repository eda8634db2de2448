//! `playthrough`, `levels`, `worth`, `players`, `--level`, and `tune --tests --write`.

use std::fs;

use crate::support::*;

const VALLEY: &str = include_str!("../../../affray-lab/examples/valley.toml");
const TUNE: &str = "tune game --vary actors.troll.stats.max_hp=50..400 --tests";
const TEST: &str = "tests.troll = { battles = 100, win_rate = [60, 90] }";

fn valley() -> Folder {
    Folder::new().with("game/valley.toml", VALLEY)
}

#[test]
fn each_command_prints_tables_json_csv_and_a_page_that_the_pack_passes_over() {
    let folder = valley();
    let commands = [
        (
            "playthrough game --playthroughs 20",
            "stops",
            "stop,kind,reached,",
        ),
        (
            "levels game --win-rate 70 --battles 50",
            "encounters",
            "encounter,fair_at,1,2,",
        ),
        (
            "worth game troll --level 3 --battles 50",
            "entries",
            "id,kind,worth,",
        ),
        (
            "players game wolf --battles 20",
            "players",
            "player,skill,battles,",
        ),
    ];
    for (command, key, header) in commands {
        assert_has(
            &folder
                .ok(&format!("{command} --report game/{key}.html"))
                .out,
            "Party: knight, witch",
        );
        folder.ok(&format!("{command} --json --output game/{key}.json"));
        folder.ok(&format!("{command} --csv --output game/{key}.csv"));
        let read =
            |ending| fs::read_to_string(folder.path(&format!("game/{key}.{ending}"))).unwrap();
        assert!(serde_json::from_str::<serde_json::Value>(&read("json")).unwrap()[key].is_array());
        assert!(read("csv").starts_with(header) && read("html").contains("<svg"));
    }
    assert_eq!(folder.ok("check game").err, "");
}

#[test]
fn run_shows_the_run_that_sim_counts_and_what_it_pays() {
    let folder = valley();
    let shown = folder
        .ok("run game wolves wolves wolf --seed 4 --json")
        .events("turn_started");
    assert_eq!(
        folder
            .ok("sim game wolves wolves wolf --seed 4 --battles 1 --json")
            .json()["turns"],
        shown.len()
    );
    assert_has(
        &folder.ok("run game wolves wolves wolf --seed 4").out,
        "level 2",
    );
}

#[test]
fn a_run_with_nobody_left_is_lost_and_is_no_error() {
    let pack = r#"
        skills.bite = { effect = "physical", power = 4 }
        actors.rat = { stats.max_hp = 1, skills = ["bite"] }
        actors.ox = { stats.max_hp = 900, skills = ["bite"] }
        actors.wolf = { stats = { max_hp = 40, initiative = 1 }, skills = ["bite"] }
        encounters.den.teams = [{ id = "party", members = ["rat", { actor = "ox", guest = true }] }, { id = "pack", members = ["wolf"] }]"#;
    let folder = Folder::new().with("den.toml", pack);
    let printed = folder.ok("run den.toml den den --seed 1");
    assert_has(&printed.out, "Victory for party");
    assert_has(&printed.err, "nobody is left to fight den");
}

#[test]
fn a_battle_at_another_level_can_be_recorded_and_replayed() {
    let folder = valley();
    folder.ok("run game troll --level 9 --party knight --record troll.json");
    folder.ok("replay troll.json");
}

#[test]
fn write_changes_the_number_and_no_other_byte() {
    let saved = format!("\u{feff}# Ünïcode\n{TEST}\n{VALLEY}")
        .replace("max_hp = 250,", "max_hp =  2_50 ,")
        .replace('\n', "\r\n");
    let folder = Folder::new().with("game/valley.toml", &saved);
    folder.exits(1, "test game");
    let value =
        folder.ok(&format!("{TUNE} --write --json")).json()["values"]["actors.troll.stats.max_hp"]
            .to_string();
    assert_eq!(
        fs::read_to_string(folder.path("game/valley.toml")).unwrap(),
        saved.replace("2_50", &value)
    );
    folder.ok("test game");
    assert_eq!(fs::read_dir(folder.path("game")).unwrap().count(), 1);
}

#[test]
fn write_takes_one_win_rates_value_into_json_too() {
    let folder = valley().with("game/more.json", r#"{ "formulas": { "edge": 0 } }"#);
    fs::write(
        folder.path("game/valley.toml"),
        VALLEY.replace("power = 4,", "power = '4 + edge',"),
    )
    .unwrap();
    let value = folder.ok("tune game troll --vary formulas.edge=0..60 --win-rate 50 --tolerance 10 --write --json").json()["value"].to_string();
    assert_eq!(
        fs::read_to_string(folder.path("game/more.json")).unwrap(),
        format!(r#"{{ "formulas": {{ "edge": {value} }} }}"#)
    );
    assert_ne!(value, "0");
}

#[test]
fn what_cannot_be_written_is_refused_before_the_search() {
    let folder = valley()
        .with("game/tests.toml", TEST)
        .with("game/actors.csv", "id,stats.max_hp\nimp,4\n");
    let cases = [
        (
            "tune game --vary actors.troll.stats.eva=0..9 --tests",
            "no file has a number there",
        ),
        (
            "tune game --vary actors.imp.stats.max_hp=1..9 --tests",
            "it is in a spreadsheet",
        ),
        (
            &format!("{TUNE} --set actors.knight.level=2"),
            "those --set values",
        ),
        (
            "tune classic --vary actors.dragon.stats.max_hp=1..9 --tests",
            "a built-in pack has no files",
        ),
    ];
    for (command, cause) in cases {
        let printed = folder.exits(1, &format!("{command} --write"));
        assert_has(&printed.err, cause);
        assert_eq!(printed.out, "");
    }
}

#[test]
fn a_tuning_that_fails_writes_nothing() {
    let folder = valley().with("game/tests.toml", TEST);
    assert_has(
        &folder
            .exits(
                1,
                "tune game --vary actors.wolf.stats.atk=1..9 --tests=troll --write",
            )
            .out,
        "meet `troll.win_rate`",
    );
    assert_eq!(
        fs::read_to_string(folder.path("game/valley.toml")).unwrap(),
        VALLEY
    );
}
