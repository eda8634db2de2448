//! Forecasts: the odds of a command, found by playing it on copies of the battle down every way that the
//! dice could fall. So guards, shields, triggers and hooks all count, and no roll of the battle is seen.

mod explore;
mod probe;
mod trial;

pub(crate) use probe::Probe;

use std::collections::BTreeSet;

use serde::Serialize;

use super::command::validate::Action;
use super::state::ActorId;
use super::view::View;
use super::{Command, CommandError};
use crate::ruleset::StatusId;
use crate::ruleset::skill::timing::Fit;
use probe::Tally;
use trial::{Outcomes, Trial};

/// The work that a forecast's targets share, after which they are only sampled. It takes about a second.
const ALLOWANCE: usize = 20_000_000;

/// The odds of one command.
///
/// ```
/// # let rules = affray::Ruleset::load("examples/cellar.toml")?;
/// # let battle = affray::Battle::start(&rules, "cellar", 7, &mut ())?;
/// let forecast = battle.forecast(&affray::Command::use_skill_on("dog", "pounce", "rat"))?;
/// let odds = &forecast.targets[0];
/// assert_eq!((odds.hit_chance, odds.down_chance), (0.8, 0.0));
/// assert_eq!(odds.damage.unwrap().max, 10);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Forecast {
    /// Each actor that it may touch, as if it were the first. Empty for a command that aims at nobody.
    pub targets: Vec<TargetForecast>,
}

/// The odds for one target. Chances run from 0 to 1.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct TargetForecast {
    /// Its id; that of its protector, when it is covered.
    pub target: String,
    /// That it is neither missed nor dodged.
    pub hit_chance: f64,
    /// That some hit is critical, given that it hits.
    pub crit_chance: f64,
    /// The damage of all hits together, overkill included, given that it hits.
    pub damage: Option<Spread>,
    /// The HP really restored, given that it hits.
    pub healing: Option<Spread>,
    /// That the target is downed, misses counted.
    pub down_chance: f64,
    /// That the target is captured, misses counted.
    pub capture_chance: f64,
    /// The statuses that it may get, by id.
    pub statuses: Vec<StatusChance>,
    /// False when there were too many outcomes to follow each, and every figure is an estimate.
    pub exact: bool,
}

/// The range of an amount.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Spread {
    /// The least.
    pub min: i64,
    /// The mean.
    pub mean: f64,
    /// The most.
    pub max: i64,
}

/// A status that a target may get.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct StatusChance {
    /// The status.
    pub status: String,
    /// That it lands, misses counted.
    pub chance: f64,
}

impl View<'_> {
    /// The odds of a legal command, by the engine's own arithmetic. It draws no dice.
    ///
    /// # Errors
    /// When the command would be refused.
    pub fn forecast(self, command: &Command) -> Result<Forecast, CommandError> {
        let targets = match self.validate(command)? {
            Action::UseSkill {
                actor,
                slot,
                fit: Fit::Use(_),
                mut targets,
            } => {
                let skill = &*self.definition.known(actor, slot).skill;
                self.add_blast(actor, skill, &mut targets);
                let allowance = ALLOWANCE / targets.len().max(1);
                let forecast = |target| {
                    let mut trial = Trial::new(self, actor, skill, target);
                    let (outcomes, exact) = (trial.explore(allowance))
                        .unwrap_or_else(|| (trial.sample(allowance / 4), false));
                    self.summarise(trial.target, &outcomes, exact)
                };
                targets.into_iter().map(forecast).collect()
            }
            Action::Capture { target, bonus, .. } => vec![TargetForecast {
                target: self.id_of(target),
                hit_chance: 1.0,
                capture_chance: f64::from(self.capture_chance(target, bonus)) / 100.0,
                exact: true,
                ..TargetForecast::default()
            }],
            _ => Vec::new(),
        };
        Ok(Forecast { targets })
    }

    fn summarise(self, target: ActorId, outcomes: &Outcomes, exact: bool) -> TargetForecast {
        // Sums of floats stray past 1, and an empty one is -0.
        let chance_of = |holds: &dyn Fn(&Tally) -> bool| {
            (outcomes
                .iter()
                .filter(|(tally, _)| holds(tally))
                .map(|(_, chance)| chance)
                .sum::<f64>()
                + 0.0)
                .min(1.0)
        };
        let hit_chance = chance_of(&|tally| !tally.is_missed);
        let spread = |amount: fn(&Tally) -> Option<i64>| {
            let hits = outcomes.iter().filter(|(tally, _)| !tally.is_missed);
            hits.clone().find_map(|(tally, _)| amount(tally))?;
            let amounts = hits.map(|(tally, chance)| (amount(tally).unwrap_or(0), chance));
            let (min, max) = (
                amounts.clone().map(|own| own.0).min()?,
                amounts.clone().map(|own| own.0).max()?,
            );
            let mean = amounts
                .map(|(amount, chance)| amount as f64 * chance)
                .sum::<f64>()
                / hit_chance;
            Some(Spread {
                min,
                mean: mean.clamp(min as f64, max as f64),
                max,
            })
        };
        let statuses: BTreeSet<_> = outcomes.keys().flat_map(|tally| &tally.statuses).collect();
        let status_chance = |status: &StatusId| StatusChance {
            status: self
                .definition
                .rules()
                .statuses
                .id(*status)
                .unwrap_or_default()
                .to_owned(),
            chance: chance_of(&|tally| tally.statuses.contains(status)),
        };
        TargetForecast {
            target: self.id_of(target),
            hit_chance,
            crit_chance: if hit_chance > 0.0 {
                (chance_of(&|tally| tally.is_critical) / hit_chance).min(1.0)
            } else {
                0.0
            },
            damage: spread(|tally| tally.damage),
            healing: spread(|tally| tally.healing),
            down_chance: chance_of(&|tally| tally.is_downed),
            capture_chance: chance_of(&|tally| tally.is_captured),
            statuses: statuses.into_iter().map(status_chance).collect(),
            exact,
        }
    }
}
