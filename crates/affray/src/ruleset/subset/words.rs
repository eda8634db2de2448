//! The words in a piece of a pack that might name something.
//!
//! No key is known to hold a reference. Every key and every text might, so a new key needs nothing here, and a word
//! that only looks like an id costs one entry too many.

use serde_json::Value;

pub(super) fn of_value<'a>(value: &'a Value, found: &mut impl FnMut(&'a str)) {
    match value {
        Value::String(text) => of_text(text, found),
        Value::Array(items) => items.iter().for_each(|item| of_value(item, found)),
        Value::Object(entries) => {
            (entries.iter()).for_each(|(key, value)| of_key(key, value, found));
        }
        _ => {}
    }
}

pub(super) fn of_key<'a>(key: &'a str, value: &'a Value, found: &mut impl FnMut(&'a str)) {
    of_text(key, found);
    // These are only handed back, and prose would tie every entry to every other.
    if !matches!(key, "meta" | "description") {
        of_value(value, found);
    }
}

/// The text itself and, as it may be a formula, each name and each quotation in it.
pub(super) fn of_text<'a>(text: &'a str, found: &mut impl FnMut(&'a str)) {
    let parts_names = |letter: char| !letter.is_alphanumeric() && letter != '_';
    found(text);
    if text.contains(parts_names) {
        let quoted = text.split('\'').chain(text.split('"'));
        let words = text.split(parts_names).chain(quoted);
        words.filter(|word| !word.is_empty()).for_each(found);
    }
}

/// A word, and what is left of it without each prefix: `max_mana` speaks of `mana`.
pub(super) fn with_stems(word: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(word), |word| Some(word.split_once('_')?.1))
}

/// The words of `before` that are no longer in the same place in `after`.
pub(super) fn lost<'a>(before: &'a Value, after: &Value, found: &mut impl FnMut(&'a str)) {
    match (before, after) {
        (Value::Object(before), Value::Object(after)) => {
            for (key, value) in before {
                match after.get(key) {
                    Some(kept) => lost(value, kept, found),
                    None => of_key(key, value, found),
                }
            }
        }
        (Value::Array(before), Value::Array(_)) => {
            for (index, item) in before.iter().enumerate() {
                lost(item, &after[index], found);
            }
        }
        _ if before == after => {}
        _ => of_value(before, found),
    }
}
