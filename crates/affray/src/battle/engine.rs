//! The borrow through which a battle changes. Its methods are spread over the modules by subject.
//!
//! There is one turn loop, and it is compiled twice. In [`Lean`] mode every test for a feature is
//! constantly false, so a simulation that uses none pays for none; [`Full`] mode runs everything else.

use super::choice::{Plan, Scoring};
use super::definition::BattleDefinition;
use super::dice::{Dice, Fate, Luck};
use super::forecast::Probe;
use super::reactions::triggers::Due;
use super::space::Paths;
use super::state::order::TurnEntry;
use super::state::{ActorId, State};
use super::view::View;
use super::{Cause, Event, EventKind, Sink};
use crate::ruleset::features::Features;
use crate::ruleset::space::geometry::Spot;

/// Its own fields never change, which lets the compiler keep them in registers across calls.
pub(crate) struct Engine<'a, M> {
    pub definition: &'a BattleDefinition,
    pub state: &'a mut State,
    pub dice: &'a mut Dice,
    pub scratch: &'a mut Scratch,
    pub mode: M,
}

pub(crate) trait Mode: Sink + Sized {
    const IS_FULL: bool;
}

pub(crate) struct Lean<'a, S>(pub &'a mut S);

pub(crate) struct Full<'a> {
    sink: &'a mut dyn Sink,
    is_listening: bool,
}

impl<S: Sink> Mode for Lean<'_, S> {
    const IS_FULL: bool = false;
}

impl Mode for Full<'_> {
    const IS_FULL: bool = true;
}

impl<S: Sink> Sink for Lean<'_, S> {
    #[inline(always)]
    fn emit(&mut self, event: Event, battle: View) {
        self.0.emit(event, battle);
    }

    #[inline(always)]
    fn is_listening(&self) -> bool {
        self.0.is_listening()
    }
}

impl<'a> Full<'a> {
    pub fn new(sink: &'a mut dyn Sink) -> Self {
        Self {
            is_listening: sink.is_listening(),
            sink,
        }
    }
}

impl Sink for Full<'_> {
    #[inline(always)]
    fn emit(&mut self, event: Event, battle: View) {
        self.sink.emit(event, battle);
    }

    #[inline(always)]
    fn is_listening(&self) -> bool {
        self.is_listening
    }
}

/// Working memory that is kept only to save allocating it again; a clone starts without it.
#[derive(Default)]
pub(crate) struct Scratch {
    lists: Vec<Vec<ActorId>>,
    pub plan: Plan,
    pub scoring: Scoring,
    pub paths: Paths,
    pub due: Vec<Due>,
    pub fallen: Vec<(ActorId, Due)>,
    pub entries: Vec<TurnEntry>,
    pub probe: Option<Probe>,
    pub points: Vec<Spot>,
    /// How deep the running chain of reactions is, and how many it has had.
    pub chain_depth: u32,
    pub chain_length: u32,
    /// What the events of this moment are put down to.
    pub cause: Cause,
}

impl<M: Mode> Engine<'_, M> {
    #[inline(always)]
    fn features(&self) -> Features {
        if M::IS_FULL {
            self.state.features
        } else {
            Features::NONE
        }
    }

    #[inline(always)]
    pub fn uses(&self, any_of: Features) -> bool {
        M::IS_FULL && self.state.features.has(any_of)
    }

    #[inline(always)]
    pub fn view(&self) -> View<'_> {
        View {
            definition: self.definition,
            state: self.state,
            features: self.features(),
        }
    }

    /// Reads the battle while drawing its dice and using its working memory.
    #[inline(always)]
    pub fn parts(&mut self) -> (View<'_>, &mut Dice, &mut Scratch) {
        let features = self.features();
        (
            View {
                definition: self.definition,
                state: self.state,
                features,
            },
            self.dice,
            self.scratch,
        )
    }

    /// Reads the battle while drawing for an effect.
    #[inline(always)]
    pub fn luck(&mut self) -> (View<'_>, Fate<'_>) {
        let (view, dice, scratch) = self.parts();
        match &mut scratch.probe {
            Some(probe) if M::IS_FULL && !probe.is_sample() => {
                (view, Fate::Forecast(&mut probe.branches))
            }
            _ => (view, Fate::Dice(dice)),
        }
    }

    #[inline(always)]
    pub fn lands(&mut self, percent: i32) -> bool {
        self.luck().1.lands(percent)
    }

    /// Draws nothing when `spread` is 0.
    pub fn roll_up_to(&mut self, spread: u32) -> u32 {
        if spread > 0 {
            self.luck().1.roll(spread + 1)
        } else {
            0
        }
    }

    /// This engine under one concrete type, for a game's own code to hold.
    pub fn as_full(&mut self) -> Engine<'_, Full<'_>> {
        Engine {
            definition: self.definition,
            state: self.state,
            dice: self.dice,
            scratch: self.scratch,
            mode: Full::new(&mut self.mode),
        }
    }

    /// Lends an empty list of actors.
    #[inline(always)]
    pub fn with_list<T>(&mut self, work: impl FnOnce(&mut Self, &mut Vec<ActorId>) -> T) -> T {
        let mut list = self.scratch.lists.pop().unwrap_or_default();
        list.clear();
        let result = work(self, &mut list);
        self.scratch.lists.push(list);
        result
    }

    #[inline(always)]
    pub fn is_listening(&self) -> bool {
        self.mode.is_listening()
    }

    #[inline(always)]
    pub fn emit(&mut self, kind: EventKind) {
        if M::IS_FULL
            && let Some(probe) = &mut self.scratch.probe
        {
            probe.see(&kind);
        }
        if self.is_listening() {
            let view = View {
                definition: self.definition,
                state: self.state,
                features: self.features(),
            };
            self.mode.emit(
                Event {
                    kind,
                    cause: self.scratch.cause,
                },
                view,
            );
        } else if !kind.owns_memory() {
            // This spares the optimiser from proving that dropping it does nothing.
            std::mem::forget(kind);
        }
    }

    /// Runs `act` with its events put down to `cause`.
    #[inline(always)]
    pub fn because<T>(&mut self, cause: Cause, act: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.set_cause(cause);
        let result = act(self);
        self.set_cause(outer);
        result
    }

    /// Puts the coming events down to `cause`, and gives the cause until now.
    #[inline(always)]
    pub fn set_cause(&mut self, cause: Cause) -> Cause {
        if M::IS_FULL {
            return std::mem::replace(&mut self.scratch.cause, cause);
        }
        // Without reactions no cause lies within another.
        if self.is_listening() {
            debug_assert!(cause == Cause::Rules || self.scratch.cause == Cause::Rules);
            self.scratch.cause = cause;
        }
        Cause::Rules
    }
}
