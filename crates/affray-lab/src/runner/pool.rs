//! The thread pool, which shares battles out in chunks.
//!
//! Each worker has its own memory. All that they write in common is the queue, once a chunk. Chunks are claimed in
//! order, so a run that is stopped has played its first so many battles.
//!
//! A battle cannot be stopped from outside, and asking between its turns would slow every one. So a lab that may
//! leave threads behind has its workers hand in their counts after each short shift, and gives up on the last.

use std::ops::{ControlFlow, Range};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crate::error::{LabError, Result};
use crate::lab::Lab;
use crate::runner::guard::Guard;
use crate::runner::watch::Watch;

/// Chunks grow until they take this long. That hides the cost of claiming one, even for tiny battles, and
/// still lets workers finish together, progress move and an interruption take hold.
const CHUNK_TIME: Duration = Duration::from_millis(1);
const CHUNKS_IN_PLACE: u64 = 256;
const WATCH_PERIOD: Duration = Duration::from_millis(50);
const SHIFT_TIME: Duration = Duration::from_millis(100);
/// How long the battles in hand may go on after a stop.
const PATIENCE: Duration = Duration::from_millis(200);

struct Job<W> {
    new_worker: Box<dyn Fn() -> W + Send + Sync>,
    work: Box<Work<W>>,
}

type Work<W> = dyn Fn(&mut W, Range<u64>) -> Result<()> + Send + Sync;

/// A shift is known by its first battle.
struct Queue<W> {
    unclaimed: Range<u64>,
    shift: u64,
    /// By thread, the shift and the first battle of the chunk that it is at.
    in_hand: Vec<Option<(u64, u64)>>,
    /// Each with its shift.
    handed_in: Vec<(u64, W)>,
    /// That of the earliest chunk which has failed, with the chunk's first battle.
    error: Option<(u64, LabError)>,
}

/// How far the battles were played.
struct Reached {
    /// The first that was not collected.
    collected: u64,
    /// The first that did not end.
    finished: u64,
}

impl Lab {
    /// Has `work` play each of the battles once, and gives the workers to `collect`. Says how many they played.
    ///
    /// An error ends the work. It is that of the earliest battle which has one, on any number of threads.
    pub(crate) fn in_parallel<W: Send + 'static>(
        &self,
        battles: Range<u64>,
        new_worker: impl Fn() -> W + Send + Sync + 'static,
        work: impl Fn(&mut W, u64) -> Result<()> + Send + Sync + 'static,
        mut collect: impl FnMut(W),
    ) -> Result<u64> {
        let (guard, watch) = (self.guard.clone(), self.watch.clone());
        let job = Arc::new(Job {
            new_worker: Box::new(new_worker),
            work: Box::new(move |worker, mut battles| {
                let done = battles.try_for_each(|battle| work(worker, battle));
                if guard.as_deref().is_some_and(Guard::has_refused) {
                    watch.stop();
                }
                done
            }),
        });
        let reached = self.supervise(&job, battles.clone(), &self.watch, &mut collect);
        let mut reached = self.check_guard().and(reached)?;
        // Their counts were left behind with a battle that goes on, but they are known to end.
        let lost = reached.collected..reached.finished;
        if !lost.is_empty() {
            let began = Instant::now();
            let briefly = Watch::by(move |_| match began.elapsed() < PATIENCE {
                true => ControlFlow::Continue(()),
                false => ControlFlow::Break(()),
            });
            reached = self.supervise(&job, lost, &briefly, &mut collect)?;
        }
        self.watch.ask();
        Ok(reached.collected - battles.start)
    }

    fn supervise<W: Send + 'static>(
        &self,
        job: &Arc<Job<W>>,
        battles: Range<u64>,
        watch: &Watch,
        collect: &mut impl FnMut(W),
    ) -> Result<Reached> {
        if cfg!(target_family = "wasm") {
            return job.run_in_place(battles, watch, collect);
        }
        let count = (battles.end - battles.start).clamp(1, self.thread_count()? as u64) as usize;
        let queue = Arc::new(Mutex::new(Queue {
            shift: battles.start,
            unclaimed: battles,
            in_hand: vec![None; count],
            handed_in: Vec::new(),
            error: None,
        }));
        // Nothing is sent: the channel only closes when the last worker is done.
        let ((running, all_done), mut threads) = (mpsc::channel::<()>(), Vec::new());
        for (slot, running) in std::iter::repeat_n(running, count).enumerate() {
            let (job, queue, own) = (Arc::clone(job), Arc::clone(&queue), watch.clone());
            let run = move || {
                job.run(&queue, slot, &own);
                drop(running);
            };
            match thread::Builder::new().spawn(run) {
                Ok(thread) => threads.push(thread),
                Err(error) => {
                    watch.stop();
                    join(threads);
                    return Err(LabError::ThreadStart(error));
                }
            }
        }
        let (mut shift_began, mut stopped_at) = (Instant::now(), None);
        while all_done.recv_timeout(WATCH_PERIOD) == Err(RecvTimeoutError::Timeout) {
            if let Err(panic) = catch_unwind(AssertUnwindSafe(|| watch.ask())) {
                watch.stop();
                join(threads);
                resume_unwind(panic);
            }
            if !self.leaves_threads {
                continue;
            }
            if watch.is_stopped() {
                if stopped_at.get_or_insert_with(Instant::now).elapsed() >= PATIENCE {
                    // Dropping a handle lets its thread run on.
                    threads.retain(JoinHandle::is_finished);
                    break;
                }
            } else if shift_began.elapsed() >= SHIFT_TIME {
                let (workers, _) = lock(&queue).take_whole_shifts();
                workers.into_iter().for_each(&mut *collect);
                lock(&queue).change_shift();
                shift_began = Instant::now();
            }
        }
        join(threads);
        if let Some((_, error)) = lock(&queue).error.take() {
            return Err(error);
        }
        let (workers, reached) = lock(&queue).take_whole_shifts();
        workers.into_iter().for_each(collect);
        Ok(reached)
    }
}

impl<W> Job<W> {
    /// For WebAssembly, which has neither threads nor a clock.
    fn run_in_place(
        &self,
        battles: Range<u64>,
        watch: &Watch,
        collect: &mut impl FnMut(W),
    ) -> Result<Reached> {
        let size = (battles.end - battles.start).div_ceil(CHUNKS_IN_PLACE);
        let (mut worker, mut next) = (None, battles.start);
        while next < battles.end && !watch.is_stopped() {
            let taken = size.min(battles.end - next);
            (self.work)(
                worker.get_or_insert_with(&self.new_worker),
                next..next + taken,
            )?;
            next += taken;
            watch.add(taken);
            watch.ask();
        }
        worker.into_iter().for_each(collect);
        Ok(Reached {
            collected: next,
            finished: next,
        })
    }

    fn run(&self, queue: &Mutex<Queue<W>>, slot: usize, watch: &Watch) {
        let (mut worker, mut size) = (None, 1);
        loop {
            let wanted = if watch.is_stopped() { 0 } else { size };
            let Some((shift, chunk)) = lock(queue).claim(slot, wanted, &mut worker) else {
                return;
            };
            let (_, worker) = worker.get_or_insert_with(|| (shift, (self.new_worker)()));
            let (first, taken, began) = (chunk.start, chunk.end - chunk.start, Instant::now());
            if let Err(error) = (self.work)(worker, chunk) {
                lock(queue).fail(first, error);
            }
            size = if began.elapsed() < CHUNK_TIME {
                size * 2
            } else {
                (size * 3 / 4).max(1)
            };
            watch.add(taken);
        }
    }
}

impl<W> Queue<W> {
    /// Gives the shift and the next chunk, if there is one. Takes the worker if its own shift is over.
    fn claim(
        &mut self,
        slot: usize,
        size: u64,
        worker: &mut Option<(u64, W)>,
    ) -> Option<(u64, Range<u64>)> {
        let first = self.unclaimed.start;
        let chunk = first..first.saturating_add(size).min(self.unclaimed.end);
        let is_over = |(shift, _): &mut (u64, W)| chunk.is_empty() || *shift != self.shift;
        let finished = worker.take_if(is_over);
        self.handed_in.extend(finished);
        self.unclaimed.start = chunk.end;
        self.in_hand[slot] = (!chunk.is_empty()).then_some((self.shift, first));
        self.in_hand[slot].map(|(shift, _)| (shift, chunk))
    }

    /// Gives out no more. The chunks before this one are all claimed, so any earlier error is still to come.
    fn fail(&mut self, first: u64, error: LabError) {
        self.unclaimed.end = self.unclaimed.start;
        if (self.error.as_ref()).is_none_or(|&(known, _)| first < known) {
            self.error = Some((first, error));
        }
    }

    /// Not while an earlier one is unfinished, since the later ones would pile up behind it.
    fn change_shift(&mut self) {
        if (self.in_hand.iter().flatten()).all(|&(shift, _)| shift == self.shift) {
            self.shift = self.unclaimed.start;
        }
    }

    fn take_whole_shifts(&mut self) -> (Vec<W>, Reached) {
        let earliest = self.in_hand.iter().flatten().min().copied();
        let (collected, finished) =
            earliest.unwrap_or((self.unclaimed.start, self.unclaimed.start));
        let whole = (self.handed_in).extract_if(.., |(shift, _)| *shift < collected);
        (
            whole.map(|(_, worker)| worker).collect(),
            Reached {
                collected,
                finished,
            },
        )
    }
}

fn lock<W>(queue: &Mutex<Queue<W>>) -> MutexGuard<'_, Queue<W>> {
    queue.lock().unwrap_or_else(PoisonError::into_inner)
}

fn join(threads: Vec<JoinHandle<()>>) {
    let results = Vec::from_iter(threads.into_iter().map(JoinHandle::join));
    if let Some(panic) = results.into_iter().find_map(std::result::Result::err) {
        resume_unwind(panic);
    }
}
