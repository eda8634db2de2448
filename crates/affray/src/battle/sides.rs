//! Who is standing, by team: an index that makes "my allies" and "my enemies" plain slices.

use super::arena::reusable;
use super::state::{ActorId, Fighter, TeamId};

reusable! {
    #[derive(Default)]
    pub(crate) struct Sides {
        /// The standing by team and then by id, twice over, so that everyone outside one team is a
        /// single slice: from the team's end to where it comes round again.
        ring: Vec<ActorId>,
        /// Where each team starts in the ring, and where the last one ends.
        starts: Vec<u16>,
        teams_standing: usize,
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
        self.starts.clear();
        self.starts.extend((0..=teams).map(|team| {
            self.ring
                .partition_point(|actor| fighter(actor).team.index() < team) as u16
        }));
        self.teams_standing = self
            .starts
            .windows(2)
            .filter(|team| team[0] < team[1])
            .count();
        self.ring.extend_from_within(..);
    }

    #[inline]
    pub fn remove(&mut self, actor: ActorId, team: TeamId) {
        let mut kept = 0;
        for index in 0..self.ring.len() {
            let other = self.ring[index];
            self.ring[kept] = other;
            kept += usize::from(other != actor);
        }
        self.ring.truncate(kept);
        for (later, start) in self.starts.iter_mut().enumerate() {
            *start -= u16::from(later > team.index());
        }
        self.teams_standing -= usize::from(self.allies(team).is_empty());
    }

    /// By id.
    #[inline]
    pub fn allies(&self, team: TeamId) -> &[ActorId] {
        let (start, end) = self.bounds(team);
        &self.ring[start..end]
    }

    /// By id only while they are all of one team.
    #[inline]
    pub fn enemies(&self, team: TeamId) -> &[ActorId] {
        let (start, end) = self.bounds(team);
        &self.ring[end..start + self.ring.len() / 2]
    }

    #[inline]
    pub fn teams_standing(&self) -> usize {
        self.teams_standing
    }

    #[inline]
    fn bounds(&self, team: TeamId) -> (usize, usize) {
        let end = self.starts[team.index() + 1];
        (self.starts[team.index()].into(), end.into())
    }
}
