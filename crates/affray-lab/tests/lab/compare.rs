//! Two versions on the same seeds.

use affray_lab::{Lab, Scenario};

use crate::support::*;

#[test]
fn each_side_is_its_own_simulation_and_pairing_narrows_the_interval() {
    let (lab, before) = (Lab::new().battles(4_000).seed(3), fight(SHOOTOUT));
    let after = before.with(["skills.sling.accuracy=32"]).unwrap();
    let [alone_before, alone_after] =
        [&before, &after].map(|version| lab.simulate(version).unwrap());
    let comparison = lab.compare(&before, &after).unwrap();

    let (hares, rounds) = (&comparison.rows[0], &comparison.rows[3]);
    assert_eq!(
        (hares.before, hares.after),
        (alone_before.teams[0].rate, alone_after.teams[0].rate)
    );
    assert_eq!(
        (rounds.before, rounds.after),
        (
            alone_before.length.rounds.mean,
            alone_after.length.rounds.mean
        )
    );
    assert!(hares.is_significant);
    assert!(
        hares.high - hares.low < (alone_before.teams[0].high - alone_before.teams[0].low) / 2.0
    );

    let winner = |version: &Scenario| {
        version.setups()[0]
            .start(comparison.changed_seed.unwrap(), &mut ())
            .play_out(&mut ())
            .winner
    };
    assert_ne!(winner(&before), winner(&after));
    assert_eq!(comparison, lab.threads(5).compare(&before, &after).unwrap());
}

#[test]
fn an_edit_that_changes_nothing_shows_no_difference() {
    let before = fight(SHOOTOUT);
    let comparison = Lab::new()
        .battles(200)
        .compare(&before, &before.with(["skills.sling.power=9"]).unwrap())
        .unwrap();
    assert_eq!((comparison.changed, comparison.changed_seed), (0, None));
    assert!(
        comparison
            .rows
            .iter()
            .all(|row| row.difference == 0.0 && !row.is_significant)
    );
}

#[test]
fn teams_are_matched_by_id_and_not_by_position() {
    let before = fight(SHOOTOUT);
    let swapped = r#"encounters.fight.teams=[{ id = "foxes", members = ["fox"] }, { id = "hares", members = ["hare"] }]"#;
    assert_eq!(
        Lab::new()
            .battles(200)
            .compare(&before, &before.with([swapped]).unwrap())
            .unwrap()
            .changed,
        0
    );
}
