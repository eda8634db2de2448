//! Reads a pack's table from within a command, a request or a save.
//!
//! Serde compiles every table afresh for each deserializer that meets it. Going through the tree keeps that to
//! one, and gives the table the messages that it would get in a pack.

use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer};
use serde_json::Value as Json;

use super::tree::{Node, Span, Value};
use crate::pack::path::Path;

pub(crate) fn embedded<'de, D: Deserializer<'de>, T: DeserializeOwned>(
    deserializer: D,
) -> Result<T, D::Error> {
    decode_json(&Json::deserialize(deserializer)?).map_err(D::Error::custom)
}

pub(crate) fn decode_json<T: DeserializeOwned>(json: &Json) -> Result<T, String> {
    T::deserialize(&node(json)).map_err(|mut error| {
        error.steps.reverse();
        match error.steps.len() {
            0 => error.message,
            1 if error.is_about_key() => error.message,
            _ => format!("`{}`: {}", Path(error.steps), error.message),
        }
    })
}

fn node(json: &Json) -> Node {
    let value = match json {
        Json::Null => Value::Null,
        Json::Bool(flag) => Value::Bool(*flag),
        Json::Number(number) => number.as_i64().map_or_else(
            || Value::Float(number.as_f64().unwrap_or_default()),
            Value::Integer,
        ),
        Json::String(text) => Value::Text(text.clone()),
        Json::Array(items) => Value::List(items.iter().map(node).collect()),
        Json::Object(entries) => Value::Table(
            entries
                .iter()
                .map(|(key, value)| (key.clone(), node(value)))
                .collect(),
        ),
    };
    Node::new(value, Span::default())
}
