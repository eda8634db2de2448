//! What a skill does to a target's HP on middling dice. It is rougher than a forecast, and quick enough to ask of
//! every skill and target in every turn.

use super::expected::INTERFERING;
use super::trial::{Sandbox, Trial};
use crate::battle::definition::WHOLE_SHARE;
use crate::battle::dice::{Branches, Fate, Lean};
use crate::battle::engine::Case;
use crate::battle::state::ActorId;
use crate::battle::view::View;
use crate::ruleset::actor::SkillSlot;
use crate::ruleset::skill::Skill;
use crate::ruleset::skill::damage::Damage;
use crate::ruleset::skill::effect::{Effect, Operation};
use crate::ruleset::skill::special::Special;

/// Working memory for guesses.
#[derive(Default)]
pub(crate) struct Guesser {
    branches: Branches,
    sandbox: Option<Box<Sandbox>>,
}

impl Guesser {
    /// The HP that the target gains when it is hit, or below 0 loses, by the skill's own arithmetic.
    #[inline]
    pub fn change(&mut self, view: View, actor: ActorId, slot: &SkillSlot, target: ActorId) -> f64 {
        let (skill, mut sum) = (&*slot.skill, 0.0);
        for effect in &skill.effects {
            let reads_rolls = !(skill.rolls.is_empty() && skill.target_rolls.is_empty());
            let change = match (&effect.operation, effect.special()) {
                (Operation::Damage(_) | Operation::Heal(_), _) if reads_rolls => None,
                (Operation::Damage(damage), _) => {
                    Some(-self.damage(view, [actor, target], skill, damage))
                }
                (Operation::Heal(heal), _) => {
                    Some(view.roll_healing(actor, heal, target, self.middling(), Case::ANY) as f64)
                }
                _ if effect.may_change_hp() => None,
                _ => continue,
            };
            let Some(change) = change else {
                return self.tried(view, actor, slot, target).unwrap_or(0.0);
            };
            let chance = effect
                .pacing
                .as_ref()
                .filter(|own| own.chance.is_fixed())
                .map_or(100, |own| own.chance.fixed);
            sum += change * effect.mean_hits() * f64::from(chance) / 100.0;
        }
        sum * f64::from(skill.repeats.fixed.max(1))
    }

    /// Whether a trigger, a hook or a condition may make it come out otherwise.
    pub fn is_doubtful(view: View, actor: ActorId, skill: &Skill, target: ActorId) -> bool {
        (view.state[actor].extras | view.state[target].extras).any(INTERFERING)
            || skill.traits.is_some()
            || skill.effects.iter().any(|effect| effect.pacing.is_some())
    }

    /// The same by playing it once on a copy of the battle, which all of those count in. `None` when that missed.
    #[inline(never)]
    pub fn tried(
        &mut self,
        view: View,
        actor: ActorId,
        slot: &SkillSlot,
        target: ActorId,
    ) -> Option<f64> {
        let sandbox = self.sandbox.get_or_insert_default();
        sandbox.probe.branches.restart(&[], Lean::Middle);
        Trial {
            view,
            actor,
            slot,
            target,
            aimed_at: &[target],
        }
        .play(sandbox, None);
        let tally = &sandbox.probe.tally;
        let lost = match tally.is_downed && tally.target == target {
            true => tally.damage.unwrap_or(0).max(view.state[target].hp.into()),
            false => tally.damage.unwrap_or(0),
        };
        let is_unlucky = !tally.is_hit && Self::hit_chance(view, actor, &slot.skill, target) <= 0.5;
        (!is_unlucky).then(|| (tally.healing.unwrap_or(0) - lost) as f64)
    }

    #[inline]
    pub fn hit_chance(view: View, actor: ActorId, skill: &Skill, target: ActorId) -> f64 {
        match skill.hit.as_deref().filter(|_| !skill.always_hit) {
            None => view.hit_chance(actor, skill, target),
            Some(formula) => {
                let percent = view.evaluate_apart(formula, actor, target, None);
                (percent.scaled(100) as f64 / 10_000.0).clamp(0.0, 1.0)
            }
        }
    }

    fn middling(&mut self) -> Fate<'_> {
        self.branches.restart(&[], Lean::Middle);
        Fate::Forecast(&mut self.branches)
    }

    #[inline]
    fn damage(
        &mut self,
        view: View,
        [actor, target]: [ActorId; 2],
        skill: &Skill,
        damage: &Damage,
    ) -> f64 {
        if !damage.is_flat() || skill.scales_with_range() {
            return view
                .roll_damage(
                    [actor, target],
                    skill,
                    damage,
                    None,
                    self.middling(),
                    Case::ANY,
                )
                .amount as f64;
        }
        let [margin, share, spread, critical, least] = view.plain_terms(actor, damage, target);
        let points = (margin as i64 as f64 + (spread >> 32) as f64 / 2.0).max(0.0);
        let amount = (points * share as f64 / WHOLE_SHARE as f64).max(least.min(share) as f64);
        let [chance, multiplier] =
            [critical >> 32, critical].map(|part| f64::from(part as i32) / 100.0);
        amount * (1.0 + chance.clamp(0.0, 1.0) * (multiplier - 1.0).max(0.0))
    }
}

impl Effect {
    /// Whether it is of a kind that heals, revives or hurts, or uses a skill that may.
    pub(crate) fn may_change_hp(&self) -> bool {
        matches!(self.operation, Operation::Damage(_) | Operation::Heal(_))
            || matches!(
                self.special(),
                Some(
                    Special::Revive(_)
                        | Special::Hp { .. }
                        | Special::Down
                        | Special::UseSkill(..)
                        | Special::Custom { .. }
                )
            )
    }
}
