//! Charge time: each tick adds an actor's initiative to its gauge, and a full gauge buys a turn.

use std::cmp::Reverse;

use super::rounds::class_of;
use crate::battle::engine::{Engine, Mode};
use crate::battle::state::{ActorId, Fighter};
use crate::ruleset::stats::StatId;

impl<M: Mode> Engine<'_, M> {
    /// Skips ahead to the first tick of this round at which a gauge is full.
    pub(super) fn next_charged(&mut self, threshold: i64) -> Option<ActorId> {
        let state = &mut *self.state;
        let round = state.round;
        // At least 1 so that everyone gets a turn, and at most one turn a tick.
        let speed =
            |fighter: &Fighter| i64::from(fighter.get(StatId::INITIATIVE)).clamp(1, threshold);
        let wait = |fighter: &Fighter| {
            ((threshold - fighter.bank).max(0) + speed(fighter) - 1) / speed(fighter)
        };
        let is_live = |fighter: &Fighter| fighter.acts_from <= round;
        let soonest = state
            .fighters
            .iter()
            .filter(|fighter| is_live(fighter))
            .map(wait)
            .min()?;
        let ticks = soonest.min(state.order.ticks_left.into());
        state.order.ticks_left -= ticks as u32;
        for fighter in state.fighters.iter_mut().filter(|fighter| is_live(fighter)) {
            fighter.bank += ticks * speed(fighter);
        }
        let full = state
            .actors()
            .filter(|&actor| is_live(&state[actor]) && state[actor].bank >= threshold);
        let actor = full.min_by_key(|&actor| {
            (
                class_of(&state[actor]),
                Reverse(state[actor].bank),
                state[actor].rank,
            )
        })?;
        state[actor].bank -= threshold;
        Some(actor)
    }
}
