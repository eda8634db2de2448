//! A whole household as one JSON file: writing it, and putting one in its place.

use std::collections::BTreeSet;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::check::{Checked, at_most, within};
use crate::error::{self, Error, Result};
use crate::fight::Fight;
use crate::house::House;
use crate::model::{Beast, Entry, Hero, Id, Prize, Quest, Settings, Temple};
use crate::store::{self, Record, Store};
use crate::{ledger, limits, migration, rooms};

const KIND: &str = "household";
const FORMAT: u64 = 2;

/// Everything that a household keeps, as JSON.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Export {
    affray: String,
    format: u64,
    pub settings: Settings,
    is_paused: bool,
    heroes: Vec<Hero>,
    beasts: Vec<Beast>,
    quests: Vec<Quest>,
    temples: Vec<Temple>,
    prizes: Vec<Prize>,
    entries: Vec<Entry>,
    fights: Vec<Fight>,
}

impl Export {
    /// Reads what an export of this or an earlier version wrote.
    pub fn from_json(text: &[u8]) -> Result<Self> {
        let bytes = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
        let value: Value = serde_json::from_slice(bytes).map_err(|cause| {
            Error::refused(
                "not_an_export",
                format!("This file is damaged, or is not an export: {cause}."),
            )
        })?;
        match (value["affray"] == KIND, value["format"].as_u64()) {
            (true, Some(1..=FORMAT)) => error::decode(value, 0),
            (true, Some(newer)) if newer > FORMAT => Err(Error::refused(
                "newer_export",
                "A newer version of Affray wrote this file. Upgrade Affray first.",
            )),
            (true, _) => Err(Error::invalid(
                "format",
                format!(
                    "expected a whole number from 1 to {FORMAT}, found {}",
                    value["format"]
                ),
            )),
            (false, _) => Err(Error::refused(
                "not_an_export",
                "This file is not an export of a household.",
            )),
        }
    }

    pub fn replace_all(&self, store: Store, now: Timestamp) -> Result {
        let mut settings = self.settings.clone();
        settings
            .check(store)
            .map_err(|error| error.within("settings"))?;
        store.set_value(store::SETTINGS, &settings)?;
        store.set_value(store::IS_PAUSED, &self.is_paused)?;
        store.execute("DELETE FROM requests", [])?;
        store.execute(
            "DELETE FROM household WHERE key = ?",
            [store::REMOVED_HEROES],
        )?;
        replace(&self.heroes, store)?;
        replace(&self.beasts, store)?;
        replace(&self.quests, store)?;
        replace(&self.temples, store)?;
        replace(&self.prizes, store)?;
        replace(&self.entries, store)?;
        let mut open = BTreeSet::new();
        if let Some(index) = self.fights.iter().position(|fight| {
            fight.ending.is_none() && !open.insert((fight.hero, fight.plan.is_test))
        }) {
            return Err(Error::invalid(
                format!("fights.{index}"),
                "its hero has another open fight",
            ));
        }
        replace(&self.fights, store)?;
        if self.format == 1 {
            migration::to_format_2(store)?;
        }
        // Or a new quest could take the number of one that was removed, and count as done already.
        store.reserve_ids::<Quest>(self.highest_named("quest"))?;
        store.reserve_ids::<Temple>(self.highest_named("room"))?;
        store.reserve_ids::<Prize>(self.highest_named("prize"))?;
        let temples: Vec<Temple> = store.all()?;
        let of_rooms = Vec::from_iter(
            temples
                .iter()
                .flat_map(|temple| temple.rooms.iter().map(|room| room.source(temple.id))),
        );
        rooms::reserve_ids(store, self.sources().chain(&of_rooms))?;
        for mut temple in temples {
            rooms::give_ids(store, &mut temple.rooms)?;
            store.put(&mut temple)?;
        }
        House::at(store, now).map(drop)
    }

    fn sources(&self) -> impl Iterator<Item = &String> {
        let of_fights = self.fights.iter().map(|fight| &fight.plan.source);
        self.entries
            .iter()
            .map(|entry| &entry.source)
            .chain(of_fights)
    }

    fn highest_named(&self, kind: &str) -> Id {
        let ids = self
            .sources()
            .filter_map(|source| ledger::id_in(source, kind));
        ids.filter(|&id| id < limits::BALANCE).max().unwrap_or(0)
    }
}

fn replace<R: Record + Checked + Clone>(records: &[R], store: Store) -> Result {
    at_most(R::TABLE, records.len(), R::MOST)?;
    store.clear::<R>()?;
    let mut ids = BTreeSet::new();
    for (index, mut record) in records.iter().cloned().enumerate() {
        let id = *record.id();
        let unique = if ids.insert(id) {
            Ok(())
        } else {
            Err(Error::invalid(
                "id",
                format!("another {} has the number {id}", R::NOUN),
            ))
        };
        let checked = within("id", id, 1..=limits::BALANCE)
            .and(unique)
            .and_then(|()| record.check(store));
        checked.map_err(|error| error.within(format!("{}.{index}", R::TABLE)))?;
        store.put(&mut record)?;
    }
    Ok(())
}

impl House<'_> {
    pub fn export(&self) -> Result<Export> {
        Ok(Export {
            affray: KIND.into(),
            format: FORMAT,
            settings: self.settings.clone(),
            is_paused: self.is_paused()?,
            heroes: self.store.all()?,
            beasts: self.store.all()?,
            quests: self.store.all()?,
            temples: self.store.all()?,
            prizes: self.store.all()?,
            entries: self.store.all()?,
            fights: self.store.all()?,
        })
    }
}
