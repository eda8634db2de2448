//! The damage that the AI expects of a skill: a forecast's mean, misses counted, and quick enough for a turn.

use super::trial::{Sandbox, Trial};
use crate::battle::dice::Fate;
use crate::battle::engine::Case;
use crate::battle::state::ActorId;
use crate::battle::view::View;
use crate::pack::tables::points::Point;
use crate::ruleset::StatusId;
use crate::ruleset::actor::SkillSlot;
use crate::ruleset::actor::extras::Extras;
use crate::ruleset::skill::application::Application;
use crate::ruleset::skill::damage::Damage;
use crate::ruleset::skill::effect::Operation;

const KNOWN: usize = 64;
/// With more ways than this for the dice to fall, 64 of them are sampled.
const FINE: (usize, u32) = (512, 6);
/// The same with 16, for telling a few tiles apart.
const ROUGH: (usize, u32) = (16, 4);

/// What can make a hit come to more or less than its own arithmetic.
pub(super) const INTERFERING: Extras = Extras::all([
    Extras::INTERFERING,
    Extras::of([Point::SkillUsed, Point::HitDealt, Point::Collision]),
]);

/// What can make a hit of a skill that deals no damage itself.
const ANSWERING: Extras = Extras::of([Point::HpBelow, Point::StatusLost, Point::Downed]);

/// Working memory for expected damage.
pub(crate) struct Odds {
    sandbox: Sandbox,
    /// Whether a skill that has to be played out is played only a few times.
    pub is_rough: bool,
    /// The means of recent plain hits, by their terms. An AI weighs the same few over and over.
    known: [Option<([u64; 5], f64)>; KNOWN],
}

impl Default for Odds {
    fn default() -> Self {
        Self {
            sandbox: Sandbox::default(),
            is_rough: false,
            known: [None; KNOWN],
        }
    }
}

impl View<'_> {
    pub(crate) fn expected_damage(
        self,
        actor: ActorId,
        slot: &SkillSlot,
        target: ActorId,
        odds: &mut Odds,
    ) -> f64 {
        let (skill, extras) = (
            &*slot.skill,
            self.state[actor].extras | self.state[target].extras,
        );
        let trial = Trial {
            view: self,
            actor,
            slot,
            target,
            aimed_at: &[target],
        };
        match &*skill.effects {
            // One undisturbed hit is its arithmetic alone, which needs no copy of the battle.
            [only]
                if skill.is_single
                    && skill.own_effects.is_empty()
                    && !(skill.is_elaborate || skill.hit.is_some() || extras.any(INTERFERING))
                    && self.state[target].is_standing() =>
            {
                let is_inert = |own: &Application| {
                    own.status != StatusId::NONE
                        && self.rules_of(own.status).traits.triggers.is_empty()
                };
                match &only.operation {
                    Operation::Damage(damage) => {
                        trial.mean_when_hit(damage, odds) * self.hit_chance(actor, skill, target)
                    }
                    Operation::Heal(_) | Operation::Nothing
                        if !extras.any(ANSWERING) && only.applies.iter().all(is_inert) =>
                    {
                        0.0
                    }
                    _ => trial.mean_damage(odds),
                }
            }
            _ => trial.mean_damage(odds),
        }
    }
}

impl Trial<'_> {
    #[inline(never)]
    fn mean_damage(
        self,
        Odds {
            sandbox, is_rough, ..
        }: &mut Odds,
    ) -> f64 {
        let mut branches = std::mem::take(&mut sandbox.probe.branches);
        let mean = branches.mean(if *is_rough { ROUGH } else { FINE }, |branches| {
            std::mem::swap(branches, &mut sandbox.probe.branches);
            self.play(sandbox, None);
            std::mem::swap(branches, &mut sandbox.probe.branches);
            let tally = &sandbox.probe.tally;
            // What an enemy's protector takes is damage all the same.
            let team = |actor| self.view.state[actor].team;
            let is_meant = team(tally.target) == team(self.target);
            tally.damage.filter(|_| is_meant).unwrap_or(0) as f64
        });
        sandbox.probe.branches = branches;
        mean
    }

    fn mean_when_hit(self, damage: &Damage, Odds { sandbox, known, .. }: &mut Odds) -> f64 {
        let Self {
            view,
            actor,
            slot,
            target,
            ..
        } = self;
        if !damage.is_flat() || slot.skill.scales_with_range() {
            return self.mean_of_arithmetic(damage, sandbox);
        }
        let terms = view.plain_terms(actor, damage, target);
        let place =
            &mut known[(terms[0] ^ terms[1].count_ones() as u64 ^ terms[2] >> 29) as usize % KNOWN];
        match *place {
            Some((same, mean)) if same == terms => {
                debug_assert_eq!(mean, self.mean_of_arithmetic(damage, sandbox));
                mean
            }
            _ => {
                place
                    .insert((terms, self.mean_of_arithmetic(damage, sandbox)))
                    .1
            }
        }
    }

    #[inline(never)]
    fn mean_of_arithmetic(self, damage: &Damage, sandbox: &mut Sandbox) -> f64 {
        let Self {
            view,
            actor,
            slot,
            target,
            ..
        } = self;
        sandbox.probe.branches.mean(FINE, |branches| {
            let luck = Fate::Forecast(branches);
            view.roll_damage([actor, target], &slot.skill, damage, None, luck, Case::ANY)
                .amount as f64
        })
    }
}
