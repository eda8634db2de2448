//! What a skill can be expected to deal, by the engine's own arithmetic.

use crate::battle::dice::{Branches, Fate};
use crate::battle::engine::Case;
use crate::battle::state::ActorId;
use crate::battle::view::View;
use crate::ruleset::actor::extras::Extras;
use crate::ruleset::skill::Skill;
use crate::ruleset::skill::damage::Damage;
use crate::ruleset::stats::StatId;

impl View<'_> {
    fn hit_chance(self, user: ActorId, skill: &Skill, target: ActorId) -> f64 {
        if self.always_hits(user, skill) {
            return 1.0;
        }
        let dodge = self.state[target].get(StatId::DODGE) * i32::from(skill.evadable);
        f64::from(self.accuracy(user, skill, target).clamp(0, 100) * (100 - dodge.clamp(0, 100)))
            / 10_000.0
    }

    /// The mean damage of one use, misses counted: a forecast quick enough for the AI. Each roll is taken
    /// at a few evenly spread values, and nothing that follows a hit is looked at.
    pub(crate) fn expected_damage(
        self,
        user: ActorId,
        skill: &Skill,
        target: ActorId,
        branches: &mut Branches,
    ) -> f64 {
        let mut mean = 0.0;
        for (damage, hits) in skill.damages() {
            branches.restart(32, 3);
            loop {
                mean += self.try_hit(user, skill, damage, target, branches) as f64
                    * branches.chance
                    * hits;
                if !branches.advance() {
                    break;
                }
            }
        }
        mean * self.hit_chance(user, skill, target)
    }

    /// What a hit comes to down one of its branches.
    #[inline(always)]
    fn try_hit(
        self,
        user: ActorId,
        skill: &Skill,
        damage: &Damage,
        target: ActorId,
        branches: &mut Branches,
    ) -> i64 {
        let (luck, extras) = (Fate::Forecast(branches), self.state[target].extras);
        if skill.is_plain
            && !extras.any(Extras::STANCE)
            && self.state[target].get(StatId::CRIT_IMMUNE) <= 0
        {
            return self
                .roll_damage(user, skill, damage, target, luck, Case::PLAIN)
                .amount;
        }
        self.try_any_hit(user, skill, damage, target, luck)
    }

    #[inline(never)]
    fn try_any_hit(
        self,
        user: ActorId,
        skill: &Skill,
        damage: &Damage,
        target: ActorId,
        luck: Fate,
    ) -> i64 {
        self.guarded(
            target,
            self.roll_damage(user, skill, damage, target, luck, Case::ANY),
        )
        .amount
    }
}
