//! The lab's requests about a whole game.

use affray::Ruleset;
use affray::ai::AiPlayers;
use affray::campaign::CampaignCommand;
use affray_lab::{Lab, Ladder, Lineup};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{LabRequest, variables};
use crate::fault::Result;

/// Declares requests, each with the keys that say who fights and how.
macro_rules! requests {
    ($(struct $name:ident { $($own:tt)* })*) => {$(
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        #[cfg_attr(test, derive(schemars::JsonSchema), schemars(inline))]
        pub(crate) struct $name {
            $($own)*
            /// Who fights: some actors, or `["pack"]` for the pack's `[party]`.
            #[serde(default)]
            party: Vec<String>,
            /// The first seed. Default: 0.
            #[serde(default)]
            seed: u64,
            /// Who plays each team. Default: `rules`.
            #[serde(default)]
            ai: AiPlayers,
            /// The figures are the same on any number. Default: all cores.
            threads: Option<usize>,
        }

        impl $name {
            fn settings(&self, lab: Lab) -> (Lab, Lineup) {
                let lab = lab.threads(self.threads).seed(self.seed).ai(self.ai.clone());
                (lab, Lineup::new().party(&self.party))
            }
        }
    )*};
}

requests! {
    struct Playthrough {
        /// Default: the pack's only one.
        route: Option<String>,
        /// How many. Default: 1,000.
        playthroughs: Option<u64>,
        /// The level at which the party sets out. Default: as it is written.
        level: Option<i64>,
    }

    struct PlaythroughCommands {
        /// Default: the pack's only one.
        route: Option<String>,
        /// The level at which the party sets out. Default: as it is written.
        level: Option<i64>,
    }

    struct Levels {
        /// Default: all.
        #[serde(default)]
        encounters: Vec<String>,
        /// The share of wins that counts as fair. Default: 0.8.
        win_rate: Option<f64>,
        /// The highest to try. Default: where the party's level curve ends.
        max_level: Option<i64>,
        /// The most for one encounter at one level. Default: 1,000.
        battles: Option<u64>,
    }

    struct Worth {
        /// One, or a run. Default: every encounter, each by itself.
        #[serde(default)]
        encounters: Vec<String>,
        /// The party's level. Default: as it is written.
        level: Option<i64>,
        /// Of each encounter. Default: 4,000 in all, and at least 100 of each.
        battles: Option<u64>,
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(inline))]
pub(crate) struct TuneToTests {
    /// Each is `PATH=LOW..HIGH`, or `PATH=LOW..HIGH:STEP`.
    vary: Vec<String>,
    /// The ids of the tests. Default: all.
    #[serde(default)]
    only: Vec<String>,
    /// The figures are the same on any number. Default: all cores.
    threads: Option<usize>,
}

/// One playthrough, to play again.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct RouteCommands {
    /// The campaign that it begins with, for `load`.
    save: String,
    /// For each stop that it comes to, the commands that it gives there.
    stops: Vec<Vec<CampaignCommand>>,
}

impl LabRequest for Playthrough {
    fn run(&self, lab: Lab, ruleset: &Ruleset) -> Result<Value> {
        let (lab, lineup) = self.settings(lab.battles(self.playthroughs));
        Ok(json!(lab.playthrough(
            ruleset,
            self.route.as_deref(),
            &lineup.level(self.level)
        )?))
    }
}

impl LabRequest for PlaythroughCommands {
    fn run(&self, lab: Lab, ruleset: &Ruleset) -> Result<Value> {
        let ((lab, lineup), route) = (self.settings(lab), self.route.as_deref());
        let (start, stops) = lab.playthrough_commands(ruleset, route, &lineup.level(self.level))?;
        Ok(json!(RouteCommands {
            save: start.save().to_json_within_limits()?,
            stops
        }))
    }
}

impl LabRequest for Levels {
    fn run(&self, lab: Lab, ruleset: &Ruleset) -> Result<Value> {
        let (lab, lineup) = self.settings(lab.battles(self.battles));
        let ladder = Ladder::new().only(&self.encounters).fought_by(lineup);
        Ok(json!(lab.levels(
            ruleset,
            &ladder.win_rate(self.win_rate).max_level(self.max_level)
        )?))
    }
}

impl LabRequest for Worth {
    fn run(&self, lab: Lab, ruleset: &Ruleset) -> Result<Value> {
        let (lab, lineup) = self.settings(lab.battles(self.battles));
        Ok(json!(lab.worth(
            ruleset,
            &self.encounters,
            &lineup.level(self.level)
        )?))
    }
}

impl LabRequest for TuneToTests {
    fn run(&self, lab: Lab, ruleset: &Ruleset) -> Result<Value> {
        let variables = variables(&self.vary)?;
        Ok(json!(
            lab.threads(self.threads)
                .tune_to_tests(ruleset, &variables, &self.only)?
        ))
    }
}
