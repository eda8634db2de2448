//! The JSON Schema of packs, by which editors complete and check them. It covers shapes; ranges and
//! references are the ruleset's business.

use schemars::generate::SchemaSettings;
use schemars::{Schema, json_schema};
use serde_json::{Value, json};

use super::shorthand::Shorthand;
use super::{
    Application, Blast, Conditions, Duration, Formula, Limit, Manoeuvre, Manoeuvres, Member,
    Modifier, Motive, Movement, Pack, Percent, Point, Range, Roll, TileMap,
};
use crate::schema::described;

/// The JSON Schema (draft 7, which most editors read) of one file of a pack, with a description of each key.
pub fn schema() -> Value {
    let mut schema = SchemaSettings::draft07()
        .into_generator()
        .into_root_schema_for::<Pack>()
        .to_value();
    schema["title"] = "An Affray pack".into();
    schema["properties"]["$schema"] =
        json!({ "type": "string", "description": "Where this schema is." });
    for table in ["Actor", "Member"] {
        let keys = format!(
            "/definitions/{table}{}/properties",
            if table == "Member" { "/anyOf/0" } else { "" }
        );
        if let Some(keys) = schema.pointer_mut(&keys) {
            keys["icon_slug"] = keys["icon"].clone();
        }
    }
    schema
}

/// Lets a table's schema take the bare values that stand for it.
pub(super) fn short_forms(table: &'static str) -> impl FnMut(&mut Schema) {
    macro_rules! forms_of {
        ($($type:ident),*) => { match table { $(stringify!($type) => forms::<$type>(),)* _ => Vec::new() } };
    }
    move |schema| {
        let forms = forms_of!(
            Application,
            Blast,
            Conditions,
            Member,
            Modifier,
            Motive,
            Movement,
            Range,
            Roll,
            TileMap
        );
        if !forms.is_empty() {
            let description = schema.remove("description");
            let all = Vec::from_iter([schema.as_value().clone()].into_iter().chain(forms));
            *schema = json_schema!({ "description": description, "anyOf": all });
        }
    }
}

fn forms<T: Shorthand>() -> Vec<Value> {
    let text = T::from_text("+1%").map(|_| json!({ "type": "string" }));
    let number = T::from_number(1.0).map(|_| json!({ "type": "number" }));
    [text, number, T::from_numbers(&[1.0, 2.0]).map(|_| pair())]
        .into_iter()
        .flatten()
        .collect()
}

fn pair() -> Value {
    json!({ "type": "array", "items": { "type": "number" }, "minItems": 2, "maxItems": 2 })
}

described!(Percent as "Percent", |_| json_schema!({
    "description": "A whole percent: 35, or \"35%\".",
    "type": ["integer", "string"],
    "pattern": "^\\s*[+-]?[0-9]+\\s*%\\s*$",
}));
described!(Formula as "Formula", |_| json_schema!({
    "description": "A number, or arithmetic as text: \"user.atk * 4 - target.def * 2 + 2d6\".",
    "type": ["number", "string"],
}));
described!(Duration as "Duration", |_| json_schema!({ "anyOf": [{ "type": "integer" }, { "const": "battle" }] }));
described!(Limit as "Limit", |_| json_schema!({ "anyOf": [{ "type": "integer" }, { "const": "unlimited" }] }));
described!(Point as "Point", |_| json_schema!({ "description": "A position: [x, y].", "allOf": [pair()] }));
described!(Manoeuvres as "Manoeuvres", |generator| json_schema!({
    "anyOf": [{ "type": "boolean" }, generator.subschema_for::<Manoeuvre>(), generator.subschema_for::<Vec<Manoeuvre>>()],
}));
