//! Battles one after another in a real [`Campaign`], for runs and playthroughs.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use affray::campaign::{Campaign, CampaignError, CampaignEvent};
use affray::internal::{Deployment, Playtest};
use affray::pack::Encounter;
use affray::{Battle, Setup};

use crate::error::{LabError, Result};
use crate::runner::guard::blank_battle;
use crate::scenario::Scenario;
use crate::scenario::lineup::Lineup;

/// What all the campaigns of one piece of work share.
pub(crate) struct CampaignDefinition {
    /// With any seed.
    pub start: Campaign,
    /// Each with its id.
    pub encounters: Vec<(String, Encounter)>,
    /// Workers come and go, and what they have compiled stays.
    idle: Mutex<Vec<Playtest>>,
}

impl CampaignDefinition {
    /// The party is that of the first encounter, unless the pack has its own.
    pub fn new(listed: &[Setup], lineup: &Lineup) -> Result<Self> {
        let (rules, party) = (
            listed[0].view().ruleset(),
            lineup.starting_party(&listed[0])?,
        );
        let encounter = |setup: &Setup| (setup.view().id().into(), lineup.ground(setup));
        Ok(Self {
            start: Campaign::with_party(rules, &party, 0)?.without_narration(),
            encounters: listed.iter().map(encounter).collect(),
            idle: Mutex::default(),
        })
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Playtest>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn set_up(
        &self,
        playtest: &Playtest,
        campaign: &mut Campaign,
        encounter: usize,
        seed: Option<u64>,
    ) -> Result<(Setup, Deployment), CampaignError> {
        let (id, written) = &self.encounters[encounter];
        playtest.set_up(campaign, (id, encounter), written, seed)
    }

    /// Each encounter with the party as it sets out.
    pub fn setups(&self) -> Result<Vec<Setup>> {
        let playtest = Playtest::new(self.start.ruleset());
        let setup = |encounter| {
            Ok(self
                .set_up(&playtest, &mut self.start.clone(), encounter, None)?
                .0)
        };
        (0..self.encounters.len()).map(setup).collect()
    }
}

impl std::fmt::Debug for CampaignDefinition {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.start.fmt(f)
    }
}

/// One thread's means to fight a campaign's battles.
pub struct CampaignRunner {
    definition: Arc<CampaignDefinition>,
    pub(crate) playtest: Playtest,
    /// The latest, whose memory the next one takes.
    battle: Option<Battle>,
}

/// How one of a campaign's encounters went for the party.
pub enum Fought {
    /// With what that brought it.
    Won(Vec<CampaignEvent>),
    /// The campaign must not go on.
    NotWon,
    /// There was no battle, as after one that a guest won.
    NobodyLeft,
}

impl CampaignRunner {
    pub(crate) fn new(definition: &Arc<CampaignDefinition>) -> Self {
        let idle = definition.idle().pop();
        Self {
            playtest: idle.unwrap_or_else(|| Playtest::new(definition.start.ruleset())),
            definition: Arc::clone(definition),
            battle: None,
        }
    }

    /// For a scenario that is a run.
    pub fn of(scenario: &Scenario) -> Option<Self> {
        scenario.definition().map(Self::new)
    }

    pub(crate) fn start(&self, seed: u64) -> Campaign {
        self.definition.start.with_seed(seed)
    }

    /// Fields the party in the encounter at this position, and pays it if it wins. `play` gets the setup and the
    /// seed, which by default the campaign draws, and leaves the ended battle in the place of an old one.
    ///
    /// # Errors
    /// When `play` fails, or the campaign refuses the encounter or its rewards.
    pub fn fight<E: From<LabError>>(
        &mut self,
        campaign: &mut Campaign,
        encounter: usize,
        seed: Option<u64>,
        play: impl FnOnce(&Setup, u64, &mut Battle) -> Result<(), E>,
    ) -> Result<Fought, E> {
        let (setup, deployment) =
            match self
                .definition
                .set_up(&self.playtest, campaign, encounter, seed)
            {
                Err(CampaignError::NobodyStanding { .. }) => return Ok(Fought::NobodyLeft),
                other => other.map_err(LabError::from)?,
            };
        let mut battle = self.battle.take().unwrap_or_else(|| blank_battle(&setup));
        play(&setup, deployment.seed, &mut battle)?;
        let (winner, mut fought) = (battle.outcome().and_then(|own| own.winner), Fought::NotWon);
        if winner == Some(battle.view().party().handle()) {
            let settled;
            (battle, settled) = self.playtest.settle(campaign, deployment, battle);
            fought = Fought::Won(settled.map_err(LabError::from)?);
        }
        self.battle = Some(battle);
        self.playtest.recycle(setup);
        Ok(fought)
    }

    /// The one that was fought last.
    pub fn last_battle(&self) -> Option<&Battle> {
        self.battle.as_ref()
    }
}

impl Drop for CampaignRunner {
    fn drop(&mut self) {
        let blank = Playtest::new(self.definition.start.ruleset());
        self.definition
            .idle()
            .push(std::mem::replace(&mut self.playtest, blank));
    }
}
