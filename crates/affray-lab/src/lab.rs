//! The settings that all of the lab's work shares.

use std::fmt;
use std::num::NonZero;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::thread;

use affray::ai::{AiPlayer, AiPlayers};

use crate::error::{Result, invalid};
use crate::runner::guard::Guard;
use crate::runner::watch::{Progress, Watch};

/// The most threads that the lab takes.
pub const MAX_THREADS: usize = 1024;

/// How battles are fought: how many, from which seed, by whom and on how many threads.
///
/// Battle `i`, from 0, has the seed `seed + i`, wrapping at 2⁶⁴. Every result is the same on any number
/// of threads, and memory does not grow with the number of battles.
///
/// A setting that takes an `Option` is left as it is by `None`, so a tool can pass on what its user may have left out.
#[derive(Clone, Default)]
#[must_use]
pub struct Lab {
    pub(crate) battles: Option<u64>,
    pub(crate) seed: u64,
    pub(crate) ai: AiPlayers,
    pub(crate) precision: Option<f64>,
    pub(crate) has_breakdown: bool,
    pub(crate) defers_fingerprint: bool,
    pub(crate) leaves_threads: bool,
    pub(crate) guard: Option<Arc<Guard>>,
    pub(crate) watch: Watch,
    threads: Option<usize>,
}

impl Lab {
    /// From seed 0, on all cores, with every team following its rules.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the number of battles or, with a [`precision`](Self::precision), the most. Each method has its
    /// own default, which is far lower when a team is played by the search AI.
    pub fn battles(mut self, battles: impl Into<Option<u64>>) -> Self {
        self.battles = battles.into().or(self.battles);
        self
    }

    /// Sets the seed of the first battle.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets the number of threads, from 1 to [`MAX_THREADS`].
    pub fn threads(mut self, threads: impl Into<Option<usize>>) -> Self {
        self.threads = threads.into().or(self.threads);
        self
    }

    /// Says who plays each team.
    pub fn ai(self, ai: AiPlayers) -> Self {
        Self { ai, ..self }
    }

    /// Stops once each win rate's interval reaches no further than this to either side. 0.005 is half a point.
    pub fn precision(mut self, margin: impl Into<Option<f64>>) -> Self {
        self.precision = margin.into().or(self.precision);
        self
    }

    /// Also counts what each actor, skill and status did, and the HP that the winners had left.
    pub fn breakdown(self, has_breakdown: bool) -> Self {
        Self {
            has_breakdown,
            ..self
        }
    }

    /// Tells `watcher` how far the work has got: about 20 times a second, and whenever a batch of battles ends.
    /// It is only ever called on the thread that asked for the work.
    ///
    /// Once it answers `Break` the work stops with the battles in hand, and the result is that of the battles so far.
    ///
    /// ```
    /// # let rules = affray::Ruleset::load("examples/feud.toml")?;
    /// # let feud = affray_lab::Scenario::new(&rules, ["feud"])?;
    /// use std::ops::ControlFlow;
    ///
    /// let lab = affray_lab::Lab::new().battles(1_000_000_000).watch(|progress| match progress.battles {
    ///     ..1_000 => ControlFlow::Continue(()),
    ///     _ => ControlFlow::Break(()),
    /// });
    /// assert!((1_000..1_000_000_000).contains(&lab.simulate(&feud)?.battles));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn watch(
        self,
        watcher: impl Fn(Progress) -> ControlFlow<()> + Send + Sync + 'static,
    ) -> Self {
        Self {
            watch: Watch::by(watcher),
            ..self
        }
    }

    /// A copy for one piece of work, whose progress starts from nothing.
    pub(crate) fn begin(&self, planned: Option<u64>) -> Self {
        Self {
            watch: self.watch.afresh(planned),
            ..self.clone()
        }
    }

    /// How many battles one scenario gets, unless that depends on a precision.
    pub(crate) fn planned(&self, usual: u64) -> Option<u64> {
        self.precision.is_none().then(|| self.battles_or(usual))
    }

    pub(crate) fn battles_or(&self, usual: u64) -> u64 {
        let is_slow = self
            .ai
            .iter()
            .any(|(_, player)| matches!(player, AiPlayer::Search { .. }));
        self.battles.unwrap_or(if is_slow {
            (usual / 250).max(100)
        } else {
            usual
        })
    }

    #[inline]
    pub(crate) fn seed_of(&self, battle: u64) -> u64 {
        self.seed.wrapping_add(battle)
    }

    pub(crate) fn thread_count(&self) -> Result<usize> {
        let cores = || thread::available_parallelism().map_or(1, NonZero::get);
        match self.threads.unwrap_or_else(|| cores().min(MAX_THREADS)) {
            threads @ 1..=MAX_THREADS => Ok(threads),
            threads => invalid(format!(
                "cannot run on {threads} threads: use 1 to {MAX_THREADS}"
            )),
        }
    }
}

/// Has a simulation digest its pack only if its tally is written or merged. Its figures keep the pack in memory until
/// then, which suits a program that has only one.
pub fn defer_fingerprint(lab: Lab) -> Lab {
    Lab {
        defers_fingerprint: true,
        ..lab
    }
}

/// Has work that is stopped return within a second, even if a battle goes on. That battle's thread is left running,
/// which suits a program that then ends.
pub fn leave_threads(lab: Lab) -> Lab {
    Lab {
        leaves_threads: true,
        ..lab
    }
}

/// Has the next piece of work refused if its battles do not end. They are slower for it, since their events are counted.
pub fn refuse_endless(lab: Lab, most_events: usize) -> Lab {
    Lab {
        guard: Some(Arc::new(Guard::new(most_events))),
        ..lab
    }
}

impl fmt::Debug for Lab {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Lab")
            .field("battles", &self.battles)
            .field("seed", &self.seed)
            .field("ai", &self.ai)
            .finish_non_exhaustive()
    }
}
