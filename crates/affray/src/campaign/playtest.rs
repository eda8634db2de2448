//! Campaigns at the speed of a simulation: a battle is played apart, and the party is brought up to date once it is
//! over. The same code fields the party and pays it, so the campaign ends up as it would command by command.

use super::actor_set::ActorSet;
use super::error::Checked;
use super::fielding::Fielded;
use super::memo::Memo;
use super::{Campaign, CampaignCommand, CampaignEvent, Fight, Transaction};
use crate::battle::Dice;
use crate::budget::Budget;
use crate::{Battle, EventKind, Ruleset, Setup, TeamId, pack};

/// Plays many campaigns of one pack, on one thread. They have no reactors, and track nobody's PP.
pub struct Playtest {
    ruleset: Ruleset,
    memo: Memo,
}

/// The party's part in a battle that is played apart.
pub struct Deployment {
    /// That of the battle's dice.
    pub seed: u64,
    team: TeamId,
    brought: ActorSet,
}

impl Playtest {
    /// For campaigns on these rules.
    pub fn new(rules: &Ruleset) -> Self {
        Self {
            ruleset: rules.clone(),
            memo: Memo::default(),
        }
    }

    /// As [`Campaign::apply`], between battles.
    ///
    /// # Errors
    /// As for that. Unless it was to use a skill or an item, the campaign is then fit only to be thrown away.
    pub fn apply(
        &self,
        campaign: &mut Campaign,
        command: &CampaignCommand,
    ) -> Checked<Vec<CampaignEvent>> {
        let (budget, dice) = (Budget::of_command(), campaign.dice.clone());
        let mut transaction = Transaction::new(campaign, &self.ruleset, &budget, Some(&self.memo));
        match transaction.run(command) {
            Ok(()) => Ok(transaction.events),
            Err(refusal) => {
                campaign.dice = dice;
                Err(refusal)
            }
        }
    }

    /// What `start_battle` would start. The number beside the id must always stand for the same encounter.
    ///
    /// # Errors
    /// As for that command. The campaign is then fit only to be thrown away.
    pub fn set_up(
        &self,
        campaign: &mut Campaign,
        id: (&str, usize),
        encounter: &pack::Encounter,
        seed: Option<u64>,
    ) -> Checked<(Setup, Deployment)> {
        let budget = Budget::of_command();
        let mut transaction = Transaction::new(campaign, &self.ruleset, &budget, Some(&self.memo));
        let Fielded {
            setup,
            team,
            brought,
        } = transaction.field(id, encounter, None)?;
        let deployment = Deployment {
            seed: seed.unwrap_or_else(|| campaign.dice.draw_seed()),

            team,
            brought,
        };
        Ok((setup, deployment))
    }

    /// Takes back the memory of one that has been played.
    pub fn recycle(&self, setup: Setup) {
        self.memo.recycle(setup.unstarted);
    }

    /// Takes in a battle that has ended, which must be the one that was started and no clone of it. Gives it back
    /// with what came of it for the party.
    ///
    /// # Errors
    /// As for the battle's last command. The campaign is then fit only to be thrown away.
    pub fn settle(
        &self,
        campaign: &mut Campaign,
        deployment: Deployment,
        battle: Battle,
    ) -> (Battle, Checked<Vec<CampaignEvent>>) {
        let Deployment { team, brought, .. } = deployment;
        let mut fight = Fight {
            battle,
            team,
            brought,
            met: Default::default(),
        };
        let budget = Budget::of_command();
        let mut transaction = Transaction::new(campaign, &self.ruleset, &budget, Some(&self.memo));
        let settled = transaction.catch_up(&mut fight);
        (fight.battle, settled.map(|()| transaction.events))
    }
}

impl Transaction<'_> {
    fn catch_up(&mut self, fight: &mut Fight) -> Checked {
        let changes = fight.battle.take_roster_changes();
        for event in [EventKind::BattleStarted {}].iter().chain(&changes) {
            self.keep_up_with(event, fight)?;
        }
        let stock = &fight.battle.view().state.stock;
        for &((_, item), _) in stock.iter().filter(|((team, _), _)| *team == fight.team) {
            self.count_stock(&fight.battle, fight.team, self.rules().items[item].skill.id)?;
        }
        self.conclude(fight)
    }
}

/// The dice of a player's own choices, which have nothing in common with those of the campaign of the same seed.
pub struct PlayerDice(Dice);

impl PlayerDice {
    /// For the campaign of this seed.
    pub fn new(seed: u64) -> Self {
        Self(Dice::derived(seed, 0))
    }

    /// A number below `sides`.
    pub fn roll(&mut self, sides: u32) -> u32 {
        self.0.roll(sides)
    }

    /// A seed that JavaScript can hold.
    pub fn seed(&mut self) -> u64 {
        self.0.draw_seed()
    }
}
