//! Battles: state, commands, events and the one turn loop.
//!
//! A [`Battle`] is a shared [`Cast`], which never changes, and a [`State`] of plain data. A [`View`]
//! reads the two, and an [`Engine`] borrows them to change the state.

mod actor_view;
mod arena;
mod cast;
mod choice;
mod command;
mod dice;
mod effects;
mod engine;
mod error;
mod event;
mod event_json;
mod legal;
mod roster;
mod schedule;
mod setup;
mod sides;
mod state;
mod turn;
mod validate;
mod view;

use std::fmt;
use std::sync::Arc;

pub use actor_view::{
    ActiveStatus, ActorKey, ActorView, KnownSkill, ResourceView, TeamKey, TeamView,
};
pub use command::Command;
pub use error::{CommandError, SetupError};
pub use event::{Cause, Event, EventKind, Field, FinalHp, Sink};
pub use legal::{CaptureOption, Decision, LegalActions, SkillOption};
pub use setup::Setup;
pub use state::{ActorId, Place, TeamId};

use crate::Ruleset;
use cast::Cast;
use dice::Dice;
use engine::{Engine, Scratch};
use state::{Phase, State};
use view::View;

/// One fight, from its first turn to its end.
///
/// It always stands at a decision or at its end: after each command it runs upkeep and lost turns by
/// itself. A clone is an independent battle with the same dice, which makes undo a `clone`.
pub struct Battle {
    cast: Arc<Cast>,
    state: State,
    dice: Dice,
    scratch: Scratch,
}

/// How a battle ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// The winning team, or `None` for a draw.
    pub winner: Option<TeamId>,
    /// The rounds that began.
    pub rounds: u32,
    /// The turns that began, lost ones included.
    pub turns: u64,
}

impl Battle {
    /// Starts one of the pack's encounters. See [`Setup`] for fights put together at run time.
    ///
    /// # Errors
    /// When the pack has no such encounter.
    pub fn start(
        rules: &Ruleset,
        encounter: &str,
        seed: u64,
        events: &mut impl Sink,
    ) -> Result<Self, SetupError> {
        Ok(Setup::encounter(rules, encounter)?.start(seed, events))
    }

    /// Carries out a command, and runs on to the next decision.
    ///
    /// # Errors
    /// When the command is not legal now. Nothing has changed then, the dice included.
    pub fn apply(&mut self, command: &Command, events: &mut impl Sink) -> Result<(), CommandError> {
        let action = self.view().validate(command)?;
        let mut engine = self.engine(events);
        engine.perform(action);
        engine.advance();
        Ok(())
    }

    /// Says whether [`apply`](Self::apply) would accept a command.
    ///
    /// # Errors
    /// With the reason why it would not.
    pub fn check(&self, command: &Command) -> Result<(), CommandError> {
        self.view().validate(command).map(drop)
    }

    /// Has each actor's own AI decide until the battle ends, as a run of `auto` commands would.
    pub fn play_out(&mut self, events: &mut impl Sink) -> Outcome {
        let winner = self.engine(events).play_out();
        self.outcome_with(winner)
    }

    /// The actor who must decide, or `None` once the battle has ended.
    pub fn waiting_for(&self) -> Option<ActorView<'_>> {
        self.actor(self.state.phase.deciding()?)
    }

    /// What that actor may do, and why not the rest.
    pub fn legal_actions(&self) -> Option<LegalActions> {
        self.view().legal_actions()
    }

    /// How the battle ended, or `None` while it goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        match self.state.phase {
            Phase::Over { winner } => Some(self.outcome_with(winner)),
            _ => None,
        }
    }

    fn outcome_with(&self, winner: Option<TeamId>) -> Outcome {
        Outcome {
            winner,
            rounds: self.state.round,
            turns: self.state.turns,
        }
    }

    /// One actor, by id or by the handle in an event.
    pub fn actor(&self, key: impl ActorKey) -> Option<ActorView<'_>> {
        self.view().actor(key)
    }

    /// Everyone who is or was in the battle, in the order they entered it.
    pub fn actors(&self) -> impl Iterator<Item = ActorView<'_>> {
        self.view().actors()
    }

    /// One team, by id or by handle.
    pub fn team(&self, key: impl TeamKey) -> Option<TeamView<'_>> {
        self.view().team(key)
    }

    /// The teams, as listed.
    pub fn teams(&self) -> impl Iterator<Item = TeamView<'_>> {
        self.view().teams()
    }

    /// The current round, from 1.
    pub fn round(&self) -> u32 {
        self.state.round
    }

    /// The host's id for this battle, else its encounter's.
    pub fn id(&self) -> &str {
        &self.cast.id
    }

    /// The rules it runs on.
    pub fn ruleset(&self) -> &Ruleset {
        &self.cast.ruleset
    }

    /// One of this battle's events as a JSON object, with ids in place of handles.
    pub fn event_json(&self, event: &Event) -> serde_json::Value {
        self.view().event_json(event)
    }

    fn view(&self) -> View<'_> {
        View {
            cast: &self.cast,
            state: &self.state,
        }
    }

    #[inline]
    fn engine<'a, S: Sink>(&'a mut self, sink: &'a mut S) -> Engine<'a, S> {
        Engine {
            cast: &self.cast,
            state: &mut self.state,
            dice: &mut self.dice,
            scratch: &mut self.scratch,
            sink,
            cause: Cause::Rules,
        }
    }
}

impl Clone for Battle {
    fn clone(&self) -> Self {
        Self {
            cast: Arc::clone(&self.cast),
            state: self.state.clone(),
            dice: self.dice.clone(),
            scratch: Scratch::default(),
        }
    }

    /// Reuses this battle's memory.
    #[inline]
    fn clone_from(&mut self, source: &Self) {
        // Threads that share a cast would otherwise fight over its reference count.
        if !Arc::ptr_eq(&self.cast, &source.cast) {
            self.cast = Arc::clone(&source.cast);
        }
        self.state.clone_from(&source.state);
        self.dice.clone_from(&source.dice);
    }
}

impl fmt::Debug for Battle {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Battle")
            .field("id", &self.id())
            .field("round", &self.round())
            .field("phase", &self.state.phase)
            .field("actors", &self.actors().collect::<Vec<_>>())
            .finish_non_exhaustive()
    }
}
