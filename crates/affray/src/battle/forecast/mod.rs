//! Forecasts: the odds of a command, found by playing it on copies of the battle down every way that the
//! dice could fall. So guards, shields, triggers and hooks all count, and no roll of the battle is seen.

mod approach;
mod estimate;
mod expected;
mod explore;
mod guess;
mod probe;
mod summary;
mod targets;
mod trial;

pub(crate) use expected::Odds;
pub(crate) use guess::Guesser;
pub(crate) use probe::Probe;

use serde::Serialize;

use super::command::validate::Action;
use super::view::View;
use super::{Command, CommandError};
use crate::ruleset::skill::timing::Fit;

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
    /// Each actor that it is aimed at or may come to, as if it were the first. What it costs its user is left out.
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
    /// False when there were too many outcomes to follow each. Every figure is then an estimate, and a `min` or a
    /// `max` may be off either way.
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
                fit: fit @ Fit::Use(_),
                mut targets,
            } => {
                let slot = self.definition.skill_slot(actor, slot);
                let moved = self.after_chosen_move(actor, slot, fit, &targets);
                let view = View {
                    state: moved.as_ref().unwrap_or(self.state),
                    ..self
                };
                targets.retain(|&own| moved.is_none() || view.reaches(actor, &slot.skill, own));
                if targets.is_empty() {
                    return Ok(Forecast::default());
                }
                view.add_blast(actor, &slot.skill, &mut targets);
                view.forecast_skill(actor, slot, &targets)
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
}
