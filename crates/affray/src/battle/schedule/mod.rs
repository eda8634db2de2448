//! Schedules: who acts next, and what a round is.

mod charge_time;
mod clock;
mod declared;
mod granted;
mod preview;
mod rounds;

pub use preview::ComingTurn;

use std::hint::cold_path;

use super::EventKind;
use super::engine::Engine;
use super::state::{ActorId, Phase, RoundStage};
use crate::pack::{Control, Occasion};
use crate::ruleset::actor::extras::Extras;
use crate::ruleset::encounter::settings::Schedule;

impl Engine<'_> {
    /// Takes the next turn of this round off the schedule.
    #[inline]
    pub(super) fn next_in_round(&mut self) -> Option<ActorId> {
        if !self.state.extra_turns.is_empty()
            && let Some(actor) = self.next_granted()
        {
            return Some(actor);
        }
        match self.definition.encounter.schedule {
            Schedule::Declared(_) => self.next_in_order(false),
            Schedule::ChargeTime { threshold, .. } => self.next_charged(threshold),
            Schedule::Rounds { simultaneous, .. } => self.next_in_order(simultaneous),
            Schedule::Phases => self.next_in_order(false),
            Schedule::Clock { .. } => self.next_on_clock(),
        }
    }

    /// Tells the schedule that a turn is over.
    #[inline(always)]
    pub(super) fn leave_schedule(&mut self, actor: ActorId) {
        if !self.definition.has_schedule {
            return;
        }
        let state = &mut *self.state;
        if state.order.stage == RoundStage::ExtraTurn {
            state.order.stage = RoundStage::Acting;
        }
        state.order.is_in_group =
            state.order.is_in_group && state.order.is_next_tied(&state.fighters, state.round);
        if let Schedule::ChargeTime { threshold, .. } = self.definition.encounter.schedule {
            // Even a negative delay leaves the gauge short of full, so that time always moves on.
            state[actor].bank = (state[actor].bank - state.turn.delay).min(threshold - 1);
        } else if self.view().clock().is_some() && self.state[actor].is_standing() {
            self.hasten(actor, -self.state.turn.delay);
        }
    }

    /// Brings an actor's next turn forward, or puts it back when `change` is negative.
    pub(super) fn hasten(&mut self, actor: ActorId, change: i64) {
        if let Some(now) = self.view().clock() {
            // Haste stops short of the present, so that time always moves on.
            let deadline = self.view().deadline(actor);
            return self.set_deadline(actor, (deadline - change).max(deadline.min(now + 1)));
        }
        let (shift, state) = (self.in_entries(change), &mut *self.state);
        if let Schedule::ChargeTime { threshold, .. } = self.definition.encounter.schedule {
            // Haste stops short of a full gauge, so that two actors cannot pass one tick back and forth.
            state[actor].bank =
                (state[actor].bank + change).min(state[actor].bank.max(threshold - 1));
        } else {
            let is_ordered = state.is_active(actor) && state.order.stage != RoundStage::Declaring;
            if !(is_ordered && state.order.shift(actor, shift)) {
                state[actor].nudge += change;
            }
            state.order.is_stale |= !self.definition.reorders;
        }
    }

    /// Ends one round and begins the next, or ends the battle after the last. Says whether it is known to have done no
    /// more than begin the next.
    #[inline(always)]
    pub(super) fn turn_round(&mut self) -> bool {
        if !self.state.broadcast.any(Extras::ROUNDS) {
            return self.open_round(false);
        }
        cold_path();
        self.aside().turn_watched_round();
        false
    }

    #[inline(never)]
    fn turn_watched_round(&mut self) {
        let is_declared = self.definition.declared().is_some();
        if self.state.round > 0 && self.state.order.stage != RoundStage::Closed {
            if !self.close_round() {
                return;
            }
            if self.is_heard_between_turns() {
                self.announce_to_all(Occasion::BetweenTurns);
                self.settle_if_needed();
            }
            if self.state.phase.is_over() || is_declared && self.close_declared_round() {
                return;
            }
        }
        if self.open_round(true) && is_declared {
            self.state.order.stage = RoundStage::Declaring;
        }
    }

    /// Says whether there is one.
    #[inline(always)]
    fn open_round(&mut self, is_watched: bool) -> bool {
        if self.state.round == self.definition.encounter.max_rounds || self.is_cut_short() {
            cold_path();
            self.aside().end_battle(None);
            return false;
        }
        self.state.round += 1;
        let round = self.state.round;
        self.emit(EventKind::RoundStarted { round });
        if is_watched {
            for holder in self.definition.shared_holders() {
                self.refill_pools(holder);
            }
            self.keep_all_up();
            self.announce_to_all(Occasion::RoundStart);
        }
        if self.definition.reorders | self.state.order.is_stale {
            cold_path();
            self.aside().order_round();
        }
        self.state.order.next = 0;
        true
    }

    /// Says whether the battle goes on.
    #[inline(never)]
    fn close_round(&mut self) -> bool {
        self.state.order.is_in_group = false;
        self.announce_to_all(Occasion::RoundEnd);
        self.count_round();
        self.keep_all_up();
        self.settle_if_needed();
        if self.definition.recall.rounds {
            self.remember_round();
        }
        !(self.state.phase.is_over()
            || self.definition.encounter.has_objectives && self.end_by_objective(true))
    }

    /// Stops for the clock, for the choices of a declared round or, in a player's phase, to ask which of several ready
    /// actors goes next.
    pub(super) fn ask_who_goes(&mut self) -> bool {
        if self.state.order.stage == RoundStage::Declaring {
            return self.ask_for_choices();
        }
        if self.view().is_extra_turn_due() {
            return false;
        }
        if self.view().clock().is_some() {
            let next = self.idle_until();
            self.state.phase = next.map_or(Phase::BetweenTurns, Phase::Choosing);
            return next.is_some();
        }
        if self.definition.encounter.schedule != Schedule::Phases {
            return false;
        }
        let mut ready = self
            .state
            .order
            .ready_in_phase(&self.state.fighters, self.state.round);
        let (Some(first), Some(_)) = (ready.next(), ready.next()) else {
            return false;
        };
        drop(ready);
        let is_players = self.definition.team(self.state[first].team).control == Control::Player;
        if is_players {
            self.state.phase = Phase::Choosing(first);
        }
        is_players
    }
}
