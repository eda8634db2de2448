//! What is fought: one encounter, or a run of them.

pub(crate) mod lineup;
pub(crate) mod points;
pub(crate) mod tie_break;
pub(crate) mod variable;

use std::collections::BTreeSet;
use std::sync::Arc;

use affray::EncounterRef;
use affray::ai::{AiPlayer, AiPlayers};
use affray::campaign::Campaign;
use affray::internal::{Checks, PackVersion, SharedSort, Subset};
use affray::pack::Encounter;
use affray::{Ruleset, Setup};
use serde_json::json;

use crate::error::{LabError, Result, invalid};
use crate::played::caveats::{Caveat, Participants};
use crate::runner::campaign::CampaignDefinition;
use crate::stats::fingerprint::Fingerprint;
use lineup::Lineup;

/// One encounter, or a run of them that counts as one battle.
///
/// A run is a [`Campaign`]: the pack's `[party]`, or without one the first encounter's, fights them in turn with one
/// bag, and gains what each pays. It has won when it wins the last; otherwise the result is that of the encounter
/// that stopped it.
#[derive(Clone, Debug)]
pub struct Scenario {
    encounters: Vec<EncounterRef>,
    /// With the parties that they list, which a lineup starts from.
    listed: Arc<[Setup]>,
    lineup: Lineup,
    setups: Vec<Setup>,
    /// For a run.
    definition: Option<Arc<CampaignDefinition>>,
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
        Self::of(
            rules,
            encounters.into_iter().map(Into::into).collect(),
            &Lineup::new(),
        )
    }

    /// The same encounters, with another party or at another level.
    ///
    /// # Errors
    /// When it names an unknown actor, or an encounter cannot be started with it.
    pub fn fought_by(&self, lineup: &Lineup) -> Result<Self, LabError> {
        Ok(Self {
            cut_from: self.cut_from.clone(),
            ..Self::fielded(self.encounters.clone(), Arc::clone(&self.listed), lineup)?
        })
    }

    pub(crate) fn of(
        rules: &Ruleset,
        mut encounters: Vec<EncounterRef>,
        lineup: &Lineup,
    ) -> Result<Self> {
        if encounters.is_empty() {
            return invalid("name at least one encounter");
        }
        let listed = encounters.iter().map(|encounter| encounter.set_up(rules));
        let listed: Arc<[_]> = listed.collect::<Result<_, _>>()?;
        for (encounter, setup) in encounters.iter_mut().zip(&*listed) {
            if let EncounterRef::Id(asked) = encounter {
                *asked = setup.view().id().into();
            }
        }
        Self::fielded(encounters, listed, lineup)
    }

    fn fielded(
        encounters: Vec<EncounterRef>,
        listed: Arc<[Setup]>,
        lineup: &Lineup,
    ) -> Result<Self> {
        let definition = (listed.len() > 1)
            .then(|| CampaignDefinition::new(&listed, lineup))
            .transpose()?;
        let setups = match (&definition, &listed[0]) {
            (Some(definition), _) => definition.setups()?,
            (None, only) if *lineup == Lineup::new() => vec![only.clone()],
            (None, only) => {
                let changed = Setup::new(only.view().ruleset(), &lineup.encounter(only)?)?;
                vec![changed.with_id(only.view().id())]
            }
        };
        Ok(Self {
            encounters,
            listed,
            lineup: lineup.clone(),
            setups,
            definition: definition.map(Arc::new),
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
            ..Self::of(&rules, self.encounters.clone(), &self.lineup).ok()?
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
            false => Participants::from_iter(self.setups.iter().map(Setup::view)).caveats(pack),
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
        if !self.reads_party() && changed.pack().party != self.ruleset().pack().party {
            return invalid(
                "a single fight fields its encounter's own members, and does not read `party`; change those, or add `--party pack`",
            );
        }
        Self::of(&changed, self.encounters.clone(), &self.lineup)
    }

    /// The rules it runs on.
    pub fn ruleset(&self) -> &Ruleset {
        self.setups[0].view().ruleset()
    }

    /// Its encounters, in order. In a run, each has the party as it sets out.
    pub fn setups(&self) -> &[Setup] {
        &self.setups
    }

    /// For a run, the campaign with which the one of this seed begins. Start each of its encounters in turn, with no
    /// seed, to play that run again.
    ///
    /// ```
    /// # let rules = affray::Ruleset::load("examples/feud.toml")?;
    /// use affray::campaign::PartyCommand;
    ///
    /// let run = affray_lab::Scenario::new(&rules, ["feud", "feud"])?;
    /// let mut campaign = run.campaign(7).unwrap();
    /// campaign.apply(PartyCommand::start_battle("feud"))?;
    /// assert_eq!(campaign.team().unwrap().id(), "attic");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn campaign(&self, seed: u64) -> Option<Campaign> {
        Some(
            self.definition
                .as_ref()?
                .start
                .with_seed(seed)
                .with_narration(),
        )
    }

    /// One for each of these encounters, or else for each of the pack's. `ai` may name the teams of any.
    pub(crate) fn each(
        rules: &Ruleset,
        ids: &[String],
        lineup: &Lineup,
        ai: &AiPlayers,
    ) -> Result<Vec<Self>> {
        let mut all = Vec::from_iter(rules.pack().encounters.keys().filter(|_| ids.is_empty()));
        // `troop_2` before `troop_10`.
        all.shared_sort_by_key(|id| {
            (
                id.trim_end_matches(|last: char| last.is_ascii_digit()),
                id.len(),
            )
        });
        let each = ids
            .iter()
            .chain(all)
            .map(|id| Self::of(rules, vec![id.as_str().into()], lineup));
        let each = each.collect::<Result<Vec<_>>>()?;
        if each.is_empty() {
            return invalid("the pack has no encounters; add one under `encounters`");
        }
        check_teams(ai, each.iter().flat_map(Self::setups))?;
        Ok(each)
    }

    pub(crate) fn definition(&self) -> Option<&Arc<CampaignDefinition>> {
        self.definition.as_ref()
    }

    pub(crate) fn lineup(&self) -> &Lineup {
        &self.lineup
    }

    /// Whether the pack's `[party]` has a say in who fights.
    fn reads_party(&self) -> bool {
        self.definition.is_some() || !self.lineup.party.is_empty()
    }

    /// What of a pack it needs.
    pub(crate) fn subset(&self) -> Subset<'_> {
        let (mut ids, mut built) = (Vec::new(), Vec::new());
        for encounter in &self.encounters {
            match encounter {
                EncounterRef::Id(id) => ids.push(id.as_str()),
                EncounterRef::Built(written) => built.push(&**written),
                _ => {}
            }
        }
        let subset = Subset::new(self.ruleset(), &ids, &built);
        match self.reads_party() {
            true => subset.with_party(&self.lineup.party),
            false => subset,
        }
    }

    /// A single fight's encounter.
    pub(crate) fn written(&self) -> Option<&Encounter> {
        self.definition.is_none().then(|| self.setups[0].written())
    }

    /// That of one encounter, as [`Setup::fingerprint`] gives it on the whole pack.
    pub(crate) fn fingerprint(&self, position: usize) -> Fingerprint {
        let written = match &self.encounters[position] {
            EncounterRef::Id(id) => json!(self.ruleset().pack().encounters[id]),
            built => json!(built),
        };
        let written = match self.definition.is_none() && self.lineup == Lineup::new() {
            true => written,
            false => json!([written, self.lineup]),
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
        all.shared_sort();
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
        teams_of(&self.setups).map(Into::into).collect()
    }

    /// Checks that each team which `ai` names is in one of its encounters.
    ///
    /// # Errors
    /// With the first that is not.
    pub fn check_ai(&self, ai: &AiPlayers) -> Result<(), LabError> {
        check_teams(ai, &self.setups)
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

fn teams_of<'a>(setups: impl IntoIterator<Item = &'a Setup>) -> impl Iterator<Item = &'a str> {
    let mut seen = BTreeSet::new();
    let teams = setups.into_iter().flat_map(|setup| setup.view().teams());
    teams
        .map(|team| team.id())
        .filter(move |&id| seen.insert(id))
}

pub(crate) fn check_teams<'a>(
    ai: &AiPlayers,
    setups: impl IntoIterator<Item = &'a Setup>,
) -> Result<()> {
    Ok(ai.check(teams_of(setups))?)
}

/// A scenario with overrides, for work that keeps no tally. It compiles as little of the pack as it can. The encounters
/// may only exist, or only start, once the overrides are made.
///
/// # Errors
/// As for [`Scenario::new`] and [`Scenario::with`].
pub fn scenario_with(
    rules: &Ruleset,
    encounters: &[EncounterRef],
    lineup: &Lineup,
    assignments: &[String],
) -> Result<Scenario, LabError> {
    match Scenario::of(rules, encounters.to_vec(), lineup) {
        unchanged if assignments.is_empty() => unchanged,
        Ok(whole) => (whole.on_subset(&whole.subset(), assignments, Checks::Pack))
            .map_or_else(|| whole.with(assignments), Ok),
        Err(_) => Scenario::of(&rules.with(assignments)?, encounters.to_vec(), lineup),
    }
}
