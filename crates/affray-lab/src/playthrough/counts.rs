//! What is counted at each stop of a route. It is all whole numbers, so the order of the playthroughs changes nothing.

use std::collections::BTreeMap;

use affray::campaign::{Campaign, GoodKind};
use serde::{Deserialize, Serialize};

use crate::stats::counts::{Merge, counts};
use crate::stats::distribution::{Bins, Counter};
use crate::stats::health::Health;

counts! {
    /// The first five are of those who come to it. For the end, the rest are of whole playthroughs.
    struct StopCounts {
        /// The mean level of the active members, in tenths.
        levels: Bins,
        hp: u64,
        pools: BTreeMap<String, PoolCounts>,
        currencies: BTreeMap<String, u64>,
        stock: BTreeMap<String, u64>,
        passed: u64,
        first_try: u64,
        losses: u64,
        /// The fights that were won on first tries, and the HP that they cost.
        wins: u64,
        hp_lost: u64,
        grinding: Bins,
        short: u64,
        lacking: u64,
    }

    struct PoolCounts {
        amount: u64,
        max: u64,
    }
}

/// How one player fared at one stop.
#[derive(Default)]
pub(super) struct StopOutcome {
    pub is_passed: bool,
    pub losses: u64,
    pub wins: u64,
    pub hp_lost: u64,
    pub grinding: u64,
    /// The money that it was short of.
    pub lacking: u64,
}

impl StopOutcome {
    pub fn add(&mut self, later: &Self) {
        *self = Self {
            is_passed: later.is_passed,
            losses: self.losses + later.losses,
            wins: self.wins + later.wins,
            hp_lost: self.hp_lost + later.hp_lost,
            grinding: self.grinding + later.grinding,
            lacking: self.lacking.saturating_add(later.lacking),
        };
    }
}

/// One thread's counts.
pub(super) struct RouteCounter {
    /// With the levels and the grinding apart, and the end last.
    stops: Vec<(StopCounts, [Counter; 2])>,
    pub battles: u64,
    pub turns: u64,
}

/// Of all the members' together, in thousandths.
pub(super) fn hp_share(campaign: &Campaign) -> u64 {
    Health::of(campaign.members().map(|own| (own.hp(), own.max_hp()))).thousandths()
}

fn add_to<T: Merge>(all: &mut BTreeMap<String, T>, id: &str, more: T) {
    match all.get_mut(id) {
        Some(sum) => sum.merge(&more),
        None => _ = all.insert(id.into(), more),
    }
}

impl RouteCounter {
    pub fn new(stops: usize) -> Self {
        Self {
            stops: (0..=stops).map(|_| Default::default()).collect(),
            battles: 0,
            turns: 0,
        }
    }

    pub fn count_battle(&mut self, turns: u64) {
        (self.battles, self.turns) = (self.battles + 1, self.turns + turns);
    }

    pub fn arrive(&mut self, stop: usize, campaign: &Campaign, seed: u64) {
        let (counts, [levels, _]) = &mut self.stops[stop];
        let (sum, size) = (campaign.active_members()).fold((0, 0), |(sum, size), own| {
            (sum + own.level() as u64, size + 1)
        });
        levels.add((sum * 10 + size / 2) / size.max(1), seed);
        counts.hp += hp_share(campaign);
        campaign.for_each_pool(|name, amount, max| {
            add_to(
                &mut counts.pools,
                name,
                PoolCounts {
                    amount: amount.into(),
                    max: max.into(),
                },
            )
        });
        for (kind, id, amount) in campaign.bag() {
            let all = if kind == GoodKind::Currency {
                &mut counts.currencies
            } else {
                &mut counts.stock
            };
            add_to(all, id, amount as u64);
        }
    }

    pub fn leave(&mut self, stop: usize, outcome: &StopOutcome, seed: u64) {
        let (counts, [_, grinding]) = &mut self.stops[stop];
        grinding.add(outcome.grinding, seed);
        counts.passed += u64::from(outcome.is_passed);
        counts.first_try += u64::from(outcome.losses == 0);
        counts.losses += outcome.losses;
        counts.wins += outcome.wins;
        counts.hp_lost += outcome.hp_lost;
        counts.short += u64::from(outcome.lacking > 0);
        counts.lacking.merge(&outcome.lacking);
    }

    pub fn finish(self) -> impl Iterator<Item = StopCounts> {
        self.stops.into_iter().map(|(counts, counters)| {
            let [levels, grinding] = counters.map(Counter::finish);
            StopCounts {
                levels,
                grinding,
                ..counts
            }
        })
    }
}
