//! Who is standing, by team: an index that makes "my allies" and "my enemies" plain slices.

use super::arena::reusable;
use super::{ActorId, Fighter, TeamId};

reusable! {
    #[derive(Default)]
    pub(crate) struct Sides {
        /// The standing by team and then by id, twice over, so that everyone outside one team is a
        /// single slice: from the team's end to where it comes round again.
        ring: Vec<ActorId>,
        /// For each team, where it starts in the ring, where it ends, and where it starts again.
        bounds: Vec<[u16; 3]>,
        teams_standing: usize,
        /// When it has come down to one against one, the bits in which their handles differ; else 0.
        duel: u16,
    }
}

impl Sides {
    pub fn rebuild(&mut self, fighters: &[Fighter], teams: usize) {
        let standing = (0..)
            .zip(fighters)
            .filter(|(_, fighter)| fighter.is_standing());
        self.ring.clear();
        self.ring.extend(standing.map(|(index, _)| ActorId(index)));
        let fighter = |actor: &ActorId| &fighters[actor.index()];
        (self.ring).sort_unstable_by_key(|actor| (fighter(actor).team, fighter(actor).rank));
        let start = |team| {
            self.ring
                .partition_point(|actor| fighter(actor).team.index() < team) as u16
        };
        self.bounds.clear();
        self.bounds.extend((0..teams).map(|team| {
            [
                start(team),
                start(team + 1),
                start(team) + self.ring.len() as u16,
            ]
        }));
        self.teams_standing = self
            .bounds
            .iter()
            .filter(|[start, end, _]| start < end)
            .count();
        self.ring.extend_from_within(..);
        self.look_for_duel();
    }

    /// Adds an actor who has just come to stand.
    pub fn insert(&mut self, actor: ActorId, fighters: &[Fighter]) {
        let Fighter { team, rank, .. } = fighters[actor.index()];
        let allies = self.allies(team);
        let earlier = allies
            .iter()
            .filter(|ally| fighters[ally.index()].rank < rank)
            .count();
        self.teams_standing += usize::from(allies.is_empty());
        let (first, count) = (
            usize::from(self.bounds[team.index()][0]) + earlier,
            self.ring.len() / 2,
        );
        for position in [first + count, first] {
            self.ring.push(actor);
            let moved = &mut self.ring[position..];
            (1..moved.len())
                .rev()
                .for_each(|index| moved.swap(index - 1, index));
        }
        for (other, [start, end, again]) in self.bounds.iter_mut().enumerate() {
            let is_later = u16::from(other > team.index());
            (*start, *again) = (*start + is_later, *again + 1 + is_later);
            *end += u16::from(other >= team.index());
        }
        self.look_for_duel();
    }

    #[inline]
    pub fn remove(&mut self, actor: ActorId, team: TeamId) {
        let (ring, mut kept) = (&mut self.ring[..], 0);
        for index in 0..ring.len() {
            let other = ring[index];
            ring[kept] = other;
            kept += usize::from(other != actor);
        }
        self.ring.truncate(kept);
        for (other, [start, end, again]) in self.bounds.iter_mut().enumerate() {
            let is_later = u16::from(other > team.index());
            (*start, *again) = (*start - is_later, *again - 1 - is_later);
            *end -= u16::from(other >= team.index());
        }
        self.teams_standing -= usize::from(self.allies(team).is_empty());
        self.look_for_duel();
    }

    /// By id.
    #[inline]
    pub fn allies(&self, team: TeamId) -> &[ActorId] {
        let [start, end, _] = self.bounds[team.index()];
        &self.ring[start.into()..end.into()]
    }

    /// By id only while they are all of one team.
    #[inline]
    pub fn enemies(&self, team: TeamId) -> &[ActorId] {
        let [_, end, again] = self.bounds[team.index()];
        &self.ring[end.into()..again.into()]
    }

    /// When it has come down to one against one, the one that `actor` is not. `actor` is standing.
    #[inline(always)]
    pub fn sole_opponent(&self, actor: ActorId) -> Option<ActorId> {
        (self.duel != 0).then_some(ActorId(self.duel ^ actor.0))
    }

    #[inline]
    fn look_for_duel(&mut self) {
        self.duel = match self.ring[..] {
            [one, other, _, _] if self.teams_standing == 2 => one.0 ^ other.0,
            _ => 0,
        };
    }

    #[inline]
    pub fn teams_standing(&self) -> usize {
        self.teams_standing
    }

    /// Someone who is standing, if anyone is.
    #[inline]
    pub fn first(&self) -> Option<ActorId> {
        self.ring.first().copied()
    }
}
