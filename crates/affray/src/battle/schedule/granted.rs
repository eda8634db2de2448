//! Turns that effects give and take, on any schedule.

use crate::battle::engine::Engine;
use crate::battle::state::Phase;
use crate::battle::state::{ActorId, RoundStage};
use crate::battle::view::View;
use crate::limits;
use crate::ruleset::encounter::settings::Schedule;

impl View<'_> {
    /// Whether an actor can act, and has a turn to come in this round. With a gauge or a clock there always is one.
    pub(crate) fn has_turn(self, actor: ActorId) -> bool {
        let state = self.state;
        let is_coming = match self.definition.encounter.schedule {
            Schedule::ChargeTime { .. } | Schedule::Clock { .. } => true,
            _ => (state.order.pending(&state.fighters, state.round))
                .any(|entry| entry.actor == actor),
        };
        state.is_active(actor)
            && !self.is_prevented(actor)
            && (is_coming || state.extra_turns.contains(&actor))
    }

    pub(super) fn is_extra_turn_due(self) -> bool {
        self.state
            .extra_turns
            .iter()
            .any(|&actor| self.state.is_active(actor))
    }
}

impl Engine<'_> {
    /// Says whether it has one. Nobody has in the round of its coming in.
    pub(crate) fn grant_turn(&mut self, actor: ActorId) -> bool {
        let is_granted =
            self.state[actor].acts_from <= self.state.round.max(1) && self.count_grant();
        self.state.extra_turns.extend(is_granted.then_some(actor));
        is_granted
    }

    /// Says whether it is that actor's turn, which then has another action in it.
    pub(crate) fn grant_action(&mut self, actor: ActorId) -> bool {
        let is_granted = self.state.phase == Phase::Turn(actor) && self.count_grant();
        self.state.turn.extra_actions += u16::from(is_granted);
        self.state.is_unsettled |= is_granted;
        is_granted
    }

    /// Says whether this round has room for one more.
    fn count_grant(&mut self) -> bool {
        let (round, (latest, count)) = (self.state.round, self.state.order.granted);
        let count = if latest == round { count } else { 0 };
        if count < limits::EXTRA_TURNS {
            self.state.order.granted = (round, count + 1);
        }
        count < limits::EXTRA_TURNS
    }

    #[cold]
    pub(super) fn next_granted(&mut self) -> Option<ActorId> {
        let state = &mut *self.state;
        if state.round == 0 || state.order.stage == RoundStage::Closed {
            return None;
        }
        while !state.extra_turns.is_empty() {
            let actor = state.extra_turns.remove(0);
            if state.is_active(actor) {
                if self.definition.declared().is_some() {
                    state.order.stage = RoundStage::ExtraTurn;
                }
                return Some(actor);
            }
        }
        None
    }

    /// Says whether it had one to spend.
    pub(crate) fn spend_turn(&mut self, actor: ActorId) -> bool {
        if let Some(position) = self.state.extra_turns.iter().position(|&own| own == actor) {
            self.state.extra_turns.remove(position);
            return true;
        }
        match self.definition.encounter.schedule {
            Schedule::ChargeTime { .. } if self.state.has_chosen(actor) => {
                self.state.forget_choice(actor);
                self.state[actor].bank = 0;
            }
            Schedule::ChargeTime { threshold, .. } => self.hasten(actor, -threshold),
            Schedule::Clock { .. } => self.hasten(actor, -self.view().interval(actor)),
            _ if self.state.is_active(actor) && self.state.order.skip(actor) => {
                self.state.forget_choice(actor)
            }
            _ => return false,
        }
        true
    }
}
