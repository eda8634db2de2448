//! Fires one trigger, if its owner is able, its limits allow and its condition holds.

use super::calls::Lead;
use crate::battle::dice::Luck;
use crate::battle::engine::Engine;
use crate::battle::state::holder::Span;
use crate::battle::state::{ActorId, Detail, EffectContext, Site, TriggerEvent, Via};
use crate::battle::view::View;
use crate::battle::view::holders::Listener;
use crate::battle::{Cause, EventKind};
use crate::pack::{Has, Occasion, Timing};
use crate::ruleset::StatusId;
use crate::ruleset::formula::{Quantity, Ratio};
use crate::ruleset::skill::special::Edit;
use crate::ruleset::skill::trigger::{Action, Trigger, UNLIMITED};

impl View<'_> {
    #[inline(always)]
    fn is_able(
        self,
        Listener { owner, held, .. }: Listener,
        trigger: &Trigger,
        event: &TriggerEvent,
    ) -> bool {
        let is_still_held = || match (held.site.via, event.detail) {
            (Via::Status(own, _), Detail::Status(lost, _))
                if trigger.on == Occasion::StatusLost && own == lost =>
            {
                true
            }
            (Via::Status(..), _) => self.position_at(held.site).is_some(),
            _ => true,
        };
        let is_parting =
            (trigger.on, trigger.timing, owner) == (Occasion::Downed, Timing::After, event.actor);
        is_parting
            || self.state[owner].is_standing()
                && is_still_held()
                && (!matches!(trigger.action, Action::Skill { .. })
                    || !self.state[owner].is_spent() && !self.is_prevented(owner))
    }

    #[inline(always)]
    pub(crate) fn is_within_limits(self, listener: Listener, trigger: &Trigger) -> bool {
        let mut limits = Span::ALL.into_iter().zip(trigger.limits);
        limits.all(|(span, most)| {
            most == UNLIMITED
                || self
                    .state
                    .times_fired(listener.held.site, span, listener.position)
                    < most
        })
    }
}

impl Engine<'_> {
    /// Says whether it came as far as its chance.
    #[inline(always)]
    pub(super) fn try_trigger(
        &mut self,
        mut listener: Listener,
        subject: ActorId,
        event: &mut TriggerEvent,
    ) -> bool {
        let traits = self.definition.traits_at(listener.held.site);
        let Some(trigger) = traits.map(|traits| &*traits.triggers[listener.position as usize])
        else {
            return false;
        };
        if let Action::Guard | Action::Cover | Action::Shield = trigger.action {
            self.act_built_in(listener, &trigger.action, event);
            return true;
        }
        let (view, key) = (self.view(), (listener.held.site, listener.position));
        if !view.is_able(listener, trigger, event)
            || trigger.is_limited && !view.is_within_limits(listener, trigger)
            || self.is_chain_cut()
            || !trigger.chains && self.scratch.firing.contains(&key)
            || event.is_redirected && trigger.redirects()
            || !trigger.names_built_in && event.status().is_some_and(StatusId::is_built_in)
        {
            return false;
        }
        if trigger.is_by_source {
            listener.owner = listener.held.source.unwrap_or(listener.owner);
        }
        let (outer, rolls) = (self.state.context, self.state.rolls.len());
        self.state.context = EffectContext {
            is_muted: !trigger.chains,
            ..EffectContext::answering(event, trigger.on, subject, listener.held)
        };
        let other = self.state.context.other;
        // What happens to all is, for each trigger, about its own owner.
        if event.point.has(Has::EVERYONE) {
            (
                self.state.context.event.actor,
                self.state.context.event.target,
            ) = (subject, subject);
        }
        let against = other.unwrap_or(subject);
        if trigger.rolls_first {
            self.roll_all(&trigger.rolls, listener.owner, against, false);
        }
        let holds = match (other, &trigger.action) {
            (Some(other), _) => self.view().holds_for(listener.owner, &trigger.when, other),
            (None, Action::Edit(_) | Action::Nothing) => {
                self.view()
                    .holds_for(listener.owner, &trigger.when, subject)
            }
            // `target` is then each one whom it might reach.
            (None, _) => self.view().holds(listener.owner, &trigger.when),
        };
        if holds && !trigger.rolls_first && !trigger.rolls.is_empty() {
            self.roll_all(&trigger.rolls, listener.owner, against, false);
        }
        let is_tried = holds && self.fire(listener, trigger);
        if is_tried && trigger.timing == Timing::Before {
            *event = self.state.context.event;
        }
        self.state.rolls.truncate(rolls);
        self.state.context = outer;
        is_tried
    }

    #[inline(never)]
    fn fire(&mut self, listener: Listener, trigger: &Trigger) -> bool {
        let (owner, context) = (listener.owner, self.state.context);
        let (skill, slot) = match &trigger.action {
            Action::Effects(skill) => (&**skill, None),
            Action::Skill { call, pays } => match self.find_call(
                owner,
                call,
                context.other.or(context.subject).unwrap_or(owner),
                *pays,
            ) {
                Some((skill, slot)) => (skill, slot.filter(|_| *pays)),
                None => return false,
            },
            action => {
                self.carry_out_trigger(listener, trigger, |engine| {
                    if let Action::Edit(edit) = action {
                        engine.edit(owner, edit);
                    }
                });
                return true;
            }
        };
        let lead = Lead {
            parties: match trigger.to {
                Some(to) => [context.party(to), None],
                None => [
                    context.other,
                    context.subject.filter(|&subject| subject != owner),
                ],
            },
            is_binding: trigger.to.is_some(),
            filter: trigger
                .when
                .of_target
                .as_deref()
                .filter(|_| context.other.is_none()),
            score: trigger.score.as_deref(),
        };
        self.with_list(|engine, targets| {
            engine.aim_call(owner, skill, lead, targets);
            if !targets.is_empty() {
                engine.carry_out_trigger(listener, trigger, |engine| {
                    engine.use_called(owner, skill, slot, targets)
                });
            }
            !targets.is_empty()
        })
    }

    /// Rolls its chance, and has it `act`.
    #[inline(always)]
    fn carry_out_trigger(
        &mut self,
        Listener {
            owner,
            held,
            position,
        }: Listener,
        trigger: &Trigger,
        act: impl FnOnce(&mut Self),
    ) {
        let other = self
            .state
            .context
            .other
            .or(self.state.context.subject)
            .unwrap_or(owner);
        if !self.comes_up(&trigger.chance, owner, other) {
            return;
        }
        let Some(outer) = self.begin_reaction(Cause::Trigger {
            owner,
            bearer: trigger.bearer,
        }) else {
            return;
        };
        if !trigger.is_quiet {
            // Threads would fight over the name's reference count.
            let name = trigger
                .name
                .as_ref()
                .filter(|_| self.is_listening())
                .cloned();
            self.emit(EventKind::Triggered {
                actor: owner,
                on: trigger.on,
                name,
            });
        }
        if trigger.is_limited {
            self.count_firing(held.site, position, trigger);
        }
        self.scratch.firing.push((held.site, position));
        if trigger.consumes
            && let Some(position) = self.view().position_at(held.site)
        {
            self.remove_status(held.site.holder, position);
        }
        act(self);
        self.scratch.firing.pop();
        self.end_reaction(outer);
    }

    #[inline(never)]
    fn count_firing(&mut self, site: Site, position: u32, trigger: &Trigger) {
        // A status that has just ended keeps no count.
        if matches!(site.via, Via::Status(..)) && self.view().position_at(site).is_none() {
            return;
        }
        for (span, most) in Span::ALL.into_iter().zip(trigger.limits) {
            if most != UNLIMITED {
                let times = self.state.times_fired(site, span, position);
                self.state.set_times_fired(site, span, position, times + 1);
            }
        }
    }

    /// What is certain draws nothing.
    #[inline(always)]
    pub(crate) fn comes_up(&mut self, chance: &Quantity, actor: ActorId, target: ActorId) -> bool {
        match chance.formula.as_deref() {
            None => chance.fixed >= 100 || self.lands(chance.fixed),
            Some(formula) => {
                let percent = self.evaluate(formula, actor, target);
                percent >= Ratio::from(100) || self.luck().1.lands_at(percent)
            }
        }
    }

    pub(crate) fn edit(&mut self, owner: ActorId, edit: &Edit) {
        let EffectContext {
            event,
            subject,
            other,
            ..
        } = self.state.context;
        match edit {
            Edit::Change(amount) => {
                self.state.context.event.amount =
                    self.evaluate(amount, owner, other.or(subject).unwrap_or(owner))
            }
            Edit::Cancel => {
                self.state.context.event.is_cancelled = true;
                self.emit(EventKind::Cancelled {
                    actor: owner,
                    target: event.target,
                    by: event.actor,
                    on: event.point.occasions()[0].1,
                    skill: event.skill.named(),
                    status: event.status(),
                });
            }
        }
    }
}
