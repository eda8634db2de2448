//! A digest of JSON that does not depend on how the JSON is spelt.

use std::fmt;
use std::hash::Hasher;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;
use twox_hash::XxHash64;

use crate::canonical;

/// A digest of everything that affects play, the same on every machine. As JSON it is 16 hex digits.
///
/// It finds accidents, and is no defence against a cheat.
///
/// ```
/// # let rules = affray::Ruleset::load("examples/cellar.toml")?;
/// # let mut battle = affray::Battle::start(&rules, "cellar", 7, &mut ())?;
/// let mut elsewhere = battle.clone();
/// battle.step_turn(&mut ());
/// assert_ne!(battle.state_hash(), elsewhere.state_hash());
/// elsewhere.step_turn(&mut ());
/// assert_eq!(battle.state_hash(), elsewhere.state_hash());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct StateHash(u64);

impl StateHash {
    pub(crate) fn of(value: &Value) -> Self {
        let mut hasher = XxHash64::with_seed(0);
        canonical::value(value, &mut |bytes| hasher.write(bytes));
        Self(hasher.finish())
    }

    /// Of these very bytes, however else they could be spelt.
    pub(crate) fn of_text(text: &str) -> Self {
        Self(XxHash64::oneshot(0, text.as_bytes()))
    }

    pub(crate) fn of_numbers(numbers: &[u64]) -> Self {
        let mut hasher = XxHash64::with_seed(0);
        for number in numbers {
            hasher.write(&number.to_le_bytes());
        }
        Self(hasher.finish())
    }
}

impl From<StateHash> for u64 {
    fn from(hash: StateHash) -> Self {
        hash.0
    }
}

impl From<u64> for StateHash {
    fn from(bits: u64) -> Self {
        Self(bits)
    }
}

impl fmt::Display for StateHash {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl fmt::Debug for StateHash {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Serialize for StateHash {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for StateHash {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        u64::from_str_radix(&String::deserialize(deserializer)?, 16)
            .map(Self)
            .map_err(D::Error::custom)
    }
}

crate::schema::described!(StateHash as "StateHash" = String);
