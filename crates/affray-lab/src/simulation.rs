//! Deals a range of seeds out to threads.
//!
//! Each worker makes its own battle and tally and reuses them to the end. All that the workers
//! write in common is one counter, once a chunk.

use std::num::NonZero;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;

use affray::Setup;

use crate::Tally;

/// The most threads that a simulation takes.
pub const MAX_THREADS: usize = 1024;

/// Large enough to hide the cost of claiming a chunk and reporting it, even for tiny battles.
const LARGEST_CHUNK: u64 = 1024;
/// Enough that workers finish together and progress moves, even for a few long battles.
const CHUNKS_PER_WORKER: u64 = 64;

/// Many battles from one setup, each played to its end by the actors' own AI.
///
/// Battle `i`, from 0, has the seed `first_seed + i`, wrapping at 2⁶⁴. The tally is the same on any
/// number of threads, and memory does not grow with the number of battles.
#[derive(Clone, Debug)]
#[must_use]
pub struct Simulation<'a> {
    setup: &'a Setup,
    battles: u64,
    first_seed: u64,
    threads: Option<usize>,
}

/// Why a simulation did not run.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SimulationError {
    /// The thread count is 0, or above [`MAX_THREADS`].
    #[error("cannot run on {0} threads: use 1 to {MAX_THREADS}")]
    ThreadCount(usize),
    /// The system would not start the threads, for this reason.
    #[error("cannot start the threads: {0}")]
    ThreadStart(String),
}

impl<'a> Simulation<'a> {
    /// A simulation of so many battles, from seed 0 and on all cores.
    pub fn new(setup: &'a Setup, battles: u64) -> Self {
        Self {
            setup,
            battles,
            first_seed: 0,
            threads: None,
        }
    }

    /// Sets the seed of the first battle.
    pub fn first_seed(mut self, seed: u64) -> Self {
        self.first_seed = seed;
        self
    }

    /// Sets the number of threads, from 1 to [`MAX_THREADS`].
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = Some(threads);
        self
    }

    /// Plays the battles on a thread pool of its own.
    ///
    /// # Errors
    /// When the thread count is out of range, or the threads cannot be started.
    pub fn run(&self) -> Result<Tally, SimulationError> {
        self.run_with_progress(|_| {})
    }

    /// Like [`run`](Self::run), and each worker calls `progress` with the number of battles in
    /// each chunk that it finishes.
    ///
    /// # Errors
    /// As for [`run`](Self::run).
    pub fn run_with_progress(
        &self,
        progress: impl Fn(u64) + Sync,
    ) -> Result<Tally, SimulationError> {
        let workers = self.workers()?;
        let pool = (rayon::ThreadPoolBuilder::new().num_threads(workers).build())
            .map_err(|error| SimulationError::ThreadStart(error.to_string()))?;
        let chunk = (self.battles / (workers as u64 * CHUNKS_PER_WORKER)).clamp(1, LARGEST_CHUNK);
        let claimed = AtomicU64::new(0);
        let mut tallies = pool.broadcast(|_| self.work(chunk, &claimed, &progress));
        let mut total = tallies.swap_remove(0);
        tallies.iter().for_each(|tally| total.merge(tally));
        Ok(total)
    }

    fn workers(&self) -> Result<usize, SimulationError> {
        let cores = || thread::available_parallelism().map_or(1, NonZero::get);
        match self.threads.unwrap_or_else(|| cores().min(MAX_THREADS)) {
            threads @ 1..=MAX_THREADS => Ok(self.battles.clamp(1, threads as u64) as usize),
            threads => Err(SimulationError::ThreadCount(threads)),
        }
    }

    /// Not generic, so that the turn loop is compiled once, here.
    fn work(&self, chunk: u64, claimed: &AtomicU64, progress: &dyn Fn(u64)) -> Tally {
        // A new thread's first small allocations reuse memory from beside what all threads read. Writing to
        // that in every battle would slow the others, so it goes to a copy that is only ever read.
        let setup = self.setup.clone();
        let mut battle = setup.start(self.first_seed, &mut ());
        let mut tally = Tally::new(&battle);
        loop {
            let start = (claimed.fetch_add(1, Ordering::Relaxed)).saturating_mul(chunk);
            if start >= self.battles {
                return tally;
            }
            let count = chunk.min(self.battles - start);
            for index in start..start + count {
                let seed = self.first_seed.wrapping_add(index);
                setup.restart(&mut battle, seed, &mut ());
                tally.add(battle.play_out(&mut ()));
            }
            progress(count);
        }
    }
}
