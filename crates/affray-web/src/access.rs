//! What is kept about the PIN and the devices. A later version must read what this one wrote.

use std::collections::BTreeMap;

use affray_chores::{HeroNames, Household};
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
    /// The id of the invitation that last paired it.
    pub invitation: Option<String>,
    /// The name of the hero that an import or a restore took from it.
    pub lost_hero: Option<String>,
}

/// What a device is tied to once it has lost its hero. No hero has this id.
const NOBODY: i64 = 0;

impl Device {
    /// Follows its hero by name, since the same id may now be another child's. Says whether it has lost one by this.
    fn retie(&mut self, HeroNames { before, after, .. }: &HeroNames) -> bool {
        let Some(id) = self.hero else {
            return false;
        };
        let name = before.get(&id).cloned().or(self.lost_hero.take());
        let namesakes = |heroes: &BTreeMap<i64, String>| {
            let named = heroes.iter().filter(|(_, own)| Some(*own) == name.as_ref());
            Vec::from_iter(named.map(|(&id, _)| id))
        };
        let heir = match (&namesakes(before)[..], &namesakes(after)[..]) {
            (_, heirs) if heirs.contains(&id) => Some(id),
            (earlier, &[only]) if earlier.iter().all(|&own| own == id) => Some(only),
            _ => None,
        };
        self.hero = heir.or(Some(NOBODY));
        self.lost_hero = name.filter(|_| heir.is_none());
        heir.is_none() && id != NOBODY
    }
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

    /// Ties each device in a stored record to its hero's new id. Gives the names of those that lose their hero.
    pub fn retie(stored: &mut Value, names: &HeroNames) -> Result<Vec<String>, Problem> {
        let mut access = Self::from_stored(stored)?;
        let devices = access.devices.values_mut();
        let mut bereft = Vec::from_iter(
            devices.filter_map(|device| device.retie(names).then(|| device.name.clone())),
        );
        bereft.sort();
        *stored = json!(access);
        Ok(bereft)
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
