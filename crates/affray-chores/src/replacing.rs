//! Putting an export or a backup in the household's place, and saying first what that would change.

use std::collections::BTreeMap;
use std::path::Path;

use jiff::Timestamp;
use serde::Serialize;

use crate::backups::Occasion;
use crate::error::{Error, Result};
use crate::export::Export;
use crate::file;
use crate::house::House;
use crate::model::{Beast, Entry, Hero, Id, Prize, Quest, Temple};
use crate::store::Store;

/// A whole household, read from an export or a backup.
#[derive(Debug)]
pub struct Replacement {
    pub(crate) export: Export,
    occasion: Occasion,
}

/// The heroes' names by their ids, on either side of a replacement. The same id may be another child's after it.
#[derive(Debug)]
#[non_exhaustive]
pub struct HeroNames {
    /// With those that had been removed.
    pub before: BTreeMap<i64, String>,
    /// Those of the replacement.
    pub after: BTreeMap<i64, String>,
}

/// What a household holds, in short.
#[derive(Debug, Serialize)]
pub(crate) struct Summary {
    name: String,
    heroes: Vec<HeroSummary>,
    beasts: usize,
    quests: usize,
    temples: usize,
    prizes: usize,
    entries: usize,
    last_entry_at: Option<Timestamp>,
}

#[derive(Debug, Serialize)]
struct HeroSummary {
    name: String,
    level: i64,
    gp: i64,
}

impl Replacement {
    /// Reads an export of this or an earlier version.
    ///
    /// # Errors
    /// When it is no export, or is newer.
    pub fn from_export(text: &[u8]) -> Result<Self> {
        Ok(Self {
            export: Export::from_json(text)?,
            occasion: Occasion::Import,
        })
    }

    pub(crate) fn from_backup(path: &Path, now: Timestamp) -> Result<Self> {
        let export = file::open_copy(path).and_then(|copy| House::at(Store(&copy), now)?.export());
        let damaged = |error: Error| {
            let message = format!(
                "This backup cannot be read ({}). Try another.",
                error.cause()
            );
            Error::refused("damaged_backup", message)
        };
        Ok(Self {
            export: export.map_err(damaged)?,
            occasion: Occasion::Restore,
        })
    }
}

impl House<'_> {
    /// `self` is out of date afterwards.
    pub fn replace(&self, replacement: &Replacement) -> Result<HeroNames> {
        let mut before = self.removed_heroes()?;
        before.extend(self.hero_names()?);
        replacement.export.replace_all(self.store, self.now)?;
        self.backup.set(Some(replacement.occasion));
        Ok(HeroNames {
            before,
            after: self.hero_names()?,
        })
    }

    fn hero_names(&self) -> Result<BTreeMap<Id, String>> {
        let heroes = self.store.all::<Hero>()?.into_iter();
        Ok(heroes.map(|hero| (hero.id, hero.profile.name)).collect())
    }

    pub fn summary(&self) -> Result<Summary> {
        let heroes = self
            .store
            .all::<Hero>()?
            .into_iter()
            .map(|hero| HeroSummary {
                level: hero.level(&self.settings),
                gp: hero.gp,
                name: hero.profile.name,
            });
        let last: Option<Entry> = self.store.select_one("ORDER BY id DESC LIMIT 1", [])?;
        Ok(Summary {
            name: self.settings.name.clone(),
            heroes: heroes.collect(),
            beasts: self.store.count::<Beast>()?,
            quests: self.store.count::<Quest>()?,
            temples: self.store.count::<Temple>()?,
            prizes: self.store.count::<Prize>()?,
            entries: self.store.count::<Entry>()?,
            last_entry_at: last.map(|entry| entry.at),
        })
    }
}
