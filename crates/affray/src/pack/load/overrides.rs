//! Applies `PATH=VALUE` overrides to the merged tree.

use toml::de::{DeTable, DeValue};

use super::tree::{Node, Span, Value};
use super::{Document, Format};
use crate::pack::path::{Path, Step};
use crate::pack::{Problems, one_of};

impl Document<'_> {
    pub(super) fn apply_overrides(&mut self, problems: &mut Problems) {
        let source = self.source;
        for (index, file) in source.files.iter().enumerate() {
            if file.format != Format::Override {
                continue;
            }
            let span = Span::new(index, 0..file.text.len());
            let outcome = parse(&file.text, span).and_then(|(keys, value)| self.set(&keys, value));
            if let Err(cause) = outcome {
                problems.error(|| (Path::default(), cause, source.locate(span)));
            }
        }
    }

    fn set(&mut self, keys: &[String], value: Node) -> Result<(), String> {
        let (mut node, mut path, mut is_new) = (&mut self.root, Path::default(), false);
        for (depth, key) in keys.iter().enumerate() {
            node = match &mut node.value {
                Value::Table(entries) => {
                    is_new = !entries.contains_key(key);
                    // Below an entry a missing table is made; a missing entry is a typo.
                    let names_entry = depth == 1 && keys.len() > 2 && keys[0] != "meta";
                    if is_new && names_entry {
                        let hint = one_of(key, entries.keys().map(String::as_str));
                        return Err(format!("`{path}` has no `{key}`{hint}"));
                    }
                    path.0.push(Step::Key(key.clone()));
                    let child = entries.entry(key.clone());
                    child.or_insert_with(|| Node::table(value.span))
                }
                Value::List(items) => {
                    let index = find_item(items, key).ok_or_else(|| {
                        let hint = one_of(key, items.iter().filter_map(id_of));
                        let count = items.len();
                        format!("`{path}` has {count} items, and none is `{key}`{hint}")
                    })?;
                    path.0.push(Step::Index(index));
                    &mut items[index]
                }
                _ => return Err(format!("`{path}` is a single value, so it has no `{key}`")),
            };
        }
        *node = value;
        if is_new {
            self.added.push(path);
        }
        Ok(())
    }
}

fn find_item(items: &[Node], key: &str) -> Option<usize> {
    let by_id = items.iter().position(|item| id_of(item) == Some(key));
    by_id.or_else(|| key.parse().ok().filter(|&index| index < items.len()))
}

/// What an item of a list is called: a team by its `id`, a member by its `actor`, and so on.
fn id_of(item: &Node) -> Option<&str> {
    let Value::Table(entries) = &item.value else {
        return None;
    };
    let naming = ["id", "actor", "status", "skill"];
    match &naming.iter().find_map(|key| entries.get(*key))?.value {
        Value::Text(id) => Some(id),
        _ => None,
    }
}

fn parse(assignment: &str, span: Span) -> Result<(Vec<String>, Node), String> {
    // A quoted key may hold `=` itself, so the path ends at the first one that completes a key.
    let (keys, equals) = (assignment.match_indices('=').take(8))
        .find_map(|(equals, _)| Some((parse_path(&assignment[..equals])?, equals)))
        .ok_or("expected PATH=VALUE, such as actors.ogre.stats.max_hp=250")?;
    let text = assignment[equals + 1..].trim();
    let mut node = match DeValue::parse(text) {
        Ok(value) => super::toml::convert(value, span.file as usize, keys.len())
            .map_err(|mut errors| errors.remove(0).1)?,
        Err(error) if text.is_empty() || text.starts_with(['[', '{', '"', '\'']) => {
            return Err(format!("the value is not TOML: {}", error.message()));
        }
        Err(_) => Node::new(Value::Text(text.to_owned()), span),
    };
    relocate(&mut node, span);
    Ok((keys, node))
}

fn parse_path(path: &str) -> Option<Vec<String>> {
    let line = format!("{path} = 0");
    let mut value = DeValue::Table(DeTable::parse(&line).ok()?.into_inner());
    let mut keys = Vec::new();
    while let DeValue::Table(table) = value {
        let (key, child) = table.into_iter().next()?;
        keys.push(key.into_inner().into_owned());
        value = child.into_inner();
    }
    Some(keys)
}

fn relocate(node: &mut Node, span: Span) {
    (node.span, node.key_span) = (span, span);
    match &mut node.value {
        Value::List(items) => items.iter_mut().for_each(|item| relocate(item, span)),
        Value::Table(entries) => entries.values_mut().for_each(|item| relocate(item, span)),
        _ => {}
    }
}
