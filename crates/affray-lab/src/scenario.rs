//! What is fought: one encounter, or a run of them.

use affray::EncounterRef;
use affray::ai::{AiPlayer, AiPlayers};
use affray::internal::{Checks, PackVersion, Subset};
use affray::pack::Encounter;
use affray::{Battle, Ruleset, Setup, Wear};
use serde_json::json;

use crate::caveats::{Cast, Caveat};
use crate::error::{LabError, Result, invalid};
use crate::fingerprint::Fingerprint;

/// One encounter, or a run of them that counts as one battle.
///
/// In a run [the party](affray::View::party) goes on with the [wear](affray::Wear) of each encounter that it
/// wins. It has won when it wins the last; otherwise the result is that of the encounter that stopped it.
#[derive(Clone, Debug)]
pub struct Scenario {
    encounters: Vec<EncounterRef>,
    setups: Vec<Setup>,
    /// When its rules are only the part of a pack that it uses. Such a one never leaves Affray's own crates.
    cut_from: Option<WholePack>,
}

/// What a tally records of the pack beyond its fight.
#[derive(Clone, Debug)]
struct WholePack {
    /// Before the overrides, which leave its caveats as they are.
    rules: Ruleset,
    version: PackVersion,
    idle_wind_ups: Vec<String>,
}

impl Scenario {
    /// Takes ids or names of the pack's encounters, or encounters that were put together at run time.
    ///
    /// # Errors
    /// When there are none, or one cannot be started.
    pub fn new(
        rules: &Ruleset,
        encounters: impl IntoIterator<Item = impl Into<EncounterRef>>,
    ) -> Result<Self, LabError> {
        let mut encounters: Vec<_> = encounters.into_iter().map(Into::into).collect();
        if encounters.is_empty() {
            return invalid("name at least one encounter");
        }
        let setups = encounters.iter().map(|encounter| encounter.set_up(rules));
        let setups: Vec<_> = setups.collect::<Result<_, _>>()?;
        for (encounter, setup) in encounters.iter_mut().zip(&setups) {
            if let EncounterRef::Id(asked) = encounter {
                *asked = setup.view().id().into();
            }
        }
        Ok(Self {
            setups,
            encounters,
            cut_from: None,
        })
    }

    /// With overrides, and only as much of the pack as they need. `None` when that takes the whole pack, as it does
    /// to report an error.
    pub(crate) fn on_subset(
        &self,
        subset: &Subset,
        assignments: &[String],
        checks: Checks,
    ) -> Option<Self> {
        let (rules, version) = subset.with(assignments, checks)?;
        Some(Self {
            cut_from: Some(WholePack {
                rules: self.whole_rules().clone(),
                version,
                idle_wind_ups: Vec::new(),
            }),
            ..Self::new(&rules, self.encounters.iter().cloned()).ok()?
        })
    }

    /// Takes the wind-ups of the whole pack, and notes those that were cut out.
    pub(crate) fn with_idle_wind_ups(mut self, all: &[String]) -> Self {
        let kept = &self.setups[0].view().ruleset().pack().skills;
        if let Some(whole) = &mut self.cut_from {
            let idle = all.iter().filter(|&id| !kept.contains_key(id));
            whole.idle_wind_ups = idle.cloned().collect();
        }
        self
    }

    fn whole_rules(&self) -> &Ruleset {
        (self.cut_from.as_ref()).map_or(self.ruleset(), |whole| &whole.rules)
    }

    /// The pack's caveats that [touch](Caveat::touching) any of its encounters.
    pub fn caveats(&self) -> Vec<Caveat> {
        let pack = self.whole_rules().pack();
        match pack.caveats.is_empty() {
            true => Vec::new(),
            false => Cast::from_iter(self.setups.iter().map(Setup::view)).caveats(pack),
        }
    }

    pub(crate) fn is_subset(&self) -> bool {
        self.cut_from.is_some()
    }

    /// The same encounters with some of the pack's values overridden, each as `PATH=VALUE`.
    ///
    /// # Errors
    /// When an override is refused.
    pub fn with(
        &self,
        assignments: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Self, LabError> {
        let changed = self.ruleset().with(assignments)?;
        if changed.pack().party != self.ruleset().pack().party {
            return invalid(
                "the lab fields each encounter's own members, and does not read `party`; change those",
            );
        }
        Self::new(&changed, self.encounters.clone())
    }

    /// The rules it runs on.
    pub fn ruleset(&self) -> &Ruleset {
        self.setups[0].view().ruleset()
    }

    /// Its encounters, in order.
    pub fn setups(&self) -> &[Setup] {
        &self.setups
    }

    /// Goes through the battle or the run that the lab plays with `seed`, for a tool that shows it. `fight` is
    /// given each encounter that the party reaches, with its wear and its seed, and gives it back played. The
    /// last is returned.
    ///
    /// ```
    /// # let rules = affray::Ruleset::load("examples/feud.toml")?;
    /// # let feud = affray_lab::Scenario::new(&rules, ["feud"])?;
    /// let battle = feud.play(7, |setup, wear, seed| {
    ///     let mut battle = setup.start_worn(wear, seed, &mut ());
    ///     battle.play_out(&mut ());
    ///     Ok::<_, std::convert::Infallible>(battle)
    /// })?;
    /// let figures = affray_lab::Lab::new().seed(7).battles(1).simulate(&feud)?;
    /// assert_eq!(figures.length.rounds.max, u64::from(battle.round()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// With the first error of `fight`.
    pub fn play<E>(
        &self,
        seed: u64,
        mut fight: impl FnMut(&Setup, &Wear, u64) -> Result<Battle, E>,
    ) -> Result<Battle, E> {
        let mut run = Run::new(seed, self.setups.len());
        loop {
            let battle = fight(&self.setups[run.position], &run.wear, run.battle_seed())?;
            if !run.goes_on_after(&battle) {
                return Ok(battle);
            }
        }
    }

    pub(crate) fn encounters(&self) -> &[EncounterRef] {
        &self.encounters
    }

    /// One encounter as it is written.
    pub(crate) fn written(&self, position: usize) -> Option<&Encounter> {
        match &self.encounters[position] {
            EncounterRef::Id(id) => self.ruleset().pack().encounters.get(id),
            EncounterRef::Built(written) => Some(written),
            _ => None,
        }
    }

    /// That of one encounter, as [`Setup::fingerprint`] gives it on the whole pack.
    pub(crate) fn fingerprint(&self, position: usize) -> Fingerprint {
        let written = match &self.encounters[position] {
            EncounterRef::Id(id) => json!(self.ruleset().pack().encounters[id]),
            built => json!(built),
        };
        let version = match &self.cut_from {
            Some(whole) => whole.version.clone(),
            None => PackVersion::of(self.ruleset()),
        };
        Fingerprint::deferred(version, written)
    }

    /// The pack's skills that only gather charge, by id.
    pub(crate) fn wind_ups(&self) -> Vec<String> {
        let skills = self.ruleset().pack().skills.iter();
        let own = skills.filter(|(_, skill)| skill.charge_only == Some(true));
        let idle = self.cut_from.iter().flat_map(|whole| &whole.idle_wind_ups);
        let mut all: Vec<_> = own.map(|(id, _)| id).chain(idle).cloned().collect();
        all.sort_unstable();
        all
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

    /// Checks that each team which `ai` names is in one of its encounters.
    ///
    /// # Errors
    /// With the first that is not.
    pub fn check_ai(&self, ai: &AiPlayers) -> Result<(), LabError> {
        Ok(ai.check(self.teams().iter().map(String::as_str))?)
    }

    /// Checks all that a simulation needs.
    pub(crate) fn check(&self, ai: &AiPlayers) -> Result<()> {
        self.check_ai(ai)?;
        self.check_sides()
    }

    /// A run's wins go by the party's first id, so a foe of that id would be credited with them.
    fn check_sides(&self) -> Result<()> {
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

    /// The team that was asked for, or else the party.
    pub(crate) fn followed(&self, team: Option<&str>) -> Result<String> {
        let team = team.unwrap_or(self.party());
        self.check_ai(&AiPlayers::new().with(team, AiPlayer::Rules))?;
        Ok(team.to_owned())
    }
}

pub(crate) fn subset<'a>(rules: &'a Ruleset, encounters: &[EncounterRef]) -> Subset<'a> {
    let (mut ids, mut built) = (Vec::new(), Vec::new());
    for encounter in encounters {
        match encounter {
            EncounterRef::Id(id) => ids.push(id.as_str()),
            EncounterRef::Built(written) => built.push(&**written),
            _ => {}
        }
    }
    Subset::new(rules, &ids, &built)
}

/// The encounters with overrides, for work that keeps no tally. `None` when that takes the whole pack.
pub fn subset_scenario(
    rules: &Ruleset,
    encounters: &[EncounterRef],
    assignments: &[String],
) -> Option<Scenario> {
    let whole = Scenario::new(rules, encounters.iter().cloned()).ok()?;
    whole.on_subset(&subset(rules, &whole.encounters), assignments, Checks::Pack)
}

/// How far the party has got through a scenario's encounters.
pub(crate) struct Run {
    pub position: usize,
    pub wear: Wear,
    seed: u64,
    length: usize,
}

impl Run {
    pub fn new(seed: u64, length: usize) -> Self {
        Self {
            position: 0,
            wear: Wear::new(),
            seed,
            length,
        }
    }

    pub fn battle_seed(&self) -> u64 {
        // Far enough apart that no two runs of a simulation share one.
        (self.seed).wrapping_add((self.position as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15))
    }

    /// Moves on to the next encounter, if the party has won this one and there is another.
    pub fn goes_on_after(&mut self, battle: &Battle) -> bool {
        let goes_on = self.position + 1 < self.length && has_party_won(battle);
        if goes_on {
            self.wear.add(battle);
            self.position += 1;
        }
        goes_on
    }
}

pub(crate) fn has_party_won(battle: &Battle) -> bool {
    battle.outcome().and_then(|outcome| outcome.winner) == Some(battle.view().party().handle())
}
