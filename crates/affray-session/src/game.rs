//! The battle or campaign that a session is playing, with its steps told in sentences.

use std::num::NonZeroUsize;

use affray::EncounterRef;
use affray::ai::{AiPlayer, AiPlayers};
use affray::campaign::{Campaign, CampaignCommand};
use affray::internal::{Budget, JsonList, JsonText};
use affray::narration::Narrator;
use affray::pack::{Control, Point};
use affray::replay::{self, Replay, ReplayError, Timeline};
use affray::{Battle, Command, Event, Ruleset, Save, Sink, View};
use serde_json::Value;

use crate::fault::{Fault, Result};
use crate::reach::{self, Reach};
use crate::replies::{Listing, Progress, Review, Scene, Step, StepHash};
use crate::request::Until;

/// So that a battle which drags on cannot make one reply without end. Ask again to go on.
const MOST_AI_STEPS: usize = 10_000;
/// A state is kept after this many steps, so that reviewing a long game costs no more than reviewing a short one.
const STEPS_PER_CHECKPOINT: usize = 64;
/// The events that the search AI may play through in its head, in one request.
const MOST_FORESEEN: usize = 50_000_000;
/// What each actor and the map add to the price of an AI's step, in which they take time and bring no event.
const PRICE_OF_ACTOR: usize = 4;
const TILES_PER_PRICE: usize = 4;

#[derive(Clone)]
pub(crate) struct Game {
    timeline: Kind<Timeline<Battle>, Timeline<Campaign>>,
    /// As it stood at step 0, and at each multiple of [`STEPS_PER_CHECKPOINT`].
    checkpoints: Vec<Kind<Battle, Campaign>>,
    /// One for each step.
    notes: Vec<Note>,
}

#[derive(Clone)]
enum Kind<B, C> {
    Battle(Box<B>),
    Campaign(Box<C>),
}

#[derive(Clone)]
struct Note {
    lines: JsonText,
    /// Whether a player was to decide before it.
    was_players: bool,
}

impl Note {
    fn of_start(lines: JsonList) -> Self {
        Self {
            lines: lines.finish(),
            was_players: false,
        }
    }
}

fn narrating(lines: &mut JsonList, budget: &Budget) -> impl Sink {
    let mut narrator = Narrator::new();
    move |event: Event, battle: View| {
        if let Some(line) = narrator.tell(&event, battle) {
            budget.spend(lines.push(&line));
        }
    }
}

fn price_of_step(battle: &Battle) -> usize {
    let tiles = (battle.view().terrain()).map_or(0, |map| map.width() * map.height());
    battle.actors().count() * PRICE_OF_ACTOR + tiles / TILES_PER_PRICE
}

fn choose(
    player: AiPlayer,
    battle: &Battle,
    seed: u64,
    foresight: &Budget,
) -> Result<Option<Command>> {
    let command = player.choose_metered(battle, seed, &mut foresight.meter(&mut ()));
    match foresight.is_overspent() {
        true => Err(Fault::new(
            "search_too_long",
            format!(
                "the search would play through over {MOST_FORESEEN} events; give it fewer playouts"
            ),
        )),
        false => Ok(command),
    }
}

fn for_battle(command: &CampaignCommand) -> Result<&Command> {
    match command {
        CampaignCommand::Battle(command) => Ok(command),
        _ => Err(Fault::new(
            "no_campaign",
            "this command is for a party; send `start_campaign` first",
        )),
    }
}

fn no_battle() -> Fault {
    Fault::new("no_battle", "no battle is on")
}

fn is_players(battle: &Battle) -> bool {
    battle
        .waiting_for()
        .is_some_and(|actor| actor.team().control() == Control::Player)
}

impl Game {
    pub fn start(
        ruleset: &Ruleset,
        encounter: &EncounterRef,
        seed: u64,
        id: Option<String>,
    ) -> Result<Self> {
        let (mut setup, mut lines) = (encounter.set_up(ruleset)?, JsonList::default());
        if let Some(id) = id {
            setup = setup.with_id(id);
        }
        let budget = &Budget::of_command();
        let timeline =
            Timeline::start_within(&setup, seed, &mut narrating(&mut lines, budget), budget)?;
        Ok(Self::of_timeline(timeline, lines))
    }

    fn of_timeline(timeline: Timeline<Battle>, lines: JsonList) -> Self {
        let first = Kind::Battle(Box::new(Battle::clone(&timeline)));
        Self {
            checkpoints: vec![first],
            timeline: Kind::Battle(Box::new(timeline)),
            notes: vec![Note::of_start(lines)],
        }
    }

    pub fn of_battle(battle: Battle) -> Self {
        Self::of_timeline(battle.into(), JsonList::default())
    }

    pub fn of_campaign(campaign: Campaign) -> Self {
        let first = Kind::Campaign(Box::new(campaign.clone()));
        Self {
            checkpoints: vec![first],
            timeline: Kind::Campaign(Box::new(campaign.into())),
            notes: vec![Note::of_start(JsonList::default())],
        }
    }

    /// Played as far as it goes as recorded.
    pub fn of_replay(replay: &Replay, ruleset: &Ruleset) -> Result<(Self, Option<ReplayError>)> {
        let divergence = replay.verify(ruleset).err();
        let sound = divergence
            .as_ref()
            .map_or(replay.steps().len(), |fault| fault.step().unwrap_or(0));
        Ok((Self::rerun(replay, ruleset, sound)?, divergence))
    }

    /// The replay's first `steps`, its start included, for as long as these rules take its commands.
    pub fn rerun(replay: &Replay, ruleset: &Ruleset, steps: usize) -> Result<Self> {
        Self::rerun_within(replay, ruleset, steps, &replay.budget())
    }

    fn rerun_within(
        replay: &Replay,
        ruleset: &Ruleset,
        steps: usize,
        budget: &Budget,
    ) -> Result<Self> {
        let mut game = if replay.is_campaign() {
            Self::of_campaign(replay.campaign(ruleset)?)
        } else {
            let mut lines = JsonList::default();
            let timeline =
                replay.timeline_within(ruleset, &mut narrating(&mut lines, budget), budget)?;
            Self::of_timeline(timeline, lines)
        };
        let steps = replay.steps().iter().take(steps);
        for command in steps.flat_map(|step| &step.command) {
            if game.apply(command, budget).is_err() {
                break;
            }
        }
        Ok(game)
    }

    /// The one that is on, or a lone battle that has ended.
    pub fn battle(&self) -> Result<&Battle> {
        match &self.timeline {
            Kind::Battle(battle) => Ok(battle),
            Kind::Campaign(campaign) => campaign.battle().ok_or_else(no_battle),
        }
    }

    pub fn campaign(&self) -> Result<&Campaign> {
        match &self.timeline {
            Kind::Campaign(campaign) => Ok(campaign),
            Kind::Battle(_) => Err(Fault::new(
                "no_campaign",
                "a lone battle has no party; send `start_campaign` first",
            )),
        }
    }

    fn steps(&self) -> &[replay::Step] {
        match &self.timeline {
            Kind::Battle(timeline) => timeline.steps(),
            Kind::Campaign(timeline) => timeline.steps(),
        }
    }

    fn undoable(&self) -> usize {
        match &self.timeline {
            Kind::Battle(timeline) => timeline.undoable(),
            Kind::Campaign(timeline) => timeline.undoable(),
        }
    }

    pub fn scene(&self, listing: Listing) -> Scene<'_> {
        let (step, undoable) = (self.notes.len() - 1, self.undoable());
        match &self.timeline {
            Kind::Battle(battle) => Scene::new(step, undoable, Some(battle), None, listing),
            Kind::Campaign(campaign) => Scene::new(
                step,
                undoable,
                campaign.battle().or(campaign.last_battle()),
                Some(campaign),
                listing,
            ),
        }
    }

    pub fn since(&self, first: usize) -> Progress<'_> {
        let steps = self.steps().iter().zip(&self.notes).enumerate().skip(first);
        let steps = steps.map(|(number, (step, note))| Step {
            number,
            command: step.command.as_ref(),
            events: &step.events,
            lines: &note.lines,
        });
        Progress {
            steps: steps.collect(),
            scene: self.scene(Listing::Brief),
            divergence: None,
        }
    }

    pub fn check(&self, command: &CampaignCommand) -> Result<()> {
        match &self.timeline {
            Kind::Battle(battle) => Ok(battle.check(for_battle(command)?)?),
            Kind::Campaign(campaign) => {
                Ok(Campaign::clone(campaign).apply(command.clone()).map(drop)?)
            }
        }
    }

    fn apply(&mut self, command: &CampaignCommand, budget: &Budget) -> Result<()> {
        let (was_players, mut lines) =
            (self.battle().map_or(true, is_players), JsonList::default());
        match &mut self.timeline {
            Kind::Battle(timeline) => timeline.apply_within(
                for_battle(command)?,
                &mut narrating(&mut lines, budget),
                budget,
            )?,
            Kind::Campaign(timeline) => {
                let events = timeline.apply_within(command.clone(), budget)?;
                (events.iter().filter_map(|event| timeline.tell(event)))
                    .for_each(|line| _ = lines.push(&line));
            }
        }
        if self.notes.len().is_multiple_of(STEPS_PER_CHECKPOINT) {
            self.checkpoints.push(match &self.timeline {
                Kind::Battle(battle) => Kind::Battle(Box::new(Battle::clone(battle))),
                Kind::Campaign(campaign) => Kind::Campaign(Box::new(Campaign::clone(campaign))),
            });
        }
        self.notes.push(Note {
            lines: lines.finish(),
            was_players,
        });
        Ok(())
    }

    pub fn command(&mut self, command: &CampaignCommand) -> Result<Progress<'_>> {
        self.apply(command, &Budget::of_command())?;
        Ok(self.since(self.notes.len() - 1))
    }

    /// It stops before a step that the request has no budget left for. Only if that is its first is it refused.
    pub fn play_ai(
        &mut self,
        until: Until,
        most: Option<NonZeroUsize>,
        players: &AiPlayers,
    ) -> Result<Progress<'_>> {
        if let Ok(battle) = self.battle() {
            players.check(battle.teams().map(|team| team.id()))?;
        }
        let (first, round) = (self.notes.len(), self.battle().map_or(0, Battle::round));
        if until != Until::Player {
            self.battle()?
                .waiting_for()
                .ok_or_else(|| Fault::new("battle_over", "the battle has ended"))?;
        }
        let (budget, foresight) = (Budget::of_command(), Budget::new(MOST_FORESEEN));
        for taken in 0..most.map_or(MOST_AI_STEPS, |most| most.get().min(MOST_AI_STEPS)) {
            let goes_on = |battle: &&Battle| match until {
                Until::Decision => taken == 0,
                Until::Player => !is_players(battle) && !battle.view().is_waiting_for_time(),
                Until::Round => battle.round() == round,
                Until::End => true,
            };
            let battle = self.battle().ok().filter(goes_on);
            let Some((battle, actor)) =
                battle.and_then(|battle| battle.waiting_for().map(|actor| (battle, actor)))
            else {
                break;
            };
            let price = price_of_step(battle);
            let played = choose(
                players.of(actor.team().id()),
                battle,
                self.seed(),
                &foresight,
            )
            .and_then(|command| {
                command.map_or(Ok(()), |command| self.apply(&command.into(), &budget))
            });
            match played {
                Ok(()) if budget.spend(price) => {}
                Err(refusal) if taken == 0 => return Err(refusal),
                _ => break,
            }
        }
        Ok(self.since(first))
    }

    pub fn choose(&self, player: AiPlayer) -> Result<Option<Command>> {
        choose(
            player,
            self.battle()?,
            self.seed(),
            &Budget::new(MOST_FORESEEN),
        )
    }

    /// For the dice of the AIs that have their own.
    fn seed(&self) -> u64 {
        match &self.timeline {
            Kind::Battle(battle) => battle.seed(),
            Kind::Campaign(campaign) => campaign.seed(),
        }
    }

    pub fn undo(&mut self, to_player: bool) -> Result<Progress<'_>> {
        let mut latest = self.notes.iter().rev().take(self.undoable());
        let count = latest.position(|note| note.was_players || !to_player);
        let count =
            count.ok_or_else(|| Fault::new("nothing_to_undo", "there is nothing to undo"))?;
        self.go_back_to(self.notes.len() - count - 2)
    }

    pub fn go_back_to(&mut self, step: usize) -> Result<Progress<'_>> {
        let count = self.steps().len() - self.steps_up_to(step)?.len();
        if count > self.undoable() {
            let ruleset = match &self.timeline {
                Kind::Battle(battle) => battle.ruleset(),
                Kind::Campaign(campaign) => campaign.ruleset(),
            };
            *self =
                Self::rerun_within(&self.replay(), ruleset, step + 1, &Budget::new(usize::MAX))?;
        }
        for _ in self.notes.drain(step + 1..) {
            match &mut self.timeline {
                Kind::Battle(timeline) => timeline.undo(),
                Kind::Campaign(timeline) => timeline.undo(),
            };
        }
        self.checkpoints.truncate(step / STEPS_PER_CHECKPOINT + 1);
        Ok(self.since(self.notes.len()))
    }

    fn steps_up_to(&self, step: usize) -> Result<&[replay::Step]> {
        (self.steps().get(..=step)).ok_or_else(|| Fault::unknown_step(step, self.notes.len() - 1))
    }

    /// Plays a copy on from the checkpoint before, which costs far less than keeping every state would.
    fn after(&self, step: usize) -> Result<Kind<Battle, Campaign>> {
        let checkpoint = step / STEPS_PER_CHECKPOINT;
        let steps = &self.steps_up_to(step)?[checkpoint * STEPS_PER_CHECKPOINT + 1..];
        let mut game = self.checkpoints[checkpoint].clone();
        for command in steps.iter().flat_map(|step| &step.command) {
            match &mut game {
                Kind::Battle(battle) => battle.apply(for_battle(command)?, &mut ())?,
                Kind::Campaign(campaign) => {
                    drop(campaign.apply_within(command, &Budget::new(usize::MAX))?)
                }
            }
        }
        Ok(game)
    }

    pub fn reach(
        &self,
        commands: &[Value],
        from: Option<Point>,
        step: Option<usize>,
    ) -> Result<Vec<Reach>> {
        let earlier = step.filter(|&step| step != self.notes.len() - 1);
        let earlier = earlier.map(|step| self.after(step)).transpose()?;
        let battle = match &earlier {
            None => self.battle()?,
            Some(Kind::Battle(battle)) => battle,
            Some(Kind::Campaign(campaign)) => campaign.battle().ok_or_else(no_battle)?,
        };
        reach::of(battle.view(), commands, from)
    }

    pub fn review<T>(&self, step: usize, show: impl FnOnce(&Review) -> T) -> Result<T> {
        let game = self.after(step)?;
        let (battle, campaign) = match &game {
            Kind::Battle(battle) => (Some(&**battle), None),
            Kind::Campaign(campaign) => (
                campaign.battle().or(campaign.last_battle()),
                Some(&**campaign),
            ),
        };
        let is_auto = matches!(
            self.steps()
                .get(step + 1)
                .and_then(replay::Step::battle_command),
            Some(Command::Auto { .. })
        );
        let explanation = battle.filter(|_| is_auto).and_then(Battle::explain);
        Ok(show(&Review {
            scene: Scene::new(step, 0, battle, campaign, Listing::Everyone),
            explanation,
        }))
    }

    pub fn hash(&self) -> StepHash {
        let step = self.notes.len() - 1;
        StepHash {
            step,
            hash: match &self.timeline {
                Kind::Battle(battle) => battle.state_hash(),
                Kind::Campaign(campaign) => campaign.state_hash(),
            },
        }
    }

    pub fn save(&self) -> Save {
        match &self.timeline {
            Kind::Battle(battle) => battle.save(),
            Kind::Campaign(campaign) => campaign.save(),
        }
    }

    pub fn replay(&self) -> Replay {
        match &self.timeline {
            Kind::Battle(timeline) => timeline.replay(),
            Kind::Campaign(timeline) => timeline.replay(),
        }
    }
}
