//! The battle or campaign that a session is playing, with its steps told in sentences.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;

use affray::ai::{AiPlayer, AiPlayers};
use affray::campaign::{Campaign, CampaignCommand, CampaignError};
use affray::internal::{self, Budget, GameState, JsonList, JsonText};
use affray::narration::Line;
use affray::pack::{Control, Point};
use affray::replay::{self, Replay, ReplayError};
use affray::{Battle, Command, EncounterRef, Forecast, Ruleset, Seat};
use serde_json::Value;

use crate::fault::{Fault, Result};
use crate::reach::{self, Reach};
use crate::replies::{Listing, Progress, Review, Scene, Step, StepEvents, StepHash};
use crate::request::Until;
use crate::retelling::{MOST_LOOKS, retell};
use crate::seat::SeatLog;

/// So that a battle which drags on cannot make one reply without end. Ask again to go on.
const MOST_AI_STEPS: usize = 10_000;
/// The events that the search AI may play through in its head, in one request.
const MOST_FORESEEN: usize = 50_000_000;
/// What each actor and the map add to the price of an AI's step, in which they take time and bring no event.
const PRICE_OF_ACTOR: usize = 4;
const TILES_PER_PRICE: usize = 4;

#[derive(Clone)]
pub(crate) struct Game {
    pub played: internal::Game,
    /// One for each step.
    notes: Vec<Note>,
    /// Of the seats that have asked since the last undo.
    pub seat_logs: BTreeMap<Seat, SeatLog>,
}

#[derive(Clone)]
struct Note {
    lines: JsonText,
    /// Whether a player was to decide before it.
    was_players: bool,
}

fn writing(lines: &mut JsonList, budget: &Budget) -> impl FnMut(Line) {
    |line| _ = budget.spend(lines.push(&line))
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
        let played = internal::Game::start(setup, seed, &mut writing(&mut lines, budget), budget)?;
        Ok(Self::new(played, lines))
    }

    fn new(played: internal::Game, lines: JsonList) -> Self {
        Self {
            played,
            notes: vec![Note {
                lines: lines.finish(),
                was_players: false,
            }],
            seat_logs: BTreeMap::new(),
        }
    }

    /// Begins wherever that stands.
    pub fn of(state: GameState) -> Self {
        Self::new(state.into(), JsonList::default())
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
        let (budget, mut lines) = (&replay.budget(), JsonList::default());
        let played =
            internal::Game::start_of(replay, ruleset, &mut writing(&mut lines, budget), budget)?;
        let mut game = Self::new(played, lines);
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
        self.played.battle().ok_or_else(Fault::no_battle)
    }

    pub fn campaign(&self) -> Result<&Campaign> {
        let lone = || {
            Fault::new(
                "no_campaign",
                "a lone battle has no party; send `start_campaign` first",
            )
        };
        self.played.campaign().ok_or_else(lone)
    }

    fn steps(&self) -> &[replay::Step] {
        self.played.timeline().steps()
    }

    pub fn scene(&self, listing: Listing) -> Scene<'_> {
        Scene::new(
            self.played.step(),
            self.played.timeline().undoable(),
            &self.played,
            listing,
        )
    }

    pub fn since(&self, first: usize) -> Progress<'_> {
        self.progress(first, false)
    }

    pub fn progress(&self, first: usize, with_changes: bool) -> Progress<'_> {
        let looks = Budget::new(MOST_LOOKS);
        let mut state = with_changes.then(|| self.played.after(first.saturating_sub(1)));
        let steps = self.steps().iter().zip(&self.notes).enumerate().skip(first);
        let steps = steps.map(|(number, (step, note))| Step {
            number,
            command: step.command.as_ref(),
            events: StepEvents::Recorded(&step.events),
            lines: &note.lines,
            changes: (state.as_mut().filter(|_| !looks.is_overspent()))
                .and_then(|state| retell(&self.played, number, state, None, Some(&looks)).changes),
        });
        Progress {
            steps: steps.collect(),
            scene: self.scene(Listing::Brief),
            divergence: None,
        }
    }

    fn refusal(&self, refusal: impl Into<CampaignError>) -> Fault {
        Fault::told(refusal.into(), |own| self.played.tell_refusal(own))
    }

    pub fn check(&self, command: &CampaignCommand) -> Result<()> {
        self.played.check(command).map_err(|own| self.refusal(own))
    }

    pub fn forecast(&self, command: &Command) -> Result<Forecast> {
        match self.played.campaign() {
            Some(campaign) => campaign.forecast(command).map_err(|own| self.refusal(own)),
            None => (self.battle()?.forecast(command)).map_err(|own| self.refusal(own)),
        }
    }

    pub fn apply(&mut self, command: &CampaignCommand, budget: &Budget) -> Result<()> {
        let (was_players, mut lines) =
            (self.battle().map_or(true, is_players), JsonList::default());
        // A campaign has paid for its lines by the time that it tells them.
        let free = Budget::new(usize::MAX);
        let payer = if self.played.campaign().is_some() {
            &free
        } else {
            budget
        };
        let applied = self
            .played
            .apply(command, &mut writing(&mut lines, payer), budget);
        applied.map_err(|own| self.refusal(own))?;
        self.notes.push(Note {
            lines: lines.finish(),
            was_players,
        });
        Ok(())
    }

    /// These three give the number of the first step that they took.
    pub fn command(&mut self, command: &CampaignCommand) -> Result<usize> {
        self.apply(command, &Budget::of_command())?;
        Ok(self.played.step())
    }

    pub fn answer_for(&mut self, team: &str) -> Result<usize> {
        let (first, budget) = (self.notes.len(), Budget::of_command());
        let (round, is_declaring) = (self.battle()?.round(), self.battle()?.view().is_declaring());
        let mut owed = self.battle()?.unanswered(team)?;
        while !owed.is_empty() {
            for command in owed {
                if let Err(refusal) = self.apply(&command.into(), &budget) {
                    self.go_back_to(first - 1)?;
                    return Err(refusal);
                }
            }
            // What a declared round asks next is a new choice, with time of its own.
            owed = match self.battle() {
                Ok(battle)
                    if !is_declaring
                        && battle.round() == round
                        && self.notes.len() - first < MOST_AI_STEPS =>
                {
                    battle.unanswered(team)?
                }
                _ => break,
            };
        }
        Ok(first)
    }

    /// It stops before a step that the request has no budget left for. Only if that is its first is it refused.
    pub fn play_ai(
        &mut self,
        until: Until,
        most: Option<NonZeroUsize>,
        players: &AiPlayers,
    ) -> Result<usize> {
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
                self.played.seed(),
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
        Ok(first)
    }

    pub fn choose(&self, player: AiPlayer) -> Result<Option<Command>> {
        choose(
            player,
            self.battle()?,
            self.played.seed(),
            &Budget::new(MOST_FORESEEN),
        )
    }

    pub fn undo(&mut self, to_player: bool) -> Result<Progress<'_>> {
        let mut latest = self
            .notes
            .iter()
            .rev()
            .take(self.played.timeline().undoable());
        let count = latest.position(|note| note.was_players || !to_player);
        let count =
            count.ok_or_else(|| Fault::new("nothing_to_undo", "there is nothing to undo"))?;
        self.go_back_to(self.notes.len() - count - 2)
    }

    pub fn go_back_to(&mut self, step: usize) -> Result<Progress<'_>> {
        self.check_step(step)?;
        self.played.go_back_to(step);
        self.notes.truncate(step + 1);
        self.seat_logs.clear();
        Ok(self.since(self.notes.len()))
    }

    fn check_step(&self, step: usize) -> Result<usize> {
        let latest = self.played.step();
        (step <= latest)
            .then_some(step)
            .ok_or_else(|| Fault::unknown_step(step, latest))
    }

    pub fn reach(
        &self,
        commands: &[Value],
        from: Option<Point>,
        step: Option<usize>,
    ) -> Result<Vec<Reach>> {
        let state = self
            .played
            .after(self.check_step(step.unwrap_or(self.played.step()))?);
        let battle = state.battle().ok_or_else(Fault::no_battle)?.view();
        reach::of(battle, commands, &|command| battle.reach(command, from))
    }

    pub fn review<T>(&self, step: usize, show: impl FnOnce(&Review) -> T) -> Result<T> {
        let state = self.played.after(self.check_step(step)?);
        let is_auto = matches!(
            self.steps()
                .get(step + 1)
                .and_then(replay::Step::battle_command),
            Some(Command::Auto { .. })
        );
        let explanation = state.battle().filter(|_| is_auto).and_then(Battle::explain);
        Ok(show(&Review {
            scene: Scene::new(step, 0, &state, Listing::Everyone),
            explanation,
        }))
    }

    pub fn hash(&self) -> StepHash {
        StepHash {
            step: self.played.step(),
            hash: self.played.state_hash(),
        }
    }
}
