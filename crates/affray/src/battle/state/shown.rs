//! What secret teams have shown so far. It is kept only in a battle that has one.

use super::ActorId;
use crate::gather::SharedSort;
use crate::ruleset::{AbilityId, EquipmentId, SkillId};

/// One thing that can come to be known of an actor.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Sign {
    /// It is in the battle, which its own team knows.
    Entered,
    /// Everyone has seen it.
    Seen,
    Skill(SkillId),
    Equipment(EquipmentId),
    Ability(AbilityId),
    OwnTriggers,
    TeamTriggers,
}

/// Sorted. Each has a number that tells when it came to be known, which is 0 at the start.
#[derive(Clone, Default)]
pub(crate) struct Shown(Vec<((ActorId, Sign), u32)>);

impl Shown {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    fn position(&self, key: (ActorId, Sign)) -> Result<usize, usize> {
        self.0.binary_search_by_key(&key, |entry| entry.0)
    }

    pub fn when(&self, actor: ActorId, sign: Sign) -> Option<u32> {
        Some(self.0[self.position((actor, sign)).ok()?].1)
    }

    pub fn has(&self, actor: ActorId, sign: Sign) -> bool {
        self.when(actor, sign).is_some()
    }

    pub fn note(&mut self, actor: ActorId, sign: Sign, is_at_start: bool) {
        if let Err(position) = self.position((actor, sign)) {
            let when = if is_at_start { 0 } else { self.0.len() + 1 };
            self.0.insert(position, ((actor, sign), when as u32));
        }
    }

    /// As they came to be known, each with whether that was at the start.
    pub fn in_order(&self) -> impl Iterator<Item = (ActorId, Sign, bool)> {
        let mut all = self.0.clone();
        all.shared_sort_by_key(|entry| entry.1);
        (all.into_iter()).map(|((actor, sign), when)| (actor, sign, when == 0))
    }
}
