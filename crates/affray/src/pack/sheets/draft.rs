//! A table that is being put together cell by cell, and whose lists may still have gaps.

use crate::pack::diagnostic::path::Step;
use crate::pack::load::lean_map::LeanMap;
use crate::pack::load::tree::{Node, Span, Value};

pub(super) enum Draft {
    Value(Node),
    Table(Span, LeanMap<String, Draft>),
    List(Span, LeanMap<usize, Draft>),
}

impl Draft {
    pub fn table(span: Span) -> Self {
        Self::Table(span, LeanMap::default())
    }

    /// Puts a value at the end of `steps`, or gives the place of what is in its way. A table that
    /// has to be made stands at `row`. Says how many tables and lists it made.
    pub fn insert(&mut self, steps: &[Step], node: Node, row: Span) -> Result<usize, Span> {
        match (self, steps) {
            (Self::Table(_, entries), [Step::Key(key), rest @ ..]) => {
                Self::insert_under(entries, key, rest, node, row)
            }
            (Self::List(_, items), [Step::Index(position), rest @ ..]) => {
                Self::insert_under(items, position, rest, node, row)
            }
            (Self::Table(span, _) | Self::List(span, _) | Self::Value(Node { span, .. }), _) => {
                Err(*span)
            }
        }
    }

    fn insert_under<K: Ord + Clone>(
        children: &mut LeanMap<K, Self>,
        key: &K,
        rest: &[Step],
        node: Node,
        row: Span,
    ) -> Result<usize, Span> {
        if let Some(child) = children.get_mut(key) {
            return child.insert(rest, node, row);
        }
        let mut child = match rest.first() {
            Some(Step::Key(_)) => Self::table(row),
            Some(Step::Index(_)) => Self::List(node.span, LeanMap::default()),
            None => {
                children.insert(key.clone(), Self::Value(node));
                return Ok(0);
            }
        };
        let made = child.insert(rest, node, row)?;
        children.insert(key.clone(), child);
        Ok(made + 1)
    }

    pub fn finish(self) -> Node {
        match self {
            Self::Value(node) => node,
            Self::Table(span, entries) => {
                let entries = entries
                    .into_entries()
                    .map(|(key, child)| (key, child.finish()));
                Node::new(Value::Table(entries.collect()), span)
            }
            Self::List(span, items) => {
                let items = items.into_entries().map(|(_, item)| item.finish());
                Node::new(Value::List(items.collect()), span)
            }
        }
    }
}
