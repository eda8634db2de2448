//! A recorded event for people to read, with nothing to look its ids up in.

use serde_json::Value;

/// As in "capture failed: actor hero, target slime, chance 40".
pub fn event_in_words(event: &Value) -> String {
    let told = (event.as_object().into_iter().flatten())
        .filter(|(key, _)| !matches!(key.as_str(), "event" | "cause"));
    let name = event["event"]
        .as_str()
        .unwrap_or_default()
        .replace('_', " ");
    let fields = listed(told);
    let colon = if fields.is_empty() { "" } else { ": " };
    format!("{name}{colon}{fields}")
}

fn listed<'a>(fields: impl Iterator<Item = (&'a String, &'a Value)>) -> String {
    let fields = fields.filter_map(|(key, value)| match value {
        Value::Null => None,
        Value::String(text) => Some(format!("{key} {text}")),
        Value::Object(inner) if inner.is_empty() => None,
        Value::Object(inner) => Some(format!("{key} ({})", listed(inner.iter()))),
        _ => Some(format!("{key} {value}")),
    });
    fields.collect::<Vec<_>>().join(", ")
}
