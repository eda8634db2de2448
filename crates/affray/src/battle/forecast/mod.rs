//! Forecasts: the odds of a command, found by playing it on copies of the battle down every way that the
//! dice could fall. So guards, shields, triggers and hooks all count, and no roll of the battle is seen.

mod estimate;
mod expected;
mod explore;
mod guess;
mod probe;
mod trial;

pub(crate) use expected::Odds;
pub(crate) use guess::Guesser;
pub(crate) use probe::Probe;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::Serialize;

use super::command::validate::Action;
use super::state::ActorId;
use super::view::View;
use super::{Command, CommandError};
use crate::gather::Gather;
use crate::ruleset::StatusId;
use crate::ruleset::actor::SkillSlot;
use crate::ruleset::actor::extras::Extras;
use crate::ruleset::skill::timing::Fit;
use probe::Tally;
use trial::{Outcomes, Sandbox, Trial};

/// The work that a forecast's targets share, in the units of [`Trial::play`]. It takes about a tenth of a second.
const ALLOWANCE: usize = 24_000_000;
/// What one target may take to be exact.
const FOR_EXACTNESS: usize = 4_000_000;
/// What an estimate says of something that can happen, and was never drawn.
const RAREST: f64 = 0.000_1;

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
    /// False when there were too many outcomes to follow each. Every figure is then an estimate, and a `min` or a
    /// `max` may lie beyond what can happen.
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
                let slot = self.definition.skill_slot(actor, slot);
                self.add_blast(actor, &slot.skill, &mut targets);
                self.forecast_skill(actor, slot, &targets)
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

    fn forecast_skill(
        self,
        actor: ActorId,
        slot: &SkillSlot,
        targets: &[ActorId],
    ) -> Vec<TargetForecast> {
        let (aimed, mut targets) = (targets.len(), targets.to_vec());
        for effect in &slot.skill.own_effects {
            for reached in effect
                .to
                .group()
                .into_iter()
                .flat_map(|group| self.recipients(actor, group, effect))
            {
                targets.extend((!targets.contains(&reached)).then_some(reached));
            }
        }
        // Copies of one actor that are in the same state have the same odds.
        let has_copies = targets.len() == aimed
            && slot
                .skill
                .own_effects
                .iter()
                .all(|effect| effect.score.is_none())
            && !self.state.broadcast.any(Extras::WATCHED);
        let kind = |target: ActorId| {
            let definition = &self.definition[target];
            let blueprint = Arc::as_ptr(&definition.blueprint);
            (
                blueprint,
                definition.first_team,
                (target == actor || !has_copies).then_some(target),
                self.state.digest_of(target),
            )
        };
        let kinds = targets
            .iter()
            .copied()
            .map(kind)
            .gather::<BTreeSet<_>>()
            .len();
        let (allowance, mut sandbox) = (ALLOWANCE / kinds.max(1), Sandbox::default());
        let trial = |target, aimed_at| Trial {
            view: self,
            actor,
            slot,
            target,
            aimed_at,
        };
        sandbox.probe.also_hurt = (slot.skill.picks == 0).then(BTreeSet::new);
        let (mut known, mut forecasts, mut others) = (BTreeMap::new(), Vec::new(), BTreeSet::new());
        for (position, &target) in targets.iter().enumerate() {
            let (model, odds) = known.entry(kind(target)).or_insert_with(|| {
                let own = if position < aimed { position } else { 0 };
                (
                    target,
                    trial(target, &targets[own..=own]).forecast(&mut sandbox, allowance),
                )
            });
            for (struck, odds) in odds.iter() {
                match (struck == model, aimed) {
                    (true, _) => forecasts.push((target, odds.clone())),
                    (false, 1) => forecasts.push((*struck, odds.clone())),
                    // It may take the place of several.
                    (false, _) => _ = others.insert(*struck),
                }
            }
        }
        let is_listed = |other: &ActorId| forecasts.iter().any(|own| own.0 == *other);
        let also_hurt = sandbox.probe.also_hurt.take().unwrap_or_default();
        others.extend(also_hurt.into_iter().filter(|other| !is_listed(other)));
        for &other in &others {
            let whole =
                trial(other, &targets[..aimed]).forecast(&mut sandbox, ALLOWANCE / others.len());
            let place = forecasts
                .iter()
                .position(|own| own.0 == other)
                .map_or(forecasts.len()..forecasts.len(), |own| own..own + 1);
            forecasts.splice(place, whole);
        }
        let named = |(target, odds)| TargetForecast {
            target: self.id_of(target),
            ..odds
        };
        forecasts.into_iter().map(named).collect()
    }
}

impl Trial<'_> {
    /// For the target, and for each other whom the skill may come to in its place.
    fn forecast(self, sandbox: &mut Sandbox, allowance: usize) -> Vec<(ActorId, TargetForecast)> {
        sandbox.probe.largest_hit = 0;
        let explored = self.explore(sandbox, FOR_EXACTNESS.min(allowance / 3));
        let exact = explored.is_some();
        let outcomes = explored.unwrap_or_else(|| self.estimate(sandbox, allowance / 3 * 2));
        let struck = outcomes
            .keys()
            .map(|tally| (tally.target != self.target, tally.target));
        let forecast = |(_, target)| {
            let mut odds = self.summarise(target, &outcomes, exact);
            if !exact
                && let Some(damage) = &mut odds.damage
                && odds.down_chance > 0.0
                && damage.max > sandbox.probe.largest_hit
            {
                // Hits stop at a downing, so the most comes of leaving 1 HP for the largest hit to take.
                let hp = i64::from(self.view.state[target].hp);
                damage.min = damage.min.min(hp.max(0));
                damage.max = damage.max.max(hp - 1 + sandbox.probe.largest_hit);
            }
            (target, odds)
        };
        struck
            .gather::<BTreeSet<_>>()
            .into_iter()
            .map(forecast)
            .collect()
    }

    fn summarise(self, target: ActorId, outcomes: &Outcomes, exact: bool) -> TargetForecast {
        let rarest = if exact { f64::EPSILON } else { RAREST };
        // Sums of floats stray, and only what is certain may be said to be.
        let chance_of = |among: &dyn Fn(&Tally) -> bool, holds: &dyn Fn(&Tally) -> bool| {
            let (mut chances, mut seen) = ([0.0; 2], [false; 2]);
            for (tally, chance) in outcomes.iter().filter(|(tally, _)| among(tally)) {
                let side = usize::from(tally.target == target && holds(tally));
                (chances[side], seen[side]) = (chances[side] + chance, true);
            }
            match (seen, chances[0] + chances[1]) {
                ([true, true], 0.0) => 0.5,
                ([true, true], whole) => (chances[1] / whole).clamp(rarest, 1.0 - rarest),
                ([_, is_seen], _) => is_seen.into(),
            }
        };
        let is_hit = |tally: &Tally| tally.target == target && tally.is_hit;
        let spread = |amount: fn(&Tally) -> Option<i64>| {
            let hits = outcomes.iter().filter(|(tally, _)| is_hit(tally));
            hits.clone().find_map(|(tally, _)| amount(tally))?;
            let amounts = hits.map(|(tally, &chance)| (amount(tally).unwrap_or(0), chance));
            let (min, max) = (
                amounts.clone().map(|own| own.0).min()?,
                amounts.clone().map(|own| own.0).max()?,
            );
            let whole: f64 = amounts.clone().map(|own| own.1).sum();
            let total: f64 = amounts.map(|(amount, chance)| amount as f64 * chance).sum();
            let mean = if whole > 0.0 {
                total / whole
            } else {
                min.midpoint(max) as f64
            };
            Some(Spread {
                min,
                mean: mean.clamp(min as f64, max as f64),
                max,
            })
        };
        let own = outcomes.keys().filter(|tally| tally.target == target);
        let statuses: BTreeSet<_> = own.flat_map(|tally| &tally.statuses).gather();
        let status_chance = |status: &StatusId| StatusChance {
            status: (self.view.definition.rules().statuses.id(*status))
                .unwrap_or_default()
                .to_owned(),
            chance: chance_of(&|_| true, &|tally| tally.statuses.contains(status)),
        };
        TargetForecast {
            target: String::new(),
            hit_chance: chance_of(&|_| true, &is_hit),
            crit_chance: chance_of(&is_hit, &|tally| tally.is_critical),
            damage: spread(|tally| tally.damage),
            healing: spread(|tally| tally.healing),
            down_chance: chance_of(&|_| true, &|tally| tally.is_downed),
            capture_chance: chance_of(&|_| true, &|tally| tally.is_captured),
            statuses: statuses.into_iter().map(status_chance).collect(),
            exact,
        }
    }
}
