//! Values as TOML. Each function gives `None` for one that TOML cannot hold.

use serde_json::{Map, Value};
use toml_writer::{ToTomlKey, ToTomlValue};

pub(super) fn value(written: &Value) -> Option<String> {
    Some(match written {
        Value::Null => return None,
        Value::Bool(flag) => flag.to_string(),
        Value::Number(number) if number.is_f64() => format!("{:?}", number.as_f64()?),
        Value::Number(number) => number.as_i64()?.to_string(),
        Value::String(text) => text.to_toml_value(),
        Value::Array(items) => {
            let items: Option<Vec<_>> = items.iter().map(value).collect();
            format!("[{}]", items?.join(", "))
        }
        Value::Object(entries) if entries.is_empty() => "{}".into(),
        Value::Object(entries) => format!("{{ {} }}", assignments(entries)?.join(", ")),
    })
}

fn assignments<'a>(
    entries: impl IntoIterator<Item = (&'a String, &'a Value)>,
) -> Option<Vec<String>> {
    (entries.into_iter())
        .map(|(key, child)| Some(format!("{} = {}", key.to_toml_key(), value(child)?)))
        .collect()
}

/// A whole file, with a heading for each entry.
pub(super) fn document(pack: &Value) -> Option<String> {
    let mut lines = vec!["# What the sheets beside this file do not hold.".to_owned()];
    add_table(pack.as_object()?, &[], &mut lines)?;
    Some(lines.join("\n") + "\n")
}

fn add_table(table: &Map<String, Value>, path: &[String], lines: &mut Vec<String>) -> Option<()> {
    let (headed, plain): (Vec<_>, Vec<_>) =
        (table.iter()).partition(|(_, child)| child.is_object() && path.len() < 2);
    if !path.is_empty() && (headed.is_empty() || !plain.is_empty()) {
        lines.push(format!("\n[{}]", path.join(".")));
    }
    lines.extend(assignments(plain)?);
    headed.into_iter().try_for_each(|(key, child)| {
        add_table(
            child.as_object()?,
            &[path, &[key.to_toml_key()]].concat(),
            lines,
        )
    })
}
