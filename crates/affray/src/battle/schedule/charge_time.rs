//! Charge time: each tick adds an actor's initiative to its gauge, and a full gauge buys a turn.

use std::cmp::Reverse;

use crate::battle::engine::Engine;
use crate::battle::state::{ActorId, Fighter};
use crate::ruleset::stats::StatId;

impl Engine<'_> {
    /// Skips ahead to the first tick of this round at which a gauge is full.
    pub(super) fn next_charged(&mut self, threshold: i64) -> Option<ActorId> {
        let state = &mut *self.state;
        let round = state.round;
        // At least 1 so that everyone gets a turn, and at most one turn a tick.
        let speed = |fighter: &Fighter| {
            i64::from(fighter.get(StatId::INITIATIVE))
                .max(1)
                .min(threshold)
        };
        let is_live = |fighter: &&mut Fighter| fighter.acts_from <= round;
        // One more than the ticks that are left stands for any time after this round.
        let mut soonest = i64::from(state.order.ticks_left) + 1;
        let mut has_anyone = false;
        for fighter in state.fighters.iter_mut().filter(is_live) {
            has_anyone = true;
            let (short, speed) = (threshold - fighter.bank, speed(fighter));
            // Most are plainly no sooner, which spares a division.
            if short <= (soonest - 1) * speed {
                soonest = (short.max(0) as u64).div_ceil(speed as u64) as i64;
            }
        }
        if !has_anyone {
            return None;
        }
        let ticks = soonest.min(state.order.ticks_left.into());
        state.order.ticks_left -= ticks as u32;
        let mut fullest = None;
        for actor in state.actors() {
            let fighter = &mut self.state[actor];
            if fighter.acts_from > round {
                continue;
            }
            fighter.bank += ticks * speed(fighter);
            if fighter.bank >= threshold {
                let own = (
                    fighter.class(),
                    Reverse(fighter.bank),
                    self.view().tie_break(actor),
                    actor,
                );
                fullest = fullest.filter(|best| *best < own).or(Some(own));
            }
        }
        let (.., actor) = fullest?;
        self.state[actor].bank -= threshold;
        Some(actor)
    }
}
