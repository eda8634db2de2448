//! Which parts of the engine a battle needs. One that needs none runs a loop compiled without them.

use std::ops::{BitOr, BitOrAssign};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Features(u16);

impl Features {
    pub const NONE: Self = Self(0);
    /// Turns of several steps, and an AI that plans them.
    pub const PLANS: Self = Self(1);
    /// Positions.
    pub const SPACE: Self = Self(1 << 1);
    /// Who targeted whom, and how dangerous each actor looks.
    pub const WEIGHTS: Self = Self(1 << 2);
    /// Damage rolls, parts and settings, and the stats of dodging, knockback and undying.
    pub const DAMAGE: Self = Self(1 << 3);
    /// Any order but one turn each by initiative.
    pub const SCHEDULE: Self = Self(1 << 4);
    pub const DELAY: Self = Self(1 << 5);
    pub const HISTORY: Self = Self(1 << 6);
    pub const OBJECTIVES: Self = Self(1 << 7);
    /// A game's own code that may change the battle.
    pub const HOOKS: Self = Self(1 << 8);
    /// Stats that are more than a base and flat modifiers.
    pub const STATS: Self = Self(1 << 9);
    /// Formulas, items, instincts, immunity and the effects beyond the core's five.
    pub const MECHANICS: Self = Self(1 << 10);
    pub const TRIGGERS: Self = Self(1 << 11);
    /// Statuses that outlast the battle.
    pub const PERSISTENCE: Self = Self(1 << 12);
    /// Whatever needs a turn to be planned and taken step by step.
    pub const STEPWISE: Self = Self(Self::EXTENDED.0 | Self::MECHANICS.0 | Self::TRIGGERS.0);
    /// Whatever may change the battle in the middle of something else.
    pub const REACTIONS: Self = Self(Self::HOOKS.0 | Self::TRIGGERS.0);
    /// What a game's own code may want to read or do.
    pub const EXTENDED: Self =
        Self(Self::PLANS.0 | Self::WEIGHTS.0 | Self::HISTORY.0 | Self::HOOKS.0);

    /// What saves call each, from the lowest bit up.
    const NAMES: [&str; 13] = [
        "plans",
        "space",
        "weights",
        "damage",
        "schedule",
        "delay",
        "history",
        "objectives",
        "hooks",
        "stats",
        "mechanics",
        "triggers",
        "persistence",
    ];

    pub fn named(name: &str) -> Option<Self> {
        Self::NAMES
            .iter()
            .position(|&known| known == name)
            .map(|bit| Self(1 << bit))
    }

    pub fn names(self) -> impl Iterator<Item = &'static str> {
        (0..)
            .zip(Self::NAMES)
            .filter(move |(bit, _)| self.0 >> bit & 1 == 1)
            .map(|(_, name)| name)
    }

    /// Whether any of `wanted` is on.
    #[inline(always)]
    pub fn has(self, wanted: Self) -> bool {
        self.0 & wanted.0 != 0
    }

    pub fn when(self, is_needed: bool) -> Self {
        if is_needed { self } else { Self::NONE }
    }

    pub fn without(self, unwanted: Self) -> Self {
        Self(self.0 & !unwanted.0)
    }
}

impl BitOr for Features {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Features {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl FromIterator<Self> for Features {
    fn from_iter<I: IntoIterator<Item = Self>>(all: I) -> Self {
        all.into_iter().fold(Self::NONE, BitOr::bitor)
    }
}
