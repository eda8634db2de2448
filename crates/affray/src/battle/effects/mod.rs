//! Using a skill: its targets, the roll to hit each, its effects, and what it costs.

mod amount;
mod health;
mod odds;
mod stats;
mod statuses;

pub(crate) use amount::Blow;

use super::dice::Luck;
use super::engine::{Engine, Mode};
use super::state::ActorId;
use super::view::View;
use super::{Cause, EventKind};
use crate::extension::{Dodged, Hit, Missed};
use crate::pack::Recipient;
use crate::ruleset::actor::Known;
use crate::ruleset::effect::{Effect, Operation};
use crate::ruleset::features::Features;
use crate::ruleset::skill::Skill;
use crate::ruleset::stats::StatId;

impl View<'_> {
    #[inline(always)]
    fn always_hits(self, user: ActorId, skill: &Skill) -> bool {
        self.features.has(Features::DAMAGE)
            && (skill.always_hit || self.state[user].get(StatId::ALWAYS_HIT) > 0)
    }

    /// Not bounded to 0..100.
    #[inline(always)]
    fn accuracy(self, user: ActorId, skill: &Skill, target: ActorId) -> i32 {
        let evasion = self.state[target].get(StatId::EVA) * i32::from(skill.evadable);
        skill.accuracy + self.state[user].get(StatId::ACC) - evasion
    }
}

impl<M: Mode> Engine<'_, M> {
    #[inline(always)]
    pub(super) fn use_skill(&mut self, actor: ActorId, known: &Known, targets: &[ActorId]) {
        let skill = &*known.skill;
        self.emit(EventKind::SkillUsed {
            actor,
            skill: skill.id,
        });
        let outer = self.blame(Cause::Skill(skill.id));
        for &target in targets {
            // An earlier target's fate may have reached this one.
            if !M::IS_FULL || super::view::is_in_state(self.state[target].place, skill.aim.state) {
                self.strike(actor, skill, target);
            }
        }
        self.pay(actor, known);
        self.blame(outer);
    }

    #[inline(never)]
    pub(super) fn use_skill_on_all(&mut self, actor: ActorId, known: &Known) {
        self.with_list(|engine, targets| {
            targets.extend(engine.view().valid_targets(actor, known.skill.aim));
            engine.use_skill(actor, known, targets);
        });
    }

    #[inline(always)]
    fn strike(&mut self, actor: ActorId, skill: &Skill, target: ActorId) {
        if self.view().always_hits(actor, skill) || self.roll_to_hit(actor, skill, target) {
            for effect in &skill.effects {
                self.take_effect(actor, skill, effect, target);
            }
        }
    }

    #[inline(always)]
    fn roll_to_hit(&mut self, actor: ActorId, rules: &Skill, target: ActorId) -> bool {
        let (accuracy, skill) = (self.view().accuracy(actor, rules, target), rules.id);
        if accuracy < 100
            && !self.dice.lands(accuracy)
            && !self
                .hook(|_| Missed {
                    actor,
                    skill,
                    target,
                    vetoed: false,
                })
                .is_some_and(|miss| miss.vetoed)
        {
            self.emit(EventKind::Missed {
                actor,
                skill,
                target,
            });
            return false;
        }
        let dodge = if self.uses(Features::DAMAGE) && rules.evadable {
            self.state[target].get(StatId::DODGE)
        } else {
            0
        };
        if dodge > 0
            && self.dice.lands(dodge)
            && !self
                .hook(|_| Dodged {
                    actor,
                    skill,
                    target,
                    vetoed: false,
                })
                .is_some_and(|dodge| dodge.vetoed)
        {
            self.emit(EventKind::Dodged {
                actor,
                skill,
                target,
            });
            return false;
        }
        true
    }

    #[inline(always)]
    fn take_effect(&mut self, actor: ActorId, skill: &Skill, effect: &Effect, target: ActorId) {
        let is_standing = self.state[target].is_standing();
        match &effect.operation {
            Operation::Damage(damage) if is_standing => self.damage(actor, skill, damage, target),
            Operation::Heal(heal) if is_standing => self.heal(actor, skill.id, heal, target),
            Operation::Custom(custom) if M::IS_FULL => {
                let hit = Hit {
                    actor,
                    skill: skill.id,
                    target,
                    power: custom.power,
                };
                self.react(self.cause, Some(actor), |context| {
                    (custom.handler)(context, &hit)
                });
            }
            _ => {}
        }
        for application in &effect.applies {
            let recipient = match application.to {
                Recipient::Target => target,
                Recipient::User => actor,
            };
            if self.state[recipient].is_standing() && self.dice.lands(application.chance) {
                self.apply_status(recipient, application.status, application.duration);
            }
        }
    }

    #[inline(always)]
    fn pay(&mut self, actor: ActorId, known: &Known) {
        let (state, skill) = (&mut *self.state, &*known.skill);
        let fighter = &mut state.fighters[actor.index()];
        fighter.main_resource.amount -= known.main_cost;
        for cost in &known.other_costs {
            state
                .other_resources
                .at_mut(fighter.other_resources, cost.resource - 1)
                .add(-cost.amount);
        }
        let slot = state.slots.at_mut(fighter.slots, known.slot);
        slot.ready_on_turn = fighter.turns + skill.cooldown + 1;
        slot.pp -= u32::from(skill.max_pp > 0);
        if slot.pp == 0 {
            self.emit(EventKind::PpDepleted {
                actor,
                skill: skill.id,
            });
        }
    }
}
