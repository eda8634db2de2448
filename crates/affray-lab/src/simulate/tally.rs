//! The exact counts behind a simulation's figures, and how those of separate seeds add up.

use affray::Setup;
use affray::ai::AiPlayers;
use serde::{Deserialize, Serialize};

use crate::error::{LabError, Result};
use crate::lab::Lab;
use crate::played::Played;
use crate::scenario::Scenario;
use crate::simulate::ties::Tie;
use crate::stats::counts::{Counts, Merge, Totals};
use crate::stats::fingerprint::Fingerprint;
use crate::stats::seeds::Seeds;

/// A breakdown of format 1 counts the summoned in the HP left, and damage to one's own side as dealt.
const FORMAT: u32 = 2;

/// The exact counts behind a simulation's [`Figures`](crate::Figures). Its keys are the lab's own: store it as
/// it is, to merge it later.
///
/// Deserializing refuses one that is from a newer version, or whose counts no longer add up.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct Tally {
    format: u32,
    pub(crate) stages: Vec<Stage>,
    pub(crate) teams: Vec<String>,
    pub(crate) ai: AiPlayers,
    has_breakdown: bool,
    seeds: Seeds,
    /// Of a run as a whole.
    run: Option<Counts>,
    /// Parts that merge may have reached the same pack by other files and overrides. The first one's are kept.
    pub(crate) played: Played,
}

#[derive(Deserialize)]
#[serde(expecting = "a tally")]
struct Unchecked {
    format: u32,
    stages: Vec<Stage>,
    teams: Vec<String>,
    ai: AiPlayers,
    has_breakdown: bool,
    seeds: Seeds,
    run: Option<Counts>,
    #[serde(default)]
    played: Played,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Stage {
    pub encounter: String,
    fingerprint: Fingerprint,
    pub party: String,
    /// Those who are there from the start, in order.
    pub actors: Vec<String>,
    /// The skills of theirs that only gather charge, and so are never seen in use.
    pub wind_ups: Vec<String>,
    /// One that decides it. Only a plain simulation looks for that.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tie: Option<Tie>,
    pub counts: Counts,
}

impl Tally {
    pub(crate) fn new(scenario: &Scenario, lab: &Lab, totals: Totals) -> Self {
        let wind_ups = scenario.wind_ups();
        let stage = |(position, (setup, counts)): (usize, (&Setup, Counts))| Stage {
            encounter: setup.view().id().into(),
            fingerprint: scenario.fingerprint(position),
            party: setup.view().party().id().into(),
            actors: Vec::from_iter(setup.view().actors().map(|actor| actor.id().into())),
            wind_ups: wind_ups.clone(),
            tie: None,
            counts,
        };
        let (battles, mut played) = (totals.whole().battles(), Played::of(scenario, &lab.ai));
        let stages = scenario.setups().iter().zip(totals.stages);
        let stages = Vec::from_iter(stages.enumerate().map(stage));
        for stage in &stages {
            (played.names).add_counted(scenario.ruleset().pack(), &stage.counts, &stage.actors);
        }
        Self {
            format: FORMAT,
            stages,
            teams: scenario.teams(),
            ai: played.ai.clone(),
            has_breakdown: lab.has_breakdown,
            seeds: Seeds::new(lab.seed, battles),
            run: totals.run,
            played,
        }
    }

    /// Works its fingerprints out now, so that it does not keep their pack in memory.
    pub(crate) fn release_pack(&mut self) {
        for stage in &mut self.stages {
            stage.fingerprint.release_pack();
        }
    }

    pub(crate) fn whole(&self) -> &Counts {
        self.run.as_ref().unwrap_or(&self.stages[0].counts)
    }

    pub(crate) fn first_seed(&self) -> u64 {
        self.seeds.first()
    }

    fn counts(&self) -> impl Iterator<Item = &Counts> {
        (self.stages.iter().map(|stage| &stage.counts)).chain(&self.run)
    }

    /// Adds the battles of other seeds. The result is exactly that of one run over them all.
    ///
    /// ```
    /// # let rules = affray::Ruleset::load("examples/feud.toml")?;
    /// # let feud = affray_lab::Scenario::new(&rules, ["feud"])?;
    /// let lab = affray_lab::Lab::new().battles(500);
    /// let mut tally = lab.simulate(&feud)?.tally;
    ///
    /// let from_elsewhere = serde_json::to_string(&lab.clone().seed(500).simulate(&feud)?.tally)?;
    /// tally.merge(&serde_json::from_str(&from_elsewhere)?)?;
    /// assert_eq!(tally.figures(), lab.battles(1_000).simulate(&feud)?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// When the two differ in their pack, encounters, AIs or breakdown, or share a seed. Nothing has changed then.
    pub fn merge(&mut self, other: &Self) -> Result<(), LabError> {
        self.check_merge(other)?;
        self.add(other);
        Ok(())
    }

    /// For one that has passed [`check_merge`](Self::check_merge).
    pub(crate) fn add(&mut self, other: &Self) {
        let ours = (self.stages.iter_mut().map(|stage| &mut stage.counts)).chain(&mut self.run);
        for (counts, more) in ours.zip(other.counts()) {
            counts.merge(more);
        }
        for (stage, more) in self.stages.iter_mut().zip(&other.stages) {
            stage.tie = stage.tie.take().or_else(|| more.tie.clone());
        }
        self.played.merge(&other.played);
        self.seeds.add(&other.seeds);
    }

    pub(crate) fn check_merge(&self, other: &Self) -> Result<()> {
        let same =
            |of: fn(&Stage) -> String| self.stages.iter().map(of).eq(other.stages.iter().map(of));
        let cause = match self.seeds.shared(&other.seeds) {
            _ if !same(|stage| stage.encounter.clone()) => {
                "they are of different encounters".into()
            }
            _ if !same(|stage| stage.fingerprint.get().to_string()) => {
                "they are of different versions of the pack, or of different parties".into()
            }
            _ if self.ai != other.ai => "they were played by different AIs".into(),
            _ if self.has_breakdown != other.has_breakdown => {
                "only one of them has a breakdown".into()
            }
            _ if self.has_breakdown && self.format != other.format => {
                "one breakdown is from an earlier version of Affray, which counted HP left and damage otherwise; play that part again".into()
            }
            Some(seed) => format!("both hold the battle of seed {seed}"),
            None => return Ok(()),
        };
        Err(LabError::CannotMerge(cause))
    }
}

impl TryFrom<Unchecked> for Tally {
    type Error = &'static str;

    fn try_from(stored: Unchecked) -> Result<Self, Self::Error> {
        if stored.format > FORMAT {
            return Err("this tally is from a newer version of Affray");
        }
        let tally = Self {
            format: stored.format,
            stages: stored.stages,
            teams: stored.teams,
            ai: stored.ai,
            has_breakdown: stored.has_breakdown,
            seeds: stored.seeds,
            run: stored.run,
            played: stored.played,
        };
        let seeds = tally.seeds.count();
        let is_whole = !tally.stages.is_empty()
            && tally.run.is_some() == (tally.stages.len() > 1)
            && seeds == tally.whole().battles()
            && tally.counts().all(Counts::adds_up);
        is_whole
            .then_some(tally)
            .ok_or("the counts in a `tally` do not add up, so it has been edited or damaged")
    }
}

/// It names no keys, so that they are no promise.
#[cfg(feature = "schema")]
impl schemars::JsonSchema for Tally {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Tally".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({
            "description": "The exact counts behind a simulation's figures. Its keys are the lab's own: store it as it is, to merge it later.",
            "type": "object",
            "additionalProperties": true,
        })
    }
}
