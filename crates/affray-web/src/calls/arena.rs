//! The arena over HTTP.
//!
//! A page names a pack by its id and never by a path, and what it sends to a fight is read only by that fight's
//! process.

use std::time::Duration;

use axum::Json;
use axum::extract::rejection::PathRejection;
use axum::extract::{Path, Request, State};
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use serde::Deserialize;
use serde_json::{Value, json};

use super::input::{Body, Form};
use crate::app::Shared;
use crate::arena::{LINE_BYTES, Shelf, busy};
use crate::problem::{Answer, Problem};
use crate::visitor::Player;

/// For a request to arrive, wait its turn and be answered.
const PATIENCE: Duration = Duration::from_secs(60);

/// Before any body is read.
pub(super) async fn admit(
    State(app): Shared,
    _: Player,
    request: Request,
    next: Next,
) -> Result<Response, Problem> {
    let _place = app.arena.admit()?;
    let response = tokio::time::timeout(PATIENCE, next.run(request)).await;
    response.map_err(|_| busy())
}

type Name = Result<Path<String>, PathRejection>;

/// One that cannot be read matches nothing.
fn name(path: Name) -> String {
    path.map(|Path(name)| name).unwrap_or_default()
}

pub(super) async fn packs(State(app): Shared) -> Answer {
    let list = |shelf: &mut Shelf| Ok(json!({ "packs": shelf.describe_all() }));
    app.arena.with_shelf(list).await.map(Json)
}

pub(super) async fn pack(State(app): Shared, id: Name) -> Answer {
    let id = name(id);
    let describe = move |shelf: &mut Shelf| Ok(shelf.find(&id)?.describe());
    app.arena.with_shelf(describe).await.map(Json)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Opening {
    /// None for a replay, which brings its own.
    pack: Option<String>,
}

pub(super) async fn open(State(app): Shared, Form(Opening { pack }): Form<Opening>) -> Answer {
    let (request, revision) = match pack {
        Some(id) => {
            let find = move |shelf: &mut Shelf| {
                let pack = shelf.find(&id)?;
                Ok((pack.load_request(), pack.describe()["revision"].take()))
            };
            app.arena.with_shelf(find).await?
        }
        None => (json!({ "op": "hello" }), Value::Null),
    };
    let (id, reply) = app.arena.fights.open(app.now(), &request).await?;
    let reply: Value = serde_json::from_slice(&reply).map_err(Problem::internal)?;
    if let Some(cause) = reply["error"]["message"].as_str() {
        app.arena.fights.close(&id);
        return Err(Problem::new(StatusCode::CONFLICT, "invalid_pack", cause));
    }
    Ok(Json(json!({ "fight": id, "revision": revision })))
}

pub(super) async fn ask(
    State(app): Shared,
    id: Name,
    Body(request): Body<LINE_BYTES>,
) -> Result<impl IntoResponse, Problem> {
    let fights = &app.arena.fights;
    let reply = fights.ask(app.now(), &name(id), request.into()).await?;
    Ok(([(CONTENT_TYPE, "application/json")], reply))
}

pub(super) async fn close(State(app): Shared, id: Name) -> Json<Value> {
    app.arena.fights.close(&name(id));
    Json(json!({}))
}
