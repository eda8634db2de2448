//! What holds for any pack and any play. The cases come from a fixed seed.

pub mod commands;
pub mod field;
mod formulas;
pub mod holders;
mod mangling;
pub mod mechanics;
pub mod pacing;
pub mod packs;
pub mod play;
mod pursuit;
pub mod tactics;
pub mod values;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

/// Runs `test` on that many cases, times `AFFRAY_CASES_FACTOR` if that is set, and shrinks the first that panics.
pub fn for_all<S: Strategy>(cases: u32, strategy: S, test: impl Fn(S::Value)) {
    let factor = std::env::var("AFFRAY_CASES_FACTOR").map_or(1, |factor| factor.parse().unwrap());
    let config = Config {
        cases: cases * factor,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    };
    let outcome = TestRunner::new(config).run(&strategy, |case| {
        test(case);
        Ok(())
    });
    if let Err(failure) = outcome {
        panic!("{failure}");
    }
}
