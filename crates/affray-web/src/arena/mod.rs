//! The arena over HTTP: the packs on offer, and fights that speak the session protocol. It has no rules of its own.
//!
//! A page names a pack by its id and never by a path, and what it sends to a fight is read only by that fight's
//! process.

mod fights;
mod host;
mod shelf;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::rejection::PathRejection;
use axum::extract::{Path, Request, State};
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::sync::{Mutex, Semaphore};

use crate::access::Player;
use crate::app::{App, Shared, blocking};
use crate::problem::{Answer, Body, Form, Problem};
use fights::Fights;
use shelf::Shelf;

pub(crate) use fights::Launcher;
pub use host::host_fight;

/// Bytes in one request to a fight, and in its reply.
const LINE_BYTES: usize = 32 << 20;
/// Requests that may be under way at once, each of which may hold a line of that size.
const MOST_REQUESTS: usize = 12;
/// For a request to arrive, wait its turn and be answered.
const PATIENCE: Duration = Duration::from_secs(60);

pub(crate) struct Arena {
    shelf: Arc<Mutex<Shelf>>,
    fights: Fights,
    requests: Semaphore,
}

impl Arena {
    pub fn new(packs: Vec<PathBuf>, launcher: Option<Launcher>) -> Self {
        Self {
            shelf: Arc::new(Mutex::new(Shelf::new(packs))),
            fights: Fights::new(launcher),
            requests: Semaphore::new(MOST_REQUESTS),
        }
    }

    async fn with_shelf<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Shelf) -> Result<T, Problem> + Send + 'static,
    ) -> Result<T, Problem> {
        let mut shelf = Arc::clone(&self.shelf).lock_owned().await;
        blocking(move || work(&mut shelf)).await
    }
}

pub(crate) fn routes(app: &Arc<App>) -> Router<Arc<App>> {
    Router::new()
        .route("/packs", get(packs))
        .route("/packs/{id}", get(pack))
        .route("/fights", post(open))
        .route("/fights/{id}", post(ask))
        .route("/fights/{id}/close", post(close))
        .route_layer(middleware::from_fn_with_state(Arc::clone(app), admit))
}

/// Ends the fights that nobody has come back to, for as long as the server runs.
pub(crate) async fn sweep(app: Arc<App>) {
    loop {
        tokio::time::sleep(Duration::from_secs(60)).await;
        app.arena.fights.sweep(app.now());
    }
}

fn busy() -> Problem {
    let message = "The arena is busy. Try again in a moment.";
    Problem::new(StatusCode::TOO_MANY_REQUESTS, "busy", message)
}

/// Before any body is read.
async fn admit(
    State(app): Shared,
    _: Player,
    request: Request,
    next: Next,
) -> Result<Response, Problem> {
    let _place = app.arena.requests.try_acquire().map_err(|_| busy())?;
    let response = tokio::time::timeout(PATIENCE, next.run(request)).await;
    response.map_err(|_| busy())
}

type Name = Result<Path<String>, PathRejection>;

/// One that cannot be read matches nothing.
fn name(path: Name) -> String {
    path.map(|Path(name)| name).unwrap_or_default()
}

async fn packs(State(app): Shared) -> Answer {
    let list = |shelf: &mut Shelf| Ok(json!({ "packs": shelf.describe_all() }));
    app.arena.with_shelf(list).await.map(Json)
}

async fn pack(State(app): Shared, id: Name) -> Answer {
    let id = name(id);
    let describe = move |shelf: &mut Shelf| Ok(shelf.find(&id)?.describe());
    app.arena.with_shelf(describe).await.map(Json)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Opening {
    /// None for a replay, which brings its own.
    pack: Option<String>,
}

async fn open(State(app): Shared, Form(Opening { pack }): Form<Opening>) -> Answer {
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

async fn ask(
    State(app): Shared,
    id: Name,
    Body(request): Body<LINE_BYTES>,
) -> Result<impl IntoResponse, Problem> {
    let fights = &app.arena.fights;
    let reply = fights.ask(app.now(), &name(id), request.into()).await?;
    Ok(([(CONTENT_TYPE, "application/json")], reply))
}

async fn close(State(app): Shared, id: Name) -> Json<Value> {
    app.arena.fights.close(&name(id));
    Json(json!({}))
}
