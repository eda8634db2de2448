//! The fights that are open, who is looking at each, and which gives way to a new one.

use std::collections::{HashMap, VecDeque};
use std::sync::{Arc, MutexGuard, PoisonError};

use axum::http::StatusCode;
use jiff::Timestamp;
use tokio::sync::Mutex;

use super::fight::{Edition, Fight, gone};
use super::process::Launcher;
use crate::problem::{Problem, blocking};
use crate::secrets::new_secret;

const MOST_FIGHTS: usize = 8;
const IDLE_SECONDS: i64 = 4 * 60 * 60;
/// Of the pages on one fight, so many of the latest are remembered.
const MOST_PAGES: usize = 32;

pub(crate) struct Fights {
    launcher: Option<Launcher>,
    open: std::sync::Mutex<HashMap<String, Place>>,
}

struct Place {
    fight: Arc<Mutex<Fight>>,
    used_at: Timestamp,
    /// Those that show it, by the number that each gave itself.
    pages: VecDeque<u64>,
    /// Whether the last of them has left.
    is_deserted: bool,
}

impl Place {
    /// Then its process would outlive its place.
    fn is_at_work(&self) -> bool {
        Arc::strong_count(&self.fight) > 1
    }
}

pub(crate) fn busy() -> Problem {
    let message = "The arena is busy. Try again in a moment.";
    Problem::new(StatusCode::TOO_MANY_REQUESTS, "busy", message)
}

impl Fights {
    pub fn new(launcher: Option<Launcher>) -> Self {
        Self {
            launcher,
            open: Default::default(),
        }
    }

    fn all(&self) -> MutexGuard<'_, HashMap<String, Place>> {
        self.open.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn sweep(&self, now: Timestamp) {
        (self.all()).retain(|_, place| now.as_second() - place.used_at.as_second() < IDLE_SECONDS);
    }

    /// Gives the new fight's id. When the arena is full, it takes the place of one that its pages have left, or
    /// else of the one that was used longest ago.
    pub async fn open(&self, now: Timestamp, edition: Edition) -> Result<String, Problem> {
        let launcher = (self.launcher.as_ref()).ok_or_else(|| Problem::not_found("call"))?;
        let id = new_secret()?;
        {
            let mut all = self.all();
            if all.len() >= MOST_FIGHTS {
                let idle = all.iter().filter(|(_, place)| !place.is_at_work());
                let spare = idle.min_by_key(|(_, place)| (!place.is_deserted, place.used_at));
                let spare = spare.ok_or_else(busy)?.0.clone();
                all.remove(&spare);
            }
            let place = Place {
                fight: Arc::new(Mutex::new(Fight::start(launcher, edition)?)),
                used_at: now,
                pages: VecDeque::new(),
                is_deserted: false,
            };
            all.insert(id.clone(), place);
        }
        // Nobody else knows the id before this is answered.
        let loaded = self.with(now, &id, Fight::load).await;
        loaded.inspect_err(|_| self.close(&id)).map(|()| id)
    }

    /// Does `work` when the fight's earlier requests are done.
    pub async fn with<T: Send + 'static>(
        &self,
        now: Timestamp,
        id: &str,
        work: impl FnOnce(&mut Fight) -> Result<T, Problem> + Send + 'static,
    ) -> Result<T, Problem> {
        self.sweep(now);
        let fight = self.all().get_mut(id).map(|place| {
            place.used_at = now;
            Arc::clone(&place.fight)
        });
        let mut fight = fight.ok_or_else(gone)?.lock_owned().await;
        let (done, has_ended) = blocking(move || Ok((work(&mut fight), fight.has_ended()))).await?;
        if has_ended {
            self.close(id);
        }
        done
    }

    /// Notes whether a page shows the fight.
    pub fn note_page(&self, id: &str, page: u64, is_shown: bool) {
        if let Some(place) = self.all().get_mut(id) {
            place.pages.retain(|&known| known != page);
            if is_shown {
                place.pages.truncate(MOST_PAGES - 1);
                place.pages.push_front(page);
            }
            place.is_deserted = place.pages.is_empty();
        }
    }

    /// One that is at work keeps its place, so that the number of processes stays bounded.
    pub fn close(&self, id: &str) {
        (self.all()).retain(|own, place| own != id || place.is_at_work());
    }
}
