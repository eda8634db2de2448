//! Extensions that do nothing, so that a pack which names a game's own code can be looked at without it.

use serde_json::{Value, json};

use crate::extension::{Extensions, Hooks};
use crate::replay::{Replay, Start};
use crate::{Command, View};

/// One for each name that the pack, the start or a command could mean as an extension's.
pub(super) fn of(replay: &Replay) -> Extensions {
    let start = match &replay.start {
        Start::Save(text) => serde_json::from_str(text).unwrap_or_default(),
        encounter => json!(encounter),
    };
    let commands = json!(Vec::from_iter(
        replay.steps.iter().map(|step| &step.command)
    ));
    let (mut stand_ins, mut unread) = (Extensions::new(), vec![&replay.pack, &start, &commands]);
    while let Some(value) = unread.pop() {
        unread.extend(value.as_array().into_iter().flatten());
        for (key, value) in value.as_object().into_iter().flatten() {
            stand_ins = names(value).fold(stand_ins, |all, name| register(all, key, name));
            unread.push(value);
        }
    }
    stand_ins
}

/// A text, the texts of a list or the keys of a table.
fn names(value: &Value) -> impl Iterator<Item = &str> {
    let listed = value
        .as_array()
        .into_iter()
        .flatten()
        .filter_map(Value::as_str);
    let keys = value.as_object().into_iter().flat_map(|table| table.keys());
    value
        .as_str()
        .into_iter()
        .chain(listed)
        .chain(keys.map(String::as_str))
}

fn register(all: Extensions, key: &str, name: &str) -> Extensions {
    match key {
        "hooks" => all.hooks(name, Hooks::new()),
        "handler" => all.effect(name, |_, _| {}),
        "weights" => all.factor(name, |_, _| 0.0),
        "motivator" => all.motivator(name, |_, _| Vec::new()),
        "selector" => all.selector(name, |_, _, _| Vec::new()),
        "custom" => all.ai(name, |battle: View, actor, _| {
            Command::auto(battle.actor(actor).map_or("", |actor| actor.id()))
        }),
        _ => all,
    }
}
