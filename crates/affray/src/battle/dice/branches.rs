//! A stand-in for the dice that takes each way in which they could fall.

use std::collections::BTreeMap;

use super::Luck;

/// Forks that have two or more ways; a budget of outcomes is spent long before this.
const DEEPEST: usize = 32;

/// The way taken at a fork, and how many ways it has.
pub(crate) type Fork = (u32, u32);

/// Stands in for the dice, and takes a different way through their rolls on each run.
#[derive(Default)]
pub(crate) struct Branches {
    forks: [Fork; DEEPEST],
    known: usize,
    passed: usize,
    whole_budget: u32,
    /// How many more outcomes this way may split into; past that, neighbouring rolls are lumped together.
    budget: u32,
    ways_per_roll: u32,
    /// The chance of the ways taken since the settled ones.
    pub chance: f64,
    pub has_lumped: bool,
    /// When kept, every fork of this run. The first `settled` are taken again as they stand.
    trail: Option<Vec<Fork>>,
    settled: usize,
    replayed: usize,
    /// Whether the rest of this run is of no interest.
    is_stopped: bool,
    /// The odds of each sum, for each count and size of dice thrown so far.
    sums: BTreeMap<(u32, u32), Vec<f64>>,
}

impl Branches {
    pub fn new(budget: u32, ways_per_roll: u32) -> Self {
        Self {
            whole_budget: budget,
            budget,
            ways_per_roll,
            chance: 1.0,
            ..Self::default()
        }
    }

    /// The same in this one's memory, which keeps no trail.
    #[inline]
    pub fn restart(&mut self, budget: u32, ways_per_roll: u32) {
        (self.known, self.passed, self.chance) = (0, 0, 1.0);
        (self.whole_budget, self.budget, self.ways_per_roll) = (budget, budget, ways_per_roll);
    }

    /// Starts afresh, to explore only what follows the forks of `trail`.
    pub fn after(self, trail: Vec<Fork>, budget: u32, ways_per_roll: u32) -> Self {
        Self {
            settled: trail.len(),
            trail: Some(trail),
            sums: self.sums,
            ..Self::new(budget, ways_per_roll)
        }
    }

    /// Gives the forks so far, and takes no more.
    pub fn stop(&mut self) -> Vec<Fork> {
        self.is_stopped = true;
        self.trail.clone().unwrap_or_default()
    }

    /// Readies the next run, and says whether there is one.
    #[inline]
    pub fn advance(&mut self) -> bool {
        let untried = self.forks[..self.passed]
            .iter()
            .rposition(|&(taken, ways)| taken + 1 < ways);
        let Some(fork) = untried else { return false };
        self.forks[fork].0 += 1;
        (self.known, self.passed, self.replayed) = (fork + 1, 0, 0);
        (self.budget, self.chance, self.is_stopped) = (self.whole_budget, 1.0, false);
        self.trail
            .iter_mut()
            .for_each(|trail| trail.truncate(self.settled));
        true
    }

    /// Takes one way among `outcomes`, or among lumps of them, and gives the outcome that stands for it.
    /// The two ends stand for themselves, so that the least and the most are always seen.
    #[inline(always)]
    fn fork(&mut self, outcomes: u32, odds: impl Fn(&Self, u32, u32) -> f64) -> u32 {
        let is_new = self.replayed == self.settled;
        let (way, ways) = if is_new {
            self.choose(outcomes)
        } else {
            self.replay()
        };
        let start_of = |way: u32| (u64::from(way) * u64::from(outcomes) / u64::from(ways)) as u32;
        let (first, end) = (start_of(way), start_of(way + 1));
        if is_new && !self.is_stopped {
            self.chance *= odds(self, first, end);
            self.has_lumped |= ways < outcomes;
        }
        match way {
            0 if ways > 1 => first,
            _ if ways > 1 && way + 1 == ways => end - 1,
            _ => first + (end - 1 - first) / 2,
        }
    }

    fn replay(&mut self) -> Fork {
        self.replayed += 1;
        self.trail.as_deref().unwrap_or_default()[self.replayed - 1]
    }

    #[inline(always)]
    fn choose(&mut self, outcomes: u32) -> Fork {
        if self.is_stopped {
            return (0, 1);
        }
        let ways = outcomes.min(self.ways_per_roll).min(self.budget).max(1);
        let mut fork = (0, ways);
        if ways > 1 {
            if self.passed >= self.known {
                self.forks[self.passed] = fork;
            }
            fork = self.forks[self.passed];
            self.passed += 1;
            self.budget /= ways;
        }
        if self.trail.is_some() {
            self.extend_trail(fork);
        }
        fork
    }

    #[inline(never)]
    fn extend_trail(&mut self, fork: Fork) {
        self.trail.iter_mut().for_each(|trail| trail.push(fork));
    }
}

impl Luck for Branches {
    #[inline(never)]
    fn roll(&mut self, sides: u32) -> u32 {
        self.fork(sides, |_, first, end| {
            f64::from(end - first) / f64::from(sides)
        })
    }

    fn lands(&mut self, percent: i32) -> bool {
        if !(1..100).contains(&percent) {
            return percent > 0;
        }
        // The likelier side comes first, and so stands for both once the budget is spent.
        let likelier = f64::from(percent.max(100 - percent)) / 100.0;
        let odds = |_: &Self, first, end| {
            [likelier, 1.0 - likelier][first as usize..end as usize]
                .iter()
                .sum()
        };
        (self.fork(2, odds) == 0) == (percent >= 50)
    }

    fn throw(&mut self, count: u32, sides: u32) -> i64 {
        // The AI's quick look cannot afford a table, and a mean needs none.
        if self.trail.is_none() {
            return i64::from(count) + i64::from(self.roll(count * (sides - 1) + 1));
        }
        const MOST_SUMS: u32 = 2_000;
        // Larger dice are stood for by smaller ones, whose sum is stretched to the same ends.
        let coarse = sides.min(MOST_SUMS / count);
        let (dice, sums) = ((count, coarse), count * (coarse - 1) + 1);
        self.has_lumped |= coarse < sides;
        self.sums
            .entry(dice)
            .or_insert_with(|| odds_of_sums(count, coarse as usize));
        let sum = self.fork(sums, |branches, first, end| {
            branches.sums[&dice][first as usize..end as usize]
                .iter()
                .sum()
        });
        i64::from(count) + i64::from(sum) * i64::from(sides - 1) / i64::from(coarse - 1).max(1)
    }
}

fn odds_of_sums(count: u32, sides: usize) -> Vec<f64> {
    (0..count).fold(vec![1.0], |odds, _| {
        let of_sum = |sum: usize| {
            odds[sum.saturating_sub(sides - 1)..odds.len().min(sum + 1)]
                .iter()
                .sum::<f64>()
                / sides as f64
        };
        (0..odds.len() + sides - 1).map(of_sum).collect()
    })
}
