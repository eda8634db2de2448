//! Reads the value that an override's path names.

use serde_json::{Value, json};

use super::overrides::{NAMING_KEYS, key_of_bare_number};
use super::toml::parse_key;
use crate::pack::Pack;

/// `None` where the pack leaves it unset.
pub fn written_value(pack: &Pack, path: &str) -> Option<Value> {
    let (pack, keys) = (json!(pack), parse_key(path.trim())?);
    let value = keys.iter().try_fold(&pack, |value, key| match value {
        Value::Array(items) => (items.iter().find(|item| id_of(item) == Some(key)))
            .or_else(|| items.get(key.parse::<usize>().ok()?)),
        _ => value.get(key),
    })?;
    // A bare number stands for this key of the table.
    let meant = match keys.last()?.as_str() {
        _ if keys[0] == "formulas" => value.get("gives"),
        key => key_of_bare_number(key).and_then(|key| value.get(key)),
    };
    let value = meant.unwrap_or(value);
    // A formula is kept as text, even where it is only a number.
    let number = (value.as_str().and_then(|text| text.parse::<f64>().ok()))
        .filter(|number| {
            number.is_finite() && !keys.iter().any(|key| key == "name" || key == "meta")
        })
        .map(Value::from);
    let value = number.as_ref().unwrap_or(value);
    // An override writes 3.0 as 3.
    let whole = value
        .as_f64()
        .filter(|number| value.is_f64() && number.fract() == 0.0 && number.abs() < 1e15);
    Some(whole.map_or_else(|| value.clone(), |number| (number as i64).into()))
}

fn id_of(item: &Value) -> Option<&str> {
    NAMING_KEYS
        .iter()
        .find_map(|key| item.get(key))
        .unwrap_or(item)
        .as_str()
}
