//! Timing and reporting, shared by the sections.

use std::hint::black_box;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::Instant;

use affray::{Ruleset, Setup};

pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const SAMPLES: usize = 15;

pub enum Target {
    AtMost(f64),
    AtLeast(f64),
    None,
}

#[derive(Default)]
pub struct Report {
    misses: usize,
}

impl Report {
    pub fn row(&mut self, label: &str, value: f64, unit: &str, target: Target) {
        let (is_met, target) = match target {
            Target::AtMost(limit) => (value <= limit, format!("at most {limit}")),
            Target::AtLeast(limit) => (value >= limit, format!("at least {limit}")),
            Target::None => (true, String::new()),
        };
        self.misses += usize::from(!is_met);
        let verdict = if is_met { "" } else { "  MISSED" };
        let decimals = if value < 100.0 { 2 } else { 0 };
        println!("{label:<52} {value:>10.decimals$} {unit:<8} {target}{verdict}");
    }

    pub fn has_misses(&self) -> bool {
        self.misses > 0
    }
}

pub fn folder() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

pub fn pack_path(name: &str) -> PathBuf {
    folder().join("packs").join(format!("{name}.toml"))
}

/// The first encounter of one of the benchmark's packs.
pub fn setup(pack: &str) -> Result<Setup> {
    let rules = Ruleset::load(pack_path(pack))?;
    let encounter = rules
        .pack()
        .encounters
        .keys()
        .next()
        .ok_or("no encounter")?;
    Ok(Setup::encounter(&rules, encounter)?)
}

/// Plays the battles without events, and gives their turns in all.
pub fn simulate(setup: &Setup, seeds: Range<u64>) -> u64 {
    let mut battle = setup.start(0, &mut ());
    let turns = seeds.map(|seed| {
        setup.restart(&mut battle, seed, &mut ());
        battle.play_out(&mut ()).turns
    });
    turns.sum()
}

fn seconds<T>(work: &mut impl FnMut() -> T) -> f64 {
    let start = Instant::now();
    black_box(work());
    start.elapsed().as_secs_f64()
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

pub fn median_seconds<T>(mut work: impl FnMut() -> T) -> f64 {
    median((0..SAMPLES).map(|_| seconds(&mut work)))
}

pub struct Comparison {
    /// The first's time over the second's.
    pub ratio: f64,
    pub first_seconds: f64,
}

/// Times the two in turn, so that both meet the same noise.
pub fn compare<A, B>(mut first: impl FnMut() -> A, mut second: impl FnMut() -> B) -> Comparison {
    let pairs: Vec<_> = (0..SAMPLES)
        .map(|_| (seconds(&mut first), seconds(&mut second)))
        .collect();
    Comparison {
        ratio: median(pairs.iter().map(|(first, second)| first / second)),
        first_seconds: median(pairs.iter().map(|&(first, _)| first)),
    }
}
