//! Why a task was refused, in the shape of the session protocol's errors.

use affray::{PackError, SaveError};
use affray_lab::LabError;
use affray_session::Session;
use serde_json::{Value, json};

pub(crate) type Result<T> = std::result::Result<T, Fault>;

pub(crate) struct Fault(pub Value);

impl Fault {
    fn new(code: &str, cause: impl ToString) -> Self {
        Self(json!({ "code": code, "message": cause.to_string() }))
    }

    pub fn invalid(cause: impl ToString) -> Self {
        Self::new("invalid_request", cause)
    }
}

/// The result of a request of the session protocol.
pub(crate) fn ask(session: &mut Session, request: &Value) -> Result<Value> {
    let mut reply = session.answer(request.to_string());
    match reply["ok"] == true {
        true => Ok(reply["result"].take()),
        false => Err(Fault(reply["error"].take())),
    }
}

impl From<PackError> for Fault {
    fn from(error: PackError) -> Self {
        let mut fault = Self::new(error.code(), &error);
        fault.0["diagnostics"] = json!(error.diagnostics());
        fault
    }
}

impl From<LabError> for Fault {
    fn from(error: LabError) -> Self {
        match error {
            LabError::Pack(error) => error.into(),
            other => Self::new(other.code(), &other),
        }
    }
}

impl From<SaveError> for Fault {
    fn from(error: SaveError) -> Self {
        Self::new(error.code(), &error)
    }
}
