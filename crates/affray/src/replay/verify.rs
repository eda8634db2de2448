//! Plays commands again, and says where the result first differs.

use serde_json::{Value, json};

use super::step::{is_hashed_whole, play_battle, play_campaign};
use super::{Events, Replay, Step};
use crate::budget::Budget;
use crate::campaign::{Campaign, CampaignCommand};
use crate::json_text::JsonList;
use crate::refusals::refusals;
use crate::{Battle, Command, PackError, Ruleset, SaveError, Setup, SetupError, StateHash};

refusals! {
    /// Why a replay did not play as it was recorded. As JSON it is its `code`, its `message` and its `fields`.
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
    pub(super) fn refused(
        step: usize,
        command: Option<&CampaignCommand>,
        cause: &dyn ToString,
    ) -> Self {
        Self::Refused {
            step,
            command: command.map_or("the start".into(), |command| json!(command).to_string()),
            cause: cause.to_string(),
        }
    }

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
        let timeline = self.timeline(rules, &mut ())?;
        let (opening, mut battle) = (timeline.steps()[0].events.clone(), timeline.into_inner());
        self.steps
            .iter()
            .enumerate()
            .try_for_each(|(number, step)| {
                let events = match step.battle_command() {
                    Some(command) => play_battle(&mut battle, command, &mut (), &step.budget()),
                    None => Ok(opening.clone()),
                };
                step.compare(
                    number,
                    events,
                    self.can_compare_hash(number, Some(&battle))
                        .then(|| battle.state_hash()),
                )
            })
    }

    /// The same, on a [`campaign`](Self::campaign) that has been given its reactors.
    ///
    /// # Errors
    /// With the first step that differs.
    pub fn verify_campaign(&self, mut campaign: Campaign) -> Result<(), ReplayError> {
        self.steps
            .iter()
            .enumerate()
            .try_for_each(|(number, step)| {
                let events = match &step.command {
                    Some(command) => play_campaign(&mut campaign, command, &step.budget())
                        .map(|(events, _)| events),
                    None => Ok(Events::new(JsonList::default().finish())),
                };
                step.compare(
                    number,
                    events,
                    self.can_compare_hash(number, campaign.battle())
                        .then(|| campaign.state_hash()),
                )
            })
    }

    /// A hash that is not of the whole state says no more than the events do.
    fn can_compare_hash(&self, number: usize, battle: Option<&Battle>) -> bool {
        !self.has_older_hashes && is_hashed_whole(number, battle)
    }
}

impl Step {
    /// Enough to play it again and tell it in sentences, so that a small recording cannot ask for much work.
    pub(super) fn budget(&self) -> Budget {
        Budget::new(crate::limits::COMMAND_BYTES + 5 * self.events.json().len())
    }

    pub(super) fn compare(
        &self,
        step: usize,
        events: Result<Events, impl ToString>,
        hash: Option<StateHash>,
    ) -> Result<(), ReplayError> {
        let events =
            events.map_err(|cause| ReplayError::refused(step, self.command.as_ref(), &cause))?;
        if self.events.json() != events.json() {
            compare_events(step, &self.events, &events)?;
        }
        match hash {
            Some(now) if now != self.hash => Err(ReplayError::StateDiffers {
                step,
                recorded: self.hash,
                now,
            }),
            _ => Ok(()),
        }
    }
}

fn compare_events(step: usize, recorded: &Events, now: &Events) -> Result<(), ReplayError> {
    let (mut recorded, mut now) = (recorded.each(), now.each());
    loop {
        match [recorded.next(), now.next()] {
            [None, None] => return Ok(()),
            [Some(recorded), Some(now)] if is_same_event(&recorded, &now) => {}
            pair => {
                let [recorded, now] = pair.map(|event| {
                    event.map_or("no further event".into(), |event| event.to_string())
                });
                return Err(ReplayError::EventDiffers {
                    step,
                    recorded,
                    now,
                });
            }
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
        let (number, unbounded) = (timeline.steps().len(), Budget::new(usize::MAX));
        timeline
            .apply_within(&command, &mut (), &unbounded)
            .expect("the awaited actor can always be left to its AI");
        let step = Step {
            hash: timeline.state_hash(),
            ..timeline.steps()[number].clone()
        };
        let events = play_battle(&mut copy, &command, &mut (), &unbounded);
        step.compare(number, events, Some(copy.state_hash()))?;
    }
    timeline.replay().verify(timeline.ruleset())
}
