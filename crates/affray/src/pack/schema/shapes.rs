//! What a pack's types cannot derive of their schemas: short forms, and values that are read by hand.

use schemars::{Schema, json_schema};
use serde_json::{Value, json};

use crate::pack::syntax::shorthand::Shorthand;
use crate::pack::{
    Duration, Formula, Lifetime, Limit, Manoeuvre, Manoeuvres, Number, Percent, Point, Rate,
};
use crate::schema::described;

/// Lets a table's schema take the bare values that stand for it.
pub(in crate::pack) fn short_forms(table: &'static str) -> impl FnMut(&mut Schema) {
    move |schema| {
        allow_null(schema);
        let forms: Vec<Value> = with_shorthand!(table, forms());
        if !forms.is_empty() {
            let description = schema.remove("description");
            let all = Vec::from_iter([schema.as_value().clone()].into_iter().chain(forms));
            *schema = json_schema!({ "description": description, "anyOf": all });
        }
    }
}

/// A list or a table that is `null` counts as left out, as any other key does.
fn allow_null(table: &mut Schema) {
    let keys = table.get_mut("properties").and_then(Value::as_object_mut);
    for key in keys.into_iter().flat_map(|keys| keys.values_mut()) {
        if let Some(kind) = key.get_mut("type").filter(|kind| kind.is_string()) {
            *kind = json!([kind, "null"]);
        }
    }
}

fn forms<T: Shorthand>() -> Vec<Value> {
    let text = T::from_text("+1%").map(|_| match T::from_text("any") {
        Some(_) => json!({ "type": "string" }),
        None => json!({ "type": "string", "pattern": "^\\s*[+-][0-9]+\\s*%\\s*$" }),
    });
    let number = T::from_number(1.0).map(|_| match T::from_number(0.5) {
        Some(_) => json!({ "type": "number" }),
        None => json!({ "type": "integer" }),
    });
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
described!(Number as "Number", |_| json_schema!({
    "description": "A whole number, or a formula.",
    "type": ["integer", "string"],
}));
described!(Rate as "Rate", |_| json_schema!({
    "description": "A percent such as 35 or \"6.25%\", or a formula that gives one.",
    "type": ["number", "string"],
}));
described!(Lifetime as "Lifetime", |_| json_schema!({
    "description": "A whole number, a formula, or \"battle\".",
    "anyOf": [{ "type": ["integer", "string"] }, { "const": "battle" }],
}));
described!(Duration as "Duration", |_| json_schema!({ "anyOf": [{ "type": "integer" }, { "const": "battle" }] }));
described!(Limit as "Limit", |_| json_schema!({ "anyOf": [{ "type": "integer" }, { "const": "unlimited" }] }));
described!(Point as "Point", |_| json_schema!({ "description": "A position: [x, y].", "allOf": [pair()] }));
described!(Manoeuvres as "Manoeuvres", |generator| json_schema!({
    "anyOf": [{ "type": "boolean" }, generator.subschema_for::<Manoeuvre>(), generator.subschema_for::<Vec<Manoeuvre>>()],
}));
