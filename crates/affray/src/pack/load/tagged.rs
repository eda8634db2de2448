//! Reads a JSON object in which one key names the variant of an enum, as `command` does.
//!
//! Serde's own `tag` buffers the object, which loses the place of a wrong value. Here the enum is derived with no
//! tag, and is handed the name and then the other keys.

use serde::de::value::BorrowedStrDeserializer;
use serde::de::{self, DeserializeOwned, DeserializeSeed, Error as _, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value as Json;

use super::decode::{Error, Fault};
use super::embedded::node;
use super::tree::{Node, Room};
use super::weight;
use crate::pack::diagnostic::path::Step;

/// An object, split into its tag and its other keys.
pub(crate) struct Tagged {
    tag: &'static str,
    name: String,
    rest: Node,
}

type Read<T> = fn(&Tagged) -> Result<T, Error>;

impl Tagged {
    pub fn read_text<T>(text: &str, tag: &'static str, read: Read<T>) -> Result<T, String> {
        let node = super::json::parse(text, 0, &mut Room::of_command()).map_err(|mut errors| {
            let (span, cause) = errors.remove(0);
            let before = text
                .char_indices()
                .take_while(|&(byte, _)| byte < span.start());
            let character = before.count() + 1;
            format!(
                "{cause} at character {character}; write it on one line, as {{\"{tag}\":\"…\", …}}"
            )
        })?;
        weight::check_part(&node)?;
        Self::read(node, tag, read)
    }

    pub fn read_from<'de, D: Deserializer<'de>, T>(
        deserializer: D,
        tag: &'static str,
        read: Read<T>,
    ) -> Result<T, D::Error> {
        let node = node(Json::deserialize(deserializer)?);
        (weight::check_part(&node).and_then(|()| Self::read(node, tag, read)))
            .map_err(D::Error::custom)
    }

    fn read<T>(node: Node, tag: &'static str, read: Read<T>) -> Result<T, String> {
        (Self::split(node, tag).and_then(|tagged| read(&tagged))).map_err(Error::with_path)
    }

    fn split(mut rest: Node, tag: &'static str) -> Result<Self, Error> {
        let Some(entries) = rest.entries_mut() else {
            return Err(rest.mismatch("a table"));
        };
        let name = entries
            .remove(tag)
            .ok_or_else(|| Error::missing_field(tag))?;
        let name =
            String::deserialize(&name).map_err(|error| error.within(Step::Key(tag.into())))?;
        Ok(Self { tag, name, rest })
    }

    /// Reads it as whichever of two enums has its name.
    pub fn either<T>(&self, readers: [Read<T>; 2]) -> Result<T, Error> {
        let mut names = Vec::new();
        for read in readers {
            match read(self) {
                Err(Error(failure))
                    if failure.steps == [self.step()]
                        && let Fault::UnknownWord(known) = failure.fault =>
                {
                    names.extend(known);
                }
                read => return read,
            }
        }
        Err(Error::unknown_word(&self.name, &names).within(self.step()))
    }

    fn step(&self) -> Step {
        Step::Key(self.tag.into())
    }
}

/// Reads an object whose key `tag` names a variant, with the messages of a pack.
pub fn decode_tagged<T: DeserializeOwned>(json: Json, tag: &'static str) -> Result<T, String> {
    Tagged::read(node(json), tag, |tagged| T::deserialize(tagged))
}

impl<'de> Deserializer<'de> for &'de Tagged {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_enum(self)
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf option unit
        unit_struct newtype_struct seq tuple tuple_struct map struct enum identifier ignored_any
    }
}

impl<'de> de::EnumAccess<'de> for &'de Tagged {
    type Error = Error;
    type Variant = Self;

    fn variant_seed<V: DeserializeSeed<'de>>(self, seed: V) -> Result<(V::Value, Self), Error> {
        let name = BorrowedStrDeserializer::<Error>::new(&self.name);
        let variant = seed
            .deserialize(name)
            .map_err(|error| error.within(self.step()))?;
        Ok((variant, self))
    }
}

impl<'de> de::VariantAccess<'de> for &'de Tagged {
    type Error = Error;

    fn struct_variant<V: Visitor<'de>>(
        self,
        keys: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.rest.deserialize_struct("", keys, visitor)
    }

    fn newtype_variant_seed<T: DeserializeSeed<'de>>(self, seed: T) -> Result<T::Value, Error> {
        seed.deserialize(&self.rest)
    }

    fn unit_variant(self) -> Result<(), Error> {
        Err(Error::custom("a tagged variant is declared with braces"))
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, Error> {
        self.rest.deserialize_seq(visitor)
    }
}
