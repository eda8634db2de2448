//! Lists the numbers that stand in a pack's files, each with the path by which an override sets it.

use std::collections::BTreeMap;

use super::Source;
use super::overrides::id_of;
use super::tree::{Node, Span, Value};
use crate::pack::{Location, Problems};

/// A number in a file.
#[derive(Clone, Debug)]
pub struct WrittenNumber {
    /// The keys that lead to it. An item of a list goes by its name, or else its position.
    pub keys: Vec<String>,
    /// As an override has it: `12`, `0.5` or `20%`.
    pub text: String,
    span: Span,
}

impl WrittenNumber {
    /// As an override has it.
    pub fn path(&self) -> String {
        let is_bare = |key: &str| {
            !key.is_empty()
                && (key.bytes()).all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte))
        };
        let keys = self.keys.iter().map(|key| match is_bare(key) {
            true => key.clone(),
            false => serde_json::Value::from(key.as_str()).to_string(),
        });
        Vec::from_iter(keys).join(".")
    }

    /// The name of its file.
    pub fn file<'a>(&self, source: &'a Source) -> &'a str {
        (source.files.get(self.span.file as usize)).map_or("", |file| &file.name)
    }

    /// It counts the lines before it, so ask for few.
    pub fn location(&self, source: &Source) -> Option<Location> {
        source.locate(self.span)
    }
}

/// Entry by entry. None of a pack that cannot be decoded.
pub fn written_numbers(source: &Source) -> Vec<WrittenNumber> {
    let mut found = Vec::new();
    if let Some((_, document)) = source.decode(&mut Problems::default()) {
        gather(&document.root, &mut Vec::new(), &mut found);
    }
    found
}

fn gather(node: &Node, keys: &mut Vec<String>, found: &mut Vec<WrittenNumber>) {
    let mut enter = |key: String, node: &Node| {
        keys.push(key);
        gather(node, keys, found);
        keys.pop();
    };
    match &node.value {
        Value::Table(entries) => (entries.iter()).for_each(|(key, own)| enter(key.clone(), own)),
        Value::List(items) => {
            let mut uses = BTreeMap::<_, usize>::new();
            (items.iter().filter_map(id_of)).for_each(|id| *uses.entry(id).or_default() += 1);
            for (position, item) in items.iter().enumerate() {
                let name = id_of(item).filter(|id| uses[id] == 1);
                enter(name.map_or_else(|| position.to_string(), Into::into), item);
            }
        }
        value => found.extend(number_in(value).map(|text| WrittenNumber {
            keys: keys.clone(),
            text,
            span: node.span,
        })),
    }
}

pub(super) fn number_in(value: &Value) -> Option<String> {
    match value {
        Value::Integer(number) => Some(number.to_string()),
        Value::Float(number) => Some(format!("{number:?}")),
        Value::Text(text) => {
            let number = text.trim_end_matches('%').trim().parse::<f64>();
            number
                .is_ok_and(f64::is_finite)
                .then(|| text.replace(' ', ""))
        }
        _ => None,
    }
}
