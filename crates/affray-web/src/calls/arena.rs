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
use crate::app::{App, Shared};
use crate::arena::{Edition, Fight, LINE_BYTES, Shelf, Start, busy};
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

async fn edition_of(app: &App, pack: Option<String>) -> Result<Edition, Problem> {
    let Some(id) = pack else {
        return Ok(Edition {
            pack,
            revision: None,
            load_request: json!({ "op": "hello" }),
        });
    };
    let find = move |shelf: &mut Shelf| {
        let offer = shelf.find(&id)?;
        let revision = offer.describe()["revision"].as_str().map(str::to_owned);
        Ok(Edition {
            load_request: offer.load_request(),
            pack: Some(id),
            revision,
        })
    };
    app.arena.with_shelf(find).await
}

pub(super) async fn open(State(app): Shared, Form(Opening { pack }): Form<Opening>) -> Answer {
    let edition = edition_of(&app, pack).await?;
    let revision = edition.revision.clone();
    let id = app.arena.fights.open(app.now(), edition).await?;
    Ok(Json(json!({ "fight": id, "revision": revision })))
}

/// It has all cores for as long as it likes, so no other device gets one. It is asked and closed as a fight is.
pub(super) async fn open_workbench(
    State(app): Shared,
    Player(visitor): Player,
    Form(Opening { pack }): Form<Opening>,
) -> Answer {
    if !visitor.is_local() {
        let message = "The workbench opens only on the computer that runs `affray serve`.";
        return Err(Problem::new(StatusCode::FORBIDDEN, "not_local", message));
    }
    let find = |shelf: &mut Shelf| pack.map(|id| Ok(shelf.find(&id)?.path.clone())).transpose();
    let path = app.arena.with_shelf(find).await?.flatten();
    let edition = Edition {
        pack: None,
        revision: None,
        load_request: serde_json::to_value(Start::Workbench(path)).map_err(Problem::internal)?,
    };
    Ok(Json(
        json!({ "fight": app.arena.fights.open(app.now(), edition).await? }),
    ))
}

pub(super) async fn ask(
    State(app): Shared,
    id: Name,
    Body(request): Body<LINE_BYTES>,
) -> Result<impl IntoResponse, Problem> {
    let ask = |fight: &mut Fight| fight.ask(request.into());
    let reply = app.arena.fights.with(app.now(), &name(id), ask).await?;
    Ok(([(CONTENT_TYPE, "application/json")], reply))
}

pub(super) async fn ask_at(
    State(app): Shared,
    names: Result<Path<(String, String)>, PathRejection>,
    Body(request): Body<LINE_BYTES>,
) -> Result<impl IntoResponse, Problem> {
    let (id, mark) = names.map(|Path(names)| names).unwrap_or_default();
    let ask = move |fight: &mut Fight| fight.ask_at(&mark, request.into());
    let reply = app.arena.fights.with(app.now(), &id, ask).await?;
    Ok(([(CONTENT_TYPE, "application/json")], reply))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Visit {
    /// A number that the page gave itself.
    page: u64,
}

pub(super) async fn attend(
    State(app): Shared,
    id: Name,
    Form(Visit { page }): Form<Visit>,
) -> Answer {
    let (fights, id) = (&app.arena.fights, name(id));
    fights.note_page(&id, page, true);
    Ok(Json(json!(
        fights.with(app.now(), &id, Fight::standing).await?
    )))
}

pub(super) async fn leave(
    State(app): Shared,
    id: Name,
    Form(Visit { page }): Form<Visit>,
) -> Json<Value> {
    app.arena.fights.note_page(&name(id), page, false);
    Json(json!({}))
}

pub(super) async fn reload(State(app): Shared, id: Name) -> Answer {
    let (fights, id) = (&app.arena.fights, name(id));
    let pack = fights
        .with(app.now(), &id, |fight| Ok(fight.pack()))
        .await?;
    let edition = edition_of(&app, pack).await?;
    let standing = fights
        .with(app.now(), &id, |fight| fight.reload(edition))
        .await?;
    Ok(Json(json!(standing)))
}

pub(super) async fn close(State(app): Shared, id: Name) -> Json<Value> {
    app.arena.fights.close(&name(id));
    Json(json!({}))
}
