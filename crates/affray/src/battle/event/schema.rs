//! The JSON Schema of events, as `event_json` writes them.

use std::sync::Arc;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::Value;

use super::FinalHp;
use crate::pack::{Map, Occasion, Point};
use crate::{ActorId, SkillId, StatusId, TeamId};

/// What a field of an event becomes in JSON.
pub(super) trait InJson {
    type Shape: JsonSchema;
}

macro_rules! in_json {
    ($($($type:ty)|* => $shape:ty,)*) => {$($(
        impl InJson for $type {
            type Shape = $shape;
        }
    )*)*};
}

in_json! {
    bool => bool,
    i32 | u32 | i64 => i64,
    f64 => f64,
    &'static str | Arc<str> | ActorId | TeamId | SkillId | StatusId => String,
    Occasion => Occasion,
    Point => Point,
    Vec<Point> => Vec<Point>,
    Vec<(SkillId, u32)> | Vec<FinalHp> => Map<i64>,
}

impl<T: InJson> InJson for Option<T> {
    type Shape = Option<T::Shape>;
}

/// What brought an event about.
#[derive(JsonSchema)]
#[expect(dead_code, reason = "it is only described")]
struct Cause {
    /// `rules`, `host`, `hook`, `skill`, `item`, `status`, `knockback` or `trigger`.
    kind: String,
    /// The skill, item or status, or what a trigger is written on.
    id: Option<String>,
    /// A trigger's actor.
    owner: Option<String>,
    /// What a trigger is on: an `actor`, a `status`, `equipment`, an `ability`, a `skill`, a `team`, the `field` or the `rules`.
    bearer: Option<String>,
}

pub(super) fn kind(
    name: &str,
    description: &str,
    mut fields: Vec<(&str, Schema)>,
    generator: &mut SchemaGenerator,
) -> Schema {
    fields.insert(0, ("event", json_schema!({ "const": name })));
    fields.extend(match name {
        "battle_started" => Some(("battle", generator.subschema_for::<String>())),
        "captured" => Some(("species", generator.subschema_for::<String>())),
        "battle_ended" => Some(("max_hp", generator.subschema_for::<Map<i64>>())),
        _ => None,
    });
    fields.push(("cause", generator.subschema_for::<Cause>()));
    let required = Vec::from_iter(fields.iter().map(|&(key, _)| key));
    let properties: Value = fields.into_iter().collect();
    json_schema!({ "description": description.trim(), "type": "object", "properties": properties, "required": required })
}
