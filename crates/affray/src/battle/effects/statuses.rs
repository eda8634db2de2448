//! Giving a status: the roll for it, how it stacks, and what it then bears on.

use crate::battle::dice::Luck;
use crate::battle::engine::{Case, Engine};
use crate::battle::state::{
    ActorId, Detail, EffectContext, Holder, Number, Site, StatusInstance, TriggerEvent,
};
use crate::battle::{Cause, EventKind};
use crate::limits;
use crate::pack::tables::points::Point;
use crate::pack::{Countdown, Occasion, Recipient, Stacking};
use crate::ruleset::actor::extras::Extras;
use crate::ruleset::formula::{Quantity, Ratio};
use crate::ruleset::skill::application::Application;
use crate::ruleset::skill::status::{Status, WHOLE_BATTLE};
use crate::ruleset::stats::modifiers::Potency;
use crate::ruleset::{SkillId, StatusId};

const AT_GAIN: Extras = Extras::all([Extras::hearing(Point::StatusGained), Extras::KEPT_UP]);
impl Engine<'_> {
    #[inline(always)]
    pub(crate) fn apply_statuses(
        &mut self,
        actor: ActorId,
        skill: SkillId,
        applies: &[Application],
        target: ActorId,
        case: Case,
    ) {
        for application in applies {
            if !case.is_plain() && !application.is_plain
                || case.has(Extras::hearing(Point::StatusRoll))
            {
                self.aside()
                    .try_application(actor, skill, application, target);
                continue;
            }
            let recipient = if application.to == Recipient::Target {
                target
            } else {
                actor
            };
            if self.state[recipient].is_standing()
                && self.luck_for(case).1.lands(application.chance.fixed)
            {
                let instance = StatusInstance::new(
                    application.status,
                    application.duration.fixed as u32,
                    Potency {
                        strength: 1,
                        stacks: application.stacks.fixed as u16,
                    },
                    if case.is_plain() {
                        Some(actor)
                    } else {
                        self.state.context.giver(actor)
                    },
                );
                self.aside().apply_status(recipient, skill, instance);
            }
        }
    }

    #[inline(never)]
    fn try_application(
        &mut self,
        actor: ActorId,
        skill: SkillId,
        application: &Application,
        target: ActorId,
    ) {
        let recipient = match application.to {
            Recipient::Target => Some(target),
            Recipient::User => Some(actor),
            party => self.state.context.party(party),
        };
        let of_event = self
            .state
            .context
            .event
            .status()
            .filter(|status| !status.is_built_in());
        let Some(status) = Some(application.status)
            .filter(|&own| own != StatusId::NONE)
            .or(of_event)
        else {
            return;
        };
        let duration = match &application.duration {
            Quantity {
                fixed: 0,
                formula: None,
            } => &self.definition.rules().statuses[status].duration,
            own => own,
        };
        let is_shared = self.view().holder_for(target, status) != Holder::Actor(target);
        // A parting gift to a team or the field needs nobody standing.
        let Some(recipient) = recipient.filter(|&own| is_shared || self.state[own].is_standing())
        else {
            return;
        };
        let chance = application
            .chance
            .formula
            .as_deref()
            .map_or(application.chance.fixed.into(), |own| {
                self.evaluate(own, actor, recipient)
            });
        let mut roll = TriggerEvent::between(Point::StatusRoll, actor, recipient, skill).with(
            chance,
            Detail::Status(status, application.stacks.fixed.max(1) as u16),
        );
        if !is_shared {
            self.before(&mut roll);
        }
        if !self.luck().1.lands_at(roll.amount) {
            return;
        }
        let strength = application
            .strength
            .as_deref()
            .map_or(1, |formula| self.amount(formula, actor, target));
        let mut count = |quantity: &Quantity, most: u32| match quantity.formula.as_deref() {
            Some(formula) => self
                .evaluate(formula, actor, recipient)
                .round()
                .clamp(0, most.into()) as u32,
            None => quantity.fixed as u32,
        };
        let (turns_left, stacks) = (
            count(duration, limits::TURNS),
            count(&application.stacks, limits::STACKS) as u16,
        );
        if turns_left > 0 && stacks > 0 && (is_shared || self.state[recipient].is_standing()) {
            let potency = Potency { strength, stacks };
            self.apply_status(
                recipient,
                skill,
                StatusInstance::new(status, turns_left, potency, self.state.context.giver(actor)),
            );
        }
    }

    #[inline(never)]
    pub(crate) fn apply_status(&mut self, target: ActorId, skill: SkillId, new: StatusInstance) {
        let extras = self.state[target].extras | self.state[new.source.unwrap_or(target)].extras;
        let is_simple = self.view().rules_of(new.status).is_simple && !extras.any(AT_GAIN);
        if !is_simple {
            self.apply_any_status(target, skill, new);
        } else if !(extras.any(Extras::IMMUNITY) && self.resists(target, new.status)) {
            self.put_status(Holder::Actor(target), new, true);
        }
    }

    #[inline(never)]
    pub(super) fn resists(&mut self, target: ActorId, status: StatusId) -> bool {
        let is_immune = self.view().is_immune(target, status);
        if is_immune {
            self.emit(EventKind::StatusResisted { target, status });
        }
        is_immune
    }

    #[inline(never)]
    fn apply_any_status(&mut self, target: ActorId, skill: SkillId, mut new: StatusInstance) {
        let (rules, holder) = (
            &self.definition.rules().statuses[new.status],
            self.view().holder_for(target, new.status),
        );
        let written = Ratio::from(i64::from(new.duration().unwrap_or(0)));
        let mut event = TriggerEvent::between(
            Point::StatusGained,
            new.source.unwrap_or(target),
            target,
            skill,
        )
        .with(written, Detail::Status(new.status, new.potency.stacks));
        if holder != Holder::Actor(target) {
            if self.put_any_status(holder, new) {
                let first = self.gather_under(holder, Occasion::StatusGained, None);
                self.gather_ahead(&event, Occasion::StatusGiven);
                self.answer_gathered(&mut event, first);
            }
            return;
        }
        if self.resists(target, new.status)
            || !self.before(&mut event)
            || !self.state[event.target].is_standing()
        {
            return;
        }
        if event.amount != written {
            new.turns_left = event.amount.round().clamp(0, limits::TURNS.into()) as u32;
        }
        if new.turns_left == 0 || event.target != target && self.resists(event.target, new.status) {
            return;
        }
        // A status that is bounced back is the doing of whoever bounced it.
        if event.target == event.actor && event.redirected_by.is_some() {
            new.source = event.redirected_by;
        }
        // What the host gives counts its bearer's turns.
        new.source = new
            .source
            .or(Some(target).filter(|_| rules.counts == Countdown::SourceTurns));
        if self.put_any_status(Holder::Actor(event.target), new) {
            self.after(TriggerEvent {
                is_redirected: false,
                ..event
            });
        }
    }

    /// Says whether any of it is then held.
    #[inline(never)]
    pub(crate) fn put_any_status(&mut self, holder: Holder, mut new: StatusInstance) -> bool {
        let (all, rules) = (
            self.definition.rules(),
            &self.definition.rules().statuses[new.status],
        );
        if !rules.replaces.is_empty() {
            self.remove_where(holder, |held| {
                held.status != new.status && rules.replaces.contains(held.status, all)
            });
        }
        if let Some(position) = rules
            .opposite
            .and_then(|opposite| self.view().position_of_status(holder, opposite))
        {
            let cancelled = new
                .potency
                .stacks
                .min(self.state.statuses_of(holder)[position].potency.stacks);
            new.potency.stacks -= cancelled;
            self.reduce_status(holder, position, cancelled);
        }
        if rules.stacking == Stacking::Independent
            && self
                .state
                .statuses_of(holder)
                .iter()
                .filter(|held| held.status == new.status)
                .count()
                >= rules.max_stacks.into()
        {
            self.view()
                .position_of_status(holder, new.status)
                .into_iter()
                .for_each(|oldest| self.remove_status(holder, oldest));
        }
        new.copy = self.view().copy_for(holder, &new);
        let has_bearer =
            !matches!(holder, Holder::Actor(actor) if !self.state[actor].is_standing());
        new.potency.stacks > 0 && has_bearer && self.put_status(holder, new, false)
    }

    /// Says whether that changed anything.
    #[inline(always)]
    fn put_status(&mut self, holder: Holder, mut new: StatusInstance, is_simple: bool) -> bool {
        let rules = &self.definition.rules().statuses[new.status];
        let (site, bearer) = (new.at(holder).site, holder.actor());
        if rules.prevents_action
            && matches!(self.scratch.cause, Cause::Trigger { .. } | Cause::Hook)
        {
            self.interrupt(holder);
        }
        new.potency.stacks = new.potency.stacks.min(rules.max_stacks);
        new.seen_on_turn = bearer.map_or(self.state.turns as u32, |actor| self.state[actor].turns);
        let position = if is_simple {
            self.view().position_of_status(holder, new.status)
        } else {
            self.view().position_at(site)
        };
        let earlier = position.map(|position| self.state.statuses_of(holder)[position]);
        match position.zip(earlier) {
            Some(_) if rules.stacking == Stacking::Ignore => return false,
            Some((position, earlier)) => {
                new.turns_left = match rules.stacking {
                    Stacking::Extend | Stacking::Longest
                        if earlier.turns_left.max(new.turns_left) == WHOLE_BATTLE =>
                    {
                        WHOLE_BATTLE
                    }
                    Stacking::Extend => (earlier.turns_left + new.turns_left).min(limits::TURNS),
                    Stacking::Longest => earlier.turns_left.max(new.turns_left),
                    _ => new.turns_left,
                };
                new.potency.stacks =
                    (earlier.potency.stacks + new.potency.stacks).min(rules.max_stacks);
                *self.state.status_mut(holder, position) = StatusInstance {
                    seen_on_turn: earlier.seen_on_turn,
                    ..new
                };
            }
            None => {
                let (arena, list) = self.state.list_mut(holder);
                arena.push(list, new);
            }
        }
        if bearer.is_some()
            && self.scratch.opening == bearer
            && earlier.is_none_or(|own| own.seen_on_turn == new.seen_on_turn)
        {
            // Only a duration that is set afresh has this turn still to count.
            if earlier.is_none() || !matches!(rules.stacking, Stacking::Extend | Stacking::Longest)
            {
                self.scratch
                    .given_early
                    .push((new.status, earlier.is_none()));
            }
        }
        if !is_simple {
            self.take_hold(site, rules, &new, earlier.is_none());
        }
        self.tell_applied(holder, &new, is_simple);
        match (bearer.filter(|_| is_simple), earlier) {
            (Some(actor), None) => {
                self.state[actor].extras |= rules.traits.extras;
                self.shift_stats(actor, rules, new.potency, 1);
            }
            (Some(_), Some(earlier)) if earlier.potency == new.potency => {}
            _ => self.follow_status(holder, rules),
        }
        true
    }

    /// Stops whoever is stunned in the middle of its turn.
    pub(crate) fn interrupt(&mut self, holder: Holder) {
        let acting = holder.actor().or(self.state.phase.deciding());
        if let Some(actor) = acting.filter(|&actor| self.state.covers(holder, actor)) {
            self.state[actor].is_interrupted = true;
            self.state[actor].extras |= Extras::INTERRUPTED;
        }
    }

    /// Has the battle allow for a status, and fills its pools if it `is_new`.
    pub(crate) fn take_hold(
        &mut self,
        site: Site,
        rules: &Status,
        held: &StatusInstance,
        is_new: bool,
    ) {
        self.state.spread(rules.traits.broadcast);
        match site.holder {
            Holder::Actor(actor) => self.state[actor].extras |= rules.traits.extras,
            holder => self.each_under(holder, |engine, actor| {
                engine.state[actor].extras |= rules.traits.extras
            }),
        }
        if let Some(source) = held
            .source
            .filter(|_| rules.counts == Countdown::SourceTurns)
        {
            self.state[source].is_source = true;
            self.state[source].extras |= Extras::ODD_STATUSES;
        }
        for (position, resource) in (0..).zip(&rules.traits.resources).filter(|_| is_new) {
            let bearer = site.holder.actor().or(held.source).unwrap_or_default();
            let outer = self.state.context;
            self.state.context = EffectContext {
                held: held.at(site.holder),
                ..outer
            };
            let (max, start) = resource.bounds(|formula| {
                self.evaluate(formula, held.source.unwrap_or(bearer), bearer)
                    .round()
            });
            self.state.context = outer;
            self.state
                .numbers
                .set(site, Number::Max(position), (max - resource.max).into());
            self.state.numbers.set(
                site,
                Number::Amount(position),
                (start - resource.start).into(),
            );
        }
    }

    #[inline(always)]
    pub(super) fn tell_applied(&mut self, holder: Holder, held: &StatusInstance, is_simple: bool) {
        let (status, duration, stacks) = (held.status, held.duration(), held.potency.stacks.into());
        match holder {
            _ if !is_simple && status.is_built_in() => {}
            Holder::Actor(target) => self.emit(EventKind::StatusApplied {
                target,
                status,
                duration,
                stacks,
            }),
            _ => self.emit(EventKind::SharedStatusApplied {
                team: holder.team(),
                status,
                duration,
                stacks,
            }),
        }
    }

    /// Wherever they are.
    #[inline(always)]
    pub(super) fn each_under(&mut self, holder: Holder, mut act: impl FnMut(&mut Self, ActorId)) {
        match holder {
            Holder::Actor(actor) => act(self, actor),
            _ => self.state.actors().for_each(|actor| {
                if self.state.covers(holder, actor) {
                    act(self, actor);
                }
            }),
        }
    }

    /// Brings up to date all that a status bears on, since it has come, gone or changed.
    #[inline(never)]
    pub(super) fn follow_status(&mut self, holder: Holder, rules: &Status) {
        self.each_under(holder, |engine, actor| {
            engine.refresh_modified(actor, &rules.traits);
            if !rules.suppresses.is_empty() {
                engine.refresh_modified(actor, &engine.definition[actor].blueprint.traits);
            }
        });
        self.follow_holder(holder);
        if !(rules.traits.auras.is_empty() && rules.suppresses.is_empty()) {
            self.refresh_zones();
        }
    }

    pub(super) fn follow_holder(&mut self, holder: Holder) {
        match holder {
            Holder::Actor(actor) => self.keep_up(actor),
            _ => self.keep_all_up(),
        }
    }
}
