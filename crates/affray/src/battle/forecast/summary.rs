//! From the outcomes of a trial to the figures of a forecast.

use std::collections::BTreeSet;

use super::probe::Tally;
use super::trial::{Outcomes, Sandbox, Trial};
use super::{Spread, StatusChance, TargetForecast};
use crate::battle::state::ActorId;
use crate::gather::Gather;
use crate::ruleset::StatusId;

/// What one target may take to be exact.
const FOR_EXACTNESS: usize = 4_000_000;
/// What an estimate says of something that can happen, and was never drawn.
const RAREST: f64 = 0.000_1;

impl Trial<'_> {
    /// For the target, and for each other whom the skill may come to in its place.
    pub(super) fn forecast(
        self,
        sandbox: &mut Sandbox,
        allowance: usize,
    ) -> Vec<(ActorId, TargetForecast)> {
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
