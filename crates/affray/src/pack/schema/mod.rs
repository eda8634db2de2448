//! The JSON Schema of packs, by which editors complete and check them. It covers shapes; ranges and
//! references are the ruleset's business.
//!
//! It is stored, since the code that derives it is a fifth of the crate. A test holds the file current.

use serde_json::Value;

/// The JSON Schema (draft 7, which most editors read) of one file of a pack, with a description of each key.
pub fn schema() -> Value {
    serde_json::from_slice(include_bytes!("pack.schema.json")).expect("the stored schema is JSON")
}

/// Calls a function with the type of this name, if bare values can stand for it.
macro_rules! with_shorthand {
    ($table:expr, $call:ident $arguments:tt) => {
        with_shorthand!($table, $call $arguments, Application Between Blast Conditions Member Modifier Motive Movement Range Roll TileMap)
    };
    ($table:expr, $call:ident $arguments:tt, $($type:ident)*) => {
        match $table { $(stringify!($type) => $call::<crate::pack::$type> $arguments,)* _ => Default::default() }
    };
}

/// The bare value that stands for a table of this type, where one does.
#[cfg(feature = "sheets")]
pub(super) fn short_form(table: &str, value: &Value) -> Option<Value> {
    use super::syntax::shorthand::Shorthand;

    fn bare<T: Shorthand + serde::Serialize>(table: &Value) -> Option<Value> {
        let first = table.as_object()?.values().next()?;
        let meant = match first {
            Value::String(text) => T::from_text(text),
            other => T::from_number(other.as_f64()?),
        };
        (serde_json::to_value(meant?).ok()? == *table).then(|| first.clone())
    }
    with_shorthand!(table, bare(value))
}

#[cfg(all(test, feature = "schema"))]
mod derived;
#[cfg(feature = "schema")]
pub(super) mod shapes;
