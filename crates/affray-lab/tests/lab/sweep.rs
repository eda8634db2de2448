//! Sweeps, and how the values to vary are written.

use affray_lab::{Lab, LabError, Report, Sweep, Variable};
use serde_json::json;

use crate::support::*;

fn sweep(lab: Lab, vary: &[&str]) -> Result<Sweep, LabError> {
    let variables = vary
        .iter()
        .map(|text| text.parse())
        .collect::<Result<Vec<Variable>, _>>()?;
    lab.sweep(&fight(SHOOTOUT), &variables, None)
}

/// The values that a text stands for. Anything may be put in `meta`.
fn values(text: &str) -> String {
    let rows = sweep(Lab::new().battles(1), &[&format!("meta.x={text}")])
        .unwrap()
        .rows;
    Vec::from_iter(rows.iter().map(|row| row.values["meta.x"].to_string())).join(" ")
}

#[test]
fn each_point_is_the_simulation_of_its_override_on_the_same_seeds() {
    let lab = Lab::new().battles(300).seed(4);
    let swept = sweep(
        lab.clone(),
        &[
            "skills.sling.accuracy=20,60",
            "actors.fox.stats.max_hp=1..3",
        ],
    )
    .unwrap();
    assert_eq!(swept.rows.len(), 6);
    let alone = fight(SHOOTOUT)
        .with(["skills.sling.accuracy=60", "actors.fox.stats.max_hp=2"])
        .unwrap();
    let (row, alone) = (json!(swept.rows[4]), lab.simulate(&alone).unwrap());
    assert_eq!(
        [
            &row["skills.sling.accuracy"],
            &row["actors.fox.stats.max_hp"],
            &row["wins"]
        ],
        [60, 2, alone.wins["hares"]]
    );
}

#[test]
fn ranges_take_round_steps_and_include_both_ends() {
    assert_eq!(
        values("100..300"),
        "100 120 140 160 180 200 220 240 260 280 300"
    );
    assert_eq!(values("1..=4"), "1 2 3 4");
    assert_eq!(values("-10 .. 13 : 10"), "-10 0 10 13");
    assert_eq!(values("0.1..0.4:0.1"), "0.1 0.2 0.3 0.4");
    assert_eq!(values("0%..50%:25"), r#""+0%" "+25%" "+50%""#);
    assert_eq!(values("1_000..2_000:500"), "1000 1500 2000");
    assert_eq!(values("fire, ice,true"), r#""fire" "ice" true"#);
}

#[test]
fn what_cannot_be_swept_is_refused_before_any_battle() {
    for (vary, cause) in [
        (&["skills.sling.power"][..], "expected PATH=LOW..HIGH"),
        (&["skills.sling.power=5"], "`5` is neither a range"),
        (&["skills.sling.power=9..2"], "a range goes up"),
        (&["skills.sling.power=1..x"], "`x` is not a number"),
        (&["skills.sling.power=1..9:0"], "a step must be above 0"),
        (
            &["skills.sling.power=1..999999999:1"],
            "999999999 points are too many",
        ),
        (
            &["skills.sling.power=1..2", "skills.sling.power=1..3"],
            "is varied twice",
        ),
        (&["skills.sling.accuracy=50..150"], "150 is out of range"),
        (&["actors.fox.stats.maxhp=1..3"], "did you mean `max_hp`?"),
        (&[], "one or two values, not 0"),
    ] {
        let refused = refusal(sweep(
            Lab::new().watch(|progress| panic!("{progress:?}")),
            vary,
        ));
        assert!(refused.contains(cause), "{refused}");
    }
}

#[test]
fn a_value_that_changes_nothing_is_remarked_on() {
    let remarks = |vary| {
        sweep(Lab::new().battles(50), &[vary])
            .unwrap()
            .remarks()
            .len()
    };
    assert_eq!(
        (
            remarks("skills.sling.power=1..3"),
            remarks("skills.sling.accuracy=20,60")
        ),
        (1, 0)
    );
}

#[test]
fn an_interrupted_sweep_keeps_its_first_points() {
    let swept = sweep(
        stopping_after(200).battles(100),
        &["skills.sling.accuracy=0..100"],
    )
    .unwrap();
    assert_eq!(swept.rows.len(), 2);
}

#[test]
fn a_listed_value_may_hold_commas_and_equals_signs() {
    assert_eq!(values("[1,2], [2,3]"), "[1,2] [2,3]");
    assert_eq!(values("max(1, 2),a >= 3"), r#""max(1, 2)" "a >= 3""#);
    assert_eq!(values(r#""a,b",c"#), r#""a,b" "c""#);
    assert!(sweep(Lab::new().battles(1), &[r#"meta."a=b"=1..2"#]).is_ok());
}

#[test]
fn three_dots_are_not_read_as_a_decimal() {
    assert_eq!(
        refusal("meta.x=0...5".parse::<Variable>()),
        "`0...5` has three dots, and a range has two"
    );
}

#[test]
fn the_dots_in_a_quoted_value_make_no_range() {
    let names = r#"actors.hare.name="Wait..","Go..""#.parse().unwrap();
    let sweep = (Lab::new()
        .battles(1)
        .sweep(&fight(SHOOTOUT), &[names], None))
    .unwrap();
    assert_eq!(sweep.rows[1].values["actors.hare.name"], "Go..");
}
