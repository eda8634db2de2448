//! JSON that is kept as its text, which takes a tenth of the memory of a [`serde_json::Value`].

use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::value::{RawValue, to_raw_value};

/// One JSON value, as text that clones share. Two are equal when they are spelt alike.
#[derive(Clone, Debug)]
pub struct JsonText(Arc<RawValue>);

impl JsonText {
    pub(crate) fn of(value: &impl Serialize) -> Self {
        Self(to_raw_value(value).expect(SERIALIZES).into())
    }

    /// For bytes that `serde_json` wrote.
    pub(crate) fn from_written(bytes: Vec<u8>) -> Self {
        let text = String::from_utf8(bytes).expect("JSON is UTF-8");
        Self(RawValue::from_string(text).expect("it is JSON").into())
    }

    /// The text.
    pub fn get(&self) -> &str {
        self.0.get()
    }

    pub(crate) fn raw(&self) -> &RawValue {
        &self.0
    }
}

const SERIALIZES: &str = "every key is text, and memory takes every write";

/// `null`.
impl Default for JsonText {
    fn default() -> Self {
        Self::of(&())
    }
}

impl PartialEq for JsonText {
    fn eq(&self, other: &Self) -> bool {
        self.get() == other.get()
    }
}

impl Serialize for JsonText {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for JsonText {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Box::<RawValue>::deserialize(deserializer).map(|raw| Self(raw.into()))
    }
}

/// A JSON list that is written item by item.
#[derive(Debug, Default)]
pub struct JsonList(Vec<u8>);

impl JsonList {
    /// Gives the bytes that the item took.
    pub fn push(&mut self, item: &impl Serialize) -> usize {
        let before = self.0.len();
        self.0.push(if before == 0 { b'[' } else { b',' });
        serde_json::to_writer(&mut self.0, item).expect(SERIALIZES);
        self.0.len() - before
    }

    /// The whole list.
    pub fn finish(mut self) -> JsonText {
        if self.0.is_empty() {
            self.0.push(b'[');
        }
        self.0.push(b']');
        JsonText::from_written(self.0)
    }
}
