//! The pack as it is being made, and its text.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use serde_json::{Map, Value, json};
use toml_writer::{ToTomlKey, ToTomlValue};

use crate::formula::digits;

/// Each file, with its first line and the sections that it holds.
const FILES: [(&str, &str, &[&str]); 9] = [
    (
        "pack.toml",
        "The party, and what the import left out.",
        &["party", "currencies", "caveats"],
    ),
    (
        "skills.toml",
        "Skills and items. The formula of each has its id, in formulas.toml.",
        &["skills", "items"],
    ),
    (
        "formulas.toml",
        "The editor's formulas, and the stats that its traits change.",
        &["formulas", "stats"],
    ),
    ("states.toml", "States, buffs and growth.", &["statuses"]),
    ("equipment.toml", "Weapons and armour.", &["equipment"]),
    (
        "classes.toml",
        "The traits of each class, and its parameters and EXP by level.",
        &["abilities", "tables", "curves"],
    ),
    (
        "battlers.toml",
        "Actors, enemies and their drops.",
        &["actors", "loot"],
    ),
    (
        "troops.toml",
        "Troops, each against the starting party.",
        &["encounters"],
    ),
    (
        "maps.toml",
        "The maps that have random encounters, a shop or an inn, as places for routes.",
        &["places"],
    ),
];

/// A list that would make a longer line has one for each item.
const WIDEST: usize = 110;

/// The entries of each section. In `party`, they are its keys.
#[derive(Default)]
pub(crate) struct Draft {
    sections: BTreeMap<&'static str, Map<String, Value>>,
    /// Those that the user's own file has, by section and id.
    pub supplied: BTreeSet<(String, String)>,
}

impl Draft {
    pub fn add(&mut self, section: &'static str, id: impl Into<String>, entry: Value) {
        self.sections
            .entry(section)
            .or_default()
            .insert(id.into(), entry);
    }

    pub fn entries(&self, section: &str) -> impl Iterator<Item = (&String, &Value)> {
        self.sections.get(section).into_iter().flatten()
    }

    pub fn entry_mut(&mut self, section: &str, id: &str) -> Option<&mut Value> {
        self.sections.get_mut(section)?.get_mut(id)
    }

    pub fn has(&self, section: &str, id: &str) -> bool {
        self.sections
            .get(section)
            .is_some_and(|all| all.contains_key(id))
    }

    pub fn remove(&mut self, section: &str, id: &str) {
        if let Some(entries) = self.sections.get_mut(section) {
            entries.remove(id);
        }
    }

    pub fn is_supplied(&self, section: &str, id: &str) -> bool {
        self.supplied.contains(&(section.into(), id.into()))
    }

    pub fn files(&self, name: &str) -> Vec<(String, String)> {
        let write = |(index, (file, about, sections)): (usize, (&str, &str, &[&str]))| {
            let mut text = format!("# {about}\n");
            if index == 0 {
                _ = write!(text, "format = 1\nname = {}\n", name.to_toml_value());
            }
            sections
                .iter()
                .for_each(|section| self.write_section(section, &mut text));
            (file.into(), text)
        };
        FILES.into_iter().enumerate().map(write).collect()
    }

    fn write_section(&self, section: &str, text: &mut String) {
        let mut entries = Vec::from_iter(
            self.entries(section)
                .filter(|(id, _)| !self.is_supplied(section, id)),
        );
        entries.sort_by_cached_key(|(id, _)| in_natural_order(id));
        let is_flat = matches!(section, "party" | "formulas" | "stats" | "tables");
        if is_flat && !entries.is_empty() {
            _ = writeln!(text, "\n[{section}]");
        }
        for (id, entry) in entries {
            match entry.as_object().filter(|_| !is_flat) {
                None => write_at(&id.to_toml_key(), entry, text),
                Some(keys) => {
                    _ = writeln!(text, "\n[{section}.{}]", id.to_toml_key());
                    keys.iter()
                        .for_each(|(key, value)| write_at(&key.to_toml_key(), value, text));
                }
            }
        }
    }
}

/// `skill_2` before `skill_10`.
fn in_natural_order(id: &str) -> Vec<(String, u64)> {
    id.split('_')
        .map(|word| {
            word.parse()
                .map_or((word.into(), 0), |number| (String::new(), number))
        })
        .collect()
}

/// What is null or empty is left out.
fn is_given(value: &Value) -> bool {
    !(value.is_null()
        || value == ""
        || value.as_array().is_some_and(Vec::is_empty)
        || value
            .as_object()
            .is_some_and(|all| !all.values().any(is_given)))
}

fn write_at(path: &str, value: &Value, text: &mut String) {
    let line = inline(value);
    match value {
        // An empty list of wearers is nobody.
        _ if !(is_given(value) || path == "worn_by") => {}
        Value::Array(items) if line.len() > WIDEST && items.iter().any(Value::is_object) => {
            _ = writeln!(text, "{path} = [");
            items
                .iter()
                .for_each(|item| _ = writeln!(text, "  {},", inline(item)));
            text.push_str("]\n");
        }
        Value::Object(keys) if line.len() > WIDEST => {
            keys.iter().for_each(|(key, value)| {
                write_at(&format!("{path}.{}", key.to_toml_key()), value, text)
            });
        }
        _ => _ = writeln!(text, "{path} = {line}"),
    }
}

pub(crate) fn inline(value: &Value) -> String {
    match value {
        Value::String(text) => text.to_toml_value(),
        Value::Array(items) => format!("[{}]", Vec::from_iter(items.iter().map(inline)).join(", ")),
        Value::Object(keys) => {
            let given = keys.iter().filter(|(_, value)| is_given(value));
            format!(
                "{{ {} }}",
                Vec::from_iter(given.map(|(key, value)| format!(
                    "{} = {}",
                    key.to_toml_key(),
                    inline(value)
                )))
                .join(", ")
            )
        }
        other => other.to_string(),
    }
}

/// A formula as a key's value: a plain number where it is a whole one.
pub(crate) fn amount(text: &str) -> Value {
    text.parse::<i64>()
        .map_or_else(|_| json!(text), |number| json!(number))
}

/// The same for a percent, whose fraction needs its sign.
pub(crate) fn percent(number: f64) -> Value {
    let text = digits(number);
    text.parse::<i64>()
        .map_or_else(|_| json!(format!("{text}%")), |number| json!(number))
}

/// Gives an entry more keys.
pub(crate) fn extend(entry: &mut Value, keys: Value) {
    if let (Value::Object(entry), Value::Object(keys)) = (entry, keys) {
        entry.extend(keys);
    }
}
