//! A digest of JSON that does not depend on how the JSON is spelt.

use std::fmt;
use std::hash::Hasher;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{Number, Value};
use twox_hash::XxHash64;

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
        feed(value, &mut hasher);
        Self(hasher.finish())
    }

    pub(crate) fn of_numbers(numbers: &[u64]) -> Self {
        let mut hasher = XxHash64::with_seed(0);
        for number in numbers {
            hasher.write(&number.to_le_bytes());
        }
        Self(hasher.finish())
    }
}

/// Each value is a tag, a 64-bit word and its contents. Keys go in order, and `2.0` counts as `2`.
fn feed(value: &Value, hasher: &mut XxHash64) {
    let mut head = |tag: u8, word: u64| {
        hasher.write(&[tag]);
        hasher.write(&word.to_le_bytes());
    };
    match value {
        Value::Null => head(b'n', 0),
        Value::Bool(flag) => head(b'b', (*flag).into()),
        Value::Number(number) => match whole(number).map(i64::cast_unsigned).or(number.as_u64()) {
            Some(whole) => head(b'i', whole),
            None => head(b'f', number.as_f64().unwrap_or_default().to_bits()),
        },
        Value::String(text) => {
            head(b's', text.len() as u64);
            hasher.write(text.as_bytes());
        }
        Value::Array(items) => {
            head(b'a', items.len() as u64);
            items.iter().for_each(|item| feed(item, hasher));
        }
        Value::Object(entries) => {
            head(b'o', entries.len() as u64);
            let mut entries: Vec<_> = entries.iter().collect();
            entries.sort_unstable_by_key(|&(key, _)| key);
            for (key, value) in entries {
                hasher.write(&(key.len() as u64).to_le_bytes());
                hasher.write(key.as_bytes());
                feed(value, hasher);
            }
        }
    }
}

fn whole(number: &Number) -> Option<i64> {
    let is_whole = |decimal: &f64| decimal.fract() == 0.0 && decimal.abs() < i64::MAX as f64;
    number.as_i64().or(number
        .as_f64()
        .filter(is_whole)
        .map(|decimal| decimal as i64))
}

/// Undoes what a JSON library with nothing but floats makes of a save. The digest stays the same.
pub(super) fn restore_integers(value: &mut Value) {
    match value {
        Value::Number(number) => *number = whole(number).map_or(number.clone(), Number::from),
        Value::Array(items) => items.iter_mut().for_each(restore_integers),
        Value::Object(entries) => entries.values_mut().for_each(restore_integers),
        _ => {}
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
