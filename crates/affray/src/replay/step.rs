//! One recorded command: playing it, writing its events down, and its hash.

use serde::{Deserialize, Serialize};

use super::Events;
use crate::budget::Budget;
use crate::campaign::{Campaign, CampaignCommand, CampaignError, CampaignEvent};
use crate::json_text::{JsonList, JsonText};
use crate::{Battle, Command, CommandError, Event, Sink, StateHash, View};

/// The most actors whose whole state is hashed after every step. Changing any of these three changes replays.
const SMALL_BATTLE: usize = 32;
/// The same, counting them again for each round that the battle remembers.
const SMALL_WITH_HISTORY: usize = 512;
/// What a step of a larger battle pays towards the next whole hash.
const ACTORS_PER_STEP: usize = 8;
/// Bytes of JSON.
const LONG_EVENT: usize = 400;

/// One command and what came of it. The first step is the start, and has no command.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Step {
    /// The command.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub command: Option<CampaignCommand>,
    /// Its events, as JSON.
    pub events: Events,
    /// The state after it. In a large battle, such as one of over 32 actors, that is so only now and then, and a step between has a
    /// digest of its command, its events and the hash before it.
    pub hash: StateHash,
}

impl Step {
    /// The command, if it is one for a battle.
    pub fn battle_command(&self) -> Option<&Command> {
        match &self.command {
            Some(CampaignCommand::Battle(command)) => Some(command),
            _ => None,
        }
    }

    pub(super) fn start(events: JsonList, hash: StateHash) -> Self {
        Self {
            command: None,
            events: Events::new(events.finish()),
            hash,
        }
    }

    /// The step that follows this one. It has the `whole` hash, if that was due.
    pub(super) fn next(
        &self,
        command: CampaignCommand,
        events: Events,
        whole: Option<StateHash>,
    ) -> Self {
        let hash = whole.unwrap_or_else(|| {
            let [command, events] =
                [JsonText::of(&command).get(), events.json()].map(StateHash::of_text);
            StateHash::of_numbers(&[self.hash, command, events].map(u64::from))
        });
        Self {
            command: Some(command),
            events,
            hash,
        }
    }
}

/// How many steps may pass between two that cost all of a battle's actors.
pub(super) fn stride(battle: &Battle) -> usize {
    let state = battle.view().state;
    let with_history = state.fighters.len() * (1 + state.history.len());
    match state.fighters.len() <= SMALL_BATTLE && with_history <= SMALL_WITH_HISTORY {
        true => 1,
        false => with_history / ACTORS_PER_STEP,
    }
}

/// Whether the step of this number, which left the battle so, has a hash of the whole state.
pub(super) fn is_hashed_whole(number: usize, battle: Option<&Battle>) -> bool {
    battle.is_none_or(|battle| battle.outcome().is_some() || number.is_multiple_of(stride(battle)))
}

/// Gives its bytes. Not generic, so that it is optimised here whatever the caller's crate is.
#[inline(never)]
pub(super) fn write_event(written: &mut JsonList, event: &Event, battle: View) -> usize {
    written.push(&battle.event_json(event))
}

/// A sink that writes each event down and, if the budget covers that, passes it on.
pub(super) fn tee(written: &mut JsonList, events: &mut impl Sink, budget: &Budget) -> impl Sink {
    |event: Event, battle: View| {
        if budget.spend(write_event(written, &event, battle)) {
            events.emit(event, battle);
        }
    }
}

/// A battle that overspends the budget is left unfit for use.
pub(super) fn play_battle(
    battle: &mut Battle,
    command: &Command,
    events: &mut impl Sink,
    budget: &Budget,
) -> Result<Events, CommandError> {
    let mut written = JsonList::default();
    battle.apply(
        command,
        &mut budget.meter(&mut tee(&mut written, events, budget)),
    )?;
    budget.check()?;
    Ok(Events::new(written.finish()))
}

/// A campaign that overspends the budget may have moved on.
pub(super) fn play_campaign(
    campaign: &mut Campaign,
    command: &CampaignCommand,
    budget: &Budget,
) -> Result<(Events, Vec<CampaignEvent>), CampaignError> {
    let events = campaign.apply_within(command, &mut (), budget)?;
    let mut written = JsonList::default();
    for event in &events {
        // The campaign has paid for events of the usual length.
        budget.spend(written.push(event).saturating_sub(LONG_EVENT));
        budget.check()?;
    }
    Ok((Events::new(written.finish()), events))
}
