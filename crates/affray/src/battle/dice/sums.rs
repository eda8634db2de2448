//! The odds of the sums of several dice, so that a forecast draws once for a whole throw.

use std::ops::Index;

/// Larger dice are stood for by smaller ones, whose sum is stretched to the same ends.
const MOST_SUMS: u32 = 10_000;

/// Those of the throws that have come up lately.
#[derive(Default)]
pub(super) struct SumTables(Vec<SumTable>);

pub(super) struct SumTable {
    count: u32,
    sides: u32,
    coarse_sides: u32,
    odds: Vec<f64>,
    /// The chance of each sum or a lower one.
    at_most: Vec<f64>,
}

impl SumTables {
    pub fn find(&mut self, count: u32, sides: u32) -> usize {
        let is_wanted = |table: &SumTable| (table.count, table.sides) == (count, sides);
        self.0.iter().position(is_wanted).unwrap_or_else(|| {
            self.0.push(SumTable::new(count, sides));
            self.0.len() - 1
        })
    }
}

impl Index<usize> for SumTables {
    type Output = SumTable;

    fn index(&self, position: usize) -> &SumTable {
        &self.0[position]
    }
}

fn running_sums(odds: &[f64]) -> Vec<f64> {
    let add = |sum: &mut f64, chance: &f64| {
        *sum += chance;
        Some(*sum)
    };
    odds.iter().scan(0.0, add).collect()
}

impl SumTable {
    fn new(count: u32, sides: u32) -> Self {
        let coarse_sides = sides.min(MOST_SUMS / count);
        let width = coarse_sides as usize;
        let odds = (0..count).fold(vec![1.0], |odds, _| {
            let (at_most, last) = (running_sums(&odds), odds.len() + width - 2);
            // The upper half mirrors the lower, where a difference of two running sums keeps its digits.
            let of_sum = |sum: usize| {
                let below = sum.checked_sub(width).map_or(0.0, |sum| at_most[sum]);
                (at_most[sum.min(odds.len() - 1)] - below) / width as f64
            };
            (0..=last).map(|sum| of_sum(sum.min(last - sum))).collect()
        });
        Self {
            count,
            sides,
            coarse_sides,
            at_most: running_sums(&odds),
            odds,
        }
    }

    pub fn is_coarse(&self) -> bool {
        self.coarse_sides < self.sides
    }

    pub fn outcomes(&self) -> u32 {
        self.odds.len() as u32
    }

    pub fn odds(&self, outcome: u32) -> f64 {
        self.odds[outcome as usize]
    }

    pub fn outcome_at(&self, share: f64) -> u32 {
        self.at_most.partition_point(|&chance| chance <= share) as u32
    }

    pub fn sum(&self, outcome: u32) -> i64 {
        let stretched = i64::from(outcome) * i64::from(self.sides - 1);
        i64::from(self.count) + stretched / i64::from(self.coarse_sides - 1).max(1)
    }
}
