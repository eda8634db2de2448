//! A battle or a campaign that remembers how it got here.

use std::collections::VecDeque;
use std::ops::Deref;

use super::step::{self, is_hashed_whole, tee};
use super::{Events, RULES_VERSION, Replay, Start, Step};
use crate::budget::Budget;
use crate::campaign::{Campaign, CampaignCommand, CampaignError, CampaignEvent};
use crate::json_text::{JsonList, JsonText};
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
    /// As it stood after some of the latest steps, each with that step's number. A large battle keeps few.
    earlier: VecDeque<(usize, G)>,
    undoable: usize,
    /// [`Recorded::played_on`], for methods that are open to any `G`.
    play_on: fn(&G, &[Step]) -> G,
}

/// What a timeline needs of its game.
pub(super) trait Recorded: Clone {
    /// The one that is on.
    fn battle(&self) -> Option<&Battle>;
    fn hash(&self) -> StateHash;
    /// How many steps may pass between two copies that are kept.
    fn stride(&self) -> usize;
    /// A copy that has been taken through these steps again.
    fn played_on(&self, steps: &[Step]) -> Self;
}

impl Recorded for Battle {
    fn battle(&self) -> Option<&Battle> {
        Some(self)
    }

    fn hash(&self) -> StateHash {
        self.state_hash()
    }

    fn stride(&self) -> usize {
        step::stride(self)
    }

    fn played_on(&self, steps: &[Step]) -> Self {
        let mut battle = self.clone();
        for command in steps.iter().filter_map(Step::battle_command) {
            _ = battle.apply(command, &mut ());
        }
        battle
    }
}

/// Every state is kept, so that no reactor is run again.
impl Recorded for Campaign {
    fn battle(&self) -> Option<&Battle> {
        self.battle()
    }

    fn hash(&self) -> StateHash {
        self.state_hash()
    }

    fn stride(&self) -> usize {
        1
    }

    fn played_on(&self, _: &[Step]) -> Self {
        self.clone()
    }
}

impl<G> Timeline<G> {
    fn new(game: G, ruleset: &Ruleset, start: Start, events: JsonList) -> Self
    where
        G: Recorded,
    {
        Self {
            steps: vec![Step::start(events, game.hash())],
            game,
            ruleset: ruleset.base().clone(),
            start,
            earlier: VecDeque::new(),
            undoable: 0,
            play_on: G::played_on,
        }
    }

    /// One with no command yet, around a game of another type.
    pub(super) fn wrapped<W: Recorded>(self, wrap: impl FnOnce(G) -> W) -> Timeline<W> {
        Timeline {
            game: wrap(self.game),
            ruleset: self.ruleset,
            start: self.start,
            steps: self.steps,
            earlier: VecDeque::new(),
            undoable: 0,
            play_on: W::played_on,
        }
    }

    /// Goes back to a step of which the caller has kept the game, and gives the steps that followed it.
    pub(super) fn jump_to(&mut self, step: usize, game: G) -> Vec<Step> {
        (self.game, self.undoable) = (game, 0);
        self.earlier.clear();
        self.steps.split_off(step + 1)
    }

    /// Records the command that `play` carries out. If that is refused, the game is as it was.
    pub(super) fn advance<T, E>(
        &mut self,
        command: CampaignCommand,
        budget: &Budget,
        play: impl FnOnce(&mut G, &CampaignCommand) -> Result<(Events, T), E>,
    ) -> Result<T, E>
    where
        G: Recorded,
    {
        let (latest, stride) = (self.latest(), self.game.stride());
        let is_near = (self.earlier.back()).is_some_and(|(number, _)| latest - number < stride);
        let before = (!is_near).then(|| self.game.clone());
        match play(&mut self.game, &command) {
            Ok((written, result)) => {
                let whole =
                    is_hashed_whole(latest + 1, self.game.battle()).then(|| self.game.hash());
                self.record(before, self.steps[latest].next(command, written, whole));
                Ok(result)
            }
            Err(refusal) => {
                match before {
                    Some(before) => self.game = before,
                    None if budget.is_overspent() => self.rewind(),
                    None => {}
                }
                Err(refusal)
            }
        }
    }

    fn latest(&self) -> usize {
        self.steps.len() - 1
    }

    fn record(&mut self, before: Option<G>, step: Step) {
        let latest = self.latest();
        self.earlier.extend(before.map(|game| (latest, game)));
        self.steps.push(step);
        self.undoable = limits::UNDO.min(self.undoable + 1);
        let oldest = self.latest() - self.undoable;
        while self
            .earlier
            .get(1)
            .is_some_and(|&(number, _)| number <= oldest)
        {
            self.earlier.pop_front();
        }
    }

    /// Puts the game back to where the latest step left it.
    fn rewind(&mut self) {
        let latest = self.latest();
        if let Some((_, game)) = self.earlier.pop_back_if(|(number, _)| *number == latest) {
            self.game = game;
        } else if let Some((number, game)) = self.earlier.back() {
            self.game = (self.play_on)(game, &self.steps[number + 1..]);
        }
    }

    /// Takes the last command back, dice included, and gives its step. `None` at the start, or after
    /// [`limits::UNDO`] in a row.
    pub fn undo(&mut self) -> Option<Step> {
        self.undoable = self.undoable.checked_sub(1)?;
        let step = self.steps.pop();
        self.rewind();
        step
    }

    /// How many commands can be undone now.
    pub fn undoable(&self) -> usize {
        self.undoable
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
            pack: JsonText::of(self.ruleset.pack()),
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
    ///
    /// Of an opening that is too long for any replay it keeps just over [`limits::SAVE_BYTES`], so its own replay
    /// cannot be stored.
    pub fn start(setup: &Setup, seed: u64, events: &mut impl Sink) -> Self {
        let (mut written, mut bytes) = (JsonList::default(), 0);
        let battle = setup.start(seed, &mut |event: Event, battle: View| {
            if bytes <= limits::SAVE_BYTES {
                bytes += step::write_event(&mut written, &event, battle);
            }
            events.emit(event, battle);
        });
        Self::started(battle, written)
    }

    /// The same, unless the opening overspends a budget.
    #[doc(hidden)]
    pub fn start_within(
        setup: &Setup,
        seed: u64,
        events: &mut impl Sink,
        budget: &Budget,
    ) -> Result<Self, CommandError> {
        let mut written = JsonList::default();
        let battle = setup.start(
            seed,
            &mut budget.meter(&mut tee(&mut written, events, budget)),
        );
        budget.check()?;
        Ok(Self::started(battle, written))
    }

    fn started(battle: Battle, events: JsonList) -> Self {
        let encounter = match &battle.definition.encounter.origin {
            Origin::Pack(id) => EncounterRef::Id(id.clone()),
            Origin::Built(built) | Origin::Unfilled(built) => EncounterRef::Built(built.clone()),
        };
        let start = Start::Encounter {
            encounter,
            id: battle.id().into(),
            seed: battle.seed().to_string(),
        };
        Self::of_battle(battle, start, events)
    }

    fn of_battle(battle: Battle, start: Start, events: JsonList) -> Self {
        let ruleset = battle.ruleset().clone();
        Self::new(battle, &ruleset, start, events)
    }

    /// Carries out a command as [`Battle::apply`] does.
    ///
    /// # Errors
    /// When the command is not legal now, or its events would pass [`limits::COMMAND_BYTES`]; `events` has been given
    /// the first of those. It is not recorded then, and the battle is as it was.
    pub fn apply(&mut self, command: &Command, events: &mut impl Sink) -> Result<(), CommandError> {
        self.apply_within(command, events, &Budget::of_command())
    }

    /// The same, on a budget that the caller sets.
    #[doc(hidden)]
    pub fn apply_within(
        &mut self,
        command: &Command,
        events: &mut impl Sink,
        budget: &Budget,
    ) -> Result<(), CommandError> {
        self.advance(command.clone().into(), budget, |battle, _| {
            Ok((step::play_battle(battle, command, events, budget)?, ()))
        })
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
        let budget = &Budget::of_command();
        self.advance(command.into(), budget, |campaign, command| {
            step::play_campaign(campaign, command, budget)
        })
    }
}

/// Begins wherever the battle stands.
impl From<Battle> for Timeline<Battle> {
    fn from(battle: Battle) -> Self {
        let start = Start::Save(battle.save().to_json());
        Self::of_battle(battle, start, JsonList::default())
    }
}

/// Begins wherever the campaign stands.
impl From<Campaign> for Timeline<Campaign> {
    fn from(campaign: Campaign) -> Self {
        let (ruleset, start) = (
            campaign.ruleset().clone(),
            Start::Save(campaign.save().to_json()),
        );
        Self::new(campaign, &ruleset, start, JsonList::default())
    }
}

impl<G> Deref for Timeline<G> {
    type Target = G;

    fn deref(&self) -> &G {
        &self.game
    }
}
