//! The life of a status: applied, ticked at the start of its bearer's turns, expired at the end of one.

use std::hint::cold_path;

use super::health::HpChange;
use crate::battle::engine::{Case, Engine};
use crate::battle::state::{ActorId, StatusInstance};
use crate::battle::view::View;
use crate::battle::{Cause, EventKind};
use crate::limits;
use crate::pack::{Occasion, Stacking};
use crate::ruleset::StatusId;
use crate::ruleset::actor::extras::Extras;
use crate::ruleset::skill::status::{Status, WHOLE_BATTLE};
use crate::ruleset::stats::modifiers::Potency;

impl View<'_> {
    /// Whether a status outlasts its bearer's leaving the field, and the battle.
    pub(crate) fn persists(self, held: &StatusInstance) -> bool {
        held.turns_left > 0 && self.definition.rules().statuses[held.status].is_persistent
    }

    fn is_immune(self, actor: ActorId, status: StatusId) -> bool {
        let rules = self.definition.rules();
        let held = self.state.statuses[self.state[actor].statuses].iter();
        let mut immunities = held
            .map(|held| &rules.statuses[held.status].immune_to)
            .chain([&self.definition[actor].blueprint.immune_to]);
        immunities.any(|immunity| immunity.contains(status, rules))
    }
}

impl Engine<'_> {
    #[inline(never)]
    pub(crate) fn apply_status(
        &mut self,
        target: ActorId,
        status: StatusId,
        duration: Option<u32>,
        mut potency: Potency,
    ) {
        let rules = &self.definition.rules().statuses[status];
        if self.state[target].extras.any(Extras::IMMUNITY) && self.view().is_immune(target, status)
        {
            return self.emit(EventKind::StatusResisted { target, status });
        }
        let (state, turns_left) = (&mut *self.state, duration.unwrap_or(rules.duration));
        let fighter = &mut state.fighters[target.index()];
        if matches!(self.scratch.cause, Cause::Trigger { .. } | Cause::Hook)
            && rules.prevents_action
        {
            fighter.is_interrupted = true;
            fighter.extras |= Extras::INTERRUPTED;
        }
        potency.stacks = potency.stacks.min(rules.max_stacks);
        let mut has_ticked = true;
        let earlier = match state.statuses[fighter.statuses]
            .iter_mut()
            .find(|held| held.status == status)
        {
            Some(_) if rules.stacking == Stacking::Ignore => return,
            Some(held) => {
                held.turns_left = turns_left;
                has_ticked = held.seen_on_turn == fighter.turns;
                potency.stacks = (held.potency.stacks + potency.stacks).min(rules.max_stacks);
                Some(std::mem::replace(&mut held.potency, potency))
            }
            None => {
                let instance = StatusInstance {
                    status,
                    turns_left,
                    seen_on_turn: fighter.turns,
                    potency,
                };
                state.statuses.push(&mut fighter.statuses, instance);
                fighter.extras |= rules.extras;
                None
            }
        };
        if self.scratch.opening == Some(target) && has_ticked {
            self.scratch.given_early.push((status, earlier.is_none()));
        }
        let duration = (turns_left != WHOLE_BATTLE).then_some(turns_left);
        self.emit(EventKind::StatusApplied {
            target,
            status,
            duration,
            stacks: potency.stacks.into(),
        });
        match earlier {
            None => self.shift_stats(target, rules, potency, 1),
            Some(earlier) if earlier != potency && !rules.modifiers.is_empty() => {
                self.redo_stats(target, rules, 0)
            }
            Some(_) => {}
        }
    }

    /// One tick's change to HP.
    #[inline(always)]
    fn tick_amount(&mut self, actor: ActorId, rules: &Status, potency: Potency, case: Case) -> i64 {
        let Some(formula) = rules.tick_formula.as_ref().filter(|_| !case.is_plain()) else {
            let each = i64::from(rules.tick_hp) * i64::from(potency.strength);
            return match potency.stacks {
                1 => each,
                stacks => {
                    cold_path();
                    each.clamp(-limits::AMOUNT, limits::AMOUNT) * i64::from(stacks)
                }
            };
        };
        let outer = std::mem::replace(&mut self.state.context.potency, potency);
        let amount = self.amount(formula, actor, actor);
        self.state.context.potency = outer;
        amount.into()
    }

    #[inline(never)]
    pub(crate) fn remove_status(&mut self, target: ActorId, position: usize) {
        let list = &mut self.state.fighters[target.index()].statuses;
        let StatusInstance {
            status, potency, ..
        } = self.state.statuses.remove(list, position);
        if !self.state.phase.is_over() {
            self.emit(EventKind::StatusExpired { target, status });
        }
        let rules = &self.definition.rules().statuses[status];
        self.shift_stats(target, rules, potency, -1);
        if rules.extras != Extras::NONE {
            self.refresh_extras(target);
        }
    }

    /// Ends an actor's statuses without events, as the end of the battle does.
    #[inline]
    pub(crate) fn discard_statuses(&mut self, target: ActorId) {
        for position in (0..self.state[target].statuses.len()).rev() {
            let held = self
                .state
                .statuses
                .at(*self.state[target].statuses, position);
            if !self.view().persists(held) {
                self.remove_status(target, position);
            }
        }
    }

    /// Has the statuses that an actor was given as its turn began count that turn. Says whether it may then act.
    #[inline(never)]
    pub(crate) fn count_given_early(&mut self, actor: ActorId, may_act: bool) -> bool {
        let state = &mut *self.state;
        let (fighter, given) = (
            &state.fighters[actor.index()],
            &mut self.scratch.given_early,
        );
        for held in &mut state.statuses[fighter.statuses] {
            if given.contains(&(held.status, true)) {
                held.seen_on_turn = fighter.turns - 1;
            } else if given.contains(&(held.status, false)) && held.turns_left != WHOLE_BATTLE {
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
        let (mut position, mut preventer) = (0, StatusId::NONE);
        while position < list.len() {
            let held = self.state.statuses.at_mut(list, position);
            position += 1;
            if !case.is_plain() && std::mem::replace(&mut held.seen_on_turn, turn) == turn {
                continue;
            }
            held.turns_left -= u32::from(held.turns_left != WHOLE_BATTLE);
            self.state.has_expiring |= held.turns_left == 0;
            let (status, rules, potency) = (held.status, &statuses[held.status], held.potency);
            if rules.prevents_action {
                preventer = preventer.min(status);
            }
            self.set_cause(Cause::Status(status), case);
            let amount = self.tick_amount(actor, rules, potency, case);
            let HpChange {
                delta: hp_delta,
                hp,
            } = self.change_hp(actor, amount, case);
            self.emit(EventKind::StatusTicked {
                target: actor,
                status,
                hp_delta,
                hp,
            });
            self.hp_changed(actor, hp_delta, case);
            if !case.is_plain() || hp <= 0 {
                self.down_if_spent(actor);
                if !self.state.is_active(actor) {
                    self.set_cause(Cause::Rules, case);
                    return false;
                }
            }
            // A reaction may have changed the list.
            if !case.is_plain() {
                (position, list) = (0, *self.state[actor].statuses);
            }
        }
        if preventer != StatusId::NONE && may_act {
            let status = preventer;
            self.set_cause(Cause::Status(status), case);
            self.emit(EventKind::ActionPrevented { actor, status });
        }
        self.set_cause(Cause::Rules, case);
        preventer == StatusId::NONE
    }

    #[inline(always)]
    pub(crate) fn expire_statuses(&mut self, actor: ActorId) {
        self.state.has_expiring = false;
        let (mut position, mut list) = (0, *self.state[actor].statuses);
        while position < list.len() {
            if self.state.statuses.at(list, position).turns_left > 0 {
                position += 1;
                continue;
            }
            self.aside().remove_status(actor, position);
            // A reaction may have changed the list.
            list = *self.state[actor].statuses;
            position *= usize::from(
                !self.state[actor]
                    .extras
                    .any(Extras::HOOKS | Extras::trigger(Occasion::HpBelow)),
            );
        }
    }
}
