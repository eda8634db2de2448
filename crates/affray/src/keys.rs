//! Serde for structs whose every key may be left out: a pack's tables and a save's.
//!
//! Derived code is compiled anew for each key of each struct. Here a struct only lists its keys, and the code is
//! shared by all keys of one type, which is what keeps the WebAssembly module and the build small.
//! What is never inlined is also compiled only once: a crate downstream links to the instance that is here.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{DeserializeSeed, Error, MapAccess, Visitor};
use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Another spelling of a key, in any struct that has the key.
const ALIASES: [(&str, &str); 1] = [("icon_slug", "icon")];

pub(crate) trait Keyed: Default {
    const NAME: &str;
    const KEYS: &[&str];

    fn from_entries<'de, A: MapAccess<'de>>(entries: A) -> Result<Self, A::Error>;
}

/// Implements [`Keyed`] and `Serialize`, which skips each key that `$is_left_out`.
macro_rules! keyed {
    ($name:ident { $($key:ident)* } skipping $is_left_out:path) => {
        impl $crate::keys::Keyed for $name {
            const NAME: &str = stringify!($name);
            const KEYS: &[&str] = &[$(stringify!($key)),*];

            fn from_entries<'de, A: serde::de::MapAccess<'de>>(entries: A) -> Result<Self, A::Error> {
                const { assert!(Self::KEYS.len() <= u128::BITS as usize) };
                let mut read = Self::default();
                $crate::keys::fill(entries, Self::KEYS, &mut [$(&mut read.$key),*])?;
                Ok(read)
            }
        }

        impl serde::Serialize for $name {
            #[inline(never)]
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                use $crate::keys::Keyed;
                let values = [$((!$is_left_out(&self.$key)).then_some(&self.$key as _)),*];
                $crate::keys::write(serializer, Self::NAME, Self::KEYS, &values)
            }
        }
    };
}
pub(crate) use keyed;

pub(crate) fn deserialize<'de, D: Deserializer<'de>, T: Keyed>(
    deserializer: D,
) -> Result<T, D::Error> {
    struct Table<T>(PhantomData<T>);

    impl<'de, T: Keyed> Visitor<'de> for Table<T> {
        type Value = T;

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("a table")
        }

        fn visit_map<A: MapAccess<'de>>(self, entries: A) -> Result<T, A::Error> {
            T::from_entries(entries)
        }
    }

    deserializer.deserialize_struct(T::NAME, T::KEYS, Table(PhantomData))
}

/// Where one key's value goes.
pub(crate) trait Slot<'de, A: MapAccess<'de>> {
    fn read(&mut self, entries: &mut A) -> Result<(), A::Error>;
}

impl<'de, A: MapAccess<'de>, T: Deserialize<'de>> Slot<'de, A> for T {
    fn read(&mut self, entries: &mut A) -> Result<(), A::Error> {
        *self = entries.next_value()?;
        Ok(())
    }
}

#[inline(never)]
pub(crate) fn fill<'de, A: MapAccess<'de>>(
    mut entries: A,
    keys: &'static [&'static str],
    slots: &mut [&mut dyn Slot<'de, A>],
) -> Result<(), A::Error> {
    let mut given = 0_u128;
    while let Some(index) = entries.next_key_seed(IndexAmong(keys))? {
        if given >> index & 1 == 1 {
            return Err(A::Error::duplicate_field(keys[index]));
        }
        given |= 1 << index;
        slots[index].read(&mut entries)?;
    }
    Ok(())
}

struct IndexAmong(&'static [&'static str]);

impl<'de> DeserializeSeed<'de> for IndexAmong {
    type Value = usize;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<usize, D::Error> {
        deserializer.deserialize_identifier(self)
    }
}

impl Visitor<'_> for IndexAmong {
    type Value = usize;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a key")
    }

    fn visit_str<E: Error>(self, written: &str) -> Result<usize, E> {
        let alias = ALIASES.iter().find(|(alias, _)| *alias == written);
        let meant = alias.map_or(written, |(_, key)| key);
        (self.0.iter().position(|key| *key == meant))
            .ok_or_else(|| E::unknown_field(written, self.0))
    }
}

/// One key's value, on its way out.
pub(crate) trait Written<S: SerializeStruct> {
    fn write(&self, key: &'static str, table: &mut S) -> Result<(), S::Error>;
}

impl<S: SerializeStruct, T: Serialize> Written<S> for T {
    fn write(&self, key: &'static str, table: &mut S) -> Result<(), S::Error> {
        table.serialize_field(key, self)
    }
}

#[inline(never)]
pub(crate) fn write<S: Serializer>(
    serializer: S,
    name: &'static str,
    keys: &[&'static str],
    values: &[Option<&dyn Written<S::SerializeStruct>>],
) -> Result<S::Ok, S::Error> {
    let mut table = serializer.serialize_struct(name, values.iter().flatten().count())?;
    for (key, value) in keys.iter().zip(values) {
        match value {
            Some(value) => value.write(key, &mut table)?,
            None => table.skip_field(key)?,
        }
    }
    table.end()
}
