//! One player's way along a route. It only gives a campaign ordinary commands.
//!
//! It saves at each stop. When it loses, it loads that save, grinds if it knows where to, and tries again with other dice.

use std::sync::Arc;

use affray::campaign::{Campaign, CampaignCommand, CampaignError, PartyCommand};
use affray::internal::{PlayerDice, SharedSort};
use affray::{Battle, Command, Setup};

use super::counts::{RouteCounter, StopOutcome, hp_share};
use super::plan::{EncounterTable, Leg, Length, Plan, Town};
use super::shopping::GearCache;
use crate::error::{LabError, Result};
use crate::lab::Lab;
use crate::runner::campaign::{CampaignRunner, Fought};
use crate::runner::guard::BattleJob;

/// The most skills and items that are used after one fight, for each member.
const MOST_REMEDIES: usize = 20;

pub(super) struct Player {
    pub plan: Arc<Plan>,
    pub runner: CampaignRunner,
    pub campaign: Campaign,
    pub gear: GearCache,
    pub counter: RouteCounter,
    /// Those that led to the campaign as it stands, if they are wanted.
    pub commands: Option<Vec<CampaignCommand>>,
    lab: Lab,
    player_dice: PlayerDice,
    /// A save brings the campaign's dice back, and they would give the next fight the very seed that lost.
    has_reloaded: bool,
}

/// A campaign, and how many commands had led to it.
struct Save(Campaign, usize);

impl Player {
    pub fn new(plan: &Arc<Plan>, lab: &Lab) -> Self {
        Self {
            plan: Arc::clone(plan),
            runner: CampaignRunner::new(&plan.definition),
            campaign: plan.definition.start.clone(),
            gear: GearCache::default(),
            counter: RouteCounter::new(plan.legs.len()),
            commands: None,
            lab: lab.clone(),
            player_dice: PlayerDice::new(0),
            has_reloaded: false,
        }
    }

    /// `arrived` is told of each stop that it comes to, and of the end.
    pub fn play(&mut self, seed: u64, mut arrived: impl FnMut(&mut Self)) -> Result<()> {
        let plan = Arc::clone(&self.plan);
        (self.campaign, self.player_dice, self.has_reloaded) =
            (self.runner.start(seed), PlayerDice::new(seed), false);
        let (mut wilds, mut town, mut whole) = (None, None, StopOutcome::default());
        self.gear.forget_bag();
        self.equip_from_bag()?;
        for (position, leg) in plan.legs.iter().enumerate() {
            arrived(self);
            self.counter.arrive(position, &self.campaign, seed);
            let outcome = self.pass(leg, wilds, town).map_err(|error| {
                let (route, stop) = (&plan.id, plan.written.stops[position].label());
                LabError::InvalidOption(format!(
                    "at stop {} of `{route}`, `{stop}`: {error}",
                    position + 1
                ))
            })?;
            self.counter.leave(position, &outcome, seed);
            whole.add(&outcome);
            if !outcome.is_passed {
                self.counter.leave(plan.legs.len(), &whole, seed);
                return Ok(());
            }
            match leg {
                Leg::Roam(own, _) => wilds = Some(own),
                Leg::Visit(own) => town = Some(own),
                _ => {}
            }
        }
        arrived(self);
        self.counter.arrive(plan.legs.len(), &self.campaign, seed);
        self.counter.leave(plan.legs.len(), &whole, seed);
        Ok(())
    }

    /// `wilds` and `town` are the latest that it has been to.
    fn pass(
        &mut self,
        leg: &Leg,
        wilds: Option<&EncounterTable>,
        town: Option<&Town>,
    ) -> Result<StopOutcome> {
        let mut outcome = StopOutcome {
            is_passed: true,
            ..StopOutcome::default()
        };
        match leg {
            Leg::Fight(_) => return self.retry_until_passed(leg, wilds, town),
            Leg::Roam(own, _) => return self.retry_until_passed(leg, wilds.or(Some(own)), town),
            Leg::Visit(town) => outcome.lacking = self.visit(town)?,
            Leg::Rest => self.apply(PartyCommand::rest(None))?,
            Leg::Gift(goods) => self.receive(goods)?,
            Leg::Join(member) => {
                let has_room = self.campaign.active_members().count() < self.campaign.max_active();
                self.apply(PartyCommand::add_member((**member).clone(), has_room))?;
                self.gear.forget_bag();
            }
        }
        self.equip_from_bag()?;
        Ok(outcome)
    }

    fn retry_until_passed(
        &mut self,
        leg: &Leg,
        wilds: Option<&EncounterTable>,
        town: Option<&Town>,
    ) -> Result<StopOutcome> {
        let mut outcome = StopOutcome::default();
        loop {
            let save = self.save();
            outcome.is_passed = self.attempt(leg, &mut outcome)?;
            if outcome.is_passed {
                return Ok(outcome);
            }
            self.load(save);
            outcome.losses += 1;
            if outcome.losses > self.plan.retries {
                return Ok(outcome);
            }
            if let Some(wilds) = wilds.filter(|_| self.plan.grind > 0) {
                self.grind(wilds, town)?;
                outcome.grinding += self.plan.grind;
            }
        }
    }

    fn attempt(&mut self, leg: &Leg, outcome: &mut StopOutcome) -> Result<bool> {
        let is_first = outcome.losses == 0;
        let mut fight = |player: &mut Self, encounter| {
            let hp_lost = player.fight(encounter)?;
            if let Some(hp_lost) = hp_lost.filter(|_| is_first) {
                (outcome.wins, outcome.hp_lost) = (outcome.wins + 1, outcome.hp_lost + hp_lost);
            }
            Ok(hp_lost.is_some())
        };
        let (wilds, length) = match *leg {
            Leg::Roam(ref wilds, length) => (wilds, length),
            Leg::Fight(encounter) => return fight(self, encounter),
            _ => return Ok(true),
        };
        let mut gone = 0;
        loop {
            let (further, whole) = match length {
                Length::Fights(fights) => (1, fights),
                // Two rolls, so that fights seldom come very near each other.
                Length::Steps(steps) => (
                    1 + self.player_dice.roll(wilds.mean_steps)
                        + self.player_dice.roll(wilds.mean_steps),
                    steps,
                ),
            };
            gone += u64::from(further);
            if gone > whole {
                return Ok(true);
            }
            let encounter = self.draw(wilds);
            if !fight(self, encounter)? {
                return Ok(false);
            }
        }
    }

    /// It rests for nothing between these fights, and spends what they pay.
    fn grind(&mut self, wilds: &EncounterTable, town: Option<&Town>) -> Result<()> {
        for _ in 0..self.plan.grind {
            self.apply(PartyCommand::rest(None))?;
            let (save, encounter) = (self.save(), self.draw(wilds));
            if self.fight(encounter)?.is_none() {
                self.load(save);
            }
        }
        town.map(|town| self.shop(town)).transpose()?;
        Ok(self.apply(PartyCommand::rest(None))?)
    }

    fn draw(&mut self, wilds: &EncounterTable) -> usize {
        let mark = self
            .player_dice
            .roll(wilds.table.last().map_or(1, |&(_, sum)| sum));
        wilds.table[wilds.table.partition_point(|&(_, sum)| sum <= mark)].0
    }

    /// If it is won, the thousandths of the party's HP that it cost.
    fn fight(&mut self, encounter: usize) -> Result<Option<u64>> {
        let own_seed = self.has_reloaded.then(|| self.player_dice.seed());
        let before = hp_share(&self.campaign);
        let (players, guard) = (&self.lab.ai, self.lab.guard.as_deref());
        let play = |setup: &Setup, seed, battle: &mut Battle| -> Result<()> {
            let job = BattleJob {
                setup,
                seed,
                players,
                guard,
            };
            self.counter.count_battle(job.fight(battle, &mut ()).turns);
            if let Some(commands) = &mut self.commands {
                // Played again one command at a time, now that it is known to end.
                self.lab.check_guard()?;
                let id = setup.view().id();
                commands.push(PartyCommand::start_battle_with(id, None, own_seed, None).into());
                let mut battle = setup.start(seed, &mut ());
                while let Some(command) = players.choose(&battle, seed) {
                    battle.apply(&command, &mut ())?;
                    commands.push(command.into());
                }
            }

            Ok(())
        };
        let Fought::Won(_) = (self.runner).fight(&mut self.campaign, encounter, own_seed, play)?
        else {
            return Ok(None);
        };
        let hp_lost = before.saturating_sub(hp_share(&self.campaign));
        self.learn()?;
        self.heal();
        self.equip_from_bag()?;
        Ok(Some(hp_lost))
    }

    /// A skill that is offered takes the place of the one that has been known longest.
    fn learn(&mut self) -> Result<()> {
        while let Some(lesson) = self.campaign.next_lesson() {
            self.apply(lesson)?;
        }
        Ok(())
    }

    /// The worst off first, with skills before items and cheap items before dear ones.
    fn heal(&mut self) {
        let mut helpless = Vec::new();
        for _ in 0..MOST_REMEDIES * self.campaign.roster_size() {
            let hurt = self.campaign.members().map(|own| {
                (
                    own,
                    i64::from(own.hp()) * 100 / i64::from(own.max_hp().max(1)),
                )
            });
            let hurt = hurt.filter(|(own, percent)| {
                *percent < self.plan.heal_below && !helpless.iter().any(|id| id == own.id())
            });
            let Some((patient, _)) = hurt.min_by_key(|&(own, percent)| (own.hp() > 0, percent))
            else {
                return;
            };
            let (id, hp) = (patient.id().to_owned(), patient.hp());
            let mut remedies = self.campaign.remedies(patient);
            remedies.shared_sort_by_key(|remedy| match remedy {
                Command::UseItem { item, .. } => {
                    self.plan.prices.get(item).copied().unwrap_or(i64::MAX)
                }
                _ => -1,
            });
            // Whatever is refused has cost nothing.
            let is_tried = remedies
                .into_iter()
                .any(|remedy| self.apply(remedy).is_ok());
            if !is_tried || self.campaign.member(&id).is_none_or(|own| own.hp() <= hp) {
                helpless.push(id);
            }
        }
    }

    pub fn apply(&mut self, command: impl Into<CampaignCommand>) -> Result<(), CampaignError> {
        let command = command.into();
        self.runner.playtest.apply(&mut self.campaign, &command)?;
        if let Some(commands) = &mut self.commands {
            commands.push(command);
        }
        Ok(())
    }

    fn save(&self) -> Save {
        Save(
            self.campaign.clone(),
            self.commands.as_ref().map_or(0, Vec::len),
        )
    }

    fn load(&mut self, Save(campaign, commands): Save) {
        (self.campaign, self.has_reloaded) = (campaign, true);
        self.commands
            .iter_mut()
            .for_each(|all| all.truncate(commands));
        self.gear.forget_bag();
    }
}
