//! The arithmetic of damage and healing. It reads the battle, draws dice and changes nothing.
//!
//! A hit is worked out exactly and rounded once. In the core rules only percents make fractions; with
//! [`Features::DAMAGE`] the same steps run in finer units.

use crate::battle::dice::Luck;
use crate::battle::state::{ActorId, Fighter};
use crate::battle::view::{Found, View};
use crate::limits;
use crate::ruleset::Handle;
use crate::ruleset::actor::UNRESISTED;
use crate::ruleset::encounter::settings::Arithmetic;
use crate::ruleset::features::Features;
use crate::ruleset::formula::Formula;
use crate::ruleset::skill::Skill;
use crate::ruleset::skill::damage::{Damage, Part};
use crate::ruleset::skill::effect::Heal;
use crate::ruleset::space::geometry::UNLIMITED;
use crate::ruleset::stats::StatId;

/// Millionths in one point of damage.
const FINE: u64 = 1_000_000;
/// What a target takes of a hit when nothing resists it.
const WHOLE_SHARE: u64 = 10_000;
/// The same in finer units, which hold the target's `resistances` too.
const FINE_SHARE: u64 = WHOLE_SHARE * UNRESISTED as u64;

#[derive(Clone, Copy)]
pub(crate) struct Hit {
    pub amount: i64,
    pub critical: bool,
    /// The millionths that rounding down dropped, which knockback still counts.
    dropped: u64,
}

impl Hit {
    pub fn exactly(amount: i64) -> Self {
        Self {
            amount: amount.clamp(0, limits::AMOUNT),
            critical: false,
            dropped: 0,
        }
    }

    pub fn change_to(&mut self, amount: i64) {
        if amount != self.amount {
            *self = Self {
                critical: self.critical,
                ..Self::exactly(amount)
            };
        }
    }
}

/// `exact / scale`, rounded down or else to nearest with halves up, and at most the largest amount.
#[inline(always)]
fn rounded(exact: u128, scale: u64, down: bool) -> u64 {
    let half = if down { 0 } else { scale / 2 };
    // Half the bits are far quicker to divide, and nearly always enough.
    match u64::try_from(exact)
        .ok()
        .and_then(|narrow| narrow.checked_add(half))
    {
        Some(narrow) if narrow / scale <= limits::AMOUNT as u64 => narrow / scale,
        _ => rounded_wide(exact.saturating_add(half.into()), scale),
    }
}

#[cold]
fn rounded_wide(exact: u128, scale: u64) -> u64 {
    (exact / u128::from(scale)).min(limits::AMOUNT as u128) as u64
}

#[inline(always)]
fn percent_of(amount: u64, percent: u32, down: bool) -> u64 {
    // The product of two such numbers fits in 32 bits, which are quicker to divide.
    if amount | u64::from(percent) < 1 << 16 {
        return ((amount as u32 * percent + if down { 0 } else { 50 }) / 100).into();
    }
    std::hint::cold_path();
    rounded(u128::from(amount) * u128::from(percent), 100, down)
}

#[inline(always)]
fn varied(amount: u64, variance: u32, down: bool, luck: &mut impl Luck) -> u64 {
    if variance == 0 {
        return amount;
    }
    percent_of(amount, 100 - variance + luck.roll(2 * variance + 1), down)
}

impl View<'_> {
    #[inline(always)]
    pub(crate) fn roll_damage(
        self,
        user: ActorId,
        skill: &Skill,
        damage: &Damage,
        target: ActorId,
        luck: &mut impl Luck,
    ) -> Hit {
        let (user, target) = (self.found(user), self.found(target));
        let is_fine = self.features.has(Features::DAMAGE);
        let rules = if is_fine {
            self.definition.rules().settings.arithmetic
        } else {
            Arithmetic::CORE
        };
        let mut critical = false;
        let mut exact = self.roll_part(
            user,
            skill,
            (&damage.main, damage.formula.as_deref()),
            target,
            &mut critical,
            luck,
        );
        for part in damage.further.iter().filter(|_| is_fine) {
            if let Some(more) =
                self.roll_part(user, skill, (part, None), target, &mut critical, luck)
            {
                exact = Some(exact.unwrap_or(0).saturating_add(more));
            }
        }
        let Some(exact) = exact else {
            return Hit::exactly(0);
        };
        let whole = if is_fine {
            rounded(exact, FINE * FINE_SHARE, rules.rounds_down)
        } else if target.1.may_resist {
            rounded(exact, WHOLE_SHARE, false)
        } else {
            exact as u64
        };
        let mut amount = whole.max(rules.min_damage);
        if !rules.crit_before_defense
            && let Some(multiplier) = self.roll_crit(user.1, &damage.main, target.1, luck)
        {
            (critical, amount) = (true, percent_of(amount, multiplier, rules.rounds_down));
        }
        amount = varied(amount, damage.variance, rules.rounds_down, luck).max(rules.min_damage);
        let keeps_fraction = rules.rounds_down && amount == whole;
        let dropped = if keeps_fraction {
            (exact / u128::from(FINE_SHARE) % u128::from(FINE)) as u64
        } else {
            0
        };
        Hit {
            amount: amount as i64,
            critical,
            dropped,
        }
    }

    /// One type's exact damage, or `None` when the target is immune to it. In the core rules a target that
    /// resists nothing leaves no fraction, and its damage comes in whole points.
    #[inline(always)]
    fn roll_part(
        self,
        user: Found,
        skill: &Skill,
        (part, formula): (&Part, Option<&Formula>),
        target: Found,
        critical: &mut bool,
        luck: &mut impl Luck,
    ) -> Option<u128> {
        let share = self.share_taken(target, part);
        if share == 0 {
            return None;
        }
        let mut attack = i64::from(self.stat_of(user, part.attack).max(0)) + i64::from(part.power);
        let mut defense = i64::from(self.stat_of(target, part.defense).max(0));
        if self.features.has(Features::DAMAGE) {
            let raw = match formula {
                Some(formula) => {
                    defense = 0;
                    self.evaluate(formula, user.0, target.0, luck).scaled(FINE)
                }
                None if part.spread > 0 => {
                    i128::from(attack + i64::from(luck.roll(part.spread + 1))) * i128::from(FINE)
                }
                None => i128::from(attack) * i128::from(FINE),
            };
            let is_early = self
                .definition
                .rules()
                .settings
                .arithmetic
                .crit_before_defense;
            let multiplier = is_early
                .then(|| self.roll_crit(user.1, part, target.1, luck))
                .flatten();
            *critical |= multiplier.is_some();
            let fine = multiplier.map_or(raw.max(0) as u128, |percent| {
                raw.max(0) as u128 * u128::from(percent) / 100
            });
            attack = self.scale_by_range(fine, user.0, skill, target.0);
            defense *= FINE as i64;
        }
        let margin = (attack - defense).max(0) as u128;
        let has_fraction = self.features.has(Features::DAMAGE) || target.1.may_resist;
        Some(if has_fraction {
            margin * u128::from(share)
        } else {
            margin
        })
    }

    /// What resistances and the chart leave of a hit, out of [`WHOLE_SHARE`] or [`FINE_SHARE`].
    #[inline(always)]
    fn share_taken(self, (target, fighter): Found, part: &Part) -> u64 {
        if !fighter.may_resist {
            return if self.features.has(Features::DAMAGE) {
                FINE_SHARE
            } else {
                WHOLE_SHARE
            };
        }
        let affinity = &self.definition[target].affinities[part.kind.to_index()];
        let share = if fighter.shifted_stats.is_empty() && !part.resistance.is_built_in() {
            affinity.usual_share
        } else {
            affinity.share(self.stat(target, part.resistance))
        };
        if self.features.has(Features::DAMAGE) {
            share.saturating_mul(affinity.multiplier.into())
        } else {
            share
        }
    }

    /// What a guard leaves of a hit.
    pub(super) fn guarded(self, target: ActorId, mut hit: Hit) -> Hit {
        let fighter = &self.state[target];
        if let Some((percent, _)) = fighter
            .stance
            .guard
            .filter(|&(_, turn)| turn == fighter.turns)
        {
            // Rounding down would let a guard erase 1-point hits.
            hit.change_to((hit.amount * i64::from(percent) + 99) / 100);
        }
        hit
    }

    /// The multiplier of a critical hit, if this is one.
    #[inline(always)]
    fn roll_crit(
        self,
        user: &Fighter,
        part: &Part,
        target: &Fighter,
        luck: &mut impl Luck,
    ) -> Option<u32> {
        let chance = part.crit_chance + user.get(StatId::CRIT);
        let is_immune = self.features.has(Features::DAMAGE) && target.get(StatId::CRIT_IMMUNE) > 0;
        (chance > 0 && luck.lands(chance) && !is_immune)
            .then(|| (part.crit_multiplier + user.get(StatId::CRITDMG)).max(100) as u32)
    }

    /// Rounds up, so that a result which is exactly whole is not then rounded down past itself.
    fn scale_by_range(self, fine: u128, user: ActorId, skill: &Skill, target: ActorId) -> i64 {
        const LARGEST: u128 = limits::AMOUNT as u128 * FINE as u128;
        let fine = fine.min(LARGEST);
        let range = skill
            .range
            .filter(|range| (range.near, range.far) != (100, 100));
        let Some(range) = range.filter(|_| self.features.has(Features::SPACE)) else {
            return fine as i64;
        };
        let length = self.state[user].spot.length_to(self.state[target].spot);
        // Sixteen bits finer than a position is exact enough, and keeps the product within 128.
        let (shift, band) = (length.shift.min(16), range.band);
        let width = if band.max == UNLIMITED {
            0
        } else {
            i64::from(band.max - band.min) << shift
        };
        let along = ((length.scaled >> (length.shift - shift)) - (i64::from(band.min) << shift))
            .clamp(0, width) as u128;
        let width = width.max(1) as u128;
        let percent = range.near as u128 * (width - along) + range.far as u128 * along;
        fine.saturating_mul(percent)
            .div_ceil(100 * width)
            .min(LARGEST) as i64
    }

    /// What a target deals back for a hit: a share of it and a flat amount, less the attacker's physical defenses.
    pub(super) fn knockback(self, attacker: ActorId, target: ActorId, hit: Hit) -> Option<i64> {
        let (flat, percent) = (
            self.state[target].get(StatId::KNOCKBACK),
            self.state[target].get(StatId::KNOCKBACK_PERCENT),
        );
        if flat <= 0 && percent <= 0 {
            return None;
        }
        let (fine, physical) = (i128::from(FINE), self.definition.rules().physical());
        let total = i128::from(hit.amount) * fine + i128::from(hit.dropped);
        let defense = self.stat(attacker, physical.defense).max(0);
        let margin = (total * i128::from(percent) + 99) / 100
            + (i128::from(flat) - i128::from(defense)) * fine;
        let exact = (margin.max(0) as u128)
            .saturating_mul(self.share_taken(self.found(attacker), &physical).into());
        Some(rounded(exact, FINE * FINE_SHARE, true) as i64)
    }

    #[inline(always)]
    pub(super) fn roll_healing(
        self,
        user: ActorId,
        heal: &Heal,
        target: ActorId,
        luck: &mut impl Luck,
    ) -> i64 {
        let base = match heal
            .formula
            .as_deref()
            .filter(|_| self.features.has(Features::MECHANICS))
        {
            Some(formula) => self.amount(formula, user, target, luck).max(0),
            None => (self.state[user].get(StatId::MATK).max(0) + heal.power).max(1),
        };
        varied(base as u64, heal.variance, false, luck) as i64
    }
}
