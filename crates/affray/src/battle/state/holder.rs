//! Who holds triggers, statuses and pools, and the numbers that they keep.

use super::arena::reusable;
use super::{ActorId, TeamId};
use crate::ruleset::stats::modifiers::Potency;
use crate::ruleset::{SkillId, StatusId};

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Holder {
    Actor(ActorId),
    Team(TeamId),
    #[default]
    Field,
}

impl Holder {
    #[inline(always)]
    pub fn actor(self) -> Option<ActorId> {
        match self {
            Self::Actor(actor) => Some(actor),
            _ => None,
        }
    }

    pub fn team(self) -> Option<TeamId> {
        match self {
            Self::Team(team) => Some(team),
            _ => None,
        }
    }
}

/// What of a holder's it is that has some traits.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Via {
    #[default]
    Itself,
    /// With what tells it from others of its kind there.
    Status(StatusId, u16),
    /// The one that it is using.
    Skill(SkillId),
}

/// One set of traits in a battle.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Site {
    pub holder: Holder,
    pub via: Via,
}

impl From<Holder> for Site {
    #[inline(always)]
    fn from(holder: Holder) -> Self {
        Self {
            holder,
            via: Via::Itself,
        }
    }
}

/// The same, with what its formulas read of a status.
#[derive(Clone, Copy, Default, Hash)]
pub(crate) struct Held {
    pub site: Site,
    pub potency: Potency,
    pub source: Option<ActorId>,
}

impl From<Site> for Held {
    #[inline(always)]
    fn from(site: Site) -> Self {
        Self {
            site,
            ..Self::default()
        }
    }
}

/// Each is by the position of a trigger, a pool or an item in its traits.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Number {
    /// In a span, with which one that was in its upper half.
    Fired(Span, u32),
    /// These are counted from what the pack starts them at.
    Amount(u32),
    Max(u32),
    Carried(u32),
}

/// What a trigger's limit is for, in the order of its `limits`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Span {
    Battle,
    Round,
    Turn,
}

impl Span {
    pub const ALL: [Self; 3] = [Self::Battle, Self::Round, Self::Turn];
}

reusable! {
    /// Sorted. One that is 0 is not kept, so what has not fired or been spent takes no room.
    #[derive(Default)]
    pub(crate) struct Numbers {
        pub entries: Vec<((Site, Number), i64)>,
    }
}

impl Numbers {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    #[inline]
    fn find(&self, site: Site, number: Number) -> Result<usize, usize> {
        self.entries
            .binary_search_by_key(&(site, number), |entry| entry.0)
    }

    #[inline]
    pub fn get(&self, site: Site, number: Number) -> i64 {
        self.find(site, number)
            .map_or(0, |found| self.entries[found].1)
    }

    pub fn set(&mut self, site: Site, number: Number, value: i64) {
        match (self.find(site, number), value) {
            (Ok(found), 0) => drop(self.entries.remove(found)),
            (Ok(found), _) => self.entries[found].1 = value,
            (Err(_), 0) => {}
            (Err(place), _) => self.entries.insert(place, ((site, number), value)),
        }
    }

    pub fn forget(&mut self, site: Site) {
        self.entries.retain(|entry| entry.0.0 != site);
    }
}

impl super::State {
    /// Which round or turn it is, so that a count from an earlier one need not be cleared.
    fn stamp(&self, span: Span) -> i64 {
        match span {
            Span::Battle => 0,
            Span::Round => self.round.into(),
            Span::Turn => (self.turns % (1 << 31)) as i64,
        }
    }

    #[inline]
    pub fn times_fired(&self, site: Site, span: Span, trigger: u32) -> u32 {
        let stamped = self.numbers.get(site, Number::Fired(span, trigger));
        if stamped >> 32 == self.stamp(span) {
            stamped as u32
        } else {
            0
        }
    }

    pub fn set_times_fired(&mut self, site: Site, span: Span, trigger: u32, times: u32) {
        let stamp = if times > 0 { self.stamp(span) } else { 0 };
        self.numbers.set(
            site,
            Number::Fired(span, trigger),
            stamp << 32 | i64::from(times),
        );
    }
}
