//! What a battle must remember, since something in it looks back.

use std::ops::BitOr;

/// It follows from the pack and from who has entered the battle, so it is never stored.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Recall {
    /// Whom each actor last aimed at, and how dangerous it looks.
    pub targets: bool,
    /// The last few rounds.
    pub rounds: bool,
    /// The skill that each actor last used.
    pub skills: bool,
    /// The way that each actor looks.
    pub facing: bool,
    /// Where each stands in its team's line.
    pub ranks: bool,
}

impl Recall {
    pub const NOTHING: Self = Self::all_if(false);
    pub const TARGETS: Self = Self {
        targets: true,
        ..Self::NOTHING
    };
    pub const ROUNDS: Self = Self {
        rounds: true,
        ..Self::NOTHING
    };

    /// For a game's own code, which may look at anything.
    pub const fn all_if(is_extended: bool) -> Self {
        Self {
            targets: is_extended,
            rounds: is_extended,
            skills: false,
            facing: false,
            ranks: false,
        }
    }
}

impl BitOr for Recall {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self {
            targets: self.targets | other.targets,
            rounds: self.rounds | other.rounds,
            skills: self.skills | other.skills,
            facing: self.facing | other.facing,
            ranks: self.ranks | other.ranks,
        }
    }
}

impl FromIterator<Self> for Recall {
    fn from_iter<I: IntoIterator<Item = Self>>(all: I) -> Self {
        all.into_iter().fold(Self::NOTHING, BitOr::bitor)
    }
}
