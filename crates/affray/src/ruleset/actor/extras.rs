//! What there is to an actor besides HP, stats and plain skills: an index that lets a turn or a hit skip the rest.

use std::ops::{BitOr, BitOrAssign};

use crate::pack::tables::points::Point;
use crate::pack::{Has, Occasion, Role};

/// A bit says that something may be there, and the code behind it looks. So a bit too many costs time and changes
/// nothing, and none is saved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Extras(u64);

macro_rules! flags {
    ($($(#[$doc:meta])* $name:ident)*) => {
        #[expect(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Position { $($name,)* FIRST_OCCASION }

        impl Extras {
            $($(#[$doc])* pub const $name: Self = Self(1 << Position::$name as u32);)*
        }
    };
}

flags! {
    /// A game's own hooks run for it.
    HOOKS
    /// Its turn may be more than the first rule that it can follow, used at once and for the whole turn.
    PLANS
    /// It has `dodge`, `crit_immune` or knockback.
    DEFENSES
    /// It does not take every type of damage in full.
    RESISTANCE
    IMMUNITY
    /// It has a modifier that does more than add.
    SCALED_STATS
    /// A reaction has stunned it, or taken it off the field.
    INTERRUPTED
    /// A status of its, or from it, does more at its turn than tick by a number and lose a turn.
    ODD_STATUSES
    /// It has more than one resource.
    RESOURCES
    /// The maximum of a resource of its follows its stats.
    MAXIMA
    /// It is a monster, whose instincts come before its rules.
    INSTINCTS
    AMBUSH
    /// It can stand with no HP.
    UNDYING
    ALWAYS_HITS
    STARTS_WITH
    /// The skill that it is using holds something, or its team or the field holds more than triggers.
    SHARES
    /// It has triggers on what happens to others.
    WATCHES
    /// Someone has triggers on what happens to it.
    WATCHED
    /// It has a formula that is kept up to date.
    LIVE
    /// Such a formula of its reads others.
    OBSERVES
    /// Such a formula of someone's reads it.
    OBSERVED
    SOMEONE_IS_LIVE
    /// A status gives it other types, or switches some of its abilities or equipment off.
    ALTERED
    /// Something happens between two rounds.
    ROUNDS
    /// Where it stands counts for more than range: there are auras, or the ground gives or hides something.
    GROUND
}

/// Where each occasion has its bit. There are more than a word holds, so some that go together share one.
const BITS: [u8; Occasion::ALL.len()] = {
    let (mut bits, mut next, mut index) = (
        [0; Occasion::ALL.len()],
        Position::FIRST_OCCASION as u8 + 5,
        0,
    );
    while index < bits.len() {
        let (point, role) = (
            Occasion::ALL[index].point(),
            Occasion::ALL[index].role() as u8,
        );
        bits[index] = if point.has(Has::ROLL) {
            Position::FIRST_OCCASION as u8 + role
        } else if point.has(Has::TERM) {
            Position::FIRST_OCCASION as u8 + 2 + role
        } else if point.has(Has::EVERYONE) && !matches!(point, Point::BetweenTurns) {
            Position::FIRST_OCCASION as u8 + 4
        } else {
            next += 1;
            next - 1
        };
        index += 1;
    }
    assert!(next as u32 <= u64::BITS);
    bits
};

impl Extras {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(u64::MAX);
    /// A change to it may change what some formula comes to.
    pub const KEPT_UP: Self = Self::all([Self::LIVE, Self::OBSERVED]);

    pub const HIT_TRIGGERS: Self = Self::of([
        Point::HitDealt,
        Point::HitTaken,
        Point::DownedOther,
        Point::HpBelow,
    ]);
    /// All that can change what a skill does to a target, as it does it.
    pub const INTERFERING: Self = Self::all([
        Self::HOOKS,
        Self::KEPT_UP,
        Self::of([
            Point::Targeting,
            Point::HitRoll,
            Point::Missed,
            Point::Dodged,
            Point::Critical,
            Point::Attack,
            Point::Damage,
            Point::Healing,
            Point::HpChanged,
            Point::StatusRoll,
            Point::StatusGained,
        ]),
    ]);

    /// Those of some that are for one party to their points.
    pub const fn of_role(self, role: Role) -> Self {
        let (mut bits, mut occasions) = (self.0, Occasion::ALL);
        while let [first, rest @ ..] = occasions {
            if first.role() as u8 != role as u8 {
                bits &= !Self::trigger(*first).0;
            }
            occasions = rest;
        }
        Self(bits)
    }

    /// It has a trigger on this occasion.
    #[inline(always)]
    pub const fn trigger(on: Occasion) -> Self {
        Self(1 << BITS[on as usize])
    }

    /// It has a trigger on one of these points, as either party.
    #[inline(always)]
    pub const fn of<const N: usize>(points: [Point; N]) -> Self {
        let (mut bits, mut next) = (0, 0);
        while next < N {
            let mut occasions = points[next].occasions();
            while let [(_, first), rest @ ..] = occasions {
                (bits, occasions) = (bits | Self::trigger(*first).0, rest);
            }
            next += 1;
        }
        Self(bits)
    }

    /// A trigger or a hook may answer this point.
    #[inline(always)]
    pub const fn hearing(point: Point) -> Self {
        Self::all([Self::HOOKS, Self::of([point])])
    }

    #[inline(always)]
    pub const fn all<const N: usize>(parts: [Self; N]) -> Self {
        let (mut bits, mut next) = (0, 0);
        while next < N {
            bits |= parts[next].0;
            next += 1;
        }
        Self(bits)
    }

    #[inline(always)]
    pub const fn any(self, of: Self) -> bool {
        self.0 & of.0 != 0
    }

    pub const fn without(self, these: Self) -> Self {
        Self(self.0 & !these.0)
    }

    pub fn when(self, holds: bool) -> Self {
        if holds { self } else { Self::NONE }
    }
}

impl BitOr for Extras {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Extras {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl FromIterator<Self> for Extras {
    fn from_iter<I: IntoIterator<Item = Self>>(all: I) -> Self {
        all.into_iter().fold(Self::NONE, BitOr::bitor)
    }
}
