//! Events as JSON, and as short lines to compare with.

use std::fmt;

use affray::{Battle, Event};
use serde_json::Value;

/// The fields that a line shows, in this order, where the event has them. Any other is read from the
/// JSON, so that a new field breaks no line.
const SHOWN: &str = "battle round actor skill target status with amount critical duration hp_delta chance winner rounds";

/// A run of events. It equals an array of lines such as `"damaged hero hit rat 20 critical"`.
#[derive(Clone, Default, PartialEq)]
pub struct Log(pub Vec<Value>);

impl Log {
    pub fn new(battle: &Battle, events: &[Event]) -> Self {
        Self(
            events
                .iter()
                .map(|event| battle.event_json(event))
                .collect(),
        )
    }

    /// The events with one of these names, such as `"damaged missed"`.
    pub fn only(&self, names: &str) -> Self {
        let is_named = |event: &&Value| names.split(' ').any(|name| event["event"] == name);
        Self(self.0.iter().filter(is_named).cloned().collect())
    }

    /// The one event with this name.
    #[track_caller]
    pub fn one(&self, name: &str) -> Value {
        assert_eq!(self.count(name), 1, "`{name}` events in {self:#?}");
        self.only(name).0.remove(0)
    }

    pub fn count(&self, names: &str) -> usize {
        self.only(names).0.len()
    }

    /// A numeric field of each event with one of these names.
    pub fn numbers(&self, names: &str, field: &str) -> Vec<i64> {
        self.only(names)
            .0
            .iter()
            .map(|event| event[field].as_i64().unwrap())
            .collect()
    }

    /// A field of each event with one of these names, joined by spaces.
    pub fn words(&self, names: &str, field: &str) -> String {
        let words: Vec<_> = self
            .only(names)
            .0
            .iter()
            .map(|event| word(&event[field]))
            .collect();
        words.join(" ")
    }

    /// The amount of each hit and heal.
    pub fn amounts(&self) -> Vec<i64> {
        self.numbers("damaged healed", "amount")
    }

    /// The skills that were used, as in `"jab kick"`.
    pub fn skills(&self) -> String {
        self.words("skill_used", "skill")
    }

    /// Whose turns began, as in `"hero rat hero"`.
    pub fn turns(&self) -> String {
        self.words("turn_started", "actor")
    }

    pub fn lines(&self) -> Vec<String> {
        self.0.iter().map(line).collect()
    }
}

fn word(value: &Value) -> String {
    value
        .as_str()
        .map_or_else(|| value.to_string(), str::to_owned)
}

fn line(event: &Value) -> String {
    let fields = SHOWN.split(' ').filter_map(|key| match event.get(key)? {
        Value::Bool(flag) => flag.then(|| key.to_owned()),
        value => Some(word(value)),
    });
    fields.fold(word(&event["event"]), |line, field| {
        format!("{line} {field}")
    })
}

impl<const N: usize> PartialEq<[&str; N]> for Log {
    fn eq(&self, lines: &[&str; N]) -> bool {
        self.lines() == lines
    }
}

impl fmt::Debug for Log {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.lines().fmt(f)
    }
}
