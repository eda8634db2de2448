//! A 95% interval holds the true odds about 95% of the time. Over 1,000 trials, luck moves that by up to 2 points.

use affray_lab::Lab;

use crate::support::*;

fn coverage(trials: u64, covers: impl Fn(Lab) -> bool) -> f64 {
    let covered = (0..trials).filter(|trial| covers(Lab::new().threads(1).seed(trial * 1_000)));
    covered.count() as f64 / trials as f64
}

#[test]
fn a_win_rates_interval_covers_the_exact_odds() {
    // Even odds, and long ones.
    for accuracy in [30, 4] {
        let (shootout, exact) = (
            fight(SHOOTOUT)
                .with([format!("skills.sling.accuracy={accuracy}")])
                .unwrap(),
            odds(accuracy.into()),
        );
        let covered = coverage(1_000, |lab| {
            let hares = &lab.battles(120).simulate(&shootout).unwrap().teams[0];
            (hares.low..=hares.high).contains(&exact)
        });
        assert_near(covered, 0.95, 0.02);
    }
}

#[test]
fn stopping_at_a_precision_keeps_the_coverage() {
    let shootout = fight(SHOOTOUT);
    let covered = coverage(1_000, |lab| {
        let hares = &lab.precision(0.08).simulate(&shootout).unwrap().teams[0];
        (hares.low..=hares.high).contains(&odds(30.0))
    });
    assert_near(covered, 0.95, 0.02);
}

#[test]
fn a_differences_interval_covers_the_exact_difference() {
    let before = fight(SHOOTOUT);
    let after = before.with(["skills.sling.accuracy=50"]).unwrap();
    let covered = coverage(1_000, |lab| {
        let hares = &lab.battles(120).compare(&before, &after).unwrap().rows[0];
        (hares.low..=hares.high).contains(&(odds(50.0) - odds(30.0)))
    });
    assert_near(covered, 0.95, 0.02);
}
