//! What changes in a battle from one event to the next. The comments here describe the protocol in its schema.
//!
//! It is found by comparing the battle's JSON, so it covers all that a scene shows and costs the engine nothing.

use std::collections::{HashMap, HashSet};

use serde::Serialize;
use serde_json::Value;

/// One value of a scene's `battle` that has changed.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "SceneChange"))]
pub(crate) struct Change {
    /// The position among the step's `events` of the one that it comes with; `null` in a step that has none.
    pub event: Option<usize>,
    /// The keys that lead to it, as in `["actors", "mage", "resources", "mana", "amount"]`. An entry of a list goes by its
    /// `id`, or else its `name`. With no keys, it is a whole battle as it begins.
    pub path: Vec<String>,
    /// What it was; `null` for a new entry, which goes last in its list.
    from: Value,
    /// What it is; `null` for an entry that is gone.
    to: Value,
    /// For a cost, the skill that it pays for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub paid_for: Option<String>,
}

pub(crate) fn between(before: &Value, after: &Value) -> Vec<Change> {
    let mut changes = Vec::new();
    compare(&mut Vec::new(), before, after, &mut changes);
    changes
}

fn compare<'a>(path: &mut Vec<&'a str>, from: &'a Value, to: &'a Value, changes: &mut Vec<Change>) {
    if from == to {
        return;
    }
    let Some(pairs) = entries(from)
        .zip(entries(to))
        .and_then(|(old, new)| paired(&old, &new, from.is_array()))
    else {
        return changes.push(Change {
            event: None,
            path: path.iter().map(|&key| key.into()).collect(),
            from: from.clone(),
            to: to.clone(),
            paid_for: None,
        });
    };
    for (key, from, to) in pairs {
        path.push(key);
        compare(path, from, to, changes);
        path.pop();
    }
}

type Entries<'a> = Vec<(&'a str, &'a Value)>;

/// `None` for a plain value, and for a list whose entries cannot be told apart.
fn entries(value: &Value) -> Option<Entries<'_>> {
    if let Value::Object(table) = value {
        return Some(
            table
                .iter()
                .map(|(key, value)| (key.as_str(), value))
                .collect(),
        );
    }
    let mut seen = HashSet::new();
    let keyed = value.as_array()?.iter().map(|entry| {
        let key = entry.get("id").or(entry.get("name"))?.as_str()?;
        seen.insert(key).then_some((key, entry))
    });
    keyed.collect()
}

/// `None` for a list that has not only lost entries and gained some at its end.
fn paired<'a>(
    old: &Entries<'a>,
    new: &Entries<'a>,
    is_list: bool,
) -> Option<Vec<(&'a str, &'a Value, &'a Value)>> {
    let [was, is] = [old, new].map(|entries| HashMap::<_, _>::from_iter(entries.iter().copied()));
    let kept = old.iter().filter(|entry| is.contains_key(entry.0));
    if is_list && kept.zip(new).any(|(old, new)| old.0 != new.0) {
        return None;
    }
    let earlier = old
        .iter()
        .map(|&(key, from)| (key, from, is.get(key).copied().unwrap_or(&Value::Null)));
    let added = new.iter().filter(|entry| !was.contains_key(entry.0));
    Some(
        earlier
            .chain(added.map(|&(key, to)| (key, &Value::Null, to)))
            .collect(),
    )
}
