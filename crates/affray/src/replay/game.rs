//! A battle or a campaign, with undo, told in sentences: what the session and the terminal play.

use std::ops::Deref;

use super::timeline::Recorded;
use super::{Opened, Replay, ReplayError, Step, Timeline, step};
use crate::budget::Budget;
use crate::campaign::{Campaign, CampaignCommand, CampaignError, CampaignEvent};
use crate::narration::{Line, Narrator};
use crate::{
    Battle, Command, CommandError, Event, Ruleset, Save, SaveError, SaveKind, Seat, Setup, Sink,
    StateHash, View, limits,
};

/// A state is kept after this many steps, so that looking back in a long game costs no more than in a short one.
const STEPS_PER_CHECKPOINT: usize = 64;

/// A battle or a campaign at one moment.
#[derive(Clone, Debug)]
pub enum GameState {
    /// A lone one.
    Battle(Box<Battle>),
    /// With its battle, if one is on.
    Campaign(Box<Campaign>),
}

/// A [`GameState`], which it dereferences to, and how it got there. It can go back to any step.
#[derive(Clone)]
pub struct Game {
    timeline: Timeline<GameState>,
    /// As it stood at step 0, and at each multiple of [`STEPS_PER_CHECKPOINT`].
    checkpoints: Vec<GameState>,
    /// Of a battle that was started here, and not loaded.
    setup: Option<Setup>,
}

/// Takes each line, which knows its event.
type Tell<'a> = &'a mut dyn FnMut(Line);

fn narrating(tell: Tell) -> impl Sink {
    let (mut narrator, mut heard) = (Narrator::new(), 0);
    move |event: Event, battle: View| {
        narrator
            .tell(&event, battle)
            .into_iter()
            .for_each(|line| tell(line.of_event(heard)));
        heard += 1;
    }
}

fn for_battle(command: &CampaignCommand) -> Result<&Command, CampaignError> {
    match command {
        CampaignCommand::Battle(command) => Ok(command),
        CampaignCommand::Party(_) => Err(CampaignError::NoCampaign {}),
    }
}

impl GameState {
    /// From the save of either.
    pub fn load(rules: &Ruleset, save: &Save) -> Result<Self, SaveError> {
        Ok(match save.kind() {
            SaveKind::Campaign => Campaign::load(rules, save)?.into(),
            _ => Self::Battle(Battle::load(rules, save)?.into()),
        })
    }

    /// As it is stored.
    pub fn save(&self) -> Save {
        match self {
            Self::Battle(battle) => battle.save(),
            Self::Campaign(campaign) => campaign.save(),
        }
    }

    /// The one that is on, or a lone battle that has ended.
    pub fn battle(&self) -> Option<&Battle> {
        match self {
            Self::Battle(battle) => Some(battle),
            Self::Campaign(campaign) => campaign.battle(),
        }
    }

    /// The same or, between a campaign's battles, the last.
    pub fn latest_battle(&self) -> Option<&Battle> {
        self.battle().or_else(|| self.campaign()?.last_battle())
    }

    /// Unless it is a lone battle.
    pub fn campaign(&self) -> Option<&Campaign> {
        match self {
            Self::Battle(_) => None,
            Self::Campaign(campaign) => Some(campaign),
        }
    }

    /// The rules it runs on.
    pub fn ruleset(&self) -> &Ruleset {
        match self {
            Self::Battle(battle) => battle.ruleset(),
            Self::Campaign(campaign) => campaign.ruleset(),
        }
    }

    /// The one that it began with.
    pub fn seed(&self) -> u64 {
        match self {
            Self::Battle(battle) => battle.seed(),
            Self::Campaign(campaign) => campaign.seed(),
        }
    }

    /// A digest of the state, dice included.
    pub fn state_hash(&self) -> StateHash {
        match self {
            Self::Battle(battle) => battle.state_hash(),
            Self::Campaign(campaign) => campaign.state_hash(),
        }
    }

    /// Whether a command would be accepted.
    pub fn check(&self, command: &CampaignCommand) -> Result<(), CampaignError> {
        match self {
            Self::Battle(battle) => Ok(battle.check(for_battle(command)?)?),
            Self::Campaign(campaign) => campaign.check(command.clone()),
        }
    }

    /// See [`Campaign::admit`].
    pub fn admit(
        &self,
        seat: &Seat,
        command: &CampaignCommand,
    ) -> Result<CampaignCommand, CampaignError> {
        match (self, command) {
            (Self::Campaign(campaign), _) => campaign.admit(seat, command),
            (Self::Battle(battle), CampaignCommand::Battle(command)) => {
                Ok(battle.admit(seat, command)?.into())
            }
            _ => Err(CommandError::NotForSeat {}.into()),
        }
    }

    /// For a player to read.
    pub fn tell_refusal(&self, refusal: &CampaignError) -> String {
        match (self, refusal) {
            (Self::Campaign(campaign), _) => campaign.tell_refusal(refusal),
            (Self::Battle(battle), CampaignError::Command(refusal)) => {
                battle.view().tell_refusal(refusal)
            }
            _ => refusal.to_string(),
        }
    }

    /// Takes a step that has been accepted in this state before. Gives a campaign's events.
    fn repeat(&mut self, step: &Step, watcher: &mut dyn Sink) -> Vec<CampaignEvent> {
        match (self, &step.command) {
            (Self::Battle(battle), Some(CampaignCommand::Battle(command))) => {
                if let Ok(action) = battle.view().validate(command) {
                    battle.perform(action, watcher);
                }
                Vec::new()
            }
            (Self::Campaign(campaign), Some(command)) => {
                (campaign.apply_within(command, watcher, &Budget::new(usize::MAX)))
                    .unwrap_or_default()
            }
            _ => Vec::new(),
        }
    }
}

impl From<Campaign> for GameState {
    fn from(campaign: Campaign) -> Self {
        Self::Campaign(campaign.into())
    }
}

impl Recorded for GameState {
    fn battle(&self) -> Option<&Battle> {
        self.battle()
    }

    fn hash(&self) -> StateHash {
        self.state_hash()
    }

    fn stride(&self) -> usize {
        match self {
            Self::Battle(battle) => battle.stride(),
            Self::Campaign(campaign) => campaign.stride(),
        }
    }

    fn played_on(&self, steps: &[Step]) -> Self {
        let mut state = self.clone();
        steps
            .iter()
            .for_each(|step| _ = state.repeat(step, &mut ()));
        state
    }
}

/// Begins wherever that stands.
impl From<GameState> for Game {
    fn from(state: GameState) -> Self {
        let timeline = match state {
            GameState::Battle(battle) => {
                Timeline::from(*battle).wrapped(|own| GameState::Battle(own.into()))
            }
            GameState::Campaign(campaign) => Timeline::from(*campaign).wrapped(GameState::from),
        };
        Self::new(timeline, None)
    }
}

impl Game {
    fn new(timeline: Timeline<GameState>, setup: Option<Setup>) -> Self {
        Self {
            checkpoints: vec![GameState::clone(&timeline)],
            timeline,
            setup,
        }
    }

    /// A lone battle, unless its opening overspends the budget.
    pub fn start(
        setup: Setup,
        seed: u64,
        tell: Tell,
        budget: &Budget,
    ) -> Result<Self, CommandError> {
        let timeline = Timeline::start_within(&setup, seed, &mut narrating(tell), budget)?;
        Ok(Self::new(
            timeline.wrapped(|own| GameState::Battle(own.into())),
            Some(setup),
        ))
    }

    /// A replay before its first command.
    pub fn start_of(
        replay: &Replay,
        rules: &Ruleset,
        tell: Tell,
        budget: &Budget,
    ) -> Result<Self, ReplayError> {
        match replay.start.open(rules)? {
            Opened::Save(save) => Ok(GameState::load(rules, &save)?.into()),
            Opened::Encounter(setup, seed) => Self::start(*setup, seed, tell, budget)
                .map_err(|cause| ReplayError::refused(0, None, &cause)),
        }
    }

    /// Its steps, how many can be undone at once, and its replay.
    pub fn timeline(&self) -> &Timeline<GameState> {
        &self.timeline
    }

    /// The number of the latest step; 0 is the start.
    pub fn step(&self) -> usize {
        self.timeline.steps().len() - 1
    }

    /// Takes one more step. If that is refused, the game is as it was, and any lines that were told are void.
    pub fn apply(
        &mut self,
        command: &CampaignCommand,
        tell: Tell,
        budget: &Budget,
    ) -> Result<(), CampaignError> {
        self.timeline
            .advance(command.clone(), budget, |state, command| match state {
                GameState::Battle(battle) => Ok((
                    step::play_battle(battle, for_battle(command)?, &mut narrating(tell), budget)?,
                    (),
                )),
                GameState::Campaign(campaign) => {
                    let (written, events) = step::play_campaign(campaign, command, budget)?;
                    let lines = events.iter().enumerate();
                    lines
                        .filter_map(|(position, event)| {
                            Some(campaign.tell(event)?.of_event(position))
                        })
                        .for_each(tell);
                    Ok::<_, CampaignError>((written, ()))
                }
            })?;
        if self.step().is_multiple_of(STEPS_PER_CHECKPOINT) {
            self.checkpoints.push(GameState::clone(self));
        }
        Ok(())
    }

    /// Takes back every step after this one, dice included.
    pub fn go_back_to(&mut self, step: usize) {
        if self.step().saturating_sub(step) <= self.timeline.undoable() {
            (step..self.step()).for_each(|_| _ = self.timeline.undo());
        } else {
            // From far enough back that as much can be undone as ever.
            let checkpoint = step.saturating_sub(limits::UNDO) / STEPS_PER_CHECKPOINT;
            let first = checkpoint * STEPS_PER_CHECKPOINT;
            self.checkpoints.truncate(checkpoint + 1);
            let later = self
                .timeline
                .jump_to(first, self.checkpoints[checkpoint].clone());
            for command in later[..step - first].iter().flat_map(|step| &step.command) {
                _ = self.apply(command, &mut drop, &Budget::new(usize::MAX));
            }
        }
        self.checkpoints.truncate(step / STEPS_PER_CHECKPOINT + 1);
    }

    /// As it stood after a step, or after the latest.
    pub fn after(&self, step: usize) -> GameState {
        if step >= self.step() {
            return GameState::clone(self);
        }
        let checkpoint = step / STEPS_PER_CHECKPOINT;
        let steps = &self.timeline.steps()[checkpoint * STEPS_PER_CHECKPOINT + 1..step + 1];
        self.checkpoints[checkpoint].played_on(steps)
    }

    /// Plays a step again for a watcher, on the state after the step before or, for the start, after that. Gives a campaign's
    /// events.
    pub fn repeat(
        &self,
        step: usize,
        state: &mut GameState,
        watcher: &mut dyn Sink,
    ) -> Vec<CampaignEvent> {
        if let (0, Some(setup)) = (step, &self.setup) {
            setup.unstarted.clone().begin(self.seed(), watcher);
        }
        state.repeat(&self.timeline.steps()[step], watcher)
    }
}

impl Deref for Game {
    type Target = GameState;

    fn deref(&self) -> &GameState {
        &self.timeline
    }
}
