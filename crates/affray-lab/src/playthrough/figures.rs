//! What playthroughs tell, worked out from their counts.

use affray::internal::Gather;
use affray::pack::{Map, Stop};
use serde::{Deserialize, Deserializer, Serialize, de};

use super::counts::StopCounts;
use super::findings;
use crate::error::LabError;
use crate::findings::GameFinding;
use crate::played::Played;
use crate::stats::counts::Merge;
use crate::stats::fingerprint::Fingerprint;
use crate::stats::health::THOUSAND;
use crate::stats::rate::{Rate, mean};
use crate::stats::seeds::Seeds;

results! {
    /// What came of playing a route many times.
    pub struct Playthrough {
        /// The route's id.
        pub route: String,
        /// The first one's seed.
        pub seed: u64,
        /// How many were played.
        pub playthroughs: u64,
        /// The share that got to the end.
        pub finished: Rate,
        /// The battles of them all, lost ones and grinding included.
        pub battles: u64,
        /// The turns of those.
        pub turns: u64,
        /// Each stop, and then the end.
        pub stops: Vec<StopRow>,
        /// Walls, grinding, trivial stretches and shortages.
        pub findings: Vec<GameFinding>,
        /// What was played.
        pub played: Played,
        /// The exact counts, which merge with those of other seeds. Store them as they are.
        #[cfg_attr(feature = "schema", schemars(with = "serde_json::Map<String, serde_json::Value>"))]
        pub tally: RouteTally,
    }

    /// How parties come to one stop, and how they fare there. For the end, how they fare is over the whole route.
    pub struct StopRow {
        /// Its id.
        pub stop: String,
        /// What happens there.
        pub kind: StopKind,
        /// How many get there.
        pub reached: u64,
        /// Their share of all.
        pub reach_rate: f64,
        /// The mean level of their active members when they do.
        pub level: f64,
        /// What 5% of them have at most.
        pub level_low: f64,
        /// What 95% of them have at most.
        pub level_high: f64,
        /// The mean share of their HP that they have.
        pub hp: f64,
        /// The same for each resource of the active members, and for their `pp`.
        pub resources: Map<f64>,
        /// The mean amount of each currency.
        pub currencies: Map<f64>,
        /// The mean number of each item and spare piece of equipment.
        pub stock: Map<f64>,
        /// The share that get past it with no defeat.
        pub first_try: Rate,
        /// The share that get past it at all.
        pub passed: f64,
        /// Their mean number of defeats.
        pub defeats: f64,
        /// The mean number of fights that they win before any defeat.
        pub fights: f64,
        /// The mean share of the party's HP that one of those costs.
        pub hp_lost: f64,
        /// The mean number of fights that they grind to get past it.
        pub grinding: f64,
        /// What half of them grind at most.
        pub grinding_median: u64,
        /// What 95% of them do.
        pub grinding_high: u64,
        /// The share that cannot pay for all that they want.
        pub short_of_gold: f64,
        /// The mean amount that those are short of.
        pub shortfall: f64,
    }

    /// What happens at a stop.
    #[derive(Copy, Eq)]
    #[serde(rename_all = "snake_case")]
    pub enum StopKind {
        /// One encounter.
        Fight,
        /// Random encounters.
        Roam,
        /// An inn or a shop.
        Visit,
        /// A rest.
        Rest,
        /// A gift.
        Gift,
        /// A new member.
        Join,
        /// Nothing more.
        End,
    }
}

/// The exact counts behind a [`Playthrough`]. Its keys are the lab's own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RouteTally {
    #[serde(deserialize_with = "known_format")]
    pub(super) format: u32,
    pub(super) fingerprint: Fingerprint,
    pub(super) seeds: Seeds,
    pub(crate) stops: Vec<StopCounts>,
}

pub(super) const FORMAT: u32 = 1;

fn known_format<'de, D: Deserializer<'de>>(stored: D) -> Result<u32, D::Error> {
    match u32::deserialize(stored)? {
        format @ ..=FORMAT => Ok(format),
        _ => Err(de::Error::custom(
            "this tally is from a newer version of Affray",
        )),
    }
}

impl StopKind {
    pub(super) fn of(stop: &Stop) -> Self {
        let kinds = [
            (stop.fight.is_some(), Self::Fight),
            (stop.roam.is_some(), Self::Roam),
            (stop.visit.is_some(), Self::Visit),
            (stop.gift.is_some(), Self::Gift),
            (stop.join.is_some(), Self::Join),
        ];
        kinds
            .into_iter()
            .find(|own| own.0)
            .map_or(Self::Rest, |own| own.1)
    }

    pub(crate) fn has_fights(self) -> bool {
        matches!(self, Self::Fight | Self::Roam)
    }
}

impl Playthrough {
    pub(super) fn new(
        route: String,
        outline: Vec<(String, StopKind)>,
        [battles, turns]: [u64; 2],
        played: Played,
        tally: RouteTally,
    ) -> Self {
        let all = tally.seeds.count();
        let stops = Vec::from_iter(
            (outline.into_iter().zip(&tally.stops))
                .map(|(stop, counts)| StopRow::of(stop, counts, all)),
        );
        Self {
            route,
            seed: tally.seeds.first(),
            playthroughs: all,
            finished: Rate::of(stops.last().map_or(0, |end| end.reached), all),
            battles,
            turns,
            findings: findings::of(&stops, &played.names),
            stops,
            played,
            tally,
        }
    }

    /// Adds the playthroughs of other seeds. The result is exactly that of one run over them all.
    ///
    /// # Errors
    /// When the two differ in their pack, route, party or AIs, or share a seed. Nothing has changed then.
    pub fn merge(&mut self, other: &Self) -> Result<(), LabError> {
        let (ours, theirs) = (&self.tally, &other.tally);
        let cause = match ours.seeds.shared(&theirs.seeds) {
            _ if self.route != other.route => "they are of different routes".into(),
            _ if ours.fingerprint != theirs.fingerprint
                || ours.stops.len() != theirs.stops.len() =>
            {
                "they are of different versions of the pack, or of different parties".into()
            }
            _ if self.played.ai != other.played.ai => "they were played by different AIs".into(),
            Some(seed) => format!("both hold the playthrough of seed {seed}"),
            None => {
                let (mut tally, mut played) = (ours.clone(), self.played.clone());
                tally.seeds.add(&theirs.seeds);
                (tally.stops.iter_mut().zip(&theirs.stops)).for_each(|(sum, more)| sum.merge(more));
                played.merge(&other.played);
                let outline = self
                    .stops
                    .iter()
                    .map(|row| (row.stop.clone(), row.kind))
                    .collect();
                let work = [
                    self.battles.saturating_add(other.battles),
                    self.turns.saturating_add(other.turns),
                ];
                *self = Self::new(self.route.clone(), outline, work, played, tally);
                return Ok(());
            }
        };
        Err(LabError::CannotMerge(cause))
    }
}

impl StopRow {
    fn of((stop, kind): (String, StopKind), counts: &StopCounts, all: u64) -> Self {
        let (reached, tried) = (counts.levels.battles(), counts.grinding.battles());
        let each = |sums: &Map<u64>| {
            sums.iter()
                .map(|(id, &sum)| (id.clone(), mean(sum, reached)))
                .gather()
        };
        let pools = counts.pools.iter().filter(|(_, own)| own.max > 0);
        Self {
            stop,
            kind,
            reached,
            reach_rate: mean(reached, all),
            level: counts.levels.mean() / 10.0,
            level_low: counts.levels.value_at(5) as f64 / 10.0,
            level_high: counts.levels.value_at(95) as f64 / 10.0,
            hp: mean(counts.hp, reached.saturating_mul(THOUSAND)),
            resources: pools
                .map(|(name, own)| (name.clone(), mean(own.amount, own.max)))
                .gather(),
            currencies: each(&counts.currencies),
            stock: each(&counts.stock),
            first_try: Rate::of(counts.first_try, tried),
            passed: mean(counts.passed, tried),
            defeats: mean(counts.losses, tried),
            fights: mean(counts.wins, tried),
            hp_lost: mean(counts.hp_lost, counts.wins.saturating_mul(THOUSAND)),
            grinding: counts.grinding.mean(),
            grinding_median: counts.grinding.value_at(50),
            grinding_high: counts.grinding.value_at(95),
            short_of_gold: mean(counts.short, tried),
            shortfall: mean(counts.lacking, counts.short),
        }
    }
}
