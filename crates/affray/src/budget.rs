//! A bound on the work of one call, which cuts a battle short when it is spent.

use std::cell::Cell;

use crate::{CommandError, Event, Sink, View, limits};

/// Work that may yet be done. An event costs 1, as does each lost turn or effect, and whoever keeps an event also
/// pays for its bytes.
///
/// A battle that has overspent it ends at once with a false result, so it must be thrown away.
#[derive(Debug)]
pub struct Budget {
    /// Negative once it is overspent.
    left: Cell<i64>,
}

impl Budget {
    /// One that allows this much.
    pub fn new(work: usize) -> Self {
        Self {
            left: Cell::new(i64::try_from(work).unwrap_or(i64::MAX)),
        }
    }

    /// That of one command whose events are kept.
    pub fn of_command() -> Self {
        Self::new(limits::COMMAND_BYTES)
    }

    /// Says whether there was enough.
    #[inline]
    pub fn spend(&self, work: usize) -> bool {
        self.left.set(self.left.get() - work as i64);
        !self.is_overspent()
    }

    /// Whether more has been asked of it than it had.
    #[inline]
    pub fn is_overspent(&self) -> bool {
        self.left.get() < 0
    }

    /// What is not spent yet.
    pub fn left(&self) -> usize {
        usize::try_from(self.left.get()).unwrap_or(0)
    }

    /// The refusal of a command that has overspent it.
    ///
    /// # Errors
    /// When it is overspent.
    pub fn check(&self) -> Result<(), CommandError> {
        match self.is_overspent() {
            true => Err(CommandError::TooManyEvents {}),
            false => Ok(()),
        }
    }

    /// A sink that passes events on for as long as the budget lasts, and then cuts the battle short.
    pub fn meter<'a>(&'a self, events: &'a mut impl Sink) -> impl Sink {
        Meter {
            budget: self,
            events,
        }
    }
}

struct Meter<'a, S> {
    budget: &'a Budget,
    events: &'a mut S,
}

impl<S: Sink> Sink for Meter<'_, S> {
    #[inline]
    fn emit(&mut self, event: Event, battle: View) {
        if self.budget.spend(1) {
            self.events.emit(event, battle);
        }
    }

    #[inline]
    fn has_had_enough(&mut self) -> bool {
        !self.budget.spend(1)
    }
}
