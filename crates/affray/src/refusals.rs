//! The one shape of the library's errors: a stable code, a message that names the cause, and its fields as data.

use serde::Serializer;
use serde::ser::SerializeMap;
use serde_json::Value;

use crate::gather::Gather;
use crate::pack::Map;
use crate::ruleset::text::reasons;
use crate::{PackError, StateHash};

/// What a refusal can hold.
pub(crate) trait RefusalField {
    /// `None` for what is only English.
    fn data(&self, name: &str) -> Option<Value>;
}

impl RefusalField for &str {
    fn data(&self, name: &str) -> Option<Value> {
        match name {
            "hint" | "cause" => None,
            "reason" => reasons::key_of(self).map(Into::into),
            // It is text so that errors can be `Eq`.
            "left" => serde_json::from_str(self).ok(),
            _ => (!self.is_empty()).then(|| (*self).into()),
        }
    }
}

impl RefusalField for String {
    fn data(&self, name: &str) -> Option<Value> {
        self.as_str().data(name)
    }
}

impl RefusalField for PackError {
    fn data(&self, _: &str) -> Option<Value> {
        None
    }
}

macro_rules! as_they_serialize {
    ($($type:ty),*) => {$(
        impl RefusalField for $type {
            fn data(&self, _: &str) -> Option<Value> {
                serde_json::to_value(self).ok()
            }
        }
    )*};
}
as_they_serialize!(i32, u32, i64, u64, usize, StateHash, Box<Value>);

pub(crate) fn gather(fields: &[(&str, &dyn RefusalField)]) -> Map<Value> {
    let data = |&(name, field): &(&str, &dyn RefusalField)| Some((name.into(), field.data(name)?));
    fields.iter().filter_map(data).gather()
}

pub(crate) fn serialize<S: Serializer>(
    (code, message, fields): (&str, String, Map<Value>),
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let mut map = serializer.serialize_map(Some(2 + usize::from(!fields.is_empty())))?;
    map.serialize_entry("code", code)?;
    map.serialize_entry("message", &message)?;
    if !fields.is_empty() {
        map.serialize_entry("fields", &fields)?;
    }
    map.end()
}

/// Declares each refusal once, with its code, its message and the fields that the message names.
///
/// Further arguments of a message stand in `[ ]`. After `wraps` come other errors, which pass through with their own code and message.
macro_rules! refusals {
    (
        $(#[$enum_meta:meta])* pub enum $name:ident $(wraps $($wrapper:ident($inner:ty)),*)?;
        $($(#[$meta:meta])* $variant:ident = $code:literal, $message:literal $([$($argument:tt)*])? { $($field:ident: $type:ty),* })*
    ) => {
        $(#[$enum_meta])*
        #[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
        #[non_exhaustive]
        pub enum $name {
            $($(
                #[doc = concat!("A [`", stringify!($inner), "`], with its own code.")]
                #[error(transparent)]
                $wrapper(#[from] $inner),
            )*)?
            $(
                $(#[$meta])*
                #[doc = concat!("\n\nCode: `", $code, "`.")]
                #[error($message $(, $($argument)*)?)]
                #[non_exhaustive]
                $variant { $(#[doc = concat!("The message's `", stringify!($field), "`.")] $field: $type),* },
            )*
        }

        impl $name {
            /// A name for this kind of error that never changes.
            pub fn code(&self) -> &'static str {
                match self {
                    $($(Self::$wrapper(inner) => inner.code(),)*)?
                    $(Self::$variant { .. } => $code,)*
                }
            }

            /// What its message names, as data. A `reason` is a key, such as `full_hp`.
            pub fn fields(&self) -> $crate::pack::Map<serde_json::Value> {
                match self {
                    $($(Self::$wrapper(inner) => inner.fields(),)*)?
                    $(Self::$variant { $($field),* } => $crate::refusals::gather(&[$((stringify!($field), $field)),*]),)*
                }
            }
        }

        $crate::schema::described!($name as stringify!($name), |_| schemars::json_schema!({
            "description": concat!("Why something was refused.\n" $(, "\n- `", $code, "`: ", $message)*),
            "type": "object",
            "properties": { "code": { "type": "string" }, "message": { "type": "string" }, "fields": { "type": "object" } },
            "required": ["code", "message"],
        }));

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                $crate::refusals::serialize((self.code(), self.to_string(), self.fields()), serializer)
            }
        }
    };
}
pub(crate) use refusals;
