//! Everything that changes during a battle, as plain data.

use std::ops::{Index, IndexMut};

use serde::Serialize;

use super::arena::{Arena, List, reusable};
use super::schedule::Order;
use super::sides::Sides;
use crate::ruleset::StatusId;
use crate::ruleset::stats::{BUILT_IN, StatId};

/// An actor in one battle and its clones; see [`Battle::actor`](crate::Battle::actor).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ActorId(pub(crate) u16);

impl ActorId {
    /// Its position in [`Battle::actors`](crate::Battle::actors), which never changes.
    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// A team in one battle and its clones; see [`Battle::team`](crate::Battle::team).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TeamId(pub(crate) u16);

impl TeamId {
    /// Its position in [`Battle::teams`](crate::Battle::teams).
    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// Where an actor is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Place {
    /// On the field, and able to fight.
    Standing,
    /// On the field, and out of HP.
    Downed,
    /// On its team's bench.
    Benched,
    /// Taken off the field by an enemy.
    Captured,
}

impl Place {
    /// Whether it is standing or downed.
    #[inline]
    pub fn is_on_field(self) -> bool {
        matches!(self, Self::Standing | Self::Downed)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Phase {
    /// Only ever seen inside the engine, which goes on until it reaches one of the others.
    #[default]
    BetweenTurns,
    Turn(ActorId),
    /// This actor's place is to be filled from the bench.
    Replacing(ActorId),
    Over {
        winner: Option<TeamId>,
    },
}

impl Phase {
    #[inline]
    pub fn deciding(self) -> Option<ActorId> {
        match self {
            Self::Turn(actor) | Self::Replacing(actor) => Some(actor),
            Self::BetweenTurns | Self::Over { .. } => None,
        }
    }

    #[inline]
    pub fn is_over(self) -> bool {
        matches!(self, Self::Over { .. })
    }
}

reusable! {
    #[derive(Default)]
    pub(crate) struct State {
        pub fighters: Vec<Fighter>,
        pub slots: Arena<Slot>,
        pub other_resources: Arena<Pool>,
        pub statuses: Arena<Lingering>,
        pub shifted_stats: Arena<(StatId, i32)>,
        pub sides: Sides,
        pub order: Order,
        pub phase: Phase,
        pub round: u32,
        pub turns: u64,
        /// Whether someone has left their feet or the field since the end was last checked.
        pub is_unsettled: bool,
        /// Whether some fighter `is_vacancy`.
        pub has_vacancies: bool,
/// Whether a status of the actor whose turn it is has run down to nothing.
pub has_expiring: bool,
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Fighter {
    pub hp: i32,
    /// The effective values of the built-in stats.
    pub stats: [i32; BUILT_IN.len()],
    /// Its own turns so far, which is the clock that cooldowns run on.
    pub turns: u32,
    /// The first round in which it may act; `u32::MAX` unless it is standing.
    pub acts_from: u32,
    pub team: TeamId,
    /// Its position among everyone's ids, for breaking ties.
    pub rank: u16,
    pub place: Place,
    /// Whether its team may still fill its place from the bench.
    pub is_vacancy: bool,
    pub slots: List,
    /// Its first resource. Few actors have more, and this one costs them no loop.
    pub main_resource: Pool,
    pub other_resources: List,
    /// In the order they were first applied.
    pub statuses: List,
    /// The effective values of the pack's own stats, where they differ from the base.
    pub shifted_stats: List,
}

impl Fighter {
    /// The effective value of a built-in stat.
    #[inline]
    pub fn get(&self, stat: StatId) -> i32 {
        self.stats[stat.index()]
    }

    #[inline]
    pub fn max_hp(&self) -> i32 {
        self.get(StatId::MAX_HP)
    }

    #[inline]
    pub fn is_standing(&self) -> bool {
        self.place == Place::Standing
    }

    #[inline]
    pub fn is_below(&self, percent: i32) -> bool {
        i64::from(self.hp) * 100 < i64::from(percent) * i64::from(self.max_hp())
    }
}

/// The state of one known skill.
#[derive(Clone, Copy, Default)]
pub(crate) struct Slot {
    /// The first of its owner's turns in which it may be used again.
    pub ready_on_turn: u32,
    /// Stays at 1 when the skill is unlimited.
    pub pp: u32,
}

/// One resource, with the two numbers that each turn's refresh needs.
#[derive(Clone, Copy, Default)]
pub(crate) struct Pool {
    pub amount: i32,
    pub max: i32,
    pub refresh: i32,
}

impl Pool {
    #[inline(always)]
    pub fn add(&mut self, amount: i32) {
        self.amount = (self.amount + amount).min(self.max).max(0);
    }
}

/// A status on its bearer.
#[derive(Clone, Copy, Default)]
pub(crate) struct Lingering {
    pub status: StatusId,
    pub turns_left: u32,
}

impl Index<ActorId> for State {
    type Output = Fighter;

    #[inline]
    fn index(&self, actor: ActorId) -> &Fighter {
        &self.fighters[actor.index()]
    }
}

impl IndexMut<ActorId> for State {
    #[inline]
    fn index_mut(&mut self, actor: ActorId) -> &mut Fighter {
        &mut self.fighters[actor.index()]
    }
}

impl State {
    /// One of an actor's resources, by its position in the blueprint.
    #[inline]
    pub fn pool(&self, actor: ActorId, resource: usize) -> Option<&Pool> {
        match resource.checked_sub(1) {
            None => Some(&self[actor].main_resource),
            Some(other) => self.other_resources[self[actor].other_resources].get(other),
        }
    }
    #[inline]
    pub fn actors(&self) -> impl Iterator<Item = ActorId> + use<> {
        (0..self.fighters.len() as u16).map(ActorId)
    }
}
