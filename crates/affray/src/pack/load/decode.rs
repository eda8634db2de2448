//! Lets serde read the tree, with errors in a designer's words that remember their path.

use std::fmt::Display;

use serde::de::value::BorrowedStrDeserializer;
use serde::de::{
    self, DeserializeOwned, DeserializeSeed, Error as _, Expected, Unexpected, Visitor,
};

use super::tree::{Node, Value};
use crate::pack::one_of;
use crate::pack::path::Step;

/// Reads one JSON object whose `tag` says which variant of `T` it is, with a pack's messages.
pub(crate) fn decode_tagged<T: DeserializeOwned>(text: &str, tag: &str) -> Result<T, String> {
    let mut node = super::json::parse(text, 0).map_err(|mut errors| {
        let (span, cause) = errors.remove(0);
        let character = text
            .char_indices()
            .take_while(|&(byte, _)| byte < span.start())
            .count()
            + 1;
        format!("{cause} at character {character}; write it on one line, as {{\"{tag}\":\"…\", …}}")
    })?;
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
            .filter(|_| !error.is_about_key())
        {
            Some(key) => format!("`{key}`: {}", error.message),
            None => error.message,
        },
    )
}

#[derive(Debug, Default, thiserror::Error)]
#[error("{message}")]
pub(super) struct Error {
    pub message: String,
    /// The path to the offending value, innermost first.
    pub steps: Vec<Step>,
    pub fault: Fault,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) enum Fault {
    #[default]
    Value,
    /// A table was expected, for the type of this name.
    NotTable(&'static str),
    MissingKey,
    /// It is none of these.
    UnknownKey(&'static [&'static str]),
}

impl Error {
    pub fn is_about_key(&self) -> bool {
        matches!(self.fault, Fault::MissingKey | Fault::UnknownKey(_))
    }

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
        // Within a tagged object serde does the reading, and says what it expected in its own words.
        let expected = expected.to_string();
        let expected = match expected.as_str() {
            "a string" | "variant identifier" => "text in quotes",
            "a sequence" => "a list in [ ]",
            "a boolean" => "true or false",
            "i64" => "a whole number",
            "f64" => "a number",
            plain => plain,
        };
        Self::custom(format_args!("expected {expected}, found {found}"))
    }

    fn missing_field(key: &'static str) -> Self {
        Self {
            fault: Fault::MissingKey,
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
            fault: Fault::UnknownKey(known),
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
            Value::Table(_) | Value::Hollow => Unexpected::Map,
        };
        Error::invalid_type(found, &expected)
    }
}

// Each method calls only the visits that it can need, since every other one would be compiled for each table too.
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
            Value::Table(_) | Value::Hollow => visitor.visit_map(Entries::of(self)),
        }
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.value {
            Value::Bool(flag) => visitor.visit_bool(flag),
            _ => Err(self.mismatch("true or false")),
        }
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.value {
            Value::Integer(number) => visitor.visit_i64(number),
            Value::Float(number) => visitor.visit_f64(number),
            _ => Err(self.mismatch("a number")),
        }
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match &self.value {
            Value::Text(text) => visitor.visit_borrowed_str(text),
            _ => Err(self.mismatch("text in quotes")),
        }
    }

    // Exporters write `null` for an empty list or table.
    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let items = match &self.value {
            Value::Null => &[][..],
            Value::List(items) => items,
            _ => return Err(self.mismatch("a list in [ ]")),
        };
        visitor.visit_seq(Items(items.iter().enumerate()))
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.value {
            Value::Null => visitor.visit_map(Entries::of(self)),
            _ => self.deserialize_struct("", &[], visitor),
        }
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
        name: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        match self.value {
            Value::Table(_) | Value::Hollow => visitor.visit_map(Entries::of(self)),
            _ => Err(Error {
                fault: Fault::NotTable(name),
                ..self.mismatch("a table")
            }),
        }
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
        let Some((index, item)) = self.0.find(|(_, item)| item.is_decoded()) else {
            return Ok(None);
        };
        (seed.deserialize(item).map(Some)).map_err(|error| error.within(Step::Index(index)))
    }
}

struct Entries<'de> {
    rest: std::collections::btree_map::Iter<'de, String, Node>,
    current: Option<(&'de String, &'de Node)>,
}

impl<'de> Entries<'de> {
    /// None, unless it is a table.
    fn of(node: &'de Node) -> Self {
        let rest = match &node.value {
            Value::Table(entries) => entries.iter(),
            _ => Default::default(),
        };
        Self {
            rest,
            current: None,
        }
    }
}

impl<'de> de::MapAccess<'de> for Entries<'de> {
    type Error = Error;

    fn next_key_seed<K>(&mut self, seed: K) -> Result<Option<K::Value>, Error>
    where
        K: DeserializeSeed<'de>,
    {
        self.current = self.rest.find(|(_, node)| node.is_decoded());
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
