//! The life of a status: applied, ticked at the start of its bearer's turns, expired at the end of one.

use super::health::HpChange;
use crate::battle::engine::{Engine, Mode};
use crate::battle::state::{ActorId, StatusInstance};
use crate::battle::view::View;
use crate::battle::{Cause, EventKind};
use crate::limits;
use crate::pack::Stacking;
use crate::ruleset::StatusId;
use crate::ruleset::features::Features;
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

impl<M: Mode> Engine<'_, M> {
    #[inline(always)]
    pub(crate) fn apply_status(
        &mut self,
        target: ActorId,
        status: StatusId,
        duration: Option<u32>,
        mut potency: Potency,
    ) {
        let rules = &self.definition.rules().statuses[status];
        if self.uses(Features::MECHANICS) && self.view().is_immune(target, status) {
            return self.emit(EventKind::StatusResisted { target, status });
        }
        let (state, turns_left) = (&mut *self.state, duration.unwrap_or(rules.duration));
        let fighter = &mut state.fighters[target.index()];
        if M::IS_FULL {
            state.features |= rules.features;
            fighter.is_interrupted |= rules.prevents_action
                && matches!(self.scratch.cause, Cause::Trigger { .. } | Cause::Hook);
            potency.stacks = potency.stacks.min(rules.max_stacks);
        }
        let is_new = match state.statuses[fighter.statuses]
            .iter_mut()
            .find(|held| held.status == status)
        {
            Some(_) if rules.stacking == Stacking::Ignore => return,
            Some(held) => {
                held.turns_left = turns_left;
                if M::IS_FULL {
                    potency.stacks = (held.potency.stacks + potency.stacks).min(rules.max_stacks);
                    held.potency = potency;
                }
                false
            }
            None => {
                state.statuses.push(
                    &mut fighter.statuses,
                    StatusInstance {
                        status,
                        turns_left,
                        seen_on_turn: fighter.turns,
                        potency,
                    },
                );
                true
            }
        };
        let duration = (turns_left != WHOLE_BATTLE).then_some(turns_left);
        self.emit(EventKind::StatusApplied {
            target,
            status,
            duration,
            stacks: potency.stacks.into(),
        });
        if is_new || self.uses(Features::STATS) {
            self.shift_stats(target, &rules.modifiers, 1);
        }
    }

    /// One tick's change to HP.
    #[inline(always)]
    fn tick_amount(&mut self, actor: ActorId, rules: &Status, potency: Potency) -> i64 {
        if !M::IS_FULL {
            return rules.tick_hp.into();
        }
        let Some(formula) = &rules.tick_formula else {
            return i64::from(rules.tick_hp)
                .saturating_mul(potency.total())
                .clamp(-limits::AMOUNT, limits::AMOUNT);
        };
        let outer = std::mem::replace(&mut self.state.context.potency, potency);
        let amount = self.amount(formula, actor, actor);
        self.state.context.potency = outer;
        amount.into()
    }

    #[inline(always)]
    pub(crate) fn remove_status(&mut self, target: ActorId, position: usize) {
        let list = &mut self.state.fighters[target.index()].statuses;
        let status = self.state.statuses.remove(list, position).status;
        if !self.state.phase.is_over() {
            self.emit(EventKind::StatusExpired { target, status });
        }
        self.shift_stats(
            target,
            &self.definition.rules().statuses[status].modifiers,
            -1,
        );
    }

    /// Ends an actor's statuses without events, as the end of the battle does.
    #[inline]
    pub(crate) fn discard_statuses(&mut self, target: ActorId) {
        for position in (0..self.state[target].statuses.len()).rev() {
            let held = self
                .state
                .statuses
                .at(self.state[target].statuses, position);
            if !(self.uses(Features::PERSISTENCE) && self.view().persists(held)) {
                self.remove_status(target, position);
            }
        }
    }

    /// Says whether the actor may then act.
    #[inline(always)]
    pub(crate) fn tick_statuses(&mut self, actor: ActorId) -> bool {
        let (statuses, turn) = (&self.definition.rules().statuses, self.state[actor].turns);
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
            let (status, rules, potency) = (held.status, &statuses[held.status], held.potency);
            if rules.prevents_action {
                preventer = Some(preventer.map_or(status, |first| status.min(first)));
            }
            let outer = self.set_cause(Cause::Status(status));
            let amount = self.tick_amount(actor, rules, potency);
            let HpChange {
                delta: hp_delta,
                hp,
            } = self.change_hp(actor, amount);
            self.emit(EventKind::StatusTicked {
                target: actor,
                status,
                hp_delta,
                hp,
            });
            self.hp_changed(actor, hp_delta);
            // Only a feature can take an actor out who has HP left.
            let may_be_out = M::IS_FULL || hp <= 0;
            if may_be_out {
                self.down_if_spent(actor);
            }
            self.set_cause(outer);
            if may_be_out && !self.state.is_active(actor) {
                return false;
            }
            // A reaction may have changed the list.
            if self.uses(Features::REACTIONS) {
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
    pub(crate) fn expire_statuses(&mut self, actor: ActorId) {
        self.state.has_expiring = false;
        let mut position = 0;
        while let Some(held) = self.state.statuses[self.state[actor].statuses].get(position) {
            match held.turns_left {
                0 => {
                    self.remove_status(actor, position);
                    position = if self.uses(Features::REACTIONS) {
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
