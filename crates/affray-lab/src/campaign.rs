//! Battles one after another in a real [`Campaign`], for runs and playthroughs.

use std::sync::{Arc, Mutex, PoisonError};

use affray::ai::AiPlayers;
use affray::campaign::{Campaign, CampaignError};
use affray::internal::{Playtest, Sortie};
use affray::pack::Encounter;
use affray::{Battle, Outcome, Setup, Sink};

use crate::error::Result;
use crate::guard::{Bout, Guard, blank_battle};
use crate::lineup::Lineup;

/// What all the campaigns of one piece of work share.
pub(crate) struct World {
    /// With any seed.
    pub start: Campaign,
    /// Each with its id.
    pub encounters: Vec<(String, Encounter)>,
    /// Workers come and go, and what they have compiled stays.
    idle: Mutex<Vec<Playtest>>,
}

impl World {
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

    pub fn set_up(
        &self,
        playtest: &Playtest,
        campaign: &mut Campaign,
        encounter: usize,
        seed: Option<u64>,
    ) -> Result<(Setup, Sortie), CampaignError> {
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

impl std::fmt::Debug for World {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.start.fmt(f)
    }
}

/// One thread's means to fight a campaign's battles.
pub(crate) struct Campaigner {
    pub world: Arc<World>,
    pub players: AiPlayers,
    pub playtest: Playtest,
    guard: Option<Arc<Guard>>,
    /// The latest, whose memory the next one takes.
    battle: Option<Battle>,
}

impl Campaigner {
    pub fn new(world: &Arc<World>, players: &AiPlayers, guard: &Option<Arc<Guard>>) -> Self {
        let idle = world
            .idle
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .pop();
        Self {
            playtest: idle.unwrap_or_else(|| Playtest::new(world.start.ruleset())),
            world: Arc::clone(world),
            players: players.clone(),
            guard: guard.clone(),
            battle: None,
        }
    }

    /// `None` when nobody is left to fight, as after a battle that a guest won.
    pub fn set_up(
        &self,
        campaign: &mut Campaign,
        encounter: usize,
        seed: Option<u64>,
    ) -> Result<Option<(Setup, Sortie)>> {
        match self.world.set_up(&self.playtest, campaign, encounter, seed) {
            Err(CampaignError::NobodyStanding { .. }) => Ok(None),
            other => Ok(Some(other?)),
        }
    }

    /// Plays what was set up. A campaign that has lost is left as it was, and must not go on.
    pub fn fight(
        &mut self,
        campaign: &mut Campaign,
        setup: &Setup,
        sortie: Sortie,
        events: &mut impl Sink,
    ) -> Result<(Outcome, &Battle)> {
        let mut battle = self.battle.take().unwrap_or_else(|| blank_battle(setup));
        let bout = Bout {
            setup,
            seed: sortie.seed,
            players: &self.players,
        };
        let outcome = bout.fight(self.guard.as_deref(), &mut battle, events);
        if has_party_won(&battle) {
            let settled;
            (battle, settled) = self.playtest.settle(campaign, sortie, battle);
            settled?;
        }
        Ok((outcome, self.battle.insert(battle)))
    }

    pub fn last_battle(&self) -> Option<&Battle> {
        self.battle.as_ref()
    }
}

impl Drop for Campaigner {
    fn drop(&mut self) {
        let blank = Playtest::new(self.world.start.ruleset());
        let mut idle = self
            .world
            .idle
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        idle.push(std::mem::replace(&mut self.playtest, blank));
    }
}

pub(crate) fn has_party_won(battle: &Battle) -> bool {
    battle.outcome().and_then(|outcome| outcome.winner) == Some(battle.view().party().handle())
}
