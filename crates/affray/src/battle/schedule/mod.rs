//! Schedules: who acts next, and what a round is. Ordering draws none of the battle's dice.

mod charge_time;
mod clock;
mod preview;
mod rounds;

pub use preview::ComingTurn;

use super::EventKind;
use super::engine::{Engine, Mode};
use super::state::{ActorId, Phase};
use crate::extension::{RoundEnd, RoundStart};
use crate::pack::Control;
use crate::ruleset::encounter::settings::Schedule;
use crate::ruleset::features::Features;

impl<M: Mode> Engine<'_, M> {
    /// Takes the next turn of this round off the schedule.
    #[inline(always)]
    pub(super) fn next_in_round(&mut self) -> Option<ActorId> {
        if self.uses(Features::SCHEDULE) {
            return match self.definition.encounter.schedule {
                Schedule::ChargeTime { threshold, .. } => self.next_charged(threshold),
                Schedule::Rounds { simultaneous, .. } => self.next_in_order(simultaneous),
                Schedule::Phases => self.next_in_order(false),
                Schedule::Clock { .. } => self.next_on_clock(),
            };
        }
        self.state
            .order
            .take_next(&self.state.fighters, self.state.round)
    }

    /// Tells the schedule that a turn is over.
    #[inline(always)]
    pub(super) fn leave_schedule(&mut self, actor: ActorId) {
        if !self.uses(Features::SCHEDULE) {
            return;
        }
        let state = &mut *self.state;
        state.order.is_in_group &= state.order.is_next_tied(&state.fighters, state.round);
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
        let state = &mut *self.state;
        if let Schedule::ChargeTime { threshold, .. } = self.definition.encounter.schedule {
            // Haste stops short of a full gauge, so that two actors cannot pass one tick back and forth.
            state[actor].bank =
                (state[actor].bank + change).min(state[actor].bank.max(threshold - 1));
        } else if !(state.is_active(actor) && state.order.shift(actor, change)) {
            state[actor].stance.nudge += change;
        }
    }

    /// Ends one round and begins the next, or ends the battle after the last.
    #[inline(always)]
    pub(super) fn turn_round(&mut self) {
        if M::IS_FULL && self.state.round > 0 && !self.close_round() {
            return;
        }
        if self.state.round == self.definition.encounter.max_rounds {
            return self.end_battle(None);
        }
        self.state.round += 1;
        let round = self.state.round;
        self.emit(EventKind::RoundStarted { round });
        self.hook(|_| RoundStart { round });
        if self.uses(Features::SCHEDULE) {
            self.order_round();
        } else if self.state.order.is_stale {
            self.state.order.sort_by_initiative(&self.state.fighters);
        }
        self.state.order.next = 0;
    }

    /// Says whether the battle goes on.
    fn close_round(&mut self) -> bool {
        let round = self.state.round;
        self.state.order.is_in_group = false;
        self.hook(|_| RoundEnd { round });
        self.settle_if_needed();
        if self.uses(Features::HISTORY) {
            self.remember_round();
        }
        !(self.state.phase.is_over()
            || self.uses(Features::OBJECTIVES) && self.end_by_objective(true))
    }

    /// Stops for the clock or, in a player's phase, to ask which of several ready actors goes next.
    pub(super) fn ask_who_goes(&mut self) -> bool {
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
