//! Why a request was refused. The engine's errors pass through with their own codes and messages.

use affray::campaign::CampaignError;
use affray::pack::{Diagnostic, Map};
use affray::replay::ReplayError;
use affray::{CommandError, PackError, SaveError, SetupError};
use serde::Serialize;
use serde_json::Value;

pub(crate) type Result<T> = std::result::Result<T, Fault>;

/// The `error` of a reply.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Fault {
    /// A name for the kind of error that never changes.
    code: &'static str,
    /// The cause, for people.
    message: String,
    /// What the message names, as data. A `reason` is a key, such as `full_hp`.
    #[serde(default, skip_serializing_if = "Map::is_empty")]
    fields: Map<Value>,
    /// For a command that was refused, the cause for a player: in the pack's own words, with names in place of ids.
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<String>,
    /// For content that was refused, each problem with its place.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    diagnostics: Vec<Diagnostic>,
}

impl Fault {
    pub fn new(code: &'static str, message: impl ToString) -> Self {
        Self {
            code,
            message: message.to_string(),
            fields: Map::new(),
            text: None,
            diagnostics: Vec::new(),
        }
    }

    /// With the text that `tell` makes of it.
    pub fn told<E: Into<Self>>(refusal: E, tell: impl FnOnce(&E) -> String) -> Self {
        let text = Some(tell(&refusal));
        Self {
            text,
            ..refusal.into()
        }
    }

    pub fn not_for_seat() -> Self {
        Self::new("not_for_seat", "only the host can ask that")
    }

    pub fn no_battle() -> Self {
        Self::new("no_battle", "no battle is on")
    }

    pub fn unknown_step(step: usize, latest: usize) -> Self {
        Self::new(
            "unknown_step",
            format!("there is no step {step}; the latest is {latest}"),
        )
    }

    pub fn into_code_and_message(self) -> (&'static str, String) {
        (self.code, self.message)
    }

    pub fn invalid(cause: impl ToString) -> Self {
        Self::new("invalid_request", cause)
    }
}

impl From<PackError> for Fault {
    fn from(error: PackError) -> Self {
        Self {
            diagnostics: error.diagnostics().to_vec(),
            ..Self::new(error.code(), &error)
        }
    }
}

impl From<SetupError> for Fault {
    fn from(error: SetupError) -> Self {
        let mut fault = Self {
            fields: error.fields(),
            ..Self::new(error.code(), &error)
        };
        if let SetupError::Invalid(problems) = error {
            fault.diagnostics = problems.diagnostics().to_vec();
        }
        fault
    }
}

macro_rules! pass_through {
    ($($error:ty),*) => {$(
        impl From<$error> for Fault {
            fn from(error: $error) -> Self {
                Self { fields: error.fields(), ..Self::new(error.code(), &error) }
            }
        }
    )*};
}
pass_through!(CampaignError, CommandError, ReplayError, SaveError);
