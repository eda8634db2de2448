//! Some of a battle's actors.

use crate::{ActorId, Battle, limits};

#[derive(Clone, Copy, Default)]
pub(super) struct ActorSet([u64; limits::ACTORS.div_ceil(64)]);

impl ActorSet {
    /// Those of these ids that are in the battle.
    pub fn of<'a>(ids: impl IntoIterator<Item = &'a str>, battle: &Battle) -> Self {
        let mut set = Self::default();
        let actors = ids.into_iter().filter_map(|id| battle.definition.find(id));
        actors.for_each(|actor| set.insert(actor));
        set
    }

    pub fn contains(&self, actor: ActorId) -> bool {
        self.0[actor.index() / 64] >> (actor.index() % 64) & 1 == 1
    }

    pub fn insert(&mut self, actor: ActorId) {
        self.0[actor.index() / 64] |= 1 << (actor.index() % 64);
    }

    /// In order.
    pub fn ids(&self, battle: &Battle) -> Vec<String> {
        let actors = battle
            .definition
            .by_id
            .iter()
            .filter(|&&actor| self.contains(actor));
        actors
            .map(|&actor| battle.definition[actor].id.to_string())
            .collect()
    }
}
