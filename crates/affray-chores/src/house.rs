//! The household at one moment, inside one transaction. Its methods are spread over the modules by subject.

use jiff::civil::Date;
use jiff::{Timestamp, ToSpan};

use crate::error::{Error, Result};
use crate::model::Settings;
use crate::store::{self, Store};
use crate::{calendar, limits};

pub(crate) struct House<'a> {
    pub store: Store<'a>,
    pub now: Timestamp,
    pub today: Date,
    pub settings: Settings,
}

impl<'a> House<'a> {
    pub fn at(store: Store<'a>, now: Timestamp) -> Result<Self> {
        let settings = store.value(store::SETTINGS)?;
        let settings = settings.ok_or_else(|| {
            Error::refused("not_set_up", "The household has not been set up yet.")
        })?;
        let latest = store.value(store::TODAY)?;
        let today = calendar::today(now, &settings, latest)?;
        if latest != Some(today) {
            store.set_value(store::TODAY, &today)?;
            let oldest = [today.saturating_sub(limits::KEPT_DAYS.days()).to_string()];
            store.execute("DELETE FROM requests WHERE day < ?", oldest.clone())?;
            store.execute("DELETE FROM fights WHERE NOT is_open AND day < ?", oldest)?;
        }
        Ok(Self {
            store,
            now,
            today,
            settings,
        })
    }

    /// Whether every clock was paused at once.
    pub fn is_paused(&self) -> Result<bool> {
        Ok(self.store.value(store::IS_PAUSED)?.unwrap_or_default())
    }
}
