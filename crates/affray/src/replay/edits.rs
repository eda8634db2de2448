//! How a pack differs from the one in a replay.

use std::collections::BTreeSet;
use std::fmt;

use serde::Serialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::Replay;
use crate::gather::Gather;
use crate::json_text::JsonText;
use crate::pack::{At, Map};
use crate::{Ruleset, StateHash, printable};

/// One value that is not as it was recorded. `Display` gives it as a line.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Edit {
    /// Where it is in the pack, such as `skills.firebolt.power`.
    pub path: String,
    /// What it was, or `null` if it was not there.
    pub recorded: Value,
    /// What it is, or `null` if it is gone.
    pub now: Value,
}

impl Replay {
    /// Every value in which a pack differs from the recorded one. It plays nothing.
    ///
    /// ```
    /// # let rules = affray::Ruleset::load("examples/cellar.toml")?;
    /// # let battle = affray::Battle::start(&rules, "cellar", 7, &mut ())?;
    /// let replay = affray::replay::Timeline::from(battle).replay();
    /// let edits = replay.edits(&rules.with(["skills.bite.power=7"])?);
    /// assert_eq!(edits[0].to_string(), "skills.bite.power was 6, and is now 7");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn edits(&self, rules: &Ruleset) -> Vec<Edit> {
        let mut edits = Vec::new();
        compare_texts(
            self.pack.raw(),
            JsonText::of(rules.pack()).raw(),
            At::Root,
            &mut edits,
        );
        edits
    }
}

/// Parses only what is spelt otherwise, since a whole pack takes many times its size as a [`Value`].
fn compare_texts(recorded: &RawValue, now: &RawValue, at: At, edits: &mut Vec<Edit>) {
    let texts = [recorded.get(), now.get()];
    if texts[0] == texts[1] {
        return;
    }
    if let [Ok(before), Ok(after)] = texts.map(serde_json::from_str::<Map<&RawValue>>) {
        for key in before.keys().chain(after.keys()).gather::<BTreeSet<_>>() {
            let [before, after] =
                [&before, &after].map(|table| table.get(key).map_or(RawValue::NULL, |raw| raw));
            compare_texts(before, after, at.key(key), edits);
        }
        return;
    }
    let [recorded, now] = texts.map(|text| serde_json::from_str(text).unwrap_or_default());
    compare(&recorded, &now, at, edits);
}

fn compare(recorded: &Value, now: &Value, at: At, edits: &mut Vec<Edit>) {
    match (recorded, now) {
        (Value::Object(before), Value::Object(after)) => {
            for key in before.keys().chain(after.keys()).gather::<BTreeSet<_>>() {
                compare(&recorded[key], &now[key], at.key(key), edits);
            }
        }
        (Value::Array(before), Value::Array(after)) if before.len() == after.len() => {
            for (index, (before, after)) in before.iter().zip(after).enumerate() {
                compare(before, after, at.index(index), edits);
            }
        }
        _ if StateHash::of(recorded) == StateHash::of(now) => {}
        _ => edits.push(Edit {
            path: at.to_path().to_string(),
            recorded: recorded.clone(),
            now: now.clone(),
        }),
    }
}

impl fmt::Display for Edit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [recorded, now] = [&self.recorded, &self.now].map(Value::to_string);
        let change = match (&self.recorded, &self.now) {
            (Value::Null, _) => format!("is new: {now:.80}"),
            (_, Value::Null) => "is gone".into(),
            _ => format!("was {recorded:.80}, and is now {now:.80}"),
        };
        f.write_str(&printable(&format!("{} {change}", self.path)))
    }
}
