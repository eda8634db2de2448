//! Tables that may be written as a bare value, such as `"slime"` for `{ actor = "slime" }`.

use std::fmt;
use std::marker::PhantomData;

use serde::de::value::SeqAccessDeserializer;
use serde::de::{Error, MapAccess, SeqAccess, Unexpected, Visitor};
use serde::{Deserialize, Deserializer};

use crate::keys::Keyed;

/// The bare values that stand for a table. A form that gives `None` is refused.
pub(crate) trait Shorthand: Keyed {
    const EXPECTED: &str;

    fn from_text(_: &str) -> Option<Self> {
        None
    }

    fn from_number(_: f64) -> Option<Self> {
        None
    }

    fn from_numbers(_: &[f64]) -> Option<Self> {
        None
    }
}

pub(crate) fn deserialize<'de, D: Deserializer<'de>, T: Shorthand>(
    deserializer: D,
) -> Result<T, D::Error> {
    deserializer.deserialize_any(AnyForm(PhantomData))
}

/// Lets a bare id stand for a table, by setting one of its keys.
macro_rules! id_stands_for {
    ($table:ident.$key:ident) => {
        impl From<&str> for $table {
            fn from($key: &str) -> Self {
                Self::new().$key($key)
            }
        }

        impl $crate::pack::syntax::shorthand::Shorthand for $table {
            const EXPECTED: &str = "text in quotes or a table";

            fn from_text(text: &str) -> Option<Self> {
                Some(text.into())
            }
        }
    };
}
pub(crate) use id_stands_for;

struct AnyForm<T>(PhantomData<T>);

impl<'de, T: Shorthand> Visitor<'de> for AnyForm<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(T::EXPECTED)
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<T, E> {
        T::from_text(text).ok_or_else(|| E::invalid_type(Unexpected::Str(text), &self))
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<T, E> {
        T::from_number(number as f64)
            .ok_or_else(|| E::invalid_type(Unexpected::Signed(number), &self))
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<T, E> {
        self.visit_i64(number.try_into().unwrap_or(i64::MAX))
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<T, E> {
        T::from_number(number).ok_or_else(|| E::invalid_type(Unexpected::Float(number), &self))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<T, A::Error> {
        let numbers = Vec::<f64>::deserialize(SeqAccessDeserializer::new(items))?;
        T::from_numbers(&numbers).ok_or_else(|| A::Error::invalid_type(Unexpected::Seq, &self))
    }

    fn visit_map<A: MapAccess<'de>>(self, entries: A) -> Result<T, A::Error> {
        T::from_entries(entries)
    }
}
