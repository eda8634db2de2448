//! Turns that effects give and take, on any schedule.

use crate::battle::engine::Engine;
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
        let (round, (latest, count)) = (self.state.round, self.state.order.granted);
        let count = if latest == round { count } else { 0 };
        let is_granted = count < limits::EXTRA_TURNS && self.state[actor].acts_from <= round.max(1);
        if is_granted {
            self.state.order.granted = (round, count + 1);
            self.state.extra_turns.push(actor);
        }
        is_granted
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
