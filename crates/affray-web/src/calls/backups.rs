//! The whole household at once: exports, imports and the automatic backups.

use std::sync::Arc;
use std::time::SystemTime;

use affray_chores::{Error, Household, Replacement};
use axum::Json;
use axum::extract::State;
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::IntoResponse;
use serde::Serialize;
use serde_json::json;

use super::input::{Body, Id};
use crate::access::Access;
use crate::app::{App, Shared};
use crate::problem::{Answer, Problem, blocking};
use crate::visitor::GameMaster;

const IMPORT_BYTES: usize = 64 << 20;

/// Reads what is to take the household's place.
trait Source: FnOnce(&Household, SystemTime) -> Result<Replacement, Error> + Send + 'static {}
impl<F: FnOnce(&Household, SystemTime) -> Result<Replacement, Error> + Send + 'static> Source
    for F
{
}

pub(super) async fn export(
    State(app): Shared,
    _: GameMaster,
) -> Result<impl IntoResponse, Problem> {
    let export = app
        .with_household(|household, now| household.export(now))
        .await?;
    let name = format!(
        "attachment; filename=\"affray-household-{}.json\"",
        app.now().strftime("%F")
    );
    let text = blocking(move || serde_json::to_string(&export).map_err(Problem::internal)).await?;
    Ok((
        [
            (CONTENT_TYPE, "application/json".into()),
            (CONTENT_DISPOSITION, name),
        ],
        text,
    ))
}

pub(super) async fn list(State(app): Shared, _: GameMaster) -> Answer<impl Serialize> {
    app.with_household(|household, now| household.backups(now))
        .await
        .map(Json)
}

pub(super) async fn preview_import(
    State(app): Shared,
    _: GameMaster,
    Body(body): Body<IMPORT_BYTES>,
) -> Answer {
    preview(&app, move |_: &Household, _| {
        Replacement::from_export(&body)
    })
    .await
}

pub(super) async fn import(
    State(app): Shared,
    _: GameMaster,
    Body(body): Body<IMPORT_BYTES>,
) -> Answer {
    replace(&app, move |_: &Household, _| {
        Replacement::from_export(&body)
    })
    .await
}

pub(super) async fn preview_restore(State(app): Shared, _: GameMaster, Id(id): Id) -> Answer {
    preview(&app, move |household: &Household, now| {
        household.read_backup(now, id)
    })
    .await
}

pub(super) async fn restore(State(app): Shared, _: GameMaster, Id(id): Id) -> Answer {
    replace(&app, move |household: &Household, now| {
        household.read_backup(now, id)
    })
    .await
}

async fn preview(app: &App, read: impl Source) -> Answer {
    app.with_household(|household, now| {
        let replacement = read(household, now)?;
        let (mut preview, names) = household.preview_replacement(now, &replacement)?;
        let mut access = household.access()?.unwrap_or_default();
        preview["devices_left_without_hero"] = json!(Access::retie(&mut access, &names)?);
        Ok::<_, Problem>(Json(preview))
    })
    .await
}

async fn replace(app: &Arc<App>, read: impl Source) -> Answer {
    let shared = Arc::clone(app);
    app.change(move |household, now| {
        let replacement = read(household, now)?;
        // First, since a record that cannot be read cannot be tied afresh either.
        Access::read(household)?;
        household.replace(now, &replacement, |access, names| {
            drop(Access::retie(access, names))
        })?;
        // An invitation names its hero by an id too.
        (shared.invitations).retain(shared.now(), |invitation| invitation.hero.is_none());
        Ok::<_, Problem>(Json(json!({})))
    })
    .await
}
