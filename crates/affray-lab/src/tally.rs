//! The exact counts behind a simulation's figures, and how those of separate seeds add up.

use affray::StateHash;
use affray::ai::Players;
use serde::{Deserialize, Serialize};

use crate::counts::{Counts, Merge};
use crate::error::{LabError, Result};
use crate::lab::Lab;
use crate::referee::Referee;
use crate::scenario::Scenario;

/// The exact counts behind a simulation's [`Figures`](crate::Figures). Its keys are the lab's own: store it as
/// it is, to merge it later.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Tally {
    format: u32,
    pub(crate) stages: Vec<Stage>,
    pub(crate) teams: Vec<String>,
    pub(crate) ai: Players,
    pub(crate) has_breakdown: bool,
    /// Each range's first seed and length. No two touch.
    pub(crate) seeds: Vec<(u64, u64)>,
    /// Of a run as a whole.
    run: Option<Counts>,
}

const FORMAT: u32 = 1;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(
    feature = "schema",
    derive(schemars::JsonSchema),
    schemars(rename = "TallyStage")
)]
pub(crate) struct Stage {
    pub encounter: String,
    fingerprint: StateHash,
    pub party: String,
    /// Those who are there from the start, in order.
    pub actors: Vec<String>,
    /// The skills of theirs that only gather charge, and so are never seen in use.
    pub wind_ups: Vec<String>,
    pub counts: Counts,
}

impl Tally {
    pub(crate) fn new(scenario: &Scenario, lab: &Lab) -> Result<Self> {
        scenario.check_players(&lab.players)?;
        scenario.check_sides()?;
        let skills = scenario.ruleset().pack().skills.iter();
        let wind_ups = skills.filter(|(_, skill)| skill.charge_only == Some(true));
        let wind_ups: Vec<_> = wind_ups.map(|(id, _)| id.clone()).collect();
        let stages = scenario.setups().iter().map(|setup| Stage {
            encounter: setup.view().id().into(),
            fingerprint: setup.fingerprint(),
            party: setup.view().party().id().into(),
            actors: setup
                .view()
                .actors()
                .map(|actor| actor.id().into())
                .collect(),
            wind_ups: wind_ups.clone(),
            counts: Counts::default(),
        });
        Ok(Self {
            format: FORMAT,
            stages: stages.collect(),
            teams: scenario.teams(),
            ai: lab.players.iter().collect(),
            has_breakdown: lab.has_breakdown,
            seeds: Vec::new(),
            run: (scenario.setups().len() > 1).then(Counts::default),
        })
    }

    pub(crate) fn whole(&self) -> &Counts {
        static NOTHING: std::sync::LazyLock<Counts> = std::sync::LazyLock::new(Counts::default);
        (self.run.as_ref())
            .or(self.stages.first().map(|only| &only.counts))
            .unwrap_or(&NOTHING)
    }

    pub(crate) fn battles(&self) -> u64 {
        self.whole().battles()
    }

    fn counts_mut(&mut self) -> impl Iterator<Item = &mut Counts> {
        self.stages
            .iter_mut()
            .map(|stage| &mut stage.counts)
            .chain(&mut self.run)
    }

    pub(crate) fn add(&mut self, first_seed: u64, battles: u64, referees: Vec<Referee>) {
        for referee in referees {
            let more = referee.finish(&self.teams);
            self.counts_mut()
                .zip(&more)
                .for_each(|(counts, more)| counts.merge(more));
        }
        self.add_seeds([(first_seed, battles)]);
    }

    /// Adds the battles of other seeds. The result is exactly that of one run over them all.
    ///
    /// # Errors
    /// When the two differ in their pack, encounters, players or breakdown, or share a seed, or one fails its
    /// [`check`](Self::check). Nothing has changed then.
    pub fn merge(&mut self, other: &Self) -> std::result::Result<(), LabError> {
        self.check_merge(other)?;
        let more = other
            .stages
            .iter()
            .map(|stage| &stage.counts)
            .chain(&other.run);
        self.counts_mut()
            .zip(more)
            .for_each(|(counts, more)| counts.merge(more));
        self.add_seeds(other.seeds.iter().copied());
        Ok(())
    }

    /// Checks that one which was stored is still whole: its seeds, results and lengths count the same battles.
    ///
    /// # Errors
    /// When they do not, or it is from a newer version.
    pub fn check(&self) -> std::result::Result<(), LabError> {
        let seeds = (self.seeds.iter()).fold(0, |sum: u64, range| sum.saturating_add(range.1));
        let mut all = (self.stages.iter().map(|stage| &stage.counts)).chain(&self.run);
        let is_whole = !self.stages.is_empty()
            && self.run.is_some() == (self.stages.len() > 1)
            && seeds == self.battles()
            && all.all(Counts::adds_up);
        let cause = match is_whole {
            _ if self.format > FORMAT => "one is from a newer version of Affray",
            false => "the counts in a `tally` do not add up, so it has been edited or damaged",
            true => return Ok(()),
        };
        Err(LabError::CannotMerge(cause.into()))
    }

    pub(crate) fn check_merge(&self, other: &Self) -> Result<()> {
        self.check().and_then(|()| other.check())?;
        let same =
            |of: fn(&Stage) -> String| self.stages.iter().map(of).eq(other.stages.iter().map(of));
        let holds = |&(first, count): &(u64, u64), seed: u64| seed.wrapping_sub(first) < count;
        let shared = self.seeds.iter().find_map(|ours| {
            let mut theirs = other.seeds.iter();
            theirs.find_map(|theirs| {
                [ours.0, theirs.0]
                    .into_iter()
                    .find(|&seed| holds(ours, seed) && holds(theirs, seed))
            })
        });
        let cause = match shared {
            _ if !same(|stage| stage.encounter.clone()) => {
                "they are of different encounters".into()
            }
            _ if !same(|stage| stage.fingerprint.to_string()) => {
                "they are of different versions of the pack".into()
            }
            _ if self.ai != other.ai => "they were played by different AIs".into(),
            _ if self.has_breakdown != other.has_breakdown => {
                "only one of them has a breakdown".into()
            }
            Some(seed) => format!("both hold the battle of seed {seed}"),
            None => return Ok(()),
        };
        Err(LabError::CannotMerge(cause))
    }

    fn add_seeds(&mut self, ranges: impl IntoIterator<Item = (u64, u64)>) {
        let seeds = &mut self.seeds;
        seeds.extend(ranges.into_iter().filter(|&(_, count)| count > 0));
        seeds.sort_unstable();
        let join = |later: &mut (u64, u64), kept: &mut (u64, u64)| {
            let touches = kept.0.wrapping_add(kept.1) == later.0;
            kept.1 = kept.1.saturating_add(if touches { later.1 } else { 0 });
            touches
        };
        seeds.dedup_by(join);
        // The last range may wrap round to the first.
        if let [first, .., last] = &mut seeds[..]
            && join(first, last)
        {
            seeds.remove(0);
        }
    }
}
