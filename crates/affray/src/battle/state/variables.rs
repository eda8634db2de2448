//! Numbers that a game's own code keeps in the battle, so that they are cloned and saved with it.

use std::sync::Arc;

use super::ActorId;
use super::arena::reusable;

reusable! {
    /// Sorted by owner and name. One that is 0 is not kept.
    #[derive(Default)]
    pub(crate) struct Variables {
        pub entries: Vec<(Option<ActorId>, Arc<str>, i64)>,
    }
}

impl Variables {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    fn find(&self, owner: Option<ActorId>, name: &str) -> Result<usize, usize> {
        (self.entries).binary_search_by(|entry| (entry.0, &*entry.1).cmp(&(owner, name)))
    }

    pub fn get(&self, owner: Option<ActorId>, name: &str) -> i64 {
        self.find(owner, name)
            .map_or(0, |found| self.entries[found].2)
    }

    /// Says whether that changed it.
    pub fn set(&mut self, owner: Option<ActorId>, name: &str, value: i64) -> bool {
        let before = self.get(owner, name);
        match (self.find(owner, name), value) {
            (Ok(found), 0) => drop(self.entries.remove(found)),
            (Ok(found), _) => self.entries[found].2 = value,
            (Err(_), 0) => {}
            (Err(place), _) => self.entries.insert(place, (owner, name.into(), value)),
        }
        before != value
    }
}
