//! How far a piece of work has got, and whether whoever watches it wants it stopped.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

/// How far a piece of work has got, as a [watcher](crate::Lab::watch) is told.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The battles played so far. In a comparison, by each version.
    pub battles: u64,
    /// How many there will be, where that is known from the start.
    pub planned: Option<u64>,
}

/// Clones follow the same piece of work.
#[derive(Clone, Default)]
pub(crate) struct Watch {
    watcher: Option<Arc<dyn Fn(Progress) -> ControlFlow<()> + Send + Sync>>,
    work: Arc<Work>,
}

#[derive(Default)]
struct Work {
    planned: Option<u64>,
    played: AtomicU64,
    is_stopped: AtomicBool,
}

impl Watch {
    pub fn by(watcher: impl Fn(Progress) -> ControlFlow<()> + Send + Sync + 'static) -> Self {
        Self {
            watcher: Some(Arc::new(watcher)),
            work: Arc::default(),
        }
    }

    pub fn afresh(&self, planned: Option<u64>) -> Self {
        Self {
            watcher: self.watcher.clone(),
            work: Arc::new(Work {
                planned,
                ..Work::default()
            }),
        }
    }

    pub fn add(&self, battles: u64) {
        self.work.played.fetch_add(battles, Relaxed);
    }

    /// For the calling thread alone, since some hosts hear of Ctrl-C on no other.
    pub fn ask(&self) {
        let progress = Progress {
            battles: self.work.played.load(Relaxed),
            planned: self.work.planned,
        };
        if let Some(watcher) = &self.watcher
            && !self.is_stopped()
            && watcher(progress).is_break()
        {
            self.stop();
        }
    }

    pub fn stop(&self) {
        self.work.is_stopped.store(true, Relaxed);
    }

    pub fn is_stopped(&self) -> bool {
        self.work.is_stopped.load(Relaxed)
    }
}
