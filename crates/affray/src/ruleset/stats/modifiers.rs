//! From a base to an effective stat: flat, added percent, multiplied percent, override, bounds.

use std::sync::Arc;

use super::StatId;
use crate::limits;
use crate::pack::{self, At, Map, Percent};
use crate::ruleset::actor::extras::Extras;
use crate::ruleset::check::{ANY_STAT, Checker};
use crate::ruleset::formula::{Expr, Fact, Formula, Ratio, Scope, Term, Who};
use crate::ruleset::space::geometry::divide;
use crate::ruleset::traits::Traits;
use crate::ruleset::{Bearer, Rules};

/// Percents are kept in millionths of the whole, since a formula may give a third.
const WHOLE: i64 = 1_000_000;

#[derive(Clone, Copy)]
pub(crate) struct Modifier {
    pub stat: StatId,
    pub flat: i32,
    added: i64,
    factor: i64,
    set: Option<i32>,
    at_most: i32,
    /// What it is written on, so that it can be switched off with that.
    pub bearer: Bearer,
}

/// One that has a formula. It counts once, whatever the stacks of its status.
pub(crate) struct LiveModifier {
    pub stat: StatId,
    bearer: Bearer,
    at_most: i32,
    when: Option<Formula>,
    /// `flat`, `add_percent`, `multiply_percent` and `set`.
    parts: [Option<Formula>; 4],
    /// Whether those are plain numbers, which count for each stack as those of any other modifier do.
    pub scales: bool,
    /// Whether it reads no more than its actor's level, which no battle changes.
    pub is_by_level: bool,
}

impl LiveModifier {
    /// What it comes to, where `value` works out a formula.
    pub fn resolve(&self, mut value: impl FnMut(&Formula) -> Ratio) -> Option<Modifier> {
        if self
            .when
            .as_ref()
            .is_some_and(|when| !value(when).is_true())
        {
            return None;
        }
        let parts = self
            .parts
            .each_ref()
            .map(|part| part.as_ref().map(&mut value));
        Some(Modifier {
            bearer: self.bearer,
            at_most: self.at_most,
            ..Modifier::new(self.stat, parts)
        })
    }
}

/// How much of a modifier there is.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Potency {
    /// Scales what is added.
    pub strength: i32,
    /// Scales what is added, and repeats what multiplies.
    pub stacks: u16,
}

impl Potency {
    pub const ONE: Self = Self {
        strength: 1,
        stacks: 1,
    };

    pub fn total(self) -> i64 {
        i64::from(self.strength) * i64::from(self.stacks)
    }
}

impl Default for Potency {
    fn default() -> Self {
        Self::ONE
    }
}

impl Modifier {
    fn new(stat: StatId, [flat, added, factor, set]: [Option<Ratio>; 4]) -> Self {
        let whole = |value: Ratio| {
            value
                .round()
                .clamp((-limits::STAT).into(), limits::STAT.into()) as i32
        };
        let most = i64::from(limits::MULTIPLIER) * WHOLE / 100;
        let millionths = |percent: Ratio| {
            (percent * Ratio::from(WHOLE / 100))
                .round()
                .clamp(-most, most)
        };
        Self {
            stat,
            flat: flat.map_or(0, whole),
            added: added.map_or(0, millionths),
            factor: factor.map_or(WHOLE, millionths).max(0),
            set: set.map(whole),
            at_most: i32::MAX,
            bearer: Bearer::Actor,
        }
    }

    pub fn adding(stat: StatId, flat: i32) -> Self {
        Self::new(stat, [Some(flat.into()), None, None, None])
    }

    pub fn multiplying(stat: StatId, percent: i32) -> Self {
        Self::new(stat, [None, None, Some(percent.into()), None])
    }

    pub fn is_flat(&self) -> bool {
        (self.added, self.factor, self.set, self.at_most) == (0, WHOLE, None, i32::MAX)
    }

    pub fn extras(&self) -> Extras {
        Extras::SCALED_STATS.when(!self.is_flat())
    }
}

/// The modifiers of one stat, taken together. Nothing here depends on the order in which they come.
#[derive(Default)]
pub(crate) struct Tally {
    flat: i128,
    added: i128,
    set: Option<i32>,
    at_most: Option<i32>,
    /// The factors up to this one have been multiplied by already.
    done: i64,
    /// The smallest of the others, how many times it counts, and whether there is another after it.
    next: Option<(i64, u32, bool)>,
}

impl Tally {
    #[inline(always)]
    pub fn add(&mut self, modifier: &Modifier, potency: Potency) {
        self.flat += i128::from(modifier.flat) * i128::from(potency.total());
        if modifier.is_flat() {
            return;
        }
        self.added += i128::from(modifier.added) * i128::from(potency.total());
        self.set = self.set.into_iter().chain(modifier.set).min();
        self.at_most = Some(
            self.at_most
                .map_or(modifier.at_most, |most| most.min(modifier.at_most)),
        );
        let (own, stacks) = (modifier.factor, u32::from(potency.stacks));
        if own >= self.done && own != WHOLE {
            self.next = Some(match self.next {
                None => (own, stacks, false),
                Some((factor, times, has_more)) if factor == own => (own, times + stacks, has_more),
                Some((factor, times, _)) if factor < own => (factor, times, true),
                Some(_) => (own, stacks, true),
            });
        }
    }
}

/// The value before its bounds. `gather` adds each of the stat's modifiers to a tally.
#[inline(always)]
pub(crate) fn modified(base: i64, gather: impl Fn(&mut Tally)) -> i64 {
    // Fine enough that rounding each product cannot show in the whole number at the end.
    const FINE: i128 = 1_000_000_000_000;
    const LARGEST: i128 = 1_000_000_000_000_000;
    let (whole, mut tally) = (i128::from(WHOLE), Tally::default());
    gather(&mut tally);
    let flat = (tally.flat + i128::from(base)).clamp(-LARGEST, LARGEST);
    let most = tally.at_most.map_or(i64::MAX, i64::from);
    if let Some(value) = tally.set {
        return most.min(value.into());
    }
    if tally.added == 0 && tally.next.is_none() {
        return most.min(flat as i64);
    }
    let scaled = flat * (whole + tally.added).clamp(0, LARGEST * whole / 100);
    let scaled = scaled.clamp(-LARGEST * whole, LARGEST * whole);
    let mut fine = match tally.next {
        None => return most.min(divide(scaled, whole)),
        Some(_) => scaled * (FINE / whole),
    };
    // Smallest first, which makes the order of arrival irrelevant to the last bit.
    while let Some((factor, times, has_more)) = tally.next {
        for _ in 0..times {
            fine = (fine * i128::from(factor) / whole).clamp(-LARGEST * FINE, LARGEST * FINE);
        }
        tally = Tally {
            done: factor + 1,
            ..Tally::default()
        };
        if has_more {
            gather(&mut tally);
        }
    }
    most.min(divide(fine, FINE))
}

pub(crate) fn compile_into(
    traits: &mut Traits,
    bearer: Bearer,
    written: &Map<pack::Modifier>,
    at: At,
    rules: &Rules,
    checker: &mut Checker,
) {
    for (name, written) in checker.list(at, written.iter()) {
        let (at, scope, most) = (at.key(name), Scope::Standing, limits::MULTIPLIER);
        let mut whole = |key, own: &Option<pack::Number>| {
            Some(checker.whole(&own.as_ref()?.0, scope, ANY_STAT, at.key(key), rules))
        };
        let (flat, set) = (whole("flat", &written.flat), whole("set", &written.set));
        let added = (written.add_percent.as_ref())
            .map(|own| checker.rate(&own.0, scope, -most..=most, at.key("add_percent"), rules));
        let factor = written
            .multiply_percent
            .as_ref()
            .map(|own| match own.as_whole() {
                Some(plain) => checker
                    .multiplier(at.key("multiply_percent"), Percent(plain))
                    .into(),
                None => checker.rate(&own.0, scope, 0..=most, at.key("multiply_percent"), rules),
            });
        let when = (written.when.as_ref())
            .map(|own| Expr::compile(own, scope, at.key("when"), rules, checker));
        let at_most = written.at_most.map_or(i32::MAX, |most| {
            checker.within(at.key("at_most"), most, ANY_STAT)
        });
        let (parts, Some(stat)) = ([flat, added, factor, set], rules.stats.find(name)) else {
            continue;
        };
        let numbers = parts.each_ref().map(|part| match part {
            Some(Expr::Number(number)) => Some(*number),
            _ => None,
        });
        let scales = numbers.iter().flatten().count() == parts.iter().flatten().count();
        if scales && when.is_none() {
            traits.modifiers.push(Modifier {
                bearer,
                at_most,
                ..Modifier::new(stat, numbers)
            });
            continue;
        }
        let formulas = || parts.iter().flatten().chain(&when);
        formulas().for_each(|expr| traits.keep_up_with(expr));
        let is_beyond_level =
            |term: &Term| !matches!(term, Term::Of(Who::User, Fact::RestingStat(StatId::LEVEL)));
        traits.live.push(Arc::new(LiveModifier {
            is_by_level: formulas()
                .all(|expr| !expr.has_aggregate() && !expr.reads(is_beyond_level)),
            stat,
            bearer,
            at_most,
            when: when.clone().map(Formula::new),
            parts: parts.map(|part| part.map(Formula::new)),
            scales,
        }));
    }
}
