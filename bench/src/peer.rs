//! The duel on Affray and on the `weasel` crate.

use affray::Setup;

use crate::measure::{self, Report, Result, Target, compare, simulate};
use crate::weasel_duel;

const BATTLES: u64 = 5_000;

pub fn against_weasel(report: &mut Report) -> Result<()> {
    let setup = measure::setup("duel")?;
    let weasel = || weasel_duel::play(0..BATTLES).turns;
    if weasel() != simulate(&setup, 0..BATTLES) {
        return Err("weasel played different battles".into());
    }
    let silent = compare(weasel, || simulate(&setup, 0..BATTLES)).ratio;
    report.row(
        "duel: weasel's time over a simulation's",
        silent,
        "times",
        Target::None,
    );
    let logged = compare(weasel, || with_events(&setup)).ratio;
    report.row(
        "duel: weasel's time, both keeping their events",
        logged,
        "times",
        Target::None,
    );
    Ok(())
}

/// Weasel builds each battle afresh and always keeps its history, so this does the same.
fn with_events(setup: &Setup) -> usize {
    let lengths = (0..BATTLES).map(|seed| {
        let mut events = Vec::new();
        setup.start(seed, &mut events).play_out(&mut events);
        std::hint::black_box(&events).len()
    });
    lengths.sum()
}
