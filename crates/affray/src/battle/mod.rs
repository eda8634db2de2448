//! Battles: state, commands, events and the one turn loop.
//!
//! A [`Battle`] is a shared [`BattleDefinition`], which never changes, and a [`State`] of plain data. A [`View`]
//! reads the two, and an [`Engine`] borrows them to change the state.

mod choice;
mod command;
pub(crate) mod definition;
mod dice;
mod effects;
mod engine;
mod event;
mod forecast;
pub(crate) mod reactions;
mod read;
mod schedule;
mod seat;
mod setup;
mod snapshot;
mod space;
mod state;
mod turn;
mod view;

use std::fmt;
use std::sync::Arc;

pub use choice::{Explanation, FactorValue, ScoredCandidate, Verdict, Wish};
pub use command::Command;
pub use command::error::{CommandError, SetupError};
pub use command::menu::{CaptureOption, Decision, ItemOption, LegalActions, SkillOption};
pub use dice::Dice;
pub use event::{Event, EventKind, FinalHp, Sink};
pub use forecast::{Forecast, Spread, StatusChance, TargetForecast};
pub use reactions::hooks::Context;
pub use read::{
    ActiveStatus, ActorKey, ActorView, AuraView, KnownSkill, PastRound, Reach, ResourceView,
    ShownIntent, SkillUse, TeamKey, TeamView, Terrain, TileView, Zone,
};
pub use schedule::ComingTurn;
pub use seat::{Seat, SeatView};
pub use setup::Setup;
pub use setup::encounter_ref::EncounterRef;
pub use state::{ActorId, Cause, Place, TeamId};
pub use view::View;

use crate::Ruleset;
pub(crate) use command::host::pp_amount;
pub(crate) use command::validate::{Action, within};
pub(crate) use definition::{BattleDefinition, written};
pub(crate) use dice::{Luck, SavedDice, SavedSeed};
use engine::{Audience, Engine, Scratch};
pub(crate) use event::{Field, RecordedEvent};
pub(crate) use forecast::Guesser;
pub(crate) use seat::Knowledge;
pub(crate) use setup::vitals::Vitals;
pub(crate) use snapshot::SavedBattle;
pub(crate) use state::TriggerEvent;
pub(crate) use state::shown::Sign;
use state::{Phase, State};
pub(crate) use turn::playout::Horizon;

/// One fight, from its first turn to its end.
///
/// It always stands at a decision or at its end: after each command it runs upkeep and lost turns by
/// itself. A clone is an independent battle with the same dice, which makes undo a `clone`.
///
/// ```
/// use affray::{Battle, Command, Ruleset};
///
/// let rules = Ruleset::load("examples/cellar.toml")?;
/// let mut battle = Battle::start(&rules, "cellar", 7, &mut ())?;
/// let before = battle.clone();
/// battle.apply(&Command::use_skill_on("dog", "bite", "rat"), &mut ())?;
/// assert_eq!(battle.waiting_for().unwrap().id(), "rat");
///
/// battle = before;
/// let winner = battle.play_out(&mut ()).winner.unwrap();
/// assert_eq!(battle.team(winner).unwrap().id(), "pets");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Battle {
    pub(crate) definition: Arc<BattleDefinition>,
    state: State,
    seed: u64,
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
        self.perform(action, events);
        Ok(())
    }

    pub(crate) fn perform(&mut self, action: Action, events: &mut dyn Sink) {
        self.engine(events).perform(action);
        self.run_to_decision(events);
    }

    fn run_to_decision(&mut self, events: &mut dyn Sink) {
        loop {
            self.engine(events).advance();
            if !self.state.has_arrivals_due() {
                return;
            }
            self.admit_arrivals(events);
        }
    }

    /// Has the AI decide until one more turn is over, or the battle is. A declared round is carried out as a whole.
    pub fn step_turn(&mut self, events: &mut impl Sink) {
        while let Some(actor) = self.state.phase.deciding() {
            let (phase, turns) = (self.state.phase, self.state.turns);
            self.perform(Action::Auto(actor), events);
            if phase == Phase::Turn(actor) || phase.is_declaring() && self.state.turns > turns {
                return;
            }
        }
    }

    /// Has the AI decide until this round is over, or the battle is.
    pub fn step_round(&mut self, events: &mut impl Sink) {
        let round = self.round();
        while let Some(actor) = self
            .state
            .phase
            .deciding()
            .filter(|_| self.round() == round)
        {
            self.perform(Action::Auto(actor), events);
        }
    }

    /// Says whether [`apply`](Self::apply) would accept a command.
    ///
    /// # Errors
    /// With the reason why it would not.
    pub fn check(&self, command: &Command) -> Result<(), CommandError> {
        self.view().check(command)
    }

    /// Has each actor's own AI decide until the battle ends, as a run of `auto` commands would.
    pub fn play_out(&mut self, events: &mut impl Sink) -> Outcome {
        loop {
            if let Some(outcome) = self.outcome() {
                return outcome;
            }
            self.play_on(None, events);
        }
    }

    fn play_on(&mut self, horizon: Option<Horizon>, events: &mut dyn Sink) {
        self.engine(events).play_on(horizon);
        if !self.state.phase.is_over() {
            self.run_to_decision(events);
        }
    }

    /// The seed that it began with, which a save keeps. Give it to an [`AiPlayer`](crate::ai::AiPlayer), and a loaded
    /// game goes on as the unbroken one would.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// A copy that goes on with other dice, to see what else might have happened.
    #[must_use]
    pub fn with_dice(&self, seed: u64) -> Self {
        Self {
            dice: Dice::derived(seed, 0),
            ..self.clone()
        }
    }

    /// The actor who must decide, or `None` once the battle has ended.
    pub fn waiting_for(&self) -> Option<ActorView<'_>> {
        self.view().waiting_for()
    }

    /// What that actor may do, and why not the rest.
    pub fn legal_actions(&self) -> Option<LegalActions> {
        self.view().legal_actions()
    }

    /// The same for any actor; see [`View::legal_actions_of`].
    pub fn legal_actions_of(&self, actor: impl ActorKey) -> Option<LegalActions> {
        self.view().legal_actions_of(actor)
    }

    /// The odds of a legal command; see [`View::forecast`].
    ///
    /// # Errors
    /// When the command would be refused.
    pub fn forecast(&self, command: &Command) -> Result<Forecast, CommandError> {
        self.view().forecast(command)
    }

    /// How the battle ended, or `None` while it goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        match self.state.phase {
            Phase::Over { winner } => Some(Outcome {
                winner,
                rounds: self.state.round,
                turns: self.state.turns,
            }),
            _ => None,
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
        &self.definition.id
    }

    /// The rules it runs on.
    pub fn ruleset(&self) -> &Ruleset {
        &self.definition.ruleset
    }

    /// One of this battle's events as a JSON object, with ids in place of handles.
    pub fn event_json(&self, event: &Event) -> serde_json::Value {
        self.view().event_json(event)
    }

    /// Everything that can be read of it, without the dice.
    pub fn view(&self) -> View<'_> {
        View {
            definition: &self.definition,
            state: &self.state,
        }
    }

    #[inline]
    fn engine<'a>(&'a mut self, events: &'a mut dyn Sink) -> Engine<'a> {
        self.scratch.cause = Cause::Rules;
        Engine {
            definition: &self.definition,
            state: &mut self.state,
            dice: &mut self.dice,
            scratch: &mut self.scratch,
            audience: Audience::of(events, &self.definition),
        }
    }
}

impl Clone for Battle {
    fn clone(&self) -> Self {
        Self {
            definition: Arc::clone(&self.definition),
            state: self.state.clone(),
            seed: self.seed,
            dice: self.dice.clone(),
            scratch: Scratch::default(),
        }
    }

    /// Reuses this battle's memory.
    #[inline]
    fn clone_from(&mut self, source: &Self) {
        // Threads that share a definition would otherwise fight over its reference count.
        if !Arc::ptr_eq(&self.definition, &source.definition) {
            self.definition = Arc::clone(&source.definition);
        }
        self.state.clone_from(&source.state);
        self.seed = source.seed;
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
