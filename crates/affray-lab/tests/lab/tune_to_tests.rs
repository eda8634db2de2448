//! Several values at once, against a pack's tests.

use affray::Ruleset;
use affray_lab::{Lab, TestTuning, TuningOutcome};
use serde_json::json;

use crate::support::*;

/// Two shootouts that share the fox.
fn range(tests: &str) -> Ruleset {
    rules(&format!(
        "{SHOOTOUT}
        skills.bow = {{ effect = 'physical', power = 1, accuracy = 30 }}
        skills.idle = {{ effect = 'physical', power = 7 }}
        actors.stoat = {{ stats = {{ max_hp = 1, initiative = 2 }}, skills = ['bow'] }}
        encounters.other.teams = [{{ id = 'stoats', members = ['stoat'] }}, {{ id = 'foxes', members = ['fox'] }}]
        {tests}"
    ))
}

fn tune(rules: &Ruleset, vary: &[&str]) -> TestTuning {
    let vary = Vec::from_iter(vary.iter().map(|text| text.parse().unwrap()));
    Lab::new().tune_to_tests(rules, &vary, &[]).unwrap()
}

const VARY: [&str; 3] = [
    "skills.sling.accuracy=1..100",
    "skills.bow.accuracy=1..100",
    "skills.idle.power=1..50",
];

#[test]
fn it_moves_what_must_move_no_further_than_it_must() {
    let rules = range(
        "tests.fight = { battles = 2000, win_rate = [75, 95] }\ntests.other = { battles = 500, win_rate = [30, 60] }",
    );
    let values = tune(&rules, &VARY).values.unwrap();
    assert_eq!(
        [&values["skills.bow.accuracy"], &values["skills.idle.power"]],
        [30, 7]
    );
    // An accuracy of 60 wins exactly 75%.
    assert_near(values["skills.sling.accuracy"].as_f64().unwrap(), 62.5, 3.5);
    let tuned = rules
        .with(values.iter().map(|(path, value)| format!("{path}={value}")))
        .unwrap();
    assert!(Lab::new().test(&tuned, &[]).unwrap().passed);
}

#[test]
fn tests_that_pass_change_nothing_even_between_steps() {
    let tuning = tune(
        &range("tests.fight = { battles = 200, win_rate = [30, 60] }"),
        &["skills.sling.accuracy=1..100:7"],
    );
    assert_eq!(tuning.values.unwrap()["skills.sling.accuracy"], 30);
}

#[test]
fn it_finds_its_way_off_a_plateau_that_no_single_value_leaves() {
    let rules = rules(&format!(
        "{KENNEL}\ntests.bear = {{ battles = 1, win_rate.min = 100 }}"
    ));
    let tuning = tune(
        &rules,
        &[
            "actors.dog.stats.max_hp=20..42",
            "actors.bear.stats.max_hp=36..60",
        ],
    );
    assert!(tuning.tests.passed && tuning.changes.iter().all(|own| own.before != own.after));
}

#[test]
fn it_names_the_goals_that_conflict_and_no_others() {
    let rules = range(
        "tests.fight = { battles = 300, win_rate.min = 80 }
        tests.other = { battles = 300, win_rate.min = 60 }
        tests.slow = { encounter = 'fight', battles = 300, mean_rounds.min = 1.6 }",
    );
    let tuning = tune(&rules, &VARY[..2]);
    assert_eq!(
        (tuning.outcome, tuning.values),
        (TuningOutcome::OutOfReach, None)
    );
    assert_eq!(tuning.conflicts, ["fight.win_rate", "slow.mean_rounds"]);
    assert_eq!(tune(&rules, &VARY[1..]).conflicts.len(), 1);
}

#[test]
fn a_named_parameter_moves_every_value_that_reads_it() {
    let rules = range(
        "formulas.aim = 1.0\ntests.fight = { battles = 300, win_rate.min = 70 }\ntests.other = { battles = 300, win_rate.min = 70 }",
    );
    let rules = rules
        .with([
            "skills.sling.accuracy='30 * aim'",
            "skills.bow.accuracy='40 * aim'",
        ])
        .unwrap();
    let tuning = tune(&rules, &["formulas.aim=0.5..2.5"]);
    assert_eq!(tuning.changes[0].before, json!(1));
    assert_near(
        tuning.values.unwrap()["formulas.aim"].as_f64().unwrap(),
        2.0,
        0.35,
    );
}

#[test]
fn a_routes_goals_are_tuned_to_as_well() {
    let pack = format!(
        "{KENNEL}\nroutes.main.stops = ['rat', {{ visit = 'inn' }}]\ntests.gold = {{ route = 'main', battles = 1, short_of_gold.max = 0 }}"
    );
    assert_eq!(
        tune(&rules(&pack), &["places.inn.inn=0..20"])
            .values
            .unwrap()["places.inn.inn"],
        4
    );
}
