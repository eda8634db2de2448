//! Founding a household, empty or from the sample.

use jiff::Timestamp;

use crate::check::Checked;
use crate::error::{Error, Result};
use crate::export::Export;
use crate::store::Store;

/// What a new household is asked.
#[derive(Clone, Debug)]
pub struct SetUp {
    name: String,
    time_zone: String,
    is_sample: bool,
}

impl SetUp {
    /// `time_zone` is an IANA name. A sample household comes with heroes, beasts, quests, a temple and prizes.
    pub fn new(name: impl Into<String>, time_zone: impl Into<String>, is_sample: bool) -> Self {
        Self {
            name: name.into(),
            time_zone: time_zone.into(),
            is_sample,
        }
    }

    pub(crate) fn found(&self, store: Store, now: Timestamp) -> Result {
        if store.is_set_up()? {
            return Err(Error::refused(
                "already_set_up",
                "This household has been set up already.",
            ));
        }
        let mut export = if self.is_sample {
            Export::from_json(include_bytes!("sample.json"))?
        } else {
            Export::default()
        };
        (export.settings.name, export.settings.time_zone) =
            (self.name.clone(), self.time_zone.clone());
        // By itself first, so that a fault is named as the form has it.
        export.settings.check(store)?;
        export.replace_all(store, now)
    }
}
