//! What is fought: one encounter, or a run of them.

use affray::ai::{Player, Players};
use affray::campaign::EncounterRef;
use affray::{Ruleset, Setup};

use crate::error::{LabError, Result, invalid};

/// One encounter, or a run of them that counts as one battle.
///
/// In a run [the party](affray::View::party) goes on with the [wear](affray::Wear) of each encounter that it
/// wins. It has won when it wins the last; otherwise the result is that of the encounter that stopped it.
#[derive(Clone, Debug)]
pub struct Scenario {
    encounters: Vec<EncounterRef>,
    setups: Vec<Setup>,
}

impl Scenario {
    /// Takes ids of the pack's encounters, or encounters that were put together at run time.
    ///
    /// # Errors
    /// When there are none, or one cannot be started.
    pub fn new(
        rules: &Ruleset,
        encounters: impl IntoIterator<Item = impl Into<EncounterRef>>,
    ) -> std::result::Result<Self, LabError> {
        let encounters: Vec<_> = encounters.into_iter().map(Into::into).collect();
        if encounters.is_empty() {
            return invalid("name at least one encounter");
        }
        let setups = encounters.iter().map(|encounter| encounter.set_up(rules));
        Ok(Self {
            setups: setups.collect::<std::result::Result<_, _>>()?,
            encounters,
        })
    }

    /// A run's wins go by the party's first id, so a foe of that id would be credited with them.
    pub(crate) fn check_sides(&self) -> Result<()> {
        let (party, first) = (self.party(), self.setups[0].view().id());
        let turned = self.setups.iter().map(Setup::view).find(|later| {
            later.party().id() != party && later.teams().any(|team| team.id() == party)
        });
        match turned {
            None => Ok(()),
            Some(later) => invalid(format!(
                "a run follows one party, but `{party}` is the party in `{first}` and fights the party, `{}`, in `{}`",
                later.party().id(),
                later.id()
            )),
        }
    }

    /// The same encounters with some of the pack's values overridden, each as `PATH=VALUE`.
    ///
    /// # Errors
    /// When an override is refused.
    pub fn with(
        &self,
        assignments: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> std::result::Result<Self, LabError> {
        Self::new(&self.ruleset().with(assignments)?, self.encounters.clone())
    }

    /// The rules it runs on.
    pub fn ruleset(&self) -> &Ruleset {
        self.setups[0].view().ruleset()
    }

    /// Its encounters, in order.
    pub fn setups(&self) -> &[Setup] {
        &self.setups
    }

    /// The seed of the encounter at `position`, from 0, in the run that has `seed`.
    pub fn seed_at(seed: u64, position: usize) -> u64 {
        // Far enough apart that no two runs of a simulation share one.
        seed.wrapping_add((position as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15))
    }

    /// The id of the first encounter's party, which is also its id in the figures of a run.
    pub(crate) fn party(&self) -> &str {
        self.setups[0].view().party().id()
    }

    pub(crate) fn encounter_ids(&self) -> Vec<String> {
        self.setups
            .iter()
            .map(|setup| setup.view().id().into())
            .collect()
    }

    /// Every team of every encounter, once each and in order.
    pub(crate) fn teams(&self) -> Vec<String> {
        let mut teams = Vec::new();
        for team in self.setups.iter().flat_map(|setup| setup.view().teams()) {
            if !teams.iter().any(|known| known == team.id()) {
                teams.push(team.id().to_owned());
            }
        }
        teams
    }

    /// Checks that each team which `players` names is in one of its encounters.
    ///
    /// # Errors
    /// With the first that is not.
    pub fn check_players(&self, players: &Players) -> std::result::Result<(), LabError> {
        Ok(players.check(self.teams().iter().map(String::as_str))?)
    }

    /// The team that was asked for, or else the party.
    pub(crate) fn followed(&self, team: Option<&str>) -> Result<String> {
        let team = team.unwrap_or(self.party());
        self.check_players(&Players::new().with(team, Player::Rules))?;
        Ok(team.to_owned())
    }
}
