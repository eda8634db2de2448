//! Every refusal as JSON, and the extractors whose refusals take that shape.

use std::error::Error as _;
use std::fmt;

use affray_chores::Error;
use axum::Json;
use axum::body::{Bytes, HttpBody};
use axum::extract::{DefaultBodyLimit, FromRequest, FromRequestParts, Path, Request};
use axum::http::request::Parts;
use axum::http::{Method, StatusCode};
use axum::response::{IntoResponse, Response};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

/// For every request but an import.
const BODY_BYTES: usize = 256 << 10;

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
        let status = match error {
            Error::Invalid { .. } => StatusCode::BAD_REQUEST,
            Error::NotFound(_) => StatusCode::NOT_FOUND,
            Error::NeedsGameMaster | Error::OtherHero => StatusCode::FORBIDDEN,
            Error::Refused { .. } => StatusCode::CONFLICT,
            _ => StatusCode::INTERNAL_SERVER_ERROR,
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

/// A request's body, of at most so many bytes.
pub(crate) struct Body<const MOST: usize = BODY_BYTES>(pub Bytes);

impl<S: Send + Sync, const MOST: usize> FromRequest<S> for Body<MOST> {
    type Rejection = Problem;

    async fn from_request(mut request: Request, state: &S) -> Result<Self, Problem> {
        let too_large = || {
            let limit = match MOST >> 20 {
                0 => format!("{} KiB", MOST >> 10),
                mebibytes => format!("{mebibytes} MiB"),
            };
            let message = format!("That is too large. The game takes up to {limit}.");
            Problem::new(StatusCode::PAYLOAD_TOO_LARGE, "too_large", message)
        };
        // One that states its length is refused unread.
        if request.body().size_hint().lower() > MOST as u64 {
            return Err(too_large());
        }
        DefaultBodyLimit::max(MOST).apply(&mut request);
        Bytes::from_request(request, state)
            .await
            .map(Self)
            .map_err(|rejection| match rejection.status() {
                StatusCode::PAYLOAD_TOO_LARGE => too_large(),
                status => Problem::new(status, "invalid", rejection.body_text()),
            })
    }
}

/// A body of JSON.
pub(crate) struct Form<T>(pub T);

impl<S: Send + Sync, T: DeserializeOwned> FromRequest<S> for Form<T> {
    type Rejection = Problem;

    async fn from_request(request: Request, state: &S) -> Result<Self, Problem> {
        let Body(bytes) = <Body>::from_request(request, state).await?;
        Json::from_bytes(&bytes)
            .map(|Json(form)| Self(form))
            .map_err(|rejection| Problem::invalid("JSON", rejection.source().unwrap_or(&rejection)))
    }
}

/// The number in a route.
pub(crate) struct Id(pub i64);

impl<S: Send + Sync> FromRequestParts<S> for Id {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, Problem> {
        Path::from_request_parts(parts, state)
            .await
            .map(|Path(id)| Self(id))
            .map_err(|_| Problem::not_found("number"))
    }
}
