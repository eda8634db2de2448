//! The numbers of a hit, checked: its typed parts, their rolls, and its push.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::hit_formulas::{PartFormulas, WrittenDamage};
use crate::limits;
use crate::pack::{self, At, Percent, Roll};
use crate::ruleset::check::{ANY_STAT, Checker};
use crate::ruleset::encounter::settings::Arithmetic;
use crate::ruleset::space::geometry::Band;
use crate::ruleset::stats::StatId;
use crate::ruleset::{DamageTypeId, Rules};

#[derive(Clone)]
pub(crate) struct Damage {
    /// Nearly every hit has one part, which is kept inline.
    pub main: Part,
    pub further: Box<[Part]>,
    pub variance: u32,
    pub recoil: Option<Band>,
    /// What its parts' formulas are made from, where they have any.
    pub written: Option<Arc<WrittenDamage>>,
    /// In percent.
    pub drain: i32,
    /// The pack's, copied so that a hit need not look it up.
    pub arithmetic: Arithmetic,
    /// Whether it gives its own `damage` or `parts`, and so ignores its user's.
    has_own_rolls: bool,
}

#[derive(Clone)]
pub(crate) struct Part {
    pub kind: DamageTypeId,
    // The type's stats, copied so that a hit need not look the type up.
    pub attack: StatId,
    pub defense: StatId,
    pub resistance: StatId,
    /// With the least of its roll.
    pub power: i32,
    /// How much the roll can add to that.
    pub spread: u32,
    pub crit_chance: i32,
    pub crit_multiplier: i32,
    pub formulas: Option<Arc<PartFormulas>>,
}

/// The `damage`, `parts` and `recoil` keys of an effect or an actor.
#[derive(Default)]
pub(crate) struct Rolls {
    parts: Vec<PartKeys>,
    recoil: Option<Band>,
}

#[derive(Default)]
struct PartKeys {
    kind: Option<DamageTypeId>,
    power: Option<i32>,
    roll: (i32, u32),
    crit_chance: Option<i32>,
    crit_multiplier: Option<i32>,
}

impl Part {
    pub fn of_type(kind: DamageTypeId, rules: &Rules) -> Self {
        let stats = &rules.damage_types[kind];
        Self {
            kind,
            attack: stats.attack,
            defense: stats.defense,
            resistance: stats.resistance,
            power: 0,
            spread: 0,
            crit_chance: 0,
            crit_multiplier: 200,
            formulas: None,
        }
    }
}

impl Damage {
    pub fn new(main: Part, variance: u32, rules: &Rules) -> Self {
        Self {
            main,
            further: Box::default(),
            variance,
            recoil: None,
            written: None,
            drain: 0,
            arithmetic: rules.settings.arithmetic,
            has_own_rolls: false,
        }
    }

    pub fn parts(&self) -> impl Iterator<Item = &Part> {
        std::iter::once(&self.main).chain(&self.further)
    }

    /// Takes from `rolls` whatever this hit does not have yet.
    pub fn fill(&mut self, rolls: &Rolls, rules: &Rules) {
        self.recoil = self.recoil.or(rolls.recoil);
        let has_amount = self
            .written
            .as_ref()
            .is_some_and(|own| own.amount.is_some());
        if !(self.has_own_rolls || has_amount || rolls.parts.is_empty()) {
            self.take_parts(rolls, rules);
        }
        if let Some(written) = &self.written {
            for (index, part) in std::iter::once(&mut self.main)
                .chain(&mut self.further)
                .enumerate()
            {
                part.formulas = Some(written.formulas(part, index == 0, rules).into());
            }
        }
    }

    fn take_parts(&mut self, rolls: &Rolls, rules: &Rules) {
        let usual = self.main.clone();
        let mut parts = rolls.parts.iter().enumerate().map(|(index, keys)| Part {
            power: (keys
                .power
                .unwrap_or(if index == 0 { usual.power } else { 0 })
                + keys.roll.0)
                .clamp(-limits::STAT, limits::STAT),
            spread: keys.roll.1,
            crit_chance: keys.crit_chance.unwrap_or(usual.crit_chance),
            crit_multiplier: keys.crit_multiplier.unwrap_or(usual.crit_multiplier),
            ..Part::of_type(keys.kind.unwrap_or(usual.kind), rules)
        });
        self.main = parts.next().unwrap_or(usual.clone());
        self.further = parts.collect();
        self.has_own_rolls = true;
    }

    /// Whether it is one part, from the engine's own stats and a power, by the usual rounding.
    pub fn is_flat(&self) -> bool {
        let Part {
            attack, defense, ..
        } = self.main;
        attack.is_built_in()
            && defense.is_built_in()
            && self.further.is_empty()
            && self.written.is_none()
            && !(self.arithmetic.crit_before_defense || self.arithmetic.rounds_down)
    }
}

impl Rolls {
    pub fn is_empty(&self) -> bool {
        self.parts.is_empty() && self.recoil.is_none()
    }

    pub(crate) fn compile(
        damage: Option<&Roll>,
        parts: &[pack::DamagePart],
        recoil: Option<&Roll>,
        at: At,
        rules: &Rules,
        checker: &mut Checker,
    ) -> Self {
        if damage.is_some() && !parts.is_empty() {
            checker.error(at.key("damage"), || {
                "give `damage` or `parts`, not both".into()
            });
        }
        let at_parts = at.key("parts");
        let listed = checker.list(at_parts, parts.iter().enumerate());
        let mut parts: Vec<_> = listed
            .map(|(index, part)| part_keys(part, at_parts.index(index), rules, checker))
            .collect();
        if let Some(damage) = damage {
            parts.push(PartKeys {
                roll: roll(damage, ANY_STAT, at.key("damage"), checker),
                ..PartKeys::default()
            });
        }
        let recoil = recoil.map(|roll| {
            checker.band(
                at.key("recoil"),
                roll.min,
                roll.max.or(roll.min).or(Some(0.0)),
            )
        });
        Self { parts, recoil }
    }
}

fn part_keys(written: &pack::DamagePart, at: At, rules: &Rules, checker: &mut Checker) -> PartKeys {
    let crits_alone = rules.settings.arithmetic.crit_before_defense;
    let of_criticals = [
        ("crit_chance", written.crit_chance.is_some()),
        ("crit_multiplier", written.crit_multiplier.is_some()),
    ];
    checker.all_need(
        at,
        &of_criticals,
        crits_alone,
        "`rules.crit_before_defense = true`",
    );
    let own = |percent: Option<Percent>| percent.filter(|_| crits_alone);
    PartKeys {
        kind: (written.damage_type.as_ref()).and_then(|id| {
            checker.find(
                at.key("damage_type"),
                "damage type",
                id,
                &rules.damage_types,
            )
        }),
        power: written
            .power
            .map(|power| checker.within(at.key("power"), power, ANY_STAT)),
        roll: (written.damage.as_ref())
            .map_or((0, 0), |own| roll(own, ANY_STAT, at.key("damage"), checker)),
        crit_chance: checker.percent(at.key("crit_chance"), own(written.crit_chance)),
        crit_multiplier: own(written.crit_multiplier)
            .map(|percent| checker.multiplier(at.key("crit_multiplier"), percent)),
    }
}

/// The least, and how much more it can be.
pub(crate) fn roll(
    written: &Roll,
    range: RangeInclusive<i32>,
    at: At,
    checker: &mut Checker,
) -> (i32, u32) {
    checker.needs(
        at,
        written.formula.is_some(),
        false,
        "`hits` alone; here write a number or [min, max], or throw dice in `power`",
    );
    let min = written.min.unwrap_or(0.0);
    let [min, max] = [min, written.max.unwrap_or(min)].map(|bound| {
        if bound.fract() != 0.0 {
            checker.error(at, || {
                format!("this is rolled in whole numbers, and {bound} is not one")
            });
        }
        checker.within(at, bound as i64, range.clone())
    });
    checker.ordered(at, min, max);
    (min, max.abs_diff(min))
}

impl Rules {
    /// A bare part of the built-in `physical` type.
    pub fn physical(&self) -> Part {
        Part::of_type(self.physical, self)
    }
}
