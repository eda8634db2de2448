//! What a skill can be expected to deal, by the engine's own arithmetic.

use crate::battle::dice::{Branches, Fate};
use crate::battle::engine::Case;
use crate::battle::state::ActorId;
use crate::battle::view::View;
use crate::ruleset::actor::extras::Extras;
use crate::ruleset::skill::Skill;
use crate::ruleset::stats::StatId;

const KNOWN: usize = 32;

/// Working memory for expected damage.
#[derive(Default)]
pub(crate) struct Odds {
    branches: Branches,
    /// The means of recent plain hits, by their terms. An AI weighs the same few over and over.
    known: [Option<([u64; 5], f64)>; KNOWN],
}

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
        odds: &mut Odds,
    ) -> f64 {
        let Odds { branches, known } = odds;
        let mut work_out = || self.mean_when_hit(user, skill, target, branches);
        let mean = match skill.damages().next() {
            Some((damage, _))
                if skill.is_plain
                    && !self.state[target].extras.any(Extras::STANCE)
                    && self.state[target].get(StatId::CRIT_IMMUNE) <= 0 =>
            {
                let terms = self.plain_terms(user, damage, target);
                let place = &mut known
                    [(terms[0] ^ terms[1].count_ones() as u64 ^ terms[2] >> 29) as usize % KNOWN];
                match *place {
                    Some((same, mean)) if same == terms => {
                        debug_assert_eq!(mean, work_out());
                        mean
                    }
                    _ => place.insert((terms, work_out())).1,
                }
            }
            _ => work_out(),
        };
        mean * self.hit_chance(user, skill, target)
    }

    #[inline(never)]
    fn mean_when_hit(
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
                let hit = self.roll_damage(
                    user,
                    skill,
                    damage,
                    target,
                    Fate::Forecast(branches),
                    Case::ANY,
                );
                mean += self.guarded(target, hit).amount as f64 * branches.chance * hits;
                if !branches.advance() {
                    break;
                }
            }
        }
        mean
    }
}
