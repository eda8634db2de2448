//! The tree of located values that every file format is parsed into.

use std::ops::Range;

use super::lean_map::LeanMap;
use crate::limits;
use crate::pack::Path;
use crate::pack::diagnostic::path::Step;

/// Bytes of one file, or one cell of a sheet.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Span {
    pub file: u32,
    start: u32,
    end: u32,
}

impl Span {
    pub fn new(file: usize, bytes: Range<usize>) -> Self {
        Self {
            file: file as u32,
            start: bytes.start as u32,
            end: bytes.end as u32,
        }
    }

    /// `row` counts the filled rows of the whole file.
    #[cfg(feature = "sheets")]
    pub fn of_cell(file: usize, row: usize, column: usize) -> Self {
        Self::new(file, row..column)
    }

    #[cfg(feature = "sheets")]
    pub fn cell(self) -> (usize, usize) {
        (self.start as usize, self.end as usize)
    }

    pub fn start(self) -> usize {
        self.start as usize
    }

    pub fn len(self) -> usize {
        self.end.saturating_sub(self.start) as usize
    }
}

impl Default for Span {
    /// A span that is in no file.
    fn default() -> Self {
        Self::new(u32::MAX as usize, 0..0)
    }
}

/// What a parser gives: a tree, or messages with their places.
pub(crate) type Parsed = Result<Node, Vec<(Span, String)>>;

pub(crate) fn check_depth(depth: usize, span: Span) -> Result<(), Vec<(Span, String)>> {
    if depth <= limits::NESTING {
        return Ok(());
    }
    let cause = format!("lists and tables may nest {} deep", limits::NESTING);
    Err(vec![(span, cause)])
}

/// How many more values may be read.
pub(crate) struct Room {
    /// `None` once one too many has come.
    left: Option<usize>,
    limit: usize,
    holder: &'static str,
}

impl Room {
    pub fn of_pack() -> Self {
        Self::new(limits::VALUES, "a pack")
    }

    pub fn of_command() -> Self {
        Self::new(limits::COMMAND_VALUES, "a command")
    }

    fn new(limit: usize, holder: &'static str) -> Self {
        Self {
            left: Some(limit),
            limit,
            holder,
        }
    }

    pub fn take(&mut self, values: usize) -> Result<(), String> {
        self.left = self.left.and_then(|left| left.checked_sub(values));
        (self.left.map(drop))
            .ok_or_else(|| format!("too many values: {} may hold {}", self.holder, self.limit))
    }

    pub fn is_overfull(&self) -> bool {
        self.left.is_none()
    }
}

pub(crate) type Table = LeanMap<String, Node>;

#[derive(Debug)]
pub(crate) struct Node {
    pub value: Value,
    pub span: Span,
    /// Where its key was written, when it is in a table.
    pub key_span: Span,
    #[cfg(feature = "toml")]
    pub made: super::toml::Made,
}

#[derive(Debug)]
pub(crate) enum Value {
    Null,
    Bool(bool),
    Integer(i64),
    /// A whole number past `Integer`, as only a seed is.
    Huge(u64),
    Float(f64),
    Text(String),
    List(Vec<Node>),
    Table(Table),
    /// Already reported as wrong. Decoding passes over it, and so do later messages.
    Refused,
    /// Like `Refused`, where a table was expected. It is decoded as an empty one, so that its id is
    /// still known to those who name it.
    Hollow,
}

impl Node {
    pub fn new(value: Value, span: Span) -> Self {
        Self {
            value,
            span,
            key_span: span,
            #[cfg(feature = "toml")]
            made: Default::default(),
        }
    }

    pub fn table(span: Span) -> Self {
        Self::new(Value::Table(Table::default()), span)
    }

    pub fn is_refused(&self) -> bool {
        matches!(self.value, Value::Refused | Value::Hollow)
    }

    pub fn is_decoded(&self) -> bool {
        !matches!(self.value, Value::Refused)
    }

    pub fn entries(&self) -> Option<&Table> {
        match &self.value {
            Value::Table(entries) => Some(entries),
            _ => None,
        }
    }

    pub fn entries_mut(&mut self) -> Option<&mut Table> {
        match &mut self.value {
            Value::Table(entries) => Some(entries),
            _ => None,
        }
    }

    /// Says that all of it was written at one place.
    #[cfg(feature = "toml")]
    pub fn relocate(&mut self, span: Span) {
        (self.span, self.key_span) = (span, span);
        match &mut self.value {
            Value::List(items) => items.iter_mut().for_each(|item| item.relocate(span)),
            Value::Table(entries) => entries.iter_mut().for_each(|(_, item)| item.relocate(span)),
            _ => {}
        }
    }

    /// Follows a path whose indices count refused items too.
    pub fn at_mut(&mut self, steps: &[Step]) -> Option<&mut Node> {
        steps
            .iter()
            .try_fold(self, |node, step| match (&mut node.value, step) {
                (Value::Table(entries), Step::Key(key)) => entries.get_mut(key),
                (Value::List(items), Step::Index(index)) => items.get_mut(*index),
                _ => None,
            })
    }

    /// Where to point for a path into the decoded pack: at the value, or at the key of the nearest
    /// table when the value was left out. Also gives what is there. `None` when that was refused.
    pub fn place_of(&self, path: &Path) -> Option<(Span, &Value)> {
        let mut node = self;
        for step in &path.0 {
            let child = match (&node.value, step) {
                // A refused `effects` is why there is no `effect`.
                (Value::Table(entries), Step::Key(key)) => entries.get(key).or_else(|| {
                    (entries.get(&format!("{key}s"))).filter(|plural| plural.is_refused())
                }),
                (Value::List(items), Step::Index(index)) => {
                    items.iter().filter(|item| item.is_decoded()).nth(*index)
                }
                // One table may stand for a list of one.
                (Value::Table(_), Step::Index(0)) => Some(node),
                _ => None,
            };
            match child {
                Some(child) if child.is_refused() => return None,
                Some(child) => node = child,
                None if matches!(node.value, Value::Table(_)) => {
                    return Some((node.key_span, &node.value));
                }
                None => return Some((node.span, &node.value)),
            }
        }
        match &node.value {
            Value::List(items) if items.iter().any(Node::is_refused) => None,
            Value::List(_) | Value::Table(_) => Some((node.key_span, &node.value)),
            _ => Some((node.span, &node.value)),
        }
    }
}
