//! Lets serde read the tree, with errors in a designer's words that remember their path.

use std::fmt::Display;

use serde::de::value::BorrowedStrDeserializer;
use serde::de::{self, DeserializeSeed, Error as _, Expected, Unexpected, Visitor};

use super::tree::{Node, Table, Value};
use crate::pack::diagnostic::path::Step;
use crate::pack::{Path, one_of};

/// Every whole number below this is a float.
const EXACT_FLOATS: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;

#[derive(Debug, Default, thiserror::Error)]
#[error("{}", .0.message)]
pub(crate) struct Error(pub(super) Box<Failure>);

/// Boxed, since every step of every decoder passes it on.
#[derive(Debug, Default)]
pub(super) struct Failure {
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
    /// It is none of these.
    UnknownWord(&'static [&'static str]),
}

impl Failure {
    pub fn is_about_key(&self) -> bool {
        matches!(self.fault, Fault::MissingKey | Fault::UnknownKey(_))
    }
}

impl Error {
    fn because(mut self, fault: Fault) -> Self {
        self.0.fault = fault;
        self
    }

    pub(super) fn within(mut self, step: Step) -> Self {
        self.0.steps.push(step);
        self
    }

    /// The message after its path, for a value that is in no file.
    pub(super) fn with_path(self) -> String {
        let mut failure = self.0;
        failure.steps.reverse();
        match failure.steps.len() {
            0 => failure.message,
            1 if failure.is_about_key() => failure.message,
            _ => format!("`{}`: {}", Path(failure.steps), failure.message),
        }
    }

    pub(super) fn unknown_word(word: &str, known: &[&str]) -> Self {
        let hint = one_of(word, known.iter().copied());
        Self::custom(format_args!("unknown value `{word:.60}`{hint}"))
    }
}

/// Serde names what it expected by its Rust type.
fn in_plain_words(expected: &dyn Expected) -> String {
    let expected = expected.to_string();
    match expected.as_str() {
        "a string" | "path string" => "text in quotes",
        "u64" | "usize" => "a whole number from 0",
        "a nonzero usize" => "a whole number from 1",
        _ => return expected,
    }
    .into()
}

impl de::Error for Error {
    fn custom<T: Display>(message: T) -> Self {
        Self(Box::new(Failure {
            message: message.to_string(),
            ..Failure::default()
        }))
    }

    fn invalid_type(found: Unexpected, expected: &dyn Expected) -> Self {
        let found = match found {
            Unexpected::Bool(flag) => flag.to_string(),
            Unexpected::Signed(number) => format!("the number {number}"),
            Unexpected::Unsigned(number) => format!("the number {number}"),
            Unexpected::Float(number) => format!("the number {number:?}"),
            Unexpected::Str(text) => format!("the text \"{text:.60}\""),
            Unexpected::Unit => "null".into(),
            Unexpected::Seq => "a list".into(),
            Unexpected::Map => "a table".into(),
            other => other.to_string(),
        };
        Self::custom(format_args!(
            "expected {}, found {found}",
            in_plain_words(expected)
        ))
    }

    fn invalid_value(found: Unexpected, expected: &dyn Expected) -> Self {
        Self::invalid_type(found, expected)
    }

    fn missing_field(key: &'static str) -> Self {
        Self::custom(format_args!("the key `{key}` is required, and is missing"))
            .because(Fault::MissingKey)
    }

    fn duplicate_field(key: &'static str) -> Self {
        Self::custom(format_args!(
            "the key `{key}` is given twice, in two spellings"
        ))
    }

    fn unknown_variant(word: &str, known: &'static [&'static str]) -> Self {
        Self::unknown_word(word, known).because(Fault::UnknownWord(known))
    }

    fn unknown_field(key: &str, known: &'static [&'static str]) -> Self {
        let hint = one_of(key, known.iter().copied());
        Self::custom(format_args!("unknown key `{key:.60}`{hint}"))
            .because(Fault::UnknownKey(known))
    }
}

impl Node {
    pub(super) fn mismatch(&self, expected: &str) -> Error {
        let found = match &self.value {
            Value::Null | Value::Refused => Unexpected::Unit,
            Value::Bool(flag) => Unexpected::Bool(*flag),
            Value::Integer(number) => Unexpected::Signed(*number),
            Value::Huge(number) => Unexpected::Unsigned(*number),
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
            Value::Huge(number) => visitor.visit_u64(*number),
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
            Value::Huge(number) => visitor.visit_u64(number),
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
            Value::Huge(_) => visitor.visit_i64(i64::MAX),
            Value::Float(number) if number.fract() == 0.0 => visitor.visit_i64(number as i64),
            _ => Err(self.mismatch("a whole number")),
        }
    }

    fn deserialize_u64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.value {
            Value::Integer(number) => visitor.visit_i64(number),
            Value::Huge(number) => visitor.visit_u64(number),
            // A larger one has lost digits, and would be another seed.
            Value::Float(number) if number.fract() == 0.0 && number.abs() < EXACT_FLOATS => {
                visitor.visit_i64(number as i64)
            }
            _ => Err(self.mismatch("a whole number from 0")),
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
            _ => Err(self.mismatch("a table").because(Fault::NotTable(name))),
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

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self)
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i32 i128 u8 u16 u32 u128 f32 char str bytes byte_buf unit unit_struct
        tuple tuple_struct identifier ignored_any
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

    // Or a list of one member would have room for four.
    fn size_hint(&self) -> Option<usize> {
        Some(self.0.len())
    }
}

struct Entries<'de> {
    rest: Box<dyn Iterator<Item = (&'de String, &'de Node)> + 'de>,
    current: Option<(&'de String, &'de Node)>,
}

impl<'de> Entries<'de> {
    /// None, unless it is a table.
    fn of(node: &'de Node) -> Self {
        Self {
            rest: Box::new(node.entries().into_iter().flat_map(Table::iter)),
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
