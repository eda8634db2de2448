//! Tuning, on fights whose odds are known exactly.

use affray_lab::{Goal, Lab, Scenario, Tuning, TuningOutcome};

use crate::support::*;

fn tune(scenario: &Scenario, vary: &str, goal: Goal) -> Tuning {
    Lab::new()
        .tune(scenario, &vary.parse().unwrap(), &goal.tolerance(0.03))
        .unwrap()
}

#[test]
fn the_value_that_is_found_gives_the_rate_and_is_confirmed_on_seeds_that_no_probe_met() {
    for (team, goal, hares) in [("hares", 0.6, 0.6), ("foxes", 0.8, 0.2)] {
        let tuning = tune(
            &fight(SHOOTOUT),
            "skills.sling.accuracy=1..100",
            Goal::win_rate(goal).team(team),
        );
        assert_eq!(
            (tuning.outcome, tuning.is_monotonic),
            (TuningOutcome::Found, true)
        );
        assert_near(odds(tuning.value.as_f64().unwrap()), hares, 0.03);
        let confirmed = tuning.nearest.unwrap();
        assert!(
            tuning
                .probes
                .iter()
                .all(|probe| probe.seed + probe.battles <= confirmed.seed)
        );
    }
}

#[test]
fn a_step_keeps_the_value_round() {
    let tuning = tune(
        &fight(SHOOTOUT),
        "skills.sling.accuracy=0..100:10",
        Goal::win_rate(0.67),
    );
    assert_eq!(tuning.value, 50);
}

#[test]
fn a_rate_that_the_range_cannot_reach_gives_no_value() {
    let tuning = tune(
        &fight(SHOOTOUT),
        "skills.sling.accuracy=10..30",
        Goal::win_rate(0.9),
    );
    assert_eq!(
        (tuning.outcome, tuning.value.is_null()),
        (TuningOutcome::OutOfReach, true)
    );
    assert_eq!(tuning.nearest.unwrap().value, 30);
    assert!(
        tuning.message.starts_with("The range cannot reach 90%"),
        "{}",
        tuning.message
    );
}

#[test]
fn an_end_of_the_range_that_is_near_enough_counts() {
    // 46.2% at the most.
    let tuning = tune(
        &fight(SHOOTOUT),
        "skills.sling.accuracy=10..30",
        Goal::win_rate(0.475),
    );
    assert_eq!(
        (tuning.outcome, tuning.value),
        (TuningOutcome::Found, 30.into())
    );
}

#[test]
fn a_step_that_jumps_over_the_rate_gives_both_neighbours() {
    // With a second HP the fox has to be hit twice: 46% becomes 11%.
    let tuning = tune(
        &fight(SHOOTOUT),
        "actors.fox.stats.max_hp=1..500",
        Goal::win_rate(0.35),
    );
    assert_eq!(
        (tuning.outcome, tuning.value),
        (TuningOutcome::Jump, 1.into())
    );
    assert_eq!(
        Vec::from_iter(tuning.neighbours.iter().map(|probe| &probe.value)),
        [1, 2]
    );
    assert!(
        tuning.message.contains("one step jumps over it"),
        "{}",
        tuning.message
    );
}

#[test]
fn a_response_that_turns_is_said_to_and_still_gets_a_value() {
    let peaked = format!("{SHOOTOUT}\nstats.acc.formula = \"min(zeal, 100 - zeal)\"");
    let peaked = peaked.replace("initiative = 2", "initiative = 2, zeal = 0");
    let tuning = tune(
        &fight(&peaked),
        "actors.hare.stats.zeal=0..100",
        Goal::win_rate(0.7),
    );
    assert_eq!(
        (tuning.outcome, tuning.is_monotonic),
        (TuningOutcome::Found, false)
    );
    assert_near(odds(30.0 + tuning.value.as_f64().unwrap()), 0.7, 0.03);
    assert!(
        tuning.message.contains("not monotonic"),
        "{}",
        tuning.message
    );
}

#[test]
fn certain_victory_and_certain_defeat_can_be_asked_for() {
    for (goal, value) in [(0.0, 0), (1.0, 100)] {
        let tuning = tune(
            &fight(SHOOTOUT),
            "skills.sling.accuracy=0..100:10",
            Goal::win_rate(goal),
        );
        assert_eq!(
            (tuning.outcome, tuning.value),
            (TuningOutcome::Found, value.into())
        );
    }
}

#[test]
fn an_interrupted_search_gives_its_probes_and_no_value() {
    let vary = "skills.sling.accuracy=1..100".parse().unwrap();
    let tuning = stopping_after(500)
        .tune(&fight(SHOOTOUT), &vary, &Goal::win_rate(0.6))
        .unwrap();
    assert_eq!(
        (
            tuning.outcome,
            tuning.value.is_null(),
            tuning.probes.is_empty()
        ),
        (TuningOutcome::Interrupted, true, false)
    );
}

#[test]
fn a_list_and_a_rate_above_all_are_refused() {
    let refused = |vary: &str, goal| {
        refusal(Lab::new().tune(
            &fight(SHOOTOUT),
            &vary.parse().unwrap(),
            &Goal::win_rate(goal),
        ))
    };
    assert!(refused("skills.sling.power=1,2", 0.5).starts_with("tuning needs a range"));
    assert_eq!(
        refused("skills.sling.power=1..2", 60.0),
        "a win rate is 0 to 100%, not 6000%"
    );
}

#[test]
fn a_value_that_the_fight_does_not_read_is_pointed_out_even_when_the_rate_is_met() {
    for (vary, goal, outcome, is_flat) in [
        ("meta.x=1..9", 0.46, TuningOutcome::Found, true),
        ("meta.x=1..9", 0.9, TuningOutcome::OutOfReach, true),
        (
            "skills.sling.accuracy=10..30",
            0.9,
            TuningOutcome::OutOfReach,
            false,
        ),
    ] {
        let tuning = tune(&fight(SHOOTOUT), vary, Goal::win_rate(goal));
        assert_eq!(
            (
                tuning.outcome,
                tuning.message.contains("the very same results")
            ),
            (outcome, is_flat)
        );
    }
}

#[test]
fn a_value_that_too_few_battles_leave_outside_the_tolerance_is_said_to_be() {
    // Of 10 battles, the nearest rates to 45% are 5 points away.
    let vary = "skills.sling.accuracy=1..100".parse().unwrap();
    let tuning = (Lab::new().battles(10))
        .tune(&fight(SHOOTOUT), &vary, &Goal::win_rate(0.45))
        .unwrap();
    assert_eq!(tuning.outcome, TuningOutcome::Found);
    assert!(
        tuning.message.contains("outside the tolerance"),
        "{}",
        tuning.message
    );
}

#[test]
fn luck_in_a_smooth_response_is_not_taken_for_a_jump() {
    // A step moves the rate by about 1 point, and 100 battles know it to 10.
    let vary = "skills.sling.accuracy=1..100".parse().unwrap();
    for seed in 0..20 {
        let lab = Lab::new().battles(100).seed(seed * 10_000);
        let tuning = lab
            .tune(&fight(SHOOTOUT), &vary, &Goal::win_rate(0.6))
            .unwrap();
        assert_eq!(tuning.outcome, TuningOutcome::Found, "{}", tuning.message);
    }
}
