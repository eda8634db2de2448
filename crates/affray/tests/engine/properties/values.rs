//! The random values that packs are made of.

use affray::limits;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::{Value, json};

pub const STAT: i64 = limits::STAT as i64;
pub const TURNS: i64 = limits::TURNS as i64;

pub type Json = BoxedStrategy<Value>;

/// Mostly from `low` to `usual`, and now and then `extreme`.
pub fn number(low: i64, usual: i64, extreme: i64) -> Json {
    prop_oneof![9 => low..=usual, 1 => Just(extreme)]
        .prop_map(Value::from)
        .boxed()
}

pub fn stat() -> Json {
    prop_oneof![8 => -8..=20_i64, 1 => -STAT..=STAT, 2 => select(&[-STAT, STAT][..])]
        .prop_map(Value::from)
        .boxed()
}

pub fn percent() -> Json {
    number(0, 100, 100)
}

pub fn multiplier() -> Json {
    prop_oneof![1 => Just(json!(0)), 5 => number(0, 300, limits::MULTIPLIER.into())].boxed()
}

pub fn duration() -> Json {
    prop_oneof![5 => number(1, 3, TURNS), 1 => Just(json!("battle"))].boxed()
}

pub fn flag() -> Json {
    any::<bool>().prop_map(Value::from).boxed()
}

pub fn word(words: &'static [&'static str]) -> Json {
    select(words).prop_map(Value::from).boxed()
}

pub fn maybe(value: Json) -> Json {
    prop_oneof![Just(Value::Null), value].boxed()
}

pub fn rarely(value: Json) -> Json {
    prop_oneof![3 => Just(Value::Null), 1 => value].boxed()
}

pub fn list(item: Json, length: std::ops::Range<usize>) -> Json {
    vec(item, length).prop_map(Value::from).boxed()
}

/// Leaves out each key whose value is null.
pub fn table(entries: impl IntoIterator<Item = (&'static str, Json)>) -> Json {
    let entries: Vec<_> = entries
        .into_iter()
        .map(|(key, value)| (Just(key), value))
        .collect();
    entries
        .prop_map(|entries| {
            entries
                .into_iter()
                .filter(|(_, value)| !value.is_null())
                .collect()
        })
        .boxed()
}

pub fn each(keys: &[&'static str], value: Json) -> Json {
    table(keys.iter().map(|&key| (key, value.clone())))
}

pub fn some(keys: &[&'static str], value: Json) -> Json {
    each(keys, rarely(value))
}

/// The keys of two tables, and of the tables in them; those of the second win.
pub fn joined(first: Json, second: Json) -> Json {
    (first, second)
        .prop_map(|(first, second)| merged(first, second))
        .boxed()
}

pub fn merged(first: Value, second: Value) -> Value {
    match (first, second) {
        (mut first @ Value::Object(_), Value::Object(second)) => {
            for (key, value) in second {
                first[&key] = merged(first[&key].take(), value);
            }
            first
        }
        (_, second) => second,
    }
}
