//! Turn order: who acts next, and what a round is.
//!
//! Higher initiative goes first, and ties go by id. Ordering draws no dice.

use super::arena::reusable;
use super::engine::Engine;
use super::state::{ActorId, Fighter};
use super::{EventKind, Sink};
use crate::ruleset::stats::StatId;

reusable! {
    /// This round's order. The downed keep their seats, since a skill may aim at them.
    #[derive(Default)]
    pub(crate) struct Order {
        seats: Vec<Seat>,
        next: usize,
        is_stale: bool,
    }
}

#[derive(Clone, Copy)]
struct Seat {
    actor: ActorId,
    /// Lower goes first.
    key: i64,
}

impl Order {
    pub fn actors(&self) -> impl Iterator<Item = ActorId> {
        self.seats.iter().map(|seat| seat.actor)
    }

    /// Has the next round sort afresh. Most rounds need not.
    #[inline]
    pub fn invalidate(&mut self) {
        self.is_stale = true;
    }

    /// Puts a newcomer last.
    pub fn seat(&mut self, actor: ActorId) {
        self.seats.push(Seat { actor, key: 0 });
        self.invalidate();
    }

    /// Gives one actor's place to another.
    pub fn hand_over(&mut self, outgoing: ActorId, incoming: ActorId) {
        match self.seats.iter_mut().find(|seat| seat.actor == outgoing) {
            Some(seat) => seat.actor = incoming,
            None => self.seat(incoming),
        }
        self.invalidate();
    }

    pub fn sort(&mut self, fighters: &[Fighter]) {
        self.seats.retain_mut(|seat| {
            let fighter = &fighters[seat.actor.index()];
            seat.key = i64::from(fighter.rank) - (i64::from(fighter.get(StatId::INITIATIVE)) << 16);
            fighter.place.is_on_field()
        });
        self.seats.sort_unstable_by_key(|seat| seat.key);
        self.next = self.seats.len();
        self.is_stale = false;
    }
}

impl<S: Sink> Engine<'_, S> {
    /// Moves on to whoever acts next, or gives `None` when the last round is over.
    #[inline(always)]
    pub(super) fn next_actor(&mut self) -> Option<ActorId> {
        loop {
            let state = &mut *self.state;
            while let Some(seat) = state.order.seats.get(state.order.next) {
                state.order.next += 1;
                if state.fighters[seat.actor.index()].acts_from <= state.round {
                    return Some(seat.actor);
                }
            }
            if state.round == self.cast.encounter.max_rounds {
                return None;
            }
            if state.order.is_stale {
                state.order.sort(&state.fighters);
            }
            state.order.next = 0;
            state.round += 1;
            let round = state.round;
            self.emit(EventKind::RoundStarted { round });
        }
    }
}
