//! The life of a status: applied, ticked at the start of its bearer's turns, expired at the end of one.

use crate::battle::engine::Engine;
use crate::battle::state::{ActorId, Lingering};
use crate::battle::{Cause, EventKind, Sink};
use crate::pack::Stacking;
use crate::ruleset::StatusId;
use crate::ruleset::status::WHOLE_BATTLE;

impl<S: Sink> Engine<'_, S> {
    pub(in crate::battle) fn apply_status(
        &mut self,
        target: ActorId,
        status: StatusId,
        duration: Option<u32>,
    ) {
        let rules = &self.cast.rules().statuses[status];
        let turns_left = duration.unwrap_or(rules.duration);
        let state = &mut *self.state;
        let list = &mut state.fighters[target.index()].statuses;
        match state.statuses[*list]
            .iter_mut()
            .find(|held| held.status == status)
        {
            Some(_) if rules.stacking == Stacking::Ignore => return,
            Some(held) => held.turns_left = turns_left,
            None => {
                state.statuses.push(list, Lingering { status, turns_left });
                self.shift_stats(target, &rules.modifiers, 1);
            }
        }
        let duration = (turns_left != WHOLE_BATTLE).then_some(turns_left);
        self.emit(EventKind::StatusApplied {
            target,
            status,
            duration,
        });
    }

    pub(in crate::battle) fn remove_status(&mut self, target: ActorId, position: usize) {
        let status = self.take_status(target, position);
        self.emit(EventKind::StatusExpired { target, status });
    }

    /// Ends an actor's statuses without events, as the end of the battle does.
    #[inline]
    pub(in crate::battle) fn discard_statuses(&mut self, target: ActorId) {
        while let Some(last) = self.state[target].statuses.len().checked_sub(1) {
            self.take_status(target, last);
        }
    }

    #[inline(always)]
    fn take_status(&mut self, target: ActorId, position: usize) -> StatusId {
        let list = &mut self.state.fighters[target.index()].statuses;
        let status = self.state.statuses.remove(list, position).status;
        self.shift_stats(target, &self.cast.rules().statuses[status].modifiers, -1);
        status
    }

    /// Says whether the actor may then act.
    #[inline(always)]
    pub(in crate::battle) fn tick_statuses(&mut self, actor: ActorId) -> bool {
        let (statuses, list) = (&self.cast.rules().statuses, self.state[actor].statuses);
        let mut is_prevented = false;
        for position in 0..list.len() {
            let held = self.state.statuses.at_mut(list, position);
            held.turns_left -= u32::from(held.turns_left != WHOLE_BATTLE);
            self.state.has_expiring |= held.turns_left == 0;
            let (status, rules) = (held.status, &statuses[held.status]);
            is_prevented |= rules.prevents_action;
            let outer = self.blame(Cause::Status(status));
            let hp_delta = self.change_hp(actor, rules.tick_hp.into());
            self.emit(EventKind::StatusTicked {
                target: actor,
                status,
                hp_delta,
            });
            let is_downed = self.down_if_spent(actor);
            self.blame(outer);
            if is_downed {
                return false;
            }
        }
        if is_prevented && self.sink.is_listening() {
            let held = self.state.statuses[list].iter().map(|held| held.status);
            if let Some(status) = held
                .filter(|&status| statuses[status].prevents_action)
                .min()
            {
                let event = EventKind::ActionPrevented { actor, status };
                self.because(Cause::Status(status), |engine| engine.emit(event));
            }
        }
        !is_prevented
    }

    #[inline(always)]
    pub(in crate::battle) fn expire_statuses(&mut self, actor: ActorId) {
        self.state.has_expiring = false;
        let mut position = 0;
        while let Some(held) = self.state.statuses[self.state[actor].statuses].get(position) {
            match held.turns_left {
                0 => self.remove_status(actor, position),
                _ => position += 1,
            }
        }
    }
}
