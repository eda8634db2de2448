//! How much of its HP a group has left, in whole numbers, so that sums of it are exact.

/// The whole, in [`Health::thousandths`].
pub(crate) const THOUSAND: u64 = 1_000;

#[derive(Clone, Copy)]
pub(crate) struct Health {
    hp: u64,
    pub max_hp: u64,
}

impl Health {
    /// From each member's HP and maximum.
    #[inline]
    pub fn of(members: impl Iterator<Item = (i32, i32)>) -> Self {
        members.fold(Self { hp: 0, max_hp: 0 }, |sum, (hp, max_hp)| Self {
            hp: sum.hp + hp.max(0) as u64,
            max_hp: sum.max_hp + max_hp.max(0) as u64,
        })
    }

    pub fn thousandths(self) -> u64 {
        self.hp * THOUSAND / self.max_hp.max(1)
    }

    /// Rounded up, so that only the downed have none.
    #[inline]
    pub fn percent(self) -> u64 {
        (self.hp * 100).div_ceil(self.max_hp.max(1))
    }
}
