//! Builds the tree from the parser's events, and keeps TOML's rules on what may be defined twice.

use std::borrow::Cow;

use toml_parser::decoder::{Encoding, ScalarKind};
use toml_parser::parser::EventReceiver;
use toml_parser::{ErrorSink, ParseError, Raw, Span as Bytes};

use super::TomlError;
use crate::limits;
use crate::pack::load::tree::{Node, Room, Span, Value, check_depth};

/// How a table or a list came to be, which says what may add to it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Made {
    /// Written as a value, so nothing may.
    #[default]
    Whole,
    /// By a header of its own.
    Headed,
    /// By the header of something in it.
    Implied,
    /// By a dotted key.
    Dotted,
}

struct Key<'a> {
    name: Cow<'a, str>,
    bytes: Bytes,
}

/// A list or an inline table that has not been closed yet, with the key that it goes under.
struct Open<'a> {
    node: Node,
    keys: Vec<Key<'a>>,
    depth: usize,
}

pub(super) struct Builder<'a> {
    text: &'a str,
    file: usize,
    pub room: &'a mut Room,
    root: Node,
    /// The latest header's keys, or `None` if it was refused.
    header: Option<Vec<Key<'a>>>,
    header_start: usize,
    /// That of the header's table.
    depth: usize,
    /// The parts of the key that is being read, or whose value is.
    keys: Vec<Key<'a>>,
    open: Vec<Open<'a>>,
    /// The latest value that had no key.
    bare: Option<Node>,
    /// Nothing is built after this.
    pub past_limit: Option<TomlError>,
}

impl<'a> Builder<'a> {
    pub fn new(text: &'a str, file: usize, depth: usize, room: &'a mut Room) -> Self {
        Self {
            text,
            file,
            room,
            root: Node::table(Span::new(file, 0..0)),
            header: Some(Vec::new()),
            header_start: 0,
            depth,
            keys: Vec::new(),
            open: Vec::new(),
            bare: None,
            past_limit: None,
        }
    }

    pub fn into_document(self) -> Node {
        self.root
    }

    pub fn into_value(self) -> Node {
        self.bare.unwrap_or(self.root)
    }

    pub fn into_keys(self) -> Vec<String> {
        self.keys.into_iter().map(|key| key.name.into()).collect()
    }

    fn span(&self, bytes: Bytes) -> Span {
        Span::new(self.file, bytes.start()..bytes.end())
    }

    fn raw(&self, bytes: Bytes, encoding: Option<Encoding>) -> Raw<'a> {
        Raw::new_unchecked(&self.text[bytes.start()..bytes.end()], encoding, bytes)
    }

    fn stop(&mut self, bytes: Bytes, cause: String) {
        self.past_limit.get_or_insert(TomlError {
            bytes: bytes.start()..bytes.end(),
            cause,
            is_syntax: false,
        });
    }

    /// Says whether that many more values, the last of them this deep, are within the limits.
    fn admit(&mut self, values: usize, depth: usize, bytes: Bytes) -> bool {
        if self.past_limit.is_none() {
            let is_shallow =
                check_depth(depth, Span::default()).map_err(|mut errors| errors.remove(0).1);
            if let Err(cause) = is_shallow.and_then(|()| self.room.take(values)) {
                self.stop(bytes, cause);
            }
        }
        self.past_limit.is_none()
    }

    /// The depth of the value that comes next.
    fn next_depth(&self) -> usize {
        match self.open.last() {
            Some(open) => open.depth + self.keys.len().max(1),
            None => self.depth + self.keys.len(),
        }
    }

    fn begin(&mut self, value: Value, bytes: Bytes) -> bool {
        let depth = self.next_depth();
        let is_admitted = self.admit(1, depth, bytes);
        if is_admitted {
            let (node, keys) = (
                Node::new(value, self.span(bytes)),
                std::mem::take(&mut self.keys),
            );
            self.open.push(Open { node, keys, depth });
        }
        is_admitted
    }

    fn close(&mut self, bytes: Bytes, errors: &mut dyn ErrorSink) {
        if let Some(Open { mut node, keys, .. }) = self.open.pop() {
            if let Value::List(items) = &mut node.value {
                items.shrink_to_fit();
            }
            self.keys = keys;
            self.put(
                Node::new(
                    node.value,
                    Span::new(self.file, node.span.start()..bytes.end()),
                ),
                errors,
            );
        }
    }

    /// Puts a value in the list that is open, or else under the key that was read.
    fn put(&mut self, node: Node, errors: &mut dyn ErrorSink) {
        let (mut keys, mut walk) = (std::mem::take(&mut self.keys), Walk::new(self.file));
        let table = match self.open.last_mut().map(|open| &mut open.node) {
            _ if self.past_limit.is_some() => return,
            Some(Node {
                value: Value::List(items),
                ..
            }) => return items.push(node),
            Some(table) => Ok(table),
            None => match &self.header {
                Some(header) => walk.along(&mut self.root, header, Made::Implied),
                None => return,
            },
        };
        let Some(last) = keys.pop() else {
            self.bare = Some(node);
            return;
        };
        let (bytes, key_span) = (last.bytes, walk.span(&last));
        let placed = table
            .and_then(|table| walk.along(table, &keys, Made::Dotted))
            .and_then(|table| {
                let is_ours = keys.is_empty() || table.made == Made::Dotted;
                let entries = table
                    .entries_mut()
                    .filter(|entries| is_ours && entries.get(&*last.name).is_none());
                entries
                    .ok_or_else(|| duplicate(&last))?
                    .insert(last.name.into(), Node { key_span, ..node });
                Ok(())
            });
        placed.unwrap_or_else(|error| errors.report_error(error));
        self.admit(walk.made, 0, bytes);
    }

    fn end_header(&mut self, end: Bytes, is_list: bool, errors: &mut dyn ErrorSink) {
        let (keys, mut walk) = (std::mem::take(&mut self.keys), Walk::new(self.file));
        let bytes = Bytes::new_unchecked(self.header_start, end.end());
        self.header = None;
        if let Some((last, path)) = keys.split_last().filter(|_| self.past_limit.is_none()) {
            let span = self.span(bytes);
            let parent = walk.along(&mut self.root, path, Made::Implied);
            match parent.and_then(|parent| walk.head(parent, last, span, is_list)) {
                Ok(()) => self.header = Some(keys),
                Err(error) => errors.report_error(error),
            }
            self.depth = walk.depth;
            self.admit(walk.made, walk.depth, bytes);
        }
    }
}

/// A way down through tables, which makes those that are missing.
struct Walk {
    file: usize,
    depth: usize,
    /// How many values it has made.
    made: usize,
}

impl Walk {
    fn new(file: usize) -> Self {
        Self {
            file,
            depth: 0,
            made: 0,
        }
    }

    fn span(&self, key: &Key) -> Span {
        Span::new(self.file, key.bytes.start()..key.bytes.end())
    }

    fn child<'n>(
        &mut self,
        table: &'n mut Node,
        key: &Key,
        new: Node,
    ) -> Result<&'n mut Node, ParseError> {
        let entries = table.entries_mut().ok_or_else(|| duplicate(key))?;
        self.depth += 1;
        if entries.get(&*key.name).is_none() {
            self.made += 1;
            entries.insert(key.name.to_string(), new);
        }
        entries.get_mut(&*key.name).ok_or_else(|| duplicate(key))
    }

    fn along<'n>(
        &mut self,
        mut table: &'n mut Node,
        keys: &[Key],
        made: Made,
    ) -> Result<&'n mut Node, ParseError> {
        for key in keys {
            let node = self.child(
                table,
                key,
                Node {
                    made,
                    ..Node::table(self.span(key))
                },
            )?;
            table = match (node.made, &node.value) {
                (Made::Whole, value) => return Err(closed(key, value)),
                (Made::Headed, Value::Table(_)) if made == Made::Dotted => {
                    return Err(duplicate(key));
                }
                (Made::Headed, Value::Table(_)) => node,
                (Made::Headed, _) => {
                    self.depth += 1;
                    items(node)
                        .and_then(|items| items.last_mut())
                        .ok_or_else(|| duplicate(key))?
                }
                (Made::Implied, _) => {
                    node.made = made;
                    node
                }
                (Made::Dotted, _) => node,
            };
        }
        Ok(table)
    }

    /// Makes the table of a header, which was written at `span`.
    fn head(
        &mut self,
        parent: &mut Node,
        key: &Key,
        span: Span,
        is_list: bool,
    ) -> Result<(), ParseError> {
        let (made, key_span) = (Made::Headed, self.span(key));
        if is_list {
            let new = Node {
                made,
                key_span,
                ..Node::new(Value::List(Vec::new()), span)
            };
            let list = Some(self.child(parent, key, new)?).filter(|list| list.made == made);
            (list.and_then(items).ok_or_else(|| duplicate(key))?).push(Node {
                made,
                ..Node::table(span)
            });
            (self.depth, self.made) = (self.depth + 1, self.made + 1);
        } else {
            let table = self.child(
                parent,
                key,
                Node {
                    made: Made::Implied,
                    ..Node::table(span)
                },
            )?;
            if table.made != Made::Implied {
                return Err(duplicate(key));
            }
            (table.made, table.span, table.key_span) = (made, span, key_span);
        }
        Ok(())
    }
}

fn items(list: &mut Node) -> Option<&mut Vec<Node>> {
    match &mut list.value {
        Value::List(items) => Some(items),
        _ => None,
    }
}

fn duplicate(key: &Key) -> ParseError {
    ParseError::new("duplicate key").with_unexpected(key.bytes)
}

fn closed(key: &Key, value: &Value) -> ParseError {
    let kind = match value {
        Value::Table(_) => "inline table",
        Value::List(_) => "array",
        Value::Bool(_) => "boolean",
        Value::Integer(_) => "integer",
        Value::Float(_) => "float",
        _ => "string",
    };
    ParseError::new(format!(
        "cannot extend value of type {kind} with a dotted key"
    ))
    .with_unexpected(key.bytes)
}

impl EventReceiver for Builder<'_> {
    fn std_table_open(&mut self, bytes: Bytes, _: &mut dyn ErrorSink) {
        (self.header_start, self.header) = (bytes.start(), None);
        self.keys.clear();
    }

    fn array_table_open(&mut self, bytes: Bytes, errors: &mut dyn ErrorSink) {
        self.std_table_open(bytes, errors);
    }

    fn std_table_close(&mut self, bytes: Bytes, errors: &mut dyn ErrorSink) {
        self.end_header(bytes, false, errors);
    }

    fn array_table_close(&mut self, bytes: Bytes, errors: &mut dyn ErrorSink) {
        self.end_header(bytes, true, errors);
    }

    fn inline_table_open(&mut self, bytes: Bytes, _: &mut dyn ErrorSink) -> bool {
        self.begin(Value::Table(Default::default()), bytes)
    }

    fn array_open(&mut self, bytes: Bytes, _: &mut dyn ErrorSink) -> bool {
        self.begin(Value::List(Vec::new()), bytes)
    }

    fn inline_table_close(&mut self, bytes: Bytes, errors: &mut dyn ErrorSink) {
        self.close(bytes, errors);
    }

    fn array_close(&mut self, bytes: Bytes, errors: &mut dyn ErrorSink) {
        self.close(bytes, errors);
    }

    fn simple_key(&mut self, bytes: Bytes, encoding: Option<Encoding>, errors: &mut dyn ErrorSink) {
        if self.keys.len() <= limits::NESTING {
            let mut name = Cow::Borrowed("");
            self.raw(bytes, encoding).decode_key(&mut name, errors);
            self.keys.push(Key { name, bytes });
        }
        self.admit(0, self.keys.len(), bytes);
    }

    // A key that found no value is not to become part of the next.
    fn value_sep(&mut self, _: Bytes, _: &mut dyn ErrorSink) {
        self.keys.clear();
    }

    fn newline(&mut self, _: Bytes, _: &mut dyn ErrorSink) {
        if self.open.is_empty() {
            self.keys.clear();
        }
    }

    fn scalar(&mut self, bytes: Bytes, encoding: Option<Encoding>, errors: &mut dyn ErrorSink) {
        if !self.admit(1, self.next_depth(), bytes) {
            return;
        }
        let (mut text, mut is_sound) = (Cow::Borrowed(""), true);
        let kind = self
            .raw(bytes, encoding)
            .decode_scalar(&mut text, &mut |error| {
                is_sound = false;
                errors.report_error(error);
            });
        let value = match kind {
            _ if !is_sound => Some(Value::Refused),
            ScalarKind::String => Some(Value::Text(text.into_owned())),
            ScalarKind::Boolean(flag) => Some(Value::Bool(flag)),
            ScalarKind::Integer(radix) => i64::from_str_radix(&text, radix.value())
                .ok()
                .map(Value::Integer),
            ScalarKind::Float => text.parse().ok().map(Value::Float),
            ScalarKind::DateTime => Some(match text.parse::<toml_datetime::Datetime>() {
                Ok(moment) => Value::Text(moment.to_string()),
                Err(cause) => {
                    errors.report_error(ParseError::new(cause.to_string()).with_unexpected(bytes));
                    Value::Refused
                }
            }),
        };
        match value {
            Some(value) => self.put(Node::new(value, self.span(bytes)), errors),
            None => self.stop(bytes, "this number is too large".into()),
        }
    }
}
