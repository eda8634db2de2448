//! What is being played, and what the screen keeps beside it.

use std::collections::BTreeMap;

use affray::campaign::{Campaign, CampaignCommand};
use affray::internal::{self, Budget, GameState};
use affray::narration::Line;
use affray::{ActorId, Battle, Command, Ruleset, Save, SaveError};

use super::log::Log;
use super::{route, words};
use crate::transcript::Letters;

#[derive(Clone)]
pub struct Game {
    played: internal::Game,
    /// Whether a campaign's last battle is still on show, though it is over.
    is_lingering: bool,
    pub letters: Letters,
    /// What the player has chosen in this declared round, in words. The battle tells nobody.
    pub choices: BTreeMap<ActorId, String>,
}

/// A moment to go back to.
pub struct Bookmark {
    step: usize,
    is_lingering: bool,
    letters: Letters,
    choices: BTreeMap<ActorId, String>,
}

impl Game {
    pub fn of_battle(rules: &Ruleset, id: &str, seed: u64, log: &mut Log) -> Result<Self, String> {
        let setup = affray::Setup::encounter(rules, id).map_err(|error| error.to_string())?;
        let (mut lines, budget) = (Vec::new(), &Budget::of_command());
        let played = internal::Game::start(setup, seed, &mut keeping(&mut lines, budget), budget);
        let mut game = Self::new(played.map_err(|error| error.to_string())?);
        game.tell_step(lines, log);
        Ok(game)
    }

    /// It begins in camp.
    pub fn of_campaign(rules: &Ruleset, ids: &[String], seed: u64) -> Result<Self, String> {
        let campaign = route::set_out(rules, ids, seed).map_err(|error| error.to_string())?;
        Ok(Self::new(GameState::from(campaign).into()))
    }

    pub fn load(rules: &Ruleset, save: &Save) -> Result<Self, SaveError> {
        Ok(Self::new(GameState::load(rules, save)?.into()))
    }

    fn new(played: internal::Game) -> Self {
        let mut game = Self {
            played,
            is_lingering: false,
            letters: Letters::default(),
            choices: BTreeMap::new(),
        };
        game.hand_out_letters();
        game
    }

    pub fn bookmark(&self) -> Bookmark {
        Bookmark {
            step: self.played.step(),
            is_lingering: self.is_lingering,
            letters: self.letters.clone(),
            choices: self.choices.clone(),
        }
    }

    pub fn go_back_to(&mut self, mark: Bookmark) {
        self.played.go_back_to(mark.step);
        (self.is_lingering, self.letters, self.choices) =
            (mark.is_lingering, mark.letters, mark.choices);
    }

    pub fn seed(&self) -> u64 {
        self.played.seed()
    }

    pub fn save(&self) -> Save {
        self.played.save()
    }

    /// The battle on show, which may be over.
    pub fn battle(&self) -> Option<&Battle> {
        match self.is_lingering {
            true => self.played.latest_battle(),
            false => self.played.battle(),
        }
    }

    pub fn campaign(&self) -> Option<&Campaign> {
        self.played.campaign()
    }

    /// Whether there is nothing left to play, and so nothing to lose.
    pub fn is_finished(&self) -> bool {
        self.played
            .battle()
            .is_some_and(|battle| battle.outcome().is_some())
    }

    pub fn make_camp(&mut self) {
        (self.is_lingering, self.letters) = (false, Letters::default());
    }

    /// Adds an encounter to the end of a campaign.
    pub fn extend(&mut self, encounter: &str, log: &mut Log) -> Result<(), String> {
        let stop = self
            .campaign()
            .map(|campaign| route::stop_at(campaign, encounter));
        stop.map_or(Ok(()), |stop| self.apply(&stop.into(), log))
    }

    /// Before the player's command for this actor is applied.
    pub fn note_choice(&mut self, actor: ActorId, command: &Command) {
        let Some(battle) = self.battle().map(Battle::view) else {
            return;
        };
        let pack = battle.ruleset().pack();
        let used = match command {
            Command::UseSkill { skill, .. } => pack.skills.get(skill),
            Command::UseItem { item, .. } => pack.items.get(item),
            _ => None,
        };
        if battle.is_declaring() && used.is_none_or(|it| it.any_time != Some(true)) {
            let deed = words::deed(battle, command).unwrap_or("left to its AI".into());
            self.choices.insert(actor, deed);
        }
    }

    /// A refusal changes nothing.
    pub fn apply(&mut self, command: &CampaignCommand, log: &mut Log) -> Result<(), String> {
        log.turn_starts.clear();
        let (mut lines, budget) = (Vec::new(), &Budget::of_command());
        let applied = self
            .played
            .apply(command, &mut keeping(&mut lines, budget), budget);
        applied.map_err(|refusal| self.played.tell_refusal(&refusal))?;
        self.tell_step(lines, log);
        let mut choices = std::mem::take(&mut self.choices);
        choices.retain(|&actor, _| {
            let actor = self.battle().and_then(|battle| battle.actor(actor));
            actor.is_some_and(|actor| actor.has_chosen())
        });
        self.choices = choices;
        self.hand_out_letters();
        Ok(())
    }

    /// Writes the latest step into the log, and moves a campaign on along its route.
    fn tell_step(&mut self, lines: Vec<Line>, log: &mut Log) {
        let (mut lines, mut has_ended) = (lines.into_iter().peekable(), false);
        let events = &self.played.timeline().steps()[self.played.step()].events;
        for (position, event) in events.each().enumerate() {
            match event["event"].as_str().unwrap_or_default() {
                "battle_started" => {
                    (self.played.latest_battle().iter()).for_each(|battle| log.open(battle.view()))
                }
                "turn_started" => log.start_turn(),
                "battle_ended" => has_ended = true,
                _ => {}
            }
            lines
                .next_if(|line| line.event == Some(position))
                .inspect(|line| log.tell(line));
        }
        if let Some(campaign) = self.campaign().filter(|_| has_ended) {
            if let Some(onward) = route::onward(campaign) {
                _ = self
                    .played
                    .apply(&onward.into(), &mut drop, &Budget::of_command());
            }
            self.is_lingering = true;
        }
    }

    fn hand_out_letters(&mut self) {
        let mut letters = std::mem::take(&mut self.letters);
        if let Some(battle) = self.battle() {
            letters.hand_out(battle.view());
        }
        self.letters = letters;
    }
}

fn keeping(lines: &mut Vec<Line>, budget: &Budget) -> impl FnMut(Line) {
    |line| {
        if budget.spend(line.spans.iter().map(|span| span.text.len()).sum()) {
            lines.push(line);
        }
    }
}
