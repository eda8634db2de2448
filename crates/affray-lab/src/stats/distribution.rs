//! How many battles came to each value of a measure, such as their length, with a seed for each value.

use std::collections::BTreeMap;

use affray::internal::{Gather, SharedSort};
use serde::{Deserialize, Serialize};

/// Values below this are counted by position, which is what a battle's path needs.
const DENSE: usize = 1 << 12;

/// A value, how many battles came to it, and the lowest seed among them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Bin(pub u64, pub u64, pub u64);

/// By value.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Bins(Vec<Bin>);

/// Bins as one thread fills them: a count and a seed for each value.
#[derive(Default)]
pub(crate) struct Counter {
    dense: Vec<(u64, u64)>,
    sparse: BTreeMap<u64, (u64, u64)>,
}

const EMPTY: (u64, u64) = (0, u64::MAX);

impl Counter {
    #[inline]
    pub fn add(&mut self, value: u64, seed: u64) {
        let (count, lowest) = match value < self.dense.len() as u64 {
            true => &mut self.dense[value as usize],
            false => self.make_room(value),
        };
        (*count, *lowest) = (*count + 1, seed.min(*lowest));
    }

    #[cold]
    fn make_room(&mut self, value: u64) -> &mut (u64, u64) {
        if value >= DENSE as u64 {
            return self.sparse.entry(value).or_insert(EMPTY);
        }
        self.dense
            .resize((value as usize + 1).next_power_of_two(), EMPTY);
        &mut self.dense[value as usize]
    }

    pub fn finish(self) -> Bins {
        let all = (0..).zip(self.dense).chain(self.sparse);
        Bins(
            all.filter(|&(_, bin)| bin != EMPTY)
                .map(|(value, (count, seed))| Bin(value, count, seed))
                .collect(),
        )
    }
}

impl Bins {
    pub fn merge(&mut self, other: &Self) {
        self.0.extend(&other.0);
        self.0.shared_sort_by_key(|&Bin(value, ..)| value);
        self.0.dedup_by(|later, kept| {
            let is_same = later.0 == kept.0;
            if is_same {
                *kept = Bin(kept.0, kept.1.saturating_add(later.1), kept.2.min(later.2));
            }
            is_same
        });
    }

    pub fn battles(&self) -> u64 {
        self.0.iter().fold(0, |sum, bin| sum.saturating_add(bin.1))
    }

    pub fn total(&self) -> u64 {
        self.0.iter().fold(0, |sum, bin| {
            sum.saturating_add(bin.0.saturating_mul(bin.1))
        })
    }

    pub fn mean(&self) -> f64 {
        crate::stats::rate::mean(self.total(), self.battles())
    }

    /// The first bin by which this percent of the battles are counted.
    pub fn percentile(&self, percent: u8) -> Option<Bin> {
        let (wanted, mut counted) = (u128::from(self.battles()) * u128::from(percent), 0);
        self.0.iter().copied().find(|bin| {
            counted += u128::from(bin.1) * 100;
            counted >= wanted
        })
    }

    /// That bin's value, or 0 with no battles.
    pub fn value_at(&self, percent: u8) -> u64 {
        self.percentile(percent).map_or(0, |bin| bin.0)
    }

    pub fn distribution(&self) -> Distribution {
        let [min, p5, median, p95, max] = [0, 5, 50, 95, 100].map(|percent| self.value_at(percent));
        let histogram = self.0.iter().map(|bin| (bin.0, bin.1)).gather();
        Distribution {
            min,
            p5,
            median,
            mean: self.mean(),
            p95,
            max,
            histogram,
        }
    }
}

results! {
    /// One measure over many battles. Each figure is 0 when there were none.
    pub struct Distribution {
        /// The least.
        pub min: u64,
        /// What 5% of the battles came to at most.
        pub p5: u64,
        /// What half of them came to at most.
        pub median: u64,
        /// The average.
        pub mean: f64,
        /// What 95% of them came to at most.
        pub p95: u64,
        /// The most.
        pub max: u64,
        /// Each value that came up, from the least, with its number of battles.
        pub histogram: Vec<(u64, u64)>,
    }
}
