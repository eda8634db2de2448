//! The time of a status: its ticks at the start of each turn that it touches, its countdown and its expiry.

use std::hint::cold_path;

use super::health::HpChange;
use crate::battle::engine::{Case, Engine};
use crate::battle::state::{ActorId, Detail, Holder, StatusInstance, TriggerEvent};
use crate::battle::{Cause, EventKind};
use crate::limits;
use crate::pack::tables::points::Point;
use crate::pack::{Countdown, Occasion};
use crate::ruleset::StatusId;
use crate::ruleset::actor::extras::Extras;
use crate::ruleset::skill::status::{Status, WHOLE_BATTLE};

impl Engine<'_> {
    /// One tick's change to HP.
    #[inline(always)]
    fn tick_amount(
        &mut self,
        actor: ActorId,
        holder: Holder,
        rules: &Status,
        held: &StatusInstance,
        case: Case,
    ) -> i64 {
        let Some(formula) = rules.tick_formula.as_ref().filter(|_| !case.is_plain()) else {
            let each = i64::from(rules.tick_hp) * i64::from(held.potency.strength);
            return match held.potency.stacks {
                1 => each,
                stacks => {
                    cold_path();
                    each.clamp(-limits::AMOUNT, limits::AMOUNT) * i64::from(stacks)
                }
            };
        };
        let outer = std::mem::replace(&mut self.state.context.held, held.at(holder));
        let amount = self.amount(formula, actor, actor);
        self.state.context.held = outer;
        amount.into()
    }

    /// Says whether the actor can go on.
    #[inline(always)]
    fn tick(
        &mut self,
        actor: ActorId,
        holder: Holder,
        rules: &Status,
        held: &StatusInstance,
        case: Case,
    ) -> bool {
        self.set_cause(Cause::Status(held.status), case);
        let amount = self.tick_amount(actor, holder, rules, held, case);
        let HpChange {
            delta: hp_delta,
            hp,
            ..
        } = self.change_hp(actor, amount, case);
        self.emit(EventKind::StatusTicked {
            target: actor,
            status: held.status,
            hp_delta,
            hp,
        });
        self.hp_changed(actor, hp_delta, case);
        if case.is_plain() && hp > 0 {
            return true;
        }
        self.down_if_spent_by(actor, held.source);
        self.state.is_active(actor)
    }

    /// Has the statuses that an actor was given as its turn began count that turn. Says whether it may then act.
    #[inline(never)]
    pub(crate) fn count_given_early(&mut self, actor: ActorId, may_act: bool) -> bool {
        let (state, statuses) = (&mut *self.state, &self.definition.rules().statuses);
        let (fighter, given) = (
            &state.fighters[actor.index()],
            &mut self.scratch.given_early,
        );
        for held in &mut state.statuses[fighter.statuses] {
            if given.contains(&(held.status, true)) {
                held.seen_on_turn = fighter.turns - 1;
            } else if given.contains(&(held.status, false))
                && held.turns_left != WHOLE_BATTLE
                && statuses[held.status].counts == Countdown::Turns
            {
                // It has ticked already.
                held.turns_left = held.turns_left.saturating_sub(1);
                state.has_expiring |= held.turns_left == 0;
            }
        }
        given.clear();
        self.state.is_active(actor) && self.tick_statuses(actor, may_act, Case::ANY) && may_act
    }

    /// Ticks those that have not ticked in this turn, and says whether none of them prevents the actor from acting.
    /// That is an event unless the turn is lost already.
    #[inline(always)]
    pub(crate) fn tick_statuses(&mut self, actor: ActorId, may_act: bool, case: Case) -> bool {
        let (statuses, fighter) = (&self.definition.rules().statuses, &self.state[actor]);
        let (turn, mut list) = (fighter.turns, *fighter.statuses);
        let (mut position, mut preventer, mut goes_on) = (0, StatusId::NONE, true);
        while position < list.len() {
            let held = self.state.statuses.at_mut(list, position);
            position += 1;
            if !case.is_plain() && std::mem::replace(&mut held.seen_on_turn, turn) == turn {
                continue;
            }
            let rules = &statuses[held.status];
            if case.is_plain() || rules.counts == Countdown::Turns {
                // One that was renewed to what it had left may be at its end already.
                held.turns_left =
                    (held.turns_left).saturating_sub(u32::from(held.turns_left != WHOLE_BATTLE));
                self.state.has_expiring |= held.turns_left == 0;
            }
            let held = *held;
            if rules.prevents_action {
                preventer = preventer.min(held.status);
            }
            // Their ticks are nothing, and only an event would show them.
            if (!case.is_plain() || self.is_listening()) && held.status.is_built_in() {
                continue;
            }
            if !self.tick(actor, Holder::Actor(actor), rules, &held, case) {
                goes_on = false;
                break;
            }
            // A reaction may have changed the list.
            if !case.is_plain() {
                (position, list) = (0, *self.state[actor].statuses);
            }
        }
        if goes_on && !case.is_plain() && self.state[actor].extras.any(Extras::SHARES) {
            preventer = preventer.min(self.tick_shared(actor));
            goes_on = self.state.is_active(actor);
        }
        if goes_on && preventer != StatusId::NONE && may_act {
            self.set_cause(Cause::Status(preventer), case);
            self.emit(EventKind::ActionPrevented {
                actor,
                status: preventer,
            });
        }
        self.set_cause(Cause::Rules, case);
        goes_on && preventer == StatusId::NONE
    }

    /// The same for those of its team and the field. Gives the first that prevents it from acting.
    #[inline(never)]
    fn tick_shared(&mut self, actor: ActorId) -> StatusId {
        let (first, turn, mut preventer) = (
            self.scratch.sites.len(),
            self.state.turns as u32,
            StatusId::NONE,
        );
        for holder in self.view().holders_over(actor).into_iter().skip(1) {
            self.note_statuses(holder, |held| held.seen_on_turn != turn);
        }
        self.each_noted(first, |engine, holder, position| {
            engine.state.status_mut(holder, position).seen_on_turn = turn;
            let held = engine.state.statuses_of(holder)[position];
            let rules = &engine.definition.rules().statuses[held.status];
            if engine.state.is_active(actor) && !engine.view().is_sheltered(actor, held.status) {
                preventer = if rules.prevents_action {
                    preventer.min(held.status)
                } else {
                    preventer
                };
                if rules.tick_hp != 0 || rules.tick_formula.is_some() {
                    engine.tick(actor, holder, rules, &held, Case::ANY);
                }
            }
        });
        preventer
    }

    /// Every holder that can have statuses just now.
    fn holders(&self) -> impl Iterator<Item = Holder> + use<> {
        (self.state.actors().map(Holder::Actor)).chain(self.definition.shared_holders())
    }

    /// Takes 1 from the time of those that are wanted, and ends those that then have none.
    #[inline(always)]
    fn count_down(&mut self, holder: Holder, counts: Countdown, source: Option<ActorId>) {
        let (statuses, mut has_run_out) = (&self.definition.rules().statuses, false);
        for held in self.state.statuses_mut(holder) {
            if statuses[held.status].counts == counts
                && held.turns_left != WHOLE_BATTLE
                && source.is_none_or(|own| held.source == Some(own))
            {
                held.turns_left = held.turns_left.saturating_sub(1);
                has_run_out |= held.turns_left == 0;
            }
        }
        if has_run_out {
            self.expire_any(holder);
        }
    }

    /// All that statuses do as an actor's turn begins, before they tick.
    #[inline(never)]
    pub(crate) fn open_odd_statuses(&mut self, actor: ActorId) {
        self.count_down(Holder::Actor(actor), Countdown::TurnStarts, None);
        if self.state[actor].is_source {
            self.holders()
                .for_each(|holder| self.count_down(holder, Countdown::SourceTurns, Some(actor)));
            let is_counted = |held: &StatusInstance| {
                held.source == Some(actor)
                    && self.view().rules_of(held.status).counts == Countdown::SourceTurns
            };
            self.state[actor].is_source = self
                .holders()
                .any(|holder| self.state.statuses_of(holder).iter().any(is_counted));
            self.refresh_extras(actor);
        }
        self.refill_pools(Holder::Actor(actor));
    }

    /// Ends those that count the turns of an actor who has left the field.
    #[cold]
    pub(crate) fn end_statuses_from(&mut self, source: ActorId) {
        let statuses = &self.definition.rules().statuses;
        self.state[source].is_source = false;
        for holder in self.holders() {
            self.remove_where(holder, |held| {
                held.source == Some(source)
                    && statuses[held.status].counts == Countdown::SourceTurns
            });
        }
    }

    pub(crate) fn count_round(&mut self) {
        for holder in self.holders() {
            if !matches!(holder, Holder::Actor(actor) if !self.state[actor].is_standing()) {
                self.count_down(holder, Countdown::Rounds, None);
            }
        }
    }

    /// At the end of an actor's turn.
    #[inline(always)]
    pub(crate) fn expire_statuses(&mut self, actor: ActorId) {
        let holder = Holder::Actor(actor);
        self.state.has_expiring = false;
        if self.state[actor]
            .extras
            .any(Extras::trigger(Occasion::Expired))
        {
            return self.aside().expire_any(holder);
        }
        // From the start each time, since a reaction may have changed the list.
        while let Some(position) = self
            .state
            .statuses_of(holder)
            .iter()
            .position(|held| held.turns_left == 0)
        {
            self.aside().remove_status(holder, position);
        }
    }

    #[inline(never)]
    fn expire_any(&mut self, holder: Holder) {
        let first = self.note_statuses(holder, |held| held.turns_left == 0);
        self.each_noted(first, |engine, holder, position| {
            let held = engine.state.statuses_of(holder)[position];
            let rules = &engine.definition.rules().statuses[held.status];
            let site = held.at(holder).site;
            if rules.traits.extras.any(Extras::trigger(Occasion::Expired)) {
                let due = engine.gather_under(holder, Occasion::Expired, Some(site));
                let bearer = engine.view().first_under(holder).unwrap_or_default();
                engine.answer_gathered(
                    &mut TriggerEvent::of(Point::Expired, bearer)
                        .with(0, Detail::Status(held.status, held.potency.stacks)),
                    due,
                );
            }
            // Its trigger may have given it more time.
            if engine
                .view()
                .position_at(site)
                .is_some_and(|position| engine.state.statuses_of(holder)[position].turns_left == 0)
            {
                engine.remove_status_at(site);
            }
        });
    }
}
