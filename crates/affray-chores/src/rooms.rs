//! Temples and their rooms. A room keeps its id for life, and no later room gets it.

use std::collections::BTreeSet;

use crate::backups::Occasion;
use crate::check::Checked;
use crate::error::{Error, Result};
use crate::house::House;
use crate::limits;
use crate::merging::merge;
use crate::model::{Id, Room, Target, Temple};
use crate::store::{self, Store};

/// No new room will get the id in any of these sources.
pub(crate) fn reserve_ids<'a>(store: Store, sources: impl Iterator<Item = &'a String>) -> Result {
    let numbers = sources.filter_map(|source| {
        source
            .strip_prefix("room:")?
            .split_once('/')?
            .1
            .parse()
            .ok()
    });
    let highest: Option<Id> = numbers.filter(|&id| id < limits::BALANCE).max();
    let last = highest.max(store.value(store::LAST_ROOM)?);
    store.set_value(store::LAST_ROOM, &last.unwrap_or(0))
}

/// Gives a new id to each room that has none, or has that of a room before it.
pub(crate) fn give_ids(store: Store, rooms: &mut [Room]) -> Result {
    let mut taken = BTreeSet::from([String::new()]);
    for room in rooms {
        if !taken.insert(room.id.clone()) {
            let id = store.value::<Id>(store::LAST_ROOM)?.unwrap_or(0) + 1;
            store.set_value(store::LAST_ROOM, &id)?;
            room.id = id.to_string();
        }
    }
    Ok(())
}

/// Leaves each of the `earlier` rooms' ids with the one room that it still is, and takes every other id away.
/// A program may send no ids: a room is then the one that stood on its square with its name or its beasts.
fn recognise(rooms: &mut [Room], earlier: &[Room]) {
    let sent = Vec::from_iter(rooms.iter_mut().map(|room| std::mem::take(&mut room.id)));
    for old in earlier {
        let is_there = |index: &usize| rooms[*index].place() == old.place();
        let mut named = (0..rooms.len()).filter(|&index| sent[index] == old.id);
        let alike = (0..rooms.len()).filter(is_there).find(|&index| {
            sent[index].is_empty()
                && (rooms[index].name == old.name || rooms[index].beasts == old.beasts)
        });
        if let Some(index) = named.clone().find(is_there).or(named.next()).or(alike) {
            rooms[index].id.clone_from(&old.id);
        }
    }
}

impl House<'_> {
    pub fn save_temple(&self, temple: Temple, was: Option<Temple>) -> Result<Id> {
        let mut temple = self.merged(temple, was)?;
        let earlier = self
            .store
            .find::<Temple>(temple.id)?
            .unwrap_or_default()
            .rooms;
        recognise(&mut temple.rooms, &earlier);
        self.put_temple(temple, &earlier)
    }

    pub fn save_room(&self, temple: Id, room: Room, was: Option<Room>) -> Result<Id> {
        let mut temple: Temple = self.store.get(temple)?;
        let earlier = temple.rooms.clone();
        let index = earlier.iter().position(|own| own.id == room.id);
        let mut room = match index {
            Some(index) => {
                merge(room, was, &earlier[index]).map_err(|error| error.within("room"))?
            }
            None if room.id.is_empty() => room,
            None => return Err(Error::not_found("room")),
        };
        room.check(self.store)
            .map_err(|error| error.within("room"))?;
        if let Some(other) = earlier
            .iter()
            .find(|other| other.id != room.id && other.place() == room.place())
        {
            let cause = format!("“{}” is already there", other.name);
            return Err(Error::invalid("room.floor", cause));
        }
        match index {
            Some(index) => temple.rooms[index] = room,
            None => temple.rooms.push(room),
        }
        self.put_temple(temple, &earlier)
    }

    pub fn remove_room(&self, temple: Id, room: &str) -> Result<Id> {
        let mut temple: Temple = self.store.get(temple)?;
        let earlier = temple.rooms.clone();
        temple.rooms.retain(|own| own.id != room);
        self.put_temple(temple, &earlier)
    }

    fn put_temple(&self, mut temple: Temple, earlier: &[Room]) -> Result<Id> {
        give_ids(self.store, &mut temple.rooms)?;
        if earlier
            .iter()
            .any(|old| temple.rooms.iter().all(|room| room.id != old.id))
        {
            self.backup.set(Some(Occasion::Removal));
        }
        // An open fight moves with its room.
        for mut fight in self.open_fights()? {
            let is_its = |room: &&Room| room.source(temple.id) == fight.plan.source;
            if let Some(&Room { floor, x, y, .. }) = temple.rooms.iter().find(is_its) {
                fight.plan.target = Target::Temple {
                    temple: temple.id,
                    floor,
                    x,
                    y,
                };
                self.store.put(&mut fight)?;
            }
        }
        self.put_checked(temple)
    }
}
