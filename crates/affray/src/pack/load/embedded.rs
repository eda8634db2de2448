//! Reads a pack's table from within a save or a replay.
//!
//! Serde compiles every table afresh for each deserializer that meets it. Going through the tree keeps that to
//! one, and gives the table the messages that it would get in a pack.

use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value as Json;

use super::tree::{Node, Room, Span, Value};
use super::{DecodeError, actors, weight};
use crate::pack::Pack;

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(transparent)]
pub(crate) struct Embedded<T>(pub T);

impl<'de, T: DeserializeOwned> Deserialize<'de> for Embedded<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        (decode_json(Json::deserialize(deserializer)?).map(Self)).map_err(D::Error::custom)
    }
}

fn decode_json<T: DeserializeOwned>(json: Json) -> Result<T, String> {
    let node = node(json);
    weight::check_part(&node)?;
    T::deserialize(&node).map_err(DecodeError::with_path)
}

/// The pack of a replay.
pub(crate) fn decode_pack_text(json: &str) -> Result<Pack, String> {
    let mut root = super::json::parse(json, 0, &mut Room::of_pack())
        .map_err(|mut errors| errors.remove(0).1)?;
    weight::of_pack(&root, 0)?;
    let written = actors::take(&mut root);
    let mut pack = Pack::deserialize(&root).map_err(DecodeError::with_path)?;
    drop(root);
    pack.actors = actors::decode(written).map_err(DecodeError::with_path)?;
    Ok(pack)
}

pub(super) fn node(json: Json) -> Node {
    let value = match json {
        Json::Null => Value::Null,
        Json::Bool(flag) => Value::Bool(flag),
        Json::Number(number) => (number.as_i64().map(Value::Integer))
            .or(number.as_u64().map(Value::Huge))
            .unwrap_or(Value::Float(number.as_f64().unwrap_or_default())),
        Json::String(text) => Value::Text(text),
        Json::Array(items) => Value::List(items.into_iter().map(node).collect()),
        Json::Object(entries) => Value::Table(
            entries
                .into_iter()
                .map(|(key, value)| (key, node(value)))
                .collect(),
        ),
    };
    Node::new(value, Span::default())
}
