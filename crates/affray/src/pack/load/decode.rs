//! Turns the tree into a [`Pack`], reporting every value of the wrong shape.
//!
//! Serde stops at its first error. To find the next one, the offending value is marked as refused
//! and its entry is decoded again.

use std::collections::BTreeMap;
use std::fmt::Display;

use serde::Deserialize;
use serde::de::value::BorrowedStrDeserializer;
use serde::de::{
    self, DeserializeOwned, DeserializeSeed, Error as _, Expected, Unexpected, Visitor,
};

use super::tree::{Node, Span, Value};
use super::{Document, Source};

use crate::pack::path::{Path, Step};
use crate::pack::{Pack, Problems, closest, one_of};

impl Document<'_> {
    pub(super) fn decode(&mut self, problems: &mut Problems) -> Option<Pack> {
        let sections = self.root.entries_mut()?;
        // Editors find a JSON file's schema by this key.
        sections.remove("$schema");
        if let Ok(pack) = Pack::deserialize(&self.root) {
            return Some(pack);
        }
        // Entry by entry first, so that a retry costs one entry and not the whole pack.
        for (name, section) in self.root.entries_mut()? {
            let Some(entries) = section.entries_mut() else {
                continue;
            };
            let is_known = Pack::deserialize(&wrap(name, Node::table(Span::default()))).is_ok();
            for (id, entry) in entries.iter_mut().filter(|_| is_known) {
                let taken = std::mem::replace(entry, Node::table(entry.span));
                let mut alone = wrap(name, wrap(id, taken));
                decode_refusing(&mut alone, self.source, problems)?;
                let steps = [Step::Key(name.clone()), Step::Key(id.clone())];
                std::mem::swap(entry, alone.at_mut(&steps)?);
            }
        }
        decode_refusing(&mut self.root, self.source, problems)
    }
}

/// Reads one JSON object whose `tag` says which variant of `T` it is, with a pack's messages.
pub(crate) fn decode_tagged<T: DeserializeOwned>(text: &str, tag: &str) -> Result<T, String> {
    let mut node = super::json::parse(text, 0).map_err(|mut errors| errors.remove(0).1)?;
    let error = match T::deserialize(&node) {
        Ok(value) => return Ok(value),
        Err(error) => error,
    };
    // Serde buffers a tagged object, which loses the place of a wrong value. That is the key whose
    // absence changes the error.
    let keys: Vec<_> = node
        .entries_mut()
        .into_iter()
        .flat_map(|entries| entries.keys().cloned())
        .take(32)
        .collect();
    let is_culprit = |key: &&String| {
        let Some(taken) = node.entries_mut().and_then(|entries| entries.remove(*key)) else {
            return false;
        };
        let is_same = T::deserialize(&node).is_err_and(|other| other.message == error.message);
        node.entries_mut()
            .map(|entries| entries.insert((*key).clone(), taken));
        !is_same
    };
    let culprit = keys
        .iter()
        .filter(|key| *key != tag)
        .find(is_culprit)
        .map(String::as_str);
    Err(
        match culprit
            .or(error.steps.last().map(|_| tag))
            .filter(|_| !error.is_about_key)
        {
            Some(key) => format!("`{key}`: {}", error.message),
            None => error.message,
        },
    )
}

fn wrap(key: &str, node: Node) -> Node {
    let entries = BTreeMap::from([(key.to_owned(), node)]);
    Node::new(Value::Table(entries), Span::default())
}

fn decode_refusing(root: &mut Node, source: &Source, problems: &mut Problems) -> Option<Pack> {
    while !problems.is_full() {
        let mut error = match Pack::deserialize(&*root) {
            Ok(pack) => return Some(pack),
            Err(error) => error,
        };
        error.steps.reverse();
        let node = root.at_mut(&error.steps)?;
        let span = if error.is_about_key {
            node.key_span
        } else {
            node.span
        };
        node.value = Value::Refused;
        // Having said "did you mean `effect`?", do not also say that `effect` is missing.
        if let Some(meant) = error.meant_key
            && let Some((_, parent)) = error.steps.split_last()
        {
            let refused = Node::new(Value::Refused, span);
            (root.at_mut(parent)?.entries_mut()?.entry(meant.into())).or_insert(refused);
        }
        problems.error(|| (Path(error.steps), error.message, source.locate(span)));
    }
    None
}

#[derive(Debug, Default, thiserror::Error)]
#[error("{message}")]
pub(super) struct Error {
    message: String,
    /// The path to the offending value, innermost first.
    steps: Vec<Step>,
    is_about_key: bool,
    meant_key: Option<&'static str>,
}

impl Error {
    fn within(mut self, step: Step) -> Self {
        self.steps.push(step);
        self
    }
}

impl de::Error for Error {
    fn custom<T: Display>(message: T) -> Self {
        Self {
            message: message.to_string(),
            ..Self::default()
        }
    }

    fn invalid_type(found: Unexpected, expected: &dyn Expected) -> Self {
        let found = match found {
            Unexpected::Bool(flag) => flag.to_string(),
            Unexpected::Signed(number) => format!("the number {number}"),
            Unexpected::Float(number) => format!("the number {number:?}"),
            Unexpected::Str(text) => format!("the text \"{text:.60}\""),
            Unexpected::Unit => "null".into(),
            Unexpected::Seq => "a list".into(),
            Unexpected::Map => "a table".into(),
            other => other.to_string(),
        };
        Self::custom(format_args!("expected {expected}, found {found}"))
    }

    fn missing_field(key: &'static str) -> Self {
        Self {
            is_about_key: true,
            ..Self::custom(format_args!("the key `{key}` is required, and is missing"))
        }
    }

    fn unknown_variant(word: &str, known: &'static [&'static str]) -> Self {
        let hint = one_of(word, known.iter().copied());
        Self::custom(format_args!("unknown value `{word:.60}`{hint}"))
    }

    fn unknown_field(key: &str, known: &'static [&'static str]) -> Self {
        let hint = one_of(key, known.iter().copied());
        Self {
            is_about_key: true,
            meant_key: closest(key, known.iter().copied()),
            ..Self::custom(format_args!("unknown key `{key:.60}`{hint}"))
        }
    }
}

impl Node {
    fn mismatch(&self, expected: &str) -> Error {
        let found = match &self.value {
            Value::Null | Value::Refused => Unexpected::Unit,
            Value::Bool(flag) => Unexpected::Bool(*flag),
            Value::Integer(number) => Unexpected::Signed(*number),
            Value::Float(number) => Unexpected::Float(*number),
            Value::Text(text) => Unexpected::Str(text),
            Value::List(_) => Unexpected::Seq,
            Value::Table(_) => Unexpected::Map,
        };
        Error::invalid_type(found, &expected)
    }
}

/// Forwards to `deserialize_any` when the value has the shape asked for, and otherwise says what
/// was expected in a designer's words.
macro_rules! expect {
    ($($method:ident: $shape:pat => $expected:literal,)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
            match self.value {
                $shape => self.deserialize_any(visitor),
                _ => Err(self.mismatch($expected)),
            }
        }
    )*};
}

impl<'de> de::Deserializer<'de> for &'de Node {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match &self.value {
            Value::Null | Value::Refused => visitor.visit_unit(),
            Value::Bool(flag) => visitor.visit_bool(*flag),
            Value::Integer(number) => visitor.visit_i64(*number),
            Value::Float(number) => visitor.visit_f64(*number),
            Value::Text(text) => visitor.visit_borrowed_str(text),
            Value::List(items) => visitor.visit_seq(Items(items.iter().enumerate())),
            Value::Table(entries) => visitor.visit_map(Entries {
                rest: entries.iter(),
                current: None,
            }),
        }
    }

    expect! {
        deserialize_bool: Value::Bool(_) => "true or false",
        deserialize_f64: Value::Integer(_) | Value::Float(_) => "a number",
        deserialize_string: Value::Text(_) => "text in quotes",
        deserialize_seq: Value::List(_) => "a list in [ ]",
        deserialize_map: Value::Table(_) => "a table",
    }

    fn deserialize_i64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.value {
            Value::Integer(number) => visitor.visit_i64(number),
            Value::Float(number) if number.fract() == 0.0 => visitor.visit_i64(number as i64),
            _ => Err(self.mismatch("a whole number")),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.value {
            Value::Null => visitor.visit_none(),
            _ => visitor.visit_some(self),
        }
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.deserialize_map(visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        words: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        match &self.value {
            Value::Text(word) => visitor.visit_enum(BorrowedStrDeserializer::new(word)),
            _ => Err(self.mismatch(&format!("one of `{}`", words.join("`, `")))),
        }
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i32 i128 u8 u16 u32 u64 u128 f32 char str bytes byte_buf unit unit_struct
        newtype_struct tuple tuple_struct identifier ignored_any
    }
}

struct Items<'de>(std::iter::Enumerate<std::slice::Iter<'de, Node>>);

impl<'de> de::SeqAccess<'de> for Items<'de> {
    type Error = Error;

    fn next_element_seed<T>(&mut self, seed: T) -> Result<Option<T::Value>, Error>
    where
        T: DeserializeSeed<'de>,
    {
        let Some((index, item)) = self.0.find(|(_, item)| !item.is_refused()) else {
            return Ok(None);
        };
        (seed.deserialize(item).map(Some)).map_err(|error| error.within(Step::Index(index)))
    }
}

struct Entries<'de> {
    rest: std::collections::btree_map::Iter<'de, String, Node>,
    current: Option<(&'de String, &'de Node)>,
}

impl<'de> de::MapAccess<'de> for Entries<'de> {
    type Error = Error;

    fn next_key_seed<K>(&mut self, seed: K) -> Result<Option<K::Value>, Error>
    where
        K: DeserializeSeed<'de>,
    {
        self.current = self.rest.find(|(_, node)| !node.is_refused());
        let Some((key, _)) = self.current else {
            return Ok(None);
        };
        (seed.deserialize(BorrowedStrDeserializer::<Error>::new(key)))
            .map(Some)
            .map_err(|error| error.within(Step::Key(key.clone())))
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, Error> {
        let (key, node) = (self.current).ok_or_else(|| Error::custom("a value has no key"))?;
        (seed.deserialize(node)).map_err(|error| error.within(Step::Key(key.clone())))
    }
}
