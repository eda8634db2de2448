//! The Game Master's changes to what the household keeps.

use std::collections::BTreeMap;

use crate::action::{Adjustment, Removable};
use crate::backups::Occasion;
use crate::check::{Checked, within};
use crate::error::{Error, Result};
use crate::house::House;
use crate::limits;
use crate::merging::merge;
use crate::model::{
    Beast, EntryKind, Hero, Id, Prize, Profile, Quest, Reward, Settings, Status, Temple,
};
use crate::store::{self, Record};

/// What a quest's own beast is called until it is given a name.
fn beast_name(quest: &str) -> String {
    const SUFFIX: &str = " Beast";
    String::from_iter(quest.trim().chars().take(limits::NAME - SUFFIX.len())) + SUFFIX
}

impl House<'_> {
    pub fn save_settings(&self, settings: Settings, was: Option<Settings>) -> Result {
        let checked = merge(settings, was, &self.settings)
            .and_then(|mut settings| settings.check(self.store).map(|()| settings));
        let settings = checked.map_err(|error| error.within("settings"))?;
        self.store.set_value(store::SETTINGS, &settings)
    }

    pub fn save<R: Record + Checked>(&self, record: R, was: Option<R>) -> Result<Id> {
        self.put_checked(self.merged(record, was)?)
    }

    pub fn merged<R: Record>(&self, mut record: R, was: Option<R>) -> Result<R> {
        match *record.id() {
            0 => Ok(record),
            id => merge(record, was, &self.store.get(id)?).map_err(|error| error.within(R::NOUN)),
        }
    }

    pub fn put_checked<R: Record + Checked>(&self, mut record: R) -> Result<Id> {
        record
            .check(self.store)
            .map_err(|error| error.within(R::NOUN))?;
        if *record.id() == 0 && self.store.count::<R>()? >= R::MOST {
            return Err(Error::refused(
                "too_many",
                format!("A household can have {} {}.", R::MOST, R::TABLE),
            ));
        }
        self.store.put(&mut record)
    }

    /// `own` is a beast that was typed in the quest's form, and what it was. Both are saved, or neither.
    pub fn save_quest(
        &self,
        quest: Quest,
        was: Option<Quest>,
        own: Option<(Beast, Option<Beast>)>,
    ) -> Result<Id> {
        let mut quest = self.merged(quest, was)?;
        if let Some((mut beast, was)) = own {
            if beast.name.trim().is_empty() {
                beast.name = beast_name(&quest.name);
            }
            let is_new = beast.id == 0;
            let id = self.save(beast, was)?;
            quest.beasts.extend(is_new.then_some(id));
        }
        let earlier = self.store.find::<Quest>(quest.id)?;
        let id = self.put_checked(quest.clone())?;
        if let Some(earlier) = earlier {
            for beast in quest.beasts {
                let mut beast: Beast = self.store.get(beast)?;
                if beast.name == beast_name(&earlier.name) {
                    beast.name = beast_name(&quest.name);
                    self.store.put(&mut beast)?;
                }
            }
        }
        Ok(id)
    }

    /// Its balances are not part of this, so a form that was opened before a win cannot take the win back.
    pub fn save_hero(&self, id: Id, profile: Profile, was: Option<Profile>) -> Result<Id> {
        let hero = if id == 0 {
            Hero::default()
        } else {
            self.hero(id)?
        };
        let checked = merge(profile, was.filter(|_| id != 0), &hero.profile)
            .and_then(|mut profile| profile.check(self.store).map(|()| profile));
        let profile = checked.map_err(|error| error.within("profile"))?;
        self.put_checked(Hero { profile, ..hero })
    }

    pub fn adjust_hero(&self, id: Id, by: Adjustment) -> Result {
        let Adjustment {
            xp,
            gp,
            ap,
            hp,
            mp,
            owed_misses,
        } = by;
        for (field, value) in [
            ("xp", xp),
            ("gp", gp),
            ("ap", ap),
            ("hp", hp),
            ("mp", mp),
            ("owed_misses", owed_misses),
        ] {
            within(field, value, -limits::AMOUNT..=limits::AMOUNT)
                .map_err(|error| error.within("by"))?;
        }
        let mut hero = self.hero(id)?;
        if hp != 0 && self.open_fight(id, false)?.is_some() {
            return Err(Error::refused(
                "in_fight",
                format!(
                    "{} is in a fight. Call it off before changing HP.",
                    hero.profile.name
                ),
            ));
        }
        let (max_hp, max_mp) = (hero.max_hp(&self.settings), hero.max_mp(&self.settings));
        hero.wounds = max_hp - (hero.hp(&self.settings) + hp).clamp(1, max_hp);
        hero.mp_spent = max_mp - (hero.mp(&self.settings) + mp).clamp(0, max_mp);
        hero.owed_misses = (hero.owed_misses + owed_misses).clamp(0, limits::AMOUNT);
        // Only what there was to take is entered, or undoing it would pay the rest.
        let reward = Reward {
            xp: xp.max(-hero.xp),
            gp,
            ap,
        };
        if reward != Reward::default() {
            hero.gain(reward);
            self.store.put(&mut self.entry(
                id,
                EntryKind::Adjustment,
                "From the Game Master",
                reward,
                Status::Settled,
            ))?;
        }
        self.store.put(&mut hero).map(drop)
    }

    /// Fights that are under way keep what they began with, and the ledger keeps its titles.
    pub fn remove(&self, kind: Removable, id: Id) -> Result {
        match kind {
            Removable::Hero => self.remove_hero(id),
            Removable::Beast => self
                .check_unused(id)
                .and_then(|()| self.discard::<Beast>(id, Occasion::Removal)),
            Removable::Quest => self.discard::<Quest>(id, Occasion::Removal),
            Removable::Temple => self.discard::<Temple>(id, Occasion::Removal),
            Removable::Prize => self.discard::<Prize>(id, Occasion::Removal),
        }
    }

    fn discard<R: Record>(&self, id: Id, occasion: Occasion) -> Result {
        self.backup
            .set(self.store.has::<R>(id)?.then_some(occasion));
        self.store.remove::<R>(id)
    }

    pub fn removed_heroes(&self) -> Result<BTreeMap<Id, String>> {
        Ok(self.store.value(store::REMOVED_HEROES)?.unwrap_or_default())
    }

    fn remove_hero(&self, id: Id) -> Result {
        for mut quest in self
            .store
            .all::<Quest>()?
            .into_iter()
            .filter(|quest| quest.heroes.contains(&id))
        {
            quest.heroes.retain(|&hero| hero != id);
            // With nobody listed it would become everyone's.
            if quest.heroes.is_empty() {
                return Err(in_use(format!(
                    "The quest “{}” is for this hero alone.",
                    quest.name
                )));
            }
            self.store.put(&mut quest)?;
        }
        let mut removed = self.removed_heroes()?;
        removed.extend(
            self.store
                .find::<Hero>(id)?
                .map(|hero| (id, hero.profile.name)),
        );
        self.store.set_value(store::REMOVED_HEROES, &removed)?;
        self.discard::<Hero>(id, Occasion::HeroRemoval)
    }

    fn check_unused(&self, beast: Id) -> Result {
        if let Some(quest) = self
            .store
            .all::<Quest>()?
            .iter()
            .find(|quest| quest.beasts.contains(&beast))
        {
            return Err(in_use(format!(
                "The quest “{}” has this beast.",
                quest.name
            )));
        }
        for temple in self.store.all::<Temple>()? {
            if let Some(room) = temple
                .rooms
                .iter()
                .find(|room| room.beasts.contains(&beast))
            {
                return Err(in_use(format!(
                    "The room “{}” in “{}” has this beast.",
                    room.name, temple.name
                )));
            }
        }
        Ok(())
    }
}

fn in_use(user: String) -> Error {
    Error::refused("in_use", user + " Change or remove that first.")
}
