//! The arithmetic of damage and healing. It reads the battle, draws dice and changes nothing.
//!
//! A hit is worked out exactly, in millionths of a point times the share that its target takes, and rounded once.

use crate::battle::definition::WHOLE_SHARE;
use crate::battle::dice::{Branches, Fate, Luck};
use crate::battle::engine::Case;
use crate::battle::state::ActorId;
use crate::battle::view::{Found, View};
use crate::limits;
use crate::ruleset::actor::extras::Extras;
use crate::ruleset::encounter::settings::Arithmetic;
use crate::ruleset::formula::Ratio;
use crate::ruleset::skill::damage::{Damage, Part};
use crate::ruleset::skill::effect::Heal;
use crate::ruleset::skill::{Range, Skill};
use crate::ruleset::space::geometry::{Length, UNLIMITED};
use crate::ruleset::stats::StatId;
use crate::ruleset::{DamageTypeId, Handle};

/// Millionths in one point of damage.
const FINE: u64 = 1_000_000;

#[derive(Clone, Copy)]
pub(crate) struct Hit {
    pub amount: i64,
    pub critical: bool,
    pub kind: Option<DamageTypeId>,
    /// Whether it is a share of another hit, which someone has passed on.
    pub is_passed_on: bool,
    /// Whether its target takes none of it, whatever is added.
    pub is_resisted: bool,
    /// The millionths that rounding down dropped, which knockback still counts.
    dropped: u32,
}

impl Hit {
    pub fn exactly(amount: i64) -> Self {
        Self {
            amount: amount.clamp(0, limits::AMOUNT),
            critical: false,
            kind: None,
            is_passed_on: false,
            is_resisted: false,
            dropped: 0,
        }
    }

    pub fn change_to(&mut self, amount: i64) {
        if amount != self.amount {
            *self = Self {
                amount: amount.clamp(0, limits::AMOUNT),
                dropped: 0,
                ..*self
            };
        }
    }
}

/// `exact / scale`, rounded down or else to nearest with halves up, and at most the largest amount.
#[inline(always)]
fn rounded(exact: u128, scale: u64, down: bool) -> u64 {
    let half = if down { 0 } else { scale / 2 };
    // Half the bits are far quicker to divide, and nearly always enough.
    if exact < (u128::from(scale) * limits::AMOUNT as u128).min(1 << 63) {
        return (exact as u64 + half) / scale;
    }
    rounded_wide(exact.saturating_add(half.into()), scale)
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
fn varied(amount: u64, variance: u32, down: bool, luck: &mut Fate) -> u64 {
    if variance == 0 {
        return amount;
    }
    match luck {
        Fate::Forecast(branches) if (1..100).contains(&amount) => {
            varied_by_result(amount as u32, variance, down, branches)
        }
        _ => percent_of(amount, 100 - variance + luck.roll(2 * variance + 1), down),
    }
}

/// Several percents of a small amount come to the same, which a forecast need follow only once.
#[inline(never)]
fn varied_by_result(amount: u32, variance: u32, down: bool, branches: &mut Branches) -> u64 {
    let (lowest, sides) = (100 - variance, 2 * variance + 1);
    let result = |face| percent_of(amount.into(), lowest + face, down) as u32;
    let (least, half) = (result(0), if down { 0 } else { 50 });
    let first_face = |group: u32| {
        let percent = (100 * (least + group))
            .saturating_sub(half)
            .div_ceil(amount);
        percent.saturating_sub(lowest).min(sides)
    };
    (least + branches.roll_in_groups(sides, |face| result(face) - least, first_face)).into()
}

/// Rounds up, so that a result which is exactly whole is not then rounded down past itself.
fn scale_by_range(fine: i64, range: &Range, length: Length) -> i64 {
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
    (fine as u128)
        .saturating_mul(percent)
        .div_ceil(100 * width)
        .min(limits::AMOUNT as u128 * FINE as u128) as i64
}

/// So many millionths, from none to those of the largest amount.
#[inline(always)]
fn in_bounds(fine: i128) -> i64 {
    fine.clamp(0, limits::AMOUNT as i128 * FINE as i128) as i64
}

/// What triggers have made of the share that a hit's target takes, and of its chance to be critical.
pub(crate) type Terms = (u64, Ratio);

/// Who hits whom, with what and by which rules.
#[derive(Clone, Copy)]
struct Roll<'a> {
    user: Found<'a>,
    target: Found<'a>,
    skill: &'a Skill,
    rules: Arithmetic,
    terms: Option<&'a Terms>,
    case: Case,
}

impl View<'_> {
    #[inline(always)]
    pub(crate) fn roll_damage(
        self,
        [user, target]: [ActorId; 2],
        skill: &Skill,
        damage: &Damage,
        terms: Option<&Terms>,
        mut luck: Fate,
        case: Case,
    ) -> Hit {
        let (user, target, mut critical) = (self.found(user), self.found(target), false);
        let rules = match case.is_plain() {
            true => Arithmetic {
                min_damage: damage.arithmetic.min_damage,
                ..Arithmetic::CORE
            },
            false => damage.arithmetic,
        };
        let roll = Roll {
            user,
            target,
            skill,
            rules,
            terms,
            case,
        };
        let (whole, dropped) = if case.is_plain() && !target.1.extras.any(Extras::RESISTANCE) {
            // Whole points, taken in full, need no rounding.
            let (attack, defense) = self.roll_points(roll, &damage.main, &mut luck);
            ((attack - defense).max(0) as u64, 0)
        } else {
            let mut exact = self.roll_part(roll, &damage.main, true, &mut critical, &mut luck);
            if !case.is_plain() && !damage.further.is_empty() {
                exact = self.roll_further(roll, damage, exact, &mut critical, luck.reborrow());
            }
            let Some(exact) = exact else {
                return Hit {
                    kind: Some(damage.main.kind),
                    is_resisted: true,
                    ..Hit::exactly(0)
                };
            };
            let dropped = match rules.rounds_down && case.has(Extras::DEFENSES) {
                true => (exact / u128::from(WHOLE_SHARE) % u128::from(FINE)) as u32,
                false => 0,
            };
            (
                rounded(exact, FINE * WHOLE_SHARE, rules.rounds_down),
                dropped,
            )
        };
        let mut amount = whole.max(rules.min_damage);
        let is_decided = !case.is_plain()
            && damage
                .main
                .formulas
                .as_ref()
                .is_some_and(|own| own.when_critical.is_some());
        if !(rules.crit_before_defense || is_decided)
            && let Some(multiplier) = self.roll_crit(roll, &damage.main, &mut luck)
        {
            (critical, amount) = (true, percent_of(amount, multiplier, rules.rounds_down));
        }
        amount =
            varied(amount, damage.variance, rules.rounds_down, &mut luck).max(rules.min_damage);
        Hit {
            amount: amount as i64,
            critical,
            kind: Some(damage.main.kind),
            is_passed_on: false,
            is_resisted: false,
            dropped: if amount == whole { dropped } else { 0 },
        }
    }

    /// The attack with its power, and the defense against it.
    #[inline(always)]
    fn roll_points(
        self,
        Roll {
            user, target, case, ..
        }: Roll,
        part: &Part,
        luck: &mut Fate,
    ) -> (i64, i64) {
        let roll = if part.spread > 0 {
            luck.roll(part.spread + 1)
        } else {
            0
        };
        (
            self.strength_in(user, part.attack, case) + i64::from(part.power) + i64::from(roll),
            self.strength_in(target, part.defense, case),
        )
    }

    #[inline(never)]
    fn roll_further(
        self,
        roll: Roll,
        damage: &Damage,
        main: Option<u128>,
        critical: &mut bool,
        mut luck: Fate,
    ) -> Option<u128> {
        let further = damage
            .further
            .iter()
            .filter_map(|part| self.roll_part(roll, part, false, critical, &mut luck));
        main.into_iter().chain(further).reduce(u128::saturating_add)
    }

    /// One type's exact damage, or `None` when the target is immune to it.
    #[inline(always)]
    fn roll_part(
        self,
        roll: Roll,
        part: &Part,
        is_main: bool,
        critical: &mut bool,
        luck: &mut Fate,
    ) -> Option<u128> {
        let Roll {
            user,
            target,
            skill,
            rules,
            terms,
            case,
        } = roll;
        let share = match terms.filter(|_| is_main) {
            Some(&(share, _)) => share,
            None => self.share_taken(target, part.kind, part.resistance),
        };
        if share == 0 {
            return None;
        }
        let formulas = part.formulas.as_deref().filter(|_| !case.is_plain());
        let (mut formula, when_critical) = formulas.map_or((None, None), |own| {
            (own.amount.as_ref(), own.when_critical.as_ref())
        });
        if when_critical.is_some() {
            let is_critical = if is_main || rules.crit_before_defense {
                self.roll_crit(roll, part, luck).is_some()
            } else {
                *critical
            };
            *critical |= is_critical;
            formula = if is_critical { when_critical } else { formula };
        }
        let (mut fine, defense) = match formula {
            Some(formula) => (
                in_bounds(
                    self.evaluate(formula, user, target, luck.reborrow())
                        .scaled(FINE),
                ),
                0,
            ),
            None => {
                let (attack, defense) = self.roll_points(roll, part, luck);
                (attack * FINE as i64, defense)
            }
        };
        if rules.crit_before_defense
            && when_critical.is_none()
            && let Some(percent) = self.roll_crit(roll, part, luck)
        {
            (*critical, fine) = (
                true,
                in_bounds(i128::from(fine) * i128::from(percent) / 100),
            );
        }
        if !case.is_plain()
            && let Some(range) = &skill.range
            && skill.scales_with_range()
            && self.definition.has_positions
        {
            fine = scale_by_range(fine.max(0), range, user.1.spot.length_to(target.1.spot));
        }
        Some(u128::from((fine - defense * FINE as i64).max(0) as u64) * u128::from(share))
    }

    /// An attack or defense stat, which counts as no less than 0.
    #[inline(always)]
    fn strength_in(self, actor: Found, stat: StatId, case: Case) -> i64 {
        let value = if case.is_plain() {
            actor.1.get(stat)
        } else {
            self.stat_of(actor, stat)
        };
        value.max(0).into()
    }

    /// What resistances and the chart leave of a hit, out of [`WHOLE_SHARE`].
    #[inline(always)]
    pub(crate) fn share_taken(
        self,
        (target, fighter): Found,
        kind: DamageTypeId,
        resistance: StatId,
    ) -> u64 {
        if !fighter.extras.any(Extras::RESISTANCE) {
            return WHOLE_SHARE;
        }
        let affinity = &self.definition[target].affinities[kind.to_index()];
        if fighter.extras.any(Extras::ALTERED) {
            let chart = self.definition.rules().damage_types[kind]
                .chart_percent(self.types_of((target, fighter)).0);
            return affinity.share_by(chart, self.stat(target, resistance));
        }
        if fighter.shifted_stats.is_empty() && !resistance.is_built_in() {
            return affinity.usual_share;
        }
        affinity.share(self.stat(target, resistance))
    }

    /// All that the outcomes of a plain hit depend on.
    #[inline(always)]
    pub(crate) fn plain_terms(self, user: ActorId, damage: &Damage, target: ActorId) -> [u64; 5] {
        let (user, target, part) = (self.found(user), self.found(target), &damage.main);
        let margin = self.strength_in(user, part.attack, Case::PLAIN) + i64::from(part.power)
            - self.strength_in(target, part.defense, Case::PLAIN);
        let pair = |high: u32, low: u32| u64::from(high) << 32 | u64::from(low);
        [
            margin as u64,
            self.share_taken(target, part.kind, part.resistance),
            pair(
                part.spread,
                damage.variance << 1 | u32::from(target.1.get(StatId::CRIT_IMMUNE) > 0),
            ),
            pair(
                (part.crit_chance + user.1.get(StatId::CRIT)) as u32,
                (part.crit_multiplier + user.1.get(StatId::CRITDMG)) as u32,
            ),
            damage.arithmetic.min_damage,
        ]
    }

    /// What triggers have made of a hit, rounded once. Where every hit deals at least 1, so does a fraction.
    pub(crate) fn whole_damage(self, amount: Ratio) -> i64 {
        let rules = self.definition.rules().settings.arithmetic;
        let whole = if rules.rounds_down && amount > Ratio::ZERO {
            amount.floor()
        } else {
            amount.round()
        };
        let least = if amount > Ratio::ZERO {
            rules.min_damage.min(1) as i64
        } else {
            -limits::AMOUNT
        };
        whole.clamp(least, limits::AMOUNT)
    }

    pub(super) fn crit_chance(
        self,
        user: ActorId,
        part: &Part,
        target: ActorId,
        luck: Fate,
    ) -> Ratio {
        match part
            .formulas
            .as_ref()
            .and_then(|own| own.crit_chance.as_ref())
        {
            Some(formula) => self.evaluate_apart(formula, user, target, Some(luck)),
            None => (part.crit_chance + self.state[user].get(StatId::CRIT)).into(),
        }
    }

    /// The multiplier of a critical hit, if this is one.
    #[inline(always)]
    fn roll_crit(
        self,
        Roll {
            user,
            target,
            case,
            rules,
            terms,
            ..
        }: Roll,
        part: &Part,
        luck: &mut Fate,
    ) -> Option<u32> {
        let is_odd = !case.is_plain()
            && (terms.is_some()
                || part
                    .formulas
                    .as_ref()
                    .is_some_and(|own| own.crit_chance.is_some()));
        let lands = if is_odd {
            let own = terms.filter(|_| {
                Some(part.kind) == self.state.context.hit.kind || !rules.crit_before_defense
            });
            let chance = own.map_or_else(
                || self.crit_chance(user.0, part, target.0, luck.reborrow()),
                |&(_, chance)| chance,
            );
            chance > Ratio::ZERO && luck.lands_at(chance)
        } else {
            let chance = part.crit_chance + user.1.get(StatId::CRIT);
            chance > 0 && luck.lands(chance)
        };
        (lands && (!case.has(Extras::DEFENSES) || target.1.get(StatId::CRIT_IMMUNE) <= 0))
            .then(|| (part.crit_multiplier + user.1.get(StatId::CRITDMG)).max(100) as u32)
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
        let exact = (margin.max(0) as u128).saturating_mul(
            self.share_taken(self.found(attacker), physical.kind, physical.resistance)
                .into(),
        );
        Some(rounded(exact, FINE * WHOLE_SHARE, true) as i64)
    }

    #[inline(always)]
    pub(crate) fn roll_healing(
        self,
        user: ActorId,
        heal: &Heal,
        target: ActorId,
        mut luck: Fate,
        case: Case,
    ) -> i64 {
        let base = match heal.formula.as_deref().filter(|_| !case.is_plain()) {
            Some(formula) => self.amount(formula, user, target, luck.reborrow()).max(0),
            None => (self.state[user].get(StatId::MATK).max(0) + heal.power).max(1),
        };
        varied(base as u64, heal.variance, false, &mut luck) as i64
    }
}
