//! What is being played: one battle, or a campaign of them. A clone is an undo point.

use std::collections::BTreeMap;

use affray::campaign::{Campaign, CampaignCommand};
use affray::internal::Budget;
use affray::narration::Narrator;
use affray::{
    ActorId, Battle, Command, CommandError, Event, EventKind, Ruleset, Save, SaveError, SaveKind,
    Sink, View,
};

use super::log::Log;
use super::{route, words};
use crate::transcript::Letters;

#[derive(Clone)]
pub struct Game {
    world: World,
    /// Whether a campaign's last battle is still on show, though it is over.
    is_lingering: bool,
    pub letters: Letters,
    /// What the player has chosen in this declared round, in words. The battle tells nobody.
    pub choices: BTreeMap<ActorId, String>,
}

#[derive(Clone)]
enum World {
    Battle(Box<Battle>),
    Campaign(Box<Campaign>),
}

impl Game {
    pub fn of_battle(rules: &Ruleset, id: &str, seed: u64, log: &mut Log) -> Result<Self, String> {
        let setup = affray::Setup::encounter(rules, id).map_err(|error| error.to_string())?;
        let battle = told(log, |log, budget| {
            log.open(setup.view());
            Ok(setup.start(seed, &mut budget.meter(&mut telling(log, budget))))
        })?;
        Ok(Self::new(World::Battle(battle.into())))
    }

    /// It begins in camp.
    pub fn of_campaign(rules: &Ruleset, ids: &[String], seed: u64) -> Result<Self, String> {
        let campaign = route::set_out(rules, ids, seed).map_err(|error| error.to_string())?;
        Ok(Self::new(World::Campaign(campaign.into())))
    }

    pub fn load(rules: &Ruleset, save: &Save) -> Result<Self, SaveError> {
        Ok(Self::new(match save.kind() {
            SaveKind::Campaign => World::Campaign(Campaign::load(rules, save)?.into()),
            _ => World::Battle(Battle::load(rules, save)?.into()),
        }))
    }

    fn new(world: World) -> Self {
        let mut game = Self {
            world,
            is_lingering: false,
            letters: Letters::default(),
            choices: BTreeMap::new(),
        };
        game.hand_out_letters();
        game
    }

    pub fn seed(&self) -> u64 {
        match &self.world {
            World::Battle(battle) => battle.seed(),
            World::Campaign(campaign) => campaign.seed(),
        }
    }

    pub fn save(&self) -> Save {
        match &self.world {
            World::Battle(battle) => battle.save(),
            World::Campaign(campaign) => campaign.save(),
        }
    }

    /// The battle on show, which may be over.
    pub fn battle(&self) -> Option<&Battle> {
        match &self.world {
            World::Battle(battle) => Some(battle),
            World::Campaign(campaign) if self.is_lingering => campaign.last_battle(),
            World::Campaign(campaign) => campaign.battle(),
        }
    }

    pub fn campaign(&self) -> Option<&Campaign> {
        match &self.world {
            World::Battle(_) => None,
            World::Campaign(campaign) => Some(campaign),
        }
    }

    /// Whether there is nothing left to play, and so nothing to lose.
    pub fn is_finished(&self) -> bool {
        matches!(&self.world, World::Battle(battle) if battle.outcome().is_some())
    }

    pub fn make_camp(&mut self) {
        (self.is_lingering, self.letters) = (false, Letters::default());
    }

    /// Adds an encounter to the end of a campaign.
    pub fn extend(&mut self, encounter: &str) -> Result<(), String> {
        match &mut self.world {
            World::Campaign(campaign) => route::extend(campaign, encounter),
            World::Battle(_) => Ok(()),
        }
        .map_err(|error| error.to_string())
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
        match (&mut self.world, command) {
            (World::Battle(battle), CampaignCommand::Battle(command)) => {
                *battle = told(log, |log, budget| {
                    let mut after = battle.clone();
                    after.apply(command, &mut budget.meter(&mut telling(log, budget)))?;
                    Ok(after)
                })?;
            }
            (World::Battle(_), _) => return Err("a single battle has no party".into()),
            (World::Campaign(campaign), _) => {
                let events =
                    (campaign.apply(command.clone())).map_err(|error| error.to_string())?;
                let has = |name| events.iter().any(|event| event.name() == name);
                let fought = campaign.battle().or(campaign.last_battle());
                if let Some(battle) = fought.filter(|_| has("battle_started")) {
                    log.open(battle.view());
                }
                for event in &events {
                    if event.name() == "turn_started" {
                        log.start_turn();
                    }
                    campaign.tell(event).inspect(|line| log.tell(line));
                }
                if has("battle_ended") {
                    self.is_lingering = true;
                    route::go_on_if_won(campaign).map_err(|error| error.to_string())?;
                }
            }
        }
        let mut choices = std::mem::take(&mut self.choices);
        choices.retain(|&actor, _| {
            let actor = self.battle().and_then(|battle| battle.actor(actor));
            actor.is_some_and(|actor| actor.has_chosen())
        });
        self.choices = choices;
        self.hand_out_letters();
        Ok(())
    }

    fn hand_out_letters(&mut self) {
        let mut letters = std::mem::take(&mut self.letters);
        if let Some(battle) = self.battle() {
            letters.hand_out(battle.view());
        }
        self.letters = letters;
    }
}

/// Plays on the budget of one command. If that is refused, so is all that it told.
fn told<T>(
    log: &mut Log,
    play: impl FnOnce(&mut Log, &Budget) -> Result<T, CommandError>,
) -> Result<T, String> {
    let (before, budget) = (log.len(), Budget::of_command());
    let played = play(log, &budget).and_then(|played| budget.check().map(|()| played));
    if budget.is_overspent() {
        log.truncate(before);
    }
    played.map_err(|error| error.to_string())
}

fn telling(log: &mut Log, budget: &Budget) -> impl Sink {
    /// About what an event takes in the log, besides its text.
    const LINE_BYTES: usize = 256;
    let mut narrator = Narrator::new();
    move |event: Event, battle: View| {
        budget.spend(LINE_BYTES);
        if matches!(event.kind, EventKind::TurnStarted { .. }) {
            log.start_turn();
        }
        if let Some(line) = narrator.tell(&event, battle) {
            budget.spend(line.spans.iter().map(|span| span.text.len()).sum());
            log.tell(&line);
        }
    }
}
