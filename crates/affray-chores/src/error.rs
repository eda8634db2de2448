//! Why the household refused something, in words that a family can read.

use std::fmt;

use serde::de::DeserializeOwned;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

pub(crate) type Result<T = ()> = std::result::Result<T, Error>;

const STORAGE: &str = "storage";

/// Why something was refused. As JSON it is its `code`, its `message` and, where one is at fault, its `field`.
#[derive(Debug)]
pub struct Error {
    code: &'static str,
    /// The path of the value at fault, such as `beast.chores.2.name`.
    field: Option<String>,
    cause: String,
    /// What someone else has set the `field` to meanwhile.
    current: Option<Box<Value>>,
}

impl Error {
    /// A name for this kind of error that never changes: `invalid`, `not_found`, `needs_game_master`,
    /// `other_hero`, `storage`, or that of a rule of the game, such as `grounded`.
    pub fn code(&self) -> &str {
        self.code
    }

    pub(crate) fn refused(code: &'static str, message: impl ToString) -> Self {
        Self {
            code,
            field: None,
            cause: message.to_string(),
            current: None,
        }
    }

    pub(crate) fn invalid(field: impl ToString, cause: impl ToString) -> Self {
        Self {
            field: Some(field.to_string()),
            ..Self::refused("invalid", cause)
        }
    }

    pub(crate) fn edited_meanwhile(field: &str, current: Value) -> Self {
        Self {
            code: "edited_meanwhile",
            current: Some(current.into()),
            ..Self::invalid(field, "this has been changed since you opened it")
        }
    }

    pub(crate) fn needs_game_master() -> Self {
        Self::refused("needs_game_master", "Only the Game Master can do that.")
    }

    pub(crate) fn not_found(noun: &str) -> Self {
        Self::refused("not_found", format!("That {noun} is not here any more."))
    }

    pub(crate) fn storage(cause: impl ToString) -> Self {
        Self::refused(STORAGE, cause)
    }

    /// The message, without saying where.
    pub(crate) fn cause(&self) -> &str {
        &self.cause
    }

    /// The same, about a value inside `outer`.
    pub(crate) fn within(self, outer: impl fmt::Display) -> Self {
        Self {
            field: self.field.map(|field| format!("{outer}.{field}")),
            ..self
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(field) = &self.field {
            write!(f, "{field}: ")?;
        } else if self.code == STORAGE {
            f.write_str("The household's file cannot be used: ")?;
        }
        f.write_str(&self.cause)
    }
}

impl std::error::Error for Error {}

impl Serialize for Error {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let field = self.field.as_ref().map(|field| ("field", json!(field)));
        let current = self.current.as_ref().map(|value| ("current", json!(value)));
        let always = [
            ("code", json!(self.code)),
            ("message", json!(self.to_string())),
        ];
        serializer.collect_map(always.into_iter().chain(field).chain(current))
    }
}

pub(crate) fn parse<T: DeserializeOwned>(text: &[u8]) -> Result<T> {
    serde_json::from_slice(text).map_err(|cause| Error::invalid("JSON", cause))
}

/// Reads JSON, and names the path of the value that is at fault.
pub(crate) fn decode<T: DeserializeOwned>(value: Value, skipped_steps: usize) -> Result<T> {
    use serde_path_to_error::Segment;
    serde_path_to_error::deserialize(value).map_err(|error| {
        let steps = error
            .path()
            .iter()
            .skip(skipped_steps)
            .map(|step| match step {
                Segment::Seq { index } => index.to_string(),
                named => named.to_string(),
            });
        let field = steps.collect::<Vec<_>>().join(".");
        Error::invalid(
            if field.is_empty() { "JSON" } else { &field },
            error.inner(),
        )
    })
}
