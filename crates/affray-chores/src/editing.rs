//! The Game Master's changes to what the household keeps.

use crate::action::{Adjustment, Removable};
use crate::check::{Checked, within};
use crate::error::{Error, Result};
use crate::house::House;
use crate::limits;
use crate::model::{
    Beast, EntryKind, Hero, Id, Prize, Profile, Quest, Reward, Settings, Status, Temple,
};
use crate::store::{self, Record};

impl House<'_> {
    pub fn save_settings(&self, mut settings: Settings) -> Result {
        settings
            .check(self.store)
            .map_err(|error| error.within("settings"))?;
        self.store.set_value(store::SETTINGS, &settings)
    }

    pub fn save<R: Record + Checked>(&self, mut record: R) -> Result<Id> {
        record
            .check(self.store)
            .map_err(|error| error.within(R::NOUN))?;
        match *record.id() {
            0 if self.store.count::<R>()? >= R::MOST => {
                return Err(Error::refused(
                    "too_many",
                    format!("A household can have {} {}.", R::MOST, R::TABLE),
                ));
            }
            0 => {}
            id => drop(self.store.get::<R>(id)?),
        }
        self.store.put(&mut record)
    }

    /// Its balances are not part of this, so a form that was opened before a win cannot take the win back.
    pub fn save_hero(&self, id: Id, mut profile: Profile) -> Result<Id> {
        profile
            .check(self.store)
            .map_err(|error| error.within("profile"))?;
        self.save(Hero {
            profile,
            ..if id == 0 {
                Hero::default()
            } else {
                self.hero(id)?
            }
        })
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
                .and_then(|()| self.store.remove::<Beast>(id)),
            Removable::Quest => self.store.remove::<Quest>(id),
            Removable::Temple => self.store.remove::<Temple>(id),
            Removable::Prize => self.store.remove::<Prize>(id),
        }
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
        self.store.remove::<Hero>(id)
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
