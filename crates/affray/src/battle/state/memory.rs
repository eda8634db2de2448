//! What a battle remembers: whom each actor last aimed at, and what was done in a round.

use super::arena::reusable;
use super::{ActorId, State};
use crate::ruleset::SkillId;

/// One target of a skill that was used.
#[derive(Clone, Copy)]
pub(crate) struct ActionRecord {
    pub actor: ActorId,
    pub skill: SkillId,
    pub target: ActorId,
    /// Whether it is the first target of its use.
    pub is_first: bool,
}

reusable! {
    /// Whom the open turn, and each actor's most recent one, aimed at. Sets of bits keep "did it aim at any of
    /// us?" quick in a battle of armies. There are none in a battle that does not remember this.
    #[derive(Default)]
    pub(crate) struct Marks {
        /// The length of one set.
        words: usize,
        /// Two sets for the open turn, and then two for each actor.
        sets: Vec<u64>,
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Mark {
    Targeted,
    /// With a hostile skill.
    Attacked,
}

#[inline]
pub(crate) fn bit_of(actor: ActorId) -> (usize, u64) {
    (actor.index() / 64, 1 << (actor.index() % 64))
}

pub(crate) fn members(set: &[u64]) -> impl Iterator<Item = ActorId> {
    (0..).zip(set).flat_map(|(word, &bits): (u16, _)| {
        let rest = std::iter::successors(Some(bits), |bits| Some(bits & bits.wrapping_sub(1)));
        rest.take_while(|&bits| bits != 0)
            .map(move |bits| ActorId(word * 64 + bits.trailing_zeros() as u16))
    })
}

/// A turn is named by the actor whose most recent one it is, or by `None` while it is open.
impl Marks {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.sets.is_empty()
    }

    pub fn make_room(&mut self, actors: usize) {
        let words = actors.div_ceil(64);
        if words > self.words {
            let old = self.sets.chunks(self.words.max(1));
            let widened =
                old.flat_map(|set| set.iter().copied().chain([0].repeat(words - set.len())));
            (self.sets, self.words) = (widened.collect(), words);
        }
        self.sets.resize(2 * (actors + 1) * self.words, 0);
    }

    #[inline(always)]
    fn start(&self, turn: Option<ActorId>, mark: Mark) -> usize {
        (2 * turn.map_or(0, |actor| actor.index() + 1) + mark as usize) * self.words
    }

    #[inline]
    pub fn set(&self, turn: Option<ActorId>, mark: Mark) -> &[u64] {
        let start = self.start(turn, mark);
        &self.sets[start..start + self.words]
    }

    /// Whether the most recent turn of `actor` marked `target`.
    #[inline(always)]
    pub fn has(&self, actor: ActorId, mark: Mark, target: ActorId) -> bool {
        let (word, bit) = bit_of(target);
        let word = self.sets.get(self.start(Some(actor), mark) + word);
        word.is_some_and(|word| word & bit != 0)
    }

    /// Notes that the open turn aims at `target`.
    #[inline(always)]
    pub fn aim_at(&mut self, target: ActorId, is_hostile: bool) {
        let (word, bit) = bit_of(target);
        if word < self.words {
            self.sets[word] |= bit;
            self.sets[self.words + word] |= bit * u64::from(is_hostile);
        }
    }

    pub fn insert(&mut self, turn: Option<ActorId>, mark: Mark, target: ActorId) {
        let (start, (word, bit)) = (self.start(turn, mark), bit_of(target));
        if let Some(word) = self.sets.get_mut(start + word) {
            *word |= bit;
        }
    }
}

impl State {
    /// Makes the turn that is ending the actor's most recent one, unless it has left its feet.
    #[inline]
    pub(crate) fn commit_marks(&mut self, actor: ActorId) {
        let (is_kept, words) = (self[actor].is_standing(), self.marks.words);
        for word in 0..words {
            let sets = &mut self.marks.sets;
            let open = [
                std::mem::take(&mut sets[word]),
                std::mem::take(&mut sets[words + word]),
            ];
            self.set_marks(actor, word, if is_kept { open } else { [0; 2] });
        }
    }

    pub(crate) fn forget_marks(&mut self, actor: ActorId) {
        (0..self.marks.words).for_each(|word| self.set_marks(actor, word, [0; 2]));
    }

    /// Replaces one word of each of an actor's sets, and keeps `times_targeted` in step.
    #[inline(always)]
    fn set_marks(&mut self, actor: ActorId, word: usize, [targeted, attacked]: [u64; 2]) {
        let own = self.marks.start(Some(actor), Mark::Targeted) + word;
        self.marks.sets[own + self.marks.words] = attacked;
        let mut changed = std::mem::replace(&mut self.marks.sets[own], targeted) ^ targeted;
        while changed != 0 {
            let bit = changed.trailing_zeros();
            let count = &mut self.fighters[word * 64 + bit as usize].times_targeted;
            *count = if targeted >> bit & 1 == 1 {
                *count + 1
            } else {
                *count - 1
            };
            changed &= changed - 1;
        }
    }
}
