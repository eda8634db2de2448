//! From a base to an effective stat: flat, added percent, multiplied percent, override, bounds.

use super::StatId;
use crate::limits;
use crate::pack::{self, At, Map, Percent};
use crate::ruleset::Rules;
use crate::ruleset::actor::extras::Extras;
use crate::ruleset::check::{ANY_STAT, Checker};
use crate::ruleset::space::geometry::divide;

#[derive(Clone, Copy)]
pub(crate) struct Modifier {
    pub stat: StatId,
    pub flat: i32,
    add_percent: i32,
    multiply_percent: i32,
    set: Option<i32>,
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
    pub fn multiplying(stat: StatId, percent: i32) -> Self {
        Self {
            stat,
            flat: 0,
            add_percent: 0,
            multiply_percent: percent,
            set: None,
        }
    }

    pub fn is_flat(&self) -> bool {
        (self.add_percent, self.multiply_percent, self.set) == (0, 100, None)
    }

    pub fn extras(&self) -> Extras {
        Extras::SCALED_STATS.when(!self.is_flat())
    }
}

/// The value before its bounds. Nothing here depends on the order of `modifiers`.
pub(crate) fn modified<'a>(
    base: i64,
    modifiers: impl Iterator<Item = (&'a Modifier, Potency)> + Clone,
) -> i64 {
    // Fine enough that rounding each product cannot show in the whole number at the end.
    const FINE: i128 = 1_000_000_000_000;
    const LARGEST: i128 = 1_000_000_000_000_000;
    let (mut flat, mut percent, mut is_multiplied) = (i128::from(base), 100, false);
    let mut set = None;
    for (modifier, potency) in modifiers.clone() {
        flat += i128::from(modifier.flat) * i128::from(potency.total());
        percent += i128::from(modifier.add_percent) * i128::from(potency.total());
        is_multiplied |= modifier.multiply_percent != 100;
        set = set.into_iter().chain(modifier.set).min();
    }
    if let Some(value) = set {
        return value.into();
    }
    let (flat, percent) = (flat.clamp(-LARGEST, LARGEST), percent.clamp(0, LARGEST));
    if !is_multiplied {
        return divide((flat * percent).clamp(-LARGEST * 100, LARGEST * 100), 100);
    }
    let bounded = |fine: i128| fine.clamp(-LARGEST * FINE, LARGEST * FINE);
    let mut fine = bounded((flat * percent).saturating_mul(FINE / 100));
    // Smallest first, which makes the order of arrival irrelevant to the last bit.
    let factors = modifiers
        .map(|(modifier, potency)| (modifier.multiply_percent, potency.stacks))
        .filter(|&(factor, _)| factor != 100);
    let mut done = -1;
    while let Some(factor) = factors
        .clone()
        .map(|(factor, _)| factor)
        .filter(|&factor| factor > done)
        .min()
    {
        for _ in factors
            .clone()
            .filter(|own| own.0 == factor)
            .flat_map(|(_, stacks)| 0..stacks)
        {
            fine = bounded(fine * i128::from(factor) / 100);
        }
        done = factor;
    }
    divide(fine, FINE)
}

pub(crate) fn compile(
    written: &Map<pack::Modifier>,
    at: At,
    rules: &Rules,
    checker: &mut Checker,
) -> Box<[Modifier]> {
    let listed = checker.list(at, written.iter());
    let compile = |(name, written): (&String, &pack::Modifier)| {
        let at = at.key(name);
        let add_percent = written.add_percent.map(|Percent(percent)| percent);
        Some(Modifier {
            flat: checker.number(at.key("flat"), written.flat, ANY_STAT),
            add_percent: checker.number(
                at.key("add_percent"),
                add_percent,
                -limits::MULTIPLIER..=limits::MULTIPLIER,
            ),
            multiply_percent: (written.multiply_percent).map_or(100, |percent| {
                checker.multiplier(at.key("multiply_percent"), percent)
            }),
            set: written
                .set
                .map(|value| checker.within(at.key("set"), value, ANY_STAT)),
            stat: rules.stats.find(name)?,
        })
    };
    listed.filter_map(compile).collect()
}
