//! Refuses work whose battles do not end, for a host that can neither wait for them nor leave them running.
//!
//! It counts events and not time, so a request is refused on every machine or on none.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use affray::ai::AiPlayers;
use affray::internal::Budget;
use affray::{Battle, Outcome, Setup, Sink};

use crate::error::{LabError, Result};
use crate::lab::Lab;

/// What the search AI may play through in one battle, in times the events that the battle itself may have.
const FORESIGHT: usize = 3;
/// A battle that reaches its last round is long for the events that it has beyond this.
const SHORT_BATTLE: usize = 100_000;

/// Shared by all the threads of one piece of work.
pub(crate) struct Guard {
    /// Of one battle, and of all the long battles that reach their last round.
    most_events: usize,
    endless_events: AtomicUsize,
}

impl Guard {
    pub fn new(most_events: usize) -> Self {
        Self {
            most_events,
            endless_events: AtomicUsize::new(0),
        }
    }

    pub fn has_refused(&self) -> bool {
        self.endless_events.load(Relaxed) > self.most_events
    }

    /// Once it has refused, every outcome is false, and comes at once.
    #[inline(never)]
    fn fight(&self, job: BattleJob, battle: &mut Battle, events: &mut impl Sink) -> Outcome {
        let allowed = |most| Budget::new(if self.has_refused() { 0 } else { most });
        let (own, foreseen) = (
            allowed(self.most_events),
            allowed(FORESIGHT * self.most_events),
        );
        let outcome = job.play(battle, &mut own.meter(events), &mut foreseen.meter(&mut ()));
        if own.is_overspent() || foreseen.is_overspent() {
            self.endless_events.store(self.most_events + 1, Relaxed);
        } else if outcome.winner.is_none() && outcome.rounds == battle.view().max_rounds() {
            let beyond = self.most_events.saturating_sub(own.left() + SHORT_BATTLE);
            self.endless_events.fetch_add(beyond, Relaxed);
        }
        outcome
    }
}

impl Lab {
    /// Once the guard has refused, all that was counted is false.
    pub(crate) fn check_guard(&self) -> Result<()> {
        match self.guard.as_deref().filter(|guard| guard.has_refused()) {
            Some(&Guard { most_events, .. }) => Err(LabError::Endless { most_events }),
            None => Ok(()),
        }
    }
}

/// One battle that is to be played.
#[derive(Clone, Copy)]
pub(crate) struct BattleJob<'a> {
    pub setup: &'a Setup,
    pub seed: u64,

    pub players: &'a AiPlayers,
    pub guard: Option<&'a Guard>,
}

impl BattleJob<'_> {
    /// Plays it to its end, in the memory of an old battle.
    #[inline(always)]
    pub fn fight(self, battle: &mut Battle, events: &mut impl Sink) -> Outcome {
        match self.guard {
            None => self.play(battle, events, &mut ()),
            Some(guard) => guard.fight(self, battle, events),
        }
    }

    #[inline(always)]
    fn play(self, battle: &mut Battle, events: &mut impl Sink, meter: &mut dyn Sink) -> Outcome {
        self.setup.restart(battle, self.seed, events);
        self.players
            .play_out_metered(battle, self.seed, events, meter)
    }
}

/// A battle that is only there for its memory, and so is cut short at once.
pub(crate) fn blank_battle(setup: &Setup) -> Battle {
    setup.start(0, &mut Budget::new(0).meter(&mut ()))
}
