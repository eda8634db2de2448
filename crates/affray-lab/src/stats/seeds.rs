//! The seeds that some counts are of.

use affray::internal::SharedSort;
use serde::{Deserialize, Serialize};

/// Each range's first seed and length. No two touch.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Seeds(Vec<(u64, u64)>);

impl Seeds {
    pub fn new(first: u64, count: u64) -> Self {
        Self(Vec::from_iter((count > 0).then_some((first, count))))
    }

    pub fn first(&self) -> u64 {
        self.0.first().map_or(0, |&(first, _)| first)
    }

    pub fn count(&self) -> u64 {
        (self.0.iter()).fold(0, |sum, range| sum.saturating_add(range.1))
    }

    /// One that both hold.
    pub fn shared(&self, other: &Self) -> Option<u64> {
        let holds = |&(first, count): &(u64, u64), seed: u64| seed.wrapping_sub(first) < count;
        self.0.iter().find_map(|ours| {
            other.0.iter().find_map(|theirs| {
                [ours.0, theirs.0]
                    .into_iter()
                    .find(|&seed| holds(ours, seed) && holds(theirs, seed))
            })
        })
    }

    pub fn add(&mut self, other: &Self) {
        let seeds = &mut self.0;
        seeds.extend(other.0.iter().filter(|&&(_, count)| count > 0));
        seeds.shared_sort();
        let join = |later: &mut (u64, u64), kept: &mut (u64, u64)| {
            let touches = kept.0.wrapping_add(kept.1) == later.0;
            kept.1 = kept.1.saturating_add(if touches { later.1 } else { 0 });
            touches
        };
        seeds.dedup_by(join);
        // The last range may wrap round to the first.
        if let [first, .., last] = &mut seeds[..]
            && join(first, last)
        {
            seeds.remove(0);
        }
    }
}
