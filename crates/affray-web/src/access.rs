//! What is kept about the PIN and the devices. A later version must read what this one wrote.

use std::collections::BTreeMap;

use affray_chores::Household;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::problem::Problem;

/// Kept in the household's file, and left out of its exports.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Access {
    pub pin_hash: String,
    /// By device, with 0 for this computer, so that a child's guesses do not lock a parent out.
    pub wrong_tries: BTreeMap<i64, WrongTries>,
    /// By the digest of each one's cookie.
    pub devices: BTreeMap<String, Device>,
    pub last_device: i64,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct WrongTries {
    pub count: u32,
    pub last_at: Timestamp,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Device {
    pub id: i64,
    pub name: String,
    pub hero: Option<i64>,
    pub paired_at: Timestamp,
}

/// What a device is called, and whose it is.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Invitation {
    pub name: String,
    pub hero: Option<i64>,
}

impl Access {
    pub fn read(household: &mut Household) -> Result<Self, Problem> {
        Self::from_stored(&household.access()?.unwrap_or_default())
    }

    fn from_stored(stored: &Value) -> Result<Self, Problem> {
        Option::deserialize(stored)
            .map(Option::unwrap_or_default)
            .map_err(Problem::internal)
    }

    /// Keeps the change unless it fails.
    pub fn update<T>(
        household: &mut Household,
        change: impl FnOnce(&mut Self) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        household.update_access(|stored| {
            let mut access = Self::from_stored(stored)?;
            change(&mut access).inspect(|_| *stored = json!(access))
        })?
    }
}
