//! The one shape that every table of a pack has.
//!
//! A key is an `Option`, a `Vec` or a [`Map`], so a table can tell what was written from what was
//! left out. Defaults and required keys are the business of the ruleset, which reports them along
//! with every other problem.

use std::collections::BTreeMap;

/// Entries by id. Sorted, so that the order of files and keys never changes a battle.
pub type Map<T> = BTreeMap<String, T>;

/// A list that tells being empty from being left out, so that a member can empty its actor's.
pub type List<T> = Option<Vec<T>>;

/// One key of a table.
pub(crate) trait Key: Clone {
    fn is_left_out(&self) -> bool;

    /// Takes `other`'s value, where it has one.
    fn overlay(&mut self, other: &Self) {
        if !other.is_left_out() {
            self.clone_from(other);
        }
    }
}

impl<T: Clone> Key for Option<T> {
    fn is_left_out(&self) -> bool {
        self.is_none()
    }
}

impl<T: Clone> Key for Vec<T> {
    fn is_left_out(&self) -> bool {
        self.is_empty()
    }
}

impl<T: Clone> Key for Map<T> {
    fn is_left_out(&self) -> bool {
        self.is_empty()
    }

    fn overlay(&mut self, other: &Self) {
        self.extend(other.clone());
    }
}

macro_rules! setter {
    ($key:ident: Option<$value:ty>) => {
        #[doc = concat!("Sets [`", stringify!($key), "`](field@Self::", stringify!($key), ").")]
        #[must_use]
        pub fn $key(mut self, value: impl Into<$value>) -> Self {
            self.$key = Some(value.into());
            self
        }
    };
    ($key:ident: Vec<$value:ty>) => {
        #[doc = concat!("Adds to [`", stringify!($key), "`](field@Self::", stringify!($key), ").")]
        #[must_use]
        pub fn $key(mut self, items: impl IntoIterator<Item = impl Into<$value>>) -> Self {
            self.$key.extend(items.into_iter().map(Into::into));
            self
        }
    };
    ($key:ident: List<$value:ty>) => {
        #[doc = concat!("Adds to [`", stringify!($key), "`](field@Self::", stringify!($key), ").")]
        #[must_use]
        pub fn $key(mut self, items: impl IntoIterator<Item = impl Into<$value>>) -> Self {
            let list = self.$key.get_or_insert_default();
            list.extend(items.into_iter().map(Into::into));
            self
        }
    };
    ($key:ident: Map<$value:ty>) => {
        #[doc = concat!("Adds to [`", stringify!($key), "`](field@Self::", stringify!($key), ").")]
        #[must_use]
        pub fn $key(
            mut self,
            entries: impl IntoIterator<Item = (impl Into<String>, impl Into<$value>)>,
        ) -> Self {
            let entries = entries.into_iter();
            self.$key
                .extend(entries.map(|(id, value)| (id.into(), value.into())));
            self
        }
    };
}

/// Declares a table with its serde shape and a chainable setter for each key.
///
/// With `: Shorthand` after its name, a bare value may stand for it. With `shares Base { … }`, the table also has
/// those keys of `Base`, and can lay them over one.
macro_rules! table {
    // Serde doubles a long list's room as it reads, which may leave half of it empty.
    (@shrink Vec $list:expr) => { $list.shrink_to_fit() };
    (@shrink List $list:expr) => { if let Some(list) = &mut $list { list.shrink_to_fit() } };
    (@shrink $other:ident $value:expr) => {};
    (@read) => { $crate::keys::deserialize };
    (@read Shorthand) => { $crate::pack::syntax::shorthand::deserialize };
    (
        $(#[$meta:meta])*
        pub struct $name:ident $(: $short:ident)? { $($(#[$key_meta:meta])* $key:ident: $kind:ident<$value:ty>,)* }
    ) => {
        $(#[$meta])*
        #[derive(Debug, Default)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(default, deny_unknown_fields))]
        #[cfg_attr(feature = "schema", schemars(transform = crate::pack::schema::shapes::short_forms(stringify!($name))))]
        #[non_exhaustive]
        pub struct $name {
            $(
                $(#[$key_meta])*
                #[cfg_attr(feature = "schema", schemars(skip_serializing_if = "crate::pack::syntax::table::Key::is_left_out"))]
                pub $key: $kind<$value>,
            )*
        }

        impl $name {
            /// One with every key left out.
            pub fn new() -> Self {
                Self::default()
            }

            $($crate::pack::syntax::table::setter!($key: $kind<$value>);)*
        }

        // Derived, these would be inline, and so compiled again at each use and in each crate.
        impl Clone for $name {
            #[inline(never)]
            fn clone(&self) -> Self {
                Self { $($key: Clone::clone(&self.$key),)* }
            }
        }

        impl PartialEq for $name {
            #[inline(never)]
            fn eq(&self, other: &Self) -> bool {
                $(self.$key == other.$key)&&*
            }
        }

        $crate::keys::keyed!($name { $($key)* } skipping $crate::pack::syntax::table::Key::is_left_out);

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                #[allow(unused_mut, reason = "some tables have no list")]
                let mut table: Self = $crate::pack::syntax::table::table!(@read $($short)?)(deserializer)?;
                $($crate::pack::syntax::table::table!(@shrink $kind table.$key);)*
                Ok(table)
            }
        }

        impl $crate::pack::syntax::table::Table for $name {
            fn merge(&mut self, other: &Self) {
                $($crate::pack::syntax::table::Key::overlay(&mut self.$key, &other.$key);)*
            }
        }
    };
    (
        $(#[$meta:meta])*
        pub struct $name:ident $(: $short:ident)? { $($own:tt)* }
        shares $base:ident { $($(#[$key_meta:meta])* $key:ident: $kind:ident<$value:ty>,)* }
    ) => {
        $crate::pack::syntax::table::table! {
            $(#[$meta])*
            pub struct $name $(: $short)? { $($own)* $($(#[$key_meta])* $key: $kind<$value>,)* }
        }

        impl $crate::pack::syntax::table::Shares<$base> for $name {
            fn shares_nothing(&self) -> bool {
                $($crate::pack::syntax::table::Key::is_left_out(&self.$key))&&*
            }

            fn laid_over(&self, mut base: $base) -> $base {
                $($crate::pack::syntax::table::Key::overlay(&mut base.$key, &self.$key);)*
                base
            }
        }
    };
}

pub(crate) trait Table: Clone {
    /// Takes each key that `other` gives.
    fn merge(&mut self, other: &Self);

    /// `usual`, with each key that is given here replaced.
    fn merged_over(&self, usual: &Self) -> Self {
        let mut merged = usual.clone();
        merged.merge(self);
        merged
    }
}

/// A table that repeats the keys of `Base` in order to default or override them.
pub(crate) trait Shares<Base> {
    /// Whether all of those keys are left out.
    fn shares_nothing(&self) -> bool;

    /// `base`, with each of those keys that is given here replaced.
    fn laid_over(&self, base: Base) -> Base;
}

/// Declares the words that a key accepts.
macro_rules! words {
    ($(#[$meta:meta])* pub enum $name:ident { $($variants:tt)* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(serde::Serialize, serde::Deserialize)]
        #[serde(rename_all = "snake_case")]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        #[non_exhaustive]
        pub enum $name { $($variants)* }
    };
}

pub(crate) use setter;
pub(crate) use table;
pub(crate) use words;
