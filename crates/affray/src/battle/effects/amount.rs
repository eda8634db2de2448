//! The arithmetic of damage and healing. It reads the battle, draws dice and changes nothing.

use crate::battle::dice::Dice;
use crate::battle::state::ActorId;
use crate::battle::view::View;
use crate::limits;
use crate::ruleset::Handle;
use crate::ruleset::effect::{Damage, Heal};
use crate::ruleset::stats::StatId;

#[derive(Clone, Copy)]
pub(super) struct Blow {
    pub amount: i64,
    pub critical: bool,
}

/// `amount × factor / SCALE`, rounded to nearest with halves up.
///
/// A product that saturates is still far above the largest amount after dividing, so the result is
/// exact up to that limit.
#[inline(always)]
fn scaled<const SCALE: u64>(amount: u64, factor: u64) -> u64 {
    (amount.saturating_mul(factor).saturating_add(SCALE / 2) / SCALE).min(limits::AMOUNT as u64)
}

#[inline(always)]
fn varied(amount: u64, variance: u32, dice: &mut Dice) -> u64 {
    if variance == 0 {
        return amount;
    }
    scaled::<100>(
        amount,
        (100 - variance + dice.roll(2 * variance + 1)).into(),
    )
}

impl View<'_> {
    #[inline(always)]
    pub(super) fn roll_damage(
        self,
        user: ActorId,
        damage: &Damage,
        target: ActorId,
        dice: &mut Dice,
    ) -> Blow {
        let attack = i64::from(self.stat(user, damage.attack).max(0));
        let defense = i64::from(self.stat(target, damage.defense).max(0));
        let margin = (attack + i64::from(damage.power) - defense).max(0) as u64;
        let unresisted = (100 - self.stat(target, damage.resistance)).max(0) as u64;
        let share = unresisted * self.cast[target].chart_percents[damage.kind.to_index()] as u64;
        if share == 0 {
            return Blow {
                amount: 0,
                critical: false,
            };
        }
        let mut amount = scaled::<10_000>(margin, share).max(1);
        let fighter = &self.state[user];
        let crit_chance = damage.crit_chance + fighter.get(StatId::CRIT);
        let critical = crit_chance > 0 && dice.lands(crit_chance);
        let multiplier = (damage.crit_multiplier + fighter.get(StatId::CRITDMG)).max(100);
        let boosted = scaled::<100>(amount, multiplier as u64);
        amount = std::hint::select_unpredictable(critical, boosted, amount);
        Blow {
            amount: varied(amount, damage.variance, dice).max(1) as i64,
            critical,
        }
    }

    #[inline(always)]
    pub(super) fn roll_healing(self, user: ActorId, heal: &Heal, dice: &mut Dice) -> i64 {
        let base = (self.state[user].get(StatId::MATK).max(0) + heal.power).max(1);
        varied(base as u64, heal.variance, dice) as i64
    }
}
