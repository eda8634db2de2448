//! The household over HTTP. Its rules are all in `affray-chores`.

use std::convert::Infallible;
use std::sync::Arc;

use affray_chores::{
    Backup, Done, Error, FightView, Giver, Household, HouseholdView, MasterView, Request, TownView,
};
use axum::extract::State;
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::sse::{Event, KeepAlive};
use axum::response::{IntoResponse, Sse};
use axum::routing::{get, post};
use axum::{Json, Router};
use serde_json::json;
use tokio_stream::StreamExt;
use tokio_stream::wrappers::BroadcastStream;

use crate::access::{GameMaster, Player};
use crate::app::{App, News, Shared, blocking};
use crate::problem::{Answer, Body, Id, Problem};

const IMPORT_BYTES: usize = 64 << 20;

pub(crate) fn routes() -> Router<Arc<App>> {
    Router::new()
        .route("/household", get(overview))
        .route("/heroes/{id}", get(town))
        .route("/fights/{id}", get(fight))
        .route("/master", get(master))
        .route("/actions", post(act))
        .route("/changes", get(changes))
        .route("/export", get(export))
        .route("/import", post(import))
}

async fn overview(State(app): Shared, _: Player) -> Answer<HouseholdView> {
    app.with_household(|household, now| household.overview(now))
        .await
        .map(Json)
}

async fn town(State(app): Shared, Player(visitor): Player, Id(hero): Id) -> Answer<TownView> {
    app.with_household(move |household, now| household.town(now, visitor.giver(), hero))
        .await
        .map(Json)
}

async fn fight(State(app): Shared, Player(visitor): Player, Id(id): Id) -> Answer<FightView> {
    app.with_household(move |household, now| household.fight(now, visitor.giver(), id))
        .await
        .map(Json)
}

async fn master(State(app): Shared, _: GameMaster) -> Answer<MasterView> {
    app.with_household(|household, now| household.master(now))
        .await
        .map(Json)
}

async fn act(State(app): Shared, Player(visitor): Player, Body(body): Body) -> Answer<Done> {
    let (request, shared) = (Request::from_json(body)?, Arc::clone(&app));
    let act = move |household: &mut Household, now| {
        // Trying it as a player first shows whether it takes the PIN.
        let done = match household.act(now, visitor.player(), &request) {
            Err(Error::NeedsGameMaster) if visitor.is_game_master() => {
                visitor.keep_signed_in(&shared);
                household.act(now, Giver::GameMaster, &request)
            }
            Err(Error::OtherHero) if visitor.is_game_master() => {
                household.act(now, Giver::GameMaster, &request)
            }
            done => done,
        };
        // Announced with the work, which goes on even if the sender has hung up.
        done.inspect(|done| shared.announce(News::Change(done.hero())))
    };
    app.with_household(act).await.map(Json)
}

async fn changes(State(app): Shared, Player(visitor): Player) -> impl IntoResponse {
    let device = visitor.device.map(|device| device.id);
    // One that has fallen behind ends too. Its page connects again, and then looks at everything.
    let changes = BroadcastStream::new(app.news.subscribe())
        .map_while(Result::ok)
        .take_while(move |news| !matches!(news, News::Unpaired(id) if Some(*id) == device))
        .filter_map(|news| match news {
            News::Change(hero) => Some(Event::default().data(json!({ "hero": hero }).to_string())),
            News::Unpaired(_) => None,
        });
    let events = tokio_stream::once(Event::default().comment("open")).chain(changes);
    Sse::new(events.map(Ok::<_, Infallible>)).keep_alive(KeepAlive::default())
}

async fn export(State(app): Shared, _: GameMaster) -> Result<impl IntoResponse, Problem> {
    let backup = app
        .with_household(|household, now| household.export(now))
        .await?;
    let name = format!(
        "attachment; filename=\"affray-household-{}.json\"",
        app.now().strftime("%F")
    );
    let text = serde_json::to_string(&backup).map_err(Problem::internal)?;
    Ok((
        [
            (CONTENT_TYPE, "application/json".into()),
            (CONTENT_DISPOSITION, name),
        ],
        text,
    ))
}

async fn import(State(app): Shared, _: GameMaster, Body(body): Body<IMPORT_BYTES>) -> Answer {
    let backup = blocking(move || Ok(Backup::from_json(body)?)).await?;
    app.change(move |household, now| household.import(now, &backup))
        .await?;
    Ok(Json(json!({})))
}
