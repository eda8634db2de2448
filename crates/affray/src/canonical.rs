//! JSON as the bytes that a digest reads, which do not depend on how the JSON is spelt.
//!
//! Each value is a tag, a 64-bit word and its contents. Keys go in order, and `2.0` counts as `2`.

use serde_json::{Map, Number, Value};

pub(crate) fn value(json: &Value, write: &mut impl FnMut(&[u8])) {
    match json {
        Value::Null => head(b'n', 0, write),
        Value::Bool(flag) => head(b'b', (*flag).into(), write),
        Value::Number(number) => match whole(number).map(i64::cast_unsigned).or(number.as_u64()) {
            Some(whole) => head(b'i', whole, write),
            None => head(b'f', number.as_f64().unwrap_or_default().to_bits(), write),
        },
        Value::String(text) => {
            head(b's', text.len() as u64, write);
            write(text.as_bytes());
        }
        Value::Array(items) => {
            begin_array(items.len(), write);
            items.iter().for_each(|item| value(item, write));
        }
        Value::Object(entries) => {
            begin_object(entries.len(), write);
            for (name, entry) in in_order(entries) {
                key(name, write);
                value(entry, write);
            }
        }
    }
}

/// Apart from [`value`], so that the sort is not compiled again for each writer.
fn in_order(entries: &Map<String, Value>) -> Vec<(&String, &Value)> {
    let mut entries: Vec<_> = entries.iter().collect();
    entries.sort_unstable_by_key(|&(name, _)| name);
    entries
}

pub(crate) fn begin_array(length: usize, write: &mut impl FnMut(&[u8])) {
    head(b'a', length as u64, write);
}

pub(crate) fn begin_object(length: usize, write: &mut impl FnMut(&[u8])) {
    head(b'o', length as u64, write);
}

pub(crate) fn key(name: &str, write: &mut impl FnMut(&[u8])) {
    write(&(name.len() as u64).to_le_bytes());
    write(name.as_bytes());
}

fn head(tag: u8, word: u64, write: &mut impl FnMut(&[u8])) {
    write(&[tag]);
    write(&word.to_le_bytes());
}

pub(crate) fn whole(number: &Number) -> Option<i64> {
    let is_whole = |decimal: &f64| decimal.fract() == 0.0 && decimal.abs() < i64::MAX as f64;
    number.as_i64().or(number
        .as_f64()
        .filter(is_whole)
        .map(|decimal| decimal as i64))
}
