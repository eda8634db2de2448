//! Statuses, checked.

use super::check::{ANY_STAT, Checker, SOME_TURNS};
use super::features::Features;
use super::stats::{StatId, StatNames};
use crate::pack::path::At;
use crate::pack::{self, Duration, Stacking};

/// The remaining turns of a status that lasts to the end of the battle.
pub(crate) const WHOLE_BATTLE: u32 = u32::MAX;

pub(crate) struct Status {
    pub duration: u32,
    pub tick_hp: i32,
    pub prevents_action: bool,
    pub stacking: Stacking,
    pub modifiers: Box<[Modifier]>,
    pub features: Features,
}

#[derive(Clone, Copy)]
pub(crate) struct Modifier {
    pub stat: StatId,
    pub flat: i32,
}

pub(super) fn compile(
    written: &pack::Status,
    at: At,
    stats: &mut StatNames,
    checker: &mut Checker,
) -> Status {
    let duration = checker.required(at.key("duration"), written.duration);
    let at_modifiers = at.key("modifiers");
    let modifiers = checker.list(at_modifiers, written.modifiers.iter());
    let modifiers = modifiers.map(|(stat, &flat)| Modifier {
        stat: stats.changed(at_modifiers.key(stat), stat, checker),
        flat: checker.within(at_modifiers.key(stat), flat, ANY_STAT),
    });
    let modifiers: Box<[Modifier]> = modifiers.collect();
    Status {
        features: modifiers
            .iter()
            .map(|modifier| modifier.stat.features())
            .collect(),
        modifiers,
        duration: duration.map_or(1, |duration| turns(duration, at.key("duration"), checker)),
        tick_hp: checker.number(at.key("tick_hp"), written.tick_hp, ANY_STAT),
        prevents_action: written.prevents_action.unwrap_or_default(),
        stacking: written.stacking.unwrap_or_default(),
    }
}

pub(super) fn turns(duration: Duration, at: At, checker: &mut Checker) -> u32 {
    match duration {
        Duration::Turns(turns) => checker.within(at, turns, SOME_TURNS) as u32,
        Duration::Battle => WHOLE_BATTLE,
    }
}
