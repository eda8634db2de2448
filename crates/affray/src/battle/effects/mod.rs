//! Using a skill: its targets, the roll to hit each, its effects, and what it costs.

mod amount;
mod health;
mod special;
mod stats;
mod statuses;

pub(crate) use amount::Hit;

use std::hint::cold_path;

use super::dice::Luck;
use super::engine::{Audience, Case, Engine};
use super::state::ActorId;
use super::view::{View, is_in_state};
use super::{Cause, EventKind};
use crate::extension::{Dodged, Missed};
use crate::pack::{Occasion, Recipient, TargetState};
use crate::ruleset::ItemIndex;
use crate::ruleset::actor::SkillSlot;
use crate::ruleset::actor::extras::Extras;
use crate::ruleset::skill::Skill;
use crate::ruleset::skill::effect::{Effect, Operation, Pacing};
use crate::ruleset::stats::StatId;
use crate::ruleset::stats::modifiers::Potency;

/// What may answer a skill on its user's side, and on its target's.
const OF_USER: Extras = Extras::all([
    Extras::HOOKS,
    Extras::ALWAYS_HITS,
    Extras::INTERRUPTED,
    Extras::trigger(Occasion::HitDealt),
    Extras::trigger(Occasion::DownedOther),
]);
const OF_TARGET: Extras = Extras::all([
    Extras::HOOKS,
    Extras::DEFENSES,
    Extras::UNDYING,
    Extras::STANCE,
    Extras::trigger(Occasion::HitTaken),
    Extras::trigger(Occasion::HpBelow),
]);

const RARE: Extras = Extras::all([
    Extras::HOOKS,
    Extras::STANCE,
    Extras::UNDYING,
    Extras::ALWAYS_HITS,
    Extras::INTERRUPTED,
]);
const BEYOND_TRIGGERS: Extras = Extras::all([OF_USER, OF_TARGET]).without(Extras::HIT_TRIGGERS);

impl View<'_> {
    #[inline(always)]
    fn case(self, user: ActorId, target: ActorId) -> Case {
        Case::with(self.state[user].extras | self.state[target].extras)
    }

    #[inline(always)]
    fn always_hits(self, user: ActorId, skill: &Skill) -> bool {
        skill.always_hit || self.state[user].get(StatId::ALWAYS_HIT) > 0
    }

    pub(super) fn hit_chance(self, user: ActorId, skill: &Skill, target: ActorId) -> f64 {
        if self.always_hits(user, skill) {
            return 1.0;
        }
        let dodge = self.state[target].get(StatId::DODGE) * i32::from(skill.evadable);
        f64::from(self.accuracy(user, skill, target).clamp(0, 100) * (100 - dodge.clamp(0, 100)))
            / 10_000.0
    }

    /// Whether a reaction has stunned the actor in the middle of its turn.
    #[inline(always)]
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

impl Engine<'_> {
    #[inline(never)]
    pub(super) fn use_skill_on(&mut self, actor: ActorId, slot: &SkillSlot, targets: &[ActorId]) {
        self.use_skill(actor, slot, targets);
        self.pay(actor, slot, false);
    }

    /// For an actor who is standing, by its own choice. The caller then has it [`pay`](Self::pay).
    #[inline(always)]
    pub(super) fn use_skill(&mut self, actor: ActorId, slot: &SkillSlot, targets: &[ActorId]) {
        let skill = &*slot.skill;
        if !skill.is_plain {
            cold_path();
            return self.aside().use_any_skill(actor, slot, targets);
        }
        self.emit(EventKind::SkillUsed {
            actor,
            skill: skill.id,
        });
        self.set_cause(Cause::Skill(skill.id), Case::PLAIN);
        for &target in targets {
            let (user, aimed_at) = (&self.state[actor], &self.state[target]);
            if user.extras.any(OF_USER) || aimed_at.extras.any(OF_TARGET) {
                cold_path();
                self.aside().reach_answered(actor, skill, target);
            } else {
                self.reach(actor, skill, target, true, Case::PLAIN);
            }
        }
        self.set_cause(Cause::Rules, Case::PLAIN);
    }

    /// A plain skill, where someone has more to say to it.
    #[inline(never)]
    fn reach_answered(&mut self, actor: ActorId, skill: &Skill, target: ActorId) {
        let outer = std::mem::replace(&mut self.scratch.cause, Cause::Skill(skill.id));
        if self.view().case(actor, target).has(BEYOND_TRIGGERS) {
            self.reach_any(actor, skill, target, true);
        } else {
            self.reach(actor, skill, target, true, Case::ANSWERED);
        }
        (self.scratch.cause, self.state.context.damage) = (outer, 0);
    }

    #[inline(never)]
    fn use_any_skill(&mut self, actor: ActorId, slot: &SkillSlot, targets: &[ActorId]) {
        let skill = &*slot.skill;
        if let Some(item) = slot.item() {
            return self.use_item(actor, skill, item, targets);
        }
        self.emit(EventKind::SkillUsed {
            actor,
            skill: skill.id,
        });
        self.set_cause(Cause::Skill(skill.id), Case::ANY);
        self.perform_skill(actor, skill, targets, true);
        self.set_cause(Cause::Rules, Case::ANY);
    }

    #[inline(never)]
    fn use_item(&mut self, actor: ActorId, skill: &Skill, item: ItemIndex, targets: &[ActorId]) {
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
            engine.perform_skill(actor, skill, targets, true)
        });
    }

    /// What a skill does, whoever pays for it. Unless it `can_be_stopped`, it goes on whatever becomes of the actor.
    #[inline(always)]
    pub(super) fn perform_skill(
        &mut self,
        actor: ActorId,
        skill: &Skill,
        targets: &[ActorId],
        can_be_stopped: bool,
    ) {
        for &target in targets {
            self.reach_any(actor, skill, target, can_be_stopped);
        }
        if !skill.own_effects.is_empty() {
            self.state.context.aimed_at = targets.first().copied();
            self.take_effects(actor, skill, &skill.own_effects, actor, can_be_stopped);
            self.state.context.aimed_at = None;
        }
        if !self.state.context.is_trigger {
            self.state.context.damage = 0;
        }
    }

    /// Neither case is inlined: in a loop, which mostly runs once, it would first load all that it might need.
    #[inline(always)]
    fn reach_any(&mut self, actor: ActorId, skill: &Skill, target: ActorId, can_be_stopped: bool) {
        let extras = self.state[actor].extras | self.state[target].extras;
        match self.audience {
            Audience::Nobody if !extras.any(RARE) => {
                self.reach_unheard(actor, skill, target, can_be_stopped, extras)
            }
            _ => self.reach_in_full(actor, skill, target, can_be_stopped),
        }
    }

    #[inline(never)]
    fn reach_unheard(
        &mut self,
        actor: ActorId,
        skill: &Skill,
        target: ActorId,
        can_be_stopped: bool,
        extras: Extras,
    ) {
        let mut engine = Engine {
            audience: Audience::Nobody,
            ..self.aside()
        };
        engine.reach(
            actor,
            skill,
            target,
            can_be_stopped,
            Case::with(extras.without(RARE)),
        );
    }

    #[inline(never)]
    fn reach_in_full(
        &mut self,
        actor: ActorId,
        skill: &Skill,
        target: ActorId,
        can_be_stopped: bool,
    ) {
        self.reach(
            actor,
            skill,
            target,
            can_be_stopped,
            self.view().case(actor, target),
        );
    }

    #[inline(never)]
    fn apply_any_effect(
        &mut self,
        actor: ActorId,
        skill: &Skill,
        operation: &Operation,
        target: ActorId,
    ) {
        self.apply_effect(
            actor,
            skill,
            operation,
            target,
            self.view().case(actor, target),
        );
    }

    /// What a skill does to one target.
    #[inline(always)]
    fn reach(
        &mut self,
        actor: ActorId,
        skill: &Skill,
        mut target: ActorId,
        can_be_stopped: bool,
        mut case: Case,
    ) {
        let state = if case.is_plain() {
            TargetState::Standing
        } else {
            skill.aim.state
        };
        // An earlier target's fate may have reached this one.
        if !is_in_state(self.state[target].place, state)
            || !case.is_plain() && self.is_chain_cut()
            || case.has(Extras::INTERRUPTED) && self.is_stopped(actor, can_be_stopped)
        {
            return;
        }
        if case.has(Extras::STANCE)
            && let Some(protector) = self.view().protector(actor, skill, target)
        {
            self.emit(EventKind::Covered {
                actor: protector,
                target,
            });
            (target, case) = (protector, Case::ANY);
        }
        let is_hit = self.roll_to_hit(actor, skill, target, case);
        if !case.is_plain() {
            self.note_for_forecast(target, is_hit);
        }
        if !is_hit {
            return;
        }
        match &*skill.effects {
            // Most skills are one effect that happens once. Only a hook on the roll can have stopped that.
            [only, ..] if case.is_plain() || skill.is_single && !case.has(Extras::HOOKS) => {
                self.apply_effect(actor, skill, &only.operation, target, case);
                self.apply_statuses(actor, only, target, case);
            }
            effects if !case.is_plain() => {
                self.aside()
                    .take_effects(actor, skill, effects, target, can_be_stopped)
            }
            _ => {}
        }
    }

    /// Whether a reaction has put an end to the skill that the actor is using.
    #[inline(always)]
    fn is_stopped(&self, actor: ActorId, can_be_stopped: bool) -> bool {
        let fighter = &self.state[actor];
        self.is_chain_cut()
            || fighter.extras.any(Extras::INTERRUPTED)
                && can_be_stopped
                && (fighter.was_felled && !fighter.is_standing()
                    || self.view().is_interrupted(actor))
    }

    #[inline(never)]
    fn take_effects(
        &mut self,
        actor: ActorId,
        skill: &Skill,
        effects: &[Effect],
        target: ActorId,
        can_be_stopped: bool,
    ) {
        // The effects on the user count on from those on the target.
        let first = if std::ptr::eq(effects, &*skill.effects) {
            0
        } else {
            skill.effects.len()
        };
        for (position, effect) in effects.iter().enumerate() {
            if self.is_stopped(actor, can_be_stopped) || position > 0 && self.is_knocked_out(actor)
            {
                return;
            }
            let pacing = effect.pacing.as_deref();
            let hits = pacing.map_or(1, |pacing| self.count_hits(actor, pacing, target));
            for hits_to_come in (0..hits).rev() {
                if self.pause_for_forecast([
                    first + position,
                    hits_to_come as usize,
                    target.index(),
                ]) {
                    return;
                }
                self.apply_any_effect(actor, skill, &effect.operation, target);
                if hits_to_come > 0 && !self.can_hit_again(actor, target, can_be_stopped) {
                    break;
                }
            }
            if hits > 0 {
                self.apply_statuses(actor, effect, target, Case::ANY);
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
    fn is_knocked_out(&self, actor: ActorId) -> bool {
        let fighter = &self.state[actor];
        fighter.is_standing() && fighter.is_spent() && !self.state.order.is_in_group
    }

    /// How many times an effect happens: 0 when its condition or its chance fails.
    fn count_hits(&mut self, actor: ActorId, pacing: &Pacing, target: ActorId) -> u32 {
        let aimed_at = self.state.context.aimed_at.unwrap_or(target);
        if !self.view().holds_for(actor, &pacing.when, aimed_at) {
            return 0;
        }
        if pacing.chance < 100 && !self.lands(pacing.chance) {
            self.emit(EventKind::EffectFailed { actor, target });
            return 0;
        }
        pacing.fewest_hits + self.roll_up_to(pacing.hits_spread)
    }

    #[inline(always)]
    fn roll_to_hit(&mut self, actor: ActorId, rules: &Skill, target: ActorId, case: Case) -> bool {
        if !case.is_plain() && rules.always_hit
            || case.has(Extras::ALWAYS_HITS) && self.view().always_hits(actor, rules)
        {
            return true;
        }
        let (accuracy, skill) = (self.view().accuracy(actor, rules, target), rules.id);
        if accuracy < 100 && !self.luck_for(case).1.lands(accuracy) {
            let miss = |_: View| Missed {
                actor,
                skill,
                target,
                vetoed: false,
            };
            if !(case.has(Extras::HOOKS) && self.hook(miss).is_some_and(|miss| miss.vetoed)) {
                self.emit(EventKind::Missed {
                    actor,
                    skill,
                    target,
                });
                return false;
            }
        }
        if !(case.has(Extras::DEFENSES) && rules.evadable) {
            return true;
        }
        let dodge = self.state[target].get(StatId::DODGE);
        let dodged = |_: View| Dodged {
            actor,
            skill,
            target,
            vetoed: false,
        };
        if dodge > 0
            && self.lands(dodge)
            && !(case.has(Extras::HOOKS) && self.hook(dodged).is_some_and(|dodge| dodge.vetoed))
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
        case: Case,
    ) {
        let is_standing = case.is_plain() || self.state[target].is_standing();
        match operation {
            Operation::Damage(damage) if is_standing => {
                self.damage(actor, skill, damage, target, case)
            }
            Operation::Heal(heal) if is_standing => {
                self.heal(actor, skill.id.named(), heal, target, case)
            }
            Operation::Special(special) if !case.is_plain() => {
                self.aside().apply_special(actor, skill, special, target)
            }
            _ => {}
        }
    }

    #[inline(always)]
    fn apply_statuses(&mut self, actor: ActorId, effect: &Effect, target: ActorId, case: Case) {
        for application in &effect.applies {
            let recipient = match application.to {
                Recipient::Target => target,
                Recipient::User => actor,
            };
            if self.state[recipient].is_standing()
                && self.luck_for(case).1.lands(application.chance)
            {
                let strength = application.strength.as_deref().filter(|_| !case.is_plain());
                let strength =
                    strength.map_or(1, |formula| self.aside().amount(formula, actor, target));
                let potency = Potency {
                    strength,
                    stacks: application.stacks,
                };
                self.aside().apply_status(
                    recipient,
                    application.status,
                    application.duration,
                    potency,
                );
            }
        }
    }

    /// Takes what a skill that was just used costs. When it `was_whole_turn`, this also notes the turn as spent on it.
    /// Gives the actor's extras.
    #[inline(always)]
    pub(super) fn pay(&mut self, actor: ActorId, slot: &SkillSlot, was_whole_turn: bool) -> Extras {
        let (state, skill) = (&mut *self.state, &*slot.skill);
        let fighter = &mut state.fighters[actor.index()];
        let (extras, turn) = (fighter.extras, fighter.turns);
        if was_whole_turn {
            fighter.acted_on_turn = turn;
        }
        if slot.is_free {
            return extras;
        }
        // The skill itself, or a reaction to it, may have drained what was to pay for it.
        fighter.main_resource.amount = (fighter.main_resource.amount - slot.main_cost).max(0);
        for cost in &slot.other_costs {
            let pool = state
                .other_resources
                .at_mut(fighter.other_resources, cost.resource - 1);
            pool.add(-cost.amount);
        }
        let held = state.slots.at_mut(fighter.slots, slot.index);
        held.ready_on_turn = turn + skill.cooldown + 1;
        held.pp -= u32::from(skill.max_pp > 0);
        if was_whole_turn {
            (held.uses, held.used_on_turn) = (1, turn);
        }
        if held.pp == 0 {
            cold_path();
            let depleted = EventKind::PpDepleted {
                actor,
                skill: skill.id,
            };
            self.because(Cause::Skill(skill.id), |engine| engine.emit(depleted));
        }
        extras
    }
}
