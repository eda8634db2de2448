//! Gives a save the ids that its pack has now.
//!
//! A word is an id only under a key that holds such ids, so a skill that was called `fire` renames no damage type, team
//! or flag of that name.

use serde_json::Value;

use crate::json_text::JsonText;
use crate::pack::{Map, Renamed};
use crate::ruleset::renamed::latest;
use crate::ruleset::resource::split_name;

/// `None` when it has none of the old ids.
pub(super) fn renamed(data: &JsonText, renamed: &Renamed) -> Option<JsonText> {
    let mut old_ids = (renamed.sections().into_iter()).flat_map(|section| section.2.keys());
    old_ids.find(|old| data.get().contains(old.as_str()))?;
    let mut data = serde_json::from_str(data.get()).ok()?;
    Renamer(renamed).walk(["", ""], &mut data);
    Some(JsonText::of(&data))
}

#[derive(Clone, Copy)]
struct Renamer<'a>(&'a Renamed);

fn rename(id: &str, sections: &[&Map<String>]) -> String {
    let section = sections.iter().find(|section| section.contains_key(id));
    (section
        .and_then(|section| latest(section, id))
        .unwrap_or(id))
    .into()
}

impl Renamer<'_> {
    /// One word that stands under `key`, as its value, an item of its list or a key of its map.
    fn word(self, [parent, key]: [&str; 2], word: &str) -> Option<String> {
        let all = self.0;
        let sections: &[_] = match (parent, key) {
            ("stock", _) | (_, "item" | "items" | "carries") => &[&all.items],
            ("tracked_pp", _)
            | (_, "skill" | "skills" | "learns" | "forgets" | "offered" | "spells" | "pp")
            | (_, "charges" | "changes") => &[&all.skills],
            (_, "equipment" | "used_equipment") => &[&all.equipment],
            (_, "ability" | "abilities") => &[&all.abilities],
            (_, "suppresses") => &[&all.abilities, &all.equipment],
            (_, "status" | "statuses" | "applies" | "starts_with")
            | (_, "immune_to" | "replaces" | "opposite") => &[&all.statuses],
            (_, "currency" | "currencies") => &[&all.currencies],
            (_, "region") => &[&all.regions],
            (_, "stats" | "growth" | "bonuses" | "modifiers") => &[&all.stats],
            // Anywhere else, an `actor` is one individual in a battle.
            ("member" | "original" | "members" | "bench", "actor")
            | (_, "into" | "summon" | "reinforcements" | "worn_by" | "bestiary") => &[&all.actors],
            ("used_equipment", _) | (_, "resource" | "resources" | "cost") => {
                return Some(self.resource(word));
            }
            (_, "times_fired") => return Some(self.trigger(word)),
            _ => return None,
        };
        Some(rename(word, sections))
    }

    /// As in `mana` and `sword.uses`.
    fn resource(self, name: &str) -> String {
        let all = self.0;
        match split_name(name) {
            (Some(holder), own) => {
                let holder = rename(holder, &[&all.equipment, &all.skills, &all.statuses]);
                format!("{holder}.{}", rename(own, &[&all.resources]))
            }
            (None, _) => rename(name, &[&all.resources]),
        }
    }

    /// As in `sword#0` and `ability:thorns#1/round`.
    fn trigger(self, key: &str) -> String {
        let (all, (bearer, place)) = (self.0, key.split_once('#').unwrap_or((key, "")));
        let (kind, id) = bearer.split_at(bearer.find(':').map_or(0, |colon| colon + 1));
        let section = match kind {
            "ability:" => &all.abilities,
            "skill:" => &all.skills,
            "item:" => &all.items,
            _ => &all.equipment,
        };
        format!("{kind}{}#{place}", rename(id, &[section]))
    }

    /// A formula names content as the only argument of a call, as in `has(sword)`.
    fn formula(self, text: &str) -> String {
        let sections = self.0.sections().map(|section| section.2);
        let mut calls = text.split('(');
        let start = calls.next().unwrap_or_default().to_owned();
        calls.fold(start, |done, call| {
            let argument = call.split_once(')').map_or("", |parts| parts.0);
            let id = argument.trim_matches([' ', '\'', '"']);
            format!("{done}({}", call.replacen(id, &rename(id, &sections), 1))
        })
    }

    /// The formulas of entries made at run time also name stats and resources, as in `user.luck + max_mana`.
    fn amounts(self, key: &str, value: &mut Value) {
        const NO_FORMULAS: [&str; 17] = [
            "name",
            "description",
            "text",
            "meta",
            "id",
            "tags",
            "types",
            "damage_type",
            "slot",
            "effect",
            "target",
            "to",
            "on",
            "before",
            "of",
            "side",
            "state",
        ];
        match value {
            _ if NO_FORMULAS.contains(&key) => {}
            Value::String(text) if self.word(["", key], text).is_none() => {
                let sections = [&self.0.stats, &self.0.resources];
                let is_end = |sign: char| !sign.is_alphanumeric() && sign != '_';
                let mut before = ' ';
                let words = text.split_inclusive(is_end).map(|piece| {
                    let (word, after) = piece.split_at(piece.trim_end_matches(is_end).len());
                    // A call and its only argument, which is an id.
                    let is_other =
                        after == "(" || before == '(' && after == ")" || "'\"".contains(before);
                    before = after.chars().next().unwrap_or(' ');
                    match word
                        .strip_prefix("max_")
                        .filter(|own| self.0.resources.contains_key(*own))
                    {
                        Some(resource) => {
                            format!("max_{}{after}", rename(resource, &sections[1..]))
                        }
                        None if is_other => piece.into(),
                        None => rename(word, &sections) + after,
                    }
                });
                *text = words.collect();
            }
            Value::Array(items) => items.iter_mut().for_each(|item| self.amounts(key, item)),
            Value::Object(table) => table
                .iter_mut()
                .for_each(|(key, own)| self.amounts(key, own)),
            _ => {}
        }
    }

    fn walk(self, path @ [_, key]: [&str; 2], value: &mut Value) {
        let all = self.0;
        if let ("definitions", Value::Object(entries)) = (path[0], &mut *value) {
            entries
                .values_mut()
                .for_each(|entry| self.amounts("", entry));
        }
        match value {
            Value::String(_) if matches!(key, "name" | "description" | "text" | "id" | "rows") => {}
            _ if matches!(key, "meta" | "flags" | "variables") => {}
            Value::String(text) => {
                *text = self.word(path, text).unwrap_or_else(|| self.formula(text))
            }
            Value::Array(items) => {
                // A saved cause is its owner and then what the trigger is on.
                let bearer = match key {
                    "status_trigger" => Some(&all.statuses),
                    "equipment_trigger" => Some(&all.equipment),
                    "ability_trigger" => Some(&all.abilities),
                    _ => None,
                };
                if let (Some(section), [_, Value::String(id)]) = (bearer, &mut items[..]) {
                    *id = rename(id, &[section]);
                }
                items.iter_mut().for_each(|item| self.walk(path, item));
            }
            Value::Object(table) => {
                let is_item = table.contains_key("is_item");
                let is_saved_skill = matches!(
                    key,
                    "skill" | "item" | "knockback" | "last_skill" | "skill_trigger"
                );
                if let Some(Value::String(id)) = table.get_mut("id").filter(|_| is_saved_skill) {
                    *id = rename(id, &[if is_item { &all.items } else { &all.skills }]);
                    return;
                }
                // Under these, a table is one entry, and its keys are no ids.
                let is_entry = matches!(key, "applies" | "starts_with")
                    || key == "statuses" && path[0] != "definitions";
                for (own, mut value) in std::mem::take(table) {
                    let id = self.word(path, &own).filter(|_| !is_entry);
                    // What stands under an id is read as that section's, whatever the id happens to spell.
                    self.walk(
                        [
                            key,
                            if id.is_some() && key != "used_equipment" {
                                ""
                            } else {
                                &own
                            },
                        ],
                        &mut value,
                    );
                    let own = id.unwrap_or(own);
                    // Two kinds of goods may have become one.
                    let is_counted =
                        matches!(key, "items" | "currencies" | "equipment") || path[0] == "stock";
                    let earlier = table
                        .get(&own)
                        .and_then(Value::as_i64)
                        .filter(|_| is_counted);
                    let sum = earlier
                        .zip(value.as_i64())
                        .map(|(one, other)| one.saturating_add(other));
                    table.insert(own, sum.map_or(value, Value::from));
                }
            }
            _ => {}
        }
    }
}
