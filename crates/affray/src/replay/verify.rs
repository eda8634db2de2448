//! Plays commands again, and says where the result first differs.

use serde_json::{Value, json};

use super::timeline::tee;
use super::{Replay, Step};
use crate::campaign::Campaign;
use crate::refusals::refusals;
use crate::{Battle, Command, PackError, Ruleset, SaveError, Setup, SetupError, StateHash};

refusals! {
    /// Why a replay did not play as it was recorded. As JSON it is its `code` and its `message`.
    ///
    /// A `step` counts commands from 1; step 0 is the start.
    pub enum ReplayError wraps Save(SaveError), Setup(SetupError);

    /// The recorded pack does not load.
    InvalidPack = "invalid_pack", "the replay's pack does not load:\n{problems}" { problems: PackError }
    /// A recorded command is no longer legal.
    Refused = "replay_command_refused", "step {step} diverges: {command} is refused: {cause}" { step: usize, command: String, cause: String }
    /// An event is not the recorded one.
    EventDiffers = "replay_event_differs", "step {step} diverges: it was recorded as {recorded}, and now gives {now}" { step: usize, recorded: String, now: String }
    /// The events are the same, but the state is not.
    StateDiffers = "replay_state_differs", "step {step} diverges: its events are the same, but its state hash was {recorded}, and is now {now}" { step: usize, recorded: StateHash, now: StateHash }
    /// The same command on the same state gave two results.
    NotDeterministic = "not_deterministic", "with seed {seed}, {cause}; a hook, effect or AI keeps state outside the battle, or draws dice of its own" { seed: u64, step: usize, cause: String }
}

impl ReplayError {
    /// The first step that differs, unless nothing could be played at all.
    pub fn step(&self) -> Option<usize> {
        match *self {
            Self::Refused { step, .. }
            | Self::EventDiffers { step, .. }
            | Self::StateDiffers { step, .. }
            | Self::NotDeterministic { step, .. } => Some(step),
            _ => None,
        }
    }
}

impl Replay {
    /// Plays it on these rules, which need not be the recorded ones, and compares every event and hash. Of a
    /// replay in format 1 it compares the events alone.
    ///
    /// # Errors
    /// With the first step that differs.
    pub fn verify(&self, rules: &Ruleset) -> Result<(), ReplayError> {
        if self.is_campaign() {
            return self.verify_campaign(self.campaign(rules)?);
        }
        let mut events = Vec::new();
        let mut battle = self.battle(rules, &mut tee(&mut events, &mut ()))?;
        self.compare_each(|step| match step.battle_command() {
            Some(command) => Step::of_battle(&mut battle, command, &mut ()),
            None => Ok(Step::start(events.clone(), battle.state_hash())),
        })
    }

    /// The same, on a [`campaign`](Self::campaign) that has been given its reactors.
    ///
    /// # Errors
    /// With the first step that differs.
    pub fn verify_campaign(&self, mut campaign: Campaign) -> Result<(), ReplayError> {
        self.compare_each(|step| match &step.command {
            Some(command) => Step::of_campaign(&mut campaign, command.clone()).map(|(now, _)| now),
            None => Ok(Step::start(Vec::new(), campaign.state_hash())),
        })
    }

    fn compare_each<E: ToString>(
        &self,
        mut play: impl FnMut(&Step) -> Result<Step, E>,
    ) -> Result<(), ReplayError> {
        self.steps
            .iter()
            .enumerate()
            .try_for_each(|(number, step)| match step.compare(number, play(step)) {
                Err(ReplayError::StateDiffers { .. }) if self.has_older_hashes => Ok(()),
                compared => compared,
            })
    }
}

impl Step {
    pub(super) fn compare(
        &self,
        step: usize,
        now: Result<Self, impl ToString>,
    ) -> Result<(), ReplayError> {
        let Self { events, hash, .. } = now.map_err(|cause| ReplayError::Refused {
            step,
            command: json!(self.command).to_string(),
            cause: cause.to_string(),
        })?;
        for index in 0..self.events.len().max(events.len()) {
            let (recorded, now) = (self.events.get(index), events.get(index));
            if !recorded
                .zip(now)
                .is_some_and(|(recorded, now)| is_same_event(recorded, now))
            {
                let [recorded, now] = [recorded, now]
                    .map(|event| event.map_or("no further event".into(), Value::to_string));
                return Err(ReplayError::EventDiffers {
                    step,
                    recorded,
                    now,
                });
            }
        }
        match hash == self.hash {
            true => Ok(()),
            false => Err(ReplayError::StateDiffers {
                step,
                recorded: self.hash,
                now: hash,
            }),
        }
    }
}

/// A field that a later version adds to an event is no divergence.
fn is_same_event(recorded: &Value, now: &Value) -> bool {
    let is_same = |(key, value): (&String, &Value)| {
        *value == now[key] || StateHash::of(value) == StateHash::of(&now[key])
    };
    recorded
        .as_object()
        .is_some_and(|fields| fields.iter().all(is_same))
}

/// Checks that a game's own hooks, effects, factors and AIs are deterministic. Call it from a test.
///
/// For each seed the AI plays the battle. Every step is also played on a copy that went through a save, and
/// at the end the whole battle is played again. All must give the same events and hashes.
///
/// ```
/// # let rules = affray::Ruleset::load("examples/cellar.toml")?;
/// affray::replay::check_determinism(&affray::Setup::encounter(&rules, "cellar")?, 0..20)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// With the first seed and step at which they differ.
pub fn check_determinism(
    setup: &Setup,
    seeds: impl IntoIterator<Item = u64>,
) -> Result<(), ReplayError> {
    seeds.into_iter().try_for_each(|seed| {
        check_seed(setup, seed).map_err(|fault| match fault.step() {
            Some(step) => ReplayError::NotDeterministic {
                seed,
                step,
                cause: fault.to_string(),
            },
            None => fault,
        })
    })
}

fn check_seed(setup: &Setup, seed: u64) -> Result<(), ReplayError> {
    let mut timeline = super::Timeline::start(setup, seed, &mut ());
    while let Some(command) = timeline
        .waiting_for()
        .map(|actor| Command::auto(actor.id()))
    {
        let mut copy = Battle::load(timeline.ruleset(), &timeline.save())?;
        timeline
            .apply(&command, &mut ())
            .expect("the awaited actor can always be left to its AI");
        let number = timeline.steps().len() - 1;
        timeline.steps()[number].compare(number, Step::of_battle(&mut copy, &command, &mut ()))?;
    }
    timeline.replay().verify(timeline.ruleset())
}
