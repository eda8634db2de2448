//! The statuses of one holder, as events tell of them.
//!
//! No event says which copy of a `per_source` status it means. One that lands is taken to be from whoever is acting, and
//! one that ends to be the oldest.

use serde_json::{Value, json};

use crate::{ActiveStatus, ActorId, StatusId, View};

#[derive(Clone, Default)]
pub(super) struct Statuses(Vec<Held>);

#[derive(Clone)]
struct Held {
    status: StatusId,
    /// Only for a `per_source` status.
    source: Option<ActorId>,
    stacks: u32,
}

impl Statuses {
    pub fn of<'a>(active: impl Iterator<Item = ActiveStatus<'a>>, battle: View) -> Self {
        let mut all = Self::default();
        for held in active {
            let source = held.source.and_then(|id| Some(battle.actor(id)?.handle()));
            if let Some(status) = battle.ruleset().rules().statuses.find(held.status.id) {
                all.apply(status, held.stacks, source, battle);
            }
        }
        all
    }

    pub fn apply(&mut self, status: StatusId, stacks: u32, giver: Option<ActorId>, battle: View) {
        let source = giver.filter(|_| battle.rules_of(status).is_per_source);
        match (self.0.iter_mut()).find(|held| (held.status, held.source) == (status, source)) {
            Some(held) => held.stacks = stacks,
            None => self.0.push(Held {
                status,
                source,
                stacks,
            }),
        }
    }

    pub fn reduce(&mut self, status: StatusId, stacks: u32) {
        let is_meant = |held: &&mut Held| held.status == status && held.stacks > stacks;
        if let Some(held) = self.0.iter_mut().rfind(is_meant) {
            held.stacks = stacks;
        }
    }

    pub fn remove(&mut self, status: StatusId) {
        if let Some(position) = self.0.iter().position(|held| held.status == status) {
            self.0.remove(position);
        }
    }

    pub fn to_json(&self, battle: View, is_over: bool) -> Value {
        // A battle's end takes statuses away with no event.
        let lasts = |held: &&Held| !is_over || battle.rules_of(held.status).is_persistent;
        let shown = self.0.iter().filter(lasts).filter_map(|held| {
            Some(json!(ActiveStatus {
                status: battle.ruleset().status(held.status)?,
                turns_left: None,
                counts: battle.rules_of(held.status).counts,
                source: None,
                stacks: held.stacks,
                strength: 0,
            }))
        });
        shown.collect()
    }
}
