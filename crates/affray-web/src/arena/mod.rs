//! The arena: the packs on offer, and fights that speak the session protocol. It has no rules of its own.

mod fight;
mod fights;
mod host;
mod process;
mod shelf;
mod workbench;

use std::path::PathBuf;
use std::sync::Arc;

use tokio::sync::{Mutex, Semaphore, SemaphorePermit};

use crate::problem::{Problem, blocking};
use fights::Fights;

pub(crate) use fight::{Edition, Fight};
pub(crate) use fights::busy;
pub(crate) use host::LINE_BYTES;
pub use host::host_fight;
pub(crate) use process::Launcher;
pub(crate) use shelf::Shelf;
pub(crate) use workbench::Start;

/// Requests that may be under way at once, each of which may hold [`LINE_BYTES`].
const MOST_REQUESTS: usize = 12;

pub(crate) struct Arena {
    shelf: Arc<Mutex<Shelf>>,
    pub fights: Fights,
    requests: Semaphore,
}

impl Arena {
    pub fn new(packs: Vec<PathBuf>, launcher: Option<Launcher>) -> Self {
        Self {
            shelf: Arc::new(Mutex::new(Shelf::new(packs))),
            fights: Fights::new(launcher),
            requests: Semaphore::new(MOST_REQUESTS),
        }
    }

    /// A place among the requests that are under way, until it is dropped.
    pub fn admit(&self) -> Result<SemaphorePermit<'_>, Problem> {
        self.requests.try_acquire().map_err(|_| busy())
    }

    pub async fn with_shelf<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Shelf) -> Result<T, Problem> + Send + 'static,
    ) -> Result<T, Problem> {
        let mut shelf = Arc::clone(&self.shelf).lock_owned().await;
        blocking(move || work(&mut shelf)).await
    }
}
