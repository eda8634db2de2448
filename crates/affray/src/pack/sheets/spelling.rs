//! How to spell a name of the pack's own that stands in a header, such as a stat or a type.
//!
//! `Max HP` is `max_hp` and `Fire` is `fire`, unless the rest of the pack says `Fire` and never `fire`.

use std::cell::OnceCell;
use std::collections::BTreeSet;

use super::layout::{Form, Layout};
use super::naming::{is_aside, squashed};
use crate::gather::Gather;
use crate::pack::load::tree::{Node, Value};

#[derive(Default)]
pub(super) struct Spelling<'a> {
    pack: Option<(&'a Node, &'a [Layout<'a>])>,
    /// Only gathered once a header needs it.
    used: OnceCell<BTreeSet<&'a str>>,
}

/// In lower case, with `_` for spaces.
pub(super) fn folded(name: &str) -> String {
    Vec::from_iter(name.split_whitespace())
        .join("_")
        .to_lowercase()
}

impl<'a> Spelling<'a> {
    pub fn new(files: &'a Node, sheets: &'a [Layout<'a>]) -> Self {
        Self {
            pack: Some((files, sheets)),
            used: OnceCell::new(),
        }
    }

    pub fn of(&self, name: &str) -> String {
        let folded = folded(name);
        let is_used = |name: &str| self.used.get_or_init(|| self.gather()).contains(name);
        match folded != name && is_used(name) && !is_used(&folded) {
            true => name.to_owned(),
            false => folded,
        }
    }

    fn gather(&self) -> BTreeSet<&'a str> {
        let mut used = BTreeSet::new();
        let Some((files, sheets)) = self.pack else {
            return used;
        };
        add_tree(files, &mut used);
        for sheet in sheets.iter().filter(|sheet| sheet.form == Form::Entries) {
            let headers = sheet.header.cells.iter();
            let columns: BTreeSet<_> = headers
                .filter(|header| !is_aside(&header.text))
                .filter(|header| !header.text.split('.').any(|key| is_prose(&squashed(key))))
                .map(|header| header.column)
                .gather();
            let cells = sheet.body.iter().flat_map(|row| &row.cells);
            for cell in cells.filter(|cell| columns.contains(&cell.column)) {
                add_text(&cell.text, &mut used);
            }
        }
        used
    }
}

/// What is written for people to read says nothing of how ids are spelt.
fn is_prose(key: &str) -> bool {
    matches!(key, "name" | "description" | "text" | "meta")
}

fn add_tree<'a>(node: &'a Node, used: &mut BTreeSet<&'a str>) {
    match &node.value {
        Value::Text(text) => add_text(text, used),
        Value::List(items) => items.iter().for_each(|item| add_tree(item, used)),
        Value::Table(entries) => {
            for (key, child) in entries.iter().filter(|(key, _)| !is_prose(key)) {
                used.insert(key);
                add_tree(child, used);
            }
        }
        _ => {}
    }
}

/// As the items of a list, and as the words of a formula.
fn add_text<'a>(text: &'a str, used: &mut BTreeSet<&'a str>) {
    used.extend(text.split(super::cell::LIST_MARKS).map(str::trim));
    used.extend(text.split(|c: char| !c.is_alphanumeric() && c != '_'));
}
