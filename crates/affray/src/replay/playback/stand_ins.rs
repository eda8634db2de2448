//! Extensions that do nothing, so that a pack which names a game's own code can be looked at without it.

use std::fmt;

use serde::Deserializer;
use serde::de::{DeserializeSeed, MapAccess, SeqAccess, Visitor};

use crate::extension::{Extensions, Hooks};
use crate::json_text::JsonText;
use crate::replay::{Replay, Start};
use crate::{Command, View};

/// One for each name that the pack, the start or a command could mean as an extension's.
pub(super) fn of(replay: &Replay) -> Extensions {
    let mut all = Extensions::new();
    let mut read = |json: &str| {
        // What is not JSON will not load either.
        _ = Names {
            key: "",
            all: &mut all,
        }
        .deserialize(&mut serde_json::Deserializer::from_str(json));
    };
    read(replay.pack.get());
    match &replay.start {
        Start::Save(text) => read(text),
        encounter => read(JsonText::of(encounter).get()),
    }
    for command in replay.steps.iter().flat_map(|step| &step.command) {
        read(JsonText::of(command).get());
    }
    all
}

/// Goes through the value of a key without building it. A text, the texts of a list and the keys of a table are names.
struct Names<'a> {
    key: &'a str,
    all: &'a mut Extensions,
}

impl Names<'_> {
    fn add(&mut self, name: &str) {
        *self.all = register(std::mem::take(self.all), self.key, name);
    }

    fn under<'a>(&'a mut self, key: &'a str) -> Names<'a> {
        Names { key, all: self.all }
    }
}

impl<'de> DeserializeSeed<'de> for Names<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Names<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("any value")
    }

    fn visit_str<E>(mut self, name: &str) -> Result<(), E> {
        self.add(name);
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<(), A::Error> {
        let key = self.key;
        while items.next_element_seed(self.under(key))?.is_some() {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut entries: A) -> Result<(), A::Error> {
        while let Some(key) = entries.next_key::<String>()? {
            self.add(&key);
            entries.next_value_seed(self.under(&key))?;
        }
        Ok(())
    }

    fn visit_bool<E>(self, _: bool) -> Result<(), E> {
        Ok(())
    }

    fn visit_i64<E>(self, _: i64) -> Result<(), E> {
        Ok(())
    }

    fn visit_u64<E>(self, _: u64) -> Result<(), E> {
        Ok(())
    }

    fn visit_f64<E>(self, _: f64) -> Result<(), E> {
        Ok(())
    }

    fn visit_unit<E>(self) -> Result<(), E> {
        Ok(())
    }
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
