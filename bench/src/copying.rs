//! What it costs to keep a battle of four against four: as a clone, as a save, and as a hash.

use std::hint::black_box;

use affray::{Battle, Save};

use crate::measure::{self, Report, Result, Target, median_seconds};

/// About half of such a battle.
const TURNS: usize = 30;

pub fn mid_fight(report: &mut Report) -> Result<()> {
    let mut battle = measure::setup("party")?.start(0, &mut ());
    (0..TURNS).for_each(|_| battle.step_turn(&mut ()));
    if battle.outcome().is_some() {
        return Err("the battle ended before it could be cloned".into());
    }
    let text = battle.save().to_json();
    let load = || Battle::load(battle.ruleset(), &Save::from_json(&text)?);
    if load()?.state_hash() != battle.state_hash() {
        return Err("the battle did not survive its save".into());
    }

    let cloning = seconds_each(200_000, || black_box(&battle).clone());
    report.row(
        "party in mid-fight: clone and drop",
        cloning * 1e9,
        "ns",
        Target::AtMost(500.0),
    );
    let mut copy = battle.clone();
    let reusing = seconds_each(200_000, || black_box(&mut copy).clone_from(&battle));
    report.row(
        "party in mid-fight: clone_from",
        reusing * 1e9,
        "ns",
        Target::None,
    );
    for (label, seconds) in [
        (
            format!("save to JSON ({} bytes)", text.len()),
            seconds_each(500, || battle.save().to_json()),
        ),
        ("load from JSON".into(), seconds_each(500, load)),
        (
            "state hash".into(),
            seconds_each(500, || battle.state_hash()),
        ),
    ] {
        report.row(
            &format!("party in mid-fight: {label}"),
            seconds * 1e6,
            "µs",
            Target::None,
        );
    }
    Ok(())
}

fn seconds_each<T>(times: u32, mut work: impl FnMut() -> T) -> f64 {
    median_seconds(|| (0..times).for_each(|_| drop(black_box(work())))) / f64::from(times)
}
