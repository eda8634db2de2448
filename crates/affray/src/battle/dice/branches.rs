//! A stand-in for the dice that takes each way in which they could fall, or a fair sample of those ways.

use super::Luck;
use super::sums::SumTables;

/// One draw of a run: which of its outcomes was taken, and how many it has.
#[derive(Clone, Copy)]
pub(crate) struct Fork {
    pub taken: u32,
    pub outcomes: u32,
}

/// What a run does at a draw that it has no fork for yet.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Lean {
    #[default]
    Lowest,
    Highest,
    /// The median: of a chance, its likelier side.
    Middle,
    /// As this sample does. In each batch of `2 ^ bits` samples, the nth draws cover their range evenly.
    Sample {
        number: u32,
        bits: u32,
    },
}

/// Stands in for the dice. A run follows its `forks` as far as they go, and adds to them after that.
#[derive(Default)]
pub(crate) struct Branches {
    pub forks: Vec<Fork>,
    /// How many of them every run takes as they stand.
    settled: usize,
    passed: usize,
    lean: Lean,
    /// The chance of the forks that were taken after the settled ones.
    pub chance: f64,
    /// Whether a throw was too large for its sums to be told apart.
    pub is_coarse: bool,
    sums: SumTables,
}

impl Branches {
    /// Readies a run that begins with `trail`.
    #[inline]
    pub fn restart(&mut self, trail: &[Fork], lean: Lean) {
        self.forks.clear();
        self.forks.extend(trail);
        (self.settled, self.passed, self.lean, self.chance) = (trail.len(), 0, lean, 1.0);
    }

    /// The forks that the last run took.
    pub fn trail(&self) -> &[Fork] {
        &self.forks[..self.passed]
    }

    /// How many ways there would be, if each had as many forks as the last run.
    pub fn breadth(&self) -> usize {
        let open = self.trail().iter().skip(self.settled);
        open.fold(1, |ways, fork| ways.saturating_mul(fork.outcomes as usize))
    }

    /// Readies the next of the ways that follow from the [lowest](Lean::Lowest), and says whether there is one.
    #[inline]
    pub fn advance(&mut self) -> bool {
        while self.forks.len() > self.settled
            && let Some(Fork { taken, outcomes }) = self.forks.pop()
        {
            if taken + 1 < outcomes {
                let taken = taken + 1;
                self.forks.push(Fork { taken, outcomes });
                (self.passed, self.chance) = (0, 1.0);
                return true;
            }
        }
        false
    }

    /// The mean of what `run` gives: over every way if there are at most `most`, and else over a sample of `2 ^ bits`.
    #[inline(always)]
    pub fn mean(
        &mut self,
        (most, bits): (usize, u32),
        mut run: impl FnMut(&mut Self) -> f64,
    ) -> f64 {
        self.restart(&[], Lean::Lowest);
        let (mut mean, mut runs, mut samples) = (0.0, 0, None);
        loop {
            let value = run(self);
            runs += 1;
            let number = match samples {
                None if runs > most || self.breadth() > most => {
                    mean = 0.0;
                    0
                }
                None => {
                    mean += value * self.chance;
                    match self.advance() {
                        true => continue,
                        false => return mean,
                    }
                }
                Some(last) => {
                    mean += value / f64::from(1 << bits);
                    last + 1
                }
            };
            if number == 1 << bits {
                return mean;
            }
            samples = Some(number);
            self.restart(&[], Lean::Sample { number, bits });
        }
    }

    /// Rolls a die whose faces lie in runs, and says only which run. They are numbered from 0, and none is empty.
    #[inline(always)]
    pub fn roll_in_groups(
        &mut self,
        sides: u32,
        group_of: impl Fn(u32) -> u32,
        first_face: impl Fn(u32) -> u32,
    ) -> u32 {
        self.fork(
            group_of(sides - 1) + 1,
            |_, share| group_of((share * f64::from(sides)) as u32),
            |_, group| f64::from(first_face(group + 1) - first_face(group)) / f64::from(sides),
        )
    }

    /// `sampled` turns a share of the whole chance, from 0 to 1, into the outcome that lies there.
    #[inline(always)]
    fn fork(
        &mut self,
        outcomes: u32,
        sampled: impl FnOnce(&Self, f64) -> u32,
        odds: impl FnOnce(&Self, u32) -> f64,
    ) -> u32 {
        let taken = match (self.forks.get(self.passed), self.lean) {
            (Some(fork), _) if fork.outcomes == outcomes => fork.taken,
            (known, lean) => {
                let is_known = known.is_some();
                let taken = match lean {
                    Lean::Lowest => 0,
                    Lean::Highest => outcomes - 1,
                    Lean::Middle => sampled(self, 0.5).min(outcomes - 1),
                    Lean::Sample { number, bits } => {
                        sampled(self, stratified(number, bits, self.passed)).min(outcomes - 1)
                    }
                };
                match is_known {
                    true => self.forks[self.passed] = Fork { taken, outcomes },
                    false => self.forks.push(Fork { taken, outcomes }),
                }
                taken
            }
        };
        if self.passed >= self.settled && self.lean == Lean::Lowest {
            self.chance *= odds(self, taken);
        }
        self.passed += 1;
        taken
    }
}

/// A number from 0 to 1 for one draw of one sample: a Latin hypercube, whose rows are shuffled by a hash.
fn stratified(number: u32, bits: u32, draw: usize) -> f64 {
    let mask = (1 << bits) - 1;
    let key = super::scrambled(u64::from(number >> bits), draw as u64);
    let mut row = u64::from(number) & mask;
    // Each step maps the rows onto themselves.
    for shift in [0, 21, 42] {
        row = (row ^ key >> shift).wrapping_mul(key >> (shift + 5) | 1) & mask;
        row ^= row >> bits.div_ceil(2);
    }
    let within = super::scrambled(key, number.into()) >> 32;
    (row << 32 | within) as f64 / ((mask + 1) << 32) as f64
}

impl Luck for Branches {
    #[inline(never)]
    fn roll(&mut self, sides: u32) -> u32 {
        let sampled = |_: &Self, share: f64| (share * f64::from(sides)) as u32;
        self.fork(sides, sampled, |_, _| 1.0 / f64::from(sides))
    }

    #[inline(never)]
    fn lands_among(&mut self, faces: i32, sides: u32) -> bool {
        if faces <= 0 || faces as u32 >= sides {
            return faces > 0;
        }
        let chance = f64::from(faces) / f64::from(sides);
        let odds = |_: &Self, taken| if taken == 1 { chance } else { 1.0 - chance };
        self.fork(2, |_, share| (share < chance).into(), odds) == 1
    }

    #[inline(never)]
    fn throw(&mut self, count: u32, sides: u32) -> i64 {
        if count == 1 {
            return i64::from(self.roll(sides)) + 1;
        }
        let table = self.sums.find(count, sides);
        self.is_coarse |= self.sums[table].is_coarse();
        let taken = self.fork(
            self.sums[table].outcomes(),
            |own, share| own.sums[table].outcome_at(share),
            |own, taken| own.sums[table].odds(taken),
        );
        self.sums[table].sum(taken)
    }
}
