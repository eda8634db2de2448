//! The recorded events of one step.

use std::fmt;
use std::ops::Deref;
use std::sync::OnceLock;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;
use serde_json::value::RawValue;

use crate::json_text::JsonText;

/// A step's events, as JSON. It reads like a `Vec<Value>`, which it dereferences to.
///
/// They are kept as text. Dereferencing parses them and keeps the result, which takes ten times the memory, so go
/// through a long recording with [`each`](Self::each).
#[derive(Clone)]
pub struct Events {
    /// A list.
    text: JsonText,
    parsed: OnceLock<Vec<Value>>,
}

impl Events {
    pub(super) fn new(list: JsonText) -> Self {
        Self {
            text: list,
            parsed: OnceLock::new(),
        }
    }

    /// Each event in turn, parsed afresh and not kept.
    pub fn each(&self) -> impl Iterator<Item = Value> {
        let events: Vec<&RawValue> = serde_json::from_str(self.json()).unwrap_or_default();
        (events.into_iter()).map(|event| serde_json::from_str(event.get()).unwrap_or_default())
    }

    /// The whole list, as its text.
    pub fn json(&self) -> &str {
        self.text.get()
    }
}

impl Deref for Events {
    type Target = Vec<Value>;

    fn deref(&self) -> &Vec<Value> {
        self.parsed.get_or_init(|| self.each().collect())
    }
}

impl<'a> IntoIterator for &'a Events {
    type Item = &'a Value;
    type IntoIter = std::slice::Iter<'a, Value>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl PartialEq for Events {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text || self.each().eq(other.each())
    }
}

impl fmt::Debug for Events {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.json())
    }
}

impl Serialize for Events {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.text.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Events {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = JsonText::deserialize(deserializer)?;
        match text.get().starts_with('[') {
            true => Ok(Self::new(text)),
            false => Err(D::Error::custom("a step's `events` are not a list")),
        }
    }
}
