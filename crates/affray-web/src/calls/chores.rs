//! The household over HTTP. Its rules are all in `affray-chores`.

use std::convert::Infallible;
use std::sync::Arc;

use affray_chores::{Done, Household, LedgerQuery, Role};
use axum::Json;
use axum::extract::rejection::QueryRejection;
use axum::extract::{Query, State};
use axum::response::sse::{Event, KeepAlive};
use axum::response::{IntoResponse, Sse};
use serde::Serialize;
use serde_json::json;
use tokio_stream::StreamExt;
use tokio_stream::wrappers::BroadcastStream;

use super::input::{Body, Id};
use crate::app::{News, Shared};
use crate::problem::{Answer, Problem};
use crate::visitor::{GameMaster, Player};

pub(super) async fn overview(State(app): Shared, _: Player) -> Answer<impl Serialize> {
    app.answer(|household, now| household.overview(now)).await
}

pub(super) async fn town(
    State(app): Shared,
    Player(visitor): Player,
    Id(hero): Id,
) -> Answer<impl Serialize> {
    app.answer(move |household, now| household.town(now, visitor.role(), hero))
        .await
}

pub(super) async fn fight(
    State(app): Shared,
    Player(visitor): Player,
    Id(id): Id,
) -> Answer<impl Serialize> {
    app.answer(move |household, now| household.fight(now, visitor.role(), id))
        .await
}

pub(super) async fn master(State(app): Shared, _: GameMaster) -> Answer<impl Serialize> {
    app.answer(|household, now| household.master(now)).await
}

pub(super) async fn reward(
    State(app): Shared,
    _: Player,
    Body(body): Body,
) -> Answer<impl Serialize> {
    app.answer(move |household, now| household.reward(now, &body))
        .await
}

pub(super) async fn act(
    State(app): Shared,
    Player(visitor): Player,
    Body(body): Body,
) -> Answer<Done> {
    let shared = Arc::clone(&app);
    let act = move |household: &mut Household, now| {
        // Trying it as a player first shows whether it takes the PIN.
        let done = match household.act(now, visitor.role_without_pin(), &body) {
            Err(error) if error.code() == "needs_game_master" && visitor.is_game_master() => {
                visitor.keep_signed_in(&shared);
                household.act(now, Role::GameMaster, &body)
            }
            Err(error) if error.code() == "other_hero" && visitor.is_game_master() => {
                household.act(now, Role::GameMaster, &body)
            }
            done => done,
        };
        // Announced with the work, which goes on even if the sender has hung up.
        done.inspect(|done| shared.announce(News::Change(done.hero())))
    };
    app.answer(act).await
}

pub(super) async fn withdraw(State(app): Shared, _: Player, Body(body): Body) -> Answer {
    let withdraw = move |household: &mut Household, now| household.withdraw(now, &body);
    Ok(Json(
        json!({ "was_done": app.with_household(withdraw).await? }),
    ))
}

pub(super) async fn preview(
    State(app): Shared,
    _: GameMaster,
    Body(body): Body,
) -> Answer<impl Serialize> {
    app.answer(move |household, now| household.preview(now, &body))
        .await
}

pub(super) async fn ledger(
    State(app): Shared,
    Player(visitor): Player,
    query: Result<Query<LedgerQuery>, QueryRejection>,
) -> Answer<impl Serialize> {
    let Query(query) =
        query.map_err(|rejection| Problem::invalid("query", rejection.body_text()))?;
    app.answer(move |household, now| household.ledger(now, visitor.role(), &query))
        .await
}

pub(super) async fn changes(State(app): Shared, Player(visitor): Player) -> impl IntoResponse {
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
