//! Fires one trigger, if its owner is able, its limits allow and its condition holds.

use super::calls::Lead;
use crate::battle::dice::Luck;
use crate::battle::engine::{Audience, Engine};
use crate::battle::state::holder::Span;
use crate::battle::state::{ActorId, Detail, EffectContext, Site, TriggerEvent, Via};
use crate::battle::view::View;
use crate::battle::view::holders::Listener;
use crate::battle::{Cause, EventKind};
use crate::pack::{Has, Occasion, Recipient, Timing};
use crate::ruleset::StatusId;
use crate::ruleset::actor::SkillSlot;
use crate::ruleset::formula::{Quantity, Ratio};
use crate::ruleset::skill::Skill;
use crate::ruleset::skill::special::Edit;
use crate::ruleset::skill::trigger::{Action, Trigger, UNLIMITED};

/// One trigger at one moment.
#[derive(Clone, Copy)]
struct Attempt<'a> {
    /// Its listener's, unless it is fired by its status's source.
    owner: ActorId,
    subject: ActorId,
    other: Option<ActorId>,
    listener: &'a Listener,
    trigger: &'a Trigger,
}

impl Attempt<'_> {
    /// Whom `target` means in its rolls and its chance.
    #[inline(always)]
    fn against(&self) -> ActorId {
        self.other.unwrap_or(self.subject)
    }

    #[inline(always)]
    fn holds(&self, view: View) -> bool {
        let Trigger { when, action, .. } = self.trigger;
        // With no other party, `target` is each one whom its effects might reach, and is asked then.
        let has_target =
            || self.other.is_some() || matches!(action, Action::Edit(_) | Action::Nothing);
        view.holds(self.owner, when)
            && when.of_target.as_deref().is_none_or(|own| {
                !has_target()
                    || view
                        .evaluate_apart(own, self.owner, self.against(), None)
                        .is_true()
            })
    }

    #[inline(always)]
    fn direct_target(&self, view: View, skill: &Skill, event: &TriggerEvent) -> Option<ActorId> {
        let target = match self.trigger.to {
            Some(Recipient::Other) => self.other.or(event.culprit)?,
            Some(Recipient::Source) => self.listener.held.source?,
            Some(Recipient::Bearer) => self.listener.held.site.holder.actor()?,
            Some(_) => self.subject,
            None => self.owner,
        };
        let is_finished = self.trigger.to.is_some() && view.is_finished(skill, target);
        (!is_finished && view.is_valid_target(self.owner, skill.aim, target)).then_some(target)
    }
}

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
    #[inline(never)]
    pub(super) fn try_trigger(
        &mut self,
        listener: &Listener,
        subject: ActorId,
        event: &mut TriggerEvent,
    ) -> bool {
        let traits = self.definition.traits_at(listener.held.site);
        let Some(trigger) = traits.map(|traits| &*traits.triggers[listener.position as usize])
        else {
            return false;
        };
        if let Action::Guard | Action::Cover | Action::Shield = trigger.action {
            self.act_built_in(*listener, &trigger.action, event);
            return true;
        }
        let (view, key) = (self.view(), (listener.held.site, listener.position));
        if !view.is_able(*listener, trigger, event)
            || trigger.is_limited && !view.is_within_limits(*listener, trigger)
            || self.is_chain_cut()
            || !trigger.chains && self.scratch.firing.contains(&key)
            || event.is_redirected && trigger.redirects()
            || !trigger.names_built_in && event.status().is_some_and(StatusId::is_built_in)
        {
            return false;
        }
        let owner = listener
            .held
            .source
            .filter(|_| trigger.is_by_source)
            .unwrap_or(listener.owner);
        let attempt = Attempt {
            owner,
            subject,
            other: event.other(trigger.on),
            listener,
            trigger,
        };
        let Some(skill) = trigger.direct_effects() else {
            return self.try_in_context(&attempt, event);
        };
        let Some(target) = attempt
            .holds(view)
            .then(|| attempt.direct_target(view, skill, event))
            .flatten()
        else {
            return false;
        };
        if trigger.chance.fixed >= 100 || self.lands(trigger.chance.fixed) {
            self.in_context(
                &attempt,
                event,
                #[inline(always)]
                |engine| {
                    engine.carry_out_trigger(
                        &attempt,
                        #[inline(always)]
                        |engine| engine.perform_skill(owner, skill, &[target], false),
                    );
                    true
                },
            );
        }
        true
    }

    /// Lets formulas read the moment during `act`. If that says that the trigger was tried, the moment stays as it left it.
    #[inline(always)]
    fn in_context(
        &mut self,
        attempt: &Attempt,
        event: &mut TriggerEvent,
        act: impl FnOnce(&mut Self) -> bool,
    ) -> bool {
        let &Attempt {
            subject,
            listener,
            trigger,
            ..
        } = attempt;
        let outer = self.state.context;
        self.state.context = EffectContext {
            is_muted: !trigger.chains,
            ..EffectContext::answering(event, trigger.on, subject, listener.held)
        };
        // What happens to all is, for each trigger, about its own owner.
        if event.point.has(Has::EVERYONE) {
            (
                self.state.context.event.actor,
                self.state.context.event.target,
            ) = (subject, subject);
        }
        let is_tried = act(self);
        if is_tried && trigger.timing == Timing::Before {
            *event = self.state.context.event;
        }
        self.state.context = outer;
        is_tried
    }

    #[inline(never)]
    fn try_in_context(&mut self, attempt: &Attempt, event: &mut TriggerEvent) -> bool {
        let (Attempt { owner, trigger, .. }, rolls) = (*attempt, self.state.rolls.len());
        let is_tried = self.in_context(
            attempt,
            event,
            #[inline(always)]
            |engine| {
                if trigger.rolls_first {
                    engine.roll_all(&trigger.rolls, owner, attempt.against(), false);
                }
                if !attempt.holds(engine.view()) {
                    return false;
                }
                if !trigger.rolls_first && !trigger.rolls.is_empty() {
                    engine.roll_all(&trigger.rolls, owner, attempt.against(), false);
                }
                match &trigger.action {
                    Action::Effects(skill) => engine.fire(attempt, skill, None),
                    Action::Skill { call, pays } => {
                        (engine.find_call(owner, call, attempt.against(), *pays)).is_some_and(
                            |(skill, slot)| engine.fire(attempt, skill, slot.filter(|_| *pays)),
                        )
                    }
                    action => {
                        if engine.comes_up(&trigger.chance, owner, attempt.against()) {
                            engine.carry_out_trigger(attempt, |engine| {
                                if let Action::Edit(edit) = action {
                                    engine.edit(owner, edit)
                                }
                            });
                        }
                        true
                    }
                }
            },
        );
        self.state.rolls.truncate(rolls);
        is_tried
    }

    /// Says whether it had a target.
    #[inline(never)]
    fn fire(&mut self, attempt: &Attempt, skill: &Skill, slot: Option<&SkillSlot>) -> bool {
        let Attempt {
            owner,
            subject,
            other,
            trigger,
            ..
        } = *attempt;
        let lead = Lead {
            parties: match trigger.to {
                Some(to) => [self.state.context.party(to), None],
                None => [other, Some(subject).filter(|&subject| subject != owner)],
            },
            is_binding: trigger.to.is_some(),
            filter: trigger
                .when
                .of_target
                .as_deref()
                .filter(|_| other.is_none()),
            score: trigger.score.as_deref(),
        };
        self.with_list(|engine, targets| {
            engine.aim_call(owner, skill, lead, targets);
            if !targets.is_empty() && engine.comes_up(&trigger.chance, owner, attempt.against()) {
                engine.carry_out_trigger(attempt, |engine| {
                    engine.use_called(owner, skill, slot, targets)
                });
            }
            !targets.is_empty()
        })
    }

    /// Has it `act`, as one link of a chain.
    #[inline(always)]
    fn carry_out_trigger(&mut self, attempt: &Attempt, act: impl FnOnce(&mut Self)) {
        let Attempt {
            owner,
            listener: &Listener { held, position, .. },
            trigger,
            ..
        } = *attempt;
        let Some(outer) = self.begin_reaction(Cause::Trigger {
            owner,
            bearer: trigger.bearer,
        }) else {
            return;
        };
        if !trigger.is_quiet && !matches!(self.audience, Audience::Nobody) {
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
        if trigger.consumes {
            self.remove_status_at(held.site);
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
