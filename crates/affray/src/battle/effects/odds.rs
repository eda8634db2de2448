//! What a skill can be expected to deal, by the engine's own arithmetic.

use crate::battle::dice::{Branches, Fate};
use crate::battle::engine::Case;
use crate::battle::state::ActorId;
use crate::battle::view::View;
use crate::ruleset::skill::Skill;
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
        let (mut mean, case) = (0.0, Case::with(self.state[target].extras));
        for (damage, hits) in skill.damages() {
            branches.restart(32, 3);
            loop {
                let hit = self.guarded(
                    target,
                    self.roll_damage(user, skill, damage, target, Fate::Forecast(branches), case),
                );
                mean += hit.amount as f64 * branches.chance * hits;
                if !branches.advance() {
                    break;
                }
            }
        }
        mean * self.hit_chance(user, skill, target)
    }
}
