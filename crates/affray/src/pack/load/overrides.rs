//! Applies `PATH=VALUE` overrides to the merged tree.

use super::recover::holds_entries;
use super::tree::{Node, Room, Span, Table, Value};
use super::{Document, Format, toml};
use crate::pack::diagnostic::path::Step;
use crate::pack::{Path, Problems, one_of};

impl Document<'_> {
    pub(super) fn apply_overrides(&mut self, problems: &mut Problems) {
        let source = self.source;
        for (index, file) in source.files.iter().enumerate() {
            if file.format != Format::Override {
                continue;
            }
            let span = Span::new(index, 0..file.text.len());
            let outcome = parse(&file.text, span, &mut self.room)
                .and_then(|(keys, value)| self.set(&keys, value));
            if let Err(cause) = outcome {
                problems.error(|| (Path::default(), cause, source.locate(span)));
            }
            if self.room.is_overfull() {
                return;
            }
        }
    }

    fn set(&mut self, keys: &[String], value: Node) -> Result<(), String> {
        // Below an entry a missing table is made; a missing entry is a typo.
        if let [section, id, _, ..] = keys {
            self.find_entry(section, id)?;
        }
        let (mut node, mut path) = (&mut self.root, Path::default());
        for (depth, key) in keys.iter().enumerate() {
            // `meta` is free-form, so nothing in it is short for anything.
            if depth > 2 && !keys[..depth].iter().any(|key| key == "meta") {
                spell_out(node, &keys[depth - 1]);
            }
            node = match &mut node.value {
                Value::Table(entries) => {
                    path.0.push(Step::Key(key.clone()));
                    entries.get_or_insert_with(key.clone(), || {
                        self.added.push(path.clone());
                        Node::table(value.span)
                    })
                }
                Value::List(items) => {
                    let index = find_item(items, key, &path)?;
                    path.0.push(Step::Index(index));
                    spell_out(&mut items[index], &keys[depth - 1]);
                    &mut items[index]
                }
                _ => return Err(format!("`{path}` is a single value, so it has no `{key}`")),
            };
        }
        *node = value;
        Ok(())
    }

    fn find_entry(&mut self, section: &str, id: &str) -> Result<(), String> {
        let is_open = matches!(
            (section, id),
            ("meta", _) | ("damage_types", "physical" | "magical")
        );
        let written = (self.root.entries_mut()).and_then(|sections| sections.get_mut(section));
        let entries = written.and_then(Node::entries_mut);
        let entries = entries.as_deref();
        if is_open || !holds_entries(section) || entries.is_some_and(|all| all.get(id).is_some()) {
            return Ok(());
        }
        let ids = entries.into_iter().flat_map(Table::iter);
        let hint = one_of(id, ids.map(|(id, _)| id.as_str()));
        Err(format!("`{section}` has no `{id}`{hint}"))
    }
}

/// The keys of an override's path, and every key and text in its value. `None` when it cannot be read.
pub(crate) fn path_and_texts(assignment: &str) -> Option<(Vec<String>, Vec<String>)> {
    let (path, value) = parse(assignment, Span::default(), &mut Room::of_pack()).ok()?;
    let (mut texts, mut unread) = (Vec::new(), vec![value]);
    while let Some(node) = unread.pop() {
        match node.value {
            Value::Text(text) => texts.push(text),
            Value::List(items) => unread.extend(items),
            Value::Table(entries) => {
                for (key, node) in entries.into_entries() {
                    texts.push(key);
                    unread.push(node);
                }
            }
            _ => {}
        }
    }
    Some((path, texts))
}

pub(super) fn find_item(items: &[Node], key: &str, list: &Path) -> Result<usize, String> {
    let mut named = (0..items.len()).filter(|&index| id_of(&items[index]) == Some(key));
    match (named.next(), named.next()) {
        (Some(first), Some(second)) => Err(format!(
            "`{list}` has `{key}` more than once; give a position, such as {first} or {second}"
        )),
        (Some(only), None) => Ok(only),
        (None, _) => (key.parse().ok().filter(|&index| index < items.len())).ok_or_else(|| {
            let (count, hint) = (items.len(), one_of(key, items.iter().filter_map(id_of)));
            format!("`{list}` has {count} items, and none is `{key}`{hint}")
        }),
    }
}

/// What an item of a list is called: a team by its `id`, a member by its `actor`, and so on.
pub(super) const NAMING_KEYS: [&str; 5] = ["id", "actor", "status", "skill", "motive"];

pub(super) fn id_of(item: &Node) -> Option<&str> {
    let name = match &item.value {
        Value::Table(entries) => NAMING_KEYS.iter().find_map(|key| entries.get(*key))?,
        _ => item,
    };
    match &name.value {
        Value::Text(id) => Some(id),
        _ => None,
    }
}

/// The key that a bare number sets, in the table that it stands for under `key`.
pub(super) fn key_of_bare_number(key: &str) -> Option<&'static str> {
    match key {
        "movement" => Some("rate"),
        "range" => Some("max"),
        "blast" => Some("radius"),
        _ => None,
    }
}

/// Turns a bare value into the table that it stands for under the key `list`, so that keys can be added.
fn spell_out(item: &mut Node, list: &str) {
    let key = match (list, &item.value) {
        ("members" | "bench" | "reserves", Value::Text(_)) => "actor",
        ("applies", Value::Text(_)) => "status",
        ("motives", Value::Text(_)) => "motive",
        (_, Value::Integer(_) | Value::Float(_)) if let Some(key) = key_of_bare_number(list) => key,
        _ => return,
    };
    let id = std::mem::replace(item, Node::table(item.span));
    item.value = Value::Table(Table::of_one(key.to_owned(), id));
}

fn parse(assignment: &str, span: Span, room: &mut Room) -> Result<(Vec<String>, Node), String> {
    // A quoted key may hold `=` itself, so the path ends at the first one that completes a key.
    let (keys, equals) = (assignment.match_indices('=').take(8))
        .find_map(|(equals, _)| Some((toml::parse_key(assignment[..equals].trim())?, equals)))
        .ok_or(match assignment.contains('=') {
            true => r#"expected PATH=VALUE; an id with more than A-Z, 0-9, _ and - needs quotes, as in actors."old ogre".level=3"#,
            false => "expected PATH=VALUE, such as actors.ogre.stats.max_hp=250",
        })?;
    let text = assignment[equals + 1..].trim();
    room.take(keys.len().saturating_sub(1))?;
    let node = match toml::parse_value(text, keys.len(), span, room) {
        Ok(node) => node,
        Err(error) if !error.is_syntax => return Err(error.cause),
        Err(error) if text.is_empty() || text.starts_with(['[', '{', '"', '\'']) => {
            return Err(format!("the value is not TOML: {}", error.cause));
        }
        Err(_) => Node::new(Value::Text(text.to_owned()), span),
    };
    Ok((keys, node))
}
