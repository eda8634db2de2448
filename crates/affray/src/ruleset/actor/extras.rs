//! What there is to an actor besides HP, stats and plain skills: an index that lets a turn or a hit skip the rest.

use std::ops::{BitOr, BitOrAssign};

use crate::pack::Occasion;

/// A bit says that something may be there, and the code behind it looks. So a bit too many costs time and changes
/// nothing, and none is saved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Extras(u32);

impl Extras {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(u32::MAX);
    /// A game's own hooks run for it.
    pub const HOOKS: Self = Self(1);
    /// Its turn may be more than the first rule that it can follow, used at once and for the whole turn.
    pub const PLANS: Self = Self(1 << 1);
    /// It is guarding, shielded or covered.
    pub const STANCE: Self = Self(1 << 2);
    /// It has `dodge`, `crit_immune` or knockback.
    pub const DEFENSES: Self = Self(1 << 3);
    /// It does not take every type of damage in full.
    pub const RESISTANCE: Self = Self(1 << 4);
    pub const IMMUNITY: Self = Self(1 << 5);
    /// It has a modifier that does more than add.
    pub const SCALED_STATS: Self = Self(1 << 6);
    /// A reaction has stunned it, or taken it off the field.
    pub const INTERRUPTED: Self = Self(1 << 7);
    /// One of its statuses ticks by a formula.
    pub const TICK_FORMULA: Self = Self(1 << 8);
    /// It has more than one resource.
    pub const RESOURCES: Self = Self(1 << 9);
    /// It is a monster, whose instincts come before its rules.
    pub const INSTINCTS: Self = Self(1 << 10);
    pub const AMBUSH: Self = Self(1 << 11);
    pub const UNDYING: Self = Self(1 << 12);
    pub const ALWAYS_HITS: Self = Self(1 << 13);

    pub const HIT_TRIGGERS: Self = Self::all([
        Self::trigger(Occasion::HitDealt),
        Self::trigger(Occasion::HitTaken),
        Self::trigger(Occasion::DownedOther),
        Self::trigger(Occasion::HpBelow),
    ]);

    /// It has a trigger on this occasion.
    pub const fn trigger(on: Occasion) -> Self {
        Self(1 << (14 + on as u32))
    }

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
