//! What a battle remembers: whom each actor last targeted, and its last few rounds.

use std::sync::Arc;

use super::arena::{Arena, List};
use super::engine::{Engine, Mode};
use super::state::{ActorId, State};
use crate::ruleset::SkillId;
use crate::ruleset::features::Features;
use crate::ruleset::skill::Skill;

/// Whom one turn aimed at. Sets of bits keep "did it aim at any of us?" quick in a battle of armies.
#[derive(Clone, Copy, Default)]
pub(crate) struct Marks {
    pub targeted: List,
    pub attacked: List,
}

/// One target of a skill that was used.
#[derive(Clone, Copy)]
pub(crate) struct Deed {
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
    pub(super) fn mark(&mut self, skill: &Skill, target: ActorId) {
        insert(&mut self.mark_sets, &mut self.marks.targeted, target);
        if skill.is_hostile {
            insert(&mut self.mark_sets, &mut self.marks.attacked, target);
        }
    }

    /// Makes the turn that is ending the actor's most recent one.
    pub(super) fn commit_marks(&mut self, actor: ActorId) {
        self.forget_marks(actor);
        std::mem::swap(&mut self.marks, &mut self.fighters[actor.index()].marks);
        for target in members(&self.mark_sets[self.fighters[actor.index()].marks.targeted]) {
            self.fighters[target.index()].times_targeted += 1;
        }
        if !self[actor].is_standing() {
            self.forget_marks(actor);
        }
    }

    pub(super) fn forget_marks(&mut self, actor: ActorId) {
        for target in members(&self.mark_sets[self.fighters[actor.index()].marks.targeted]) {
            self.fighters[target.index()].times_targeted -= 1;
        }
        self[actor].marks.targeted.clear();
        self[actor].marks.attacked.clear();
    }
}

impl<M: Mode> Engine<'_, M> {
    pub(super) fn log_deeds(&mut self, actor: ActorId, skill: SkillId, targets: &[ActorId]) {
        if self.uses(Features::HISTORY) {
            let deed = |(index, &target)| Deed {
                actor,
                skill,
                target,
                is_first: index == 0,
            };
            self.state
                .deeds
                .extend(targets.iter().enumerate().map(deed));
        }
    }

    /// Keeps the round that has just ended, as the whole state without its own history.
    pub(super) fn remember_round(&mut self) {
        let limit = self.cast.rules().settings.history;
        let mut history = std::mem::take(&mut self.state.history);
        if limit > 0 {
            let oldest = (history.len() == limit)
                .then(|| history.pop_back())
                .flatten();
            let mut snapshot = oldest.unwrap_or_default();
            Arc::make_mut(&mut snapshot).clone_from(self.state);
            history.push_front(snapshot);
        }
        self.state.history = history;
        self.state.deeds.clear();
    }
}
