//! The life of a status: applied, ticked at the start of its bearer's turns, expired at the end of one.

use crate::battle::engine::{Engine, Mode};
use crate::battle::state::{ActorId, Lingering};
use crate::battle::{Cause, EventKind};
use crate::pack::Stacking;
use crate::ruleset::StatusId;
use crate::ruleset::features::Features;
use crate::ruleset::status::WHOLE_BATTLE;

impl<M: Mode> Engine<'_, M> {
    pub(in crate::battle) fn apply_status(
        &mut self,
        target: ActorId,
        status: StatusId,
        duration: Option<u32>,
    ) {
        let rules = &self.cast.rules().statuses[status];
        let turns_left = duration.unwrap_or(rules.duration);
        let state = &mut *self.state;
        if M::IS_FULL {
            state.features |= rules.features;
        }
        let fighter = &mut state.fighters[target.index()];
        let (seen_on_turn, list) = (fighter.turns, &mut fighter.statuses);
        let held = list.len();
        match state.statuses[*list]
            .iter_mut()
            .find(|held| held.status == status)
        {
            Some(_) if rules.stacking == Stacking::Ignore => return,
            Some(held) => held.turns_left = turns_left,
            None => state.statuses.push(
                list,
                Lingering {
                    status,
                    turns_left,
                    seen_on_turn,
                },
            ),
        }
        let is_new = list.len() > held;
        let duration = (turns_left != WHOLE_BATTLE).then_some(turns_left);
        self.emit(EventKind::StatusApplied {
            target,
            status,
            duration,
        });
        if is_new {
            self.shift_stats(target, &rules.modifiers, 1);
        }
    }

    pub(in crate::battle) fn remove_status(&mut self, target: ActorId, position: usize) {
        let list = &mut self.state.fighters[target.index()].statuses;
        let status = self.state.statuses.remove(list, position).status;
        if !self.state.phase.is_over() {
            self.emit(EventKind::StatusExpired { target, status });
        }
        self.shift_stats(target, &self.cast.rules().statuses[status].modifiers, -1);
    }

    /// Ends an actor's statuses without events, as the end of the battle does.
    #[inline]
    pub(in crate::battle) fn discard_statuses(&mut self, target: ActorId) {
        while let Some(last) = self.state[target].statuses.len().checked_sub(1) {
            self.remove_status(target, last);
        }
    }

    /// Says whether the actor may then act.
    #[inline(always)]
    pub(in crate::battle) fn tick_statuses(&mut self, actor: ActorId) -> bool {
        let (statuses, turn) = (&self.cast.rules().statuses, self.state[actor].turns);
        let (mut position, mut preventer) = (0, None);
        while position < self.state[actor].statuses.len() {
            let held = self
                .state
                .statuses
                .at_mut(self.state.fighters[actor.index()].statuses, position);
            position += 1;
            if M::IS_FULL && std::mem::replace(&mut held.seen_on_turn, turn) == turn {
                continue;
            }
            held.turns_left -= u32::from(held.turns_left != WHOLE_BATTLE);
            self.state.has_expiring |= held.turns_left == 0;
            let (status, rules) = (held.status, &statuses[held.status]);
            if rules.prevents_action {
                preventer = Some(preventer.map_or(status, |first| status.min(first)));
            }
            let outer = self.blame(Cause::Status(status));
            let hp_delta = self.change_hp(actor, rules.tick_hp.into());
            let hp = self.state[actor].hp;
            self.emit(EventKind::StatusTicked {
                target: actor,
                status,
                hp_delta,
                hp,
            });
            self.hp_changed(actor, hp_delta);
            self.down_if_spent(actor);
            self.blame(outer);
            if !self.state[actor].is_standing() {
                return false;
            }
            // A reaction may have changed the list.
            if self.uses(Features::HOOKS) {
                position = 0;
            }
        }
        if let Some(status) = preventer {
            self.because(Cause::Status(status), |engine| {
                engine.emit(EventKind::ActionPrevented { actor, status })
            });
        }
        preventer.is_none()
    }

    #[inline(always)]
    pub(in crate::battle) fn expire_statuses(&mut self, actor: ActorId) {
        self.state.has_expiring = false;
        let mut position = 0;
        while let Some(held) = self.state.statuses[self.state[actor].statuses].get(position) {
            match held.turns_left {
                0 => {
                    self.remove_status(actor, position);
                    position = if self.uses(Features::HOOKS) {
                        0
                    } else {
                        position
                    };
                }
                _ => position += 1,
            }
        }
    }
}
