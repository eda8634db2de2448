//! Using a skill: its targets, the roll to hit each, its effects, and what it costs.

mod amount;
mod health;
mod odds;
mod special;
mod stats;
mod statuses;

pub(crate) use amount::Hit;

use super::engine::{Engine, Mode};
use super::state::{ActorId, EffectContext};
use super::view::View;
use super::{Cause, EventKind};
use crate::extension::{Dodged, Missed};
use crate::pack::Recipient;
use crate::ruleset::actor::SkillSlot;
use crate::ruleset::features::Features;
use crate::ruleset::skill::Skill;
use crate::ruleset::skill::effect::{Effect, Operation, Pacing};
use crate::ruleset::stats::StatId;
use crate::ruleset::stats::modifiers::Potency;

impl View<'_> {
    #[inline(always)]
    fn always_hits(self, user: ActorId, skill: &Skill) -> bool {
        self.features.has(Features::DAMAGE)
            && (skill.always_hit || self.state[user].get(StatId::ALWAYS_HIT) > 0)
    }

    /// Whether a reaction has stunned the actor in the middle of its turn.
    pub(super) fn is_interrupted(self, actor: ActorId) -> bool {
        self.state[actor].is_interrupted && self.is_prevented(actor)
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
    pub(super) fn use_skill(&mut self, actor: ActorId, known: &SkillSlot, targets: &[ActorId]) {
        let skill = &*known.skill;
        if M::IS_FULL
            && let Some(item) = known.item()
        {
            return self.use_item(actor, skill, item, targets);
        }
        self.emit(EventKind::SkillUsed {
            actor,
            skill: skill.id,
        });
        let outer = self.set_cause(Cause::Skill(skill.id));
        self.perform_skill(actor, skill, targets);
        if !known.is_free {
            self.pay(actor, known);
        }
        self.set_cause(outer);
    }

    fn use_item(
        &mut self,
        actor: ActorId,
        skill: &Skill,
        item: crate::ruleset::ItemIndex,
        targets: &[ActorId],
    ) {
        let Some(position) = self.state.stock_position(self.state[actor].team, item) else {
            return;
        };
        let left = self.state.stock[position].1.saturating_sub(1);
        self.state.stock[position].1 = left;
        self.emit(EventKind::ItemUsed {
            actor,
            item: skill.id,
            left,
        });
        self.because(Cause::Item(skill.id), |engine| {
            engine.perform_skill(actor, skill, targets)
        });
    }

    /// What a skill does, whoever pays for it.
    #[inline(always)]
    pub(super) fn perform_skill(&mut self, actor: ActorId, skill: &Skill, targets: &[ActorId]) {
        // A trigger's own effects, and a parting shot, go on whatever becomes of their owner.
        let can_be_stopped = self.uses(Features::REACTIONS)
            && skill.id.named().is_some()
            && self.state[actor].is_standing();
        for &aimed_at in targets {
            // An earlier target's fate may have reached this one.
            if M::IS_FULL
                && (self.is_stopped(actor, can_be_stopped)
                    || !super::view::is_in_state(self.state[aimed_at].place, skill.aim.state))
            {
                continue;
            }
            let protector = self.view().protector(actor, skill, aimed_at);
            if let Some(protector) = protector {
                self.emit(EventKind::Covered {
                    actor: protector,
                    target: aimed_at,
                });
            }
            let target = protector.unwrap_or(aimed_at);
            if self.view().always_hits(actor, skill) || self.roll_to_hit(actor, skill, target) {
                match &*skill.effects {
                    // Most skills have one effect, and a loop that is known to run once is no loop.
                    only @ [_] if !M::IS_FULL => {
                        self.take_effects(actor, skill, only, target, false)
                    }
                    effects => self.take_any_effects(actor, skill, effects, target, can_be_stopped),
                }
            }
        }
        if self.uses(Features::MECHANICS | Features::TRIGGERS) {
            self.take_own_effects(actor, skill, can_be_stopped);
        }
    }

    #[inline(never)]
    fn take_any_effects(
        &mut self,
        actor: ActorId,
        skill: &Skill,
        effects: &[Effect],
        target: ActorId,
        can_be_stopped: bool,
    ) {
        self.take_effects(actor, skill, effects, target, can_be_stopped);
    }

    #[inline(never)]
    fn take_own_effects(&mut self, actor: ActorId, skill: &Skill, can_be_stopped: bool) {
        self.take_any_effects(actor, skill, &skill.own_effects, actor, can_be_stopped);
        if !self.state.context.is_trigger {
            self.state.context = EffectContext::default();
        }
    }

    #[inline(always)]
    fn is_stopped(&self, actor: ActorId, can_be_stopped: bool) -> bool {
        M::IS_FULL
            && (self.is_chain_cut()
                || can_be_stopped
                    && (!self.state[actor].is_standing() || self.view().is_interrupted(actor)))
    }

    #[inline(never)]
    pub(super) fn use_skill_on_all(&mut self, actor: ActorId, known: &SkillSlot) {
        self.with_list(|engine, targets| {
            engine
                .view()
                .list_valid_targets(actor, known.skill.aim, targets);
            engine.use_skill(actor, known, targets);
        });
    }

    #[inline(always)]
    fn take_effects(
        &mut self,
        actor: ActorId,
        skill: &Skill,
        effects: &[Effect],
        target: ActorId,
        can_be_stopped: bool,
    ) {
        for (position, effect) in effects.iter().enumerate() {
            if self.is_stopped(actor, can_be_stopped) || position > 0 && self.is_knocked_out(actor)
            {
                return;
            }
            let hits = match effect.pacing.as_deref() {
                Some(pacing) if M::IS_FULL => self.count_hits(actor, pacing, target),
                _ => 1,
            };
            for hits_to_come in (0..hits).rev() {
                // The effects on the user count on from those on the target.
                let first = if std::ptr::eq(effects, &*skill.effects) {
                    0
                } else {
                    skill.effects.len()
                };
                self.pause_for_forecast([first + position, hits_to_come as usize]);
                self.apply_effect(actor, skill, &effect.operation, target);
                if hits_to_come > 0 && !self.can_hit_again(actor, target, can_be_stopped) {
                    break;
                }
            }
            if hits > 0 {
                self.apply_statuses(actor, effect, target);
            }
        }
    }

    fn can_hit_again(&self, actor: ActorId, target: ActorId, can_be_stopped: bool) -> bool {
        let target = &self.state[target];
        target.is_standing()
            && !target.is_spent()
            && !self.is_stopped(actor, can_be_stopped)
            && !self.is_knocked_out(actor)
    }

    /// Whether knockback has taken the last of its HP. It then gives each remaining target only a first hit.
    #[inline(always)]
    fn is_knocked_out(&self, actor: ActorId) -> bool {
        self.uses(Features::DAMAGE)
            && self.state[actor].is_standing()
            && self.state[actor].is_spent()
            && !self.state.order.is_in_group
    }

    /// How many times an effect happens: 0 when its condition or its chance fails.
    fn count_hits(&mut self, actor: ActorId, pacing: &Pacing, target: ActorId) -> u32 {
        if !self.view().holds_for(actor, &pacing.when, target) {
            return 0;
        }
        if pacing.chance < 100 && !self.lands(pacing.chance) {
            self.emit(EventKind::EffectFailed { actor, target });
            return 0;
        }
        pacing.fewest_hits + self.roll_up_to(pacing.hits_spread)
    }

    #[inline(always)]
    fn roll_to_hit(&mut self, actor: ActorId, rules: &Skill, target: ActorId) -> bool {
        let (accuracy, skill) = (self.view().accuracy(actor, rules, target), rules.id);
        if accuracy < 100
            && !self.lands(accuracy)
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
            && self.lands(dodge)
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
    fn apply_effect(
        &mut self,
        actor: ActorId,
        skill: &Skill,
        operation: &Operation,
        target: ActorId,
    ) {
        match operation {
            Operation::Damage(damage) if self.state[target].is_standing() => {
                self.damage(actor, skill, damage, target)
            }
            Operation::Heal(heal) if self.state[target].is_standing() => {
                self.heal(actor, skill.id.named(), heal, target)
            }
            Operation::Special(special) if M::IS_FULL => {
                self.apply_special(actor, skill, special, target)
            }
            _ => {}
        }
    }

    #[inline(always)]
    fn apply_statuses(&mut self, actor: ActorId, effect: &Effect, target: ActorId) {
        for application in &effect.applies {
            let recipient = match application.to {
                Recipient::Target => target,
                Recipient::User => actor,
            };
            if self.state[recipient].is_standing() && self.lands(application.chance) {
                let strength = application.strength.as_deref().filter(|_| M::IS_FULL);
                let strength = strength.map_or(1, |formula| self.amount(formula, actor, target));
                self.apply_status(
                    recipient,
                    application.status,
                    application.duration,
                    Potency {
                        strength,
                        stacks: application.stacks,
                    },
                );
            }
        }
    }

    #[inline(always)]
    fn pay(&mut self, actor: ActorId, known: &SkillSlot) {
        let (state, skill) = (&mut *self.state, &*known.skill);
        let fighter = &mut state.fighters[actor.index()];
        fighter.main_resource.amount -= known.main_cost;
        if M::IS_FULL {
            // The skill itself, or a reaction to it, may have drained what was to pay for it.
            fighter.main_resource.add(0);
        }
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
