//! The one shape of the library's errors: a stable code, and a message that names the cause.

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
        }

        $crate::schema::described!($name as stringify!($name), |_| schemars::json_schema!({
            "type": "object",
            "properties": { "code": { "type": "string" }, "message": { "type": "string" } },
            "required": ["code", "message"],
        }));

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_map([("code", self.code()), ("message", &self.to_string())])
            }
        }
    };
}
pub(crate) use refusals;
