//! The borrow through which a battle changes. Its methods are spread over the modules by subject.

use super::cast::Cast;
use super::dice::Dice;
use super::state::{ActorId, State};
use super::view::View;
use super::{Cause, Event, EventKind, Sink};

pub(crate) struct Engine<'a, S> {
    pub cast: &'a Cast,
    pub state: &'a mut State,
    pub dice: &'a mut Dice,
    pub scratch: &'a mut Scratch,
    pub sink: &'a mut S,
    /// What the events of this moment are put down to.
    pub cause: Cause,
}

/// Working memory that is kept only to save allocating it again; a clone starts without it.
#[derive(Default)]
pub(crate) struct Scratch {
    pub targets: Vec<ActorId>,
}

impl<S: Sink> Engine<'_, S> {
    #[inline(always)]
    pub fn view(&self) -> View<'_> {
        View {
            cast: self.cast,
            state: self.state,
        }
    }

    /// Reads the battle while drawing its dice.
    #[inline(always)]
    pub fn view_and_dice(&mut self) -> (View<'_>, &mut Dice) {
        let view = View {
            cast: self.cast,
            state: self.state,
        };
        (view, self.dice)
    }

    #[inline(always)]
    pub fn emit(&mut self, kind: EventKind) {
        if self.sink.is_listening() {
            let cause = self.cause;
            self.sink.emit(Event { kind, cause });
        } else {
            // Events that own memory are only built for a listener, and forgetting the rest spares
            // the optimiser from proving that dropping them does nothing.
            std::mem::forget(kind);
        }
    }

    /// Runs `act` with its events put down to `cause`.
    #[inline(always)]
    pub fn because<T>(&mut self, cause: Cause, act: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.blame(cause);
        let result = act(self);
        self.blame(outer);
        result
    }

    /// Puts the coming events down to `cause`, and gives the cause until now.
    #[inline(always)]
    pub fn blame(&mut self, cause: Cause) -> Cause {
        if self.sink.is_listening() {
            std::mem::replace(&mut self.cause, cause)
        } else {
            cause
        }
    }
}
