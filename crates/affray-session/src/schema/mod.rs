//! The protocol's JSON Schema.
//!
//! It is stored, so that only tests compile the code that derives it, here and in the crates below.

#[cfg(all(test, feature = "lab"))]
mod derived;

use serde_json::Value;

/// The JSON Schema (draft 7) of one line of the protocol, which is a `Request` or a `Reply`. Among its
/// `definitions`, `Results` gives the `result` of each `op`.
pub fn schema() -> Value {
    serde_json::from_slice(include_bytes!("session.schema.json"))
        .expect("the stored schema is JSON")
}
