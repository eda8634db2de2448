//! Every refusal, as JSON.

use std::fmt;

use affray_chores::Error;
use axum::Json;
use axum::http::{Method, StatusCode};
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};

pub(crate) type Answer<T = Value> = Result<Json<T>, Problem>;

#[derive(Debug)]
pub(crate) struct Problem {
    status: StatusCode,
    body: Value,
}

impl Problem {
    pub fn new(status: StatusCode, code: &str, message: impl ToString) -> Self {
        Self {
            status,
            body: json!({ "code": code, "message": message.to_string() }),
        }
    }

    pub fn invalid(field: &str, cause: impl fmt::Display) -> Self {
        Self::new(
            StatusCode::BAD_REQUEST,
            "invalid",
            format!("{field}: {cause}"),
        )
        .with("field", field)
    }

    pub fn not_found(what: &str) -> Self {
        Self::new(
            StatusCode::NOT_FOUND,
            "not_found",
            format!("There is no such {what}."),
        )
    }

    pub fn internal(cause: impl fmt::Display) -> Self {
        Self::new(
            StatusCode::INTERNAL_SERVER_ERROR,
            "internal",
            format!("Something went wrong in the game: {cause}"),
        )
    }

    pub fn with(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.body[key] = value.into();
        self
    }
}

impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        let status = match error.code() {
            "invalid" => StatusCode::BAD_REQUEST,
            "not_found" => StatusCode::NOT_FOUND,
            "needs_game_master" | "other_hero" => StatusCode::FORBIDDEN,
            "storage" => StatusCode::INTERNAL_SERVER_ERROR,
            _ => StatusCode::CONFLICT,
        };
        Self {
            status,
            body: json!(error),
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.body["message"].as_str().unwrap_or_default())
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        if self.status.is_server_error() {
            eprintln!("error: {}", self.to_string().escape_debug());
        }
        (self.status, Json(self.body)).into_response()
    }
}

pub(crate) async fn wrong_method(method: Method) -> Problem {
    let message = format!("This address does not take {method}.");
    Problem::new(StatusCode::METHOD_NOT_ALLOWED, "wrong_method", message)
}

/// Does slow work off the threads that serve. A panic in it becomes a refusal.
pub(crate) async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Problem> + Send + 'static,
) -> Result<T, Problem> {
    // Boxed, since Tokio's task is compiled again for each type of closure.
    let work: Box<dyn FnOnce() -> Result<T, Problem> + Send> = Box::new(work);
    tokio::task::spawn_blocking(work)
        .await
        .map_err(Problem::internal)?
}
