//! The lab's requests about single fights and runs.

use affray::ai::AiPlayers;
use affray::{EncounterRef, Ruleset};
use affray_lab::internal::scenario_with;
use affray_lab::{Contenders, Goal, Lab, Lineup, Scenario};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{LabRequest, variables};
use crate::fault::{Fault, Result};

/// Declares requests, each with the keys that say what is fought and how.
macro_rules! requests {
    ($($(#[$meta:meta])* struct $name:ident { $($own:tt)* })*) => {$(
        $(#[$meta])*
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        #[cfg_attr(test, derive(schemars::JsonSchema), schemars(inline))]
        pub(crate) struct $name {
            /// One of the pack's by id or name, or one put together now.
            encounter: Option<EncounterRef>,
            /// In place of that, a run of them, played as a campaign.
            #[serde(default)]
            encounters: Vec<EncounterRef>,
            /// The party's level. Default: as it is written.
            level: Option<i64>,
            /// Who fights: some actors, or `["pack"]` for the pack's `[party]`.
            #[serde(default)]
            party: Vec<String>,
            /// The seed of the first battle. Default: 0.
            #[serde(default)]
            seed: u64,
            /// How many battles; where their number depends on the results, the most.
            battles: Option<u64>,
            /// Who plays each team. Default: `rules`.
            #[serde(default)]
            ai: AiPlayers,
            /// The figures are the same on any number. Default: all cores.
            threads: Option<usize>,
            $($own)*
        }

        impl $name {
            fn settings(&self, lab: Lab) -> Lab {
                lab.battles(self.battles).threads(self.threads).seed(self.seed).ai(self.ai.clone())
            }

            fn scenario(&self, ruleset: &Ruleset) -> Result<Scenario> {
                self.scenario_with(ruleset, &[])
            }

            fn scenario_with(&self, ruleset: &Ruleset, overrides: &[String]) -> Result<Scenario> {
                if self.encounter.is_some() != self.encounters.is_empty() {
                    return Err(Fault::invalid("give one of `encounter` and `encounters`"));
                }
                let encounters = Vec::from_iter(self.encounter.iter().chain(&self.encounters).cloned());
                let lineup = Lineup::new().level(self.level).party(&self.party);
                Ok(scenario_with(ruleset, &encounters, &lineup, overrides)?)
            }
        }
    )*};
}

requests! {
    struct Simulate {
        /// Stops once each 95% interval reaches no further than this to either side; 0.005 is half a point.
        precision: Option<f64>,
        /// Whether to count what each actor, skill and status does. Default: false.
        #[serde(default)]
        breakdown: bool,
    }

    struct Sweep {
        /// One or two of `PATH=LOW..HIGH`, `PATH=LOW..HIGH:STEP` and `PATH=A,B,C`.
        vary: Vec<String>,
        /// Whose win rate. Default: the player's team, or else the first.
        team: Option<String>,
        /// As for `simulate`, at each point.
        precision: Option<f64>,
    }

    struct Tune {
        /// `PATH=LOW..HIGH`, or `PATH=LOW..HIGH:STEP`.
        vary: String,
        /// The win rate to reach, from 0 to 1.
        win_rate: f64,
        /// Whose. Default: the player's team, or else the first.
        team: Option<String>,
        /// How far off it may be. Default: 0.01.
        tolerance: Option<f64>,
    }

    struct Players {}

    struct Compare {
        /// The overrides that make the second version, each as `PATH=VALUE`.
        #[serde(default)]
        change: Vec<String>,
        /// A whole other pack for them to start from. Default: the session's.
        #[cfg_attr(test, schemars(with = "Option<affray::pack::Pack>"))]
        pack: Option<String>,
        /// As for `simulate`, of the differences.
        precision: Option<f64>,
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(inline))]
pub(crate) struct Matrix {
    /// Whether to match the encounters' teams, called `ENCOUNTER/TEAM`, in place of single actors.
    #[serde(default)]
    teams: bool,
    /// Who takes part. Default: all.
    #[serde(default)]
    only: Vec<String>,
    /// The encounter whose map, schedule and starting places they use.
    on: Option<String>,
    /// The seed of each pair's first battle. Default: 0.
    #[serde(default)]
    seed: u64,
    /// How many each pair fights.
    battles: Option<u64>,
    /// The figures are the same on any number. Default: all cores.
    threads: Option<usize>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(inline))]
pub(crate) struct Test {
    /// The ids of the tests. Default: all.
    #[serde(default)]
    only: Vec<String>,
    /// The figures are the same on any number. Default: all cores.
    threads: Option<usize>,
}

impl LabRequest for Simulate {
    fn run(&self, lab: Lab, ruleset: &Ruleset) -> Result<Value> {
        let lab = self.settings(lab).precision(self.precision);
        let figures = lab
            .breakdown(self.breakdown)
            .simulate(&self.scenario(ruleset)?)?;
        Ok(json!(figures))
    }
}

impl LabRequest for Sweep {
    fn run(&self, lab: Lab, ruleset: &Ruleset) -> Result<Value> {
        let scenario = self.scenario(ruleset)?;
        let variables = variables(&self.vary)?;
        let lab = self.settings(lab).precision(self.precision);
        let sweep = lab.sweep(&scenario, &variables, self.team.as_deref())?;
        Ok(json!(sweep))
    }
}

impl LabRequest for Tune {
    fn run(&self, lab: Lab, ruleset: &Ruleset) -> Result<Value> {
        let goal = Goal::win_rate(self.win_rate)
            .team(self.team.as_deref())
            .tolerance(self.tolerance);
        let tuning =
            self.settings(lab)
                .tune(&self.scenario(ruleset)?, &self.vary.parse()?, &goal)?;
        Ok(json!(tuning))
    }
}

impl LabRequest for Compare {
    fn run(&self, lab: Lab, ruleset: &Ruleset) -> Result<Value> {
        let other = match &self.pack {
            Some(pack) => Ruleset::from_json(pack)?,
            None => ruleset.clone(),
        };
        let after = self.scenario_with(&other, &self.change)?;
        let lab = self.settings(lab).precision(self.precision);
        Ok(json!(lab.compare(&self.scenario(ruleset)?, &after)?))
    }
}

impl LabRequest for Players {
    fn run(&self, lab: Lab, ruleset: &Ruleset) -> Result<Value> {
        Ok(json!(self.settings(lab).players(&self.scenario(ruleset)?)?))
    }
}

impl LabRequest for Matrix {
    fn run(&self, lab: Lab, ruleset: &Ruleset) -> Result<Value> {
        let everyone = match self.teams {
            true => Contenders::teams(),
            false => Contenders::actors(),
        };
        let contenders = everyone.only(&self.only).on(self.on.as_deref());
        let lab = lab
            .battles(self.battles)
            .threads(self.threads)
            .seed(self.seed);
        Ok(json!(lab.matrix(ruleset, &contenders)?))
    }
}

impl LabRequest for Test {
    fn run(&self, lab: Lab, ruleset: &Ruleset) -> Result<Value> {
        Ok(json!(lab.threads(self.threads).test(ruleset, &self.only)?))
    }
}
