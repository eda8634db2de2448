//! The battle's only source of chance.

mod branches;
mod sums;

pub(crate) use branches::{Branches, Fork, Lean};

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use std::hint::cold_path;

use crate::ruleset::ai::monster::CERTAIN;
use crate::ruleset::formula::Ratio;

const STREAM: u64 = 777;

/// A battle's dice, as a game's own AI may draw them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dice(Pcg32);

/// Dice in a save. The public ones cannot be written down, so that no view gives them away.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SavedDice(pub Dice);

/// A seed in a save: text, since JavaScript cannot hold every one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(crate) struct SavedSeed(pub u64);

impl From<SavedSeed> for String {
    fn from(seed: SavedSeed) -> Self {
        seed.0.to_string()
    }
}

impl TryFrom<String> for SavedSeed {
    type Error = std::num::ParseIntError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse().map(Self)
    }
}

/// What the arithmetic of a hit draws from: the dice, or a stand-in that tries every roll.
pub(crate) trait Luck {
    /// A number below `sides`, which is not 0.
    fn roll(&mut self, sides: u32) -> u32;

    /// Whether a die of that many `sides` shows one of so many `faces`. It draws whatever the chance is.
    fn lands_among(&mut self, faces: i32, sides: u32) -> bool;

    #[inline(always)]
    fn lands(&mut self, percent: i32) -> bool {
        self.lands_among(percent, 100)
    }

    /// The same for a percent that may have a fraction, to a ten-thousandth.
    #[inline]
    fn lands_at(&mut self, percent: Ratio) -> bool {
        match percent.is_whole() {
            true => self.lands(percent.floor().clamp(0, 100) as i32),
            false => self.lands_among(percent.scaled(10_000).clamp(0, 1_000_000) as i32, 1_000_000),
        }
    }

    /// The sum of `count` dice, each from 1 to `sides`.
    #[inline]
    fn throw(&mut self, count: u32, sides: u32) -> i64 {
        let mut sum = count.into();
        for _ in 0..count {
            sum += i64::from(self.roll(sides));
        }
        sum
    }
}

/// What an engine draws from: its dice or, in a forecast, their stand-in.
pub(crate) enum Fate<'a> {
    Dice(&'a mut Dice),
    Forecast(&'a mut Branches),
}

impl Fate<'_> {
    #[inline(always)]
    pub fn reborrow(&mut self) -> Fate<'_> {
        match self {
            Self::Dice(dice) => Fate::Dice(dice),
            Self::Forecast(branches) => Fate::Forecast(branches),
        }
    }
}

impl Luck for Fate<'_> {
    #[inline(always)]
    fn roll(&mut self, sides: u32) -> u32 {
        match self {
            Self::Dice(dice) => Luck::roll(*dice, sides),
            Self::Forecast(branches) => branches.roll(sides),
        }
    }

    #[inline(always)]
    fn lands_among(&mut self, faces: i32, sides: u32) -> bool {
        match self {
            Self::Dice(dice) => dice.lands_among(faces, sides),
            Self::Forecast(branches) => branches.lands_among(faces, sides),
        }
    }

    #[inline(always)]
    fn throw(&mut self, count: u32, sides: u32) -> i64 {
        match self {
            Self::Dice(dice) => dice.throw(count, sides),
            Self::Forecast(branches) => branches.throw(count, sides),
        }
    }
}

/// The output function of SplitMix64.
#[inline]
fn scrambled(seed: u64, key: u64) -> u64 {
    let mut mixed = seed.wrapping_add(key.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    mixed = (mixed ^ mixed >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ mixed >> 31
}

impl Dice {
    #[inline]
    pub(crate) fn new(seed: u64) -> Self {
        Self(Pcg32::new(seed, STREAM))
    }

    /// Dice that have nothing in common with those of `seed`, or of any other `key`.
    #[inline]
    pub(crate) fn derived(seed: u64, key: u64) -> Self {
        // PCG's draws from neighbouring seeds are related.
        Self::new(scrambled(seed, key))
    }

    /// A seed for other dice, small enough for JavaScript to hold.
    pub(crate) fn draw_seed(&mut self) -> u64 {
        self.0.next_u64() >> 11
    }

    /// A monster's chance, in ten-thousandths. What is certain either way draws nothing.
    pub(crate) fn comes_up(&mut self, chance: u32) -> bool {
        chance >= CERTAIN || chance > 0 && self.roll(CERTAIN) < chance
    }

    /// Draws a number below `sides`; 0 counts as 1.
    #[inline]
    pub fn roll(&mut self, sides: u32) -> u32 {
        Luck::roll(self, sides.max(1))
    }
}

impl Luck for Dice {
    /// PCG's reference draw. Written out here because a library is free to change how it bounds a
    /// number, and that would change every battle.
    #[inline(always)]
    fn roll(&mut self, sides: u32) -> u32 {
        loop {
            let output = self.0.next_u32();
            // The rejected outputs are all below `sides`, so the division is almost never needed.
            if output >= sides || output >= sides.wrapping_neg() % sides {
                return output % sides;
            }
            cold_path();
        }
    }

    #[inline(always)]
    fn lands_among(&mut self, faces: i32, sides: u32) -> bool {
        (self.roll(sides) as i32) < faces
    }
}

/// As text, since JavaScript cannot hold the number.
impl Serialize for SavedDice {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!("{:016x}", self.0.0.state()))
    }
}

impl<'de> Deserialize<'de> for SavedDice {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let state = u64::from_str_radix(&String::deserialize(deserializer)?, 16)
            .map_err(D::Error::custom)?;
        Ok(Self(Dice(Pcg32::from_state(state, STREAM))))
    }
}
