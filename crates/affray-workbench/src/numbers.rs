//! The numbers that can be dragged, and where a change to each is to be made.

use std::collections::{BTreeMap, BTreeSet};

use affray::internal::WrittenNumber;
use affray_rpgmaker::internal::{IMPORTED, editor_field};
use serde_json::{Value, json};

use crate::game::Game;

/// The tables whose entries a fight may name, in the order in which they are shown.
const TABLES: [&str; 8] = [
    "actors",
    "encounters",
    "skills",
    "equipment",
    "items",
    "statuses",
    "abilities",
    "formulas",
];
/// What stands under these is no amount, or moves no win rate.
const IDLE_KEYS: [&str; 9] = [
    "name",
    "description",
    "meta",
    "rewards",
    "at",
    "map",
    "min",
    "max_rounds",
    "curve",
];

/// A table, and an id in it.
type Entry<'a> = (&'a str, &'a str);

/// In the editor, a row and its field. In a file, the entry's name and the keys within it.
struct Label {
    entry: String,
    field: String,
    is_in_editor: bool,
}

fn entry_of(number: &WrittenNumber) -> Option<Entry<'_>> {
    Some((number.keys.first()?, number.keys.get(1)?))
}

fn name_of<'a>(pack: &'a Value, (table, id): Entry<'a>) -> &'a str {
    pack[table][id]["name"].as_str().unwrap_or(id)
}

/// `None` for one that the user could not change anywhere.
fn label(game: &Game, pack: &Value, number: &WrittenNumber) -> Option<Label> {
    let (entry, within) = (entry_of(number)?, number.keys.get(2..)?);
    let name = name_of(pack, entry);
    if number.file(&game.source).starts_with(IMPORTED) {
        let (row, field) = editor_field(&number.keys, name)?;
        return Some(Label {
            entry: row,
            field: field.into(),
            is_in_editor: true,
        });
    }
    if within.iter().any(|key| IDLE_KEYS.contains(&key.as_str())) {
        return None;
    }
    let shown = Vec::from_iter(
        within
            .iter()
            .map(String::as_str)
            .filter(|key| !["stats", "resources", "rules"].contains(key)),
    );
    let field = if shown.is_empty() {
        entry.1.into()
    } else {
        shown.join(" ")
    };
    Some(Label {
        entry: name.into(),
        field,
        is_in_editor: false,
    })
}

/// Each word of a value's texts and keys, and each whole text, since an id may have any characters.
fn words<'a>(value: &'a Value, found: &mut Vec<&'a str>) {
    match value {
        Value::String(text) => {
            found.push(text);
            found.extend(text.split(|sign: char| !sign.is_alphanumeric() && sign != '_'));
        }
        Value::Array(items) => items.iter().for_each(|item| words(item, found)),
        Value::Object(entries) => {
            for (key, value) in entries
                .iter()
                .filter(|(key, _)| !IDLE_KEYS.contains(&key.as_str()))
            {
                found.push(key);
                words(value, found);
            }
        }
        _ => {}
    }
}

/// The encounter, and the entries that it names at any remove. The party's opponents come first.
fn entries_of<'a>(pack: &'a Value, encounter: &'a str) -> Vec<Entry<'a>> {
    let (mut entries, mut seen) = (vec![("encounters", encounter)], BTreeSet::new());
    let mut teams = Vec::from_iter(
        pack["encounters"][encounter]["teams"]
            .as_array()
            .into_iter()
            .flatten(),
    );
    let party = teams
        .iter()
        .position(|team| team["control"] == "player")
        .unwrap_or(0);
    let first = (party + 1).min(teams.len());
    teams.rotate_left(first);
    let mut named = Vec::new();
    teams.into_iter().for_each(|team| words(team, &mut named));
    let mut next = 0;
    while let Some(&(table, id)) = entries.get(next) {
        words(&pack[table][id], &mut named);
        for word in named.drain(..).filter(|&word| seen.insert(word)) {
            let tables = TABLES
                .into_iter()
                .filter(|&table| table != "encounters" && pack[table].get(word).is_some());
            entries.extend(tables.map(|table| (table, word)));
        }
        next += 1;
    }
    entries.sort_by_key(|&(table, _)| TABLES.iter().position(|&own| own == table));
    entries
}

pub(crate) fn of_encounter(game: &Game, encounter: &str) -> Value {
    let pack = json!(game.rules.pack());
    let entries = entries_of(&pack, encounter);
    let mut numbers = BTreeMap::from_iter(entries.iter().map(|&entry| (entry, Vec::new())));
    // HP and the other stats are what is dragged most, and an AI's rules least.
    let mut all = Vec::from_iter(game.numbers());
    all.sort_by_key(|number| match number.keys.get(2).map(String::as_str) {
        Some("stats") => u8::from(number.keys.get(3).is_none_or(|stat| stat != "max_hp")),
        Some("ai") => 3,
        _ => 2,
    });
    for number in all {
        if let Some(own) = entry_of(number).and_then(|entry| numbers.get_mut(&entry))
            && let Some(label) = label(game, &pack, number)
        {
            own.push(json!({ "path": number.path(), "field": label.field, "value": number.text }));
        }
    }
    let groups = entries.iter().filter(|&entry| !numbers[entry].is_empty());
    groups
        .map(|&entry| json!({ "table": entry.0, "name": name_of(&pack, entry), "numbers": numbers[&entry] }))
        .collect()
}

pub(crate) fn places(game: &Game, paths: &[String]) -> Value {
    if paths.is_empty() {
        return json!([]);
    }
    let pack = json!(game.rules.pack());
    let by_path = BTreeMap::from_iter(game.numbers().iter().map(|number| (number.path(), number)));
    let place = |path: &String| {
        let number = by_path.get(path)?;
        let Label {
            entry,
            field,
            is_in_editor,
        } = label(game, &pack, number)?;
        let location = number.location(&game.source).filter(|_| !is_in_editor);
        Some(json!({ "entry": entry, "field": field, "value": number.text, "location": location }))
    };
    paths.iter().map(|path| json!(place(path))).collect()
}
