//! Deals battles out to threads.
//!
//! Each worker has its own memory. All that they write in common is two counters, once a chunk. Chunks are
//! claimed in order and always finished, so a run that is stopped has played its first so many battles.

use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use crate::error::{LabError, Result};
use crate::lab::Lab;

/// Chunks grow until they take this long. That hides the cost of claiming one, even for tiny battles, and
/// still lets workers finish together, progress move and an interruption take hold.
const CHUNK_TIME: Duration = Duration::from_millis(1);
const WATCH_PERIOD: Duration = Duration::from_millis(50);

impl Lab {
    /// Has `work` play each of the battles once. Gives the workers, and how many were played.
    pub(crate) fn deal<W: Send>(
        &self,
        battles: Range<u64>,
        hire: impl Fn() -> W + Sync,
        work: impl Fn(&mut W, Range<u64>) + Sync,
    ) -> Result<(Vec<W>, u64)> {
        let count = battles.end - battles.start;
        let (claimed, watch) = (AtomicU64::new(0), &self.watch);
        let labour = || {
            let (mut worker, mut chunk) = (hire(), 1);
            while !watch.is_stopped() {
                let first = claimed.fetch_add(chunk, Relaxed);
                if first >= count {
                    break;
                }
                let (taken, began) = (chunk.min(count - first), Instant::now());
                work(
                    &mut worker,
                    battles.start + first..battles.start + first + taken,
                );
                chunk = if began.elapsed() < CHUNK_TIME {
                    chunk * 2
                } else {
                    (chunk * 3 / 4).max(1)
                };
                watch.add(taken);
            }
            worker
        };
        let threads = count.clamp(1, self.thread_count()? as u64);
        let workers: Result<_> = thread::scope(|scope| {
            // Nothing is sent: the channel only closes when the last worker is done.
            let (at_work, all_done) = mpsc::channel::<()>();
            let spawned = std::iter::repeat_n(at_work, threads as usize).map(|at_work| {
                thread::Builder::new().spawn_scoped(scope, move || (labour(), at_work).0)
            });
            let spawned = spawned
                .collect::<std::io::Result<Vec<_>>>()
                .map_err(|error| {
                    watch.stop();
                    LabError::ThreadStart(error)
                })?;
            while all_done.recv_timeout(WATCH_PERIOD) == Err(RecvTimeoutError::Timeout) {
                // The scope waits for its threads before it lets a panic out.
                if let Err(panic) = catch_unwind(AssertUnwindSafe(|| watch.ask())) {
                    watch.stop();
                    resume_unwind(panic);
                }
            }
            Ok(Vec::from_iter(spawned.into_iter().map(|thread| {
                thread.join().unwrap_or_else(|panic| resume_unwind(panic))
            })))
        });
        let workers = workers?;
        watch.ask();
        Ok((workers, claimed.into_inner().min(count)))
    }
}
