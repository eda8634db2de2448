//! Random secrets, the digests that are kept in their place, and secrets that lapse.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use jiff::Timestamp;
use sha2::{Digest, Sha256};

use crate::problem::Problem;

pub(crate) fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

pub(crate) fn new_secret() -> Result<String, Problem> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).map_err(Problem::internal)?;
    Ok(hex(&bytes))
}

pub(crate) fn digest(secret: &str) -> String {
    hex(&Sha256::digest(secret))
}

/// They are forgotten when the server stops.
pub(crate) struct Tickets<T> {
    pub seconds: i64,
    issued: Mutex<HashMap<String, (Timestamp, T)>>,
}

impl<T: Clone> Tickets<T> {
    pub fn lasting_minutes(minutes: i64) -> Self {
        Self {
            seconds: minutes * 60,
            issued: Mutex::default(),
        }
    }

    /// One from the future lapses too, so that a clock which is put back leaves none open for hours.
    fn live(&self, now: Timestamp) -> MutexGuard<'_, HashMap<String, (Timestamp, T)>> {
        let mut issued = self.issued.lock().unwrap_or_else(PoisonError::into_inner);
        issued.retain(|_, (at, _)| (now.as_second() - at.as_second()).abs() < self.seconds);
        issued
    }

    pub fn issue(&self, now: Timestamp, value: T) -> Result<String, Problem> {
        let secret = new_secret()?;
        self.live(now).insert(digest(&secret), (now, value));
        Ok(secret)
    }

    /// One that has been taken meanwhile stays gone.
    pub fn renew(&self, now: Timestamp, secret: &str) {
        if let Some((at, _)) = self.live(now).get_mut(&digest(secret)) {
            *at = now;
        }
    }

    pub fn get(&self, now: Timestamp, secret: &str) -> Option<T> {
        self.live(now)
            .get(&digest(secret))
            .map(|(_, value)| value.clone())
    }

    pub fn retain(&self, now: Timestamp, mut keep: impl FnMut(&T) -> bool) {
        self.live(now).retain(|_, (_, value)| keep(value));
    }

    pub fn take(&self, now: Timestamp, secret: &str) -> Option<T> {
        self.live(now)
            .remove(&digest(secret))
            .map(|(_, value)| value)
    }
}
