//! Deals battles out to threads.
//!
//! Each worker has its own memory. All that they write in common is one counter, once a chunk. Chunks are
//! claimed in order and always finished, so a run that is stopped has played its first so many battles.

use std::ops::Range;
use std::panic::resume_unwind;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use crate::error::{LabError, Result};
use crate::lab::Lab;

/// Chunks grow until they take this long. That hides the cost of claiming one, even for tiny battles, and
/// still lets workers finish together, progress move and an interruption take hold.
const CHUNK_TIME: Duration = Duration::from_millis(1);
/// How often the calling thread asks the watcher too. Some hosts hear of Ctrl-C on that thread alone.
const CALLER_PERIOD: Duration = Duration::from_millis(50);

impl Lab {
    /// Has `work` play each of the battles once. Gives the workers, and how many were played.
    pub(crate) fn deal<W: Send>(
        &self,
        battles: Range<u64>,
        hire: impl Fn() -> W + Sync,
        work: impl Fn(&mut W, Range<u64>) + Sync,
    ) -> Result<(Vec<W>, u64)> {
        let count = battles.end - battles.start;
        let (claimed, is_stopped) = (AtomicU64::new(0), AtomicBool::new(false));
        let labour = || {
            let (mut worker, mut chunk) = (hire(), 1);
            while !is_stopped.load(Relaxed) {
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
                if self.report(taken).is_break() {
                    is_stopped.store(true, Relaxed);
                }
            }
            worker
        };
        let threads = count.clamp(1, self.thread_count()? as u64);
        let workers = thread::scope(|scope| {
            // Nothing is sent: the channel only closes when the last worker is done.
            let (at_work, all_done) = mpsc::channel::<()>();
            let spawned = std::iter::repeat_n(at_work, threads as usize).map(|at_work| {
                thread::Builder::new().spawn_scoped(scope, move || (labour(), at_work).0)
            });
            let spawned = spawned
                .collect::<std::io::Result<Vec<_>>>()
                .map_err(|error| {
                    is_stopped.store(true, Relaxed);
                    LabError::ThreadStart(error)
                })?;
            while all_done.recv_timeout(CALLER_PERIOD) == Err(RecvTimeoutError::Timeout) {
                is_stopped.fetch_or(self.is_stopped(), Relaxed);
            }
            Ok(Vec::from_iter(spawned.into_iter().map(|thread| {
                thread.join().unwrap_or_else(|panic| resume_unwind(panic))
            })))
        });
        workers.map(|workers| (workers, claimed.into_inner().min(count)))
    }
}
