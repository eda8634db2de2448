//! Merges files into one tree: tables such as `skills` are joined, and an id may stand only once.

use super::Document;
use super::tree::{Node, Table, Value};
use crate::limits;
use crate::pack::{At, Problems};

impl Document<'_> {
    /// Gives `None` for a file of a newer format, whose other keys cannot be judged, and for too many entries.
    pub(crate) fn merge(&mut self, mut file: Node, problems: &mut Problems) -> Option<()> {
        let mut sections = std::mem::take(file.entries_mut()?);
        // Editors find a file's schema by this key.
        sections.remove("$schema");
        if let Some(node) = sections.get("format")
            && let Value::Integer(format) = node.value
            && format > limits::PACK_FORMAT
        {
            let (path, place) = (At::Root.key("format"), self.source.locate(node.span));
            problems.error(|| (path.to_path(), crate::pack::newer_format(format), place));
            return None;
        }
        let source = self.source;
        join(
            self.root.entries_mut()?,
            sections,
            At::Root,
            &mut |at, first, again| {
                problems.error(|| {
                    let cause = source.duplicate_of(first.key_span);
                    (at.to_path(), cause, source.locate(again.key_span))
                });
            },
        );
        self.check_size(problems)
    }

    /// Adds a sheet's table. Unlike a file, it may fill further keys of an entry that stands elsewhere.
    #[cfg(feature = "sheets")]
    pub(crate) fn fill(&mut self, name: &str, table: Node, problems: &mut Problems) -> Option<()> {
        let source = self.source;
        let added = Table::of_one(name.to_owned(), table);
        fill(
            self.root.entries_mut()?,
            added,
            At::Root,
            &mut |at, first, again| {
                problems.error(|| {
                    (
                        at.to_path(),
                        source.duplicate_of(first),
                        source.locate(again),
                    )
                });
            },
        );
        self.check_size(problems)
    }

    /// Refuses too many entries now, since decoding them would take longer than all the rest.
    fn check_size(&mut self, problems: &mut Problems) -> Option<()> {
        let sections = self.root.entries_mut()?.iter_mut().filter(|(name, _)| {
            !matches!(
                name.as_str(),
                "meta" | "rules" | "monster_ai" | "party" | "text" | "renamed"
            )
        });
        let sizes: Vec<_> = sections
            .filter_map(|(name, node)| Some((node.entries_mut()?.len(), name, node.key_span)))
            .collect();
        let count: usize = sizes.iter().map(|&(size, ..)| size).sum();
        if count <= limits::ENTRIES {
            return Some(());
        }
        let (_, largest, span) = sizes.into_iter().max_by_key(|&(size, ..)| size)?;
        let cause = format!(
            "{count} entries are too many: a pack holds {}",
            limits::ENTRIES
        );
        problems.error(|| {
            (
                At::Root.key(largest).to_path(),
                cause,
                self.source.locate(span),
            )
        });
        None
    }
}

/// A file called `monster_ai.json` may hold that table bare, as an existing configuration does.
pub(crate) fn under_its_name(file_name: &str, mut tree: Node) -> Node {
    const TABLE: &str = "monster_ai";
    let is_named = std::path::Path::new(file_name)
        .file_stem()
        .is_some_and(|stem| stem == TABLE);
    if !is_named
        || tree.entries_mut().is_some_and(|entries| {
            entries
                .iter()
                .any(|(_, node)| matches!(node.value, Value::Table(_)))
        })
    {
        return tree;
    }
    if let Some(entries) = tree.entries_mut() {
        entries.remove("$schema");
    }
    let span = tree.span;
    Node::new(Value::Table(Table::of_one(TABLE.to_owned(), tree)), span)
}

#[cfg(feature = "sheets")]
fn fill(
    kept: &mut Table,
    added: Table,
    at: At,
    report_duplicate: &mut impl FnMut(At, super::tree::Span, super::tree::Span),
) {
    for (key, node) in added.into_entries() {
        let Some(first) = kept
            .get_mut(&key)
            .filter(|first| !matches!(first.value, Value::Null))
        else {
            kept.insert(key, node);
            continue;
        };
        match (&mut first.value, node.value) {
            (Value::Table(kept), Value::Table(added)) => {
                fill(kept, added, at.key(&key), report_duplicate)
            }
            _ => report_duplicate(at.key(&key), first.key_span, node.key_span),
        }
    }
}

fn join(
    kept: &mut Table,
    added: Table,
    at: At,
    report_duplicate: &mut impl FnMut(At, &Node, &Node),
) {
    let is_root = matches!(at, At::Root);
    for (key, mut node) in added.into_entries() {
        let Some(first) = kept.get_mut(&key) else {
            kept.insert(key, node);
            continue;
        };
        match (&mut first.value, &mut node.value) {
            (_, Value::Null) => {}
            (Value::Null, _) => *first = node,
            (Value::Table(kept), Value::Table(added)) if is_root => {
                join(kept, std::mem::take(added), at.key(&key), report_duplicate);
            }
            // Each file may restate `format`, or the pack's name.
            (Value::Integer(first), Value::Integer(again)) if is_root && first == again => {}
            (Value::Text(first), Value::Text(again)) if is_root && first == again => {}
            _ => report_duplicate(at.key(&key), first, &node),
        }
    }
}
