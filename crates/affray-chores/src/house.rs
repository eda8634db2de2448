//! The household at one moment, inside one transaction. Its methods are spread over the modules by subject.

use std::cell::Cell;

use jiff::civil::Date;
use jiff::{Timestamp, ToSpan};

use crate::backups::Occasion;
use crate::error::{Error, Result};
use crate::model::Settings;
use crate::store::{self, Store};
use crate::{calendar, limits};

pub(crate) struct House<'a> {
    pub store: Store<'a>,
    pub now: Timestamp,
    pub today: Date,
    pub settings: Settings,
    /// Whether this is the first look at its day.
    pub is_new_day: bool,
    /// Set by whatever takes something away, so that a backup is made before it is committed.
    pub backup: Cell<Option<Occasion>>,
}

impl<'a> House<'a> {
    pub fn at(store: Store<'a>, now: Timestamp) -> Result<Self> {
        let settings = store.value(store::SETTINGS)?;
        let settings = settings.ok_or_else(|| {
            Error::refused("not_set_up", "The household has not been set up yet.")
        })?;
        let latest = store.value(store::TODAY)?;
        let today = calendar::today(now, &settings, latest)?;
        let house = Self {
            store,
            now,
            today,
            settings,
            is_new_day: latest != Some(today),
            backup: Cell::new(None),
        };
        house.carry_over_idle_fights()?;
        if house.is_new_day {
            store.set_value(store::TODAY, &today)?;
            let oldest = today.saturating_sub(limits::KEPT_DAYS.days());
            store.execute("DELETE FROM requests WHERE day < ?", [oldest.to_string()])?;
            house.forget_fights_before(oldest)?;
        }
        Ok(house)
    }

    /// Whether every clock was paused at once.
    pub fn is_paused(&self) -> Result<bool> {
        Ok(self.store.value(store::IS_PAUSED)?.unwrap_or_default())
    }
}
