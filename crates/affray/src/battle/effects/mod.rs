//! Using a skill: its targets, the roll to hit each, its effects, and what it costs.

mod amount;
mod health;
mod stats;
mod statuses;

use super::engine::Engine;
use super::state::ActorId;
use super::view::View;
use super::{Cause, EventKind, Sink};
use crate::pack::{Recipient, TargetMode};
use crate::ruleset::actor::Known;
use crate::ruleset::effect::{Effect, Operation};
use crate::ruleset::skill::Skill;
use crate::ruleset::stats::StatId;

impl View<'_> {
    /// Not bounded to 0..100.
    #[inline(always)]
    fn accuracy(self, user: ActorId, skill: &Skill, target: ActorId) -> i32 {
        let evasion = self.state[target].get(StatId::EVA) * i32::from(skill.evadable);
        skill.accuracy + self.state[user].get(StatId::ACC) - evasion
    }
}

impl<S: Sink> Engine<'_, S> {
    /// `aimed_at` counts only when the skill takes a single target.
    #[inline(always)]
    pub(super) fn use_skill(&mut self, actor: ActorId, known: &Known, aimed_at: ActorId) {
        let skill = &*known.skill;
        self.emit(EventKind::SkillUsed {
            actor,
            skill: skill.id,
        });
        let outer = self.blame(Cause::Skill(skill.id));
        match skill.aim.mode {
            TargetMode::Single | TargetMode::User => self.strike(actor, skill, aimed_at),
            _ => self.strike_all(actor, skill),
        }
        self.pay(actor, known);
        self.blame(outer);
    }

    #[inline(never)]
    fn strike_all(&mut self, actor: ActorId, skill: &Skill) {
        let mut targets = std::mem::take(&mut self.scratch.targets);
        targets.clear();
        targets.extend(self.view().valid_targets(actor, skill.aim));
        for &target in &targets {
            self.strike(actor, skill, target);
        }
        self.scratch.targets = targets;
    }

    #[inline(always)]
    fn strike(&mut self, actor: ActorId, skill: &Skill, target: ActorId) {
        let accuracy = self.view().accuracy(actor, skill, target);
        if accuracy < 100 && !self.dice.lands(accuracy) {
            return self.emit(EventKind::Missed {
                actor,
                skill: skill.id,
                target,
            });
        }
        for effect in &skill.effects {
            self.take_effect(actor, skill, effect, target);
        }
    }

    #[inline(always)]
    fn take_effect(&mut self, actor: ActorId, skill: &Skill, effect: &Effect, target: ActorId) {
        if self.state[target].is_standing() {
            match &effect.operation {
                Operation::Damage(damage) => self.damage(actor, skill.id, damage, target),
                Operation::Heal(heal) => self.heal(actor, skill.id, heal, target),
                Operation::Nothing => {}
            }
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
