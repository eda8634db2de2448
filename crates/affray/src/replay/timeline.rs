//! A battle or a campaign that remembers how it got here.

use std::collections::VecDeque;
use std::ops::Deref;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{RULES_VERSION, Replay, Start};
use crate::campaign::{Campaign, CampaignCommand, CampaignError, CampaignEvent};
use crate::ruleset::encounter::Origin;
use crate::{
    Battle, Command, CommandError, EncounterRef, Event, Ruleset, Setup, Sink, StateHash, View,
    limits,
};

/// A [`Battle`] or a [`Campaign`] that can undo its commands, and be stored as a [`Replay`].
///
/// It reads like the game inside, which it dereferences to.
///
/// ```
/// # let rules = affray::Ruleset::load("examples/cellar.toml")?;
/// # let battle = affray::Battle::start(&rules, "cellar", 7, &mut ())?;
/// let mut timeline = affray::replay::Timeline::from(battle);
/// timeline.apply(&affray::Command::use_skill_on("dog", "bite", "rat"), &mut ())?;
/// timeline.undo();
/// assert_eq!(timeline.actor("rat").unwrap().hp(), 24);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Timeline<G> {
    game: G,
    ruleset: Ruleset,
    start: Start,
    steps: Vec<Step>,
    /// As it was before each of the latest commands.
    earlier: VecDeque<G>,
}

/// One command and what came of it. The first step is the start, and has no command.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Step {
    /// The command.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub command: Option<CampaignCommand>,
    /// Its events, as JSON.
    pub events: Vec<Value>,
    /// The state after it.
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

    pub(super) fn start(events: Vec<Value>, hash: StateHash) -> Self {
        Self {
            command: None,
            events,
            hash,
        }
    }

    pub(super) fn of_battle(
        battle: &mut Battle,
        command: &Command,
        events: &mut impl Sink,
    ) -> Result<Self, CommandError> {
        let mut written = Vec::new();
        battle.apply(command, &mut tee(&mut written, events))?;
        Ok(Self {
            command: Some(command.clone().into()),
            events: written,
            hash: battle.state_hash(),
        })
    }

    pub(super) fn of_campaign(
        campaign: &mut Campaign,
        command: CampaignCommand,
    ) -> Result<(Self, Vec<CampaignEvent>), CampaignError> {
        let events = campaign.apply(command.clone())?;
        let written = events.iter().map(|event| json!(event)).collect();
        Ok((
            Self {
                command: Some(command),
                events: written,
                hash: campaign.state_hash(),
            },
            events,
        ))
    }
}

/// A sink that writes each event down before it passes it on.
pub(super) fn tee(written: &mut Vec<Value>, events: &mut impl Sink) -> impl Sink {
    |event: Event, battle: View| {
        written.push(battle.event_json(&event));
        events.emit(event, battle);
    }
}

impl<G> Timeline<G> {
    fn new(game: G, ruleset: Ruleset, start: Start, events: Vec<Value>, hash: StateHash) -> Self {
        Self {
            game,
            ruleset,
            start,
            steps: vec![Step::start(events, hash)],
            earlier: VecDeque::new(),
        }
    }

    fn record(&mut self, before: G, step: Step) {
        if self.earlier.len() == limits::UNDO {
            self.earlier.pop_front();
        }
        self.earlier.push_back(before);
        self.steps.push(step);
    }

    /// Takes the last command back, dice included, and gives its step. `None` at the start, or after
    /// [`limits::UNDO`] in a row.
    pub fn undo(&mut self) -> Option<Step> {
        self.game = self.earlier.pop_back()?;
        self.steps.pop()
    }

    /// How many commands can be undone now.
    pub fn undoable(&self) -> usize {
        self.earlier.len()
    }

    /// The start, and then each command that has not been undone.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// The first step whose hash is not the other machine's, among those that both have.
    pub fn first_difference(&self, theirs: impl IntoIterator<Item = StateHash>) -> Option<usize> {
        self.steps
            .iter()
            .zip(theirs)
            .position(|(step, hash)| step.hash != hash)
    }

    /// All of it so far, with the pack.
    pub fn replay(&self) -> Replay {
        Replay {
            rules_version: RULES_VERSION,
            pack: json!(self.ruleset.pack()),
            start: self.start.clone(),
            steps: self.steps.clone(),
            has_older_hashes: false,
        }
    }

    /// The game, without its past.
    pub fn into_inner(self) -> G {
        self.game
    }
}

impl Timeline<Battle> {
    /// Starts a battle as [`Setup::start`] does.
    pub fn start(setup: &Setup, seed: u64, events: &mut impl Sink) -> Self {
        let mut written = Vec::new();
        let battle = setup.start(seed, &mut tee(&mut written, events));
        let encounter = match &battle.definition.encounter.origin {
            Origin::Pack(id) => EncounterRef::Id(id.clone()),
            Origin::Built(built) | Origin::Unfilled(built) => EncounterRef::Built(built.clone()),
        };
        let start = Start::Encounter {
            encounter,
            id: battle.id().into(),
            seed: seed.to_string(),
        };
        let (ruleset, hash) = (battle.ruleset().clone(), battle.state_hash());
        Self::new(battle, ruleset, start, written, hash)
    }

    /// Carries out a command as [`Battle::apply`] does.
    ///
    /// # Errors
    /// When the command is not legal now. It is not recorded then.
    pub fn apply(&mut self, command: &Command, events: &mut impl Sink) -> Result<(), CommandError> {
        let before = self.game.clone();
        let step = Step::of_battle(&mut self.game, command, events)?;
        self.record(before, step);
        Ok(())
    }
}

impl Timeline<Campaign> {
    /// Carries out a command as [`Campaign::apply`] does.
    ///
    /// # Errors
    /// When the command is refused. It is not recorded then.
    pub fn apply(
        &mut self,
        command: impl Into<CampaignCommand>,
    ) -> Result<Vec<CampaignEvent>, CampaignError> {
        let before = self.game.clone();
        let (step, events) = Step::of_campaign(&mut self.game, command.into())?;
        self.record(before, step);
        Ok(events)
    }
}

/// Begins wherever the battle stands.
impl From<Battle> for Timeline<Battle> {
    fn from(battle: Battle) -> Self {
        let (ruleset, start, hash) = (
            battle.ruleset().clone(),
            Start::Save(battle.save().to_json()),
            battle.state_hash(),
        );
        Self::new(battle, ruleset, start, Vec::new(), hash)
    }
}

/// Begins wherever the campaign stands.
impl From<Campaign> for Timeline<Campaign> {
    fn from(campaign: Campaign) -> Self {
        let (ruleset, start, hash) = (
            campaign.ruleset().clone(),
            Start::Save(campaign.save().to_json()),
            campaign.state_hash(),
        );
        Self::new(campaign, ruleset, start, Vec::new(), hash)
    }
}

impl<G> Deref for Timeline<G> {
    type Target = G;

    fn deref(&self) -> &G {
        &self.game
    }
}
