//! Reads a pack's table from within a save or a replay.
//!
//! Serde compiles every table afresh for each deserializer that meets it. Going through the tree keeps that to
//! one, and gives the table the messages that it would get in a pack.

use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value as Json;

use super::DecodeError;
use super::tree::{Node, Span, Value};
use crate::gather::Gather;

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(transparent)]
pub(crate) struct Embedded<T>(pub T);

impl<'de, T: DeserializeOwned> Deserialize<'de> for Embedded<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        (decode_json(&Json::deserialize(deserializer)?).map(Self)).map_err(D::Error::custom)
    }
}

pub(crate) fn decode_json<T: DeserializeOwned>(json: &Json) -> Result<T, String> {
    T::deserialize(&node(json)).map_err(DecodeError::with_path)
}

pub(super) fn node(json: &Json) -> Node {
    let value = match json {
        Json::Null => Value::Null,
        Json::Bool(flag) => Value::Bool(*flag),
        Json::Number(number) => (number.as_i64().map(Value::Integer))
            .or(number.as_u64().map(Value::Huge))
            .unwrap_or(Value::Float(number.as_f64().unwrap_or_default())),
        Json::String(text) => Value::Text(text.clone()),
        Json::Array(items) => Value::List(items.iter().map(node).collect()),
        Json::Object(entries) => Value::Table(
            entries
                .iter()
                .map(|(key, value)| (key.clone(), node(value)))
                .gather(),
        ),
    };
    Node::new(value, Span::default())
}
