//! What came of many battles.
//!
//! Everything is kept as whole numbers, so the order in which battles are added changes nothing.

use affray::{Battle, Outcome};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use crate::Proportion;

/// The results of a [`Simulation`](crate::Simulation).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tally {
    teams: Vec<String>,
    /// Wins by team, and then the draws.
    results: Vec<u64>,
    rounds: Spread,
    turns: Spread,
}

impl Tally {
    /// An empty tally for the teams of `battle`.
    pub(crate) fn new(battle: &Battle) -> Self {
        let teams: Vec<_> = battle.teams().map(|team| team.id().to_owned()).collect();
        Self {
            results: vec![0; teams.len() + 1],
            teams,
            rounds: Spread::EMPTY,
            turns: Spread::EMPTY,
        }
    }

    #[inline]
    pub(crate) fn add(&mut self, outcome: Outcome) {
        let result = outcome.winner.map_or(self.teams.len(), |team| team.index());
        self.results[result] += 1;
        self.rounds.add(outcome.rounds.into());
        self.turns.add(outcome.turns);
    }

    /// Adds another tally of the same teams.
    pub(crate) fn merge(&mut self, other: &Self) {
        for (count, more) in self.results.iter_mut().zip(&other.results) {
            *count += more;
        }
        self.rounds.merge(other.rounds);
        self.turns.merge(other.turns);
    }

    /// How many battles were played.
    pub fn battles(&self) -> u64 {
        self.turns.samples
    }

    /// Each team's id and wins, in the order of the encounter.
    pub fn wins(&self) -> impl Iterator<Item = (&str, Proportion)> {
        (self.teams.iter().zip(&self.results))
            .map(|(team, &wins)| (team.as_str(), Proportion::new(wins, self.battles())))
    }

    /// The battles that nobody won.
    pub fn draws(&self) -> Proportion {
        Proportion::new(self.results[self.teams.len()], self.battles())
    }

    /// The length of the battles in rounds.
    pub fn rounds(&self) -> Spread {
        self.rounds
    }

    /// The length of the battles in turns, lost ones included.
    pub fn turns(&self) -> Spread {
        self.turns
    }
}

/// One measure over all battles. Each figure is 0 when there were none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spread {
    samples: u64,
    total: u64,
    min: u64,
    max: u64,
}

impl Spread {
    const EMPTY: Self = Self {
        samples: 0,
        total: 0,
        min: u64::MAX,
        max: 0,
    };

    #[inline]
    fn add(&mut self, value: u64) {
        self.merge(Self {
            samples: 1,
            total: value,
            min: value,
            max: value,
        });
    }

    #[inline]
    fn merge(&mut self, other: Self) {
        self.samples += other.samples;
        self.total += other.total;
        self.min = self.min.min(other.min);
        self.max = self.max.max(other.max);
    }

    /// The sum.
    pub fn total(self) -> u64 {
        self.total
    }

    /// The smallest value.
    pub fn min(self) -> u64 {
        self.min.min(self.max)
    }

    /// The average.
    pub fn mean(self) -> f64 {
        self.total as f64 / self.samples.max(1) as f64
    }

    /// The largest value.
    pub fn max(self) -> u64 {
        self.max
    }
}

/// The figures that `affray sim --json` prints.
impl Serialize for Tally {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let by_team = |value: fn(Proportion) -> Value| -> Value {
            self.wins()
                .map(|(team, wins)| (team, value(wins)))
                .collect()
        };
        let rate = |share: Proportion| json!({ "rate": share.rate(), "low": share.interval().low, "high": share.interval().high });
        let spread = |of: Spread| json!({ "min": of.min(), "mean": of.mean(), "max": of.max() });
        json!({
            "battles": self.battles(),
            "wins": by_team(|wins| wins.count().into()),
            "draws": self.draws().count(),
            "turns": self.turns().total(),
            "win_rates": by_team(rate),
            "draw_rate": rate(self.draws()),
            "length": { "rounds": spread(self.rounds()), "turns": spread(self.turns()) },
        })
        .serialize(serializer)
    }
}
