//! How battles are fought in bulk, and the plain simulation that everything else builds on.

use std::fmt;
use std::num::NonZero;
use std::ops::{ControlFlow, Range};
use std::sync::Arc;
use std::thread;

use affray::ai::{Player, Players};

use crate::error::{LabError, Result, invalid};
use crate::figures::Figures;
use crate::rate::Rate;
use crate::referee::Referee;
use crate::scenario::Scenario;
use crate::tally::Tally;

/// The most threads that the lab takes.
pub const MAX_THREADS: usize = 1024;

/// Where a run that waits for a precision stops whatever it has reached.
const MOST_FOR_PRECISION: u64 = 1_000_000_000;
const FIRST_BATCH: u64 = 100;

/// How battles are fought: how many, from which seed, by whom and on how many threads.
///
/// Battle `i`, from 0, has the seed `first_seed + i`, wrapping at 2⁶⁴. Every result is the same on any number
/// of threads, and memory does not grow with the number of battles.
#[derive(Clone, Default)]
#[must_use]
pub struct Lab {
    pub(crate) battles: Option<u64>,
    pub(crate) first_seed: u64,
    pub(crate) players: Players,
    pub(crate) precision: Option<f64>,
    pub(crate) has_breakdown: bool,
    threads: Option<usize>,
    watcher: Option<Arc<dyn Fn(u64) -> ControlFlow<()> + Send + Sync>>,
}

impl Lab {
    /// From seed 0, on all cores, with every team following its rules.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the number of battles or, with a [`precision`](Self::precision), the most. Each method has its
    /// own default, which is far lower when a team is played by the search AI.
    pub fn battles(self, battles: u64) -> Self {
        Self {
            battles: Some(battles),
            ..self
        }
    }

    /// Sets the seed of the first battle.
    pub fn first_seed(self, first_seed: u64) -> Self {
        Self { first_seed, ..self }
    }

    /// Sets the number of threads, from 1 to [`MAX_THREADS`].
    pub fn threads(self, threads: usize) -> Self {
        Self {
            threads: Some(threads),
            ..self
        }
    }

    /// Says who plays each team.
    pub fn players(self, players: Players) -> Self {
        Self { players, ..self }
    }

    /// Stops once each win rate's interval reaches no further than this to either side. 0.005 is half a point.
    pub fn precision(self, margin: f64) -> Self {
        Self {
            precision: Some(margin),
            ..self
        }
    }

    /// Also counts what each actor, skill and status did, and the HP that the winners had left.
    pub fn breakdown(self, has_breakdown: bool) -> Self {
        Self {
            has_breakdown,
            ..self
        }
    }

    /// Has each thread tell `watcher` of the battles that it has just played, about once a millisecond. The
    /// calling thread, and no other, calls it with 0, about 20 times a second.
    ///
    /// To stop the work, answer `Break`, and keep doing so. The result is then that of the battles so far.
    pub fn watch(self, watcher: impl Fn(u64) -> ControlFlow<()> + Send + Sync + 'static) -> Self {
        Self {
            watcher: Some(Arc::new(watcher)),
            ..self
        }
    }

    /// How many battles [`simulate`](Self::simulate) will play, unless that depends on a precision.
    pub fn planned_battles(&self) -> Option<u64> {
        self.precision.is_none().then(|| self.battles_or(100_000))
    }

    /// Plays a scenario many times: 100,000 by default, or 400 with the search AI.
    ///
    /// # Errors
    /// When an option is out of range or names an unknown team, a later foe in a run has the party's id, or the
    /// threads cannot be started.
    pub fn simulate(&self, scenario: &Scenario) -> std::result::Result<Figures, LabError> {
        Ok(self.tally(scenario, 100_000)?.figures())
    }

    pub(crate) fn tally(&self, scenario: &Scenario, usual_battles: u64) -> Result<Tally> {
        let mut tally = Tally::new(scenario, self)?;
        self.in_batches(usual_battles, |battles| {
            self.add_battles(&mut tally, scenario, battles)?;
            let (counts, played) = (tally.whole(), tally.battles());
            let results = counts
                .teams
                .values()
                .map(|team| team.wins)
                .chain([counts.draws]);
            Ok((
                played,
                results
                    .map(|count| Rate::of(count, played).margin())
                    .fold(0.0, f64::max),
            ))
        })?;
        Ok(tally)
    }

    pub(crate) fn add_battles(
        &self,
        tally: &mut Tally,
        scenario: &Scenario,
        battles: Range<u64>,
    ) -> Result<()> {
        let first = self.seed(battles.start);
        let hire = || Referee::new(scenario, &self.players, self.has_breakdown);
        let (referees, played) = self.deal(battles, hire, |referee, battles| {
            battles.for_each(|battle| _ = referee.play(self.seed(battle)));
        })?;
        tally.add(first, played, referees);
        Ok(())
    }

    /// Asks for all the battles at once or, with a precision, for more until it is reached. `play` gives how
    /// many have been played in all, and the margin that they leave.
    ///
    /// The size of a batch depends on those results alone, so the threads have no say in where it stops.
    pub(crate) fn in_batches(
        &self,
        usual: u64,
        mut play: impl FnMut(Range<u64>) -> Result<(u64, f64)>,
    ) -> Result<()> {
        let Some(precision) = self.precision else {
            return play(0..self.battles_or(usual)).map(drop);
        };
        if !(precision > 0.0 && precision <= 0.5) {
            return invalid(format!(
                "a precision must be above 0 and at most 50 points, not {}",
                precision * 100.0
            ));
        }
        let most = self.battles.unwrap_or(MOST_FOR_PRECISION);
        let mut batch = 0..FIRST_BATCH.min(most);
        loop {
            let (played, margin) = play(batch.clone())?;
            if margin <= precision || played < batch.end || played == most {
                return Ok(());
            }
            // A margin shrinks with the square root of the battles, and faster near 0 and 100%.
            let growth = (margin / precision * (margin / precision) * 1.01).clamp(1.02, 3.0);
            batch = played..((played as f64 * growth) as u64).clamp(played + 1, most);
        }
    }

    pub(crate) fn battles_or(&self, usual: u64) -> u64 {
        let is_slow = self
            .players
            .iter()
            .any(|(_, player)| matches!(player, Player::Search { .. }));
        self.battles.unwrap_or(if is_slow {
            (usual / 250).max(100)
        } else {
            usual
        })
    }

    #[inline]
    pub(crate) fn seed(&self, battle: u64) -> u64 {
        self.first_seed.wrapping_add(battle)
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

    pub(crate) fn report(&self, battles: u64) -> ControlFlow<()> {
        self.watcher
            .as_ref()
            .map_or(ControlFlow::Continue(()), |watcher| watcher(battles))
    }

    pub(crate) fn is_stopped(&self) -> bool {
        self.report(0).is_break()
    }
}

impl fmt::Debug for Lab {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Lab")
            .field("battles", &self.battles)
            .field("first_seed", &self.first_seed)
            .field("players", &self.players)
            .finish_non_exhaustive()
    }
}
