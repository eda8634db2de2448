//! The JSON shape of commands: one object, whose key `command` names it.

pub(crate) const TAG: &str = "command";

/// Declares an enum of commands, with `read` for a [`Tagged`](crate::pack::Tagged) object.
macro_rules! commands {
    ($(#[$meta:meta])* pub enum $name:ident { $($variants:tt)* }) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq, serde::Serialize)]
        #[serde(tag = "command", rename_all = "snake_case", deny_unknown_fields)]
        #[non_exhaustive]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        pub enum $name { $($variants)* }

        const _: () = {
            type Declared = $name;

            #[derive(serde::Deserialize)]
            #[serde(remote = "Declared", rename_all = "snake_case", deny_unknown_fields)]
            enum WithoutTag { $($variants)* }

            impl $name {
                pub(crate) fn read(tagged: &$crate::pack::Tagged) -> Result<Self, $crate::pack::DecodeError> {
                    WithoutTag::deserialize(tagged)
                }
            }

            impl<'de> serde::Deserialize<'de> for $name {
                fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                    $crate::pack::Tagged::read_from(deserializer, $crate::commands::TAG, Self::read)
                }
            }
        };
    };
}
pub(crate) use commands;
