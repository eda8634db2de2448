//! Why the household refused something, in words that a family can read.

use serde::{Serialize, Serializer};

pub(crate) type Result<T = ()> = std::result::Result<T, Error>;

/// Why something was refused. As JSON it is its `code`, its `message` and, where one is at fault, its `field`.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A value is not allowed.
    #[error("{field}: {cause}")]
    #[non_exhaustive]
    Invalid {
        /// Its path, such as `beast.chores.2.name`.
        field: String,
        /// What is wrong with it.
        cause: String,
    },
    /// There is no such thing, or no longer.
    #[error("That {0} is not here any more.")]
    NotFound(&'static str),
    /// Only the Game Master may do this.
    #[error("Only the Game Master can do that.")]
    NeedsGameMaster,
    /// The device is tied to another hero.
    #[error("This device belongs to another hero.")]
    OtherHero,
    /// The rules of the game do not allow it now.
    #[error("{message}")]
    #[non_exhaustive]
    Refused {
        /// A name for the rule that never changes, such as `grounded`.
        code: &'static str,
        /// The rule, as it applies here.
        message: String,
    },
    /// The file could not be read or written.
    #[error("The household's file cannot be used: {0}")]
    Storage(String),
}

impl Error {
    pub(crate) fn invalid(field: impl ToString, cause: impl ToString) -> Self {
        Self::Invalid {
            field: field.to_string(),
            cause: cause.to_string(),
        }
    }

    pub(crate) fn refused(code: &'static str, message: impl Into<String>) -> Self {
        Self::Refused {
            code,
            message: message.into(),
        }
    }

    pub(crate) fn storage(cause: impl ToString) -> Self {
        Self::Storage(cause.to_string())
    }

    /// The same, about a value inside `outer`.
    pub(crate) fn within(self, outer: impl std::fmt::Display) -> Self {
        match self {
            Self::Invalid { field, cause } => Self::Invalid {
                field: format!("{outer}.{field}"),
                cause,
            },
            other => other,
        }
    }

    /// A name for this kind of error that never changes.
    pub fn code(&self) -> &'static str {
        match self {
            Self::Invalid { .. } => "invalid",
            Self::NotFound(_) => "not_found",
            Self::NeedsGameMaster => "needs_game_master",
            Self::OtherHero => "other_hero",
            Self::Refused { code, .. } => code,
            Self::Storage(_) => "storage",
        }
    }
}

impl From<rusqlite::Error> for Error {
    fn from(cause: rusqlite::Error) -> Self {
        Self::storage(cause)
    }
}

impl Serialize for Error {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let message = self.to_string();
        let field = match self {
            Self::Invalid { field, .. } => Some(("field", field.as_str())),
            _ => None,
        };
        serializer.collect_map(
            [("code", self.code()), ("message", &message)]
                .into_iter()
                .chain(field),
        )
    }
}

/// Reads JSON, and names the path of the value that is at fault.
pub(crate) fn decode<T: serde::de::DeserializeOwned>(
    value: serde_json::Value,
    skipped_steps: usize,
) -> Result<T> {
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
