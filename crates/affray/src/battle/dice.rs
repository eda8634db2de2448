//! The battle's only source of chance.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

const STREAM: u64 = 777;

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Dice(Pcg32);

impl Dice {
    #[inline]
    pub fn new(seed: u64) -> Self {
        Self(Pcg32::new(seed, STREAM))
    }

    /// A number below `sides`, by PCG's reference draw. Written out here because a library is free to
    /// change how it bounds a number, and that would change every battle.
    #[inline]
    pub fn roll(&mut self, sides: u32) -> u32 {
        loop {
            let output = self.0.next_u32();
            // The rejected outputs are all below `sides`, so the division is almost never needed.
            if output >= sides || output >= sides.wrapping_neg() % sides {
                return output % sides;
            }
        }
    }

    /// Draws whatever the chance is, even at 0 and 100.
    #[inline]
    pub fn lands(&mut self, percent: i32) -> bool {
        (self.roll(100) as i32) < percent
    }
}
