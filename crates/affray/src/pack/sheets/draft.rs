//! A table that is being put together cell by cell, and whose lists may still have gaps.

use std::collections::BTreeMap;

use crate::gather::Gather;
use crate::pack::diagnostic::path::Step;
use crate::pack::load::tree::{Node, Span, Value};

pub(super) enum Draft {
    Value(Node),
    Table(Span, BTreeMap<String, Draft>),
    List(Span, BTreeMap<usize, Draft>),
}

impl Draft {
    pub fn table(span: Span) -> Self {
        Self::Table(span, BTreeMap::new())
    }

    /// Puts a value at the end of `steps`, or gives the place of what is in its way. A table that
    /// has to be made stands at `row`.
    pub fn insert(&mut self, steps: &[Step], node: Node, row: Span) -> Result<(), Span> {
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
        children: &mut BTreeMap<K, Self>,
        key: &K,
        rest: &[Step],
        node: Node,
        row: Span,
    ) -> Result<(), Span> {
        if let Some(child) = children.get_mut(key) {
            return child.insert(rest, node, row);
        }
        let mut child = match rest.first() {
            Some(Step::Key(_)) => Self::table(row),
            Some(Step::Index(_)) => Self::List(node.span, BTreeMap::new()),
            None => {
                children.insert(key.clone(), Self::Value(node));
                return Ok(());
            }
        };
        child.insert(rest, node, row)?;
        children.insert(key.clone(), child);
        Ok(())
    }

    pub fn finish(self) -> Node {
        match self {
            Self::Value(node) => node,
            Self::Table(span, entries) => {
                let entries = entries
                    .into_iter()
                    .map(|(key, child)| (key, child.finish()));
                Node::new(Value::Table(entries.gather()), span)
            }
            Self::List(span, items) => {
                let items = items.into_values().map(Self::finish);
                Node::new(Value::List(items.collect()), span)
            }
        }
    }
}
