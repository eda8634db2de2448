//! What a battle remembers: whom each actor last aimed at, and what was done in a round.

use super::arena::{Arena, List};
use super::{ActorId, State};
use crate::ruleset::SkillId;
use crate::ruleset::skill::Skill;

/// Whom one turn aimed at. Sets of bits keep "did it aim at any of us?" quick in a battle of armies.
#[derive(Clone, Copy, Default)]
pub(crate) struct Marks {
    pub targeted: List,
    pub attacked: List,
}

/// One target of a skill that was used.
#[derive(Clone, Copy)]
pub(crate) struct ActionRecord {
    pub actor: ActorId,
    pub skill: SkillId,
    pub target: ActorId,
    /// Whether it is the first target of its use.
    pub is_first: bool,
}

#[inline]
pub(crate) fn bit_of(actor: ActorId) -> (usize, u64) {
    (actor.index() / 64, 1 << (actor.index() % 64))
}

#[inline]
pub(crate) fn contains(set: &[u64], actor: ActorId) -> bool {
    let (word, bit) = bit_of(actor);
    set.get(word).is_some_and(|word| word & bit != 0)
}

pub(crate) fn members(set: &[u64]) -> impl Iterator<Item = ActorId> {
    (0..).zip(set).flat_map(|(word, &bits): (u16, _)| {
        let rest = std::iter::successors(Some(bits), |bits| Some(bits & bits.wrapping_sub(1)));
        rest.take_while(|&bits| bits != 0)
            .map(move |bits| ActorId(word * 64 + bits.trailing_zeros() as u16))
    })
}

pub(crate) fn insert(sets: &mut Arena<u64>, set: &mut List, actor: ActorId) {
    let (word, bit) = bit_of(actor);
    while set.len() <= word {
        sets.push(set, 0);
    }
    *sets.at_mut(*set, word) |= bit;
}

impl State {
    /// Notes that the open turn aims at `target`.
    pub(crate) fn mark(&mut self, skill: &Skill, target: ActorId) {
        insert(&mut self.mark_sets, &mut self.marks.targeted, target);
        if skill.is_hostile {
            insert(&mut self.mark_sets, &mut self.marks.attacked, target);
        }
    }

    /// Makes the turn that is ending the actor's most recent one.
    pub(crate) fn commit_marks(&mut self, actor: ActorId) {
        self.forget_marks(actor);
        std::mem::swap(&mut self.marks, &mut self.fighters[actor.index()].marks);
        for target in members(&self.mark_sets[self.fighters[actor.index()].marks.targeted]) {
            self.fighters[target.index()].times_targeted += 1;
        }
        if !self[actor].is_standing() {
            self.forget_marks(actor);
        }
    }

    pub(crate) fn forget_marks(&mut self, actor: ActorId) {
        for target in members(&self.mark_sets[self.fighters[actor.index()].marks.targeted]) {
            self.fighters[target.index()].times_targeted -= 1;
        }
        self[actor].marks.targeted.clear();
        self[actor].marks.attacked.clear();
    }
}
