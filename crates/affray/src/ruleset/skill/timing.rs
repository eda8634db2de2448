//! How much of a turn a skill takes, and how it is charged.

use crate::limits;
use crate::pack::{self, At, Limit};
use crate::ruleset::check::{ANY_PRIORITY, ANY_STAT, Checker};
use crate::ruleset::{Rules, SkillId};

/// Time is kept in billionths of a turn, so that six sixths, however they are written, still fit in one.
pub(crate) const WHOLE_TURN: i64 = 1_000_000_000;
/// A cost that is over the time left by this much still fits.
pub(crate) const TOLERANCE: i64 = WHOLE_TURN / 1_000_000;
pub(crate) const MOST_CHARGE: i64 = WHOLE_TURN * limits::SKILLS_PER_TURN as i64;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Timing {
    pub fraction: i64,
    pub uses_per_turn: u16,
    /// Whether that limit was stated. The usual one of 1 is counted afresh in an extra action.
    pub has_own_limit: bool,
    pub ends_turn: bool,
    pub delay: i32,
    pub priority: Option<i32>,
    pub is_any_time: bool,
    pub enabled: bool,
    pub starting_charge: i64,
    pub partial_charge: bool,
    pub keep_surplus: bool,
    /// The skill that a charge-only one feeds.
    pub charges: Option<SkillId>,
}

/// What becomes of a skill, given the time left in a turn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Fit {
    /// It is used, and takes this long.
    Use(i64),
    /// It takes this long, and gains as much charge.
    Charge(i64),
    TooLong,
}

impl Timing {
    /// Whether it takes exactly the turn, and has nothing to do with charge or delay.
    pub fn is_whole_turn(&self) -> bool {
        (self.fraction, self.delay, self.starting_charge) == (WHOLE_TURN, 0, 0)
            && !self.partial_charge
            && self.charges.is_none()
    }

    #[inline]
    pub fn fit(&self, charge: i64, time: i64) -> Fit {
        let cost = (self.fraction - charge).max(0);
        if self.charges.is_none() && cost <= time + TOLERANCE {
            Fit::Use(cost.min(time))
        } else if time <= TOLERANCE {
            Fit::TooLong
        } else if self.charges.is_some() {
            Fit::Charge(time.min(self.fraction))
        } else if self.fraction > WHOLE_TURN || self.partial_charge {
            Fit::Charge(time)
        } else {
            Fit::TooLong
        }
    }

    pub fn charge_after_use(&self, charge: i64) -> i64 {
        if self.keep_surplus {
            (charge - self.fraction).max(0)
        } else {
            0
        }
    }
}

pub(crate) fn in_turns(time: i64) -> f64 {
    time as f64 / WHOLE_TURN as f64
}

pub(crate) fn compile(
    id: SkillId,
    written: &pack::Skill,
    at: At,
    rules: &Rules,
    checker: &mut Checker,
) -> Timing {
    let mut time = |key, turns| {
        let turns = checker.decimal(at.key(key), turns, 0.0..=limits::SKILLS_PER_TURN as f64);
        (turns * WHOLE_TURN as f64).round() as i64
    };
    let is_any_time = written.any_time.unwrap_or_default();
    let fraction = time(
        "turn_fraction",
        written
            .turn_fraction
            .unwrap_or(if is_any_time { 0.0 } else { 1.0 }),
    );
    let starting_charge = time("charge", written.charge.unwrap_or(0.0));
    let ends_turn = written.ends_turn.unwrap_or_default();
    if fraction <= TOLERANCE && written.uses_per_turn == Some(Limit::Unlimited) && !ends_turn {
        checker.error(at.key("uses_per_turn"), || {
            "a skill that takes no time needs a limit, or its turn would never end".into()
        });
    }
    checker.needs(
        at.key("any_time"),
        is_any_time,
        fraction == 0 && written.charge_only != Some(true),
        "a skill that takes no time",
    );
    let is_charge_only = written.charge_only.unwrap_or_default();
    checker.needs(
        at.key("charges"),
        written.charges.is_some(),
        is_charge_only,
        "`charge_only = true`",
    );
    let fed = (written.charges.as_ref())
        .and_then(|fed| checker.find(at.key("charges"), "skill", fed, &rules.skills));
    Timing {
        fraction,
        uses_per_turn: checker.limit(
            at.key("uses_per_turn"),
            written.uses_per_turn,
            limits::SKILLS_PER_TURN,
        ) as u16,
        has_own_limit: written.uses_per_turn.is_some(),
        ends_turn,
        delay: checker.number(at.key("delay"), written.delay, ANY_STAT),
        priority: (written.priority)
            .map(|own| checker.within(at.key("priority"), own, ANY_PRIORITY)),
        is_any_time,
        enabled: written.enabled.unwrap_or(true),
        starting_charge,
        partial_charge: written.partial_charge.unwrap_or_default(),
        keep_surplus: written.keep_surplus.unwrap_or_default(),
        charges: is_charge_only.then_some(fed.unwrap_or(id)),
    }
}
