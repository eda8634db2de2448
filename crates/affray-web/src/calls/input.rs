//! A call's body and the id in its address, with refusals in the shape of all others.

use std::error::Error as _;

use axum::Json;
use axum::body::{Bytes, HttpBody};
use axum::extract::{DefaultBodyLimit, FromRequest, FromRequestParts, Path, Request};
use axum::http::StatusCode;
use axum::http::request::Parts;
use serde::de::DeserializeOwned;

use crate::problem::Problem;

/// For every request but an import and one to an arena's fight.
const BODY_BYTES: usize = 256 << 10;

/// A request's body, of at most so many bytes.
pub(super) struct Body<const MOST: usize = BODY_BYTES>(pub Bytes);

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
pub(super) struct Form<T>(pub T);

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
pub(super) struct Id(pub i64);

impl<S: Send + Sync> FromRequestParts<S> for Id {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, Problem> {
        Path::from_request_parts(parts, state)
            .await
            .map(|Path(id)| Self(id))
            .map_err(|_| Problem::not_found("number"))
    }
}
