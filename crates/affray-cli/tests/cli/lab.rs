//! `sweep`, `tune`, `compare`, `matrix` and `test`. Their figures are tested in the lab's own crate.

use crate::support::{Folder, assert_has};

/// The hare shoots first and wins 46% of the time.
const SHOOTOUT: &str = r#"
skills.sling = { effect = "physical", power = 1, accuracy = 30 }
skills.pounce = { effect = "physical", power = 1, accuracy = 50 }
actors.hare = { stats = { max_hp = 1, initiative = 2 }, skills = ["sling"] }
actors.fox = { stats = { max_hp = 1, initiative = 1 }, skills = ["pounce"] }
encounters.fight.teams = [{ id = "hares", members = ["hare"] }, { id = "foxes", members = ["fox"] }]
tests.fight = { win_rate = [40, 52], battles = 1000 }
"#;

fn folder() -> Folder {
    Folder::new().with("game.toml", SHOOTOUT)
}

#[test]
fn a_sweep_of_two_values_is_a_grid_and_its_csv_a_row_for_each_point() {
    let args = "sweep game.toml --seed 0 --battles 4 --vary skills.sling.accuracy=0,100 --vary skills.pounce.accuracy=0,100";
    assert_has(
        &folder().ok(args).out,
        "        0  100\n 0      0    0\n 100  100  100\n",
    );
    let csv = folder().ok(&format!("{args} --csv")).out;
    assert!(csv.starts_with("skills.sling.accuracy,skills.pounce.accuracy,battles,wins,draws,rate,low,high,mean_rounds\n0,0,4,0,4,"), "{csv}");
}

#[test]
fn tune_prints_its_value_and_fails_when_the_range_has_none() {
    let args = "tune game.toml --seed 0 --tolerance 4 --team hares --json --vary skills.sling.accuracy=0..90:10 --win-rate";
    assert_eq!(folder().ok(&format!("{args} 67%")).json()["value"], 50);

    let jump = folder().ok(&format!("{args} 9"));
    assert_eq!(jump.json()["neighbours"][1]["value"], 10);
    assert_has(&jump.err, "one step jumps over it");

    let beyond = folder().exits(1, &format!("{args} 100"));
    assert!(beyond.json()["value"].is_null());
    assert_has(&beyond.err, "The range cannot reach 100%");

    assert_has(
        &folder().exits(2, &format!("{args} 0.6")).err,
        "write 60 for 60%",
    );
}

#[test]
fn compare_takes_two_packs_or_a_change_to_one() {
    let folder = folder().with("buffed.toml", SHOOTOUT.replace("30", "60"));
    let two = folder
        .ok("compare game.toml buffed.toml --seed 0 --battles 500")
        .out;
    assert_has(&two, "`hares` wins more often.");
    assert_has(&two, "Before: pack game.toml\nAfter: pack buffed.toml\n");
    let one = folder
        .ok("compare game.toml game.toml --change skills.sling.accuracy=60 --seed 0 --battles 500")
        .out;
    assert_has(&one, "After: overrides skills.sling.accuracy=60\n");
    assert_eq!(
        one.split_once("\n\n").unwrap().1,
        two.split_once("\n\n").unwrap().1
    );
}

#[test]
fn a_matrix_is_a_grid_in_csv() {
    let csv = folder()
        .ok("matrix game.toml --set skills.sling.accuracy=100 --battles 4 --csv")
        .out;
    assert_eq!(csv, "contender,hare,fox\nhare,,1.0\nfox,0.0,\n");
}

#[test]
fn an_edit_that_breaks_a_balance_test_fails_the_command() {
    assert_has(&folder().ok("test game.toml").out, "1 passed, 0 failed");
    let broken = folder().exits(1, "test game.toml --set skills.sling.accuracy=100");
    assert_has(
        &broken.out,
        "`tests.fight` expects win_rate of 40% to 52%, and 1,000 battles gave 100%.",
    );
    assert_has(&broken.err, "1 balance test failed");
    assert_has(
        &folder().exits(1, "test yard.toml").err,
        "the pack has no balance tests",
    );
}

#[test]
fn percents_in_a_sheet_of_tests_are_percents() {
    let sheet = "id,encounter,battles,win_rate.min,win_rate.max\neven,fight,1000,40%,52%\n";
    let folder = Folder::new()
        .with("game/game.toml", SHOOTOUT)
        .with("game/tests.csv", sheet);
    assert_eq!(
        folder.ok("test game even --json").json()["tests"][0]["expectations"][0]["max"],
        52.0
    );
}

#[test]
fn an_override_that_is_refused_is_quoted() {
    for args in [
        "sweep game.toml --vary skills.sling.powr=1..3",
        "tune game.toml --vary skills.sling.powr=1..3 --win-rate 50",
        "compare game.toml game.toml --set skills.sling.power=2 --change skills.sling.powr=1",
    ] {
        let refused = folder().exits(1, args).err;
        assert!(
            refused.starts_with("override:") && refused.contains("| skills.sling.powr="),
            "{args}: {refused}"
        );
    }
}

#[test]
fn the_party_cannot_be_varied_since_the_lab_does_not_field_it() {
    let refused = folder()
        .exits(1, "sweep catcher lane --vary party.max_bench=1..3")
        .err;
    assert!(refused.contains("does not read `party`"), "{refused}");
}

#[test]
fn a_table_is_named_as_its_key_in_json() {
    let csv = folder().ok("sim game.toml --battles 9 --csv --table hp_left");
    assert!(csv.out.starts_with("team,hp_left,battles\n"), "{}", csv.out);
}

/// Each of the lab's commands, on the pack in the folder `g`.
const EACH_COMMAND: [&str; 6] = [
    "sim g --battles 9",
    "sweep g --battles 9 --vary skills.sling.power=1,2",
    "tune g --battles 50 --seed 0 --vary skills.sling.accuracy=0..90:10 --win-rate 67",
    "compare g g --battles 9",
    "matrix g --battles 2",
    "test g",
];

#[test]
fn every_table_and_page_says_what_was_played() {
    let folder = Folder::new().with("g/game.toml", SHOOTOUT);
    for command in EACH_COMMAND {
        let args = format!("{command} --set actors.hare.level=4");
        let table = folder.ok(&format!("{args} --report page.html")).out;
        let page = std::fs::read_to_string(folder.path("page.html")).unwrap();
        for text in [table, page, folder.ok(&format!("{args} --csv")).err] {
            for line in [
                "Pack: g",
                "Overrides: actors.hare.level=4",
                "Players: all by their rules",
                "Ground: no positions",
            ] {
                assert_has(&text, line);
            }
            assert_eq!(
                text.contains("Party: hare at level 4"),
                !command.starts_with("matrix")
            );
        }
    }
    folder.ok("sim g --battles 9 --ai foxes=random --json --output a.json");
    assert_has(
        &folder.ok("merge a.json").out,
        "Pack: g\nParty: hare at level 1\nPlayers: foxes by random,",
    );
}

#[test]
fn what_affray_wrote_in_a_packs_folder_is_no_part_of_the_pack() {
    let folder = Folder::new()
        .with("g/game.toml", SHOOTOUT)
        .with("g/redirected.json", "");
    let events = folder.ok("run g --json --record g/fight.json").out;
    let folder = folder.with("g/events.json", events);
    for (number, command) in EACH_COMMAND.iter().enumerate() {
        for format in ["json", "csv"] {
            folder.ok(&format!(
                "{command} --{format} --output g/{number}.{format}"
            ));
        }
    }
    for table in [
        "stages", "rounds", "turns", "hp_left", "actors", "skills", "statuses", "findings",
    ] {
        folder.ok(&format!(
            "sim g fight fight --battles 99 --csv --table {table} --output g/{table}.csv"
        ));
    }
    assert_has(
        &folder.ok("check g").out,
        "2 actors, 2 skills, 0 statuses, 1 encounter; 0 warnings",
    );
    assert_has(
        &folder.exits(1, "check g/fight.json").err,
        "The pack was refused",
    );

    let folder = folder.with("g/slip.json", r#"{ "affray": 1 }"#);
    assert_has(&folder.exits(1, "check g").err, "unknown key `affray`");
}

#[test]
fn output_holds_what_would_be_printed_and_replaces_only_an_earlier_result() {
    let (folder, args) = (folder(), "sim game.toml --seed 1 --battles 9");
    for format in ["--csv", "--json", "--json"] {
        assert_eq!(folder.ok(&format!("{args} {format} --output a")).out, "");
        let written = std::fs::read_to_string(folder.path("a")).unwrap();
        assert_eq!(written, folder.ok(&format!("{args} {format}")).out);
    }
    let refused = folder
        .exits(1, &format!("{args} --json --output game.toml"))
        .err;
    assert_has(
        &refused,
        "game.toml: it exists and is not an earlier result",
    );
    assert_has(
        &folder.exits(2, &format!("{args} --output b")).err,
        "--json",
    );

    let folder = folder.with("wide.json", b"\xff\xfe{\0}\0");
    assert_has(
        &folder.exits(1, "merge wide.json").err,
        "--json --output FILE",
    );
}

#[test]
fn a_result_of_too_many_values_is_not_merged() {
    let zeros = format!(r#"{{"tally":[{}0]}}"#, "0,".repeat(affray::limits::VALUES));
    let printed = Folder::new()
        .with("a.json", zeros)
        .exits(1, "merge a.json a.json");
    assert_has(
        &printed.err,
        "a.json: too many values: a result may hold 2000000",
    );
}
