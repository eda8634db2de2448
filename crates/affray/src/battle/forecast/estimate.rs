//! A forecast with too many outcomes to follow: a sample for its chances, and a search for its ends.

use super::probe::Tally;
use super::trial::{Outcomes, Sandbox, Trial};
use crate::battle::dice::{Fork, Lean};

/// So many hits give a chance to within 2 points, at over three standard errors even without their even spread.
const HITS_WANTED: u32 = 6_144;
const LARGEST_BATCH: u32 = 11;
/// A draw with at most this many outcomes is tried at each of them, and any other at its ends.
const FEW_OUTCOMES: u32 = 20;

/// What the search for an end tries to raise.
type Score = fn(&Tally) -> Option<i64>;

const SCORES: [(Score, Lean); 4] = [
    (|tally| tally.damage, Lean::Highest),
    (|tally| Some(-tally.damage.unwrap_or(0)), Lean::Lowest),
    (|tally| tally.healing, Lean::Highest),
    (|tally| Some(-tally.healing.unwrap_or(0)), Lean::Lowest),
];

struct Estimate<'a> {
    trial: Trial<'a>,
    sandbox: &'a mut Sandbox,
    outcomes: Outcomes,
    allowance: usize,
}

impl Trial<'_> {
    /// The outcomes that a sample came to. Those that only the search found have a chance of 0.
    pub(super) fn estimate(self, sandbox: &mut Sandbox, allowance: usize) -> Outcomes {
        let mut estimate = Estimate {
            trial: self,
            sandbox,
            outcomes: Outcomes::new(),
            allowance: allowance / 4 * 3,
        };
        let best = estimate.sample();
        let left = estimate.allowance + allowance / 4;
        let has = |amount: Score| {
            estimate
                .outcomes
                .keys()
                .any(|tally| amount(tally).is_some())
        };
        let heals = has(|tally| tally.healing);
        let searched = SCORES.into_iter().zip(best).take(if heals { 4 } else { 2 });
        let share = left / (2 * searched.len());
        for ((score, lean), best) in searched {
            for start in [Vec::new(), best] {
                estimate.allowance = share;
                estimate.climb(start, score, lean);
            }
        }
        estimate.outcomes
    }
}

impl Estimate<'_> {
    fn play(&mut self, trail: &[Fork], lean: Lean, weight: f64) -> usize {
        self.sandbox.probe.branches.restart(trail, lean);
        let work = self.trial.play(self.sandbox, None);
        self.allowance = self.allowance.saturating_sub(work);
        let tally = &self.sandbox.probe.tally;
        match self.outcomes.get_mut(tally) {
            Some(known) => *known += weight,
            None => drop(self.outcomes.insert(tally.clone(), weight)),
        }
        work
    }

    fn scored(&self, score: Score) -> Option<i64> {
        let tally = &self.sandbox.probe.tally;
        score(tally).filter(|_| tally.is_hit)
    }

    /// Gives the forks of the best sample by each score.
    fn sample(&mut self) -> [Vec<Fork>; 4] {
        let work = self.play(&[], Lean::Highest, 0.0);
        let bits = (self.allowance / work / 4)
            .max(2)
            .ilog2()
            .min(LARGEST_BATCH);
        let (mut number, mut hits) = (0, 0);
        let mut best = [const { (None, Vec::new()) }; 4];
        // Only a whole batch is evenly spread.
        while number == 0 || number % (1 << bits) != 0 || hits < HITS_WANTED && self.allowance > 0 {
            self.play(&[], Lean::Sample { number, bits }, 1.0);
            (number, hits) = (
                number + 1,
                hits + u32::from(self.sandbox.probe.tally.is_hit),
            );
            for ((score, _), (most, trail)) in SCORES.iter().zip(&mut best) {
                if self.scored(*score) > *most {
                    *most = self.scored(*score);
                    self.sandbox.probe.branches.trail().clone_into(trail);
                }
            }
            if number == 8 * HITS_WANTED {
                break;
            }
        }
        (self.outcomes.values_mut()).for_each(|chance| *chance /= f64::from(number));
        best.map(|(_, trail)| trail)
    }

    /// Changes one draw after another, and keeps each change that raises the score.
    fn climb(&mut self, mut trail: Vec<Fork>, score: Score, lean: Lean) {
        self.play(&trail, lean, 0.0);
        self.sandbox.probe.branches.trail().clone_into(&mut trail);
        let (mut most, mut position) = (self.scored(score), 0);
        while let Some(&Fork { taken, outcomes }) = trail.get(position) {
            let stride = if outcomes <= FEW_OUTCOMES {
                1
            } else {
                outcomes - 1
            };
            let mut kept = taken;
            for other in (0..outcomes)
                .step_by(stride as usize)
                .filter(|&other| other != taken)
            {
                trail[position].taken = other;
                self.play(&trail, lean, 0.0);
                if self.scored(score) > most {
                    (most, kept) = (self.scored(score), other);
                    self.sandbox.probe.branches.trail().clone_into(&mut trail);
                }
            }
            trail[position].taken = kept;
            position += 1;
            // The first two draws are most often the ones that say whether it hits at all.
            if self.allowance == 0 && (most.is_some() || position > 1) {
                return;
            }
        }
    }
}
