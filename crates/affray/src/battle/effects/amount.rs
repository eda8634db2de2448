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

/// `amount × factor / SCALE`, rounded to nearest with halves up, and at most the largest amount.
#[inline(always)]
fn scaled<const SCALE: u64>(amount: u64, factor: u64) -> u64 {
    // Two numbers this small can neither overflow nor reach the limit.
    if (amount | factor) < 1 << 23 {
        (amount * factor + SCALE / 2) / SCALE
    } else {
        scaled_wide(amount, factor, SCALE)
    }
}

#[cold]
fn scaled_wide(amount: u64, factor: u64, scale: u64) -> u64 {
    let exact = u128::from(amount) * u128::from(factor) + u128::from(scale / 2);
    (exact / u128::from(scale)).min(limits::AMOUNT as u128) as u64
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
    /// What resistance and the chart leave of a hit, in ten-thousandths.
    #[inline(always)]
    fn share_taken(self, target: ActorId, damage: &Damage) -> u64 {
        let affinity = &self.cast[target].affinities[damage.kind.to_index()];
        if self.state[target].shifted_stats.is_empty() && !damage.resistance.is_built_in() {
            return affinity.usual_share;
        }
        affinity.share(self.stat(target, damage.resistance))
    }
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
        let share = self.share_taken(target, damage);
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
        if critical {
            let multiplier = (damage.crit_multiplier + fighter.get(StatId::CRITDMG)).max(100);
            amount = scaled::<100>(amount, multiplier as u64);
        }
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
