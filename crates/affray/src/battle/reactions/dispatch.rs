//! Puts a point to all who answer it, in order.
//!
//! The highest priority goes first. Among equals the acting side goes before the target's and, for each, its own triggers
//! before those of onlookers. A game's hooks come after priority 0.

use std::cmp::Reverse;

use super::answers::Answers;
use crate::battle::EventKind;
use crate::battle::engine::Engine;
use crate::battle::state::{ActorId, Detail, Holder, Site, TriggerEvent};
use crate::battle::view::View;
use crate::battle::view::holders::Listener;
use crate::extension::slot_of;
use crate::limits;
use crate::pack::tables::points::Point;
use crate::pack::{Has, TargetMode};
use crate::pack::{Occasion, Role, Timing};
use crate::ruleset::StatusId;
use crate::ruleset::actor::extras::Extras;
use crate::ruleset::skill::effect::{Effect, Operation};
use crate::ruleset::skill::special::Special;
use crate::ruleset::skill::trigger::Action;
use crate::ruleset::skill::trigger::Trigger;

/// An answer whose time has come. They are all noted first, since one may end the status that bears the next.
#[derive(Clone, Copy)]
pub(crate) struct Due {
    /// Twice a trigger's priority, so that hooks fit between.
    rank: i64,
    pub(super) on: Occasion,
    pub(super) subject: ActorId,
    pub(super) answer: Answer,
}

#[derive(Clone, Copy)]
pub(super) enum Answer {
    Trigger(Listener),
    Hooks(Timing),
    /// It is no longer wanted.
    Dropped,
}

impl Due {
    #[inline(always)]
    fn of(listener: Listener, trigger: &Trigger, subject: ActorId) -> Self {
        Self {
            rank: 2 * i64::from(trigger.priority),
            on: trigger.on,
            subject,
            answer: Answer::Trigger(listener),
        }
    }
}

impl View<'_> {
    /// Whether a trigger of a team's or the field's, at a moment that all there share, does something to each of them.
    fn is_for_each(
        self,
        Listener {
            owner,
            held,
            position,
        }: Listener,
    ) -> bool {
        let trigger = self
            .definition
            .traits_at(held.site)
            .map(|traits| &*traits.triggers[position as usize]);
        let Some((Action::Effects(skill), on)) =
            trigger.map(|trigger| (&trigger.action, trigger.on))
        else {
            return false;
        };
        let is_personal = |effect: &Effect| match (&effect.operation, effect.special()) {
            (Operation::Nothing, _) => effect.applies.iter().any(|own| {
                own.status == StatusId::NONE
                    || self.holder_for(owner, own.status) == Holder::Actor(owner)
            }),
            (_, Some(&Special::Resource { resource, .. })) => self
                .find_pool(owner, resource, held.site)
                .is_none_or(|at| at.site.holder == Holder::Actor(owner)),
            (_, special) => !matches!(
                special,
                Some(
                    Special::Summon(_)
                        | Special::Item { .. }
                        | Special::SetVariable(..)
                        | Special::EndBattle { .. }
                )
            ),
        };
        let is_common = on.point().has(Has::EVERYONE)
            || matches!(
                on,
                Occasion::Expired | Occasion::StatusGained | Occasion::StatusLost
            );
        is_common && skill.aim.mode == TargetMode::User && skill.effects.iter().any(is_personal)
    }

    /// Whether HP has just fallen past a trigger's threshold, or the maximum has risen past it.
    #[inline(always)]
    pub(super) fn has_crossed(self, event: &TriggerEvent, below: i32) -> bool {
        let fighter = &self.state[event.actor];
        let gained = if let Detail::MaxHpGained(gained) = event.detail {
            gained
        } else {
            0
        };
        fighter.is_below(below)
            && (i64::from(fighter.hp) + event.amount.floor()) * 100
                >= i64::from(below) * i64::from(fighter.max_hp() - gained)
    }
}

impl Engine<'_> {
    #[inline(always)]
    pub(crate) fn is_heard(&self, point: Point, actor: ActorId, target: ActorId) -> bool {
        let (actor, target) = (self.state[actor].extras, self.state[target].extras);
        let mut is_heard = (actor | target).any(Extras::HOOKS);
        for &(role, on) in point.occasions() {
            let party = if role == Role::Actor { actor } else { target };
            is_heard |= party.any(Extras::trigger(on));
        }
        is_heard
    }

    /// An actor's bit for an occasion stands for before it and after it alike, so this asks the battle which it is.
    #[inline(always)]
    pub(crate) fn is_heard_at(&self, event: &TriggerEvent, timing: Timing) -> bool {
        let (definition, occasions) = (self.definition, event.point.occasions());
        self.is_heard(event.point, event.actor, event.target)
            && (occasions
                .iter()
                .any(|own| definition.moments.has(own.1, timing))
                || definition.hooked_points != 0)
    }

    /// Lets them edit what is about to happen, and says whether it is to.
    #[inline(always)]
    pub(crate) fn before(&mut self, event: &mut TriggerEvent) -> bool {
        if self.is_heard_at(event, Timing::Before) {
            self.aside().dispatch(event, Timing::Before);
        }
        !event.is_cancelled
    }

    #[inline(always)]
    pub(crate) fn after(&mut self, event: TriggerEvent) {
        if self.is_heard_at(&event, Timing::After) {
            self.aside().dispatch(&mut { event }, Timing::After);
        }
    }

    #[inline(never)]
    pub(crate) fn dispatch(&mut self, event: &mut TriggerEvent, timing: Timing) {
        match self.view().answers_to(event, timing) {
            Answers::None => {}
            Answers::One(listener) => {
                let (aimed_at, first) = (event.target, self.scratch.due.len());
                self.try_trigger(&listener, listener.owner, event);
                if event.target != aimed_at && !event.is_cancelled {
                    self.turn_to_new_target(event, first);
                    self.answer_gathered(event, first);
                }
            }
            Answers::Several => self.gather_and_answer(event, timing),
        }
    }

    #[inline(never)]
    fn gather_and_answer(&mut self, event: &mut TriggerEvent, timing: Timing) {
        let first = self.scratch.due.len();
        let definition = self.definition;
        for on in event
            .occasions()
            .filter(|&on| definition.moments.has(on, timing) || definition.hooked_points != 0)
        {
            self.gather(event, on, timing);
        }
        self.answer_gathered(event, first);
    }

    /// Notes what is due on one occasion, and gives where that starts among all that is.
    #[inline(never)]
    fn gather(&mut self, event: &TriggerEvent, on: Occasion, timing: Timing) -> usize {
        let (subject, (view, _, scratch)) = (event.subject(on), self.parts());
        let first = scratch.due.len();
        view.each_listener(
            on,
            timing,
            subject,
            #[inline(always)]
            |listener, trigger| {
                if on != Occasion::HpBelow || view.has_crossed(event, trigger.below) {
                    scratch.due.push(Due::of(listener, trigger, subject));
                }
            },
        );
        self.gather_hooks(on, timing, subject);
        first
    }

    /// The same for after something that is about to end the statuses which bear some of them.
    #[inline(always)]
    pub(crate) fn gather_ahead(&mut self, event: &TriggerEvent, on: Occasion) -> usize {
        match self.state[event.subject(on)]
            .extras
            .any(Extras::trigger(on))
            || self.definition.hooked_points != 0
        {
            true => self.aside().gather(event, on, Timing::After),
            false => self.scratch.due.len(),
        }
    }

    #[inline(always)]
    fn gather_hooks(&mut self, on: Occasion, timing: Timing, subject: ActorId) {
        if self.definition.hooked_points != 0
            && self.definition.hooked_points >> slot_of(on, timing) & 1 == 1
        {
            self.scratch.due.push(Due {
                rank: -1,
                on,
                subject,
                answer: Answer::Hooks(timing),
            });
        }
    }

    /// Notes what is due after something that happens to everyone standing under a holder, in this round's order. With
    /// `only`, it is for the triggers at that site.
    pub(crate) fn gather_under(
        &mut self,
        holder: Holder,
        on: Occasion,
        only: Option<Site>,
    ) -> usize {
        let (view, _, scratch) = self.parts();
        let first = scratch.due.len();
        for actor in view.state.order.actors() {
            let fighter = &view.state[actor];
            if fighter.extras.any(Extras::trigger(on))
                && fighter.is_standing()
                && view.state.covers(holder, actor)
            {
                view.each_listener_of(actor, on, Timing::After, actor, &mut |listener, trigger| {
                    if only.is_none_or(|site| site == listener.held.site) {
                        scratch.due.push(Due::of(listener, trigger, actor));
                    }
                });
            }
        }
        first
    }

    /// Puts a point that happens to all at once.
    #[inline(never)]
    pub(crate) fn announce_to_all(&mut self, on: Occasion) {
        let first = match self.definition.moments.has(on, Timing::After)
            && self.state.broadcast.any(Extras::trigger(on))
            && (self.definition.hooked_points != 0 || self.view().may_be_answered(on))
        {
            true => self.gather_under(Holder::Field, on, None),
            false => self.scratch.due.len(),
        };
        self.gather_hooks(on, Timing::After, ActorId::default());
        self.answer_gathered(&mut TriggerEvent::of(on.point(), ActorId::default()), first);
    }

    #[inline(always)]
    fn sort_from(&mut self, first: usize) {
        if self.scratch.due.len() < first + 2 {
            return;
        }
        let due = &mut self.scratch.due[first..];
        // Stable, and unlike the library's it never allocates.
        for next in 1..due.len() {
            let place = due[..next]
                .partition_point(|earlier| Reverse(earlier.rank) <= Reverse(due[next].rank));
            due[place..=next].rotate_right(1);
        }
    }

    #[inline(always)]
    pub(crate) fn answer_gathered(&mut self, event: &mut TriggerEvent, first: usize) {
        if self.scratch.due.len() > first {
            self.aside().answer_in_order(event, first);
        }
    }

    #[inline(never)]
    fn answer_in_order(&mut self, event: &mut TriggerEvent, first: usize) {
        self.sort_from(first);
        let mut next = first;
        while let Some(&due) = self.scratch.due.get(next) {
            let aimed_at = event.target;
            next += 1;
            match due.answer {
                Answer::Trigger(listener) => {
                    if self.try_trigger(&listener, due.subject, event)
                        && !matches!(listener.held.site.holder, Holder::Actor(_))
                        && !self.view().is_for_each(listener)
                    {
                        self.drop_copies(listener, next);
                    }
                }
                Answer::Hooks(timing) if !event.status().is_some_and(StatusId::is_built_in) => {
                    self.run_moment_hooks(due, timing, event)
                }
                Answer::Hooks(_) => {}
                Answer::Dropped => {}
            }
            if event.is_cancelled {
                break;
            }
            if event.target != aimed_at {
                self.turn_to_new_target(event, next);
            }
        }
        self.scratch.due.truncate(first);
    }

    /// What a team or the field holds answers once, through the first actor for whom its condition holds.
    fn drop_copies(&mut self, fired: Listener, next: usize) {
        for due in &mut self.scratch.due[next..] {
            if matches!(due.answer, Answer::Trigger(own) if (own.held.site, own.position) == (fired.held.site, fired.position))
            {
                due.answer = Answer::Dropped;
            }
        }
    }

    #[cold]
    fn turn_to_new_target(&mut self, event: &TriggerEvent, next: usize) {
        for due in self.scratch.due[next..]
            .iter_mut()
            .filter(|due| due.on.role() == Role::Target)
        {
            due.answer = Answer::Dropped;
        }
        for &(_, on) in event
            .point
            .occasions()
            .iter()
            .filter(|own| own.0 == Role::Target)
        {
            self.gather(event, on, Timing::Before);
        }
        self.sort_from(next);
    }

    /// Answers a downing with what was gathered for it. Downings that follow from it wait their turn and do not nest, so
    /// that a long row of explosions is not taken for a loop.
    pub(crate) fn answer_downing(&mut self, first: usize, culprit: Option<ActorId>) {
        self.sort_from(first);
        let scratch = &mut *self.scratch;
        let is_under_way = !scratch.fallen.is_empty();
        scratch
            .fallen
            .extend(scratch.due.drain(first..).map(|due| (due, culprit)));
        if is_under_way {
            return;
        }
        let mut next = 0;
        while let Some(&(Due { subject, .. }, culprit)) = self.scratch.fallen.get(next) {
            if next >= limits::DOWNINGS {
                self.emit(EventKind::ChainCut {});
                break;
            }
            let scratch = &mut *self.scratch;
            scratch.due.extend(
                scratch.fallen[next..]
                    .iter()
                    .map(|own| own.0)
                    .take_while(|due| due.subject == subject),
            );
            next += scratch.due.len() - first;
            self.answer_gathered(
                &mut TriggerEvent {
                    culprit,
                    ..TriggerEvent::of(Point::Downed, subject)
                },
                first,
            );
        }
        self.scratch.fallen.clear();
    }
}
